//! The few SVG elements that the charts are made of.

use std::io::{self, Write};

use html_escape::encode_text;

use crate::report::chart::MAX_SERIES;
use crate::report::glyphs;

pub(super) const WIDTH: f64 = 800.0;
pub(super) const MARGIN: f64 = 32.0;
/// Okabe and Ito's colours, which colour-blind readers can tell apart. Grey stands in for
/// their yellow.
pub(super) const COLOURS: [&str; MAX_SERIES] = [
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#888888",
];
pub(super) const INK: &str = "#222222";
pub(super) const MUTED: &str = "#666666";
pub(super) const GRID: &str = "#e2e2e2";
/// A generous width of one character of ordinary text.
pub(super) const CHARACTER_WIDTH: f64 = 7.8;

const MAX_TITLE_WIDTH: usize = 58;
const MAX_SUBTITLE_WIDTH: usize = 110;
/// Path data for a circle, a square, a triangle and a diamond, around the current point.
const MARKER_SHAPES: [&str; 4] = [
    "m-4,0a4,4 0 1 0 8,0a4,4 0 1 0-8,0",
    "m-4-4h8v8h-8z",
    "m0-5l5,9h-10z",
    "m0-5l5,5l-5,5l-5-5z",
];

/// `(x, y)`, in pixels from the top left corner.
pub(super) type Point = (f64, f64);

/// An SVG document that is written as it is drawn.
pub(super) struct Canvas<'a> {
    out: &'a mut dyn Write,
}

impl<'a> Canvas<'a> {
    /// Starts the document, and draws its background and titles.
    pub(super) fn open(
        out: &'a mut dyn Write,
        height: f64,
        title: &str,
        subtitle: &str,
    ) -> io::Result<Self> {
        let namespace = r#"xmlns="http://www.w3.org/2000/svg""#;
        let size = format!(r#"width="{WIDTH}" height="{height}""#);
        let view_box = format!(r#"viewBox="0 0 {WIDTH} {height}""#);
        let font = r#"font-family="Helvetica, Arial, sans-serif" font-size="13""#;
        writeln!(
            out,
            r#"<svg {namespace} {size} {view_box} role="img" {font}>"#
        )?;
        writeln!(out, r#"<title>{}</title>"#, encode_text(title))?;
        writeln!(out, r#"<rect {size} fill="white"/>"#)?;

        let mut canvas = Self { out };
        let title = glyphs::truncate(title, MAX_TITLE_WIDTH);
        let subtitle = glyphs::truncate(subtitle, MAX_SUBTITLE_WIDTH);
        let title_font = r#"font-size="20" font-weight="bold""#;
        canvas.text((MARGIN, 38.0), &title, INK, title_font)?;
        canvas.text((MARGIN, 60.0), &subtitle, MUTED, "")?;
        Ok(canvas)
    }

    /// Text whose baseline starts at a point, unless the `attributes` anchor it otherwise.
    pub(super) fn text(
        &mut self,
        (x, y): Point,
        text: &str,
        colour: &str,
        attributes: &str,
    ) -> io::Result<()> {
        let text = encode_text(text);
        writeln!(
            self.out,
            r#"<text x="{x:.1}" y="{y:.1}" fill="{colour}" {attributes}>{text}</text>"#
        )
    }

    pub(super) fn centred_text(&mut self, at: Point, text: &str) -> io::Result<()> {
        self.text(at, text, MUTED, r#"text-anchor="middle""#)
    }

    pub(super) fn right_aligned_text(
        &mut self,
        at: Point,
        text: &str,
        colour: &str,
    ) -> io::Result<()> {
        self.text(at, text, colour, r#"text-anchor="end""#)
    }

    /// A filled rectangle, from its top left corner.
    pub(super) fn rectangle(
        &mut self,
        (x, y): Point,
        width: f64,
        height: f64,
        colour: &str,
    ) -> io::Result<()> {
        let size = format!(r#"width="{width:.1}" height="{height:.1}""#);
        writeln!(
            self.out,
            r#"<rect x="{x:.1}" y="{y:.1}" {size} fill="{colour}"/>"#
        )
    }

    pub(super) fn line(
        &mut self,
        points: &[Point],
        colour: &str,
        attributes: &str,
    ) -> io::Result<()> {
        let points: Vec<_> = points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        let points = points.join(" ");
        writeln!(
            self.out,
            r#"<polyline points="{points}" fill="none" stroke="{colour}" {attributes}/>"#
        )
    }

    /// Each series has its own marker as well as its own colour: first solid shapes, then hollow.
    pub(super) fn marker(&mut self, (x, y): Point, series: usize) -> io::Result<()> {
        let colour = COLOURS[series];
        let shape = MARKER_SHAPES[series % MARKER_SHAPES.len()];
        let fill = if series < MARKER_SHAPES.len() {
            colour
        } else {
            "white"
        };
        let style = format!(r#"fill="{fill}" stroke="{colour}" stroke-width="1.5""#);
        writeln!(self.out, r#"<path d="M{x:.1},{y:.1}{shape}" {style}/>"#)
    }

    pub(super) fn close(self) -> io::Result<()> {
        writeln!(self.out, "</svg>")
    }
}
