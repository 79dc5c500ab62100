//! Errors for text that the grammar has no place for, with offers of what it may have meant.

use super::{Parser, dice, eat_advantage, is_keyword};
use crate::error::{Error, Offer};
use crate::notation::problem::{Ambiguity, SyntaxProblem};
use crate::notation::scanner::{Scanner, is_word_character};
use crate::text::printable;

/// Phrases that rule books and players use, and the notation for them.
const PHRASES: [(&str, &str); 10] = [
    ("drop lowest", "dl"),
    ("drop highest", "dh"),
    ("keep highest", "kh"),
    ("keep lowest", "kl"),
    ("keep best", "kh"),
    ("keep", "kh"),
    ("exploding", "!"),
    ("versus", " vs "),
    ("against", " vs "),
    ("v", " vs "),
];

impl Parser<'_> {
    /// The error for text at the cursor that is not what was `expected`.
    pub(in crate::notation) fn expected(&self, expected: &'static str) -> Error {
        let here = self.scanner;
        let next = here.after_spaces();
        // As in `2d 6`.
        let space_splits_term =
            here.peek() == ' ' && here.previous().is_alphabetic() && next.peek().is_ascii_digit();
        let (found, culprit) = if next.is_at_end() {
            ("the roll ends here".to_owned(), here)
        } else if space_splits_term {
            ("found a space".to_owned(), here)
        } else {
            (format!("found `{}`", printable(next.typed_token())), next)
        };
        let offer = if space_splits_term {
            Some(here.offer(here.position..next.position, "", "without the space"))
        } else if here.peek() == '@' && here.is_at_name() {
            let name = here.position..here.after_name().position;
            let in_brackets = format!("({})", here.typed(name.clone()));
            Some(here.offer(name, in_brackets, "with brackets"))
        } else {
            offer_swapped_signs(next)
        };
        culprit
            .error_at_token(SyntaxProblem::Expected { expected, found })
            .with_offers(offer)
    }

    /// The error for text that follows the complete expression from `start` to the cursor.
    /// `expected` names what had to follow, and is `None` if the input had to end.
    pub(super) fn stray(&self, start: usize, expected: Option<&'static str>) -> Error {
        let stray = Stray {
            before: self.scanner.slice(start..self.scanner.position),
            text: self.scanner.after_spaces(),
        };
        if let Some(error) = stray.misplaced_advantage() {
            return error;
        }
        if let Some(error) = stray.missing_operator(expected.is_none()) {
            return error;
        }
        match expected {
            Some(expected) => self.expected(expected),
            None => stray.left_over(),
        }
    }
}

/// Offers `>=` for `=>`, and `<=` for `=<`. The cursor is on the second character.
fn offer_swapped_signs(scanner: Scanner<'_>) -> Option<Offer> {
    let sign = scanner.peek();
    if scanner.previous() != '=' || !matches!(sign, '<' | '>') {
        return None;
    }
    let both = scanner.position - 1..scanner.position + 1;
    Some(scanner.offer(both, format!("{sign}="), "the sign first"))
}

/// Text that follows a complete expression. The gap is the spaces between them, if any.
struct Stray<'a> {
    /// The complete expression.
    before: Scanner<'a>,
    /// The stray text, from the end of the gap to the end of the roll.
    text: Scanner<'a>,
}

impl Stray<'_> {
    /// The error for `d20 adv + 5`, whose `adv` must come last. `None` for any other stray text.
    fn misplaced_advantage(&self) -> Option<Error> {
        let mut after = self.text;
        let word = eat_advantage(&mut after)?;
        let moved = format!("{} {word}", after.typed_rest());
        let offer = self.replace_up_to(self.text.end, &moved, "at the end");
        let problem = SyntaxProblem::MisplacedAdvantage(word);
        Some(after.refusal(problem, self.text.position, [offer]))
    }

    /// The error for two terms side by side. `None` if the stray text starts no term.
    /// `is_top_level` says whether a `vs` could stand here.
    fn missing_operator(&self, is_top_level: bool) -> Option<Error> {
        let starts_dice = dice::starts_dice(self.text);
        let offers = match self.text.peek() {
            '#' => vec![self.offer_for_hash()],
            '(' => self.offers_for_bracket(),
            _ if starts_dice && self.could_follow_count() => self.offers_for_split_dice(),
            first if starts_dice || matches!(first, '0'..='9' | '{') => {
                self.offers_for_second_roll(is_top_level)
            }
            _ => return None,
        };
        let error = self.text.error_at_token(Ambiguity::NoOperator);
        Some(error.with_offers(offers))
    }

    /// Offers a repeat for `6#4d6`, or a label for `d12#Axe`.
    fn offer_for_hash(&self) -> Offer {
        self.offer_repeat(self.text.skip(1))
            .unwrap_or_else(|| self.replace_gap(" ", "a label"))
    }

    /// The offers for a bracket after an expression, as in `2(d6 + 1)`.
    fn offers_for_bracket(&self) -> Vec<Offer> {
        let mut offers = vec![self.replace_gap(" * ", "multiplied")];
        offers.extend(self.offer_repeat(self.text));
        offers.push(self.replace_gap(" + ", "added"));
        offers
    }

    /// The offers for a space between a count and its dice, as in `3 d6`.
    fn offers_for_split_dice(&self) -> Vec<Offer> {
        vec![
            self.replace_gap("", "so many dice"),
            self.replace_gap(" + ", "added"),
        ]
    }

    /// The offers for `d6 d8` and `n d6`. In `4d6 k3` and `4d6kh 3`, the gap may have split a
    /// modifier.
    fn offers_for_second_roll(&self, is_top_level: bool) -> Vec<Offer> {
        let follows_letter = self.before.at(self.before.end - 1).is_alphabetic();
        let mut offers = Vec::new();
        if self.text.peek() == 'k' || (follows_letter && self.text.peek().is_ascii_digit()) {
            offers.push(self.replace_gap("", "a modifier"));
        }
        if self.before.peek().is_alphabetic()
            && self.before.after_token().is_at_end()
            && !dice::starts_dice(self.before)
        {
            let count = format!("({})", self.before.typed_rest());
            let name = self.before.position..self.text.position;
            offers.push(self.text.offer(name, count, "so many dice"));
        }
        // Dice Maiden's `6 4d6` is six sets.
        if self.text.peek().is_ascii_digit()
            && dice::starts_dice(self.text.skip(self.text.count_digits()))
        {
            offers.extend(self.offer_repeat(self.text));
        }
        if is_top_level {
            offers.push(self.replace_gap(" vs ", "compared"));
        }
        offers.push(self.replace_gap(" + ", "added"));
        offers.push(self.replace_gap(", ", "listed"));
        offers
    }

    /// Whether the expression ends in a number or a symbol, and not in a word such as `d6`.
    fn could_follow_count(&self) -> bool {
        self.before
            .characters()
            .rev()
            .take_while(|&character| is_word_character(character))
            .all(|character| character.is_ascii_digit())
    }

    /// Offers to repeat `body`, if the expression before is only digits.
    fn offer_repeat(&self, body: Scanner<'_>) -> Option<Offer> {
        if self.before.count_digits() < self.before.positions().len() {
            return None;
        }
        let count = self.before.typed_rest();
        let call = format!("repeat({count}, {})", body.typed_rest().trim());
        let both = self.before.position..self.text.end;
        Some(self.text.offer(both, call, "so many fresh rolls"))
    }

    /// The error for text after a whole roll that does not start a term.
    fn left_over(&self) -> Error {
        let offers = match self.offer_for_phrase() {
            Some(offer) => vec![offer],
            None => self.offers_for_token(),
        };
        let problem = SyntaxProblem::LeftOver(printable(self.text.typed_token()));
        self.text.error_at_token(problem).with_offers(offers)
    }

    /// Offers the notation for one of the [`PHRASES`]: `4d6dl` for `4d6 drop lowest`.
    fn offer_for_phrase(&self) -> Option<Offer> {
        let (phrase, notation) = PHRASES
            .into_iter()
            .find(|(phrase, _)| self.text.is_at_word(phrase))?;
        let mut after = self.text.skip(phrase.len());
        let is_modifier = !notation.starts_with(' ');
        let takes_number = is_modifier && after.after_spaces().peek().is_ascii_digit();
        if takes_number || notation.ends_with(' ') {
            after = after.after_spaces();
        }
        Some(self.replace_up_to(after.position, notation, "in dice notation"))
    }

    /// The offers for a stray comma, a lone `d`, or a word that may be a modifier, a remark or a
    /// label.
    fn offers_for_token(&self) -> Vec<Offer> {
        let token_end = self.text.after_token();
        let next_token = token_end.after_spaces().position;
        if matches!(self.text.peek(), ',' | ';') {
            return vec![self.replace_up_to(next_token, " vs ", "compared")];
        }
        let has_gap = self.before.end < self.text.position;
        if !has_gap {
            return Vec::new();
        }
        let word = self.text.word();
        if word == "d" {
            return vec![self.replace_up_to(next_token, "d", "without the spaces")];
        }
        let mut offers = vec![self.replace_gap("", "a modifier")];
        // A remark is ignored, so it is not offered for a keyword or a likely modifier.
        let is_plain_word = word.chars().all(char::is_alphabetic) && !is_keyword(&word);
        if is_plain_word && word.chars().count() > 2 {
            let token = self.text.position..token_end.position;
            let remark = format!("[{}]", self.text.typed_token());
            offers.push(self.text.offer(token, remark, "a remark"));
        }
        let has_digits = self.text.find(|next| next.is_ascii_digit()).is_some();
        if is_plain_word && token_end.after_spaces().peek().is_alphabetic() && !has_digits {
            // In Dice Maiden a comment starts with ` ! `.
            let place = if self.text.peek() == '!' {
                0
            } else {
                offers.len()
            };
            offers.insert(place, self.replace_gap(" # ", "a label"));
        }
        offers
    }

    fn replace_gap(&self, replacement: &str, meaning: &str) -> Offer {
        self.replace_up_to(self.text.position, replacement, meaning)
    }

    /// Offers a replacement for the gap and the text up to the position `end`.
    fn replace_up_to(&self, end: usize, replacement: &str, meaning: &str) -> Offer {
        self.text.offer(self.before.end..end, replacement, meaning)
    }
}
