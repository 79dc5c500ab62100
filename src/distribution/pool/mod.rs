//! Pools: rolls whose members can be kept, dropped, counted and matched.

mod call_fold;
mod descent;
mod highest;
mod joint;
mod keep;
mod merging;
mod packing;
mod query;
mod ranked;
mod rolled;
mod running_sum;
mod scoring;
mod selection;
mod selection_fold;
mod set_sizes;
mod several;
mod stages;
mod unresolved;
mod walk;

pub(crate) use call_fold::{CallFold, FoldState, Recount, Showing};
pub(crate) use joint::WantedResult;
pub(crate) use keep::Keep;
pub(crate) use query::{Query, Reading};
pub(crate) use rolled::{CountedPool, MemberKind, RolledPool};
pub(crate) use scoring::Scoring;
pub(crate) use selection::{Members, Selection};
use several::SizeCase;
pub(crate) use unresolved::UnresolvedPool;
use walk::Source;

use super::bounds::Bounds;
use super::mixture::{Weight, WeightedStates};
use super::operator::in_range;
use super::states::StateMap;
use super::table::Table;
use super::table_builder::TableBuilder;
use super::{DiceProblem, Distribution, sums};
use crate::budget::{Budget, Lease};
use crate::count::Big;
use crate::error::Result;

/// A number of independent members of one kind.
#[derive(Clone, Debug)]
pub(crate) struct MemberGroup {
    pub(crate) die: Distribution,
    pub(crate) count: u64,
}

impl MemberGroup {
    fn with_die(&self, die: impl Into<Distribution>) -> Self {
        Self {
            die: die.into(),
            count: self.count,
        }
    }

    pub(crate) fn with_count(&self, count: u64) -> Self {
        Self {
            die: self.die.clone(),
            count,
        }
    }
}

/// One set of members that explosions can add. Each way to throw them counts `ways` times.
pub(crate) struct AddedDice {
    pub(crate) ways: Big,
    pub(crate) groups: Vec<MemberGroup>,
}

/// A pool whose number of members is not rolled. Every throw has the fixed groups, and one of the
/// sets of added dice.
pub(crate) struct Pool {
    fixed: Vec<MemberGroup>,
    additions: Vec<AddedDice>,
    /// The throws with more explosions than any of the additions has.
    deeper: Option<UnresolvedPool>,
    total: Big,
    keep: Keep,
    /// A sum that the kept members exceed so rarely that greater sums may stay unresolved.
    ceiling: Option<i64>,
    /// Whether the members are [cards](Source::is_drawn).
    is_drawn: bool,
    _lease: Lease,
}

/// The results of the throws that are resolved, and what is known of the others.
pub(crate) struct Throws {
    pub(crate) resolved: WeightedStates<i64>,
    /// The unresolved throws, apart for each number of dice, so that what is known of them stays as
    /// narrow as it can.
    pub(crate) unresolved: Vec<UnresolvedThrows>,
}

pub(crate) struct UnresolvedThrows {
    /// The ways out of `total`, which divides that of the resolved throws.
    pub(crate) ways: Big,
    pub(crate) total: Big,
    /// Bounded pools, one of which each of the throws fits.
    pub(crate) pools: Vec<UnresolvedPool>,
}

impl Throws {
    /// The resolved throws, and `ways` unresolved ones, each of which fits one of the `pools`.
    fn new(resolved: WeightedStates<i64>, ways: Big, pools: Vec<UnresolvedPool>) -> Self {
        let total = resolved.total.clone();
        let unresolved = (!ways.is_zero()).then_some(UnresolvedThrows { ways, total, pools });
        Self {
            resolved,
            unresolved: Vec::from_iter(unresolved),
        }
    }
}

impl Pool {
    /// A pool to which nothing is added.
    pub(crate) fn of(groups: Vec<MemberGroup>, keep: Keep, budget: &Budget) -> Result<Self> {
        in_range(groups.iter().map(|group| i128::from(group.count)).sum())?;
        let powers = groups
            .iter()
            .map(|group| (group.die.total_ways(), group.count));
        let total = product_of_powers(powers, budget)?;
        Self::fixed(groups, total, keep, budget)
    }

    /// A hand of cards, from a deck that has a card for each of its ways.
    pub(crate) fn drawn(deck: &Table, drawn: u64, keep: Keep, budget: &Budget) -> Result<Self> {
        if *deck.ways() < drawn.into() {
            let cards = deck.ways().to_string();
            return Err(DiceProblem::TooFewCards { drawn, cards }.into());
        }
        let hand = MemberGroup {
            die: deck.clone().into(),
            count: drawn,
        };
        let total = walk::ways_to_draw(deck.ways(), drawn, budget)?;
        Ok(Self {
            is_drawn: true,
            ..Self::fixed(vec![hand], total, keep, budget)?
        })
    }

    /// A pool of just these groups, which can be thrown in `total` ways.
    fn fixed(groups: Vec<MemberGroup>, total: Big, keep: Keep, budget: &Budget) -> Result<Self> {
        let mut pool = Self::varying(groups, total, None, keep, 1.0, budget)?;
        pool.push(AddedDice {
            ways: Big::ONE,
            groups: Vec::new(),
        });
        Ok(pool)
    }

    /// A pool with room for `additions` sets of added dice, which the caller pushes.
    pub(crate) fn varying(
        fixed: Vec<MemberGroup>,
        total: Big,
        deeper: Option<UnresolvedPool>,
        keep: Keep,
        additions: f64,
        budget: &Budget,
    ) -> Result<Self> {
        let bytes_each =
            size_of::<AddedDice>() + 4 * size_of::<MemberGroup>() + size_of_val(total.as_words());
        let _lease = budget.lease(additions * bytes_each as f64)?;
        Ok(Self {
            fixed,
            additions: Vec::new(),
            deeper,
            total,
            keep,
            ceiling: None,
            is_drawn: false,
            _lease,
        })
    }

    /// The pool with a ceiling, which requires that no member is negative.
    pub(crate) fn with_ceiling(self, ceiling: Option<i64>) -> Self {
        Self { ceiling, ..self }
    }

    pub(crate) fn push(&mut self, mut added: AddedDice) {
        added.groups.retain(|group| group.count > 0);
        self.additions.push(added);
    }

    /// The ceiling for a query. It holds only for sums of faces.
    fn ceiling_of(&self, query: &Query) -> Option<i64> {
        self.ceiling
            .filter(|_| matches!(query.as_plain_sum(), Some((_, Scoring::Face))))
    }

    /// The distribution of the answer to one query.
    pub(crate) fn read(&self, query: &Query, budget: &Budget) -> Result<Distribution> {
        if let Some(scoring) = query.scoring_of_all()
            && self.keep == Keep::All
            && !self.is_drawn
        {
            return self.sum_of_scores(scoring, budget);
        }
        let read_with = |added: &[MemberGroup]| self.read_source(self.source(added), query, budget);
        let table = self.over_additions(read_with, budget)?;
        self.with_rest(table, &self.unresolved(), query, budget)
    }

    /// The distribution of the sum of all members' scores.
    fn sum_of_scores(&self, scoring: &Scoring, budget: &Budget) -> Result<Distribution> {
        // Scoring each member first resolves the rests that can only score one way.
        let fixed = scored(&self.fixed, scoring, budget)?;
        let total_of =
            |added: &[MemberGroup]| plain_total(&scored(added, scoring, budget)?, budget);
        let added_total = self.over_additions(total_of, budget)?;
        let table = sums::add(&plain_total(&fixed, budget)?, &added_total, budget)?;
        if self.deeper.is_none() {
            let unresolved = with_one_member_unresolved(&fixed);
            return self.with_rest(table, &unresolved, &Query::TOTAL, budget);
        }
        let query = Query::sum(Keep::All, scoring.clone());
        self.with_rest(table, &self.unresolved(), &query, budget)
    }

    /// The distribution with this table. What the table lacks is the answer for one of the
    /// `unresolved` pools, or lies above the ceiling.
    fn with_rest(
        &self,
        table: Table,
        unresolved: &[UnresolvedPool],
        query: &Query,
        budget: &Budget,
    ) -> Result<Distribution> {
        let mut bounds = UnresolvedPool::read_any(unresolved, query, budget)?;
        if let Some((bounds, ceiling)) = bounds.as_mut().zip(self.ceiling_of(query)) {
            bounds.low = bounds.low.min(ceiling + 1);
        }
        Distribution::with_rest(table, self.total.clone(), bounds, budget)
    }

    /// The table of the answer to `query` for one set of members, by the fastest method that fits.
    fn read_source(&self, source: Source, query: &Query, budget: &Budget) -> Result<Table> {
        if let Some((counted, scoring)) = query.as_plain_sum()
            && !self.is_drawn
        {
            let ranks = counted.within(source.kept);
            let ceiling = self.ceiling_of(query);
            return ranked::sum(&source.groups, ranks, scoring, ceiling, budget);
        }
        if let Some(table) = read_fair_dice(&source, query, budget)? {
            return Ok(table);
        }
        let wanted = WantedResult::Answers(std::slice::from_ref(query));
        let answers = joint::distribution(&[source], wanted, budget)?;
        table_of(answers, &self.total, budget)
    }

    /// The input of a walk: the fixed members and these added ones, with the ranks that are kept.
    fn source(&self, added: &[MemberGroup]) -> Source {
        let groups = self.fixed.iter().chain(added);
        let groups: Vec<_> = groups.filter(|group| group.count > 0).cloned().collect();
        Source {
            kept: self.keep.within(0..size(&groups)),
            groups,
            is_drawn: self.is_drawn,
        }
    }

    /// A case for each set of added dice, if the pool is thrown with the chance `weight`.
    fn cases(&self, weight: Weight<'_>) -> impl Iterator<Item = SizeCase> {
        self.additions.iter().map(move |added| SizeCase {
            source: self.source(&added.groups),
            ways: weight.ways * &added.ways,
            total: weight.total * &self.total,
        })
    }

    /// Adds up the tables that `read` gives for the sets of added dice.
    fn over_additions(
        &self,
        read: impl Fn(&[MemberGroup]) -> Result<Table>,
        budget: &Budget,
    ) -> Result<Table> {
        if let [only] = &self.additions[..] {
            return read(&only.groups)?.scaled(&only.ways, budget);
        }
        let mut builder = TableBuilder::scattered(&self.total, budget)?;
        budget.forecast_loop(self.additions.len(), |index| {
            let AddedDice { ways, groups } = &self.additions[index];
            builder.add_table(&read(groups)?, ways, budget)
        })?;
        builder.into_table(budget)
    }

    /// The joint results of all throws, over every set of added dice.
    fn throws(&self, wanted: WantedResult<'_>, budget: &Budget) -> Result<Throws> {
        let mut states = StateMap::new(budget)?;
        let mut unresolved_ways = self.total.clone();
        budget.forecast_loop(self.additions.len(), |index| {
            let added = &self.additions[index];
            let results = joint::distribution(&[self.source(&added.groups)], wanted, budget)?;
            results.for_each(budget, |result, ways| {
                let ways = budget.product(&ways, &added.ways)?;
                unresolved_ways -= &ways;
                states.add(result, ways, budget)
            })
        })?;
        let total = self.total.clone();
        Ok(Throws::new(
            WeightedStates { states, total },
            unresolved_ways,
            self.unresolved(),
        ))
    }

    /// Bounds on the members of the unresolved throws. Each such throw fits one of these pools.
    fn unresolved(&self) -> Vec<UnresolvedPool> {
        let pools = with_one_member_unresolved(&self.fixed).into_iter();
        let pools = pools.chain(self.deeper.clone());
        pools.map(|pool| pool.keeping(self.keep)).collect()
    }

    /// Bounds on any member of any throw. There must be a member.
    fn member_bounds(&self) -> Bounds {
        let added = self.additions.iter().flat_map(|added| &added.groups);
        let groups = self.fixed.iter().chain(added);
        let resolved = groups.map(|group| group.die.bounds());
        let deeper = self.deeper.iter().flat_map(UnresolvedPool::member_bounds);
        Bounds::hull_of(resolved.chain(deeper)).expect("the pool has a member")
    }
}

/// The table from a fold's [method for fair dice](CallFold::for_fair_dice). `None` unless it has one,
/// and the query reads all of some dice with equally likely, consecutive faces.
fn read_fair_dice(source: &Source, query: &Query, budget: &Budget) -> Result<Option<Table>> {
    let (Reading::Fold { fold, .. }, [group]) = (&query.reading, &source.groups[..]) else {
        return Ok(None);
    };
    let die = group.die.table();
    if !query.is_plain() || source.is_drawn || source.kept != (0..group.count) || die.step() != 1 {
        return Ok(None);
    }
    let Some((method, face_ways)) = fold.for_fair_dice.zip(die.uniform_ways()) else {
        return Ok(None);
    };
    let table = method(group.count, die.len() as u64, budget)?;
    let weight = budget.power(&face_ways, group.count)?;
    table.scaled(&weight, budget).map(Some)
}

/// The table of states that hold one answer each, and whose ways are out of `total`.
fn table_of(answers: StateMap<i64>, total: &Big, budget: &Budget) -> Result<Table> {
    let mut builder = TableBuilder::scattered(total, budget)?;
    answers.for_each(budget, |answer, ways| {
        builder.add(answer[0], ways.as_words(), &[1])
    })?;
    builder.into_table(budget)
}

fn all_faces(groups: &[MemberGroup]) -> impl Iterator<Item = i64> {
    groups.iter().flat_map(|group| group.die.table().values())
}

fn face_count<'a>(groups: impl IntoIterator<Item = &'a MemberGroup>) -> usize {
    let groups = groups.into_iter();
    groups.map(|group| group.die.table().len()).sum()
}

/// The number of members.
fn size(groups: &[MemberGroup]) -> u64 {
    groups.iter().map(|group| group.count).sum()
}

/// For each group whose die has an unresolved rest, the pool with one member in that rest.
fn with_one_member_unresolved(groups: &[MemberGroup]) -> Vec<UnresolvedPool> {
    (0..groups.len())
        .filter_map(|group| UnresolvedPool::with_one_unresolved(groups, group))
        .collect()
}

fn product_of_powers<'a>(
    powers: impl Iterator<Item = (&'a Big, u64)>,
    budget: &Budget,
) -> Result<Big> {
    let mut product = Big::ONE;
    for (base, exponent) in powers {
        product = budget.product(&product, &budget.power(base, exponent)?)?;
    }
    Ok(product)
}

/// The groups with each face replaced by its score.
fn scored(groups: &[MemberGroup], scoring: &Scoring, budget: &Budget) -> Result<Vec<MemberGroup>> {
    if *scoring == Scoring::Face {
        return Ok(groups.to_vec());
    }
    let score = |group: &MemberGroup| {
        let die = group.die.map(|value| scoring.of_bounds(value), budget)?;
        Ok(group.with_die(die))
    };
    groups.iter().map(score).collect()
}

/// The table of the sum of all members, over the throws in which every member is resolved.
fn plain_total(groups: &[MemberGroup], budget: &Budget) -> Result<Table> {
    let total_of = |group: &MemberGroup| sums::repeated(group.die.table(), group.count, budget);
    let Some((first, others)) = groups.split_first() else {
        return Table::single(0, &Big::ONE, budget);
    };
    let mut total = total_of(first)?;
    for group in others {
        total = sums::add(&total, &total_of(group)?, budget)?;
    }
    Ok(total)
}
