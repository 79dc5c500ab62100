//! Moving an `if` on a die into a function, which runs for each of the die's numbers.

use super::Repair;
use crate::anydice::Program;
use crate::anydice::tree::{Function, Instruction, ProgramStatement, Variable};
use crate::text::Span;

const IN_A_FUNCTION: &str = "run it for each number, in a function";
/// The parameter's name when the dice are written in the condition, as in `if d6 > 3`.
const CONDITION: &str = "HOLDS";

/// The repair for the `if` at `statement`, whose `condition` reads the `dice_variables`.
pub(super) fn repair(
    source: &str,
    statement: &Span,
    condition: &Span,
    dice_variables: &[String],
) -> Option<Repair> {
    let program = Program::parse(source).ok()?;
    let helper = Helper::new(&program, condition, dice_variables);
    let is_at_fault = |other: &&ProgramStatement| other.span == *statement;
    if let Some(found) = ProgramStatement::all_in(&program.statements).find(is_at_fault) {
        return at_top_level(&program, found, helper);
    }
    let mut functions = program.functions.iter();
    let function = functions.find(|function| function.span.contains(&statement.start))?;
    make_parameters_numbers(&program, function, dice_variables).or_else(|| {
        // The rest of the function becomes the helper, which sees its variables.
        function.body.iter().find(is_at_fault)?;
        let split = format!("result: {} }} {} ", helper.call, helper.head);
        let mut edits = vec![(statement.start..statement.start, split)];
        edits.extend(helper.edit_of_condition);
        Some(Repair {
            edits,
            meaning: IN_A_FUNCTION,
        })
    })
}

/// A new function that takes the dice as numbers.
struct Helper {
    /// The definition's text up to its opening brace.
    head: String,
    call: String,
    edit_of_condition: Option<(Span, String)>,
}

impl Helper {
    /// A helper with an unused name. It takes the `dice_variables`, or without any the condition.
    fn new(program: &Program, condition: &Span, dice_variables: &[String]) -> Self {
        let mut name = "check".to_owned();
        while program
            .signatures
            .iter()
            .any(|words| words.starts_with(&name))
        {
            name += " again";
        }
        if dice_variables.is_empty() {
            return Self {
                head: format!("function: {name} {CONDITION}:n {{"),
                call: format!("[{name} {}]", &program.source[condition.clone()]),
                edit_of_condition: Some((condition.clone(), CONDITION.to_owned())),
            };
        }
        Self {
            head: format!("function: {name} {}:n {{", dice_variables.join(":n ")),
            call: format!("[{name} {}]", dice_variables.join(" ")),
            edit_of_condition: None,
        }
    }
}

/// Gives the parameters in `dice_variables` the type `:n` (number), so that `function` runs once
/// for each outcome. `None` if one of those variables is no parameter, or is assigned to.
fn make_parameters_numbers(
    program: &Program,
    function: &Function,
    dice_variables: &[String],
) -> Option<Repair> {
    let mut edits = Vec::new();
    for parameter in &function.parameters {
        let name = program.name_of(parameter.variable);
        let mut targets =
            ProgramStatement::all_in(&function.body).filter_map(ProgramStatement::target);
        if dice_variables.iter().any(|other| other == name)
            && !targets.any(|target| target == parameter.variable)
        {
            edits.push((parameter.span.clone(), format!("{name}:n")));
        }
    }
    (!edits.is_empty() && edits.len() == dice_variables.len()).then_some(Repair {
        edits,
        meaning: "run the function for each number",
    })
}

/// Wraps a top-level `if` in `helper`, if each branch is one output, or all set one variable.
fn at_top_level(program: &Program, statement: &ProgramStatement, helper: Helper) -> Option<Repair> {
    let mut edits = vec![(
        statement.span.start..statement.span.start,
        helper.head + " ",
    )];
    edits.extend(helper.edit_of_condition);
    let mut targets: Vec<Option<Variable>> = Vec::new();
    let mut has_gap = false;
    for inner in ProgramStatement::all_in(std::slice::from_ref(statement)) {
        let formula = match &inner.kind {
            Instruction::If(branches, otherwise) => {
                let mut blocks = branches.iter().map(|(_, block)| block).chain([otherwise]);
                has_gap |= blocks.clone().any(Vec::is_empty);
                if blocks.any(|block| block.len() > 1) {
                    return None;
                }
                continue;
            }
            Instruction::Output(formula, _) | Instruction::Assign(_, formula) => formula,
            _ => return None,
        };
        targets.push(inner.target());
        let expr = &program.source[formula.expr.span.clone()];
        edits.push((inner.span.clone(), format!("result: {expr}")));
    }
    targets.dedup();
    let (otherwise, start) = match targets[..] {
        [None] => ("0", "output".to_owned()),
        [Some(variable)] => (
            program.name_of(variable),
            format!("{}:", program.name_of(variable)),
        ),
        _ => return None,
    };
    let last_result = if has_gap {
        format!(" result: {otherwise}")
    } else {
        String::new()
    };
    let end = statement.span.end;
    edits.push((
        end..end,
        format!("{last_result} }} {start} {}", helper.call),
    ));
    edits.sort_by_key(|(span, _)| span.start);
    Some(Repair {
        edits,
        meaning: IN_A_FUNCTION,
    })
}
