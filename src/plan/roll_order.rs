//! What is left to do in a block, and which `let` to roll next.
//!
//! The choice follows the uses of the names, and not the order in which they were bound.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::extract::Known;
use super::node::{LetPlan, Node, Var};
use super::ownership::{has_var, reads_any};
use super::queries::queries_about;
use super::query::QueryPlan;
use super::term_list::TermList;
use super::traversal::walk;

#[derive(Clone)]
pub(super) struct Remaining {
    /// The `let`s that are not rolled yet, ascending by variable.
    pub(super) lets: Vec<LetPlan>,
    /// The answers that have been guessed, for each pool among the `let`s.
    pub(super) guesses: FxHashMap<Var, Vec<(Var, QueryPlan)>>,
    pub(super) result: Node,
    pub(super) known: Known,
}

pub(super) enum Next {
    Roll(Var),
    /// Guesses the answers to these queries about a pool, since its other queries need them.
    Guess(Var, Vec<QueryPlan>),
}

impl Remaining {
    pub(super) fn let_of(&self, var: Var) -> &LetPlan {
        &self.lets[self.lets.partition_point(|binding| binding.var < var)]
    }

    fn expressions(&self) -> impl Iterator<Item = &Node> {
        let values = self.lets.iter().map(|binding| &binding.value);
        values.chain([&self.result])
    }

    /// The different queries about `pool` in the result and the remaining `let`s.
    pub(super) fn queries_about(&self, pool: Var) -> Vec<QueryPlan> {
        let values = self.lets.iter().map(|binding| &binding.value);
        queries_about(pool, [&self.result].into_iter().chain(values))
    }

    /// How many places read each variable.
    fn reader_counts(&self) -> FxHashMap<Var, usize> {
        let mut reads = Vec::from_iter(self.expressions().flat_map(|node| &node.free).copied());
        for (answer, query) in self.guesses.values().flatten() {
            reads.push(*answer);
            reads.extend(query.argument_vars());
        }
        let mut counts = FxHashMap::default();
        for var in reads {
            *counts.entry(var).or_default() += 1;
        }
        counts
    }

    /// The variables that the block has rolled and still needs.
    pub(super) fn live_vars(&self) -> FxHashSet<Var> {
        let read = self.reader_counts().into_keys();
        read.filter(|var| self.known.rolled.contains(var)).collect()
    }

    /// What the block should do next. There must be a `let` left.
    pub(super) fn next(&self) -> Next {
        let wanted = self.adds_no_state().or_else(|| self.nearest_to_live_vars());
        let wanted = wanted
            .or_else(|| self.first_needed(&self.result))
            .unwrap_or(self.lets[0].var);
        self.first_step_towards(wanted)
    }

    /// A `let` that can be rolled without a variable more to remember.
    fn adds_no_state(&self) -> Option<Var> {
        let readers = self.reader_counts();
        let adds_none = |binding: &&LetPlan| {
            let value = &binding.value;
            let is_last_reader = |var| self.known.rolled.contains(var) && readers[var] == 1;
            let is_unread = !readers.contains_key(&binding.var);
            self.known.can_compute(value)
                && (!value.rolls_dice || is_unread || value.free.iter().any(is_last_reader))
        };
        self.lets.iter().find(adds_none).map(|binding| binding.var)
    }

    /// The first `let` needed by the part that reads a rolled variable and awaits the fewest
    /// `let`s. Among equal parts, that with the newest rolled variable wins.
    fn nearest_to_live_vars(&self) -> Option<Var> {
        let reads_rolled = |node: &Node| self.known.reads_rolled(node);
        let mut candidates = Vec::new();
        let roots = self.expressions().filter(|node| reads_rolled(node));
        walk(roots, |node| {
            if reads_any(node, &self.lets) {
                candidates.push(node);
            }
            // The start of a long sum is no part of its own: the rest of the sum still waits.
            let mut parts: Vec<_> = match TermList::of(node, reads_rolled) {
                Some(list) => list.terms.iter().map(|term| term.node).collect(),
                None => node.input_nodes().collect(),
            };
            parts.retain(|part| reads_rolled(part));
            parts
        });
        let nearest = candidates.into_iter().min_by_key(|node| {
            let vars = || node.free.iter();
            let awaited = vars().filter(|&&var| has_var(&self.lets, var)).count();
            let newest = vars().rfind(|var| self.known.rolled.contains(var));
            (awaited, Reverse(newest))
        });
        self.first_needed(nearest?)
    }

    /// The first `let` that the node reads, in written order.
    fn first_needed(&self, mut node: &Node) -> Option<Var> {
        let reads_let = |input: &&Node| reads_any(input, &self.lets);
        while let Some(input) = node.input_nodes().find(reads_let) {
            node = input;
        }
        let mut vars = node.free.iter().copied();
        vars.find(|&var| has_var(&self.lets, var))
    }

    /// Chooses to roll `wanted`, or else a `let` that it waits for. If none can be rolled, pools
    /// wait for each other's answers, so it guesses the queries whose arguments are known.
    fn first_step_towards(&self, wanted: Var) -> Next {
        let mut guess = None;
        let mut seen = FxHashSet::default();
        let mut to_visit = vec![wanted];
        while let Some(var) = to_visit.pop() {
            if !seen.insert(var) {
                continue;
            }
            let binding = self.let_of(var);
            let mut queries = Vec::new();
            if binding.value.is_pool() && !binding.keeps_members {
                queries = self.queries_about(var);
            }
            let mut awaited = binding.value.free.clone();
            awaited.extend(queries.iter().flat_map(QueryPlan::argument_vars));
            awaited.retain(|&var| !self.known.has(var));
            if awaited.is_empty() {
                return Next::Roll(var);
            }
            to_visit.extend(awaited.into_iter().rev());

            queries.retain(|query| query.argument_vars().iter().all(|&var| self.known.has(var)));
            if !queries.is_empty() && self.known.can_compute(&binding.value) {
                guess.get_or_insert(Next::Guess(var, queries));
            }
        }
        guess.expect("a name is only read after its `let`")
    }
}
