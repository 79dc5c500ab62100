//! The outcomes whose chance is asked for: a range of sums, some names, or the values of some fields.

use std::sync::Arc;

use super::names::NameList;
use super::records::{FieldChoice, margins_of_field};
use super::{AnyAnswer, SumRange};
use crate::builtins::phrases::join_with;
use crate::distribution::Chance;
use crate::distribution::bounds::Bounds;

/// Bounds that hold no name's index.
const NO_VALUES: Bounds = Bounds { low: -1, high: -1 };

/// A target has a part for each kind of outcome, and at least one is set. One text can set several,
/// as `10` does for numbers and for the name "10".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) sums: Option<SumRange>,
    pub(crate) names: Vec<String>,
    /// Fields of records, with what each must hold. The other fields may hold anything.
    pub(crate) fields: Vec<(String, Target)>,
}

impl From<SumRange> for Target {
    fn from(sums: SumRange) -> Self {
        Self {
            sums: Some(sums),
            ..Self::default()
        }
    }
}

impl Target {
    pub(crate) fn of_names(names: &[String]) -> Self {
        Self {
            names: names.to_vec(),
            ..Self::default()
        }
    }

    /// Parses a text that must mean something to one of the rolls. For records it is like
    /// `(hits: 2.., suit: "hearts")`, or else the value of the one field that is shown.
    pub(crate) fn parse(
        text: &str,
        answers: &[AnyAnswer],
        choice: &FieldChoice,
    ) -> Result<Self, String> {
        let mut target = Self::default();
        let mut problems = Vec::new();
        if answers.iter().any(AnyAnswer::is_of_numbers) {
            match text.parse() {
                Ok(sums) => target.sums = Some(sums),
                Err(problem) => problems.push(problem),
            }
        }
        let of_names = answers.iter().filter_map(AnyAnswer::as_names);
        let names = NameList::of(of_names.map(Arc::as_ref));
        if !names.names().is_empty() {
            match names.find(text) {
                Ok(found) => target.names = found.to_vec(),
                Err(problem) => problems.push(problem),
            }
        }
        if let Some(records) = answers.iter().find(|answer| answer.as_records().is_some()) {
            let sole_field = records.narrowed(choice).field();
            match parse_fields(text, answers, sole_field) {
                Ok(fields) => target.fields = fields,
                Err(problem) => problems.push(problem),
            }
        }
        if target == Self::default() {
            return Err(problems.join("; and "));
        }
        Ok(target)
    }

    /// The roll's chance of the target, or `None` if the target does not apply to its outcomes.
    pub(crate) fn chance(&self, answer: &AnyAnswer) -> Option<Chance> {
        match answer {
            AnyAnswer::Numbers(answer) => Some(self.sums?.chance(&answer.distribution)),
            AnyAnswer::Names(_) if self.names.is_empty() => None,
            AnyAnswer::Names(answer) => {
                Some(answer.chance_of_any(&answer.distribution, &self.names))
            }
            AnyAnswer::Empty(_) => None,
            AnyAnswer::Records(_) if self.fields.is_empty() => None,
            AnyAnswer::Records(answer) => {
                let mut wanted = Vec::new();
                for (name, target) in &self.fields {
                    let field = answer.field_index(name)?;
                    wanted.push((field, target.values_in(&answer.margins[field])?));
                }
                Some(answer.chance(&wanted))
            }
        }
    }

    /// The values that the target stands for in a distribution of numbers or of names. `None` also if
    /// this roll lists other names between the target's.
    pub(crate) fn values_in(&self, answer: &AnyAnswer) -> Option<Bounds> {
        match answer {
            AnyAnswer::Numbers(_) => Some(self.sums?.bounds()),
            AnyAnswer::Names(answer) => {
                let values = Vec::from_iter(answer.values_of(&self.names));
                let hull = Bounds::hull_of(values.iter().copied()).unwrap_or(NO_VALUES);
                let is_one_run = hull.high - hull.low < values.len().max(1) as i64;
                (is_one_run && !self.names.is_empty()).then_some(hull)
            }
            AnyAnswer::Records(_) | AnyAnswer::Empty(_) => None,
        }
    }

    /// The names that the target takes, if they are several and the roll gives names. Otherwise none.
    pub(crate) fn range_of_names(&self, answer: &AnyAnswer) -> &[String] {
        match answer {
            AnyAnswer::Names(_) if self.names.len() > 1 => &self.names,
            _ => &[],
        }
    }

    /// The target in words, for a roll that it applies to.
    pub(crate) fn describe_for(&self, answer: &AnyAnswer) -> String {
        match (answer, self.sums) {
            (AnyAnswer::Numbers(answer), Some(sums)) => answer.describe_sums(sums),
            _ => self.to_string(),
        }
    }

    /// The heading for the target's chance. `is_true_or_false` says whether all the rolls are.
    pub(crate) fn heading(&self, is_true_or_false: bool) -> String {
        match self.sums {
            Some(sums) => sums.heading(is_true_or_false),
            None => format!("Chance of {self}"),
        }
    }

    /// The reason why the target does not apply to a roll.
    pub(crate) fn describe_mismatch(&self, answer: &AnyAnswer) -> String {
        match answer {
            AnyAnswer::Records(_) if !self.fields.is_empty() => {
                "its records have other fields".to_owned()
            }
            AnyAnswer::Empty(_) => "it has no outcomes".to_owned(),
            _ => format!("its outcomes are {}", answer.kind_in_words()),
        }
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.sums, &self.names[..]) {
            (Some(sums), _) => sums.fmt(formatter),
            (None, [_, ..]) => join_with("or", &self.names).fmt(formatter),
            (None, []) => {
                let fields = self
                    .fields
                    .iter()
                    .map(|(name, target)| format!("{name} {target}"));
                Vec::from_iter(fields).join(", ").fmt(formatter)
            }
        }
    }
}

/// Parses `(hits: 2.., suit: hearts)`, with or without brackets, into a target for each field. If
/// only `sole_field` is shown, the text may be just its value.
fn parse_fields(
    text: &str,
    answers: &[AnyAnswer],
    sole_field: Option<&str>,
) -> Result<Vec<(String, Target)>, String> {
    let parse_field = |name: &str, value: &str| -> Result<_, String> {
        let margins = margins_of_field(answers, name.trim())?;
        let spelling = margins[0].field().expect("a margin is that of a field");
        let target = Target::parse(value, &margins, &FieldChoice::default())?;
        Ok((spelling.to_owned(), target))
    };
    if let Some(name) = sole_field {
        let field = parse_field(name, text);
        if field.is_ok() || !text.contains(':') {
            return field.map(|field| vec![field]);
        }
    }

    let text = text.trim();
    let inside = text
        .strip_prefix('(')
        .and_then(|text| text.strip_suffix(')'));
    let mut is_quoted = false;
    let items = inside.unwrap_or(text).split(|character| {
        is_quoted ^= matches!(character, '"' | '“' | '”');
        character == ',' && !is_quoted
    });
    let mut fields: Vec<(String, Target)> = Vec::new();
    for item in items {
        let (name, value) = item
            .split_once([':', '='])
            .ok_or_else(|| advice_on_fields(answers))?;
        let field = parse_field(name, value)?;
        if fields.iter().any(|(earlier, _)| *earlier == field.0) {
            return Err(format!("the field `{}` is given twice", field.0));
        }
        fields.push(field);
    }
    Ok(fields)
}

fn advice_on_fields(answers: &[AnyAnswer]) -> String {
    let records = answers
        .iter()
        .find_map(AnyAnswer::as_records)
        .expect("some roll gives records");
    let example = records.outcome(records.distribution.mode());
    format!(
        "write a record such as {example}; a field may have a range such as 1.., or be left out"
    )
}
