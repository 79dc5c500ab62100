//! Limits on work and memory, progress, and cancellation.

mod forecast;
mod limit;
mod loops;
mod memory;
pub(crate) mod pieces;
mod progress;
mod rounding;

use std::cell::Cell;
use std::fmt;
use std::ops::ControlFlow;

#[cfg(feature = "screen")]
pub(crate) use forecast::scattered;
pub(crate) use forecast::{Forecast, Turns};
pub(crate) use limit::Limit;
pub(crate) use loops::Loop;
use loops::OpenTurn;
pub(crate) use memory::{Lease, Memory};
use progress::ExpectedWork;
use rounding::RoundingState;

use crate::count::{self, Big};
use crate::error::{Error, Result};

/// The default limit: about half a minute of operations, each one addition of two machine words.
const WORK_LIMIT: u64 = 30_000_000_000;
/// Reducing and printing a count take time that grows faster than its length.
pub(crate) const MAX_DIGITS: u32 = 1_000_000;
/// The work between two calls of the watcher: about a quarter of a millisecond.
const WORK_BETWEEN_REPORTS: f64 = 250_000.0;

/// It is given the share of the work that is done, if that is known.
type Watcher = Box<dyn Fn(Option<f64>) -> ControlFlow<()> + Send>;

/// What a computation may cost, and a way to follow or cancel it.
///
/// Work is counted in operations, not by the clock, and adds up over all the calls that share a
/// budget. Memory is the counts of the results made with it that are still alive. The default
/// allows about half a minute and 1 GiB. A budget serves one thread at a time.
///
/// A roll whose exact counts would pass those default limits is tried again with rounded counts,
/// which may take a fifth more work. A lower limit only refuses, and never makes a result less exact.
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
    /// The work beyond the limit that rounded attempts have been granted.
    reserve: Cell<f64>,
    rounding: Cell<RoundingState>,
    memory: Memory,
    /// The limit on memory that the budget had before any [`Self::with_memory_limit`].
    default_bytes: usize,
    watcher: Option<Watcher>,
    spent: Cell<f64>,
    expected: Cell<ExpectedWork>,
    next_report: Cell<f64>,
    open_turn: Cell<Option<OpenTurn>>,
    /// The part of the spent work that is kept out of all forecasts.
    unrepeated: Cell<f64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::sharing(Memory::default())
    }
}

impl Budget {
    /// Sets the limit on work. An operation is about one addition of two machine words.
    #[must_use]
    pub fn with_work_limit(self, operations: u64) -> Self {
        Self {
            work_limit: operations as f64,
            ..self
        }
    }

    /// Multiplies the limit on work.
    #[cfg(feature = "screen")]
    pub(crate) fn with_work_times(self, factor: f64) -> Self {
        Self {
            work_limit: self.work_limit * factor,
            ..self
        }
    }

    /// Sets the limit on the memory that counts may take.
    #[must_use]
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self {
            memory: Memory::limited_to(bytes),
            ..self
        }
    }

    /// Calls `watcher` often, with an estimate from 0 to 1 of the work done. `Break` cancels.
    /// The estimate is 0 while the share is not known.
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
        self.with_progress_watcher(move |share_done| watcher(share_done.unwrap_or(0.0)))
    }

    /// [`Self::with_watcher`], for a watcher that is given `None` while the share is not known.
    pub(crate) fn with_progress_watcher(
        self,
        watcher: impl Fn(Option<f64>) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        Self {
            watcher: Some(Box::new(watcher)),
            ..self
        }
    }

    /// This budget with no work spent. Results that are still alive count against its memory.
    #[must_use]
    pub fn renewed(self) -> Self {
        Self {
            work_limit: self.work_limit,
            default_bytes: self.default_bytes,
            watcher: self.watcher,
            ..Self::sharing(self.memory)
        }
    }

    /// A fresh allowance of work, on memory that other budgets draw from too.
    pub(crate) fn sharing(memory: Memory) -> Self {
        Self {
            work_limit: WORK_LIMIT as f64,
            reserve: Cell::new(0.0),
            rounding: Cell::default(),
            default_bytes: memory.limit(),
            memory,
            watcher: None,
            spent: Cell::new(0.0),
            expected: Cell::default(),
            next_report: Cell::new(WORK_BETWEEN_REPORTS),
            open_turn: Cell::new(None),
            unrepeated: Cell::new(0.0),
        }
    }

    /// A side budget for finding why a roll was refused: at most `work`, and no more than is left.
    pub(crate) fn for_diagnosis(&self, work: f64) -> Self {
        Self {
            work_limit: work.min(self.allowed_work() - self.spent()),
            ..Self::sharing(self.memory.clone())
        }
    }

    /// The operations that have been counted so far. It is public only for `benches/timer`.
    #[doc(hidden)]
    pub fn work_done(&self) -> u64 {
        self.spent() as u64
    }

    pub(crate) fn spent(&self) -> f64 {
        self.spent.get()
    }

    #[inline]
    fn allowed_work(&self) -> f64 {
        self.work_limit + self.reserve.get()
    }

    pub(crate) fn can_afford(&self, work: f64) -> bool {
        self.spent.get() + work <= self.allowed_work()
    }

    /// Announces work, and refuses it before it starts if it would pass the limit.
    pub(crate) fn plan(&self, work: f64) -> Result<()> {
        let needed = self.spent.get() + work;
        if !self.can_afford(work) {
            return Err(self.too_much_work(needed));
        }
        if work > 0.0 {
            self.expect(self.spent(), needed);
        }
        self.check_open_turn(work)
    }

    fn too_much_work(&self, needed: f64) -> Error {
        let limit = self.work_limit;
        Limit::TooMuchWork { needed, limit }.into()
    }

    /// Records `work` as done. Now and then it also checks the limit and calls the watcher.
    #[inline]
    pub(crate) fn spend(&self, work: f64) -> Result<()> {
        self.spent.set(self.spent.get() + work);
        if self.spent.get() < self.next_report.get().min(self.allowed_work()) {
            Ok(())
        } else {
            self.report_progress()
        }
    }

    /// Calls the watcher as often as spending `work` would, for work that has been paid for. A long
    /// pass over a table can so be cancelled, and can pause in a browser.
    #[inline]
    pub(crate) fn work_off(&self, work: f64) -> Result<()> {
        self.next_report.set(self.next_report.get() - work);
        self.spend(0.0)
    }

    #[cfg(all(feature = "page", target_family = "wasm"))]
    pub(crate) fn has_watcher(&self) -> bool {
        self.watcher.is_some()
    }

    #[cold]
    fn report_progress(&self) -> Result<()> {
        self.plan(0.0)?;
        self.next_report
            .set(self.spent.get() + WORK_BETWEEN_REPORTS);
        match &self.watcher {
            Some(watcher) if watcher(self.share_done()).is_break() => Err(Limit::Cancelled.into()),
            _ => Ok(()),
        }
    }

    /// Claims `bytes` of the memory limit until the lease is dropped.
    pub(crate) fn lease(&self, bytes: f64) -> Result<Lease> {
        self.memory.lease(bytes)
    }

    /// Fails if `bytes` would not fit in the free memory. It claims nothing.
    pub(crate) fn check_room(&self, bytes: f64) -> Result<()> {
        self.lease(bytes).map(drop)
    }

    pub(crate) fn free_memory(&self) -> f64 {
        self.memory.free() as f64
    }

    /// Machine words needed for a count of `bits` bits. Fails if that passes [`MAX_DIGITS`].
    pub(crate) fn words_for_bits(&self, bits: f64) -> Result<f64> {
        if bits * std::f64::consts::LOG10_2 > f64::from(MAX_DIGITS) {
            return Err(Limit::CountTooLong.into());
        }
        Ok((bits / f64::from(count::Word::BITS)).floor() + 1.0)
    }

    /// `base` to the power `exponent`, charged to the budget. Fails if it passes [`MAX_DIGITS`].
    pub(crate) fn power(&self, base: &Big, exponent: u64) -> Result<Big> {
        let width = self.words_for_bits(count::log2(base).max(0.0) * exponent as f64)?;
        self.spend(50.0 + count::words::product_cost(width, width) / 2.0)?;
        Ok(count::power(base, exponent))
    }

    /// `a · b`, charged to the budget. Fails if it passes [`MAX_DIGITS`].
    pub(crate) fn product(&self, a: &Big, b: &Big) -> Result<Big> {
        self.words_for_bits(
            (count::word_count(a) + count::word_count(b) - 2.0) * f64::from(count::Word::BITS),
        )?;
        self.spend(30.0 + count::product_cost(a, b))?;
        Ok(a * b)
    }

    /// The product of all `factors`, each step of which is a [`Self::product`].
    pub(crate) fn product_of<'a>(&self, mut factors: impl Iterator<Item = &'a Big>) -> Result<Big> {
        factors.try_fold(Big::ONE, |product, factor| self.product(&product, factor))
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
