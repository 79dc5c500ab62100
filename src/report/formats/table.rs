//! Plain text for a person at a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Report;
use crate::count::{self, Big};
use crate::report::{Answer, Sums, View, glyphs, numbers};

const LONGEST_COUNT: usize = 40;
const SHORTENED_COUNT: usize = 12;
const BAR_COLUMNS: f64 = 30.0;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut line = |text: String| {
        let text = if report.is_ascii {
            text.chars().map(glyphs::plain).collect()
        } else {
            text
        };
        writeln!(out, "{}", text.trim_end())
    };
    if let Some(sums) = report.sums {
        return aligned(
            report
                .answers
                .iter()
                .map(|answer| one_chance(answer, sums))
                .collect(),
        )
        .try_for_each(line);
    }
    for (index, answer) in report.answers.iter().enumerate() {
        if index > 0 {
            line(String::new())?;
        }
        outcomes(answer, report.view, &mut line)?;
    }
    if report.answers.len() > 1 {
        line(String::new())?;
        aligned(
            report
                .answers
                .iter()
                .map(|answer| summary(answer))
                .collect(),
        )
        .try_for_each(&mut line)?;
    }
    if !report.contests.is_empty() {
        line(String::new())?;
    }
    let name = |roll: usize| report.answers[roll].label().to_owned();
    report
        .contests
        .iter()
        .flat_map(|contest| contest.sentences(name))
        .try_for_each(line)
}

fn one_chance(answer: &Answer, sums: Sums) -> Vec<String> {
    let chance = sums.chance(&answer.distribution);
    // The total of an exploding roll only tells how far it was followed.
    let digits = if answer.facts.explodes {
        SHORTENED_COUNT
    } else {
        LONGEST_COUNT
    };
    let ways =
        (!numbers::is_lost_in_rest(&chance)).then(|| numbers::ways_in_total(&chance, digits));
    let counts = ways
        .into_iter()
        .chain(numbers::fraction(&chance, LONGEST_COUNT))
        .collect::<Vec<_>>()
        .join(" = ");
    let shares = format!(
        "{}{}",
        if counts.is_empty() { "" } else { "= " },
        numbers::rounded_forms(&chance).join(" = ")
    );
    vec![
        format!("{}  ", answer.label()),
        format!("{}: {counts}", answer.name_of(sums))
            .trim_end()
            .to_owned(),
        shares,
    ]
}

fn summary(answer: &Answer) -> Vec<String> {
    let statistics = answer
        .statistics()
        .into_iter()
        .map(|(name, value)| format!("  {name} {value}"));
    [answer.label().to_owned()]
        .into_iter()
        .chain(statistics)
        .collect()
}

/// The cells of each column start one under another.
fn aligned(rows: Vec<Vec<String>>) -> impl Iterator<Item = String> {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .max()
    };
    let widths: Vec<_> = (0..).map_while(width).collect();
    rows.into_iter().map(move |row| {
        row.iter()
            .zip(&widths)
            .map(|(cell, &width)| glyphs::padded(cell, width) + " ")
            .collect()
    })
}

fn outcomes(
    answer: &Answer,
    view: View,
    line: &mut impl FnMut(String) -> io::Result<()>,
) -> io::Result<()> {
    let (distribution, table) = (&answer.distribution, answer.distribution.table());
    line(format!("{}   {}", answer.title(), answer.roll.reading()))?;
    line(answer.statistics_line("   "))?;
    line(answer.out_of(LONGEST_COUNT))?;
    line(String::new())?;

    let likeliest = View::Exactly.chance(distribution, distribution.mode()).ways;
    let ends = [table.value(0), table.value(table.len() - 1)];
    let name = |value: i64| answer.name_of(View::Exactly.sums(value));
    let value_width = ends
        .iter()
        .map(|&value| name(value).len())
        .fold(4, usize::max);
    let ways_width = numbers::whole(&likeliest, LONGEST_COUNT)
        .map_or(SHORTENED_COUNT, |digits| digits.len().max(4));
    let exponent_width = (count::log10_ratio(distribution.total_ways(), &Big::ONE) as u64)
        .to_string()
        .len();
    let percent_width = (6 + exponent_width).max(8) + usize::from(distribution.rest().is_some());
    let row = |value: &str, ways: &str, [exactly, at_least, at_most]: [&str; 3], bar: &str| {
        let width = percent_width;
        format!(
            "{value:>value_width$}  {ways:>ways_width$}  {exactly:>width$}  {at_least:>width$}  {at_most:>width$}  {bar}"
        )
    };
    line(row("Sum", "Ways", View::ALL.map(View::title), ""))?;
    let longest_bar = if view == View::Exactly {
        &likeliest
    } else {
        distribution.total_ways()
    };
    for value in table.values() {
        let chances = View::ALL.map(|view| view.chance(distribution, value));
        let bar = glyphs::bar(
            count::ratio_to_f64(&chances[view as usize].ways, longest_bar) * BAR_COLUMNS,
        );
        let percents = chances.each_ref().map(numbers::percent);
        line(row(
            &name(value),
            &numbers::shortened(&chances[0].ways, ways_width),
            percents.each_ref().map(String::as_str),
            &bar,
        ))?;
    }
    match distribution.rest() {
        Some(rest) => line(row(
            "rest",
            &numbers::shortened(&rest.ways, ways_width),
            [numbers::UNRESOLVED, "", ""],
            "unresolved",
        )),
        None => Ok(()),
    }
}
