//! A sweep in a bookmark.

use super::{Sweep, SweepSource};
use crate::report::SumRange;
use crate::tui::app::Split;
use crate::tui::app::for_page::SavedSweep;
use crate::tui::app::sum_selection::within_limits;

impl Sweep {
    pub(in crate::tui::app) fn saved(&self) -> SavedSweep {
        let comparison = self.comparison.as_ref();
        let range = comparison.and_then(|it| it.range).map(SumRange::bounds);
        SavedSweep {
            row: self.selected.value,
            target: self.selected.target,
            view: self.view,
            column: comparison.map(|it| it.selected_column as u32),
            means: comparison.is_some_and(|it| it.shows_means),
            range: range.map(|bounds| [bounds.low, bounds.high]),
            name: self.selected_name().map(str::to_owned),
            field: self.field().map(str::to_owned),
            split: comparison.map_or(Split::Both, |it| it.split),
        }
    }

    /// A sweep of the chosen knob or part, with the columns and the selection of `saved`.
    pub(super) fn restored(
        saved: &SavedSweep,
        source: &SweepSource<'_>,
    ) -> Result<Self, &'static str> {
        let mut sweep = Self::first(source)?.restarted(saved.field.as_deref(), source)?;
        if sweep.comparison.is_some() != saved.column.is_some() && !sweep.has_names() {
            sweep = sweep.with_other_columns(source)?;
        }
        let range = saved.range.map(|ends| ends.map(within_limits));
        let range = range.map(|[from, to]| SumRange::between(from, to));
        sweep.select_target(within_limits(saved.target), Some(saved.view), range);
        sweep.centre_target = sweep.selected.target;
        let has_names = sweep.has_names();
        if let Some(comparison) = &mut sweep.comparison {
            comparison.select_column(saved.column.unwrap_or(0) as usize);
            comparison.shows_means = saved.means;
            comparison.selected_name = saved.name.clone().filter(|_| has_names);
            comparison.split = saved.split;
        }
        Ok(sweep.at_row(saved.row))
    }
}
