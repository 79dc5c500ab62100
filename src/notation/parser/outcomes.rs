//! Parses outcomes that are not numbers: names in quotes, records, and reads of a record's field.

use rustc_hash::FxHashSet;

use super::{Parser, names};
use crate::error::{Error, Result};
use crate::notation::problem::{SheetProblem, SyntaxProblem};
use crate::notation::scanner::quotes::is_quote;
use crate::notation::statements::is_at_field_of_record;
use crate::notation::tree::{Caseless, Expr, ExprKind};
use crate::text::{printable, single_spaced};

impl Parser<'_> {
    /// Parses a name such as `"hit"`.
    pub(super) fn quoted(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        self.scanner = self.scanner.after_token();
        let inside = printable(self.scanner.typed(start + 1..self.scanner.position - 1));
        let spelling = single_spaced(&inside);
        if spelling.is_empty() {
            return Err(self.error(SyntaxProblem::EmptyName, start));
        }
        Ok(self.node(ExprKind::Quoted(self.caseless(spelling, start)), start))
    }

    /// The error for a quote at the cursor that opens no name: it is never closed, or is a single
    /// quote.
    pub(super) fn wrong_quote(&self) -> Error {
        let here = self.scanner;
        if is_quote(here.peek()) {
            return here.error_at_token(SyntaxProblem::Unclosed(here.peek()));
        }
        let closing = here.skip(1).find(|next| matches!(next, '\'' | '’'));
        let offer = closing.map(|closing| {
            let name = format!("\"{}\"", here.typed(here.position + 1..closing));
            here.offer(here.position..closing + 1, name, "a name")
        });
        here.error_at_token(SyntaxProblem::SingleQuotes)
            .with_offers(offer)
    }

    pub(super) fn is_at_record(&self) -> bool {
        self.scanner.peek() == '(' && is_at_field_of_record(self.scanner.skip(1).after_spaces())
    }

    /// Parses a record such as `(hits: 2, luck: 1)`.
    pub(super) fn record(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        let fields = self.bracketed_list(Self::field)?;
        let mut seen = FxHashSet::default();
        if let Some((name, _)) = fields.iter().find(|(name, _)| !seen.insert(&name.key)) {
            let problem = SheetProblem::NamedTwice(name.spelling.clone());
            return Err(Error::from(problem).at(name.span.clone()));
        }
        Ok(self.node(ExprKind::Record(fields), start))
    }

    /// Parses `hits: 2`.
    fn field(&mut self) -> Result<(Caseless, Expr)> {
        self.skip_spaces();
        if !is_at_field_of_record(self.scanner) {
            return Err(self.expected("a field, such as `hits: 2`"));
        }
        let name = self.field_name()?;
        self.scanner.eat_spaced(":");
        Ok((name, self.expr()?))
    }

    /// Parses a `.field` after `term`, if one is at the cursor. Otherwise returns `term`.
    pub(super) fn with_field_read(&mut self, term: Expr, start: usize) -> Result<Expr> {
        if self.scanner.peek() != '.' || !self.scanner.peek_ahead(1).is_alphabetic() {
            return Ok(term);
        }
        self.scanner.eat(".");
        let name = self.field_name()?;
        Ok(self.node(ExprKind::Field(Box::new(term), name), start))
    }

    /// Parses the word at the cursor, which must be no keyword.
    fn field_name(&mut self) -> Result<Caseless> {
        let start = self.scanner.position;
        let name = self.scanner.word();
        self.scanner = self.scanner.after_token();
        if let Some(meaning) = names::meaning_as_keyword(&name) {
            return Err(self.error(SyntaxProblem::ReservedName { name, meaning }, start));
        }
        let spelling = self.scanner.typed(start..self.scanner.position).to_owned();
        Ok(self.caseless(spelling, start))
    }

    /// The word with this `spelling`, which was written from `start` to the cursor.
    pub(super) fn caseless(&self, spelling: String, start: usize) -> Caseless {
        Caseless {
            key: spelling.to_lowercase(),
            spelling,
            span: self.scanner.span_from(start),
        }
    }
}
