//! What a call can depend on. Scope is dynamic, so that includes all that its callees read.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::tree::Signature;
use super::uses::UsedNames;
use crate::budget::{Budget, Lease};
use crate::error::Result;

pub(super) const WORK_PER_NAME: f64 = 30.0;

/// A cache of each signature's reach. An entry covers all definitions of the signature.
#[derive(Debug, Default)]
pub(super) struct Reaches(FxHashMap<Signature, (Arc<UsedNames>, Lease)>);

impl Reaches {
    /// The reach of `signature`: the variables that a call may read from its caller, and the
    /// signatures that it may call, directly or not, including its own.
    pub(super) fn of(
        &mut self,
        signature: Signature,
        program: &Program,
        budget: &Budget,
    ) -> Result<Arc<UsedNames>> {
        if let Some((reach, _)) = self.0.get(&signature) {
            return Ok(Arc::clone(reach));
        }
        let reach = Arc::new(find_reach(signature, program, budget)?);
        let bytes = size_of_val(&reach.variables[..]) + size_of_val(&reach.signatures[..]);
        let lease = budget.lease(bytes as f64)?;
        self.0.insert(signature, (Arc::clone(&reach), lease));
        Ok(reach)
    }
}

/// The uncached part of [`Reaches::of`]: a search through the functions that `start` may call.
fn find_reach(start: Signature, program: &Program, budget: &Budget) -> Result<UsedNames> {
    let functions = |signature: Signature| {
        let indices = program.definitions[signature.0].iter();
        indices.map(|&index| &program.functions[index])
    };
    let mut reach = UsedNames::default();
    let mut seen = FxHashSet::from_iter([start]);
    let mut waiting = vec![start];
    while let Some(signature) = waiting.pop() {
        reach.signatures.push(signature);
        for function in functions(signature) {
            let uses = &function.uses;
            let names = 1 + uses.variables.len() + uses.signatures.len();
            budget.spend(WORK_PER_NAME * names as f64)?;
            reach.variables.extend(&uses.variables);
            waiting.extend(uses.signatures.iter().filter(|&&next| seen.insert(next)));
        }
    }
    // A parameter hides the caller's variable from every callee.
    if let [only] = program.definitions[start.0][..] {
        let parameters = program.functions[only].parameters.iter();
        let hidden = FxHashSet::from_iter(parameters.map(|parameter| parameter.variable));
        reach
            .variables
            .retain(|variable| !hidden.contains(variable));
    }
    reach = reach.without_repeats();
    reach.variables.shrink_to_fit();
    Ok(reach)
}
