//! Sheets: statements, knobs, definitions, and the forms that come with them.

use oddsmith::{Budget, Error, ErrorKind, Roll, Sheet};

use crate::odds;

const BUILDS: &str = "\
# Level 5
knob ac = 15 in 10..22

def attack(bonus, fresh dice, flat) =
    let r = d20;
    # Criticals first.
    if r = 20 then dice + dice + flat   # twice
    else if r > 1 and r + bonus >= ac then dice + flat
    else 0

Fighter: repeat(2, attack(7, 2d6, 4))
repeat(2, attack(2, 2d6, 14)) # Great weapon
";

fn sheet(text: &str) -> Sheet {
    Sheet::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Each roll's label, or else its text, with its exact mean.
fn means(sheet: &Sheet) -> String {
    let mean = |roll: &Roll| {
        let odds = roll.distribution(&Budget::default()).unwrap();
        let name = roll.label().map_or(roll.to_string(), str::to_owned);
        format!("{name} is {}", odds.exact_mean().unwrap())
    };
    Vec::from_iter(sheet.rolls().iter().map(mean)).join(" | ")
}

fn chances(roll: &str) -> Vec<(i64, String)> {
    let odds = odds(roll);
    let chance = |(value, _)| (value, odds.chance(value..=value).fraction().to_string());
    odds.outcomes().map(chance).collect()
}

fn refusal(text: &str) -> Error {
    let compute = |sheet: Sheet| {
        let mut rolls = sheet.rolls().iter();
        rolls.try_for_each(|roll| roll.distribution(&Budget::default()).map(drop))
    };
    Sheet::parse(text).and_then(compute).expect_err(text)
}

#[test]
fn a_knob_turns_for_all_rolls_and_changes_nothing_else_in_the_text() {
    let mut builds = sheet(BUILDS);
    assert_eq!(Vec::from_iter(builds.knobs()), [("ac", 15)]);
    assert_eq!(means(&builds), "Fighter is 15/1 | Great weapon is 35/2");

    builds.set_knob(" AC", 19).unwrap();
    assert_eq!(builds.text(), BUILDS.replace("= 15", "= 19"));
    assert_eq!(means(&builds), "Fighter is 53/5 | Great weapon is 91/10");

    assert_eq!(
        builds.set_knob("hp", 1).unwrap_err().to_string(),
        "there is no knob `hp`"
    );
    assert_eq!(
        builds.set_knob("ac", i64::MIN).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
    assert_eq!(Vec::from_iter(builds.knobs()), [("ac", 19)]);
}

#[test]
fn line_ends_case_and_indents_do_not_matter() {
    let expected = means(&sheet(BUILDS)).to_lowercase();
    for text in [
        BUILDS.replace('\n', "\r\n"),
        BUILDS.replace('\n', "\r"),
        BUILDS.replace('\n', " \t\n\n"),
        BUILDS.replace("    ", ""),
        BUILDS.replace('\n', "\n  "),
        BUILDS.to_uppercase(),
        format!("\u{feff}{}", BUILDS.trim_end()),
    ] {
        assert_eq!(means(&sheet(&text)).to_lowercase(), expected, "{text:?}");
    }
}

#[test]
fn a_statement_goes_on_while_it_is_unfinished() {
    for (text, expected) in [
        ("max(d6,\n    d8) +\n  1\n", "max(d6, d8) + 1 is 299/48"),
        ("def total = d6\n    + d8\n    - 1\nT: total\n", "T is 7/1"),
        ("T: let r = d6;\nr\ngiven r > 4", "T is 11/2"),
        (
            "T: if d2 = 1\nthen 2\n\n# no\nelse 4 # label",
            "T (label) is 3/1",
        ),
        ("T: d2 = 1 # comment\nand d2 = 1\nor 0", "T is 1/4"),
        ("T:\n  d6 vs\nU: d8", "T is 7/2 | U is 9/2"),
        ("T: (n)d2\n  for n in 2", "T n=2 is 3/1"),
        ("T: d6 in 5..\nU: d4", "T is 1/3 | U is 5/2"),
        ("knob n = 2;\ndef w = (n)d2;\nT: w", "T is 3/1"),
        (
            "T: repeat(2, stat)\ndef stat = (n)d2\nknob n = 4",
            "T is 12/1",
        ),
        (
            "T: match d4 - 2 {\n  1..: 4\n  -1: 8,\n  # no\n  else: if 0 then 1\n  else 0\n}",
            "T is 4/1",
        ),
        (
            "T: match d2 {\n  1: let r = d2;\n     r\n     given r = 2\n  2: 4 }",
            "T is 3/1",
        ),
    ] {
        assert_eq!(means(&sheet(text)), expected, "{text:?}");
    }
}

#[test]
fn lines_that_were_rolls_of_their_own_still_are() {
    for (text, expected) in [
        (
            "  2d6\n    -d4\n  For the win: d8\n",
            "2d6 is 7/1 | -d4 is -5/2 | For the win is 9/2",
        ),
        (
            "d4\nElse: d10\nDef: d12\nAnd then: d2",
            "d4 is 5/2 | Else is 11/2 | Def is 13/2 | And then is 3/2",
        ),
        (
            "What if: d4\nd2 vs If not: d2\nd6",
            "What if is 5/2 | d2 is 3/2 | If not is 3/2 | d6 is 7/2",
        ),
        (
            "d4[if (]\nd2 # a (\nd2[):]",
            "d4 is 5/2 | a ( is 3/2 | d2 is 3/2",
        ),
        ("d4\nFor n in town: d2", "d4 is 5/2 | For n in town is 3/2"),
        (
            "def fence: d4\nknob n: d2",
            "def fence is 5/2 | knob n is 3/2",
        ),
        ("d4[1 in 6] + d2[2^3]", "d4 + d2 is 4/1"),
        (
            "6\" move: d6 vs 12\" charge: 2d6",
            "6\" move is 7/2 | 12\" charge is 7/1",
        ),
        ("def w = d4\n  +1 sword: w + 1", "+1 sword is 7/2"),
    ] {
        assert_eq!(means(&sheet(text)), expected, "{text:?}");
    }
}

#[test]
fn a_label_can_hold_brackets_and_settings() {
    let text = "Axe (two hands, vs undead) [magic]: d12 vs Sword ac=-1: d8";
    assert_eq!(
        means(&sheet(text)),
        "Axe (two hands, vs undead) [magic] is 13/2 | Sword ac=-1 is 9/2"
    );
}

#[test]
fn for_makes_a_roll_for_each_value_and_overrides_a_knob() {
    for (text, expected) in [
        (
            "P: (n)d6cs=6 for n in 1..2\nQ: d4",
            "P n=1 is 1/6 | P n=2 is 1/3 | Q is 5/2",
        ),
        (
            "knob t = 1\ndef over = d6 > t\nO: over for t in {2, 4}\nP: over",
            "O t=2 is 2/3 | O t=4 is 1/3 | P is 5/6",
        ),
        (
            "knob top = 2\na + b for a in 1..top, b in a..2 # S",
            "S a=1 b=1 is 2/1 | S a=1 b=2 is 3/1 | S a=2 b=2 is 4/1",
        ),
        ("d(f) for f in {2, 4}", "d2 f=2 is 3/2 | d4 f=4 is 5/2"),
    ] {
        assert_eq!(means(&sheet(text)), expected, "{text:?}");
    }
}

#[test]
fn new_forms_have_the_odds_of_old_ones() {
    for (new, old) in [
        ("def double(x) = x + x; double(d6)", "2 * d6"),
        ("def twice(fresh x) = x + x; twice(d6)", "2d6"),
        ("def w = d6; w + w", "2d6"),
        ("def f() = d6; f() + f", "2d6"),
        (
            "def spread(p) = highest(p) - lowest(p); spread(4d6)",
            "let p = 4d6; highest(p) - lowest(p)",
        ),
        (
            "def hand = 5d10; count(hand, >=8) + matches(hand)",
            "5d10cs>=8 + matches(5d10)",
        ),
        (
            "def dice(n) = if n > 0 then (n)d6 else 2d6kl1; highest(dice(3))",
            "3d6kh1",
        ),
        (
            "def dice(n) = if n > 0 then (n)d6 else 2d6kl1; let p = dice(d2 + 1); highest(p) - lowest(p)",
            "let p = (d2 + 1)d6; highest(p) - lowest(p)",
        ),
        ("highest(if 1 then 3d6 else 2d6)", "3d6kh1"),
        (
            "def f(x) = let r = d6; r given r > x; f(d4)",
            "let x = d4; (let r = d6; r given r > x)",
        ),
        ("2d6 in {2, 3, 11..}", "let r = 2d6; r <= 3 or r >= 11"),
        ("count(3d6, {1, 2})", "3d6cs<=2"),
        (
            "(d6 in 9-7) + (d6 in n - 3) for n in 2",
            "(d6 = 2) + (d6 = -1)",
        ),
        ("count(3d6, 5..6)", "3d6cs>=5"),
        ("count(3d6, {1, 2}kh1)", "3d6cs=2"),
        ("count(3d6, ={1, 2})", "3d6cs<=2"),
        ("-2 ^ d3", "d{-2, -4, -8}"),
        ("(-2) ^ d3", "d{-2, 4, -8}"),
        ("2 ^ 3 ^ 2 + 0 ^ 0", "513"),
        ("(d3 - 2) ^ 9007199254740991", "dF"),
        ("let s = 6; 3d{-1, 0:2, 1:(s - 3)}", "3d{-1, 0:2, 1:3}"),
        ("knob s = 4; 2d{0..(s), (s * 2):(s - 4)}", "2d{0..4}"),
        (
            "match d20 { 20: 4d6, 10..: 2d6, else: 0 }",
            "let r = d20; if r = 20 then 4d6 else if r >= 10 then 2d6 else 0",
        ),
        (
            "if d2 = 1 then 0 else let r = d3; r * r",
            "if d2 = 1 then 0 else d{1, 4, 9}",
        ),
        (
            "let a = d4; if a = 1 then 0 else let r = d2; r given r = 2",
            "d{0, 2:3}",
        ),
        ("let def = 3; def - d6", "3 - d6"),
        ("let knob = 3; knob - d6", "3 - d6"),
        ("let match = 3; match - d6", "3 - d6"),
        ("let in = 3; d6 in in", "d6 = 3"),
        ("let for = 2; let in = 3; for x in", "6"),
        ("knob def = 3; def fresh(fresh) = fresh; fresh(def)", "3"),
        ("2d6\n+ 3", "2d6 + 3"),
        ("def w = d6\nw + w\n", "2d6"),
    ] {
        assert_eq!(chances(new), chances(old), "{new}");
        let canonical = Roll::parse(new).unwrap().to_string();
        assert_eq!(chances(&canonical), chances(old), "{canonical}");
    }
}

#[test]
fn the_canonical_form_starts_with_what_the_roll_uses() {
    let text = "def unused = d4\nknob b = -2\nknob a = 1\ndef f(FRESH x) = x + a ^ b\nf(d6)\nf(a) for a in -3\nd8";
    let canonical = Vec::from_iter(sheet(text).rolls().iter().map(Roll::to_string));
    assert_eq!(
        canonical,
        [
            "knob b = -2; knob a = 1; def f(fresh x) = x + a ^ b; f(d6)",
            "knob b = -2; def f(fresh x) = x + (-3) ^ b; f(-3)",
            "d8"
        ]
    );
    assert_eq!(
        sheet(BUILDS).rolls()[0].reading(),
        "the total of 2 rolls of attack(7, 2d6, 4)"
    );
}

#[test]
fn a_result_that_is_used_like_a_recipe_gets_a_note() {
    let notes = |text: &str| sheet(text).rolls().last().unwrap().notes().join(" ");
    for (text, expected) in [
        ("let hit = d6; repeat(2, hit)", "`def hit =`"),
        ("let x = d6; x + 1 + x", "`def x =`"),
        ("def double(x) = x + x; double(d6)", "`fresh x`"),
        (
            "def double(x) = x + x; def f(y) = double(y); def w = d6; f(w)",
            "`fresh y`",
        ),
        (
            "def volley(x) = repeat(3, if d6 > 2 then x else 0); volley(d6)",
            "`fresh x`",
        ),
        (
            "def hit(x) = d2 * x; def turn(y) = hit(y) + hit(y); turn(d6)",
            "`fresh y`",
        ),
        (
            "def hit(fresh x) = x; def smite(y) = hit(y); smite(d6)",
            "`fresh y`",
        ),
        (
            "match 2d6 { 7..: 1, {10, 12}: 2, else: 0 }",
            "arm 2 of a `match` is never taken",
        ),
        ("def w = 2d6\n+ d8", "a roll of its own"),
        ("def f = d66; f", "66 faces"),
        ("2d6\n  + d6", "a roll of its own"),
        ("def best(x) = max(x, x); best(d20)", "`fresh x`"),
        ("let r = d20; {r + 5, r + 5}kh1", "`r` is rolled once"),
        ("let r = d20; r >= 15 or r >= 15", "`r` is rolled once"),
        ("let p = 3d6; beats(p, p)", "`p` is rolled once"),
        (
            "def fight(hp, hit) = if hp <= 0 then 0 else 1 + fight(hp - hit, hit); fight(20, d8)",
            "`fresh hit`",
        ),
        (
            "def a(n, x) = if n = 0 then 0 else b(n, x); def b(n, x) = x + a(n - 1, x); a(3, d8)",
            "`fresh x`",
        ),
        (
            "if d20 = 20 then 2d8 else if d20 + 5 >= 10 then d8 else 0",
            "`d20` is rolled again",
        ),
        ("d20 = 1 or d20 = 20", "`d20` is rolled again"),
        ("def p = 4d6; highest(p) - lowest(p)", "`p` is rolled again"),
        ("2d6 >= 7 and 2d6 <= 9", "`2d6` is rolled again"),
        (
            "def card = d10; match card { 9: 6, else: 3 + card }",
            "`card` is rolled again",
        ),
        (
            "def f(fresh x) = if x > 3 then x else 0; f(d6)",
            "`x` is rolled again",
        ),
        (
            "def t = let r = d6; if r = 6 then 1 else 1 + t given r > 1; t",
            "`given` in `t`",
        ),
    ] {
        assert!(notes(text).contains(expected), "{text}: {}", notes(text));
    }
    for text in [
        "def double(x) = x + x; double(3)",
        "def twice(fresh x) = x + x; twice(d6)",
        "let n = 3; n + n",
        "def w = d6; -w",
        "def f(r, k) = r > k; let r = d20; f(r, 1) + f(r, 2)",
        "match 2d6 { 10..: 2, 7..: 1, else: 0 }",
        "let r = d6; repeat(2, r + d6) + r * r",
        "highest(if d2 = 1 then 3d6 else 2d6)",
        "2d6\n-d6",
        "def best(fresh x) = max(x, x); best(d20)",
        "let b = d4; max(d20 + b, d20 + b)",
        "def race(at, goal) = if at >= goal then 0 else 1 + race(at + d6, goal); race(0, d20)",
        "def fight(hp, hit) = if hp <= 0 then 0 else 1 + fight(hp - hit, hit); fight(20, 3)",
        "if d20 >= 10 then 1 else if d20 >= 10 then 2 else 0",
        "if d6 >= 3 and d6 >= 4 then d6 else 0",
        "def hits = d20 > 9; if hits then 1 + hits else 0",
        "def f = let r = d6; r given r > 1; f",
    ] {
        assert_eq!(notes(text), "", "{text}");
    }
}

#[test]
fn an_error_names_its_cause_and_its_place() {
    for (text, cause, place) in [
        (
            "match d6 { 1..3: 0, 5..6: 1 }",
            "takes 4",
            "match d6 { 1..3: 0, 5..6: 1 }",
        ),
        (
            "def strike(a, b) = a + b; strike(1)",
            "`strike(a, b)` takes 2",
            "strike(1)",
        ),
        (
            "def w = d6\ndef W = d8\nw\n",
            "already defined on line 1",
            "W",
        ),
        ("def a = b\ndef b = a\nd6", "`a` never ends", "a"),
        ("def f(x, x) = 1\nd6", "named twice", "x"),
        ("let ac = 15\nHit: d20 >= ac", "`knob ac = 5`", "ac = 15"),
        ("for n in 1..3\n  A: (n)d6", "follows its roll", "for"),
        ("for n in 1..3: (n)d6", "follows its roll", "for"),
        ("Attack #1: d20", "a label before", "Attack"),
        ("Sword vs Plate: d20", "a label before", "Sword"),
        ("knob f = 6 in 4, 6\nf", "needs braces", ","),
        ("// Weapons\nd6", "starts with `#`", "/"),
        ("def d(x) = 1\nd6", "already means", "d"),
        ("knob n = d6\nn", "one whole number", "d6"),
        ("knob n = 1 + 1\nn", "one whole number", "1 + 1"),
        ("knob n = 1 in 1..\nn", "both its ends", "1.."),
        ("def w = d6\nn for n in 1..w", "rolls no dice", "w"),
        ("def w = d6\n4d6kh(w)", "rolls no dice", "w"),
        ("def f(fresh x) = d(x)\nf(d6)", "rolls no dice", "x"),
        ("def w = 1\nw for w in 1..2", "is a definition", "w"),
        (
            "knob top = 0\nn for n in 1..top",
            "runs backwards",
            "1..top",
        ),
        ("d{1..(d6)}", "rolls no dice", "d6"),
        ("let s = d2; d{2..(s)}", "can run backwards", "(s)"),
        ("knob s = -1; d{1:(s)}", "can be negative", "s"),
        ("2 ^ (d3 - 2)", "exponent can be negative", "2 ^ (d3 - 2)"),
        ("10 ^ 20", "too large", "10 ^ 20"),
        ("d6 in 1..3 in 1", "cannot be chained", "in"),
        ("match d6 { else: 1, 2: 3 }", "last arm", "2"),
        ("A: max(d6,\n  d8\nB: d4", "never closed", "("),
        ("A: d6 +\nB: d4", "the roll ends here", ""),
        (
            "def f(x) = 6 / x\nf(1) + f(d2 - 1)",
            "divide by zero",
            "6 / x",
        ),
    ] {
        let error = refusal(text);
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert_eq!(&text[error.span().unwrap()], place, "{text}: {error}");
    }
    assert!(refusal("def w = d6\n").to_string().contains("no rolls"));
}

#[test]
fn an_offer_replaces_the_lines_of_its_statement() {
    let offers = |text: &str| {
        Vec::from_iter(
            refusal(text)
                .offers()
                .iter()
                .map(|offer| offer.text().to_owned()),
        )
    };
    assert_eq!(
        offers("def hit = d6; hti + 1 # a"),
        ["def hit = d6; hit + 1 # a"]
    );
    assert_eq!(
        offers("d4\ndef f = max(1, # one\n  d6r1); f\nd8"),
        ["def f = max(1, d6rr1); f", "def f = max(1, d6ro1); f"]
    );
    for (roll, offer) in [
        ("nd6", "(n)d6"),
        ("n d6", "(n)d6"),
        ("dn", "d(n)"),
        ("4d6khn", "4d6kh(n)"),
        ("9d6cs>=n", "9d6cs>=(n)"),
        ("n for n in 1-3", "n for n in 1..3"),
        (
            "match d8 { 7 – 9: 1, else: 0 }",
            "match d8 { 7..9: 1, else: 0 }",
        ),
        (
            "match d8 { 6-: 1, else: 0 }",
            "match d8 { ..6: 1, else: 0 }",
        ),
        (
            "match d8 { <6: 1, else: 0 }",
            "match d8 { ..5: 1, else: 0 }",
        ),
        (
            "if d8 in {1, 7+} then 1 else 0",
            "if d8 in {1, 7..} then 1 else 0",
        ),
    ] {
        assert_eq!(offers(&format!("knob n = 2\n{roll}"))[0], offer);
    }
}

#[test]
fn a_text_past_a_limit_is_refused() {
    let many_uses = format!("def f = {}1\n", "1+".repeat(2000)) + &"f\n".repeat(1001);
    let chain: String = (1..200)
        .map(|link| format!("def f{link} = f{} {}\n", link - 1, "+1".repeat(1000)))
        .collect();
    for text in [
        " ".repeat((1 << 20) + 1),
        format!("def f = {}1\nf", "1+\n".repeat(2100)),
        "n for n in 1..9007199254740991".to_owned(),
        format!("2{}", " ^ 2".repeat(100)),
        format!("{}1", "match ".repeat(100)),
        many_uses,
        format!("def f0 = 1\n{chain}f199 for n in 1..1000"),
        format!("1 +\n{}n for n in 1..1000", "# A comment.\n".repeat(4000)),
    ] {
        assert_eq!(refusal(&text).kind(), ErrorKind::TooLarge, "{:.40}", text);
    }
    let commented = format!(
        "def f = 1 +\n{}  2\nT: f",
        "  # A long comment.\n".repeat(1000)
    );
    assert_eq!(means(&sheet(&commented)), "T is 3/1");
}

#[test]
fn a_definition_knows_the_names_of_a_lines_for() {
    let text = "def hit = d4 + bonus\nA: hit for bonus in 1..2\nB: 2 * hit for bonus in 5";
    let declared = format!("knob bonus = 0\n{text}");
    assert_eq!(means(&sheet(text)), means(&sheet(&declared)));
    assert_eq!(sheet(text).rolls().len(), 3);

    let message = |text: &str| Sheet::parse(text).unwrap_err().to_string();
    for other_line in [
        "C: hit",
        "C: bonus",
        "C: d6 want hit",
        "C: d6 for n in 1..bonus",
    ] {
        let message = message(&format!("{text}\n{other_line}"));
        assert!(
            message.contains("only the `for` of another line"),
            "{other_line}: {message}"
        );
    }
    assert!(message("def hit = d4 + w\nhit for w in {\"axe\"}").contains("make it a parameter"));
    // A slip in the `for` is the cause, and not the name that it then fails to give.
    assert!(message("def hit = d4 + n\nhit for n in 1..").contains("needs both its ends"));
    let with_other_for = sheet("def f = d6 + n\nf for n in 1\n2d6 fire\nd4 for fire in 1");
    assert_eq!(with_other_for.rolls()[1].to_string(), "2d6");
    // On a line without the `for`, its name keeps any meaning that it has there.
    assert_eq!(
        sheet("def hit = d4\nhit + fire for fire in 1\n2d6 fire").rolls()[1].to_string(),
        "2d6"
    );
}

#[test]
fn one_message_names_every_unknown_name() {
    let message = |text: &str| Sheet::parse(text).unwrap_err().to_string();
    let all = message("def hit = d20 + bonus >= ac\nif hit then d6 + extra + ac else 0");
    assert!(all.starts_with("`bonus` has no value"), "{all}");
    assert!(all.ends_with("; also unknown: `ac`, `extra`"), "{all}");
    assert!(!message("d20 + bonus + bonus").contains("also"));
}

#[test]
fn a_for_gives_a_switch_only_true_or_false() {
    let error = Sheet::parse("knob s = true\ndef f = s\nf for s in 0..2").unwrap_err();
    assert_eq!(error.to_string(), "`s` is a knob that is `true` or `false`");
}
