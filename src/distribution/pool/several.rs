//! Several pools that are thrown together, so that one walk can compare their members.

use super::joint::{self, WantedResult};
use super::walk::Source;
use super::{Query, RolledPool, Throws, ranked, size};
use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::mixture::{StateMixture, Weight};
use crate::distribution::states::StateMap;
use crate::error::Result;

/// One way for a pool to get its number of members.
pub(super) struct SizeCase {
    pub(super) source: Source,
    /// Each throw of the source counts `ways` times, out of `total`.
    pub(super) ways: Big,
    pub(super) total: Big,
}

/// The joint answers to queries about several pools. Nothing is known of a throw in which any of
/// the pools is unresolved.
pub(super) fn throws(pools: &[RolledPool], queries: &[Query], budget: &Budget) -> Result<Throws> {
    let cases = pools.iter().map(|pool| pool.cases(budget));
    let cases = cases.collect::<Result<Vec<_>>>()?;
    let combinations = cases.iter().map(Vec::len).fold(1, usize::saturating_mul);
    budget.plan(combinations as f64)?;
    let mut mixture = StateMixture::new(budget)?;
    budget.forecast_loop(combinations, |mut index| {
        let mut sources = Vec::new();
        let mut factor = Big::ONE;
        let mut total = Big::ONE;
        for own_cases in &cases {
            let case = &own_cases[index % own_cases.len()];
            index /= own_cases.len();
            sources.push(case.source.clone());
            factor = budget.product(&factor, &case.ways)?;
            total = budget.product(&total, &case.total)?;
        }
        let answers = answers(&sources, queries, budget)?;
        answers.for_each(budget, |answers, ways| {
            let ways = budget.product(&ways, &factor)?;
            mixture.add(Weight::new(&ways, &total), answers, budget)
        })
    })?;
    let resolved = mixture.finish();
    let ways = &resolved.total - resolved.states.all_ways();
    Ok(Throws::new(resolved, ways, Vec::new()))
}

/// The ways to get each list of answers. Pools that are only read joined are one pool with several
/// groups, which has faster methods.
fn answers(sources: &[Source], queries: &[Query], budget: &Budget) -> Result<StateMap<i64>> {
    let about_one_pool = |query: &Query| {
        let merged = Query {
            selection: query.selection.with_pools_merged(sources.len())?,
            reading: query.reading.clone(),
        };
        query.second_pool().is_none().then(|| merged.simplified())
    };
    let is_whole = |source: &Source| !source.is_drawn && source.kept == (0..size(&source.groups));
    let merged_queries: Option<Vec<_>> = queries.iter().map(about_one_pool).collect();
    let Some(queries) = merged_queries.filter(|_| sources.iter().all(is_whole)) else {
        return joint::distribution(sources, WantedResult::Answers(queries), budget);
    };
    let groups = Vec::from_iter(sources.iter().flat_map(|source| source.groups.clone()));
    let kept = 0..size(&groups);
    if let [query] = &queries[..]
        && let Some((counted, scoring)) = query.as_plain_sum()
    {
        let sums = ranked::sum(&groups, counted.within(kept), scoring, None, budget)?;
        let mut states = StateMap::new(budget)?;
        for index in 0..sums.len() {
            states.add(&[sums.value(index)], sums.ways_at(index), budget)?;
        }
        return Ok(states);
    }
    let merged = Source {
        groups,
        kept,
        is_drawn: false,
    };
    joint::distribution(&[merged], WantedResult::Answers(&queries), budget)
}
