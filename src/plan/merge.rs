//! Named pools that a query asks together become one variable, which holds several pools.
//!
//! One walk then answers all that is asked of any of them. Where the order of the `let`s does not
//! allow that, each keeps its variable, and so has its members listed.

use super::graph::Builder;
use super::node::{LetPlan, Node, Op, Var};
use super::pool::MembersPlan;
use super::queries::walk_readers;
use super::query::SelectionPlan;
use super::record_pools::RecordPools;
use super::traversal::{Rewriter, rewrite_in_place, walk_where};
use crate::distribution::pool::Keep;
use crate::error::Result;

const LET_WORK: f64 = 200.0;

/// Merges the pools of a whole region, which has these `lets` and this `body`.
pub(super) fn merge_pools(
    lets: &mut Vec<LetPlan>,
    body: &mut Node,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let pools = lets.iter().filter(|binding| binding.value.is_pool());
    for var in Vec::from_iter(pools.map(|binding| binding.var)) {
        builder.budget.spend(LET_WORK * lets.len() as f64)?;
        let region = RegionParts { lets, body };
        let Some(sources) = region.asked_with(var, builder)? else {
            continue;
        };
        let value_of = |source| region.pool_let(source).map_or(source, |own| &own.value);
        let values = Vec::from_iter(sources.iter().map(value_of).cloned());
        let merged_lets = sources.iter().filter_map(|source| region.pool_let(source));
        let merged_vars = Vec::from_iter(merged_lets.map(|binding| binding.var));
        let Some(var) = region.var_for(&merged_vars, &values) else {
            continue;
        };
        let span = values[0].span.clone();
        let value = builder.pool(MembersPlan::Several(values), Keep::All, &span)?;
        builder.variables[var.index()] = value.estimate;
        let merged = builder.node(Op::Var(var), &span)?;
        lets.retain(|binding| !merged_vars.contains(&binding.var));
        let values = lets.iter_mut().map(|binding| &mut binding.value);
        rewrite_in_place(
            values.chain([&mut *body]),
            builder,
            |node| merged_vars.iter().any(|&var| node.reads(var)),
            |rewriter, node| ask_merged(rewriter, node, &sources, &merged_vars, &merged),
        )?;
        lets.push(LetPlan::new(var, value));
    }
    Ok(())
}

/// A region: a part of a roll in which everything is rolled once, with its `let`s at the top.
struct RegionParts<'a> {
    lets: &'a [LetPlan],
    body: &'a Node,
}

impl<'a> RegionParts<'a> {
    fn parts(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        let values = self.lets.iter().map(|binding| &binding.value);
        values.chain([self.body])
    }

    /// The `let`, if the node is the variable of one of the region's pools.
    fn pool_let(&self, node: &Node) -> Option<&'a LetPlan> {
        self.lets
            .iter()
            .find(|binding| node.op == Op::Var(binding.var) && binding.value.is_pool())
    }

    /// A pool's variable and all that is asked together with it, directly or through others. `None`
    /// if there is nothing else, or if any of that cannot be known at the top of the region.
    fn asked_with(&self, var: Var, builder: &mut Builder<'_>) -> Result<Option<Vec<Node>>> {
        let mut sources = vec![builder.node(Op::Var(var), &self.body.span)?];
        let mut visited = 0;
        while let Some(source) = sources.get(visited).cloned() {
            visited += 1;
            let Some(binding) = self.pool_let(&source) else {
                continue;
            };
            walk_readers(binding.var, self.parts(), |node| {
                let several = node.several_pools();
                if several.contains(&source) {
                    let new = several.iter().filter(|other| !sources.contains(other));
                    sources.extend(Vec::from_iter(new.cloned()));
                }
            });
        }
        let is_in_scope = |&var: &Var| self.parts().any(|part| part.reads(var));
        let is_at_hand = |source: &Node| !source.rolls_dice && source.free.iter().all(is_in_scope);
        let can_merge =
            (2..=RecordPools::MAX_POOLS).contains(&sources.len()) && sources.iter().all(is_at_hand);
        Ok(can_merge.then_some(sources))
    }

    /// The variable for the merged pool: one of `merged_vars` that comes after all that the
    /// `values` read, and before every `let` that reads a merged variable.
    fn var_for(&self, merged_vars: &[Var], values: &[Node]) -> Option<Var> {
        let reads_merged = |node: &Node| merged_vars.iter().any(|&var| node.reads(var));
        let mut readers = Vec::new();
        let mut add_readers = |lets: &[LetPlan]| {
            let reading = lets.iter().filter(|binding| reads_merged(&binding.value));
            readers.extend(reading.map(|binding| binding.var));
        };
        add_readers(self.lets);
        walk_where(self.parts(), reads_merged, |node| {
            if let Op::Let { lets, .. } = &node.op {
                add_readers(lets);
            }
        });
        let last_read = values.iter().flat_map(|value| &value.free).max();
        let fits = |var: &&Var| {
            last_read.is_none_or(|last| last < *var) && readers.iter().all(|reader| reader > *var)
        };
        let fitting = merged_vars.iter().find(fits).copied();
        fitting.filter(|_| !values.iter().any(reads_merged))
    }
}

/// Turns a query about the `sources`, among which are the `merged_vars`, into one about `merged`.
fn ask_merged(
    rewriter: &mut Rewriter<'_, '_>,
    node: &Node,
    sources: &[Node],
    merged_vars: &[Var],
    merged: &Node,
) -> Result<Node> {
    let Op::Query { pool, query } = &node.op else {
        return rewriter.rewrite_inputs(node);
    };
    let asked = match pool.several_pools() {
        [] => std::slice::from_ref(pool),
        several => several,
    };
    let is_merged = |pool: &Node| merged_vars.iter().any(|&var| pool.op == Op::Var(var));
    if !asked.iter().any(is_merged) {
        return rewriter.rewrite_inputs(node);
    }
    let place_of = |pool| {
        let index = sources.iter().position(|source| source == pool);
        SelectionPlan::Pool(index.expect("all that is asked with a merged pool is a source"))
    };
    let mut query = query.through(&Vec::from_iter(asked.iter().map(place_of)));
    for argument in query.arguments_mut() {
        *argument = rewriter.rewrite(argument)?;
    }
    let pool = merged.clone();
    rewriter.builder.node(Op::Query { pool, query }, &node.span)
}
