//! The chance of whatever is selected: sums, names, cells of a heat map, or a cell of a sweep.

use super::MainState;
use crate::distribution::Chance;
use crate::report::study::{Selection, Tally};
use crate::report::{AnyAnswer, SumRange, Target};
use crate::tui::jobs::{NumberScene, Scene, SceneChart};

pub(in crate::tui) struct SelectedChance {
    /// What is selected, in words.
    pub(in crate::tui) subject: String,
    pub(in crate::tui) chance: Chance,
    pub(in crate::tui) is_total_meaningful: bool,
    /// The share of the throws that met the selection, if there are any.
    pub(in crate::tui) frequency: Option<Chance>,
}

impl SelectedChance {
    /// The `chance` that `answer` meets `target`.
    pub(super) fn new(
        answer: &AnyAnswer,
        target: &Target,
        chance: Chance,
        frequency: Option<Chance>,
    ) -> Self {
        Self {
            subject: match answer.field() {
                Some(field) => format!("{field} {target}"),
                None => target.describe_for(answer),
            },
            chance,
            is_total_meaningful: answer.has_meaningful_total(),
            frequency,
        }
    }
}

impl MainState {
    /// The chance of the main mode's selection. `None` if there is nothing to select.
    pub(in crate::tui) fn selected_chance(
        &self,
        scene: &Scene,
        tally: Option<&Tally>,
    ) -> Option<SelectedChance> {
        let tally = tally.map(|tally| &tally.frequencies);
        Some(match &scene.chart {
            SceneChart::Numbers(numbers) => {
                let sums = self.selected_sums(numbers);
                let chance = sums.chance(&numbers.live().distribution);
                let frequency = tally.map(|tally| sums.chance(tally));
                SelectedChance::new(&scene.shown, &sums.into(), chance, frequency)
            }
            SceneChart::Names(names) => {
                let (live, names) = (names.live(), self.name_selection.names(names));
                let chance = live.chance_of_any(&live.distribution, names);
                let frequency = tally.map(|tally| live.chance_of_any(tally, names));
                SelectedChance::new(&scene.shown, &Target::of_names(names), chance, frequency)
            }
            SceneChart::HeatMap(map) => {
                let (target, region) = self.cell_selection.target_and_region(map, self.view);
                let joint = &map.map.joint;
                SelectedChance {
                    subject: target.to_string(),
                    chance: joint.chance(region),
                    is_total_meaningful: scene.shown.has_meaningful_total(),
                    frequency: tally.map(|tally| joint.chance_in(tally, region)),
                }
            }
            SceneChart::Empty(_) => return None,
        })
    }

    /// The selection for a picture, unless it is the default. A bar that a throw has selected does
    /// not count, since the throws have their dots. A heat map has none, so there it does.
    pub(super) fn chosen_selection(&self, scene: &Scene) -> Option<Selection> {
        let (target, region) = match &scene.chart {
            SceneChart::Numbers(numbers) if self.selection.is_chosen() => {
                (self.selected_sums(numbers).into(), None)
            }
            SceneChart::Names(names) if self.name_selection.is_chosen() => {
                (Target::of_names(self.name_selection.names(names)), None)
            }
            SceneChart::HeatMap(map) if self.cell_selection.chosen_values(map).is_some() => {
                let (target, region) = self.cell_selection.target_and_region(map, self.view);
                (target, Some(region))
            }
            _ => return None,
        };
        Some(Selection { target, region })
    }

    /// The sums whose chance is asked for. For a roll that is true or false, that is `true`.
    pub(in crate::tui) fn selected_sums(&self, scene: &NumberScene) -> SumRange {
        if scene.live().is_true_or_false() {
            SumRange::TRUE
        } else {
            self.selection.sums(scene, self.view)
        }
    }
}
