//! Some rows of a printed table as plain cells, which a page sets out for screen readers.

use serde::Serialize;

use super::{BlockStyle, MAX_ROLLS_SIDE_BY_SIDE, TextTable, knob_map, outcomes, sweep, want};
use crate::report::search::SearchReport;
use crate::report::sweep::{MapContent, SweepReport};
use crate::report::{AnyAnswer, NO_OUTCOMES, View};

const MAX_ROWS: usize = 101;
const PLAIN: BlockStyle = BlockStyle {
    is_for_terminal: false,
    max_count_width: 24,
    plain: str::to_owned,
    strong: str::to_owned,
    best: |figure| format!("{figure}, the best"),
};

#[derive(Default, Serialize)]
pub(crate) struct Excerpt {
    caption: String,
    /// The first row has the headings.
    table: Vec<Vec<String>>,
}

impl Excerpt {
    /// The outcomes around `selected`, or else the first ones.
    pub(crate) fn of_outcomes(answer: &AnyAnswer, selected: Option<i64>) -> Self {
        if answer.is_empty() {
            return Self {
                caption: NO_OUTCOMES.to_owned(),
                table: Vec::new(),
            };
        }
        let table = answer.distribution().table();
        let middle = selected.map_or(0, |value| table.count_below(value));
        let end = (middle + MAX_ROWS.div_ceil(2))
            .max(MAX_ROWS)
            .min(table.len());
        let rows = end.saturating_sub(MAX_ROWS)..end;
        let caption = if rows.len() == table.len() {
            "The chance of each outcome".to_owned()
        } else {
            format!("Outcomes {} to {end} of {}", rows.start + 1, table.len())
        };
        Self::new(caption, outcomes::list(answer, rows, View::Exactly, PLAIN))
    }

    pub(crate) fn of_search(report: &SearchReport) -> Self {
        Self::new(report.heading(), want::table_of_best(report, PLAIN))
    }

    /// The first columns of a sweep. Of two knobs it is the `map` that is shown.
    pub(crate) fn of_sweep(report: &SweepReport, map: MapContent) -> Self {
        if let Some(grid) = report.as_knob_maps() {
            let columns = 0..grid.second.values.len();
            return Self::new(grid.title(map), knob_map::table(grid, map, columns, PLAIN));
        }
        let columns = 0..report.names.len().min(MAX_ROLLS_SIDE_BY_SIDE);
        Self::new(report.heading(), sweep::table(report, columns, PLAIN))
    }

    fn new(caption: String, table: TextTable<'_>) -> Self {
        let headings = table.columns.into_iter().map(|it| it.heading).collect();
        // One more row may be that of the unresolved rest.
        let rows = table.rows.take(MAX_ROWS + 1);
        Self {
            caption,
            table: [headings].into_iter().chain(rows).collect(),
        }
    }
}
