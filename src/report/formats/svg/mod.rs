//! A chart for a slide or a rule book.

mod canvas;
mod chances;
mod distributions;
mod heading;
mod heat_map;
mod knob_map;
mod legend;
mod page;
mod stacks;
mod strips;
mod study;
mod sum_axis;
mod sweep;
mod text;
mod want;

use std::sync::Arc;

use canvas::SvgCanvas;
use heading::Heading;
pub(super) use heat_map::MAX_CELLS as MAX_HEAT_MAP_CELLS;
use page::Page;

use crate::notation::rules::settings_text;
use crate::report::chart::Zoom;
use crate::report::search::SearchReport;
use crate::report::study::{PanelPicture, RunningMean, Study};
use crate::report::sweep::{Columns, SweepReport};
use crate::report::{
    Answer, AnyAnswer, AnyGroup, Caption, NO_OUTCOMES, Report, RollGroup, ShortNames, SumRange,
    Target, View,
};

/// Rolls of numbers that share a chart.
struct NumberChart<'a> {
    answers: &'a [Arc<Answer>],
    names: &'a ShortNames,
    view: View,
    /// The sums whose bars stand out, or whose chance has a column.
    sums: Option<SumRange>,
    is_logarithmic: bool,
    zoom: &'a Zoom,
    /// The normal curve and the throws to draw over the bars of the only roll.
    study: Option<&'a Study>,
}

impl NumberChart<'_> {
    /// What the bars show, for a subtitle.
    fn describe_view(&self) -> String {
        let subject = match &self.answers[0].field {
            Some(field) => format!("The chance of each value of {field}"),
            None => "The chance of each result".to_owned(),
        };
        match self.view {
            View::Exactly => subject,
            View::AtLeast => subject + " or more",
            View::AtMost => subject + " or less",
        }
    }
}

/// Draws one bar for each roll if each has a single chance to show. Otherwise each group of rolls
/// that can be compared gets a chart, one below the other.
pub(super) fn document(report: &Report) -> String {
    let mut page = Page::new(&report.caption);
    let study = report.study.as_ref();
    let has_whole_chart = match &report.answers[..] {
        [AnyAnswer::Numbers(_) | AnyAnswer::Names(_)] => true,
        answers => report.is_summary && answers.iter().all(|it| it.as_numbers().is_some()),
    };
    if let Some(target) = report.target.as_ref().filter(|_| !has_whole_chart) {
        page.add(|caption| chances::draw_target(&report.answers, &report.names, target, caption));
    } else if report.answers.len() > 1 || !study.is_some_and(has_own_chart) {
        let groups = report.groups();
        let is_one_chart = match &groups[..] {
            [AnyGroup::Numbers(_) | AnyGroup::Names(_)] => true,
            _ => report.answers.len() == 1,
        };
        if !is_one_chart {
            page.add_title_of_all();
        }
        for group in groups {
            add_group(&mut page, &group, report);
        }
    }
    if let Some(study) = study {
        add_study(&mut page, study, report);
    }
    if report.shows_wanted() {
        page.add(|caption| {
            want::draw_wanted(&report.closeness, &report.names, "Wanted odds", caption)
        });
    }
    page.into_document()
}

/// Draws the best settings, and below them the odds of the very best.
pub(super) fn search_document(report: &SearchReport) -> String {
    let mut page = Page::new(&report.caption);
    page.add(|caption| want::draw_best(report, caption));
    let best = &report.findings.best[0];
    let title = format!(
        "The odds at {}",
        settings_text(&best.settings).unwrap_or_default()
    );
    page.add(|caption| want::draw_wanted(&best.rolls, &report.names, &title, caption));
    page.into_document()
}

/// Whether the study draws the live roll's chances itself.
fn has_own_chart(study: &Study) -> bool {
    has_overlay(study)
        || matches!(
            study.picture,
            Some(PanelPicture::Convolution(..) | PanelPicture::Spread(..))
        )
}

/// Whether there is a curve or a tally to draw over the live roll's bars.
fn has_overlay(study: &Study) -> bool {
    match &study.answer {
        AnyAnswer::Numbers(answer) if !answer.is_true_or_false() => {
            study.shows_normal || study.tally.is_some()
        }
        AnyAnswer::Names(_) => study.tally.is_some(),
        _ => false,
    }
}

/// Adds the live roll alone if something lies over its bars, the mean of its throws, and the panel.
fn add_study(page: &mut Page, study: &Study, report: &Report) {
    let names = &ShortNames::of(std::slice::from_ref(study.answer.roll()));
    let (target, tally) = (study.selected_target(), study.tally.as_ref());
    if let Some(answer) = study.answer.as_names().filter(|_| has_overlay(study)) {
        page.add(|caption| {
            chances::draw_names(answer, names.whole(0), target, Some(study), caption)
        });
    }
    let Some(answer) = study.answer.as_numbers() else {
        return;
    };
    if has_overlay(study) {
        let chart = NumberChart {
            answers: std::slice::from_ref(answer),
            names,
            view: report.view,
            sums: target.and_then(|target| target.sums),
            is_logarithmic: study.is_logarithmic,
            zoom: &study.zoom,
            study: Some(study),
        };
        page.add(|caption| distributions::draw(&chart, caption));
    }
    if let Some(plot) = tally.and_then(|tally| RunningMean::new(tally, answer)) {
        page.add(|caption| study::draw_running_mean(&plot, caption));
    }
    if let Some(picture) = &study.picture {
        page.add(|caption| study::draw_picture(picture, answer, caption));
    }
}

pub(super) fn sweep_document(parts: &[SweepReport]) -> String {
    let mut page = Page::new(&parts[0].caption);
    if parts.len() > 1
        || parts[0]
            .as_knob_maps()
            .is_some_and(|it| it.maps().count() > 1)
    {
        page.add_title_of_all();
    }
    for part in parts {
        if let Some(grid) = part.as_knob_maps() {
            for map in grid.maps() {
                page.add(|caption| knob_map::draw(grid, map, caption));
            }
            continue;
        }
        page.add(|caption| match &part.columns {
            Columns::Rolls | Columns::Targets { .. } => sweep::draw(part, caption),
            Columns::Names {
                roll,
                list,
                answers,
            } => stacks::draw_sweep(part, roll, list, answers, caption),
        });
    }
    page.into_document()
}

/// Adds the chart of a group. Rolls of records and empty outputs get one each.
fn add_group(page: &mut Page, group: &AnyGroup, report: &Report) {
    match group {
        AnyGroup::Numbers(group) => page.add(|caption| draw_numbers(group, report, caption)),
        AnyGroup::Names(group) => page.add(|caption| match &group.answers[..] {
            [only] => chances::draw_names(
                only,
                group.names.whole(0),
                marked_target(report, &group.roll_indices),
                study_among(report, &group.roll_indices).filter(|it| it.tally.is_none()),
                caption,
            ),
            _ => stacks::draw_rolls(group, caption),
        }),
        AnyGroup::Records(group) => {
            for (index, answer) in group.answers.iter().enumerate() {
                let roll_index = group.roll_indices[index];
                let map = &report.joint_views.heat_maps[&roll_index];
                let (name, study) = (group.names.whole(index), study_among(report, &[roll_index]));
                page.add(|caption| heat_map::draw(answer, map, name, study, caption));
            }
        }
        AnyGroup::Empty(group) => {
            for index in 0..group.answers.len() {
                page.add(|caption| draw_empty(group.names.whole(index), caption));
            }
        }
    }
}

/// What the screen shows of its live roll, if that is one of `roll_indices`.
fn study_among<'a>(report: &'a Report, roll_indices: &[usize]) -> Option<&'a Study> {
    let study = report.study.as_ref();
    study.filter(|study| roll_indices.contains(&study.roll_index))
}

/// The outcomes that stand out in a chart of these rolls: the report's target, or the selection.
fn marked_target<'a>(report: &'a Report, roll_indices: &[usize]) -> Option<&'a Target> {
    let selected = || study_among(report, roll_indices)?.selected_target();
    report.target.as_ref().or_else(selected)
}

/// Draws rolls of numbers: a bar each if all are true or false, or else strips or one shared plot.
fn draw_numbers(group: &RollGroup<Answer>, report: &Report, caption: &Caption) -> SvgCanvas {
    if group.answers.iter().all(|answer| answer.is_true_or_false()) {
        let answers = Vec::from_iter(group.answers.iter().cloned().map(AnyAnswer::Numbers));
        let target = report.target.clone().unwrap_or(SumRange::TRUE.into());
        return chances::draw_target(&answers, &group.names, &target, caption);
    }
    let has_strips = report.is_summary
        || report.wants_strips
        || group.answers.len() > report.view.max_rolls_on_one_chart();
    // Lines have no bars that could stand out for the screen's selection.
    let target = if has_strips || group.answers.len() == 1 {
        marked_target(report, &group.roll_indices)
    } else {
        report.target.as_ref()
    };
    let chart = NumberChart {
        answers: &group.answers,
        names: &group.names,
        view: report.view,
        sums: target.and_then(|target| target.sums),
        is_logarithmic: report.study.as_ref().is_some_and(|it| it.is_logarithmic),
        zoom: report.zoom(),
        study: None,
    };
    if has_strips {
        strips::draw(&chart, caption)
    } else {
        distributions::draw(&chart, caption)
    }
}

/// Draws a heading without a chart.
fn draw_empty(name: &str, caption: &Caption) -> SvgCanvas {
    let heading = Heading::of_subject(caption, name, vec![NO_OUTCOMES.to_owned()]);
    SvgCanvas::new(heading.bottom(), &heading)
}
