//! Typing a roll. The chart follows every text that is valid.

use crossterm::event::{Event, KeyEvent};
use tui_input::backend::crossterm::EventHandler;

use super::{App, Overlay};
use crate::error::{Error, Offer};
use crate::notation::input::{self, MOST_ROLLS};
use crate::notation::problem::SyntaxProblem;
use crate::notation::text::printable;
use crate::sheet::Roll;
use crate::tui::jobs::{Lineup, Scene};
use crate::tui::keymap::{Action, Focus};

/// Well above the limit for a roll, so that an overlong one is refused as such and not cut short.
const LONGEST_LINE: usize = 1 << 16;

pub(in crate::tui) struct Editor {
    pub(in crate::tui) line: tui_input::Input,
    pub(in crate::tui) problem: Option<Error>,
    /// Whether Enter was pressed in spite of the problem, which is then shown less quietly.
    pub(in crate::tui) is_insistent: bool,
    /// They stay while Tab goes through them.
    pub(in crate::tui) offers: Vec<Offer>,
    pub(in crate::tui) offer_taken: Option<usize>,
    pub(super) before: Lineup,
    scene_before: Option<Scene>,
    part_before: usize,
    /// The place in the history, and the line that was being typed before going there.
    recalled: Option<(usize, String)>,
}

impl App {
    /// Opens the editor on the live roll, or on other text in its place.
    pub(super) fn edit(&mut self, text: Option<String>) {
        let live = self.wanted.live().editable_text();
        self.overlay = Some(Overlay::Editor(Box::new(Editor {
            line: text.as_deref().unwrap_or(&live).into(),
            problem: None,
            is_insistent: false,
            offers: Vec::new(),
            offer_taken: None,
            before: self.wanted.clone(),
            scene_before: self.scene.clone().filter(|_| !self.is_waiting()),
            part_before: self.part,
            recalled: None,
        })));
        if text.is_some() {
            self.read_line();
        }
    }

    pub(super) fn remember(&mut self, text: String) {
        self.history.retain(|earlier| *earlier != text);
        self.history.push(text);
    }

    fn line(&mut self) -> Option<&mut tui_input::Input> {
        match &mut self.overlay {
            Some(Overlay::Editor(editor)) => Some(&mut editor.line),
            Some(Overlay::Prompt(prompt)) => Some(&mut prompt.line),
            _ => None,
        }
    }

    pub(super) fn type_key(&mut self, key: KeyEvent) {
        if self
            .line()
            .and_then(|line| line.handle_event(&Event::Key(key)))
            .is_some_and(|changed| changed.value)
        {
            self.read_line();
        }
    }

    /// Several lines become rolls to compare. On the chart, a paste opens the editor.
    pub(super) fn paste(&mut self, text: &str) {
        let lines = text
            .split(['\r', '\n'])
            .filter(|line| !input::is_blank_or_comment(line))
            .map(printable);
        let text = lines.collect::<Vec<_>>().join(" vs ");
        match (self.focus(), self.line()) {
            (_, line)
                if text.len() + line.as_ref().map_or(0, |line| line.value().len())
                    > LONGEST_LINE =>
            {
                self.complain("That is too long to paste; --file reads many rolls");
            }
            (Focus::Main, _) => self.edit(Some(text)),
            (Focus::Editor | Focus::Prompt, Some(line)) => {
                let (before, after): (String, String) = (
                    line.value().chars().take(line.cursor()).collect(),
                    line.value().chars().skip(line.cursor()).collect(),
                );
                *line = tui_input::Input::new(before + &text + &after)
                    .with_cursor(line.cursor() + text.chars().count());
                self.read_line();
            }
            _ => {}
        }
    }

    fn read_line(&mut self) {
        let Some(Overlay::Editor(editor)) = &mut self.overlay else {
            return;
        };
        let Lineup { mut rolls, live } = editor.before.clone();
        let typed = Roll::parse_all(editor.line.value(), &[]);
        let typed = typed.and_then(|typed| {
            if typed.len() + rolls.len() > MOST_ROLLS + 1 {
                Err(SyntaxProblem::TooManyRolls(MOST_ROLLS).into())
            } else {
                Ok(typed)
            }
        });
        (editor.problem, editor.is_insistent) = (typed.as_ref().err().cloned(), false);
        if editor
            .offer_taken
            .is_none_or(|taken| editor.offers[taken].text != editor.line.value())
        {
            (editor.offers, editor.offer_taken) = (
                editor
                    .problem
                    .iter()
                    .flat_map(Error::offers)
                    .cloned()
                    .collect(),
                None,
            );
        }
        if let Ok(typed) = typed {
            rolls.splice(live..=live, typed);
            self.want(Lineup { rolls, live });
        }
    }

    pub(super) fn act_in_editor(&mut self, action: Action) {
        let Some(Overlay::Editor(mut editor)) = self.overlay.take() else {
            return;
        };
        let mut new_text = None;
        match action {
            Action::Close => return self.discard(*editor),
            Action::Accept if editor.problem.is_none() => return self.submit(editor),
            Action::Accept => editor.is_insistent = true,
            Action::Next(direction) if !editor.offers.is_empty() => {
                let count = editor.offers.len();
                let taken = editor.offer_taken.map_or(0, |taken| {
                    (taken + count).wrapping_add_signed(direction) % count
                });
                (editor.offer_taken, new_text) =
                    (Some(taken), Some(editor.offers[taken].text.clone()));
            }
            Action::Recall(direction) => new_text = self.recall(&mut editor, direction),
            _ => {}
        }
        let is_changed = new_text.map(|text| editor.line = text.into()).is_some();
        self.overlay = Some(Overlay::Editor(editor));
        if is_changed {
            self.read_line();
        }
    }

    fn recall(&self, editor: &mut Editor, direction: isize) -> Option<String> {
        let (place, draft) = editor
            .recalled
            .clone()
            .unwrap_or((self.history.len(), editor.line.value().to_owned()));
        let places = std::iter::successors(place.checked_add_signed(direction), |place| {
            place.checked_add_signed(direction)
        });
        let mut places = places.take_while(|&place| place <= self.history.len());
        let place = places.find(|&place| {
            self.history
                .get(place)
                .is_none_or(|text| text != editor.line.value())
        })?;
        let text = self.history.get(place).unwrap_or(&draft).clone();
        editor.recalled = (place < self.history.len()).then_some((place, draft));
        Some(text)
    }

    fn submit(&mut self, mut editor: Box<Editor>) {
        self.remember(editor.before.live().editable_text());
        self.remember(editor.line.value().to_owned());
        if let Some(note) = self.wanted.live().notes().first() {
            self.say(format!("Note: {note}"));
        } else if (2..self.wanted.rolls.len()).contains(&editor.before.rolls.len()) {
            self.say("The pinned rolls stay; c chooses one, and x removes it");
        } else if self.wanted.live().parts().len() > 1 {
            self.say("The arrows change the underlined part; Tab chooses another");
        }
        editor.is_insistent = true;
        self.requests.submitted = self.is_waiting().then_some(editor);
    }

    fn discard(&mut self, editor: Editor) {
        if editor.line.value() != editor.before.live().editable_text()
            && !editor.line.value().is_empty()
        {
            self.remember(editor.line.value().to_owned());
        }
        self.scene = editor.scene_before.or(self.scene.take());
        self.return_to_scene();
        (self.wanted, self.part) = (editor.before, editor.part_before);
    }
}
