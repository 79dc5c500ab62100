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

/// As [`walk`], through all the nodes that pass the test. It does not look below one that fails.
pub(super) fn walk_where<'a>(
    roots: impl IntoIterator<Item = &'a Node>,
    test: impl Fn(&Node) -> bool,
    mut visit: impl FnMut(&'a Node),
) {
    walk(roots.into_iter().filter(|root| test(root)), |node| {
        visit(node);
        let inputs = node.inputs.iter().map(|(_, input)| input);
        inputs.filter(|input| test(input)).collect()
    });
}

/// A pass that makes a new node for each old one, and visits a shared node only once.
pub(super) trait Rewrite<'a> {
    fn builder(&mut self) -> &mut Builder<'a>;
    fn rewritten(&mut self) -> &mut Rewritten;
    /// Whether the pass could change this node or anything below it.
    fn affects(&self, node: &Node) -> bool;
    /// Called once for each node that the pass affects.
    fn replacement(&mut self, node: &Node) -> Result<Node>;

    fn rewrite(&mut self, node: &Node) -> Result<Node> {
        if !self.affects(node) {
            return Ok(node.clone());
        }
        if let Some(new) = self.rewritten().get(node) {
            return Ok(new);
        }
        let new = with_enough_stack(|| self.replacement(node))?;
        self.rewritten().insert(node, &new);
        Ok(new)
    }

    fn rewrite_inputs(&mut self, node: &Node) -> Result<Node> {
        let inputs = node.inputs.iter().map(|(_, input)| self.rewrite(input));
        let inputs = inputs.collect::<Result<_>>()?;
        self.builder().with_inputs(node, inputs)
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
