//! Pools of dice that explode.
//!
//! A die and the dice that it adds form a chain: some that explode, and then one that stops. A pool
//! is a mixture of cases, one for each number of explosions up to a depth. Deeper cases are left
//! unresolved.

use super::depth::explosion_depth;
use super::{Die, Explosion, ThrowSetup, mix};
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::distribution::bounds::Bounds;
use crate::distribution::pool::{AddedDice, Keep, MemberGroup, Pool, Query, UnresolvedPool};
use crate::distribution::table::Table;
use crate::distribution::{DiceProblem, sums};
use crate::error::Result;

/// A throw of dice that have at least one face that explodes.
pub(super) struct ExplodingDice<'a> {
    pub(super) die: &'a Die,
    /// The faces that add a die.
    pub(super) exploding: Table,
    /// The faces that end a chain.
    pub(super) stopping: Table,
    pub(super) throw: ThrowSetup,
    pub(super) budget: &'a Budget,
}

impl ExplodingDice<'_> {
    /// The pool that the throw makes with this kind of explosion.
    pub(super) fn pool(mut self, explosion: Explosion) -> Result<Pool> {
        if explosion != Explosion::Once && self.stopping.len() == 0 {
            return Err(DiceProblem::EndlessExplosion.into());
        }
        // If all dice are just added up, only their total must be right, which is cheaper.
        let only_total =
            self.throw.only_total && self.throw.keep == Keep::All && self.die.clamps.is_empty();
        match explosion {
            Explosion::Once if only_total => self.total_exploding_once(),
            Explosion::Once => self.exploding_once(),
            Explosion::Adding => self.adding(),
            Explosion::Compounding if only_total => self.adding(),
            Explosion::Compounding => self.compounding(),
            Explosion::Penetrating if only_total => {
                // Subtract the 1 from the die that explodes, in place of the die that it adds.
                self.exploding = self.exploding.stretched(1, -1)?;
                self.adding()
            }
            Explosion::Penetrating => self.penetrating(),
        }
    }

    /// The ways for one die to show any face.
    fn all_ways(&self) -> &Big {
        self.die.faces.ways()
    }

    /// The ways for `dice` dice to show any faces.
    fn all_ways_of(&self, dice: u64) -> Result<Big> {
        self.budget.power(self.all_ways(), dice)
    }

    /// The most explosions that are followed, among all the dice.
    fn depth(&self) -> Result<u64> {
        let exploding = self.exploding.ways();
        explosion_depth(self.throw, exploding, self.all_ways(), self.budget)
    }

    /// A group of `count` members that show one of these faces, clamped.
    fn group(&self, faces: Table, count: u64) -> Result<MemberGroup> {
        self.die.clamped_group(faces.into(), count, self.budget)
    }

    /// The pool for `!`. A case is the n dice that stop the n chains, and j dice that exploded. The
    /// j can be shared among the chains in C(n + j − 1, j) ways.
    ///
    /// Here and below, a case that rolls fewer dice than the deepest one is weighted by the ways of
    /// the dice that it lacks, so that all cases have the same total.
    fn adding(&self) -> Result<Pool> {
        let ThrowSetup { dice, keep, .. } = self.throw;
        let depth = self.depth()?;
        let exploded = self.group(self.exploding.clone(), depth + 1)?;
        let stopped = self.group(self.stopping.clone(), dice)?;
        let deeper = UnresolvedPool::of(&[stopped.clone(), exploded.clone()])
            .with_more(exploded.die.bounds());
        let total = self.all_ways_of(dice + depth)?;
        let cases = (depth + 1) as f64;
        let mut pool = Pool::varying(vec![stopped], total, Some(deeper), keep, cases, self.budget)?;

        let mut ways = self.all_ways_of(depth)?;
        for explosions in 0..=depth {
            self.add_case(&mut pool, vec![exploded.with_count(explosions)], &ways)?;
            ways = ways * (dice + explosions) / (self.all_ways() * (explosions + 1));
        }
        Ok(pool)
    }

    /// The pool for `!p`. Added dice count one less than the first ones, so a case also fixes how
    /// many of the first dice exploded.
    fn penetrating(&self) -> Result<Pool> {
        let ThrowSetup { dice, keep, .. } = self.throw;
        let depth = self.depth()?;
        let first_stopped = self.group(self.stopping.clone(), 0)?;
        let first_exploded = self.group(self.exploding.clone(), 0)?;
        let added_stopped = self.group(self.stopping.stretched(1, -1)?, 0)?;
        let added_exploded = self.group(self.exploding.stretched(1, -1)?, 0)?;

        let hull = |a: &MemberGroup, b: &MemberGroup| a.die.bounds().hull(b.die.bounds());
        let any_stopped = hull(&first_stopped, &added_stopped);
        let any_exploded = hull(&first_exploded, &added_exploded);
        let deeper = UnresolvedPool::new(vec![(any_stopped, dice), (any_exploded, depth + 1)])
            .with_more(any_exploded);
        let total = self.all_ways_of(dice + depth)?;
        let max_chains = dice.min(depth);
        let cases = (depth + 1) as f64 * (max_chains + 1) as f64;
        let mut pool = Pool::varying(Vec::new(), total, Some(deeper), keep, cases, self.budget)?;

        // `chains` of the first dice explode, and `further` of the added ones.
        for chains in 0..=max_chains {
            let max_further = if chains == 0 { 0 } else { depth - chains };
            let mut ways = count::binomial(dice, chains) * self.all_ways_of(depth - chains)?;
            for further in 0..=max_further {
                let groups = vec![
                    first_stopped.with_count(dice - chains),
                    first_exploded.with_count(chains),
                    added_stopped.with_count(chains),
                    added_exploded.with_count(further),
                ];
                self.add_case(&mut pool, groups, &ways)?;
                ways = ways * (chains + further) / (self.all_ways() * (further + 1));
            }
        }
        Ok(pool)
    }

    /// The pool for `xo`: a case for each number j of the n dice that explode, in C(n, j) ways.
    /// Nothing is left unresolved.
    fn exploding_once(&self) -> Result<Pool> {
        let ThrowSetup { dice, keep, .. } = self.throw;
        let stopped = self.group(self.stopping.clone(), 0)?;
        let exploded = self.group(self.exploding.clone(), 0)?;
        let added = self.group(self.die.faces.clone(), 0)?;
        let total = self.all_ways_of(2 * dice)?;
        let cases = (dice + 1) as f64;
        let mut pool = Pool::varying(Vec::new(), total, None, keep, cases, self.budget)?;

        let mut ways = self.all_ways_of(dice)?;
        for explosions in 0..=dice {
            let groups = vec![
                stopped.with_count(dice - explosions),
                exploded.with_count(explosions),
                added.with_count(explosions),
            ];
            self.add_case(&mut pool, groups, &ways)?;
            ways = ways * (dice - explosions) / (self.all_ways() * (explosions + 1));
        }
        Ok(pool)
    }

    /// The pool for `xo`, with each die and the one that it adds as a single member.
    fn total_exploding_once(&self) -> Result<Pool> {
        let (all_ways, budget) = (self.all_ways(), self.budget);
        let two_dice = sums::add(&self.exploding, &self.die.faces, budget)?;
        let chain = mix(&self.stopping, all_ways, &two_dice, &Big::ONE, budget)?;
        self.die.fixed_size_pool(chain.into(), self.throw, budget)
    }

    /// The pool for `!!`: each member is the total of one chain.
    fn compounding(&self) -> Result<Pool> {
        // The rests of all the chains add up, so each must be that much smaller.
        let extra_precision = self.throw.dice.next_power_of_two().ilog2() as usize;
        let one_chain = ThrowSetup {
            dice: 1,
            keep: Keep::All,
            precision: self.throw.precision + extra_precision,
            only_total: true,
        };
        let unclamped = Die {
            clamps: Vec::new(),
            ..self.die.clone()
        };
        let chain = unclamped.pool(one_chain, self.budget)?;
        let ceiling = self.ceiling()?;
        let member = chain.read(&Query::TOTAL, self.budget)?;
        let pool = self.die.fixed_size_pool(member, self.throw, self.budget)?;
        Ok(pool.with_ceiling(ceiling))
    }

    /// A sum that the kept chains can exceed only with more explosions than the depth, so that
    /// greater sums may stay unresolved. It saves work because many chains are hardly ever long at
    /// once. There is none if a face is negative or the dice are clamped.
    fn ceiling(&self) -> Result<Option<i64>> {
        let (Some(exploding), Some(stopping)) = (self.exploding.bounds(), self.stopping.bounds())
        else {
            return Ok(None);
        };
        if exploding.low < 0 || stopping.low < 0 || !self.die.clamps.is_empty() {
            return Ok(None);
        }
        let kept = self.throw.keep.within(0..self.throw.dice);
        let from_exploded = i128::from(self.depth()?) * i128::from(exploding.high);
        let from_stopped = i128::from(kept.end - kept.start) * i128::from(stopping.high);
        Ok(Bounds::new(0, from_exploded + from_stopped).finite_high())
    }

    fn add_case(&self, pool: &mut Pool, groups: Vec<MemberGroup>, ways: &Big) -> Result<()> {
        self.budget.spend(case_cost(groups.len(), ways))?;
        pool.push(AddedDice {
            ways: ways.clone(),
            groups,
        });
        Ok(())
    }
}

/// The cost of storing one case and finding the ways of the next: mostly that of its groups.
fn case_cost(groups: usize, ways: &Big) -> f64 {
    100.0 * groups.max(2) as f64 + 10.0 * count::word_count(ways)
}
