//! The error for a word that means nothing, with what its writer is likeliest to have wanted.

use std::ops::Range;

use super::{Parser, calls, dice, modifiers};
use crate::error::Error;
use crate::notation::problem::UnknownWord;
use crate::slips::{self, MAX_COMPARED_BYTES};
use crate::text::printable;

/// Keywords of programming languages, and our own words out of their place, with advice for each.
const ADVICE: [(&[&str], &str); 9] = [
    (
        &["while", "loop", "until", "do"],
        "there are no loops, but `repeat(3, d6)` rolls three times, `rounds(d6, 20)` rolls until \
         the total is 20, and a `def` can call itself",
    ),
    (
        &["for", "foreach"],
        "a `for` follows its roll, as in `(n)d6 for n in 1..3`",
    ),
    (
        &["def", "function", "func", "fn", "define"],
        "a definition is a statement such as `def hit(bonus) = d20 + bonus`",
    ),
    (
        &["knob", "const", "set"],
        "a knob is a statement such as `knob ac = 15`, or `knob ac = 15 in 10..22`",
    ),
    (&["var"], "`let r = d20;` names a result"),
    (
        &["return", "result", "print"],
        "the last expression is the result, without a word before it",
    ),
    (&["elif", "elseif", "elsif"], "write `else if`"),
    (
        &["switch", "case"],
        "write `match d6 { 1..3: 0, else: d8 }`",
    ),
    (
        &["want"],
        "`want` follows its roll, as in `d20 + 5 >= 15 want 65%`",
    ),
];

impl Parser<'_> {
    /// The error for `word`, which runs from `start` to the cursor.
    pub(super) fn unknown_word(&self, word: String, start: usize) -> Error {
        let scanner = self.scanner;
        let offer = |text: String, meaning| scanner.offer(start..scanner.position, text, meaning);
        if scanner.peek() == '.' && scanner.peek_ahead(1).is_alphabetic() {
            let dotted = scanner.moved_to(start);
            let after = dotted.after_name();
            let has_one_dot = after.position == scanner.skip(1).after_token().position;
            let problem = if has_one_dot {
                UnknownWord::FileName(printable(scanner.typed(start..after.position)))
            } else {
                UnknownWord::Name(dotted.name())
            };
            return after.error(problem, start);
        }
        let typed = word.as_str();
        if let Some((_, advice)) = ADVICE.iter().find(|(words, _)| words.contains(&typed)) {
            return self.error(UnknownWord::Foreign { word, advice }, start);
        }
        if let Some(error) = self.foreign_function(&word, start) {
            return error;
        }
        if let Some(error) = self.name_without_brackets(start) {
            return error;
        }
        if let Some(nearest) = self.nearest_name(&word) {
            let offer = offer(nearest.clone(), "with that name");
            return self
                .error(UnknownWord::Misspelled { word, nearest }, start)
                .with_offers([offer]);
        }
        if scanner.peek() == '(' {
            return self.error(UnknownWord::Function(word), start);
        }
        let spaces = scanner.position..scanner.after_spaces().position;
        let as_die = (word == "d").then(|| scanner.offer(spaces, "", "a die"));
        self.scanner.refusal(UnknownWord::Name(word), start, as_die)
    }

    /// The error for a name `n` that needs brackets in a dice term: `nd6`, `dn`, `khn` or `cs>=n`.
    /// The word is at `start`. `None` if it neither starts nor ends with a name.
    pub(super) fn name_without_brackets(&self, start: usize) -> Option<Error> {
        let end = self.scanner.moved_to(start).after_token().position;
        let word = self.scanner.slice(start..end);
        let is_name = |positions: &Range<usize>| {
            self.look_up(&word.slice(positions.clone()).word())
                .is_some()
        };
        // As in `ndf`, whose `df` would otherwise be taken for Fudge dice.
        let is_between_names =
            |&at: &usize| word.at(at) == 'd' && is_name(&(start..at)) && is_name(&(at + 1..end));
        if let Some(at) = word
            .positions()
            .take(MAX_COMPARED_BYTES)
            .find(is_between_names)
        {
            let [count, faces] = [start..at, at + 1..end].map(|it| word.typed(it));
            let offer = word.offer(start..end, format!("({count})d({faces})"), "with brackets");
            let problem = UnknownWord::WithoutBrackets(printable(count));
            return Some(word.error_at_token(problem).with_offers([offer]));
        }
        let in_dice_term = |split: usize| {
            let before = word.slice(start..split);
            let is_count = dice::starts_dice(word.moved_to(split));
            let follows_dice = split == start
                || (split == start + 1 && dice::takes_bracket(before.peek()))
                || modifiers::is_modifier_name(before);
            let count = is_count.then_some(start..split);
            count.into_iter().chain(follows_dice.then_some(split..end))
        };
        let mut candidates = word
            .positions()
            .take(MAX_COMPARED_BYTES)
            .flat_map(in_dice_term);
        let positions = candidates.find(is_name)?;
        let name = word.typed(positions.clone());
        let offer = word.offer(positions, format!("({name})"), "with brackets");
        let problem = UnknownWord::WithoutBrackets(printable(name));
        Some(word.error_at_token(problem).with_offers([offer]))
    }

    /// The known name that `word` is likeliest to be a typo of, if any is near. Built-in functions
    /// count only before a bracket.
    fn nearest_name(&self, word: &str) -> Option<String> {
        let is_call = self.scanner.peek() == '(';
        let functions = calls::signatures().map(|function| function.name);
        let functions = functions.filter(|_| is_call);
        let candidates = self
            .user_names()
            .chain(functions.map(|name| -> &str { name }));
        slips::nearest(word, candidates).map(str::to_owned)
    }
}
