//! Under a small budget, every AnyDice program is refused or answered in time. An error points into
//! the text, and an answer is consistent.

#![no_main]

use oddsmith::{Budget, Error, Sheet};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = run(text) {
        assert!(error.span().is_none_or(|span| text.get(span).is_some()));
    }
});

fn run(text: &str) -> Result<(), Error> {
    let mut sheet = Sheet::parse(text)?;
    for roll in sheet.rolls().iter().take(4) {
        let budget = Budget::default()
            .with_work_limit(3_000_000)
            .with_memory_limit(16 << 20);
        let outcomes = roll.outcomes(&budget)?;
        let chances = Vec::from_iter(outcomes.iter().map(|(_, chance)| chance.to_f64()));
        assert!(chances.is_empty() || (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
    let first_knob = sheet.knobs().next().map(|(name, _)| name.to_owned());
    if let Some(name) = first_knob
        && sheet.set_knob(&name, -2).is_ok()
    {
        assert_eq!(sheet.knobs().next(), Some((name.as_str(), -2)));
    }
    Ok(())
}
