//! Roll20's highlights, and its comparisons, which count.

use super::{Edit, WrittenRoll};
use crate::notation::scanner::Scanner;
use crate::notation::tree::{PoolExpr, PoolSource, Span};
use crate::notation::written_test::WrittenTest;

/// `2d20kh1cs>19` is `2d20kh1`.
pub(super) fn highlights(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        pool.dice()?;
        // It has no failures, so its `cs` is the last modifier.
        pool.success_count
            .as_ref()
            .filter(|count| count.failure.is_none())?;
        let mut positions = term.positions();
        let start = positions.rfind(|&position| term.moved_to(position).starts_with("cs"))?;
        let test = WrittenTest::eat(&mut term.moved_to(start + "cs".len()))?;
        // On a pool, `cs>=8` is our own spelling.
        let may_highlight = test.is_in_roll20() || pool.is_one_d20();
        may_highlight.then(|| [(term.span(start..term.end), Some(String::new()))])
    })
}

/// `d20>9` is `d20 >= 9`, and `3 + d20>9` is `3 + (d20 >= 9)`.
pub(super) fn tests_of_one_die(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        let (test, span) = test_after(roll, pool, term).filter(|_| pool.has_one_member())?;
        let before_term = term.span(term.position..term.position);
        let compared = format!("{})", test.applied_to(""));
        Some([(before_term, Some("(".to_owned())), (span, Some(compared))])
    })
}

/// `{d20, d20}>9` is `{d20, d20}cs>=9`.
pub(super) fn counts(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        let (test, span) = test_after(roll, pool, term).filter(|_| !pool.has_one_member())?;
        Some([(span, Some(test.as_count(None)))])
    })
}

/// The comparison after a pool that Roll20 takes for a modifier, as it means it, and its place.
fn test_after(
    roll: WrittenRoll<'_>,
    pool: &PoolExpr,
    term: Scanner<'_>,
) -> Option<(WrittenTest, Span)> {
    let mut after = roll.text.moved_to(term.end);
    // Spaces round a sign are our own way to compare the total.
    if roll.chat.is_marked() {
        after = after.after_spaces();
    }
    let test = WrittenTest::eat_with_sign(&mut after)?.including_number();
    // Nobody counts dice that cannot show the number.
    let is_counted =
        matches!(pool.source, PoolSource::Group(_)) || pool.one_die_can_show(test.number);
    (is_counted && pool.success_count.is_none()).then(|| (test, after.span_from(term.end)))
}
