//! The shortcuts, against an interpreter that remembers nothing and lists every throw.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::deferred::Evaluation;
use super::interpreter::Workspace;
use super::{Output, Program, list_outputs};
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::Result;
use crate::sheet::Sheet;
use crate::testing::seeded;

type Chances = Vec<(i64, String)>;

fn chances(odds: &Distribution) -> Chances {
    let chance = |(value, _)| (value, odds.chance(value..=value).fraction().to_string());
    odds.outcomes().map(chance).collect()
}

fn outputs(text: &str) -> (Arc<Program>, Vec<Output>) {
    let program = Arc::new(Program::parse(text).unwrap_or_else(|error| panic!("{text}: {error}")));
    let outputs = list_outputs(&program, &[], 100, &Budget::default());
    let outputs = outputs.unwrap_or_else(|error| panic!("{text}: {error}"));
    (program, outputs)
}

/// The chances and the notes of an output, or its error.
type OutputResult = Result<(Chances, Vec<String>), String>;

fn answer(computed: Result<(Distribution, Vec<String>)>) -> OutputResult {
    let (odds, notes) = computed.map_err(|error| error.to_string())?;
    Ok((chances(&odds), notes))
}

fn fast(text: &str) -> Vec<OutputResult> {
    let compute = |output: &Output| answer(output.compute(&Budget::default()));
    outputs(text).1.iter().map(compute).collect()
}

fn slow(text: &str) -> Vec<OutputResult> {
    let (program, outputs) = outputs(text);
    let compute = |output: &Output| {
        let mut evaluation = Evaluation::new(Workspace::without_shortcuts(&program), &[]);
        answer(output.compute_in(&mut evaluation, &Budget::default()))
    };
    outputs.iter().map(compute).collect()
}

fn order() -> impl Strategy<Value = String> {
    select(&["highest", "lowest"])
        .prop_map(|end| format!("set \"position order\" to \"{end} first\""))
}

fn pool() -> impl Strategy<Value = String> {
    let die = select(&["d4", "d6", "d{-2,0,0,1,5}", "d(2d3)", "d{1,1,2,6}"]);
    (-1..7, die).prop_map(|(count, die)| format!("({count}){die}"))
}

/// Arithmetic and comparisons on the leaves.
fn expression(leaves: &'static [&'static str]) -> impl Strategy<Value = String> {
    let operator = || select(&["+", "-", "*", "/", "<", ">=", "=", "&", "|"]);
    let leaf = select(leaves).prop_map(str::to_owned);
    leaf.prop_recursive(2, 4, 2, move |inner| {
        (inner.clone(), operator(), inner)
            .prop_map(|(a, operator, b)| format!("({a} {operator} {b})"))
    })
}

/// What a function may ask of the roll `P`, the number `N`, and its own or its caller's `T`.
const QUESTIONS: &[&str] = &[
    "1@P",
    "2@P",
    "#P@P",
    "N@P",
    "{1,3}@P",
    "{1..3,2}@P",
    "{0,9}@P",
    "(P+0)",
    "(P>=3)",
    "(N<P)",
    "(P!=1)",
    "[count {1,2,2} in P]",
    "[count P in {1,6}]",
    "[P contains N]",
    "[second P]",
    "1@[reverse P]",
    "(P>{4,2})",
    "#P",
    "N",
    "T",
    "2",
];

/// What a recursion may give, with `N` counting down.
const STEPS: &[&str] = &[
    "[walk N - 1]",
    "[walk N - d2]",
    "[walk 0]",
    "[other N]",
    "[absolute G - d3]",
    "d{}",
    "d2",
    "G",
    "N",
    "1",
];

const PLAIN_LEAVES: &[&str] = &[
    "d6", "2d4", "0d6", "d0", "d(-3)", "(d2)d3", "2d3d2", "d{1,1,4}", "{2,2,4}", "3", "0", "-2",
    "-d4", "2^d3", "!d2",
];

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn asking_about_rolls_gives_what_listing_them_gives(
        order in order(),
        pool in pool(),
        [first, condition, second, third] in prop::array::uniform4(expression(QUESTIONS)),
        local in select(&["T", "U"]),
        branch in select(&["", "if N = 1 { T: 0 }", "if N = 1 { T: 0 } else { T: 2 }", "if N = 1 { result: 0 } else if N = 2 { T: 0 }", "if N = 1 { result: 0 } else { T: N }"]),
        otherwise in select(&["", "result: d3", "result: P"]),
    ) {
        let text = format!(
            "{order} T: 1
             function: second Q:s {{ result: 2@Q }}
             function: read P:s with N:n {{
               {branch}
               {local}: {first} > 2
               if {condition} {{ result: {second} }}
               if {local} {{ result: {third} + d2 }}
               {otherwise}
             }}
             output [read {pool} with d3]"
        );
        prop_assert_eq!(fast(&text), slow(&text), "{}", text);
    }

    #[test]
    fn a_remembered_call_gives_what_a_new_one_gives(
        depth in 0..6,
        [step, other] in prop::array::uniform2(expression(STEPS)),
    ) {
        // The loop makes each call costly enough to be remembered.
        let text = format!(
            "set \"maximum function depth\" to {depth}
             function: walk N:n {{
               loop I over {{1..200}} {{ }}
               if N <= 0 {{ result: G }}
               result: {step} > 0
             }}
             function: other N:n {{ G: G + 1 N: N - 1 result: {other} > 0 }}
             loop G over {{0..1}} {{ loop K over {{3,1,2}} {{ output [walk K] + [other K] }} }}"
        );
        prop_assert_eq!(fast(&text), slow(&text), "{}", text);
    }

    #[test]
    fn builtins_on_dice_give_what_their_definitions_give(
        order in order(),
        pool in pool(),
        count in -1..8,
    ) {
        let text = format!(
            "{order} N: {count} D: {pool}
             function: positions A:s of P:s {{ result: A@P }}
             function: falling P:s {{ if 1@P < #P@P {{ result: [reverse P] }} result: P }}
             function: from F:n take K:n of P:s {{ result: {{F..F+K-1}}@[falling P] }}
             function: best K:n of P:s and Q:s {{ result: {{1..K}}@[falling [sort {{P, Q}}]] }}
             function: larger A:n or B:n {{ if A > B {{ result: A }} result: B }}
             function: again R:n K:n {{
               if R = [maximum of D] & K > 0 {{ result: R + [again D K - 1] }}
               result: R
             }}
             K: [lowest of #D and [highest of N and 0]]
             output {{N, 2, 2, 4}}@D       output [positions {{N, 2, 2, 4}} of D]
             output [highest N of D]       output [from 1 take K of D]
             output [lowest N of D]        output [from #D - K + 1 take K of D]
             output [middle N of D]        output [from (#D - K) / 2 + 1 take K of D]
             output [highest N of D and 2d3]  output [best N of D and 2d3]
             output [highest of D and d6]  output [larger D or d6]
             output [explode D]            output [again D 2]"
        );
        for pair in slow(&text).chunks(2) {
            let [builtin, definition] = [0, 1].map(|index| &pair[index].as_ref().unwrap().0);
            prop_assert_eq!(builtin, definition, "{}", text);
        }
    }

    /// Some of these stay rolls in the notation, by their form alone.
    #[test]
    fn a_bare_output_has_the_odds_of_the_program(expr in expression(PLAIN_LEAVES), has_brackets: bool) {
        let expr = if has_brackets { expr } else { expr.replace(['(', ')'], "") };
        let text = format!("output {expr}");
        if let [Ok((expected, _))] = &slow(&text)[..] {
            let odds = Sheet::parse(&text).unwrap().rolls()[0].distribution(&Budget::default());
            prop_assert_eq!(&chances(&odds.unwrap()), expected, "{}", text);
        }
    }
}
