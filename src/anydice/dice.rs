//! AnyDice's dice value, a number of like dice, and the operator `d` that makes one.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHasher;

use super::value::Datum;
use crate::budget::Budget;
use crate::count::{Big, Word};
use crate::distribution::bounds::Bounds;
use crate::distribution::cumulative::DiceShape;
use crate::distribution::mixture::{Mixture, Weight};
use crate::distribution::pool::{CountedPool, Keep, MemberKind, Query, RolledPool};
use crate::distribution::table::Table;
use crate::distribution::table_builder::{Lattice, TableBuilder};
use crate::distribution::{Distribution, sums};
use crate::error::Result;

/// The memory of a `Dice` and its table, whatever their size.
const FIXED_BYTES: f64 = 400.0;

#[derive(Debug)]
pub(super) struct Dice {
    /// The number of dice: at least 1, unless the die is empty.
    count: u64,
    die: Table,
    total: OnceLock<Table>,
    content_hash: OnceLock<u64>,
}

impl Dice {
    pub(super) fn new(count: u64, die: Table) -> Arc<Self> {
        Arc::new(Self {
            count: if die.len() == 0 { 0 } else { count },
            die,
            total: OnceLock::new(),
            content_hash: OnceLock::new(),
        })
    }

    /// The value that is one die with this table.
    pub(super) fn one(die: Table) -> Datum {
        Datum::Dice(Self::new(1, die))
    }

    pub(super) fn empty(budget: &Budget) -> Result<Datum> {
        Ok(Self::one(Table::empty(budget)?))
    }

    /// One die whose only face is `face`.
    pub(super) fn sure(face: i64, budget: &Budget) -> Result<Arc<Self>> {
        Ok(Self::new(1, Table::single(face, &Big::ONE, budget)?))
    }

    /// One die with these faces. A face that is listed twice is twice as likely.
    pub(super) fn with_faces(faces: &[i64], budget: &Budget) -> Result<Arc<Self>> {
        let Some(bounds) = Bounds::hull_of(faces.iter().copied().map(Bounds::point)) else {
            return Ok(Self::new(0, Table::empty(budget)?));
        };
        let lattice = Lattice { bounds, step: 1 };
        let mut builder =
            TableBuilder::on_lattice(lattice, faces.len() as f64, &faces.len().into(), budget)?;
        for &face in faces {
            budget.spend(builder.cost(0.0, 1.0, 1.0))?;
            builder.add(face, &[1], &[1])?;
        }
        Ok(Self::new(1, builder.into_table(budget)?))
    }

    /// The prefix `d`: a die with the faces 1 to a number, or with the members of a sequence.
    pub(super) fn of(faces: &Datum, budget: &Budget) -> Result<Arc<Self>> {
        match *faces {
            Datum::Number(0) => Self::sure(0, budget),
            Datum::Number(top) => {
                let shape = DiceShape {
                    dice: 1,
                    faces: top.unsigned_abs(),
                };
                let die = Table::of_dice(shape, top.min(1).into(), budget)?;
                Ok(Self::new(1, die))
            }
            Datum::Sequence(_) | Datum::Dice(_) => faces.to_faces(budget),
        }
    }

    /// `count d faces`. A count that is itself dice gives one die, the total.
    pub(super) fn several(count: &Datum, faces: &Datum, budget: &Budget) -> Result<Datum> {
        let dice = Self::of(faces, budget)?;
        if dice.is_empty() {
            return Ok(Datum::Dice(dice));
        }
        let Some(count) = count.summed(budget)? else {
            let counts = count.to_dice(budget)?;
            let sum = rolled_sum(counts.total(budget)?, dice.total(budget)?, budget)?;
            return Ok(Self::one(sum));
        };
        let dice = match count.unsigned_abs() {
            0 => Self::sure(0, budget)?,
            1 => dice,
            several => Self::new(several, dice.total(budget)?.clone()),
        };
        Ok(Datum::Dice(if count < 0 {
            dice.negated(budget)?
        } else {
            dice
        }))
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn die(&self) -> &Table {
        &self.die
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The table of the sum of all the dice. It is computed once.
    pub(super) fn total(&self, budget: &Budget) -> Result<&Table> {
        if self.count <= 1 {
            return Ok(&self.die);
        }
        if let Some(total) = self.total.get() {
            return Ok(total);
        }
        let total = sums::repeated(&self.die, self.count, budget)?;
        Ok(self.total.get_or_init(|| total))
    }

    pub(super) fn negated(&self, budget: &Budget) -> Result<Arc<Self>> {
        Ok(Self::new(self.count, self.die.negated(budget)?))
    }

    /// The number n, if the die has the faces 1 to n, once each.
    pub(super) fn plain_faces(&self) -> Option<i64> {
        let faces = self.die.len() as i64;
        let Bounds { low, high } = self.die.bounds()?;
        let is_plain = low == 1 && high == faces && *self.die.ways() == Big::from(self.die.len());
        is_plain.then_some(faces)
    }

    pub(super) fn bytes(&self) -> f64 {
        let bytes_of =
            |table: &Table| table.len() as f64 * (table.width() + 2.0) * size_of::<Word>() as f64;
        FIXED_BYTES + bytes_of(&self.die) + self.total.get().map_or(0.0, bytes_of)
    }

    fn content_hash(&self) -> u64 {
        *self.content_hash.get_or_init(|| {
            let mut hasher = FxHasher::default();
            self.count.hash(&mut hasher);
            for face in self.die.entries() {
                face.hash(&mut hasher);
            }
            hasher.finish()
        })
    }
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.count == other.count && self.die.entries().eq(other.die.entries()))
    }
}

impl Eq for Dice {}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.content_hash());
    }
}

/// The total of a rolled number of dice. A negative number negates them.
fn rolled_sum(counts: &Table, die: &Table, budget: &Budget) -> Result<Table> {
    let sum_for = |counts: &Table| -> Result<Distribution> {
        let pool = RolledPool::Counted(CountedPool {
            count: counts.clone().into(),
            member: MemberKind::Roll(die.clone().into()),
            keep: Keep::All,
            // Nothing explodes.
            precision: 0,
        });
        pool.read(&Query::TOTAL, budget)
    };
    let Some(bounds) = counts.bounds() else {
        return Table::empty(budget);
    };
    if bounds.low >= 0 {
        return Ok(sum_for(counts)?.table().clone());
    }
    let mut mixture = Mixture::new(budget)?;
    let negative = counts.filter_map(|count| (count < 0).then_some(-count), budget)?;
    let negated_sum = sum_for(&negative)?.negated(budget)?;
    let weight = Weight::new(negative.ways(), counts.ways());
    mixture.add(weight, &negated_sum, budget)?;
    if bounds.high >= 0 {
        let others = counts.filter_map(|count| (count >= 0).then_some(count), budget)?;
        let weight = Weight::new(others.ways(), counts.ways());
        mixture.add(weight, &sum_for(&others)?, budget)?;
    }
    Ok(mixture.finish(budget)?.table().clone())
}
