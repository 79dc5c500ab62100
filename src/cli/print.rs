//! Printing in place of the screen. All is computed first, so a refusal prints no partial output.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use super::arguments::{Arguments, Method};
use super::input::Input;
use super::question::{self, Question};
use super::{Failure, sweep, write_to_stderr};
use crate::budget::Budget;
use crate::distribution::odometer::{Odometer, Order};
use crate::distribution::{LikeDice, Outcomes};
use crate::eval::Cache;
use crate::report::sample::Sampler;
use crate::report::{AnyAnswer, Caption, Contest, Group, Report, ShortNames};
use crate::sheet::Roll;

pub(super) fn print(
    arguments: &Arguments,
    input: &Input,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    if arguments.list {
        return list(arguments, input, out);
    }
    let format = arguments.format.unwrap_or_default();
    if let Some(request) = &arguments.sweep {
        let parts = sweep::report(arguments, request, input)?;
        return format.write_sweep(&parts, out).map_err(Failure::writing);
    }
    let budget = Budget::default();
    let answers = answers(input, arguments.method, &budget)?;
    let Question { target, fields } = Question::new(arguments, &answers)?;
    write_notes(input.sheet.rolls());
    if let Some(count) = arguments.sample {
        return sample(&answers, count, arguments.seed, out).map_err(Failure::writing);
    }
    let names = ShortNames::of(input.sheet.rolls());
    let mut report = Report {
        answers: answers.into(),
        caption: Caption::new(arguments.title.as_deref(), Some(&input.sheet), &names, None),
        names: Arc::new(names),
        contests: Vec::new(),
        target,
        fields,
        is_summary: arguments.summary,
        wants_strips: false,
        view: arguments.view.unwrap_or_default(),
        is_ascii: arguments.ascii,
    };
    if format.shows_contests(&report) {
        report.contests = contests(input, &report, format.shows_advice(&report), &budget)?;
    }
    format.write(&report, out).map_err(Failure::writing)
}

/// Of the rolls that `vs` joins, the first that gives numbers meets each other that does.
fn contests(
    input: &Input,
    report: &Report,
    with_advice: bool,
    budget: &Budget,
) -> Result<Vec<Contest>, Failure> {
    let answers = &report.answers;
    let mut joined = input
        .sheet
        .rivals()
        .iter()
        .filter(|rivals| rivals.len() > 1)
        .flat_map(Clone::clone);
    if joined.any(|index| answers[index].as_numbers().is_none()) {
        write_to_stderr(
            "note: names and records have no order, so they neither win nor lose a `vs`",
        );
    }
    let Some(group) = Group::of(answers, &report.names, AnyAnswer::as_numbers) else {
        return Ok(Vec::new());
    };
    let position = |roll_index| {
        group
            .roll_indices
            .partition_point(|&member| member < roll_index)
    };
    let mut all = Vec::new();
    for rivals in input.sheet.rivals() {
        let first = position(rivals.start);
        let contests = Contest::against_rivals(
            &group.answers,
            first,
            first..position(rivals.end),
            with_advice,
            budget,
        );
        let contests =
            contests.map_err(|error| input.refusal(&group.answers[first].roll, error))?;
        all.extend(
            contests
                .iter()
                .map(|contest| contest.among_all(&group.roll_indices)),
        );
    }
    Ok(all)
}

/// Writes each distinct note once. Of several rolls, it names the first that has the note.
pub(super) fn write_notes(rolls: &[Roll]) {
    let mut written = HashSet::new();
    for roll in rolls {
        for note in roll.notes().iter().filter(|note| written.insert(*note)) {
            write_to_stderr(&match rolls {
                [_] => format!("note: {note}"),
                _ => format!("note: {}: {note}", roll.name()),
            });
        }
    }
}

/// The dice of a roll, for a `flag` that works only on a sum of like dice.
fn like_dice(roll: &Roll, flag: &str) -> Result<LikeDice, Failure> {
    roll.facts().like_dice.ok_or_else(|| {
        Failure::refused(format!(
            "{flag} is for a plain sum of like dice, such as 3d6, and {} is not one",
            roll.text()
        ))
    })
}

fn answers(
    input: &Input,
    method: Option<Method>,
    budget: &Budget,
) -> Result<Vec<AnyAnswer>, Failure> {
    let rolls = input.sheet.rolls();
    let counted_by = |roll| {
        method
            .and_then(Method::textbook)
            .map(|method| Ok((method, like_dice(roll, "--method")?)))
            .transpose()
    };
    let methods = rolls
        .iter()
        .map(counted_by)
        .collect::<Result<Vec<_>, Failure>>()?;
    let mut cache = Cache::for_batch();
    let mut started_offsets = HashSet::new();
    let mut answers = vec![None; methods.len()];
    let mut current = 0;
    let result = budget.forecast_loop(methods.len(), |index| {
        current = index;
        let roll = rolls[index].clone();
        let count = || match methods[index] {
            Some((method, dice)) => method.count(dice, budget).map(Outcomes::from),
            None => roll.outcomes_with(&mut cache, budget),
        };
        // The rolls of a `for` cost about the same, except the first, which also computes the
        // parts that they share. Other rolls say nothing of each other's cost.
        let is_first = started_offsets.insert(roll.offset());
        let outcomes = if is_first {
            budget.once(count)?
        } else {
            budget.as_a_whole(count)?
        };
        answers[index] = Some(AnyAnswer::new(roll, outcomes, budget)?);
        Ok(())
    });
    result.map_err(|error| input.refusal(&rolls[current], error))?;
    Ok(answers.into_iter().flatten().collect())
}

/// Prints each roll of the dice that makes the `--sum`.
fn list(arguments: &Arguments, input: &Input, out: &mut dyn Write) -> Result<(), Failure> {
    let [roll] = input.sheet.rolls() else {
        return Err(Failure::refused("--list is for one roll at a time"));
    };
    let dice = like_dice(roll, "--list")?;
    let sum = question::sums(arguments)?.and_then(|sums| sums.bounds().as_point());
    let sum = sum.ok_or_else(|| {
        Failure::refused("--list is for a single sum, such as --sum 10, and not for a range")
    })?;
    let first =
        Odometer::first(dice, sum, Order::Every).map_err(|error| input.refusal(roll, error))?;
    write_notes(input.sheet.rolls());
    let Some(mut odometer) = first else {
        return Ok(());
    };
    loop {
        write_line(odometer.faces(), ' ', out).map_err(Failure::writing)?;
        if !odometer.advance() {
            return Ok(());
        }
    }
}

/// Prints `count` lines, each with one random result of each roll, separated by tabs. An empty
/// output leaves its column blank.
fn sample(
    answers: &[AnyAnswer],
    count: u64,
    seed: Option<u64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut sampler = seed.map_or_else(rand::make_rng, Sampler::new);
    for _ in 0..count {
        let results = answers.iter().map(|answer| match answer {
            AnyAnswer::Empty(_) => String::new(),
            _ => answer.outcome_text(sampler.roll(answer.distribution())),
        });
        write_line(results, '\t', out)?;
    }
    Ok(())
}

fn write_line(
    values: impl Iterator<Item = impl Display>,
    separator: char,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (index, value) in values.enumerate() {
        if index > 0 {
            write!(out, "{separator}")?;
        }
        write!(out, "{value}")?;
    }
    writeln!(out)
}
