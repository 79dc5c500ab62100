//! Groups in braces, such as `{d8, d6}`.

use super::Parser;
use crate::error::{Error, Result};
use crate::notation::canonical;
use crate::notation::problem::Ambiguity;
use crate::notation::tree::{Expr, ExprKind, InfixOp, PoolSource};

/// A longer list is no help as an offer.
const MAX_DICE_SPELLED_OUT: usize = 20;

impl Parser<'_> {
    /// The cursor is on the `{`.
    pub(super) fn group(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        let rolls = self.bracketed(|parser| parser.comma_separated(|parser, _| parser.expr()))?;
        if let [only] = &rolls[..] {
            return Err(self.group_of_one(only, start));
        }
        self.pool_with_modifiers(PoolSource::Group(rolls), start)
    }

    fn group_of_one(&self, only: &Expr, start: usize) -> Error {
        let group = start..self.scanner.position;
        let mut offers = Vec::new();
        if let Some(dice) = single_dice(only) {
            let spelled_out = format!("{{{}}}", dice.join(", "));
            offers.push(self.scanner.offer(group.clone(), spelled_out, "each die"));
        }
        let total = format!("repeat(1, {})", canonical::text(only));
        offers.push(self.scanner.offer(group, total, "only the total"));
        self.error(Ambiguity::GroupOfOne, start).with_offers(offers)
    }
}

/// The text of each die of a sum of dice: `d6`, `d6` and `d8` for `2d6 + d8`.
fn single_dice(sum: &Expr) -> Option<Vec<String>> {
    if let ExprKind::Chain(_, rest) = &sum.kind {
        if rest.iter().any(|(operator, _)| *operator != InfixOp::Plus) {
            return None;
        }
        let mut dice = Vec::new();
        for term in sum.children() {
            dice.extend(single_dice(term)?);
        }
        return Some(dice);
    }
    let pool = sum.pool()?;
    let count = usize::try_from(pool.dice()?.count.number()?).ok()?;
    if !pool.keeps_and_drops.is_empty() || !(1..=MAX_DICE_SPELLED_OUT).contains(&count) {
        return None;
    }
    let text = canonical::text(sum);
    let one_die = text.trim_start_matches(|character: char| character.is_ascii_digit());
    Some(vec![one_die.to_owned(); count])
}
