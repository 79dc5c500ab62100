//! Runs the statements in the body of a function.

use super::{Interpreter, WORK_PER_TURN};
use crate::anydice::ProgramProblem;
use crate::anydice::rounding::rounded_if_too_long;
use crate::anydice::tree::{Formula, Instruction, ProgramStatement, Variable};
use crate::anydice::value::Datum;
use crate::budget::{Loop, Turns};
use crate::error::Result;
use crate::stack::with_leased_stack;

impl Interpreter<'_> {
    /// Runs `block`, and returns the value of the `result` that it reaches, if it reaches one.
    pub(super) fn run_block(&mut self, block: &[ProgramStatement]) -> Result<Option<Datum>> {
        for statement in block {
            let refuse = |keyword: &'static str| {
                let start = statement.span.start;
                Err(ProgramProblem::InFunction(keyword).at(start..start + keyword.len()))
            };
            let result = match &statement.kind {
                Instruction::Assign(variable, formula) => {
                    self.space.variables[variable.0] = Some(self.value_to_keep(formula)?);
                    None
                }
                Instruction::Result(formula) => Some(self.value_to_keep(formula)?),
                Instruction::If(branches, otherwise) => {
                    let mut chosen = otherwise;
                    for (condition, body) in branches {
                        if self.holds(condition, statement)? {
                            chosen = body;
                            break;
                        }
                    }
                    self.run_inner_block(chosen)?
                }
                Instruction::Loop(variable, formula, body) => self
                    .run_loop(*variable, formula, body)
                    .map_err(|error| error.at(formula.expr.span.clone()))?,
                Instruction::Output(..) => return refuse("output"),
                Instruction::Define(_) => return refuse("function"),
                Instruction::SetOrder(_) | Instruction::SetDepth(..) => {
                    return refuse("set");
                }
            };
            if result.is_some() {
                return Ok(result);
            }
        }
        Ok(None)
    }

    /// Evaluates a formula that is assigned or returned, and rounds dice with very long counts.
    fn value_to_keep(&mut self, formula: &Formula) -> Result<Datum> {
        let value = self.evaluate_formula(formula)?;
        rounded_if_too_long(
            value,
            self.space.rounding,
            &mut self.trace.cuts,
            self.budget,
        )
    }

    fn run_inner_block(&mut self, block: &[ProgramStatement]) -> Result<Option<Datum>> {
        if block.is_empty() {
            return Ok(None);
        }
        with_leased_stack(self.budget, || self.run_block(block))
    }

    /// Whether the condition of an `if` is true. Fails if it gives dice or a sequence.
    fn holds(&mut self, condition: &Formula, statement: &ProgramStatement) -> Result<bool> {
        let truth = self.evaluate_formula(condition)?.truth();
        let truth = truth.map_err(|error| error.at(condition.expr.span.clone()))?;
        truth.ok_or_else(|| {
            let value_of = |variable: Variable| self.space.variables[variable.0].as_ref();
            let holds_dice = |variable| value_of(variable).is_some_and(Datum::is_dice);
            self.program.if_on_dice(statement, condition, holds_dice)
        })
    }

    /// Runs `body` with `variable` at each member of the sequence, until it reaches a `result`.
    fn run_loop(
        &mut self,
        variable: Variable,
        formula: &Formula,
        body: &[ProgramStatement],
    ) -> Result<Option<Datum>> {
        let sequence = self.evaluate_formula(formula)?;
        let members = sequence.loop_members()?;
        let mut turns = Loop::new(Turns::InOrder, members.len() as f64, self.budget);
        for &member in members {
            turns.start_turn()?;
            self.budget.spend(WORK_PER_TURN)?;
            self.space.variables[variable.0] = Some(Datum::Number(member));
            if let Some(result) = self.run_inner_block(body)? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }
}
