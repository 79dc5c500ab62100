//! Spellings of rolls, and their known answers, from Icepool 2.1.3 or from closed formulas.

use oddsmith::{Budget, Roll};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{odds, seeded};

#[test]
fn exact_chances() {
    let cases = [
        ("4d6cs=6", 1..=i64::MAX, "671/1296"),
        ("9d4 > 6d6", 1..=1, "48679795/84934656"),
        ("d{1,2,2,3,3,4} + d{1,3,4,5,6,8}", 8..=8, "5/36"),
        ("d8!", 10..=i64::MAX, "7/64"),
        ("{d4!,d6!}kh1", 6..=i64::MAX, "31/96"),
        ("{d6!,d8!,d6!,d8!}kh1", 24..=24, "0/1"),
        ("4d6!!cs>=7", 1..=i64::MAX, "671/1296"),
        ("3d6!", i64::MIN..=12, "125/216"),
        (
            "let a = 3d6; let b = 2d6; (nth(a,1) > nth(b,1)) + (nth(a,2) > nth(b,2))",
            2..=2,
            "1445/3888",
        ),
        (
            "let p = 2d6; count(p, 6) >= 1 given matches(p) = 1",
            1..=1,
            "1/3",
        ),
        ("run(5d6)", 5..=5, "5/162"),
        ("let a = d6 + 1; (a > d10) + (a > d10)", 1..=1, "119/300"),
        ("matches({d6, d6, d8})", 2..=i64::MAX, "3/8"),
    ];
    for (roll, sums, expected) in cases {
        let chance = odds(roll).chance(sums);
        assert_eq!(chance.fraction().to_string(), expected, "{roll}");
        assert!(chance.is_exact(), "{roll}");
    }
}

#[test]
fn truth_values_sets_later_draws_and_choices_over_a_for() {
    for (roll, mean) in [
        (
            "def roll(adv) = if adv then 2d20kh1 else d20; roll(true) - roll(false)",
            "133/40",
        ),
        ("knob lethal = FALSE; if lethal then d8 else d6", "7/2"),
        ("count(sets(10d10), >=2)", "2639010709/1000000000"),
        (
            "let s = sets(5d6); nth(s, 1) = 3 and nth(s, 2) = 2",
            "25/648",
        ),
        (
            "let r = d6; highest_mean((if k = 0 then r else (k)d4kh1) for k in 0..3)",
            "135/32",
        ),
        (
            r#"def hurt(w) = match w { "axe": d12, "bow": d8 }; hurt(w) for w in "bow""#,
            "9/2",
        ),
    ] {
        assert_eq!(odds(roll).exact_mean().unwrap().to_string(), mean, "{roll}");
    }
    let two_draws = "def deck = d{1..4:2}; let hand = draw(3, deck); count(hand, 4) + count(draw(2, without(deck, hand)), 4)";
    for fours in 0..=2 {
        let [two, one] = [two_draws, "count(draw(5, d{1..4:2}), 4)"]
            .map(|roll| odds(roll).chance(fours..=fours));
        assert_eq!(two.fraction().to_string(), one.fraction().to_string());
    }
}

#[test]
fn weights_in_percent_or_decimals_are_read_exactly() {
    for (roll, canonical, same) in [
        ("d{1:10%, 2:90%}", "d{1:10%,2:90%}", "d{1, 2:9}"),
        (
            "2d{0:0.25, 4:.5, 8:0.250}",
            "2d{0:0.25,4:0.5,8:0.25}",
            "2d{0, 4, 4, 8}",
        ),
        (
            "D{ 1..5 : 12.5 % , 6: 37.50% }",
            "d{1..5:12.5%,6:37.5%}",
            "d{1..5, 6:3}",
        ),
        ("d{1:0,2,3:0.5,4}", "d{1:0,2:1,3:0.5,4:1}", "d{2:2, 3, 4:2}"),
        ("d{1:1.5, 2, 3:0}", "d{1:1.5,2:1,3:0}", "d{1:3, 2:2}"),
        (
            "d{1:0.1, 2:0.2, 3:0.7}kh1",
            "d{1:0.1,2:0.2,3:0.7}kh1",
            "d{1, 2:2, 3:7}",
        ),
        (
            r#"d{"a":30%, "b":70%} = "a""#,
            r#"d{"a":30%,"b":70%} = "a""#,
            "d10 <= 3",
        ),
    ] {
        let parsed = Roll::parse(roll).unwrap();
        assert_eq!(
            (parsed.to_string(), parsed.notes()),
            (canonical.to_owned(), &[][..])
        );
        assert!(odds(roll).outcomes().eq(odds(same).outcomes()), "{roll}");
    }
    assert_eq!(
        odds("d{1:10%, 2:90%}").exact_mean().unwrap().to_string(),
        "19/10"
    );
    let notes = Roll::parse("d{1:0.25, 2:0.5}").unwrap().notes().join("");
    assert!(notes.contains("do not make 1"));
}

#[test]
fn percentages_that_are_a_slip_are_refused() {
    for (roll, cause, offer) in [
        ("d{1:10%, 2:80%}", "make 90%", Some("d{1:10%, 2:90%}")),
        (
            "d{6:50%, 1..5:50%}",
            "each face of a range",
            Some("d{6:50%, 1..5:10%}"),
        ),
        ("d{1:110%, 2:5%}", "make 115%", None),
        ("d{1:10%, 2}", "every face a percentage", None),
        ("d{1:10%, 2:0.9}", "every face a percentage", None),
        ("knob w = 1; d{1:0.5, 2:(w)}", "cannot be computed", None),
        ("d{1:0.0000000000001, 2}", "at most 12 decimal places", None),
        ("d{1:0.000000000001, 2:9007199254740991}", "too large", None),
        ("d{1:0.0}", "at least one face", None),
        (
            "def deck = d{1:50%, 2:50%}; draw(2, deck)",
            "whole numbers of cards",
            None,
        ),
    ] {
        let computed = Roll::parse(roll).and_then(|roll| roll.distribution(&Budget::default()));
        let error = computed.unwrap_err();
        assert!(error.to_string().contains(cause), "{roll}: {error}");
        assert_eq!(error.offers().first().map(|it| it.text()), offer, "{roll}");
    }
}

#[test]
fn exact_means_and_variances() {
    let cases = [
        ("2d8 + d6 - d4 + 3", "13/1", "44/3"),
        ("2*d6", "7/1", "35/3"),
        ("4dF", "0/1", "8/3"),
        ("d%", "101/2", "3333/4"),
        ("3d{0..5}", "15/2", "35/4"),
        ("5d{1..5,6:3}", "165/8", "1075/64"),
        ("4d6kh3", "15869/1296", "13612487/1679616"),
        ("2d20kl1", "287/40", "35511/1600"),
        ("5d10dl1dh1", "33/2", "14289/625"),
        ("2d6kh3", "7/1", "35/6"),
        ("2d6dl2", "0/1", "0/1"),
        ("4d6rr1kh3", "8396/625", "2190934/390625"),
        ("2d6ro1", "47/6", "35/8"),
        ("2d6min3", "8/1", "8/3"),
        ("8d10cs>=8", "12/5", "42/25"),
        ("6d10cs>=7f1", "9/5", "123/50"),
        ("(d4)d6", "35/4", "1085/48"),
        ("(d6-7)/2", "-2/1", "2/3"),
        ("ceil(d6/2)", "2/1", "2/3"),
        ("round((d6-4)/2)", "0/1", "2/3"),
        ("(d6-4) mod 3", "1/1", "2/3"),
        ("max(d20-5, 1)", "25/4", "371/16"),
        ("abs(d6-d6)", "35/18", "665/324"),
        (
            "d6*1000000000 + d6",
            "7000000007/2",
            "35000000000000000035/12",
        ),
        ("{d6,d8,d10,d12}kh2", "2015/144", "1318927/103680"),
        ("2+8-2+8", "16/1", "0/1"),
        ("-5d10", "-55/2", "165/4"),
        ("if d20+5 >= 15 then 2d6+3 else 0", "11/2", "671/24"),
        ("d8! >= 10", "7/64", "399/4096"),
        ("(d4)d6kh2", "4585/648", "3913301/419904"),
        (
            "let r = d20; if r = 20 then 4d6+3 else if r > 1 and r+5 >= 15 then 2d6+3 else 0",
            "117/20",
            "13491/400",
        ),
        ("let x = d6; x - x", "0/1", "0/1"),
        ("let x = d6-1; if x = 0 then 0 else 12/x", "9/2", "175/12"),
        ("let s = 2d2; 2d(s)", "4/1", "23/12"),
        (
            "matches(10d10)",
            "274868911/100000000",
            "5177568765674079/10000000000000000",
        ),
        ("let a = d4; (let b = d6; b given b >= a)", "17/4", "97/48"),
    ];
    for (roll, mean, variance) in cases {
        let odds = odds(roll);
        assert_eq!(odds.exact_mean().unwrap().to_string(), mean, "{roll}");
        assert_eq!(
            odds.exact_variance().unwrap().to_string(),
            variance,
            "{roll}"
        );
    }
}

#[test]
fn explosions_are_right_to_twelve_places() {
    let cases = [
        ("3d6!", 20, 0.11419753086419752, 12.6),
        ("2d6!!kh1", 8, 0.25848765432098764, 5.8),
        ("d6! - d6!", 3, 0.22380952380952382, 0.0),
        ("d6!p", 9, 0.08333333333333333, 4.0),
        ("5d10!cs>=8", 4, 0.07563705, 1.6666666666666667),
        ("2d6!kh1", 6, 0.3055555555555556, 4.472222222222222),
        ("4d6!kh3", 16, 0.237011316872428, 12.833633401920439),
        ("let r = d6!; r given r > 300", 302, 5.0 / 6.0, 304.2),
    ];
    for (roll, at_least, chance, mean) in cases {
        let odds = odds(roll);
        let error = odds.chance(at_least..).to_f64() - chance;
        assert!(error.abs() < 1e-12, "{roll}");
        assert!((odds.mean() - mean).abs() < 1e-9, "{roll}");
    }
}

#[test]
fn an_exploding_die_never_stops_on_its_top_face_and_has_no_maximum() {
    let die = odds("d6!");
    assert!(die.outcomes().all(|(value, _)| value % 6 != 0));
    assert_eq!(die.min(), Some(1));
    assert_eq!(die.max(), None);
    assert_eq!(odds("d6! - d6!").min(), None);
}

#[test]
fn what_cannot_happen_is_no_error() {
    for roll in [
        "0d0",
        "0d1!",
        "if d6 > 6 then 1/0 else 0",
        "0 and d0",
        "repeat(0, 1/0)",
        "let r = d6!; 0 * (1 / (r - 996))",
    ] {
        assert_eq!(odds(roll).median(), 0, "{roll}");
    }
}

#[test]
fn spellings_have_one_canonical_form() {
    let cases = [
        ("２Ｄ６\u{a0}＋\t3", "2d6 + 3"),
        ("\u{feff}1d20−2\r\n", "d20 - 2"),
        ("2к6 ÷ 2д6 ≠ k20", "2d6 / 2d6 != d20"),
        ("!R (2d6+6)x5", "(2d6 + 6) * 5"),
        ("output 3d6 X 5", "3d6 * 5"),
        ("1d8[slashing] + 2d6 [fire]", "d8 + 2d6"),
        ("D20+5 Disadvantage", "2d20kl1 + 5"),
        ("d20+5 with advantage", "2d20kh1 + 5"),
        ("d20+5 >= 15  With  dis", "2d20kl1 + 5 >= 15"),
        ("d20 with adv", "2d20kh1"),
        (
            "let with = 2; d20 x with adv",
            "let with = 2; 2d20kh1 * with",
        ),
        ("4d6!pl1", "4d6!dl1"),
        ("2d20kh+5", "2d20kh1 + 5"),
        ("d6!-d6!", "d6! - d6!"),
        ("3d6x=5mi2k2", "3d6!5min2kh2"),
        ("d6x!=6", "d6x!=6"),
        ("2d6>=7", "2d6 >= 7"),
        ("2d20kh1>=15", "2d20kh1 >= 15"),
        ("LET N=d4;6d6cs>(N)", "let n = d4; 6d6cs>=(n + 1)"),
        ("4dFro=-1", "4dFro(-1)"),
        ("d%", "d100"),
    ];
    for (typed, canonical) in cases {
        assert_eq!(Roll::parse(typed).unwrap().to_string(), canonical);
        assert_eq!(Roll::parse(canonical).unwrap().to_string(), canonical);
    }
}

#[test]
fn a_rare_explosion_leaves_the_mean_right_to_nine_digits() {
    for (usual_face, weight, exploding_face) in [
        (1, 9_999_999u64, 1_000_000_000u64),
        (0, 9_999_999, 1),
        (1, 100_000_000_000_000, 1_000_000_000_000),
    ] {
        let roll = format!("d{{{usual_face}:{weight},{exploding_face}}}!");
        let odds = odds(&roll);
        let expected = f64::from(usual_face) + exploding_face as f64 / weight as f64;
        assert!((odds.mean() / expected - 1.0).abs() < 1e-10, "{roll}");
        assert_eq!(odds.exact_mean(), None);
    }
}

#[test]
fn a_second_name_for_an_outer_roll_belongs_to_its_block() {
    let [renamed, copied] = ["p", "p + 0"].map(|value| {
        odds(&format!(
            "let p = d6; (let q = {value}; q + d4 given q > d6 - 1)"
        ))
    });
    assert_eq!(renamed.exact_mean(), copied.exact_mean());
    assert!(Roll::parse("let p = d6; (let q = p; q given p > 3)").is_err());
}

#[test]
fn a_valid_roll_that_often_means_something_else_has_a_note() {
    let d66 = Roll::parse("d66").unwrap();
    assert!(d66.notes().iter().any(|note| note.contains("d6*10 + d6")));
    assert_eq!(Roll::parse("d6").unwrap().notes().len(), 0);
}

#[test]
fn a_vs_or_an_or_that_answers_another_question_has_a_note() {
    for (text, advice) in [
        ("d20+5 vs 15", Some("`d20 + 5 >= 15`")),
        ("knob ac = 15; d20 vs ac", Some("`d20 >= ac`")),
        ("2d6+3 or 1d12+3", Some("`2d6 + 3 vs d12 + 3`")),
        ("def axe = d12; axe or d8 or 7", Some("`axe vs d8 vs 7`")),
        ("d20 vs d12", None),
        ("d20 vs d12 vs 7", None),
        ("d20 > 5 vs 1", None),
        (r#"d{"a", "b"} vs "a""#, None),
        ("d6 = 6 or d8 = 8", None),
        ("3d6cs>=6 or 2d8cs>=8", None),
        ("count(3d6, 6) or count(2d8, 8)", None),
        ("d{0, 1} or d{0, 0, 1}", None),
    ] {
        let sheet = oddsmith::Sheet::parse(text).unwrap();
        let notes = sheet.rolls()[0].notes();
        let last_words = notes.iter().filter_map(|note| note.rsplit("write ").next());
        assert_eq!(Vec::from_iter(last_words), advice.as_slice(), "{text}");
    }
}

#[test]
fn readings() {
    let rolls = [
        "d20",
        "2d37 + 3",
        "4dF - d{0..5}",
        "2d{1,2,6:3} * 2 + 1",
        "(d4)d6",
        "2d20kh1 + 5 >= 15",
        "4d6rr1dl1",
        "5d10dl1dh2",
        "2d6ro<=2min3",
        "3d6!",
        "3d6!!>=5kl1",
        "d6!p + d6xo",
        "6d10cs>=7f1",
        "{d8!, d6!}kh1",
        "repeat(6, 4d6kh3)kh2",
        "ceil(d6 / 2) mod 3",
        "max(d20 - 5, 1)",
        "abs(-d6)",
        "if d20 = 20 or not d4 > 1 then 2d6 else 0",
        "let p = 3d6; nth(p, 2) + count(p, >=5) given matches(p) = 1",
        "run(5d6) + lowest(4d6, 2)",
    ];
    insta::assert_snapshot!(
        rolls
            .map(|roll| format!("{roll}\n    {}\n", Roll::parse(roll).unwrap().reading()))
            .concat()
    );
}

/// Pieces of the notation, which reach deeper into the parser than random characters do.
const PIECES: &str = "d d d6 2d6 dF d% 0 1 2 7 99999999999999999 ( ) { } [ ] , ; : .. . + - * / \
    ! !! p x o r ro rr e k kh kl dl cs f min max > < >= = != ≠ # let a if then else given and not \
    mod vs adv repeat( count( ceil( nth( é İ ²";

/// Up to eight pieces, a quarter of them followed by a space, and then perhaps any character.
fn any_text() -> impl Strategy<Value = String> {
    let piece = select(Vec::from_iter(PIECES.split(' ')));
    let gap = select(&[" ", "", "", ""][..]);
    let pieces = prop::collection::vec((piece, gap), 0..9);
    (pieces, ".?").prop_map(|(pieces, last_character)| {
        let mut text = String::new();
        for (piece, gap) in pieces {
            text.extend([piece, gap]);
        }
        text + &last_character
    })
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_text_panics_and_every_offer_parses(text in any_text()) {
        match Roll::parse(&text) {
            Ok(roll) => {
                prop_assert_eq!(Roll::parse(&roll.to_string())?.to_string(), roll.to_string());
                prop_assert!(!roll.reading().is_empty());
                let budget = Budget::default().with_work_limit(1_000_000);
                if let Ok(odds) = roll.distribution(&budget) {
                    prop_assert!(odds.outcomes().count() > 0);
                }
            }
            Err(error) => {
                prop_assert!(error.span().is_none_or(|span| text.get(span).is_some()));
                for offer in error.offers() {
                    let is_several_rolls = offer.text().contains("vs");
                    prop_assert!(is_several_rolls || Roll::parse(offer.text()).is_ok());
                }
            }
        }
    }
}
