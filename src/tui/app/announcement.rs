//! What the status line says after an arrow has changed the live roll.

use std::cmp::Ordering;

use super::Status;
use crate::notation::parts::Part;
use crate::report::Answer;
use crate::report::chart::Zoom;
use crate::tui::jobs::{NumberScene, Scene, StepNote};

/// The message on how an arrow changed `old` to `new`: the die added or removed, the change of
/// spread, and the zoom of a plot that is `plot_columns` wide.
pub(super) fn describe_adjustment(
    [old, new]: [&Scene; 2],
    chosen_part: Option<&Part>,
    zoom: &Zoom,
    plot_columns: Option<usize>,
) -> Status {
    let mut sentences = Vec::from_iter(describe_step(new, chosen_part).map(str::to_owned));
    let mut zoom_factor = None;
    if let (Some(old), Some(new), Some(columns)) = (old.numbers(), new.numbers(), plot_columns) {
        let column_width = |scene: &NumberScene| {
            zoom.sum_scale(scene.chart_extent(None), columns)
                .column_width()
        };
        let factor = column_width(new) / column_width(old);
        sentences.extend(describe_spread(old.live(), new.live(), factor));
        zoom_factor = Some(factor);
    }
    Status {
        zoom_factor,
        ..Status::message(sentences.join(". "))
    }
}

/// Names the method that added or removed one die, or says that counts are rounded. `None` for any
/// other change.
fn describe_step(scene: &Scene, chosen_part: Option<&Part>) -> Option<&'static str> {
    if scene.live().distribution().is_rounded() {
        return Some("Counts are rounded");
    }
    let has_turned_dice = match chosen_part {
        Some(part) => part.is_dice() && part.count().is_some(),
        None => scene.dice().is_some(),
    };
    Some(match scene.step_note.filter(|_| has_turned_dice)? {
        StepNote::Convolved => "Added a die by convolution",
        StepNote::Deconvolved => "Removed a die by deconvolution",
    })
}

/// Describes the changes of spread and of zoom, which can cancel out in the picture.
fn describe_spread(old: &Answer, new: &Answer, zoom_factor: f64) -> Option<String> {
    let zoom = match zoom_factor.total_cmp(&1.0) {
        Ordering::Greater => Some("zoomed out"),
        Ordering::Less => Some("zoomed in"),
        Ordering::Equal => None,
    };
    let is_wider = match old.settled_std_dev().zip(new.settled_std_dev()) {
        Some((before, after)) if new.deviation != old.deviation => after > before,
        _ => return zoom.map(|zoom| format!("The chart {zoom}")),
    };
    let change = if is_wider { "More" } else { "Less" };
    let spread = format!("{change} spread: sd {} → {}", old.deviation, new.deviation);
    Some(match zoom {
        Some(zoom) => format!("{spread}; chart {zoom}"),
        None => spread,
    })
}
