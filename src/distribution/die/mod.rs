//! From faces, rerolls, explosions and clamps to a pool of dice.

mod depth;
mod explosions;

use explosions::ExplodingDice;

use super::Distribution;
use super::bounds::Bounds;
use super::operator::{BinaryOp, FaceTest};
use super::pool::{Keep, MemberGroup, Pool};
use super::table::Table;
use super::table_builder::{Lattice, TableBuilder};
use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::DiceProblem;
use crate::error::Result;

/// The estimated cost of adding one listed face to a table.
const FACE_COST: f64 = 20.0;

/// The faces from `low` to `high`, each of which appears `weight` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FaceRange {
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) weight: u64,
}

impl FaceRange {
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds {
            low: self.low,
            high: self.high,
        }
    }

    /// The number of different faces.
    pub(crate) fn len(&self) -> u64 {
        self.high.abs_diff(self.low) + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reroll {
    Once,
    Repeatedly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Explosion {
    /// `!`: the added die is a member of the pool.
    Adding,
    /// `!!`: the added die joins the one that set it off.
    Compounding,
    /// `!p`: as `!`, and each added die counts one less.
    Penetrating,
    /// `xo`: the added die does not explode.
    Once,
}

/// The table of a die with these faces. Where ranges overlap, their weights add up.
pub(crate) fn with_faces(faces: &[FaceRange], budget: &Budget) -> Result<Table> {
    let ranges = || faces.iter().filter(|range| range.weight > 0);
    let bounds = Bounds::hull_of(ranges().map(FaceRange::bounds)).ok_or(DiceProblem::NoFaces)?;
    let mut face_count = 0.0;
    let mut ways = Big::ZERO;
    for range in ranges() {
        face_count += range.len() as f64;
        ways += Big::from(range.weight) * range.len();
    }
    budget.plan(face_count * FACE_COST)?;
    let lattice = Lattice { bounds, step: 1 };
    let mut builder = TableBuilder::on_lattice(lattice, face_count, &ways, budget)?;
    for range in ranges() {
        let weight = Big::from(range.weight);
        for face in range.low..=range.high {
            budget.spend(builder.cost(0.0, 1.0, 1.0))?;
            builder.add(face, weight.as_words(), &[1])?;
        }
    }
    builder.into_table(budget)
}

/// The faces that pass the test, and those that fail it.
fn partition(die: &Table, test: FaceTest, budget: &Budget) -> Result<(Table, Table)> {
    let passing = die.filter_map(|face| test.passes(face).then_some(face), budget)?;
    let failing = die.filter_map(|face| (!test.passes(face)).then_some(face), budget)?;
    Ok((passing, failing))
}

/// The counts of `a` times `a_weight`, plus those of `b` times `b_weight`.
fn mix(a: &Table, a_weight: &Big, b: &Table, b_weight: &Big, budget: &Budget) -> Result<Table> {
    let ways = a.ways() * a_weight + b.ways() * b_weight;
    let mut builder = TableBuilder::scattered(&ways, budget)?;
    builder.add_table(a, a_weight, budget)?;
    builder.add_table(b, b_weight, budget)?;
    builder.into_table(budget)
}

/// The table of a die that is rolled again when its face passes the test.
pub(crate) fn rerolled(
    die: &Table,
    reroll: Reroll,
    test: FaceTest,
    budget: &Budget,
) -> Result<Table> {
    let (rejected, kept) = partition(die, test, budget)?;
    match reroll {
        // Out of all pairs of rolls: a kept face and then any, or a rejected face and then this
        // one.
        Reroll::Once => mix(&kept, die.ways(), die, rejected.ways(), budget),
        Reroll::Repeatedly if kept.len() == 0 => Err(DiceProblem::EndlessReroll.into()),
        Reroll::Repeatedly => Ok(kept),
    }
}

/// A die after its reroll, with the modifiers that are still to be applied.
#[derive(Clone)]
pub(crate) struct Die {
    pub(crate) faces: Table,
    pub(crate) explosion: Option<(Explosion, FaceTest)>,
    /// The limits on each face, in the order of applying them: `Min` or `Max` with a number.
    pub(crate) clamps: Vec<(BinaryOp, i64)>,
}

/// How a pool is thrown, and how much of it the caller will look at.
#[derive(Clone, Copy)]
pub(crate) struct ThrowSetup {
    pub(crate) dice: u64,
    pub(crate) keep: Keep,
    /// Explosions are followed until the chance that is left is below `2^−precision`.
    pub(crate) precision: usize,
    /// Whether the members will only be added up, so that any pool with the same total will do.
    pub(crate) only_total: bool,
}

impl Die {
    /// The pool that a throw of these dice makes.
    pub(crate) fn pool(&self, throw: ThrowSetup, budget: &Budget) -> Result<Pool> {
        let Some((explosion, test)) = self.explosion else {
            return self.fixed_size_pool(self.faces.clone().into(), throw, budget);
        };
        let (exploding, stopping) = partition(&self.faces, test, budget)?;
        if exploding.len() == 0 {
            return self.fixed_size_pool(stopping.into(), throw, budget);
        }
        let dice = ExplodingDice {
            die: self,
            exploding,
            stopping,
            throw,
            budget,
        };
        dice.pool(explosion)
    }

    /// A pool with one member for each die thrown, distributed as `member` before the clamps.
    fn fixed_size_pool(
        &self,
        member: Distribution,
        throw: ThrowSetup,
        budget: &Budget,
    ) -> Result<Pool> {
        let group = self.clamped_group(member, throw.dice, budget)?;
        Pool::of(vec![group], throw.keep, budget)
    }

    /// A group of `count` members, distributed as `member` with this die's clamps applied.
    fn clamped_group(
        &self,
        member: Distribution,
        count: u64,
        budget: &Budget,
    ) -> Result<MemberGroup> {
        if self.clamps.is_empty() {
            return Ok(MemberGroup { die: member, count });
        }
        let die = member.map(|value| self.clamp(value), budget)?;
        Ok(MemberGroup { die, count })
    }

    fn clamp(&self, mut value: Bounds) -> Bounds {
        for &(operator, limit) in &self.clamps {
            value = value.apply(operator, Bounds::point(limit));
        }
        value
    }
}
