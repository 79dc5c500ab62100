//! Statements that give an output again, whatever the variables before them hold.

use rustc_hash::FxHashMap;

use super::Output;
use super::deferred::{TopLevelValue, with_dependencies};
use super::name::value_text;

/// A longer replay is more than anyone would want to see added to a program.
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
                    // A sequence that is cut off makes the text too long in any case.
                    let literal = value_text(value, MAX_REPLAY_BYTES);
                    text += &format!("{}: {literal}  ", program.name_of(*variable));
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
