//! Computing a roll.

use super::Roll;
use crate::budget::Budget;
use crate::count::{self, DivEuclid, Signed};
use crate::distribution::{Distribution, Outcomes};
use crate::error::{Error, Result};
use crate::eval::{self, Cache};
use crate::notation::kinds::KindProblem;
use crate::notation::problem::SyntaxProblem;
use crate::notation::rules::settings_text;

impl Roll {
    /// Computes the exact distribution of a roll of numbers.
    ///
    /// # Errors
    /// As [`Self::outcomes`], and if the roll gives names or records.
    pub fn distribution(&self, budget: &Budget) -> Result<Distribution> {
        self.distribution_with(&mut Cache::default(), budget)
    }

    /// As [`Self::distribution`], reusing the parts that the roll before had in common with this
    /// one.
    pub(crate) fn distribution_with(
        &self,
        cache: &mut Cache,
        budget: &Budget,
    ) -> Result<Distribution> {
        let shape = &self.parsed().context.kinds.shape;
        if !shape.is_number() {
            let error = Error::from(KindProblem::NoDistribution(shape.plural()));
            return Err(self.as_origin_of(error.at(self.expr().span.clone())));
        }
        Ok(self.outcomes_with(cache, budget)?.distribution)
    }

    /// Computes the chance of each outcome, for a roll of numbers, names or records.
    ///
    /// # Errors
    /// If the roll can do something impossible, such as divide by zero, or the budget stops it.
    pub fn outcomes(&self, budget: &Budget) -> Result<Outcomes> {
        self.outcomes_with(&mut Cache::default(), budget)
    }

    /// As [`Self::outcomes`], reusing the parts that the roll before had in common with this one.
    pub(crate) fn outcomes_with(&self, cache: &mut Cache, budget: &Budget) -> Result<Outcomes> {
        let outcomes = eval::outcomes(self.expr(), &self.parsed().context, cache, budget);
        let checked = outcomes.and_then(|outcomes| {
            self.check_average(&outcomes.distribution, budget)?;
            Ok(outcomes)
        });
        checked.map_err(|error| self.as_origin_of(error))
    }

    /// The error, with what a message needs to say which roll of a sheet met it.
    pub(crate) fn as_origin_of(&self, error: Error) -> Error {
        let parsed = self.parsed();
        let mut error = error
            .in_statement(self.offset())
            .with_settings(settings_text(&parsed.context.settings));
        // The plan may have taken a call apart, which then cannot name itself.
        let outermost = error.calls().last().cloned().or(error.span());
        if outermost.is_some_and(|span| !parsed.statement_span.contains(&span.start)) {
            error = error.in_call(parsed.body_span.clone());
        }
        error
    }

    fn check_average(&self, distribution: &Distribution, budget: &Budget) -> Result<()> {
        let Some((stated, span)) = &self.parsed().stated_average else {
            return Ok(());
        };
        distribution.pay_for_moments(2, budget)?;
        let mean = distribution.moments().mean;
        // Leaving out the rest can put a whole mean a hair below its true value.
        let hair = if distribution.rest().is_some() {
            &mean.denominator >> 30
        } else {
            count::Big::ZERO
        };
        let average =
            i64::try_from((mean.numerator + hair).div_euclid(Signed::from(mean.denominator)))
                .unwrap_or_default();
        if average == *stated {
            Ok(())
        } else {
            Err(Error::from(SyntaxProblem::WrongAverage(average)).at(span.clone()))
        }
    }
}
