//! Roll20: its table, and its rules for highlights, comparisons and arithmetic.

use crate::distribution::die::Reroll;
use crate::distribution::operator::Rounding;
use crate::notation::other_tools::fractions::{self, ToWhole};
use crate::notation::other_tools::readings::{
    Edit, KEEPS_FRACTIONS, SIGNED_REMAINDERS, WrittenRoll, with_arithmetic_of,
};
use crate::notation::other_tools::steps::Operand::InclusiveTest;
use crate::notation::other_tools::steps::{Action, Step};
use crate::notation::other_tools::written_test::WrittenTest;
use crate::notation::other_tools::{Tool, ToolTable};
use crate::notation::scanner::Scanner;
use crate::notation::tree::{PoolExpr, PoolSource, Span};

pub(in crate::notation::other_tools) const TABLE: ToolTable = ToolTable {
    name: "Roll20",
    commands: &["/roll", "/r", "/gmroll", "/gr"],
    // Roll20's other modifiers are spelled as ours, or have a rule.
    modifiers: &[
        ("r", Action::Reroll(Reroll::Repeatedly), InclusiveTest),
        ("ro", Action::Reroll(Reroll::Once), InclusiveTest),
    ],
    arrange,
    final_rounding: ToWhole::Down,
    has_signed_remainders: true,
    rules: &[
        (highlights, "its `cs` only highlights"),
        (
            tests_of_one_die,
            "its sign tests the one die before it, and includes the number",
        ),
        (
            counts,
            "its sign counts the matches, and includes the number",
        ),
        (
            rounded_counts,
            "it rounds the number of dice to the nearest",
        ),
        (remainders, SIGNED_REMAINDERS),
        (kept_fractions, KEEPS_FRACTIONS),
    ],
};

/// Joins the rerolls into one: `r1r3` rerolls the dice that match either test.
fn arrange(_: &PoolExpr, steps: Vec<Step>) -> Option<Vec<Step>> {
    let mut steps = steps.into_iter();
    let mut joined = steps.next()?;
    for step in steps {
        if step.action != joined.action || step.tests.is_empty() || joined.tests.is_empty() {
            return None;
        }
        joined.tests.extend(step.tests);
    }
    Some(vec![joined])
}

/// Rewrites each number of dice to round to the nearest, so that `(5/2)d6` is `3d6`.
fn rounded_counts(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, _| {
        let count = &pool.dice()?.count;
        let cut = ToWhole::Call(Rounding::Nearest);
        let rounded = || fractions::as_in_tool(count, roll.text, Tool::Roll20, cut);
        let has_fraction = !roll.is_written_for_us && count.has_slash();
        has_fraction.then(|| [(count.span.clone(), rounded())])
    })
}

/// Rewrites the roll to keep fractions to the end: `d6 / 2 + d8 / 2` becomes `(d6 + d8) / 2`.
fn kept_fractions(roll: WrittenRoll<'_>) -> Vec<Edit> {
    if !roll.expr.has_slash() {
        return Vec::new();
    }
    with_arithmetic_of(roll, Tool::Roll20)
}

/// Rewrites `%` to have the sign of the dividend, so that `-1 % 2` is -1. A roll with a division is
/// left to [`kept_fractions`].
fn remainders(roll: WrittenRoll<'_>) -> Vec<Edit> {
    if roll.expr.has_slash() {
        return Vec::new();
    }
    with_arithmetic_of(roll, Tool::Roll20)
}

/// Removes each `cs` that only highlights dice in Roll20: `2d20kh1cs>19` becomes `2d20kh1`.
fn highlights(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        pool.dice()?;
        // It has no failures, so its `cs` is the last modifier.
        pool.success_count
            .as_ref()
            .filter(|count| count.failure.is_none())?;
        let modifier = term.cursors().rfind(|here| here.starts_with("cs"))?;
        let test = WrittenTest::eat(&mut modifier.skip("cs".len()))?;
        // On a pool, `cs>=8` is our own spelling.
        let may_highlight = test.is_in_roll20() || pool.is_one_d20();
        may_highlight.then(|| [(modifier.span_of_rest(), Some(String::new()))])
    })
}

/// Binds a comparison to the one die before it, and includes the number: `3 + d20>9` becomes
/// `3 + (d20 >= 9)`.
fn tests_of_one_die(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        let (test, span) = test_after(roll, pool, term).filter(|_| pool.has_one_member())?;
        let before_term = term.span(term.position..term.position);
        let compared = format!("{})", test.applied_to(""));
        Some([(before_term, Some("(".to_owned())), (span, Some(compared))])
    })
}

/// Makes a comparison after several members a count: `{d20, d20}>9` becomes `{d20, d20}cs>=9`.
fn counts(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        let (test, span) = test_after(roll, pool, term).filter(|_| !pool.has_one_member())?;
        Some([(span, Some(test.as_count(None)))])
    })
}

/// The comparison after `pool` that Roll20 takes for a modifier, as Roll20 means it, and its span.
/// `term` is the text of the pool.
fn test_after(
    roll: WrittenRoll<'_>,
    pool: &PoolExpr,
    term: Scanner<'_>,
) -> Option<(WrittenTest, Span)> {
    let mut after = roll.text.moved_to(term.end);
    // Spaces round a sign are our own way to compare the total.
    if roll.chat.has_tool_hint() {
        after = after.after_spaces();
    }
    let test = WrittenTest::eat_with_sign(&mut after)?.including_number();
    // Nobody counts dice that cannot show the number.
    let is_counted =
        matches!(pool.source, PoolSource::Group(_)) || pool.one_die_can_show(test.number);
    (is_counted && pool.success_count.is_none()).then(|| (test, after.span_from(term.end)))
}
