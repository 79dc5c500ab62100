//! Memory is leased before it is allocated, so that needing too much is an error, never an abort.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::budget::Limit;
use crate::error::Result;

const MEMORY_LIMIT: usize = 1 << 30;
/// Packed tables find their rows by 32-bit offsets, and the recurrence's factors are below 2³¹.
const LARGEST_LEASE: f64 = (1u64 << 32) as f64;

/// The bytes that live leases hold, and their limit. Clones share one account.
#[derive(Clone, Debug)]
pub(crate) struct Memory(Arc<Account>);

#[derive(Debug)]
struct Account {
    used: AtomicUsize,
    limit: usize,
}

impl Memory {
    pub(super) fn lease(&self, bytes: f64) -> Result<Lease> {
        let mut lease = Lease {
            memory: self.clone(),
            bytes: 0,
        };
        lease.grow(bytes)?;
        Ok(lease)
    }

    pub(super) fn limit(&self) -> usize {
        self.0.limit
    }

    pub(super) fn free(&self) -> usize {
        self.0.limit.saturating_sub(self.0.used.load(Relaxed))
    }

    pub(crate) fn limited_to(limit: usize) -> Self {
        Self(Arc::new(Account {
            used: AtomicUsize::new(0),
            limit,
        }))
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::limited_to(MEMORY_LIMIT)
    }
}

/// A claim on memory, made before allocating and given back when the lease is dropped.
#[derive(Debug)]
pub(crate) struct Lease {
    memory: Memory,
    bytes: usize,
}

impl Lease {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Claims `bytes` more. Fails if that would pass the memory limit or the size of one lease.
    pub(crate) fn grow(&mut self, bytes: f64) -> Result<()> {
        let Account { used, limit } = &*self.memory.0;
        let fits_one_lease = self.bytes as f64 + bytes <= LARGEST_LEASE;
        let with_bytes = |used: usize| {
            let fits = fits_one_lease && used as f64 + bytes <= *limit as f64;
            fits.then(|| used + bytes as usize)
        };
        if let Err(used) = used.fetch_update(Relaxed, Relaxed, with_bytes) {
            let needed = used as f64 + bytes;
            return Err(Limit::TooMuchMemory {
                needed,
                limit: *limit as f64,
            }
            .into());
        }
        self.bytes += bytes as usize;
        Ok(())
    }

    pub(crate) fn shrink_to(&mut self, bytes: usize) {
        let freed = self.bytes.saturating_sub(bytes);
        self.memory.0.used.fetch_sub(freed, Relaxed);
        self.bytes -= freed;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
