//! The kinds of calls of definitions.
//!
//! A definition is checked once for each list of shapes that it is called with. A recursive call
//! gives what has been found so far, and the whole check is repeated until that no longer grows.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checker::{Checker, MemberShape, at};
use super::problem::KindProblem;
use super::shape::Shape;
use crate::error::{Error, Result};
use crate::notation::tree::{Call, Expr};

/// A definition's index, with the members of its arguments.
type CallCase = (usize, Vec<MemberShape>);

#[derive(Default)]
pub(super) struct CallCases {
    /// What each case has been found to give, in any pass.
    results: FxHashMap<CallCase, MemberShape>,
    /// The cases that the present pass has met.
    checked: FxHashSet<CallCase>,
    /// Whether the present pass has changed the result of a recursive definition.
    pub(super) has_grown: bool,
}

impl CallCases {
    pub(super) fn start_pass(&mut self) {
        self.checked.clear();
        self.has_grown = false;
    }
}

impl<'a> Checker<'a> {
    /// Checks a call, and returns what its result can be. `expr` is the whole call.
    pub(super) fn call(&mut self, call: &'a Call, expr: &Expr) -> Result<MemberShape> {
        let mut arguments = Vec::new();
        for argument in &call.arguments {
            arguments.push(self.members(argument)?);
        }
        let case = (call.definition, arguments);
        if self.cases.checked.insert(case.clone()) {
            self.check_case(&case)
                .map_err(|error| error.in_call(expr.span.clone()))?;
        }
        let result = self.cases.results[&case].clone();
        // What the body takes from its parameters is the caller's own.
        let passes_parameter = case.1.iter().any(|argument| argument.is_of_parameter);
        Ok(MemberShape {
            is_of_parameter: passes_parameter && result.is_of_parameter,
            ..result
        })
    }

    /// Checks a definition's body for one case, and widens the case's result by what it gives.
    fn check_case(&mut self, case: &CallCase) -> Result<()> {
        let definition = &self.rules.definitions[case.0];
        let entry = self.cases.results.entry(case.clone());
        let earlier = entry.or_insert(MemberShape::one(Shape::Never)).clone();
        let parameters = definition.parameters.iter().zip(&case.1);
        let scope = parameters.map(|(parameter, argument)| {
            let members = MemberShape {
                is_of_parameter: true,
                ..argument.clone()
            };
            (parameter.name.as_str(), members)
        });
        let outer = std::mem::replace(&mut self.scope, scope.collect());
        let found = self.members(&definition.body)?;
        self.scope = outer;
        let result = self.either(earlier.clone(), found);
        let result = result.map_err(at(&definition.body))?;
        self.cases.has_grown |= definition.summary.is_recursive && result != earlier;
        self.cases.results.insert(case.clone(), result);
        Ok(())
    }

    /// The recursive definitions that give records. Refuses one that also gives anything else.
    pub(super) fn recursive_records(&self) -> Result<BTreeSet<usize>> {
        let giving = |is_wanted: fn(&Shape) -> bool| -> BTreeSet<usize> {
            let cases = self.cases.checked.iter();
            let cases = cases.filter(|case| is_wanted(&self.cases.results[case].shape));
            let indices = cases.map(|&(index, _)| index);
            indices
                .filter(|&index| self.rules.definitions[index].summary.is_recursive)
                .collect()
        };
        let records = giving(|shape| matches!(shape, Shape::Record(_)));
        let others =
            giving(|shape| matches!(shape, Shape::Number | Shape::TrueOrFalse | Shape::Name(_)));
        if let Some(&index) = records.intersection(&others).next() {
            let definition = &self.rules.definitions[index];
            let problem = KindProblem::MixedRecursion(definition.name.clone());
            return Err(Error::from(problem).at(definition.name_span.clone()));
        }
        Ok(records)
    }
}
