//! AnyDice's built-in functions.

use std::sync::Arc;

use super::cuts::{Cuts, ExplosionCut};
use super::dice::Dice;
use super::interpreter::ProgramSettings;
use super::operators::combine;
use super::pools;
use super::sequence::Sequence;
use super::tree::{ParameterType, PositionOrder};
use super::value::Datum;
use crate::budget::Budget;
use crate::count::{self, Big, Word};
use crate::distribution::operator::{BinaryOp, in_range};
use crate::distribution::table::Table;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;

const WORK_PER_SORTED_MEMBER: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ProgramBuiltin {
    Absolute,
    Contains,
    Count,
    Explode,
    /// The sum of the kept members. The number is how many sets of dice are pooled.
    Keep(Kept, usize),
    /// `Max` or `Min` of two values.
    Extreme(BinaryOp),
    Maximum,
    Reverse,
    Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kept {
    Highest,
    Middle,
    Lowest,
}

const BUILTINS: [(&str, ProgramBuiltin); 16] = [
    ("absolute ?", ProgramBuiltin::Absolute),
    ("? contains ?", ProgramBuiltin::Contains),
    ("count ? in ?", ProgramBuiltin::Count),
    ("explode ?", ProgramBuiltin::Explode),
    ("highest ? of ?", ProgramBuiltin::Keep(Kept::Highest, 1)),
    (
        "highest ? of ? and ?",
        ProgramBuiltin::Keep(Kept::Highest, 2),
    ),
    (
        "highest ? of ? and ? and ?",
        ProgramBuiltin::Keep(Kept::Highest, 3),
    ),
    ("middle ? of ?", ProgramBuiltin::Keep(Kept::Middle, 1)),
    ("lowest ? of ?", ProgramBuiltin::Keep(Kept::Lowest, 1)),
    ("lowest ? of ? and ?", ProgramBuiltin::Keep(Kept::Lowest, 2)),
    (
        "lowest ? of ? and ? and ?",
        ProgramBuiltin::Keep(Kept::Lowest, 3),
    ),
    ("highest of ? and ?", ProgramBuiltin::Extreme(BinaryOp::Max)),
    ("lowest of ? and ?", ProgramBuiltin::Extreme(BinaryOp::Min)),
    ("maximum of ?", ProgramBuiltin::Maximum),
    ("reverse ?", ProgramBuiltin::Reverse),
    ("sort ?", ProgramBuiltin::Sort),
];

impl ProgramBuiltin {
    pub(super) fn with_signature(words: &str) -> Option<Self> {
        let (_, builtin) = BUILTINS.iter().find(|(own, _)| *own == words)?;
        Some(*builtin)
    }

    pub(super) fn signatures<'a>() -> impl Iterator<Item = &'a str> {
        BUILTINS.iter().map(|&(words, _)| words)
    }

    /// The type of each parameter. A built-in that takes `Anything` deals with dice itself, which
    /// is faster than a call for each outcome.
    pub(super) fn parameters(self) -> &'static [ParameterType] {
        use ParameterType::{Anything, Dice, Number, Sequence};
        match self {
            Self::Absolute => &[Number],
            Self::Contains => &[Sequence, Number],
            Self::Count => &[Sequence, Sequence],
            Self::Explode | Self::Maximum => &[Dice],
            Self::Keep(_, sets) => &[Number, Dice, Dice, Dice][..=sets],
            Self::Extreme(_) => &[Anything, Anything],
            Self::Reverse | Self::Sort => &[Anything],
        }
    }

    /// Runs the built-in once, on `arguments` that have the types of its parameters.
    pub(super) fn run(
        self,
        arguments: &[Datum],
        settings: ProgramSettings,
        cuts: &mut Cuts,
        budget: &Budget,
    ) -> Result<Datum> {
        Ok(match (self, arguments) {
            (Self::Absolute, [Datum::Number(number)]) => Datum::Number(number.abs()),
            (Self::Contains, [Datum::Sequence(sequence), Datum::Number(number)]) => {
                Datum::Number(sequence.contains(*number, budget)?.into())
            }
            (Self::Count, [Datum::Sequence(values), Datum::Sequence(sequence)]) => {
                Datum::Number(sequence.count_matches(values, budget)?)
            }
            (Self::Explode, [Datum::Dice(dice)]) => {
                let depth = settings.explode_depth;
                let faces = dice.plain_faces().filter(|_| dice.count() == 1);
                if !dice.is_empty() {
                    cuts.explosion.get_or_insert(ExplosionCut { depth, faces });
                }
                Dice::one(exploded(dice.total(budget)?, depth, budget)?)
            }
            (Self::Keep(kept, _), [Datum::Number(count), sets @ ..]) => {
                Dice::one(sum_of_kept(kept, *count, sets, budget)?)
            }
            (Self::Extreme(op), [first, second]) => extreme(op, first, second, budget)?,
            (Self::Maximum, [Datum::Dice(dice)]) => {
                let highest = dice.die().bounds().map_or(0, |faces| faces.high);
                Datum::Number(in_range(i128::from(highest) * i128::from(dice.count()))?)
            }
            // Each throw is summed, in whatever order its members are.
            (Self::Reverse | Self::Sort, [Datum::Dice(dice)]) => {
                Dice::one(dice.total(budget)?.clone())
            }
            (Self::Reverse | Self::Sort, [Datum::Number(number)]) => {
                Sequence::of([*number].into_iter(), budget)?
            }
            (Self::Reverse, [Datum::Sequence(sequence)]) => {
                Sequence::of(sequence.members()?.iter().rev().copied(), budget)?
            }
            (Self::Sort, [Datum::Sequence(sequence)]) => {
                sorted(sequence.members()?, settings.order, budget)?
            }
            _ => unreachable!("the arguments have been converted"),
        })
    }
}

/// The higher or the lower of two totals, as `op` says: a number, or a die if either is dice.
fn extreme(op: BinaryOp, first: &Datum, second: &Datum, budget: &Budget) -> Result<Datum> {
    if let (Some(first), Some(second)) = (first.summed(budget)?, second.summed(budget)?) {
        return op.apply(first, second).map(Datum::Number);
    }
    let first = first.to_dice(budget)?;
    let second = second.to_dice(budget)?;
    combine(first.total(budget)?, op, second.total(budget)?, budget).map(Dice::one)
}

fn sorted(members: &[i64], order: PositionOrder, budget: &Budget) -> Result<Datum> {
    budget.spend(WORK_PER_SORTED_MEMBER * members.len() as f64)?;
    let mut sorted = members.to_vec();
    sorted.sort_unstable();
    if order == PositionOrder::HighestFirst {
        sorted.reverse();
    }
    Sequence::of(sorted.into_iter(), budget)
}

/// The sum of `count` members, chosen by `kept`, of one pool made of all the `sets` of dice.
fn sum_of_kept(kept: Kept, count: i64, sets: &[Datum], budget: &Budget) -> Result<Table> {
    let sets = sets.iter().map(|set| set.to_dice(budget));
    let sets = sets.collect::<Result<Vec<_>>>()?;
    if sets.iter().any(|dice| dice.is_empty()) {
        return Table::empty(budget);
    }
    let size: u64 = sets.iter().map(|dice| dice.count()).sum();
    let count = count.clamp(0, size as i64) as u64;
    if let [only] = &sets[..]
        && count == size
    {
        return only.total(budget).cloned();
    }
    let pool = pools::pool_of(&Vec::from_iter(sets.iter().map(Arc::as_ref)), budget)?;
    let first_rank = match kept {
        Kept::Highest => 0,
        Kept::Middle => (size - count) / 2,
        Kept::Lowest => size - count,
    };
    let query = pools::query_of_ranks(&(first_rank..first_rank + count), size);
    Ok(pool.read(&query, budget)?.table().clone())
}

/// The table of `die` when its highest face is rolled again and added, at most `depth` times.
fn exploded(die: &Table, depth: u64, budget: &Budget) -> Result<Table> {
    let Some(top_index) = die.len().checked_sub(1) else {
        return Ok(die.clone());
    };
    let top = die.value(top_index);
    in_range(i128::from(top) * i128::from(depth + 1))?;
    let total = budget.power(die.ways(), depth + 1)?;
    let mut builder = TableBuilder::scattered(&total, budget)?;
    let outcomes = (depth + 1) as f64 * die.len() as f64;
    let width = count::word_count(&total);
    let cost = builder.cost(outcomes, die.width(), width) + 50.0 + 4.0 * width;
    budget.plan(outcomes * cost)?;
    // The builder grows bit by bit, and the table is then made beside it.
    budget.check_room(2.0 * outcomes * width * size_of::<Word>() as f64)?;
    // The ways to explode `explosions` times, times the ways of the dice that are then not thrown.
    let mut factor: Big = &total / die.ways();
    for explosions in 0..=depth {
        let is_last = explosions == depth;
        for index in 0..top_index + usize::from(is_last) {
            budget.spend(cost)?;
            let sum = in_range(i128::from(top * explosions as i64) + i128::from(die.value(index)))?;
            builder.add(sum, die.ways_at(index).as_words(), factor.as_words())?;
        }
        budget.spend(cost)?;
        factor = factor / die.ways() * die.ways_at(top_index);
    }
    builder.into_table(budget)
}
