//! Keys with their actions, their entries in the help and their hints in the footer.

use std::borrow::Cow;

use crate::tui::{App, Direction, KeyCode, KeyPress};

/// The bindings of one mode, whose actions are of type `A`.
pub(in crate::tui) struct Bindings<A>(Vec<KeyBinding<A>>);

/// Related keys that are described together, such as `↑↓`.
pub(in crate::tui) struct KeyBinding<A> {
    /// The keys as they are written on the screen.
    label: &'static str,
    keys: Vec<(KeyCode, A)>,
    /// The help shows the first entry whose condition holds.
    help: Vec<(Condition, Section, &'static str)>,
    /// The footer shows the first hint whose condition holds.
    hints: Vec<(Condition, FooterItem)>,
}

type Condition = Box<dyn Fn(&App) -> bool + Send + Sync>;

#[derive(Clone, serde::Serialize)]
pub(in crate::tui) struct FooterItem {
    pub(in crate::tui) label: Cow<'static, str>,
    pub(in crate::tui) text: &'static str,
    /// A footer that is too narrow drops the highest ranks first.
    pub(in crate::tui) rank: u8,
}

/// A heading on the help's page of keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Section {
    Change,
    Browse,
    Study,
    Compare,
}

impl Section {
    pub(in crate::tui) const ALL: [Self; 4] =
        [Self::Change, Self::Browse, Self::Study, Self::Compare];

    pub(in crate::tui) fn title(self) -> &'static str {
        match self {
            Self::Change => "Change the roll",
            Self::Browse => "Browse",
            Self::Study => "Study",
            Self::Compare => "Compare and keep",
        }
    }
}

impl<A: Copy> Bindings<A> {
    pub(in crate::tui) fn new() -> Self {
        Self(Vec::new())
    }

    /// Appends a binding. One without keys describes a key that is handled elsewhere.
    pub(in crate::tui) fn add(&mut self, label: &'static str) -> &mut KeyBinding<A> {
        self.0.push(KeyBinding {
            label,
            keys: Vec::new(),
            help: Vec::new(),
            hints: Vec::new(),
        });
        self.0.last_mut().expect("a binding was just added")
    }

    /// The action that `key` is bound to. A character with Ctrl or Alt has none.
    pub(in crate::tui) fn action(&self, key: KeyPress) -> Option<A> {
        if matches!(key.code, KeyCode::Char(_)) && key.typed_character().is_none() {
            return None;
        }
        let mut keys = self.0.iter().flat_map(|binding| &binding.keys);
        keys.find_map(|&(code, action)| (code == key.code).then_some(action))
    }

    /// The label and the text of each entry in a section of the help.
    pub(in crate::tui) fn help_entries(
        &self,
        section: Section,
        app: &App,
    ) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.iter().filter_map(move |binding| {
            let &(_, own_section, text) = binding.help.iter().find(|(holds, ..)| holds(app))?;
            (own_section == section).then_some((binding.label, text))
        })
    }

    /// The hints that apply now, of the bindings whose keys are all usable.
    pub(super) fn footer(
        &self,
        app: &App,
        is_usable: impl Fn(KeyCode, A) -> bool,
    ) -> Vec<FooterItem> {
        let item = |binding: &KeyBinding<A>| {
            let (_, item) = binding.hints.iter().find(|(holds, _)| holds(app))?;
            let mut keys = binding.keys.iter();
            keys.all(|&(code, action)| is_usable(code, action))
                .then(|| item.clone())
        };
        self.0.iter().filter_map(item).collect()
    }
}

impl<A> KeyBinding<A> {
    pub(in crate::tui) fn key(&mut self, code: KeyCode, action: A) -> &mut Self {
        self.keys.push((code, action));
        self
    }

    /// Binds two keys to the two directions of `action`.
    pub(in crate::tui) fn pair(
        &mut self,
        previous: KeyCode,
        next: KeyCode,
        action: fn(Direction) -> A,
    ) -> &mut Self {
        self.key(previous, action(Direction::Previous))
            .key(next, action(Direction::Next))
    }

    pub(in crate::tui) fn help(&mut self, section: Section, text: &'static str) -> &mut Self {
        self.help_if(|_| true, section, text)
    }

    /// Adds an entry for the help, which applies while `holds` is true.
    pub(in crate::tui) fn help_if(
        &mut self,
        holds: fn(&App) -> bool,
        section: Section,
        text: &'static str,
    ) -> &mut Self {
        self.help.push((Box::new(holds), section, text));
        self
    }

    /// Adds a hint for the footer. See [`FooterItem::rank`].
    pub(in crate::tui) fn hint(&mut self, text: &'static str, rank: u8) -> &mut Self {
        self.hint_if(|_| true, text, rank)
    }

    pub(in crate::tui) fn hint_if(
        &mut self,
        holds: impl Fn(&App) -> bool + Send + Sync + 'static,
        text: &'static str,
        rank: u8,
    ) -> &mut Self {
        let label = self.label.into();
        let item = FooterItem { label, text, rank };
        self.hints.push((Box::new(holds), item));
        self
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::tui::keymap::*;

    #[track_caller]
    fn assert_distinct_keys<A>(bindings: &Bindings<A>) {
        let mut seen = HashSet::new();
        for (code, _) in bindings.0.iter().flat_map(|binding| &binding.keys) {
            assert!(seen.insert(code), "{code:?} is bound twice");
        }
    }

    #[test]
    fn no_key_has_two_meanings_in_one_mode() {
        assert_distinct_keys(&MAIN);
        for (_, keys) in overrides::OVERRIDES.iter() {
            assert_distinct_keys(keys);
        }
        assert_distinct_keys(&SWEEP);
        assert_distinct_keys(&KNOB_MAP);
        assert_distinct_keys(&SEARCH);
        assert_distinct_keys(&HELP);
        assert_distinct_keys(&FRACTION);
        assert_distinct_keys(&EDITOR);
        assert_distinct_keys(&PROMPT);
        assert_distinct_keys(&PANE);
        assert_distinct_keys(&QUESTION);
    }

    #[test]
    fn the_help_has_every_main_key_but_its_own() {
        for KeyBinding { label, help, .. } in &MAIN.0 {
            assert!(!help.is_empty() || *label == "?", "{label}");
        }
    }
}
