//! Random rolls with names, records, cards, selections and recursion, as text, small enough for
//! brute force.

use proptest::prelude::*;

use super::random_rolls::{Text, fill, one_of};

const KEEPS: &[&str] = &[
    "", "", "", "kh1", "kh2", "kl1", "kl2", "dl1", "dh1", "dl1dh1",
];
const TESTS: &[&str] = &[
    ">=2",
    "<3",
    "2",
    "!=2",
    "{1, 3}",
    "2..",
    ">=(k)",
    "(k)",
    "<=highest(q)",
];

/// `leaf`, or selections of it up to two deep. `kept` is each selection's keep.
fn selections(leaf: Text, test: Text, kept: Text) -> Text {
    let step = move |inner: Text| {
        let selection = prop_oneof![
            fill(&["only(_, _)"], vec![inner.clone(), test.clone()]),
            fill(
                &["unique(_)", "without(_, _)", "pool(_, _)"],
                vec![inner.clone(), inner.clone()]
            ),
        ];
        let kept = fill(&["__"], vec![selection.boxed(), kept.clone()]);
        let passed_on = fill(
            &["same(_)", "either(_, _)"],
            vec![inner.clone(), inner.clone()],
        );
        prop_oneof![3 => inner, 4 => kept, 1 => passed_on].boxed()
    };
    step(step(leaf))
}

const HELPERS: &str = "def same(x) = x; def either(x, y) = if d2 = 1 then x else y; ";

/// Several questions about named and unnamed pools of dice and cards.
pub(super) fn pools(explodes: bool) -> Text {
    let thrown = one_of(if explodes {
        &["2d3", "d3!", "2d2!!", "(d2!!)d2", "draw(2, d4)"]
    } else {
        &[
            "3d3",
            "2d4",
            "3d3kh2",
            "(d3 - 1)d3",
            "{d2, d4}",
            "2d3xo",
            "(k)d3",
            "2",
            "d3",
            "draw(3, d{1..3:2})",
            "draw(d2, d4)",
            "draw(3, d{1:3, 2, 4})kl2",
            "draw(4, d4)",
            "draw(k, d{1, 3:2})",
            "draw(2, without(d{1..3:2}, 2d3))",
        ]
    });
    let of_named = one_of(&[
        "sets(p)",
        "sets(pool(p, q))kh2",
        "sets(sets(q))",
        "draw(2, without(d{1..4:2}, p))",
        "draw(d2, without(without(d{1..3:3}, q), p))",
    ]);
    let named = one_of(&["p", "q"]);
    let leaf = prop_oneof![4 => named, 2 => thrown.clone(), 1 => of_named].boxed();
    let pool = selections(leaf.clone(), one_of(TESTS), one_of(KEEPS));
    let question = |pool: Text| {
        let forms = &[
            "_",
            "highest(_)",
            "lowest(_, 2)",
            "nth(_, 2)",
            "matches(_)",
            "run(_)",
            "count(_, >=2)",
            "beats(_, _)",
            "beats(_, _)",
            "unique(_)cs>=2f1",
            "count(sets(_), >=2)",
            "nth(sets(_), 2)",
            "lowest(only(sets(_), <3))",
        ];
        fill(forms, vec![pool.clone(), pool])
    };
    let with_r = prop_oneof![1 => one_of(&["r"]), 2 => pool.clone()].boxed();
    let body = fill(
        &[
            "_",
            "_ * 20 + _",
            "if _ > 1 then _ else _",
            "_ + repeat(2, _)",
            "_ given _ < 3",
            "highest_mean(_, _)",
            "lowest_mean(if j = 1 then _ else j * _ for j in {0..1, 3})",
            "highest_mean(_, _ - abs(j) for j in -1..1)",
        ],
        vec![question(with_r.clone()), question(with_r), question(leaf)],
    );
    let roll = fill(
        &[
            "let k = d2; let p = _; let q = _; let r = _; _",
            "let k = 2; let q = _; let p = _; let r = _; _",
            "let k = 1; let p = _; let k = min(2, count(p, 1)); let q = _; let r = _; _",
        ],
        vec![thrown.clone(), thrown, pool, body],
    );
    roll.prop_map(|roll| format!("{HELPERS}{roll}")).boxed()
}

/// Questions about pools of records, whose fields are `s`, `t` and `u`.
pub(super) fn records() -> Text {
    let thrown = one_of(&[
        "3d{0, (s: 1):2, (s: 2, t: -1), (t: 1)}",
        "draw(3, deck)",
        "draw(2, d{(s: 1, t: 1):2, (t: 2, s: 1), (s: 3, t: 2)})",
        "repeat(d2, (s: d2, t: d2))",
        "{(s: d2), (t: d3 - 2), 0}",
        "(let x = d3; (t: x, s: x mod 2))",
        "2d{(s: 1), (t: 2)}xo((t: 2))",
    ]);
    let leaf = prop_oneof![2 => one_of(&["p", "q"]), 1 => thrown.clone()].boxed();
    let pool = selections(
        leaf,
        one_of(&["(s: 1)", "!=(s: 1, t: 1)", "{0, (s: 1, t: 2)}"]),
        one_of(&[""]),
    );
    let field = fill(&["_.s", "_.t"], vec![pool.clone()]);
    let numbers = prop_oneof![3 => field.clone(), 1 => selections(field, one_of(&[">=1", "2"]), one_of(KEEPS))].boxed();
    let number = prop_oneof![
        4 => fill(&["_", "matches(_)", "count(sets(_), 1)", "nth(sets(_), 2)", "run(_)", "highest(_)", "lowest(_)", "count(_, 1)", "beats(_, _)", "beats(_, 2d2)"], vec![numbers.clone(), numbers]),
        1 => fill(&["matches(_)", "lowest(sets(_))", "draw(2, without(deck, _)).t", "(_ = (s: 2))", "(_ - _).t"], vec![pool.clone(), pool.clone()]),
    ]
    .boxed();
    let body = prop_oneof![
        fill(
            &["_", "(u: _, s: _)", "(s: _, t: _, u: _)"],
            vec![number.clone(), number.clone(), number.clone()]
        ),
        fill(
            &[
                "_",
                "_ + _",
                "_ - 2 * _",
                "-_ * d2",
                "if d2 = 1 then _ else 0"
            ],
            vec![pool.clone(), pool.clone()]
        ),
        fill(
            &["(u: _) + _", "if _ > 1 then _ else (u: 1)"],
            vec![number, pool]
        ),
    ];
    let roll = fill(
        &["let p = _; let q = _; _"],
        vec![thrown.clone(), thrown, body.boxed()],
    );
    roll.prop_map(|roll| format!("{HELPERS}def deck = (s: d2, t: d3); {roll}"))
        .boxed()
}

pub(super) fn names() -> Text {
    let thrown = one_of(&[
        r#"3d{"a", "b":2, "c"}"#,
        r#"draw(3, d{"C":2, "a":2, "b"})"#,
        r#"{d{"a", "b"}, if d3 = 1 then "c" else "A"}"#,
        r#"2d{"a", "b", "c"}ro("a")xo("c")"#,
        r#"draw(2, (s: d{"a", "b", "c"}, t: d2)).s"#,
    ]);
    let leaf = prop_oneof![one_of(&["p"]), thrown.clone()].boxed();
    let pool = selections(
        leaf,
        one_of(&[r#""a""#, r#"!="b""#, r#"{"a", "C"}"#, "(x)"]),
        one_of(&[""]),
    );
    let number = fill(
        &[
            "matches(_)",
            r#"count(_, "b")"#,
            "count(_, x)",
            "count(sets(_), 2)",
            r#"count(draw(2, without(d{"a":2, "b":2, "c":2}, _)), "a")"#,
            r#"(x in {"a", "b"})"#,
        ],
        vec![pool],
    );
    let body = fill(
        &[
            "_ * 5 + _",
            r#"match _ { 0: "c", 1: x, else: "b" }"#,
            r#"match x { "a": _, else: _ }"#,
            r#"(s: if _ > 1 then x else "b", t: _) + (u: d2)"#,
        ],
        vec![number.clone(), number],
    );
    let roll = fill(
        &[r#"let x = d{"b", "a":2, "c"}; let p = _; _"#],
        vec![thrown, body],
    );
    roll.prop_map(|roll| format!("{HELPERS}{roll}")).boxed()
}

/// Two definitions that call each other. With `ends`, every call has a lower `n`.
pub(super) fn recursion(ends: bool) -> Text {
    let lower = one_of(if ends {
        &["n - 1", "n - 1", "n - d2", "n - 2"]
    } else {
        &["n - 1", "n - 1", "n", "n - d3 + 1", "n + 1 - 2 * (d4 > 1)"]
    });
    let call = fill(
        &["f(_, _, _)", "f(_, _, _)", "g(_, _)"],
        vec![
            lower,
            one_of(&["a", "a", "2d2", "(a + 1) mod 3", "unique(a)", "highest(a)"]),
            one_of(&["x", "x", "d2", "(n)d2kh2", "matches(a) + d2"]),
        ],
    );
    let leaf = one_of(&[
        "a",
        "x",
        "n",
        "1",
        "highest(a)",
        "x + x",
        "2d2",
        "matches(x)",
        "rounds(d2, n)",
    ]);
    let forms: &[&str] = if ends {
        &[
            "_",
            "d2 + _",
            "_ - x",
            "2 * _",
            "highest(_)",
            "max(_, _)",
            "_ + _",
            "(let y = _; y * y)",
            "(let y = _; y)",
            "(let y = d3; _ given y > 1)",
            "(if _ > 2 then _ else 0)",
            "highest_mean(x, _)",
            "lowest_mean(_, _)",
            "repeat(d2 - 1, _)",
            "(d2 = 1 or _ > 1)",
            "(s: _).s",
            "pick(_, 1)",
            "6 / _",
        ]
    } else {
        &[
            "_",
            "_",
            "1 + _",
            "_ - d2",
            "max(1, _)",
            "(let y = d3; _ given y > 1)",
            "pick(_, 1)",
        ]
    };
    let recursive = fill(forms, vec![call.clone(), call]);
    let body = fill(
        &[
            "if n <= 0 then _ else if d3 = 1 then _ else _",
            "if n <= 0 then _ else match d2 { 1: _, 2: _ }",
            "let r = d3; if n <= 0 then _ else if r > a then _ else r + _",
        ],
        vec![
            leaf.clone(),
            prop_oneof![leaf, recursive.clone()].boxed(),
            recursive,
        ],
    );
    let start = one_of(&[
        "f(2, 2d2, d2)",
        "f(d3, 1, 2d2)",
        "highest(f(2, d2, d3))",
        "let z = d2; f(2, z, z + d2) + z",
        "g(2, 1) - g(1, 2)",
        "let z = 2d2; f(1, z, z) + lowest(z)",
    ]);
    fill(
        &[
            "def pick(fresh one, fresh other) = if d2 = 1 then one else other; \
           def f(n, a, fresh x) = _; def g(n, a) = let x = d2; _; _",
        ],
        vec![body.clone(), body, start],
    )
}
