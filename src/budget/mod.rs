//! Limits on work and memory, progress, and cancellation.

mod forecast;
mod limit;
mod memory;
mod pace;

use std::cell::Cell;
use std::fmt;
use std::ops::ControlFlow;

use forecast::Forecast;
pub(crate) use limit::Limit;
pub(crate) use memory::{Lease, Memory};
pub(crate) use pace::Pace;

use crate::count::{self, Big};
use crate::error::Result;

/// An operation is about one addition of two words, so this is about half a minute.
const WORK_LIMIT: u64 = 30_000_000_000;
/// Reducing and printing a count take time that grows faster than its length.
pub(crate) const MAX_DIGITS: u32 = 1_000_000;
/// About a quarter of a millisecond.
const WORK_BETWEEN_REPORTS: f64 = 250_000.0;

type Watcher = Box<dyn Fn(f64) -> ControlFlow<()> + Send>;

/// What a computation may cost, and a way to follow or cancel it.
///
/// Work is counted in operations, not by the clock, and adds up over all the calls that share a
/// budget. Memory is the counts of the results made with it that are still alive. The default
/// allows about half a minute and 1 GiB. A budget serves one thread at a time.
///
/// ```
/// use oddsmith::{Budget, ErrorKind, Roll};
///
/// let small = Budget::default().with_memory_limit(1 << 20);
/// let refusal = Roll::parse("5000d6")?.distribution(&small).unwrap_err();
/// assert_eq!(refusal.kind(), ErrorKind::OverBudget);
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub struct Budget {
    work_limit: f64,
    memory: Memory,
    watcher: Option<Watcher>,
    spent: Cell<f64>,
    /// What will have been spent at the end, as far as that is known.
    planned: Cell<f64>,
    next_report: Cell<f64>,
    forecast: Cell<Option<Forecast>>,
    /// The part of the spent work that is kept out of all forecasts.
    unrepeated: Cell<f64>,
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
        Self {
            work_limit: operations as f64,
            ..self
        }
    }

    /// Sets the most bytes of counts.
    #[must_use]
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self {
            memory: Memory::limited_to(bytes),
            ..self
        }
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
        Self {
            watcher: Some(Box::new(watcher)),
            ..self
        }
    }

    /// With all its work to spend again. The results that are alive still count against its memory.
    #[must_use]
    pub fn renewed(self) -> Self {
        Self {
            work_limit: self.work_limit,
            watcher: self.watcher,
            ..Self::sharing(self.memory)
        }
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
            forecast: Cell::new(None),
            unrepeated: Cell::new(0.0),
        }
    }

    /// For a look into why a roll was refused. It has at most this work, and no more than is left.
    pub(crate) fn for_diagnosis(&self, work: f64) -> Self {
        Self {
            work_limit: work.min(self.work_limit - self.spent()),
            ..Self::sharing(self.memory.clone())
        }
    }

    pub(crate) fn spent(&self) -> f64 {
        self.spent.get()
    }

    pub(crate) fn can_afford(&self, work: f64) -> bool {
        self.spent.get() + work <= self.work_limit
    }

    /// Announces work, and refuses it before it starts if it would pass the limit.
    pub(crate) fn plan(&self, work: f64) -> Result<()> {
        let needed = self.spent.get() + work;
        if !self.can_afford(work) {
            return Err(Limit::TooMuchWork {
                needed,
                limit: self.work_limit,
            }
            .into());
        }
        self.planned.set(self.planned.get().max(needed));
        self.check_loops_after(needed)
    }

    /// Counts work, and now and then checks the limit and asks the watcher.
    #[inline]
    pub(crate) fn spend(&self, work: f64) -> Result<()> {
        self.spent.set(self.spent.get() + work);
        if self.spent.get() < self.next_report.get().min(self.work_limit) {
            Ok(())
        } else {
            self.report()
        }
    }

    #[cold]
    fn report(&self) -> Result<()> {
        self.plan(0.0)?;
        self.next_report
            .set(self.spent.get() + WORK_BETWEEN_REPORTS);
        let share_done = self.spent.get() / self.planned.get();
        match &self.watcher {
            Some(watcher) if watcher(share_done).is_break() => Err(Limit::Cancelled.into()),
            _ => Ok(()),
        }
    }

    pub(crate) fn lease(&self, bytes: f64) -> Result<Lease> {
        self.memory.lease(bytes)
    }

    /// Refuses at once what would not fit in the memory that is free. It claims none of it.
    pub(crate) fn check_room(&self, bytes: f64) -> Result<()> {
        self.lease(bytes).map(drop)
    }

    pub(crate) fn free_memory(&self) -> f64 {
        self.memory.free() as f64
    }

    /// The words that a count of so many bits takes, unless that is too long for a count.
    pub(crate) fn words_for_bits(&self, bits: f64) -> Result<f64> {
        if bits * std::f64::consts::LOG10_2 > f64::from(MAX_DIGITS) {
            return Err(Limit::CountTooLong.into());
        }
        Ok((bits / f64::from(count::Word::BITS)).floor() + 1.0)
    }

    /// A power that is paid for, and refused if it is too long for a count.
    pub(crate) fn power(&self, base: &Big, exponent: u64) -> Result<Big> {
        let width = self.words_for_bits(count::log2(base).max(0.0) * exponent as f64)?;
        self.spend(50.0 + count::words::product_cost(width, width) / 2.0)?;
        Ok(count::power(base, exponent))
    }

    /// A product that is paid for, and refused if it is too long for a count.
    pub(crate) fn product(&self, a: &Big, b: &Big) -> Result<Big> {
        self.words_for_bits(
            (count::word_count(a) + count::word_count(b) - 2.0) * f64::from(count::Word::BITS),
        )?;
        self.spend(30.0 + count::words::product_cost(count::word_count(a), count::word_count(b)))?;
        Ok(a * b)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Budget");
        fields
            .field("work_limit", &self.work_limit)
            .field("spent", &self.spent.get())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_comes_back_when_its_owner_is_dropped() {
        let budget = Budget::default().with_memory_limit(100);
        let lease = budget.lease(60.0).unwrap();
        assert!(budget.lease(60.0).is_err());
        drop(lease);
        assert!(budget.lease(60.0).is_ok());
    }
}
