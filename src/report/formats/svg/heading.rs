//! The title of a chart, and the lines below it.

use std::io;

use super::canvas::{Canvas, INK, MARGIN, MUTED, WIDTH};
use super::text::{Font, PLAIN};
use crate::report::Caption;

const TITLE_FONT: Font = Font {
    size: 20.0,
    is_bold: true,
};
const TOP: f64 = 14.0;
const TITLE_LINE_HEIGHT: f64 = 26.0;
pub(super) const LINE_HEIGHT: f64 = 20.0;
const MAX_LINES: usize = 3;
const GAP_BELOW: f64 = 22.0;

/// The subject as a remark, if the caption's title takes its place at the top.
pub(super) fn displaced_subject(caption: &Caption, subject: &str) -> Option<String> {
    caption.title.is_some().then(|| subject.to_owned())
}

pub(super) struct Heading {
    /// Uncut, for screen readers.
    pub(super) title: String,
    title_lines: Vec<String>,
    subtitle_lines: Vec<String>,
}

impl Heading {
    /// The `subject` is the title, unless the caption has one. The subtitle lists the `remarks`
    /// and the knobs.
    pub(super) fn new(caption: &Caption, subject: &str, mut remarks: Vec<String>) -> Self {
        let title = caption.title.as_deref().unwrap_or(subject);
        if !caption.knobs.is_empty() {
            remarks.push(caption.knobs.join(", "));
        }
        let wrapped = |text: &str, font: Font| {
            let mut lines = font.wrap(text, WIDTH - 2.0 * MARGIN, MAX_LINES);
            lines.retain(|line| !line.is_empty());
            lines
        };
        Self {
            title: title.to_owned(),
            title_lines: wrapped(title, TITLE_FONT),
            subtitle_lines: wrapped(&remarks.join("; "), PLAIN),
        }
    }

    /// Where the chart may start.
    pub(super) fn bottom(&self) -> f64 {
        let title_height = TITLE_LINE_HEIGHT * self.title_lines.len() as f64;
        TOP + title_height + LINE_HEIGHT * self.subtitle_lines.len() as f64 + GAP_BELOW
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) -> io::Result<()> {
        let title_font = format!(r#"font-size="{}" font-weight="bold""#, TITLE_FONT.size);
        let mut y = TOP;
        for line in &self.title_lines {
            y += TITLE_LINE_HEIGHT;
            canvas.text((MARGIN, y), line, INK, &title_font)?;
        }
        for line in &self.subtitle_lines {
            y += LINE_HEIGHT;
            canvas.text((MARGIN, y), line, MUTED, "")?;
        }
        Ok(())
    }
}
