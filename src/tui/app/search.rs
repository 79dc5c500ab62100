//! The search mode: a list of the best settings of the knobs, of which the selected one is charted.

use std::sync::Arc;

use super::document::Checkpoint;
use super::input::MouseAction;
use super::{App, ClickTarget, Document, Effect, SceneChange, Update};
use crate::error::Result;
use crate::report::search::{Findings, SearchReport};
use crate::sheet::{SearchProblem, SearchSpace, Setting, Sheet};
use crate::tui::input::moved;
use crate::tui::jobs::{Job, JobKind, SearchJob, SearchResult};
use crate::tui::keymap;
use crate::tui::keymap::actions::SearchAction;
use crate::tui::{Direction, KeyPress, Options};

#[derive(Default)]
pub(super) struct SearchMode {
    pub(super) open: Option<Search>,
    /// The number of the last search, by which the results of earlier ones are dropped.
    newest_request: u64,
    /// The start or the cancelling of the job, until the host has taken it.
    effect: Option<Effect>,
}

pub(in crate::tui) struct Search {
    pub(in crate::tui) findings: Arc<Findings>,
    pub(in crate::tui) is_finished: bool,
    /// The settings that the user has moved to. Until then, the selection follows the best.
    chosen: Option<Vec<Setting>>,
    /// The sheet that is searched.
    sheet: Sheet,
    /// The document before the search, which cancelling goes back to.
    start: Checkpoint,
}

impl Search {
    /// The index of the selected setting. One that has dropped off the list gives way to the last.
    pub(in crate::tui) fn selected_index(&self) -> usize {
        let best = &self.findings.best;
        let Some(chosen) = &self.chosen else { return 0 };
        let index = best.iter().position(|it| it.settings == *chosen);
        index.unwrap_or(best.len().saturating_sub(1))
    }

    fn selected_settings(&self) -> Option<&[Setting]> {
        Some(&self.findings.best.get(self.selected_index())?.settings)
    }

    /// Gives the document's knobs the selected setting.
    fn turn_knobs(&self, document: &mut Document) -> Result<Update, String> {
        let settings = self.selected_settings();
        let settings = settings.ok_or("No setting has been found yet")?;
        let sheet = self.sheet.with_shared_values(settings);
        let sheet = sheet.map_err(|error| format!("Not changed: {error}"))?;
        Ok(document.set_rolls(document.rolls().with_sheet(sheet)))
    }

    /// The best settings so far. `None` until there is one.
    pub(super) fn report(&self, options: &Options) -> Option<SearchReport> {
        let (labels, findings) = (&options.chart_labels, &self.findings);
        let report = || SearchReport::new(findings.clone(), &self.sheet, labels, options.is_ascii);
        (!findings.best.is_empty()).then(report)
    }
}

/// The settings of the knobs that have an `in`, and that can change the gap.
fn useful_space(sheet: Option<&Sheet>) -> Result<SearchSpace> {
    let sheet = sheet
        .filter(|it| it.has_want())
        .ok_or(SearchProblem::NoWant)?;
    let (mut knobs, used) = (sheet.searchable_knobs(), sheet.knobs_of_wants());
    knobs.retain(|name| used.contains(name));
    if knobs.is_empty() {
        return Err(SearchProblem::NoUsefulKnob.into());
    }
    SearchSpace::new(sheet, &knobs)
}

impl SearchMode {
    /// Opens a search of the document's knobs, or says why there can be none.
    fn start(&mut self, document: &Document) -> Result<(), String> {
        if document.draft().is_some() {
            return Err("A search needs all the rolls; press e to mend the text first".to_owned());
        }
        let space = useful_space(document.rolls().sheet.as_ref());
        let space = space.map_err(|error| format!("No search: {error}"))?;
        self.newest_request += 1;
        self.open = Some(Search {
            findings: Arc::new(Findings::new(space.knob_names(), 0)),
            is_finished: false,
            chosen: None,
            sheet: space.sheet.clone(),
            start: document.checkpoint(),
        });
        let request = self.newest_request;
        self.effect = Some(Effect::Run(Job::Search(Box::new(SearchJob {
            request,
            space,
        }))));
        Ok(())
    }

    /// Closes the search, and leaves the rolls as they are shown.
    pub(super) fn close(&mut self) -> Option<Search> {
        let search = self.open.take()?;
        self.effect = Some(Effect::Cancel(JobKind::Sweep));
        Some(search)
    }

    /// Closes a search whose text has been replaced, as by a change of its file.
    pub(super) fn close_if_outdated(&mut self, document: &Document) {
        let is_outdated = |search: &Search| {
            document.draft().is_some() || search.start.rolls.edition != document.rolls().edition
        };
        if self.open.as_ref().is_some_and(is_outdated) {
            self.close();
        }
    }

    /// Adds the search's effect to those of the sweep, whose kind of job it shares. A cancelling of
    /// either must come before the start of the other.
    pub(super) fn add_effect_to(&mut self, effects: &mut Vec<Effect>) {
        match self.effect.take() {
            Some(start @ Effect::Run(_)) => effects.push(start),
            Some(cancel) => effects.insert(0, cancel),
            None => {}
        }
    }

    /// Closes the search, and goes back to the knobs' values from before it.
    fn cancel(&mut self, document: &mut Document) -> Update {
        let Some(search) = self.close() else {
            return Update::default();
        };
        document.restore(search.start);
        Update::scene(SceneChange::Changed)
    }

    pub(super) fn receive(&mut self, result: SearchResult, document: &mut Document) -> Update {
        if self.open.is_none() || result.request != self.newest_request {
            return Update::default();
        }
        match result.findings {
            Ok(findings) => self.change(document, |search| {
                (search.findings, search.is_finished) = (findings, result.is_finished);
            }),
            Err(reason) => self.cancel(document).then(Update::error(reason)),
        }
    }

    /// Selects the setting at the index that `choose` makes of the selected index and the last one.
    fn select(
        &mut self,
        document: &mut Document,
        choose: impl FnOnce(usize, usize) -> usize,
    ) -> Update {
        self.change(document, |search| {
            let best = &search.findings.best;
            if let Some(last) = best.len().checked_sub(1) {
                search.chosen = Some(best[choose(search.selected_index(), last)].settings.clone());
            }
        })
    }

    fn move_selection(&mut self, document: &mut Document, direction: Direction) -> Update {
        self.select(document, |index, last| moved(index, direction.sign(), last))
    }

    /// Changes the search, and charts its selected setting if that is now another.
    fn change(&mut self, document: &mut Document, change: impl FnOnce(&mut Search)) -> Update {
        let Some(search) = &mut self.open else {
            return Update::default();
        };
        let before = search.selected_settings().map(<[Setting]>::to_vec);
        change(search);
        if search.selected_settings() == before.as_deref() {
            return Update::default();
        }
        search.turn_knobs(document).unwrap_or_else(Update::error)
    }

    fn adopt(&mut self, document: &mut Document) -> Update {
        let Some(search) = &self.open else {
            return Update::default();
        };
        let turned = search.turn_knobs(document);
        if turned.is_ok() {
            self.close();
        }
        turned.unwrap_or_else(Update::error)
    }
}

impl App {
    pub(super) fn start_search(&mut self) {
        if let Err(reason) = self.search_mode.start(&self.document) {
            return self.show_error(reason);
        }
        self.sweep_mode.close();
        self.throwing.stop();
        self.main.close_whole_panel();
    }

    pub(super) fn handle_key_in_search(&mut self, key: KeyPress) {
        let is_exporting = self.is_exporting();
        let (mode, document) = (&mut self.search_mode, &mut self.document);
        let update = match keymap::SEARCH.action(key) {
            Some(SearchAction::Row(direction)) => mode.move_selection(document, direction),
            Some(SearchAction::Adopt) => mode.adopt(document),
            Some(SearchAction::Cancel) if is_exporting => return self.cancel_export(),
            Some(SearchAction::Cancel) => mode.cancel(document),
            Some(SearchAction::OnChart(action)) => return self.act_in_main(action),
            None => Update::message("Enter adopts this setting, and Esc goes back"),
        };
        self.apply(update);
    }

    pub(super) fn handle_mouse_in_search(&mut self, action: MouseAction) {
        let (mode, document) = (&mut self.search_mode, &mut self.document);
        let update = match action {
            MouseAction::Click(ClickTarget::Setting(index)) => {
                mode.select(document, |_, last| index.min(last))
            }
            MouseAction::Click(ClickTarget::Text) => return,
            MouseAction::Click(_) => return self.handle_mouse_in_main(action),
            MouseAction::Scroll(direction) => mode.move_selection(document, direction),
        };
        self.apply(update);
    }
}
