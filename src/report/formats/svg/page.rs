//! One chart, or several one below the other.

use super::canvas::{SvgCanvas, root_tag};
use super::heading::{Heading, LINE_HEIGHT};
use crate::report::Caption;

pub(super) struct Page {
    /// The caption of the next chart. Only the first chart has the title and the knobs.
    caption: Caption,
    axis_labels: [Option<String>; 2],
    charts: Vec<SvgCanvas>,
}

impl Page {
    pub(super) fn new(caption: &Caption) -> Self {
        Self {
            caption: caption.clone(),
            axis_labels: caption.axis_labels.clone(),
            charts: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, draw: impl FnOnce(&Caption) -> SvgCanvas) {
        self.charts.push(draw(&std::mem::take(&mut self.caption)));
    }

    /// Sets any title apart, above several charts that are peers. Each of them then has its own.
    pub(super) fn add_title_of_all(&mut self) {
        if self.caption.title.is_some() {
            self.add(|caption| {
                let heading = Heading::new(caption, "", None, Vec::new());
                SvgCanvas::new(heading.bottom() - LINE_HEIGHT / 2.0, &heading)
            });
        }
    }

    pub(super) fn into_document(mut self) -> String {
        self.label_axes();
        if self.charts.len() == 1 {
            return self.charts.remove(0).finish();
        }
        let mut document = root_tag(self.charts.iter().map(|chart| chart.height).sum());
        let mut top = 0.0;
        for chart in self.charts {
            let height = chart.height;
            document += &format!(
                "<g transform=\"translate(0 {top})\">\n{}</g>\n",
                chart.finish()
            );
            top += height;
        }
        document + "</svg>\n"
    }

    /// Gives the user's labels to the axes of the first chart, and to each later axis that shows the
    /// same quantity.
    fn label_axes(&mut self) {
        for (axis, label) in self.axis_labels.iter().enumerate() {
            let Some(label) = label else { continue };
            let charts = self.charts.iter_mut();
            let mut titles = charts.filter_map(|chart| chart.axis_titles[axis].as_mut());
            let Some(first) = titles.next() else { continue };
            let quantity = std::mem::replace(&mut first.name, label.clone());
            for title in titles.filter(|title| title.name == quantity) {
                title.name.clone_from(label);
            }
        }
    }
}
