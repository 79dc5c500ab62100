//! Several sums over the same members, as the digits of one sum.
//!
//! Each digit has a radix wide enough for every value of its sum, so none carries into the next.

use super::Scoring;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::multisets;
use crate::distribution::operator::LARGEST;
use crate::distribution::states::StateMap;
use crate::distribution::table::Table;
use crate::error::Result;

pub(super) struct Packing {
    digits: Vec<SumDigit>,
}

struct SumDigit {
    scoring: Scoring,
    /// The least value of the digit's sum, which is never above 0.
    least: i64,
    radix: i64,
    place_value: i64,
}

/// A lower bound on how many different lists of sums, one for each scoring, `dice` dice can give.
///
/// The bound counts faces that each differ from the first in a score where no earlier one
/// does. Any two handfuls of those faces have different sums.
pub(super) fn fewest_combinations(scorings: &[&Scoring], die: &Table, dice: i64) -> f64 {
    let first_face = die.value(0);
    let mut unvaried = scorings.to_vec();
    let mut independent_faces = 1;
    for face in die.values() {
        let unvaried_before = unvaried.len();
        unvaried.retain(|scoring| scoring.of(face) == scoring.of(first_face));
        independent_faces += u64::from(unvaried.len() < unvaried_before);
    }
    multisets(independent_faces, dice.unsigned_abs())
}

impl Packing {
    /// The packing for up to `most_dice` dice. `None` if the packed sums would not be valid
    /// outcomes.
    pub(super) fn new(scorings: &[&Scoring], die: &Table, most_dice: i64) -> Option<Self> {
        let mut digits = Vec::new();
        let mut place_value: i64 = 1;
        for &scoring in scorings {
            let scores = die.values().map(|face| Bounds::point(scoring.of(face)));
            let scores = scores.fold(Bounds::point(0), Bounds::hull);
            let radix = (scores.high - scores.low)
                .checked_mul(most_dice)?
                .checked_add(1)?;
            digits.push(SumDigit {
                scoring: scoring.clone(),
                least: scores.low * most_dice,
                radix,
                place_value,
            });
            place_value = place_value
                .checked_mul(radix)
                .filter(|&next| next < LARGEST)?;
        }
        Some(Self { digits })
    }

    /// The die with each face replaced by one number, whose digits are the face's scores.
    pub(super) fn pack(&self, die: &Table, budget: &Budget) -> Result<Table> {
        let packed = |face| {
            let digits = self.digits.iter();
            digits.map(move |digit| digit.scoring.of(face) * digit.place_value)
        };
        die.filter_map(|face| Some(packed(face).sum()), budget)
    }

    /// The sums that each total of packed dice stands for.
    pub(super) fn unpack(&self, totals: &Table, budget: &Budget) -> Result<StateMap<i64>> {
        let digits = self.digits.iter();
        let least: i64 = digits.map(|digit| digit.least * digit.place_value).sum();
        let mut states = StateMap::new(budget)?;
        for (index, total) in totals.values().enumerate() {
            let sum =
                |digit: &SumDigit| (total - least) / digit.place_value % digit.radix + digit.least;
            let sums: Vec<_> = self.digits.iter().map(sum).collect();
            states.add(&sums, totals.ways_at(index), budget)?;
        }
        Ok(states)
    }
}
