//! Selections, taken apart into stages that see one value at a time, from the highest down.

use std::ops::Range;

use by_address::ByAddress;

use super::call_fold::Recount;
use super::keep::{Keep, overlap};
use super::selection::Selection;
use super::walk::PassedValue;
use crate::distribution::value_set::ValueSet;

/// Stands for all the ranks that there may be.
const ALL: u64 = u64::MAX;

/// A part of a selection, which tells how many of its members show the present value. An input is
/// an earlier stage.
#[derive(PartialEq)]
enum SelectionStage {
    Source(usize),
    Only(usize, ValueSet),
    Recounted(usize, Option<usize>, ByAddress<&'static Recount>),
    Joined(usize, usize),
    /// The members with these ranks from the top. Its slot counts those that have passed.
    Top(usize, Range<u64>),
    /// The members with these ranks from the bottom. Its slot holds how many are still to come.
    /// That is not known at the start, so every number is tried, and the wrong ones drop out.
    Bottom(usize, Range<u64>),
}

/// The stages of all the selections. Each has one slot of the state, at its own index. Equal stages
/// are shared.
pub(super) struct Stages {
    stages: Vec<SelectionStage>,
    /// For each stage, the most members that it can have.
    most_members: Vec<u64>,
}

impl Stages {
    /// A stage for each source, where `sizes` says how many members each keeps.
    pub(super) fn new(sizes: Vec<u64>) -> Self {
        Self {
            stages: (0..sizes.len()).map(SelectionStage::Source).collect(),
            most_members: sizes,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.stages.len()
    }

    pub(super) fn most_members(&self, stage: usize) -> u64 {
        self.most_members[stage]
    }

    /// The most members that any stage can have.
    pub(super) fn largest_size(&self) -> u64 {
        self.most_members.iter().copied().fold(0, u64::max)
    }

    /// Returns the stage that has the selection's members. A field is taken to be what its pool is
    /// walked by.
    pub(super) fn add(&mut self, selection: &Selection) -> usize {
        match selection {
            Selection::Pool(source) => *source,
            Selection::Field(input, _) => self.add(input),
            Selection::Only(input, set) => {
                let input = self.add(input);
                self.add_stage(SelectionStage::Only(input, set.clone()), input)
            }
            Selection::Recounted(first, second, rule) => {
                let first = self.add(first);
                let second = second.as_ref().map(|second| self.add(second));
                self.add_stage(SelectionStage::Recounted(first, second, *rule), first)
            }
            Selection::Joined(first, second) => {
                let first = self.add(first);
                let second = self.add(second);
                self.add_stage(SelectionStage::Joined(first, second), first)
            }
            Selection::SetSizes(_) => unreachable!("sizes do not come in the order of the walk"),
            Selection::Kept(input, keep) => {
                let input = self.add(input);
                self.add_keep(input, *keep)
            }
        }
    }

    /// Returns the stage with the members that `keep` leaves of the stage `input`.
    pub(super) fn add_keep(&mut self, input: usize, keep: Keep) -> usize {
        if let SelectionStage::Source(_) = self.stages[input] {
            let size = self.most_members[input];
            return self.add_ranks(SelectionStage::Top, input, keep.within(0..size));
        }
        match keep {
            Keep::All | Keep::Highest(_) | Keep::Nth(_) => {
                self.add_ranks(SelectionStage::Top, input, keep.within(0..ALL))
            }
            Keep::Lowest(count) => self.add_ranks(SelectionStage::Bottom, input, 0..count),
            Keep::Without { lowest, highest } => {
                let below_highest = self.add_ranks(SelectionStage::Top, input, highest..ALL);
                self.add_ranks(SelectionStage::Bottom, below_highest, lowest..ALL)
            }
        }
    }

    /// Returns a `Top` or `Bottom` stage for these ranks of `input`, or `input` if they are all.
    fn add_ranks(
        &mut self,
        stage: fn(usize, Range<u64>) -> SelectionStage,
        input: usize,
        ranks: Range<u64>,
    ) -> usize {
        if ranks.start == 0 && ranks.end >= self.most_members[input] {
            return input;
        }
        self.add_stage(stage(input, ranks), input)
    }

    /// Adds `stage`, whose first input is `input`, unless there is an equal one. Returns its index.
    fn add_stage(&mut self, stage: SelectionStage, input: usize) -> usize {
        if let Some(equal) = self.stages.iter().position(|other| *other == stage) {
            return equal;
        }
        let most_in = self.most_members[input];
        self.most_members.push(match &stage {
            SelectionStage::Top(_, ranks) | SelectionStage::Bottom(_, ranks) => {
                overlap(ranks, &(0..most_in))
            }
            SelectionStage::Joined(_, second) => most_in + self.most_members[*second],
            _ => most_in,
        });
        self.stages.push(stage);
        self.len() - 1
    }

    /// Each `Bottom` slot, which starts as a guess at its input's size, with the highest guess.
    pub(super) fn guesses(&self) -> impl Iterator<Item = (usize, u64)> {
        let stages = self.stages.iter().enumerate();
        stages.filter_map(|(slot, stage)| match stage {
            SelectionStage::Bottom(input, _) => Some((slot, self.most_members[*input])),
            _ => None,
        })
    }

    /// Whether all the members that `stage` can have are past, given the `slots` of all stages.
    pub(super) fn is_exhausted(&self, stage: usize, slots: &[i64]) -> bool {
        matches!(&self.stages[stage], SelectionStage::Top(_, ranks) if slots[stage] as u64 >= ranks.end)
    }

    /// Writes to `counts` how many members of each stage show the value, and updates the `slots`.
    /// Returns false if a guess was too low.
    pub(super) fn count(
        &self,
        passed: &PassedValue<'_>,
        slots: &mut [i64],
        counts: &mut Vec<u64>,
    ) -> bool {
        counts.clear();
        for (stage, slot) in self.stages.iter().zip(slots) {
            let count = match stage {
                SelectionStage::Source(source) => {
                    passed.ranks[*source].end - passed.ranks[*source].start
                }
                SelectionStage::Only(input, set) => {
                    counts[*input] * u64::from(set.contains(passed.value))
                }
                SelectionStage::Recounted(first, second, recount) => {
                    (recount.remaining)(counts[*first], second.map_or(0, |second| counts[second]))
                }
                SelectionStage::Joined(first, second) => counts[*first] + counts[*second],
                SelectionStage::Top(input, ranks) => {
                    let showing = *slot as u64..*slot as u64 + counts[*input];
                    // From the last rank that matters on, all states are alike.
                    let last_edge = if ranks.end == ALL {
                        ranks.start
                    } else {
                        ranks.end
                    };
                    *slot = showing.end.min(last_edge) as i64;
                    overlap(ranks, &showing)
                }
                SelectionStage::Bottom(input, ranks) => {
                    let Some(to_come) = (*slot as u64).checked_sub(counts[*input]) else {
                        return false;
                    };
                    let showing = to_come..*slot as u64;
                    *slot = to_come as i64;
                    overlap(ranks, &showing)
                }
            };
            counts.push(count);
        }
        true
    }
}
