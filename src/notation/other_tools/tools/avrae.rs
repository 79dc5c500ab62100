//! Avrae, whose engine is the Python package `d20`. Its grammar is in `grammar/avrae.rs`, and
//! `tests/avrae/against_d20.py` checks both against that package.

use crate::distribution::die::{Explosion, Reroll};
use crate::notation::other_tools::fractions::ToWhole;
use crate::notation::other_tools::readings::{
    Edit, KEEPS_FRACTIONS, WrittenRoll, with_arithmetic_of,
};
use crate::notation::other_tools::steps::{Action, Operand, Step};
use crate::notation::other_tools::{Tool, ToolTable};
use crate::notation::tree::KeepOrDrop::{DropHighest, DropLowest, KeepHighest, KeepLowest};
use crate::notation::tree::{Clamp, Expr, ExprKind, PoolExpr, UnaryOp};

pub(in crate::notation::other_tools) const TABLE: ToolTable = ToolTable {
    name: "Avrae",
    commands: &["!roll", "!r"],
    modifiers: &[
        ("rr", Action::Reroll(Reroll::Repeatedly), Operand::Test),
        ("ro", Action::Reroll(Reroll::Once), Operand::Test),
        ("roh", Action::RerollByRank(DropHighest), Operand::Number),
        ("rol", Action::RerollByRank(DropLowest), Operand::Number),
        ("ra", Action::Explode(Explosion::Once), Operand::Test),
        ("rah", Action::Unwritable, Operand::Number),
        ("ral", Action::Unwritable, Operand::Number),
        ("e", Action::Explode(Explosion::Adding), Operand::Test),
        ("eh", Action::Unwritable, Operand::Number),
        ("el", Action::Unwritable, Operand::Number),
        ("mi", Action::Clamp(Clamp::AtLeast), Operand::Number),
        ("ma", Action::Clamp(Clamp::AtMost), Operand::Number),
        ("k", Action::KeepMatching, Operand::Test),
        ("kh", Action::ByRank(KeepHighest), Operand::Number),
        ("kl", Action::ByRank(KeepLowest), Operand::Number),
        ("p", Action::DropMatching, Operand::Test),
        ("ph", Action::ByRank(DropHighest), Operand::Number),
        ("pl", Action::ByRank(DropLowest), Operand::Number),
    ],
    arrange,
    final_rounding: ToWhole::TowardsZero,
    has_signed_remainders: false,
    rules: &[(fractions, KEEPS_FRACTIONS)],
};

/// Joins neighbours that have the same operator, as Avrae does: `rr1rr2` rerolls what matches
/// either.
fn arrange(_: &PoolExpr, written: Vec<Step>) -> Option<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::new();
    for mut step in written {
        // `ra` adds one die, however many match.
        step.limit = (step.action == Action::Explode(Explosion::Once)).then_some(1);
        let is_joined = |last: &&mut Step| {
            let is_clamp = matches!(step.action, Action::Clamp(_));
            !is_clamp && operator(last.action) == operator(step.action)
        };
        match steps.last_mut().filter(is_joined) {
            Some(last) => join(last, step)?,
            None => steps.push(step),
        }
    }
    Some(steps)
}

/// The action of a modifier without its `h` or `l`: that of `k` for `kh`.
fn operator(action: Action) -> Action {
    match action {
        Action::ByRank(KeepHighest | KeepLowest) | Action::KeepBothEnds => Action::KeepMatching,
        Action::ByRank(DropHighest | DropLowest) | Action::DropBothEnds => Action::DropMatching,
        Action::RerollByRank(_) => Action::Reroll(Reroll::Once),
        other => other,
    }
}

/// Makes `first` apply to the dice that either step selects. `None` if one step cannot say that.
fn join(first: &mut Step, second: Step) -> Option<()> {
    if first.action == second.action && operator(first.action) == first.action {
        first.tests.extend(second.tests);
        return Some(());
    }
    let numbers = (first.operand()?.number()?, second.operand()?.number()?);
    match (first.action, second.action, numbers) {
        (one, other, (earlier, later)) if one == other && later > earlier => *first = second,
        (one, other, _) if one == other => {}
        (Action::ByRank(which), Action::ByRank(_), (1, 1)) if which.keeps() => {
            first.action = Action::KeepBothEnds;
        }
        (Action::ByRank(_), Action::ByRank(_), (1, 1)) => first.action = Action::DropBothEnds,
        _ => return None,
    }
    Some(())
}

/// Rewrites the roll to keep fractions to the end: `10 - d6 / 2` becomes `(20 - d6) / 2`.
fn fractions(roll: WrittenRoll<'_>) -> Vec<Edit> {
    let is_function = |part: &Expr| {
        matches!(
            part.kind,
            ExprKind::Extreme(..) | ExprKind::Rounded(..) | ExprKind::Unary(UnaryOp::Abs, _)
        )
    };
    // Avrae has no functions.
    if roll.expr.any(&is_function) {
        return Vec::new();
    }
    with_arithmetic_of(roll, Tool::Avrae)
}
