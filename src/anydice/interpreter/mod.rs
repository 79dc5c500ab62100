//! Evaluating an expression, with the functions that it calls.
//!
//! Each variable has one slot. A call puts aside the values of the variables that it sets, and puts
//! them back when it ends, which gives dynamic scope without any search.

mod calls;
mod expansion;
mod expressions;
mod forecast;
mod memo;
mod results;
mod statements;
mod wheel;

use super::Program;
use super::builtins::Builtin;
use super::cuts::Cuts;
use super::reach::Reaches;
use super::tree::{Formula, PositionOrder, Variable};
use super::value::Value;
use crate::budget::Budget;
use crate::error::Result;
pub(super) use forecast::Forecast;
use forecast::LoopNest;
use memo::Memo;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Settings {
    pub(super) order: PositionOrder,
    pub(super) explode_depth: u64,
    pub(super) max_call_depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Callee {
    Builtin(Builtin),
    /// With an index into the program's functions.
    Function(usize),
}

/// What is in force at one point of the top level. No function can change it.
#[derive(Clone, Debug)]
pub(super) struct Environment {
    /// It goes up with each change.
    pub(super) version: usize,
    pub(super) settings: Settings,
    /// For each signature.
    pub(super) callees: Vec<Option<Callee>>,
}

impl Environment {
    pub(super) fn at_start(program: &Program) -> Self {
        let builtin = |words: &String| Builtin::with_signature(words).map(Callee::Builtin);
        Self {
            version: 0,
            settings: Settings {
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
    memo: Memo,
    variables: Vec<Option<Value>>,
    /// The values that the calls under way have put aside.
    hidden: Vec<Option<Value>>,
    /// For each function.
    recursions: Vec<Recursion>,
    /// If false, nothing is remembered and every roll is listed. The tests compare the two.
    takes_shortcuts: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Recursion {
    under_way: usize,
    /// Since the outermost of those began.
    calls: u32,
}

impl Workspace {
    pub(super) fn new(program: &Program) -> Self {
        Self {
            reaches: Reaches::default(),
            memo: Memo::new(program.signatures.len()),
            variables: vec![None; program.variables.len()],
            hidden: Vec::new(),
            recursions: vec![Recursion::default(); program.functions.len()],
            takes_shortcuts: true,
        }
    }

    #[cfg(test)]
    pub(super) fn without_shortcuts(program: &Program) -> Self {
        Self {
            takes_shortcuts: false,
            ..Self::new(program)
        }
    }

    /// `bindings` must hold every variable that has a value and that the formula can come to read.
    pub(super) fn evaluate(
        &mut self,
        formula: &Formula,
        bindings: &[(Variable, Value)],
        program: &Program,
        environment: &Environment,
        budget: &Budget,
    ) -> Result<(Value, Cuts)> {
        for (variable, value) in bindings {
            self.variables[variable.0] = Some(value.clone());
        }
        let mut interpreter = Interpreter {
            program,
            environment,
            budget,
            space: self,
            depth: 0,
            trace: Trace::default(),
            loops: LoopNest::default(),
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
    /// That of the innermost call.
    trace: Trace,
    loops: LoopNest,
}

/// What a call has met so far.
#[derive(Clone, Copy, Debug, Default)]
struct Trace {
    /// The most calls that were under way within it.
    height: usize,
    cuts: Cuts,
}
