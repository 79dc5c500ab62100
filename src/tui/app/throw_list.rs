//! The scrolling list of the throws that make the selected sum. A throw is one way for the dice
//! to fall, such as `1 3 6`. Only the top row is stored, and the others are generated from it.

use crate::distribution::LikeDice;
use crate::distribution::odometer::{Odometer, Order};

pub(in crate::tui) struct ThrowList {
    pub(in crate::tui) order: Order,
    /// The number of throws above the top row.
    pub(in crate::tui) offset: u64,
    /// `None` if the list is empty.
    top: Option<Odometer>,
    /// `None` if the live roll cannot be listed.
    query: Option<Query>,
}

#[derive(Clone, Copy, PartialEq)]
struct Query {
    dice: LikeDice,
    sum: i64,
}

impl ThrowList {
    /// With more dice, generating the visible throws would delay a frame.
    pub(in crate::tui) const MAX_DICE: u64 = 1_000;

    pub(super) fn new(order: Order) -> Self {
        Self {
            order,
            offset: 0,
            top: None,
            query: None,
        }
    }

    /// Restarts the list if the dice or the sum have changed.
    pub(super) fn update(&mut self, dice: Option<LikeDice>, sum: i64) {
        let listable_dice = dice.filter(|dice| dice.dice <= Self::MAX_DICE);
        let query = listable_dice.map(|dice| Query { dice, sum });
        if query == self.query {
            return;
        }
        self.query = query;
        self.offset = 0;
        self.top = listable_dice.and_then(|dice| {
            Odometer::first(dice, sum, self.order).expect("MAX_DICE is within the odometer's limit")
        });
    }

    /// The throws from the top row on.
    pub(in crate::tui) fn throws(&self) -> impl Iterator<Item = Odometer> {
        std::iter::successors(self.top.clone(), |throw| {
            let mut next = throw.clone();
            next.advance().then_some(next)
        })
    }

    /// Scrolls down, or up if `rows` is negative. Stops when the last throw comes into view.
    pub(super) fn scroll(&mut self, rows: isize, height: usize) {
        if rows < 0 {
            self.scroll_up(rows.unsigned_abs());
        } else {
            self.scroll_down(rows.unsigned_abs(), height);
        }
    }

    fn scroll_up(&mut self, rows: usize) {
        let Some(top) = &mut self.top else { return };
        for _ in 0..rows {
            if !top.retreat() {
                break;
            }
            self.offset -= 1;
        }
    }

    fn scroll_down(&mut self, rows: usize, height: usize) {
        let throws_below = self.throws().skip(height.max(1));
        let rows = throws_below.take(rows).count();
        let Some(top) = &mut self.top else { return };
        for _ in 0..rows {
            top.advance();
            self.offset += 1;
        }
    }
}
