//! A roll in plain English, so that the user sees at once if it was misunderstood.

mod pools;

use super::tree::{
    Block, Caseless, Expr, ExprKind, InfixOp, Let, Match, Precedence, UnaryOp, ValueRange,
};
use crate::builtins::phrases::{join_with, join_with_and, superlative};
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};

/// A phrase for the value of the expression.
pub(crate) fn describe(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Truth(truth) => truth.to_string(),
        ExprKind::Name(name) | ExprKind::Knob(name) => name.clone(),
        ExprKind::EachOf(values) => any_of(values),
        // A definition is named, and not spelled out.
        ExprKind::Call(_) | ExprKind::Quoted(_) => super::canonical::text(expr),
        ExprKind::Record(fields) => {
            let field =
                |(name, value): &(Caseless, Expr)| format!("{}: {}", name.spelling, branch(value));
            format!("({})", Vec::from_iter(fields.iter().map(field)).join("; "))
        }
        ExprKind::Field(record, name) => {
            format!("the {} of {}", name.spelling, pools::members(record))
        }
        ExprKind::Power(parts) => {
            let [base, exponent] = parts.each_ref().map(operand);
            format!("{base} to the power of {exponent}")
        }
        ExprKind::Match(matched) => match_phrase(matched),
        ExprKind::Unary(UnaryOp::Plus, value) => describe(value),
        ExprKind::Unary(UnaryOp::Minus, value) => format!("minus {}", operand(value)),
        ExprKind::Unary(UnaryOp::Abs, value) => format!("the absolute value of {}", operand(value)),
        ExprKind::Chain(first, rest) if is_arithmetic(expr) => arithmetic(first, rest),
        ExprKind::Chain(..) | ExprKind::In(..) | ExprKind::Unary(UnaryOp::Not, _) => {
            format!("whether {}", condition(expr))
        }
        ExprKind::If(parts) => {
            let [test, if_true, if_false] = &**parts;
            let (test, if_true) = (condition(test), branch(if_true));
            format!(
                "if {test}, then {if_true}; otherwise {}",
                describe(if_false)
            )
        }
        ExprKind::Block(lets_and_body) => match expr.as_roll_for_each() {
            Some((name, values, roll)) => {
                format!("{} with {name} {}", branch(roll), any_of(values))
            }
            None => block(lets_and_body),
        },
        ExprKind::Pool(pool) => pools::value(pool),
        ExprKind::Extreme(operator, arguments) => {
            let adjective = match operator {
                BinaryOp::Min => "low",
                _ => "high",
            };
            let extreme = superlative(adjective, arguments.len() == 2);
            let arguments = join_with_and(arguments.iter().map(operand));
            format!("the {extreme} of {arguments}")
        }
        ExprKind::Rounded(rounding, operands) => {
            let [dividend, divisor] = &**operands;
            format!("{} {}", operand(dividend), division(divisor, *rounding))
        }
        ExprKind::Builtin(call) => pools::builtin_call(call),
    }
}

/// Whether the expression binds more tightly than a comparison, and so has no truth value or `if`
/// on top.
fn is_arithmetic(expr: &Expr) -> bool {
    expr.precedence() > Precedence::Compare
}

/// The expression as part of a larger phrase, in brackets if it would be unclear where it ends.
fn operand(expr: &Expr) -> String {
    let text = describe(expr);
    let needs_brackets = match expr.kind {
        ExprKind::Call(_) | ExprKind::Quoted(_) | ExprKind::Record(_) => false,
        ExprKind::Power(_) | ExprKind::Match(_) => true,
        _ => expr.precedence() < Precedence::Signed || text.contains(", "),
    };
    if needs_brackets {
        format!("({text})")
    } else {
        text
    }
}

/// The expression as part of a phrase in which arithmetic needs no brackets.
fn arithmetic_operand(expr: &Expr) -> String {
    if is_arithmetic(expr) && !matches!(expr.kind, ExprKind::Match(_)) {
        describe(expr)
    } else {
        operand(expr)
    }
}

/// The expression as part of a phrase in which only an `if`, a `match` or a block needs brackets.
fn branch(expr: &Expr) -> String {
    if expr.precedence() <= Precedence::If || matches!(expr.kind, ExprKind::Match(_)) {
        operand(expr)
    } else {
        describe(expr)
    }
}

/// A phrase for a sum or a product, from left to right.
fn arithmetic(first: &Expr, rest: &[(InfixOp, Expr)]) -> String {
    let mut text = arithmetic_operand(first);
    for (operator, value) in rest {
        let step = match operator {
            InfixOp::Plus => format!("plus {}", operand(value)),
            InfixOp::Minus => format!("minus {}", operand(value)),
            InfixOp::Times => format!("times {}", operand(value)),
            InfixOp::Modulo => format!("modulo {}", operand(value)),
            InfixOp::Over | InfixOp::FloorOver => division(value, Rounding::Down),
            InfixOp::Or | InfixOp::And | InfixOp::Compare(_) => {
                unreachable!("the operators of a chain have one precedence")
            }
        };
        // A comma shows that the step applies to all that went before.
        let is_short = text.split(' ').count() <= 3 && !matches!(first.kind, ExprKind::Chain(..));
        text.push_str(if is_short { " " } else { ", " });
        text.push_str(&step);
    }
    text
}

fn division(divisor: &Expr, rounding: Rounding) -> String {
    let direction = match rounding {
        Rounding::Down => "down",
        Rounding::Up => "up",
        Rounding::Nearest => "to the nearest",
    };
    format!("divided by {} and rounded {direction}", operand(divisor))
}

/// A clause that says that the expression is true.
fn condition(expr: &Expr) -> String {
    let subclause = |child: &Expr| {
        if child.precedence() <= expr.precedence() || child.precedence() == Precedence::Not {
            format!("({})", condition(child))
        } else {
            condition(child)
        }
    };
    let join_subclauses = |conjunction| {
        let subclauses: Vec<_> = expr.children().into_iter().map(subclause).collect();
        subclauses.join(conjunction)
    };
    match &expr.kind {
        ExprKind::Unary(UnaryOp::Not, negated) => {
            return format!("it is false that {}", subclause(negated));
        }
        ExprKind::In(subject, values) => {
            return format!("{} is {}", subject_of_clause(subject), any_of(values));
        }
        ExprKind::Chain(first, rest) => match &rest[..] {
            [(InfixOp::Or, _), ..] => return join_subclauses(", or "),
            [(InfixOp::And, _), ..] => return join_subclauses(" and "),
            [(InfixOp::Compare(comparison), second)] => return compare(first, *comparison, second),
            _ => {}
        },
        _ => {}
    }
    format!("{} is not 0", operand(expr))
}

fn compare(left: &Expr, comparison: Comparison, right: &Expr) -> String {
    let verb = match comparison {
        Comparison::Equal => "is",
        Comparison::NotEqual => "is not",
        Comparison::Less => "is less than",
        Comparison::AtMost => "is at most",
        Comparison::Greater => "is more than",
        Comparison::AtLeast => "is at least",
    };
    let subject = subject_of_clause(left);
    format!("{subject} {verb} {}", arithmetic_operand(right))
}

/// The expression as the words before a verb such as "is at least".
fn subject_of_clause(expr: &Expr) -> String {
    let mut subject = arithmetic_operand(expr);
    // What a comma opened must be closed before the verb.
    if subject.contains(", ") && !matches!(expr.kind, ExprKind::Call(_)) {
        subject.push(',');
    }
    subject
}

/// A phrase for a set of values, such as "2, 3 or at least 11".
fn any_of(values: &[ValueRange]) -> String {
    let phrase = |range: &ValueRange| match range {
        ValueRange::Single(value) => operand(value),
        ValueRange::Between(Some(low), Some(high)) => {
            format!("{} to {}", operand(low), operand(high))
        }
        ValueRange::Between(Some(low), None) => format!("at least {}", operand(low)),
        ValueRange::Between(None, Some(high)) => format!("at most {}", operand(high)),
        ValueRange::Between(None, None) => unreachable!("a range has an end"),
    };
    join_with("or", values.iter().map(phrase))
}

fn match_phrase(matched: &Match) -> String {
    let arms = matched.arms.iter();
    let mut phrases: Vec<_> = arms
        .map(|arm| format!("on {}, {}", any_of(&arm.values), branch(&arm.result)))
        .collect();
    if let Some(result) = &matched.otherwise {
        phrases.push(format!("otherwise {}", branch(result)));
    }
    format!("by {}: {}", operand(&matched.subject), phrases.join("; "))
}

fn block(block: &Block) -> String {
    let bindings: Vec<_> = block.lets.iter().map(binding).collect();
    let text = format!("let {}: {}", bindings.join(" and "), describe(&block.body));
    match &block.given {
        Some(given) => format!("{text}, given that {}", condition(given)),
        None => text,
    }
}

fn binding(Let { name, value, .. }: &Let) -> String {
    let value = match value.pool() {
        Some(pool) => pools::kept_members(pool),
        None => branch(value),
    };
    format!("{name} be {value}")
}
