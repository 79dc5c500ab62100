//! The cells of a heat map, shared by the screen and SVG.
//!
//! The one pass over the table fills a fine grid. A picture of any size merges its cells.

use super::{ACROSS, FieldBounds, Joint, RecordAnswer, UP};
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::distribution::Chance;
use crate::distribution::bounds::Bounds;
use crate::error::Result;
use crate::report::chart::Bins;
use crate::report::{AnyAnswer, numbers};

/// The most cells along an axis of the fine grid: about the width of the widest terminals.
const MAX_FINE_CELLS: usize = 240;
/// A log scale spans this many powers of ten below the likeliest cell.
const LOG_SPAN: f64 = 5.0;
const WORK_PER_PAIR: f64 = 300.0;
const WORK_PER_WORD: f64 = 4.0;

/// A cell's place on the scale of colours, from 0 to 1, given its chance as a share of the highest.
pub(crate) fn heat_of(share_of_peak: f64, is_logarithmic: bool) -> f64 {
    if is_logarithmic {
        (1.0 + share_of_peak.log10() / LOG_SPAN).max(0.0)
    } else {
        share_of_peak
    }
}

#[derive(Debug)]
pub(crate) struct HeatMap {
    pub(crate) joint: Joint,
    /// The values of the two fields in the likeliest pair.
    pub(crate) likeliest: [i64; 2],
    whole: HeatGrid,
    /// The grid of each field's bulk: its values without the far tails.
    bulk: HeatGrid,
}

#[derive(Clone, Debug)]
pub(crate) struct HeatGrid {
    /// The values that each column, and each row, stands for.
    pub(crate) axes: [Bins; 2],
    /// The chance of each cell, row by row. It is above 0 for every cell that is possible.
    shares: Vec<f64>,
}

impl HeatMap {
    /// Sums the chance of each pair of values of `fields` into the two fine grids.
    pub(crate) fn new(answer: &RecordAnswer, fields: [usize; 2], budget: &Budget) -> Result<Self> {
        let joint = Joint::new(answer, fields, budget)?;
        let empty_grid = |only_bulk| {
            HeatGrid::empty([ACROSS, UP].map(|axis| fine_bins(&joint.margins[axis], only_bulk)))
        };
        let mut whole = empty_grid(false);
        let mut bulk = empty_grid(true);

        let table = joint.pairs.table();
        let cost = WORK_PER_PAIR + WORK_PER_WORD * table.width();
        budget.plan(table.len() as f64 * cost)?;
        let (mut likeliest, mut most_ways) = ([0, 0], Big::ZERO);
        for (pair, ways) in table.entries() {
            budget.spend(cost)?;
            let share = count::ratio_to_f64(&ways, table.ways());
            let values = joint.values_of(pair);
            if ways > most_ways {
                (likeliest, most_ways) = (values, ways);
            }
            whole.add(values, share.max(f64::MIN_POSITIVE));
            bulk.add(values, share.max(f64::MIN_POSITIVE));
        }
        Ok(Self {
            joint,
            likeliest,
            whole,
            bulk,
        })
    }

    /// A grid of at most `max_cells` columns and rows. With `may_zoom`, the tails are left out if
    /// they would crowd the bulk.
    pub(crate) fn fit(&self, max_cells: [usize; 2], may_zoom: bool) -> HeatGrid {
        let has_long_tails = self.joint.pairs.rest().is_some()
            || [ACROSS, UP]
                .iter()
                .any(|&axis| self.whole.axes[axis].len > max_cells[axis]);
        let fine = if may_zoom && has_long_tails {
            &self.bulk
        } else {
            &self.whole
        };
        let mut grid =
            HeatGrid::empty([ACROSS, UP].map(|axis| fine.axes[axis].merged(max_cells[axis])));
        for cell in fine.cells().filter(|&cell| fine.share(cell) > 0.0) {
            grid.add(fine.region(cell).map(|bounds| bounds.low), fine.share(cell));
        }
        grid
    }

    /// The map with only the grid that fits `max_cells`, which takes far less memory.
    pub(crate) fn reduced_to(self, max_cells: [usize; 2], may_zoom: bool) -> Self {
        let grid = self.fit(max_cells, may_zoom);
        Self {
            whole: grid.clone(),
            bulk: grid,
            ..self
        }
    }

    /// Whether some values of either field lie outside the grid.
    pub(crate) fn has_tails_outside(&self, grid: &HeatGrid) -> bool {
        [ACROSS, UP].into_iter().any(|axis| {
            let values = self.joint.table(axis).lattice();
            !grid.axes[axis].all_sums().contains(values.bounds)
        })
    }

    /// The rows of a grid as they are drawn: numbers rise, and names are read downwards.
    pub(crate) fn rows_from_top(&self, grid: &HeatGrid) -> Vec<usize> {
        let mut rows = Vec::from_iter(0..grid.axes[UP].len);
        if self.rises() {
            rows.reverse();
        }
        rows
    }

    /// Whether the values of the rows ascend from the bottom to the top.
    pub(crate) fn rises(&self) -> bool {
        self.joint.margins[UP].as_numbers().is_some()
    }

    /// The label of a column or a row: the range of values for a row of numbers, or else the first.
    pub(crate) fn label(&self, grid: &HeatGrid, axis: usize, index: usize) -> String {
        let values = grid.axes[axis].sums(index);
        if axis == UP && self.rises() && values.low < values.high {
            return numbers::range_text(values.low, values.high);
        }
        self.joint.margins[axis].describe_outcome(values.low)
    }

    /// The chance of each whole column, or of each whole row.
    pub(crate) fn margin_chances(&self, grid: &HeatGrid, axis: usize) -> Vec<Chance> {
        let distribution = self.joint.margins[axis].distribution();
        let bins = grid.axes[axis];
        (0..bins.len)
            .map(|index| distribution.chance_within(bins.sums(index)))
            .collect()
    }

    /// A cell's chance in percent, in at most five characters and without the sign.
    pub(crate) fn figure(&self, grid: &HeatGrid, cell: [usize; 2]) -> String {
        let percent = numbers::short_percent(&self.joint.chance(grid.region(cell)));
        percent.trim_matches(['≈', '%']).to_owned()
    }

    /// The unit of each [`Self::figure`].
    pub(crate) fn unit(&self) -> String {
        numbers::mark_if_inexact("%".to_owned(), self.joint.pairs.rest().is_none())
    }
}

/// Each chance divided by the highest of them, or `None` if it is 0.
pub(crate) fn shares_of_highest(chances: &[Chance]) -> Vec<Option<f64>> {
    let shares = chances.iter().map(Chance::estimate);
    let highest = shares.clone().fold(f64::MIN_POSITIVE, f64::max);
    let if_possible =
        |(share, chance): (f64, &Chance)| (!chance.ways.is_zero()).then(|| share / highest);
    shares.zip(chances).map(if_possible).collect()
}

/// The cells of the fine grid along one field, over all its values or only its bulk.
fn fine_bins(margin: &AnyAnswer, only_bulk: bool) -> Bins {
    let lattice = margin.distribution().table().lattice();
    let bounds = match margin.as_numbers() {
        Some(answer) if only_bulk => answer.bulk.sums,
        _ => lattice.bounds,
    };
    Bins::spanning(bounds, lattice.step.max(1), MAX_FINE_CELLS)
}

impl HeatGrid {
    fn empty(axes: [Bins; 2]) -> Self {
        Self {
            shares: vec![0.0; axes[ACROSS].len * axes[UP].len],
            axes,
        }
    }

    /// Adds `share` to the cell that holds `values`, if the grid has one.
    fn add(&mut self, values: [i64; 2], share: f64) {
        if let Some([column, row]) = self.cell_of(values) {
            self.shares[row * self.axes[ACROSS].len + column] += share;
        }
    }

    /// The column and the row of each cell.
    fn cells(&self) -> impl Iterator<Item = [usize; 2]> {
        let columns = self.axes[ACROSS].len;
        (0..self.shares.len()).map(move |index| [index % columns, index / columns])
    }

    pub(crate) fn cell_of(&self, values: [i64; 2]) -> Option<[usize; 2]> {
        Some([
            self.axes[ACROSS].bar_of(values[ACROSS])?,
            self.axes[UP].bar_of(values[UP])?,
        ])
    }

    /// The values of each field that a cell covers.
    pub(crate) fn region(&self, cell: [usize; 2]) -> FieldBounds {
        [ACROSS, UP].map(|axis| self.axes[axis].sums(cell[axis]))
    }

    pub(crate) fn overlaps(&self, cell: [usize; 2], region: FieldBounds) -> bool {
        let mut sides = self.region(cell).into_iter().zip(region);
        sides.all(|(own, other): (Bounds, Bounds)| own.overlaps(other))
    }

    /// The chance of a cell.
    pub(crate) fn share(&self, [column, row]: [usize; 2]) -> f64 {
        self.shares[row * self.axes[ACROSS].len + column]
    }

    /// The share of the likeliest cell.
    pub(crate) fn peak(&self) -> f64 {
        self.shares.iter().copied().fold(0.0, f64::max)
    }

    /// The size of a cell, as in `3×2 values a cell`, unless each cell is one pair.
    pub(crate) fn describe_bins(&self) -> Option<String> {
        let [across, up] = self.axes.map(|bins| bins.sums_per_bar());
        (across > 1.0 || up > 1.0).then(|| format!("{across}×{up} values a cell"))
    }
}
