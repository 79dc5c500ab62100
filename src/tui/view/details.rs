//! The lines below the panels: the selection in words, and the figures of whatever is switched on.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, working, wrapped_within};
use crate::report::{Answer, Sums, View, glyphs, numbers};
use crate::tui::app::{Overlay, Panel};
use crate::tui::jobs::Scene;

pub(super) fn lines(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let app = canvas.app;
    let (Some(scene), false) = (&app.scene, matches!(app.overlay, Some(Overlay::Prompt(_)))) else {
        return vec![Line::default()];
    };
    if let Some(sweep) = &app.sweep {
        return vec![match sweep.rows.get(&sweep.value) {
            Some(Ok(answer)) => chance(answer, sweep.sums(), &named(answer, width), width),
            Some(Err(error)) => Line::styled(error.to_string(), canvas.theme.problem()),
            None => Line::default(),
        }];
    }
    let (live, selected) = (scene.live(), app.selection.sum(scene));
    let sums = match app.selection.range(scene) {
        _ if live.is_true_or_false() => View::Exactly.sums(1),
        range => range.unwrap_or(app.view.sums(selected)),
    };
    let lead = match app.selection.wish {
        Some(wish)
            if wish != selected && app.selection.anchor.is_none() && !live.is_true_or_false() =>
        {
            format!("{wish} is impossible; ")
        }
        _ if scene.answers.len() > 1 => named(live, width),
        _ => String::new(),
    };
    let mut lines = vec![chance(live, sums, &lead, width)];
    if matches!(app.panel, Panel::Working) {
        lines.extend(working::addition(canvas, scene, width.into()));
    }
    if app.shows_normal && !live.is_true_or_false() {
        lines.extend(normal(canvas, scene, sums));
    }
    lines.extend(app.throws.iter().map(|throws| {
        let seen = sums.chance(&throws.tally);
        let figures = format!(
            "{} came up {} times, {}",
            live.name_of(sums),
            seen.ways,
            numbers::percent(&seen)
        );
        Line::from(vec![
            Span::styled("Rolled  ", canvas.theme.muted()),
            format!("{} times, mean {}: {figures}", seen.total, throws.mean).into(),
        ])
    }));
    let name =
        |roll: usize| glyphs::cut_middle(scene.answers[roll].label(), usize::from(width) / 4);
    let advice = scene
        .contests()
        .first()
        .and_then(|contest| contest.advice(name))
        .filter(|_| !live.is_true_or_false());
    lines.extend(
        advice
            .iter()
            .flat_map(|advice| wrapped_within(advice, width, 2, Style::new())),
    );
    lines
}

fn named(answer: &Answer, width: u16) -> String {
    glyphs::cut_middle(answer.label(), usize::from(width) / 4) + ": "
}

/// `10 comes up 27 ways in 216:  1/8  =  12.50%  =  1 in 8`, in the fullest form that fits.
fn chance(answer: &Answer, sums: Sums, lead: &str, width: u16) -> Line<'static> {
    let (chance, subject) = (sums.chance(&answer.distribution), answer.name_of(sums));
    let form = |digits: usize, separator: &str, has_ways: bool| {
        let has_ways = has_ways && !numbers::is_lost_in_rest(&chance);
        let ways = if has_ways {
            format!(" comes up {}", numbers::ways_in_total(&chance, digits))
        } else {
            String::new()
        };
        (
            format!("{ways}:  "),
            numbers::equal_forms(&chance, digits).join(separator),
        )
    };
    let is_countable = !answer.facts.explodes;
    let forms = [
        (usize::from(width) / 5, "  =  ", is_countable),
        (10, " = ", is_countable),
        (8, " = ", is_countable),
        (8, " = ", false),
    ];
    let mut forms = forms
        .into_iter()
        .map(|(digits, separator, has_ways)| form(digits, separator, has_ways));
    let fits = |(ways, equal): &(String, String)| {
        lead.width() + subject.width() + ways.width() + equal.width() <= width.into()
    };
    let (ways, equal) = forms
        .find(fits)
        .unwrap_or_else(|| (": ".to_owned(), numbers::percent(&chance)));
    Line::from(vec![
        lead.to_owned().into(),
        subject.bold(),
        ways.into(),
        equal.bold(),
    ])
}

fn normal(canvas: &Canvas<'_>, scene: &Scene, sums: Sums) -> [Line<'static>; 2] {
    let muted = |text: &'static str| Span::styled(text, canvas.theme.muted());
    let Some(normal) = scene.studies().and_then(|studies| studies.normal.as_ref()) else {
        let reason = if scene.live().distribution.table().len() == 1 {
            "Normal  none: this roll has only one outcome"
        } else {
            "Normal  …"
        };
        return [muted(reason).into(), Line::default()];
    };
    let (curve, exact) = (
        numbers::approximate_percent(normal.log10_within(sums.bounds())),
        numbers::percent(&sums.chance(&scene.live().distribution)),
    );
    let comparison = vec![
        muted("Normal  "),
        format!("{curve} for {sums}").into(),
        muted(" with continuity correction, against "),
        exact.into(),
    ];
    let shape = [
        ("        largest gap ", &normal.largest_gap),
        ("   skewness ", &normal.skewness),
        ("   excess kurtosis ", &normal.excess_kurtosis),
    ];
    [
        comparison.into(),
        shape
            .into_iter()
            .flat_map(|(name, value)| [muted(name), value.clone().into()])
            .collect(),
    ]
}
