//! Random rolls with knobs and definitions, as text, small enough for brute force.

use proptest::prelude::*;

use super::random_rolls::{QUERIES, Text, fill, one_of};

/// Forms that pass members on, and some that do not.
const FORMS: &[&str] = &[
    "_",
    "(if d2 = 1 then _ else _)",
    "(if n > 1 then _ else _)",
    "(if _ > 2 then _ else 2d2)",
    "match d3 { 1: _, n: 2d3, else: _ }",
    "match n { 2..: _, ..1: _ }",
    "match _ { ..2: 3d2, 3..: _ }",
    "(let y = _; y)",
    "(let y = _; y given highest(y) > 1)",
    "(let y = _; let z = _; if y > z then y else z)",
    "(let y = _; highest(y) * 3 - lowest(y) + matches(y))",
    "(let y = d2; _ given y + _ > 2)",
    "(_ + _)",
    "(_ * _)",
    "max(_, _ - 1)",
    "(6 / (_ - 1))",
    "{_, _}",
    "repeat(2, _)",
    "(_ mod 3)d2",
    "3d2kh(n)",
    "(if adv then _ else _ + true)",
    "(_ * d{false:25%, true:75%})",
    "highest_mean(_ mod j for j in 1..n + 1)",
];

/// An expression over these leaves.
fn expr(leaf: Text) -> Text {
    let part = prop_oneof![3 => leaf.clone(), 1 => fill(QUERIES, vec![leaf])].boxed();
    let form = fill(FORMS, vec![part.clone(), part]);
    prop_oneof![3 => form.clone(), 1 => fill(QUERIES, vec![form])].boxed()
}

fn either(common: Text, rare: Text) -> Text {
    prop_oneof![2 => common, 1 => rare].boxed()
}

/// Three definitions, each of which may call those before it, and a roll. They are written in
/// another order.
pub(super) fn sheet(explodes: bool) -> Text {
    let dice = one_of(if explodes {
        &["d2", "2d2", "d3!", "2d2!!", "n"]
    } else {
        &[
            "d2",
            "d3",
            "2d2",
            "2d3",
            "3d2kh2",
            "(n)d2",
            "d{0, 1..(n)}",
            "n",
            "2",
        ]
    });
    let in_inner = either(one_of(&["a", "b"]), dice.clone());
    let in_outer = either(one_of(&["a", "b", "plain"]), dice.clone());
    let inner_call = fill(&["inner(_, _)"], vec![in_outer.clone(), in_outer.clone()]);
    let argument = either(
        either(dice.clone(), one_of(&["p", "q", "plain"])),
        expr(dice.clone()),
    );
    let call = fill(
        &["inner(_, _)", "outer(_, _)"],
        vec![argument.clone(), argument.clone()],
    );
    let parts = vec![
        one_of(&["a, b", "fresh a, b", "a, fresh b"]),
        expr(either(inner_call, in_outer)),
        one_of(&["1; knob adv = true", "2; knob adv = false"]),
        expr(dice.clone()),
        one_of(&["a, b", "fresh a, b", "fresh a, fresh b"]),
        expr(in_inner),
        either(dice.clone(), one_of(&["plain"])),
        dice,
        expr(either(call, argument)),
        one_of(&["", "", " for n in 2", r#" for adv in true, w in "axe""#]),
    ];
    fill(
        &[
            "def outer(_) = _; knob n = _; def plain = _; def inner(_) = _; \
             let p = _; let q = _; __",
        ],
        parts,
    )
}
