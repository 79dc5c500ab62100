//! The sum of two rolls by Kronecker substitution.
//!
//! Write the counts of each table as the digits of one huge number. If the base is so large that no
//! digit carries into the next, the digits of their product are the counts of the sum.

use crate::budget::Budget;
use crate::budget::pieces::zeroed_words;
use crate::count::{Big, BitTest, Word, words};
use crate::distribution::table::Table;
use crate::distribution::table_builder::Lattice;
use crate::error::Result;

/// The factors, the product and the scratch space of its transform take this many times the memory
/// of the product alone.
pub(super) const MEMORY_FACTOR: f64 = 12.0;

/// The table of `a + b`. Neither may be empty, and every sum must lie on the lattice.
pub(super) fn add(a: &Table, b: &Table, lattice: Lattice, budget: &Budget) -> Result<Table> {
    let digit_width = digit_width(a, b);
    let cost = cost(a, b, lattice.step);
    budget.plan(cost)?;
    let mut lease = budget.lease(bytes(a, b, lattice))?;
    let packed_a = pack(a, lattice.step, digit_width, budget)?;
    let packed_b = pack(b, lattice.step, digit_width, budget)?;
    #[cfg(all(feature = "page", target_family = "wasm"))]
    let product = crate::page::product(packed_a, packed_b, cost, budget)?;
    #[cfg(not(all(feature = "page", target_family = "wasm")))]
    let product = packed_a * packed_b;
    lease.shrink_to(size_of_val(product.as_words()));
    budget.spend(cost)?;

    let digits = product.as_words().chunks(digit_width);
    let entries = digits.zip(0..).map(|(ways, position)| {
        let value = lattice.bounds.low + position * lattice.step;
        (value, words::trimmed(ways))
    });
    Table::from_ascending(entries, lattice.len() as usize, digit_width as f64, budget)
}

/// `table` as one number, whose digit k is the count of the outcome k steps above the least.
fn pack(table: &Table, step: i64, digit_width: usize, budget: &Budget) -> Result<Big> {
    let lowest = table.value(0);
    let highest = table.value(table.len() - 1);
    let offset = |value: i64| ((value - lowest) / step) as usize * digit_width;
    let mut packed = zeroed_words(offset(highest) + digit_width, budget)?;
    let counts = table.cumulative().plain_counts(budget)?;
    for (value, ways) in table.values().zip(counts.iter()) {
        budget.work_off(digit_width as f64)?;
        packed[offset(value)..][..ways.len()].copy_from_slice(ways);
    }
    // The counts are freed before the packed number is copied, to keep the peak of memory low.
    drop(counts);
    Ok(Big::from_words(&packed))
}

/// The words in one digit: enough for any count of the sum.
fn digit_width(a: &Table, b: &Table) -> usize {
    let bits = a.ways().bit_len() + b.ways().bit_len();
    bits.div_ceil(Word::BITS as usize)
}

/// The work of [`add`], on a lattice with this step.
pub(super) fn cost(a: &Table, b: &Table, step: i64) -> f64 {
    let packed_width = |table: &Table| {
        let digits = Lattice {
            step,
            ..table.lattice()
        };
        digits.len() * digit_width(a, b) as f64
    };
    let a_width = packed_width(a);
    let b_width = packed_width(b);
    1_000.0 + words::product_cost(a_width, b_width) + 10.0 * (a_width + b_width)
}

/// The most memory that [`add`] takes at once.
pub(super) fn bytes(a: &Table, b: &Table, lattice: Lattice) -> f64 {
    let digit_bytes = digit_width(a, b) * size_of::<Word>();
    MEMORY_FACTOR * lattice.len() * digit_bytes as f64
}
