//! Takes the cycles without rewards out of a chain, and leaves the chances of its ends as they are.
//!
//! States are eliminated one by one: whatever leads to one is sent straight on to its successors.
//! This is Gaussian elimination, in an order that keeps the rows short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{ChainStep, Row};
use crate::budget::{Budget, Lease};
use crate::count::{self, Big};
use crate::distribution::bounds::Bounds;
use crate::distribution::precision::common_divisor;
use crate::error::{Error, Result};

const WORK_PER_EDGE: f64 = 100.0;
const BYTES_PER_ENTRY: usize = 120;

/// Removes the cycles that it can from `rows`. If none is left, returns the states still in use, in
/// topological order. An incomplete chain only loses the steps from a state to itself. `trapped`
/// makes the error for a state from which no end can be reached.
pub(super) fn remove(
    rows: &mut [Option<Row>],
    is_complete: bool,
    trapped: impl Fn(usize) -> Error,
    budget: &Budget,
) -> Result<Option<Vec<usize>>> {
    let components = components(rows, budget)?;
    let mut component_of = vec![0; rows.len()];
    for (index, states) in components.iter().enumerate() {
        for &state in states {
            component_of[state] = index;
        }
    }
    let mut is_entered = vec![false; rows.len()];
    let mut order = Vec::new();
    let mut is_acyclic = is_complete;
    for (index, states) in components.iter().enumerate() {
        let is_within =
            |step: &ChainStep<usize>| step.next.is_some_and(|next| component_of[next] == index);
        let own_rows = || states.iter().flat_map(|&state| &rows[state]);
        let mut can_leave = own_rows().next().is_none() || own_rows().any(|row| row.rest.is_some());
        let mut has_reward_within = false;
        for (step, _) in own_rows().flat_map(|row| &row.transitions) {
            if is_within(step) {
                has_reward_within |= step.reward != 0;
            } else {
                can_leave = true;
                is_entered[step.next.unwrap_or(0)] = true;
            }
        }
        if !can_leave {
            return Err(trapped(states[0]));
        }
        is_acyclic &= !has_reward_within;
        if states.len() > 1 && is_complete && !has_reward_within {
            order.extend(Elimination::run(rows, states, &is_entered, budget)?);
            continue;
        }
        for &state in states {
            if let Some(row) = &mut rows[state] {
                remove_self_loop(row, state);
            }
        }
        order.extend(states);
    }
    Ok(is_acyclic.then_some(order))
}

/// The strongly connected components, in topological order.
pub(super) fn components(rows: &[Option<Row>], budget: &Budget) -> Result<Vec<Vec<usize>>> {
    let mut graph = DiGraph::<(), ()>::with_capacity(rows.len(), 0);
    for _ in rows {
        graph.add_node(());
    }
    for (state, row) in rows.iter().enumerate() {
        for successor in row.iter().flat_map(Row::successors) {
            budget.spend(WORK_PER_EDGE)?;
            graph.add_edge((state as u32).into(), (successor as u32).into(), ());
        }
    }
    let components = kosaraju_scc(&graph).into_iter().rev();
    Ok(components
        .map(|states| states.iter().map(|state| state.index()).collect())
        .collect())
}

fn step_without_reward(state: usize) -> ChainStep<usize> {
    ChainStep {
        reward: 0,
        next: Some(state),
    }
}

/// Removes `state`'s step to itself without a reward, which only means rolling again.
fn remove_self_loop(row: &mut Row, state: usize) {
    let idle = step_without_reward(state);
    let removed = row.transitions.extract_if(.., |(step, _)| *step == idle);
    row.total -= removed.map(|(_, ways)| ways).sum::<Big>();
}

/// The row of a state that is not eliminated yet.
struct OpenRow {
    ways: FxHashMap<ChainStep<usize>, Big>,
    total: Big,
    rest: Option<Bounds>,
    /// The states that lead to this state and are not eliminated yet.
    predecessors: FxHashSet<usize>,
    lease: Lease,
}

struct Elimination<'a> {
    /// The rows of the states that are not eliminated yet.
    open: FxHashMap<usize, OpenRow>,
    budget: &'a Budget,
}

impl<'a> Elimination<'a> {
    /// Eliminates the component `states`. Returns the ones that are entered from outside, ordered
    /// so that each leads only to later ones. The others are left unused.
    fn run(
        rows: &mut [Option<Row>],
        states: &[usize],
        is_entered: &[bool],
        budget: &'a Budget,
    ) -> Result<Vec<usize>> {
        let mut elimination = Self::new(rows, states, budget)?;
        let mut queue: BinaryHeap<_> = states
            .iter()
            .map(|&state| Reverse((is_entered[state], 0, state)))
            .collect();
        let mut order = Vec::new();
        while let Some(Reverse((is_entered, queued_cost, state))) = queue.pop() {
            let row = &elimination.open[&state];
            let cost = row.predecessors.len() * row.ways.len();
            if cost > queued_cost {
                queue.push(Reverse((is_entered, cost, state)));
                continue;
            }
            let row = elimination.eliminate(state)?;
            if is_entered {
                rows[state] = Some(row);
                order.push(state);
            }
        }
        Ok(order)
    }

    fn new(rows: &mut [Option<Row>], states: &[usize], budget: &'a Budget) -> Result<Self> {
        let mut open = FxHashMap::default();
        let mut edges = Vec::new();
        for &state in states {
            let row = rows[state].take().expect("the chain is complete");
            edges.extend(row.successors().map(|successor| (state, successor)));
            let mut ways = FxHashMap::<_, Big>::default();
            for (step, step_ways) in row.transitions {
                *ways.entry(step).or_default() += step_ways;
            }
            let open_row = OpenRow {
                ways,
                total: row.total,
                rest: row.rest,
                predecessors: FxHashSet::default(),
                lease: budget.lease(0.0)?,
            };
            open.insert(state, open_row);
        }
        let mut elimination = Self { open, budget };
        for (state, successor) in edges {
            elimination.add_predecessor(state, successor);
        }
        Ok(elimination)
    }

    fn add_predecessor(&mut self, state: usize, successor: usize) {
        if let Some(row) = self.open.get_mut(&successor) {
            row.predecessors.insert(state);
        }
    }

    /// Sends `state`'s predecessors straight to its successors, and returns its final row.
    fn eliminate(&mut self, state: usize) -> Result<Row> {
        let mut row = self
            .open
            .remove(&state)
            .expect("a state is eliminated once");
        row.total -= row
            .ways
            .remove(&step_without_reward(state))
            .unwrap_or_default();
        row.reduce(self.budget)?;
        for &predecessor in &row.predecessors {
            if let Some(earlier) = self.open.get_mut(&predecessor) {
                earlier.pass_through(state, &row, self.budget)?;
                for successor in row.ways.keys().filter_map(|step| step.next) {
                    self.add_predecessor(predecessor, successor);
                }
            }
        }
        for successor in row.ways.keys().filter_map(|step| step.next) {
            if let Some(later) = self.open.get_mut(&successor) {
                later.predecessors.remove(&state);
            }
        }
        Ok(Row {
            transitions: row.ways.into_iter().collect(),
            total: row.total,
            rest: row.rest,
        })
    }
}

impl OpenRow {
    /// Replaces the step to `state` by the steps of that state's `row`.
    fn pass_through(&mut self, state: usize, row: &Self, budget: &Budget) -> Result<()> {
        let ways_there = self
            .ways
            .remove(&step_without_reward(state))
            .expect("it is a predecessor");
        self.total = budget.product(&self.total, &row.total)?;
        let bytes = (self.ways.len() + row.ways.len())
            * (BYTES_PER_ENTRY + size_of_val(self.total.as_words()));
        self.lease = budget.lease(bytes as f64)?;
        for ways in self.ways.values_mut() {
            *ways = budget.product(ways, &row.total)?;
        }
        for (&step, ways) in &row.ways {
            budget.spend(WORK_PER_EDGE)?;
            *self.ways.entry(step).or_default() += budget.product(&ways_there, ways)?;
        }
        self.rest = Bounds::hull_of(self.rest.into_iter().chain(row.rest));
        // Each row is reduced when it is eliminated, which is soon enough for short counts.
        if !count::is_short(&self.total) {
            self.reduce(budget)?;
        }
        Ok(())
    }

    /// Divides the row's ways and total by their greatest common divisor.
    fn reduce(&mut self, budget: &Budget) -> Result<()> {
        let divisor = common_divisor(&self.total, self.ways.values(), budget)?;
        if !divisor.is_one() {
            for ways in self.ways.values_mut().chain([&mut self.total]) {
                *ways /= &divisor;
            }
        }
        Ok(())
    }
}
