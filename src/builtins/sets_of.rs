//! `sets_of(pool, n)`: how many values at least n members show.
//!
//! Only the tests have this built-in. It shows that a new one needs no code outside its own file.

use super::{ArgumentKind, Builtin, Operation};
use crate::distribution::bounds::Bounds;
use crate::distribution::pool::{CallFold, FoldState, Showing};

pub(super) static SETS_OF: Builtin = Builtin {
    name: "sets_of",
    usage: "a pool and a size, as in `sets_of(5d6, 2)`",
    is_reserved: false,
    argument_kinds: &[ArgumentKind::Pool, ArgumentKind::FixedNumber],
    arity: 2..=2,
    english: |arguments| format!("the sets of {} among {}", arguments[1], arguments[0]),
    operation: Operation::Fold(CallFold::new(step, |members| Bounds::new(0, members))),
};

fn step(state: &mut FoldState, showing: &Showing, numbers: &[u64]) {
    state.answer += i64::from(showing.count() >= (numbers[0] as i64).max(1));
}

#[cfg(test)]
mod tests {
    use crate::{Budget, Roll};

    #[test]
    fn a_new_builtin_is_parsed_printed_read_and_computed() {
        let roll = Roll::parse("SETS_OF(4d3,2)").unwrap();
        assert_eq!(roll.to_string(), "sets_of(4d3, 2)");
        assert_eq!(roll.reading(), "the sets of 2 among 4 three-sided dice");
        let error = Roll::parse("sets_of(4d3)").unwrap_err().to_string();
        assert!(error.contains("a pool and a size"), "{error}");

        let chances = |text: String| {
            let odds = Roll::parse(&text).unwrap().distribution(&Budget::default());
            let odds = odds.unwrap();
            [0, 1, 2, 3].map(|sets| odds.chance(sets..=sets).fraction().to_string())
        };
        let by_counts = "(count(p, 1) >= n) + (count(p, 2) >= n) + (count(p, 3) >= n)";
        for pool in ["5d3", "5d3kh4", "without(5d3, d3)", "draw(4, d{1..3:3})"] {
            let named = format!("let n = d2; let p = {pool};");
            let expected = chances(format!("{named} {by_counts}"));
            assert_eq!(chances(format!("{named} sets_of(p, n)")), expected);
            assert_eq!(chances(format!("let n = d2; sets_of({pool}, n)")), expected);
        }
    }
}
