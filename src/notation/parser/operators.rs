//! Parses `if`, and the prefix and infix operators, by precedence.

use super::{KEYWORDS, Parser, starts_dice};
use crate::error::Result;
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::{END, Scanner, is_word_character};
use crate::notation::tree::{Expr, ExprKind, InfixOp, Precedence, UnaryOp};

/// A symbol comes before any shorter one that it starts with.
pub(in crate::notation) const OPERATOR_SYMBOLS: [(&str, InfixOp); 5] = [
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
    /// Parses an `if`, or any expression of operators.
    pub(in crate::notation) fn expr(&mut self) -> Result<Expr> {
        let start = self.skip_spaces();
        if !self.scanner.eat_word("if") {
            return self.expr_at(Precedence::Or);
        }
        let parts = self.nested(start, |parser| {
            let condition = parser.followed_by("then", "`then`", Self::expr)?;
            let if_true = parser.followed_by("else", "`else`", Self::branch)?;
            let if_false = parser.branch()?;
            Ok([condition, if_true, if_false])
        })?;
        Ok(self.node(ExprKind::If(Box::new(parts)), start))
    }

    /// Parses a branch of an `if`. Only a branch with a `let` is a block, so any other `given`
    /// belongs to the block round the `if`.
    fn branch(&mut self) -> Result<Expr> {
        if self.scanner.after_spaces().is_at_word("let") {
            self.block()
        } else {
            self.expr()
        }
    }

    /// Runs `parse`, and then eats the `keyword` that must follow. An error calls it `expected`.
    fn followed_by(
        &mut self,
        keyword: &str,
        expected: &'static str,
        parse: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let start = self.skip_spaces();
        let expr = parse(self)?;
        if !self.scanner.eat_word(keyword) {
            return Err(self.stray(start, Some(expected)));
        }
        Ok(expr)
    }

    /// Parses an expression whose operators bind at least as tightly as `level`.
    pub(super) fn expr_at(&mut self, level: Precedence) -> Result<Expr> {
        let start = self.skip_spaces();
        match level {
            Precedence::Power => self.power(start),
            Precedence::Compare => self.comparison(start),
            Precedence::Not if self.scanner.eat_word("not") => {
                self.unary(UnaryOp::Not, level, start)
            }
            Precedence::Signed if self.scanner.eat("-") => self.unary(UnaryOp::Minus, level, start),
            Precedence::Signed if self.scanner.eat("+") => self.unary(UnaryOp::Plus, level, start),
            Precedence::Not | Precedence::Signed => self.expr_at(level.tighter()),
            _ => self.chain(level, start),
        }
    }

    /// Parses the operand of a prefix `operator`, which has been eaten.
    fn unary(&mut self, operator: UnaryOp, level: Precedence, start: usize) -> Result<Expr> {
        let operand = self.nested(start, |parser| parser.expr_at(level))?;
        Ok(self.node(unary_kind(operator, operand), start))
    }

    /// Parses a term, and any `^` with its exponent.
    fn power(&mut self, start: usize) -> Result<Expr> {
        let base = self.term_with_remarks()?;
        if !self.scanner.eat_spaced("^") {
            return Ok(base);
        }
        let exponent = self.nested(start, |parser| parser.expr_at(Precedence::Signed))?;
        Ok(self.node(ExprKind::Power(Box::new([base, exponent])), start))
    }

    /// Parses a sum, with a comparison or an `in` if one follows. A second comparison is refused.
    fn comparison(&mut self, start: usize) -> Result<Expr> {
        let left = Box::new(self.expr_at(Precedence::Sum)?);
        let kind = if self.scanner.eat_word("in") {
            ExprKind::In(left, self.values()?)
        } else if let Some(comparison) = self.scanner.attempt(Scanner::eat_comparison) {
            let right = self.expr_at(Precedence::Sum)?;
            ExprKind::Chain(left, vec![(InfixOp::Compare(comparison), right)])
        } else {
            return Ok(*left);
        };
        let mut ahead = self.scanner.after_spaces();
        let operator_start = ahead.position;
        if ahead.eat_comparison().is_some() || ahead.eat_word("in") {
            return Err(ahead.error(SyntaxProblem::ChainedComparison, operator_start));
        }
        Ok(self.node(kind, start))
    }

    /// Parses operands that are joined by the operators of one `level`.
    fn chain(&mut self, level: Precedence, start: usize) -> Result<Expr> {
        let first = self.expr_at(level.tighter())?;
        let mut rest = Vec::new();
        let eat_operator = |ahead: &mut Scanner<'_>| {
            eat_infix(ahead).filter(|operator| operator.precedence() == level)
        };
        loop {
            let is_word_for_plus = level == Precedence::Sum && self.eat_word_for_plus();
            let operator = is_word_for_plus.then_some(InfixOp::Plus);
            let Some(operator) = operator.or_else(|| self.scanner.attempt(eat_operator)) else {
                break;
            };
            rest.push((operator, self.expr_at(level.tighter())?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(ExprKind::Chain(Box::new(first), rest), start))
    }
}

/// The node for `operator` before `operand`. A sign before a literal becomes part of the literal.
pub(in crate::notation) fn unary_kind(operator: UnaryOp, operand: Expr) -> ExprKind {
    match (operator, operand.number()) {
        (UnaryOp::Minus, Some(number)) => ExprKind::Number(-number),
        (UnaryOp::Plus, Some(number)) => ExprKind::Number(number),
        _ => ExprKind::Unary(operator, Box::new(operand)),
    }
}

/// Whether an infix operator is at the cursor.
pub(in crate::notation) fn starts_with_operator(mut text: Scanner<'_>) -> bool {
    text.peek() == '^' || eat_infix(&mut text).is_some()
}

/// Whether `text` ends as an expression can, and not in an operator or a keyword.
pub(in crate::notation) fn ends_in_operand(text: Scanner<'_>) -> bool {
    let text = text.trimmed();
    let keywords = KEYWORDS.into_iter().map(|(word, _)| word);
    let mut words = keywords.chain(["mod", "plus", "in", "match"]);
    let ends_in = |word: &str| {
        text.moved_to(text.end.saturating_sub(word.len()))
            .is_at_word(word)
    };
    let last = text.characters().next_back();
    last.is_some_and(|last| !"+-*/^<>=≤≥≠,;:({".contains(last)) && !words.any(ends_in)
}

/// Eats an infix operator other than `^`.
fn eat_infix(scanner: &mut Scanner<'_>) -> Option<InfixOp> {
    // An `x` multiplies, unless it starts a word or ends the roll.
    let second = scanner.peek_ahead(1);
    let x_multiplies = second != END && (second.is_ascii_digit() || !is_word_character(second));
    if x_multiplies && scanner.eat("x") {
        return Some(InfixOp::Times);
    }
    // A `%` without an operand after it is likelier to mean per cent.
    let operand = scanner.skip(1).after_spaces();
    let has_operand = matches!(operand.peek(), '0'..='9' | '(' | '@' | '[') || starts_dice(operand);
    if has_operand && scanner.eat("%") {
        return Some(InfixOp::Modulo);
    }
    if let Some(operator) = scanner.eat_one_of(&OPERATOR_SYMBOLS) {
        return Some(operator);
    }
    if let Some((_, operator)) = WORDS.into_iter().find(|(word, _)| scanner.eat_word(word)) {
        return Some(operator);
    }
    scanner.eat_comparison().map(InfixOp::Compare)
}
