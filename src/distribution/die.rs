//! From faces, rerolls, explosions and clamps to a pool of dice.

use super::bounds::Bounds;
use super::operator::{BinaryOp, Test};
use super::pool::{AddedDice, Keep, MemberGroup, Pool, PoolQuery, UnresolvedPool};
use super::table::Table;
use super::table_builder::{Lattice, TableBuilder};
use super::{Distribution, sums};
use crate::budget::Budget;
use crate::count::{self, Big, BitTest};
use crate::distribution::DiceProblem;
use crate::error::Result;

/// The faces from `low` to `high`, each of which appears `weight` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FaceRange {
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) weight: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reroll {
    Once,
    Repeatedly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

pub(crate) fn with_faces(faces: &[FaceRange], budget: &Budget) -> Result<Table> {
    let faces = || faces.iter().filter(|range| range.weight > 0);
    let bounds = Bounds::hull_of(faces().map(|range| Bounds {
        low: range.low,
        high: range.high,
    }))
    .ok_or(DiceProblem::NoFaces)?;
    let listed: f64 = faces()
        .map(|range| (range.high - range.low + 1) as f64)
        .sum();
    let ways = faces()
        .map(|range| Big::from(range.weight) * (range.high.abs_diff(range.low) + 1))
        .sum();
    budget.plan(listed * 20.0)?;
    let mut tally = TableBuilder::over(Lattice { bounds, step: 1 }, listed, &ways, budget)?;
    for range in faces() {
        let weight = Big::from(range.weight);
        for face in range.low..=range.high {
            budget.spend(tally.cost(0.0, 1.0, 1.0))?;
            tally.add(face, weight.as_words(), &[1])?;
        }
    }
    tally.into_table(budget)
}

/// The faces that pass a test, and those that fail it.
fn split(die: &Table, test: Test, budget: &Budget) -> Result<(Table, Table)> {
    let part =
        |passes: bool| die.filter_map(|face| (test.passes(face) == passes).then_some(face), budget);
    Ok((part(true)?, part(false)?))
}

fn weighted_sum(parts: [(&Table, &Big); 2], budget: &Budget) -> Result<Table> {
    let mut tally = TableBuilder::scattered(
        &parts
            .iter()
            .map(|&(table, factor)| table.ways() * factor)
            .sum(),
        budget,
    )?;
    parts
        .iter()
        .try_for_each(|(table, factor)| tally.add_table(table, factor, budget))?;
    tally.into_table(budget)
}

pub(crate) fn rerolled(die: &Table, reroll: Reroll, test: Test, budget: &Budget) -> Result<Table> {
    let (again, kept) = split(die, test, budget)?;
    match reroll {
        Reroll::Once => weighted_sum([(&kept, die.ways()), (die, again.ways())], budget),
        Reroll::Repeatedly if kept.len() == 0 => Err(DiceProblem::EndlessReroll.into()),
        Reroll::Repeatedly => Ok(kept),
    }
}

/// A die after its reroll, with what is still to happen to it.
#[derive(Clone)]
pub(crate) struct Die {
    pub(crate) faces: Table,
    pub(crate) explosion: Option<(Explosion, Test)>,
    /// `Min` or `Max` with a number, in order.
    pub(crate) clamps: Vec<(BinaryOp, i64)>,
}

/// How a pool is thrown, and how much of it the caller will look at.
#[derive(Clone, Copy)]
pub(crate) struct Throw {
    pub(crate) dice: u64,
    pub(crate) keep: Keep,
    /// Explosions are followed until less than two to the minus this is left.
    pub(crate) precision: usize,
    /// The members will only be added up, so it does not matter which die holds which pips.
    pub(crate) only_total: bool,
}

impl Die {
    pub(crate) fn pool(&self, throw: Throw, budget: &Budget) -> Result<Pool> {
        let like_dice = |die: Distribution| {
            Pool::of(
                vec![self.group(die, throw.dice, budget)?],
                throw.keep,
                budget,
            )
        };
        let Some((explosion, test)) = self.explosion else {
            return like_dice(self.faces.clone().into());
        };
        let (exploding, calm) = split(&self.faces, test, budget)?;
        let only_total = throw.only_total && throw.keep == Keep::All && self.clamps.is_empty();
        match explosion {
            _ if exploding.len() == 0 => like_dice(calm.into()),
            Explosion::Once if only_total => {
                let two_dice = sums::add(&exploding, &self.faces, budget)?;
                like_dice(
                    weighted_sum([(&calm, self.faces.ways()), (&two_dice, &Big::ONE)], budget)?
                        .into(),
                )
            }
            Explosion::Once => self.exploding_once(&exploding, &calm, throw, budget),
            _ if calm.len() == 0 => Err(DiceProblem::EndlessExplosion.into()),
            Explosion::Compounding if !only_total => {
                let precision = throw.precision + throw.dice.next_power_of_two().ilog2() as usize;
                let unclamped = Self {
                    clamps: Vec::new(),
                    ..self.clone()
                };
                let chain = unclamped.pool(
                    Throw {
                        dice: 1,
                        keep: Keep::All,
                        precision,
                        only_total: true,
                    },
                    budget,
                )?;
                let ceiling = self.ceiling(&exploding, &calm, throw, budget)?;
                Ok(like_dice(chain.read(PoolQuery::TOTAL, budget)?)?.with_ceiling(ceiling))
            }
            Explosion::Penetrating if only_total => {
                self.adding(&exploding.stretched(1, -1)?, &calm, throw, budget)
            }
            Explosion::Penetrating => self.penetrating(&exploding, &calm, throw, budget),
            Explosion::Adding | Explosion::Compounding => {
                self.adding(&exploding, &calm, throw, budget)
            }
        }
    }

    fn group(
        &self,
        die: impl Into<Distribution>,
        count: u64,
        budget: &Budget,
    ) -> Result<MemberGroup> {
        let clamp = |value: Bounds| {
            self.clamps.iter().fold(value, |value, &(side, limit)| {
                value.apply(side, Bounds::point(limit))
            })
        };
        let die = if self.clamps.is_empty() {
            die.into()
        } else {
            die.into().map(clamp, budget)?
        };
        Ok(MemberGroup { die, count })
    }

    /// Each chain is followed deep, but hardly ever are many of them long at once. The kept dice can
    /// only pass this sum with more explosions in all than the precision asks for.
    fn ceiling(
        &self,
        exploding: &Table,
        calm: &Table,
        throw: Throw,
        budget: &Budget,
    ) -> Result<Option<i64>> {
        let Some((exploded, calm)) = exploding.bounds().zip(calm.bounds()) else {
            return Ok(None);
        };
        if exploded.hull(calm).low < 0 || !self.clamps.is_empty() {
            return Ok(None);
        }
        let (kept, depth) = (
            throw.keep.within(0..throw.dice),
            depth(throw, exploding.ways(), self.faces.ways(), budget)?,
        );
        let most = i128::from(depth) * i128::from(exploded.high)
            + i128::from(kept.end - kept.start) * i128::from(calm.high);
        Ok(Bounds::new(0, most).known_high())
    }

    /// Every chain ends in a calm die, so the pool is n calm dice and j that exploded.
    fn adding(
        &self,
        exploding: &Table,
        calm: &Table,
        throw: Throw,
        budget: &Budget,
    ) -> Result<Pool> {
        let depth = depth(throw, exploding.ways(), self.faces.ways(), budget)?;
        let (exploded, calm) = (
            self.group(exploding.clone(), depth + 1, budget)?,
            self.group(calm.clone(), throw.dice, budget)?,
        );
        let deeper =
            UnresolvedPool::of(&[calm.clone(), exploded.clone()]).with_more(exploded.die.bounds());
        let total = budget.power(self.faces.ways(), throw.dice + depth)?;
        let mut pool = Pool::varying(
            vec![calm],
            total,
            Some(deeper),
            throw.keep,
            (depth + 1) as f64,
            budget,
        )?;
        let mut ways = budget.power(self.faces.ways(), depth)?;
        for count in 0..=depth {
            budget.spend(200.0 + 10.0 * count::word_count(&ways))?;
            pool.push(AddedDice {
                ways: ways.clone(),
                groups: vec![exploded.times(count)],
            });
            ways = ways * (throw.dice + count) / (self.faces.ways() * (count + 1));
        }
        Ok(pool)
    }

    /// Added dice differ from the first ones, so it matters how many chains were started.
    fn penetrating(
        &self,
        exploding: &Table,
        calm: &Table,
        throw: Throw,
        budget: &Budget,
    ) -> Result<Pool> {
        let (dice, depth) = (
            throw.dice,
            depth(throw, exploding.ways(), self.faces.ways(), budget)?,
        );
        let kind = |faces: &Table, shift| self.group(faces.stretched(1, shift)?, 0, budget);
        let (first_calm, first_exploded, added_calm, added_exploded) = (
            kind(calm, 0)?,
            kind(exploding, 0)?,
            kind(calm, -1)?,
            kind(exploding, -1)?,
        );
        let any_calm = first_calm.die.bounds().hull(added_calm.die.bounds());
        let any_exploded = first_exploded
            .die
            .bounds()
            .hull(added_exploded.die.bounds());
        let deeper = UnresolvedPool::new(vec![(any_calm, dice), (any_exploded, depth + 1)])
            .with_more(any_exploded);
        let total = budget.power(self.faces.ways(), dice + depth)?;
        let extras = (depth + 1) as f64 * (dice.min(depth) + 1) as f64;
        let mut pool = Pool::varying(Vec::new(), total, Some(deeper), throw.keep, extras, budget)?;
        for chains in 0..=dice.min(depth) {
            let mut ways =
                count::binomial(dice, chains) * budget.power(self.faces.ways(), depth - chains)?;
            for further in 0..=if chains == 0 { 0 } else { depth - chains } {
                budget.spend(400.0 + 10.0 * count::word_count(&ways))?;
                let first = [
                    first_calm.times(dice - chains),
                    first_exploded.times(chains),
                ];
                let added = [added_calm.times(chains), added_exploded.times(further)];
                pool.push(AddedDice {
                    ways: ways.clone(),
                    groups: [first, added].concat(),
                });
                ways = ways * (chains + further) / (self.faces.ways() * (further + 1));
            }
        }
        Ok(pool)
    }

    fn exploding_once(
        &self,
        exploding: &Table,
        calm: &Table,
        throw: Throw,
        budget: &Budget,
    ) -> Result<Pool> {
        let kind = |faces: &Table| self.group(faces.clone(), 0, budget);
        let (calm, exploded, added, dice) = (
            kind(calm)?,
            kind(exploding)?,
            kind(&self.faces)?,
            throw.dice,
        );
        let total = budget.power(self.faces.ways(), 2 * dice)?;
        let mut pool = Pool::varying(
            Vec::new(),
            total,
            None,
            throw.keep,
            (dice + 1) as f64,
            budget,
        )?;
        let mut ways = budget.power(self.faces.ways(), dice)?;
        for count in 0..=dice {
            budget.spend(300.0 + 10.0 * count::word_count(&ways))?;
            let groups = vec![
                calm.times(dice - count),
                exploded.times(count),
                added.times(count),
            ];
            pool.push(AddedDice {
                ways: ways.clone(),
                groups,
            });
            ways = ways * (dice - count) / (self.faces.ways() * (count + 1));
        }
        Ok(pool)
    }
}

/// How many explosions in all must be followed to leave less than the precision allows.
/// Their number has a negative binomial distribution.
fn depth(throw: Throw, exploding: &Big, faces: &Big, budget: &Budget) -> Result<u64> {
    let calm = faces - exploding;
    let expected = throw.dice as f64 * count::ratio_to_f64(exploding, &calm);
    // A rare explosion can carry most of the mean, so the rest must be small beside it as well.
    let precision = throw.precision + (-expected.log2() - 6.0).clamp(0.0, 256.0) as usize;
    let at_least = expected.max(
        precision as f64 / count::ratio_to_f64(&calm, exploding).ln_1p() * std::f64::consts::LN_2
            - 1.0,
    );
    let step_cost = 200.0
        + 12.0 * budget.words_for_bits((throw.dice as f64 + at_least) * count::log2(faces))?;
    budget.plan(at_least * step_cost)?;
    let mut total = budget.power(faces, throw.dice)?;
    let mut just_so_many = budget.power(&calm, throw.dice)?;
    let mut left = &total - &just_so_many;
    let mut depth = 0;
    while left.bit_len() + precision >= total.bit_len() {
        budget.spend(200.0 + 12.0 * count::word_count(&total))?;
        just_so_many = just_so_many * exploding * (throw.dice + depth) / (depth + 1);
        left = left * faces - &just_so_many;
        total *= faces;
        depth += 1;
    }
    Ok(depth)
}
