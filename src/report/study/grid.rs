//! Every throw of two dice, as the cells of a square.

use crate::distribution::ListedDice;
use crate::distribution::bounds::Bounds;
use crate::report::{SumRange, numbers};

/// A larger grid fits no screen.
const MAX_SIDES: u128 = 100;

pub(crate) struct ThrowGrid {
    /// The face of each row and column. A face comes as often as its weight says, so that all the
    /// cells are equally likely.
    pub(crate) sides: Vec<i64>,
}

impl ThrowGrid {
    /// `None` unless there are two dice, with few enough sides.
    pub(crate) fn of(dice: &ListedDice) -> Option<Self> {
        let repeated = |(face, weight)| std::iter::repeat_n(face, weight as usize);
        (dice.count == 2 && dice.faces.total() <= MAX_SIDES).then(|| Self {
            sides: dice.faces.iter().flat_map(repeated).collect(),
        })
    }

    /// The most characters of a face or a sum.
    pub(crate) fn text_width(&self) -> usize {
        let [low, high] = [self.sides[0], self.sides[self.sides.len() - 1]];
        let (low, high) = (low.min(2 * low), high.max(2 * high));
        numbers::max_width(Bounds { low, high })
    }

    /// How many cells make one of `sums`, as `6 of 36 throws make 7`.
    pub(crate) fn describe(&self, sums: SumRange) -> String {
        let sides = &self.sides;
        let cells = sides.iter().flat_map(|a| sides.iter().map(move |b| a + b));
        let lit = cells.filter(|&sum| sums.contains(sum)).count();
        let verb = if lit == 1 { "makes" } else { "make" };
        format!("{lit} of {} throws {verb} {sums}", sides.len().pow(2))
    }
}
