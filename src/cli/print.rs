//! Printing in place of the screen. Everything is computed first, so a refusal prints no partial output.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use super::arguments::{Arguments, MethodFlag};
use super::input::Input;
use super::outcome_flags::{self, OutcomeFlags};
use super::{Failure, progress, search, sweep, write_to_stderr};
use crate::budget::Budget;
use crate::distribution::odometer::{Odometer, Order};
use crate::report::sample::Sampler;
use crate::report::{AnyAnswer, Caption, Format, Report, ShortNames};
use crate::runner::{self, Refusal, Runner};
use crate::sheet::{Roll, Sheet};

/// Computes the rolls, and prints the list, search, sweep, samples or report that the flags ask for.
pub(super) fn print(
    arguments: &Arguments,
    input: &Input,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    if arguments.list {
        return list_throws(arguments, input, out);
    }
    let format = arguments.format.unwrap_or_default();
    if let Some(knobs) = &arguments.fit {
        let report = search::compute_report(arguments, knobs, input)?;
        progress::clear();
        return format.write_search(&report, out).map_err(Failure::writing);
    }
    if !arguments.sweep.is_empty() {
        let reports = sweep::compute_reports(arguments, input)?;
        progress::clear();
        return format.write_sweep(&reports, out).map_err(Failure::writing);
    }
    let rolls = input.sheet.rolls();
    let method = arguments.method.and_then(MethodFlag::textbook);
    if method.is_some()
        && let Some(roll) = rolls.iter().find(|roll| roll.like_dice().is_none())
    {
        return Err(needs_plain_sum(roll, "--method", "like dice, such as 3d6"));
    }
    let refused = |refusal: Refusal| input.refusal(&rolls[refusal.roll_index], refusal.error);
    let budget = progress::watched_budget();
    let mut runner = Runner::default();
    let answers = runner.batch(rolls, method, &budget);
    let answers = answers.map_err(refused)?;
    let OutcomeFlags { target, fields } = OutcomeFlags::read(arguments, &answers)?;
    write_notes(rolls);
    if let Some(count) = arguments.sample {
        progress::clear();
        return write_samples(&answers, count, arguments.seed, out).map_err(Failure::writing);
    }
    let names = ShortNames::of(rolls);
    let mut report = Report {
        closeness: runner
            .closeness(rolls, &answers, &budget)
            .map_err(refused)?,
        answers: answers.into(),
        caption: Caption::new(&arguments.chart_labels(), Some(&input.sheet), &names, &[]),
        names: Arc::new(names),
        contests: Vec::new(),
        joint_views: Default::default(),
        target,
        fields,
        is_summary: arguments.summary,
        wants_strips: false,
        view: arguments.view.unwrap_or_default(),
        is_ascii: arguments.ascii,
        study: None,
    };
    add_contests(&mut report, format, &input.sheet, &budget).map_err(refused)?;
    runner::add_joint_views(&mut report, format, Budget::default).map_err(refused)?;
    progress::clear();
    format.write(&report, out).map_err(Failure::writing)
}

/// For each run of rolls that `vs` joins, adds the contests of its first roll of numbers.
fn add_contests(
    report: &mut Report,
    format: Format,
    sheet: &Sheet,
    budget: &Budget,
) -> Result<(), Refusal> {
    let answers = report.answers.clone();
    let has_numbers = |index: usize| answers[index].as_numbers().is_some();
    let joined = sheet.rivals().iter().filter(|rivals| rivals.len() > 1);
    if format.shows_contests(report) && !joined.clone().cloned().flatten().all(has_numbers) {
        write_to_stderr("note: only numbers win or lose a `vs`, so names and records take no part");
    }
    for rivals in joined {
        if let Some(first) = rivals.clone().find(|&index| has_numbers(index)) {
            let contests = runner::contests(report, format, first, rivals.clone(), budget)?;
            report.contests.extend(contests);
        }
    }
    Ok(())
}

/// Writes each distinct note once. If there are several rolls, a note names the first that has it.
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

/// The failure for a `flag` that works only on a sum of these `dice`.
fn needs_plain_sum(roll: &Roll, flag: &str, dice: &str) -> Failure {
    let roll = roll.text();
    Failure::refused(format!(
        "{flag} is for a plain sum of {dice}, and {roll} is not one"
    ))
}

/// Prints each throw of the dice that makes the `--sum`, and its ways if the faces have weights.
fn list_throws(arguments: &Arguments, input: &Input, out: &mut dyn Write) -> Result<(), Failure> {
    let [roll] = input.sheet.rolls() else {
        return Err(Failure::refused("--list is for one roll at a time"));
    };
    let dice = roll.facts().dice.as_ref();
    let dice =
        dice.ok_or_else(|| needs_plain_sum(roll, "--list", "dice, such as 3d6 or 3d{1, 2:3}"))?;
    let sum = outcome_flags::sums(arguments)?.and_then(|sums| sums.bounds().as_point());
    let sum = sum.ok_or_else(|| {
        Failure::refused("--list is for a single sum, such as --sum 10, and not for a range")
    })?;
    let first =
        Odometer::first(dice, sum, Order::Every).map_err(|error| input.refusal(roll, error))?;
    write_notes(input.sheet.rolls());
    let Some(mut odometer) = first else {
        return Ok(());
    };
    let has_weights = dice.faces.has_weights();
    loop {
        let weight = has_weights.then(|| format!("\t{}", odometer.weight()));
        let end = weight.as_deref().unwrap_or("");
        write_line(odometer.faces(), ' ', end, out).map_err(Failure::writing)?;
        if !odometer.advance() {
            return Ok(());
        }
    }
}

/// Prints `count` lines, each with one random result of each roll, separated by tabs. An empty
/// output leaves its column blank.
fn write_samples(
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
        write_line(results, '\t', "", out)?;
    }
    Ok(())
}

fn write_line(
    values: impl Iterator<Item = impl Display>,
    separator: char,
    end: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (index, value) in values.enumerate() {
        if index > 0 {
            write!(out, "{separator}")?;
        }
        write!(out, "{value}")?;
    }
    writeln!(out, "{end}")
}
