//! Keys and their actions. Dispatch, the footer and the help all read the one list, [`KEYMAP`].

pub(super) mod actions;
mod bindings;

use actions::{
    EditorAction, FractionAction, GlobalAction, HelpAction, MainAction, PaneAction, PromptAction,
    QuestionAction, SweepKeyAction,
};
pub(super) use bindings::KEYMAP;

use super::{KeyCode, KeyPress};

/// The part of the screen that receives input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Main,
    Sweep,
    Help,
    /// The page with the selected chance as a whole fraction.
    Fraction,
    /// A line to type a roll in.
    Editor,
    /// The editor of a whole sheet.
    Pane,
    /// A line to type a sum or a file name in.
    Prompt,
    /// A question before a file or typed text is lost.
    Question,
}

/// The bindings of each mode.
pub(super) struct Keymap {
    /// Pressed with Ctrl, in any mode.
    control_keys: &'static [Key<GlobalAction>],
    pub(super) main: Bindings<MainAction>,
    /// While a heat map is shown, they come before those of the main mode.
    pub(super) heat_map: Bindings<MainAction>,
    pub(super) sweep: Bindings<SweepKeyAction>,
    pub(super) help: Bindings<HelpAction>,
    pub(super) fraction: Bindings<FractionAction>,
    pub(super) editor: Bindings<EditorAction>,
    pub(super) prompt: Bindings<PromptAction>,
    pub(super) pane: Bindings<PaneAction>,
    pub(super) question: Bindings<QuestionAction>,
}

/// One mode's bindings, in the order in which the footer and the help list them.
pub(super) struct Bindings<A: 'static>(&'static [Binding<A>]);

/// Related keys that are described together, such as `↑↓`.
struct Binding<A: 'static> {
    /// The keys as they are written on the screen.
    label: &'static str,
    keys: &'static [Key<A>],
    help: Option<HelpEntry>,
    /// The footer shows the first whose condition holds.
    hints: &'static [Hint],
}

struct Key<A> {
    code: KeyCode,
    action: A,
}

struct HelpEntry {
    section: Section,
    text: &'static str,
    /// The text while the condition holds.
    exception: Option<(Condition, &'static str)>,
    /// The entry is left out unless this holds.
    condition: Condition,
}

struct Hint {
    condition: Condition,
    text: &'static str,
    /// A footer that is too narrow drops the highest ranks first.
    rank: u8,
}

/// A heading on the help's page of keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Change,
    Browse,
    Study,
    Compare,
}

impl Section {
    pub(super) const ALL: [Self; 4] = [Self::Change, Self::Browse, Self::Study, Self::Compare];

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Change => "Change the roll",
            Self::Browse => "Browse",
            Self::Study => "Study",
            Self::Compare => "Compare and keep",
        }
    }
}

/// When the footer shows a hint, or the help another text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Always,
    PartIsDice,
    PartIsNumber,
    KnobIsChosen,
    /// Knobs count as parts.
    SeveralParts,
    SeveralRolls,
    /// Stacked bars count as strips.
    ShowsStrips,
    ShowsStripsOfNumbers,
    ShowsOneAlone,
    /// There are more rolls than share the chart.
    ShowsSomeOfRolls,
    /// The chart or the table has the whole width.
    HidesPanel,
    /// A sweep of numbers has a column for each roll.
    SweepsAllRolls,
    /// The same, or a sweep of names has several rolls.
    SweepsSeveralRolls,
    SweepsLines,
    /// A sweep against targets could show a line for each roll.
    CanSweepLines,
    /// These two hold in a sweep of all rolls of numbers, unless those are true or false.
    SweepsMeans,
    SweepsChances,
    /// These two hold in a sweep of names: without a selected one, and with one.
    SweepsStacks,
    SweepsName,
    /// The chart or the sweep shows numbers, and not true and false.
    RollIsNumeric,
    ShowsNames,
    ShowsHeatMap,
    /// The live roll gives records of several fields.
    RollHasFields,
    /// A heat map could show a pair of those fields that is not shown now.
    HasOtherPair,
    /// The chart could show the other rolls of the live roll's kind in another layout.
    HasOtherLayout,
    RollIsTrueOrFalse,
    /// The live roll is a sum of like dice.
    RollIsPlainSum,
    AxesAreHeld,
    /// The requested outcome is impossible, or the bulk has left it behind.
    SelectionIsStranded,
    /// Another panel has replaced the table.
    PanelIsOpen,
    CanLeaveGallery,
    AnyRollGivesRecords,
    ThrowListIsOpen,
    EditorHasOffers,
    PaneHasOffer,
    EditsInPane,
    TextHasError,
    HasUnsavedText,
    AsksToOverwrite,
    AsksAboutChangedFile,
    AsksToSave,
    PageCanScroll,
    OnKeysPage,
    OnExamplesPage,
    OnGalleryPage,
}

/// A binding as the footer or the help shows it.
pub(super) struct Description {
    pub(super) label: &'static str,
    pub(super) text: &'static str,
}

pub(super) struct FooterItem {
    pub(super) description: Description,
    /// See [`Hint::rank`].
    pub(super) rank: u8,
}

impl Keymap {
    pub(super) fn global_action(&self, event: KeyPress) -> Option<GlobalAction> {
        if !event.has_ctrl_alone() {
            return None;
        }
        let key = self
            .control_keys
            .iter()
            .find(|key| key.code == event.code)?;
        Some(key.action)
    }

    /// The hints of `mode` whose conditions hold, without the main mode's unusable keys.
    pub(super) fn footer(
        &self,
        mode: Mode,
        holds: impl Fn(Condition) -> bool,
        is_usable: impl Fn(MainAction) -> bool,
    ) -> Vec<FooterItem> {
        match mode {
            Mode::Main => self.main.footer_of_usable(holds, is_usable),
            Mode::Sweep => self.sweep.footer(holds),
            Mode::Help => self.help.footer(holds),
            Mode::Fraction => self.fraction.footer(holds),
            Mode::Editor => self.editor.footer(holds),
            Mode::Prompt => self.prompt.footer(holds),
            Mode::Pane => self.pane.footer(holds),
            Mode::Question => self.question.footer(holds),
        }
    }
}

impl<A: Copy> Bindings<A> {
    pub(super) fn action(&self, event: KeyPress) -> Option<A> {
        if matches!(event.code, KeyCode::Char(_)) && event.typed_character().is_none() {
            return None;
        }
        let key = self.keys().find(|key| key.code == event.code)?;
        Some(key.action)
    }

    pub(super) fn help_section(
        &self,
        section: Section,
        holds: impl Fn(Condition) -> bool,
    ) -> impl Iterator<Item = Description> {
        self.0.iter().filter_map(move |binding| {
            let entry = binding.help.as_ref()?;
            let text = match entry.exception {
                Some((condition, text)) if holds(condition) => text,
                _ => entry.text,
            };
            (entry.section == section && holds(entry.condition)).then_some(Description {
                label: binding.label,
                text,
            })
        })
    }

    fn keys(&self) -> impl Iterator<Item = &Key<A>> {
        self.0.iter().flat_map(|binding| binding.keys)
    }

    fn footer(&self, holds: impl Fn(Condition) -> bool) -> Vec<FooterItem> {
        self.footer_of_usable(holds, |_| true)
    }

    fn footer_of_usable(
        &self,
        holds: impl Fn(Condition) -> bool,
        is_usable: impl Fn(A) -> bool,
    ) -> Vec<FooterItem> {
        let item = |binding: &Binding<A>| {
            let hint = binding.hints.iter().find(|hint| holds(hint.condition))?;
            Some(FooterItem {
                description: Description {
                    label: binding.label,
                    text: hint.text,
                },
                rank: hint.rank,
            })
        };
        let has_usable_keys =
            |binding: &&Binding<A>| binding.keys.iter().all(|key| is_usable(key.action));
        self.0
            .iter()
            .filter(has_usable_keys)
            .filter_map(item)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[track_caller]
    fn assert_distinct_keys<A: Copy>(bindings: &Bindings<A>) {
        let mut seen = HashSet::new();
        for key in bindings.keys() {
            assert!(seen.insert(key.code), "{:?} is bound twice", key.code);
        }
    }

    #[test]
    fn no_key_has_two_meanings_in_one_mode() {
        let Keymap {
            control_keys: _,
            main,
            heat_map,
            sweep,
            help,
            fraction,
            editor,
            prompt,
            pane,
            question,
        } = &KEYMAP;
        assert_distinct_keys(main);
        assert_distinct_keys(heat_map);
        assert_distinct_keys(sweep);
        assert_distinct_keys(help);
        assert_distinct_keys(fraction);
        assert_distinct_keys(editor);
        assert_distinct_keys(prompt);
        assert_distinct_keys(pane);
        assert_distinct_keys(question);
    }

    #[test]
    fn the_help_has_every_main_key_but_its_own() {
        for Binding { label, help, .. } in KEYMAP.main.0 {
            assert!(help.is_some() || *label == "?", "{label}");
        }
    }
}
