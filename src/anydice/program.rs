//! A parsed program, with its knobs.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::ProgramProblem;
use super::builtins::ProgramBuiltin;
use super::parser;
use super::tree::{
    ExprForm, Formula, Function, Instruction, ProgramStatement, Signature, Variable,
};
use crate::error::{Error, Result};
use crate::slips;
use crate::text::Span;

type NameSet = IndexSet<String, FxBuildHasher>;

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(crate) source: Arc<str>,
    /// The knobs, in the order of the source.
    pub(crate) knobs: Vec<ProgramKnob>,
    pub(super) statements: Vec<ProgramStatement>,
    pub(super) functions: Vec<Function>,
    pub(super) variables: NameSet,
    /// Each function's words, with `?` for a parameter, as in `highest ? of ?`.
    pub(super) signatures: NameSet,
    /// The indices of the functions that have each signature.
    pub(super) definitions: Vec<Vec<usize>>,
}

/// A variable that is first set to a plain number, outside any block. One that is later made from
/// itself, as a running total is, is no knob.
#[derive(Debug)]
pub(crate) struct ProgramKnob {
    /// The variable's name, in lower case.
    pub(crate) name: String,
    pub(crate) value: i64,
    pub(crate) value_span: Span,
}

impl Program {
    pub(crate) fn parse(source: &str) -> Result<Self> {
        Self::parse_part(&source.into(), 0..source.len())
    }

    /// Parses one `part` of a source that is otherwise in another language.
    pub(crate) fn parse_part(source: &Arc<str>, part: Span) -> Result<Self> {
        let mut program = Self::default();
        parser::parse(source, part, &mut program)?;
        program.source = Arc::clone(source);
        program.knobs = find_knobs(&program.statements, &program.variables);
        program.definitions = vec![Vec::new(); program.signatures.len()];
        for (index, function) in program.functions.iter().enumerate() {
            program.definitions[function.signature.0].push(index);
        }
        Ok(program)
    }

    pub(crate) fn has_output_statement(&self) -> bool {
        ProgramStatement::all_in(&self.statements)
            .any(|statement| matches!(statement.kind, Instruction::Output(..)))
    }

    /// Whether the program is nothing but `output`s without names.
    pub(crate) fn has_only_bare_outputs(&self) -> bool {
        let mut statements = self.statements.iter();
        statements.all(|statement| matches!(statement.kind, Instruction::Output(_, None)))
    }

    /// Whether the top level reads a variable that it never sets, as `4dF` does.
    pub(crate) fn has_unset_variables(&self) -> bool {
        let top_level = || ProgramStatement::all_in(&self.statements);
        let set_variables = FxHashSet::from_iter(top_level().filter_map(ProgramStatement::target));
        top_level().any(|statement| {
            let (Instruction::Output(formula, _) | Instruction::Assign(_, formula)) =
                &statement.kind
            else {
                return false;
            };
            let mut variables = formula.uses.variables.iter();
            variables.any(|variable| !set_variables.contains(variable))
        })
    }

    pub(super) fn name_of(&self, variable: Variable) -> &str {
        &self.variables[variable.0]
    }

    /// The error for a variable without a value, with a similar name if there is one.
    pub(super) fn unset_variable(&self, variable: Variable, span: Span) -> Error {
        let name = self.name_of(variable);
        let error = ProgramProblem::UnsetVariable(name.to_owned()).at(span);
        let others = self.variables.iter().map(String::as_str);
        match slips::nearest(name, others.filter(|&other| other != name)) {
            Some(meant) if name.len() > 2 => error.with_advice(format!("did you mean {meant}?")),
            _ => error,
        }
    }

    /// The error for a call of a function that is not defined, with advice on what was meant.
    pub(super) fn unknown_function(&self, signature: Signature, span: Span) -> Error {
        let words = &self.signatures[signature.0];
        if words == "?" {
            return ProgramProblem::BracketsAsGrouping.at(span);
        }
        let error = ProgramProblem::UnknownFunction(words.clone()).at(span);
        if !self.definitions[signature.0].is_empty() {
            return error.with_advice("it is defined only further down".to_owned());
        }
        let defined = self.functions.iter();
        let defined = defined.map(|function| self.signatures[function.signature.0].as_str());
        match slips::nearest(words, defined.chain(ProgramBuiltin::signatures())) {
            Some(meant) => error.with_advice(format!("did you mean [{meant}]?")),
            None => error,
        }
    }

    /// The error for the condition of an `if` that has given dice.
    pub(super) fn if_on_dice(
        &self,
        statement: &ProgramStatement,
        condition: &Formula,
        holds_dice: impl Fn(Variable) -> bool,
    ) -> Error {
        let mut dice_variables = NameSet::default();
        for node in condition.expr.nodes() {
            if let ExprForm::Variable(variable) = node.kind
                && holds_dice(variable)
            {
                dice_variables.insert(self.name_of(variable).to_owned());
            }
        }
        let problem = ProgramProblem::IfOnDice {
            dice_variables: dice_variables.into_iter().collect(),
            statement: statement.span.clone(),
        };
        problem.at(condition.expr.span.clone())
    }
}

/// The variables that are [knobs](ProgramKnob), in the order of the source.
fn find_knobs(statements: &[ProgramStatement], names: &NameSet) -> Vec<ProgramKnob> {
    let running_total = |statement: &ProgramStatement| match &statement.kind {
        Instruction::Assign(variable, formula) => {
            let reads_itself = formula.uses.variables.binary_search(variable).is_ok();
            reads_itself.then_some(*variable)
        }
        _ => None,
    };
    let mut ruled_out =
        FxHashSet::from_iter(ProgramStatement::all_in(statements).filter_map(running_total));
    let mut knobs = Vec::new();
    for statement in statements {
        if let Instruction::Assign(variable, formula) = &statement.kind
            && let Some(value) = formula.expr.as_number()
            && !ruled_out.contains(variable)
        {
            knobs.push(ProgramKnob {
                name: names[variable.0].to_lowercase(),
                value,
                value_span: formula.expr.span.clone(),
            });
        }
        let within = ProgramStatement::all_in(std::slice::from_ref(statement));
        ruled_out.extend(within.filter_map(ProgramStatement::target));
    }
    knobs
}
