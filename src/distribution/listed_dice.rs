//! Dice whose faces are listed, each with a weight.

use std::sync::Arc;

use super::LikeDice;
use super::bounds::Bounds;
use super::die::FaceRange;
use super::operator::LARGEST;

/// The faces of a die, as ascending ranges that do not overlap. Some face has a weight above 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FaceList(Arc<[FaceRange]>);

/// A number of dice that have the same faces. None of those has the weight 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ListedDice {
    pub(crate) count: u64,
    pub(crate) faces: FaceList,
}

impl FaceList {
    /// The faces of `ranges`, whose weights add up where they overlap. `None` if a range runs
    /// backwards, no face has a weight, or a weight is too large to be written.
    pub(crate) fn new(ranges: &[FaceRange]) -> Option<Self> {
        // At each edge, a range and its weight start or stop counting.
        let mut edges = Vec::with_capacity(2 * ranges.len());
        for &FaceRange { low, high, weight } in ranges {
            if high < low {
                return None;
            }
            let weight = i128::from(weight);
            edges.extend([(low, 1, weight), (high.checked_add(1)?, -1, -weight)]);
        }
        edges.sort_unstable();
        let mut merged: Vec<FaceRange> = Vec::new();
        let (mut open_ranges, mut weight) = (0, 0);
        for pair in edges.windows(2) {
            let [(low, range_change, weight_change), (end, ..)] = [pair[0], pair[1]];
            open_ranges += range_change;
            weight += weight_change;
            if low == end || open_ranges == 0 {
                continue;
            }
            let weight = (weight <= LARGEST.into()).then_some(weight as u64)?;
            let high = end - 1;
            match merged.last_mut() {
                Some(last) if last.high + 1 == low && last.weight == weight => last.high = high,
                _ => merged.push(FaceRange { low, high, weight }),
            }
        }
        let has_weight = merged.iter().any(|range| range.weight > 0);
        has_weight.then(|| Self(merged.into()))
    }

    pub(crate) fn ranges(&self) -> &[FaceRange] {
        &self.0
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.0[0].bounds().hull(self.0[self.0.len() - 1].bounds())
    }

    /// The greatest common divisor of the differences between faces; 1 if there are none.
    pub(crate) fn step(&self) -> i64 {
        if self.0.iter().any(|range| range.len() > 1) {
            return 1;
        }
        let differences = self.0.iter().map(|range| range.low - self.0[0].low);
        differences.fold(0, num_integer::gcd).max(1)
    }

    /// The number of different faces.
    pub(crate) fn len(&self) -> u64 {
        self.0.iter().map(FaceRange::len).sum()
    }

    /// Whether some step between the lowest and the highest face is no face.
    pub(crate) fn has_gaps(&self) -> bool {
        let Bounds { low, high } = self.bounds();
        ((high - low) / self.step()).unsigned_abs() >= self.len()
    }

    /// Whether any face has a weight other than 1.
    pub(crate) fn has_weights(&self) -> bool {
        self.0.iter().any(|range| range.weight != 1)
    }
}

#[cfg(feature = "screen")]
impl FaceList {
    /// Each face with its weight, ascending.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, u64)> + '_ {
        self.within(Bounds::ANY)
    }

    /// Each face within `bounds`, with its weight, ascending.
    pub(crate) fn within(&self, bounds: Bounds) -> impl DoubleEndedIterator<Item = (i64, u64)> {
        self.0.iter().flat_map(move |range| {
            let faces = range.low.max(bounds.low)..=range.high.min(bounds.high);
            faces.map(|face| (face, range.weight))
        })
    }

    /// The weight of `face`, which is 0 if it is not listed.
    pub(crate) fn weight_of(&self, face: i64) -> u64 {
        let index = self.0.partition_point(|range| range.high < face);
        let range = self.0.get(index).filter(|range| range.low <= face);
        range.map_or(0, |range| range.weight)
    }

    /// The weights of all the faces together.
    pub(crate) fn total(&self) -> u128 {
        let total_of = |range: &FaceRange| u128::from(range.weight) * u128::from(range.len());
        self.0.iter().map(total_of).sum()
    }

    /// These faces, with `face` at `weight`. `None` as for [`Self::new`].
    pub(crate) fn with_weight(&self, face: i64, weight: u64) -> Option<Self> {
        let (low, high) = (face, face);
        let mut ranges = vec![FaceRange { low, high, weight }];
        for &range in self.ranges() {
            let (low, high) = (range.low.max(face + 1), range.high.min(face - 1));
            let sides = [FaceRange { high, ..range }, FaceRange { low, ..range }];
            ranges.extend(sides.into_iter().filter(|side| side.low <= side.high));
        }
        Self::new(&ranges)
    }
}

impl ListedDice {
    /// `count` dice with the faces of `ranges`. `None` if `count` is negative, or as for
    /// [`FaceList::new`].
    pub(crate) fn new(count: i64, ranges: &[FaceRange]) -> Option<Self> {
        let possible = Vec::from_iter(ranges.iter().filter(|range| range.weight > 0).copied());
        Some(Self {
            count: count.try_into().ok()?,
            faces: FaceList::new(&possible)?,
        })
    }

    pub(crate) fn with_count(&self, count: u64) -> Self {
        let faces = self.faces.clone();
        Self { count, faces }
    }

    /// The dice, if their faces are consecutive and have the weight 1.
    pub(crate) fn as_like_dice(&self) -> Option<LikeDice> {
        LikeDice::from_faces(self.count as i64, self.faces.ranges())
    }

    pub(crate) fn least_sum(&self) -> i128 {
        i128::from(self.count) * i128::from(self.faces.bounds().low)
    }
}

impl From<LikeDice> for ListedDice {
    fn from(dice: LikeDice) -> Self {
        let faces = FaceRange {
            low: dice.lowest,
            high: dice.lowest + (dice.faces as i64 - 1),
            weight: 1,
        };
        Self {
            count: dice.dice,
            faces: FaceList([faces].into()),
        }
    }
}

#[cfg(all(test, feature = "screen"))]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_face_ranges, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_list_has_the_weights_of_its_ranges_added_up(
            ranges in any_face_ranges(),
            (face, weight) in (-9..9i64, 0..3u64),
        ) {
            let mut expected = BTreeMap::new();
            for range in &ranges {
                for face in range.low..=range.high {
                    *expected.entry(face).or_default() += range.weight;
                }
            }
            let list = FaceList::new(&ranges).unwrap();
            prop_assert_eq!(Vec::from_iter(list.iter()), Vec::from_iter(expected.clone()));
            prop_assert_eq!(list.weight_of(face), expected.get(&face).copied().unwrap_or(0));

            expected.insert(face, weight);
            let has_weight = expected.values().any(|&weight| weight > 0);
            let changed = list.with_weight(face, weight).map(|it| Vec::from_iter(it.iter()));
            prop_assert_eq!(changed, has_weight.then(|| Vec::from_iter(expected)));
        }
    }
}
