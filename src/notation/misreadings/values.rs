//! Several values as people say them, `19 or 20` and `5-6`, where one value is read.

use super::problem::MisreadingKind;
use super::walk::PoolFacts;
use super::{Rewrite, Suspects};
use crate::distribution::operator::Comparison;
use crate::notation::canonical::comparison_symbol;
use crate::notation::tree::{DiceExpr, Expr, ExprKind, InfixOp, MemberTest, Precedence};

const ANY_OF_THESE: &str = "any of these values";

impl Suspects<'_> {
    /// Adds a suspect if `expr` is a test against one value that reads as several, such as `5-6`.
    pub(super) fn check_values(&mut self, expr: &Expr) {
        if let Some(MemberTest::Compared(test)) =
            expr.builtin_call().and_then(|call| call.test.as_ref())
        {
            let is_equal = test.comparison == Comparison::Equal;
            self.check_target(&test.target, |values| {
                is_equal.then(|| Rewrite::of(&test.target, values, ANY_OF_THESE))
            });
        } else if let ExprKind::Pool(pool) = &expr.kind {
            if let Some(count) = &pool.success_count {
                self.check_target(&count.success.target, |_| None);
            }
        } else if let Some((subject, comparison, target)) = expr.as_comparison()
            && matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            && self.has_only_numbers(target)
        {
            let opening = self.membership_opening(subject, comparison);
            self.check_target(target, |values| {
                Some(Rewrite::of(expr, opening + &values, ANY_OF_THESE))
            });
        }
    }

    /// Adds a suspect if `target`, the right side of a test, reads as a range or a set. `rewrite`
    /// is given that range or set in our notation.
    fn check_target(&mut self, target: &Expr, rewrite: impl FnOnce(String) -> Option<Rewrite>) {
        if let Some(range) = self.as_range(target) {
            let kind = MisreadingKind::DifferenceAsRange;
            self.add(target, kind, Some(target), rewrite(range));
        } else if joins_tests(target) {
            let operands = target.children();
            let as_set = rewrite(self.set_of(None, &operands));
            self.add(
                target,
                MisreadingKind::ValueAsTest,
                Some(operands[1]),
                as_set,
            );
        } else if target.is_bare_group() && self.has_only_numbers(target) {
            let as_set = rewrite(self.typed(target).to_owned());
            self.add(target, MisreadingKind::SetAsTotal, Some(target), as_set);
        }
    }

    /// Whether the expression is a literal or a knob whose value is neither 0 nor 1.
    pub(super) fn is_plain_value(&self, expr: &Expr) -> bool {
        let rules = &self.roll.context.rules;
        let number = self.number(expr).or_else(|| match &expr.kind {
            ExprKind::Knob(name) => Some(rules.knobs[rules.knob_index(name)?].value),
            _ => None,
        });
        number.is_some_and(|number| !(0..=1).contains(&number))
    }

    /// Adds a suspect if `or` or `and` joins a test and a value, as in `r = 19 or 20` and
    /// `a or b = 6`. `facts` is what is known of the operands.
    pub(super) fn check_values_among_tests(&mut self, chain: &Expr, facts: &[PoolFacts]) {
        if !joins_tests(chain) {
            return;
        }
        let operands = chain.children();
        let is_value = |&index: &usize| {
            let operand = operands[index];
            facts[index].is_value
                || self.number(operand).is_some()
                || self.as_range(operand).is_some()
        };
        let mut firsts = 0..operands.len() - 1;
        let after_test = |&index: &usize| ends_in_test(operands[index]) && is_value(&(index + 1));
        let before_test =
            |&index: &usize| facts[index].is_value && ends_in_test(operands[index + 1]);
        if let Some(index) = firsts.clone().find(after_test) {
            let values = (index + 1..operands.len()).take_while(is_value);
            let values = Vec::from_iter(values.map(|index| operands[index]));
            self.add_values_after_test(chain, operands[index], &values);
        } else if let Some(index) = firsts.find(before_test) {
            self.add_value_before_test(chain, operands[index], operands[index + 1]);
        }
    }

    /// Adds the suspect `a or b = 6`, with the rewrite `a = 6 or b = 6`.
    fn add_value_before_test(&mut self, chain: &Expr, value: &Expr, test: &Expr) {
        let rewrite = test.as_comparison().map(|(_, comparison, target)| {
            let sign = comparison_symbol(comparison);
            let text = format!("{} {sign} {}", self.typed(value), self.typed(target));
            Rewrite::of(value, text, "the same test for each")
        });
        self.add(chain, MisreadingKind::ValueAsTest, Some(value), rewrite);
    }

    /// Adds the suspect `r = 19 or 20`, with the rewrite `r in {19, 20}`.
    fn add_values_after_test(&mut self, chain: &Expr, test: &Expr, values: &[&Expr]) {
        let rewrite = test
            .as_comparison()
            .and_then(|(subject, comparison, target)| {
                let target = self.value_text(target);
                let first = match comparison {
                    Comparison::Equal | Comparison::NotEqual => target,
                    // `r >= 5 and 10` may mean a range.
                    _ if chain.precedence() == Precedence::And => return None,
                    Comparison::AtLeast => format!("{target}.."),
                    Comparison::AtMost => format!("..{target}"),
                    Comparison::Less | Comparison::Greater => return None,
                };
                Some(Rewrite {
                    span: test.span.start..values[values.len() - 1].span.end,
                    text: self.membership_opening(subject, comparison)
                        + &self.set_of(Some(first), values),
                    meaning: ANY_OF_THESE,
                })
            });
        self.add(chain, MisreadingKind::ValueAsTest, Some(values[0]), rewrite);
    }

    /// Whether each operand is a known number, or a difference that looks like a range.
    fn has_only_numbers(&self, expr: &Expr) -> bool {
        expr.children()
            .into_iter()
            .all(|operand| self.number(operand).is_some() || self.as_range(operand).is_some())
    }

    /// The range that a difference may mean, such as `5..6` for `5-6`.
    fn as_range(&self, expr: &Expr) -> Option<String> {
        let (first, InfixOp::Minus, last) = expr.as_binary()? else {
            return None;
        };
        let (first, last) = self.number(first).zip(self.number(last))?;
        (0..last)
            .contains(&first)
            .then(|| format!("{first}..{last}"))
    }

    fn value_text(&self, value: &Expr) -> String {
        self.as_range(value)
            .unwrap_or_else(|| self.typed(value).to_owned())
    }

    fn set_of(&self, first: Option<String>, values: &[&Expr]) -> String {
        let values = values.iter().map(|value| self.value_text(value));
        let values = Vec::from_iter(first.into_iter().chain(values));
        format!("{{{}}}", values.join(", "))
    }

    /// The text before the set in `r in {19, 20}`, with `not` in front for `!=`.
    fn membership_opening(&self, subject: &Expr, comparison: Comparison) -> String {
        let subject = subject
            .precedence()
            .as_operand(self.typed(subject), Precedence::Sum);
        match comparison {
            Comparison::NotEqual => format!("not {subject} in "),
            _ => format!("{subject} in "),
        }
    }
}

fn joins_tests(expr: &Expr) -> bool {
    matches!(expr.precedence(), Precedence::Or | Precedence::And)
}

/// Whether the expression ends in a test, as `r = 19`, `5d6cs=5` and `2d6ro1` do.
fn ends_in_test(expr: &Expr) -> bool {
    let ExprKind::Pool(pool) = &expr.kind else {
        return expr.precedence() == Precedence::Compare;
    };
    let has_test = |dice: &DiceExpr| {
        matches!(dice.reroll, Some((_, Some(_)))) || matches!(dice.explosion, Some((_, Some(_))))
    };
    pool.success_count.is_some() || pool.dice().is_some_and(has_test)
}
