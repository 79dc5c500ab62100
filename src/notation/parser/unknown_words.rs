//! The error for a word that means nothing, with what its writer is likeliest to have wanted.

use super::{Parser, calls, dice};
use crate::error::Error;
use crate::notation::problem::UnknownWord;
use crate::notation::text::printable;

/// Longer words are compared with no name, since that takes the product of the two lengths.
const MAX_COMPARED_BYTES: usize = 64;

/// Words of other languages, and our own words out of their place, with advice for each.
const ADVICE: [(&[&str], &str); 9] = [
    (
        &["while", "loop", "until", "do"],
        "there are no loops, but `repeat(3, d6)` rolls three times, `d6rr1` rerolls until it is \
         not 1, and `d6!` explodes",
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
        "a knob is a statement such as `knob ac = 15`",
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
    (&["true", "false"], "true is 1, and false is 0"),
];

impl Parser<'_> {
    /// The cursor is after the word.
    pub(super) fn unknown_word(&self, word: String, start: usize) -> Error {
        let scanner = self.scanner;
        let offer = |text: String, meaning| scanner.offer(start..scanner.position, text, meaning);
        if scanner.peek() == '.' && scanner.peek_ahead(1).is_alphabetic() {
            let after_ending = scanner.skip(1).after_token();
            let name = printable(scanner.typed(start..after_ending.position));
            return after_ending.error(UnknownWord::FileName(name), start);
        }
        if self.is_in_refused_label() {
            return self.error(UnknownWord::Label, start);
        }
        if let Some((_, advice)) = ADVICE
            .iter()
            .find(|(words, _)| words.contains(&word.as_str()))
        {
            return self.error(UnknownWord::Foreign { word, advice }, start);
        }
        if let Some(name) = self.name_before_dice(start) {
            let bracketed = format!("({name}){}", &word[name.len()..]);
            let error = self.error(UnknownWord::CountWithoutBrackets(name), start);
            return error.with_offers([offer(bracketed, "so many dice")]);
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
        self.error(UnknownWord::Name(word), start)
            .with_offers(as_die)
    }

    /// Outside brackets, a colon can only end a label.
    fn is_in_refused_label(&self) -> bool {
        let mut later = self.scanner.outermost_positions();
        self.depth == 0 && later.any(|position| self.scanner.at(position) == ':')
    }

    /// The `n` of `nd6`, if that is a name. The word runs from `start` to the cursor.
    fn name_before_dice(&self, start: usize) -> Option<String> {
        let word = self.scanner.slice(start..self.scanner.position);
        let mut splits = word.positions().skip(1).take(MAX_COMPARED_BYTES);
        splits.find_map(|split| {
            let name = word.slice(start..split).word();
            (dice::starts_dice(word.moved_to(split)) && self.look_up(&name).is_some())
                .then_some(name)
        })
    }

    /// The name that is fewest slips away, if at most a third of the word is wrong.
    fn nearest_name(&self, word: &str) -> Option<String> {
        let settings = self.settings.iter().map(|(name, _)| name);
        let own_names = self
            .scope
            .iter()
            .rev()
            .chain(settings)
            .chain(self.names.keys());
        let is_call = self.scanner.peek() == '(';
        let functions = calls::function_names().filter(|_| is_call);
        let length = word.chars().count();
        let most_slips = (length / 3).max(1).min(length - 1);
        let candidates = own_names
            .map(String::as_str)
            .chain(functions.map(|name| -> &str { name }));
        let (_, nearest) = candidates
            .filter(|name| name.len().max(word.len()) <= MAX_COMPARED_BYTES)
            .map(|name| (strsim::osa_distance(word, name), name))
            .filter(|&(slips, _)| slips <= most_slips)
            .min_by_key(|&(slips, _)| slips)?;
        Some(nearest.to_owned())
    }
}
