//! The public API, as another crate sees it.

mod anydice;
mod anydice_errors;
mod games;
mod heavy_tails;
mod large;
mod limits;
mod misreadings;
mod notation;
mod pasted;
mod released;
mod sheets;
mod sums;

use oddsmith::{Budget, Distribution, Roll};
use proptest::test_runner::{Config, RngSeed};

/// The distribution of a roll that must be valid and within the default budget.
fn odds(roll: &str) -> Distribution {
    Roll::parse(roll)
        .and_then(|roll| roll.distribution(&Budget::default()))
        .unwrap_or_else(|error| panic!("{roll}: {error}"))
}

/// Makes a property test try the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1296),
        failure_persistence: None,
        ..Config::with_cases(cases)
    }
}
