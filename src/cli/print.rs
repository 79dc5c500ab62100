//! Printing in place of the screen. All is computed first, so a refusal leaves nothing half printed.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use super::arguments::{Arguments, Method};
use super::rolls::{Entry, Rolls};
use super::{Failure, tell};
use crate::budget::Budget;
use crate::distribution::LikeDice;
use crate::distribution::odometer::{Odometer, Order};
use crate::eval::Cache;
use crate::report::sample::Sampler;
use crate::report::{Answer, Contest, Report};

pub(super) fn print(
    arguments: &Arguments,
    rolls: &Rolls,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    if arguments.list {
        return list(arguments, rolls, out);
    }
    let budget = Budget::default();
    let answers = answers(rolls, arguments.method, &budget)?;
    let mut notes: Vec<_> = answers
        .iter()
        .flat_map(|answer| answer.roll.notes())
        .collect();
    notes.sort();
    notes.dedup();
    notes
        .into_iter()
        .for_each(|note| tell(&format!("note: {note}")));
    if let Some(count) = arguments.sample {
        return sample(&answers, count, arguments.seed, out);
    }
    let (format, mut contests) = (arguments.format.unwrap_or_default(), Vec::new());
    for rivals in rolls
        .rivals
        .iter()
        .filter(|_| format.shows_contests(arguments.sum))
    {
        contests.extend(
            Contest::all(
                &answers,
                rivals.start,
                rivals.clone(),
                format.shows_advice(arguments.sum),
                &budget,
            )
            .map_err(|error| rolls.entries[rivals.start].refusal(&error))?,
        );
    }
    let report = Report {
        answers,
        contests,
        sums: arguments.sum,
        view: arguments.view.unwrap_or_default(),
        is_ascii: arguments.ascii,
    };
    format.write(&report, out).map_err(Failure::writing)
}

fn like_dice(entry: &Entry, flag: &str) -> Result<LikeDice, Failure> {
    let refusal = || {
        Failure::refused(format!(
            "{flag} is for a plain sum of like dice, such as 3d6, and {} is not one",
            entry.roll
        ))
    };
    entry.roll.facts().like_dice.ok_or_else(refusal)
}

fn answers(
    rolls: &Rolls,
    method: Option<Method>,
    budget: &Budget,
) -> Result<Vec<Arc<Answer>>, Failure> {
    let counted_by = |entry| {
        method
            .and_then(Method::textbook)
            .map(|method| Ok((method, like_dice(entry, "--method")?)))
            .transpose()
    };
    let methods = rolls
        .entries
        .iter()
        .map(counted_by)
        .collect::<Result<Vec<_>, Failure>>()?;
    let places_in_line: Vec<_> = rolls.rivals.iter().flat_map(|line| 0..line.len()).collect();
    let mut cache = Cache::for_batch();
    let mut started_sweeps = HashSet::new();
    let mut answers = vec![None; methods.len()];
    let mut current = 0;
    let outcome = budget.forecast_loop(methods.len(), |index| {
        current = index;
        let entry = &rolls.entries[index];
        let roll = entry.named();
        let count = || match methods[index] {
            Some((method, dice)) => method.count(dice, budget),
            None => roll.distribution_with(&mut cache, budget),
        };
        // The rolls of a --for cost about the same, except the first, which also computes the
        // parts that they share. Other rolls say nothing of each other's cost.
        let is_first = started_sweeps.insert((entry.roll.source(), places_in_line[index]));
        let distribution = if entry.is_swept() && !is_first {
            budget.as_a_whole(count)
        } else {
            budget.once(count)
        }?;
        answers[index] = Some(Arc::new(Answer::new(roll, distribution, budget)?));
        Ok(())
    });
    outcome.map_err(|error| rolls.entries[current].refusal(&error))?;
    Ok(answers.into_iter().flatten().collect())
}

fn list(arguments: &Arguments, rolls: &Rolls, out: &mut dyn Write) -> Result<(), Failure> {
    let [entry] = &rolls.entries[..] else {
        return Err(Failure::refused("--list is for one roll at a time"));
    };
    let sum = arguments.sum.and_then(|sums| sums.bounds().as_point());
    let sum = sum.ok_or_else(|| {
        Failure::refused("--list is for a single sum, such as --sum 10, and not for a range")
    })?;
    let Some(mut ways) = Odometer::first(like_dice(entry, "--list")?, sum, Order::Every)
        .map_err(|error| entry.refusal(&error))?
    else {
        return Ok(());
    };
    loop {
        write_line(ways.faces(), ' ', out)?;
        if !ways.advance() {
            return Ok(());
        }
    }
}

/// Several rolls stand side by side, a tab apart.
fn sample(
    answers: &[Arc<Answer>],
    count: u64,
    seed: Option<u64>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut sampler = seed.map_or_else(Sampler::unseeded, Sampler::new);
    (0..count).try_for_each(|_| {
        write_line(
            answers
                .iter()
                .map(|answer| sampler.roll(&answer.distribution)),
            '\t',
            out,
        )
    })
}

fn write_line(
    values: impl Iterator<Item = i64>,
    separator: char,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let written = values.enumerate().try_for_each(|(index, value)| {
        if index > 0 {
            write!(out, "{separator}{value}")
        } else {
            write!(out, "{value}")
        }
    });
    written
        .and_then(|()| writeln!(out))
        .map_err(Failure::writing)
}
