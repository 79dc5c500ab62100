//! The modifiers after dice or a group: reroll, explode, min and max, keep or drop, and count.
//!
//! Here `start` is the position of the pool, and `modifier_start` that of one of its modifiers.

use std::ops::Range;

use super::targets::StrictSign;
use super::{Parser, calls};
use crate::distribution::die::{Explosion, Reroll};
use crate::error::{Error, Result};
use crate::notation::other_tools::Tool;
use crate::notation::other_tools::refusals::ambiguities::{self, AmbiguousLetter};
use crate::notation::problem::{Ambiguity, SyntaxProblem};
use crate::notation::scanner::{Scanner, is_word_character};
use crate::notation::tree::{
    Clamp, Expr, ExprKind, KeepOrDrop, PoolExpr, PoolSource, SuccessCount,
};
use crate::text::printable;

#[derive(Clone, Copy)]
enum Modifier {
    Reroll(Reroll),
    Explode(Explosion),
    Clamp(Clamp),
    KeepOrDrop(KeepOrDrop),
    Count,
    /// A letter that tools read in different ways. It is always refused.
    Ambiguous(AmbiguousLetter),
}

/// The order in which modifiers apply, and in which they must be written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ModifierStage {
    Reroll,
    Explode,
    Clamp,
    KeepOrDrop,
    Count,
}

/// Each modifier's spellings. A spelling comes before any shorter one that it starts with.
const SPELLINGS: [(&str, Modifier); 23] = [
    ("ro", Modifier::Reroll(Reroll::Once)),
    ("rr", Modifier::Reroll(Reroll::Repeatedly)),
    ("!!", Modifier::Explode(Explosion::Compounding)),
    ("!p", Modifier::Explode(Explosion::Penetrating)),
    ("!", Modifier::Explode(Explosion::Adding)),
    ("xo", Modifier::Explode(Explosion::Once)),
    ("x", Modifier::Explode(Explosion::Adding)),
    ("min", Modifier::Clamp(Clamp::AtLeast)),
    ("mi", Modifier::Clamp(Clamp::AtLeast)),
    ("max", Modifier::Clamp(Clamp::AtMost)),
    ("ma", Modifier::Clamp(Clamp::AtMost)),
    ("kh", Modifier::KeepOrDrop(KeepOrDrop::KeepHighest)),
    ("kl", Modifier::KeepOrDrop(KeepOrDrop::KeepLowest)),
    ("k", Modifier::KeepOrDrop(KeepOrDrop::KeepHighest)),
    ("dl", Modifier::KeepOrDrop(KeepOrDrop::DropLowest)),
    ("dh", Modifier::KeepOrDrop(KeepOrDrop::DropHighest)),
    ("d", Modifier::KeepOrDrop(KeepOrDrop::DropLowest)),
    ("pl", Modifier::KeepOrDrop(KeepOrDrop::DropLowest)),
    ("ph", Modifier::KeepOrDrop(KeepOrDrop::DropHighest)),
    ("cs", Modifier::Count),
    ("r", Modifier::Ambiguous(AmbiguousLetter::R)),
    ("e", Modifier::Ambiguous(AmbiguousLetter::E)),
    ("p", Modifier::Ambiguous(AmbiguousLetter::P)),
];

/// The modifier at the cursor and its spelling, unless its letters only begin some other word.
fn peek_modifier(scanner: Scanner<'_>) -> Option<(&'static str, Modifier)> {
    // `!pl` is `!` and `pl`, not `!p` and `l`.
    let explodes_and_drops = scanner.starts_with("!pl") || scanner.starts_with("!ph");
    let (spelling, modifier) = SPELLINGS.into_iter().find(|&(spelling, _)| {
        scanner.starts_with(spelling) && !(spelling == "!p" && explodes_and_drops)
    })?;
    let after = scanner.skip(spelling.len());
    let is_complete = spelling.starts_with('!')
        || !after.peek().is_alphabetic()
        || SPELLINGS.iter().any(|(next, _)| after.starts_with(next));
    is_complete.then_some((spelling, modifier))
}

/// Whether a modifier starts at the cursor, whatever follows it: true for `kh3`.
pub(super) fn starts_modifier(scanner: Scanner<'_>) -> bool {
    peek_modifier(scanner).is_some()
}

pub(in crate::notation) fn starts_keep_or_drop(scanner: Scanner<'_>) -> bool {
    matches!(peek_modifier(scanner), Some((_, Modifier::KeepOrDrop(_))))
}

/// Eats `s`, `sa` or `sd`, which only sort the dice in Roll20. Returns whether one was there.
fn eat_sorting(scanner: &mut Scanner<'_>) -> bool {
    ["sa", "sd", "s"].into_iter().any(|spelling| {
        let after = scanner.skip(spelling.len());
        let is_complete = !is_word_character(after.peek()) || starts_modifier(after);
        is_complete && scanner.eat(spelling)
    })
}

/// Whether the whole word at the cursor is one modifier's letters: true for `kh`, not for `kh3`.
pub(super) fn is_modifier_name(text: Scanner<'_>) -> bool {
    let word = text.word();
    SPELLINGS.iter().any(|&(spelling, _)| spelling == word)
}

impl Parser<'_> {
    /// Parses the modifiers at the cursor, and returns the pool of `source` with them.
    pub(in crate::notation) fn pool_with_modifiers(
        &mut self,
        source: PoolSource,
        start: usize,
    ) -> Result<Expr> {
        let mut pool = PoolExpr::unmodified(source);
        if let Some(tool) = self.tool {
            return self.pool_in_tool(tool, pool, start);
        }
        let mut parsed: Vec<(ModifierStage, Range<usize>)> = Vec::new();
        loop {
            let last_stage = parsed.last().map(|&(stage, _)| stage);
            let Some((spelling, modifier)) = self.next_modifier(&pool, last_stage, start)? else {
                break;
            };
            let modifier_start = self.scanner.position;
            self.scanner.eat(spelling);
            let stage = self.add_modifier(&mut pool, modifier, spelling, start, modifier_start)?;
            if pool.has_clashing_keeps() {
                // The error offers to replace the text from the first keep or drop to here, but
                // only if no other kind of modifier stands in that text.
                let keeps = parsed.iter().skip_while(|(earlier, _)| *earlier != stage);
                let keeps = Vec::from_iter(keeps.map(|(_, positions)| positions.start));
                let is_one_run = keeps.len() + 1 == pool.keeps_and_drops.len();
                let first_start = is_one_run.then(|| keeps[0]);
                let error =
                    ambiguities::two_keeps(self.scanner, &pool, first_start, modifier_start);
                return Err(error);
            }
            parsed.push((stage, modifier_start..self.scanner.position));
        }
        self.refuse_wrong_order(parsed)?;
        // A letter that is left over is an error, except for an `x`, which multiplies.
        if self.scanner.peek().is_alphabetic() && self.scanner.peek() != 'x' {
            return Err(self.unknown_modifier());
        }
        ambiguities::refuse_total_or_count(self.scanner, &pool)?;
        Ok(self.node(ExprKind::Pool(Box::new(pool)), start))
    }

    /// Moves to the start of the next modifier, if there is one, and returns it with its spelling.
    /// `last_stage` is that of the modifier before.
    fn next_modifier(
        &mut self,
        pool: &PoolExpr,
        last_stage: Option<ModifierStage>,
        start: usize,
    ) -> Result<Option<(&'static str, Modifier)>> {
        self.found.has_pasted_spelling |= eat_sorting(&mut self.scanner);
        self.refuse_foreign_modifier(pool, start)?;
        // A space may stand before `kh`, `kl`, `dh` and `dl`, and before no other modifier.
        if let Some(("kh" | "kl" | "dh" | "dl", _)) = peek_modifier(self.scanner.after_spaces()) {
            self.skip_spaces();
        }
        let Some((spelling, modifier)) = peek_modifier(self.scanner) else {
            return Ok(None);
        };
        if self.scanner.starts_with("!=") {
            let could_explode = pool.dice().is_some()
                && last_stage.is_none_or(|stage| stage < ModifierStage::Explode);
            if could_explode {
                return Err(ambiguities::explode_or_unequal(self.scanner));
            }
            return Ok(None);
        }
        if spelling == "x" && ambiguities::x_multiplies(self.scanner, pool)? {
            return Ok(None);
        }
        Ok(Some((spelling, modifier)))
    }

    /// Parses the rest of a modifier into `pool`. The cursor is after its `spelling`.
    fn add_modifier(
        &mut self,
        pool: &mut PoolExpr,
        modifier: Modifier,
        spelling: &str,
        start: usize,
        modifier_start: usize,
    ) -> Result<ModifierStage> {
        match (modifier, &mut pool.source) {
            (Modifier::KeepOrDrop(which), _) => {
                let count = self.keep_or_drop_count(pool, spelling, start, modifier_start)?;
                pool.keeps_and_drops.push((which, count));
                Ok(ModifierStage::KeepOrDrop)
            }
            (Modifier::Count, _) => {
                self.refuse_second(&pool.success_count, "count", modifier_start)?;
                pool.success_count = Some(self.success_count()?);
                Ok(ModifierStage::Count)
            }

            (Modifier::Reroll(reroll), PoolSource::Dice(dice)) => {
                self.refuse_second(&dice.reroll, "reroll", modifier_start)?;
                ambiguities::refuse_loose_minus(self.scanner, &dice.faces)?;
                dice.reroll = Some((reroll, self.test(StrictSign::Refused)?));
                Ok(ModifierStage::Reroll)
            }
            (Modifier::Explode(explosion), PoolSource::Dice(dice)) => {
                self.refuse_second(&dice.explosion, "explosion", modifier_start)?;
                dice.explosion = Some((explosion, self.explosion_test(&dice.faces)?));
                Ok(ModifierStage::Explode)
            }
            (Modifier::Clamp(clamp), PoolSource::Dice(dice)) => {
                let Some(limit) = self.modifier_number()? else {
                    return Err(self.expected("a number (a negative one in brackets)"));
                };
                dice.clamps.push((clamp, limit));
                Ok(ModifierStage::Clamp)
            }
            (Modifier::Ambiguous(letter), PoolSource::Dice(_)) => {
                Err(letter.error(self.scanner.moved_to(modifier_start)))
            }
            // The other modifiers are for dice only.
            _ => {
                self.scanner.position = modifier_start;
                Err(self.unknown_modifier())
            }
        }
    }

    /// The number in a modifier, if one is at the cursor: digits, or brackets without dice.
    pub(in crate::notation) fn modifier_number(&mut self) -> Result<Option<Expr>> {
        let number = match self.scanner.peek() {
            '(' => calls::refuse_dice(self.bracketed(Self::block)?)?,
            '0'..='9' => self.number_literal("a number")?,
            '@' if self.tool == Some(Tool::Foundry) => calls::refuse_dice(self.marked_name()?)?,
            _ => return Ok(None),
        };
        Ok(Some(number))
    }

    /// Parses how many members a modifier keeps or drops, which is 1 if no number follows.
    fn keep_or_drop_count(
        &mut self,
        pool: &PoolExpr,
        spelling: &str,
        start: usize,
        modifier_start: usize,
    ) -> Result<Expr> {
        let is_in_brackets = self.scanner.peek() == '(';
        let count = match self.modifier_number()? {
            Some(count) => count,
            None => {
                // In some tools `k>3` keeps the dice above 3.
                if matches!(spelling, "k" | "d") {
                    ambiguities::refuse_loose_comparison(self.scanner)?;
                }
                self.implied_one()
            }
        };
        // `4d6d1` drops a die, but `d4d6` cannot drop six, so it may mean `(d4)d6`.
        let leaves_some = count.number().is_some() && count.number() < pool.size();
        if spelling == "d" && (is_in_brackets || !leaves_some) {
            let error = ambiguities::drop_or_dice(self.scanner, start, modifier_start);
            return Err(error);
        }
        Ok(count)
    }

    /// Parses the tests for a success and for any failure: the `>=7f1` of `cs>=7f1`.
    fn success_count(&mut self) -> Result<SuccessCount> {
        let Some(success) = self.test(StrictSign::Accepted)? else {
            return Err(self.expected("what counts as a success, as in `cs>=8`"));
        };
        let mut failure = None;
        if self.scanner.eat("f") {
            failure = self.test(StrictSign::Refused)?;
            if failure.is_none() {
                return Err(self.expected("what counts as a failure, as in `f1`"));
            }
        }
        Ok(SuccessCount { success, failure })
    }

    /// Refuses a modifier that a pool can have only once, if there is an `earlier` one.
    fn refuse_second<T>(
        &self,
        earlier: &Option<T>,
        name: &'static str,
        modifier_start: usize,
    ) -> Result<()> {
        match earlier {
            Some(_) => Err(self.error(SyntaxProblem::Repeated(name), modifier_start)),
            None => Ok(()),
        }
    }

    /// Refuses modifiers that are not written in the order in which they apply, and offers that
    /// order. `modifiers` has the stage and the positions of each, as written.
    fn refuse_wrong_order(&self, mut modifiers: Vec<(ModifierStage, Range<usize>)>) -> Result<()> {
        let first_misplaced = modifiers.windows(2).find_map(|pair| match pair {
            [(earlier, _), (later, positions)] if earlier > later => Some(positions.clone()),
            _ => None,
        });
        let Some(misplaced) = first_misplaced else {
            return Ok(());
        };
        let (_, first) = &modifiers[0];
        let all = first.start..self.scanner.position;
        modifiers.sort_by_key(|&(stage, _)| stage);
        let sorted: String = modifiers
            .into_iter()
            .map(|(_, positions)| self.scanner.typed(positions))
            .collect();
        Err(Error::from(Ambiguity::ModifierOrder)
            .at(self.scanner.span(misplaced))
            .with_offers([self
                .scanner
                .offer(all, sorted, "with the modifiers in order")]))
    }

    /// The error for letters at the cursor that touch a pool, but are no modifier of it.
    fn unknown_modifier(&self) -> Error {
        let here = self.scanner;
        if let Some(error) = self.name_without_brackets(here.position) {
            return error;
        }
        let offer = here.offer(here.position..here.position, " ", "with a space");
        let problem = SyntaxProblem::UnknownModifier(printable(here.typed_token()));
        here.error_at_token(problem).with_offers([offer])
    }
}
