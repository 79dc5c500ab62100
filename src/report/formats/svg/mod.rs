//! A chart for a slide or a rule book.

mod canvas;
mod chances;
mod distributions;
mod heading;
mod heat_map;
mod legend;
mod page;
mod stacks;
mod strips;
mod sum_axis;
mod sweep;
mod text;

use std::io::{self, Write};
use std::sync::Arc;

use canvas::Canvas;
use heading::{Heading, displaced_subject};
pub(super) use heat_map::MAX_CELLS as MAX_HEAT_MAP_CELLS;
use page::Page;

use super::Report;
use crate::report::chart::MAX_ROLLS_ON_ONE_CHART;
use crate::report::sweep::{Columns, SweepReport};
use crate::report::{
    Answer, AnyAnswer, AnyGroup, Caption, NO_OUTCOMES, ShortNames, SumRange, View,
};

/// Rolls of numbers that share a chart.
struct NumberChart<'a> {
    answers: &'a [Arc<Answer>],
    names: &'a ShortNames,
    caption: &'a Caption,
    view: View,
    /// Their bars stand out, or their chance has a column.
    sums: Option<SumRange>,
}

/// Draws one bar for each roll if each has a single chance to show. Otherwise each group of rolls
/// that can be compared gets a chart, one below the other.
pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::new(&report.caption);
    let has_only_numbers = report
        .answers
        .iter()
        .all(|answer| answer.as_numbers().is_some());
    let has_whole_chart = match &report.answers[..] {
        [AnyAnswer::Numbers(_) | AnyAnswer::Names(_)] => true,
        _ => report.is_summary && has_only_numbers,
    };
    match &report.target {
        Some(target) if !has_whole_chart => {
            page.add(|caption, out| {
                chances::write_target(&report.answers, &report.names, target, caption, out)
            })?;
        }
        _ => {
            for group in report.groups() {
                add_group(&mut page, &group, report)?;
            }
        }
    }
    page.write(out)
}

pub(super) fn write_sweep(parts: &[SweepReport], out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::new(&parts[0].caption);
    for part in parts {
        page.add(|caption, out| match &part.columns {
            Columns::Rolls | Columns::Targets { .. } => sweep::write(part, caption, out),
            Columns::Names {
                roll,
                list,
                answers,
            } => stacks::write_sweep(part, roll, list, answers, caption, out),
        })?;
    }
    page.write(out)
}

fn add_group(page: &mut Page, group: &AnyGroup, report: &Report) -> io::Result<()> {
    let target = report.target.as_ref();
    match group {
        AnyGroup::Numbers(group)
            if group.answers.iter().all(|answer| answer.is_true_or_false()) =>
        {
            let answers = Vec::from_iter(group.answers.iter().cloned().map(AnyAnswer::Numbers));
            let target = target.cloned().unwrap_or(SumRange::TRUE.into());
            page.add(|caption, out| {
                chances::write_target(&answers, &group.names, &target, caption, out)
            })
        }
        AnyGroup::Numbers(group) => page.add(|caption, out| {
            let chart = NumberChart {
                answers: &group.answers,
                names: &group.names,
                caption,
                view: report.view,
                sums: target.and_then(|target| target.sums),
            };
            if report.is_summary
                || report.wants_strips
                || group.answers.len() > MAX_ROLLS_ON_ONE_CHART
            {
                strips::write(&chart, out)
            } else {
                distributions::write(&chart, out)
            }
        }),
        AnyGroup::Names(group) => page.add(|caption, out| match &group.answers[..] {
            [only] => chances::write_names(only, &group.names, target, caption, out),
            _ => stacks::write_rolls(group, caption, out),
        }),
        AnyGroup::Records(group) => {
            for (index, answer) in group.answers.iter().enumerate() {
                let map = &report.joint_views.heat_maps[&group.roll_indices[index]];
                let name = group.names.whole(index);
                page.add(|caption, out| heat_map::write(answer, map, name, caption, out))?;
            }
            Ok(())
        }
        AnyGroup::Empty(group) => (0..group.answers.len()).try_for_each(|index| {
            page.add(|caption, out| write_empty(group.names.whole(index), caption, out))
        }),
    }
}

/// A heading without a chart.
fn write_empty(name: &str, caption: &Caption, out: &mut dyn Write) -> io::Result<f64> {
    let mut remarks = Vec::from_iter(displaced_subject(caption, name));
    remarks.push(NO_OUTCOMES.to_owned());
    let heading = Heading::new(caption, name, remarks);
    Canvas::open(out, heading.bottom(), &heading)?.close()
}

/// What the bars show, for a subtitle.
fn describe_view(chart: &NumberChart<'_>) -> String {
    let view = chart.view.title().to_lowercase();
    match &chart.answers[0].field {
        Some(field) => format!("The chance of {view} each value of {field}"),
        None => format!("The chance of {view} each sum"),
    }
}

/// What all the rolls are, if the title does not say that and the names leave it out.
fn subject_beside_title(names: &ShortNames, caption: &Caption) -> Option<String> {
    displaced_subject(caption, names.shared_stem()?)
}
