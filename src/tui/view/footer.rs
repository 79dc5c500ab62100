//! The footer: the keys that matter now, as many as fit.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Canvas;
use crate::tui::keymap::{self, FooterItem};

const WIDE_GAP: &str = "   ";
const NARROW_GAP: &str = "  ";

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect) {
    let width = usize::from(area.width);
    let mut items = keymap::footer(canvas.app);
    while total_width(&items, NARROW_GAP) > width
        && let Some(least_needed) = (0..items.len()).max_by_key(|&index| items[index].rank)
    {
        items.remove(least_needed);
    }
    let gap = if total_width(&items, WIDE_GAP) <= width {
        WIDE_GAP
    } else {
        NARROW_GAP
    };
    let mut line = Line::default();
    for FooterItem { label, text, .. } in items {
        line.push_span(Span::styled(label, canvas.theme.key()));
        line.push_span(format!(" {text}{gap}"));
    }
    canvas.draw_line(area, line);
}

fn total_width(items: &[FooterItem], gap: &str) -> usize {
    let item_width = |item: &FooterItem| item.label.width() + 1 + item.text.width();
    let gap_count = items.len().saturating_sub(1);
    items.iter().map(item_width).sum::<usize>() + gap_count * gap.len()
}
