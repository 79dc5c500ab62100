//! A program written against the library of de36df4. It must compile and pass unchanged.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{ControlFlow, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use oddsmith::{
    Budget, Chance, Count, DiceSum, Distribution, Error, ErrorKind, Fraction, Offer, Roll,
};

#[test]
fn the_types_keep_their_traits() {
    fn is_plain_data<
        T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
    >() {
    }
    fn is_number<T: Display + Ord>() {}
    fn is_key<T: Eq + Hash>() {}
    fn is_comparable<T: Eq>() {}
    fn is_copy<T: Copy>() {}
    fn is_error<T: std::error::Error>() {}
    fn is_text<T: Display + FromStr<Err = Error>>() {}
    fn is_budget<T: Debug + Default + Send>() {}

    is_plain_data::<(
        Roll,
        Distribution,
        DiceSum,
        Chance,
        Count,
        Fraction,
        Error,
        ErrorKind,
        Offer,
    )>();
    is_number::<Count>();
    is_number::<Fraction>();
    is_key::<(Count, ErrorKind)>();
    is_comparable::<Offer>();
    is_copy::<ErrorKind>();
    is_error::<Error>();
    is_text::<Roll>();
    is_budget::<Budget>();
}

#[test]
fn a_roll_and_its_distribution() -> Result<(), Error> {
    let roll: Roll = Roll::parse("Hit: 2D4")?;
    let _: (Option<&str>, String, &[String]) = (roll.label(), roll.reading(), roll.notes());
    assert_eq!(roll.label(), Some("Hit"));
    assert_eq!(format!("{roll:>5}"), "  2d4");

    let odds: Distribution = roll.distribution(&Budget::default())?;
    let outcomes: Vec<(i64, Count)> = odds.outcomes().collect();
    assert_eq!((outcomes[3].0, outcomes[3].1.to_u128()), (5, Some(4u128)));
    assert_eq!(odds.total().to_string(), "16");
    assert_eq!(odds.unresolved().to_u128(), Some(0));
    assert_eq!(
        [odds.min(), odds.max(), odds.quantile(1u64, 4u64)],
        [Some(2i64), Some(8), Some(4)]
    );
    assert_eq!([odds.median(), odds.mode()], [5i64, 5]);
    assert_eq!([odds.mean(), odds.std_dev()], [5.0, 2.5f64.sqrt()]);
    let moments: [Option<Fraction>; 2] = [odds.exact_mean(), odds.exact_variance()];
    assert_eq!(
        moments.map(|moment| moment.unwrap().to_string()),
        ["5/1", "5/2"]
    );

    let chance: Chance = odds.chance(7..);
    assert_eq!(chance.ways().to_u128(), Some(3));
    assert_eq!([chance.to_f64(), chance.fraction().to_f64()], [0.1875; 2]);
    assert!(chance.is_exact());
    Ok(())
}

#[test]
fn a_sum_of_like_dice() -> Result<(), Error> {
    let budget = Budget::default();
    let three: DiceSum = DiceSum::new(2u64, 0i64..=1, &budget)?.add_die(&budget)?;
    let odds: &Distribution = three.distribution();
    assert_eq!(odds.chance(1..=1).ways().to_u128(), Some(3));
    assert_eq!(three.remove_die(&budget)?.dice(), 2u64);
    Ok(())
}

#[test]
fn errors_keep_their_kind_place_and_offers() {
    let refusal = |text: &str, budget: &Budget| {
        Roll::parse(text)
            .and_then(|roll| roll.distribution(budget))
            .unwrap_err()
    };
    let cases: [(&str, ErrorKind, Option<Range<usize>>); 11] = [
        ("2d6r1", ErrorKind::Ambiguous, Some(3..5)),
        ("x + 1", ErrorKind::Invalid, Some(0..1)),
        ("d6 vs d8", ErrorKind::Invalid, None),
        ("1 + 6 / dF * 2", ErrorKind::Invalid, Some(4..10)),
        ("-1 + 4d6kh(-1)", ErrorKind::Invalid, Some(11..13)),
        ("let n = d3 - 2; (n)d6", ErrorKind::Invalid, Some(17..18)),
        (
            "let a = d6 - 1; let b = 6 / a; a",
            ErrorKind::Invalid,
            Some(24..29),
        ),
        (
            "let r = d6; r given r > 6",
            ErrorKind::Invalid,
            Some(20..25),
        ),
        ("d6 * 9007199254740991", ErrorKind::TooLarge, Some(0..21)),
        ("9999999d6kh1", ErrorKind::TooLarge, Some(0..12)),
        ("1 + d99999999999", ErrorKind::OverBudget, Some(4..16)),
    ];
    for (text, kind, span) in cases {
        let error = refusal(text, &Budget::default());
        assert_eq!((error.kind(), error.span()), (kind, span), "{text}");
    }

    let error = refusal("2d6r1", &Budget::default());
    let offers: &[Offer] = error.offers();
    let _: &str = offers[0].meaning();
    assert_eq!(
        offers.iter().map(Offer::text).collect::<Vec<&str>>(),
        ["2d6rr1", "2d6ro1"]
    );

    let small = Budget::default()
        .with_work_limit(1000u64)
        .with_memory_limit(1usize << 20)
        .renewed();
    assert_eq!(refusal("1000d6", &small).kind(), ErrorKind::OverBudget);
    let impatient = Budget::default().with_watcher(|_done: f64| ControlFlow::Break(()));
    assert_eq!(refusal("1000d6", &impatient).kind(), ErrorKind::Cancelled);
}
