//! Refuses ranges as rule books print them, `7-9`, `10+`, `6-` and `<=6`, and offers our `7..9`.

use crate::distribution::operator::Comparison;
use crate::error::Result;
use crate::notation::parser::is_keyword;
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::{END, Scanner};

/// Refuses a printed range at the cursor, where a value or a range is expected.
pub(in crate::notation) fn refuse_printed_range(text: Scanner<'_>) -> Result<()> {
    refuse_double_zero(text)?;
    let mut after = text;
    let Some((range, difference)) = eat_printed_range(&mut after) else {
        return Ok(());
    };
    let is_before_keyword = is_keyword(&after.after_spaces().word());
    if !is_before_punctuation(after) && !is_before_keyword {
        return Ok(());
    }
    let offer =
        |replacement, meaning| text.offer(text.position..after.position, replacement, meaning);
    let mut offers = vec![offer(range, "the range")];
    offers.extend(difference.map(|difference| offer(difference.to_string(), "the difference")));
    Err(after.refusal(Ambiguity::PrintedRange, text.position, offers))
}

/// Refuses the last row of a percentile table at the cursor: `00`, `86-00` or `86..00`.
fn refuse_double_zero(text: Scanner<'_>) -> Result<()> {
    let mut last = text;
    let first =
        last.attempt(|it| eat_number(it).filter(|_| it.eat_spaced("-") || it.eat_spaced("..")));
    let mut after = last.after_spaces();
    if !after.eat("00") || !is_before_punctuation(after) {
        return Ok(());
    }
    let offer =
        |replacement, meaning| text.offer(text.position..after.position, replacement, meaning);
    let offers = match first {
        Some(first) => vec![offer(format!("{first}..100"), "up to 100")],
        None => vec![
            offer("100".to_owned(), "a hundred"),
            offer("0".to_owned(), "zero"),
        ],
    };
    Err(after.refusal(Ambiguity::DoubleZero, text.position, offers))
}

/// Eats a printed range. Returns it in our notation, with the value that it has as a subtraction,
/// if any.
fn eat_printed_range(text: &mut Scanner<'_>) -> Option<(String, Option<i64>)> {
    let comparison = text.eat_comparison();
    let first = text.attempt(eat_number)?;
    let range = match comparison {
        Some(Comparison::AtMost) => format!("..{first}"),
        Some(Comparison::Less) => format!("..{}", first - 1),
        Some(Comparison::AtLeast) => format!("{first}.."),
        Some(Comparison::Greater) => format!("{}..", first + 1),
        Some(Comparison::Equal | Comparison::NotEqual) => return None,
        None if text.eat_spaced("-") => match text.attempt(eat_number) {
            Some(last) => {
                return (first < last).then(|| (format!("{first}..{last}"), Some(first - last)));
            }
            None if is_before_punctuation(*text) => format!("..{first}"),
            None => return None,
        },
        None if text.eat_spaced("+") && is_before_punctuation(*text) => format!("{first}.."),
        None => return None,
    };
    Some((range, None))
}

fn is_before_punctuation(text: Scanner<'_>) -> bool {
    matches!(
        text.after_spaces().peek(),
        ':' | ',' | ';' | '}' | ')' | END
    )
}

/// Eats digits. `None` also for a number that is too large, which the parser reports when it gets
/// there.
fn eat_number(text: &mut Scanner<'_>) -> Option<i64> {
    text.eat_integer().ok().flatten()
}
