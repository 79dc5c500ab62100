//! `run(pool)`: the length of the longest run of consecutive values.

use super::{ArgumentKind, Builtin, Operation};
use crate::budget::Budget;
use crate::count::{self, Big, Signed, UnsignedAbs, words};
use crate::distribution::bounds::Bounds;
use crate::distribution::pool::{CallFold, FoldState, Showing};
use crate::distribution::table::Table;
use crate::error::Result;

pub(super) static RUN: Builtin = Builtin {
    name: "run",
    usage: "one pool, as in `run(5d6)`",
    is_reserved: true,
    argument_kinds: &[ArgumentKind::PoolOfNumbers],
    arity: 1..=1,
    english: |pools| format!("the length of the longest run among {}", pools[0]),
    operation: Operation::Fold(CallFold {
        for_fair_dice: Some(longest_runs),
        ..CallFold::new(step, |members| Bounds::new(members.min(1), members))
    }),
};

/// Extends or restarts the current run, whose length is `carried`, and records the longest.
fn step(state: &mut FoldState, showing: &Showing, _numbers: &[u64]) {
    state.carried = match showing.count() {
        0 => 0,
        _ if showing.is_consecutive => state.carried + 1,
        _ => 1,
    };
    state.answer = state.answer.max(state.carried);
}

/// The table of the longest run among `dice` fair dice, of which there is at least one.
///
/// A run depends only on the set of faces that show. So count the sets of each size by their longest
/// run, and multiply by the throws that show exactly such a set.
fn longest_runs(dice: u64, faces: u64, budget: &Budget) -> Result<Table> {
    let most_shown = dice.min(faces);
    let width = budget.words_for_bits((faces as f64).log2() * dice as f64)?;
    let sizes = most_shown as f64;
    let set_width = (faces as f64).min(sizes * (faces as f64).log2()) / 64.0 + 1.0;
    let term_cost = 100.0 + words::product_cost(set_width / 2.0, set_width / 2.0);
    let run_cost = (sizes.ln() + 1.0) * term_cost / 2.0 + words::product_cost(width, set_width);
    let size_cost = sizes * (200.0 + run_cost);
    budget.plan(sizes * (size_cost + words::product_cost(width, width) / 2.0))?;
    let _lease = budget.lease(3.0 * sizes * width * size_of::<count::Word>() as f64)?;

    // At index r, the throws whose longest run is at most r.
    let mut at_most = vec![Big::ZERO; most_shown as usize + 1];
    for (shown, throws) in (1..).zip(throws_showing_all(dice, most_shown, budget)?) {
        budget.spend(size_cost)?;
        let sets = SetsOfFaces::new(faces, shown);
        for (longest, ways) in (0..).zip(&mut at_most).skip(1) {
            *ways += sets.with_runs_up_to(longest) * &throws;
        }
    }
    let exactly = Vec::from_iter(at_most.windows(2).map(|pair| &pair[1] - &pair[0]));
    let entries = (1..).zip(exactly.iter().map(Big::as_words));
    Table::from_ascending(entries, exactly.len(), width, budget)
}

/// The throws that show each of k given faces and no other, for k from 1 to `most_shown`. That is
/// the kth difference of the powers 0ⁿ, 1ⁿ, 2ⁿ and so on.
fn throws_showing_all(dice: u64, most_shown: u64, budget: &Budget) -> Result<Vec<Big>> {
    let powers = (0..=most_shown).map(|faces| budget.power(&faces.into(), dice));
    let mut differences = powers.collect::<Result<Vec<_>>>()?;
    let mut throws = Vec::new();
    while differences.len() > 1 {
        budget.spend(differences.len() as f64 * count::word_count(&differences[1]))?;
        differences = Vec::from_iter(differences.windows(2).map(|pair| &pair[1] - &pair[0]));
        throws.push(differences[0].clone());
    }
    Ok(throws)
}

/// Counts the sets of `shown` faces of a die. With all faces in a row, those outside the set cut
/// the row into gaps, and each gap holds one run, which may be empty.
struct SetsOfFaces {
    /// The ways to choose j of the gaps, at index j.
    choices_of_gaps: Vec<Big>,
    /// The ways to spread m faces over the gaps, at index m. The last index is `shown`.
    spreads: Vec<Big>,
}

impl SetsOfFaces {
    fn new(faces: u64, shown: u64) -> Self {
        let gaps = faces - shown + 1;
        let one = Big::ONE;
        let choices = count::ways_to_show(Big::ONE, gaps, &one);
        let mut spreads = vec![Big::ONE];
        for spread in 1..=shown {
            spreads.push(&spreads[spread as usize - 1] * (gaps + spread - 1) / spread);
        }
        Self {
            choices_of_gaps: Vec::from_iter(choices.take(spreads.len()).map(|(_, ways)| ways)),
            spreads,
        }
    }

    /// How many of the sets have no run longer than `longest`, by inclusion and exclusion of the
    /// gaps that hold too many.
    fn with_runs_up_to(&self, longest: usize) -> Big {
        let spreads_of_the_rest = self.spreads.iter().rev().step_by(longest + 1);
        let terms = self.choices_of_gaps.iter().zip(spreads_of_the_rest);
        let mut sets = Signed::ZERO;
        for (overfull, (choices, spreads)) in terms.enumerate() {
            let term = Signed::from(choices * spreads);
            sets += if overfull % 2 == 0 { term } else { -term };
        }
        sets.unsigned_abs()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Budget, Roll};

    #[test]
    fn it_agrees_with_the_walk() {
        let ways = |text: String| {
            let roll = Roll::parse(&text).unwrap();
            let odds = roll.distribution(&Budget::default()).unwrap();
            Vec::from_iter(odds.outcomes().map(|(run, ways)| (run, ways.to_string())))
        };
        for dice in 1..9 {
            for faces in 1..9 {
                // Keeping all but the die of one face takes the walk, and changes no count.
                let walked = format!("run({{{}0}}kh{dice})", format!("d{faces}, ").repeat(dice));
                assert_eq!(ways(format!("run({dice}d{faces})")), ways(walked));
            }
        }
    }
}
