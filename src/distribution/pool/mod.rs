//! Pools: rolls whose members can be kept, dropped, counted and matched.

mod descent;
mod highest;
mod members;
mod query;
mod ranked;
mod unresolved;

pub(crate) use members::Sample;
pub(crate) use query::{Keep, PoolQuery, Scoring};
pub(crate) use unresolved::UnresolvedPool;

use super::bounds::Bounds;
use super::operator::in_range;
use super::table::Table;
use super::table_builder::TableBuilder;
use super::{Distribution, sums};
use crate::budget::{Budget, Lease};
use crate::count::{self, Big};
use crate::error::Result;

/// So many independent members of one kind.
#[derive(Clone, Debug)]
pub(crate) struct MemberGroup {
    pub(crate) die: Distribution,
    pub(crate) count: u64,
}

impl MemberGroup {
    pub(crate) fn times(&self, count: u64) -> Self {
        Self {
            die: self.die.clone(),
            count,
        }
    }
}

/// Members that explosions add. Each way to throw them counts `ways` times.
pub(crate) struct AddedDice {
    pub(crate) ways: Big,
    pub(crate) groups: Vec<MemberGroup>,
}

/// The fixed groups, together with one of the extras.
pub(crate) struct Pool {
    fixed: Vec<MemberGroup>,
    extras: Vec<AddedDice>,
    /// The pools with more explosions than any extra has.
    deeper: Option<UnresolvedPool>,
    total: Big,
    keep: Keep,
    /// Kept members add up to more than this so rarely that such sums may stay unresolved.
    ceiling: Option<i64>,
    _lease: Lease,
}

impl Pool {
    pub(crate) fn of(groups: Vec<MemberGroup>, keep: Keep, budget: &Budget) -> Result<Self> {
        in_range(groups.iter().map(|group| i128::from(group.count)).sum())?;
        let total = product_of_powers(
            groups
                .iter()
                .map(|group| (group.die.total_ways(), group.count)),
            budget,
        )?;
        let mut pool = Self::varying(groups, total, None, keep, 1.0, budget)?;
        pool.push(AddedDice {
            ways: Big::ONE,
            groups: Vec::new(),
        });
        Ok(pool)
    }

    /// A pool with room for so many extras, which the caller pushes.
    pub(crate) fn varying(
        fixed: Vec<MemberGroup>,
        total: Big,
        deeper: Option<UnresolvedPool>,
        keep: Keep,
        extras: f64,
        budget: &Budget,
    ) -> Result<Self> {
        let extra_bytes = (size_of::<AddedDice>() + 4 * size_of::<MemberGroup>()) as f64
            + count::word_count(&total) * size_of::<count::Word>() as f64;
        Ok(Self {
            fixed,
            extras: Vec::new(),
            deeper,
            total,
            keep,
            ceiling: None,
            _lease: budget.lease(extras * extra_bytes)?,
        })
    }

    /// For members that are never negative.
    pub(crate) fn with_ceiling(self, ceiling: Option<i64>) -> Self {
        Self { ceiling, ..self }
    }

    fn ceiling_of(&self, reading: PoolQuery) -> Option<i64> {
        self.ceiling
            .filter(|_| matches!(reading, PoolQuery::Sum(_, Scoring::Face)))
    }

    pub(crate) fn push(&mut self, mut extra: AddedDice) {
        extra.groups.retain(|group| group.count > 0);
        self.extras.push(extra);
    }

    pub(crate) fn total(&self) -> &Big {
        &self.total
    }

    pub(crate) fn read(&self, reading: PoolQuery, budget: &Budget) -> Result<Distribution> {
        let (table, sketches, reading) = match reading {
            PoolQuery::Sum(Keep::All, scoring) if self.keep == Keep::All => {
                // Scoring each member first resolves the rests that can only score one way.
                let fixed = scored(&self.fixed, scoring, budget)?;
                let extra = self.over_extras(
                    |groups| plain_total(&scored(groups, scoring, budget)?, budget),
                    budget,
                )?;
                let table = sums::add(&plain_total(&fixed, budget)?, &extra, budget)?;
                if self.deeper.is_some() {
                    (table, self.sketches(), reading)
                } else {
                    (table, member_sketches(&fixed), PoolQuery::TOTAL)
                }
            }
            _ => {
                let table = self.over_extras(
                    |groups| self.read_groups(&self.with_fixed(groups), reading, budget),
                    budget,
                )?;
                (table, self.sketches(), reading)
            }
        };
        let least_cut_off = self
            .ceiling_of(reading)
            .map_or(i64::MAX, |ceiling| ceiling + 1);
        let rest = UnresolvedPool::read_any(&sketches, reading, budget)?;
        let rest = rest.map(|rest| Bounds {
            low: rest.low.min(least_cut_off),
            ..rest
        });
        Distribution::with_rest(table, self.total.clone(), rest, budget)
    }

    fn read_groups(
        &self,
        groups: &[MemberGroup],
        reading: PoolQuery,
        budget: &Budget,
    ) -> Result<Table> {
        let kept = self.keep.within(0..size(groups));
        if let PoolQuery::Sum(pick, scoring) = reading {
            return ranked::sum(
                groups,
                pick.within(kept),
                scoring,
                self.ceiling_of(reading),
                budget,
            );
        }
        let mut tally = TableBuilder::scattered(&self.total, budget)?;
        for Sample { members, ways } in members::samples(groups, kept, Some(&[reading]), budget)?.0
        {
            tally.add(reading.of(&members)?, ways.as_words(), &[1])?;
        }
        tally.into_table(budget)
    }

    fn with_fixed(&self, groups: &[MemberGroup]) -> Vec<MemberGroup> {
        self.fixed
            .iter()
            .chain(groups)
            .filter(|group| group.count > 0)
            .cloned()
            .collect()
    }

    fn over_extras(
        &self,
        read: impl Fn(&[MemberGroup]) -> Result<Table>,
        budget: &Budget,
    ) -> Result<Table> {
        if let [only] = &self.extras[..] {
            return read(&only.groups)?.scaled(&only.ways, budget);
        }
        let mut tally = TableBuilder::scattered(&self.total, budget)?;
        budget.forecast_loop(self.extras.len(), |index| {
            let AddedDice { ways, groups } = &self.extras[index];
            tally.add_table(&read(groups)?, ways, budget)
        })?;
        tally.into_table(budget)
    }

    /// Visits one sample of the kept members for each set of answers to `readings`, with all the
    /// ways to get those answers. Without readings, every combination of members is visited.
    pub(crate) fn survey(
        &self,
        readings: Option<&[PoolQuery]>,
        budget: &Budget,
        mut visit: impl FnMut(Sample) -> Result<()>,
    ) -> Result<()> {
        budget.forecast_loop(self.extras.len(), |index| {
            let extra = &self.extras[index];
            let groups = self.with_fixed(&extra.groups);
            let (mut samples, _lease) = members::samples(
                &groups,
                self.keep.within(0..size(&groups)),
                readings,
                budget,
            )?;
            budget.forecast_loop(samples.len(), |index| {
                let Sample { members, ways } = std::mem::take(&mut samples[index]);
                visit(Sample {
                    members,
                    ways: budget.product(&ways, &extra.ways)?,
                })
            })
        })
    }

    /// The pools that are not resolved: each of them fits one of these sketches.
    pub(crate) fn sketches(&self) -> Vec<UnresolvedPool> {
        let sketches = member_sketches(&self.fixed)
            .into_iter()
            .chain(self.deeper.clone());
        sketches.map(|sketch| sketch.keeping(self.keep)).collect()
    }

    /// Bounds on any member of any throw.
    pub(crate) fn member_bounds(&self) -> Bounds {
        let groups = self
            .fixed
            .iter()
            .chain(self.extras.iter().flat_map(|extra| &extra.groups));
        let deeper = self.deeper.iter().flat_map(UnresolvedPool::member_bounds);
        Bounds::hull_of(groups.map(|group| group.die.bounds()).chain(deeper)).unwrap_or(Bounds::ANY)
    }
}

fn size(groups: &[MemberGroup]) -> u64 {
    groups.iter().map(|group| group.count).sum()
}

fn member_sketches(groups: &[MemberGroup]) -> Vec<UnresolvedPool> {
    (0..groups.len())
        .filter_map(|group| UnresolvedPool::with_one_unresolved(groups, group))
        .collect()
}

fn product_of_powers<'a>(
    mut powers: impl Iterator<Item = (&'a Big, u64)>,
    budget: &Budget,
) -> Result<Big> {
    powers.try_fold(Big::ONE, |product, (base, exponent)| {
        budget.product(&product, &budget.power(base, exponent)?)
    })
}

fn scored(groups: &[MemberGroup], scoring: Scoring, budget: &Budget) -> Result<Vec<MemberGroup>> {
    let score = |group: &MemberGroup| match scoring {
        Scoring::Face => Ok(group.clone()),
        Scoring::Hits { .. } => Ok(MemberGroup {
            die: group.die.map(|value| scoring.of_bounds(value), budget)?,
            count: group.count,
        }),
    };
    groups.iter().map(score).collect()
}

/// The sum of all members, as far as each is resolved.
fn plain_total(groups: &[MemberGroup], budget: &Budget) -> Result<Table> {
    let mut totals = groups
        .iter()
        .map(|group| sums::repeated(group.die.table(), group.count, budget));
    let first = totals
        .next()
        .unwrap_or_else(|| Table::single(0, &Big::ONE, budget))?;
    totals.try_fold(first, |sum, total| sums::add(&sum, &total?, budget))
}
