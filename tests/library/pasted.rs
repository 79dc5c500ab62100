//! Text from other tools and from books: what is accepted, what gets a note, and what is offered.

mod marked;

use std::collections::BTreeMap;

use num_rational::Ratio;
use oddsmith::{Budget, Roll, Sheet};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{odds, seeded};

/// Each outcome with its chance, to ten places.
fn chances(roll: &str) -> Vec<(i64, i64)> {
    let odds = odds(roll);
    let rounded = |value| (odds.chance(value..=value).to_f64() * 1e10).round() as i64;
    let all = odds.outcomes().map(|(value, _)| (value, rounded(value)));
    all.filter(|&(_, chance)| chance > 0).collect()
}

/// The rolls that the notes on a text give as other tools' readings.
fn other_readings(text: &str) -> Vec<String> {
    let roll = Roll::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let reading = |note: &String| {
        let (_, rest) = note.split_once(" reads this as `")?;
        Some(rest.split_once("`: ")?.0.to_owned())
    };
    roll.notes().iter().filter_map(reading).collect()
}

fn offers(text: &str) -> Vec<String> {
    let error = Sheet::parse(text).expect_err(text);
    Vec::from_iter(error.offers().iter().map(|offer| offer.text().to_owned()))
}

#[test]
fn what_another_tool_reads_otherwise_keeps_its_odds_and_gets_a_note() {
    let cases = [
        ("2d20kh1cs>19+5", "2d20kh1cs>=20 + 5", "2d20kh1 + 5"),
        ("[[1d20cs>=19+5]]", "d20cs>=19 + 5", "d20 + 5"),
        ("[[1d8cs0+3]]", "d8cs=0 + 3", "d8 + 3"),
        (
            "{d20+5, d20+3}>15",
            "{d20 + 5, d20 + 3} > 15",
            "{d20 + 5, d20 + 3}cs>=15",
        ),
        ("{d8,d6}kh1<4", "{d8, d6}kh1 < 4", "{d8, d6}kh1 <= 4"),
        ("[[d20>9]]", "d20 > 9", "d20 >= 9"),
        ("/r 1d20 > 9", "d20 > 9", "d20 >= 9"),
        ("[[1d20>9*3]]", "d20 > 9 * 3", "(d20 >= 9) * 3"),
        ("[[ [[d4]]d6>4 ]]", "(d4)d6 > 4", "(d4)d6cs>=4"),
        ("[[{1d8cs8, 1d6}>4]]", "{d8cs=8, d6} > 4", "{d8, d6}cs>=4"),
        ("/r repeat(3d6, 4)", "repeat(3d6, 4)", "repeat(4, 3d6)"),
        ("1d6/2*3", "d6 / 2 * 3", "d6 * 3 / 2"),
        ("-d6/2", "-d6 / 2", "ceil(-d6 / 2)"),
        ("/r 3d10!>=8", "3d10!>=8", "3d10!cs>=8"),
        ("/r 4d6min3cs>=3", "4d6min3cs>=3", "4d6cs>=3"),
        ("(7/3)d6", "(7 / 3)d6", "3d6"),
        ("[[(8/3)d6]]", "(8 / 3)d6", "3d6"),
        ("/roll +d%", "+d100", "(2d10kl1 - 1) * 10 + d10"),
        ("/roll -d%", "-d100", "(2d10kh1 - 1) * 10 + d10"),
        ("[[1d6/2+1d8/4]]", "d6 / 2 + d8 / 4", "(d6 * 2 + d8) / 4"),
        ("2d6+3*2", "2d6 + 3 * 2", "(2d6 + 3) * 2"),
        ("/roll +d20", "+d20", "2d20kh1"),
        ("/roll -d20 + 1", "-d20 + 1", "2d20kl1 + 1"),
        ("1d20rr1=1", "d20rr1 = 1", "d20ro1"),
        ("[[1d6/2+1d8/2]]", "d6 / 2 + d8 / 2", "(d6 + d8) / 2"),
        ("/r (5/2)d6", "(5 / 2)d6", "3d6"),
        (
            "2d6rr1x",
            "2d6rr1!",
            "let dice = 2d6rr1; dice + (count(dice, 6))d6!6",
        ),
    ];
    for (text, ours, theirs) in cases {
        assert_eq!(Roll::parse(text).unwrap().to_string(), ours);
        assert_eq!(other_readings(text), [theirs], "{text}");
        assert_eq!(other_readings(ours), [""; 0], "{ours}");
        assert_eq!(other_readings(theirs), [""; 0], "{theirs}");
    }
}

#[test]
fn foundry_does_not_reroll_the_dice_that_an_explosion_adds() {
    // A first die has 2 to 6, and one in five adds a plain exploding die, whose mean is 4.2.
    let mean_there = |text| odds(&other_readings(text)[0]).mean();
    assert!((mean_there("2d6rr1x") - 2.0 * (4.0 + 4.2 / 5.0)).abs() < 1e-9);
    assert!((mean_there("/r 2d6rr1xo") - 2.0 * (4.0 + 3.5 / 5.0)).abs() < 1e-9);
    assert!((mean_there("5d6rr1x>=6cs>=5") - 5.0 * (0.4 + 0.4 / 5.0)).abs() < 1e-9);
    let with_keep = Roll::parse("4d6rr1x>=6kh3").unwrap();
    assert!(with_keep.notes()[0].contains("Foundry reads this in a way"));
}

#[test]
fn there_is_no_note_where_the_readings_agree_or_only_we_can_read_it() {
    for text in [
        "/roll 1d20+5",
        "d20>=9",
        "2d6>7",
        "!r 1d20>9",
        "{d8,d6}kh1>=4",
        "/r 8d10cs>=8",
        "[[/r 2d20kh1cs>19]]",
        "1d6/2",
        "10000d6/2+3",
        "d20000/d20000",
        "2d6*2+3",
        "2d6+(3*2)",
        "2D6  +  3 * 2",
        "[[2d6+3*2]]",
        "output 2d6+3*2",
        "3d6x10>=100",
        "-d4+3",
        "!roll +d20",
        "!roll 2d6+3*2",
        "1d6%2",
        "repeat(2,d6/2)",
        "3d10!>=8",
        "repeat(4,3d6)",
        "let r=d20; r+2*3",
        "knob n=2; d6+n*2",
        "if d20>9 then 1 else 0",
    ] {
        assert_eq!(Roll::parse(text).unwrap().notes(), [""; 0], "{text}");
    }
}

#[test]
fn the_first_offer_has_the_odds_that_were_meant() {
    let cases = [
        ("[[1d20cs20+7[DEX]]]", "d20 + 7"),
        ("/roll 2d20kh1cs>19+5", "2d20kh1 + 5"),
        ("/roll 1d20cs>19cf<2+4", "d20 + 4"),
        ("2d20cs>19kh1+3", "2d20kh1 + 3"),
        ("1d20cs20cs19", "d20"),
        ("1d20cf1 + 2", "d20 + 2"),
        ("1d20r1=1 + 3", "d20ro1 + 3"),
        ("1d6x1=6", "d6xo"),
        ("4d6r1>3", "4d6rr1cs>=3"),
        ("4d6>4f1", "4d6cs>=4f1"),
        ("10d10>8f<2", "10d10cs>=8f<=2"),
        ("d20>10f1", "d20cs>=10f1"),
        ("8d6cs>=4df<=1", "8d6cs>=4f<=1"),
        ("/roll 6d10 t7 f2", "6d10cs>=7f<=2"),
        ("/roll 4d10 f1 t8 ie10", "4d10!cs>=8f1"),
        ("/roll 3d6 e5", "3d6xo>=5"),
        ("/roll 3d6e5 k3 + 1", "3d6xo>=5kh3 + 1"),
        ("/roll 4d6 d1", "4d6dl1"),
        ("/roll 4d6 r2", "4d6ro<=2"),
        ("/roll 6 4d6", "24d6"),
        ("/roll 2 4d6 k3", "4d6kh3 + 4d6kh3"),
        ("2d8r1r3", "2d{2, 4..8}"),
        ("2d8r<2r8kh1", "2d{3..7}kh1"),
        ("2d6ro1ro2", "2d6ro<=2"),
        ("mean(3d6)", "3d6"),
        ("P(d20 >= 15)", "d20 >= 15"),
        ("sum(d6 + 1) * 2", "2 * d6 + 2"),
        ("sum(d6 > 3, d6 > 3)", "2d{0, 1}"),
        ("best(4d6, 3)", "4d6kh3"),
        ("Best (d20, d20)", "2d20kh1"),
        ("worst(2d20)", "2d20kl1"),
        ("explode(2d6)", "2d6!"),
        ("pow(d4 + 1, 2)", "(d4 + 1) ^ 2"),
        (
            "Hit: 6 (1d6 + 3) piercing damage, and the eel coils round its prey (escape DC 13).",
            "d6 + 3",
        ),
        (
            "Hit: 4 (1d8) cold damage plus 2 (1d4) fire damage, and if it is wet, it slips.",
            "d8 + d4",
        ),
        ("Hit: 4 (1d8) acid damage and the rope frays", "d8"),
        ("3 (1d6) fire or cold damage (the imp's choice).", "d6"),
        (
            "Hit: 5 (2d4) piercing damage in melee or 2 (1d4) piercing damage when thrown.",
            "2d4",
        ),
        (
            "Hit: The victim chokes, taking 7 (2d6) poison damage on a failed save.",
            "2d6",
        ),
        ("6d10t8", "6d10cs>=8"),
        ("3d6 ie6 t4", "3d6!cs>=4"),
        ("{3d6}>5", "3d6cs>=5"),
        ("{3d6+1}>5", "3d6cs>=4"),
        ("{d20+5}>15", "d20 >= 10"),
        ("{2d6+d8}>4", "{d6, d6, d8}cs>=4"),
        ("4d6kh3kl1", "nth(4d6, 3)"),
        ("1.5*2d6", "2d6 * 3 / 2"),
        ("2d6*1.5*2", "2d6 * 3"),
        (
            "if d2 = 1 then d6*.5+0.5 else 0",
            "if d2 = 1 then ceil(d6 / 2) else 0",
        ),
        ("floor(2 + d6 / 2)", "2 + d6 / 2"),
        ("ceil(d8 / 2 / 2)", "d2"),
        ("d6!>0", "1"),
        ("d6!>1", "d6!>=2"),
        ("dF!-1", "dF! - 1"),
        ("(d6, d8)", "d6 + d8"),
        ("d{0...5}", "d6 - 1"),
        ("Worm vs Dwarf: d6", "d6"),
        ("Hit Points 6 (2d6 − 1)", "2d6 - 1"),
        (
            "Melee jaws +12 (reach 10 feet), Damage 2d8+4 piercing plus Grab",
            "2d8 + 4",
        ),
        (
            "&{template:default} {{name=Sword}} {{attack=[[1d20+5]]}}",
            "d20 + 5",
        ),
        ("Hit: 5 (1d6 + 2) acid damage. It is grappled.", "d6 + 2"),
        ("def red = d{0, 1}; 3red", "3d2 - 3"),
        ("1d20r1=1", "d20ro1"),
        ("3d6 e5", "3d6xo>=5"),
        ("4d6 d1", "4d6dl1"),
        ("d6!>=8", "d6! >= 8"),
        ("4d6p1", "4d6dl1"),
        ("4d6kh3!", "4d6!kh3"),
        ("6#4d6", "repeat(6, 4d6)"),
        ("floor(2 + d6/2)", "floor((4 + d6) / 2)"),
        (
            "Bite. Hit: 5 (1d6 + 2) piercing damage. It falls.",
            "5 (1d6 + 2) piercing damage",
        ),
        (
            "Hit: 4 (1d8) acid damage, and the rope frays.",
            "4 (1d8) acid damage",
        ),
        (
            "Bite: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage. It falls.",
            "d6 + 2",
        ),
    ];
    for (text, meant) in cases {
        let offers = offers(text);
        assert_eq!(
            chances(offers.first().expect(text)),
            chances(meant),
            "{text}: {offers:?}"
        );
    }
}

#[test]
fn text_with_several_meanings_gets_an_offer_for_each() {
    let cases: &[(&str, &[&str])] = &[
        ("d20cs>19", &["d20", "d20cs>=20"]),
        ("6 4d6", &["repeat(6, 4d6)", "6 vs 4d6", "6 + 4d6"]),
        ("3d6>3f1", &["3d6cs>=3f1", "3d6cs>=4f1"]),
        ("d6!=6", &["d6!6", "d6 != 6"]),
        ("d6!>= 5", &["d6!>=5", "d6! >= 5"]),
        ("4dFro-1", &["4dFro - 1", "4dFro(-1)"]),
        ("3d6x5", &["3d6!5", "3d6 * 5"]),
        ("d6e6", &["d6!6", "d6xo>=6"]),
        ("1d4d6", &["(1d4)d6", "1d4dl6"]),
        ("2d(2d2)", &["let s = 2d2; 2d(s)", "repeat(2, 2d2)"]),
        ("8k6", &["8d6", "8d10!!kh6"]),
        ("max(2d6)", &["2d6kh1", "2d6"]),
        (
            "{2d6+d8}kh2",
            &["{d6, d6, d8}kh2", "repeat(1, 2d6 + d8)kh2"],
        ),
        ("{3d6}>5", &["3d6cs>=5", "3d6 >= 5", "3d6 > 5"]),
        ("3d6 2d10", &["3d6 vs 2d10", "3d6 + 2d10"]),
        ("2d6 in 7-9", &["2d6 in 7..9", "2d6 in -2"]),
        ("best(4d6, 3)", &["highest(4d6, 3)", "max(4d6, 3)"]),
        ("d6[+2]", &["d6 +2", "d6"]),
    ];
    for &(text, expected) in cases {
        assert_eq!(offers(text), expected, "{text}");
    }
}

#[test]
fn a_test_in_words_is_offered_with_its_sign() {
    let cases: &[(&str, &[&str])] = &[
        ("d20+5 vs AC 15", &["d20+5 >= 15"]),
        ("d20+5 Against dc15", &["d20+5 >= 15"]),
        ("d20+5 against 15", &["d20+5 >= 15"]),
        ("Hit: 1d20 vs. DC 15 # Axe", &["Hit: 1d20 >= 15 # Axe"]),
        ("d20 with adv vs AC 15", &["d20 >= 15 adv"]),
        ("d20 vs AC 15 with adv", &["d20 >= 15 with adv"]),
        ("d20 with adv + 5", &["d20 + 5 adv"]),
        ("def hit = d20 DC 9; hit", &["def hit = d20 >= 9; hit"]),
        ("8d6 30 or more", &["8d6 >= 30"]),
        ("8d6 30+", &["8d6 >= 30"]),
        ("d20 vs AC 15 want 50%", &["d20 >= 15 want 50%"]),
        ("8d6 20 or less", &["8d6 <= 20"]),
        ("7d10 8+", &["7d10cs>=8", "7d10 >= 8"]),
        ("7d10 2 or less", &["7d10cs<=2", "7d10 <= 2"]),
        ("d6 4+", &["d6 >= 4"]),
        ("3d6 5 + 2", &["3d6 vs 5 + 2", "3d6 + 5 + 2"]),
    ];
    for &(text, expected) in cases {
        assert_eq!(offers(text), expected, "{text}");
    }
    assert_eq!(chances("d6 [d20 vs AC 15]"), chances("d6"));
}

#[test]
fn a_choice_of_damage_is_offered_as_a_comparison_and_as_its_first_roll() {
    let offers = offers("7 (1d8+3) slashing damage, or 8 (1d10+3) if used with two hands");
    assert_eq!(Sheet::parse(&offers[0]).unwrap().rolls().len(), 2);
    assert_eq!(chances(&offers[1]), chances("d8 + 3"));
}

#[test]
fn damage_that_follows_a_choice_is_added_to_both_rolls() {
    let offers = offers(
        "Hit: 8 (1d8 + 4) slashing damage, or 9 (1d10 + 4) slashing damage if used with two hands, \
         plus 13 (3d8) poison damage.",
    );
    let compared = Sheet::parse(&offers[0]).unwrap();
    let rolls = Vec::from_iter(compared.rolls().iter().map(Roll::to_string));
    assert_eq!(rolls, ["(d8 + 4) + 3d8", "(d10 + 4) + 3d8"]);
    assert_eq!(chances(&offers[1]), chances("4d8 + 4"));
}

#[test]
fn dice_maidens_comment_is_first_offered_as_a_label() {
    let first = &offers("/roll 2d6 ! Fire damage")[0];
    assert_eq!(chances(first), chances("2d6"));
}

#[test]
fn a_sentence_without_a_roll_says_so_and_notation_is_not_taken_for_one() {
    let message = |text| Roll::parse(text).unwrap_err().to_string();
    assert!(message("Hit: The victim is stuck fast.").contains("no roll in it"));
    for text in [
        "Hit: 2d6 + bonus",
        "if [[d20]] > bonus then 1 else 0",
        "Hit: 2d6 fire and bonus",
    ] {
        assert!(message(text).contains("`bonus` has no value"), "{text}");
    }
}

#[test]
fn a_limited_reroll_of_two_dice_rerolls_only_one() {
    // The higher is 1 only if both dice and the one reroll are.
    let odds = odds(&offers("2d20r1=1kh")[0]);
    assert_eq!(odds.chance(1..=1).fraction().to_string(), "1/8000");
}

#[test]
fn an_offer_in_a_definition_is_tried_through_the_rolls_that_call_it() {
    assert_eq!(
        offers("def wild = d6!>1\nd4\nwild + 1"),
        ["def wild = d6!>=2"]
    );
    // A fault on another line is not that of the offers.
    assert_eq!(offers("2d6r1\nd0"), ["2d6rr1", "2d6ro1"]);
}

#[test]
fn ordinary_text_is_read() {
    let cases = [
        ("[[/r 1d8 # Luck Check]]", "d8", Some("Luck Check")),
        ("[[/r 2d4]]{Roll for it}", "2d4", Some("Roll for it")),
        ("[[/gmr 1d4 #Recharge]]{1d4 rounds}", "d4", Some("Recharge")),
        ("Own: [[/br 1d4 #Other]]", "d4", Some("Own")),
        ("[[/r {2d6}[fire]]]", "2d6", None),
        ("[[/r (2d8+10)[healing]]]", "2d8 + 10", None),
        ("/gmr 2d6", "2d6", None),
        ("/heal potion: /gmr 2d4", "2d4", Some("/heal potion")),
        ("roll 2d6+5", "2d6 + 5", None),
        ("[[/damage 2d6+3 fire]]", "2d6 + 3", None),
        (
            "[[/damage formula=\"2d6 + 1\" type=fire average=true]]",
            "2d6 + 1",
            None,
        ),
        (
            "[[/damage 1d6 bludgeoning & 1d4 fire/cold]]",
            "d6 + d4",
            None,
        ),
        (
            "[[/damage 2d6 fire average]] damage plus [[/damage 1d6 cold]] damage.",
            "2d6 + d6",
            None,
        ),
        ("12 (2d6 + 5) Bludgeoning damage", "2d6 + 5", None),
        (
            "Hit: 8 (1d10 + 3) slashing damage plus 7 (2d6) cold damage.",
            "(d10 + 3) + 2d6",
            Some("Hit"),
        ),
        (
            "3 (1d6) fire or cold damage and 2 (1d4) acid damage",
            "d6 + d4",
            None,
        ),
        (
            "2d6+4 slashing plus 1d6 persistent bleed",
            "2d6 + 4 + d6",
            None,
        ),
        ("45 (6d10 + 12) hit points", "6d10 + 12", None),
        ("d6[1d6 fire] + d8[2d6s]", "d6 + d8", None),
        ("(1d6 + 1, 2, 2d4)kh1", "{d6 + 1, 2, 2d4}kh1", None),
        ("1d20adv + 1d20dis", "2d20kh1 + 2d20kl1", None),
        ("d8!-1", "d8! - 1", None),
        ("{2d6}[fire]", "2d6", None),
        (
            "knob a.dex.mod = 3; d20 + @a.dex.mod",
            "knob a.dex.mod = 3; d20 + a.dex.mod",
            None,
        ),
        ("1d6%2 + d% % 10", "d6 mod 2 + d100 mod 10", None),
        (
            "knob scale.rogue.sneak-attack = 3; [[/r (@Scale.Rogue.Sneak-Attack)d6]]",
            "knob scale.rogue.sneak-attack = 3; (scale.rogue.sneak-attack)d6",
            None,
        ),
        (
            "knob a.b = 3; knob c = 1; @a.b-c + a.b-d4",
            "knob a.b = 3; knob c = 1; a.b - c + a.b - d4",
            None,
        ),
        (
            "let r = (a: d4, b: d6); r.a-r.b",
            "let r = (a: d4, b: d6); r.a - r.b",
            None,
        ),
        ("2d20kh-1", "2d20kh1 - 1", None),
        ("4d6s + 4d6sd1 + 4d6kh3sa", "4d6 + 4d6dl1 + 4d6kh3", None),
        (
            "Fighter (heavy): 2d6 + 14",
            "2d6 + 14",
            Some("Fighter (heavy)"),
        ),
        (
            "knob MOD = 3; d20 + MOD mod 2",
            "knob mod = 3; d20 + mod mod 2",
            None,
        ),
        (
            "knob @abilities.dex.mod = 3; [[/r ceil(@abilities.dex.mod/2)d6]]",
            "knob abilities.dex.mod = 3; (ceil(abilities.dex.mod / 2))d6",
            None,
        ),
        (
            "knob str_mod = 1; [[1d20+@{str_mod}]]",
            "knob str_mod = 1; d20 + str_mod",
            None,
        ),
    ];
    for (text, canonical, label) in cases {
        let roll = Roll::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((&*roll.to_string(), roll.label()), (canonical, label));
        assert_eq!(chances(text), chances(canonical), "{text}");
    }
}

#[test]
fn the_words_of_pasted_text_are_still_free_as_names() {
    for (text, median) in [
        ("let fire = 2; let plus = 3; fire + plus", 5),
        ("let fire = 0; fire and 1", 0),
        ("knob roll = 4; roll - 1", 3),
        ("let dfs = 7; dfs", 7),
    ] {
        assert_eq!(odds(text).median(), median, "{text}");
    }
    assert!(Roll::parse("knob fire = 3; 2d6 fire").is_err());
    let sheet = Sheet::parse("knob mod = 1\nknob a.mod = 2\nd6 + mod\nd6 + @a.mod\nd6 mod\n2");
    assert_eq!(sheet.unwrap().rolls().len(), 3);
}

#[test]
fn each_stated_average_is_checked_and_no_other_word_is_skipped() {
    let text = "8 (1d10 + 3) slashing damage plus 8 (2d6) cold damage";
    let error = Roll::parse(text).unwrap().distribution(&Budget::default());
    assert_eq!(error.unwrap_err().span(), Some(34..35));
    for text in [
        "2d6 fire twice",
        "2d6 half fire",
        "1 + 3 (d6)",
        "def a = 7 (2d6) fire; a",
    ] {
        assert!(Roll::parse(text).is_err(), "{text}");
    }
}

/// Operands with operators between them, without brackets. A die is written as its faces, negated.
fn any_arithmetic() -> impl Strategy<Value = Vec<(char, i64)>> {
    let operator = select(&['+', '-', '*', '/'][..]);
    prop::collection::vec((operator, select(&[-4, -3, -6, 1, 2, 3, 10][..])), 2..5)
}

/// The chances of all throws, rounded as in [`chances`], where `work_out` is given the values.
fn listed(arithmetic: &[(char, i64)], work_out: fn(&[(char, i64)]) -> i64) -> Vec<(i64, i64)> {
    let mut throws = vec![Vec::new()];
    for &(operator, operand) in arithmetic {
        let values = if operand < 0 {
            1..=-operand
        } else {
            operand..=operand
        };
        let extended = |throw: &Vec<_>| {
            let throw = throw.clone();
            values
                .clone()
                .map(move |value| [&throw[..], &[(operator, value)]].concat())
        };
        throws = throws.iter().flat_map(extended).collect();
    }
    let mut chances = BTreeMap::new();
    for throw in &throws {
        *chances.entry(work_out(throw)).or_insert(0.0) += 1e10 / throws.len() as f64;
    }
    let rounded = |(value, chance): (i64, f64)| (value, chance.round() as i64);
    chances.into_iter().map(rounded).collect()
}

fn in_fractions(throw: &[(char, i64)]) -> i64 {
    let mut terms = vec![Ratio::from(throw[0].1)];
    for &(operator, value) in &throw[1..] {
        match operator {
            '+' => terms.push(value.into()),
            '-' => terms.push((-value).into()),
            '*' => *terms.last_mut().unwrap() *= value,
            _ => *terms.last_mut().unwrap() /= value,
        }
    }
    terms.into_iter().sum::<Ratio<i64>>().to_integer()
}

fn from_left_to_right(throw: &[(char, i64)]) -> i64 {
    throw[1..]
        .iter()
        .fold(throw[0].1, |left, &(operator, value)| match operator {
            '+' => left + value,
            '-' => left - value,
            '*' => left * value,
            _ => left / value,
        })
}

/// Pieces of pasted text, most of which make a refusal with offers.
const PIECES: &str = "d6 d20 2d6 4d6 8d10 dF {2d6} {d6,d8} {d20+1} (d6,d8) 0 1 2 6 1.5 > < >= = \
    ! !> x r rr e p k kh kl d cs cf f df t ie s adv + - * / ( ) floor( max( [[ ]] fire plus or # @a \
    % ro ra mi min sf even";

fn any_paste() -> impl Strategy<Value = String> {
    let pieces = Vec::from_iter(PIECES.split_whitespace());
    let first = select(pieces[..10].to_vec());
    let later = (select(&["", "", "", " "][..]), select(pieces));
    let command = select(&["", "", "/r ", "!roll ", "/gmr "][..]);
    (command, first, prop::collection::vec(later, 1..6)).prop_map(|(command, first, later)| {
        let later = later.into_iter().flat_map(|(gap, piece)| [gap, piece]);
        [command, first].into_iter().chain(later).collect()
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_bots_readings_of_arithmetic_are_ours_or_are_noted(arithmetic in any_arithmetic()) {
        let written = arithmetic.iter().map(|&(operator, operand)| match operand {
            ..0 => format!("{operator}1d{}", -operand),
            _ => format!("{operator}{operand}"),
        });
        let text = &String::from_iter(written)[1..];
        let in_avrae = listed(&arithmetic, in_fractions);
        prop_assert_eq!(&chances(&format!("!r {text}")), &in_avrae, "{}", text);
        let mut readings = Vec::from_iter(other_readings(text).iter().map(|roll| chances(roll)));
        prop_assert!(!readings.contains(&chances(text)), "{}", text);
        readings.push(chances(text));
        prop_assert!(readings.contains(&in_avrae), "{} in Avrae", text);
        prop_assert!(readings.contains(&listed(&arithmetic, from_left_to_right)), "{} in Dice Maiden", text);
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn every_offer_and_every_noted_reading_evaluates(text in any_paste()) {
        let rolls = match Sheet::parse(&text) {
            Ok(sheet) => {
                let roll = &sheet.rolls()[0];
                prop_assert_eq!(other_readings(&roll.to_string()), [""; 0]);
                other_readings(&text)
            }
            Err(_) => offers(&text),
        };
        for roll in rolls {
            for roll in Sheet::parse(&roll)?.rolls() {
                let budget = Budget::default().with_work_limit(3_000_000);
                if let Err(error) = roll.outcomes(&budget) {
                    prop_assert_eq!(error.kind(), oddsmith::ErrorKind::OverBudget, "{}: {}", roll, error);
                    // An offer is tried only up to its first roll that takes too long.
                    break;
                }
            }
        }
    }
}

#[test]
fn advice_on_tests_is_left_out_where_it_would_mislead() {
    let error = Roll::parse("if d20 >= 10 then 2d6 else 0 vs DC 7").unwrap_err();
    assert_eq!(error.offers(), []);
    let of_fields = Roll::parse("def f = (x: d6 > 3, y: d2 > 1); f.x or f.y").unwrap();
    assert!(of_fields.notes().iter().all(|note| !note.contains("vs")));
}
