//! The notes on a roll whose text has other odds in another tool.

use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::{ErrorKind, Result};
use crate::eval::{self, Cache};
use crate::notation::other_tools::{OtherReading, other_readings};
use crate::notation::tree::Expr;
use crate::notation::{ParsedRoll, canonical};

/// The work to compare two readings: some milliseconds. A larger roll gets the note unchecked.
const MAX_WORK: u64 = 20_000_000;
/// An unresolved rest moves a mean by less than this share.
const TOLERANCE: f64 = 1e-9;

/// A note for each different way in which another tool may give the roll other odds.
pub(super) fn notes(roll: &ParsedRoll, canonical_text: &str) -> Vec<String> {
    let mut noted: Vec<OtherReading> = Vec::new();
    for reading in other_readings(roll, canonical_text) {
        let text_of = |reading: &OtherReading| reading.roll.as_ref().map(canonical::text);
        let is_said_already = noted
            .iter()
            .any(|other| other.reasons == reading.reasons || text_of(other) == text_of(&reading));
        let may_differ = |other| may_have_other_odds(roll, other);
        if !is_said_already && reading.roll.as_ref().is_none_or(may_differ) {
            noted.push(reading);
        }
    }
    noted.iter().map(describe).collect()
}

/// The note for `reading`. The other roll comes early, where a narrow screen does not cut it off.
fn describe(reading: &OtherReading) -> String {
    let tool = reading.tool;
    let reasons = reading.reasons.join(", and ");
    match &reading.roll {
        Some(roll) => format!(
            "{tool} reads this as `{}`: {reasons}",
            canonical::text(roll)
        ),
        None => format!("{tool} reads this in a way that the notation cannot write: {reasons}"),
    }
}

/// Whether `other` is valid, and its [`figures`] are not known to equal those of `roll`.
fn may_have_other_odds(roll: &ParsedRoll, other: &Expr) -> bool {
    let budget = Budget::default().with_work_limit(MAX_WORK);
    let mut cache = Cache::default();
    let mut figures_of = |expr| -> Result<_> {
        let context = roll.context.for_roll(expr)?;
        let distribution = eval::outcomes(expr, &context, &mut cache, &budget)?.distribution;
        figures(&distribution, &budget)
    };
    let is_near = |(a, b): (f64, f64)| (a - b).abs() <= TOLERANCE * a.abs().max(1.0);
    match (figures_of(other), figures_of(&roll.expr)) {
        (Ok(theirs), Ok(ours)) => !theirs.into_iter().zip(ours).all(is_near),
        // The other tool would fail, so the roll is not from there.
        (Err(error), _) => error.kind() != ErrorKind::Invalid,
        (Ok(_), Err(_)) => true,
    }
}

/// The mean, standard deviation and median. Readings that agree in these are taken to be equal.
/// One that does not settle is NaN, and so agrees with nothing.
fn figures(distribution: &Distribution, budget: &Budget) -> Result<[f64; 3]> {
    let (moments, settled) = (distribution.moments_within(budget)?, distribution.settled());
    let mean = moments.mean_if(settled).unwrap_or(f64::NAN);
    let std_dev = moments.std_dev_if(settled).unwrap_or(f64::NAN);
    Ok([mean, std_dev, distribution.median() as f64])
}

#[cfg(all(test, feature = "screen"))]
mod tests {
    use crate::sheet::Sheet;

    #[test]
    fn an_arrow_keeps_another_tools_spelling_or_else_replaces_its_command_too() {
        for (text, part, value, edited) in [
            ("!r 2d6ro<3 + 4 Axe", 0, 3, "!r 3d6ro<3 + 4 Axe"),
            ("!r 2d6ro<3 + 4 Axe", 1, 3, "!r 2d6ro<4 + 4 Axe"),
            ("!r 1d20+4 adv", 2, -1, "!r 1d20-1 adv"),
            ("!r 1d20+4 adv", 0, 3, "3d20kh1 + 4"),
            ("A: [[/r 1d20r1 + 4]]", 2, 5, "A: [[/r 1d20r1 + 5]]"),
            ("A: [[/r (5/2)d6]] # b", 0, 4, "A: [[/r (4)d6]] # b"),
            ("!r 10-1d6/2", 0, 2, "(2 - d6) / 2"),
        ] {
            let sheet = Sheet::parse(text).unwrap();
            let literal = sheet.rolls()[0].parts()[part].count().unwrap();
            assert_eq!(
                sheet.with_literal(0, literal, value).unwrap().text(),
                edited
            );
        }
    }

    #[test]
    fn a_pinned_copy_keeps_the_command() {
        for text in ["!r d%", "A: [[/r 1d20r1]]", "knob n = 3\n[[/r (@n/2)d6]]"] {
            let sheet = Sheet::parse(text).unwrap().with_pinned(0).unwrap();
            let mean = |index: usize| {
                let distribution = sheet.rolls()[index].distribution(&Default::default());
                distribution.unwrap().mean()
            };
            assert_eq!(mean(0), mean(1), "{}", sheet.text());
        }
    }
}
