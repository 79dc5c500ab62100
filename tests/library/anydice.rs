//! Each rule of the AnyDice language. The expected values are worked out by hand.

use oddsmith::{Budget, Outcome, Roll, Sheet};

fn sheet(text: &str) -> Sheet {
    Sheet::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// A sure value alone, and else each value with its chance.
fn outcomes(roll: &Roll) -> String {
    let outcomes = roll.outcomes(&Budget::default()).unwrap();
    let texts = Vec::from_iter(outcomes.iter().map(|(outcome, chance)| {
        let Outcome::Number(value) = outcome else {
            panic!("a program gives numbers")
        };
        match chance.fraction().to_string().as_str() {
            "1/1" => value.to_string(),
            fraction => format!("{value}:{fraction}"),
        }
    }));
    if texts.is_empty() {
        "empty".to_owned()
    } else {
        texts.join(" ")
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let found = Vec::from_iter(sheet(text).rolls().iter().map(outcomes));
    assert_eq!(found.join(" | "), expected, "{text}");
}

#[track_caller]
fn check_each(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        check(&format!("output {expression}"), expected);
    }
}

fn labels(text: &str) -> Vec<String> {
    let name = |roll: &Roll| roll.label().map_or(roll.to_string(), str::to_owned);
    sheet(text).rolls().iter().map(name).collect()
}

#[test]
fn spaces_line_ends_and_comments_only_part_tokens() {
    for text in [
        "N:1 X:2 output NdX+#{2..3}",
        "N : 1\r\n\r\nX\t:2\routput\nN d X + # { 2 . . 3 }\n\n",
        "\u{feff}\\ one\nor two \\ N: 1 \\\\ X: 2 output N\\a\\d\\b\\X\u{a0}+ #{2..3,}",
    ] {
        check(text, "3:1/2 4:1/2");
    }
    check(
        "function: output if set { result: 7 } output [output if set]",
        "7",
    );
    check(
        "function: { result: 1 } function: N { result: N + 1 } output [[]]",
        "2",
    );
}

#[test]
fn operators_bind_in_their_order_and_from_the_left() {
    check_each(&[
        ("-2^2", "4"),
        ("2^3^2", "64"),
        ("2*3^2", "18"),
        ("1@35^2", "9"),
        ("1@2d1^5", "1"),
        ("#123d1", "3"),
        ("10-3-2", "5"),
        ("1+1=2", "1"),
        ("3>2>1", "0"),
        ("1|1&0", "0"),
        ("0&0=0", "0"),
        ("!0+1", "2"),
        ("2d1d2", "2:1/4 3:1/2 4:1/4"),
    ]);
}

#[test]
fn arithmetic_cuts_towards_zero_and_sums_sequences() {
    check_each(&[
        ("-7/2", "-3"),
        ("7/0", "0"),
        ("(d4-4)/2", "-1:1/2 0:1/2"),
        ("6/(d3-1)", "0:1/3 3:1/3 6:1/3"),
        ("2^-1", "0"),
        ("-1^-3", "-1"),
        ("{1,2}*{3,4}", "21"),
        ("-{1,2}", "-3"),
        ("+{1,2}", "1:1/2 2:1/2"),
        ("!{1,-1}", "1"),
        ("d2-1&d2-1", "0:3/4 1:1/4"),
        ("d2-1|d2-1", "0:1/4 1:3/4"),
    ]);
}

#[test]
fn sequences_are_flat_and_are_output_as_faces() {
    check_each(&[
        ("{2,2,4}", "2:2/3 4:1/3"),
        ("#{1, 2..4, 5:3, 1..2:2, d4}", "15"),
        ("#{3..1, 7:0, 7:-1}", "0"),
        ("{2d2}", "2:1/3 3:1/3 4:1/3"),
        ("3@{{1,2}:2}", "1"),
        ("{}", "empty"),
    ]);
}

#[test]
fn comparisons_count_members_or_go_by_the_first_difference() {
    check_each(&[
        ("{1,5,6}>=5", "2"),
        ("5>{1,5,6}", "1"),
        ("{1,9}<{2}", "1"),
        ("{1,2}<{1,2,0}", "1"),
        ("{1,2}={2,1}", "0"),
        ("d4={1,2}", "0:3/4 1:1/4"),
    ]);
}

#[test]
fn dice_take_any_count_and_any_faces() {
    check_each(&[
        ("d0", "0"),
        ("0d6", "0"),
        ("d-2", "-2:1/2 -1:1/2"),
        ("-1d2", "-2:1/2 -1:1/2"),
        ("{1,1}d1", "2"),
        ("(d2)d2", "1:1/4 2:3/8 3:1/4 4:1/8"),
        ("d{-1,1}d{3}", "-3:1/2 3:1/2"),
        ("#(2d(3d6))", "2"),
        ("#(1d(3d6))", "3"),
        ("#-(3d6)", "3"),
        ("#(3d6+0)", "1"),
    ]);
    check("D: d2 output D - D", "-1:1/4 0:1/2 1:1/4");
}

#[test]
fn positions_are_of_sequences_digits_and_sorted_dice() {
    let outputs =
        "output 1@{4,9,2} output {1,2}@492 output 1@2d2 output {0,4}@3d6 output 1@[sort {4,9,2}]";
    check(outputs, "4 | 13 | 1:1/4 2:3/4 | 0 | 9");
    check(
        &format!("set \"position order\" to \"lowest first\" {outputs}"),
        "4 | 11 | 1:3/4 2:1/4 | 0 | 2",
    );
    check_each(&[("#-1234", "4"), ("#0", "1"), ("{1,1}@{5}", "10")]);
}

#[test]
fn the_empty_die_is_zero_only_beside_plus_minus_and_or() {
    check_each(&[
        ("d{}+2", "2"),
        ("d{}-2", "-2"),
        ("d{}|2", "1"),
        ("d{}+d{}", "empty"),
        ("d{}*2", "empty"),
        ("d{}=0", "empty"),
        ("2d{}", "empty"),
        ("(d{})d6", "empty"),
        ("#d{}", "0"),
    ]);
    let error = Roll::parse("output d{}")
        .unwrap()
        .distribution(&Budget::default());
    assert!(error.unwrap_err().to_string().contains("empty"));
}

#[test]
fn a_parameter_converts_its_argument() {
    let calls = "output [f 3] output [f {1,2}] output [f 2d2]";
    for (function, expected) in [
        ("X:n { result: X * X }", "9 | 9 | 4:1/4 9:1/2 16:1/4"),
        ("X:s { result: 10 * #X + 1@X }", "13 | 21 | 21:1/4 22:3/4"),
        ("X:d { result: 10 * #X + [maximum of X] }", "13 | 13 | 24"),
        ("X { result: #X }", "1 | 2 | 2"),
        ("X:? { result: X = 2 }", "0 | 1 | 0:3/4 1:1/4"),
    ] {
        check(&format!("function: f {function} {calls}"), expected);
    }
}

#[test]
fn empty_results_are_dropped_and_the_others_scaled_up() {
    check(
        "function: f N:n { if N > 4 { result: N } } output [f d6] output [f 1]",
        "5:1/2 6:1/2 | empty",
    );
    check(
        "function: f N:n { if N = 1 { result: d{} } if N = 2 { result: d2 } result: {N, N} } output [f d3]",
        "1:1/4 2:1/4 6:1/2",
    );
    check("function: f N:n { result: 1 } output [f d{}]", "empty");
}

#[test]
fn scope_is_dynamic_and_assignments_stay_in_their_call() {
    check(
        "function: inner { result: X } function: outer { X: X + 1 result: [inner] }
         X: 4 output [outer] output [inner] X: 7 output [outer] output X",
        "5 | 4 | 8 | 7",
    );
}

#[test]
fn locals_live_on_from_one_outcome_to_the_next() {
    let last_of = |parameters: &str, digit: &str, arguments: &str| {
        format!(
            "T: 0 function: f {parameters} {{ T: 100 * T + {digit} result: T }}
             output [maximum of [f {arguments}]]"
        )
    };
    check(
        &last_of("A:n and B:n", "10 * A + B", "d2 and d2"),
        "11211222",
    );
    let rolls = last_of("P:s", "10 * 1@P + 2@P", "2d2");
    check(&rolls, "222111");
    check(
        &format!("set \"position order\" to \"lowest first\" {rolls}"),
        "111222",
    );
}

#[test]
fn a_function_is_known_by_its_words_and_may_be_replaced() {
    check(
        "output [absolute -2] function: absolute N { result: 9 } output [absolute -2]
         function: N absolute { result: 1 } function: absolute N:n { result: 8 } output [absolute 0]",
        "2 | 9 | 8",
    );
}

#[test]
fn loops_and_branches_choose_the_outputs() {
    check(
        "loop N over {1..4} { if N = 1 { output 10 } else if N = 2 { } else { output N } } output N",
        "10 | 3 | 4 | 4",
    );
    check(
        "function: f { loop N over {5..9} { if N > 6 { result: N } } } output [f]",
        "7",
    );
}

#[test]
fn builtins_do_what_their_words_say() {
    check_each(&[
        ("[absolute d3-3]", "0:1/3 1:1/3 2:1/3"),
        ("[2d2 contains 1]", "0:1/4 1:3/4"),
        ("[count {1,1,2} in {1,2,3}]", "3"),
        ("[explode d2]", "1:1/2 3:1/4 5:1/8 6:1/8"),
        ("[highest 1 of 2d2]", "1:1/4 2:3/4"),
        ("[lowest 5 of 2d1]", "2"),
        ("[middle 1 of 2d2]", "1:1/4 2:3/4"),
        ("[highest of d2 and 2]", "2"),
        ("[lowest of {1,2} and 4]", "3"),
        ("[lowest 2 of d{5} and d{1} and d{3}]", "4"),
        ("[maximum of 3d6]", "18"),
        ("1@[reverse {1,2,3}]", "3"),
    ]);
}

#[test]
fn a_depth_cuts_off_as_on_the_site_and_a_note_says_so() {
    let reroll = "function: f N:n { if N = 2 { result: 2 + [f d2] } result: N }";
    for (text, expected, note) in [
        (
            "set \"explode depth\" to 1 output [explode d2]".to_owned(),
            "1:1/2 3:1/4 4:1/4",
            Some("d2!"),
        ),
        (
            format!("set \"maximum function depth\" to 2 {reroll} output [f d2]"),
            "1:1/2 3:1/4 4:1/4",
            Some("depth 2"),
        ),
        (format!("{reroll} output [f 1]"), "1", None),
    ] {
        let sheet = sheet(&text);
        let roll = &sheet.rolls()[0];
        assert_eq!(outcomes(roll), expected);
        match note {
            Some(note) => assert!(roll.notes()[0].contains(note), "{:?}", roll.notes()),
            None => assert!(roll.notes().is_empty()),
        }
    }
}

#[test]
fn counts_that_double_in_length_for_ever_are_rounded_and_marked() {
    let squared = |turns: u32| {
        let text =
            format!("D: d1000 > 1 loop N over {{1..{turns}}} {{ D: D * D | d1000 = 1 }} output D");
        let sheet = sheet(&text);
        let odds = sheet.rolls()[0].distribution(&Budget::default()).unwrap();
        let expected =
            (0..turns).fold(0.999_f64, |chance, _| 1.0 - (1.0 - chance * chance) * 0.999);
        assert!((odds.chance(1..).to_f64() / expected - 1.0).abs() < 1e-9);
        (
            odds.chance(1..).is_exact(),
            sheet.rolls()[0].notes().join(" "),
        )
    };
    assert_eq!(squared(10), (true, String::new()));
    let (is_exact, note) = squared(60);
    assert!(!is_exact && note.starts_with("not exact"), "{note}");
}

#[test]
fn rounding_keeps_the_rarest_outcomes_possible() {
    let program = sheet(
        "X: d3 loop I over {1..20} { X: (X + X) / 2 }
         output X output X = 3 output [maximum of X]",
    );
    let [averaged, is_three, maximum] = [0, 1, 2].map(|index| {
        program.rolls()[index]
            .distribution(&Budget::default())
            .unwrap()
    });
    assert!(averaged.is_rounded() && is_three.is_rounded() && maximum.is_rounded());
    assert!(!averaged.chance(3..=3).is_exact() && !averaged.chance(1..=1).is_exact());
    assert!(averaged.chance(1..=3).is_exact() && averaged.chance(4..).is_exact());
    assert_eq!((averaged.min(), averaged.max()), (Some(1), None));
    assert!(averaged.exact_mean().is_none());
    assert_eq!(averaged.settled_mean(), Some(1.0));
    assert!(!is_three.chance(1..).is_exact());
    assert_eq!((maximum.min(), maximum.max()), (Some(3), Some(3)));
}

#[test]
fn chances_that_only_a_rounding_gives_are_refused() {
    let above_one = |turns: u32, result: &str| {
        let text = format!(
            "X: d3 loop I over {{1..{turns}}} {{ X: (X + X) / 2 }}
             function: f N:n {{ if N > 1 {{ result: {result} }} }} output [f X]"
        );
        sheet(&text).rolls()[0].distribution(&Budget::default())
    };
    for result in ["N", "N + d2 * 0"] {
        assert_eq!(above_one(12, result).unwrap().mean(), 2.0);
        let error = above_one(20, result).unwrap_err();
        assert_eq!(error.kind(), oddsmith::ErrorKind::TooLarge);
    }
}

#[test]
fn an_output_is_labelled_by_its_name_or_by_its_expression_and_its_loops() {
    assert_eq!(
        labels(
            "S: {1,2} D: 2d6 N: 3 output N named \"[N] [S] [D] [X] [n]\"
             loop A over S { output A \\ no comment \\ +\n d4 }"
        ),
        ["3 {1, 2} 2d6 [X] [n]", "A + d4 A=1", "A + d4 A=2"]
    );
}

#[test]
fn plain_outputs_stay_in_the_notation_unless_their_odds_differ() {
    let text = "output 1d20+5\noutput 4d6kh3\noutput 4dF\noutput [[3d6]]+2";
    assert_eq!(labels(text), ["d20 + 5", "4d6kh3", "4dF", "3d6 + 2"]);
    assert_eq!(
        labels("output 1d20+5\noutput {2,2,4}"),
        ["d20 + 5", "{2,2,4}"]
    );
    check("X: 3\noutput 2d1", "2");
}

#[test]
fn an_output_has_the_same_odds_whatever_else_is_in_the_text() {
    for output in ["(d6-4)/2", "-d2^2", "2^d2^2", "{d2,d2}", "d6/2"] {
        let alone = outcomes(&sheet(&format!("output {output}")).rolls()[0]);
        for text in [
            format!("output 4d6kh3\noutput {output}"),
            format!("output 4dF\r\noutput {output}\r\n"),
            format!("output [[3d6]] + 1\noutput {output}"),
            format!("# Halves\nknob n = 1\noutput {output} # Half"),
            format!("output d6! vs output {output}"),
        ] {
            let mixed = sheet(&text);
            assert_eq!(outcomes(mixed.rolls().last().unwrap()), alone, "{text}");
        }
    }
    let mixed = sheet("output (d2-2)/2 # Truncated\n(d2-2)/2 # Rounded down");
    assert_eq!(mixed.rolls()[0].label(), Some("Truncated"));
    assert_eq!(outcomes(&mixed.rolls()[0]), "0");
    assert_eq!(outcomes(&mixed.rolls()[1]), "-1:1/2 0:1/2");
}

#[test]
fn top_level_numbers_are_knobs() {
    let text = "AC: 15 \\ armour \\\nBONUS: -1 TWICE: 2 * AC SUM: 0 SUM: SUM + 1\noutput d20 + BONUS >= AC";
    let mut program = sheet(text);
    assert_eq!(Vec::from_iter(program.knobs()), [("ac", 15), ("bonus", -1)]);
    program.set_knob("AC", 10).unwrap();
    assert_eq!(program.text(), text.replace("15", "10"));
    assert_eq!(outcomes(&program.rolls()[0]), "0:1/2 1:1/2");
}

#[test]
fn large_pools_are_not_listed() {
    let mean = |text: &str| {
        let budget = Budget::default().with_work_limit(200_000_000);
        let odds = sheet(text).rolls()[0].distribution(&budget).unwrap();
        odds.exact_mean().unwrap().to_string()
    };
    let in_notation = |roll| crate::odds(roll).exact_mean().unwrap().to_string();
    assert_eq!(
        mean("output 1@24d[highest 3 of 4d6]"),
        in_notation("highest(repeat(24, 4d6kh3))")
    );
    assert_eq!(
        mean("output {1, 100}@100d2"),
        in_notation("let p = 100d2; highest(p) + lowest(p)")
    );
    assert_eq!(
        mean("output {1, 3, 5, 7, 9, 11, 2, 4, 6, 8, 10, 1}@30d20"),
        in_notation("let p = 30d20; highest(p, 11) + highest(p)")
    );
    assert_eq!(
        mean("function: f P:s { if #P > 9 { X: P > 8 } else { X: 0 } result: X } output [f 30d10]"),
        "6/1"
    );
    assert_eq!(
        mean("function: f P:s { result: (P >= 8) - (P = 1) + 1@P } output [f 30d10]"),
        in_notation("let p = 30d10; count(p, >=8) - count(p, 1) + highest(p)")
    );
}

#[test]
fn a_rounding_that_is_magnified_is_refused() {
    for text in [
        // Each turn doubles a chance that is far below what a rounding keeps.
        "A: d2 = 1 loop I over {1..20} { A: A & A } loop I over {1..1400} { A: A | A } output A",
        // Neither call alone keeps outcomes that are too rare.
        "function: keep X:n from L:n { if X >= L { result: X } }
         E: 1500d{0,1} * ([highest 1 of 140000d2] = 2)
         output [keep [keep E from 1350] from 1499]",
    ] {
        let error = sheet(text).rolls()[0].distribution(&Budget::default());
        assert!(error.unwrap_err().to_string().contains("rounded"), "{text}");
    }
}
