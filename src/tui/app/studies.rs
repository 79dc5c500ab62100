//! The keys that look at the live roll in another way, and leave it as it is.

use super::{App, Effect, Listing, Panel};
use crate::distribution::odometer::Order;
use crate::error::Result;
use crate::report::{Answer, View, glyphs};
use crate::sheet::Kind;
use crate::tui::jobs::{Job, Lane, Throws};
use crate::tui::keymap::Action;

/// Each batch doubles the number of throws, so a few presses show the tally settle.
const FIRST_BATCH: u64 = 100;
const LARGEST_BATCH: u64 = 200_000;
const MOST_THROWS: u64 = 5_000_000;

impl App {
    pub(super) fn study(&mut self, action: Action) {
        let is_plain_sum = self
            .wanted
            .live()
            .facts()
            .like_dice
            .is_some_and(|dice| dice.dice > 0);
        match (action, &self.panel) {
            (
                Action::Ways,
                Panel::Ways(Listing {
                    order: Order::Every,
                    ..
                }),
            ) => self.panel = Panel::Ways(Listing::new(Order::Ascending)),
            (Action::Ways, Panel::Ways(_)) => self.panel = Panel::Ways(Listing::new(Order::Every)),
            (Action::Working, Panel::Working) => self.panel = Panel::Table,
            (Action::Ways | Action::Working, _) if !is_plain_sum => self
                .complain("The ways and the working are for a plain sum of like dice, such as 3d6"),
            (Action::Ways, _) => self.panel = Panel::Ways(Listing::new(Order::Every)),
            (Action::Working, _) => {
                self.panel = Panel::Working;
                self.recompute();
            }
            (Action::RollOnce, _) => self.roll_once(),
            (Action::RollMany, _) => self.roll_many(),
            _ if self
                .wanted
                .rolls
                .iter()
                .all(|roll| roll.kind() == Kind::TrueOrFalse) =>
            {
                self.complain("A roll that is true or false has no chart; s sweeps its numbers");
            }
            (Action::NextView, _) => self.view = self.view.next(),
            (Action::LogScale, _) => self.is_logarithmic ^= true,
            (Action::Zoom, _) => {
                self.is_zoomed ^= true;
                self.say(if self.is_zoomed {
                    "The chart leaves out the far tails where they would crowd it"
                } else {
                    "The chart shows the whole range"
                });
            }
            (Action::Normal, _) => {
                self.shows_normal ^= true;
                self.recompute();
            }
            _ => {}
        }
    }

    fn roll_once(&mut self) {
        let Some(scene) = &self.scene else { return };
        let (result, roll) = (
            self.sampler.roll(&scene.live().distribution),
            &scene.live().roll,
        );
        let shown = scene.live().name_of(View::Exactly.sums(result));
        self.say(format!("Rolled {}: {shown}", glyphs::cut(roll.text(), 40)));
        self.selection.choose(result, None);
        self.selection.rolled = Some(result);
    }

    fn roll_many(&mut self) {
        let Some(answer) = self.scene.as_ref().map(|scene| scene.live().clone()) else {
            return;
        };
        if self.throws_wanted >= MOST_THROWS {
            return self.complain("That is enough rolls; Esc clears them");
        }
        self.throws_wanted += self.throws_wanted.clamp(FIRST_BATCH, LARGEST_BATCH);
        let earlier = self
            .throws
            .as_ref()
            .map(|throws| Box::new(throws.tally.clone()));
        let thrown = earlier
            .as_ref()
            .and_then(|tally| u64::try_from(tally.total_ways()).ok())
            .unwrap_or(0);
        let (count, sampler) = (self.throws_wanted - thrown, Box::new(self.sampler.split()));
        self.effects.push(Effect::Run(Job::Throw {
            answer,
            earlier,
            count,
            sampler,
        }));
        self.say("R rolls more; Esc clears the tally");
    }

    pub(super) fn show_throws(&mut self, answer: &Answer, throws: Result<Box<Throws>>) {
        let is_live = self
            .scene
            .as_ref()
            .is_some_and(|scene| scene.live().roll.text() == answer.roll.text());
        match throws {
            Ok(throws) if is_live && *throws.tally.total_ways() <= self.throws_wanted.into() => {
                self.throws = Some(throws)
            }
            Ok(_) => {}
            Err(error) => self.complain(format!("No more rolls: {error}")),
        }
    }

    pub(super) fn clear_throws(&mut self) {
        if std::mem::take(&mut self.throws_wanted) > 0 {
            self.throws = None;
            self.effects.push(Effect::Cancel(Lane::Throws));
        }
    }
}
