//! The cache of calls and operations, keyed by the contents of all that they depend on.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::CallTrace;
use crate::anydice::operators;
use crate::anydice::tree::{Operator, PositionOrder, Signature};
use crate::anydice::value::Datum;
use crate::budget::{Budget, Lease};
use crate::error::Result;

const MAX_BYTES_OF_CALLS: f64 = (384 << 20) as f64;
const MAX_BYTES_OF_OPERATIONS: f64 = (64 << 20) as f64;
const BYTES_PER_ENTRY: f64 = 300.0;
const WORK_PER_LOOKUP: f64 = 60.0;

#[derive(Debug)]
pub(super) struct InterpreterMemo {
    calls: BoundedMap<CallMemoKey, (Datum, CallTrace)>,
    /// Whether a call of each signature has ever been remembered.
    has_calls: Vec<bool>,
    operations: BoundedMap<(Operator, PositionOrder, Datum, Datum), Datum>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct CallMemoKey {
    pub(super) environment_version: usize,
    pub(super) signature: Signature,
    /// The arguments, and then the variables that the call can read from its caller.
    pub(super) inputs: Vec<Option<Datum>>,
    /// The call depth that was left. Set only for a result that the maximum depth has cut off.
    pub(super) depth_left: Option<usize>,
}

impl CallMemoKey {
    fn bytes(&self) -> f64 {
        let bytes_of = |input: &Option<Datum>| input.as_ref().map_or(16.0, Datum::bytes);
        self.inputs.iter().map(bytes_of).sum()
    }
}

impl InterpreterMemo {
    pub(super) fn new(signatures: usize) -> Self {
        Self {
            calls: BoundedMap::new(MAX_BYTES_OF_CALLS),
            has_calls: vec![false; signatures],
            operations: BoundedMap::new(MAX_BYTES_OF_OPERATIONS),
        }
    }

    pub(super) fn has_calls_of(&self, signature: Signature) -> bool {
        self.has_calls[signature.0]
    }

    /// The remembered result of a call, if it holds when `depth_left` more calls may nest.
    pub(super) fn find_call(
        &self,
        mut key: CallMemoKey,
        depth_left: usize,
        budget: &Budget,
    ) -> Result<Option<(Datum, CallTrace)>> {
        pay_for_lookup(key.bytes(), budget)?;
        let uncut = self.calls.get(&key);
        if let Some(found) = uncut.filter(|(_, trace)| trace.height < depth_left) {
            return Ok(Some(found.clone()));
        }
        key.depth_left = Some(depth_left);
        Ok(self.calls.get(&key).cloned())
    }

    /// Remembers a call's result. If the maximum depth cut it off, it holds only for `depth_left`.
    pub(super) fn add_call(
        &mut self,
        mut key: CallMemoKey,
        depth_left: usize,
        (value, trace): (Datum, CallTrace),
        budget: &Budget,
    ) -> Result<()> {
        self.has_calls[key.signature.0] = true;
        key.depth_left = trace.cuts.call_depth.map(|_| depth_left);
        pay_for_lookup(key.bytes(), budget)?;
        let bytes = key.bytes() + value.bytes();
        self.calls.insert(key, (value, trace), bytes, budget)
    }

    /// [`operators::apply`], through the cache.
    pub(super) fn apply(
        &mut self,
        operator: Operator,
        left: Datum,
        right: Datum,
        order: PositionOrder,
        budget: &Budget,
    ) -> Result<Datum> {
        let key_bytes = left.bytes() + right.bytes();
        pay_for_lookup(key_bytes, budget)?;
        let key = (operator, order, left, right);
        if let Some(value) = self.operations.get(&key) {
            return Ok(value.clone());
        }
        let value = operators::apply(operator, &key.2, &key.3, order, budget)?;
        let bytes = key_bytes + value.bytes();
        self.operations.insert(key, value.clone(), bytes, budget)?;
        Ok(value)
    }
}

/// Charges the budget for looking up a key whose values take `bytes`.
pub(super) fn pay_for_lookup(bytes: f64, budget: &Budget) -> Result<()> {
    budget.spend(WORK_PER_LOOKUP + bytes / 4.0)
}

/// A map that forgets everything when it is full.
#[derive(Debug)]
struct BoundedMap<Key, Entry> {
    entries: FxHashMap<Key, (Entry, Lease)>,
    bytes: f64,
    max_bytes: f64,
}

impl<Key: Eq + Hash, Entry> BoundedMap<Key, Entry> {
    fn new(max_bytes: f64) -> Self {
        Self {
            entries: FxHashMap::default(),
            bytes: 0.0,
            max_bytes,
        }
    }

    fn get(&self, key: &Key) -> Option<&Entry> {
        self.entries.get(key).map(|(entry, _)| entry)
    }

    /// Adds an entry, or empties the map instead if it is full. `bytes` is the memory that `key`
    /// and `entry` keep alive. Large values have their own leases.
    fn insert(&mut self, key: Key, entry: Entry, bytes: f64, budget: &Budget) -> Result<()> {
        self.bytes += BYTES_PER_ENTRY + bytes;
        if self.bytes > self.max_bytes.min(budget.free_memory()) {
            *self = Self::new(self.max_bytes);
            return Ok(());
        }
        budget.spend(BYTES_PER_ENTRY)?;
        let lease = budget.lease(BYTES_PER_ENTRY)?;
        self.entries.insert(key, (entry, lease));
        Ok(())
    }
}
