//! The state of the main mode: how the chart is drawn, what is selected, and the panel beside it.

use serde::{Deserialize, Serialize};

use super::cell_selection::CellSelection;
use super::name_selection::NameSelection;
use super::sum_selection::{SumSelection, cumulative_view_of};
use super::{ChosenFace, ClickTarget, Document, Geometry, LessonProgress, SceneChange, Update};
use crate::report::chart::Zoom;
use crate::report::records::FieldChoice;
use crate::report::study::Measure;
use crate::report::{NO_OUTCOMES, SumRange, View};
use crate::sheet::{Kind, Roll};
use crate::tui::Options;
use crate::tui::jobs::{Arrangement, Scene, SceneChart};
use crate::tui::keymap::actions::{ChartAction, SelectionAction};
use crate::tui::panels::{Panel, ShownPanel};

pub(super) const NAMES_ARE_NO_NUMBERS: &str =
    "Names have no \"at least\" and no mean; g takes a range of them, such as hit..";

/// The main mode's state, kept while other modes are open. Each kind of chart has a selection.
pub(in crate::tui) struct MainState {
    pub(in crate::tui) selection: SumSelection,
    pub(in crate::tui) name_selection: NameSelection,
    pub(in crate::tui) cell_selection: CellSelection,
    pub(in crate::tui) fields: FieldChoice,
    pub(in crate::tui) view: View,
    pub(in crate::tui) is_logarithmic: bool,
    pub(in crate::tui) zoom: Zoom,
    pub(in crate::tui) shows_normal: bool,
    pub(in crate::tui) panel: ShownPanel,
    pub(in crate::tui) chosen_face: ChosenFace,
    /// What the strips from one die to all show.
    pub(in crate::tui) measure: Measure,
    pub(in crate::tui) lesson: LessonProgress,
    pub(in crate::tui) split: Split,
    /// Whether the user chose strips or one chart. Until then, the number of rolls decides.
    pub(super) chose_strips: Option<bool>,
    /// Whether all rolls but the live one are hidden.
    pub(super) is_alone: bool,
}

/// How a chart and the table beside it share the width. Links have these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::tui) enum Split {
    #[default]
    Both,
    ChartAlone,
    TableAlone,
}

impl Split {
    pub(super) fn next(self) -> Self {
        match self {
            Self::Both => Self::ChartAlone,
            Self::ChartAlone => Self::TableAlone,
            Self::TableAlone => Self::Both,
        }
    }
}

impl MainState {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            selection: SumSelection::default(),
            name_selection: NameSelection::default(),
            cell_selection: CellSelection::default(),
            fields: options.fields.clone(),
            view: options.view,
            is_logarithmic: false,
            zoom: Zoom::Bulk,
            shows_normal: false,
            panel: ShownPanel::default(),
            chosen_face: ChosenFace::default(),
            measure: Measure::Sum,
            lesson: LessonProgress::default(),
            split: Split::Both,
            chose_strips: None,
            is_alone: false,
        }
    }

    /// Passes `action` to the selection of the chart that is shown.
    pub(super) fn select(
        &mut self,
        action: SelectionAction,
        scene: Option<&Scene>,
        geometry: &Geometry,
    ) -> Update {
        self.close_whole_panel();
        match scene.map(|scene| &scene.chart) {
            Some(SceneChart::Numbers(scene)) => self.selection.act(action, scene, geometry),
            Some(SceneChart::Names(scene)) => self.name_selection.act(action, scene),
            Some(SceneChart::HeatMap(scene)) => self.cell_selection.act(action, scene, geometry),
            Some(SceneChart::Empty(_)) | None => Update::default(),
        }
    }

    /// Moves the selection down by `rows`, or up if that is negative.
    pub(super) fn move_selection(&mut self, rows: isize, chart: &SceneChart, geometry: &Geometry) {
        match chart {
            SceneChart::Numbers(scene) => self.selection.move_by(scene, rows),
            SceneChart::Names(scene) => self.name_selection.move_by(scene, rows),
            SceneChart::HeatMap(scene) => self.cell_selection.move_down(scene, rows, geometry),
            SceneChart::Empty(_) => {}
        }
    }

    /// Selects what was clicked. The `target` may be from the frame of another mode or scene.
    pub(super) fn click(&mut self, target: ClickTarget, scene: Option<&Scene>) {
        match (target, scene.map(|scene| &scene.chart)) {
            (ClickTarget::Outcome { outcome, table_row }, _) => {
                self.selection.select_at_row(outcome, table_row)
            }
            (ClickTarget::View(view), _) => self.view = view,
            (ClickTarget::Name(index), Some(SceneChart::Names(scene))) => {
                if let Some(name) = scene.list.names().get(index) {
                    self.name_selection.select(name);
                }
            }
            (ClickTarget::Cell(values), Some(SceneChart::HeatMap(scene))) => {
                self.cell_selection.select_nearest(scene, values)
            }
            _ => {}
        }
    }

    /// Selects what was typed at the prompt: sums, a name or fields, depending on the `chart`.
    pub(super) fn go_to(
        &mut self,
        text: &str,
        chart: Option<&SceneChart>,
    ) -> Result<Update, String> {
        match chart {
            Some(SceneChart::Numbers(_)) | None => self.go_to_sums(text.parse()?),
            Some(SceneChart::Names(scene)) => {
                self.name_selection.select_all(scene.list.find(text)?)
            }
            Some(SceneChart::HeatMap(scene)) => {
                if let Some(fields) = self.cell_selection.go_to(text, scene)? {
                    return Ok(self.choose_fields(fields));
                }
            }
            Some(SceneChart::Empty(_)) => return Err(NO_OUTCOMES.to_owned()),
        }
        Ok(Update::default())
    }

    /// Selects `sums`. A range with an open end switches to that cumulative view.
    fn go_to_sums(&mut self, sums: SumRange) {
        let (outcome, cumulative_view) = cumulative_view_of(sums);
        self.selection.select(outcome);
        if let Some(view) = cumulative_view {
            self.view = view;
            self.selection.range_anchor = None;
        } else if sums.from != sums.to {
            self.selection.range_anchor = sums.from;
        }
    }

    /// Changes the view, the scale, the zoom or the normal curve, or says why the chart has none.
    pub(super) fn change_chart(
        &mut self,
        action: ChartAction,
        document: &Document,
        scene: Option<&Scene>,
    ) -> Update {
        let chart = scene.map(|scene| &scene.chart);
        if let Some(reason) = reason_to_refuse(action, document, chart) {
            return Update::error(reason);
        }
        // The curve is as good as off where it is not drawn.
        let hides_curve =
            self.close_whole_panel() || self.arrangement(document, scene) == Arrangement::Strips;
        match action {
            ChartAction::NextView => {
                if let Some(SceneChart::HeatMap(_)) = chart {
                    self.cell_selection.clear_region();
                }
                self.view = self.view.next();
            }
            ChartAction::ToggleLogScale => self.is_logarithmic = !self.is_logarithmic,
            ChartAction::NextZoom => return self.zoom.advance(scene),
            ChartAction::ToggleNormal => {
                self.shows_normal = hides_curve || !self.shows_normal;
                let update = self.leave_strips(document, scene);
                return update.then(Update::scene(SceneChange::Changed));
            }
        }
        Update::default()
    }

    /// Opens `panel`. If it is open already, the panel handles the key, and by default closes.
    pub(super) fn press_panel_key(&mut self, panel: &'static Panel, document: &Document) -> Update {
        if self.panel.is(panel) {
            if !self.panel.state.press_again() {
                self.panel = ShownPanel::default();
            }
            return Update::default();
        }
        if let Err(reason) = (panel.check)(document) {
            return Update::error(reason);
        }
        self.panel = panel.opened();
        if self.split == Split::ChartAlone {
            self.split = Split::Both;
        }
        match panel.analyse {
            Some(_) => Update::scene(SceneChange::Changed),
            None => Update::default(),
        }
    }

    /// Keeps the open panel in step with the live roll and the selection.
    pub(super) fn update_panel(&mut self, scene: Option<&Scene>) {
        if !self.panel.is_table()
            && let Some(scene) = scene.and_then(Scene::numbers)
        {
            self.panel
                .state
                .update(scene, self.selection.outcome(scene));
        }
    }

    /// Closes a panel that hides the chart, for a key that is about that. Returns whether one did.
    pub(super) fn close_whole_panel(&mut self) -> bool {
        let is_open = self.panel.has_whole_width();
        if is_open {
            self.panel = ShownPanel::default();
        }
        is_open
    }

    /// Closes the panel, or else clears the selected range. Returns false if there is neither.
    pub(super) fn close_panel_or_range(&mut self) -> bool {
        !std::mem::take(&mut self.panel).is_table()
            || self.selection.range_anchor.take().is_some()
            || self.name_selection.range_anchor.take().is_some()
            || self.cell_selection.clear_region()
    }
}

/// The reason why `action` does not apply to `chart`. `None` if it applies.
fn reason_to_refuse(
    action: ChartAction,
    document: &Document,
    chart: Option<&SceneChart>,
) -> Option<&'static str> {
    use ChartAction::{NextView, NextZoom, ToggleLogScale, ToggleNormal};

    let is_true_or_false = |roll: &Roll| roll.kind() == Kind::TrueOrFalse;
    Some(match (chart, action) {
        _ if document.rolls().rolls.iter().all(is_true_or_false) => {
            "A roll that is true or false has no chart; s sweeps its numbers"
        }
        (Some(SceneChart::Names(_)), NextView | ToggleNormal) => NAMES_ARE_NO_NUMBERS,
        (Some(SceneChart::Names(_)), NextZoom) => {
            "Every name is shown whole; L makes small chances visible"
        }
        (Some(SceneChart::Names(scene)), ToggleLogScale) if scene.is_stacked => {
            "Stacked bars have no log scale; a shows the live roll alone"
        }
        (Some(SceneChart::HeatMap(_)), ToggleNormal) => {
            "The normal curve is for one number; t shows a field alone"
        }
        _ => return None,
    })
}
