//! Extrapolates what a loop will cost from its turns (iterations) so far, and refuses it early if
//! that is far past the work limit.

use super::Budget;
use crate::error::Result;

/// A loop is checked this many times while it spends the whole work limit.
const CHECKS_IN_LIMIT: f64 = 10_000.0;
/// Turns that grow may stop growing. So growth counts only after this many turns, only up to this
/// power of the share that is done, and only with this many times the margin.
const TURNS_BEFORE_GROWTH_COUNTS: u64 = 10;
const MAX_GROWTH_EXPONENT: f64 = 4.0;
const GROWTH_MARGIN: f64 = 2.0;
/// The share that stands for none, so that it can be divided by.
const LEAST_SHARE: f64 = 1e-18;

/// What the first turns of a loop say about the later ones.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turns {
    /// They come in a [`scattered`] order, and so are a fair sample.
    Scattered,
    /// Each builds on the last, and may cost more or less than it.
    InOrder,
    /// They go on until the unresolved chance is tiny. Its fall often starts late, and quickens.
    UntilResolved,
}

impl Turns {
    /// The share of the work limit that a loop may spend before its forecast is believed.
    pub(super) fn patience(self) -> f64 {
        match self {
            Self::Scattered | Self::InOrder => 1.0 / 60.0,
            Self::UntilResolved => 1.0 / 20.0,
        }
    }

    /// The share by which a forecast must pass the work limit for a refusal, once the loop has spent
    /// `share_of_limit`. It shrinks as the sample grows.
    fn margin(self, share_of_limit: f64) -> f64 {
        let first_margin = match self {
            Self::Scattered => 0.5,
            Self::InOrder => 1.0,
            Self::UntilResolved => 9.0,
        };
        first_margin * (self.patience() / share_of_limit).sqrt()
    }
}

/// The work that a loop had taken when a share of it was done.
#[derive(Clone, Copy)]
struct Mark {
    share: f64,
    work: f64,
}

/// How the cost of one loop counts towards that of the loops around it.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// The work that was spent when the outermost loop began.
    pub(super) spent_before: f64,
    /// How many more times the outer loops are expected to run this loop.
    pub(super) later_runs: f64,
    /// The work that the outer loops still have to do besides this loop.
    pub(super) other_work: f64,
}

impl Surroundings {
    /// The work still to come in all loops, if this one has done `work` and has `work_left`.
    pub(super) fn all_work_left(self, work: f64, work_left: f64) -> f64 {
        work_left + self.later_runs * (work + work_left) + self.other_work
    }
}

/// The forecast for one loop. A loop that has others within it uses a [`Loop`](super::Loop).
pub(crate) struct Forecast {
    turns: Turns,
    pub(super) surroundings: Surroundings,
    turns_done: u64,
    work_at_next_check: f64,
    /// The last two marks, the older first. Each is set when the work has doubled.
    marks: [Option<Mark>; 2],
}

impl Forecast {
    /// The forecast for a loop that began when `spent_before` work was done.
    pub(crate) fn new(turns: Turns, spent_before: f64) -> Self {
        Self {
            turns,
            surroundings: Surroundings {
                spent_before,
                later_runs: 0.0,
                other_work: 0.0,
            },
            turns_done: 0,
            work_at_next_check: 0.0,
            marks: [None; 2],
        }
    }

    /// Ends a turn, with `share_done` of the loop done. Fails if the loop is far too expensive.
    pub(crate) fn check(&mut self, share_done: f64, budget: &Budget) -> Result<()> {
        let work = budget.spent() - self.surroundings.spent_before;
        self.check_work(work, share_done, budget)
    }

    /// [`Self::check`] for a loop that has a chance of 2^`log2_left` left, and ends at
    /// 2^−`precision`.
    pub(crate) fn check_chance_left(
        &mut self,
        log2_left: f64,
        precision: usize,
        budget: &Budget,
    ) -> Result<()> {
        self.check(-log2_left / precision as f64, budget)
    }

    /// [`Self::check`] for a loop whose turns have taken `work`.
    #[inline]
    pub(super) fn check_work(&mut self, work: f64, share_done: f64, budget: &Budget) -> Result<()> {
        self.turns_done += 1;
        let interval = budget.allowed_work() * (1.0 / CHECKS_IN_LIMIT);
        if work < self.work_at_next_check.max(interval) {
            return Ok(());
        }
        self.work_at_next_check = work + interval;
        let share = share_done.clamp(LEAST_SHARE, 1.0);
        self.judge(Mark { share, work }, budget)
    }

    #[cold]
    fn judge(&mut self, now: Mark, budget: &Budget) -> Result<()> {
        let Some([steady, growing]) = self.work_left(now) else {
            return Ok(());
        };
        let needed = |left| budget.spent() + self.surroundings.all_work_left(now.work, left);
        let (steady, growing) = (needed(steady), needed(growing));
        // A rough forecast is good enough to refuse a hopeless loop, but not to be shown.
        let is_rough = self.turns == Turns::UntilResolved;
        if !is_rough {
            budget.expect(self.surroundings.spent_before, growing);
        }
        let limit = budget.allowed_work();
        let margin = self.turns.margin(now.work / limit) * limit;
        let is_too_much = steady > limit + margin || growing > limit + GROWTH_MARGIN * margin;
        if is_too_much && now.work > self.turns.patience() * limit {
            return Err(budget.too_much_work(if is_rough { f64::INFINITY } else { growing }));
        }
        Ok(())
    }

    /// The work that is left if turns grow no further, and if they go on growing as they have.
    /// `None` if one mark is too few to tell.
    fn work_left(&mut self, now: Mark) -> Option<[f64; 2]> {
        // The work so far is taken to be a power of the share that is done.
        let by_power = |exponent: f64| now.work * (now.share.powf(-exponent) - 1.0);
        if self.turns == Turns::Scattered {
            return Some([by_power(1.0); 2]);
        }
        let [older, newer] = self.marks;
        if newer.is_none_or(|newer| now.work >= 2.0 * newer.work) {
            self.marks = [newer, Some(now)];
        }
        let earlier = self.marks[0].or(older).or(newer)?;
        let share_since = (now.share - earlier.share).max(LEAST_SHARE);
        let exponent = (now.work / earlier.work).ln() / (share_since / earlier.share).ln_1p();
        if exponent < 1.0 && now.share > LEAST_SHARE {
            return Some([by_power(exponent); 2]);
        }
        let steady = (now.work - earlier.work) / share_since * (1.0 - now.share);
        if self.turns_done < TURNS_BEFORE_GROWTH_COUNTS {
            return Some([steady; 2]);
        }
        let growing = by_power(exponent.min(MAX_GROWTH_EXPONENT));
        Some([steady, growing.max(steady)])
    }
}

/// The indices `0..turns`, in an order whose every start is spread evenly over them.
pub(crate) fn scattered(turns: usize) -> impl Iterator<Item = usize> {
    // A stride near the golden ratio spreads best. It must visit every index once.
    let mut stride = (turns as f64 * 0.618) as usize;
    while num_integer::gcd(stride, turns) != 1 {
        stride += 1;
    }
    (0..turns).scan(0, move |index, _| {
        *index = (*index + stride) % turns;
        Some(*index)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: f64 = 1e9;

    /// The share of the work limit that is spent when a loop of 1,000 turns in order is refused.
    fn spent_at_refusal(cost_of_turn: impl Fn(f64) -> f64) -> Option<f64> {
        let budget = Budget::default().with_work_limit(LIMIT as u64);
        let mut forecast = Forecast::new(Turns::InOrder, 0.0);
        let result = (1..=1000).map(f64::from).try_for_each(|turn| {
            budget.spend(cost_of_turn(turn))?;
            forecast.check(turn / 1000.0, &budget)
        });
        result.err().map(|_| budget.spent() / LIMIT)
    }

    #[test]
    fn turns_that_grow_are_refused_early_only_if_they_would_pass_the_limit() {
        for power in 0..4 {
            let all_turns: f64 = (1..=1000).map(|turn| f64::from(turn).powi(power)).sum();
            let costing = |limits: f64| {
                spent_at_refusal(|turn| limits * LIMIT * turn.powi(power) / all_turns)
            };
            assert!(costing(10.0).unwrap() < 1.0 / 25.0, "{power}");
            assert_eq!(costing(0.99), None, "{power}");
        }
    }

    #[test]
    fn a_costly_first_turn_is_not_taken_for_the_others() {
        let first_costly = |turn| if turn == 1.0 { 0.5 * LIMIT } else { 1e5 };
        assert_eq!(spent_at_refusal(first_costly), None);
    }
}
