//! Whether each part of a roll gives numbers, names or records, as far as its text tells.
//!
//! It does not depend on the values of knobs, so no turn of one makes a valid roll invalid.

mod calls;
mod checker;
mod comparisons;
mod pools;
mod problem;
mod shape;
mod typos;
mod vocabulary;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use checker::Checker;
pub(crate) use problem::KindProblem;
pub(crate) use shape::Shape;
pub(crate) use vocabulary::Vocabulary;

use super::rules::Rules;
use super::tree::{Expr, ExprKind, Span};
use crate::error::Result;

/// The names and fields of one roll, with the definitions that it uses.
#[derive(Debug, Default)]
pub(crate) struct Kinds {
    pub(crate) names: Vocabulary,
    pub(crate) fields: Vocabulary,
    /// The shape of the whole roll.
    pub(crate) shape: Shape,
    /// The recursive definitions that give records, by index.
    pub(crate) recursive_records: BTreeSet<usize>,
    /// The shape of the subject of each `match`, by the span of that `match`, for messages.
    pub(crate) match_subjects: FxHashMap<Span, Shape>,
}

impl Kinds {
    /// Checks the roll, with the definitions at the indices `used`, and returns its kinds.
    pub(super) fn of(roll: &Expr, used: &BTreeSet<usize>, rules: &Rules) -> Result<Self> {
        let bodies = used.iter().map(|&index| &rules.definitions[index].body);
        let mut names = Vec::new();
        let mut fields = Vec::new();
        for expr in bodies.chain([roll]) {
            expr.for_each(&mut |part| match &part.kind {
                ExprKind::Quoted(name) => names.push(name),
                ExprKind::Record(written) => fields.extend(written.iter().map(|(name, _)| name)),
                ExprKind::Field(_, name) => fields.push(name),
                _ => {}
            });
        }
        if names.is_empty() && fields.is_empty() {
            return Ok(Self::default());
        }
        Checker::check(roll, rules, Vocabulary::of(names), Vocabulary::of(fields))
    }
}
