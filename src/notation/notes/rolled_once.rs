//! Notes on a result that is rolled once, but used as if it were rolled afresh.

use rustc_hash::FxHashSet;

use super::{NameOrigin, NoteFinder, name_of};
use crate::notation::canonical;
use crate::notation::rules::Definition;
use crate::notation::tree::{Call, Expr, ExprKind, InfixOp, Precedence};

impl<'a> NoteFinder<'a> {
    /// Notes the names in equal operands, as in `x + x`, `max(x, x)`, `x > 9 or x > 9` and `f(x) +
    /// f(x)`.
    pub(super) fn check_equal_operands(&mut self, operands: Vec<&'a Expr>) {
        let mut seen = FxHashSet::default();
        for operand in operands {
            let names = match &operand.kind {
                ExprKind::Call(call) => call.arguments.iter().filter_map(name_of).collect(),
                // Its own dice make it differ from its twin.
                _ if self.rolls_afresh(operand) => Vec::new(),
                _ => names_in(operand),
            };
            if !names.is_empty() && !seen.insert(canonical::text(operand)) {
                for name in names {
                    self.note_reuse(name);
                }
            }
        }
    }

    /// Notes a parameter that is passed down a recursion as it is, and added or subtracted on the
    /// way, as in `fight(hp - damage, damage)`. One that is only compared, as a goal is, is meant
    /// to stay.
    pub(super) fn check_recursion(&mut self, definition: &'a Definition) {
        let mut passed_down = Vec::new();
        let mut added = Vec::new();
        definition.body.for_each(&mut |part| match &part.kind {
            ExprKind::Call(call)
                if self.rules.definitions[call.definition].summary.is_recursive =>
            {
                passed_down.extend(call.arguments.iter().filter_map(name_of));
            }
            _ if part.precedence() == Precedence::Sum => added.extend(names_outside_calls(part)),
            _ => {}
        });
        for name in passed_down.into_iter().filter(|name| added.contains(name)) {
            self.note_reuse(name);
        }
    }

    /// Whether the expression rolls dice, or uses a `fresh` parameter.
    fn rolls_afresh(&self, expr: &Expr) -> bool {
        let is_fresh = |name: &&str| self.look_up(name) == NameOrigin::Fresh;
        self.rules.rolls_dice(expr) || names_in(expr).iter().any(is_fresh)
    }

    /// Notes a product such as `3 * red`, where `red` is a symbol die. Nobody multiplies its
    /// symbols.
    pub(super) fn check_product(&mut self, product: &Expr) {
        let Some((first, InfixOp::Times, second)) = product.as_binary() else {
            return;
        };
        let is_record = |part: &Expr| matches!(part.kind, ExprKind::Record(_));
        for (factor, die) in [(first, second), (second, first)] {
            let body = match &die.kind {
                ExprKind::Call(call) => &self.rules.definitions[call.definition].body,
                _ => die,
            };
            if body.dice().is_some() && body.any(&is_record) && !self.is_random(factor) {
                let [factor, die] = [factor, die].map(canonical::text);
                self.note(format!(
                    "`{factor} * {die}` is one roll with its symbols multiplied; for so many dice, \
                     write `repeat({factor}, {die})`"
                ));
            }
        }
    }

    /// Notes the names that `repeat(n, x)` or `rounds(x, n)` repeats. Where other dice are
    /// repeated, a `let` is likely to be meant as it is, but a parameter is not.
    pub(super) fn check_repeat(&mut self, repeated: &'a Expr) {
        let has_other_dice = self.rolls_afresh(repeated);
        for name in names_in(repeated) {
            if !has_other_dice || matches!(self.look_up(name), NameOrigin::Parameter(_)) {
                self.note_reuse(name);
            }
        }
    }

    /// Takes over the definition's notes, and notes an argument that is rolled once where the body
    /// expects a new roll at each use.
    pub(super) fn check_call(&mut self, call: &'a Call) {
        let definition = &self.rules.definitions[call.definition];
        for note in &definition.summary.notes {
            self.note(note.clone());
        }
        for (index, argument) in call.arguments.iter().enumerate() {
            if definition.parameters[index].is_fresh
                && let Some(name) = name_of(argument)
            {
                self.note_reuse(name);
            }
            if !definition.summary.traits.reused_parameters[index] {
                continue;
            }
            match self.origin_of(argument) {
                NameOrigin::Parameter(own) => self.reused_parameters[own] = true,
                NameOrigin::Fixed => {}
                NameOrigin::RolledOnce | NameOrigin::Fresh => {
                    let name = &definition.parameters[index].name;
                    self.note(format!(
                        "`{name}` in `{}` is rolled once, so all its uses are equal; to roll it \
                         again at each use, write `fresh {name}`",
                        definition.name
                    ));
                }
            }
        }
    }

    /// Notes a random `let` that is used as if rolled again. A parameter is marked for its callers.
    fn note_reuse(&mut self, name: &str) {
        match self.look_up(name) {
            NameOrigin::RolledOnce => self.note(format!(
                "`{name}` is rolled once, so all its uses are equal; to roll it again at each use, \
                 write `def {name} =` in place of `let {name} =`"
            )),
            NameOrigin::Parameter(index) => self.reused_parameters[index] = true,
            NameOrigin::Fixed | NameOrigin::Fresh => {}
        }
    }
}

fn names_in(expr: &Expr) -> Vec<&str> {
    let mut names = Vec::new();
    expr.for_each(&mut |part| names.extend(name_of(part)));
    names
}

fn names_outside_calls(expr: &Expr) -> Vec<&str> {
    match &expr.kind {
        ExprKind::Name(name) => vec![name],
        ExprKind::Call(_) => Vec::new(),
        _ => Vec::from_iter(expr.children().into_iter().flat_map(names_outside_calls)),
    }
}
