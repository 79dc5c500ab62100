//! AnyDice programs that are wrong or too large.

use oddsmith::{Budget, Error, ErrorKind, Sheet};

fn compute(text: &str, budget: &Budget) -> Result<(), Error> {
    let sheet = Sheet::parse(text)?;
    let mut rolls = sheet.rolls().iter();
    rolls.try_for_each(|roll| roll.outcomes(budget).map(drop))
}

fn refusal(text: &str) -> Error {
    compute(text, &Budget::default()).expect_err(text)
}

#[test]
fn an_error_names_its_cause_and_its_place() {
    for (text, place, cause) in [
        ("X: 1\noutput X + Y named \"a\"", "Y", "no value"),
        (
            "output [hihgest 1 of 2d6] named \"a\"",
            "[hihgest 1 of 2d6]",
            "did you mean [highest ? of ?]",
        ),
        (
            "output [f] named \"a\" function: f { result: 1 }",
            "[f]",
            "further down",
        ),
        (
            "X: 1\nY: X + 1\noutput Y +* 2",
            "*",
            "AnyDice expects a number",
        ),
        ("X: 1 output X Größe", "Größe", "knows no `Größe`"),
        ("output [] named \"a\"", "[]", "no function []"),
        ("loop N over 3 { output N }", "3", "must be a sequence"),
        (
            "function: f { output 1 } output [f]",
            "output",
            "only outside functions",
        ),
        (
            "result: 1 output 1 named \"a\"",
            "result: 1",
            "only inside a function",
        ),
        ("output d2@3d6", "d2@3d6", "before `@`"),
        ("output {1..d6}@3d6", "d6", "the end of a range"),
        ("set \"depth\" to 3 output 1", "\"depth\"", "settings are"),
        (
            "function: f X:x { result: X } output [f 1]",
            "x",
            "n for a number",
        ),
        ("X: 9007199254740991 output X + 1", "X + 1", "too large"),
    ] {
        let error = refusal(text);
        assert_eq!(&text[error.span().unwrap()], place, "{text}: {error}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn common_slips_get_an_offer_that_works() {
    for (text, expected) in [
        ("Output [highest 1 of 2d20]", "output [highest 1 of 2d20]"),
        ("output highest 1 of 2d20", "output [highest 1 of 2d20]"),
        (
            "Output highest 1 of 2d20 + 5 Named \"a\"",
            "output [highest 1 of 2d20] + 5 named \"a\"",
        ),
        (
            "output [3d6] * 2 named \"a\"",
            "output (3d6) * 2 named \"a\"",
        ),
        ("output [highest 1 of 2d20", "output [highest 1 of 2d20]"),
        (
            "output [highest 1 of 2d20 named \"a\"",
            "output [highest 1 of 2d20] named \"a\"",
        ),
        ("output 1@(2d6 named \"a\"", "output 1@(2d6) named \"a\""),
        (
            "loop N over {1..2} { output N",
            "loop N over {1..2} { output N}",
        ),
        (
            "function: f { result: 1 output [f]",
            "function: f { result: 1 } output [f]",
        ),
        ("output 1@2d6 \\ best", "output 1@2d6 \\ best \\"),
        ("output 1@2d6 // best", "output 1@2d6 \\ best \\"),
        ("output d6 named \"a", "output d6 named \"a\""),
        (
            "output [absolute highest 1 of 2d6]",
            "output [absolute [highest 1 of 2d6]]",
        ),
        (
            "if 1 { output 1@2d6 else { output 0 }",
            "if 1 { output 1@2d6 } else { output 0 }",
        ),
        (
            "X: [highest 1 of 2d6\nloop N over {1} { output X }",
            "X: [highest 1 of 2d6]",
        ),
        (
            "output [highest of [absolute d6 and 2]",
            "output [highest of [absolute d6] and 2]",
        ),
        ("output 1@2D6", "output 1@2d6"),
        ("X = 3 output X named \"a\"", "X: 3 output X named \"a\""),
        (
            "function: f X { if X > 3 { result: 1 } result: 0 } output [f d6]",
            "function: f X:n { if X > 3 { result: 1 } result: 0 } output [f d6]",
        ),
        (
            "X: d6 if X > 3 { output X } else { output 0 }",
            "X: d6 function: check X:n { if X > 3 { result: X } else { result: 0 } } output [check X]",
        ),
        (
            "if d20 > 10 { output d8 }",
            "function: check HOLDS:n { if HOLDS { result: d8 } result: 0 } output [check d20 > 10]",
        ),
        (
            "function: f { X: d6 if X > 3 { result: X } result: 0 } output [f]",
            "function: f { X: d6 result: [check X] } function: check X:n { if X > 3 { result: X } result: 0 } output [f]",
        ),
    ] {
        let error = refusal(text);
        let offers = Vec::from_iter(error.offers().iter().map(|offer| offer.text()));
        assert_eq!(offers, [expected], "{text}: {error}");
        let later_lines = &text[text.find('\n').unwrap_or(text.len())..];
        compute(&format!("{expected}{later_lines}"), &Budget::default()).unwrap();
    }
}

#[test]
fn an_offer_for_a_longer_program_names_its_lines() {
    let error = refusal("\\ best of two\noutput 1@2d6\n\\ worst \\\noutput 2@2d6\n");
    let offer = &error.offers()[0];
    assert_eq!(offer.text(), "\\ best of two \\");
    assert_eq!(offer.meaning(), "close the comment, on line 1");
}

#[test]
fn what_is_too_large_is_refused() {
    let endless = "set \"maximum function depth\" to 1000000000000 function: f N:n";
    for text in [
        "output {1..1000000000000}".to_owned(),
        "output #{{1..100000}:100000000}".to_owned(),
        "output 1000000000d1000000000 named \"a\"".to_owned(),
        "loop N over {1..2000} { output N }".to_owned(),
        "loop A over {1..1000000} { loop B over {1..1000000} { X: B } } output 1".to_owned(),
        "function: f { loop A over {1..99999} { loop B over {1..99999} { X: B } } } output [f]"
            .to_owned(),
        format!(
            "function: f {{ {}{} }} output [f]",
            "loop A over {1..30} {".repeat(9),
            "}".repeat(9)
        ),
        "X: d6 loop N over {1..100000} { X: X + d6 } output X".to_owned(),
        "S: {1} loop N over {1..99} { S: {S, S} } output #S".to_owned(),
        "set \"explode depth\" to 1000000000 output [explode d6]".to_owned(),
        "function: f P:s { result: [sort P] } output [f 100d100]".to_owned(),
        format!("{endless} {{ result: [f N + 1] }} output [f 1]"),
        format!("{endless} {{ result: [f d6] + [f d6] }} output [f 1]"),
        format!("output 1@{}1{}", "(".repeat(5000), ")".repeat(5000)),
        format!(
            "{}output 1{}",
            "loop N over {1} {".repeat(5000),
            "}".repeat(5000)
        ),
    ] {
        let error = refusal(&text);
        let is_limit = matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::OverBudget);
        assert!(is_limit, "{text:.80}: {error}");
    }
}

#[test]
fn a_deep_recursion_and_a_long_sum_need_no_deep_stack() {
    let deep = "set \"maximum function depth\" to 60000
        function: f N:n { if N = 0 { result: 0 } result: 1 + [f N - 1] } output [f 50000]";
    let long = format!("X: 1 output X{}", " + X".repeat(49_999));
    let chain = format!("X: d1 {} output X", "X: X + 1 ".repeat(49_999));
    for text in [deep, &long, &chain] {
        let odds = Sheet::parse(text).unwrap().rolls()[0].distribution(&Budget::default());
        assert_eq!(odds.unwrap().min(), Some(50_000));
    }
}

#[test]
fn a_watcher_cancels_a_program() {
    let text = "function: f P:s { result: [sort P] } output [f 12d12]";
    let budget = Budget::default().with_watcher(|_| std::ops::ControlFlow::Break(()));
    assert_eq!(
        compute(text, &budget).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
}
