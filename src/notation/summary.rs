//! What can be told of a roll that calls definitions, without expanding them.
//!
//! Each definition is summed up once, after those that it calls.

use std::collections::BTreeSet;

use super::problem::SheetProblem;
use super::rules::{Definition, Rules};
use super::tree::{Call, Expr, ExprKind, Precedence};
use super::{notes, pool_uses};
use crate::error::{Error, Result};

#[derive(Debug, Default)]
pub(super) struct Summary {
    /// What its own body names.
    uses: Uses,
    rolls_dice: bool,
    explodes: bool,
    is_true_or_false: bool,
    is_plain_dice: bool,
    pub(super) pool_parameters: pool_uses::PoolParameters,
    /// For each parameter, whether the body seems to expect a new roll at each use.
    pub(super) reused_parameters: Vec<bool>,
    /// Those of its body, and of the definitions that it calls.
    pub(super) notes: Vec<String>,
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
        for definition in &mut self.definitions {
            definition.summary.uses = Uses::named_in(&definition.body);
        }
        for index in self.callees_first()? {
            let early = std::mem::take(&mut self.definitions[index].summary);
            self.definitions[index].summary = self.summary(&self.definitions[index], early);
        }
        Ok(())
    }

    fn summary(&self, definition: &Definition, early: Summary) -> Summary {
        let body = &definition.body;
        let (notes, reused_parameters) = notes::of_definition(definition, early.notes, self);
        Summary {
            uses: early.uses,
            rolls_dice: self.rolls_dice(body),
            explodes: self.explodes(body),
            is_true_or_false: self.is_true_or_false(body),
            is_plain_dice: self.is_plain_dice(body),
            pool_parameters: pool_uses::PoolParameters::of(definition, self),
            reused_parameters,
            notes,
        }
    }

    /// The indices of the definitions, each after those that it calls.
    fn callees_first(&self) -> Result<Vec<usize>> {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            NotStarted,
            Open,
            Done,
        }
        let callees = |index: usize| self.definitions[index].summary.uses.definitions.iter();
        let mut visits = vec![Visit::NotStarted; self.definitions.len()];
        let mut order = Vec::new();
        for first in 0..self.definitions.len() {
            let mut path = Vec::new();
            let mut next = Some(first);
            loop {
                match next.map(|index| (index, visits[index])) {
                    Some((index, Visit::NotStarted)) => {
                        visits[index] = Visit::Open;
                        path.push((index, callees(index)));
                    }
                    Some((index, Visit::Open)) => return Err(self.calls_itself(index)),
                    Some((_, Visit::Done)) => {}
                    None => {
                        let (index, _) = path.pop().expect("it has run out of callees");
                        visits[index] = Visit::Done;
                        order.push(index);
                    }
                }
                let Some((_, callees_left)) = path.last_mut() else {
                    break;
                };
                next = callees_left.next().copied();
            }
        }
        Ok(order)
    }

    fn calls_itself(&self, index: usize) -> Error {
        let definition = &self.definitions[index];
        Error::from(SheetProblem::Recursion(definition.name.clone()))
            .at(definition.name_span.clone())
    }

    pub(super) fn summary_of(&self, call: &Call) -> &Summary {
        &self.definitions[call.definition].summary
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
        let calls_dice = |part: &Expr| match &part.kind {
            ExprKind::Call(call) => self.summary_of(call).rolls_dice,
            _ => false,
        };
        expr.rolls_dice || expr.any(&calls_dice)
    }

    pub(crate) fn explodes(&self, expr: &Expr) -> bool {
        expr.any(&|part| match &part.kind {
            ExprKind::Call(call) => self.summary_of(call).explodes,
            _ => part.dice().is_some_and(|dice| dice.explosion.is_some()),
        })
    }

    pub(crate) fn is_true_or_false(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(call) => self.summary_of(call).is_true_or_false,
            ExprKind::Block(_) | ExprKind::If(_) | ExprKind::Match(_) => expr
                .results()
                .into_iter()
                .all(|result| self.is_true_or_false(result)),
            _ => (Precedence::Or..=Precedence::Compare).contains(&expr.precedence()),
        }
    }

    /// Whether it is one dice term without modifiers. Its numbers may be computed.
    pub(crate) fn is_plain_dice(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(call) => self.summary_of(call).is_plain_dice,
            _ => expr.pool().is_some_and(|pool| pool.is_plain()),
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
