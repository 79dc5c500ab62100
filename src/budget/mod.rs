//! Limits on work and memory, progress, and cancellation.

mod memory;

use std::cell::Cell;
use std::fmt;
use std::ops::ControlFlow;

pub(crate) use memory::{Lease, Memory};

use crate::count::{self, Big};
use crate::error::{Problem, Result};

/// An operation is about one addition of two words, so this is about half a minute.
const WORK_LIMIT: u64 = 30_000_000_000;
/// Reducing and printing a count take time that grows faster than its length.
pub(crate) const MOST_DIGITS: u32 = 1_000_000;
/// About a quarter of a millisecond.
const WORK_BETWEEN_REPORTS: f64 = 250_000.0;

type Watcher = Box<dyn Fn(f64) -> ControlFlow<()> + Send>;

/// What a computation may cost, and a way to follow or cancel it.
///
/// Work is counted in operations, not by the clock, and adds up over all the calls that share a
/// budget. Memory is the counts of the results made with it that are still alive. The default
/// allows about half a minute and 1 GiB.
///
/// ```
/// use oddsmith::{Budget, ErrorKind, Roll};
///
/// let small = Budget::default().with_memory_limit(1 << 20);
/// let refusal = Roll::parse("5000d6")?.distribution(&small).unwrap_err();
/// assert_eq!(refusal.kind(), ErrorKind::TooLarge);
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub struct Budget {
    work_limit: f64,
    memory: Memory,
    watcher: Option<Watcher>,
    spent: Cell<f64>,
    planned: Cell<f64>,
    next_report: Cell<f64>,
    survey: Cell<Option<Survey>>,
}

/// How far the loops that are under way have come, as shares of the outermost one.
#[derive(Clone, Copy)]
struct Survey {
    spent_before: f64,
    done: f64,
    share_of_a_turn: f64,
}

impl Default for Budget {
    fn default() -> Self {
        Self::sharing(Memory::default())
    }
}

impl Budget {
    /// Sets the most operations. One is about an addition of two machine words.
    #[must_use]
    pub fn with_work_limit(self, operations: u64) -> Self {
        Self { work_limit: operations as f64, ..self }
    }

    /// Sets the most bytes of counts.
    #[must_use]
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self { memory: Memory::limited_to(bytes), ..self }
    }

    /// Calls `watcher` often, with an estimate from 0 to 1 of the work done. `Break` cancels.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use oddsmith::{Budget, ErrorKind, Roll};
    ///
    /// let impatient = Budget::default().with_watcher(|_done| ControlFlow::Break(()));
    /// let stopped = Roll::parse("5000d6")?.distribution(&impatient).unwrap_err();
    /// assert_eq!(stopped.kind(), ErrorKind::Cancelled);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    #[must_use]
    pub fn with_watcher(self, watcher: impl Fn(f64) -> ControlFlow<()> + Send + 'static) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }

    /// A fresh allowance of work, on memory that other budgets draw from too.
    pub(crate) fn sharing(memory: Memory) -> Self {
        Self {
            work_limit: WORK_LIMIT as f64,
            memory,
            watcher: None,
            spent: Cell::new(0.0),
            planned: Cell::new(0.0),
            next_report: Cell::new(WORK_BETWEEN_REPORTS),
            survey: Cell::new(None),
        }
    }

    pub(crate) fn can_afford(&self, work: f64) -> bool {
        self.spent.get() + work <= self.work_limit
    }

    /// Announces work, and refuses it before it starts if it would pass the limit.
    pub(crate) fn plan(&self, work: f64) -> Result<()> {
        let needed = self.spent.get() + work;
        if !self.can_afford(work) {
            return Err(Problem::TooMuchWork { needed, limit: self.work_limit }.into());
        }
        self.planned.set(self.planned.get().max(needed));
        Ok(())
    }

    #[inline]
    pub(crate) fn spend(&self, work: f64) -> Result<()> {
        self.spent.set(self.spent.get() + work);
        if self.spent.get() < self.next_report.get().min(self.work_limit) { Ok(()) } else { self.report() }
    }

    #[cold]
    fn report(&self) -> Result<()> {
        self.plan(0.0)?;
        self.next_report.set(self.spent.get() + WORK_BETWEEN_REPORTS);
        match &self.watcher {
            Some(watcher) if watcher(self.spent.get() / self.planned.get()).is_break() => {
                Err(Problem::Cancelled.into())
            }
            _ => Ok(()),
        }
    }

    /// Visits `0..turns`, for a loop whose cost is only known by doing it.
    ///
    /// The order is scattered, so that the first turns are a fair sample. From them the cost of all
    /// the loops under way is forecast, and one that is far too dear is refused early.
    pub(crate) fn survey(&self, turns: usize, mut visit: impl FnMut(usize) -> Result<()>) -> Result<()> {
        let outer = self.survey.get();
        let start = outer.unwrap_or(Survey { spent_before: self.spent.get(), done: 0.0, share_of_a_turn: 1.0 });
        let share_of_a_turn = start.share_of_a_turn / turns as f64;
        self.survey.set(Some(Survey { share_of_a_turn, ..start }));
        let golden = (turns as f64 * 0.618) as usize;
        let stride = (golden..).find(|&stride| num_integer::gcd(stride, turns) == 1).unwrap_or(1);
        let mut index = 0;
        let result = (1..=turns).try_for_each(|turn| {
            index = (index + stride) % turns;
            visit(index)?;
            self.forecast(start.done + turn as f64 * share_of_a_turn)
        });
        let spent_before = self.survey.get().map_or(0.0, |survey| survey.spent_before);
        self.survey.set(outer.map(|outer| Survey { spent_before, ..outer }));
        result
    }

    fn forecast(&self, done: f64) -> Result<()> {
        let Some(survey) = self.survey.get() else { return Ok(()) };
        self.survey.set(Some(Survey { done, ..survey }));
        let sample = self.spent.get() - survey.spent_before;
        let needed = survey.spent_before + sample / done;
        if sample > self.work_limit / 60.0 && needed > 1.5 * self.work_limit {
            return Err(Problem::TooMuchWork { needed, limit: self.work_limit }.into());
        }
        self.planned.set(needed.min(self.work_limit));
        Ok(())
    }

    /// Does work that the loops under way will not repeat, and keeps it out of their forecast.
    pub(crate) fn once<T>(&self, work: impl FnOnce() -> T) -> T {
        let (survey, before) = (self.survey.take(), self.spent.get());
        let result = work();
        let cost = self.spent.get() - before;
        self.survey.set(survey.map(|survey| Survey { spent_before: survey.spent_before + cost, ..survey }));
        result
    }

    pub(crate) fn lease(&self, bytes: f64) -> Result<Lease> {
        self.memory.lease(bytes)
    }

    pub(crate) fn free_memory(&self) -> f64 {
        self.memory.free() as f64
    }

    /// The words that a count of so many bits takes, unless that is too long for a count.
    pub(crate) fn width(&self, bits: f64) -> Result<f64> {
        if bits * std::f64::consts::LOG10_2 > f64::from(MOST_DIGITS) {
            return Err(Problem::CountTooLong.into());
        }
        Ok((bits / f64::from(count::Word::BITS)).floor() + 1.0)
    }

    pub(crate) fn power(&self, base: &Big, exponent: u64) -> Result<Big> {
        let width = self.width(count::log2(base).max(0.0) * exponent as f64)?;
        self.spend(50.0 + count::words::product_cost(width, width) / 2.0)?;
        Ok(count::power(base, exponent))
    }

    pub(crate) fn product(&self, a: &Big, b: &Big) -> Result<Big> {
        self.width((count::size(a) + count::size(b) - 2.0) * f64::from(count::Word::BITS))?;
        self.spend(30.0 + count::words::product_cost(count::size(a), count::size(b)))?;
        Ok(a * b)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Budget");
        fields.field("work_limit", &self.work_limit).field("spent", &self.spent.get()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_survey_visits_every_index_once() {
        for turns in 0..50 {
            let mut visits = vec![0; turns];
            let visit = |index: usize| {
                visits[index] += 1;
                Ok(())
            };
            Budget::default().survey(turns, visit).unwrap();
            assert_eq!(visits, vec![1; turns]);
        }
    }

    #[test]
    fn nested_loops_that_are_far_too_dear_stop_early() {
        fn nest(budget: &Budget, depth: u32) -> Result<()> {
            if depth == 0 { budget.spend(1.0) } else { budget.survey(6, |_| nest(budget, depth - 1)) }
        }
        let budget = Budget::default().with_work_limit(600_000);
        assert!(nest(&budget, 20).is_err());
        assert!(budget.spent.get() < 11_000.0);
        assert!(nest(&Budget::default().with_work_limit(600_000), 7).is_ok());
    }

    #[test]
    fn work_done_once_is_not_forecast_for_every_turn() {
        let budget = Budget::default().with_work_limit(10_000);
        let mut first = Some(5_000.0);
        let turn = |_| budget.once(|| budget.spend(first.take().unwrap_or(0.0))).and(budget.spend(1.0));
        assert!(budget.survey(1_000, turn).is_ok());
    }

    #[test]
    fn memory_comes_back_when_its_owner_is_dropped() {
        let budget = Budget::default().with_memory_limit(100);
        let lease = budget.lease(60.0).unwrap();
        assert!(budget.lease(60.0).is_err());
        drop(lease);
        assert!(budget.lease(60.0).is_ok());
    }
}
