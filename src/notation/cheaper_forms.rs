//! Advice on a roll that passes a limit: which part does, and what costs less.

use super::canonical::{self, comparison_symbol};
use super::tree::{Expr, ExprKind, InfixOp, Precedence, Span};
use crate::builtins::Operation;
use crate::distribution::operator::Comparison;

/// A longer part is only underlined.
const MAX_QUOTED_BYTES: usize = 60;

/// Advice for an error at `span`. `None` if there is nothing to add to its message.
pub(crate) fn advice(roll: &Expr, span: &Span) -> Option<String> {
    let mut path = roll.path_to(span);
    // It is the call on a pool that costs, and not its total.
    if let [.., call, _] = path[..]
        && matches!(&call.kind, ExprKind::Builtin(call) if !call.pools().is_empty())
    {
        path.pop();
    }
    let (&part, around) = path.split_last()?;
    let parent = around.last().copied();
    let text = canonical::text(part);
    let is_quoted = parent.is_some() && text.len() <= MAX_QUOTED_BYTES;
    let naming = is_quoted.then(|| format!("the part that is too large is `{text}`"));
    let cheaper = compared_product(part, parent).or_else(|| cheaper_substitute(part));
    let sentences = Vec::from_iter(naming.into_iter().chain(cheaper));
    (!sentences.is_empty()).then(|| sentences.join("; "))
}

/// Advice to divide in place of multiplying, since a comparison then needs no table of all the
/// products.
fn compared_product(part: &Expr, parent: Option<&Expr>) -> Option<String> {
    let (first, InfixOp::Times, second) = part.as_binary()? else {
        return None;
    };
    // The sign of the divisor decides the way of the comparison.
    second
        .like_dice()
        .filter(|dice| dice.lowest > 0 && dice.dice > 0)?;
    let compared = parent
        .and_then(Expr::as_comparison)
        .filter(|(left, ..)| left.span == part.span)
        .and_then(|(_, sign, right)| Some((sign, right.number()?)));
    let first = canonical::operand_text(first, Precedence::Sum);
    let second = canonical::text(second);
    let Some((sign, target)) = compared else {
        return Some(format!(
            "whether it reaches some n is cheap, as `{first} >= ceil(n / {second})`"
        ));
    };
    let quotient = match sign {
        Comparison::AtLeast | Comparison::Less => format!("ceil({target} / {second})"),
        Comparison::Greater | Comparison::AtMost => format!("{target} / {second}"),
        Comparison::Equal | Comparison::NotEqual => return None,
    };
    let sign = comparison_symbol(sign);
    Some(format!(
        "`{first} {sign} {quotient}` has the same odds, and is cheap"
    ))
}

/// Suggests a cheaper roll that has other odds, but often serves as well.
fn cheaper_substitute(part: &Expr) -> Option<String> {
    let advice = match &part.kind {
        _ if part.any(&|inner| matches!(inner.kind, ExprKind::Name(_))) => {
            "a name costs one pass for each of its values, so name only what is needed, such as \
             `d20 >= 15` in place of `d20`"
        }
        ExprKind::Pool(pool) if pool.adds_dice() && !pool.keeps_and_drops.is_empty() => {
            "`!!` is far cheaper than `!`, if an added die may be kept with the die that set it off"
        }
        ExprKind::Builtin(call) => match &call.builtin.operation {
            Operation::Fold(fold) => fold.cheaper_form?,
            _ => return None,
        },
        _ => return None,
    };
    Some(advice.to_owned())
}
