//! Named pools that a query asks together become one variable, which holds several pools.
//!
//! One walk then answers all that is asked of any of them. Where the order of the `let`s does not
//! allow that, each keeps its variable, and so has its members listed.

use super::graph::Builder;
use super::node::{Let, Node, Op, Var};
use super::pool::{Members, Pool};
use super::queries::walk_readers;
use super::query::Selection;
use super::record_pools::RecordPools;
use super::traversal::{Rewrite, Rewritten, walk_where};
use crate::distribution::pool::Keep;
use crate::error::Result;

const LET_WORK: f64 = 200.0;

/// `lets` and `body` are a whole region. Returns its new body.
pub(super) fn merge_pools(
    lets: &mut Vec<Let>,
    mut body: Node,
    builder: &mut Builder<'_>,
) -> Result<Node> {
    let pools = lets.iter().filter(|binding| binding.value.is_pool());
    for var in Vec::from_iter(pools.map(|binding| binding.var)) {
        builder.budget.spend(LET_WORK * lets.len() as f64)?;
        let region = Region { lets, body: &body };
        let Some(sources) = region.asked_with(var, builder)? else {
            continue;
        };
        let values: Vec<_> = sources
            .iter()
            .map(|source| region.value_of(source).clone())
            .collect();
        let merged_vars: Vec<_> = sources
            .iter()
            .filter_map(|source| region.pool_let(source))
            .map(|binding| binding.var)
            .collect();
        let Some(var) = region.var_for(&merged_vars, &values) else {
            continue;
        };
        let span = values[0].span.clone();
        let pool = Pool {
            members: Members::Several(values),
            keep: Keep::All,
        };
        let value = builder.node(Op::Pool(Box::new(pool)), &span)?;
        builder.reuse_var(var, value.estimate);
        let mut merger = Merger {
            merged: builder.node(Op::Var(var), &span)?,
            builder,
            sources: &sources,
            merged_vars: &merged_vars,
            rewritten: Rewritten::default(),
        };
        lets.retain(|binding| !merged_vars.contains(&binding.var));
        for binding in lets.iter_mut() {
            binding.value = merger.rewrite(&binding.value)?;
        }
        body = merger.rewrite(&body)?;
        lets.push(Let {
            var,
            value,
            keeps_members: false,
        });
    }
    Ok(body)
}

struct Region<'a> {
    lets: &'a [Let],
    body: &'a Node,
}

impl<'a> Region<'a> {
    fn parts(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.lets
            .iter()
            .map(|binding| &binding.value)
            .chain([self.body])
    }

    /// The `let`, if the node is the variable of one of the region's pools.
    fn pool_let(&self, node: &Node) -> Option<&'a Let> {
        self.lets
            .iter()
            .find(|binding| node.op == Op::Var(binding.var) && binding.value.is_pool())
    }

    fn value_of<'n>(&self, source: &'n Node) -> &'n Node
    where
        'a: 'n,
    {
        self.pool_let(source)
            .map_or(source, |binding| &binding.value)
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
                    let new: Vec<_> = several
                        .iter()
                        .filter(|other| !sources.contains(other))
                        .cloned()
                        .collect();
                    sources.extend(new);
                }
            });
        }
        let is_in_scope = |&var: &Var| self.parts().any(|part| part.reads(var));
        let is_at_hand = |source: &Node| !source.rolls_dice && source.free.iter().all(is_in_scope);
        let can_merge =
            (2..=RecordPools::MAX_POOLS).contains(&sources.len()) && sources.iter().all(is_at_hand);
        Ok(can_merge.then_some(sources))
    }

    /// One of the merged variables that comes after all that the values read, and before every
    /// `let` that reads any of them.
    fn var_for(&self, merged_vars: &[Var], values: &[Node]) -> Option<Var> {
        let reads_merged = |node: &Node| merged_vars.iter().any(|&var| node.reads(var));
        let mut readers = Vec::new();
        let mut add_readers = |lets: &[Let]| {
            readers.extend(
                lets.iter()
                    .filter(|binding| reads_merged(&binding.value))
                    .map(|binding| binding.var),
            );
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
        merged_vars
            .iter()
            .find(fits)
            .copied()
            .filter(|_| !values.iter().any(reads_merged))
    }
}

/// Turns the queries about the sources into queries about the merged variable.
struct Merger<'a, 'b> {
    builder: &'a mut Builder<'b>,
    sources: &'a [Node],
    merged_vars: &'a [Var],
    merged: Node,
    rewritten: Rewritten,
}

impl<'b> Rewrite<'b> for Merger<'_, 'b> {
    fn builder(&mut self) -> &mut Builder<'b> {
        self.builder
    }

    fn rewritten(&mut self) -> &mut Rewritten {
        &mut self.rewritten
    }

    fn affects(&self, node: &Node) -> bool {
        self.merged_vars.iter().any(|&var| node.reads(var))
    }

    fn replacement(&mut self, node: &Node) -> Result<Node> {
        let Op::Query { pool, query } = &node.op else {
            return self.rewrite_inputs(node);
        };
        let asked = match pool.several_pools() {
            [] => std::slice::from_ref(pool),
            several => several,
        };
        let is_merged = |pool: &Node| self.merged_vars.iter().any(|&var| pool.op == Op::Var(var));
        if !asked.iter().any(is_merged) {
            return self.rewrite_inputs(node);
        }
        let place_of = |pool| {
            let index = self.sources.iter().position(|source| source == pool);
            Selection::Pool(index.expect("all that is asked with a merged pool is a source"))
        };
        let mut query = query.through(&Vec::from_iter(asked.iter().map(place_of)));
        for argument in query.arguments_mut() {
            *argument = self.rewrite(argument)?;
        }
        let pool = self.merged.clone();
        self.builder.node(Op::Query { pool, query }, &node.span)
    }
}
