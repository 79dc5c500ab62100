//! The words over a chart that stands in a document.

use super::ShortNames;
use crate::sheet::Sheet;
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
    /// in all the rolls, except the swept one.
    pub(crate) fn new(
        title: Option<&str>,
        sheet: Option<&Sheet>,
        names: &ShortNames,
        swept_knob: Option<&str>,
    ) -> Self {
        let shared_settings = names.shared_settings().iter();
        let mut values =
            Vec::from_iter(shared_settings.map(|setting| (setting.name.as_str(), setting.value)));
        if let Some(sheet) = sheet {
            let is_free = |&(name, _): &(&str, i64)| !sheet.is_set_in_every_roll(name);
            values.extend(sheet.knobs().filter(is_free));
        }
        values.retain(|&(name, _)| Some(name) != swept_knob);
        let knob_text = |(name, value)| format!("{name} = {value}");
        Self {
            title: match title {
                Some(title) => Some(printable(title.trim())),
                None => sheet.and_then(Sheet::opening_comment),
            },
            knobs: values.into_iter().map(knob_text).collect(),
        }
    }
}
