//! Parses expressions, by precedence from `&` and `|` down to single values.

use super::ProgramParser;
use super::keywords::{KEYWORDS, STATEMENT_KEYWORDS};
use crate::anydice::lexer::TokenKind;
use crate::anydice::tree::{ExprForm, Link, Operator, Prefix, ProgramExpr, SequenceItem};
use crate::distribution::operator::{Comparison, in_range};
use crate::error::Result;

/// The operators from the loosest to the tightest. A spelling comes before any prefix of it.
const OPERATORS: [&[(&str, Operator)]; 7] = [
    &[("&", Operator::And), ("|", Operator::Or)],
    &[
        ("<=", Operator::Compare(Comparison::AtMost)),
        (">=", Operator::Compare(Comparison::AtLeast)),
        ("!=", Operator::Compare(Comparison::NotEqual)),
        ("<", Operator::Compare(Comparison::Less)),
        (">", Operator::Compare(Comparison::Greater)),
        ("=", Operator::Compare(Comparison::Equal)),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
    &[("^", Operator::Power)],
    &[("@", Operator::At)],
    &[("d", Operator::Dice)],
];

const PREFIXES: [(&str, Prefix); 5] = [
    ("#", Prefix::Length),
    ("!", Prefix::Not),
    ("-", Prefix::Minus),
    ("+", Prefix::Plus),
    ("d", Prefix::Die),
];

impl ProgramParser<'_> {
    pub(super) fn expression(&mut self) -> Result<ProgramExpr> {
        self.chain(0)
    }

    /// Parses operands joined by the operators of `OPERATORS[level]`.
    fn chain(&mut self, level: usize) -> Result<ProgramExpr> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.prefixed();
        };
        let first = self.chain(level + 1)?;
        let mut links = Vec::new();
        while let Some(&(spelling, operator)) =
            operators.iter().find(|(text, _)| self.next_is(text))
        {
            if self.next_is("//") || self.next_is("/*") {
                return Err(self.expected("an operator"));
            }
            let start = self.span().start;
            self.eat(spelling);
            links.push(Link {
                operator,
                operator_span: self.span_from(start),
                operand: self.chain(level + 1)?,
            });
        }
        if links.is_empty() {
            return Ok(first);
        }
        Ok(ProgramExpr {
            span: self.span_from(first.span.start),
            kind: ExprForm::Chain(Box::new(first), links),
        })
    }

    /// Parses a value with any prefix operators. A minus before a number becomes part of it.
    fn prefixed(&mut self) -> Result<ProgramExpr> {
        let start = self.span().start;
        let kind = match PREFIXES.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            None => self.value()?,
            Some((_, prefix)) => {
                let operand = self.nested(Self::prefixed)?;
                match (prefix, operand.as_number()) {
                    (Prefix::Minus, Some(number)) => ExprForm::Number(-number),
                    _ => ExprForm::Prefix(prefix, Box::new(operand)),
                }
            }
        };
        Ok(ProgramExpr {
            kind,
            span: self.span_from(start),
        })
    }

    /// Parses a number, a variable, or anything in brackets.
    fn value(&mut self) -> Result<ExprForm> {
        match self.peek() {
            TokenKind::Number => {
                let span = self.span();
                let number = in_range(self.take().parse().unwrap_or(i128::MAX));
                Ok(ExprForm::Number(number.map_err(|error| error.at(span))?))
            }
            TokenKind::Variable => Ok(ExprForm::Variable(self.variable())),
            TokenKind::Symbol('(') => self.nested(Self::group),
            TokenKind::Symbol('{') => self.nested(Self::sequence),
            TokenKind::Symbol('[') => self.nested(Self::call),
            TokenKind::Word if !KEYWORDS.contains(&self.text()) => Err(self.bare_word()),
            _ => Err(self.expected("a number, a die, a sequence, a variable or a call")),
        }
    }

    fn group(&mut self) -> Result<ExprForm> {
        let opening = self.span();
        self.take();
        let inner = self.expression()?;
        self.expect_closing(")", opening)?;
        Ok(inner.kind)
    }

    fn sequence(&mut self) -> Result<ExprForm> {
        let opening = self.span();
        self.take();
        let mut items = Vec::new();
        while !self.next_is("}") {
            items.push(SequenceItem {
                first: self.expression()?,
                last: self.expression_after("..")?,
                repeats: self.expression_after(":")?,
            });
            if !self.eat(",") {
                break;
            }
        }
        self.expect_closing("}", opening)?;
        Ok(ExprForm::Sequence(items))
    }

    /// Parses `symbols` and an expression, if those symbols come next.
    fn expression_after(&mut self, symbols: &str) -> Result<Option<ProgramExpr>> {
        self.eat(symbols).then(|| self.expression()).transpose()
    }

    /// Parses a call such as `[highest 3 of 4d6]`: words and arguments, in any order.
    fn call(&mut self) -> Result<ExprForm> {
        let opening = self.span();
        self.take();
        let mut words = Vec::new();
        let mut arguments = Vec::new();
        // Keywords may be words of a call, so one that is not closed runs on into the next lines.
        let mut first_keyword = None;
        loop {
            if self.peek() == TokenKind::Word {
                if self.text() == "named" || self.starts_line_with_keyword() {
                    first_keyword.get_or_insert(self.position);
                }
                words.push(self.take());
            } else if self.starts_value() {
                words.push("?");
                match self.expression() {
                    Ok(argument) => arguments.push(argument),
                    Err(_) if first_keyword.is_some() && !self.has_enough_closers("[", "]") => {
                        break;
                    }
                    Err(error) => return Err(error),
                }
            } else {
                break;
            }
        }
        if let Some(position) = first_keyword.filter(|_| !self.next_is("]")) {
            self.position = position;
        }
        self.expect_closing("]", opening)?;
        Ok(ExprForm::Call(self.signature(&words), arguments))
    }

    fn starts_line_with_keyword(&self) -> bool {
        let gap = &self.source[self.span_from(0).end..self.span().start];
        gap.contains(['\r', '\n']) && STATEMENT_KEYWORDS.contains(&self.text())
    }

    fn starts_value(&self) -> bool {
        matches!(
            self.peek(),
            TokenKind::Number | TokenKind::Variable | TokenKind::Symbol('(' | '{' | '[')
        ) || PREFIXES.iter().any(|(symbol, _)| self.next_is(symbol))
    }
}
