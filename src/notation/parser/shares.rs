//! Percentages and decimals: the weights of `d{1:10%, 2:90%}`, and the figures of a `want`.

use std::ops::Range;

use super::Parser;
use super::numbers::decimal_places;
use crate::distribution::DiceProblem;
use crate::distribution::operator::LARGEST;
use crate::error::{Error, Result};
use crate::notation::problem::SyntaxProblem;
use crate::notation::tree::{ExprKind, FaceExpr};

/// The most decimal places of a share.
const MAX_PLACES: usize = 12;
/// A share is counted in units of which this many make 1, or 1%.
const UNITS_IN_ONE: u128 = 10u128.pow(MAX_PLACES as u32);
const DECIMALS_NOTE: &str =
    "these decimals do not make 1, so each counts in proportion to their total";

/// A weight with a point or a percent sign.
#[derive(Clone)]
pub(super) struct Share {
    units: u128,
    pub(super) is_percent: bool,
    positions: Range<usize>,
}

impl Share {
    pub(super) fn to_f64(&self) -> f64 {
        let units_in_one = UNITS_IN_ONE * if self.is_percent { 100 } else { 1 };
        self.units as f64 / units_in_one as f64
    }
}

impl Parser<'_> {
    /// Eats a share, if one is at the cursor.
    pub(super) fn eat_share(&mut self) -> Result<Option<Share>> {
        let start = self.skip_spaces();
        let mut cursor = self.scanner;
        let whole = cursor.eat_integer()?;
        let places = decimal_places(cursor);
        let mut units = u128::from(whole.unwrap_or(0).unsigned_abs()) * UNITS_IN_ONE;
        if places > MAX_PLACES {
            let end = cursor.skip(1 + places);
            return Err(end.error(SyntaxProblem::TooManyPlaces(MAX_PLACES), start));
        } else if places > 0 {
            cursor = cursor.skip(1);
            let decimals = cursor.eat_integer()?.unwrap_or(0).unsigned_abs();
            units += u128::from(decimals) * 10u128.pow((MAX_PLACES - places) as u32);
        }
        let has_digits = whole.is_some() || places > 0;
        let is_percent = has_digits && cursor.eat_spaced("%");
        if places == 0 && !is_percent {
            return Ok(None);
        }
        self.scanner = cursor;
        Ok(Some(Share {
            units,
            is_percent,
            positions: start..cursor.position,
        }))
    }

    /// Gives the `faces` the least whole weights that are in the ratios of their shares, if any has
    /// one. The list began at `start`.
    pub(super) fn weigh_by_shares(
        &mut self,
        faces: &mut [(FaceExpr, Option<Share>)],
        start: usize,
    ) -> Result<()> {
        let shares = faces.iter().filter_map(|(_, share)| share.as_ref());
        let Some(is_percent) = shares.map(|share| share.is_percent).max() else {
            return Ok(());
        };
        // The units of each item of the list, and how many faces it has.
        let mut items = Vec::new();
        for (face, share) in faces.iter() {
            let whole = face.weight.as_ref().map_or(Some(1), |it| it.number());
            let units = match (share, whole) {
                (Some(share), _) if share.is_percent == is_percent => share.units,
                _ if is_percent => return Err(self.error(SyntaxProblem::SomePercentages, start)),
                (_, Some(whole @ 0..)) => u128::from(whole.unsigned_abs()) * UNITS_IN_ONE,
                _ => return Err(self.error(SyntaxProblem::ComputedAmongShares, start)),
            };
            let count = face_count(face);
            let count = count.ok_or_else(|| self.error(SyntaxProblem::ComputedAmongShares, start));
            items.push((units, count?));
        }
        let products = items
            .iter()
            .map(|&(units, count)| units.saturating_mul(count));
        let total = products.fold(0, u128::saturating_add);
        if is_percent && total != 100 * UNITS_IN_ONE {
            let (_, last_share) = faces.last().expect("a list has an item");
            let last = last_share.as_ref().expect("all are percentages");
            return Err(self.wrong_total(total, last, &items, start));
        }
        let are_chances = items.iter().all(|&(units, _)| units < UNITS_IN_ONE);
        if !is_percent && are_chances && total != UNITS_IN_ONE {
            self.note(DECIMALS_NOTE);
        }

        let all_units = items.iter().map(|&(units, _)| units);
        let divisor = all_units.fold(0, num_integer::gcd).max(1);
        for ((face, _), (units, _)) in faces.iter_mut().zip(items) {
            let weight = i64::try_from(units / divisor).ok();
            let weight = weight.filter(|&weight| weight <= LARGEST);
            let weight = weight.ok_or_else(|| self.error(DiceProblem::Overflow, start))?;
            face.weight = Some(self.node(ExprKind::Number(weight), start));
            face.share = Some(decimal_text(units) + if is_percent { "%" } else { "" });
        }
        Ok(())
    }

    /// The error for percentages whose `total` is not 100, with an offer to mend the `last` one.
    fn wrong_total(
        &self,
        total: u128,
        last: &Share,
        items: &[(u128, u128)],
        start: usize,
    ) -> Error {
        let total_text = decimal_text(total);
        let problem = if items.iter().any(|&(_, count)| count > 1) {
            SyntaxProblem::PercentagesOfRanges(total_text)
        } else {
            SyntaxProblem::Percentages(total_text)
        };
        let (_, last_count) = items[items.len() - 1];
        let others = total - last.units.saturating_mul(last_count);
        let left = (100 * UNITS_IN_ONE).checked_sub(others);
        let offer = left.filter(|left| left % last_count == 0).map(|left| {
            let text = decimal_text(left / last_count) + "%";
            (self.scanner).offer(last.positions.clone(), text, "make them 100%")
        });
        self.scanner.refusal(problem, start, offer)
    }
}

/// How many faces an item of a list stands for. `None` if that has to be computed.
fn face_count(face: &FaceExpr) -> Option<u128> {
    match &face.high {
        Some(high) => Some(u128::from(high.number()?.abs_diff(face.low.number()?)) + 1),
        None => Some(1),
    }
}

/// A number of units as a decimal without trailing zeros.
fn decimal_text(units: u128) -> String {
    let (whole, decimals) = (units / UNITS_IN_ONE, units % UNITS_IN_ONE);
    let text = format!("{whole}.{decimals:0MAX_PLACES$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
