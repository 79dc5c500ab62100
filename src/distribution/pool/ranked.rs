//! The sum of the members within a range of ranks, for any mix of dice.

use std::collections::BTreeMap;
use std::ops::Range;

use super::descent::{Stop, stops, ways_to_show};
use super::query::{Scoring, overlap};
use super::{MemberGroup, highest, plain_total, product_of_powers, scored, size};
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::distribution::DiceProblem;
use crate::distribution::bounds::Bounds;
use crate::distribution::sums::multisets;
use crate::distribution::table::Table;
use crate::distribution::table_builder::{Lattice, SPARSEST, TableBuilder};
use crate::error::Result;

/// Sums above the `ceiling` may be left out. It is for faces that are not negative, scored as they are.
pub(super) fn sum(
    groups: &[MemberGroup],
    ranks: Range<u64>,
    scoring: Scoring,
    ceiling: Option<i64>,
    budget: &Budget,
) -> Result<Table> {
    let size = size(groups);
    let ways = product_of_powers(
        groups
            .iter()
            .map(|group| (group.die.table().ways(), group.count)),
        budget,
    )?;
    if ranks.is_empty() || ways.is_zero() {
        return Table::single(0, &ways, budget);
    }
    if ranks == (0..size) {
        let resolved: Vec<_> = groups
            .iter()
            .map(|group| MemberGroup {
                die: group.die.table().clone().into(),
                ..*group
            })
            .collect();
        return plain_total(&scored(&resolved, scoring, budget)?, budget);
    }
    if ranks.start <= size - ranks.end {
        return from_the_top(groups, ranks, scoring, 1, ceiling, &ways, budget);
    }
    // The walk ends at the last rank that counts, so it is shorter upside down.
    let negated = |group: &MemberGroup| {
        Ok(MemberGroup {
            die: group.die.negated(budget)?,
            ..*group
        })
    };
    let groups = groups.iter().map(negated).collect::<Result<Vec<_>>>()?;
    from_the_top(
        &groups,
        size - ranks.end..size - ranks.start,
        scoring,
        -1,
        None,
        &ways,
        budget,
    )?
    .negated(budget)
}

/// With a `sign` of −1, the members and the sum are both negated.
fn from_the_top(
    groups: &[MemberGroup],
    ranks: Range<u64>,
    scoring: Scoring,
    sign: i64,
    ceiling: Option<i64>,
    ways: &Big,
    budget: &Budget,
) -> Result<Table> {
    let lattices = groups.iter().map(|group| group.die.table().lattice());
    let scores = match (scoring, lattices.reduce(Lattice::union)) {
        (Scoring::Face, Some(faces)) => faces,
        _ => Lattice {
            bounds: Bounds { low: -1, high: 1 },
            step: 1,
        },
    };
    if scores
        .bounds
        .abs()
        .high
        .saturating_mul((ranks.end - ranks.start) as i64)
        >= Bounds::ANY.high
    {
        return Err(DiceProblem::Overflow.into());
    }
    if let ([group], 0, Scoring::Face) = (groups, ranks.start, scoring)
        && highest::suits(group.die.table())
    {
        return highest::sum(group.die.table(), group.count, ranks.end, ways, budget);
    }
    Walk::new(groups, ranks, scores, ceiling, ways, budget)?
        .finish(|value| sign * scoring.of(sign * value))
}

struct Walk<'a> {
    groups: &'a [MemberGroup],
    ranks: Range<u64>,
    scores: Lattice,
    ceiling: Option<i64>,
    /// By how many members of each group are placed, while ranks that count are still open.
    open: BTreeMap<Vec<u64>, TableBuilder>,
    finished: TableBuilder,
    /// For each group, the weight of the faces that the walk has not passed.
    ahead: Vec<Big>,
    width: f64,
    budget: &'a Budget,
}

impl<'a> Walk<'a> {
    fn new(
        groups: &'a [MemberGroup],
        ranks: Range<u64>,
        scores: Lattice,
        ceiling: Option<i64>,
        ways: &Big,
        budget: &'a Budget,
    ) -> Result<Self> {
        let finished = sums_of(
            ranks.end - ranks.start,
            scores,
            ceiling,
            groups,
            ways,
            budget,
        )?;
        let mut start = TableBuilder::scattered(&Big::ONE, budget)?;
        start.add(0, &[1], &[1])?;
        let ahead = groups
            .iter()
            .map(|group| group.die.table().ways().clone())
            .collect();
        let open = BTreeMap::from([(vec![0; groups.len()], start)]);
        Ok(Self {
            groups,
            ranks,
            scores,
            ceiling,
            open,
            finished,
            ahead,
            width: count::word_count(ways),
            budget,
        })
    }

    fn finish(mut self, score: impl Fn(i64) -> i64) -> Result<Table> {
        let (stops, mut lease) = stops(self.groups, self.budget)?;
        let mut most_open = 0;
        for (passed, &stop) in stops.iter().enumerate() {
            self.budget
                .plan(self.cost_of(stop) * (stops.len() - passed) as f64 / 2.0)?;
            let weight = self.groups[stop.group].die.table().ways_at(stop.index);
            self.ahead[stop.group] -= &weight;
            // Placing members leads only to states that sort later, and those are done by then.
            for (placed, sums) in std::mem::take(&mut self.open).into_iter().rev() {
                self.place(&placed, &sums, stop, &weight, score(stop.value))?;
                if stop.index > 0 || placed[stop.group] == self.groups[stop.group].count {
                    self.open.insert(placed, sums);
                }
                let more = self.open.len().saturating_sub(most_open);
                lease.grow(
                    (more * (2 * size_of::<TableBuilder>() + size_of::<u64>() * self.groups.len()))
                        as f64,
                )?;
                most_open += more;
            }
        }
        self.finished.into_table(self.budget)
    }

    fn cost_of(&self, stop: Stop) -> f64 {
        let cost = |(placed, sums): (&Vec<u64>, &TableBuilder)| {
            let moves = (self.groups[stop.group].count - placed[stop.group])
                .min(self.ranks.end - placed.iter().sum::<u64>());
            moves as f64
                * (self.move_cost()
                    + sums.len() as f64 * sums.cost(0.0, self.width / 3.0, self.width / 6.0))
        };
        self.open.iter().map(cost).sum()
    }

    fn move_cost(&self) -> f64 {
        300.0 + 20.0 * self.groups.len() as f64 + 6.0 * self.width
    }

    fn place(
        &mut self,
        placed: &[u64],
        sums: &TableBuilder,
        stop: Stop,
        weight: &Big,
        score: i64,
    ) -> Result<()> {
        let (budget, rank) = (self.budget, placed.iter().sum::<u64>());
        let (remaining, needed) = (
            self.groups[stop.group].count - placed[stop.group],
            self.ranks.end - rank,
        );
        let lower = self.ahead[stop.group].clone();
        let mut too_few = Big::ZERO;
        for (showing, ways) in
            ways_to_show(Big::ONE, remaining, weight).take_while(|&(showing, _)| showing < needed)
        {
            budget.spend(self.move_cost())?;
            if self.passes_ceiling(rank + showing, score) {
                return Ok(());
            }
            if showing > 0 && (stop.index > 0 || showing == remaining) {
                let mut next = placed.to_vec();
                next[stop.group] += showing;
                let gain = score * overlap(&self.ranks, &(rank..rank + showing)) as i64;
                self.state(next)?.add_tally(sums, gain, &ways, budget)?;
            }
            too_few = too_few * &lower + ways;
        }
        if remaining < needed || self.passes_ceiling(self.ranks.end, score) {
            return Ok(());
        }
        // Enough show this value to fill the ranks. The others may then show anything still ahead.
        let too_few = budget.product(&too_few, &budget.power(&lower, remaining - needed + 1)?)?;
        let enough = budget.power(&(lower + weight), remaining)? - too_few;
        let others = (0..placed.len()).filter(|&group| group != stop.group);
        let others = product_of_powers(
            others.map(|group| (&self.ahead[group], self.groups[group].count - placed[group])),
            budget,
        )?;
        let gain = score * overlap(&self.ranks, &(rank..self.ranks.end)) as i64;
        self.finished
            .add_tally(sums, gain, &budget.product(&enough, &others)?, budget)
    }

    /// Whether so many members are sure to, if the last shows `score`: those before it show no less.
    fn passes_ceiling(&self, placed: u64, score: i64) -> bool {
        self.ceiling
            .is_some_and(|ceiling| score * overlap(&self.ranks, &(0..placed)) as i64 > ceiling)
    }

    fn state(&mut self, placed: Vec<u64>) -> Result<&mut TableBuilder> {
        use std::collections::btree_map::Entry;
        match self.open.entry(placed) {
            Entry::Occupied(state) => Ok(state.into_mut()),
            Entry::Vacant(state) => {
                let groups = self.groups.iter().zip(state.key());
                let orders: Big = groups
                    .clone()
                    .map(|(group, &placed)| count::binomial(group.count, placed))
                    .product();
                let throws = product_of_powers(
                    groups.map(|(group, &placed)| (group.die.table().ways(), placed)),
                    self.budget,
                )?;
                let counted = overlap(&self.ranks, &(0..state.key().iter().sum()));
                self.budget.spend(
                    state.key().iter().sum::<u64>() as f64
                        * (40.0 + 4.0 * count::word_count(&orders)),
                )?;
                Ok(state.insert(sums_of(
                    counted,
                    self.scores,
                    self.ceiling,
                    self.groups,
                    &(orders * throws),
                    self.budget,
                )?))
            }
        }
    }
}

/// An empty tally for the sums of so many scores.
fn sums_of(
    members: u64,
    scores: Lattice,
    ceiling: Option<i64>,
    groups: &[MemberGroup],
    most: &Big,
    budget: &Budget,
) -> Result<TableBuilder> {
    let (low, high) = (
        scores.bounds.low * members as i64,
        scores.bounds.high * members as i64,
    );
    let bounds = Bounds {
        low,
        high: high.min(ceiling.unwrap_or(high)).max(low),
    };
    let values: u64 = groups
        .iter()
        .map(|group| group.die.table().len() as u64)
        .sum();
    let additions = if scores.len() > SPARSEST * values as f64 {
        0.0
    } else {
        multisets(values, members)
    };
    TableBuilder::over(Lattice { bounds, ..scores }, additions, most, budget)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::distribution::die::{FaceRange, with_faces};
    use crate::testing::entries;

    #[test]
    fn horners_rule_agrees_with_the_walk() {
        let budget = Budget::default();
        for (dice, kept, faces, lowest_weight, weight) in [
            (30, 17, 8, 1, 1),
            (12, 11, 20, 1, 7),
            (9, 1, 5, 3, 2),
            (5, 2, 1, 2, 2),
        ] {
            let faces = [
                FaceRange {
                    low: -2,
                    high: -2,
                    weight: lowest_weight,
                },
                FaceRange {
                    low: -1,
                    high: faces - 3,
                    weight,
                },
            ];
            let die = with_faces(&faces[..1 + usize::from(faces[1].high >= -1)], &budget).unwrap();
            let ways = die.ways().pow(dice as usize);
            let groups = [MemberGroup {
                die: die.clone().into(),
                count: dice,
            }];
            let walked = Walk::new(&groups, 0..kept, die.lattice(), None, &ways, &budget)
                .unwrap()
                .finish(|value| value)
                .unwrap();
            assert!(highest::suits(&die));
            assert_eq!(
                entries(&highest::sum(&die, dice, kept, &ways, &budget).unwrap()),
                entries(&walked)
            );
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
            let faces = [
                FaceRange {
                    low: 1,
                    high: 5,
                    weight: 3,
                },
                FaceRange {
                    low: 6 + gap,
                    high: 11 + gap,
                    weight: 1,
                },
            ];
            let groups = [MemberGroup {
                die: with_faces(&faces, &budget).unwrap().into(),
                count: 7,
            }];
            let sums = |ceiling| {
                entries(&sum(&groups, ranks.clone(), Scoring::Face, ceiling, &budget).unwrap())
            };
            let mut expected = sums(None);
            expected.retain(|&value, _| value <= ceiling);
            assert_eq!(sums(Some(ceiling)), expected);
        }
    }
}
