//! The chat bot Dice Maiden: its table, and its rules for signs and arithmetic.

use crate::distribution::die::{Explosion, Reroll};
use crate::distribution::operator::Comparison;
use crate::notation::canonical::infix_symbol;
use crate::notation::other_tools::fractions::ToWhole;
use crate::notation::other_tools::readings::{Edit, WrittenRoll, with_arithmetic_of};
use crate::notation::other_tools::steps::{Action, Operand, Step};
use crate::notation::other_tools::{Tool, ToolTable};
use crate::notation::tree::KeepOrDrop::{DropLowest, KeepHighest, KeepLowest};
use crate::notation::tree::{Expr, ExprKind, InfixOp, PoolExpr, Precedence, UnaryOp};

const OR_MORE: Operand = Operand::Bound(Comparison::AtLeast);
const OR_LESS: Operand = Operand::Bound(Comparison::AtMost);

pub(in crate::notation::other_tools) const TABLE: ToolTable = ToolTable {
    name: "Dice Maiden",
    commands: &["/roll", "/r"],
    modifiers: &[
        ("e", Action::Explode(Explosion::Once), OR_MORE),
        ("ie", Action::Explode(Explosion::Adding), OR_MORE),
        ("r", Action::Reroll(Reroll::Once), OR_LESS),
        ("ir", Action::Reroll(Reroll::Repeatedly), OR_LESS),
        ("rg", Action::Reroll(Reroll::Once), OR_MORE),
        ("irg", Action::Reroll(Reroll::Repeatedly), OR_MORE),
        ("d", Action::ByRank(DropLowest), Operand::Number),
        ("k", Action::ByRank(KeepHighest), Operand::Number),
        ("kl", Action::ByRank(KeepLowest), Operand::Number),
        ("t", Action::CountSuccesses, OR_MORE),
        ("tl", Action::CountSuccesses, OR_LESS),
        ("f", Action::DeductFailures, OR_LESS),
    ],
    arrange,
    final_rounding: ToWhole::TowardsZero,
    has_signed_remainders: false,
    rules: &[
        (
            leading_sign,
            "a sign before a die means advantage or disadvantage",
        ),
        (left_to_right, "it works from left to right"),
        (divisions, "it rounds each division towards zero"),
    ],
};

/// Sorts the steps as Dice Maiden applies them: rolls, then keeps and drops, then counts. `None` if
/// a count is repeated, or failures are counted without successes.
fn arrange(_: &PoolExpr, mut steps: Vec<Step>) -> Option<Vec<Step>> {
    steps.sort_by_key(|step| match step.action {
        Action::ByRank(_) => 1,
        Action::CountSuccesses => 2,
        Action::DeductFailures => 3,
        _ => 0,
    });
    let number_of = |action| steps.iter().filter(|step| step.action == action).count();
    let targets = number_of(Action::CountSuccesses);
    (targets <= 1 && number_of(Action::DeductFailures) <= targets).then_some(steps)
}

/// Rewrites a sign before the first die as advantage: `+d20` becomes `2d20kh1`, and `-d20`
/// `2d20kl1`. A low `d%` is good, so `+d%` takes the lower of two dice for its tens.
fn leading_sign(roll: WrittenRoll<'_>) -> Vec<Edit> {
    let mut first = roll.expr;
    while let ExprKind::Chain(operand, _) = &first.kind {
        first = operand;
    }
    let ExprKind::Unary(sign, die) = &first.kind else {
        return Vec::new();
    };
    let typed = roll.text.within(&die.span);
    let is_percentile = typed.typed_rest().ends_with(['%', '％']);
    let faces = typed.skip(1).count_digits() + usize::from(is_percentile);
    let is_bare_die = typed.peek() == 'd' && typed.skip(1 + faces).is_at_end();
    // Other dice, such as `-d4`, are commonly penalties.
    let may_be_disadvantage = roll.chat.has_tool_hint() || is_percentile || typed.word() == "d20";
    let is_advantage = match sign {
        _ if !is_bare_die || !is_for_dice_maiden(roll) => return Vec::new(),
        UnaryOp::Plus => true,
        UnaryOp::Minus if may_be_disadvantage => false,
        _ => return Vec::new(),
    };
    let keep = if is_advantage == is_percentile {
        "kl1"
    } else {
        "kh1"
    };
    let twice = if is_percentile {
        format!("((2d10{keep} - 1) * 10 + d10)")
    } else {
        format!("2{}{keep}", typed.typed_rest())
    };
    vec![(first.span.clone(), Some(twice))]
}

/// Brackets a sum so that it is worked from left to right: `2d6 + 3 * 2` becomes `(2d6 + 3) * 2`.
fn left_to_right(roll: WrittenRoll<'_>) -> Vec<Edit> {
    let ExprKind::Chain(first, terms) = &roll.expr.kind else {
        return Vec::new();
    };
    if roll.expr.precedence() != Precedence::Sum || !is_for_dice_maiden(roll) {
        return Vec::new();
    }
    let step = |operator: InfixOp, operand: &Expr| {
        let operand = roll.typed(operand, operator.precedence().tighter());
        format!(" {} {operand}", infix_symbol(operator))
    };
    let mut text = roll.typed(first, Precedence::Product);
    let mut has_late_product = false;
    for (operator, term) in terms {
        match &term.kind {
            ExprKind::Chain(factor, later_factors) if !is_in_brackets(roll, term) => {
                has_late_product = true;
                let factor = roll.typed(factor, Precedence::Signed);
                text = format!("({text} {} {factor})", infix_symbol(*operator));
                for (operator, factor) in later_factors {
                    text += &step(*operator, factor);
                }
            }
            _ => text += &step(*operator, term),
        }
    }
    Vec::from_iter(has_late_product.then(|| (roll.expr.span.clone(), Some(text))))
}

/// Rewrites a roll with a minus sign to round each division towards zero: `(4 - 5) / 2` is 0.
fn divisions(roll: WrittenRoll<'_>) -> Vec<Edit> {
    let may_be_negative = roll.text.find(|character| character == '-').is_some();
    if !may_be_negative || !is_for_dice_maiden(roll) {
        return Vec::new();
    }
    with_arithmetic_of(roll, Tool::DiceMaiden)
}

/// Whether a `(` stands right before `part` in the text.
fn is_in_brackets(roll: WrittenRoll<'_>, part: &Expr) -> bool {
    let start = roll.text.moved_to_offset(part.span.start).position;
    let mut before = roll.text.slice(roll.text.position..start).characters();
    before.rfind(|&character| character != ' ') == Some('(')
}

/// Whether Dice Maiden could read the roll. It has only dice, numbers and arithmetic.
fn is_for_dice_maiden(roll: WrittenRoll<'_>) -> bool {
    let is_foreign_to_it = |part: &Expr| match &part.kind {
        ExprKind::Number(_) | ExprKind::Knob(_) => false,
        _ if part.operators().any(|sign| sign == InfixOp::Modulo) => true,
        ExprKind::Unary(..) | ExprKind::Chain(..) => {
            !(Precedence::Sum..=Precedence::Signed).contains(&part.precedence())
        }
        _ => part.dice().is_none() || part.pool().is_none(),
    };
    !roll.is_written_for_us && !roll.expr.any(&is_foreign_to_it)
}
