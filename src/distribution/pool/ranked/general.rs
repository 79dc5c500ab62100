//! The general method for a sum over ranks: dynamic programming down through the faces.
//!
//! A member is *placed* once its face is decided. Faces are visited from the highest, so members
//! are placed in order of rank. A state is the number placed from each group, and holds the ways to
//! get each partial sum. It is *open* until the last rank that counts is filled. The remaining
//! members then cannot change the sum, and are counted all at once.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::RankedSum;
use crate::budget::Budget;
use crate::count::{self, Big, ways_to_show};
use crate::distribution::bounds::Bounds;
use crate::distribution::pool::descent::{GroupFace, descending_faces};
use crate::distribution::pool::keep::overlap;
use crate::distribution::pool::{face_count, product_of_powers};
use crate::distribution::sums::multisets;
use crate::distribution::table::Table;
use crate::distribution::table_builder::{Lattice, SPARSE_RATIO, TableBuilder};
use crate::error::Result;

const SORT_COST_PER_FACE: f64 = 30.0;

/// The table of the sum. The score of every face must lie on the lattice `scores`.
pub(super) fn sum(problem: &RankedSum<'_>, scores: Lattice, budget: &Budget) -> Result<Table> {
    Solver::new(problem, scores, budget)?.run()
}

struct Solver<'a> {
    problem: &'a RankedSum<'a>,
    scores: Lattice,
    /// The partial sums of each open state.
    open: BTreeMap<Vec<u64>, TableBuilder>,
    /// The sums of the throws whose counted ranks are all filled.
    finished: TableBuilder,
    /// For each group, the total weight of the faces that have not been visited.
    unvisited_weights: Vec<Big>,
    /// The words in the number of all throws.
    width: f64,
    budget: &'a Budget,
}

/// The face that is being visited.
struct CurrentFace {
    group: usize,
    /// Whether the face is the lowest of its group, so that all the group's unplaced members must
    /// show it.
    is_lowest: bool,
    weight: Big,
    score: i64,
}

/// An open state, as it stands before the current face.
struct OpenState<'a> {
    /// How many members of each group are placed.
    placed: &'a [u64],
    sums: &'a TableBuilder,
    /// The rank of the next member to be placed.
    next_rank: u64,
    /// How many members of the current face's group are not placed.
    remaining: u64,
    /// How many more members it takes to fill the last rank that counts.
    needed: u64,
}

impl<'a> Solver<'a> {
    fn new(problem: &'a RankedSum<'a>, scores: Lattice, budget: &'a Budget) -> Result<Self> {
        let groups = problem.groups;
        let counted = problem.ranks.end - problem.ranks.start;
        let finished = builder_for_sums(problem, scores, counted, problem.ways, budget)?;
        let mut empty_sum = TableBuilder::scattered(&Big::ONE, budget)?;
        empty_sum.add(0, &[1], &[1])?;
        let none_placed = vec![0; groups.len()];
        let weights = groups.iter().map(|group| group.die.table().ways().clone());
        Ok(Self {
            problem,
            scores,
            open: BTreeMap::from([(none_placed, empty_sum)]),
            finished,
            unvisited_weights: weights.collect(),
            width: count::word_count(problem.ways),
            budget,
        })
    }

    /// Visits every face from the highest down, and returns the table of the finished sums.
    fn run(mut self) -> Result<Table> {
        let groups = self.problem.groups;
        let (faces, mut lease) = descending_faces(
            groups.iter(),
            |_, face| face,
            SORT_COST_PER_FACE,
            self.budget,
        )?;
        let mut leased_states = 0;
        for (visited, &face) in faces.iter().enumerate() {
            self.budget
                .plan(self.cost_of_finishing(face, faces.len() - visited))?;
            let face = self.visit(face);
            // Placing members leads only to states that sort later. In reverse order, those have
            // been advanced already, so no member is placed on this face twice.
            for (placed, sums) in std::mem::take(&mut self.open).into_iter().rev() {
                self.advance(&placed, &sums, &face)?;
                // The state itself lives on for the throws in which no member shows this face.
                if !face.is_lowest || placed[face.group] == groups[face.group].count {
                    self.open.insert(placed, sums);
                }
                let new_states = self.open.len().saturating_sub(leased_states);
                lease.grow((new_states * self.state_bytes()) as f64)?;
                leased_states += new_states;
            }
        }
        self.finished.into_table(self.budget)
    }

    /// Takes `face`'s weight out of its group's unvisited weight, and returns it as current.
    fn visit(&mut self, face: GroupFace) -> CurrentFace {
        let die = self.problem.groups[face.group].die.table();
        let weight = die.ways_at(face.index);
        self.unvisited_weights[face.group] -= &weight;
        CurrentFace {
            group: face.group,
            is_lowest: face.index == 0,
            weight,
            score: self.problem.score(face.value),
        }
    }

    /// Passes a state's ways on to every state that follows from some members showing this face.
    fn advance(&mut self, placed: &[u64], sums: &TableBuilder, face: &CurrentFace) -> Result<()> {
        let ranks_end = self.problem.ranks.end;
        let next_rank = placed.iter().sum();
        let state = OpenState {
            placed,
            sums,
            next_rank,
            remaining: self.problem.groups[face.group].count - placed[face.group],
            needed: ranks_end - next_rank,
        };
        let Some(too_few) = self.place_too_few(&state, face)? else {
            return Ok(());
        };
        if state.remaining < state.needed || self.must_exceed_ceiling(ranks_end, face) {
            return Ok(());
        }
        self.place_enough(&state, face, &too_few)
    }

    /// Passes the state's ways on for each number of members showing the face that leaves it open.
    ///
    /// Returns the ways for one of those numbers to show it while the others, up to `needed − 1`
    /// members in all, show lower faces. Returns `None` if it stopped early at the ceiling, which
    /// any greater number would exceed as well.
    fn place_too_few(&mut self, state: &OpenState<'_>, face: &CurrentFace) -> Result<Option<Big>> {
        let budget = self.budget;
        let mut too_few = Big::ZERO;
        for (showing, ways) in ways_to_show(Big::ONE, state.remaining, &face.weight) {
            if showing >= state.needed {
                break;
            }
            budget.spend(self.transition_cost())?;
            let end_rank = state.next_rank + showing;
            if self.must_exceed_ceiling(end_rank, face) {
                return Ok(None);
            }
            let is_possible = !face.is_lowest || showing == state.remaining;
            if showing > 0 && is_possible {
                let mut placed = state.placed.to_vec();
                placed[face.group] += showing;
                let gain = self.score_of_ranks(state.next_rank..end_rank, face);
                self.open_state(placed)?
                    .add_shifted(state.sums, gain, &ways, budget)?;
            }
            // Horner's rule, in the weight of the lower faces.
            too_few = too_few * &self.unvisited_weights[face.group] + ways;
        }
        Ok(Some(too_few))
    }

    /// Finishes the throws in which enough members show the face to fill the ranks that count. The
    /// other members may show any unvisited face. `too_few` is from [`Self::place_too_few`].
    fn place_enough(
        &mut self,
        state: &OpenState<'_>,
        face: &CurrentFace,
        too_few: &Big,
    ) -> Result<()> {
        let budget = self.budget;
        let groups = self.problem.groups;
        let lower_weight = &self.unvisited_weights[face.group];

        // In this face's group: all the ways, less those in which too few members show it.
        let surely_lower = budget.power(lower_weight, state.remaining - state.needed + 1)?;
        let too_few = budget.product(too_few, &surely_lower)?;
        let enough = budget.power(&(lower_weight + &face.weight), state.remaining)? - too_few;

        let other_groups = (0..groups.len()).filter(|&group| group != face.group);
        let powers = other_groups.map(|group| {
            let unplaced = groups[group].count - state.placed[group];
            (&self.unvisited_weights[group], unplaced)
        });
        let ways_of_others = product_of_powers(powers, budget)?;

        let ways = budget.product(&enough, &ways_of_others)?;
        let gain = self.score_of_ranks(state.next_rank..self.problem.ranks.end, face);
        self.finished.add_shifted(state.sums, gain, &ways, budget)
    }

    /// What members of these ranks add to the sum, if they all show this face.
    fn score_of_ranks(&self, ranks: Range<u64>, face: &CurrentFace) -> i64 {
        face.score * overlap(&self.problem.ranks, &ranks) as i64
    }

    /// Whether the sum is sure to exceed the ceiling once `placed` members show this face or a
    /// higher one. Each of them scores at least as much as this face, and no score is negative.
    fn must_exceed_ceiling(&self, placed: u64, face: &CurrentFace) -> bool {
        let ceiling = self.problem.ceiling;
        ceiling.is_some_and(|ceiling| self.score_of_ranks(0..placed, face) > ceiling)
    }

    /// The partial sums of the state in which these members are placed. It is opened if it is new.
    fn open_state(&mut self, placed: Vec<u64>) -> Result<&mut TableBuilder> {
        match self.open.entry(placed) {
            Entry::Occupied(state) => Ok(state.into_mut()),
            Entry::Vacant(state) => {
                let sums = builder_for_state(self.problem, self.scores, state.key(), self.budget)?;
                Ok(state.insert(sums))
            }
        }
    }

    /// The estimated cost of the faces that are left: on average, each is half that of this one.
    fn cost_of_finishing(&self, face: GroupFace, faces_left: usize) -> f64 {
        let group_size = self.problem.groups[face.group].count;
        let mut face_cost = 0.0;
        for (placed, sums) in &self.open {
            let remaining = group_size - placed[face.group];
            let needed = self.problem.ranks.end - placed.iter().sum::<u64>();
            let addition_cost = sums.cost(0.0, self.width / 3.0, self.width / 6.0);
            let cost = self.transition_cost() + sums.len() as f64 * addition_cost;
            face_cost += remaining.min(needed) as f64 * cost;
        }
        face_cost * faces_left as f64 / 2.0
    }

    /// The cost of going from one state to another, besides that of adding its partial sums.
    fn transition_cost(&self) -> f64 {
        300.0 + 20.0 * self.problem.groups.len() as f64 + 6.0 * self.width
    }

    /// The memory of one open state besides its counts, allowing for half-empty nodes in the map.
    fn state_bytes(&self) -> usize {
        2 * size_of::<TableBuilder>() + size_of::<u64>() * self.problem.groups.len()
    }
}

/// An empty builder for the partial sums of the state in which these members are placed.
fn builder_for_state(
    problem: &RankedSum<'_>,
    scores: Lattice,
    placed: &[u64],
    budget: &Budget,
) -> Result<TableBuilder> {
    let groups = || problem.groups.iter().zip(placed);
    // Its ways are at most those to choose the placed members, times those for them to show
    // anything.
    let choices: Big = groups()
        .map(|(group, &placed)| count::binomial(group.count, placed))
        .product();
    let powers = groups().map(|(group, &placed)| (group.die.table().ways(), placed));
    let throws = product_of_powers(powers, budget)?;
    let all_placed = placed.iter().sum();
    budget.spend(binomials_cost(all_placed, &choices))?;
    let counted = overlap(&problem.ranks, &(0..all_placed));
    builder_for_sums(problem, scores, counted, &(choices * throws), budget)
}

/// The cost of a `product` of binomial coefficients that choose `chosen` things in all.
fn binomials_cost(chosen: u64, product: &Big) -> f64 {
    chosen as f64 * (40.0 + 4.0 * count::word_count(product))
}

/// An empty builder for the sums of the scores of `members` members, up to the ceiling.
fn builder_for_sums(
    problem: &RankedSum<'_>,
    scores: Lattice,
    members: u64,
    max_ways: &Big,
    budget: &Budget,
) -> Result<TableBuilder> {
    let low = scores.bounds.low * members as i64;
    let mut high = scores.bounds.high * members as i64;
    if let Some(ceiling) = problem.ceiling {
        high = high.min(ceiling).max(low);
    }
    let lattice = Lattice {
        bounds: Bounds { low, high },
        step: scores.step,
    };

    let faces = face_count(problem.groups) as u64;
    let is_sparse = scores.len() > SPARSE_RATIO * faces as f64;
    // Expecting no additions makes the builder hash its outcomes.
    let additions = if is_sparse {
        0.0
    } else {
        multisets(faces, members)
    };
    TableBuilder::on_lattice(lattice, additions, max_ways, budget)
}
