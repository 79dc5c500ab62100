//! The knobs and definitions of a sheet, which hold for all its rolls.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::kinds::{Kinds, Shape};
use super::problem::SheetProblem;
use super::summary::Summary;
use super::tree::{Expr, Span, ValueRange};
use crate::error::{Error, Result};

/// A knob's name with one value, such as `n=3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub(crate) name: String,
    pub(crate) value: i64,
    pub(crate) kind: SettingKind,
}

/// How the value of a setting is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SettingKind {
    Number,
    /// `true` for 1, and `false` for 0.
    Switch,
    /// A quoted name from a `for`. The setting's number means nothing.
    Name(String),
}

impl Setting {
    pub(crate) fn new(name: &str, value: i64) -> Self {
        Self {
            name: name.to_owned(),
            value,
            kind: SettingKind::Number,
        }
    }

    /// The setting of a knob that is true or false if `is_switch`, unless `value` is neither.
    pub(crate) fn of_knob(name: &str, value: i64, is_switch: bool) -> Self {
        let mut setting = Self::new(name, value);
        if is_switch && matches!(value, 0 | 1) {
            setting.kind = SettingKind::Switch;
        }
        setting
    }

    /// The value as a label has it: `3`, `true` or `axe`.
    pub(crate) fn value_text(&self) -> String {
        match &self.kind {
            SettingKind::Number => self.value.to_string(),
            SettingKind::Switch => (self.value != 0).to_string(),
            SettingKind::Name(name) => name.clone(),
        }
    }
}

#[cfg(feature = "screen")]
impl Setting {
    /// The value in the notation, in which a name has quotes.
    pub(crate) fn value_notation(&self) -> String {
        match &self.kind {
            SettingKind::Name(name) => format!("\"{name}\""),
            SettingKind::Number | SettingKind::Switch => self.value_text(),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.value_text())
    }
}

pub(super) type Names = BTreeMap<String, Declared>;

/// What a name means throughout a sheet.
#[derive(Debug)]
pub(super) enum Declared {
    /// A knob, by its index in [`Rules::knobs`].
    Knob(usize),
    /// A knob that no statement declares. `--for` gives every roll a value for it.
    FromOutside,
    /// A knob that no statement declares. Only the rolls whose `for` names it have a value for it.
    FromFor,
    Definition {
        index: usize,
        parameters: Vec<Parameter>,
    },
}

/// A sheet's knobs and definitions, each in the order of the source.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub(super) names: Names,
    pub(crate) knobs: Vec<Knob>,
    pub(crate) definitions: Vec<Definition>,
}

#[derive(Debug)]
pub(crate) struct Knob {
    pub(crate) name: String,
    pub(crate) value: i64,
    /// Whether the value is written as `true` or `false`.
    pub(crate) is_switch: bool,
    /// Where the value is written, with its sign.
    pub(crate) value_span: Span,
    /// The values after the knob's `in`. Empty if it has no `in`.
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
    /// Whether the argument is rolled again at each use of the parameter.
    pub(crate) is_fresh: bool,
}

/// What the knobs and calls of one roll refer to.
#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub(crate) rules: Arc<Rules>,
    /// The settings of this roll, each name once. They override the sheet's own values.
    pub(crate) settings: Vec<Setting>,
    /// The roll's quoted names and record fields. Empty until [`Self::for_roll`] fills it in.
    pub(crate) kinds: Arc<Kinds>,
}

impl Rules {
    /// The index of the knob called `name`. `None` unless a statement declares that knob.
    pub(crate) fn knob_index(&self, name: &str) -> Option<usize> {
        match self.names.get(name)? {
            Declared::Knob(index) => Some(*index),
            Declared::FromOutside | Declared::FromFor | Declared::Definition { .. } => None,
        }
    }

    /// Whether a knob of this name is declared as `true` or `false`.
    pub(crate) fn is_switch(&self, name: &str) -> bool {
        (self.knob_index(name)).is_some_and(|index| self.knobs[index].is_switch)
    }
}

impl Context {
    /// A copy with the [`Kinds`] of `expr`. Fails if `expr` misuses a quoted name or a record, or
    /// needs a value that only the `for` of another line gives.
    pub(crate) fn for_roll(&self, expr: &Expr) -> Result<Self> {
        let uses = self.rules.used_by(expr);
        for name in uses.knobs {
            if !matches!(self.rules.names.get(&name), Some(Declared::FromFor)) {
                continue;
            }
            let problem = match self.settings.iter().find(|it| it.name == name) {
                None => SheetProblem::OnlyInOtherFor(name),
                Some(Setting {
                    kind: SettingKind::Name(_),
                    ..
                }) => SheetProblem::NameInDefinition(name),
                Some(_) => continue,
            };
            return Err(Error::from(problem).at(expr.span.clone()));
        }
        Ok(Self {
            kinds: Arc::new(Kinds::of(expr, &uses.definitions, &self.rules)?),
            ..self.clone()
        })
    }

    /// Whether `roll`, for which [`Self::for_roll`] made this context, is true or false.
    pub(crate) fn is_true_or_false(&self, roll: &Expr) -> bool {
        // Only the shape knows what a field holds, and only a roll with names or fields has one.
        self.kinds.shape == Shape::TrueOrFalse || self.rules.is_true_or_false(roll)
    }

    /// The value that a `for` or a `--for` gives `name`, if one does.
    pub(super) fn setting(&self, name: &str) -> Option<i64> {
        value_of_setting(&self.settings, name)
    }

    /// The value of the knob `name`: from a `for` or a `--for`, or else as the sheet declares it.
    pub(crate) fn value_of(&self, name: &str) -> i64 {
        self.setting(name).unwrap_or_else(|| {
            let index = self.rules.knob_index(name);
            self.rules.knobs[index.expect("a name from outside has a setting")].value
        })
    }
}

pub(crate) fn value_of_setting(settings: &[Setting], name: &str) -> Option<i64> {
    Some(settings.iter().find(|setting| setting.name == name)?.value)
}

/// Settings as text, such as `n=3 f=6`. `None` if there are none.
pub(crate) fn settings_text(settings: &[Setting]) -> Option<String> {
    let texts = settings.iter().map(Setting::to_string);
    (!settings.is_empty()).then(|| Vec::from_iter(texts).join(" "))
}
