//! The title of a chart, and the lines below it.

use super::canvas::{INK, MARGIN, MUTED, SvgCanvas, WIDTH};
use super::text::{Font, PLAIN};
use crate::report::{Caption, ShortNames};

const TITLE_FONT: Font = Font {
    size: 20.0,
    is_bold: true,
};
const TOP: f64 = 14.0;
const TITLE_LINE_HEIGHT: f64 = 26.0;
pub(super) const LINE_HEIGHT: f64 = 20.0;
const MAX_LINES: usize = 3;
const GAP_BELOW: f64 = 22.0;

pub(super) struct Heading {
    /// The whole title, for screen readers.
    pub(super) title: String,
    title_lines: Vec<String>,
    subtitle_lines: Vec<String>,
}

impl Heading {
    /// A heading titled `subject`. If the caption has a title, the subject starts the subtitle.
    pub(super) fn of_subject(caption: &Caption, subject: &str, remarks: Vec<String>) -> Self {
        let displaced = caption.title.as_ref().map(|_| subject);
        Self::new(caption, subject, displaced, remarks)
    }

    /// A heading titled with the rolls' names. If the caption has a title, the part that the names
    /// share starts the subtitle.
    pub(super) fn of_rolls(caption: &Caption, names: &ShortNames, remarks: Vec<String>) -> Self {
        let displaced = caption.title.as_ref().and(names.shared_stem());
        Self::new(caption, &names.subject(), displaced, remarks)
    }

    /// A heading titled `measure`, such as `Mean, by ac`, with `rolls` first in the subtitle. If
    /// the caption has a title, `measure` moves to the subtitle, after `rolls`.
    pub(super) fn of_measure(
        caption: &Caption,
        measure: &str,
        rolls: Option<&str>,
        mut remarks: Vec<String>,
    ) -> Self {
        if caption.title.is_some() {
            remarks.insert(0, measure.to_owned());
        }
        Self::new(caption, measure, rolls, remarks)
    }

    /// The caption's title or else `default_title`, over a subtitle of `lead`, `remarks` and knobs.
    pub(super) fn new(
        caption: &Caption,
        default_title: &str,
        lead: Option<&str>,
        mut remarks: Vec<String>,
    ) -> Self {
        let title = caption.title.as_deref().unwrap_or(default_title);
        remarks.splice(..0, lead.map(str::to_owned));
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

    /// The y at which the chart may start.
    pub(super) fn bottom(&self) -> f64 {
        let title_height = TITLE_LINE_HEIGHT * self.title_lines.len() as f64;
        TOP + title_height + LINE_HEIGHT * self.subtitle_lines.len() as f64 + GAP_BELOW
    }

    pub(super) fn draw(&self, canvas: &mut SvgCanvas) {
        let title_font = format!(r#"font-size="{}" font-weight="bold""#, TITLE_FONT.size);
        let mut y = TOP;
        for line in &self.title_lines {
            y += TITLE_LINE_HEIGHT;
            canvas.styled_text((MARGIN, y), line, INK, &title_font);
        }
        for line in &self.subtitle_lines {
            y += LINE_HEIGHT;
            canvas.text((MARGIN, y), line, MUTED);
        }
    }
}
