//! The status line, and the keys that matter now.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, wrapped_within};
use crate::notation::parts::Part;
use crate::report::glyphs;
use crate::sheet::Kind;
use crate::tui::app::{Editor, Overlay, Panel, Prompt, Purpose};
use crate::tui::keymap::{self, When};

const PROGRESS_COLUMNS: usize = 20;

pub(super) fn status(canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let (app, theme) = (canvas.app, canvas.theme);
    match (&app.overlay, app.progress) {
        _ if app.status.is_problem => wrapped_within(&app.status.text, width, 2, theme.problem()),
        (Some(Overlay::Editor(editor)), _)
            if editor.problem.is_some() || !editor.offers.is_empty() =>
        {
            editor_advice(canvas, editor, width)
        }
        (
            Some(Overlay::Prompt(Prompt {
                purpose: Purpose::Save,
                ..
            })),
            _,
        ) => {
            vec![Line::styled(
                "End the name in .svg for a chart, or in .csv, .json, .md or .txt for the table",
                theme.muted(),
            )]
        }
        (
            Some(Overlay::Prompt(Prompt {
                purpose: Purpose::GoTo,
                ..
            })),
            _,
        ) => {
            vec![Line::styled(
                "A sum such as 10, or a range: 10..15, 15.. or ..8",
                theme.muted(),
            )]
        }
        (_, Some(done)) => {
            let bar = glyphs::padded(
                &glyphs::bar(done * PROGRESS_COLUMNS as f64),
                PROGRESS_COLUMNS,
            );
            let cancel = if app.scene.is_some() {
                "   Esc cancels"
            } else {
                ""
            };
            vec![Line::from(vec![
                "Computing ".into(),
                Span::styled(bar, theme.series(0)),
                format!(" {:.0}%{cancel}", (done * 100.0).min(99.0)).into(),
            ])]
        }
        _ => wrapped_within(&app.status.text, width, 1, theme.muted()),
    }
}

fn editor_advice(canvas: &Canvas<'_>, editor: &Editor, width: u16) -> Vec<Line<'static>> {
    let theme = canvas.theme;
    let style = if editor.is_insistent {
        theme.problem()
    } else {
        theme.muted()
    };
    let mut lines: Vec<_> = editor
        .problem
        .iter()
        .flat_map(|problem| wrapped_within(&problem.to_string(), width, 2, style))
        .collect();
    let text_width = editor
        .offers
        .iter()
        .map(|offer| offer.text.width())
        .max()
        .unwrap_or(0)
        .min(usize::from(width) * 2 / 3);
    lines.extend(editor.offers.iter().enumerate().map(|(index, offer)| {
        let (pointer, style) = if editor.offer_taken == Some(index) {
            ("▶ ", theme.dial())
        } else {
            ("  ", Style::new())
        };
        Line::from(vec![
            pointer.into(),
            Span::styled(glyphs::padded(&offer.text, text_width), style),
            Span::styled(format!("   {}", offer.meaning), theme.muted()),
        ])
    }));
    lines
}

fn applies(when: When, canvas: &Canvas<'_>) -> bool {
    let app = canvas.app;
    match when {
        When::Always => true,
        When::Charted => !applies(When::TrueOrFalse, canvas),
        When::TrueOrFalse => app.wanted.live().kind() == Kind::TrueOrFalse,
        When::Scrollable => canvas.geometry.hidden_rows > 0,
        When::StandingIn => app
            .scene
            .as_ref()
            .zip(app.selection.wish)
            .is_some_and(|(scene, wish)| wish != app.selection.sum(scene)),
        When::OnDice => app.chosen_part().is_some_and(Part::is_dice),
        When::OnNumber => app.chosen_part().is_some_and(|part| !part.is_dice()),
        When::SeveralParts => app.wanted.live().parts().len() > 1,
        When::Comparing => app.wanted.rolls.len() > 1,
        When::PanelOpen => !matches!(app.panel, Panel::Table),
        When::Listing => {
            matches!(app.panel, Panel::Ways(_)) && app.overlay.is_none() && app.sweep.is_none()
        }
        When::Offers => {
            matches!(&app.overlay, Some(Overlay::Editor(editor)) if !editor.offers.is_empty())
        }
        When::OnKeysPage => {
            matches!(&app.overlay, Some(Overlay::Help(help)) if !help.shows_examples)
        }
        When::OnExamplesPage => {
            matches!(&app.overlay, Some(Overlay::Help(help)) if help.shows_examples)
        }
    }
}

pub(super) fn keys(canvas: &mut Canvas<'_>, area: Rect) {
    let (app, theme) = (canvas.app, canvas.theme);
    let hint = |binding: &'static keymap::Binding| {
        binding
            .hints
            .iter()
            .find(|(when, ..)| applies(*when, canvas))
            .map(|&(_, words, rank)| (binding.label, words, rank))
    };
    let mut hints: Vec<_> = keymap::bindings(app.focus()).filter_map(hint).collect();
    let width_with = |hints: &[(&str, &str, u8)], gap: usize| {
        hints
            .iter()
            .map(|(label, words, _)| label.width() + 1 + words.width() + gap)
            .sum::<usize>()
            .saturating_sub(gap)
    };
    while width_with(&hints, 2) > area.width.into() {
        let Some(least_needed) = (0..hints.len()).max_by_key(|&index| hints[index].2) else {
            break;
        };
        hints.remove(least_needed);
    }
    let gap = if width_with(&hints, 3) > area.width.into() {
        "  "
    } else {
        "   "
    };
    let spans = hints.into_iter().flat_map(|(label, words, _)| {
        [
            Span::styled(label, theme.key()),
            format!(" {words}{gap}").into(),
        ]
    });
    canvas.lines(area, [spans.collect()]);
}
