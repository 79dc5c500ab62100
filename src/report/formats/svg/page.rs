//! One chart, or several one below the other.

use std::io::{self, Write};

use super::canvas::write_root;
use crate::report::Caption;

pub(super) struct Page {
    /// For the next chart. Only the first has the title and the knobs.
    caption: Caption,
    /// Each is a whole document, with its height.
    charts: Vec<(Vec<u8>, f64)>,
}

impl Page {
    pub(super) fn new(caption: &Caption) -> Self {
        Self {
            caption: caption.clone(),
            charts: Vec::new(),
        }
    }

    /// `draw` writes a chart, and returns its height.
    pub(super) fn add(
        &mut self,
        draw: impl FnOnce(&Caption, &mut dyn Write) -> io::Result<f64>,
    ) -> io::Result<()> {
        let mut document = Vec::new();
        let height = draw(&std::mem::take(&mut self.caption), &mut document)?;
        self.charts.push((document, height));
        Ok(())
    }

    pub(super) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        if let [(document, _)] = &self.charts[..] {
            return out.write_all(document);
        }
        write_root(out, self.charts.iter().map(|(_, height)| height).sum())?;
        let mut top = 0.0;
        for (document, height) in &self.charts {
            writeln!(out, r#"<g transform="translate(0 {top})">"#)?;
            out.write_all(document)?;
            writeln!(out, "</g>")?;
            top += height;
        }
        writeln!(out, "</svg>")
    }
}
