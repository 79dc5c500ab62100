//! Under a small budget, every roll is refused or answered in time, and an answer is consistent.

#![no_main]

use oddsmith::{Budget, Distribution, Roll};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(roll) = Roll::parse(text) else {
        return;
    };
    if let Ok(odds) = roll.distribution(&budget()) {
        check_numbers(&odds);
    } else if let Ok(outcomes) = roll.outcomes(&budget()) {
        let sum: f64 = outcomes.iter().map(|(_, chance)| chance.to_f64()).sum();
        assert!((sum - 1.0).abs() < 1e-9);
    }
});

fn budget() -> Budget {
    Budget::default()
        .with_work_limit(3_000_000)
        .with_memory_limit(16 << 20)
}

fn check_numbers(odds: &Distribution) {
    assert_eq!(odds.chance(..).ways(), odds.total());
    assert!(odds.outcomes().is_sorted_by(|a, b| a.0 < b.0));
    assert!(
        odds.outcomes()
            .all(|(value, ways)| value.abs() < 1 << 53 && ways.to_u128() != Some(0))
    );
    assert!(odds.chance(..=odds.median()).to_f64() > 0.4999);
}
