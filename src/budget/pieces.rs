//! Long passes that are cut into pieces, between which the watcher can cancel or pause them.

use super::Budget;
use crate::count::Word;
use crate::error::Result;

pub(crate) const SORT_COST_PER_ITEM: f64 = 100.0;
/// The most items that are sorted or written between two calls of the watcher.
const LONGEST_PIECE: usize = 1 << 17;

/// Sorts `items` by `key`. The caller pays for the work.
pub(crate) fn sort_in_pieces<T, K: Ord>(
    items: &mut [T],
    key: &impl Fn(&T) -> K,
    budget: &Budget,
) -> Result<()> {
    budget.work_off(items.len() as f64 * SORT_COST_PER_ITEM)?;
    if items.len() <= LONGEST_PIECE {
        items.sort_unstable_by_key(key);
        return Ok(());
    }
    let (lower, _, upper) = items.select_nth_unstable_by_key(items.len() / 2, key);
    sort_in_pieces(lower, key, budget)?;
    sort_in_pieces(upper, key, budget)
}

/// `len` words of zero. A system hands them out at once, but in a browser they must be written.
pub(crate) fn zeroed_words(len: usize, budget: &Budget) -> Result<Vec<Word>> {
    if !cfg!(target_family = "wasm") {
        return Ok(vec![0; len]);
    }
    let mut words = Vec::with_capacity(len);
    while words.len() < len {
        let piece = LONGEST_PIECE.min(len - words.len());
        words.resize(words.len() + piece, 0);
        budget.work_off(piece as f64)?;
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;

    #[test]
    fn sorting_in_pieces_agrees_with_one_sort_and_can_be_cancelled() {
        let scattered = (0..5 * LONGEST_PIECE as i64).map(|index| index * 7_919 % 1_000_003);
        let mut entries = Vec::from_iter(scattered);
        let mut expected = entries.clone();
        expected.sort();

        let impatient = Budget::default().with_watcher(|_| ControlFlow::Break(()));
        assert!(sort_in_pieces(&mut entries, &|&value| value, &impatient).is_err());
        sort_in_pieces(&mut entries, &|&value| value, &Budget::default()).unwrap();
        assert!(entries == expected);
    }
}
