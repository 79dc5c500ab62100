//! The few SVG elements that the charts are made of.

use std::io::{self, Write};

use html_escape::encode_text;

use crate::report::glyphs;

pub(super) const WIDTH: f64 = 800.0;
pub(super) const MARGIN: f64 = 32.0;
/// Okabe and Ito's colours, which colour-blind readers can tell apart; grey stands in for their yellow.
pub(super) const COLOURS: [&str; 8] = [
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#888888",
];
pub(super) const INK: &str = "#222222";
pub(super) const MUTED: &str = "#666666";
pub(super) const GRID: &str = "#e2e2e2";
/// A generous width of one character of ordinary text.
pub(super) const CHARACTER: f64 = 7.8;

pub(super) type Point = (f64, f64);

pub(super) struct Canvas<'a>(&'a mut dyn Write);

impl<'a> Canvas<'a> {
    pub(super) fn open(
        out: &'a mut dyn Write,
        height: f64,
        title: &str,
        subtitle: &str,
    ) -> io::Result<Self> {
        let size = format!(r#"width="{WIDTH}" height="{height}""#);
        let font = r#"font-family="Helvetica, Arial, sans-serif" font-size="13""#;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {height}" role="img" {font}>"#
        )?;
        writeln!(out, r#"<title>{}</title>"#, encode_text(title))?;
        writeln!(out, r#"<rect {size} fill="white"/>"#)?;
        let mut canvas = Self(out);
        canvas.text(
            (MARGIN, 38.0),
            &glyphs::cut(title, 58),
            INK,
            r#"font-size="20" font-weight="bold""#,
        )?;
        canvas.text((MARGIN, 60.0), &glyphs::cut(subtitle, 110), MUTED, "")?;
        Ok(canvas)
    }

    pub(super) fn text(
        &mut self,
        (x, y): Point,
        text: &str,
        colour: &str,
        attributes: &str,
    ) -> io::Result<()> {
        writeln!(
            self.0,
            r#"<text x="{x:.1}" y="{y:.1}" fill="{colour}" {attributes}>{}</text>"#,
            encode_text(text)
        )
    }

    pub(super) fn centred(&mut self, at: Point, text: &str) -> io::Result<()> {
        self.text(at, text, MUTED, r#"text-anchor="middle""#)
    }

    pub(super) fn ending_at(&mut self, at: Point, text: &str, colour: &str) -> io::Result<()> {
        self.text(at, text, colour, r#"text-anchor="end""#)
    }

    pub(super) fn rectangle(
        &mut self,
        (x, y): Point,
        (width, height): Point,
        colour: &str,
    ) -> io::Result<()> {
        writeln!(
            self.0,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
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
        writeln!(
            self.0,
            r#"<polyline points="{}" fill="none" stroke="{colour}" {attributes}/>"#,
            points.join(" ")
        )
    }

    /// Each series has its own shape as well as its own colour.
    pub(super) fn marker(&mut self, (x, y): Point, series: usize) -> io::Result<()> {
        let shapes = [
            "m-4,0a4,4 0 1 0 8,0a4,4 0 1 0-8,0",
            "m-4-4h8v8h-8z",
            "m0-5l5,9h-10z",
            "m0-5l5,5l-5,5l-5-5z",
        ];
        let (colour, shape) = (COLOURS[series], shapes[series % shapes.len()]);
        let fill = if series < shapes.len() {
            colour
        } else {
            "white"
        };
        writeln!(
            self.0,
            r#"<path d="M{x:.1},{y:.1}{shape}" fill="{fill}" stroke="{colour}" stroke-width="1.5"/>"#
        )
    }

    pub(super) fn close(self) -> io::Result<()> {
        writeln!(self.0, "</svg>")
    }
}
