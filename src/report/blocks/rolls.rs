//! The blocks of a report, in their order.

use std::io;

use unicode_width::UnicodeWidthStr;

use super::{BlockStyle, BlockWriter, outcomes, side_by_side_ranges, summary, want};
use crate::report::{AnyAnswer, AnyGroup, NO_OUTCOMES, Report, statistics_line};

/// A heading leaves out a longer reading, or a longer notation after a label.
const MAX_REMARK_WIDTH: usize = 120;

/// Writes the chances of the target alone if asked, or else the summary or the outcomes, and then any
/// wanted odds.
pub(in crate::report) fn write_report(
    report: &Report,
    out: &mut dyn BlockWriter,
) -> io::Result<()> {
    match &report.target {
        _ if report.is_summary => summary::write_statistics(report, out)?,
        Some(target) => out.table(summary::chances(report, target, out.style()))?,
        None => write_outcomes(report, out)?,
    }
    if report.shows_wanted() {
        want::write_wanted(report, out)?;
    }
    Ok(())
}

/// Writes the outcomes of every roll, and the contests.
fn write_outcomes(report: &Report, out: &mut dyn BlockWriter) -> io::Result<()> {
    let style = out.style();
    let roll_count = report.answers.len();
    if roll_count > 1 {
        summary::write_statistics(report, out)?;
    }
    if roll_count == 1 || style.is_for_terminal {
        (0..roll_count).try_for_each(|index| write_roll(report, index, out))?;
    } else {
        for group in report.groups() {
            write_side_by_side(report, &group, out)?;
        }
    }
    if report.contests.is_empty() {
        return Ok(());
    }
    let names = report.row_names();
    let name = |roll: usize| (style.strong)(&names[roll]);
    let sentences = report.contests.iter().flat_map(|it| it.sentences(name));
    out.paragraph(&Vec::from_iter(sentences))
}

/// Writes a heading, and the chance of each outcome.
fn write_roll(report: &Report, index: usize, out: &mut dyn BlockWriter) -> io::Result<()> {
    let style = out.style();
    let answer = report.answers[index].narrowed(&report.fields);
    out.paragraph(&heading(answer, style))?;
    match report.joint_views.grids.get(&index) {
        _ if answer.is_empty() => Ok(()),
        Some(joint) => out.table(outcomes::grid(joint, style)),
        None => {
            let rows = 0..answer.distribution().table().len();
            out.table(outcomes::list(answer, rows, report.view, style))
        }
    }
}

/// The lines above a roll's table: its title and reading, its statistics and its total.
fn heading(answer: &AnyAnswer, style: BlockStyle) -> Vec<String> {
    let roll = answer.roll();
    let is_labelled = answer.has_own_label();
    let mut title = (style.strong)(&if is_labelled && roll.text().width() > MAX_REMARK_WIDTH {
        answer.with_field(answer.label().to_owned())
    } else {
        answer.title()
    });
    if answer.is_empty() {
        return vec![title, NO_OUTCOMES.to_owned()];
    }
    // A label says what its roll is for, and a long reading is harder to follow than the notation.
    let reading = roll.helpful_reading();
    let reading = reading.filter(|reading| !is_labelled && reading.width() <= MAX_REMARK_WIDTH);
    let statistics = |separator| (style.plain)(&statistics_line(&answer.statistics(), separator));
    let total = answer.total_text(style.max_count_width);
    if style.is_for_terminal {
        title.extend(reading.map(|text| format!("   {text}")));
        vec![title, statistics("   "), total]
    } else {
        title.extend(reading.map(|text| format!(": {}", (style.plain)(&text))));
        vec![title, format!("{}; {total}", statistics(", "))]
    }
}

/// Writes numbers and names a few rolls to a table, since one table of all rolls would have a cell
/// for each roll at every outcome of any other. Each roll of records has a table of its own.
fn write_side_by_side(
    report: &Report,
    group: &AnyGroup,
    out: &mut dyn BlockWriter,
) -> io::Result<()> {
    let style = out.style();
    let mut ranges = side_by_side_ranges(group.roll_indices().len());
    match group {
        AnyGroup::Numbers(group) => ranges.try_for_each(|rolls| {
            out.table(outcomes::sums_by_roll(group, rolls, report.view, style))
        }),
        AnyGroup::Names(group) => {
            ranges.try_for_each(|rolls| out.table(outcomes::names_by_roll(group, rolls, style)))
        }
        AnyGroup::Records(group) => {
            let mut indices = group.roll_indices.iter();
            indices.try_for_each(|&index| write_roll(report, index, out))
        }
        // The summary has said all that there is to say.
        AnyGroup::Empty(_) => Ok(()),
    }
}
