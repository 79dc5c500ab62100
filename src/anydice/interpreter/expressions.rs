//! Evaluates expressions: numbers, variables, operators, sequences and calls.

use super::Interpreter;
use crate::anydice::operators;
use crate::anydice::sequence::MemberList;
use crate::anydice::tree::{ExprForm, Formula, Link, Operator, Prefix, ProgramExpr, SequenceItem};
use crate::anydice::value::Datum;
use crate::error::Result;
use crate::stack::with_leased_stack;

const WORK_PER_NODE: f64 = 8.0;

// The page is compiled for size. Without `inline(always)`, it would make several calls for each operator.
impl Interpreter<'_> {
    #[inline(always)]
    pub(super) fn evaluate_formula(&mut self, formula: &Formula) -> Result<Datum> {
        let work = WORK_PER_NODE * formula.uses.nodes as f64;
        self.budget.spend(work)?;
        self.evaluate(&formula.expr)
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, expr: &ProgramExpr) -> Result<Datum> {
        match expr.kind {
            ExprForm::Number(number) => Ok(Datum::Number(number)),
            ExprForm::Variable(variable) => self.space.variables[variable.0]
                .clone()
                .ok_or_else(|| self.program.unset_variable(variable, expr.span.clone())),
            _ => self.evaluate_compound(expr),
        }
    }

    fn evaluate_compound(&mut self, expr: &ProgramExpr) -> Result<Datum> {
        let value = with_leased_stack(
            self.budget,
            #[inline(always)]
            || match &expr.kind {
                ExprForm::Number(_) | ExprForm::Variable(_) => self.evaluate(expr),
                ExprForm::Sequence(items) => self.sequence(items),
                ExprForm::Prefix(Prefix::Die, faces) => {
                    let faces = self.evaluate(faces)?;
                    self.apply(Operator::Dice, Datum::Number(1), faces)
                }
                ExprForm::Prefix(prefix, operand) => {
                    operators::apply_prefix(*prefix, &self.evaluate(operand)?, self.budget)
                }
                ExprForm::Chain(first, links) => self.chain(first, links),
                ExprForm::Call(signature, arguments) => {
                    self.call(*signature, arguments, &expr.span)
                }
            },
        );
        value.map_err(|error| error.at(expr.span.clone()))
    }

    fn chain(&mut self, first: &ProgramExpr, links: &[Link]) -> Result<Datum> {
        let mut left = self.evaluate(first)?;
        for link in links {
            let operator = link.operator;
            let is_arithmetic = !matches!(operator, Operator::Dice | Operator::At);
            left = match (left, self.evaluate(&link.operand)?) {
                (Datum::Number(left), Datum::Number(right)) if is_arithmetic => {
                    Datum::Number(operators::on_numbers(operator, left, right)?)
                }
                (left, right) => self.apply(operator, left, right)?,
            };
        }
        Ok(left)
    }

    /// Applies `operator`. Within a function, results on dice are remembered, since it tends to do
    /// the same to the same dice for each outcome.
    fn apply(&mut self, operator: Operator, left: Datum, right: Datum) -> Result<Datum> {
        let order = self.environment.settings.order;
        let dice_operands = usize::from(left.is_dice()) + usize::from(right.is_dice());
        let is_worth_remembering = match operator {
            Operator::Dice => true,
            // Adding a number only shifts the table, which shares its counts.
            Operator::Add => dice_operands == 2,
            _ => dice_operands > 0,
        };
        if !is_worth_remembering || self.depth == 0 || !self.space.takes_shortcuts {
            return operators::apply(operator, &left, &right, order, self.budget);
        }
        let memo = &mut self.space.memo;
        memo.apply(operator, left, right, order, self.budget)
    }

    /// Evaluates `{...}` to a flat sequence. Dice add each of their possible totals once.
    fn sequence(&mut self, items: &[SequenceItem]) -> Result<Datum> {
        let mut members = MemberList::default();
        for item in items {
            let first = self.evaluate(&item.first)?;
            let last = self.number(item.last.as_ref(), "the end of a range")?;
            let repeats = self.number(item.repeats.as_ref(), "a number of repeats")?;
            let repeats = repeats.map_or(1, |repeats| repeats.max(0).unsigned_abs());
            match (&first, last) {
                (_, Some(last)) => {
                    let first = first.to_number("the start of a range", self.budget);
                    let first = first.map_err(|error| error.at(item.first.span.clone()))?;
                    let length = (last - first + 1).max(0).unsigned_abs();
                    self.add(&mut members, first..=last, length, repeats)?;
                }
                (Datum::Number(number), None) => {
                    self.add(&mut members, [*number].into_iter(), 1, repeats)?;
                }
                (Datum::Sequence(sequence), None) => {
                    let numbers = sequence.members()?.iter().copied();
                    self.add(&mut members, numbers, sequence.len(), repeats)?;
                }
                (Datum::Dice(dice), None) => {
                    let totals = dice.total(self.budget)?;
                    self.add(&mut members, totals.values(), totals.len() as u64, repeats)?;
                }
            }
        }
        Ok(members.into_value())
    }

    /// Evaluates `expr`, if there is one, to a number. `role` names it in an error.
    fn number(&mut self, expr: Option<&ProgramExpr>, role: &'static str) -> Result<Option<i64>> {
        let Some(expr) = expr else { return Ok(None) };
        let number = self.evaluate(expr)?.to_number(role, self.budget);
        Ok(Some(number.map_err(|error| error.at(expr.span.clone()))?))
    }

    /// Appends `numbers`, of which there are `length`, to `members`, `repeats` times over.
    fn add(
        &self,
        members: &mut MemberList,
        numbers: impl Iterator<Item = i64>,
        length: u64,
        repeats: u64,
    ) -> Result<()> {
        if length == 0 || repeats == 0 {
            return Ok(());
        }
        let list = members.with_room(length as f64 * repeats as f64, self.budget)?;
        let start = list.len();
        list.extend(numbers);
        let end = list.len();
        for _ in 1..repeats {
            list.extend_from_within(start..end);
        }
        Ok(())
    }
}
