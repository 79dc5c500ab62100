//! The few SVG elements that the charts are made of.

use html_escape::encode_text;

use super::heading::Heading;
use super::text::{FONT_SIZE, PLAIN};
use crate::report::chart::COLOUR_COUNT;

pub(super) const WIDTH: f64 = 800.0;
pub(super) const MARGIN: f64 = 32.0;
/// Okabe and Ito's colours, which colour-blind readers can tell apart. Grey stands in for
/// their yellow.
const COLOURS: [&str; COLOUR_COUNT] = [
    "#0072b2", "#e69f00", "#cc79a7", "#009e73", "#56b4e9", "#d55e00", "#000000", "#888888",
];
pub(super) const INK: &str = "#222222";
pub(super) const MUTED: &str = "#666666";
pub(super) const GRID: &str = "#e2e2e2";
/// The colour of what is not the point of the chart.
pub(super) const FADED: &str = "#c4ccd2";
/// The distance from the middle of a line of text down to its baseline.
pub(super) const TO_BASELINE: f64 = 4.5;
/// The room under a plot, for the labels and the title of its axis.
pub(super) const AXIS_HEIGHT: f64 = 58.0;
pub(super) const DOT_RADIUS: f64 = 4.5;
/// The height of the gap in a bar that is cut off.
const BREAK_HEIGHT: f64 = 3.0;

/// Path data for a circle, a square, a triangle and a diamond, around the current point.
const MARKER_SHAPES: [&str; 4] = [
    "m-4,0a4,4 0 1 0 8,0a4,4 0 1 0-8,0",
    "m-4-4h8v8h-8z",
    "m0-5l5,9h-10z",
    "m0-5l5,5l-5,5l-5-5z",
];

/// `(x, y)`, in pixels from the top left corner.
pub(super) type Pixel = (f64, f64);

pub(super) fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOUR_COUNT]
}

/// The tag that starts a document, with its line end.
pub(super) fn root_tag(height: f64) -> String {
    let namespace = r#"xmlns="http://www.w3.org/2000/svg""#;
    let size = format!(r#"width="{WIDTH}" height="{height}""#);
    let view_box = format!(r#"viewBox="0 0 {WIDTH} {height}""#);
    let font = format!(r#"font-family="Helvetica, Arial, sans-serif" font-size="{FONT_SIZE}""#);
    format!("<svg {namespace} {size} {view_box} role=\"img\" {font}>\n")
}

fn points_text(points: &[Pixel]) -> String {
    Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ")
}

/// The SVG document of one chart.
pub(super) struct SvgCanvas {
    /// The document so far, without its closing tag.
    markup: String,
    pub(super) height: f64,
    /// The y at which the plot may start.
    top: f64,
    /// The titles of the horizontal and the vertical axis. They are drawn last, so that the user's
    /// labels can take their place.
    pub(super) axis_titles: [Option<AxisTitle>; 2],
}

pub(super) struct AxisTitle {
    pub(super) name: String,
    /// What follows the name, such as how many sums a bar covers.
    remark: String,
    middle: Pixel,
}

impl SvgCanvas {
    /// Starts the document, and draws its background and titles.
    pub(super) fn new(height: f64, heading: &Heading) -> Self {
        let markup = root_tag(height);
        let mut canvas = Self {
            markup,
            height,
            top: heading.bottom(),
            axis_titles: [None, None],
        };
        canvas.add(format!("<title>{}</title>", encode_text(&heading.title)));
        canvas.add(format!(
            r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#
        ));
        heading.draw(&mut canvas);
        canvas
    }

    fn add(&mut self, element: String) {
        self.markup += &element;
        self.markup.push('\n');
    }

    pub(super) fn styled_text(
        &mut self,
        (x, y): Pixel,
        text: &str,
        colour: &str,
        attributes: &str,
    ) {
        let text = encode_text(text);
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" fill="{colour}" {attributes}>{text}</text>"#
        ));
    }

    /// Draws text whose baseline starts `at` a point.
    pub(super) fn text(&mut self, at: Pixel, text: &str, colour: &str) {
        self.styled_text(at, text, colour, "");
    }

    pub(super) fn centred_text(&mut self, at: Pixel, text: &str, colour: &str) {
        self.styled_text(at, text, colour, r#"text-anchor="middle""#);
    }

    pub(super) fn right_aligned_text(&mut self, at: Pixel, text: &str, colour: &str) {
        self.styled_text(at, text, colour, r#"text-anchor="end""#);
    }

    /// A filled rectangle, from its top left corner.
    pub(super) fn rectangle(&mut self, (x, y): Pixel, width: f64, height: f64, colour: &str) {
        let size = format!(r#"width="{width:.1}" height="{height:.1}""#);
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" {size} fill="{colour}"/>"#
        ));
    }

    pub(super) fn line(&mut self, points: &[Pixel], colour: &str, attributes: &str) {
        let points = points_text(points);
        self.add(format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" {attributes}/>"#
        ));
    }

    pub(super) fn polygon(&mut self, corners: &[Pixel], colour: &str) {
        let points = points_text(corners);
        self.add(format!(r#"<polygon points="{points}" fill="{colour}"/>"#));
    }

    /// A dot that stands out on a bar too.
    pub(super) fn dot(&mut self, (x, y): Pixel, radius: f64) {
        self.add(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{INK}" stroke="white"/>"#
        ));
    }

    /// The mark of a wanted figure, which stands out on a bar too.
    pub(super) fn diamond(&mut self, (x, y): Pixel) {
        let style = format!(r#"fill="white" stroke="{INK}" stroke-width="1.5""#);
        self.add(format!(
            r#"<path d="M{x:.1},{y:.1}m0-7l7,7l-7,7l-7-7z" {style}/>"#
        ));
    }

    /// Draws a point in the colour and shape of `series`: solid for four series, then hollow.
    pub(super) fn marker(&mut self, (x, y): Pixel, series: usize) {
        let colour = colour(series);
        let shape = MARKER_SHAPES[series % MARKER_SHAPES.len()];
        let fill = if series % COLOUR_COUNT < MARKER_SHAPES.len() {
            colour
        } else {
            "white"
        };
        let style = format!(r#"fill="{fill}" stroke="{colour}" stroke-width="1.5""#);
        self.add(format!(r#"<path d="M{x:.1},{y:.1}{shape}" {style}/>"#));
    }

    /// A slanted gap across a bar, at this height, to show that the bar is cut off.
    pub(super) fn break_in_bar(&mut self, (x, y): Pixel, width: f64) {
        let ends = [(x - 1.0, y + 1.5), (x + width + 1.0, y - 1.5)];
        self.line(&ends, "white", &format!(r#"stroke-width="{BREAK_HEIGHT}""#));
    }

    /// Draws a grid line at height `y` from `left` to `right`, with `label` before it.
    pub(super) fn grid_line(&mut self, [left, right]: [f64; 2], y: f64, label: &str) {
        self.line(&[(left, y), (right, y)], GRID, "");
        self.right_aligned_text((left - 8.0, y + TO_BASELINE), label, MUTED);
    }

    /// Draws an axis at height `y` with its title, and `ticks` (x and label) from left to right. A
    /// tick whose label would touch the previous one, or leave the picture, is left out.
    pub(super) fn horizontal_axis(
        &mut self,
        [left, right]: [f64; 2],
        y: f64,
        ticks: impl Iterator<Item = (f64, String)>,
        title: &str,
    ) {
        self.line(&[(left, y), (right, y)], INK, "");
        let mut first_free_x = 0.0;
        for (x, label) in ticks {
            let half_width = PLAIN.width(&label) / 2.0;
            if x - half_width >= first_free_x && x + half_width <= WIDTH {
                self.line(&[(x, y), (x, y + 5.0)], INK, "");
                self.centred_text((x, y + 20.0), &label, MUTED);
                first_free_x = x + half_width + 4.0;
            }
        }
        self.axis_titles[0] = Some(AxisTitle::new(title, (left.midpoint(right), y + 42.0)));
        // Rows that have labels of their own need no title, but the user may give them one.
        let beside_rows = AxisTitle::new("", (MARGIN - FONT_SIZE, self.top.midpoint(y)));
        self.axis_titles[1].get_or_insert(beside_rows);
    }

    /// Adds `remark` to the title of the horizontal axis, which must have been drawn.
    pub(super) fn remark_on_axis(&mut self, remark: &str) {
        if let Some(title) = &mut self.axis_titles[0] {
            title.remark = format!(" ({remark})");
        }
    }

    /// The title of the vertical axis, whose middle is at height `y`.
    pub(super) fn vertical_title(&mut self, y: f64, title: &str) {
        self.axis_titles[1] = Some(AxisTitle::new(title, (MARGIN, y)));
    }

    /// Draws the titles of the axes, and returns the whole document.
    pub(super) fn finish(mut self) -> String {
        let [horizontal, vertical] = std::mem::take(&mut self.axis_titles);
        if let Some(AxisTitle {
            name,
            remark,
            middle,
        }) = horizontal
        {
            let room = 2.0 * middle.0.min(WIDTH - middle.0) - PLAIN.width(&remark);
            self.centred_text(middle, &(PLAIN.truncate(&name, room) + &remark), MUTED);
        }
        if let Some(AxisTitle {
            name,
            middle: (x, y),
            ..
        }) = vertical.filter(|it| !it.name.is_empty())
        {
            let name = PLAIN.truncate(&name, 2.0 * y.min(self.height - y));
            let rotated = format!(r#"text-anchor="middle" transform="rotate(-90 {x} {y:.1})""#);
            self.styled_text((x, y), &name, MUTED, &rotated);
        }
        self.markup + "</svg>\n"
    }
}

impl AxisTitle {
    fn new(name: &str, middle: Pixel) -> Self {
        Self {
            name: name.to_owned(),
            remark: String::new(),
            middle,
        }
    }
}
