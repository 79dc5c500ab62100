//! Notes on dice that are rolled again at each use, but tested as if they were one result.

use rustc_hash::FxHashMap;

use super::{NameOrigin, NoteFinder};
use crate::distribution::operator::Comparison;
use crate::notation::canonical;
use crate::notation::tree::{Expr, ExprKind, Precedence};

impl NoteFinder<'_> {
    /// Notes a roll that is tested twice, as in `if d20 = 20 then … else if d20 >= 10`. Equal tests
    /// are plainly a second try.
    pub(super) fn check_else_if(&mut self, [condition, _, otherwise]: &[Expr; 3]) {
        if let ExprKind::If(next) = &otherwise.kind {
            self.check_two_tests(condition, &next[0]);
        }
    }

    /// Notes a roll that is tested twice, as in `d20 = 1 or d20 = 20` and `d20 > 5 and d20 < 10`.
    /// An `and` with like tests, such as `d6 >= 3 and d6 >= 4 and d6 < 5`, is a roll to hit, a roll
    /// to wound and a save.
    pub(super) fn check_joined_tests(&mut self, chain: &Expr) {
        let tests = chain.children();
        let comparison_of = |test: &Expr| test.as_comparison().map(|(_, comparison, _)| comparison);
        let are_alike = |pair: &[&Expr]| {
            comparison_of(pair[0]) == comparison_of(pair[1])
                && comparison_of(pair[0]) != Some(Comparison::NotEqual)
        };
        if chain.precedence() == Precedence::And && tests.windows(2).any(are_alike) {
            return;
        }
        for pair in tests.windows(2) {
            self.check_two_tests(pair[0], pair[1]);
        }
    }

    /// Notes a roll that is tested and then used, as in `match card { 9: 6, else: 3 + card }`,
    /// where `card` is a definition or a `fresh` parameter. `choice` is that `match`, or an `if`.
    pub(super) fn check_tested_then_used(&mut self, tested: &Expr, choice: &Expr) {
        let results = choice.results();
        for roll in self.rolls_in(tested) {
            // Dice that are written twice read as two rolls, and so does a test such as `hits`.
            if roll.dice().is_some() || self.rules.is_true_or_false(roll) {
                continue;
            }
            let text = canonical::text(roll);
            let is_same = |part: &Expr| self.is_roll(part) && canonical::text(part) == text;
            if results.iter().any(|result| result.any(&is_same)) {
                self.note_rolled_again(&text);
            }
        }
    }

    /// Notes two calls on one definition's pool, as in `highest(p) - lowest(p)`. Equal calls are
    /// plainly two throws.
    pub(super) fn check_pool_asked_twice(&mut self, operands: &[&Expr]) {
        let mut first_calls = FxHashMap::default();
        for operand in operands {
            if let ExprKind::Builtin(call) = &operand.kind
                && let [pool] = call.pools()
                && self.is_roll(pool)
                && pool.dice().is_none()
            {
                let (pool, call) = (canonical::text(pool), canonical::text(operand));
                let first = first_calls.entry(pool.clone());
                if *first.or_insert_with(|| call.clone()) != call {
                    self.note_rolled_again(&pool);
                }
            }
        }
    }

    /// Notes a roll that is in both tests, unless the tests are the same.
    fn check_two_tests(&mut self, first: &Expr, second: &Expr) {
        let texts_of_rolls =
            |test| Vec::from_iter(self.rolls_in(test).into_iter().map(canonical::text));
        let earlier = texts_of_rolls(first);
        let shared = texts_of_rolls(second)
            .into_iter()
            .find(|roll| earlier.contains(roll));
        if let Some(roll) = shared
            && canonical::text(first) != canonical::text(second)
        {
            self.note_rolled_again(&roll);
        }
    }

    /// The outermost parts of a test that are rolled again at each use.
    fn rolls_in<'e>(&self, test: &'e Expr) -> Vec<&'e Expr> {
        match &test.kind {
            _ if self.is_roll(test) => vec![test],
            ExprKind::Call(_) | ExprKind::Block(_) => Vec::new(),
            _ => {
                let parts = test.children().into_iter();
                parts.flat_map(|part| self.rolls_in(part)).collect()
            }
        }
    }

    /// Whether the expression is rolled again at each use. A definition's call of itself is left
    /// out, since that stands for the rest of the game.
    fn is_roll(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => self.look_up(name) == NameOrigin::Fresh,
            ExprKind::Call(call) => {
                let callee = &self.rules.definitions[call.definition];
                callee.summary.traits.rolls_dice && self.own_name != Some(&callee.name)
            }
            _ => expr.dice().is_some(),
        }
    }

    fn note_rolled_again(&mut self, roll: &str) {
        self.note(format!(
            "`{roll}` is rolled again at each use; to use one result twice, name it first, as in \
             `let r = {roll};`"
        ));
    }
}
