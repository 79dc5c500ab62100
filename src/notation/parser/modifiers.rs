//! The modifiers after dice or a group, and the spellings of them that are refused.

use std::ops::Range;

use super::Parser;
use super::strays::after_token;
use super::targets::Strict;
use crate::distribution::die::{Explosion, Reroll};
use crate::error::{Error, Result};
use crate::notation::problem::Ambiguity;
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::Scanner;
use crate::notation::text::printable;
use crate::notation::tree::{
    Clamp, Expr, ExprKind, KeepOrDrop, PoolExpr, PoolSource, SuccessCount,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Modifier {
    Reroll(Reroll),
    Explode(Explosion),
    Clamp(Clamp),
    Select(KeepOrDrop),
    Count,
    /// `r`, `e` or `p`, on which tools disagree.
    Disputed,
}

/// A spelling stands before any that it starts with.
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
    ("kh", Modifier::Select(KeepOrDrop::KeepHighest)),
    ("kl", Modifier::Select(KeepOrDrop::KeepLowest)),
    ("k", Modifier::Select(KeepOrDrop::KeepHighest)),
    ("dl", Modifier::Select(KeepOrDrop::DropLowest)),
    ("dh", Modifier::Select(KeepOrDrop::DropHighest)),
    ("d", Modifier::Select(KeepOrDrop::DropLowest)),
    ("pl", Modifier::Select(KeepOrDrop::DropLowest)),
    ("ph", Modifier::Select(KeepOrDrop::DropHighest)),
    ("cs", Modifier::Count),
    ("r", Modifier::Disputed),
    ("e", Modifier::Disputed),
    ("p", Modifier::Disputed),
];

impl Modifier {
    /// Its place in the order in which modifiers apply.
    fn stage(self) -> u8 {
        match self {
            Self::Disputed | Self::Reroll(_) => 0,
            Self::Explode(_) => 1,
            Self::Clamp(_) => 2,
            Self::Select(_) => 3,
            Self::Count => 4,
        }
    }
}

/// The longest spelling at the cursor, if what follows it is no stray letter.
fn spelling(scanner: Scanner<'_>) -> Option<(&'static str, Modifier)> {
    let is_bang_and_drop = scanner.starts_with("!pl") || scanner.starts_with("!ph");
    let (spelling, modifier) = SPELLINGS.into_iter().find(|&(spelling, _)| {
        scanner.starts_with(spelling) && !(spelling == "!p" && is_bang_and_drop)
    })?;
    let after = scanner.skipping(spelling.len());
    let goes_on = !after.peek().is_alphabetic()
        || SPELLINGS
            .iter()
            .any(|(spelling, _)| after.starts_with(spelling));
    (goes_on || spelling.starts_with('!')).then_some((spelling, modifier))
}

pub(super) fn starts_modifier(scanner: Scanner<'_>) -> bool {
    spelling(scanner).is_some()
}

impl Parser<'_> {
    /// Reads the modifiers of a pool that began at `start`.
    pub(super) fn modified(&mut self, source: PoolSource, start: usize) -> Result<Expr> {
        let mut pool = PoolExpr {
            source,
            selects: Vec::new(),
            success_count: None,
        };
        let mut read: Vec<(u8, Range<usize>)> = Vec::new();
        while let Some((spelling, modifier)) =
            self.next_modifier(&pool, read.last().map(|&(stage, _)| stage))?
        {
            let at = self.scanner.position;
            self.scanner.eat(spelling);
            self.apply(modifier, spelling, &mut pool, start, at)?;
            read.push((modifier.stage(), at..self.scanner.position));
        }
        if let Some(pair) = read.windows(2).find(|pair| pair[0].0 > pair[1].0) {
            let (misplaced, all) = (pair[1].1.clone(), read[0].1.start..self.scanner.position);
            read.sort_by_key(|&(stage, _)| stage);
            let ordered: String = read
                .into_iter()
                .map(|(_, place)| self.scanner.typed(place))
                .collect();
            let offer = self.scanner.offer(all, ordered, "in that order");
            return Err(Error::from(Ambiguity::ModifierOrder)
                .at(self.scanner.span(misplaced))
                .with_offers([offer]));
        }
        if self.scanner.peek().is_alphabetic() && self.scanner.peek() != 'x' {
            return Err(self.unknown_modifier());
        }
        self.refuse_total_or_count(&pool)?;
        Ok(self.node(ExprKind::Pool(Box::new(pool)), start))
    }

    fn unknown_modifier(&self) -> Error {
        let (start, after) = (self.scanner.position, after_token(self.scanner));
        let problem = SyntaxProblem::UnknownModifier(printable(after.typed(start..after.position)));
        after
            .error(problem, start)
            .with_offers([after.offer(start..start, " ", "with a space")])
    }

    fn next_modifier(
        &mut self,
        pool: &PoolExpr,
        last_stage: Option<u8>,
    ) -> Result<Option<(&'static str, Modifier)>> {
        let spaced = self.scanner.after_spaces();
        if matches!(spelling(spaced), Some(("kh" | "kl" | "dh" | "dl", _))) {
            self.scanner = spaced;
        }
        let Some((spelling, modifier)) = spelling(self.scanner) else {
            return Ok(None);
        };
        let could_explode = pool.dice().is_some() && last_stage.is_none_or(|stage| stage == 0);
        match spelling {
            "!" if self.scanner.ahead(1) == '=' => {
                return if could_explode {
                    Err(self.explode_or_unequal())
                } else {
                    Ok(None)
                };
            }
            "x" if self.x_multiplies(pool)? => return Ok(None),
            _ => {}
        }
        if pool.dice().is_none() && !matches!(modifier, Modifier::Select(_) | Modifier::Count) {
            return Err(self.unknown_modifier());
        }
        Ok(Some((spelling, modifier)))
    }

    fn explode_or_unequal(&self) -> Error {
        let (start, after) = (
            self.scanner.position,
            self.scanner
                .skipping(if self.scanner.ahead(2) == '=' { 3 } else { 2 }),
        );
        let place = start..after.after_spaces().position;
        let face = after.after_spaces();
        let explodes = match face.peek() {
            '-' => {
                let end = place.end + 1 + face.skipping(1).digits();
                Some(after.offer(
                    start..end,
                    format!("!({})", after.typed(place.end..end)),
                    "explodes on it",
                ))
            }
            letter if letter.is_alphabetic() => None,
            _ => Some(after.offer(place.clone(), "!", "explodes on it")),
        };
        let offers = explodes
            .into_iter()
            .chain([after.offer(place, " != ", "is not equal to it")]);
        after
            .error(Ambiguity::ExplodeOrUnequal, start)
            .with_offers(offers)
    }

    fn x_multiplies(&self, pool: &PoolExpr) -> Result<bool> {
        let (start, mut after) = (self.scanner.position, self.scanner.skipping(1));
        let Some(dice) = pool.dice() else {
            return Ok(true);
        };
        if !matches!(after.peek(), '0'..='9' | '(') {
            return Ok(matches!(after.after_spaces().peek(), '0'..='9' | '('));
        }
        if after
            .integer()?
            .zip(dice.faces.highest())
            .is_some_and(|(number, highest)| number > highest)
        {
            return Ok(true);
        }
        let offers = [
            after.offer(start..start + 1, "!", "explodes on it"),
            after.offer(start..start + 1, " * ", "multiplied by it"),
        ];
        Err(after
            .error(Ambiguity::ExplodeOrTimes, start)
            .with_offers(offers))
    }

    /// The cursor is after the modifier's spelling, which stands `at`.
    fn apply(
        &mut self,
        modifier: Modifier,
        spelling: &str,
        pool: &mut PoolExpr,
        start: usize,
        at: usize,
    ) -> Result<()> {
        let repeated =
            |parser: &Self, what| Err(parser.scanner.error(SyntaxProblem::Repeated(what), at));
        match (modifier, &mut pool.source) {
            (Modifier::Select(select), _) => return self.select(select, spelling, pool, start, at),
            (Modifier::Count, _) if pool.success_count.is_some() => return repeated(self, "count"),
            (Modifier::Count, _) => pool.success_count = Some(self.success_count(pool, start, at)?),
            (Modifier::Reroll(_), PoolSource::Dice(dice)) if dice.reroll.is_some() => {
                return repeated(self, "reroll");
            }
            (Modifier::Reroll(reroll), PoolSource::Dice(dice)) => {
                dice.reroll = Some((reroll, self.test(Strict::Refused)?))
            }
            (Modifier::Explode(_), PoolSource::Dice(dice)) if dice.explosion.is_some() => {
                return repeated(self, "explosion");
            }
            (Modifier::Explode(explosion), PoolSource::Dice(dice)) => {
                dice.explosion = Some((explosion, self.explosion_test(&dice.faces)?))
            }
            (Modifier::Clamp(clamp), PoolSource::Dice(dice)) => {
                dice.clamps.push((
                    clamp,
                    self.modifier_number()?
                        .ok_or_else(|| self.expected("a number (a negative one in brackets)"))?,
                ));
            }
            _ => return Err(self.disputed(spelling, at)),
        }
        Ok(())
    }

    fn disputed(&self, spelling: &str, at: usize) -> Error {
        let (ambiguity, readings) = match spelling {
            "r" => (
                Ambiguity::Reroll,
                [("rr", "reroll again and again"), ("ro", "reroll once")].as_slice(),
            ),
            "e" => (
                Ambiguity::ExplodeHowOften,
                [("!", "explode again and again"), ("xo", "explode once")].as_slice(),
            ),
            _ => (
                Ambiguity::DropWhat,
                [("dl", "drop the lowest dice")].as_slice(),
            ),
        };
        let offers = readings
            .iter()
            .map(|&(spelling, meaning)| self.scanner.offer(at..at + 1, spelling, meaning));
        self.scanner
            .skipping(self.scanner.digits())
            .error(ambiguity, at)
            .with_offers(offers)
    }

    fn select(
        &mut self,
        select: KeepOrDrop,
        spelling: &str,
        pool: &mut PoolExpr,
        start: usize,
        at: usize,
    ) -> Result<()> {
        let is_literal = self.scanner.peek() != '(';
        let count = self.modifier_number()?;
        if count.is_none() {
            self.refuse_loose_minus(None)?;
            // In some tools `k>3` keeps the dice above 3.
            if spelling.len() == 1 && self.scanner.clone().comparison().is_some() {
                return Err(self.loose_comparison());
            }
        }
        let count = count.unwrap_or_else(|| self.node(ExprKind::Number(1), self.scanner.position));
        if spelling == "d"
            && count
                .number()
                .zip(pool.size())
                .filter(|_| is_literal)
                .is_none_or(|(dropped, size)| dropped >= size)
        {
            let so_many = format!("({})", self.scanner.typed(start..at));
            let offers = [
                self.scanner.offer(start..at, so_many, "roll so many dice"),
                self.scanner.offer(at..at + 1, "dl", "drop the lowest"),
            ];
            return Err(self
                .scanner
                .error(Ambiguity::DropOrDice, at)
                .with_offers(offers));
        }
        let is_drop = |select| matches!(select, KeepOrDrop::DropLowest | KeepOrDrop::DropHighest);
        if pool
            .selects
            .iter()
            .any(|&(earlier, _)| earlier == select || !is_drop(earlier) || !is_drop(select))
        {
            return Err(self.scanner.error(Ambiguity::TwoKeeps, at));
        }
        pool.selects.push((select, count));
        Ok(())
    }

    fn success_count(&mut self, pool: &PoolExpr, start: usize, at: usize) -> Result<SuccessCount> {
        let is_one_die = pool.dice().is_some() && pool.size() == Some(1);
        let success = self.test(if is_one_die {
            Strict::Highlights { term: start, at }
        } else {
            Strict::Accepted
        })?;
        let success =
            success.ok_or_else(|| self.expected("what counts as a success, as in `cs>=8`"))?;
        if !self.scanner.eat("f") {
            return Ok(SuccessCount {
                success,
                failure: None,
            });
        }
        let failure = self
            .test(Strict::Refused)?
            .ok_or_else(|| self.expected("what counts as a failure, as in `f1`"))?;
        Ok(SuccessCount {
            success,
            failure: Some(failure),
        })
    }
}
