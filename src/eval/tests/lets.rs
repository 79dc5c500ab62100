//! The order of independent `let`s changes neither the result nor, by much, the work.

use proptest::prelude::*;

use super::random_lets::{LARGE, SMALL, block, order};
use super::{brute_force, chances, evaluated, parsed, work};
use crate::testing::seeded;
use crate::{Budget, ErrorKind, Roll};

/// How much more work one order of the `let`s may take than another.
const SMALL_FACTOR: f64 = 2.0;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn lets_in_any_order_agree_with_brute_force(block in block(&SMALL), order in order()) {
        let expected = brute_force::chances(&parsed(&block.text())?, 0);
        for text in [block.text(), block.shuffled(&order)] {
            let found = evaluated(&parsed(&text)?, 0).expect("a small block is quick");
            prop_assert_eq!(&found.as_ref().map(chances), &expected, "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn lets_in_any_order_take_about_the_same_work(block in block(&LARGE), order in order()) {
        let first = evaluated(&parsed(&block.text())?, 0)?;
        prop_assume!(first.is_some());
        let shuffled = block.shuffled(&order);
        let second = Roll::parse(&shuffled)?.distribution(&Budget::default())?;
        prop_assert_eq!(first.as_ref().map(chances), Some(chances(&second)));
        let ratio = work(&shuffled) / work(&block.text());
        prop_assert!(ratio.max(1.0 / ratio) < SMALL_FACTOR, "{} times for {}", ratio, shuffled);
    }
}

/// Each link binds `x` anew, from the `x` before. With other names, 200 would be too long a roll.
fn chain(link: &str, links: usize) -> String {
    format!("let x=d6;{}x", format!("let x={link};").repeat(links))
}

#[test]
fn a_chain_ten_times_as_long_takes_about_ten_times_the_work() {
    for link in ["max(x,d6)", "x mod 6+d6", "x*x mod 7+d2", "x/2+x/4+d2"] {
        let ratio = work(&chain(link, 200)) / work(&chain(link, 20));
        assert!((7.0..16.0).contains(&ratio), "{link}: {ratio}");
    }
}

#[test]
fn names_cost_little_more_than_the_roll_without_them() {
    let unused: String = (0..20)
        .map(|index| format!("let a{index} = d20; "))
        .collect();
    for (named, plain) in [
        (
            "let a = d1000; let b = d1000; let c = d1000; let e = d1000; a + b + c + e",
            "d1000 + d1000 + d1000 + d1000",
        ),
        (
            "let a = d100; let b = d100; let c = d100; let e = d100; (a<=50) + (b<=60) + (c<e)",
            "(d100<=50) + (d100<=60) + (d100<d100)",
        ),
        (
            "let p = 20d20; let t = d20; count(p, >=t)",
            "let t = d20; count(20d20, >=t)",
        ),
        (
            "let a = d6!; let b = d6!; let c = d6!; let e = d6!; max(a, b) - max(c, e)",
            "max(d6!, d6!) - max(d6!, d6!)",
        ),
        (&(unused + "a0"), &format!("d20{}", " + 0*d20".repeat(19))),
    ] {
        assert!(work(named) < 3.0 * work(plain), "{named}");
    }
}

#[test]
fn a_name_that_nothing_reads_keeps_its_total_and_its_errors() {
    let distribution = |text| Roll::parse(text).unwrap().distribution(&Budget::default());
    for (text, total) in [
        ("let a = d6; let b = d6; 5", 36),
        ("let p = 3d6kh2; d2", 432),
        ("let a = d6; if d2 = 1 then a else 0", 12),
    ] {
        assert_eq!(
            distribution(text).unwrap().total().to_u128(),
            Some(total),
            "{text}"
        );
    }
    for text in [
        "let a = d6; let b = 6 / (a - 1); a",
        "let b = 6 / (d6 - 1); if 0 then b else 1",
        "let p = (d3 - 2)d6; 1",
    ] {
        assert_eq!(
            distribution(text).unwrap_err().kind(),
            ErrorKind::Invalid,
            "{text}"
        );
    }
}

#[test]
fn an_error_in_a_branch_that_is_not_taken_is_not_raised() {
    for text in [
        "let a = d6; let b = d6; if a > 1 and b > a then 6 / (a - 1) + b else b",
        "let a = d6; let b = d6; 6 / (a - 1) + b given a > 1 and b > 1",
        "let p = 3d6; let n = d3 - 2; if n >= 0 then highest(p, n) else p",
    ] {
        let roll = parsed(text).unwrap();
        let found = evaluated(&roll, 0).unwrap().expect(text);
        assert_eq!(
            Some(chances(&found)),
            brute_force::chances(&roll, 0),
            "{text}"
        );
    }
}

#[test]
fn a_small_pool_that_is_asked_about_its_own_answers_is_walked_once() {
    let members = work("let p = 4d30; nth(p, 1) + nth(p, 2) + nth(p, 3) + nth(p, 4)");
    for body in ["count(p, highest(p)) + p", "count(p, p)"] {
        let asked_about_itself = work(&format!("let p = 4d30; {body}"));
        assert!(asked_about_itself < 3.0 * members, "{body}");
    }
}

#[test]
fn a_cached_part_of_a_remembered_part_is_forecast_only_once() {
    let roll = "let c = 40d20max3; highest(c) - (c and (2d6)d30xodl1dh1)";
    let enough = Budget::default().with_work_limit(2 * work(roll) as u64);
    assert!(Roll::parse(roll).unwrap().distribution(&enough).is_ok());
}

#[test]
fn the_rest_of_each_number_of_dice_is_followed_apart() {
    let roll = "let q = (d3 - 1)d{1,1000}ro>=2!min2; let a = (d4)d{-2,1:2,3..4}; \
                abs(lowest(q, 2)) given a != q";
    let distribution = Roll::parse(roll).unwrap().distribution(&Budget::default());
    let mean = distribution.unwrap().exact_mean().unwrap();
    assert_eq!(mean.to_string(), "5111828/56517");
}

#[test]
fn terms_that_share_a_name_may_all_be_subtracted() {
    for text in ["let a = d6; d4 - a - a", "let a = d6; -a - a * a"] {
        let roll = parsed(text).unwrap();
        let found = evaluated(&roll, 0).unwrap().expect(text);
        assert_eq!(Some(chances(&found)), brute_force::chances(&roll, 0));
    }
}

#[test]
fn a_name_that_is_only_compared_is_run_once_for_each_stretch() {
    for sign in ["<", "<=", "=", "!=", ">=", ">"] {
        for test in [
            format!("r {sign} 5"),
            format!("5 {sign} r"),
            format!("r {sign} 6 / (r != 3)"),
        ] {
            let text =
                format!("let r = 2d4; if r > 3 and {test} then d3 else 7 + (r in {{2, 7..}})");
            let roll = parsed(&text).unwrap();
            let found = evaluated(&roll, 0).unwrap().expect(&text);
            assert_eq!(
                Some(chances(&found)),
                brute_force::chances(&roll, 0),
                "{text}"
            );
        }
    }
    let stretches = work("let r = d9999; if r < 10 then 0 else if r < 99 then 1 else 2");
    let outcomes = work("let r = d9999; if r < 10 then 0 else if r + 1 < 100 then 1 else 2");
    assert!(5.0 * stretches < outcomes, "{stretches} {outcomes}");
}

#[test]
fn the_deepest_graphs_need_only_a_small_stack() {
    let rolls = [
        "d2+".repeat(1300) + "1",
        "let a=d2;".to_owned() + &"a+".repeat(2000) + "a",
        chain("x+x/x", 330),
        chain("x+d2", 360),
        chain("if x>1 then d2 else x", 140),
    ];
    let compute_all = move || rolls.iter().map(|text| work(text)).fold(0.0, f64::max);
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let most_work = thread.spawn(compute_all).unwrap().join().unwrap();
    assert!(most_work < 1e9, "{most_work}");
}
