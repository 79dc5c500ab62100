//! A distribution, with what its values stand for: numbers, names or records.

use std::sync::Arc;

use super::bounds::Bounds;
use super::table::Table;
use super::{Chance, Distribution};
use crate::budget::pieces::sort_in_pieces;
use crate::budget::{Budget, Lease};
use crate::count::Big;
use crate::error::Result;

/// One result of a roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// A whole number. True is 1, and false is 0.
    Number(i64),
    /// A name such as `"hit"`, as it is first spelled, and without its quotes.
    Name(String),
    /// Every field with its value, which is a number or a name.
    Record(Vec<(String, Outcome)>),
}

/// The chance of each outcome of a roll, whether those are numbers, names or records. A clone
/// shares its counts.
///
/// ```
/// use oddsmith::{Budget, Outcome, Roll};
///
/// let roll = Roll::parse(r#"if d20 >= 16 then "hit" else "miss""#)?;
/// let outcomes = roll.outcomes(&Budget::default())?;
/// let (first, chance) = outcomes.iter().next().unwrap();
/// assert_eq!((first, chance.to_f64()), (Outcome::Name("hit".into()), 0.25));
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outcomes {
    pub(crate) distribution: Distribution,
    pub(crate) coding: Coding,
}

/// What the values of a distribution stand for.
#[derive(Clone, Debug)]
pub(crate) enum Coding {
    Numbers,
    /// A value is an index into the names. They are all that the text of the roll allows, in the
    /// order in which they are first written, so some may have no ways.
    Names(Arc<[String]>),
    /// A value is the index of a record.
    Records(Arc<RecordList>),
}

/// The records that can come up, ascending by their first field, then their second, and so on.
#[derive(Debug)]
pub(crate) struct RecordList {
    /// A record has at least one field.
    pub(crate) fields: Vec<RecordField>,
    /// The records end to end, each with a value for every field.
    pub(super) values: Vec<i64>,
    pub(super) _lease: Lease,
}

#[derive(Clone, Debug)]
pub(crate) struct RecordField {
    pub(crate) name: String,
    /// Numbers or names.
    pub(crate) coding: Coding,
}

impl Outcomes {
    /// Each possible outcome with its chance. Numbers ascend, names come in the order in which they
    /// are first written, and records ascend field by field.
    pub fn iter(&self) -> impl Iterator<Item = (Outcome, Chance)> {
        let values = self.distribution.table().values();
        values.map(|value| {
            let chance = self.distribution.chance_within(Bounds::point(value));
            (self.coding.outcome(value), chance)
        })
    }

    /// The chance of an outcome that passes the test.
    ///
    /// ```
    /// use oddsmith::{Budget, Outcome, Roll};
    ///
    /// let roll = Roll::parse("let p = 2d6; (sixes: count(p, 6), ones: count(p, 1))")?;
    /// let both = roll.outcomes(&Budget::default())?.chance(|outcome| {
    ///     let one = Some(&Outcome::Number(1));
    ///     outcome.field("sixes") == one && outcome.field("ones") == one
    /// });
    /// assert_eq!(both.fraction().to_string(), "1/18");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn chance(&self, test: impl Fn(&Outcome) -> bool) -> Chance {
        let table = self.distribution.table();
        let mut ways = Big::ZERO;
        for (index, value) in table.values().enumerate() {
            if test(&self.coding.outcome(value)) {
                ways += table.ways_at(index);
            }
        }
        Chance {
            ways,
            doubt: self.distribution.unresolved().0,
            total: self.distribution.total_ways().clone(),
        }
    }

    /// Sorts the records that `distribution`'s values stand for, and renumbers them in that order.
    /// `value_of` maps such a value and a field's index to that field's value.
    pub(crate) fn of_records(
        distribution: &Distribution,
        fields: Vec<RecordField>,
        value_of: impl Fn(i64, usize) -> i64,
        budget: &Budget,
    ) -> Result<Self> {
        const WORK_PER_VALUE: f64 = 150.0;
        let table = distribution.table();
        let width = fields.len();
        let value_count = table.len() as f64 * width as f64;
        budget.spend(value_count * WORK_PER_VALUE)?;
        let bytes = value_count * size_of::<i64>() as f64;
        let _unsorted = budget.lease(2.0 * bytes)?;
        let mut unsorted = Vec::with_capacity(value_count as usize);
        for index in table.values() {
            budget.work_off(width as f64 * WORK_PER_VALUE)?;
            unsorted.extend((0..width).map(|field| value_of(index, field)));
        }
        let record_at = |position: usize| &unsorted[position * width..][..width];
        let mut order = Vec::from_iter(0..table.len());
        sort_in_pieces(&mut order, &|&position| record_at(position), budget)?;

        let counts = table.cumulative().plain_counts(budget)?;
        let entries = (0..).zip(order.iter().map(|&position| counts.get(position)));
        let sorted = Table::from_ascending(entries, order.len(), table.width(), budget)?;
        let records = RecordList {
            fields,
            _lease: budget.lease(bytes)?,
            values: order.into_iter().flat_map(record_at).copied().collect(),
        };
        let total = distribution.total_ways().clone();
        Ok(Self {
            distribution: Distribution::with_rest(sorted, total, None, budget)?,
            coding: Coding::Records(Arc::new(records)),
        })
    }

    /// The marginal distribution of one field, out of the same total. The outcomes must be records.
    pub(crate) fn marginal(&self, field: usize, budget: &Budget) -> Result<Self> {
        let Coding::Records(records) = &self.coding else {
            unreachable!("only records have fields")
        };
        let field_of = |index: Bounds| match index.as_point() {
            Some(index) => Bounds::point(records.get(index)[field]),
            None => Bounds::ANY,
        };
        Ok(Self {
            distribution: self.distribution.map(field_of, budget)?,
            coding: records.fields[field].coding.clone(),
        })
    }
}

impl From<Distribution> for Outcomes {
    fn from(distribution: Distribution) -> Self {
        Self {
            distribution,
            coding: Coding::Numbers,
        }
    }
}

impl Outcome {
    /// The value of a record's field, whatever the letter case of its name.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Record(fields) = self else {
            return None;
        };
        let name = name.to_lowercase();
        let (_, value) = fields.iter().find(|(own, _)| own.to_lowercase() == name)?;
        Some(value)
    }
}

impl Coding {
    /// What one of the distribution's values stands for.
    pub(crate) fn outcome(&self, value: i64) -> Outcome {
        match self {
            Self::Numbers => Outcome::Number(value),
            Self::Names(names) => Outcome::Name(names[value as usize].clone()),
            Self::Records(records) => {
                let fields = records.fields.iter().zip(records.get(value));
                let named = |(field, &value): (&RecordField, &i64)| {
                    (field.name.clone(), field.coding.outcome(value))
                };
                Outcome::Record(fields.map(named).collect())
            }
        }
    }
}

impl RecordList {
    /// The value of each field, in the record that a value of the distribution stands for.
    pub(crate) fn get(&self, index: i64) -> &[i64] {
        let width = self.fields.len();
        &self.values[index as usize * width..][..width]
    }
}

/// Prints the outcome in dice notation: `7`, `"hit"` or `(hits: 2, suit: "hearts")`.
impl std::fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Name(name) => formatter.pad(&format!("\"{name}\"")),
            Self::Record(fields) => {
                let written = fields
                    .iter()
                    .map(|(name, value)| format!("{name}: {value}"));
                formatter.pad(&format!("({})", Vec::from_iter(written).join(", ")))
            }
        }
    }
}
