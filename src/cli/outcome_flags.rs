//! `--sum`, `--field` and `--view`, whose meaning depends on the kinds of the rolls.

use super::arguments::Arguments;
use super::{Failure, write_to_stderr};
use crate::report::records::FieldChoice;
use crate::report::{AnyAnswer, SumRange, Target, View};
use crate::sheet::{Kind, Roll};

/// Refuses the flags that the kinds of the rolls rule out, so that a typo costs no wait.
pub(super) fn check_before_computing(arguments: &Arguments, rolls: &[Roll]) -> Result<(), Failure> {
    let has = |kind| rolls.iter().any(|roll| roll.kind() == kind);
    if arguments.fields.is_some() && !has(Kind::Record) {
        return Err(Failure::refused(
            "--field is for records, such as (hits: d6, crits: d2), and no roll gives any",
        ));
    }
    if !has(Kind::Name) && !has(Kind::Record) {
        sums(arguments)?;
    }
    Ok(())
}

/// Parses `--sum` as a range of numbers.
pub(super) fn sums(arguments: &Arguments) -> Result<Option<SumRange>, Failure> {
    let parse = |text: &str| text.parse().map_err(|problem| wrong_sum(text, problem));
    arguments.sum.as_deref().map(parse).transpose()
}

fn wrong_sum(text: &str, problem: String) -> Failure {
    Failure::refused(format!("--sum {}: {problem}", text.trim()))
}

/// `--sum` and `--field`, as they apply to some answers.
pub(super) struct OutcomeFlags {
    pub(super) target: Option<Target>,
    pub(super) fields: FieldChoice,
}

impl OutcomeFlags {
    /// Resolves the flags against the `answers`. Refuses a flag that fits none of them, and writes
    /// a note if `--view` has no effect on some.
    pub(super) fn read(arguments: &Arguments, answers: &[AnyAnswer]) -> Result<Self, Failure> {
        let fields = arguments.fields.clone().unwrap_or_default();
        fields
            .check(answers)
            .map_err(|problem| Failure::refused(format!("--field: {problem}")))?;
        let parse = |text: &str| {
            Target::parse(text, answers, &fields).map_err(|problem| wrong_sum(text, problem))
        };
        let target = arguments.sum.as_deref().map(parse).transpose()?;

        let has_numbers = |answer: &AnyAnswer| answer.narrowed(&fields).is_of_numbers();
        if arguments.view.is_some_and(|view| view != View::Exactly)
            && !answers.iter().all(has_numbers)
        {
            let name = target.as_ref().and_then(|target| target.names.first());
            let name = name.map_or("NAME", String::as_str);
            write_to_stderr(&format!(
                "note: --view applies to numbers only; --sum '{name}..' gives the chance of a name \
                 or any later one"
            ));
        }
        Ok(Self { target, fields })
    }
}
