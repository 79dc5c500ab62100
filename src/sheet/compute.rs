//! Computes a roll's outcomes, in either language, and checks any average that its text states.

use super::Roll;
use super::roll::Body;
use crate::anydice::ProgramProblem;
use crate::budget::Budget;
use crate::count::{self, DivEuclid, Signed};
use crate::distribution::settling::Settled;
use crate::distribution::{Distribution, Outcomes};
use crate::error::{Error, Result};
use crate::eval::{self, Cache};
use crate::notation::kinds::KindProblem;
use crate::notation::problem::SyntaxProblem;
use crate::notation::rules::{Context, settings_text};
use crate::notation::tree::{Expr, Span};
use crate::notation::{ParsedRoll, StatedAverage, cheaper_forms};

impl Roll {
    /// Computes the distribution of a roll of numbers. Its counts are exact, unless they would pass
    /// the default limits and are [rounded](Distribution::is_rounded).
    ///
    /// # Errors
    /// As [`Self::outcomes`], and if the roll gives names or records, or is an empty output.
    pub fn distribution(&self, budget: &Budget) -> Result<Distribution> {
        self.distribution_with(&mut Cache::default(), budget)
    }

    /// [`Self::distribution`], reusing the parts that `cache` holds from earlier rolls.
    pub(crate) fn distribution_with(
        &self,
        cache: &mut Cache,
        budget: &Budget,
    ) -> Result<Distribution> {
        let refuse = |error: Error, span: &Span| Err(self.locate_error(error.at(span.clone())));
        if let Some(parsed) = self.parsed()
            && !parsed.context.kinds.shape.is_number()
        {
            let problem = KindProblem::NoDistribution(parsed.context.kinds.shape.plural());
            return refuse(problem.into(), &parsed.expr.span);
        }
        let distribution = self.outcomes_with(cache, budget)?.distribution;
        if distribution.is_empty() {
            return refuse(ProgramProblem::EmptyOutput.into(), self.body_span());
        }
        Ok(distribution)
    }

    /// Computes the chance of each outcome, for a roll of numbers, names or records. An output of
    /// an AnyDice program may have no outcomes.
    ///
    /// # Errors
    /// If the roll can do something impossible, such as divide by zero, or the budget stops it.
    pub fn outcomes(&self, budget: &Budget) -> Result<Outcomes> {
        self.outcomes_with(&mut Cache::default(), budget)
    }

    /// [`Self::outcomes`], reusing the parts that `cache` holds from earlier rolls.
    pub(crate) fn outcomes_with(&self, cache: &mut Cache, budget: &Budget) -> Result<Outcomes> {
        let outcomes = match self.body() {
            Body::Notation(parsed, _) => {
                eval::outcomes(&parsed.expr, &parsed.context, cache, budget).and_then(|outcomes| {
                    let compute_part = |part: &Expr, context: &Context| {
                        let part = eval::outcomes(part, context, &mut Cache::default(), budget)?;
                        Ok(part.distribution)
                    };
                    check_averages(parsed, &outcomes.distribution, compute_part, budget)?;
                    Ok(outcomes)
                })
            }
            Body::Output(roll) => roll.compute(budget).map(Outcomes::from),
        };
        outcomes.map_err(|error| self.locate_error(self.with_advice_on_cost(error)))
    }

    /// Adds advice on a cheaper form of the roll, if `error` is a limit and there is such a form.
    fn with_advice_on_cost(&self, error: Error) -> Error {
        let advice = match (self.parsed(), error.span()) {
            (Some(parsed), Some(span)) if error.is_over_limit() => {
                cheaper_forms::advice(&parsed.expr, &span)
            }
            _ => None,
        };
        match advice {
            Some(advice) => error.with_advice(advice),
            None => error,
        }
    }

    /// Frees what a program keeps for those of its outputs that have not been computed.
    #[cfg(feature = "screen")]
    pub(crate) fn forget_shared_work(&self) {
        if let Body::Output(roll) = self.body() {
            roll.output.forget_shared_work();
        }
    }

    /// Adds to `error` what says which roll met it: its statement, settings and outermost call.
    pub(crate) fn locate_error(&self, error: Error) -> Error {
        let mut error = error
            .in_statement(self.offset())
            .with_settings(settings_text(self.settings()));
        // The plan may have inlined a call, which then cannot add itself to the error.
        let outermost = error.calls().last().cloned().or(error.span());
        let is_elsewhere =
            outermost.is_some_and(|span| !self.statement_span().contains(&span.start));
        if is_elsewhere && !self.is_anydice() {
            error = error.in_call(self.body_span().clone());
        }
        error
    }
}

/// Checks each stated average, as in `13 (2d8 + 4)`. `whole` is the whole roll's distribution.
pub(super) fn check_averages<'a>(
    parsed: &'a ParsedRoll,
    whole: &Distribution,
    mut compute_part: impl FnMut(&'a Expr, &Context) -> Result<Distribution>,
    budget: &Budget,
) -> Result<()> {
    for stated in &parsed.stated_averages {
        if stated.roll.span == parsed.expr.span {
            check_average(stated, whole, budget)?;
        } else {
            let context = parsed.context.for_roll(&stated.roll)?;
            check_average(stated, &compute_part(&stated.roll, &context)?, budget)?;
        }
    }
    Ok(())
}

/// Fails unless the stated average is the distribution's mean, rounded down.
fn check_average(
    stated: &StatedAverage,
    distribution: &Distribution,
    budget: &Budget,
) -> Result<()> {
    if distribution.closely_settled() == Settled::Neither {
        return Err(Error::from(KindProblem::UnsettledAverage).at(stated.span.clone()));
    }
    let mean = distribution.moments_within(budget)?.mean;
    // Leaving out the rest can put a whole mean a hair below its true value.
    let hair = if distribution.rest().is_some() {
        &mean.denominator >> 30
    } else {
        count::Big::ZERO
    };
    let average = i64::try_from((mean.numerator + hair).div_euclid(Signed::from(mean.denominator)))
        .unwrap_or_default();
    if average == stated.value {
        Ok(())
    } else {
        Err(Error::from(SyntaxProblem::WrongAverage(average)).at(stated.span.clone()))
    }
}
