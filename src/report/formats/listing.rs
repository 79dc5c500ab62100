//! The cells of a table of names or records, for the formats that people read.

use unicode_width::UnicodeWidthStr;

use crate::distribution::bounds::Bounds;
use crate::report::records::{ACROSS, Joint, UP};
use crate::report::{AnyAnswer, glyphs, numbers};

/// A longer name is cut in the heading of a grid's column.
const MAX_GRID_HEADING_WIDTH: usize = 20;

/// A column that says which outcome a row is about.
pub(super) struct OutcomeColumn {
    pub(super) heading: String,
    /// That of its widest cell.
    pub(super) width: usize,
    pub(super) holds_names: bool,
}

/// One for names, and one for each field of records.
pub(super) fn outcome_columns(answer: &AnyAnswer) -> Vec<OutcomeColumn> {
    let column = |answer: &AnyAnswer| {
        let values = answer.distribution().table().values();
        let widths = values.map(|value| answer.outcome_text(value).width());
        let heading = answer.field().unwrap_or("Outcome");
        OutcomeColumn {
            heading: heading.to_owned(),
            width: widths.fold(heading.width(), usize::max),
            holds_names: answer.as_names().is_some(),
        }
    };
    match answer.as_records() {
        Some(records) => records.margins.iter().map(column).collect(),
        None => vec![column(answer)],
    }
}

/// The cells of those columns, for a value of the distribution.
pub(super) fn outcome_cells(answer: &AnyAnswer, value: i64) -> Vec<String> {
    match answer.as_records() {
        Some(records) => records.field_texts(value),
        None => vec![answer.outcome_text(value)],
    }
}

/// The chances of two fields, with both margins.
pub(super) struct Grid {
    /// It says which field is which.
    pub(super) title: String,
    /// The first holds the headings.
    pub(super) rows: Vec<Vec<String>>,
}

impl Grid {
    pub(super) fn of_joint(joint: &Joint) -> Self {
        let sides = |axis: usize| {
            let margin = &joint.margins[axis];
            let values = joint.table(axis).values();
            let side = move |value| (margin.outcome_text(value), Bounds::point(value));
            values.map(side).chain([("any".to_owned(), Bounds::ANY)])
        };
        let mut headings = vec![joint.field_name(UP).to_owned()];
        headings
            .extend(sides(ACROSS).map(|(text, _)| glyphs::truncate(&text, MAX_GRID_HEADING_WIDTH)));
        let mut rows = vec![headings];
        for (text, up) in sides(UP) {
            let mut row = vec![text];
            for (_, across) in sides(ACROSS) {
                let chance = joint.chance([across, up]);
                let is_blank = chance.ways.is_zero() || [across, up] == [Bounds::ANY; 2];
                row.push(if is_blank {
                    String::new()
                } else {
                    numbers::percent(&chance)
                });
            }
            rows.push(row);
        }
        Self {
            title: format!(
                "{} across, {} down",
                joint.field_name(ACROSS),
                joint.field_name(UP)
            ),
            rows,
        }
    }
}
