//! Computes expressions at many settings of some knobs, as a search does.
//!
//! Each expression is planned once, with a variable for each of those knobs. A part that does not read
//! them all is remembered by the values of those that it reads.

use by_address::ByAddress;
use rustc_hash::FxHashMap;

use super::memo::LastingMemos;
use super::{Cache, FIRST_PRECISION, is_resolved, outcomes, run, settling};
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::{ErrorKind, Result};
use crate::notation::rules::{Context, Setting, value_of_setting};
use crate::notation::tree::Expr;
use crate::plan::{OpenKnob, Plan};

/// The fixed cost of running a plan, however small it is.
const RUN_WORK: f64 = 600.0;

pub(crate) struct KnobEvaluator<'a> {
    knobs: Vec<OpenKnob>,
    prepared: FxHashMap<ByAddress<&'a Expr>, Prepared>,
    remembered: Remembered,
    /// For the expressions that are planned at each setting.
    batch_cache: Cache,
}

/// What the runs of all plans leave for later settings.
#[derive(Default)]
struct Remembered {
    cache: Cache,
    memos: LastingMemos,
}

struct Prepared {
    /// The indices of the open knobs that the expression reads.
    knobs_read: Vec<usize>,
    /// `None` if the expression is planned at each setting. That is so if it reaches a recursion, or
    /// makes records or numbered throws, whose results last for only one run.
    plan: Option<Plan>,
    /// The last result, with the values that all the open knobs had.
    last: Option<(Vec<i64>, Result<Distribution>)>,
}

impl<'a> KnobEvaluator<'a> {
    pub(crate) fn new(knobs: Vec<OpenKnob>) -> Self {
        Self {
            knobs,
            prepared: FxHashMap::default(),
            remembered: Remembered::default(),
            batch_cache: Cache::for_batch(),
        }
    }

    /// The distribution of `expr` with the open knobs at `values`. For names, its values are indices.
    pub(crate) fn distribution(
        &mut self,
        expr: &'a Expr,
        context: &Context,
        values: &[i64],
        budget: &Budget,
    ) -> Result<Distribution> {
        let prepare = || {
            Prepared::new(
                expr,
                context,
                &self.knobs,
                &mut self.remembered.cache,
                budget,
            )
        };
        let prepared = self.prepared.entry(ByAddress(expr)).or_insert_with(prepare);
        if let Some((last_values, result)) = &prepared.last
            && (prepared.knobs_read.iter()).all(|&knob| last_values[knob] == values[knob])
        {
            return result.clone();
        }
        let planned = (prepared.plan.as_ref())
            .and_then(|plan| self.remembered.run(plan, values, budget).transpose());
        let result = planned.unwrap_or_else(|| {
            let setting = |&knob: &usize| Setting::new(&self.knobs[knob].name, values[knob]);
            let mut context = context.clone();
            context
                .settings
                .extend(prepared.knobs_read.iter().map(setting));
            Ok(outcomes(expr, &context, &mut self.batch_cache, budget)?.distribution)
        });
        // The next setting differs in some knob.
        if prepared.knobs_read.len() < values.len() {
            prepared.last = Some((values.to_vec(), result.clone()));
        }
        result
    }
}

impl Prepared {
    fn new(
        expr: &Expr,
        context: &Context,
        knobs: &[OpenKnob],
        cache: &mut Cache,
        budget: &Budget,
    ) -> Self {
        let used = context.rules.knobs_used_by(expr);
        let is_read = |&index: &usize| {
            let name = &knobs[index].name;
            used.contains(name) && value_of_setting(&context.settings, name).is_none()
        };
        let knobs_read = Vec::from_iter((0..knobs.len()).filter(is_read));
        let is_worth_a_plan = !knobs_read.is_empty() && !context.rules.reaches_recursion(expr);
        // A plan may fail for a branch that the knobs rule out at some settings.
        let plan = || Plan::with_open_knobs(expr, context, knobs, &mut cache.graph, budget).ok();
        let plan = is_worth_a_plan.then(plan).flatten();
        Self {
            knobs_read,
            plan: plan.filter(|plan| !plan.root.makes_indices),
            last: None,
        }
    }
}

impl Remembered {
    /// Runs `plan` at the first precision. `None` if the roll must be followed deeper, or rounded.
    fn run(
        &mut self,
        plan: &Plan,
        values: &[i64],
        budget: &Budget,
    ) -> Result<Option<Distribution>> {
        budget.spend(RUN_WORK)?;
        let Self { cache, memos } = self;
        let outcomes = match run(plan, values, FIRST_PRECISION, cache, memos, budget) {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) if error.is_limit() || settling::awaits_mean(&error, FIRST_PRECISION) => {
                return Ok(None);
            }
            attempt => attempt?.outcomes,
        };
        let is_final =
            is_resolved(&outcomes.distribution) && settling::is_settled(&outcomes, budget)?;
        Ok(is_final.then_some(outcomes.distribution))
    }
}
