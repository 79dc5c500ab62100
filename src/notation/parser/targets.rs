//! The tests in modifiers (`>=5`), and the signs near a dice term that could be taken for one.

use super::{Parser, dice};
use crate::distribution::die::Explosion;
use crate::distribution::operator::{Comparison, in_range};
use crate::error::{Error, Result};
use crate::notation::canonical::symbol;
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::Scanner;
use crate::notation::tree::{
    Expr, ExprKind, Faces, InfixOp, KeepOrDrop, PoolExpr, TestExpr, UnaryOp,
};

/// What to make of `<` or `>` before a literal number.
#[derive(Clone, Copy)]
pub(super) enum Strict {
    Accepted,
    Refused,
    /// Refused, for a `cs` on a single die: where the term starts, and where the `cs` does.
    Highlights {
        term: usize,
        at: usize,
    },
}

fn signed(scanner: &mut Scanner<'_>) -> Option<i64> {
    let sign = if scanner.eat("-") { -1 } else { 1 };
    Some(sign * scanner.integer().ok()??)
}

/// The number at the cursor, unless it is the count of some dice.
fn literal(scanner: &mut Scanner<'_>) -> Option<i64> {
    signed(scanner).filter(|_| !dice::starts_dice(*scanner))
}

fn can_show(faces: &Faces, comparison: Comparison, target: i64) -> Option<bool> {
    faces.can_pass(&TestExpr {
        comparison,
        target: Expr::new(ExprKind::Number(target), 0..0),
    })
}

impl Parser<'_> {
    /// The test at the cursor, if there is one. A strict sign becomes an inclusive one.
    pub(super) fn test(&mut self, strict: Strict) -> Result<Option<TestExpr>> {
        let before = self.scanner;
        let Some(comparison) = self.scanner.comparison() else {
            let target = self.modifier_number()?;
            if target.is_none() {
                self.refuse_loose_minus(Some("=-"))?;
            }
            return Ok(target.map(|target| TestExpr {
                comparison: Comparison::Equal,
                target,
            }));
        };
        let (start, is_negative) = (self.scanner.position, self.scanner.eat("-"));
        let is_literal = self.scanner.peek() != '(';
        let Some(target) = self.modifier_number()? else {
            self.scanner = before;
            return Err(self.loose_comparison());
        };
        let target = match (is_negative, target.number()) {
            (false, _) => target,
            (true, Some(number)) => self.node(ExprKind::Number(-number), start),
            (true, None) => self.node(ExprKind::Unary(UnaryOp::Minus, Box::new(target)), start),
        };
        let (inclusive, shift, nudge) = match comparison {
            Comparison::Less => (Comparison::AtMost, -1, InfixOp::Minus),
            Comparison::Greater => (Comparison::AtLeast, 1, InfixOp::Plus),
            _ => return Ok(Some(TestExpr { comparison, target })),
        };
        let shifted = match target.number() {
            Some(number) => {
                let strict = if is_literal { strict } else { Strict::Accepted };
                self.refuse_strict(
                    strict,
                    before.position,
                    [comparison, inclusive],
                    [number, number + shift],
                )?;
                ExprKind::Number(
                    in_range((number + shift).into())
                        .map_err(|overflow| overflow.at(target.span))?,
                )
            }
            None => ExprKind::Chain(
                Box::new(target),
                vec![(nudge, self.node(ExprKind::Number(1), start))],
            ),
        };
        Ok(Some(TestExpr {
            comparison: inclusive,
            target: self.node(shifted, start),
        }))
    }

    fn refuse_strict(
        &self,
        strict: Strict,
        start: usize,
        [typed, inclusive]: [Comparison; 2],
        [number, beyond]: [i64; 2],
    ) -> Result<()> {
        let replaced = |start: usize, text: String, meaning: String| {
            self.scanner
                .offer(start..self.scanner.position, text, meaning)
        };
        let (ambiguity, start, offers) = match strict {
            Strict::Accepted => return Ok(()),
            Strict::Refused => {
                let offer = |target: i64, meaning| {
                    replaced(
                        start,
                        format!("{}{target}", symbol(inclusive)),
                        format!("{meaning} {number}"),
                    )
                };
                (
                    Ambiguity::StrictSign,
                    start,
                    [offer(number, "including"), offer(beyond, "not including")],
                )
            }
            Strict::Highlights { term, at } => {
                let comparison = format!(
                    "{} {} {number}",
                    self.scanner.typed(term..at),
                    symbol(typed)
                );
                let compared = self.as_term(
                    term..self.scanner.position,
                    comparison,
                    "1 if it matches, else 0",
                );
                (
                    Ambiguity::Highlight,
                    at,
                    [
                        replaced(at, String::new(), "the die itself".to_owned()),
                        compared,
                    ],
                )
            }
        };
        Err(self.scanner.error(ambiguity, start).with_offers(offers))
    }

    pub(super) fn explosion_test(&mut self, faces: &Faces) -> Result<Option<TestExpr>> {
        let (start, mut after) = (self.scanner.position, self.scanner);
        match after.peek() {
            '≠' => return Ok(None),
            '-' => return self.test(Strict::Refused),
            _ => {}
        }
        let comparison = after.comparison().unwrap_or(Comparison::Equal);
        // `d6!>6` is left to the rule on strict signs, since one of its readings does explode.
        let widest = match comparison {
            Comparison::Less => Comparison::AtMost,
            Comparison::Greater => Comparison::AtLeast,
            inclusive => inclusive,
        };
        match signed(&mut after).filter(|&number| can_show(faces, widest, number) == Some(false)) {
            Some(number) => {
                let compared = after.offer(
                    start..after.position,
                    format!(" {} {number}", symbol(comparison)),
                    "compare the total",
                );
                Err(after
                    .error(Ambiguity::NothingExplodes, start)
                    .with_offers([compared]))
            }
            None => self.test(Strict::Refused),
        }
    }

    /// For a comparison sign at the cursor that touches a modifier but no number.
    pub(super) fn loose_comparison(&self) -> Error {
        let (start, mut after) = (self.scanner.position, self.scanner);
        let sign = after.comparison().map_or("", symbol);
        let place = start..after.after_spaces().position;
        let as_test = (place.end > after.position)
            .then(|| after.offer(place.clone(), sign, "the modifier's test"));
        let offers = as_test.into_iter().chain([after.offer(
            place,
            format!(" {sign} "),
            "compare the total",
        )]);
        after.error(Ambiguity::LooseSign, start).with_offers(offers)
    }

    /// Refuses `-1` straight after a modifier that has no number. `as_test` is how that is written as its test.
    pub(super) fn refuse_loose_minus(&self, as_test: Option<&str>) -> Result<()> {
        let (start, mut after) = (self.scanner.position, self.scanner);
        if after.peek() != '-' || literal(&mut after).is_none() {
            return Ok(());
        }
        let as_test =
            as_test.map(|test| after.offer(start..start + 1, test, "the modifier's test"));
        let offers = [after.offer(start..start + 1, " - ", "subtract from the total")]
            .into_iter()
            .chain(as_test);
        Err(after.error(Ambiguity::LooseSign, start).with_offers(offers))
    }

    /// Refuses `8d10>=7`: a sign that touches several dice, with a target that one of them can show.
    pub(super) fn refuse_total_or_count(&self, pool: &PoolExpr) -> Result<()> {
        let (start, mut after) = (self.scanner.position, self.scanner);
        let Some(dice) = pool
            .dice()
            .filter(|_| pool.success_count.is_none() && after.peek() != '≠')
        else {
            return Ok(());
        };
        let Some(comparison) = after.comparison() else {
            return Ok(());
        };
        after = after.after_spaces();
        let place = start..after.position;
        let Some(target) = literal(&mut after) else {
            return Ok(());
        };
        let kept =
            pool.selects
                .iter()
                .try_fold(
                    pool.size().unwrap_or(0),
                    |kept, (select, count)| match select {
                        KeepOrDrop::KeepHighest | KeepOrDrop::KeepLowest => {
                            Some(kept.min(count.number()?))
                        }
                        KeepOrDrop::DropLowest | KeepOrDrop::DropHighest => {
                            Some(kept - count.number()?)
                        }
                    },
                );
        let compounds = matches!(dice.explosion, Some((Explosion::Compounding, _)));
        let shown = can_show(
            &dice.faces,
            if compounds {
                Comparison::AtMost
            } else {
                Comparison::Equal
            },
            target,
        );
        if kept.is_none_or(|kept| kept < 2) || shown != Some(true) {
            return Ok(());
        }
        let offers = [
            after.offer(
                place.clone(),
                format!("cs{}", symbol(comparison)),
                "count the dice that match",
            ),
            after.offer(
                place,
                format!(" {} ", symbol(comparison)),
                "compare the total",
            ),
        ];
        Err(after
            .error(Ambiguity::TotalOrCount, start)
            .with_offers(offers))
    }
}
