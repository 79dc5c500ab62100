//! Which fields of a roll's records a chart shows.

use super::RecordAnswer;
use crate::report::AnyAnswer;

const ADVICE: &str = "write one field, or two different ones, as in hits,crits";
/// Records whose two fields have more values than this are listed, and not set out in a grid.
const MAX_GRID_COLUMNS: usize = 16;
const MAX_GRID_ROWS: usize = 100;

/// The names of the one or two fields that the user has chosen. It is empty until then.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FieldChoice(pub(crate) Vec<String>);

/// The indices of the fields that a chart shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShownFields {
    /// One field, on an ordinary chart.
    One(usize),
    /// Two fields, on a heat map: across, and up.
    Two([usize; 2]),
}

impl FieldChoice {
    /// Reads `a` or `a,b`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let names = Vec::from_iter(text.split(',').map(|name| name.trim().to_owned()));
        match &names[..] {
            _ if names.iter().any(String::is_empty) => Err(ADVICE.to_owned()),
            [_] => Ok(Self(names)),
            [across, up] if across.to_lowercase() != up.to_lowercase() => Ok(Self(names)),
            _ => Err(ADVICE.to_owned()),
        }
    }

    /// Fails unless some roll has all the chosen fields.
    pub(crate) fn check(&self, answers: &[AnyAnswer]) -> Result<(), String> {
        for name in &self.0 {
            margins_of_field(answers, name)?;
        }
        let mut records = answers.iter().filter_map(AnyAnswer::as_records);
        if self.0.len() > 1 && !records.any(|answer| answer.chosen_fields(self).is_some()) {
            return Err(format!("no roll has both {}", self.0.join(" and ")));
        }
        Ok(())
    }
}

/// The answer for the field `name` on its own, from each roll that has it. The error lists fields.
pub(crate) fn margins_of_field(
    answers: &[AnyAnswer],
    name: &str,
) -> Result<Vec<AnyAnswer>, String> {
    let records = answers.iter().filter_map(AnyAnswer::as_records);
    let margins = Vec::from_iter(records.filter_map(|answer| answer.margin(name)).cloned());
    if !margins.is_empty() {
        return Ok(margins);
    }
    match &RecordAnswer::all_field_names(answers)[..] {
        [] => Err(format!(
            "there is no field `{name}`, since no roll gives records"
        )),
        names @ [first, .., last] if name.contains(['+', '-', '*', '<', '>']) => Err(format!(
            "`{name}` is none of the fields {}; work it out in the roll, as in `let r = ...; \
             r.{first} - r.{last} >= 2`",
            names.join(", ")
        )),
        names => Err(format!(
            "there is no field `{name}`; the fields are {}",
            names.join(", ")
        )),
    }
}

impl RecordAnswer {
    /// The field names of all the rolls of records, each once, as it is first spelled.
    pub(crate) fn all_field_names(answers: &[AnyAnswer]) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let records = answers.iter().filter_map(AnyAnswer::as_records);
        let names = records.flat_map(|answer| answer.field_names());
        names
            .filter(|name| seen.insert(name.to_lowercase()))
            .collect()
    }

    /// The answer for one field on its own (its marginal distribution), if the records have it.
    pub(crate) fn margin(&self, field_name: &str) -> Option<&AnyAnswer> {
        Some(&self.margins[self.field_index(field_name)?])
    }

    /// The chosen fields if the records have them, and otherwise their first two.
    pub(crate) fn shown_fields(&self, choice: &FieldChoice) -> ShownFields {
        self.chosen_fields(choice)
            .unwrap_or(match self.margins.len() {
                1 => ShownFields::One(0),
                _ => ShownFields::Two([0, 1]),
            })
    }

    /// The chosen fields, or `None` if there is no choice or the records lack one of them.
    pub(crate) fn chosen_fields(&self, choice: &FieldChoice) -> Option<ShownFields> {
        match &choice.0[..] {
            [only] => Some(ShownFields::One(self.field_index(only)?)),
            [across, up] => Some(ShownFields::Two([
                self.field_index(across)?,
                self.field_index(up)?,
            ])),
            _ => None,
        }
    }

    /// Whether a grid of `fields` is small enough, and they are the only two or the `choice`.
    pub(crate) fn suits_grid(&self, fields: [usize; 2], choice: &FieldChoice) -> bool {
        let [columns, rows] = fields.map(|field| self.margins[field].distribution().table().len());
        let is_wanted = self.margins.len() == 2 || self.chosen_fields(choice).is_some();
        is_wanted && columns <= MAX_GRID_COLUMNS && rows <= MAX_GRID_ROWS
    }

    /// The choice that shows the fields with these indices.
    pub(crate) fn choice_of(&self, fields: &[usize]) -> FieldChoice {
        let names = fields.iter().map(|&field| self.field_name(field));
        FieldChoice(names.map(str::to_owned).collect())
    }
}
