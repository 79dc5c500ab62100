//! The scrolling list of the rolls that make the selected sum. Only its top roll is kept.

use crate::distribution::LikeDice;
use crate::distribution::odometer::{Odometer, Order};

pub(in crate::tui) struct Listing {
    pub(in crate::tui) order: Order,
    /// The number of the top roll, from 0.
    pub(in crate::tui) offset: u64,
    top: Option<Odometer>,
    subject: Option<(LikeDice, i64)>,
}

impl Listing {
    /// With more, making the visible rolls would hold up a frame.
    pub(in crate::tui) const MOST_DICE: u64 = 1_000;

    pub(super) fn new(order: Order) -> Self {
        Self {
            order,
            offset: 0,
            top: None,
            subject: None,
        }
    }

    /// Starts again if the dice or the sum have changed.
    pub(super) fn follow(&mut self, dice: Option<LikeDice>, sum: i64) {
        let subject = dice
            .filter(|dice| dice.dice <= Self::MOST_DICE)
            .map(|dice| (dice, sum));
        if subject != self.subject {
            let top =
                subject.and_then(|(dice, sum)| Odometer::first(dice, sum, self.order).ok()?);
            *self = Self {
                top,
                subject,
                ..Self::new(self.order)
            };
        }
    }

    pub(in crate::tui) fn rolls(&self) -> impl Iterator<Item = Odometer> {
        std::iter::successors(self.top.clone(), |roll| {
            let mut next = roll.clone();
            next.advance().then_some(next)
        })
    }

    /// Stops where the last roll comes into view.
    pub(super) fn scroll(&mut self, rows: isize, height: usize) {
        let below = self
            .rolls()
            .skip(height.max(1))
            .take(rows.max(0).unsigned_abs())
            .count();
        let Some(top) = &mut self.top else { return };
        self.offset += (0..below).take_while(|_| top.advance()).count() as u64;
        self.offset -= (rows..0).take_while(|_| top.retreat()).count() as u64;
    }
}
