//! The joint distribution of two fields, from which the exact chance of a cell is quick to read.

use super::RecordAnswer;
use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::distribution::{Chance, Distribution};
use crate::error::Result;
use crate::report::any_answer::{AnyAnswer, doubtful_chance};

/// The indices of the two axes, in every array that has an item for each.
pub(crate) const ACROSS: usize = 0;
pub(crate) const UP: usize = 1;

/// Bounds on the value of each of the two fields.
pub(crate) type FieldBounds = [Bounds; 2];

#[derive(Debug)]
pub(crate) struct Joint {
    /// The indices of the two fields in the records.
    pub(crate) fields: [usize; 2],
    /// Each of the two fields on its own: its marginal distribution.
    pub(crate) margins: [AnyAnswer; 2],
    /// A pair's value is its index in the outer margin, times the length of the inner one, plus
    /// its index in that.
    pub(crate) pairs: Distribution,
    /// The axis with fewer values, since the chance of a region takes a step for each of those.
    outer: usize,
}

impl Joint {
    /// Reduces each record to its pair of `fields`, numbered as `pairs` describes.
    pub(crate) fn new(answer: &RecordAnswer, fields: [usize; 2], budget: &Budget) -> Result<Self> {
        let margins = fields.map(|field| answer.margins[field].clone());
        let tables = margins
            .each_ref()
            .map(|margin| margin.distribution().table());
        let outer = if tables[ACROSS].len() <= tables[UP].len() {
            ACROSS
        } else {
            UP
        };
        let to_pair = |index: Bounds| match index.as_point() {
            Some(index) => Bounds::point(pair_of(answer.records.get(index), fields, tables, outer)),
            None => Bounds::ANY,
        };
        let pairs = answer.distribution.map(to_pair, budget)?;
        Ok(Self {
            fields,
            margins,
            pairs,
            outer,
        })
    }

    pub(crate) fn field_name(&self, axis: usize) -> &str {
        self.margins[axis]
            .field()
            .expect("a margin is that of a field")
    }

    /// The possible values of one field.
    pub(crate) fn table(&self, axis: usize) -> &Table {
        self.margins[axis].distribution().table()
    }

    /// The value of `pairs` that stands for `record`.
    pub(crate) fn pair_of(&self, record: &[i64]) -> i64 {
        let tables = [ACROSS, UP].map(|axis| self.table(axis));
        pair_of(record, self.fields, tables, self.outer)
    }

    /// The values of the two fields that a value of `pairs` stands for.
    pub(crate) fn values_of(&self, pair: i64) -> [i64; 2] {
        let inner_len = self.table(1 - self.outer).len() as i64;
        [ACROSS, UP].map(|axis| {
            let position = if axis == self.outer {
                pair / inner_len
            } else {
                pair % inner_len
            };
            self.table(axis).value(position as usize)
        })
    }

    pub(crate) fn chance(&self, region: FieldBounds) -> Chance {
        self.chance_in(&self.pairs, region)
    }

    /// The chance of a region in another distribution of pairs, such as a tally of samples.
    pub(crate) fn chance_in(&self, pairs: &Distribution, region: FieldBounds) -> Chance {
        let inner = 1 - self.outer;
        let inner_len = self.table(inner).len() as i64;
        let inner_positions = self.table(inner).indices(region[inner]);
        let table = pairs.table();
        let mut ways = Big::ZERO;
        for position in self.table(self.outer).indices(region[self.outer]) {
            let index_at = |inner_position: usize| {
                table.count_below(position as i64 * inner_len + inner_position as i64)
            };
            ways += table.ways_in(index_at(inner_positions.start)..index_at(inner_positions.end));
        }
        doubtful_chance(ways, pairs)
    }
}

/// The value that stands for two `fields` of `record`, whose possible values are in `tables`.
fn pair_of(record: &[i64], fields: [usize; 2], tables: [&Table; 2], outer: usize) -> i64 {
    let inner = 1 - outer;
    let position = |axis: usize| tables[axis].count_below(record[fields[axis]]) as i64;
    position(outer) * tables[inner].len() as i64 + position(inner)
}
