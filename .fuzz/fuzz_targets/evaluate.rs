//! Under a small budget, every roll is refused or answered in time, and an answer is consistent.

#![no_main]

use oddsmith::{Budget, Roll};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = Budget::default()
        .with_work_limit(3_000_000)
        .with_memory_limit(16 << 20);
    let Ok(odds) = Roll::parse(text).and_then(|roll| roll.distribution(&budget)) else {
        return;
    };
    assert_eq!(odds.chance(..).ways(), odds.total());
    assert!(odds.outcomes().is_sorted_by(|a, b| a.0 < b.0));
    assert!(
        odds.outcomes()
            .all(|(value, ways)| value.abs() < 1 << 53 && ways.to_u128() != Some(0))
    );
    assert!(odds.chance(..=odds.median()).to_f64() > 0.4999);
});
