//! The head of a dice term: how many dice, and their faces.

use super::Parser;
use super::calls::without_dice;
use crate::distribution::die::{Explosion, FaceRange};
use crate::error::{Error, Result};
use crate::notation::canonical;
use crate::notation::problem::Ambiguity;
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::{Scanner, is_word_character};
use crate::notation::tree::{DiceExpr, Expr, ExprKind, Faces, PoolExpr, PoolSource};

/// English, German, Polish and Czech, and the two used in Russian.
pub(super) fn is_die_letter(letter: char) -> bool {
    matches!(letter, 'd' | 'w' | 'k' | 'к' | 'д')
}

/// Whether a die letter and its faces stand at the cursor.
pub(super) fn starts_dice(scanner: Scanner<'_>) -> bool {
    let after_f = scanner.skipping(2);
    let is_fudge = || !after_f.peek().is_alphabetic() || super::modifiers::starts_modifier(after_f);
    match (scanner.peek(), scanner.ahead(1)) {
        ('k', faces) => faces.is_ascii_digit(),
        (letter, 'f') => is_die_letter(letter) && is_fudge(),
        (letter, faces) => is_die_letter(letter) && matches!(faces, '0'..='9' | '%' | '{' | '('),
    }
}

impl Parser<'_> {
    /// The cursor is on the die letter.
    pub(super) fn dice(&mut self, count: Option<Expr>, start: usize) -> Result<Expr> {
        let letter = self.scanner.position;
        let count = count.unwrap_or_else(|| self.node(ExprKind::Number(1), letter));
        self.scanner.position += 1;
        let faces = self.faces(&count, start, letter)?;
        if self.scanner.at(letter) == 'k'
            && count
                .number()
                .zip(faces.highest())
                .is_none_or(|(dice, faces)| faces <= dice)
        {
            let swapped =
                |replacement, meaning| self.scanner.offer(letter..letter + 1, replacement, meaning);
            let offers = [
                swapped("d", "dice with so many faces"),
                swapped("d10!!kh", "roll and keep"),
            ];
            return Err(self
                .scanner
                .error(Ambiguity::DiceOrKeep, start)
                .with_offers(offers));
        }
        match (&faces, faces.highest()) {
            (Faces::UpTo(_), Some(66)) => {
                self.note("d66 has 66 faces; for two d6 read as digits, write d6*10 + d6")
            }
            (Faces::UpTo(_), Some(666)) => self
                .note("d666 has 666 faces; for three d6 read as digits, write d6*100 + d6*10 + d6"),
            _ => {}
        }
        let dice = DiceExpr {
            count,
            faces,
            reroll: None,
            explosion: None,
            clamps: Vec::new(),
        };
        let term = self.modified(PoolSource::Dice(Box::new(dice)), start)?;
        if let ExprKind::Pool(pool) = &term.kind
            && let Some(DiceExpr {
                explosion: Some((Explosion::Adding, _)),
                ..
            }) = pool.dice()
            && !pool.selects.is_empty()
        {
            self.note("with !, an added die is kept or dropped on its own; !! joins it to its die");
        }
        Ok(self.with_advantage(term))
    }

    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|noted| noted == note) {
            self.notes.push(note.to_owned());
        }
    }

    fn with_advantage(&mut self, term: Expr) -> Expr {
        let is_plain_d20 = term
            .like_dice()
            .is_some_and(|dice| (dice.dice, dice.faces, dice.lowest) == (1, 20, 1));
        let (Some(select), Some(dice), true) = (self.advantage, term.dice(), is_plain_d20) else {
            return term;
        };
        self.plain_d20s += 1;
        let number = |number| Expr::new(ExprKind::Number(number), term.span.clone());
        let source = PoolSource::Dice(Box::new(DiceExpr {
            count: number(2),
            ..dice.clone()
        }));
        Expr::new(
            ExprKind::Pool(Box::new(PoolExpr {
                source,
                selects: vec![(select, number(1))],
                success_count: None,
            })),
            term.span,
        )
    }

    fn faces(&mut self, count: &Expr, start: usize, letter: usize) -> Result<Faces> {
        Ok(match self.scanner.peek() {
            '%' if self.scanner.eat("%") => {
                Faces::UpTo(self.node(ExprKind::Number(100), letter + 1))
            }
            'f' if self.scanner.eat("f") => Faces::Fudge,
            '{' => Faces::Listed(self.bracketed(Self::face_list)?),
            '(' => match self.bracketed(Self::block)? {
                rolled if rolled.rolls_dice => {
                    return Err(self.rolled_faces(count, &rolled, start, letter));
                }
                highest => Faces::UpTo(highest),
            },
            _ => Faces::UpTo(self.integer("the number of faces")?),
        })
    }

    fn rolled_faces(&self, count: &Expr, rolled: &Expr, start: usize, letter: usize) -> Error {
        let (place, rolled) = (start..self.scanner.position, canonical::text(rolled));
        let name = (1..)
            .map(|length| "s".repeat(length))
            .find(|name| self.named(name).is_none())
            .unwrap_or_default();
        let is_in_modifier = |&position: &usize| {
            is_word_character(self.scanner.at(position)) || self.scanner.at(position) == '!'
        };
        let end = (place.end..)
            .find(|position| !is_in_modifier(position))
            .unwrap_or(place.end);
        let (count_typed, modifiers) = (
            self.scanner.typed(start..letter),
            self.scanner.typed(place.end..end),
        );
        let block = format!("let {name} = {rolled}; {count_typed}d({name}){modifiers}");
        let offers = [
            self.as_term(start..end, block, "roll the number of faces"),
            self.scanner.offer(
                place,
                format!("repeat({}, {rolled})", canonical::text(count)),
                "repeat the roll",
            ),
        ];
        self.scanner
            .error(Ambiguity::RolledFaces, letter)
            .with_offers(offers)
    }

    fn face_list(&mut self) -> Result<Vec<FaceRange>> {
        let mut ranges = Vec::new();
        loop {
            let (start, low) = (self.start(), self.face()?);
            let mut high_start = start;
            let mut high = low;
            if self.scanner.eat_spaced("..") {
                high_start = self.start();
                high = self.face()?;
            }
            let high_span = self.scanner.span_from(high_start);
            if high < low {
                return Err(self.scanner.error(SyntaxProblem::BackwardRange, start));
            }
            let weight = if self.scanner.eat_spaced(":") {
                self.whole_number("how often the face appears")?
            } else {
                1
            };
            ranges.push(FaceRange {
                low,
                high,
                weight: weight.unsigned_abs(),
            });
            if !self.scanner.eat_spaced(",") {
                self.last_face_spans.push(high_span);
                return Ok(ranges);
            }
        }
    }

    fn face(&mut self) -> Result<i64> {
        let sign = [("-", -1), ("+", 1)]
            .into_iter()
            .find(|(symbol, _)| self.scanner.eat_spaced(symbol));
        Ok(sign.map_or(1, |(_, sign)| sign) * self.whole_number("a face, as a whole number")?)
    }

    fn whole_number(&mut self, expected: &'static str) -> Result<i64> {
        self.start();
        Ok(self.integer(expected)?.number().unwrap_or_default())
    }

    /// A number in a modifier, if one stands at the cursor: digits, or brackets without dice.
    pub(super) fn modifier_number(&mut self) -> Result<Option<Expr>> {
        match self.scanner.peek() {
            '(' => without_dice(self.bracketed(Self::block)?).map(Some),
            '0'..='9' => self.integer("a number").map(Some),
            _ => Ok(None),
        }
    }
}
