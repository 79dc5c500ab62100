//! `let` and `given`, and the names that they bring into scope.

use super::Parser;
use crate::error::Result;
use crate::notation::problem::{SheetProblem, SyntaxProblem};
use crate::notation::tree::{Block, Expr, ExprKind, Let};

impl Parser<'_> {
    /// Parses any `let`s, an expression and any `given`. Without a `let` the result is that
    /// expression.
    pub(in crate::notation) fn block(&mut self) -> Result<Expr> {
        let start = self.skip_spaces();
        let outer_names = self.scope.len();
        let mut lets = Vec::new();
        while self.scanner.eat_word("let") {
            lets.push(self.binding()?);
        }
        let body = self.expr()?;
        let given = self.given(outer_names)?;
        self.scope.truncate(outer_names);
        if lets.is_empty() {
            return Ok(body);
        }
        let block = Block { lets, body, given };
        Ok(self.node(ExprKind::Block(Box::new(block)), start))
    }

    /// Parses `r = d6;` after a `let`, and brings the name into scope.
    fn binding(&mut self) -> Result<Let> {
        let start = self.skip_spaces();
        let name = self.new_name()?;
        if !self.scanner.eat_spaced("=") {
            return Err(self.expected("`=`"));
        }
        let value_start = self.skip_spaces();
        let value = self.expr()?;
        let mut rest = self.scanner;
        rest.eat_spaced(";");
        if self.depth == 0 && rest.after_spaces().is_at_end() {
            return Err(self.error(SheetProblem::LetWithoutRoll(name), start));
        }
        if !self.scanner.eat_spaced(";") {
            return Err(self.stray(value_start, Some("`;`")));
        }
        self.scope.push(name.clone());
        Ok(Let { name, value })
    }

    /// Parses `given` and its condition, if they are there. The condition must use a name of its
    /// own block: one that comes after the first `outer_names` of the scope.
    fn given(&mut self, outer_names: usize) -> Result<Option<Expr>> {
        let start = self.scanner.after_spaces().position;
        if !self.scanner.eat_word("given") {
            return Ok(None);
        }
        let condition = self.expr()?;
        let own_names = &self.scope[outer_names..];
        let is_own_name =
            |expr: &Expr| matches!(&expr.kind, ExprKind::Name(name) if own_names.contains(name));
        if !condition.any(&is_own_name) {
            return Err(self.error(SyntaxProblem::GivenWithoutName, start));
        }
        Ok(Some(condition))
    }
}
