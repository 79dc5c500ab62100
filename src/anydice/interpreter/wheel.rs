//! A wheel is a cursor over the outcomes of one argument, which a call goes round again and again.

use std::sync::Arc;

use crate::anydice::dice::Dice;
use crate::anydice::pools;
use crate::anydice::questions::{Inquiry, UnlistedThrow};
use crate::anydice::sequence::Sequence;
use crate::anydice::tree::PositionOrder;
use crate::anydice::value::Datum;
use crate::budget::{Budget, Lease};
use crate::count::{self, Big, Word, words};
use crate::distribution::multisets;
use crate::distribution::table::Table;
use crate::error::Result;

const WORK_PER_OUTCOME: f64 = 30.0;

pub(super) struct Wheel {
    outcomes: WheelOutcomes,
    /// The ways of all the outcomes together.
    total: Big,
    _lease: Lease,
}

enum WheelOutcomes {
    /// The outcomes with their ways, and the index of the current one.
    Stored(Vec<(Datum, Big)>, usize),
    /// The current sorted throw. There can be too many to store.
    SortedThrows(SortedThrow),
}

struct SortedThrow {
    /// The die's faces in position order, each with its ways.
    faces: Vec<(i64, Big)>,
    dice: Vec<PlacedDie>,
}

#[derive(Clone, Default)]
struct PlacedDie {
    /// An index into the faces, which is at least that of the die before.
    face: usize,
    /// How many dice up to and including this die show its face.
    equals: usize,
    /// The ways to throw the dice up to and including this die, in any order.
    ways: Big,
}

impl Wheel {
    /// A wheel over the totals of `dice`.
    pub(super) fn of_totals(dice: &Dice, budget: &Budget) -> Result<Self> {
        let totals = dice.total(budget)?;
        let (faces, lease) = faces_of(totals, budget)?;
        let outcome = |(total, ways)| (Datum::Number(total), ways);
        Ok(Self {
            outcomes: WheelOutcomes::Stored(faces.into_iter().map(outcome).collect(), 0),
            total: totals.ways().clone(),
            _lease: lease,
        })
    }

    /// A wheel over the sorted throws of `dice`, whose members come in the position `order`.
    pub(super) fn of_throws(dice: &Dice, order: PositionOrder, budget: &Budget) -> Result<Self> {
        let (mut faces, mut lease) = faces_of(dice.die(), budget)?;
        if order == PositionOrder::HighestFirst && dice.count() > 1 {
            faces.reverse();
        }
        let total = budget.power(dice.die().ways(), dice.count())?;
        let bytes_each = size_of::<PlacedDie>() + size_of_val(total.as_words());
        lease.grow(dice.count() as f64 * bytes_each as f64)?;
        let throw = SortedThrow {
            faces,
            dice: vec![PlacedDie::default(); dice.count() as usize],
        };
        Ok(Self {
            outcomes: WheelOutcomes::SortedThrows(throw),
            total,
            _lease: lease,
        })
    }

    /// A wheel over the lists of answers that throws of `dice` give to the questions of `inquiry`.
    pub(super) fn of_answers(dice: &Dice, inquiry: &Arc<Inquiry>, budget: &Budget) -> Result<Self> {
        let questions = inquiry.questions.iter();
        let queries = Vec::from_iter(questions.map(|question| question.to_query(dice.count())));
        let answers = pools::joint_answers(dice, &queries, budget)?;
        let total = answers.all_ways();
        let (entries, mut lease) = answers.into_entries();
        lease.grow((entries.len() * 2 * size_of::<Sequence>()) as f64)?;
        let outcome = |(answers, ways)| {
            let throw = Sequence::Unlisted(UnlistedThrow::new(inquiry, answers));
            (Datum::Sequence(Arc::new(throw)), ways)
        };
        Ok(Self {
            outcomes: WheelOutcomes::Stored(entries.into_iter().map(outcome).collect(), 0),
            total,
            _lease: lease,
        })
    }

    pub(super) fn len(&self) -> f64 {
        match &self.outcomes {
            WheelOutcomes::Stored(outcomes, _) => outcomes.len() as f64,
            WheelOutcomes::SortedThrows(throw) => {
                multisets(throw.faces.len() as u64, throw.dice.len() as u64)
            }
        }
    }

    pub(super) fn total(&self) -> &Big {
        &self.total
    }

    /// Goes to the first outcome. A new wheel must be rewound before it is read.
    pub(super) fn rewind(&mut self, budget: &Budget) -> Result<()> {
        match &mut self.outcomes {
            WheelOutcomes::Stored(_, index) => *index = 0,
            WheelOutcomes::SortedThrows(throw) => throw.place_from(0, 0, budget)?,
        }
        Ok(())
    }

    /// Goes to the next outcome. Returns whether that is the first again.
    #[inline]
    pub(super) fn turn(&mut self, budget: &Budget) -> Result<bool> {
        match &mut self.outcomes {
            WheelOutcomes::Stored(outcomes, index) if *index + 1 < outcomes.len() => {
                *index += 1;
                return Ok(false);
            }
            WheelOutcomes::Stored(..) => {}
            WheelOutcomes::SortedThrows(throw) => {
                let can_move = |die: &PlacedDie| die.face + 1 < throw.faces.len();
                if let Some(position) = throw.dice.iter().rposition(can_move) {
                    throw.place_from(position, throw.dice[position].face + 1, budget)?;
                    return Ok(false);
                }
            }
        }
        self.rewind(budget)?;
        Ok(true)
    }

    #[inline]
    pub(super) fn value(&self, budget: &Budget) -> Result<Datum> {
        match &self.outcomes {
            WheelOutcomes::Stored(outcomes, index) => Ok(outcomes[*index].0.clone()),
            WheelOutcomes::SortedThrows(throw) => {
                budget.spend(WORK_PER_OUTCOME)?;
                Sequence::of(throw.dice.iter().map(|die| throw.faces[die.face].0), budget)
            }
        }
    }

    #[inline]
    pub(super) fn ways(&self) -> &Big {
        match &self.outcomes {
            WheelOutcomes::Stored(outcomes, index) => &outcomes[*index].1,
            WheelOutcomes::SortedThrows(throw) => &throw.dice[throw.dice.len() - 1].ways,
        }
    }
}

impl SortedThrow {
    /// Gives `face` to the die at `start`, and to all after it.
    fn place_from(&mut self, start: usize, face: usize, budget: &Budget) -> Result<()> {
        let face_ways = &self.faces[face].1;
        let one = Big::ONE;
        for position in start..self.dice.len() {
            let before = self.dice[..position].last();
            let equal_before = before.filter(|die| die.face == face);
            let equals = equal_before.map_or(1, |die| die.equals + 1);
            let ways_before = before.map_or(&one, |die| &die.ways);
            let width = count::word_count(ways_before);
            budget.spend(15.0 + 3.0 * words::product_cost(width, count::word_count(face_ways)))?;
            // The division is exact: this is the next multinomial coefficient.
            let mut ways = ways_before * face_ways * (position + 1);
            if equals > 1 {
                ways /= equals;
            }
            self.dice[position] = PlacedDie { face, equals, ways };
        }
        Ok(())
    }
}

/// Each value of the table with its ways, and a lease for that list.
fn faces_of(table: &Table, budget: &Budget) -> Result<(Vec<(i64, Big)>, Lease)> {
    let faces = table.len() as f64;
    budget.spend(faces * (WORK_PER_OUTCOME + 3.0 * table.width()))?;
    let bytes_each = size_of::<(Datum, Big)>() as f64 + table.width() * size_of::<Word>() as f64;
    let lease = budget.lease(faces * bytes_each)?;
    Ok((table.entries().collect(), lease))
}
