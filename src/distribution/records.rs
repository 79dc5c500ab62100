//! Interns records, so that a table of numbers can hold a record as its index in a list.
//!
//! Equal records have equal indices, and 0 is the record whose fields are all 0.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::bounds::Bounds;
use super::operator::{BinaryOp, LARGEST};
use super::sums;
use super::table::Table;
use super::table_builder::TableBuilder;
use crate::budget::{Budget, Lease};
use crate::error::Result;

/// A record's place in the list and in the index, which are half empty after they double.
const BYTES_PER_RECORD: f64 = 100.0;
const WORK_PER_RECORD: f64 = 100.0;
/// The extra work for a record that is new, and so misses the processor's cache.
const WORK_PER_NEW_RECORD: f64 = 200.0;

/// The records that one evaluation has met. Clones share one list.
#[derive(Clone, Debug)]
pub(crate) struct Records(Rc<RefCell<List>>);

#[derive(Debug)]
struct List {
    /// The value of each field by its number, without the zeros at the end.
    records: IndexSet<Box<[i64]>, FxBuildHasher>,
    lease: Lease,
}

/// Reads one field of the records in a list.
#[derive(Clone, Debug)]
pub(crate) struct FieldReader {
    records: Records,
    number: usize,
}

impl Records {
    pub(crate) fn new(budget: &Budget) -> Result<Self> {
        let list = List {
            records: IndexSet::from_iter([Box::default()]),
            lease: budget.lease(0.0)?,
        };
        Ok(Self(Rc::new(RefCell::new(list))))
    }

    /// The index of the record whose fields have these values.
    pub(crate) fn index_of(&self, values: &[i64], budget: &Budget) -> Result<i64> {
        let length = values
            .iter()
            .rposition(|&value| value != 0)
            .map_or(0, |last| last + 1);
        let values = &values[..length];
        budget.spend(WORK_PER_RECORD + size_of_val(values) as f64)?;
        let list = &mut *self.0.borrow_mut();
        if let Some(index) = list.records.get_index_of(values) {
            return Ok(index as i64);
        }
        budget.spend(WORK_PER_NEW_RECORD)?;
        list.lease
            .grow(BYTES_PER_RECORD + size_of_val(values) as f64)?;
        Ok(list.records.insert_full(values.into()).0 as i64)
    }

    /// The values of a record's fields, without the zeros at the end.
    pub(crate) fn values(&self, index: i64) -> Vec<i64> {
        self.0.borrow().records[index as usize].to_vec()
    }

    pub(crate) fn value(&self, index: i64, field: usize) -> i64 {
        let list = self.0.borrow();
        list.records[index as usize]
            .get(field)
            .copied()
            .unwrap_or(0)
    }

    pub(crate) fn field(&self, number: usize) -> FieldReader {
        let records = self.clone();
        FieldReader { records, number }
    }

    /// The index of the record `index` with `field` set to `value`.
    pub(crate) fn with_field(
        &self,
        index: i64,
        field: usize,
        value: i64,
        budget: &Budget,
    ) -> Result<i64> {
        let mut values = self.values(index);
        values.resize(values.len().max(field + 1), 0);
        values[field] = value;
        self.index_of(&values, budget)
    }

    /// The index of the field-by-field sum of the records `left` and `right`.
    pub(crate) fn sum(&self, left: i64, right: i64, budget: &Budget) -> Result<i64> {
        let mut values = self.values(left);
        let added = self.values(right);
        values.resize(values.len().max(added.len()), 0);
        for (value, added) in values.iter_mut().zip(added) {
            *value = BinaryOp::Add.apply(*value, added)?;
        }
        self.index_of(&values, budget)
    }

    /// The index of the record `index` with every field multiplied by `factor`.
    pub(crate) fn scaled(&self, index: i64, factor: i64, budget: &Budget) -> Result<i64> {
        let mut values = self.values(index);
        for value in &mut values {
            *value = BinaryOp::Multiply.apply(*value, factor)?;
        }
        self.index_of(&values, budget)
    }

    /// Fails if `count` new records cannot fit in memory.
    pub(crate) fn check_room(count: f64, budget: &Budget) -> Result<()> {
        // A table of them takes about as much again, and the final list once more.
        budget.check_room(3.0 * count * BYTES_PER_RECORD)
    }

    /// The sum of two independent rolls of records. They are packed into integers, a digit to each
    /// field, and those are added by the fastest method. `None` if the integers would be too large.
    pub(crate) fn packed_sum(
        &self,
        left: &Table,
        right: &Table,
        budget: &Budget,
    ) -> Result<Option<Table>> {
        let Some(digits) = self.digits_of_sum(left, right, budget)? else {
            return Ok(None);
        };
        let pack = |table: &Table, side: usize| {
            let packed = |index| {
                let places = digits.iter().enumerate();
                places
                    .map(|(field, digit)| {
                        (self.value(index, field) - digit.least[side]) * digit.place_value
                    })
                    .sum()
            };
            table.filter_map(|index| Some(packed(index)), budget)
        };
        let sums = sums::add(&pack(left, 0)?, &pack(right, 1)?, budget)?;
        Self::check_room(sums.len() as f64, budget)?;
        let mut builder = TableBuilder::scattered(sums.ways(), budget)?;
        for (position, sum) in sums.values().enumerate() {
            let value = |digit: &FieldDigit| {
                let above_least = sum / digit.place_value % digit.radix;
                BinaryOp::Add.apply(digit.least[0] + digit.least[1], above_least)
            };
            let values = digits.iter().map(value).collect::<Result<Vec<_>>>()?;
            builder.add(
                self.index_of(&values, budget)?,
                sums.ways_at(position).as_words(),
                &[1],
            )?;
        }
        builder.into_table(budget).map(Some)
    }

    /// The mixed-radix digit of each field, wide enough for any sum. `None` if they do not all fit.
    fn digits_of_sum(
        &self,
        left: &Table,
        right: &Table,
        budget: &Budget,
    ) -> Result<Option<Vec<FieldDigit>>> {
        let length = |index: i64| self.0.borrow().records[index as usize].len();
        let field_count = left
            .values()
            .chain(right.values())
            .map(length)
            .max()
            .unwrap_or(0);
        budget.spend(20.0 * (left.len() + right.len()) as f64 * field_count as f64)?;
        let mut digits = Vec::new();
        let mut place_value: i64 = 1;
        for field in 0..field_count {
            let [left, right] = [left, right].map(|table| {
                let values = table
                    .values()
                    .map(|index| Bounds::point(self.value(index, field)));
                Bounds::hull_of(values).unwrap_or(Bounds::point(0))
            });
            let radix = (left.high - left.low) + (right.high - right.low) + 1;
            digits.push(FieldDigit {
                least: [left.low, right.low],
                radix,
                place_value,
            });
            place_value = place_value.saturating_mul(radix);
        }
        Ok((place_value < LARGEST).then_some(digits))
    }
}

/// The place of one field in a packed record.
struct FieldDigit {
    /// The field's least value in each of the two terms.
    least: [i64; 2],
    radix: i64,
    place_value: i64,
}

impl FieldReader {
    pub(crate) fn of(&self, index: i64) -> i64 {
        self.records.value(index, self.number)
    }

    /// Bounds on the field's value: exact if `index` is one record, and otherwise unbounded.
    pub(crate) fn of_bounds(&self, index: Bounds) -> Bounds {
        index
            .as_point()
            .map_or(Bounds::ANY, |index| Bounds::point(self.of(index)))
    }
}

/// Fields are compared by number alone, since one evaluation has one list of records.
impl PartialEq for FieldReader {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for FieldReader {}
