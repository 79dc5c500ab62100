//! A sweep in a bookmark.

use std::collections::HashSet;

use super::{Sweep, SweepSource};
use crate::builtins::Preference;
use crate::report::SumRange;
use crate::tui::app::Split;
use crate::tui::app::bookmark::SavedSweep;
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
            names: self.selected_names().to_vec(),
            lowest: comparison.is_some_and(|it| it.preference == Preference::Lowest),
            second: self
                .second
                .as_ref()
                .map(|it| (it.knob.name.clone(), it.values[it.selected_index])),
            leaders: self.second.as_ref().is_some_and(|it| it.shows_leaders),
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
        if let Some((name, value)) = &saved.second {
            sweep = sweep.with_second_knob(Some(name), saved.field.as_deref(), source)?;
            let do_compete = sweep
                .comparison
                .as_ref()
                .is_some_and(|it| it.leading_figure().is_some());
            if let Some(second) = &mut sweep.second {
                second.select(*value);
                second.shows_leaders = saved.leaders && do_compete;
            }
        } else if sweep.comparison.is_some() != saved.column.is_some() && !sweep.has_names() {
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
            comparison.selected_names = saved.names.iter().filter(|_| has_names).cloned().collect();
            // A link may repeat a name, whose chance would then count twice.
            let mut seen = HashSet::new();
            comparison
                .selected_names
                .retain(|name| seen.insert(name.to_lowercase()));
            comparison.preference = Preference::lowest_if(saved.lowest);
            comparison.split = saved.split;
        }
        Ok(sweep.at_row(saved.row))
    }
}
