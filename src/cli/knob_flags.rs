//! The values of `--for`, `--set`, `--sweep` and `--fit`.

use std::ops::RangeInclusive;

use crate::notation::rolls::MAX_ROLLS;
use crate::report::{SumRange, parse_whole_number};
use crate::sheet::{OutsideKnob, Setting, Sheet, parse_knob_name};
use crate::slips;

pub(super) fn parse_name(text: &str) -> Result<String, String> {
    parse_knob_name(text).map_err(|error| error.to_string())
}

/// Parses `n=1..8` or `f=4,6,8`.
pub(super) fn parse_outside_knob(text: &str) -> Result<OutsideKnob, String> {
    let (name, list) = text
        .split_once('=')
        .ok_or("write a name and its values, as in n=1..8")?;
    let name = parse_name(name)?;
    let mut values = Vec::new();
    for item in list.split(',') {
        // One value more than the limit is enough for the rolls to be refused later.
        let room = MAX_ROLLS + 1 - values.len();
        values.extend(parse_range(item)?.take(room));
    }
    Ok(OutsideKnob { name, values })
}

#[derive(Clone, Debug)]
pub(super) struct SweepRequest {
    pub(super) knob: String,
    /// The values to sweep, or `None` for those that the sheet gives the knob.
    pub(super) values: Option<Vec<i64>>,
}

/// Parses `ac`, or `ac=10..22`.
pub(super) fn parse_sweep(text: &str) -> Result<SweepRequest, String> {
    if !text.contains('=') {
        let knob = parse_name(text)?;
        return Ok(SweepRequest { knob, values: None });
    }
    let OutsideKnob { name, values } = parse_outside_knob(text)?;
    Ok(SweepRequest {
        knob: name,
        values: Some(values),
    })
}

/// Parses `ac=18`.
pub(super) fn parse_setting(text: &str) -> Result<Setting, String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("write a knob and its value, as in ac=18")?;
    let name = parse_name(name)?;
    Ok(Setting::new(&name, parse_whole_number(value)?))
}

/// The end of a message that names the knob which `name` may be a typo of. Empty if there is none.
pub(super) fn advice_on_typo(name: &str, sheet: &Sheet) -> String {
    match slips::nearest(name, sheet.knobs().map(|(knob, _)| knob)) {
        Some(knob) if knob != name => format!("; the nearest knob is `{knob}`"),
        _ => String::new(),
    }
}

/// Parses `1..8`, or a single number.
fn parse_range(text: &str) -> Result<RangeInclusive<i64>, String> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    if from.trim().is_empty() || to.trim().is_empty() {
        return Err("a value or the end of a range is missing; write n=1..8 or n=4,6,8".to_owned());
    }
    let bounds = SumRange::ascending(parse_whole_number(from)?, parse_whole_number(to)?)?.bounds();
    Ok(bounds.low..=bounds.high)
}
