//! Refuses tests as players say them, `d20 + 5 vs AC 15` and `8d6 30 or more`, and offers our `>=`.

use crate::distribution::operator::Comparison::{self, AtLeast, AtMost};
use crate::error::Result;
use crate::notation::other_tools::refusals::ambiguities::could_be_count;
use crate::notation::other_tools::written_test::{WrittenTest, eat_plain_number};
use crate::notation::parser::eat_advantage;
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::Scanner;
use crate::notation::tree::{Expr, Precedence};

const WORDS_FOR_AGAINST: [&str; 4] = ["against", "versus", "vs.", "vs"];
/// The names of a number to reach: armour class and difficulty class.
const TARGET_NAMES: [&str; 2] = ["ac", "dc"];
const ENDINGS: [(&str, Comparison); 7] = [
    ("+", AtLeast),
    ("or more", AtLeast),
    ("or higher", AtLeast),
    ("-", AtMost),
    ("or less", AtMost),
    ("or fewer", AtMost),
    ("or lower", AtMost),
];

/// Refuses `text`, which is all that follows `roll`, if it is a test in words.
pub(in crate::notation) fn refuse_worded_test(text: Scanner<'_>, roll: &Expr) -> Result<()> {
    let mut after = text;
    let advantage = eat_advantage(&mut after).map_or(String::new(), |word| format!(" {word}"));
    let start = after.after_spaces().position;
    let Some(test) = eat_worded_test(&mut after).filter(|_| after.after_spaces().is_at_end())
    else {
        return Ok(());
    };
    let offer = |test: String, meaning| {
        text.offer(text.position..after.position, test + &advantage, meaning)
    };
    let mut offers = Vec::new();
    if roll.pool().is_some_and(|pool| could_be_count(pool, test)) {
        offers.push(offer(test.as_count(None), "count the dice that match"));
    }
    // After an `if` or another test, the comparison would apply to the last part alone.
    if roll.precedence() >= Precedence::Sum {
        offers.push(offer(test.applied_to(""), "compare the total"));
    }
    Err(after.refusal(SyntaxProblem::WordedTest, start, offers))
}

/// Eats a number with the words around it. `None` for a bare number, which may be a second roll.
fn eat_worded_test(text: &mut Scanner<'_>) -> Option<WrittenTest> {
    let mut eat_any = |words: &[&str]| words.iter().any(|word| text.eat_spaced(word));
    let is_against = eat_any(&WORDS_FOR_AGAINST);
    let is_target = eat_any(&TARGET_NAMES) || is_against;
    let number = text.attempt(eat_plain_number)?;
    let ending = text.attempt(|ahead| ahead.eat_one_of(&ENDINGS));
    let comparison = ending.or(is_target.then_some(AtLeast))?;
    Some(WrittenTest { comparison, number })
}
