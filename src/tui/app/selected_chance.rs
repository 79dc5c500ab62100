//! The chance of whatever is selected: sums, a name, cells of a heat map, or a cell of a sweep.

use super::{App, Sweep};
use crate::distribution::{Chance, Distribution};
use crate::report::{AnyAnswer, SumRange, Target};
use crate::tui::jobs::{NumberScene, SceneChart};

pub(in crate::tui) struct SelectedChance {
    /// What is selected, in words.
    pub(in crate::tui) subject: String,
    pub(in crate::tui) chance: Chance,
    pub(in crate::tui) is_total_meaningful: bool,
    /// The share of the samples that gave it, if there are samples.
    pub(in crate::tui) frequency: Option<Chance>,
}

impl App {
    /// That of the main mode. `None` if there is nothing to select.
    pub(in crate::tui) fn selected_chance(&self) -> Option<SelectedChance> {
        let scene = self.scene.as_ref()?;
        let main = &self.main;
        let frequency = |chance_in: &dyn Fn(&Distribution) -> Chance| {
            let samples = self.samples.as_ref()?;
            Some(chance_in(&samples.frequencies))
        };
        let (subject, chance, frequency) = match &scene.chart {
            SceneChart::Numbers(numbers) => {
                let sums = self.selected_sums(numbers);
                (
                    describe(&scene.shown, &sums.into()),
                    sums.chance(&numbers.live().distribution),
                    frequency(&|tally| sums.chance(tally)),
                )
            }
            SceneChart::Names(names) => {
                let name = main.name_selection.name(names);
                (
                    describe(&scene.shown, &Target::of_name(name)),
                    names.live().chance(name),
                    frequency(&|tally| names.live().chance_in(tally, name)),
                )
            }
            SceneChart::HeatMap(map) => {
                let (target, region) = main.cell_selection.target_and_region(map, main.view);
                let joint = &map.map.joint;
                (
                    target.to_string(),
                    joint.chance(region),
                    frequency(&|tally| joint.chance_in(tally, region)),
                )
            }
            SceneChart::Empty(_) => return None,
        };
        Some(SelectedChance {
            subject,
            chance,
            is_total_meaningful: scene.shown.has_meaningful_total(),
            frequency,
        })
    }

    pub(in crate::tui) fn selected_sums(&self, scene: &NumberScene) -> SumRange {
        if scene.live().is_true_or_false() {
            SumRange::TRUE
        } else {
            self.main.selection.sums(scene, self.main.view)
        }
    }
}

impl Sweep {
    /// `None` if the selected cell has a mean, or no figure at all.
    pub(in crate::tui) fn selected_chance(&self) -> Option<SelectedChance> {
        let answer = self.answer_at(self.selected.value)?.as_ref().ok()?;
        let target = self.target()?;
        Some(SelectedChance {
            subject: describe(answer, &target),
            chance: target.chance(answer)?,
            is_total_meaningful: answer.has_meaningful_total(),
            frequency: None,
        })
    }
}

/// The target in words, after the field that it is about.
fn describe(answer: &AnyAnswer, target: &Target) -> String {
    match answer.field() {
        Some(field) => format!("{field} {target}"),
        None => target.describe_for(answer),
    }
}
