//! The knobs and definitions of a sheet, which hold for all its rolls.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::kinds::Kinds;
use super::summary::Summary;
use super::tree::{Expr, Span, ValueRange};
use crate::error::Result;

/// A name with the value that a `for` or `--for` gives it, for one roll.
pub(crate) type Setting = (String, i64);
pub(super) type Names = BTreeMap<String, Declared>;

/// What a name means throughout a sheet.
#[derive(Debug)]
pub(super) enum Declared {
    /// With its index among the knobs.
    Knob(usize),
    /// No statement declares it, and every roll has a setting for it.
    FromOutside,
    Definition {
        index: usize,
        parameters: Vec<Parameter>,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub(super) names: Names,
    /// These two are in the order of the source.
    pub(crate) knobs: Vec<Knob>,
    pub(crate) definitions: Vec<Definition>,
}

#[derive(Debug)]
pub(crate) struct Knob {
    pub(crate) name: String,
    pub(crate) value: i64,
    /// Where the value is written, with its sign.
    pub(crate) value_span: Span,
    /// What follows its `in`. It is empty if there is none.
    pub(crate) values: Vec<ValueRange>,
}

#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) name_span: Span,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) body: Expr,
    pub(crate) summary: Summary,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    /// Whether its argument is rolled again at each use.
    pub(crate) is_fresh: bool,
}

/// What the knobs and calls of one roll refer to.
#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub(crate) rules: Arc<Rules>,
    /// Each name once. They override knobs.
    pub(crate) settings: Vec<Setting>,
    /// Filled in by [`Self::for_roll`].
    pub(crate) kinds: Arc<Kinds>,
}

impl Rules {
    /// The index of the knob that a statement declares with this name.
    pub(crate) fn knob_index(&self, name: &str) -> Option<usize> {
        match self.names.get(name)? {
            Declared::Knob(index) => Some(*index),
            Declared::FromOutside | Declared::Definition { .. } => None,
        }
    }
}

impl Context {
    /// With the names and the fields of a roll, unless that uses them wrongly.
    pub(crate) fn for_roll(&self, expr: &Expr) -> Result<Self> {
        Ok(Self {
            kinds: Arc::new(Kinds::of(expr, &self.rules)?),
            ..self.clone()
        })
    }

    pub(super) fn setting(&self, name: &str) -> Option<i64> {
        value_of_setting(&self.settings, name)
    }

    /// The value of an [`ExprKind::Knob`](super::tree::ExprKind::Knob).
    pub(crate) fn value_of(&self, name: &str) -> i64 {
        self.setting(name).unwrap_or_else(|| {
            let index = self.rules.knob_index(name);
            self.rules.knobs[index.expect("a name from outside has a setting")].value
        })
    }
}

pub(crate) fn value_of_setting(settings: &[Setting], name: &str) -> Option<i64> {
    let (_, value) = settings.iter().find(|(set, _)| set == name)?;
    Some(*value)
}

/// Such as `n=3 f=6`. `None` if there are no settings.
pub(crate) fn settings_text(settings: &[Setting]) -> Option<String> {
    let texts = settings
        .iter()
        .map(|(name, value)| format!("{name}={value}"));
    (!settings.is_empty()).then(|| Vec::from_iter(texts).join(" "))
}
