//! Tables for a forum post or a rule book.

use std::io::{self, Write};

use super::Report;
use crate::report::rows::OutcomeRows;
use crate::report::{Answer, Sums, View, numbers};

const LONGEST_COUNT: usize = 24;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    match (report.sums, &report.answers[..]) {
        (Some(sums), _) => one_chance_each(report, sums, out),
        (None, [answer]) => one_roll(answer, out),
        (None, _) => several_rolls(report, out),
    }
}

fn one_chance_each(report: &Report, sums: Sums, out: &mut dyn Write) -> io::Result<()> {
    header(
        out,
        1,
        ["Roll", &report.heading(sums), "Ways", "Out of"].map(str::to_owned),
    )?;
    report.answers.iter().try_for_each(|answer| {
        let chance = sums.chance(&answer.distribution);
        let [ways, total] =
            [&chance.ways, &chance.total].map(|count| numbers::shortened(count, LONGEST_COUNT));
        row(
            out,
            [
                escaped(&answer.title()),
                numbers::percent(&chance),
                ways,
                total,
            ],
        )
    })
}

fn one_roll(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    let distribution = &answer.distribution;
    writeln!(
        out,
        "**{}**: {}\n",
        escaped(&answer.title()),
        escaped(&answer.roll.reading())
    )?;
    writeln!(
        out,
        "{}; {}\n",
        answer.statistics_line(", "),
        answer.out_of(LONGEST_COUNT)
    )?;
    header(
        out,
        0,
        ["Sum", "Ways"]
            .into_iter()
            .chain(View::ALL.map(View::title))
            .map(str::to_owned),
    )?;
    for (value, ways) in distribution.outcomes() {
        let percents = View::ALL.map(|view| view.percent(distribution, value));
        row(
            out,
            [
                value.to_string(),
                numbers::shortened(&ways.0, LONGEST_COUNT),
            ]
            .into_iter()
            .chain(percents),
        )?;
    }
    distribution.rest().map_or(Ok(()), |rest| {
        row(
            out,
            [
                "rest",
                &numbers::shortened(&rest.ways, LONGEST_COUNT),
                numbers::UNRESOLVED,
                "",
                "",
            ]
            .map(str::to_owned),
        )
    })
}

fn several_rolls(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let answers = &report.answers;
    header(
        out,
        2,
        ["Roll", "Reading", "Mean", "SD", "Range"].map(str::to_owned),
    )?;
    for answer in answers {
        let reading = escaped(&answer.roll.reading());
        row(
            out,
            [
                escaped(&answer.title()),
                reading,
                answer.mean.clone(),
                answer.deviation.clone(),
                answer.range(),
            ],
        )?;
    }
    writeln!(out)?;
    header(
        out,
        0,
        [report.view.title().to_owned()]
            .into_iter()
            .chain(answers.iter().map(|answer| escaped(answer.label()))),
    )?;
    for value in OutcomeRows::of(answers).all() {
        row(
            out,
            [value.to_string()].into_iter().chain(
                answers
                    .iter()
                    .map(|answer| report.view.percent(&answer.distribution, value)),
            ),
        )?;
    }
    if Answer::any_has_rest(answers) {
        let rests = answers.iter().map(|answer| {
            answer
                .distribution
                .rest()
                .map_or("", |_| numbers::UNRESOLVED)
        });
        row(out, ["rest"].into_iter().chain(rests).map(str::to_owned))?;
    }
    let name = |roll: usize| format!("**{}**", escaped(answers[roll].label()));
    report
        .contests
        .iter()
        .flat_map(|contest| contest.sentences(name))
        .try_for_each(|sentence| writeln!(out, "\n{sentence}"))
}

/// The first `text_columns` are aligned left, and the numbers right.
fn header(
    out: &mut dyn Write,
    text_columns: usize,
    titles: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    let titles: Vec<_> = titles.into_iter().collect();
    let rules: Vec<_> = (0..titles.len())
        .map(|column| if column < text_columns { "---" } else { "--:" }.to_owned())
        .collect();
    row(out, titles)?;
    row(out, rules)
}

fn row(out: &mut dyn Write, cells: impl IntoIterator<Item = String>) -> io::Result<()> {
    writeln!(
        out,
        "| {} |",
        cells.into_iter().collect::<Vec<_>>().join(" | ")
    )
}

/// Users' text can start no markup, no HTML and no new cell.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in html_escape::encode_text_minimal(text).chars() {
        if "\\`*_[]|~$".contains(character) {
            safe.push('\\');
        }
        safe.push(character);
    }
    safe
}
