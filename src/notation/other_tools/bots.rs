//! The chat bots Dice Maiden and Sidekick.

use super::{Edit, WrittenRoll};
use crate::notation::canonical::infix_symbol;
use crate::notation::tree::{Expr, ExprKind, InfixOp, PoolSource, Precedence, UnaryOp};

/// In Dice Maiden `+d20` is `2d20kh1`, and `-d20` is `2d20kl1`.
pub(super) fn leading_sign(roll: WrittenRoll<'_>) -> Vec<Edit> {
    let mut first = roll.expr;
    while let ExprKind::Chain(operand, _) = &first.kind {
        first = operand;
    }
    let ExprKind::Unary(sign, die) = &first.kind else {
        return Vec::new();
    };
    let typed = roll.text.within(&die.span);
    let is_bare_die =
        typed.peek() == 'd' && typed.skip(1 + typed.skip(1).count_digits()).is_at_end();
    let keep = match sign {
        _ if !is_bare_die || !is_for_dice_maiden(roll) => return Vec::new(),
        UnaryOp::Plus => "kh1",
        // Other dice, such as `-d4`, are commonly penalties.
        UnaryOp::Minus if roll.chat.is_marked() || typed.word() == "d20" => "kl1",
        _ => return Vec::new(),
    };
    let twice = format!("2{}{keep}", typed.typed_rest());
    vec![(first.span.clone(), Some(twice))]
}

/// In Dice Maiden `2d6 + 3 * 2` is `(2d6 + 3) * 2`.
pub(super) fn left_to_right(roll: WrittenRoll<'_>) -> Vec<Edit> {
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
                text.extend(
                    later_factors
                        .iter()
                        .map(|(operator, factor)| step(*operator, factor)),
                );
            }
            _ => text += &step(*operator, term),
        }
    }
    Vec::from_iter(has_late_product.then(|| (roll.expr.span.clone(), Some(text))))
}

fn is_in_brackets(roll: WrittenRoll<'_>, part: &Expr) -> bool {
    let start = roll.text.moved_to_offset(part.span.start).position;
    let mut before = roll.text.slice(roll.text.position..start).characters();
    before.rfind(|&character| character != ' ') == Some('(')
}

/// Dice Maiden has only dice, numbers and arithmetic.
fn is_for_dice_maiden(roll: WrittenRoll<'_>) -> bool {
    let is_foreign_to_it = |part: &Expr| match &part.kind {
        ExprKind::Number(_) | ExprKind::Knob(_) => false,
        ExprKind::Unary(..) | ExprKind::Chain(..) => {
            !(Precedence::Sum..=Precedence::Signed).contains(&part.precedence())
        }
        _ => part.dice().is_none() || part.pool().is_none(),
    };
    !roll.is_written_for_us && !roll.expr.any(&is_foreign_to_it)
}

/// In Sidekick `repeat(3d6, 4)` is `repeat(4, 3d6)`.
pub(super) fn roll_before_number(roll: WrittenRoll<'_>) -> Vec<Edit> {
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
