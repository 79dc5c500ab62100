//! Parses damage as stat blocks print it: `8 (1d10 + 3) slashing damage plus 7 (2d6) cold damage.`

use crate::error::Result;
use crate::notation::parser::Parser;
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::Scanner;
use crate::notation::scanner::quotes::is_quote;
use crate::notation::tree::{Expr, Span};

/// The words that are skipped after a term. The list is closed, so that no word that changes the
/// odds, such as `twice`, is ever skipped.
const DAMAGE_WORDS: [&[&str]; 3] = [&DND_TYPES, &PATHFINDER_TYPES, &WORDS_AROUND_TYPES];
const DND_TYPES: [&str; 13] = [
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];
const PATHFINDER_TYPES: [&str; 17] = [
    "bleed",
    "chaotic",
    "electricity",
    "evil",
    "good",
    "lawful",
    "mental",
    "negative",
    "persistent",
    "positive",
    "precision",
    "sonic",
    "spirit",
    "splash",
    "untyped",
    "vitality",
    "void",
];
const WORDS_AROUND_TYPES: [&str; 10] = [
    "damage",
    "energy",
    "healing",
    "hit point",
    "hit points",
    "magical",
    "nonlethal",
    "point of",
    "points of",
    "temporary",
];
/// What can join two damage types, as in `fire or cold damage`.
const BETWEEN_TYPES: [&str; 7] = [", or ", ", and ", "or ", "and ", ",", "/", "|"];
/// The options of Foundry's `/damage`. They only change how the roll is shown, and may have a value
/// after `=`.
const COMMAND_OPTIONS: [&str; 8] = [
    "average", "extended", "format", "rules", "temp", "temphp", "type", "types",
];

/// The 13 of `13 (2d8 + 4)`, which is checked when the roll is computed.
#[derive(Clone, Debug)]
pub(crate) struct StatedAverage {
    pub(crate) value: i64,
    pub(crate) span: Span,
    pub(crate) roll: Expr,
}

/// The positions right after the latest `plus`, stated average and damage words. They decide what
/// may follow.
#[derive(Clone, Copy, Default)]
pub(in crate::notation) struct PhrasePositions {
    after_plus: Option<usize>,
    after_average: Option<usize>,
    after_damage_words: Option<usize>,
}

impl<'a> Parser<'a> {
    /// Whether the number at the cursor is an average, as in `13 (2d8 + 4)`, and not a factor.
    pub(in crate::notation) fn is_at_stated_average(&self) -> bool {
        let after_number = self.scanner.skip(self.scanner.count_digits());
        let brackets = after_number.after_spaces();
        let has_number = after_number.position > self.scanner.position;
        // The brackets are computed on their own, so they can use no name that is bound here.
        let can_be_checked = self.roll_start.is_some() && self.scope.is_empty();
        if !has_number || brackets.peek() != '(' || !can_be_checked {
            return false;
        }
        let end = brackets.outermost_positions().next();
        let after = brackets
            .moved_to(end.unwrap_or(brackets.end))
            .after_spaces();
        if self.after_damage_word(after).is_some() {
            return true;
        }
        let start = Some(self.scanner.position);
        let starts_part = start == self.roll_start || start == self.phrase.after_plus;
        let ends_part = after.is_at_end() || is_final_full_stop(after) || after.is_at_word("plus");
        starts_part && ends_part && after_number.peek() == ' '
    }

    /// Parses `13 (2d8 + 4)` as `2d8 + 4`, and records the average.
    pub(in crate::notation) fn roll_with_stated_average(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        let value = self.integer("an average")?;
        let span = self.scanner.span_from(start);
        let roll = self.term()?;
        self.phrase.after_average = Some(self.scanner.position);
        self.found.stated_averages.push(StatedAverage {
            value,
            span,
            roll: roll.clone(),
        });
        Ok(roll)
    }

    /// Skips words such as `fire or cold damage`, and returns whether there were any.
    pub(in crate::notation) fn skip_damage_words(&mut self) -> Result<bool> {
        let Some(mut after) = self.after_damage_word(self.scanner) else {
            return Ok(false);
        };
        while let Some(further) = self.after_further_damage_word(after) {
            after = further;
        }
        self.scanner = after;
        self.phrase.after_damage_words = Some(after.position);
        self.found.has_pasted_spelling = true;
        refuse_choice_of_damage(after)?;
        Ok(true)
    }

    /// Skips what stands before the roll in `[[/damage type=fire formula="2d6 + 3"]]`.
    pub(in crate::notation) fn skip_options_before_formula(&mut self) {
        if !self.found.chat.is_damage_command {
            return;
        }
        while let Some(after) = self.after_damage_word(self.scanner) {
            self.scanner = after;
        }
        if self.scanner.eat_spaced("formula=") && is_quote(self.scanner.peek()) {
            self.scanner = self.scanner.skip(1);
        }
    }

    /// Eats `plus`, or the `and` or `&` that adds one kind of damage to another.
    pub(in crate::notation) fn eat_word_for_plus(&mut self) -> bool {
        let follows_damage = self.phrase.after_damage_words == Some(self.scanner.position);
        let mut after = self.scanner;
        if follows_damage {
            after.eat(",");
        }
        let is_found = after.eat_word("plus")
            || (follows_damage && after.eat_word("and"))
            || (self.found.chat.is_damage_command && after.eat_spaced("&"));
        if is_found {
            self.scanner = after;
            self.phrase.after_plus = Some(self.skip_spaces());
            self.found.has_pasted_spelling = true;
        }
        is_found
    }

    /// Skips the full stop of a sentence that ends in an average or in damage words.
    pub(in crate::notation) fn skip_full_stop(&mut self) {
        let here = Some(self.scanner.position);
        let ends_phrase =
            here == self.phrase.after_average || here == self.phrase.after_damage_words;
        if ends_phrase && is_final_full_stop(self.scanner) {
            self.scanner.eat(".");
        }
    }

    /// A scanner after the next damage word in `text`, which may follow an `or` or a comma.
    fn after_further_damage_word(&self, text: Scanner<'a>) -> Option<Scanner<'a>> {
        self.after_damage_word(text).or_else(|| {
            let mut after = text.after_spaces();
            BETWEEN_TYPES.iter().find(|between| after.eat(between))?;
            self.after_damage_word(after)
        })
    }

    /// A scanner after any spaces and one damage word or option in `text`, if that is none of the
    /// user's names.
    fn after_damage_word(&self, text: Scanner<'a>) -> Option<Scanner<'a>> {
        let word = text.after_spaces();
        if self.found.chat.is_damage_command
            && let Some(after) = after_option(word)
        {
            return Some(after);
        }
        if !word.peek().is_alphabetic() {
            return None;
        }
        let known = damage_word_at(word)?;
        let is_own_name = self.look_up(&word.word()).is_some();
        (!is_own_name).then(|| word.skip(known.len()))
    }
}

/// The one of the [`DAMAGE_WORDS`] that is at the cursor, if any.
pub(super) fn damage_word_at(text: Scanner<'_>) -> Option<&'static str> {
    let mut known_words = DAMAGE_WORDS.into_iter().flatten().copied();
    known_words.find(|known| text.is_at_word(known))
}

/// A scanner after the option at the cursor with its value, or after the quote that closes a
/// formula.
fn after_option(mut text: Scanner<'_>) -> Option<Scanner<'_>> {
    if is_quote(text.peek()) {
        return Some(text.skip(1));
    }
    COMMAND_OPTIONS
        .iter()
        .find(|option| text.eat_word(option))?;
    if text.eat("=") {
        text = text.skip_while(|character| !matches!(character, ' ' | ']'));
    }
    Some(text)
}

fn is_final_full_stop(text: Scanner<'_>) -> bool {
    text.peek() == '.' && text.skip(1).after_spaces().is_at_end()
}

/// Refuses `d8 slashing or d10 slashing`, in which the `or` is not that of a condition. The cursor
/// is after the damage words.
fn refuse_choice_of_damage(text: Scanner<'_>) -> Result<()> {
    let mut after = text;
    after.eat(",");
    let word = after.after_spaces();
    if !after.eat_word("or") {
        return Ok(());
    }
    // As in `if used with two hands`.
    let is_at_condition = |&position: &usize| after.moved_to(position).is_at_word("if");
    let end = after.positions().find(is_at_condition).unwrap_or(after.end);
    // Damage that is added after the condition belongs to both, as in `, plus 13 (3d8) poison`.
    let is_at_plus = |&position: &usize| after.moved_to(position).starts_with(" plus ");
    let added = (end..after.end).find(is_at_plus).map_or("", |start| {
        let stop = after
            .moved_to(start)
            .skip_while(|mark| !matches!(mark, '.' | ','));
        after.typed(start..stop.position)
    });
    let second = after.typed(after.position..end).trim_end();
    let compared = format!("{added} vs{second}{added}");
    let offers = [
        text.offer(text.positions(), compared, "compared"),
        text.offer(text.positions(), added, "the first alone"),
    ];
    Err(word
        .error_at_token(Ambiguity::ChoiceOfDamage)
        .with_offers(offers))
}
