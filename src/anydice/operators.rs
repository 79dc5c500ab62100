//! What the operators do to numbers, sequences and dice.

use super::dice::Dice;
use super::pools;
use super::sequence::Sequence;
use super::tree::{Operator, PositionOrder, Prefix};
use super::value::Datum;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::distribution::operator::{BinaryOp, Comparison, FaceTest, Rounding, in_range};
use crate::distribution::table::Table;
use crate::error::Result;

const WORK_PER_DIGIT: f64 = 20.0;

pub(super) fn apply_prefix(prefix: Prefix, operand: &Datum, budget: &Budget) -> Result<Datum> {
    let number = || operand.to_number("an operand", budget);
    Ok(match (prefix, operand) {
        (Prefix::Die, _) => Datum::Dice(Dice::of(operand, budget)?),
        (Prefix::Length, Datum::Number(number)) => Datum::Number(digit_count(*number)),
        (Prefix::Length, Datum::Sequence(sequence)) => Datum::Number(sequence.len() as i64),
        (Prefix::Length, Datum::Dice(dice)) => Datum::Number(dice.count() as i64),
        (Prefix::Plus, _) => operand.clone(),
        (Prefix::Minus, Datum::Dice(dice)) => Datum::Dice(dice.negated(budget)?),
        (Prefix::Not, Datum::Dice(dice)) => {
            let is_zero = |total: i64| Some((total == 0).into());
            Dice::one(dice.total(budget)?.filter_map(is_zero, budget)?)
        }
        (Prefix::Minus, _) => Datum::Number(-number()?),
        (Prefix::Not, _) => Datum::Number((number()? == 0).into()),
    })
}

/// Applies a binary operator to values of any kind, by AnyDice's rules.
pub(super) fn apply(
    operator: Operator,
    left: &Datum,
    right: &Datum,
    order: PositionOrder,
    budget: &Budget,
) -> Result<Datum> {
    let count_passing = |sequence: &Sequence, comparison, target| {
        let count = sequence.count_passing(FaceTest { comparison, target }, budget)?;
        Ok(Datum::Number(count))
    };
    match (operator, left, right) {
        (Operator::Dice, ..) => Dice::several(left, right, budget),
        (Operator::At, ..) => at(left, right, order, budget),
        (Operator::Compare(comparison), Datum::Sequence(sequence), Datum::Number(target)) => {
            count_passing(sequence, comparison, *target)
        }
        (Operator::Compare(comparison), Datum::Number(target), Datum::Sequence(sequence)) => {
            count_passing(sequence, mirrored(comparison), *target)
        }
        (Operator::Compare(comparison), Datum::Sequence(left), Datum::Sequence(right)) => {
            budget.spend(left.len().min(right.len()) as f64)?;
            let ordering = left.members()?.cmp(right.members()?);
            Ok(Datum::Number(comparison.holds(ordering as i64, 0).into()))
        }
        _ => match (left.summed(budget)?, right.summed(budget)?) {
            (Some(left), Some(right)) => on_numbers(operator, left, right).map(Datum::Number),
            _ => on_dice(operator, left, right, budget).map(Dice::one),
        },
    }
}

/// Applies any operator but `d` and `@` to two numbers. Division by zero gives 0, as on AnyDice.
#[inline(always)]
pub(super) fn on_numbers(operator: Operator, left: i64, right: i64) -> Result<i64> {
    Ok(match operator {
        Operator::Add => in_range((left + right).into())?,
        Operator::Subtract => in_range((left - right).into())?,
        Operator::Multiply => in_range(i128::from(left) * i128::from(right))?,
        Operator::Divide => left.checked_div(right).unwrap_or(0),
        // Cut towards zero, only 1 and -1 have a reciprocal that is not 0.
        Operator::Power if right < 0 && left.abs() != 1 => 0,
        Operator::Power => BinaryOp::Power.apply(left, right.abs())?,
        Operator::Compare(comparison) => comparison.holds(left, right).into(),
        Operator::And => (left != 0 && right != 0).into(),
        Operator::Or => (left != 0 || right != 0).into(),
        Operator::Dice | Operator::At => unreachable!("these are no arithmetic"),
    })
}

/// The table of an operator other than `d` and `@` on two totals, of which at least one is of dice.
fn on_dice(operator: Operator, left: &Datum, right: &Datum, budget: &Budget) -> Result<Table> {
    let mut left = left.to_dice(budget)?;
    let mut right = right.to_dice(budget)?;
    let empty_is_zero = matches!(operator, Operator::Add | Operator::Subtract | Operator::Or);
    match (left.is_empty(), right.is_empty()) {
        (false, false) => {}
        (true, false) if empty_is_zero => left = Dice::sure(0, budget)?,
        (false, true) if empty_is_zero => right = Dice::sure(0, budget)?,
        _ => return Table::empty(budget),
    }
    let left = left.total(budget)?;
    let right = right.total(budget)?;
    let truth = |table: &Table| table.filter_map(|total| Some((total != 0).into()), budget);
    let by_engine = |op| combine(left, op, right, budget);
    match operator {
        Operator::Add => by_engine(BinaryOp::Add),
        Operator::Subtract => by_engine(BinaryOp::Subtract),
        Operator::Multiply => by_engine(BinaryOp::Multiply),
        Operator::Compare(comparison) => by_engine(BinaryOp::Compare(comparison)),
        Operator::And => combine(&truth(left)?, BinaryOp::Min, &truth(right)?, budget),
        Operator::Or => combine(&truth(left)?, BinaryOp::Max, &truth(right)?, budget),
        Operator::Divide if left.value(0) >= 0 && right.value(0) > 0 => {
            by_engine(BinaryOp::Divide(Rounding::Down))
        }
        _ => {
            let function = |left, right| on_numbers(operator, left, right);
            let left = Distribution::from(left.clone());
            let result = left.combine_by(&right.clone().into(), function, budget)?;
            Ok(result.table().clone())
        }
    }
}

/// The table of `op` applied to two independent rolls.
pub(super) fn combine(left: &Table, op: BinaryOp, right: &Table, budget: &Budget) -> Result<Table> {
    let result = Distribution::from(left.clone()).combine(op, &right.clone().into(), budget)?;
    Ok(result.table().clone())
}

/// `positions @ source`: the sum of those digits of a number, or members of a sequence or dice.
fn at(positions: &Datum, source: &Datum, order: PositionOrder, budget: &Budget) -> Result<Datum> {
    let positions = match positions {
        Datum::Number(position) => std::slice::from_ref(position),
        Datum::Sequence(sequence) => sequence.members()?,
        Datum::Dice(_) => {
            return Err(positions.wrong_kind("what stands before `@`", "a number or a sequence"));
        }
    };
    match source {
        Datum::Number(number) => {
            budget.spend(WORK_PER_DIGIT * positions.len() as f64)?;
            let digit_at = |&position: &i64| digit(*number, position, order);
            Ok(Datum::Number(positions.iter().map(digit_at).sum()))
        }
        Datum::Sequence(sequence) => sequence.sum_at(positions, budget).map(Datum::Number),
        Datum::Dice(dice) if dice.is_empty() => Ok(source.clone()),
        Datum::Dice(dice) => pools::sum_at(dice, positions, order, budget).map(Dice::one),
    }
}

fn digit_count(number: i64) -> i64 {
    i64::from(number.abs().checked_ilog10().unwrap_or(0)) + 1
}

/// The digit of `number` at `position`, with the number's sign. 0 if it is out of range.
fn digit(number: i64, position: i64, order: PositionOrder) -> i64 {
    let count = digit_count(number);
    if !(1..=count).contains(&position) {
        return 0;
    }
    let exponent = match order {
        PositionOrder::HighestFirst => count - position,
        PositionOrder::LowestFirst => position - 1,
    };
    number / 10_i64.pow(exponent as u32) % 10
}

/// The comparison with its sides exchanged.
fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal | Comparison::NotEqual => comparison,
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Greater => Comparison::Less,
        Comparison::AtLeast => Comparison::AtMost,
    }
}
