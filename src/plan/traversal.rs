//! Going through a graph, to read it or to rewrite it. A shared node is visited only once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Builder;
use super::node::{Node, NodeData};
use crate::error::Result;
use crate::stack::with_enough_stack;

/// Visits each node below the roots once, parents first and in written order. `visit` returns the
/// nodes to go on to.
pub(super) fn walk<'a>(
    roots: impl IntoIterator<Item = &'a Node>,
    mut visit: impl FnMut(&'a Node) -> Vec<&'a Node>,
) {
    let mut seen = FxHashSet::default();
    let mut to_visit: Vec<_> = roots.into_iter().collect();
    to_visit.reverse();
    while let Some(node) = to_visit.pop() {
        if seen.insert(node.id) {
            to_visit.extend(visit(node).into_iter().rev());
        }
    }
}

/// Visits the nodes that pass `test`, in the order of [`walk`]. Nothing below a node that fails is
/// visited.
pub(super) fn walk_where<'a>(
    roots: impl IntoIterator<Item = &'a Node>,
    test: impl Fn(&Node) -> bool,
    mut visit: impl FnMut(&'a Node),
) {
    walk(roots.into_iter().filter(|root| test(root)), |node| {
        visit(node);
        node.input_nodes().filter(|input| test(input)).collect()
    });
}

/// Replaces each of the `roots` by its rewritten form. `affects` says whether the pass could change
/// a node or anything below it. `replacement` is called once for each node that is affected.
pub(super) fn rewrite_in_place<'n>(
    roots: impl IntoIterator<Item = &'n mut Node>,
    builder: &mut Builder<'_>,
    affects: impl Fn(&Node) -> bool,
    replacement: impl Fn(&mut Rewriter<'_, '_>, &Node) -> Result<Node>,
) -> Result<()> {
    let mut rewriter = Rewriter {
        builder,
        affects: &affects,
        replacement: &replacement,
        rewritten: Rewritten::default(),
    };
    for root in roots {
        *root = rewriter.rewrite(root)?;
    }
    Ok(())
}

/// A pass of [`rewrite_in_place`] that is under way.
pub(super) struct Rewriter<'a, 'b> {
    pub(super) builder: &'a mut Builder<'b>,
    affects: &'a dyn Fn(&Node) -> bool,
    replacement: &'a dyn Fn(&mut Rewriter<'_, '_>, &Node) -> Result<Node>,
    rewritten: Rewritten,
}

impl Rewriter<'_, '_> {
    pub(super) fn rewrite(&mut self, node: &Node) -> Result<Node> {
        if !(self.affects)(node) {
            return Ok(node.clone());
        }
        if let Some(new) = self.rewritten.get(node) {
            return Ok(new);
        }
        let new = with_enough_stack(|| (self.replacement)(self, node))?;
        self.rewritten.insert(node, &new);
        Ok(new)
    }

    /// The node with each of its inputs rewritten.
    pub(super) fn rewrite_inputs(&mut self, node: &Node) -> Result<Node> {
        let inputs = node.input_nodes().map(|input| self.rewrite(input));
        let inputs = inputs.collect::<Result<_>>()?;
        self.builder.with_inputs(node, inputs)
    }
}

/// Each old node, which is kept alive so that its address stays its own, with its new one.
#[derive(Default)]
pub(super) struct Rewritten(FxHashMap<*const NodeData, (Node, Node)>);

impl Rewritten {
    pub(super) fn get(&self, old: &Node) -> Option<Node> {
        self.0.get(&old.address()).map(|(_, new)| new.clone())
    }

    pub(super) fn insert(&mut self, old: &Node, new: &Node) {
        self.0.insert(old.address(), (old.clone(), new.clone()));
    }
}
