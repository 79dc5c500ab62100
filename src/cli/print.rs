//! Printing in place of the screen. All is computed first, so a refusal prints no partial output.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};
use std::sync::Arc;

use super::arguments::{Arguments, Method};
use super::input::Input;
use super::{Failure, sweep, write_to_stderr};
use crate::budget::Budget;
use crate::distribution::LikeDice;
use crate::distribution::odometer::{Odometer, Order};
use crate::eval::Cache;
use crate::report::sample::Sampler;
use crate::report::{Answer, Caption, Contest, Report, ShortNames};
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
        let report = sweep::report(arguments, request, input)?;
        return format.write_sweep(&report, out).map_err(Failure::writing);
    }
    let budget = Budget::default();
    let answers = answers(input, arguments.method, &budget)?;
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
        sums: arguments.sum,
        is_summary: arguments.summary,
        wants_strips: false,
        view: arguments.view.unwrap_or_default(),
        is_ascii: arguments.ascii,
    };
    if format.shows_contests(&report) {
        let with_advice = format.shows_advice(&report);
        let answers = &report.answers;
        for rivals in input.sheet.rivals() {
            let first = rivals.start;
            let contests =
                Contest::against_rivals(answers, first, rivals.clone(), with_advice, &budget);
            let contests = contests.map_err(|error| input.refusal(&answers[first].roll, error))?;
            report.contests.extend(contests);
        }
    }
    format.write(&report, out).map_err(Failure::writing)
}

/// Writes each distinct note once.
pub(super) fn write_notes(rolls: &[Roll]) {
    let notes: BTreeSet<_> = rolls.iter().flat_map(Roll::notes).collect();
    for note in notes {
        write_to_stderr(&format!("note: {note}"));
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
) -> Result<Vec<Arc<Answer>>, Failure> {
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
    let mut started_sweeps = HashSet::new();
    let mut answers = vec![None; methods.len()];
    let mut current = 0;
    let outcome = budget.forecast_loop(methods.len(), |index| {
        current = index;
        let roll = rolls[index].clone();
        let count = || match methods[index] {
            Some((method, dice)) => method.count(dice, budget),
            None => roll.distribution_with(&mut cache, budget),
        };
        // The rolls of a `for` cost about the same, except the first, which also computes the
        // parts that they share. Other rolls say nothing of each other's cost.
        let is_first = started_sweeps.insert(roll.offset());
        let distribution = if !is_first {
            budget.as_a_whole(count)
        } else {
            budget.once(count)
        }?;
        answers[index] = Some(Arc::new(Answer::new(roll, distribution, budget)?));
        Ok(())
    });
    outcome.map_err(|error| input.refusal(&rolls[current], error))?;
    Ok(answers.into_iter().flatten().collect())
}

/// Prints each roll of the dice that makes the `--sum`.
fn list(arguments: &Arguments, input: &Input, out: &mut dyn Write) -> Result<(), Failure> {
    let [roll] = input.sheet.rolls() else {
        return Err(Failure::refused("--list is for one roll at a time"));
    };
    let sum = arguments.sum.and_then(|sums| sums.bounds().as_point());
    let sum = sum.ok_or_else(|| {
        Failure::refused("--list is for a single sum, such as --sum 10, and not for a range")
    })?;
    let dice = like_dice(roll, "--list")?;
    let first =
        Odometer::first(dice, sum, Order::Every).map_err(|error| input.refusal(roll, error))?;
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

/// Prints `count` lines, each with one random result of each roll, separated by tabs.
fn sample(
    answers: &[Arc<Answer>],
    count: u64,
    seed: Option<u64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut sampler = seed.map_or_else(Sampler::unseeded, Sampler::new);
    for _ in 0..count {
        let results = answers
            .iter()
            .map(|answer| sampler.roll(&answer.distribution));
        write_line(results, '\t', out)?;
    }
    Ok(())
}

fn write_line(
    values: impl Iterator<Item = i64>,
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
