//! Moves each `let` inwards, to the least part that holds all its uses.
//!
//! Parts that share no variable are then evaluated apart, and their tables combined. A `let` that
//! reaches its only use replaces it. Every `let` is still rolled exactly once on every path, read
//! or not, so the roll keeps its total and its errors.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::graph::Builder;
use super::node::{LetPlan, Node, Op, Role, Var};
use super::ownership::{Owner, assign_owners, dependency_groups, reads_any};
use super::term_list::{Term, TermList};
use super::traversal::Rewritten;
use crate::error::Result;
use crate::stack::with_enough_stack;

/// The work of finding the owner of one `let` at one node.
const LET_WORK: f64 = 40.0;

/// The graph with each `let` moved inwards as far as it can go.
pub(super) fn place(root: &Node, builder: &mut Builder<'_>) -> Result<Node> {
    Placer {
        builder,
        placed_values: FxHashMap::default(),
        placed_alone: Rewritten::default(),
    }
    .place_read(root, Vec::new())
}

/// The state of the pass. All its lists of `let`s ascend by variable.
struct Placer<'a, 'b> {
    builder: &'a mut Builder<'b>,
    /// Each placed value, by the variables of the `let`s within it and then its own. Both branches
    /// of an `if` get the same node, so that a chain of `if`s does not double at each link.
    placed_values: FxHashMap<Vec<Var>, Node>,
    /// The nodes that got no `let`s from outside. Many calls may share one body.
    placed_alone: Rewritten,
}

/// Inputs with their own `let`s inside them, and the `let`s that stay outside.
#[derive(Default)]
struct Placed {
    inputs: Vec<Node>,
    staying: Vec<LetPlan>,
}

impl Placer<'_, '_> {
    /// The node with the `lets` placed in it or round it. The node need not read them.
    fn place(&mut self, node: &Node, lets: Vec<LetPlan>) -> Result<Node> {
        let mut placed = self.share_out(node, &[(Role::Operand, node.clone())], lets)?;
        self.builder
            .with_lets(placed.staying, placed.inputs.remove(0), &node.span)
    }

    /// The node with the `lets` placed, all of which it reads, directly or through one another.
    fn place_read(&mut self, node: &Node, lets: Vec<LetPlan>) -> Result<Node> {
        if !lets.is_empty() {
            return self.place_by_kind(node, lets);
        }
        if !node.has_lets {
            return Ok(node.clone());
        }
        if let Some(placed) = self.placed_alone.get(node) {
            return Ok(placed);
        }
        let placed = self.place_by_kind(node, lets)?;
        self.placed_alone.insert(node, &placed);
        Ok(placed)
    }

    /// The uncached part of [`Self::place_read`]. A variable is replaced by its `let`'s value.
    fn place_by_kind(&mut self, node: &Node, mut lets: Vec<LetPlan>) -> Result<Node> {
        with_enough_stack(|| match &node.op {
            Op::Var(_) => {
                let binding = lets
                    .pop()
                    .expect("the other `let`s are read through this one");
                self.place_in_value(&binding, lets)
            }
            Op::Let {
                lets: own_lets,
                body,
            } => {
                lets.extend(own_lets.iter().cloned());
                lets.sort_by_key(|binding| binding.var);
                self.place(body, lets)
            }
            _ => self.place_in_inputs(node, lets),
        })
    }

    /// The value of `binding` with the `lets` placed in it. The result is remembered.
    fn place_in_value(&mut self, binding: &LetPlan, lets: Vec<LetPlan>) -> Result<Node> {
        let key = Vec::from_iter(lets.iter().chain([binding]).map(|own| own.var));
        if let Some(placed) = self.placed_values.get(&key) {
            return Ok(placed.clone());
        }
        let placed = self.place_read(&binding.value, lets)?;
        self.placed_values.insert(key, placed.clone());
        Ok(placed)
    }

    /// Moves each `let` into the input that owns it, and wraps the node in the others.
    fn place_in_inputs(&mut self, node: &Node, lets: Vec<LetPlan>) -> Result<Node> {
        let placed = if let Some(index) = sole_reader(node, &lets) {
            self.pass_down(&node.inputs, index, lets)?
        } else if let Some(list) = TermList::of(node, |part| reads_any(part, &lets))
            && !lets.is_empty()
        {
            return self.place_in_terms(node, &list, lets);
        } else {
            self.share_out(node, &node.inputs, lets)?
        };
        let rebuilt = self.builder.with_inputs(node, placed.inputs)?;
        self.builder.with_lets(placed.staying, rebuilt, &node.span)
    }

    /// [`Self::place_in_inputs`] for a node whose terms may be regrouped by the `let`s they share.
    fn place_in_terms(
        &mut self,
        node: &Node,
        list: &TermList<'_>,
        lets: Vec<LetPlan>,
    ) -> Result<Node> {
        let terms = self.independent_terms(list, &lets)?;
        let inputs = Vec::from_iter(terms.iter().map(|term| (Role::Operand, term.node.clone())));
        let placed = self.share_out(node, &inputs, lets)?;
        let terms = terms.iter().zip(placed.inputs);
        let terms = terms.map(|(term, input)| term.with(input));
        let rebuilt = list.combine(terms.collect(), self.builder)?;
        self.builder.with_lets(placed.staying, rebuilt, &node.span)
    }

    /// The terms of a list, with those that share `let`s joined into one, unless they all do.
    fn independent_terms(&mut self, list: &TermList<'_>, lets: &[LetPlan]) -> Result<Vec<Term>> {
        let nodes: Vec<_> = list.terms.iter().map(|term| term.node).collect();
        let mut groups = BTreeMap::<usize, Vec<Term>>::new();
        for (term, group) in list.terms.iter().zip(dependency_groups(&nodes, lets)) {
            groups.entry(group).or_default().push(term.owned());
        }
        let is_one_group = groups.len() == 1;
        let mut terms = Vec::new();
        for group in groups.into_values() {
            if is_one_group || group.len() == 1 {
                terms.extend(group);
            } else {
                terms.push(Term::positive(list.combine(group, self.builder)?));
            }
        }
        Ok(terms)
    }

    /// Gives all the `lets` to the input at index `reader`, without a look at each of them.
    fn pass_down(
        &mut self,
        inputs: &[(Role, Node)],
        reader: usize,
        mut lets: Vec<LetPlan>,
    ) -> Result<Placed> {
        let mut placed = Placed::default();
        for (index, (_, input)) in inputs.iter().enumerate() {
            let owned = if index == reader {
                std::mem::take(&mut lets)
            } else {
                Vec::new()
            };
            let input = self.place_read(input, owned)?;
            placed.inputs.push(unwrap_pool(input, &mut placed.staying));
        }
        Ok(placed)
    }

    /// Places each `let` in its [`Owner`], among the node's `inputs` or the `let`s that stay.
    fn share_out(
        &mut self,
        node: &Node,
        inputs: &[(Role, Node)],
        mut lets: Vec<LetPlan>,
    ) -> Result<Placed> {
        self.builder.budget.spend(LET_WORK * lets.len() as f64)?;
        let owners = assign_owners(node, inputs, &mut lets);
        let mut owned = FxHashMap::<Owner, Vec<LetPlan>>::default();
        for (owner, binding) in owners.into_iter().zip(lets) {
            owned.entry(owner).or_default().push(binding);
        }
        let in_branches = owned.remove(&Owner::Branches).unwrap_or_default();
        let mut take = |owner| owned.remove(&owner).unwrap_or_default();

        let mut placed = Placed::default();
        for binding in take(Owner::Node) {
            let value = self.place_in_value(&binding, take(Owner::Value(binding.var)))?;
            let value = unwrap_pool(value, &mut placed.staying);
            placed.staying.push(LetPlan { value, ..binding });
        }
        for (index, (role, input)) in inputs.iter().enumerate() {
            let input = match role {
                Role::Branch => self.place(input, in_branches.clone())?,
                _ => self.place_read(input, take(Owner::Operand(index)))?,
            };
            placed.inputs.push(unwrap_pool(input, &mut placed.staying));
        }
        Ok(placed)
    }
}

/// The index of the only input that reads the `let`s, if there is just one and it is an operand.
fn sole_reader(node: &Node, lets: &[LetPlan]) -> Option<usize> {
    let inputs = node.inputs.iter().enumerate();
    let mut readers = inputs.filter(|(_, (_, input))| reads_any(input, lets));
    match (readers.next(), readers.next()) {
        (Some((index, (Role::Operand, _))), None) => Some(index),
        _ => None,
    }
}

/// If the node is a pool wrapped in `let`s, moves those to `staying` and returns the pool. A block
/// can only give a number, so they must stay one level further out.
fn unwrap_pool(node: Node, staying: &mut Vec<LetPlan>) -> Node {
    match &node.op {
        Op::Let { lets, body } if body.is_pool() => {
            staying.extend(lets.iter().cloned());
            body.clone()
        }
        _ => node,
    }
}
