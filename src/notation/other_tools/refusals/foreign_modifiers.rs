//! The errors for modifiers that only other tools have, with offers in our notation.

use crate::distribution::operator::Comparison;
use crate::error::{Error, Result};
use crate::notation::other_tools::Tool;
use crate::notation::other_tools::written_test::WrittenTest;
use crate::notation::parser::{Parser, starts_keep_or_drop};
use crate::notation::problem::{Ambiguity, SyntaxProblem};
use crate::notation::scanner::Scanner;
use crate::notation::tree::PoolExpr;

/// A `cs` or a `cf`, which is Roll20's critical success or failure, with its test.
struct Highlight {
    is_cf: bool,
    test: WrittenTest,
}

impl Parser<'_> {
    /// Refuses a modifier at the cursor that only other tools have. `pool` began at `start`.
    pub(in crate::notation) fn refuse_foreign_modifier(
        &mut self,
        pool: &PoolExpr,
        start: usize,
    ) -> Result<()> {
        if let Some(error) = self.highlight_error(pool) {
            return Err(error);
        }
        let error = self
            .repeat_limit_error(pool, start)
            .or_else(|| self.several_rerolls(pool, start))
            .or_else(|| deducted_failures(self.scanner, pool))
            .or_else(|| self.dice_maiden_modifier(pool, start));
        self.found.has_pasted_spelling |= error.is_some();
        error.map_or(Ok(()), Err)
    }

    /// The error for the `r1=1` or `x2>5` at the cursor, whose first number is Foundry's limit on
    /// rerolls or explosions. `None` if the `x` is likelier a product, or no die can pass the test.
    fn repeat_limit_error(&self, pool: &PoolExpr, start: usize) -> Option<Error> {
        let mut after = self.scanner;
        let is_reroll = after.eat("r");
        if !is_reroll && !after.eat("x") {
            return None;
        }
        let limit = after.eat_integer().ok()??;
        let test = WrittenTest::eat(&mut after)?;
        let multiplies = !is_reroll && pool.dice()?.faces.highest().is_some_and(|top| limit > top);
        if multiplies || !pool.one_die_can_show(test.number) {
            return None;
        }
        let modifier = self.scanner.position..after.position;
        let mut offers = Vec::from_iter(self.offer_as_in(Tool::Foundry, start, modifier.end));
        if is_reroll && test.number != limit {
            let notation = format!("rr{limit}{}", test.including_number().as_count(None));
            let meaning = "reroll that number, and count, as in Roll20";
            offers.push(after.offer(modifier.clone(), notation, meaning));
        }
        Some(after.refusal(Ambiguity::LimitedModifier, modifier.start, offers))
    }

    /// The error for two rerolls in a row at the cursor, such as `r1r3` or `ro1ro2`.
    fn several_rerolls(&self, pool: &PoolExpr, start: usize) -> Option<Error> {
        pool.dice()?;
        let mut after = self.scanner;
        for _ in 0..2 {
            ["rr", "ro", "r"]
                .iter()
                .find(|letters| after.eat(letters))?;
            WrittenTest::eat(&mut after)?;
        }
        let offers = [Tool::Roll20, Tool::Avrae, Tool::Foundry]
            .into_iter()
            .filter_map(|tool| self.offer_as_in(tool, start, after.position));
        let problem = SyntaxProblem::Repeated("reroll");
        Some(after.refusal(problem, self.scanner.position, offers))
    }

    /// The error for Dice Maiden's `t7 f1` or `e5`, if such a modifier follows the cursor and any
    /// spaces.
    fn dice_maiden_modifier(&self, pool: &PoolExpr, start: usize) -> Option<Error> {
        let letters = self.scanner.after_spaces();
        let size = pool.dice()?.count.number();
        let word = String::from_iter(letters.characters().take_while(char::is_ascii_alphabetic));
        let mut after = letters.skip(word.len());
        let number = after.eat_integer().ok()?;
        let is_spaced = letters.position > self.scanner.position;
        let is_dice_maidens = match word.as_str() {
            "t" | "tl" | "ir" | "rg" | "irg" => number.is_some(),
            "ie" => true,
            "e" => is_spaced || !self.found.chat.could_be(Tool::Avrae),
            "r" | "f" => is_spaced && number.is_some(),
            // `4d6 d1` drops a die, but the `d8` of `4d6 d8` is likelier another die.
            "d" => is_spaced && number? < size?,
            "k" => is_spaced && number? <= size?,
            _ => false,
        };
        if !is_dice_maidens {
            return None;
        }
        let mut offers = Vec::from_iter(self.offer_as_in(Tool::DiceMaiden, start, after.position));
        if word == "d" && number > Some(1) {
            let gap = self.scanner.position..letters.position;
            offers.push(letters.offer(gap, " + ", "another die, added"));
        }
        let problem = Ambiguity::DiceMaidenModifier(word);
        Some(after.refusal(problem, letters.position, offers))
    }

    /// The error for a `cs` or `cf` at the cursor that may well be Roll20's, which only colours
    /// dice. `None` if it is taken for Foundry's `cs`, which counts successes.
    fn highlight_error(&mut self, pool: &PoolExpr) -> Option<Error> {
        let start = self.scanner.position;
        let mut after = self.scanner;
        let highlights = Vec::from_iter(std::iter::from_fn(|| eat_highlight(&mut after)));
        let [first, ..] = &highlights[..] else {
            return None;
        };
        if pool.dice().is_none() || pool.success_count.is_some() {
            return None;
        }
        let chat = self.found.chat;
        let is_from_chat = chat.has_tool_hint() && chat.could_be(Tool::Roll20);
        let is_before_modifier = starts_keep_or_drop(after)
            || after.peek() == 'r'
            || (after.peek() == '!' && !after.starts_with("!="));
        let cannot_be_count = first.is_cf || highlights.len() > 1;
        let is_likely_highlight = (pool.size() == Some(1) && first.test.is_strict())
            || (first.test.is_in_roll20() && is_before_modifier)
            || (first.test.is_in_roll20() && is_from_chat && pool.is_one_d20());
        if !cannot_be_count && !is_likely_highlight {
            return None;
        }
        self.found.has_pasted_spelling |= cannot_be_count;

        let offer = |text: &str, meaning| after.offer(start..after.position, text, meaning);
        let mut offers = vec![offer("", "the roll itself, as in Roll20")];
        if let [Highlight { test, .. }] = highlights[..] {
            let count = match test.comparison {
                // Roll20 has no `cs(6)`, so that spelling can only be a count.
                Comparison::Equal if is_from_chat => format!("cs({})", test.number),
                _ => test.excluding_number().as_count(None),
            };
            offers.push(offer(&count, "count the dice that match, as in Foundry"));
        }
        Some(after.refusal(Ambiguity::Highlight, start, offers))
    }
}

fn eat_highlight(text: &mut Scanner<'_>) -> Option<Highlight> {
    text.try_eat(|after| {
        let is_cf = after.eat_one_of(&[("cf", true), ("cs", false)])?;
        let test = WrittenTest::eat(after)?;
        Some(Highlight { is_cf, test })
    })
}

/// The error for Foundry's `df` ("deduct failures") with a test at the cursor, such as `df<=1`.
fn deducted_failures(text: Scanner<'_>, pool: &PoolExpr) -> Option<Error> {
    let mut after = text;
    if !after.eat("df") {
        return None;
    }
    let failure = WrittenTest::eat(&mut after)?.excluding_number();
    let ours = format!("f{}", failure.in_modifier());
    let offer = text.offer(
        text.position..after.position,
        ours,
        "less the dice that fail",
    );
    let error = after.error(Ambiguity::DeductedFailures, text.position);
    Some(error.with_offers(pool.success_count.is_some().then_some(offer)))
}
