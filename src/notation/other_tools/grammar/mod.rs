//! Parses terms as another tool does, while [`Parser::tool`] is set: the modifiers in the tool's
//! table, and its arithmetic. The result is a tree of our own notation.

mod avrae;
mod foundry;

use super::Tool;
use super::fractions::{self, ToWhole};
use super::readings::{KEEPS_FRACTIONS, SIGNED_REMAINDERS};
use super::steps::in_turn::{self, Translation};
use super::steps::{ModifierRow, Operand, Step};
use super::written_test::inclusive;
use crate::distribution::operator::Comparison;
use crate::error::{Error, ErrorKind, Offer, Result};
use crate::notation::canonical;
use crate::notation::parser::{Parser, StrictSign};
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::normalised::NormalisedText;
use crate::notation::tree::{Expr, ExprKind, PoolExpr, PoolSource, Precedence, Span, TestExpr};
use crate::text::printable;

impl Parser<'_> {
    /// Parses the modifiers of `tool` at the cursor, and returns `pool` with them applied.
    pub(in crate::notation) fn pool_in_tool(
        &mut self,
        tool: Tool,
        pool: PoolExpr,
        start: usize,
    ) -> Result<Expr> {
        let steps = self.steps(tool, &pool, pool.dice().is_some(), start)?;
        self.with_steps(tool, pool, &steps, start)
    }

    /// Parses the modifiers of `tool` at the cursor, and returns them in the order in which they
    /// apply. `is_dice` is false for a group, which has fewer modifiers.
    fn steps(
        &mut self,
        tool: Tool,
        pool: &PoolExpr,
        is_dice: bool,
        start: usize,
    ) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        if tool == Tool::Foundry {
            steps = self.foundry_modifiers(pool, is_dice)?;
        } else {
            while let Some(spelling) = self.eat_spelling(tool, is_dice) {
                steps.push(self.step(spelling)?);
            }
        }
        (tool.table().arrange)(pool, steps).ok_or_else(|| self.unwritable(tool, start))
    }

    /// The node for `pool` after the `steps`. Its text runs from `start` to the cursor.
    fn with_steps(
        &mut self,
        tool: Tool,
        pool: PoolExpr,
        steps: &[Step],
        start: usize,
    ) -> Result<Expr> {
        let span = self.scanner.span_from(start);
        match in_turn::translate(pool, steps, &self.unused_name("dice"), &span) {
            Some(Translation::Pool(pool)) => Ok(self.node(ExprKind::Pool(pool), start)),
            Some(Translation::Formula(text)) => self.parse_in_place_of(span, Some(text), tool),
            None => Err(self.unwritable(tool, start)),
        }
    }

    /// Eats the letters of a modifier of `tool`, and returns its row of the table.
    fn eat_spelling(&mut self, tool: Tool, is_dice: bool) -> Option<ModifierRow> {
        let letters = match tool {
            Tool::DiceMaiden => self.scanner.after_spaces(),
            _ => self.scanner,
        };
        let spellings = tool.table().modifiers.iter();
        let spelling = spellings
            .filter(|(text, action, _)| {
                letters.starts_with(text) && (is_dice || action.applies_to_groups())
            })
            .max_by_key(|(text, ..)| text.len())?;
        self.scanner = letters.skip(spelling.0.len());
        Some(*spelling)
    }

    /// Parses what follows the letters of a modifier.
    fn step(&mut self, (_, action, operand): ModifierRow) -> Result<Step> {
        let mut limit = None;
        let after_digits = self.scanner.peek_ahead(self.scanner.count_digits());
        if operand == Operand::LimitedTest && matches!(after_digits, '<' | '>' | '=') {
            limit = self.scanner.eat_integer()?;
        }
        let comparison = match operand {
            Operand::Bound(comparison) => comparison,
            Operand::InclusiveTest => self
                .scanner
                .eat_comparison()
                .map_or(Comparison::Equal, inclusive),
            _ => Comparison::Equal,
        };
        let with_target = |target| TestExpr { comparison, target };
        let test = match operand {
            Operand::Nothing => None,
            Operand::Number | Operand::Bound(_) | Operand::InclusiveTest => {
                self.modifier_number()?.map(with_target)
            }
            Operand::OptionalNumber => {
                let number = self.modifier_number()?;
                Some(with_target(number.unwrap_or_else(|| self.implied_one())))
            }
            _ if matches!(self.scanner.peek(), '!' | '≠') => None,
            Operand::Test | Operand::OptionalTest | Operand::LimitedTest => {
                self.test(StrictSign::Accepted)?
            }
        };
        if test.is_none() && matches!(operand, Operand::Number | Operand::Test) {
            return Err(self.expected("a number for this modifier"));
        }
        Ok(Step {
            action,
            tests: Vec::from_iter(test),
            limit,
        })
    }

    /// Records that the tool ignores the text from `start` to the cursor.
    fn record_ignored(&mut self, start: usize) {
        let ignored = self.scanner.typed(start..self.scanner.position);
        if !ignored.is_empty() {
            self.found.ignored_by_tool.get_or_insert(printable(ignored));
        }
    }

    /// The pool of the `members`. Our notation has no group of one or of none, so those become a
    /// `repeat(1, …)`.
    fn group_of(&self, mut members: Vec<Expr>, start: usize) -> PoolExpr {
        if members.len() > 1 {
            return PoolExpr::unmodified(PoolSource::Group(members));
        }
        let number = |number| self.node(ExprKind::Number(number), start);
        let only = members.pop().unwrap_or_else(|| number(0));
        PoolExpr::unmodified(PoolSource::Repeat(Box::new([number(1), only])))
    }

    /// The whole `roll`, with its divisions and remainders done as `tool` does them.
    pub(in crate::notation) fn with_arithmetic_of(
        &mut self,
        tool: Tool,
        roll: Expr,
    ) -> Result<Expr> {
        if fractions::may_differ(&roll, self.scanner, tool, tool.table().final_rounding) {
            let reason = if roll.has_slash() {
                KEEPS_FRACTIONS
            } else {
                SIGNED_REMAINDERS
            };
            self.found.differences.push(reason);
        }
        self.made_whole(roll, tool, tool.table().final_rounding)
    }

    /// `expr` in the arithmetic of `tool`, with its fractions kept, and rounded once at the end.
    fn made_whole(&mut self, expr: Expr, tool: Tool, cut: ToWhole) -> Result<Expr> {
        if !fractions::may_differ(&expr, self.scanner, tool, cut) {
            return Ok(expr);
        }
        let text = fractions::as_in_tool(&expr, self.scanner, tool, cut);
        self.parse_in_place_of(expr.span, text, tool)
    }

    /// Parses `notation`, our text for what `tool` has at `span`. Every part gets that span.
    /// Without a `notation`, the error says that the tool's reading cannot be written.
    fn parse_in_place_of(&self, span: Span, notation: Option<String>, tool: Tool) -> Result<Expr> {
        let unwritable = Error::from(SyntaxProblem::Unwritable(tool.table().name)).at(span.clone());
        let Some(notation) = notation else {
            return Err(unwritable);
        };
        let text = NormalisedText::in_place_of(&notation, span);
        let mut parser = Parser::new(text.scanner(), self.names, self.settings);
        parser.scope = self.scope.clone();
        parser.depth = self.depth;
        parser.parse_to_end().map_err(|error| match error.kind() {
            ErrorKind::TooLarge => error,
            _ => unwritable,
        })
    }

    /// The error for text from `start` to the cursor that `tool` reads, but our notation cannot
    /// say.
    fn unwritable(&self, tool: Tool, start: usize) -> Error {
        self.error(SyntaxProblem::Unwritable(tool.table().name), start)
    }

    /// An offer of the term at `start` as `tool` reads it. `None` unless the tool reads it all, up
    /// to the position `end`.
    pub(super) fn offer_as_in(&self, tool: Tool, start: usize, end: usize) -> Option<Offer> {
        let mut parser = self.clone();
        parser.scanner.position = start;
        parser.tool = Some(tool);
        parser.advantage = None;
        let term = parser.term().ok()?;
        let read = start..parser.scanner.position;
        if read.end < end || parser.found.ignored_by_tool.is_some() {
            return None;
        }
        let text = canonical::text(&term);
        let meaning = format!("as in {}", tool.table().name);
        Some(match term.precedence() {
            Precedence::Term => self.scanner.offer(read, text, meaning),
            _ => self.offer_as_term(read, text, &meaning),
        })
    }
}
