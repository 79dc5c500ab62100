//! Statements that give an output again, whatever the variables before them hold.

use rustc_hash::FxHashMap;

use super::Output;
use super::deferred::{TopLevelValue, with_dependencies};
use super::value::Value;

/// More than anyone would want to see added to a program.
const MAX_REPLAY_BYTES: usize = 4096;

impl Output {
    /// Statements that set the variables that the output reads, and end in its `output`, unnamed.
    /// They rely on the functions and settings being as they were. `None` if too long.
    pub(crate) fn replay(&self) -> Option<String> {
        let program = &self.run.program;
        let all = &self.run.deferred;
        let steps = with_dependencies(self.listed().deferred_index, all, |_| false);
        let mut targets = FxHashMap::default();
        for (variable, binding) in steps.iter().flat_map(|&index| &all[index].inputs) {
            if let TopLevelValue::Deferred(index) = binding {
                targets.insert(*index, *variable);
            }
        }

        let mut text = String::new();
        let mut known = FxHashMap::default();
        for index in steps {
            for (variable, binding) in &all[index].inputs {
                if let TopLevelValue::Known(value) = binding
                    && known.insert(*variable, value) != Some(value)
                {
                    text += &format!("{}: {}  ", program.name_of(*variable), literal(value)?);
                }
            }
            let expr = &program.source[all[index].formula.expr.span.clone()];
            text += &match targets.get(&index) {
                Some(variable) => {
                    known.remove(variable);
                    format!("{}: {expr}  ", program.name_of(*variable))
                }
                None => format!("output {expr}"),
            };
            if text.len() > MAX_REPLAY_BYTES {
                return None;
            }
        }
        Some(text)
    }
}

fn literal(value: &Value) -> Option<String> {
    match value {
        Value::Number(number) => Some(number.to_string()),
        Value::Sequence(sequence) if sequence.len() < MAX_REPLAY_BYTES as u64 => {
            let members = sequence.members().ok()?.iter().map(i64::to_string);
            Some(format!("{{{}}}", Vec::from_iter(members).join(", ")))
        }
        Value::Sequence(_) | Value::Dice(_) => None,
    }
}
