//! Walking the top level of a program, to find its outputs and their names.
//!
//! Numbers and sequences are computed at once. Whatever has dice or calls a function is deferred,
//! so that this stays quick, and the real work can be cancelled.

mod variables;

use std::sync::Arc;

use super::deferred::{Deferred, Evaluation};
use super::interpreter::{Callee, Environment, WORK_PER_TURN, Workspace};
use super::knob_set::KnobSet;
use super::name::FilledPiece;
use super::output::{ListedOutput, LoopValue, Output, Run};
use super::tree::{Depth, Formula, Instruction, NamePiece, ProgramStatement, Variable};
use super::{Program, ProgramProblem};
use crate::budget::{Budget, Lease, Loop, Turns};
use crate::error::{Error, Result};
use crate::notation::rules::{Setting, value_of_setting};
use crate::stack::with_enough_stack;
use crate::text::{Span, whole_lines};
use variables::VariableSlot;

const WORK_PER_STATEMENT: f64 = 100.0;

/// Lists the program's outputs, and fails if there are none. `settings` give values to knobs, or to
/// variables that the top level never sets. Their names are in lower case.
pub(crate) fn list_outputs(
    program: &Arc<Program>,
    settings: &[Setting],
    max_outputs: usize,
    budget: &Budget,
) -> Result<Vec<Output>> {
    budget.spend(program.source.len() as f64)?;
    let knob_names = program.knobs.iter().map(|knob| &knob.name);
    let knob_names = knob_names.chain(settings.iter().map(|setting| &setting.name));
    let mut lister = Lister {
        program,
        settings,
        knob_names: knob_names.cloned().collect(),
        max_outputs,
        budget,
        environment: Arc::new(Environment::at_start(program)),
        slots: vec![None; program.variables.len()],
        loop_values: Vec::new(),
        deferred: Vec::new(),
        evaluation: Evaluation::new(Workspace::new(program), &[]),
        outputs: Vec::new(),
        lease: budget.lease(0.0)?,
    };
    lister.set_outside_variables()?;
    lister.run_block(&program.statements)?;
    if lister.outputs.is_empty() {
        return Err(ProgramProblem::NoOutput.into());
    }
    let run = Run {
        program: Arc::clone(program),
        deferred: lister.deferred,
        outputs: lister.outputs,
        knob_names: lister.knob_names,
        shared_work: Default::default(),
    };
    Ok(run.into_outputs())
}

struct Lister<'a> {
    program: &'a Program,
    settings: &'a [Setting],
    knob_names: Vec<String>,
    max_outputs: usize,
    budget: &'a Budget,
    environment: Arc<Environment>,
    /// What each variable holds, by its index.
    slots: Vec<Option<VariableSlot>>,
    /// The values of the loops under way, from the outermost.
    loop_values: Vec<LoopValue>,
    deferred: Vec<Deferred>,
    /// Evaluates the deferred expressions that a loop, an `if` or a name cannot do without.
    evaluation: Evaluation,
    outputs: Vec<ListedOutput>,
    lease: Lease,
}

impl Lister<'_> {
    /// Sets the variables from outside that are no knobs. Fails if the top level sets one too.
    fn set_outside_variables(&mut self) -> Result<()> {
        for Setting { name, value, .. } in self.settings {
            let capitals = name.to_uppercase();
            let is_knob = self.program.knobs.iter().any(|knob| knob.name == *name);
            let Some(index) = self.program.variables.get_index_of(&capitals) else {
                continue;
            };
            if is_knob {
                continue;
            }
            let mut statements = ProgramStatement::all_in(&self.program.statements);
            if let Some(setter) = statements.find(|other| other.target() == Some(Variable(index))) {
                return Err(ProgramProblem::NotAKnob(capitals).at(self.first_line_of(setter)));
            }
            let knobs = KnobSet::of(name, &self.knob_names);
            self.slots[index] = Some(VariableSlot::of_number(*value, knobs));
        }
        Ok(())
    }

    fn run_block(&mut self, block: &[ProgramStatement]) -> Result<()> {
        for statement in block {
            let done = with_enough_stack(|| self.run(statement));
            done.map_err(|error| match error.offset() {
                Some(_) => error,
                None => error.at(self.first_line_of(statement)),
            })?;
        }
        Ok(())
    }

    fn first_line_of(&self, statement: &ProgramStatement) -> Span {
        let start = statement.span.start;
        let line = whole_lines(&self.program.source, start..start);
        start..line.end.min(statement.span.end)
    }

    /// Runs one statement of the top level. An `output` is only listed.
    fn run(&mut self, statement: &ProgramStatement) -> Result<()> {
        self.budget.spend(WORK_PER_STATEMENT)?;
        match &statement.kind {
            Instruction::Assign(variable, formula) => {
                let slot = match self.knob_slot(formula) {
                    Some(slot) => slot,
                    None => self.slot_for(formula)?,
                };
                self.slots[variable.0] = Some(slot);
            }
            Instruction::Output(formula, name) => {
                self.add_output(statement, formula, name.as_deref())?;
            }
            Instruction::Loop(variable, formula, body) => {
                self.run_loop(*variable, formula, body)?
            }
            Instruction::If(branches, otherwise) => {
                for (condition, body) in branches {
                    if self.holds(condition, statement)? {
                        return self.run_block(body);
                    }
                }
                self.run_block(otherwise)?;
            }
            Instruction::Define(index) => {
                let signature = self.program.functions[*index].signature;
                self.changed_environment()?.callees[signature.0] = Some(Callee::Function(*index));
            }
            Instruction::SetOrder(order) => self.changed_environment()?.settings.order = *order,
            Instruction::SetDepth(depth, formula) => self.set_depth(*depth, formula)?,
            Instruction::Result(_) => {
                return Err(ProgramProblem::ResultOutsideFunction.at(statement.span.clone()));
            }
        }
        Ok(())
    }

    /// The knob's value, as turned from outside, if `formula` is the number that declares a knob.
    fn knob_slot(&self, formula: &Formula) -> Option<VariableSlot> {
        let knobs = &self.program.knobs;
        let start = formula.expr.span.start;
        let index = knobs.binary_search_by_key(&start, |knob| knob.value_span.start);
        let index = index.ok()?;
        let knob = &knobs[index];
        let value = value_of_setting(self.settings, &knob.name).unwrap_or(knob.value);
        Some(VariableSlot::of_number(value, KnobSet::at(index)))
    }

    /// The environment to change, copied if a deferred expression shares it, with a new version.
    fn changed_environment(&mut self) -> Result<&mut Environment> {
        if Arc::strong_count(&self.environment) > 1 {
            let bytes = size_of_val(&self.environment.callees[..]) as f64;
            self.budget.spend(bytes)?;
            self.lease.grow(bytes)?;
        }
        let environment = Arc::make_mut(&mut self.environment);
        environment.version += 1;
        Ok(environment)
    }

    fn set_depth(&mut self, depth: Depth, formula: &Arc<Formula>) -> Result<()> {
        let slot = self.slot_for(formula)?;
        let number = self.value_in(&slot)?.to_number("a depth", self.budget);
        let number = number.map_err(|error| error.at(formula.expr.span.clone()))?;
        let number = number.max(0).unsigned_abs();
        let settings = &mut self.changed_environment()?.settings;
        match depth {
            Depth::OfExplosions => settings.explode_depth = number,
            Depth::OfCalls => {
                settings.max_call_depth = usize::try_from(number).unwrap_or(usize::MAX)
            }
        }
        Ok(())
    }

    /// Whether the condition of an `if` is true. Fails if it gives dice or a sequence.
    fn holds(&mut self, condition: &Arc<Formula>, statement: &ProgramStatement) -> Result<bool> {
        let slot = self.slot_for(condition)?;
        if slot.dice_text.is_none() {
            let truth = self.value_in(&slot)?.truth();
            if let Some(truth) = truth.map_err(|error| error.at(condition.expr.span.clone()))? {
                return Ok(truth);
            }
        }
        let mut dice_variables = Vec::new();
        for &variable in &condition.uses.variables {
            let slot = self.slots[variable.0].clone().expect("it has been read");
            if slot.dice_text.is_some() || self.value_in(&slot)?.is_dice() {
                dice_variables.push(variable);
            }
        }
        let holds_dice = |variable| dice_variables.binary_search(&variable).is_ok();
        Err(self.program.if_on_dice(statement, condition, holds_dice))
    }

    fn run_loop(
        &mut self,
        variable: Variable,
        formula: &Arc<Formula>,
        body: &[ProgramStatement],
    ) -> Result<()> {
        let at_sequence = |error: Error| error.at(formula.expr.span.clone());
        let slot = self.slot_for(formula)?;
        let sequence = self.value_in(&slot)?;
        let members = sequence.loop_members().map_err(at_sequence)?;
        let mut turns = Loop::new(Turns::InOrder, members.len() as f64, self.budget);
        for &value in members {
            turns.start_turn().map_err(at_sequence)?;
            self.budget.spend(WORK_PER_TURN).map_err(at_sequence)?;
            self.slots[variable.0] = Some(VariableSlot::of_number(value, slot.knobs));
            self.loop_values.push(LoopValue {
                variable,
                value,
                knobs: slot.knobs,
            });
            self.run_block(body)?;
            self.loop_values.pop();
        }
        Ok(())
    }

    /// Lists an output: fills in its name, and defers its expression.
    fn add_output(
        &mut self,
        statement: &ProgramStatement,
        formula: &Arc<Formula>,
        name: Option<&[NamePiece]>,
    ) -> Result<()> {
        if self.outputs.len() == self.max_outputs {
            return Err(ProgramProblem::TooManyOutputs(self.max_outputs).into());
        }
        let name = name.map(|pieces| pieces.iter().map(|piece| self.fill_in(piece)).collect());
        self.check_names(formula)?;
        let (deferred_index, knobs) = self.defer(formula)?;
        let output = ListedOutput {
            name: name.transpose()?,
            deferred_index,
            knobs,
            statement_span: statement.span.clone(),
            loop_values: self.loop_values.clone(),
        };
        self.outputs.push(output);
        Ok(())
    }

    /// A piece of an output's name, with its variable's value. An unset variable stays as written.
    fn fill_in(&mut self, piece: &NamePiece) -> Result<FilledPiece> {
        let piece = match piece {
            NamePiece::Text(text) => FilledPiece::Text(text.clone()),
            NamePiece::Variable(variable) => {
                let name = self.program.name_of(*variable).to_owned();
                match self.slots[variable.0].clone() {
                    None => FilledPiece::Text(format!("[{name}]")),
                    Some(slot) => FilledPiece::Variable {
                        name,
                        value: self.text_of(&slot)?,
                        knobs: slot.knobs,
                    },
                }
            }
        };
        let (FilledPiece::Text(text) | FilledPiece::Variable { value: text, .. }) = &piece;
        let bytes = (size_of::<FilledPiece>() + 4 * text.len()) as f64;
        self.budget.spend(bytes)?;
        self.lease.grow(bytes)?;
        Ok(piece)
    }
}
