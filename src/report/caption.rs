//! The words over a chart that stands in a document.

use serde::Deserialize;

use super::ShortNames;
use crate::sheet::{Setting, Sheet};
use crate::text::printable;

/// What the user calls a chart and its axes. Each has a default.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChartLabels {
    pub(crate) title: Option<String>,
    pub(crate) x_label: Option<String>,
    pub(crate) y_label: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    /// Without a title, the chart says what its rolls are called.
    pub(crate) title: Option<String>,
    /// The user's names for the horizontal and the vertical axis.
    pub(crate) axis_labels: [Option<String>; 2],
    /// The knobs that all the rolls share, each like `ac = 15`.
    pub(crate) knobs: Vec<String>,
}

impl Caption {
    /// Takes the title of `labels`, or else the sheet's opening comment, and lists the knobs that have one value
    /// in all the rolls, except those that are `varied` by a sweep or a search.
    pub(crate) fn new(
        labels: &ChartLabels,
        sheet: Option<&Sheet>,
        names: &ShortNames,
        varied: &[&str],
    ) -> Self {
        let mut settings = names.shared_settings().to_vec();
        if let Some(sheet) = sheet {
            let free = sheet
                .knobs()
                .filter(|(name, _)| !sheet.is_set_in_every_roll(name));
            settings.extend(free.map(|(name, value)| sheet.setting(name, value)));
        }
        settings.retain(|setting| !varied.contains(&setting.name.as_str()));
        let knob_text = |setting: &Setting| format!("{} = {}", setting.name, setting.value_text());
        let shown = |label: &Option<String>| label.as_deref().map(|it| printable(it.trim()));
        Self {
            title: shown(&labels.title).or_else(|| sheet.and_then(Sheet::opening_comment)),
            axis_labels: [&labels.x_label, &labels.y_label].map(shown),
            knobs: settings.iter().map(knob_text).collect(),
        }
    }
}
