//! Modifiers that only other tools have, and the offers that say the same in our notation.

use super::{Parser, modifiers};
use crate::distribution::operator::Comparison;
use crate::error::{Error, Result};
use crate::notation::chat::Tool;
use crate::notation::other_tools::limits::LimitedModifier;
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::Scanner;
use crate::notation::tree::PoolExpr;
use crate::notation::written_test::WrittenTest;

/// Dice Maiden's letters before a number, our own in their place, and what they do.
const DICE_MAIDEN_MODIFIERS: [(&str, &str, &str); 3] = [
    ("t", "cs>=", "count the dice that reach it"),
    ("ie", "!>=", "explode again and again"),
    ("ir", "rr<=", "reroll again and again"),
];

/// A `cs` or a `cf` with its test.
struct Highlight {
    is_cf: bool,
    test: WrittenTest,
}

impl Parser<'_> {
    /// Refuses such a modifier at the cursor. The pool starts at `start`.
    pub(super) fn refuse_foreign_modifier(&mut self, pool: &PoolExpr, start: usize) -> Result<()> {
        if let Some(error) = self.highlight_or_count(pool) {
            return Err(error);
        }
        let error = limited_modifier(self.scanner, pool, start)
            .or_else(|| deducted_failures(self.scanner, pool))
            .or_else(|| dice_maiden_modifier(self.scanner, pool));
        self.found.has_pasted_spelling |= error.is_some();
        error.map_or(Ok(()), Err)
    }

    /// The error for the `cs` and `cf` at the cursor, if they are Roll20's highlights as likely as
    /// not. Any other `cs` counts, and may get a note.
    fn highlight_or_count(&mut self, pool: &PoolExpr) -> Option<Error> {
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
        let is_from_chat = chat.is_marked() && chat.could_be(Tool::Roll20);
        let is_before_modifier = modifiers::starts_keep_or_drop(after)
            || after.peek() == 'r'
            || (after.peek() == '!' && !after.starts_with("!="));
        let has_no_count = first.is_cf || highlights.len() > 1;
        let is_likely_highlight = (pool.size() == Some(1) && first.test.is_strict())
            || (first.test.is_in_roll20() && is_before_modifier)
            || (first.test.is_in_roll20() && is_from_chat && pool.is_one_d20());
        if !has_no_count && !is_likely_highlight {
            return None;
        }
        self.found.has_pasted_spelling |= has_no_count;

        let offer = |text: &str, meaning| after.offer(start..after.position, text, meaning);
        let mut offers = vec![offer("", "the roll itself, as in Roll20")];
        if let [Highlight { test, .. }] = highlights[..] {
            let count = match test.comparison {
                // Roll20 has no brackets here, so they leave no doubt.
                Comparison::Equal if is_from_chat => format!("cs({})", test.number),
                _ => test.excluding_number().as_count(None),
            };
            offers.push(offer(&count, "count the dice that match, as in Foundry"));
        }
        Some(after.error(Ambiguity::Highlight, start).with_offers(offers))
    }
}

fn eat_highlight(text: &mut Scanner<'_>) -> Option<Highlight> {
    let mut after = *text;
    let is_cf = after.eat("cf");
    if !is_cf && !after.eat("cs") {
        return None;
    }
    let test = WrittenTest::eat(&mut after)?;
    *text = after;
    Some(Highlight { is_cf, test })
}

/// The error for the `r1=1` or `x2>5` at the cursor. Limits after other spellings are read as
/// comparisons, and get a note.
fn limited_modifier(text: Scanner<'_>, pool: &PoolExpr, start: usize) -> Option<Error> {
    let limited = LimitedModifier::at(text)?;
    let dice = pool.dice()?;
    let could_be_face = dice.faces.highest().is_none_or(|top| limited.limit <= top);
    let is_refused = limited.letters == "r" || (limited.letters == "x" && could_be_face);
    if !is_refused || !pool.one_die_can_show(limited.test.number) {
        return None;
    }
    let in_foundry = limited.in_our_notation(dice, start);
    let mut offers = Vec::from_iter(in_foundry.map(|(positions, notation)| {
        text.offer(positions, notation, "with that limit, as in Foundry")
    }));
    if limited.letters == "r" && limited.test.number != limited.limit {
        let count = limited.test.including_number().as_count(None);
        let notation = format!("rr{}{count}", limited.limit);
        let meaning = "reroll that number, and count, as in Roll20";
        offers.push(text.offer(text.position..limited.after.position, notation, meaning));
    }
    let error = limited
        .after
        .error(Ambiguity::LimitedModifier, text.position);
    Some(error.with_offers(offers))
}

/// The error for the `df<=1` at the cursor, which is no Fudge die.
fn deducted_failures(text: Scanner<'_>, pool: &PoolExpr) -> Option<Error> {
    let mut after = text;
    if !after.eat("df") {
        return None;
    }
    let failure = WrittenTest::eat(&mut after)?.excluding_number();
    let offer = pool.success_count.as_ref().map(|_| {
        let meaning = "less the dice that fail";
        text.offer(
            text.position..after.position,
            format!("f{}", failure.in_modifier()),
            meaning,
        )
    });
    let error = after.error(Ambiguity::DeductedFailures, text.position);
    Some(error.with_offers(offer))
}

/// The error for the `t7 f1` that is at the cursor, after any spaces.
fn dice_maiden_modifier(text: Scanner<'_>, pool: &PoolExpr) -> Option<Error> {
    let letters = text.after_spaces();
    let mut after = letters;
    let (foreign, own, meaning) = DICE_MAIDEN_MODIFIERS
        .into_iter()
        .find(|(foreign, ..)| after.eat(foreign))?;
    let number = after.eat_integer().ok()??;
    pool.dice()?;
    let mut notation = format!("{own}{number}");
    if foreign == "t"
        && let Some(failure) = after.attempt(WrittenTest::eat_failure)
    {
        notation += &format!("f<={}", failure.number);
    }
    let offer = text.offer(text.position..after.position, notation, meaning);
    let error = after.error(Ambiguity::DiceMaidenModifier(foreign), letters.position);
    Some(error.with_offers([offer]))
}
