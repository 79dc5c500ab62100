//! What can go wrong with dice, in whatever language they were written.

use crate::error::{Cause, ErrorKind};

#[derive(Clone, Debug, thiserror::Error)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum DiceProblem {
    #[error("too large: a value passes the limit of ±9007199254740991")]
    Overflow,
    #[error("this can divide by zero")]
    DivisionByZero,
    #[error("this exponent can be negative, and outcomes are whole numbers")]
    NegativeExponent,
    #[error("a die needs at least one face")]
    NoFaces,
    #[error("there is no die left to remove")]
    NoDice,
    #[error("every face is rerolled, so the rolling never ends")]
    EndlessReroll,
    #[error("every face explodes, so the rolling never ends")]
    EndlessExplosion,
    #[error("this can draw {drawn} cards, and the deck has only {cards}")]
    TooFewCards { drawn: u64, cards: String },
    #[error("this roll is never above 0, so it never reaches the total")]
    NeverReached,
    #[error("the condition after `given` is never true")]
    NeverTrue,
    #[error(
        "too much work: this method would take about {} steps, which passes the work limit",
        power_of_ten(*.log10)
    )]
    TooManySteps { log10: f64 },
    #[error("too deep: the limit for recursion is {0} dice")]
    RecursionTooDeep(u64),
    #[error("too long: the limit for listing a roll is {0} dice")]
    TooManyToList(u64),
    #[error("too long: these dice have too many gaps between their sums to list their throws")]
    TooManyGapsToList,
}

impl Cause for DiceProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManySteps { .. } => ErrorKind::OverBudget,
            Self::Overflow
            | Self::RecursionTooDeep(_)
            | Self::TooManyToList(_)
            | Self::TooManyGapsToList => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        }
    }
}

/// The number whose logarithm is `log10`, written like `2.1e30`.
fn power_of_ten(log10: f64) -> String {
    format!(
        "{:.1}e{}",
        (10f64.powf(log10.fract()) * 10.0).floor() / 10.0,
        log10.trunc()
    )
}
