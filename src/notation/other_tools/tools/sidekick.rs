//! The chat bot Sidekick: its table, and its rules for `repeat` and for a test after `!`.

use crate::distribution::die::Explosion;
use crate::notation::other_tools::ToolTable;
use crate::notation::other_tools::fractions::ToWhole;
use crate::notation::other_tools::readings::{Edit, WrittenRoll};
use crate::notation::tree::{Expr, PoolSource, Precedence};

pub(in crate::notation::other_tools) const TABLE: ToolTable = ToolTable {
    name: "Sidekick",
    commands: &["/roll", "/r"],
    // Sidekick's modifiers are spelled as ours, or have a rule.
    modifiers: &[],
    arrange: |_, steps| Some(steps),
    final_rounding: ToWhole::Down,
    has_signed_remainders: false,
    rules: &[
        (roll_before_number, "its `repeat` takes the roll first"),
        (
            count_after_explosion,
            "it explodes the highest face, and counts with `>=`",
        ),
    ],
};

/// Rewrites a `>=` after `!` as a count of successes: `3d10!>=8` becomes `3d10!cs>=8`.
fn count_after_explosion(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        let (Explosion::Adding, Some(_)) = pool.dice()?.explosion.as_ref()? else {
            return None;
        };
        let is_last = pool.keeps_and_drops.is_empty() && pool.success_count.is_none();
        let sign = 1 + term
            .cursors()
            .rfind(|here| here.starts_with("!>="))?
            .position;
        // Without a command this is our own spelling.
        (is_last && roll.chat.has_tool_hint())
            .then(|| [(term.span(sign..sign), Some("cs".to_owned()))])
    })
}

/// Swaps the arguments where the roll is first: `repeat(3d6, 4)` becomes `repeat(4, 3d6)`.
fn roll_before_number(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, _| {
        let PoolSource::Repeat(arguments) = &pool.source else {
            return None;
        };
        let [first, second] = &**arguments;
        let replace = |old: &Expr, new| (old.span.clone(), Some(roll.typed(new, Precedence::If)));
        (first.rolls_dice && second.number().is_some())
            .then(|| [replace(first, second), replace(second, first)])
    })
}
