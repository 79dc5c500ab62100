//! Parses a dice term, such as `4d6kh3`, from its die letter on.

use super::{Parser, advantage_of, modifiers};
use crate::distribution::die::Explosion;
use crate::error::{Error, Result};
use crate::notation::canonical;
use crate::notation::other_tools::Tool;
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::{Scanner, is_word_character};
use crate::notation::tree::{
    DiceExpr, Expr, ExprKind, Faces, KeepOrDrop, PoolExpr, PoolSource, Span,
};

const D66_NOTE: &str = "d66 has 66 faces; for two d6 read as digits, write d6*10 + d6";
const D666_NOTE: &str =
    "d666 has 666 faces; for three d6 read as digits, write d6*100 + d6*10 + d6";
const EXPLODE_AND_KEEP_NOTE: &str =
    "with !, an added die is kept or dropped on its own; !! joins it to its die";

/// Whether `letter` means "die": `d`, German `w`, Polish and Czech `k`, or Russian `к` or `д`.
pub(super) fn is_die_letter(letter: char) -> bool {
    matches!(letter, 'd' | 'w' | 'k' | 'к' | 'д')
}

/// Whether `letter` and a bracket start a die, as in `d(n)`.
pub(super) fn takes_bracket(letter: char) -> bool {
    is_die_letter(letter) && letter != 'k'
}

/// Whether a die letter and its faces are at the cursor.
pub(in crate::notation) fn starts_dice(scanner: Scanner<'_>) -> bool {
    match (scanner.peek(), scanner.peek_ahead(1)) {
        (letter, _) if !is_die_letter(letter) => false,
        ('k', faces) => faces.is_ascii_digit(),
        // `dF` and `dFkh`, but not a word that starts with `df`.
        (_, 'f') => {
            let after = scanner.skip(2);
            !after.peek().is_alphabetic() || modifiers::starts_modifier(after)
        }
        (_, faces) => matches!(faces, '0'..='9' | '%' | '{' | '('),
    }
}

impl Parser<'_> {
    /// Parses a die letter, the faces and the modifiers. `count` is the number before the letter,
    /// if one was written.
    pub(super) fn dice(&mut self, count: Option<Expr>, start: usize) -> Result<Expr> {
        let letter = self.scanner.position;
        let mut count = count.unwrap_or_else(|| self.implied_one());
        let is_foundry = self.tool == Some(Tool::Foundry);
        if is_foundry {
            count = self.foundry_count(count)?;
        }
        self.scanner.position += 1;
        let faces = match self.faces()? {
            Faces::UpTo(highest) if is_foundry => Faces::UpTo(self.foundry_faces(highest)?),
            faces => faces,
        };
        let faces = match faces {
            Faces::UpTo(highest) if highest.rolls_dice && is_foundry => {
                return self.foundry_rolled_faces(count, highest, start);
            }
            Faces::UpTo(highest) if highest.rolls_dice => {
                return Err(self.rolled_faces(&count, &highest, start, letter));
            }
            faces => faces,
        };
        let dice = DiceExpr::plain(count, faces);
        self.refuse_roll_and_keep(&dice, start, letter)?;
        self.note_digit_dice(&dice.faces);
        if let Some(keep) = self.eat_advantage_of_die(&dice) {
            let span = self.scanner.span_from(start);
            return Ok(twice_keeping_one(&dice, keep, span));
        }
        let term = self.pool_with_modifiers(PoolSource::Dice(Box::new(dice)), start)?;
        self.note_explode_and_keep(&term);
        Ok(self.with_advantage(term))
    }

    /// The 1 that `d6` and `2d20kh` leave out. Its span is empty, at the cursor.
    pub(in crate::notation) fn implied_one(&self) -> Expr {
        self.node(ExprKind::Number(1), self.scanner.position)
    }

    /// The error for a rolled number of faces, as in `2d(d4)`. The cursor is after the faces, and
    /// `letter` is the `d`'s position.
    fn rolled_faces(&self, count: &Expr, faces: &Expr, start: usize, letter: usize) -> Error {
        let scanner = self.scanner;
        let faces = canonical::text(faces);
        let name = self.unused_name("s");
        let is_in_modifier = |character| is_word_character(character) || character == '!';
        let modifiers_end = scanner.skip_while(is_in_modifier).position;
        let typed_count = scanner.typed(start..letter);
        let modifiers = scanner.typed(scanner.position..modifiers_end);
        let block = format!("let {name} = {faces}; {typed_count}d({name}){modifiers}");
        let repeat = format!("repeat({}, {faces})", canonical::text(count));
        let offers = [
            self.offer_as_term(start..modifiers_end, block, "roll the number of faces"),
            scanner.offer(start..scanner.position, repeat, "repeat the roll"),
        ];
        self.scanner.refusal(Ambiguity::RolledFaces, letter, offers)
    }

    /// Refuses `8k6`, which can mean "roll 8 and keep 6". `2k6` cannot, so it is `2d6`.
    fn refuse_roll_and_keep(&self, dice: &DiceExpr, start: usize, letter: usize) -> Result<()> {
        if self.scanner.at(letter) != 'k' {
            return Ok(());
        }
        if let (Some(count), Some(faces)) = (dice.count.number(), dice.faces.highest())
            && faces > count
        {
            return Ok(());
        }
        let offer = |text, meaning| self.scanner.offer(letter..letter + 1, text, meaning);
        let offers = [
            offer("d", "dice with so many faces"),
            offer("d10!!kh", "roll and keep"),
        ];
        Err(self.scanner.refusal(Ambiguity::DiceOrKeep, start, offers))
    }

    /// Notes that `d66` and `d666` are not d6s read as digits, as they are in many games.
    fn note_digit_dice(&mut self, faces: &Faces) {
        match (faces, faces.highest()) {
            (Faces::UpTo(_), Some(66)) => self.note(D66_NOTE),
            (Faces::UpTo(_), Some(666)) => self.note(D666_NOTE),
            _ => {}
        }
    }

    /// Notes that in `4d6!kh3` an added die is kept or dropped on its own.
    fn note_explode_and_keep(&mut self, term: &Expr) {
        if let ExprKind::Pool(pool) = &term.kind
            && let Some(dice) = pool.dice()
            && matches!(dice.explosion, Some((Explosion::Adding, _)))
            && !pool.keeps_and_drops.is_empty()
        {
            self.note(EXPLODE_AND_KEEP_NOTE);
        }
    }

    /// Adds a note for the user, unless the roll has it already.
    pub(in crate::notation) fn note(&mut self, note: &str) {
        if !self.found.notes.iter().any(|noted| noted == note) {
            self.found.notes.push(note.to_owned());
        }
    }

    /// Eats the `adv` of `1d20adv`, and returns which of two dice it keeps.
    fn eat_advantage_of_die(&mut self, dice: &DiceExpr) -> Option<KeepOrDrop> {
        if dice.count.number() != Some(1) || !self.scanner.peek().is_alphabetic() {
            return None;
        }
        let word = self.scanner.word();
        let keep = advantage_of(&word)?;
        self.scanner.eat(&word);
        self.found.has_pasted_spelling = true;
        Some(keep)
    }

    /// Under `adv` or `dis`, turns a d20 without modifiers into `2d20kh1` or `2d20kl1`.
    fn with_advantage(&mut self, term: Expr) -> Expr {
        let is_plain_d20 = term
            .like_dice()
            .is_some_and(|dice| dice.dice == 1 && dice.faces == 20 && dice.lowest == 1);
        let (Some(keep), Some(d20), true) = (self.advantage, term.dice(), is_plain_d20) else {
            return term;
        };
        self.found.plain_d20s += 1;
        twice_keeping_one(d20, keep, term.span.clone())
    }
}

/// Two of `die`, of which `keep` takes one: `2d20kh1` for `d20`. Every part gets `span`.
fn twice_keeping_one(die: &DiceExpr, keep: KeepOrDrop, span: Span) -> Expr {
    let number = |number| Expr::new(ExprKind::Number(number), span.clone());
    let two_dice = DiceExpr {
        count: number(2),
        ..die.clone()
    };
    let mut pool = PoolExpr::of_dice(two_dice);
    pool.keeps_and_drops.push((keep, number(1)));
    Expr::new(ExprKind::Pool(Box::new(pool)), span)
}
