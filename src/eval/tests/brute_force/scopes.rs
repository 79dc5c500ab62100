//! The forms that bind names or choose a result, and so can pass on the members of a pool.

use std::collections::BTreeMap;

use super::chances::{Chances, and_then, map, normalised, sure};
use super::pools::Members;
use super::{Named, Scope};
use crate::notation::tree::{Block, Call, Expr, ExprKind, Let, Match};

impl<'a> Scope<'a> {
    /// The members of the result, whether or not the form is one that keeps them.
    pub(super) fn members_passed_on(&self, expr: &'a Expr) -> Chances<Members> {
        let members_of = |result: &'a Expr| self.members(result);
        match &expr.kind {
            ExprKind::Name(name) => match self.look_up(name) {
                Named::Rolled(members) => sure(members.clone()),
                Named::Fresh(argument, scope) => scope.members(argument),
            },
            ExprKind::If(parts) => and_then(self.truth(&parts[0]), |truth| {
                members_of(if truth == 1 { &parts[1] } else { &parts[2] })
            }),
            ExprKind::Match(matched) => and_then(self.value(&matched.subject), |value| {
                members_of(self.arm_for(value, matched)?)
            }),
            ExprKind::Block(block) => self.block(block),
            ExprKind::Call(call) => self.call(call, Vec::new()),
            _ => unreachable!("it passes nothing on"),
        }
    }

    pub(super) fn look_up(&self, name: &str) -> &Named<'a> {
        &self
            .names
            .iter()
            .rfind(|(bound, _)| *bound == name)
            .unwrap()
            .1
    }

    fn arm_for(&self, value: i64, matched: &'a Match) -> Option<&'a Expr> {
        for arm in &matched.arms {
            if self.is_among(value, &arm.values)? {
                return Some(&arm.result);
            }
        }
        matched.otherwise.as_ref()
    }

    /// `names` has the first parameters, and the others are still to be bound.
    fn call(&self, call: &'a Call, names: Vec<(&'a str, Named<'a>)>) -> Chances<Members> {
        let definition = &self.context.rules.definitions[call.definition];
        let Some(parameter) = definition.parameters.get(names.len()) else {
            let depth = self.depth + usize::from(definition.summary.is_recursive);
            if depth > self.longest_chain {
                return Some(BTreeMap::new());
            }
            return Scope {
                names,
                depth,
                ..*self
            }
            .members(&definition.body);
        };
        let argument = &call.arguments[names.len()];
        let go_on = |named| {
            self.call(
                call,
                [names.clone(), vec![(&*parameter.name, named)]].concat(),
            )
        };
        if parameter.is_fresh {
            go_on(Named::Fresh(argument, self.clone()))
        } else {
            and_then(self.members(argument), |members| {
                go_on(Named::Rolled(members))
            })
        }
    }

    fn block(&self, block: &'a Block) -> Chances<Members> {
        let results = self.after_lets(block, &block.lets)?.into_iter();
        let kept = results.filter_map(|(members, chance)| Some((members?, chance)));
        match block.given {
            Some(_) => normalised(kept),
            None => Some(kept.collect()),
        }
    }

    /// The outcome `None` is a roll that `given` throws away.
    fn after_lets(&self, block: &'a Block, lets: &'a [Let]) -> Chances<Option<Members>> {
        let Some((binding, later)) = lets.split_first() else {
            let truth = block
                .given
                .as_ref()
                .map_or(sure(1), |given| self.truth(given));
            return and_then(truth, |truth| match truth {
                0 => sure(None),
                _ => map(self.members(&block.body), Some),
            });
        };
        and_then(self.members(&binding.value), |members| {
            let mut inner = self.clone();
            inner.names.push((&binding.name, Named::Rolled(members)));
            inner.after_lets(block, later)
        })
    }
}
