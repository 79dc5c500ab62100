//! A sweep of two knobs as maps, with a row for each value of the first and a column for each value of
//! the second.

use std::collections::BTreeSet;
use std::slice::Chunks;
use std::sync::Arc;

use super::{GridRow, SweepReport};
use crate::builtins::Preference;
use crate::report::{ShortNames, numbers};

/// The widest that a leader's name is within a cell.
const MAX_LEADER_WIDTH: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct SecondKnob {
    pub(crate) name: String,
    /// Ascending, and never empty.
    pub(crate) values: Vec<i64>,
}

#[derive(Clone, Copy)]
pub(crate) struct KnobMaps<'a> {
    pub(crate) sweep: &'a SweepReport,
    pub(crate) second: &'a SecondKnob,
}

/// What the cells of one map hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MapContent {
    /// The figures of this column of the sweep: a roll, or a name.
    Figures(usize),
    /// The roll that leads.
    Leaders,
}

impl SweepReport {
    /// `None` for a sweep of one knob.
    pub(crate) fn as_knob_maps(&self) -> Option<KnobMaps<'_>> {
        let second = self.second_knob.as_ref()?;
        Some(KnobMaps {
            sweep: self,
            second,
        })
    }
}

impl<'a> KnobMaps<'a> {
    /// For each value of the first knob, the figures at each value of the second.
    pub(crate) fn rows(self) -> Chunks<'a, Arc<GridRow>> {
        self.sweep.rows.chunks(self.second.values.len())
    }

    /// A map for each column of the sweep, and then that of the leaders, if the rolls compete.
    pub(crate) fn maps(self) -> impl Iterator<Item = MapContent> {
        let has_leaders = self.sweep.rows.iter().any(|row| !row.leaders.is_empty());
        let figures = (0..self.sweep.names.len()).map(MapContent::Figures);
        figures.chain(has_leaders.then_some(MapContent::Leaders))
    }

    /// A title such as `Axe: Mean, by bonus and dc`.
    pub(crate) fn title(self, map: MapContent) -> String {
        let sweep = self.sweep;
        let subject = match map {
            MapContent::Leaders => describe_leader_map(sweep.preference, &sweep.measure),
            MapContent::Figures(column) => {
                match (sweep.sole_roll(), sweep.name_of_column(column)) {
                    (Some(roll), Some(name)) => format!("{roll}: Chance of {name}"),
                    _ => format!("{}: {}", sweep.names.whole(column), sweep.measure),
                }
            }
        };
        format!("{subject}, by {} and {}", sweep.knob, self.second.name)
    }
}

/// Words such as `The roll with the highest mean`.
pub(crate) fn describe_leader_map(preference: Preference, measure: &str) -> String {
    let (first_letter, rest) = measure.split_at(1);
    let superlative = preference.superlative();
    format!(
        "The roll with the {superlative} {}{rest}",
        first_letter.to_lowercase()
    )
}

/// What a picture of one map needs of all its cells: the scale of its colours, and its texts.
pub(crate) struct MapCells {
    map: MapContent,
    /// The least and the greatest figure of all the maps of figures. They share their colours, so
    /// that rolls can be compared.
    pub(crate) range: Option<[f64; 2]>,
    /// The columns that lead alone somewhere in a map of leaders, ascending: the entries of its legend.
    pub(crate) leaders: Vec<usize>,
    names: Vec<String>,
}

impl MapCells {
    pub(crate) fn new<'a>(
        map: MapContent,
        cells: impl Iterator<Item = &'a Arc<GridRow>>,
        names: &ShortNames,
    ) -> Self {
        let (range, leaders) = match map {
            MapContent::Figures(_) => {
                let ends = cells
                    .flat_map(|cell| (0..cell.cells.len()).filter_map(|column| cell.figure(column)))
                    .map(|figure| [figure; 2]);
                let range =
                    ends.reduce(|[least, greatest], [it, _]| [least.min(it), greatest.max(it)]);
                (range, BTreeSet::new())
            }
            MapContent::Leaders => (None, cells.filter_map(|cell| cell.sole_leader()).collect()),
        };
        Self {
            map,
            range,
            leaders: leaders.into_iter().collect(),
            names: names.fitted(MAX_LEADER_WIDTH).to_vec(),
        }
    }

    /// Where a cell's figure lies among all, from 0 to 1. `None` if it shows no figure.
    pub(crate) fn heat(&self, cell: &GridRow) -> Option<f64> {
        let (MapContent::Figures(column), Some([least, greatest])) = (self.map, self.range) else {
            return None;
        };
        let above_least = cell.figure(column)? - least;
        Some(if greatest > least {
            above_least / (greatest - least)
        } else {
            0.5
        })
    }

    /// The place in the legend of the roll that leads alone in a cell.
    pub(crate) fn series_of(&self, cell: &GridRow) -> Option<usize> {
        self.leaders.binary_search(&cell.sole_leader()?).ok()
    }

    /// A cell's text. The short one is a rounded figure, or a leader's number in the legend.
    pub(crate) fn text(&self, cell: &GridRow, is_long: bool) -> String {
        match self.map {
            MapContent::Figures(column) if is_long => cell.text(column, numbers::short_percent),
            MapContent::Leaders if is_long => cell.leader_text(&self.names).to_owned(),
            MapContent::Figures(column) => {
                let is_small = |[least, greatest]: [f64; 2]| least.abs().max(greatest) < 9.95;
                let decimals = usize::from(self.range.is_some_and(is_small));
                short_figure(cell, column, decimals).unwrap_or("-".to_owned())
            }
            MapContent::Leaders if cell.leaders.len() > 1 => "=".to_owned(),
            MapContent::Leaders => self
                .series_of(cell)
                .map_or("-".to_owned(), |it| (it + 1).to_string()),
        }
    }
}

/// A cell's figure with `decimals` places. Only an impossible event reads 0, and only a sure one 100.
fn short_figure(cell: &GridRow, column: usize, decimals: usize) -> Option<String> {
    let text = numbers::float_text(cell.figure(column)?, decimals);
    Some(
        match (&cell.cells[column].as_ref()?.chance, text.as_str()) {
            (Some(chance), "0") if !chance.ways.is_zero() => "<1".to_owned(),
            (Some(chance), "0.0") if !chance.ways.is_zero() => "<0.1".to_owned(),
            (Some(chance), "100") if chance.ways != chance.total => ">99".to_owned(),
            _ => text,
        },
    )
}

impl GridRow {
    /// The column that leads, unless several tie or none competes.
    fn sole_leader(&self) -> Option<usize> {
        (self.leaders.len() == 1).then(|| self.leaders[0])
    }

    /// The name of the column that leads, among `names`.
    pub(crate) fn leader_text<'a>(&self, names: &'a [String]) -> &'a str {
        match self.leaders[..] {
            [] => "none",
            [leader] => &names[leader],
            _ => "tie",
        }
    }
}
