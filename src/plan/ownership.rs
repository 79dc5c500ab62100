//! Which part of a node each `let` belongs to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::estimate::Estimate;
use super::node::{LetPlan, Node, Role, Var};
use super::queries::{is_one_of_several, queries_about};
use super::query::QueryPlan;

/// The only part that reads a `let`, directly or through other `let`s.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    /// The operand at this index.
    Operand(usize),
    /// One branch or both. Only one of them is ever rolled, so each can have a copy.
    Branches,
    /// The value of a `let` that stays at the node.
    Value(Var),
    /// The node itself: several parts read the `let`, or none does, or one that it cannot move
    /// into.
    Node,
}

/// Whether one of the `lets`, which ascend by variable, binds `var`.
pub(super) fn has_var(lets: &[LetPlan], var: Var) -> bool {
    lets.binary_search_by_key(&var, |binding| binding.var)
        .is_ok()
}

pub(super) fn reads_any(node: &Node, lets: &[LetPlan]) -> bool {
    node.free.iter().any(|&var| has_var(lets, var))
}

/// The owner of each `let`, where `inputs` are the parts of `node`. Also decides which of the pools
/// that stay at the node keep their members.
pub(super) fn assign_owners(
    node: &Node,
    inputs: &[(Role, Node)],
    lets: &mut [LetPlan],
) -> Vec<Owner> {
    let mut staying = FxHashSet::default();
    let mut decided_pools = FxHashSet::default();
    loop {
        let owners = owners_given(&staying, inputs, lets);
        let staying_before = staying.len();
        for (index, owner) in owners.iter().enumerate() {
            let binding = &lets[index];
            if *owner == Owner::Node && binding.value.is_pool() && decided_pools.insert(binding.var)
            {
                match argument_vars(binding, node, lets) {
                    Some(vars) => staying.extend(vars),
                    None => lets[index].keeps_members = true,
                }
            }
        }
        if staying.len() == staying_before {
            return owners;
        }
    }
}

/// The owner of each `let`, if those in `staying` must stay at the node.
fn owners_given(staying: &FxHashSet<Var>, inputs: &[(Role, Node)], lets: &[LetPlan]) -> Vec<Owner> {
    let mut claims: FxHashMap<_, _> = staying.iter().map(|&var| (var, Owner::Node)).collect();
    for (index, (role, input)) in inputs.iter().enumerate() {
        let owner = match role {
            Role::Operand => Owner::Operand(index),
            Role::Branch => Owner::Branches,
            Role::Parameter | Role::Enclosed => Owner::Node,
        };
        claim(&mut claims, input, owner);
    }
    // A `let` is only read by later ones, so going backwards meets all its readers first.
    let mut owners = vec![Owner::Node; lets.len()];
    for (binding, owner) in lets.iter().zip(&mut owners).rev() {
        *owner = claims.get(&binding.var).copied().unwrap_or(Owner::Node);
        let reader = if *owner == Owner::Node {
            Owner::Value(binding.var)
        } else {
            *owner
        };
        claim(&mut claims, &binding.value, reader);
    }
    owners
}

/// Gives `owner` each variable that `reader` reads. One that two owners claim stays at the node.
fn claim(claims: &mut FxHashMap<Var, Owner>, reader: &Node, owner: Owner) {
    for &var in &reader.free {
        let claimed = claims.entry(var).or_insert(owner);
        if *claimed != owner {
            *claimed = Owner::Node;
        }
    }
}

/// The variables in the arguments of the queries about a pool, which must be rolled before it.
/// `None` if the pool has to keep its members, or is cheaper that way.
fn argument_vars(pool: &LetPlan, node: &Node, lets: &[LetPlan]) -> Option<Vec<Var>> {
    let values = lets.iter().map(|binding| &binding.value);
    let readers = [node].into_iter().chain(values);
    let queries = queries_about(pool.var, readers.clone());
    if queries.iter().any(QueryPlan::numbers_throw) || is_one_of_several(pool.var, readers.clone())
    {
        return None;
    }
    let vars: Vec<_> = queries.iter().flat_map(QueryPlan::argument_vars).collect();

    // A variable that no reader has free is bound further in, so it is rolled after the pool.
    let is_bound_further_in = |&var: &Var| !readers.clone().any(|reader| reader.reads(var));
    if vars.iter().any(is_bound_further_in) || are_members_cheaper(pool, &queries, &vars, lets) {
        None
    } else {
        Some(vars)
    }
}

/// Whether listing a pool's members costs less than answering its queries. A pool is walked once
/// for each set of its queries' arguments, but only once for its members.
fn are_members_cheaper(
    pool: &LetPlan,
    queries: &[QueryPlan],
    argument_vars: &[Var],
    lets: &[LetPlan],
) -> bool {
    if queries.len() < 2 || argument_vars.is_empty() {
        return false;
    }
    let arguments = queries.iter().flat_map(QueryPlan::arguments);
    let walks: f64 = arguments.map(|node| node.estimate.outcomes).product();
    let throws = pool.value.estimate.outcomes;
    let follows_from_pool = |&var: &Var| follows_from(var, pool.var, lets);
    if !argument_vars.iter().all(follows_from_pool) {
        return throws <= walks;
    }
    // The members then give all the answers at once, and need not wait for another name.
    let answers = queries
        .iter()
        .map(|query| Estimate::of_query(&pool.value, query));
    let results_of_a_walk: f64 = answers.map(|answer| answer.outcomes).product();
    throws <= walks * results_of_a_walk
}

/// Whether the variable is the pool, or is computed from it alone.
fn follows_from(var: Var, pool: Var, lets: &[LetPlan]) -> bool {
    let is_computed_from_pool = |binding: &LetPlan| {
        binding.var == var && !binding.value.rolls_dice && binding.value.free == [pool]
    };
    var == pool || lets.iter().any(is_computed_from_pool)
}

/// For each node, the index of the first node that it shares a `let` with, directly or through
/// others. Nodes with different indices are independent.
pub(super) fn dependency_groups(nodes: &[&Node], lets: &[LetPlan]) -> Vec<usize> {
    let mut groups: Vec<_> = (0..nodes.len()).collect();
    let mut first_reader = FxHashMap::default();
    let mut add_reader = |first_reader: &mut FxHashMap<Var, usize>, reader: &Node, index: usize| {
        for &var in reader.free.iter().filter(|&&var| has_var(lets, var)) {
            let other = *first_reader.entry(var).or_insert(index);
            join(&mut groups, index, other);
        }
    };
    for (index, node) in nodes.iter().enumerate() {
        add_reader(&mut first_reader, node, index);
    }
    for binding in lets.iter().rev() {
        if let Some(&index) = first_reader.get(&binding.var) {
            add_reader(&mut first_reader, &binding.value, index);
        }
    }
    groups
}

/// Merges the groups of the nodes at `a` and `b`.
fn join(groups: &mut [usize], a: usize, b: usize) {
    let kept = groups[a].min(groups[b]);
    let dropped = groups[a].max(groups[b]);
    if kept != dropped {
        for group in groups.iter_mut().filter(|group| **group == dropped) {
            *group = kept;
        }
    }
}
