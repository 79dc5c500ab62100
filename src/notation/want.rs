//! The odds that a roll should have, as its `want` gives them. They change no odds.

use std::sync::Arc;

use super::problem::SyntaxProblem;
use super::rules::Context;
use super::tree::{Expr, ExprKind, Span};
use crate::distribution::Distribution;
use crate::error::{Cause, Error, ErrorKind, Result};

#[derive(Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) struct Want {
    /// The whole clause in the source, with the word `want`.
    pub(crate) span: Span,
    pub(crate) form: WantForm,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) enum WantForm {
    /// Chances, a mean or a standard deviation. There is at least one figure.
    Figures(Vec<WantedFigure>),
    /// The cumulative curve of another roll of numbers.
    Curve(ExprInContext),
    /// The chances that another roll gives these outcomes, which are names, or true.
    SameChances(ExprInContext, Vec<SharedOutcome>),
}

#[derive(Debug)]
pub(crate) struct WantedFigure {
    /// The key as people read it: `miss`, `15..` or `mean`.
    pub(crate) label: Arc<str>,
    pub(crate) key: WantKey,
    /// A chance is from 0 to 1.
    pub(crate) value: f64,
}

#[derive(Debug)]
pub(crate) enum WantKey {
    /// The chance of these ranges of values. A name's value is its index among the roll's names.
    Values(Vec<[RangeEnd; 2]>),
    /// The chance of the values that no other key has.
    Otherwise,
    Mean,
    Deviation,
}

/// An outcome, with its value in the roll and in the wanted roll, which may never give it.
#[derive(Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) struct SharedOutcome {
    pub(crate) label: Arc<str>,
    pub(crate) value: i64,
    pub(crate) wanted_value: Option<i64>,
}

/// An expression that is computed apart from any roll.
#[derive(Debug)]
pub(crate) struct ExprInContext {
    pub(crate) expr: Expr,
    pub(crate) context: Context,
}

#[derive(Debug)]
pub(crate) enum RangeEnd {
    Known(i64),
    /// A number without dice, which may follow a knob.
    Computed(Box<ExprInContext>),
}

impl RangeEnd {
    /// The end that `expr` gives. Fails if it rolls dice. A plain number needs no `context`.
    pub(crate) fn new(expr: &Expr, context: impl FnOnce() -> Context) -> Result<Self> {
        let context = match expr.kind {
            ExprKind::Number(number) => return Ok(Self::Known(number)),
            ExprKind::Truth(truth) => return Ok(Self::Known(truth.into())),
            _ => context(),
        };
        if context.rules.rolls_dice(expr) {
            return Err(dice_in_end(expr));
        }
        let (expr, context) = (expr.clone(), context.for_roll(expr)?);
        Ok(Self::Computed(Box::new(ExprInContext { expr, context })))
    }

    /// The number. If it is not known, `compute` gives its distribution.
    pub(crate) fn value<'a>(
        &'a self,
        compute: impl FnOnce(&'a ExprInContext) -> Result<Distribution>,
    ) -> Result<i64> {
        match self {
            Self::Known(value) => Ok(*value),
            Self::Computed(end) => compute(end)?
                .as_sure()
                .ok_or_else(|| dice_in_end(&end.expr)),
        }
    }

    pub(crate) fn known(&self) -> Option<i64> {
        match self {
            Self::Known(value) => Some(*value),
            Self::Computed(_) => None,
        }
    }

    pub(crate) fn computed(&self) -> Option<&ExprInContext> {
        match self {
            Self::Known(_) => None,
            Self::Computed(end) => Some(end),
        }
    }
}

fn dice_in_end(end: &Expr) -> Error {
    Error::from(SyntaxProblem::RollsDice).at(end.span.clone())
}

/// What can be wrong with a `want`.
#[derive(Clone, Debug, thiserror::Error)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) enum WantProblem {
    #[error(
        "`want` takes a chance, as in `want 65%`; figures, as in `want {{ 10..: 50%, mean: 9 }}`; \
         or a roll with dice, as in `want d20 + 5`"
    )]
    NoForm,
    #[error("wanted figures stand in braces")]
    NoBraces,
    #[error("this roll gives records; `want` follows one field of them, as in `r.hits`")]
    OfRecords,
    #[error(
        "this roll is not true or false, so say which outcomes should have this chance, as in \
         `want {{ {0}: 65% }}`"
    )]
    ChanceOfWhat(String),
    #[error("a wanted chance is a percentage, a decimal or a fraction: `25%`, `0.25` or `1/4`")]
    NoChance,
    #[error("a chance cannot be over 100%")]
    ChanceTooHigh,
    #[error("these chances make {0}%, and cannot make more than 100%")]
    TotalTooHigh(String),
    #[error("`{0}` is wanted twice")]
    Twice(String),
    #[error("this roll never gives \"{name}\"; it can give {possible}")]
    ImpossibleName { name: String, possible: String },
    #[error("this roll gives {own}, so it cannot have the odds of {wanted}")]
    OtherKind {
        own: &'static str,
        wanted: &'static str,
    },
    #[error("a wanted name is written out, as in `\"hit\": 50%`")]
    ComputedName,
    #[error("names have no mean and no standard deviation")]
    MeanOfNames,
    #[error("a standard deviation cannot be negative")]
    NegativeDeviation,
    #[error("the {0} of this roll does not settle, so it has no gap to a wanted one")]
    Unsettled(&'static str),
}

impl Cause for WantProblem {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Invalid
    }
}
