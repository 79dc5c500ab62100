//! A pool whose number of members may itself be rolled.

use super::joint::WantedResult;
use super::packing::{Packing, fewest_combinations};
use super::several::{self, SizeCase};
use super::{Keep, MemberGroup, Pool, Query, Throws, UnresolvedPool, UnresolvedThrows, table_of};
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::distribution::bounds::Bounds;
use crate::distribution::die::{Die, ThrowSetup};
use crate::distribution::horner::RolledSum;
use crate::distribution::mixture::{Mixture, StateMixture, Weight, WeightedStates};
use crate::distribution::operator::in_range;
use crate::distribution::states::StateMap;
use crate::distribution::sums::huge;
use crate::distribution::table::Table;
use crate::distribution::{Distribution, multisets};
use crate::error::Result;

/// The work of the joint walk for each combination of members, to compare it with packing.
const WALK_WORK_PER_THROW: f64 = 1_000.0;
const CASE_WORK: f64 = 500.0;
const CASE_BYTES: f64 = 500.0;
/// Where counts may be rounded, a sum stays exact if its table has fewer words than this. The second
/// limit holds where more precision is needed than a rounded sum has.
const MAX_EXACT_WORDS: f64 = 1e5;
const MAX_EXACT_WORDS_FOR_PRECISION: f64 = 5e7;

pub(crate) enum RolledPool {
    /// A pool whose number of members is not rolled.
    Listed(Pool),
    Counted(CountedPool),
    /// Several pools, none of which is several itself. A query's selections say which of them it
    /// asks.
    Several(Vec<Self>),
}

/// A rolled number of members of one kind.
#[derive(Clone)]
pub(crate) struct CountedPool {
    /// The number of members. No resolved outcome may be negative.
    pub(crate) count: Distribution,
    pub(crate) member: MemberKind,
    pub(crate) keep: Keep,
    /// Explosions are followed until the chance that is left is below `2^−precision`.
    pub(crate) precision: usize,
}

#[derive(Clone)]
pub(crate) enum MemberKind {
    Die(Die),
    Roll(Distribution),
    /// A card from this deck.
    Card(Table),
}

impl RolledPool {
    pub(crate) fn read(&self, query: &Query, budget: &Budget) -> Result<Distribution> {
        match self {
            Self::Listed(pool) => pool.read(query, budget),
            Self::Counted(pool) => pool.read(query, budget),
            Self::Several(pools) => {
                let WeightedStates { states, total } =
                    several::throws(pools, std::slice::from_ref(query), budget)?.resolved;
                Distribution::with_rest(table_of(states, &total, budget)?, total, None, budget)
            }
        }
    }

    /// The joint results of the throws. Whatever is wanted, the same throws are resolved.
    pub(crate) fn throws(&self, wanted: WantedResult<'_>, budget: &Budget) -> Result<Throws> {
        match (self, wanted) {
            (Self::Listed(pool), _) => pool.throws(wanted, budget),
            (Self::Counted(pool), _) => pool.throws(wanted, budget),
            (Self::Several(pools), WantedResult::Answers(queries)) => {
                several::throws(pools, queries, budget)
            }
            (Self::Several(_), WantedResult::Members) => {
                unreachable!("each pool lists its own members")
            }
        }
    }

    /// A case for each resolved number of members and each set of dice that explosions can add.
    pub(super) fn cases(&self, budget: &Budget) -> Result<Vec<SizeCase>> {
        let counted = match self {
            Self::Listed(pool) => {
                return Ok(pool.cases(Weight::new(&Big::ONE, &Big::ONE)).collect());
            }
            Self::Counted(counted) => counted,
            Self::Several(_) => unreachable!("several pools are never one of several"),
        };
        let mut cases = Vec::new();
        let mut lease = budget.lease(0.0)?;
        counted.for_each_count(budget, |count, ways| {
            let pool = counted.with_count(count, false, budget)?;
            for case in pool.cases(Weight::new(&ways, counted.count.total_ways())) {
                budget.spend(CASE_WORK)?;
                lease.grow(CASE_BYTES + 2.0 * size_of_val(case.total.as_words()) as f64)?;
                cases.push(case);
            }
            Ok(())
        })?;
        Ok(cases)
    }
}

impl CountedPool {
    /// The pool of exactly `count` members. With `only_total`, it may be any pool that has the same
    /// total.
    fn with_count(&self, count: i64, only_total: bool, budget: &Budget) -> Result<Pool> {
        let count = u64::try_from(count).expect("a negative count has been refused");
        match &self.member {
            // What is never thrown cannot fail.
            _ if count == 0 => Pool::of(Vec::new(), self.keep, budget),
            MemberKind::Die(die) => {
                let throw = ThrowSetup {
                    dice: count,
                    keep: self.keep,
                    precision: self.precision,
                    only_total,
                };
                die.pool(throw, budget)
            }
            MemberKind::Card(deck) => Pool::drawn(deck, count, self.keep, budget),
            MemberKind::Roll(roll) => {
                let die = roll.clone();
                Pool::of(vec![MemberGroup { die, count }], self.keep, budget)
            }
        }
    }

    /// Bounds on the members when the count lies in its unresolved rest; `None` if it has no rest.
    fn with_unresolved_count(&self, budget: &Budget) -> Result<Option<UnresolvedPool>> {
        let Some(rest) = self.count.rest() else {
            return Ok(None);
        };
        let member = match self.with_count(1, false, budget) {
            Ok(pool) => pool.member_bounds(),
            Err(error) if error.is_limit() => return Err(error),
            Err(_) => Bounds::ANY,
        };
        let fewest = rest.bounds.low.max(0).unsigned_abs();
        let pool = UnresolvedPool::new(vec![(member, fewest)]);
        Ok(Some(pool.with_more(member).keeping(self.keep)))
    }

    /// Visits each resolved count with its ways.
    fn for_each_count(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(i64, Big) -> Result<()>,
    ) -> Result<()> {
        let counts = self.count.table();
        budget.forecast_loop(counts.len(), |index| {
            visit(counts.value(index), counts.ways_at(index))
        })
    }

    /// The table of one member, if all are kept and each is one throw of that table.
    fn plain_member(&self, budget: &Budget) -> Result<Option<Table>> {
        let is_plain = match &self.member {
            MemberKind::Die(die) => die.explosion.is_none(),
            MemberKind::Roll(roll) => roll.rest().is_none(),
            MemberKind::Card(_) => false,
        };
        let counts = self.count.table().bounds();
        let throws_some = counts.is_some_and(|counts| counts.high > 0);
        if !is_plain || !throws_some || self.keep != Keep::All {
            return Ok(None);
        }
        let pool = self.with_count(1, true, budget)?;
        Ok(Some(pool.read(&Query::TOTAL, budget)?.table().clone()))
    }

    fn read(&self, query: &Query, budget: &Budget) -> Result<Distribution> {
        let only_total = *query == Query::TOTAL;
        let read_count = |count| match self.rounded_sum(count, query, budget)? {
            Some(sum) => Ok(sum),
            None => self
                .with_count(count, only_total, budget)?
                .read(query, budget),
        };
        if let Some(count) = self.count.as_sure() {
            return read_count(count);
        }
        let unknown_pool = self.with_unresolved_count(budget)?;
        let rest_bounds = UnresolvedPool::read_any(unknown_pool.as_slice(), query, budget)?;
        if let Some((sums, total)) = self.read_by_horner(query, budget)? {
            return Distribution::with_rest(sums, total, rest_bounds, budget);
        }
        let total = self.count.total_ways();
        let mut mixture = Mixture::new(budget)?;
        self.for_each_count(budget, |count, ways| {
            mixture.add(Weight::new(&ways, total), &read_count(count)?, budget)
        })?;
        if let Some((rest, bounds)) = self.count.rest().zip(rest_bounds) {
            let answer = Distribution::within(bounds, budget)?;
            mixture.add(Weight::new(&rest.ways, total), &answer, budget)?;
        }
        mixture.finish(budget)
    }

    /// The answer for `count` members in rounded counts, if the budget allows that, the query adds up
    /// all members, and exact counts would be costly.
    fn rounded_sum(
        &self,
        count: i64,
        query: &Query,
        budget: &Budget,
    ) -> Result<Option<Distribution>> {
        let count = count.unsigned_abs();
        let is_plain_sum = query.scoring_of_all().is_some()
            && self.keep == Keep::All
            && !matches!(self.member, MemberKind::Card(_));
        if !is_plain_sum || !huge::is_to_be_rounded(count, || budget.ask_to_round()) {
            return Ok(None);
        }
        // A die with its explosions is one member, and the rests of all members add up.
        let alone = Self {
            precision: self.precision + count.ilog2() as usize + 3,
            ..self.clone()
        };
        let member = alone.with_count(1, *query == Query::TOTAL, budget)?;
        let member = member.read(query, budget)?;
        let words_of_exact_sum = (member.table().len() as f64 - 1.0)
            * (count as f64).powi(2)
            * (count::log2(member.total_ways()) / 64.0);
        let most_exact_words = if self.precision > huge::MAX_PRECISION {
            MAX_EXACT_WORDS_FOR_PRECISION
        } else {
            MAX_EXACT_WORDS
        };
        if member.table().len() == 1 && member.rest().is_none() {
            let sum = i128::from(member.table().value(0)) * i128::from(count);
            return Distribution::sure(in_range(sum)?, budget).map(Some);
        }
        if member.rest().is_none() && words_of_exact_sum < most_exact_words {
            return Ok(None);
        }
        huge::rounded_sum(&member, count, budget)
    }

    /// The answers for the resolved counts, and the total that their ways are out of. `None` if
    /// Horner's rule does not apply, or is not the cheaper method.
    fn read_by_horner(&self, query: &Query, budget: &Budget) -> Result<Option<(Table, Big)>> {
        let Some(scoring) = query.scoring_of_all() else {
            return Ok(None);
        };
        let Some(member) = self.plain_member(budget)? else {
            return Ok(None);
        };
        let scores = member.filter_map(|face| Some(scoring.of(face)), budget)?;
        let sum = RolledSum::new(self.count.table(), &scores);
        let is_to_be_rounded = sum.work() > MAX_EXACT_WORDS_FOR_PRECISION && budget.ask_to_round();
        if is_to_be_rounded || sum.work() > sum.work_of_separate_sums() {
            return Ok(None);
        }
        let sums = sum.table(budget)?;
        Ok(Some((sums, self.total_ways(&member, budget)?)))
    }

    /// The ways of all throws, if each member is one throw of this table: those of the count, times
    /// those of the most members.
    fn total_ways(&self, member: &Table, budget: &Budget) -> Result<Big> {
        let counts = self.count.table();
        let most_members = counts.value(counts.len() - 1).unsigned_abs();
        let member_ways = budget.power(member.ways(), most_members)?;
        budget.product(self.count.total_ways(), &member_ways)
    }

    fn throws(&self, wanted: WantedResult<'_>, budget: &Budget) -> Result<Throws> {
        let mut throws = match self.answers_by_packing(wanted, budget)? {
            Some(resolved) => Throws::new(resolved, Big::ZERO, Vec::new()),
            None => self.throws_by_walk(wanted, budget)?,
        };
        if let Some((rest, pool)) = self.count.rest().zip(self.with_unresolved_count(budget)?) {
            throws.unresolved.push(UnresolvedThrows {
                ways: rest.ways.clone(),
                total: self.count.total_ways().clone(),
                pools: vec![pool],
            });
        }
        Ok(throws)
    }

    /// The throws, by one joint walk for each resolved count.
    fn throws_by_walk(&self, wanted: WantedResult<'_>, budget: &Budget) -> Result<Throws> {
        let mut unresolved = Vec::new();
        let mut mixture = StateMixture::new(budget)?;
        mixture.include(self.count.total_ways(), budget)?;
        self.for_each_count(budget, |count, count_ways| {
            let pool = self.with_count(count, false, budget)?;
            let throws = pool.throws(wanted, budget)?;
            let total = budget.product(self.count.total_ways(), &throws.resolved.total)?;
            mixture.include(&total, budget)?;
            for UnresolvedThrows { ways, pools, .. } in throws.unresolved {
                unresolved.push(UnresolvedThrows {
                    ways: budget.product(&count_ways, &ways)?,
                    total: total.clone(),
                    pools,
                });
            }
            throws.resolved.states.for_each(budget, |result, ways| {
                let ways = budget.product(&count_ways, &ways)?;
                mixture.add(Weight::new(&ways, &total), result, budget)
            })
        })?;
        Ok(Throws {
            resolved: mixture.finish(),
            unresolved,
        })
    }

    /// The joint answers, as the digits of one sum. `None` unless every query is a sum over all
    /// members, and packing is cheaper than the walk.
    fn answers_by_packing(
        &self,
        wanted: WantedResult<'_>,
        budget: &Budget,
    ) -> Result<Option<WeightedStates<i64>>> {
        let WantedResult::Answers(queries) = wanted else {
            return Ok(None);
        };
        let scorings: Option<Vec<_>> = queries.iter().map(|query| query.scoring_of_all()).collect();
        let Some(scorings) = scorings else {
            return Ok(None);
        };
        let Some(member) = self.plain_member(budget)? else {
            return Ok(None);
        };
        let counts = self.count.table();
        let most_dice = counts.value(counts.len() - 1);
        let combinations = fewest_combinations(&scorings, &member, most_dice);
        StateMap::<i64>::check_room(combinations, scorings.len(), budget)?;
        let Some(packing) = Packing::new(&scorings, &member, most_dice) else {
            return Ok(None);
        };
        let packed = packing.pack(&member, budget)?;
        let sum = RolledSum::new(counts, &packed);
        let throws = |count: i64| multisets(packed.len() as u64, count.unsigned_abs());
        if sum.work() > counts.values().map(throws).sum::<f64>() * WALK_WORK_PER_THROW {
            return Ok(None);
        }
        let states = packing.unpack(&sum.table(budget)?, budget)?;
        let total = self.total_ways(&member, budget)?;
        Ok(Some(WeightedStates { states, total }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::distribution::cumulative::DiceShape;
    use crate::distribution::operator::{Comparison, FaceTest};
    use crate::distribution::pool::Scoring;
    use crate::distribution::value_set::ValueSet;
    use crate::testing::seeded;

    fn uniform(lowest: i64, faces: u64) -> Distribution {
        let shape = DiceShape { dice: 1, faces };
        let table = Table::of_dice(shape, lowest.into(), &Budget::default());
        table.unwrap().into()
    }

    fn hits(at_least: i64, failing: i64) -> Query {
        let test = |comparison, target| ValueSet::passing(FaceTest { comparison, target });
        let scoring = Scoring::Hits {
            success: test(Comparison::AtLeast, at_least),
            failure: Some(test(Comparison::Equal, failing)),
        };
        Query::sum(Keep::All, scoring)
    }

    fn sorted(
        WeightedStates { states, total }: WeightedStates<i64>,
    ) -> (BTreeMap<Box<[i64]>, Big>, Big) {
        (states.into_entries().0.into_iter().collect(), total)
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn packing_agrees_with_the_joint_walk(
            fewest_dice in 4..7i64,
            counts in 1..3u64,
            lowest_face in -3..3i64,
            faces in 4..7u64,
            targets in [-3..6i64, -3..6i64],
        ) {
            let budget = Budget::default();
            let pool = CountedPool {
                count: uniform(fewest_dice, counts),
                member: MemberKind::Roll(uniform(lowest_face, faces)),
                keep: Keep::All,
                precision: 0,
            };
            let queries = [hits(targets[0], targets[1]), Query::TOTAL];
            let wanted = WantedResult::Answers(&queries);
            let packed = pool.answers_by_packing(wanted, &budget)?.expect("packing is cheaper");
            let walked = pool.throws_by_walk(wanted, &budget)?.resolved;
            prop_assert_eq!(sorted(packed), sorted(walked));
        }
    }
}
