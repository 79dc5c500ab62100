//! The search mode: a list of the best settings of the knobs, of which the selected one is charted.

use std::sync::Arc;

use super::document::Checkpoint;
use super::input::MouseAction;
use super::{App, ClickTarget, Effect, SceneChange, Update};
use crate::error::Result;
use crate::report::search::{Findings, SearchReport};
use crate::sheet::{SearchProblem, SearchSpace, Setting, Sheet};
use crate::tui::input::moved;
use crate::tui::jobs::{JobKind, SearchJob, SearchResult};
use crate::tui::keymap;
use crate::tui::keymap::actions::SearchAction;
use crate::tui::{KeyPress, Options};

pub(in crate::tui) struct Search {
    pub(in crate::tui) findings: Arc<Findings>,
    pub(in crate::tui) is_finished: bool,
    /// The settings that the user has moved to. Until then, the selection follows the best.
    chosen: Option<Vec<Setting>>,
    /// The sheet that is searched.
    sheet: Sheet,
    /// The document before the search, which cancelling goes back to.
    start: Checkpoint,
    request: u64,
    /// The job, until the host has taken it.
    pub(super) job: Option<SearchJob>,
}

impl Search {
    /// The index of the selected setting. One that has dropped off the list gives way to the last.
    pub(in crate::tui) fn selected_index(&self) -> usize {
        let best = &self.findings.best;
        let Some(chosen) = &self.chosen else { return 0 };
        let index = best.iter().position(|it| it.settings == *chosen);
        index.unwrap_or(best.len().saturating_sub(1))
    }

    fn selected_settings(&self) -> Option<&[Setting]> {
        Some(&self.findings.best.get(self.selected_index())?.settings)
    }

    /// The best settings so far. `None` until there is one.
    pub(super) fn report(&self, options: &Options) -> Option<SearchReport> {
        let (labels, findings) = (&options.chart_labels, &self.findings);
        let report = || SearchReport::new(findings.clone(), &self.sheet, labels, options.is_ascii);
        (!findings.best.is_empty()).then(report)
    }
}

/// The settings of the knobs that have an `in`, and that can change the gap.
fn useful_space(sheet: Option<&Sheet>) -> Result<SearchSpace> {
    let sheet = sheet
        .filter(|it| it.has_want())
        .ok_or(SearchProblem::NoWant)?;
    let (mut knobs, used) = (sheet.searchable_knobs(), sheet.knobs_of_wants());
    knobs.retain(|name| used.contains(name));
    if knobs.is_empty() {
        return Err(SearchProblem::NoUsefulKnob.into());
    }
    SearchSpace::new(sheet, &knobs)
}

impl App {
    pub(super) fn start_search(&mut self) {
        let space = match useful_space(self.document.rolls().sheet.as_ref()) {
            _ if self.document.draft().is_some() => {
                return self
                    .show_error("A search needs all the rolls; press e to mend the text first");
            }
            Ok(space) => space,
            Err(error) => return self.show_error(format!("No search: {error}")),
        };
        self.close_sweep_and_search();
        self.throwing.stop();
        self.newest_search += 1;
        let request = self.newest_search;
        self.search = Some(Search {
            findings: Arc::new(Findings::new(space.knob_names(), 0)),
            is_finished: false,
            chosen: None,
            sheet: space.sheet.clone(),
            start: self.document.checkpoint(),
            request,
            job: Some(SearchJob { request, space }),
        });
    }

    /// Closes the search, and leaves the rolls as they are shown.
    pub(super) fn close_search(&mut self) -> Option<Search> {
        let search = self.search.take()?;
        self.effects.push(Effect::Cancel(JobKind::Sweep));
        Some(search)
    }

    /// Closes a search whose text has been replaced, as by a change of its file.
    pub(super) fn close_outdated_search(&mut self) {
        let (edition, has_draft) = (
            self.document.rolls().edition,
            self.document.draft().is_some(),
        );
        if self
            .search
            .as_ref()
            .is_some_and(|it| has_draft || it.start.rolls.edition != edition)
        {
            self.close_search();
        }
    }

    /// Closes the search, and goes back to the knobs' values from before it.
    fn cancel_search(&mut self) {
        if let Some(search) = self.close_search() {
            self.document.restore(search.start);
            self.request_scene(SceneChange::Changed);
        }
    }

    pub(super) fn receive_search(&mut self, result: SearchResult) {
        if self
            .search
            .as_ref()
            .is_none_or(|it| it.request != result.request)
        {
            return;
        }
        match result.findings {
            Ok(findings) => self.change_search(|search| {
                (search.findings, search.is_finished) = (findings, result.is_finished);
            }),
            Err(reason) => {
                self.cancel_search();
                self.show_error(reason);
            }
        }
    }

    pub(super) fn handle_key_in_search(&mut self, key: KeyPress) {
        match keymap::SEARCH.action(key) {
            Some(SearchAction::Row(direction)) => {
                self.select_setting(|index, last| moved(index, direction.sign(), last))
            }
            Some(SearchAction::Adopt) => self.adopt_setting(),
            Some(SearchAction::Cancel) if self.is_exporting() => self.cancel_export(),
            Some(SearchAction::Cancel) => self.cancel_search(),
            Some(SearchAction::OnChart(action)) => self.act_in_main(action),
            None => self.show_message("Enter adopts this setting, and Esc goes back"),
        }
    }

    pub(super) fn handle_mouse_in_search(&mut self, action: MouseAction) {
        match action {
            MouseAction::Click(ClickTarget::Setting(index)) => {
                self.select_setting(|_, last| index.min(last))
            }
            MouseAction::Click(ClickTarget::Text) => {}
            MouseAction::Click(_) => self.handle_mouse_in_main(action),
            MouseAction::Scroll(direction) => {
                self.select_setting(|index, last| moved(index, direction.sign(), last))
            }
        }
    }

    /// Selects the setting at the index that `choose` makes of the selected index and the last one.
    fn select_setting(&mut self, choose: impl FnOnce(usize, usize) -> usize) {
        self.change_search(|search| {
            let best = &search.findings.best;
            if let Some(last) = best.len().checked_sub(1) {
                search.chosen = Some(best[choose(search.selected_index(), last)].settings.clone());
            }
        });
    }

    /// Changes the search, and charts its selected setting if that is now another.
    fn change_search(&mut self, change: impl FnOnce(&mut Search)) {
        let Some(search) = &mut self.search else {
            return;
        };
        let before = search.selected_settings().map(<[Setting]>::to_vec);
        change(search);
        if search.selected_settings() != before.as_deref() {
            let update = self.turn_knobs_to_selection().unwrap_or_else(Update::error);
            self.apply(update);
        }
    }

    fn adopt_setting(&mut self) {
        match self.turn_knobs_to_selection() {
            Ok(update) => {
                self.close_search();
                self.apply(update);
            }
            Err(reason) => self.show_error(reason),
        }
    }

    fn turn_knobs_to_selection(&mut self) -> Result<Update, String> {
        let selected = self
            .search
            .as_ref()
            .and_then(|it| Some((&it.sheet, it.selected_settings()?)));
        let (sheet, settings) = selected.ok_or("No setting has been found yet")?;
        let sheet = sheet
            .with_shared_values(settings)
            .map_err(|error| format!("Not changed: {error}"))?;
        Ok(self
            .document
            .set_rolls(self.document.rolls().with_sheet(sheet)))
    }
}
