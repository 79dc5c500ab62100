//! The page that shows the selected chance as a fraction, however long that is.

use super::export::NOT_READY;
use super::{App, Effect, Overlay};
use crate::tui::KeyPress;
use crate::tui::input::moved;
use crate::tui::jobs::Export;
use crate::tui::keymap;
use crate::tui::keymap::actions::FractionAction;

pub(in crate::tui) struct FractionPage {
    /// What the fraction is the chance of.
    pub(in crate::tui) subject: String,
    /// The chance in lowest terms, as `a/b`.
    pub(in crate::tui) fraction: String,
    /// The rows that are scrolled out of view at the top.
    pub(in crate::tui) rows_above: usize,
}

impl App {
    /// Starts a job that reduces the selected chance to lowest terms, which can take seconds.
    pub(super) fn request_fraction(&mut self) {
        let selected = match (self.sweep(), &self.scene) {
            (Some(sweep), _) => sweep.selected_chance(),
            _ if self.is_waiting() => return self.show_error(NOT_READY),
            (None, Some(scene)) => self.main.selected_chance(scene, None),
            (None, None) => None,
        };
        self.copy(match selected {
            None => Err("No chance is selected; g selects one"),
            Some(selected) if !selected.chance.is_exact() => {
                Err("This chance has no exact fraction, since the roll is endless or its counts are rounded")
            }
            Some(selected) => Ok(Export::Fraction(selected.subject, selected.chance)),
        });
    }

    /// Copies the fraction, and shows it unless something else has been opened meanwhile.
    pub(super) fn receive_fraction(&mut self, subject: String, fraction: String) {
        self.effects.push(Effect::Copy(fraction.clone()));
        if self.overlay.is_none() && !self.is_pane_open() {
            self.overlay = Some(Overlay::Fraction(FractionPage {
                subject,
                fraction,
                rows_above: 0,
            }));
        }
    }

    pub(super) fn handle_key_in_fraction(
        &mut self,
        page: FractionPage,
        key: KeyPress,
    ) -> Option<Overlay> {
        let rows = match keymap::FRACTION.action(key) {
            Some(FractionAction::Row(direction)) => direction.sign(),
            Some(FractionAction::Page(direction)) => self.geometry.rows_in_page(direction),
            Some(FractionAction::Close) => return None,
            Some(FractionAction::Quit) => return self.quit_from_overlay(),
            None => 0,
        };
        Some(self.scrolled_fraction(page, rows))
    }

    pub(super) fn scrolled_fraction(&self, mut page: FractionPage, rows: isize) -> Overlay {
        page.rows_above = moved(page.rows_above, rows, self.geometry.hidden_rows);
        Overlay::Fraction(page)
    }
}
