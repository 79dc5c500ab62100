//! The words over a chart that stands in a document.

use super::ShortNames;
use crate::sheet::{Setting, Sheet};
use crate::text::printable;

#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    /// Without a title, the chart says what its rolls are called.
    pub(crate) title: Option<String>,
    /// The knobs that all the rolls share, each like `ac = 15`.
    pub(crate) knobs: Vec<String>,
}

impl Caption {
    /// Takes `title`, or else the sheet's opening comment, and lists the knobs that have one value
    /// in all the rolls, except those that are `varied` by a sweep or a search.
    pub(crate) fn new(
        title: Option<&str>,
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
        Self {
            title: match title {
                Some(title) => Some(printable(title.trim())),
                None => sheet.and_then(Sheet::opening_comment),
            },
            knobs: settings.iter().map(knob_text).collect(),
        }
    }
}
