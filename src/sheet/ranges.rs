//! The ranges of values after the `in` of a knob or a `for`. Their ends may follow knobs.

use std::ops::RangeInclusive;

use super::expansion::OutsideKnob;
use crate::distribution::Distribution;
use crate::error::{Error, Result};
use crate::notation::kinds::KindProblem;
use crate::notation::outline::Outline;
use crate::notation::problem::SyntaxProblem;
use crate::notation::rules::{Context, Knob, Setting, SettingKind};
use crate::notation::tree::{Expr, Span, ValueRange};
use crate::notation::want::{ExprInContext, RangeEnd};

pub(super) struct RangeAfterIn {
    pub(super) ends: [RangeEnd; 2],
    span: Span,
}

impl RangeAfterIn {
    /// Fails unless both ends are numbers without dice.
    pub(super) fn new(range: &ValueRange, context: &impl Fn() -> Context) -> Result<Self> {
        let [low, high] = range
            .ends()
            .map(|end| end.expect("the parser refuses an open range"));
        Ok(Self {
            ends: [number_end(low, context)?, number_end(high, context)?],
            span: low.span.start..high.span.end,
        })
    }

    /// The ranges of `knob`, with each outside knob at its first value. A switch without an `in`
    /// has false and true.
    pub(super) fn of_knob(
        knob: &Knob,
        outline: &Outline,
        outside_knobs: &[OutsideKnob],
    ) -> Result<Vec<Self>> {
        if knob.is_switch && knob.values.is_empty() {
            return Ok(vec![Self {
                ends: [0, 1].map(RangeEnd::Known),
                span: knob.value_span.clone(),
            }]);
        }
        let first_value = |it: &OutsideKnob| Setting::new(&it.name, it.values[0]);
        let context = || outline.context(&Vec::from_iter(outside_knobs.iter().map(first_value)));
        let ranges = knob.values.iter();
        ranges.map(|range| Self::new(range, &context)).collect()
    }

    /// The values, with the ends that `compute` gives. Fails if the range runs backwards.
    pub(super) fn values<'a>(
        &'a self,
        mut compute: impl FnMut(&'a ExprInContext) -> Result<Distribution>,
    ) -> Result<RangeInclusive<i64>> {
        let [low, high] = &self.ends;
        let values = low.value(&mut compute)?..=high.value(&mut compute)?;
        if values.is_empty() {
            return Err(Error::from(SyntaxProblem::BackwardRange).at(self.span.clone()));
        }
        Ok(values)
    }

    /// The names of the knobs that the ends use.
    #[cfg(feature = "screen")]
    pub(super) fn knobs_used(&self) -> impl Iterator<Item = String> {
        let computed = self.ends.iter().filter_map(RangeEnd::computed);
        computed.flat_map(|end| end.context.rules.knobs_used_by(&end.expr))
    }
}

/// `expr` as the end of a range. Fails unless it is a number without dice.
fn number_end(expr: &Expr, context: impl FnOnce() -> Context) -> Result<RangeEnd> {
    let end = RangeEnd::new(expr, context)?;
    let Some(ExprInContext { context, .. }) = end.computed() else {
        return Ok(end);
    };
    let no_number =
        |kind| Err(Error::from(KindProblem::ValueIsNoNumber(kind)).at(expr.span.clone()));
    let shape = &context.kinds.shape;
    if !shape.is_number() {
        return no_number(shape.plural());
    }
    let used = context.rules.knobs_used_by(expr);
    let is_used_name =
        |it: &Setting| matches!(it.kind, SettingKind::Name(_)) && used.contains(&it.name);
    if context.settings.iter().any(is_used_name) {
        return no_number("names");
    }
    Ok(end)
}
