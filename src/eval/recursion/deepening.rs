//! Calls whose results depend on themselves, or on an endless chain of others.
//!
//! A pass uses the estimates of the pass before for the calls that are still open or lie too deep.
//! Each estimate has chances that are at most the true ones, and a rest that shrinks from pass to
//! pass.

use rustc_hash::{FxHashMap, FxHashSet};

use super::CallKey;
use crate::budget::{Forecast, Turns};
use crate::distribution::chain::{MAX_UNLIKELY_STATES, SearchEffort};
use crate::error::Result;
use crate::eval::expressions::Evaluator;
use crate::eval::value::Value;

const FIRST_DEPTH_LIMIT: usize = 12;
/// How deep the first pass goes where the calls are known to be either few or endless.
const BRIEF_DEPTH: usize = 300;
/// A rest that has stopped shrinking at more than this is the chance of never ending.
const MAX_STEADY_REST: f64 = 1e-6;

/// One pass over the calls that a call needs.
#[derive(Default)]
pub(in crate::eval) struct CallPass {
    /// The calls on the work list, each of which waits for the next.
    pub(super) open: FxHashSet<CallKey>,
    /// How deep the calls may go. `None` in the first pass, which gives up where the calls seem
    /// endless.
    depth_limit: Option<usize>,
    /// The estimates that this pass has made.
    pub(super) estimates: FxHashMap<CallKey, Value>,
    earlier_estimates: FxHashMap<CallKey, Value>,
    has_met_cycle: bool,
    pub(in crate::eval) has_met_depth_limit: bool,
    /// The calls that the present run of a body needs, and that have no result yet.
    pub(super) missing: Vec<CallKey>,
    /// Whether the present run of a body has read an estimate.
    pub(super) has_read_estimate: bool,
}

impl CallPass {
    /// The latest estimate of a call's result. `None` if nothing is known of it yet. Notes whether
    /// the call closes a cycle, lies too deep, or is missing and must be computed.
    pub(super) fn estimate_of(&mut self, call: CallKey) -> Option<Value> {
        if let Some(estimate) = self.estimates.get(&call) {
            self.has_read_estimate = true;
            return Some(estimate.clone());
        }
        let is_too_deep = self.depth_limit.is_some_and(|max| self.open.len() >= max);
        if self.open.contains(&call) {
            self.has_met_cycle = true;
        } else if is_too_deep {
            self.has_met_depth_limit = true;
        } else {
            self.missing.push(call);
            return None;
        }
        self.has_read_estimate = true;
        self.earlier_estimates.get(&call).cloned()
    }

    /// The chance that this pass has resolved and the one before had not, over all the estimates.
    /// Rests are subtracted from each other, since a float near 1 cannot hold a small one.
    fn progress(&self) -> f64 {
        let total_rest = |estimates: &FxHashMap<CallKey, Value>| -> f64 {
            estimates.values().map(Value::unresolved_share).sum()
        };
        let new_calls = self.estimates.len() as f64 - self.earlier_estimates.len() as f64;
        new_calls + (total_rest(&self.earlier_estimates) - total_rest(&self.estimates))
    }
}

impl Evaluator<'_> {
    /// The result of the `calls`, by passes until it is final or its rest is small or steady.
    /// `first_call` is one of them, for an error to name.
    pub(super) fn solve(&mut self, calls: &Value, first_call: CallKey) -> Result<Value> {
        let budget = self.budget;
        let little = 0.5f64.powi(self.precision as i32);
        let mut forecast = Forecast::new(Turns::UntilResolved, budget.spent());
        let mut pass = CallPass::default();
        let mut is_first_pass = true;
        let mut last_rest = 1.0;
        loop {
            let depth_to_give_up = match self.recursion.search {
                _ if pass.depth_limit.is_some() => None,
                // A choice that is cut off has no answer, so its search is never brief.
                SearchEffort::Brief if !self.recursion.leads_to_choice => Some(BRIEF_DEPTH),
                SearchEffort::Brief | SearchEffort::Thorough => Some(MAX_UNLIKELY_STATES),
            };
            self.recursion.pass = Some(pass);
            let result = self.work_through(calls, depth_to_give_up)?;
            let done = self.recursion.pass.take().expect("a pass is under way");
            let Some(result) = result else {
                self.recursion.search = SearchEffort::Brief;
                pass = CallPass {
                    depth_limit: Some(FIRST_DEPTH_LIMIT),
                    ..CallPass::default()
                };
                continue;
            };
            let rest = result.unresolved_share();
            let is_steady =
                !is_first_pass && !done.has_met_depth_limit && done.progress() <= little / 256.0;
            let is_final = !done.has_met_cycle && !done.has_met_depth_limit;
            if is_steady && rest > MAX_STEADY_REST {
                return Err(self.never_ends(first_call));
            }
            if is_final || is_steady || rest <= little {
                if let Value::Sure(call) = calls {
                    self.recursion.results.insert(*call, result.clone());
                }
                return Ok(result);
            }
            forecast.check_chance_left(rest.log2(), self.precision, budget)?;
            // While another turn of the cycles still helps much, that is cheaper than going deeper.
            let goes_deeper =
                done.has_met_depth_limit && (!done.has_met_cycle || rest > 0.875 * last_rest);
            is_first_pass = false;
            last_rest = rest;
            pass = CallPass {
                depth_limit: done
                    .depth_limit
                    .map(|limit| if goes_deeper { 2 * limit } else { limit }),
                earlier_estimates: done.estimates,
                ..CallPass::default()
            };
        }
    }
}
