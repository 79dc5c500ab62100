//! The view that a bookmark holds.
//!
//! The names of the fields and of their values are the format of a link. A new field must have a
//! default, and a field that is read must stay. A link can hold any values, so each is checked.

use serde::{Deserialize, Serialize};

use crate::report::View;
use crate::report::chart::Zoom;
use crate::report::records::FieldChoice;
use crate::report::study::Measure;
use crate::tui::app::sum_selection::within_limits;
use crate::tui::app::{MainState, Split};
use crate::tui::panels::PANELS;

/// All of a bookmark but its text. What has its default is left out, to keep links short.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::tui) struct SavedView {
    /// Whether each line was typed on its own. Otherwise the text is read as a file is.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) lines: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) file: Option<String>,
    /// The name of the gallery's sheet that the text began as.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) example: Option<String>,
    /// The editor's line, while it has an error.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) typing: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) live: u32,
    /// The knob or part that the arrows change, unless that is the default one.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) part: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) view: View,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) log: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) zoom: SavedZoom,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) normal: bool,
    /// The key of the open panel.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) panel: Option<String>,
    /// The chosen face of the die that is shaped.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) face: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) average: bool,
    /// The index of the lesson's step, and how often its key has been pressed.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) step: [u32; 2],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) split: Split,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) strips: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) alone: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) fields: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) sum: Option<i64>,
    /// The other end of the selected range.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) anchor: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) name: Option<String>,
    /// The other end of the selected range of names.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) name_anchor: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) cell: Option<[i64; 2]>,
    /// The ranges of a heat map, as they were typed.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) region: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) sweep: Option<SavedSweep>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SavedZoom {
    #[default]
    Bulk,
    Whole,
    /// The axes are held again, at those of the rolls that are opened.
    Held,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::tui) struct SavedSweep {
    pub(in crate::tui::app) row: i64,
    pub(in crate::tui::app) target: i64,
    pub(in crate::tui::app) view: View,
    /// The selected roll, if the columns are rolls and not targets.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) column: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) means: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) range: Option<[i64; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) names: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) lowest: bool,
    /// The second knob of a map, and its selected value.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) second: Option<(String, i64)>,
    /// Whether that map is the one of the roll that leads.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) leaders: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) field: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::tui::app) split: Split,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl SavedView {
    /// Restores the parts of the view that need no scene.
    pub(super) fn restore(&self, main: &mut MainState) {
        main.view = self.view;
        main.is_logarithmic = self.log;
        if self.zoom == SavedZoom::Whole {
            main.zoom = Zoom::WholeRange;
        }
        main.shows_normal = self.normal;
        if let Some(panel) = PANELS
            .iter()
            .find(|it| Some(it.key) == self.panel.as_deref())
        {
            main.panel = panel.opened();
        }
        main.chosen_face.0 = self.face.map(within_limits);
        if self.average {
            main.measure = Measure::Average;
        }
        let [step, presses] = self.step;
        (main.lesson.step, main.lesson.presses) = (step as usize, presses);
        main.split = self.split;
        main.chose_strips = self.strips;
        main.is_alone = self.alone;
        main.fields = FieldChoice::parse(&self.fields.join(",")).unwrap_or_default();
        main.selection.requested_outcome = self.sum.map(within_limits);
        main.selection.range_anchor = self.anchor.map(within_limits);
        main.name_selection.requested = self.name.clone();
        main.name_selection.range_anchor = self.name_anchor.clone();
    }
}
