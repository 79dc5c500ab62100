//! Which variables and functions an expression or a function names in its own text.

use rustc_hash::FxHashSet;

use super::tree::{Expr, ExprKind, Parameter, Signature, Statement, StatementKind, Variable};

#[derive(Debug, Default)]
pub(super) struct UsedNames {
    /// Like `signatures`, ascending and without repeats.
    pub(super) variables: Vec<Variable>,
    pub(super) signatures: Vec<Signature>,
    pub(super) has_dice: bool,
    pub(super) nodes: usize,
}

impl UsedNames {
    pub(super) fn of_expr(expr: &Expr) -> Self {
        let mut uses = Self::default();
        for node in expr.nodes() {
            uses.nodes += 1;
            uses.has_dice |= node.is_dice();
            match node.kind {
                ExprKind::Variable(variable) => uses.variables.push(variable),
                ExprKind::Call(signature, _) => uses.signatures.push(signature),
                _ => {}
            }
        }
        uses.without_repeats()
    }

    /// The names in a function's `body`, less the variables that it surely sets before reading.
    pub(super) fn of_function(parameters: &[Parameter], body: &[Statement]) -> Self {
        let mut reader = BodyReader::default();
        for parameter in parameters {
            reader.mark_set(parameter.variable);
        }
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
    surely_set: FxHashSet<Variable>,
    /// The variables of `surely_set`, in the order in which they were set.
    set_in_order: Vec<Variable>,
}

impl BodyReader {
    fn mark_set(&mut self, variable: Variable) {
        if self.surely_set.insert(variable) {
            self.set_in_order.push(variable);
        }
    }

    fn read(&mut self, uses: &UsedNames) {
        let is_open = |variable: &&Variable| !self.surely_set.contains(variable);
        let open_variables = uses.variables.iter().filter(is_open);
        self.uses.variables.extend(open_variables);
        self.uses.signatures.extend(&uses.signatures);
    }

    fn read_block(&mut self, block: &[Statement]) {
        for statement in block {
            match &statement.kind {
                StatementKind::Assign(variable, formula) => {
                    self.read(&formula.uses);
                    self.mark_set(*variable);
                }
                StatementKind::Result(formula) => self.read(&formula.uses),
                StatementKind::Loop(variable, formula, body) => {
                    self.read(&formula.uses);
                    self.read_optional_block(Some(*variable), body);
                }
                StatementKind::If(branches, otherwise) => {
                    let mut set_by_blocks = Vec::new();
                    for (condition, body) in branches {
                        self.read(&condition.uses);
                        set_by_blocks.extend(self.read_optional_block(None, body));
                    }
                    set_by_blocks.extend(self.read_optional_block(None, otherwise));
                    self.mark_set_in_all(set_by_blocks);
                }
                // A function is refused when it reaches one of these.
                StatementKind::Output(..)
                | StatementKind::Define(_)
                | StatementKind::SetOrder(_)
                | StatementKind::SetDepth(..) => {}
            }
        }
    }

    /// Reads a block that may not run, so that what it sets counts only within it. Returns those
    /// variables, or `None` if the block has a `result`, so that nothing runs after it.
    fn read_optional_block(
        &mut self,
        loop_variable: Option<Variable>,
        block: &[Statement],
    ) -> Option<Vec<Variable>> {
        let set_before = self.set_in_order.len();
        if let Some(variable) = loop_variable {
            self.mark_set(variable);
        }
        self.read_block(block);
        let newly_set = self.set_in_order.split_off(set_before);
        for variable in &newly_set {
            self.surely_set.remove(variable);
        }
        let is_result = |statement: &Statement| matches!(statement.kind, StatementKind::Result(_));
        (!block.iter().any(is_result)).then_some(newly_set)
    }

    /// One of the blocks has run, so a variable that each of them sets is set.
    fn mark_set_in_all(&mut self, set_by_blocks: Vec<Vec<Variable>>) {
        let sets = set_by_blocks.into_iter().map(FxHashSet::from_iter);
        for variable in sets.reduce(|a, b| &a & &b).unwrap_or_default() {
            self.mark_set(variable);
        }
    }
}
