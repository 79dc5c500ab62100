//! Which variables and functions an expression or a function names in its own text.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::tree::{
    ExprForm, FunctionParameter, Instruction, ProgramExpr, ProgramStatement, Signature, Variable,
};

#[derive(Debug, Default)]
pub(super) struct UsedNames {
    /// Both lists ascend, and have no repeats.
    pub(super) variables: Vec<Variable>,
    pub(super) signatures: Vec<Signature>,
    pub(super) has_dice: bool,
    pub(super) nodes: usize,
}

impl UsedNames {
    pub(super) fn of_expr(expr: &ProgramExpr) -> Self {
        let mut uses = Self::default();
        for node in expr.nodes() {
            uses.nodes += 1;
            uses.has_dice |= node.is_dice();
            match node.kind {
                ExprForm::Variable(variable) => uses.variables.push(variable),
                ExprForm::Call(signature, _) => uses.signatures.push(signature),
                _ => {}
            }
        }
        uses.without_repeats()
    }

    /// The names in a function's `body`, less the variables that it surely sets before reading.
    pub(super) fn of_function(parameters: &[FunctionParameter], body: &[ProgramStatement]) -> Self {
        let mut reader = BodyReader::default();
        let variables = parameters.iter().map(|parameter| parameter.variable);
        reader.surely_set.extend(variables);
        reader.read_block(body);
        reader.uses.without_repeats()
    }

    pub(super) fn without_repeats(mut self) -> Self {
        self.variables.sort_unstable();
        self.variables.dedup();
        self.signatures.sort_unstable();
        self.signatures.dedup();
        self
    }
}

#[derive(Default)]
struct BodyReader {
    uses: UsedNames,
    /// The variables that are surely set, in the order in which they were set.
    surely_set: IndexSet<Variable, FxBuildHasher>,
}

impl BodyReader {
    /// Adds the names that an expression uses, less the variables that are surely set by now.
    fn read(&mut self, uses: &UsedNames) {
        let is_open = |variable: &&Variable| !self.surely_set.contains(*variable);
        let open_variables = uses.variables.iter().filter(is_open);
        self.uses.variables.extend(open_variables);
        self.uses.signatures.extend(&uses.signatures);
    }

    /// Adds the names that a block uses, and notes the variables that it surely sets.
    fn read_block(&mut self, block: &[ProgramStatement]) {
        for statement in block {
            match &statement.kind {
                Instruction::Assign(variable, formula) => {
                    self.read(&formula.uses);
                    self.surely_set.insert(*variable);
                }
                Instruction::Result(formula) => self.read(&formula.uses),
                Instruction::Loop(variable, formula, body) => {
                    self.read(&formula.uses);
                    self.read_optional_block(Some(*variable), body);
                }
                Instruction::If(branches, otherwise) => {
                    let mut set_by_blocks = Vec::new();
                    for (condition, body) in branches {
                        self.read(&condition.uses);
                        set_by_blocks.extend(self.read_optional_block(None, body));
                    }
                    set_by_blocks.extend(self.read_optional_block(None, otherwise));
                    // One of the blocks has run, so a variable that each of them sets is set.
                    let set_by_all = set_by_blocks.into_iter().reduce(|a, b| &a & &b);
                    self.surely_set.extend(set_by_all.unwrap_or_default());
                }
                // A function is refused when it reaches one of these.
                Instruction::Output(..)
                | Instruction::Define(_)
                | Instruction::SetOrder(_)
                | Instruction::SetDepth(..) => {}
            }
        }
    }

    /// Reads a block that may not run, so that what it sets counts only within it. Returns those
    /// variables, or `None` if the block has a `result`, so that nothing runs after it.
    fn read_optional_block(
        &mut self,
        loop_variable: Option<Variable>,
        block: &[ProgramStatement],
    ) -> Option<FxHashSet<Variable>> {
        let set_before = self.surely_set.len();
        self.surely_set.extend(loop_variable);
        self.read_block(block);
        let newly_set = self.surely_set.drain(set_before..).collect();
        let is_result =
            |statement: &ProgramStatement| matches!(statement.kind, Instruction::Result(_));
        (!block.iter().any(is_result)).then_some(newly_set)
    }
}
