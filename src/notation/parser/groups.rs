//! Parses groups of rolls: `{d8, d6}`, and Avrae's `(d8, d6)kh1`.

use super::{Parser, modifiers};
use crate::error::{Offer, Result};
use crate::notation::canonical;
use crate::notation::offers::each_die::{pool_of_each_die, spelled_out};
use crate::notation::other_tools::refusals::ambiguities::{EXCLUDING, INCLUDING};
use crate::notation::other_tools::written_test::WrittenTest;
use crate::notation::problem::{Ambiguity, SyntaxProblem};
use crate::notation::tree::{Expr, PoolSource, Precedence};

impl Parser<'_> {
    /// Parses a group in braces, with its modifiers. A group of one is refused, since tools
    /// disagree on whether it holds each die or their total.
    pub(super) fn group(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        let mut rolls = self.bracketed_list(Self::expr)?;
        if rolls.len() > 1 {
            return self.pool_with_modifiers(PoolSource::Group(rolls), start);
        }
        let only = rolls.remove(0);
        if self.are_braces_mere_brackets() {
            return Ok(only);
        }
        let offers = self
            .offers_for_counted_group(&only, start)
            .unwrap_or_else(|| self.offers_for_group_of_one(&only, start));
        Err(self.scanner.refusal(Ambiguity::GroupOfOne, start, offers))
    }

    /// Parses `(d6 + 1)`, or a group in round brackets, which needs a keep or a drop after it.
    pub(super) fn brackets_or_group(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        let mut rolls = self.bracketed_list(Self::block)?;
        if rolls.len() == 1 {
            return Ok(rolls.remove(0));
        }
        self.found.has_pasted_spelling = true;
        if modifiers::starts_keep_or_drop(self.scanner.after_spaces()) {
            return self.pool_with_modifiers(PoolSource::Group(rolls), start);
        }
        let end = self.scanner.position;
        let in_braces = format!("{{{}}}", self.scanner.typed(start + 1..end - 1));
        let offer = self.scanner.offer(start..end, in_braces, "a group");
        let problem = SyntaxProblem::GroupInBrackets;
        Err(self.scanner.refusal(problem, start, [offer]))
    }

    /// Whether a group of one, which ends at the cursor, is pasted text of which only the total is
    /// used, as in `{2d6}[fire]`.
    fn are_braces_mere_brackets(&self) -> bool {
        let next = self.scanner.after_spaces();
        let is_pasted = self.found.chat.has_tool_hint() || next.peek() == '[';
        // A name could be asked for its members. A call is ruled out by the `,` or `)` after it.
        let before = self.scanner.slice(0..self.scanner.position);
        let could_be_named = self.roll_start.is_none() || before.has_word("let");
        is_pasted
            && !could_be_named
            && (next.is_at_end() || matches!(next.peek(), '[' | ']' | '#' | '+' | '-' | '*' | '/'))
    }

    /// The offers for `{2d6 + d8}`, whose one roll is `only`: each die, or the total.
    fn offers_for_group_of_one(&self, only: &Expr, start: usize) -> Vec<Offer> {
        let group = start..self.scanner.position;
        let mut offers = Vec::new();
        if let Some(dice) = spelled_out(only) {
            offers.push(self.scanner.offer(group.clone(), dice, "each die"));
        }
        let total = format!("repeat(1, {})", canonical::text(only));
        offers.push(self.scanner.offer(group, total, "only the total"));
        offers
    }

    /// The offers for `{3d6 + 1}>5`, whose one roll is `only`. `None` if no test is at the cursor.
    fn offers_for_counted_group(&self, only: &Expr, start: usize) -> Option<Vec<Offer>> {
        let mut after = self.scanner;
        let test = after.attempt(WrittenTest::eat_with_sign)?;
        let failure = WrittenTest::eat_failure(&mut after);
        let whole = start..after.position;
        let mut offers = Vec::new();
        if let Some(dice) = pool_of_each_die(only) {
            let failure = failure.map(WrittenTest::including_number);
            let counted = dice + &test.including_number().as_count(failure);
            let meaning = "count the dice that match, as in Roll20";
            offers.push(self.scanner.offer(whole.clone(), counted, meaning));
        }
        let total = canonical::operand_text(only, Precedence::Sum);
        let mut offer_total = |test: WrittenTest, meaning: &str| {
            offers.push(self.offer_as_term(whole.clone(), test.applied_to(&total), meaning));
        };
        if failure.is_none() && test.is_strict() {
            offer_total(
                test.including_number(),
                &format!("compare the total, {INCLUDING}"),
            );
            offer_total(test, &format!("compare the total, {EXCLUDING}"));
        } else if failure.is_none() {
            offer_total(test, "compare the total");
        }
        Some(offers)
    }
}
