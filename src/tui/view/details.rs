//! The lines below the panels: the selection's chance, and the figures of whatever is switched on.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, derivation, header, text};
use crate::distribution::Chance;
use crate::report::{AnyAnswer, ShortNames, SumRange, Target, glyphs, numbers};
use crate::tui::app::{MainState, Panel, Sweep};
use crate::tui::jobs::{Arrangement, MapScene, NameScene, NumberScene, Samples, Scene, SceneChart};
use crate::tui::keymap::Mode;
use crate::tui::theme::Theme;

const MAX_ADVICE_LINES: usize = 2;

/// There is always at least one line. It is empty while a prompt is drawn over it.
pub(super) fn lines(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let app = canvas.app;
    let Some(scene) = &app.scene else {
        return vec![Line::default()];
    };
    if matches!(app.mode(), Mode::Prompt | Mode::Question) {
        vec![Line::default()]
    } else if let Some(sweep) = &app.sweep {
        vec![sweep_line(sweep, width.into(), canvas.theme)]
    } else {
        match &scene.chart {
            SceneChart::Numbers(numbers) => number_lines(canvas, scene, numbers, width),
            SceneChart::Names(names) => name_lines(canvas, scene, names, width.into()),
            SceneChart::HeatMap(map) => map_lines(canvas, scene, map, width.into()),
            SceneChart::Empty(_) => vec![Line::default()],
        }
    }
}

/// The selected cell.
fn sweep_line(sweep: &Sweep, width: usize, theme: Theme) -> Line<'static> {
    let value = sweep.selected.value;
    let setting = format!("{}={value}", sweep.control_name());
    let prefix = match (&sweep.comparison, sweep.answer_at(value)) {
        (Some(comparison), _) if comparison.swept.is_some() => {
            let name = short_name(&comparison.names, comparison.selected_column, width);
            format!("{name}, {setting}: ")
        }
        (_, Some(Ok(answer))) if answer.roll().label().is_none() => {
            glyphs::truncate_middle(answer.label(), width / 4) + ": "
        }
        _ => format!("{setting}: "),
    };
    match (sweep.answer_at(value), sweep.target()) {
        (Some(Ok(answer)), Some(target)) => match target.chance(answer) {
            Some(chance) => chance_line(answer, describe(answer, &target), &chance, prefix, width),
            None => format!("{prefix}{}", target.describe_mismatch(answer)).into(),
        },
        (Some(Ok(answer)), None) => {
            let mut line = header::statistics_line(
                answer.field(),
                answer.summary(),
                width.saturating_sub(prefix.width()),
                theme.muted(),
            );
            line.spans.insert(0, prefix.into());
            line
        }
        (Some(Err(error)), _) => Line::styled(format!("{prefix}{error}"), theme.error()),
        (None, _) => Line::default(),
    }
}

/// The target in words, after the field that it is about.
fn describe(answer: &AnyAnswer, target: &Target) -> String {
    match answer.field() {
        Some(field) => format!("{field} {target}"),
        None => target.describe_for(answer),
    }
}

fn name_lines(
    canvas: &Canvas<'_>,
    whole: &Scene,
    scene: &NameScene,
    width: usize,
) -> Vec<Line<'static>> {
    let name = canvas.app.main.name_selection.name(scene);
    let subject = describe(&whole.shown, &Target::of_name(name));
    let live = scene.live();
    let mut lines = vec![chance_line(
        &whole.shown,
        subject.clone(),
        &live.chance(name),
        roll_prefix(whole, width),
        width,
    )];
    if let Some(samples) = &canvas.app.samples {
        lines.push(samples_line(
            samples,
            &subject,
            &live.chance_in(&samples.frequencies, name),
            canvas.theme,
        ));
    }
    lines
}

fn map_lines(
    canvas: &Canvas<'_>,
    whole: &Scene,
    scene: &MapScene,
    width: usize,
) -> Vec<Line<'static>> {
    let main = &canvas.app.main;
    let (target, region) = main.cell_selection.target_and_region(scene, main.view);
    let joint = &scene.map.joint;
    let mut lines = vec![chance_line(
        &whole.shown,
        target.to_string(),
        &joint.chance(region),
        roll_prefix(whole, width),
        width,
    )];
    if let Some(samples) = &canvas.app.samples {
        lines.push(samples_line(
            samples,
            "it",
            &joint.chance_in(&samples.frequencies, region),
            canvas.theme,
        ));
    }
    lines
}

fn number_lines(
    canvas: &Canvas<'_>,
    whole: &Scene,
    scene: &NumberScene,
    width: u16,
) -> Vec<Line<'static>> {
    let main = &canvas.app.main;
    let live = scene.live();
    let sums = if live.is_true_or_false() {
        SumRange::TRUE
    } else {
        main.selection.sums(scene, main.view)
    };
    let prefix = impossibility(main, scene).unwrap_or_else(|| roll_prefix(whole, width.into()));
    let subject = describe(&whole.shown, &sums.into());
    let mut lines = vec![chance_line(
        &whole.shown,
        subject.clone(),
        &sums.chance(&live.distribution),
        prefix,
        width.into(),
    )];
    if matches!(main.panel, Panel::Derivation) {
        lines.extend(derivation::addition_line(canvas, scene, width.into()));
    }
    if main.shows_normal && !live.is_true_or_false() && scene.arrangement != Arrangement::Strips {
        lines.extend(normal_lines(scene, sums, canvas.theme));
    }
    if let Some(samples) = &canvas.app.samples {
        lines.push(samples_line(
            samples,
            &subject,
            &sums.chance(&samples.frequencies),
            canvas.theme,
        ));
    }
    if !live.is_true_or_false()
        && let Some(contest) = scene.contests().first()
        && let Some(advice) = contest.advice(|index| short_name(scene.names(), index, width.into()))
    {
        lines.extend(text::wrap_and_cut(
            &advice,
            width,
            MAX_ADVICE_LINES,
            Style::new(),
        ));
    }
    lines
}

/// Says that the requested outcome is impossible, if it is.
fn impossibility(main: &MainState, scene: &NumberScene) -> Option<String> {
    let outcome = main.selection.impossible_outcome(scene)?;
    let is_asked_for = main.selection.range_anchor.is_none() && !scene.live().is_true_or_false();
    is_asked_for.then(|| format!("{outcome} is impossible; "))
}

/// Says which of several rolls is meant.
fn roll_prefix(scene: &Scene, width: usize) -> String {
    if scene.answers.len() > 1 {
        short_name(&scene.names, scene.roll_set.live_index, width) + ": "
    } else {
        String::new()
    }
}

/// A roll's name for a sentence.
fn short_name(names: &ShortNames, index: usize, line_width: usize) -> String {
    names.fitted(line_width / 4)[index].clone()
}

/// One way to write a chance.
struct ChanceFormat {
    /// A longer count is shortened.
    max_digits: usize,
    separator: &'static str,
    shows_ways: bool,
}

impl ChanceFormat {
    /// From the fullest to the shortest.
    fn all(line_width: usize) -> [Self; 4] {
        let format = |max_digits, separator, shows_ways| Self {
            max_digits,
            separator,
            shows_ways,
        };
        [
            format(line_width / 5, "  =  ", true),
            format(10, " = ", true),
            format(8, " = ", true),
            format(8, " = ", false),
        ]
    }
}

/// `10 comes up 27 ways in 216:  1/8  =  12.50%  =  1 in 8`, in the fullest format that fits.
fn chance_line(
    answer: &AnyAnswer,
    subject: String,
    chance: &Chance,
    prefix: String,
    width: usize,
) -> Line<'static> {
    let are_ways_meaningful = answer.has_meaningful_total();
    // A long name must leave room for the chance.
    let room = width.saturating_sub(prefix.width() + ": ".len() + numbers::percent(chance).width());
    let subject = glyphs::truncate(&subject, room.max(width / 2));
    let subject_width = prefix.width() + subject.width();
    let mut line = Line::from(vec![prefix.into(), subject.bold()]);
    for format in ChanceFormat::all(width) {
        let ways = if format.shows_ways && are_ways_meaningful {
            format!(
                " comes up {}:  ",
                numbers::ways_in_total(chance, format.max_digits)
            )
        } else {
            ":  ".to_owned()
        };
        let figures = numbers::equal_forms(chance, format.max_digits).join(format.separator);
        if subject_width + ways.width() + figures.width() <= width {
            line.extend([ways.into(), figures.bold()]);
            return line;
        }
    }
    line.extend([": ".into(), numbers::percent(chance).bold()]);
    line
}

/// The normal curve's estimate beside the exact chance, and how far the shapes differ.
fn normal_lines(scene: &NumberScene, sums: SumRange, theme: Theme) -> [Line<'static>; 2] {
    let muted = |text: &'static str| Span::styled(text, theme.muted());
    let distribution = &scene.live().distribution;
    let Some(normal) = scene.normal() else {
        let placeholder = if distribution.table().len() == 1 {
            "Normal  none: this roll has only one outcome"
        } else {
            "Normal  …"
        };
        return [muted(placeholder).into(), Line::default()];
    };
    let estimate = numbers::approximate_percent(normal.log10_within(sums.bounds()));
    let comparison = Line::from(vec![
        muted("Normal  "),
        format!("{estimate} for {sums}").into(),
        muted(" with continuity correction, against "),
        numbers::percent(&sums.chance(distribution)).into(),
    ]);
    let shape = Line::from(vec![
        muted("        largest gap "),
        normal.largest_gap.clone().into(),
        muted("   skewness "),
        normal.skewness.clone().into(),
        muted("   excess kurtosis "),
        normal.excess_kurtosis.clone().into(),
    ]);
    [comparison, shape]
}

fn samples_line(
    samples: &Samples,
    subject: &str,
    frequency: &Chance,
    theme: Theme,
) -> Line<'static> {
    let mean = samples.mean.as_ref().map(|mean| format!(", mean {mean}"));
    let figures = format!(
        "{} times{}: {subject} came up {} times, {}",
        frequency.total,
        mean.unwrap_or_default(),
        frequency.ways,
        numbers::percent(frequency)
    );
    Line::from(vec![
        Span::styled("Rolled  ", theme.muted()),
        figures.into(),
    ])
}
