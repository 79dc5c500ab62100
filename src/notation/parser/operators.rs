//! `if`, and the prefix and infix operators, by precedence.

use super::Parser;
use crate::error::Result;
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::{END, Scanner, is_word_character};
use crate::notation::tree::{Expr, ExprKind, InfixOp, Precedence, UnaryOp};

/// A symbol comes before any shorter one that it starts with.
const SYMBOLS: [(&str, InfixOp); 5] = [
    ("+", InfixOp::Plus),
    ("-", InfixOp::Minus),
    ("*", InfixOp::Times),
    ("//", InfixOp::FloorOver),
    ("/", InfixOp::Over),
];
const WORDS: [(&str, InfixOp); 3] = [
    ("or", InfixOp::Or),
    ("and", InfixOp::And),
    ("mod", InfixOp::Modulo),
];

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Result<Expr> {
        let start = self.skip_spaces();
        if !self.scanner.eat_word("if") {
            return self.expr_at(Precedence::Or);
        }
        let parts = self.nested(start, |parser| {
            let condition = parser.expr_before("then", "`then`")?;
            let if_true = parser.expr_before("else", "`else`")?;
            let if_false = parser.expr()?;
            Ok([condition, if_true, if_false])
        })?;
        Ok(self.node(ExprKind::If(Box::new(parts)), start))
    }

    /// Parses an expression and the keyword that must follow it.
    fn expr_before(&mut self, keyword: &str, expected: &'static str) -> Result<Expr> {
        let start = self.skip_spaces();
        let expr = self.expr()?;
        if !self.scanner.eat_word(keyword) {
            return Err(self.stray(start, Some(expected)));
        }
        Ok(expr)
    }

    /// Parses an expression whose operators bind at least as tightly as `level`.
    fn expr_at(&mut self, level: Precedence) -> Result<Expr> {
        let start = self.skip_spaces();
        match level {
            Precedence::Term => self.term_with_remarks(),
            Precedence::Not if self.scanner.eat_word("not") => {
                self.unary(UnaryOp::Not, level, start)
            }
            Precedence::Signed if self.scanner.eat("-") => self.unary(UnaryOp::Minus, level, start),
            Precedence::Signed if self.scanner.eat("+") => self.unary(UnaryOp::Plus, level, start),
            Precedence::Not | Precedence::Signed => self.expr_at(level.tighter()),
            _ => self.chain(level, start),
        }
    }

    /// The cursor is after the operator.
    fn unary(&mut self, operator: UnaryOp, level: Precedence, start: usize) -> Result<Expr> {
        let operand = self.nested(start, |parser| parser.expr_at(level))?;
        Ok(self.node(unary_kind(operator, operand), start))
    }

    fn chain(&mut self, level: Precedence, start: usize) -> Result<Expr> {
        let first = self.expr_at(level.tighter())?;
        let mut rest = Vec::new();
        loop {
            let operator_start = self.scanner.after_spaces().position;
            let Some(operator) = self.scanner.attempt(|ahead| {
                eat_infix(ahead).filter(|operator| operator.precedence() == level)
            }) else {
                break;
            };
            if level == Precedence::Compare && !rest.is_empty() {
                return Err(self.error(SyntaxProblem::ChainedComparison, operator_start));
            }
            rest.push((operator, self.expr_at(level.tighter())?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(ExprKind::Chain(Box::new(first), rest), start))
    }
}

/// Applies a prefix operator. A sign before a number becomes part of the number.
pub(super) fn unary_kind(operator: UnaryOp, operand: Expr) -> ExprKind {
    match (operator, operand.number()) {
        (UnaryOp::Minus, Some(number)) => ExprKind::Number(-number),
        (UnaryOp::Plus, Some(number)) => ExprKind::Number(number),
        _ => ExprKind::Unary(operator, Box::new(operand)),
    }
}

fn eat_infix(scanner: &mut Scanner<'_>) -> Option<InfixOp> {
    // An `x` multiplies, unless it starts a word or ends the roll.
    let second = scanner.peek_ahead(1);
    let x_multiplies = second != END && (second.is_ascii_digit() || !is_word_character(second));
    if x_multiplies && scanner.eat("x") {
        return Some(InfixOp::Times);
    }
    if let Some((_, operator)) = SYMBOLS.into_iter().find(|(symbol, _)| scanner.eat(symbol)) {
        return Some(operator);
    }
    if let Some((_, operator)) = WORDS.into_iter().find(|(word, _)| scanner.eat_word(word)) {
        return Some(operator);
    }
    scanner.eat_comparison().map(InfixOp::Compare)
}
