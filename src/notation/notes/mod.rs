//! Notes on what is valid but often means something else.

mod rolled_again;
mod rolled_once;

use super::rules::{Definition, Rules};
use super::tree::{Expr, ExprKind, Match, PoolSource, Precedence, ValueRange};
use super::{ParsedRoll, canonical};
use crate::builtins::ArgumentKind;
use crate::distribution::bounds::Bounds;
use crate::distribution::value_set::ValueSet;

/// The most notes on one roll. More would only bury the first.
const MAX_NOTES: usize = 8;

/// The `earlier` notes, then those on the roll's names and on the definitions that it calls.
pub(super) fn of_roll(expr: &Expr, earlier: Vec<String>, rules: &Rules) -> Vec<String> {
    let mut finder = NoteFinder {
        rules,
        scope: Vec::new(),
        notes: earlier,
        reused_parameters: Vec::new(),
        own_name: None,
    };
    finder.check_choice_of_rolls(expr);
    finder.visit(expr);
    finder.notes
}

/// The `earlier` notes, then those on a definition. Also says of each parameter whether a random
/// argument deserves a note.
pub(super) fn of_definition(
    definition: &Definition,
    earlier: Vec<String>,
    rules: &Rules,
) -> (Vec<String>, Vec<bool>) {
    let mut finder = NoteFinder {
        rules,
        scope: Vec::new(),
        notes: earlier,
        reused_parameters: vec![false; definition.parameters.len()],
        own_name: Some(&definition.name),
    };
    for (index, parameter) in definition.parameters.iter().enumerate() {
        let origin = if parameter.is_fresh {
            NameOrigin::Fresh
        } else {
            NameOrigin::Parameter(index)
        };
        finder.scope.push((&parameter.name, origin));
    }
    finder.visit(&definition.body);
    if definition.summary.is_recursive {
        finder.check_recursion(definition);
        finder.check_given_in_recursion(definition);
    }
    (finder.notes, finder.reused_parameters)
}

/// Notes `d20 + 5 vs 15`, whose writer likely wants a tie to count as a success.
pub(super) fn check_contest(roll: &mut ParsedRoll, rival: &ParsedRoll) {
    let rolls_dice = |it: &ParsedRoll| it.context.rules.rolls_dice(&it.expr);
    let is_number = |it: &ParsedRoll| {
        it.context.kinds.shape.is_number() && !it.context.is_true_or_false(&it.expr)
    };
    if rolls_dice(roll) && !rolls_dice(rival) && is_number(roll) && is_number(rival) {
        let [total, target] =
            [&roll.expr, &rival.expr].map(|it| canonical::operand_text(it, Precedence::Sum));
        roll.notes.push(format!(
            "in a `vs` a tie is no win; for the chance to reach the number, write \
             `{total} >= {target}`"
        ));
    }
}

/// Where a name gets its value from.
#[derive(Clone, Copy, PartialEq)]
enum NameOrigin {
    Fixed,
    RolledOnce,
    Parameter(usize),
    Fresh,
}

struct NoteFinder<'a> {
    rules: &'a Rules,
    /// The names that are bound, innermost last.
    scope: Vec<(&'a str, NameOrigin)>,
    notes: Vec<String>,
    reused_parameters: Vec<bool>,
    /// The name of the definition under study. `None` for a roll.
    own_name: Option<&'a str>,
}

impl<'a> NoteFinder<'a> {
    /// Runs the checks that suit `expr`, and then visits its children.
    fn visit(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Block(block) => {
                let outer_names = self.scope.len();
                for binding in &block.lets {
                    self.visit(&binding.value);
                    self.scope
                        .push((&binding.name, self.origin_of(&binding.value)));
                }
                for part in [&block.body].into_iter().chain(&block.given) {
                    self.visit(part);
                }
                return self.scope.truncate(outer_names);
            }
            ExprKind::Chain(..) if expr.precedence() == Precedence::Product => {
                self.check_product(expr)
            }
            ExprKind::Chain(..) => {
                self.check_equal_operands(expr.children());
                self.check_pool_asked_twice(&expr.children());
                if expr.precedence() <= Precedence::And {
                    self.check_joined_tests(expr);
                }
            }
            ExprKind::Extreme(..) => self.check_equal_operands(expr.children()),
            ExprKind::Builtin(call) if call.chooses() => self.check_equal_operands(expr.children()),
            ExprKind::Builtin(call) => {
                self.check_equal_operands(call.pools().iter().collect());
                for (argument, kind) in call.arguments_with_kinds() {
                    if kind == ArgumentKind::RolledRepeatedly {
                        self.check_repeat(argument);
                    }
                }
            }
            ExprKind::Pool(pool) => match &pool.source {
                PoolSource::Repeat(parts) => self.check_repeat(&parts[1]),
                PoolSource::Group(members) => self.check_equal_operands(members.iter().collect()),
                _ => self.check_equal_operands(pool.inner_pools().iter().collect()),
            },
            ExprKind::If(parts) => {
                self.check_else_if(parts);
                self.check_tested_then_used(&parts[0], expr);
            }
            ExprKind::Call(call) => self.check_call(call),
            ExprKind::Match(matched) => {
                self.check_arms(matched);
                self.check_tested_then_used(&matched.subject, expr);
            }
            _ => {}
        }
        for child in expr.children() {
            self.visit(child);
        }
    }

    /// The origin of a name. One that is bound within the expression under study counts as fixed.
    fn look_up(&self, name: &str) -> NameOrigin {
        let found = self.scope.iter().rfind(|(bound, _)| *bound == name);
        found.map_or(NameOrigin::Fixed, |&(_, origin)| origin)
    }

    /// The origin of a name that is bound to `value`.
    fn origin_of(&self, value: &Expr) -> NameOrigin {
        match &value.kind {
            ExprKind::Name(name) if self.look_up(name) != NameOrigin::Fresh => self.look_up(name),
            _ if self.is_random(value) => NameOrigin::RolledOnce,
            _ => NameOrigin::Fixed,
        }
    }

    /// Whether the expression rolls dice, or uses a random `let` or a `fresh` parameter.
    fn is_random(&self, expr: &Expr) -> bool {
        let is_random_name = |part: &Expr| {
            matches!(&part.kind, ExprKind::Name(name)
                if !matches!(self.look_up(name), NameOrigin::Fixed | NameOrigin::Parameter(_)))
        };
        self.rules.rolls_dice(expr) || expr.any(&is_random_name)
    }

    /// Notes a whole `roll` such as `2d6 + 3 or d12 + 3`, in which `or` joins no tests. A count, a
    /// field and a die with a 0 may stand for a test.
    fn check_choice_of_rolls(&mut self, roll: &Expr) {
        let may_be_test = |part: &Expr| match &part.kind {
            ExprKind::Pool(pool) => pool.success_count.is_some() || pool.one_die_can_show(0),
            ExprKind::Builtin(call) => call.test.is_some(),
            ExprKind::Field(..) => true,
            _ => self.rules.is_true_or_false(part),
        };
        if roll.precedence() != Precedence::Or || !self.rules.rolls_dice(roll) {
            return;
        }
        let choices = roll.children();
        if !choices.iter().any(|choice| choice.any(&may_be_test)) {
            let compared = Vec::from_iter(choices.into_iter().map(canonical::text)).join(" vs ");
            self.note(format!(
                "`or` is true unless every side is 0; to compare the rolls, write `{compared}`"
            ));
        }
    }

    /// Notes a `given` in a recursive definition, where it applies to each call on its own.
    fn check_given_in_recursion(&mut self, definition: &Definition) {
        let has_given =
            |part: &Expr| matches!(&part.kind, ExprKind::Block(block) if block.given.is_some());
        if definition.body.any(&has_given) {
            self.note(format!(
                "the `given` in `{}` rerolls its own block, at each call; it does not throw away \
                 whole games. For that, test the result outside the definition",
                definition.name
            ));
        }
    }

    /// Notes an arm whose values all belong to the arms above it.
    fn check_arms(&mut self, matched: &Match) {
        let mut taken = Vec::new();
        for (arm, number) in matched.arms.iter().zip(1..) {
            let Some(ranges): Option<Vec<_>> = arm.values.iter().map(known_bounds).collect() else {
                continue;
            };
            let above = ValueSet::new(taken.clone());
            let is_taken = |&range| above.holds(range) == Bounds::point(1);
            if ranges.iter().all(is_taken) {
                self.note(format!(
                    "arm {number} of a `match` is never taken: those above it take all its values"
                ));
            }
            taken.extend(ranges);
        }
    }

    fn note(&mut self, note: String) {
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn name_of(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name),
        _ => None,
    }
}

/// The bounds of a range, if each end is a literal or open.
fn known_bounds(range: &ValueRange) -> Option<Bounds> {
    let [low, high] = range.ends();
    Some(Bounds {
        low: low.map_or(Some(Bounds::ANY.low), Expr::number)?,
        high: high.map_or(Some(Bounds::ANY.high), Expr::number)?,
    })
}
