//! The sum of the members within a range of ranks, for any mix of dice. Rank 0 is the highest.

mod general;

use std::ops::Range;

use super::{
    MemberGroup, Scoring, all_faces, highest, plain_total, product_of_powers, scored, size,
};
use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::DiceProblem;
use crate::distribution::bounds::Bounds;
use crate::distribution::table::Table;
use crate::distribution::table_builder::Lattice;
use crate::error::Result;

/// The sum of the scores of the members with these ranks, over the throws in which every member is
/// resolved.
///
/// Sums above the `ceiling` may be left out. A ceiling requires that no face is negative, and that
/// each scores its own value.
pub(super) fn sum(
    groups: &[MemberGroup],
    ranks: Range<u64>,
    scoring: &Scoring,
    ceiling: Option<i64>,
    budget: &Budget,
) -> Result<Table> {
    let size = size(groups);
    let powers = groups
        .iter()
        .map(|group| (group.die.table().ways(), group.count));
    let ways = product_of_powers(powers, budget)?;
    if ranks.is_empty() || ways.is_zero() {
        return Table::single(0, &ways, budget);
    }
    if ranks == (0..size) {
        return sum_of_all(groups, scoring, budget);
    }
    let problem = RankedSum {
        groups,
        ranks,
        scoring,
        is_negated: false,
        ceiling,
        ways: &ways,
    };
    // The descent ends at the last rank that counts, so start from the nearer end.
    if problem.ranks.start <= size - problem.ranks.end {
        problem.solve_from_highest(budget)
    } else {
        problem.solve_from_lowest(budget)
    }
}

/// The sum of the scores of all members, for which their order does not matter.
fn sum_of_all(groups: &[MemberGroup], scoring: &Scoring, budget: &Budget) -> Result<Table> {
    let without_rest = |group: &MemberGroup| group.with_die(group.die.table().clone());
    let resolved: Vec<_> = groups.iter().map(without_rest).collect();
    plain_total(&scored(&resolved, scoring, budget)?, budget)
}

/// A sum over some of the ranks of a pool: at least one, and not all.
struct RankedSum<'a> {
    groups: &'a [MemberGroup],
    ranks: Range<u64>,
    scoring: &'a Scoring,
    /// Whether the faces have had their signs changed, so that the scores must be changed too.
    is_negated: bool,
    /// Sums above this may be left out.
    ceiling: Option<i64>,
    /// The number of all throws.
    ways: &'a Big,
}

impl RankedSum<'_> {
    /// The table of the sum: by Horner's rule for the highest of like dice, or the general method.
    fn solve_from_highest(&self, budget: &Budget) -> Result<Table> {
        let scores = self.score_lattice();
        let counted = self.ranks.end - self.ranks.start;
        let largest_sum = scores.bounds.abs().high.saturating_mul(counted as i64);
        if largest_sum >= Bounds::ANY.high {
            return Err(DiceProblem::Overflow.into());
        }
        if let [group] = self.groups
            && self.ranks.start == 0
            && *self.scoring == Scoring::Face
            && highest::applies_to(group.die.table())
        {
            return highest::sum(group.die.table(), group.count, counted, self.ways, budget);
        }
        general::sum(self, scores, budget)
    }

    /// Negates the members, which reverses their ranks, and then negates the sum.
    fn solve_from_lowest(&self, budget: &Budget) -> Result<Table> {
        let mut groups = Vec::with_capacity(self.groups.len());
        for group in self.groups {
            groups.push(group.with_die(group.die.negated(budget)?));
        }
        let size = size(&groups);
        let negated = RankedSum {
            groups: &groups,
            ranks: size - self.ranks.end..size - self.ranks.start,
            scoring: self.scoring,
            is_negated: !self.is_negated,
            ceiling: None,
            ways: self.ways,
        };
        negated.solve_from_highest(budget)?.negated(budget)
    }

    fn score(&self, face: i64) -> i64 {
        if self.is_negated {
            -self.scoring.of(-face)
        } else {
            self.scoring.of(face)
        }
    }

    /// A lattice that holds the score of every face.
    fn score_lattice(&self) -> Lattice {
        match self.scoring {
            Scoring::Face => {
                let lattices = self.groups.iter().map(|group| group.die.table().lattice());
                lattices
                    .reduce(Lattice::union)
                    .expect("a pool with a rank has a group")
            }
            Scoring::Hits { .. } => Lattice {
                bounds: Bounds { low: -1, high: 1 },
                step: 1,
            },
            Scoring::Only(..) | Scoring::Field(..) => {
                let scores = all_faces(self.groups).map(|face| Bounds::point(self.score(face)));
                Lattice {
                    bounds: Bounds::hull_of(scores).expect("a pool with a rank has a face"),
                    step: 1,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;

    use super::*;
    use crate::distribution::die::{FaceRange, with_faces};
    use crate::testing::entries;

    fn weighted(faces: RangeInclusive<i64>, weight: u64) -> FaceRange {
        FaceRange {
            low: *faces.start(),
            high: *faces.end(),
            weight,
        }
    }

    #[test]
    fn horners_rule_agrees_with_the_general_method() {
        let budget = Budget::default();
        for (dice, kept, faces, lowest_weight, weight) in [
            (30, 17, 8, 1, 1),
            (12, 11, 20, 1, 7),
            (9, 1, 5, 3, 2),
            (5, 2, 1, 2, 2),
        ] {
            let mut ranges = vec![weighted(-2..=-2, lowest_weight)];
            if faces > 1 {
                ranges.push(weighted(-1..=faces - 3, weight));
            }
            let die = with_faces(&ranges, &budget).unwrap();
            let ways = die.ways().pow(dice as usize);
            let problem = RankedSum {
                groups: &[MemberGroup {
                    die: die.clone().into(),
                    count: dice,
                }],
                ranks: 0..kept,
                scoring: &Scoring::Face,
                is_negated: false,
                ceiling: None,
                ways: &ways,
            };
            let expected = general::sum(&problem, die.lattice(), &budget).unwrap();
            assert!(highest::applies_to(&die));
            let by_horner = highest::sum(&die, dice, kept, &ways, &budget).unwrap();
            assert_eq!(entries(&by_horner), entries(&expected));
        }
    }

    #[test]
    fn a_ceiling_leaves_the_sums_under_it_as_they_are() {
        let budget = Budget::default();
        for (gap, ranks, ceiling) in [
            (1, 0..4, 30),
            (1, 1..4, 17),
            (1000, 0..3, 2020),
            (3, 0..1, 8),
            (2, 0..5, 5),
        ] {
            let faces = [weighted(1..=5, 3), weighted(6 + gap..=11 + gap, 1)];
            let die = with_faces(&faces, &budget).unwrap().into();
            let groups = [MemberGroup { die, count: 7 }];
            let sums = |ceiling| {
                entries(&sum(&groups, ranks.clone(), &Scoring::Face, ceiling, &budget).unwrap())
            };
            let mut expected = sums(None);
            expected.retain(|&value, _| value <= ceiling);
            assert_eq!(sums(Some(ceiling)), expected);
        }
    }
}
