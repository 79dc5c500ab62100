//! Takes out of an expression the parts that can be computed already.
//!
//! A partial result then stands in for the variables that it read, and they can be forgotten.

use rustc_hash::{FxHashMap, FxHashSet};

use super::block::BlockStep;
use super::graph::Builder;
use super::node::{Node, NodeId, Op, Role, Var};
use super::term_list::{Term, TermList};
use super::traversal::Rewritten;
use crate::error::Result;
use crate::stack::with_enough_stack;

/// The variables that have a value at some point of a block.
#[derive(Clone)]
pub(super) struct Known {
    /// The variables from outside the block, which are the same in all its states.
    pub(super) outer: FxHashSet<Var>,
    /// The variables that the block has rolled or computed.
    pub(super) rolled: FxHashSet<Var>,
}

impl Known {
    pub(super) fn has(&self, var: Var) -> bool {
        self.rolled.contains(&var) || self.outer.contains(&var)
    }

    pub(super) fn can_compute(&self, node: &Node) -> bool {
        node.free.iter().all(|&var| self.has(var))
    }

    pub(super) fn reads_rolled(&self, node: &Node) -> bool {
        node.free.iter().any(|var| self.rolled.contains(var))
    }
}

pub(super) struct Extractor<'a, 'b> {
    builder: &'a mut Builder<'b>,
    known: &'a Known,
    /// Whether parts that roll dice may be taken out at the current node.
    takes_dice: bool,
    /// The steps that compute what has been taken out.
    pub(super) steps: Vec<BlockStep>,
    /// The variable of each part without dice. Equal parts have equal values, so they share one.
    vars_without_dice: FxHashMap<NodeId, Var>,
    rewritten: Rewritten,
}

impl<'a, 'b> Extractor<'a, 'b> {
    pub(super) fn new(known: &'a Known, takes_dice: bool, builder: &'a mut Builder<'b>) -> Self {
        Self {
            builder,
            known,
            takes_dice,
            steps: Vec::new(),
            vars_without_dice: FxHashMap::default(),
            rewritten: Rewritten::default(),
        }
    }

    /// The node with a variable in place of each part that can be computed already.
    pub(super) fn rewrite(&mut self, node: &Node) -> Result<Node> {
        if !self.known.reads_rolled(node) {
            return Ok(node.clone());
        }
        if let Some(new) = self.rewritten.get(node) {
            return Ok(new);
        }
        let new = with_enough_stack(|| self.replacement(node))?;
        self.rewritten.insert(node, &new);
        Ok(new)
    }

    /// Rewrites the node, but leaves all its dice where they are.
    pub(super) fn rewrite_without_dice(&mut self, node: &Node) -> Result<Node> {
        let took_dice = std::mem::replace(&mut self.takes_dice, false);
        let rewritten = self.rewrite(node);
        self.takes_dice = took_dice;
        rewritten
    }

    /// Whether the node is a number that reads a rolled variable, and may be computed already.
    fn can_take_out(&self, node: &Node) -> bool {
        let is_number = !node.is_pool() && !node.rejects;
        let is_allowed = self.takes_dice || !node.rolls_dice;
        // A recursive call in a branch that is not taken might never end.
        let is_allowed = is_allowed && !node.recurses;
        is_number && is_allowed && self.known.reads_rolled(node) && self.known.can_compute(node)
    }

    /// Adds a step that computes `part`, and returns the variable that holds its result.
    fn take_out(&mut self, part: Node) -> Result<Node> {
        if matches!(part.op, Op::Var(_)) {
            return Ok(part);
        }
        let span = part.span.clone();
        if let Some(&var) = self.vars_without_dice.get(&part.id) {
            return self.builder.node(Op::Var(var), &span);
        }
        let var = self.builder.new_var(part.estimate);
        if !part.rolls_dice {
            self.vars_without_dice.insert(part.id, var);
        }
        self.steps.push(BlockStep::Precompute { var, value: part });
        self.builder.node(Op::Var(var), &span)
    }

    /// Rewrites a list of terms, of which all that can be computed become one.
    fn rewrite_terms(&mut self, list: &TermList<'_>) -> Result<Node> {
        let mut computable = Vec::new();
        let mut terms = Vec::new();
        for term in &list.terms {
            if self.can_take_out(term.node) {
                computable.push(term.owned());
            } else {
                terms.push(term.with(self.rewrite(term.node)?));
            }
        }
        if !computable.is_empty() {
            let partial_result = list.combine(computable, self.builder)?;
            terms.insert(0, Term::positive(self.take_out(partial_result)?));
        }
        list.combine(terms, self.builder)
    }

    /// The uncached part of [`Self::rewrite`]: takes out the whole node, or else parts of it.
    fn replacement(&mut self, node: &Node) -> Result<Node> {
        if self.can_take_out(node) {
            return self.take_out(node.clone());
        }
        if let Some(list) = TermList::of(node, |part| self.known.reads_rolled(part)) {
            return self.rewrite_terms(&list);
        }
        let mut inputs = Vec::new();
        for (role, input) in &node.inputs {
            inputs.push(match role {
                Role::Operand | Role::Branch => self.rewrite(input)?,
                Role::Parameter | Role::Enclosed => self.rewrite_without_dice(input)?,
            });
        }
        self.builder.with_inputs(node, inputs)
    }
}
