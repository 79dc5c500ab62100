//! The roll and its table as plain texts, for a screen reader.

use serde::Serialize;

use crate::gallery::GALLERY;
use crate::report::want::gap_text;
use crate::report::{ChanceText, Excerpt, statistics_line};
use crate::sheet::Closeness;
use crate::tui::app::{App, EXAMPLES, HelpPage, Overlay};
use crate::tui::lesson::Step;

/// The width that the forms of the selected chance may take.
const CHANCE_WIDTH: usize = 50;

#[derive(Default, Serialize)]
pub struct Readout {
    /// The live roll, its reading and its statistics.
    lines: Vec<String>,
    #[serde(flatten)]
    excerpt: Excerpt,
    /// What the last key has brought about.
    announcement: String,
}

impl App {
    pub fn readout(&self) -> Readout {
        let announcement = self.announcement();
        let Some(scene) = &self.scene else {
            return Readout {
                announcement,
                ..Readout::default()
            };
        };
        let shown = &scene.shown;
        let excerpt = match (self.sweep(), self.search()) {
            (Some(sweep), _) => {
                let reports = sweep.report(&self.geometry, &self.options);
                reports.map_or_else(Excerpt::default, |it| {
                    Excerpt::of_sweep(&it[0], sweep.shown_map())
                })
            }
            (None, Some(search)) => {
                let report = search.report(&self.options);
                report
                    .as_ref()
                    .map_or_else(Excerpt::default, Excerpt::of_search)
            }
            (None, None) => {
                let selected = scene.numbers().map(|it| self.main.selection.outcome(it));
                Excerpt::of_outcomes(shown, selected)
            }
        };
        let statistics = statistics_line(&shown.statistics(), ", ");
        Readout {
            lines: vec![shown.title(), shown.roll().reading(), statistics],
            excerpt,
            announcement,
        }
    }

    /// The help's selected row, a fraction, an error, or else the gap, the selected chance, the status line
    /// and the step of a lesson.
    fn announcement(&self) -> String {
        match &self.overlay {
            Some(Overlay::Help(help)) => match help.page {
                HelpPage::FirstKeys | HelpPage::Keys => "The keys".to_owned(),
                HelpPage::Examples => <[_; 2]>::from(EXAMPLES[help.row]).join(": "),
                HelpPage::Gallery => GALLERY[help.row].description().to_owned(),
            },
            Some(Overlay::Fraction(page)) => format!("{}: {}", page.subject, page.fraction),
            Some(Overlay::Editor(editor)) if editor.error.is_some() => {
                String::from_iter(editor.error.iter().map(ToString::to_string))
            }
            _ => {
                let chance = self.document.draft_problem().or(self.chance_in_words());
                let status = Some(self.status.text.clone()).filter(|text| !text.is_empty());
                let throw = self.last_throw().map(|it| it.describe(CHANCE_WIDTH));
                let step = self.lesson_step().map(Step::text);
                Vec::from_iter(
                    [self.gap_in_words(), chance, status.or(throw), step]
                        .into_iter()
                        .flatten(),
                )
                .join(". ")
            }
        }
    }

    /// The knobs and the gap, if the rolls that are shown have a `want`.
    fn gap_in_words(&self) -> Option<String> {
        let scene = self.scene.as_ref().filter(|_| self.sweep().is_none())?;
        let gap = format!("gap {}", gap_text(Closeness::gap_of_all(&scene.closeness)?));
        let knobs = scene.roll_set.knobs.iter().map(ToString::to_string);
        Some(Vec::from_iter(knobs.chain([gap])).join(", "))
    }

    fn chance_in_words(&self) -> Option<String> {
        let scene = self.scene.as_ref()?;
        let (name, selected) = match self.sweep() {
            Some(sweep) => (sweep.describe_selected_setting(), sweep.selected_chance()?),
            None => {
                let name = scene.live().label().to_owned();
                (name, self.main.selected_chance(scene, None)?)
            }
        };
        let text = ChanceText::fit(&selected.chance, selected.is_total_meaningful, CHANCE_WIDTH);
        let subject = selected.subject;
        Some(format!(
            "{name}, {subject}: {}{}",
            text.percent, text.other_forms
        ))
    }
}
