//! Evaluating an expression, with the functions that it calls.
//!
//! Each variable has one slot. A call puts aside the values of the variables that it sets, and puts
//! them back when it ends, which gives dynamic scope without any search.

mod calls;
mod expansion;
mod expressions;
mod memo;
mod results;
mod statements;
mod wheel;

use super::Program;
use super::builtins::ProgramBuiltin;
use super::cuts::Cuts;
use super::reach::Reaches;
use super::rounding::RoundingDirection;
use super::tree::{Formula, PositionOrder, Variable};
use super::value::Datum;
use crate::budget::Budget;
use crate::error::Result;
use memo::InterpreterMemo;

/// The work of one turn of a loop, besides its body.
pub(super) const WORK_PER_TURN: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ProgramSettings {
    pub(super) order: PositionOrder,
    pub(super) explode_depth: u64,
    pub(super) max_call_depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Callee {
    Builtin(ProgramBuiltin),
    /// An index into the program's functions.
    Function(usize),
}

/// The settings and functions in force at one point of the top level. No function can change them.
#[derive(Clone, Debug)]
pub(super) struct Environment {
    /// The version goes up with each change, so that the memo can tell environments apart.
    pub(super) version: usize,
    pub(super) settings: ProgramSettings,
    /// What each signature calls, by its index.
    pub(super) callees: Vec<Option<Callee>>,
}

impl Environment {
    pub(super) fn at_start(program: &Program) -> Self {
        let builtin = |words: &String| ProgramBuiltin::with_signature(words).map(Callee::Builtin);
        Self {
            version: 0,
            settings: ProgramSettings {
                order: PositionOrder::HighestFirst,
                explode_depth: 2,
                max_call_depth: 10,
            },
            callees: program.signatures.iter().map(builtin).collect(),
        }
    }
}

/// What evaluations in one program share. Between them, no variable has a value.
#[derive(Debug)]
pub(super) struct Workspace {
    pub(super) reaches: Reaches,
    memo: InterpreterMemo,
    variables: Vec<Option<Datum>>,
    /// The callers' values that the calls under way have put aside.
    hidden: Vec<Option<Datum>>,
    call_counts: Vec<CallCounts>,
    /// Whether results are cached, and throws left unlisted. The tests compare the two ways.
    takes_shortcuts: bool,
    pub(super) rounding: RoundingDirection,
}

#[derive(Clone, Copy, Debug, Default)]
struct CallCounts {
    under_way: usize,
    /// The calls since the outermost one under way began.
    calls: u32,
}

impl Workspace {
    pub(super) fn new(program: &Program) -> Self {
        Self {
            reaches: Reaches::default(),
            memo: InterpreterMemo::new(program.signatures.len()),
            variables: vec![None; program.variables.len()],
            hidden: Vec::new(),
            call_counts: vec![CallCounts::default(); program.functions.len()],
            takes_shortcuts: true,
            rounding: RoundingDirection::Up,
        }
    }

    pub(super) fn rounding_down(program: &Program) -> Self {
        Self {
            rounding: RoundingDirection::Down,
            ..Self::new(program)
        }
    }

    #[cfg(test)]
    pub(super) fn without_shortcuts(program: &Program) -> Self {
        Self {
            takes_shortcuts: false,
            ..Self::new(program)
        }
    }

    /// Evaluates `formula`. `bindings` must hold every set variable that it or its calls can read.
    pub(super) fn evaluate(
        &mut self,
        formula: &Formula,
        bindings: &[(Variable, Datum)],
        program: &Program,
        environment: &Environment,
        budget: &Budget,
    ) -> Result<(Datum, Cuts)> {
        for (variable, value) in bindings {
            self.variables[variable.0] = Some(value.clone());
        }
        let mut interpreter = Interpreter {
            program,
            environment,
            budget,
            space: self,
            depth: 0,
            trace: CallTrace::default(),
        };
        let value = interpreter.evaluate_formula(formula);
        let cuts = interpreter.trace.cuts;
        for (variable, _) in bindings {
            self.variables[variable.0] = None;
        }
        Ok((value?, cuts))
    }
}

struct Interpreter<'a> {
    program: &'a Program,
    environment: &'a Environment,
    budget: &'a Budget,
    space: &'a mut Workspace,
    /// How many calls are under way.
    depth: usize,
    /// The trace of the innermost call.
    trace: CallTrace,
}

/// What a call has met so far.
#[derive(Clone, Copy, Debug, Default)]
struct CallTrace {
    /// The deepest nesting of calls within the call.
    height: usize,
    cuts: Cuts,
}
