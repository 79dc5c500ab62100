//! What can be told of a roll that calls definitions, without expanding them.
//!
//! Each definition is summed up after those that it calls. Those that call each other are summed up
//! again until nothing changes.

use std::collections::BTreeSet;

use petgraph::Direction::Incoming;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::problem::SheetProblem;
use super::rules::{Declared, Definition, Rules};
use super::tree::{Call, Expr, ExprKind, PoolSource, Precedence};
use super::{notes, pool_uses};
use crate::error::{Error, Result};

/// What is known of one definition.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    /// What the definition's own body names.
    uses: Uses,
    /// Whether the definition calls itself, directly or through others.
    pub(crate) is_recursive: bool,
    pub(crate) traits: Traits,
    /// The notes on the body, and on the definitions that it calls.
    pub(super) notes: Vec<String>,
}

/// What the summaries of a definition's callers depend on.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Traits {
    pub(crate) rolls_dice: bool,
    explodes: bool,
    pub(crate) is_true_or_false: bool,
    is_plain_dice: bool,
    /// Whether some way through the body leads to no further call of a recursive definition.
    can_end: bool,
    /// Whether the definition is recursive, or calls one that is.
    pub(crate) reaches_recursion: bool,
    /// Whether each parameter's members are read, if a call is read as a number and as a pool.
    pub(super) pool_parameters: [Vec<bool>; 2],
    /// For each parameter, whether the body seems to expect a new roll at each use.
    pub(super) reused_parameters: Vec<bool>,
}

/// Definitions by their indices, and knobs by their names.
#[derive(Debug, Default)]
pub(super) struct Uses {
    pub(super) definitions: BTreeSet<usize>,
    pub(super) knobs: BTreeSet<String>,
}

impl Uses {
    fn named_in(expr: &Expr) -> Self {
        let mut uses = Self::default();
        expr.for_each(&mut |part| match &part.kind {
            ExprKind::Call(call) => {
                uses.definitions.insert(call.definition);
            }
            ExprKind::Knob(name) => {
                uses.knobs.insert(name.clone());
            }
            _ => {}
        });
        uses
    }
}

impl Rules {
    /// Fills in the summaries, which so far hold only the notes of the parser.
    pub(super) fn sum_up(&mut self) -> Result<()> {
        let mut calls = DiGraph::<(), (), usize>::default();
        for definition in &mut self.definitions {
            definition.summary.uses = Uses::named_in(&definition.body);
            definition.summary.traits = Traits::assumed(definition.parameters.len());
            calls.add_node(());
        }
        for (caller, definition) in self.definitions.iter().enumerate() {
            let callees = definition.summary.uses.definitions.iter();
            calls.extend_with_edges(callees.map(|&callee| (caller, callee)));
        }
        // Callees come first.
        for circle in kosaraju_scc(&calls) {
            let members = circle.into_iter().map(NodeIndex::index).collect();
            self.sum_up_circle(&members, &calls)?;
        }
        Ok(())
    }

    /// Sums up definitions that all reach each other, or one on its own.
    fn sum_up_circle(
        &mut self,
        members: &BTreeSet<usize>,
        calls: &DiGraph<(), (), usize>,
    ) -> Result<()> {
        let callers = |index: usize| {
            let callers = calls.neighbors_directed(index.into(), Incoming);
            let callers = callers.map(NodeIndex::index);
            callers.filter(|caller| members.contains(caller))
        };
        for &index in members {
            self.definitions[index].summary.is_recursive = callers(index).next().is_some();
        }
        let mut outdated = members.clone();
        while let Some(index) = outdated.pop_first() {
            let (traits, notes) = self.traits_and_notes(&self.definitions[index]);
            let summary = &mut self.definitions[index].summary;
            if traits != summary.traits {
                outdated.extend(callers(index));
            }
            summary.traits = traits;
            summary.notes = notes;
        }
        let mut definitions = members.iter().map(|&index| &self.definitions[index]);
        match definitions.find(|definition| !definition.summary.traits.can_end) {
            Some(endless) => Err(Error::from(SheetProblem::NeverEnds(endless.name.clone()))
                .at(endless.name_span.clone())),
            None => Ok(()),
        }
    }

    /// Works out a definition's traits and notes from the present summaries of those that it calls.
    fn traits_and_notes(&self, definition: &Definition) -> (Traits, Vec<String>) {
        let Definition { body, summary, .. } = definition;
        let (notes, reused_parameters) =
            notes::of_definition(definition, summary.notes.clone(), self);
        let traits = Traits {
            rolls_dice: self.rolls_dice(body),
            explodes: self.explodes(body),
            is_true_or_false: self.is_true_or_false(body),
            is_plain_dice: self.is_plain_dice(body),
            can_end: self.can_end(body),
            reaches_recursion: summary.is_recursive
                || self.calls_any(body, |callee| callee.reaches_recursion),
            pool_parameters: [false, true]
                .map(|as_pool| pool_uses::of_parameters(definition, as_pool, self)),
            reused_parameters,
        };
        (traits, notes)
    }

    /// Whether the expression can end, and so is not sure to call a definition that cannot.
    fn can_end(&self, expr: &Expr) -> bool {
        let can_end = |part: &Expr| self.can_end(part);
        let children = expr.children();
        match &expr.kind {
            ExprKind::Call(call) => {
                let parameters = &self.definitions[call.definition].parameters;
                let mut arguments = parameters.iter().zip(children);
                self.traits_of(call).can_end
                    && arguments
                        .all(|(parameter, argument)| parameter.is_fresh || can_end(argument))
            }
            ExprKind::If(_) | ExprKind::Match(_) => {
                can_end(children[0]) && expr.results().into_iter().any(can_end)
            }
            // These may leave out all but their first part.
            ExprKind::Chain(..) if expr.precedence() < Precedence::Not => can_end(children[0]),
            ExprKind::Pool(pool) if matches!(pool.source, PoolSource::Repeat(_)) => {
                can_end(children[0])
            }
            _ => children.into_iter().all(can_end),
        }
    }

    /// Forgets the names of `for`s that no definition uses.
    pub(super) fn without_unused_for_names(mut self) -> Self {
        let definitions = self.definitions.iter();
        let used = BTreeSet::from_iter(definitions.flat_map(|it| &it.summary.uses.knobs));
        self.names
            .retain(|name, declared| !matches!(declared, Declared::FromFor) || used.contains(name));
        self
    }

    pub(crate) fn traits_of(&self, call: &Call) -> &Traits {
        &self.definitions[call.definition].summary.traits
    }

    /// All that the expression uses, also through other definitions.
    pub(super) fn used_by(&self, expr: &Expr) -> Uses {
        let mut all = Uses::named_in(expr);
        let mut to_visit = Vec::from_iter(all.definitions.iter().copied());
        while let Some(index) = to_visit.pop() {
            let uses = &self.definitions[index].summary.uses;
            all.knobs.extend(uses.knobs.iter().cloned());
            for &callee in &uses.definitions {
                if all.definitions.insert(callee) {
                    to_visit.push(callee);
                }
            }
        }
        all
    }

    /// The names of the knobs that the expression uses, also through definitions.
    pub(crate) fn knobs_used_by(&self, expr: &Expr) -> BTreeSet<String> {
        self.used_by(expr).knobs
    }

    /// Whether dice are written in the expression, or in a definition that it calls.
    pub(crate) fn rolls_dice(&self, expr: &Expr) -> bool {
        expr.rolls_dice || self.calls_any(expr, |callee| callee.rolls_dice)
    }

    #[cfg(feature = "screen")]
    pub(crate) fn reaches_recursion(&self, expr: &Expr) -> bool {
        self.calls_any(expr, |callee| callee.reaches_recursion)
    }

    /// Whether the expression calls a definition whose traits pass the test.
    fn calls_any(&self, expr: &Expr, test: fn(&Traits) -> bool) -> bool {
        expr.any(&|part| matches!(&part.kind, ExprKind::Call(call) if test(self.traits_of(call))))
    }

    pub(crate) fn explodes(&self, expr: &Expr) -> bool {
        expr.any(&|part| match &part.kind {
            ExprKind::Call(call) => self.traits_of(call).explodes,
            _ => part.dice().is_some_and(|dice| dice.explosion.is_some()),
        })
    }

    /// Whether every result of the expression is `true`, `false`, or that of a comparison, `in`,
    /// `not`, `and` or `or`.
    pub(crate) fn is_true_or_false(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(call) => self.traits_of(call).is_true_or_false,
            ExprKind::Truth(_) => true,
            ExprKind::Knob(name) => self.is_switch(name),
            _ => match &expr.results()[..] {
                [] => (Precedence::Or..=Precedence::Compare).contains(&expr.precedence()),
                results => results.iter().all(|result| self.is_true_or_false(result)),
            },
        }
    }

    /// Whether the expression is one dice term without modifiers. Its numbers may be computed.
    pub(crate) fn is_plain_dice(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(call) => self.traits_of(call).is_plain_dice,
            _ => expr.pool().is_some_and(|pool| pool.is_plain()),
        }
    }
}

impl Traits {
    /// The traits that a definition is taken to have while it is being summed up. Each trait can
    /// only change away from this, so the summing up ends.
    fn assumed(parameters: usize) -> Self {
        Self {
            is_true_or_false: true,
            pool_parameters: [vec![false; parameters], vec![false; parameters]],
            reused_parameters: vec![false; parameters],
            ..Self::default()
        }
    }
}

impl Summary {
    pub(super) fn with_notes(notes: Vec<String>) -> Self {
        Self {
            notes,
            ..Self::default()
        }
    }
}
