//! One chart, or several one below the other.

use super::canvas::{SvgCanvas, root_tag};
use crate::report::Caption;

pub(super) struct Page {
    /// The caption of the next chart. Only the first chart has the title and the knobs.
    caption: Caption,
    charts: Vec<SvgCanvas>,
}

impl Page {
    pub(super) fn new(caption: &Caption) -> Self {
        Self {
            caption: caption.clone(),
            charts: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, draw: impl FnOnce(&Caption) -> SvgCanvas) {
        self.charts.push(draw(&std::mem::take(&mut self.caption)));
    }

    pub(super) fn into_document(self) -> String {
        if let [chart] = &self.charts[..] {
            return format!("{}</svg>\n", chart.markup);
        }
        let mut document = root_tag(self.charts.iter().map(|chart| chart.height).sum());
        let mut top = 0.0;
        for SvgCanvas { markup, height } in &self.charts {
            document += &format!("<g transform=\"translate(0 {top})\">\n{markup}</svg>\n</g>\n");
            top += height;
        }
        document + "</svg>\n"
    }
}
