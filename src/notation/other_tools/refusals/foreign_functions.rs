//! The errors for functions that only other tools have, such as `mean(3d6)`, and what to write in
//! their place.

use crate::error::Error;
use crate::notation::parser::Parser;
use crate::notation::problem::UnknownWord;

/// What to offer in place of a call of a function that only other tools have.
#[derive(Clone, Copy)]
enum Instead {
    /// The call's one argument.
    TheRoll,
    /// The total of the call's arguments.
    Total,
    /// A function of ours with the same arguments: its name, and the offer's meaning.
    Call(&'static str, &'static str),
    /// The call's one argument with a modifier after it: the modifier, and the offer's meaning.
    Modified(&'static str, &'static str),
    /// The call's two arguments with this operator between them.
    Operator(&'static str),
}

/// Functions that people expect, with advice and offers for each. A `def` would not help.
const FOREIGN_FUNCTIONS: [(&[&str], &str, &[Instead]); 10] = [
    (
        &[
            "mean", "avg", "average", "ev", "expected", "median", "mode", "sd", "std", "stdev",
            "stddev", "variance",
        ],
        "the statistics of every roll are shown with its odds, and `--summary` prints them alone",
        &[Instead::TheRoll],
    ),
    (
        &["p", "prob", "probability", "chance", "odds"],
        "a comparison such as `d20 + 5 >= 15` is a roll, and the chance that it is true is shown",
        &[Instead::TheRoll],
    ),
    (
        &["sum", "total", "add", "roll"],
        "dice are added up as they stand, and `+` adds rolls",
        &[Instead::Total],
    ),
    (
        &[
            "best",
            "top",
            "high",
            "largest",
            "maximum",
            "keep",
            "keephighest",
        ],
        "`highest(4d6, 3)` adds the best dice of a pool, and `max(d20, d20)` is the better roll",
        &[
            Instead::Call("highest", "the highest dice of the pool"),
            Instead::Call("max", "the highest of the rolls"),
        ],
    ),
    (
        &[
            "worst",
            "bottom",
            "low",
            "smallest",
            "minimum",
            "keeplowest",
        ],
        "`lowest(4d6, 3)` adds the worst dice of a pool, and `min(d20, d20)` is the worse roll",
        &[
            Instead::Call("lowest", "the lowest dice of the pool"),
            Instead::Call("min", "the lowest of the rolls"),
        ],
    ),
    (
        &["successes", "hits", "countif"],
        "`count(5d6, >=5)` counts the dice that match",
        &[Instead::Call("count", "how many match")],
    ),
    (
        &["explode", "exploding"],
        "a `!` after dice explodes them",
        &[Instead::Modified("!", "explode on the highest face")],
    ),
    (
        &["reroll"],
        "`2d6ro<=2` rerolls once, and `2d6rr1` again and again",
        &[Instead::Modified("ro", "reroll the lowest face once")],
    ),
    (
        &["pow", "power"],
        "`^` raises to a power",
        &[Instead::Operator("^")],
    ),
    (
        &["mod", "rem"],
        "`mod` stands between its numbers",
        &[Instead::Operator("mod")],
    ),
];

impl Parser<'_> {
    /// The error for `mean(3d6)` or `best(4d6, 3)`, whose `word` runs from `start` to the cursor.
    /// `None` unless it is one of the [`FOREIGN_FUNCTIONS`], before a bracket.
    pub(in crate::notation) fn foreign_function(&self, word: &str, start: usize) -> Option<Error> {
        let opening = Some(self.scanner.after_spaces()).filter(|next| next.peek() == '(')?;
        let (_, advice, instead) = FOREIGN_FUNCTIONS
            .iter()
            .find(|(words, ..)| words.contains(&word))?;
        let end = opening.outermost_positions().next().unwrap_or(opening.end);
        let inside = opening.slice(opening.position + 1..(end - 1).max(opening.position + 1));
        let comma = inside
            .outermost_positions()
            .find(|&position| inside.at(position) == ',');
        let typed = |positions| inside.slice(positions).trimmed().typed_rest();
        let arguments = typed(inside.positions());
        let in_place = |text, meaning| inside.offer(start..end, text, meaning);
        let offers = instead.iter().filter_map(|&instead| {
            Some(match (instead, comma) {
                // Inside a larger roll, the statistic is wanted as a number.
                (Instead::TheRoll, None)
                    if self.roll_start == Some(start) && end == opening.end =>
                {
                    in_place(arguments.to_owned(), "the roll itself")
                }
                (Instead::Total, None) => {
                    self.offer_as_term(start..end, arguments.to_owned(), "its total")
                }
                (Instead::Total, Some(_)) => in_place(format!("{{{arguments}}}"), "their total"),
                (Instead::Call(name, meaning), _) => {
                    in_place(format!("{name}({arguments})"), meaning)
                }
                (Instead::Modified(modifier, meaning), None) => {
                    in_place(format!("{arguments}{modifier}"), meaning)
                }
                (Instead::Operator(sign), Some(comma)) => {
                    let left = typed(inside.position..comma);
                    let right = typed(comma + 1..inside.end);
                    let text = format!("({left}) {sign} ({right})");
                    self.offer_as_term(start..end, text, "with the operator")
                }
                _ => return None,
            })
        });
        let word = word.to_owned();
        let error = self.error(UnknownWord::ForeignFunction { word, advice }, start);
        Some(error.with_offers(offers))
    }
}
