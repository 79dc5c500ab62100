//! What the status line says when a new roll appears.

use std::cmp::Ordering;

use super::App;
use super::document::describe_example;
use crate::distribution::LikeDice;
use crate::tui::jobs::{NumberScene, Scene, StepNote};

const WELCOME: &str = "The arrow keys change the dice. Press e to type any roll, such as 4d6kh3";
const WELCOME_TO_SHEET: &str = "The arrows change what is underlined. Press e to edit the text";

impl App {
    /// For the first scene.
    pub(super) fn welcome(&self) -> String {
        match self.document.example {
            Some(example) => describe_example(example),
            None if self.has_sheet() => WELCOME_TO_SHEET.to_owned(),
            None => WELCOME.to_owned(),
        }
    }

    /// How an arrow led from the scene on the screen to `new`, and what that does to the chart.
    pub(super) fn describe_adjustment(&self, old: &Scene, new: &Scene) -> String {
        let charts = old.numbers().zip(new.numbers());
        let change_of_chart = charts.and_then(|(old, new)| self.describe_spread(old, new));
        let sentences = self.describe_step(new).into_iter().chain(change_of_chart);
        Vec::from_iter(sentences).join(". ")
    }

    /// A chart that zooms out draws a wider spread narrower, so that is said in words.
    fn describe_spread(&self, old: &NumberScene, new: &NumberScene) -> Option<String> {
        let columns = self.geometry.plot_columns?;
        let column_width = |scene| self.main.zoom.sum_scale(scene, columns).column_width();
        let zoom = match column_width(new).total_cmp(&column_width(old)) {
            Ordering::Greater => Some("zoomed out"),
            Ordering::Less => Some("zoomed in"),
            Ordering::Equal => None,
        };
        let (old, new) = (old.live(), new.live());
        let spread = match new.std_dev().total_cmp(&old.std_dev()) {
            _ if new.deviation == old.deviation => None,
            Ordering::Greater => Some("More spread"),
            Ordering::Less | Ordering::Equal => Some("Less spread"),
        };
        Some(match (spread, zoom) {
            (Some(spread), Some(zoom)) => format!("{spread}, and the chart {zoom}"),
            (Some(spread), None) => format!("{spread}: sd {} → {}", old.deviation, new.deviation),
            (None, Some(zoom)) => format!("The chart {zoom}"),
            (None, None) => return None,
        })
    }

    fn describe_step(&self, scene: &Scene) -> Option<String> {
        Some(match scene.step_note? {
            StepNote::Convolved => format!(
                "Added a die to {} by convolution",
                self.turned_dice_text(scene, -1)?
            ),
            StepNote::Deconvolved => {
                format!(
                    "Removed a die from {} by deconvolution",
                    self.turned_dice_text(scene, 1)?
                )
            }
        })
    }

    /// How the dice that were turned are written with so many more. `None` if no dice were.
    fn turned_dice_text(&self, scene: &Scene, more_dice: i64) -> Option<String> {
        if self.chosen_knob().is_some() {
            let like_dice = scene.like_dice()?;
            let dice = like_dice.dice.checked_add_signed(more_dice)?;
            return Some(like_dice_text(LikeDice { dice, ..like_dice }));
        }
        let roll = scene.live().roll();
        let part = roll
            .parts()
            .get(self.part_index - self.requested.knobs.len())?;
        let count = part.count().filter(|_| part.is_dice())?;
        let after_count = &roll.text()[count.span.end..part.span().end];
        Some(count.spelling.format(count.value + more_dice) + after_count)
    }
}

fn like_dice_text(dice: LikeDice) -> String {
    let faces = dice.face_bounds();
    match faces.low {
        1 => format!("{}d{}", dice.dice, faces.high),
        _ => format!("{}d{{{}..{}}}", dice.dice, faces.low, faces.high),
    }
}
