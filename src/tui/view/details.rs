//! The lines below the panels: the selection's chance, and the figures of whatever is switched on.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, header, text, want};
use crate::report::normal::NormalCurve;
use crate::report::{ChanceText, ShortNames, glyphs, numbers};
use crate::tui::app::{MainState, SelectedChance, Sweep};
use crate::tui::jobs::{Arrangement, NumberScene, Scene};
use crate::tui::keymap::Mode;
use crate::tui::view::chart::TALLY_MARK;

const MAX_ADVICE_LINES: usize = 2;
const FRACTION_HINT: &str = "   Y shows the fraction";

/// The lines of details, at least one. That is empty while a prompt is drawn over it.
pub(super) fn lines(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let app = canvas.app;
    if matches!(app.mode(), Mode::Prompt | Mode::Question) {
        vec![Line::default()]
    } else if let Some(sweep) = app.sweep() {
        vec![sweep_line(canvas, sweep, width.into())]
    } else if let Some(scene) = &app.scene
        && let Some(selected) = app.main.selected_chance(scene, app.tally())
    {
        scene_lines(canvas, scene, &selected, width)
    } else {
        vec![Line::default()]
    }
}

/// Describes the sweep's selected cell.
fn sweep_line(canvas: &Canvas<'_>, sweep: &Sweep, width: usize) -> Line<'static> {
    let theme = canvas.theme;
    let value = sweep.selected.value;
    let setting = sweep.describe_selected_setting();
    if let Some(figures) = sweep.describe_rivals(width / 4) {
        return format!("{setting}: {figures}").into();
    }
    let prefix = match (&sweep.comparison, sweep.answer_at(value)) {
        (Some(comparison), _) if sweep.swept_rolls().is_some() => {
            let name = short_name(&comparison.names, comparison.selected_column, width);
            format!("{name}, {setting}: ")
        }
        (_, Some(Ok(answer))) if answer.roll().label().is_none() => {
            glyphs::truncate_middle(answer.label(), width / 4) + ": "
        }
        _ => format!("{setting}: "),
    };
    match (sweep.answer_at(value), sweep.target()) {
        (Some(Ok(answer)), Some(target)) => match sweep.selected_chance() {
            Some(selected) => chance_line(canvas, &selected, prefix, width),
            None => format!("{prefix}{}", target.describe_mismatch(answer)).into(),
        },
        (Some(Ok(answer)), None) => {
            let room = width.saturating_sub(prefix.width());
            let mut line = header::statistics_line(answer.field(), answer.summary(), room, theme);
            line.spans.insert(0, prefix.into());
            line
        }
        (Some(Err(error)), _) => Line::styled(format!("{prefix}{error}"), theme.error()),
        (None, _) => Line::default(),
    }
}

/// The selected chance, and any lines on a `want`, the normal curve, the panel, throws and a contest.
fn scene_lines(
    canvas: &Canvas<'_>,
    scene: &Scene,
    selected: &SelectedChance,
    width: u16,
) -> Vec<Line<'static>> {
    let app = canvas.app;
    let numbers = scene.numbers();
    let panel = &app.main.panel;
    if let Some(numbers) = numbers.filter(|it| panel.has_whole_width() && !it.is_true_or_false()) {
        return vec![
            panel
                .state
                .detail_line(canvas, numbers, width.into())
                .unwrap_or_default(),
        ];
    }
    let impossibility = numbers.and_then(|numbers| impossibility(&app.main, numbers));
    let prefix = impossibility.unwrap_or_else(|| roll_prefix(scene, width.into()));
    let mut lines = vec![chance_line(canvas, selected, prefix, width.into())];
    if let Some(closeness) = &scene.closeness[scene.roll_set.live_index] {
        lines.extend(want::lines(closeness, width.into()));
    }
    if let Some(numbers) = numbers {
        lines.extend(normal_line(canvas, numbers));
        lines.extend(panel.state.detail_line(canvas, numbers, width.into()));
    }
    lines.extend(tally_line(canvas, selected));
    lines.extend(numbers.map_or(Vec::new(), |numbers| advice_lines(numbers, width)));
    lines
}

/// Which of two rolls is likelier to reach which targets. While that is computed the line is empty,
/// so that the chart keeps its height.
fn advice_lines(scene: &NumberScene, width: u16) -> Vec<Line<'static>> {
    if scene.live().is_true_or_false() {
        return Vec::new();
    }
    let name = |index| short_name(scene.names(), index, width.into());
    let is_pair = scene.arrangement == Arrangement::Shared && scene.answers.len() == 2;
    let contest = scene.contests().first();
    match contest.and_then(|contest| contest.advice(name)) {
        Some(advice) => text::wrap_and_cut(&advice, width, MAX_ADVICE_LINES, Style::new()),
        None => Vec::from_iter(is_pair.then(Line::default)),
    }
}

/// Says why the requested outcome is not in the table, if it is not.
fn impossibility(main: &MainState, scene: &NumberScene) -> Option<String> {
    let outcome = main.selection.impossible_outcome(scene)?;
    let is_asked_for = main.selection.range_anchor.is_none() && !scene.live().is_true_or_false();
    let is_ruled_out = scene
        .live()
        .distribution
        .chance(outcome..=outcome)
        .is_exact();
    let verdict = if is_ruled_out {
        "is impossible"
    } else {
        "is too rare to list"
    };
    is_asked_for.then(|| format!("{outcome} {verdict}; "))
}

/// The live roll's name and a colon, or nothing if there is only one roll.
fn roll_prefix(scene: &Scene, width: usize) -> String {
    if scene.answers.len() > 1 {
        short_name(&scene.names, scene.roll_set.live_index, width) + ": "
    } else {
        String::new()
    }
}

/// The name of the roll at `index`, shortened to a quarter of the line.
fn short_name(names: &ShortNames, index: usize, line_width: usize) -> String {
    names.fitted(line_width / 4)[index].clone()
}

/// The selected chance, as `Chance of 10: 12.50% = 1/8 (27 ways in 216)`, or as much as fits.
fn chance_line(
    canvas: &Canvas<'_>,
    selected: &SelectedChance,
    prefix: String,
    width: usize,
) -> Line<'static> {
    let chance = &selected.chance;
    let percent_width = ": ".len() + numbers::percent(chance).width();
    let mut opening = match prefix.as_str() {
        "" => "Chance of ".to_owned(),
        _ => format!("{prefix}chance of "),
    };
    if opening.width() + selected.subject.width() + percent_width > width {
        opening = prefix;
    }
    // A long name must leave room for the chance.
    let room = width.saturating_sub(opening.width() + percent_width);
    let subject = glyphs::truncate(&selected.subject, room.max(width / 2));
    let mut line = Line::from(vec![opening.into(), subject.bold(), ": ".into()]);

    let room = width.saturating_sub(line.width());
    let text = ChanceText::fit(chance, selected.is_total_meaningful, room);
    line.extend([text.percent.bold(), text.other_forms.into()]);
    // In the editor, that key types a letter.
    if text.omits_fraction
        && matches!(canvas.app.mode(), Mode::Main | Mode::Sweep)
        && line.width() + FRACTION_HINT.len() <= width
    {
        line.push_span(Span::styled(FRACTION_HINT, canvas.theme.muted()));
    }
    line
}

/// The normal curve's estimate of the selected chance, and how near the curve is as a whole. `None`
/// if no curve is asked for, or the chart has no room for one.
fn normal_line(canvas: &Canvas<'_>, scene: &NumberScene) -> Option<Line<'static>> {
    let live = scene.live();
    let is_drawn = !live.is_true_or_false() && scene.arrangement != Arrangement::Strips;
    if !canvas.app.main.shows_normal || !is_drawn {
        return None;
    }
    let Some(curve) = NormalCurve::fitted_to(live) else {
        let reason = match live.settled_std_dev() {
            Some(_) => "this roll has only one outcome",
            None => "the standard deviation does not settle",
        };
        return Some(format!("No normal curve: {reason}").into());
    };
    let sums = canvas.app.main.selected_sums(scene);
    let estimate = numbers::approximate_percent(curve.log10_within(sums.bounds()));
    let mut line = Line::from(vec!["By the normal curve: ".into(), estimate.bold()]);
    if let Some(gap) = scene.normal_gap() {
        let gap = numbers::approximate_percent(gap.log10());
        line.push_span(". Its cumulative chances are off by up to ");
        line.push_span(gap.bold());
    }
    Some(line)
}

/// Says how often the selection came up. `None` if there are no throws.
fn tally_line(canvas: &Canvas<'_>, selected: &SelectedChance) -> Option<Line<'static>> {
    let (tally, frequency) = canvas.app.tally().zip(selected.frequency.as_ref())?;
    let times = if frequency.ways.is_one() {
        "once".to_owned()
    } else {
        format!("{} times", frequency.ways)
    };
    let figures = format!(
        "{TALLY_MARK} In {}, {} came up {times}: ",
        tally.count_text(),
        selected.subject
    );
    Some(Span::from(figures) + numbers::percent(frequency).bold())
}
