//! The cells of a table of names or records, for the formats that people read.

use unicode_width::UnicodeWidthStr;

use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::report::records::{ACROSS, FieldChoice, Joint, RecordAnswer, ShownFields, UP};
use crate::report::{AnyAnswer, glyphs, numbers};

/// Records of two fields with more values than this are listed, and not set out in a grid.
const MAX_GRID_COLUMNS: usize = 16;
const MAX_GRID_ROWS: usize = 100;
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
    /// `None` if it would be too large, or leave out a field that the user has not left out.
    pub(super) fn of(answer: &RecordAnswer, choice: &FieldChoice) -> Option<Self> {
        let ShownFields::Two(fields) = answer.shown_fields(choice) else {
            return None;
        };
        let [columns, rows] =
            fields.map(|field| answer.margins[field].distribution().table().len());
        let is_wanted = answer.margins.len() == 2 || answer.chosen_fields(choice).is_some();
        if !is_wanted || columns > MAX_GRID_COLUMNS || rows > MAX_GRID_ROWS {
            return None;
        }
        // If even this is too much work, the list of records needs none.
        let joint = Joint::new(answer, fields, &Budget::default()).ok()?;
        Some(Self::of_joint(&joint))
    }

    fn of_joint(joint: &Joint) -> Self {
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
