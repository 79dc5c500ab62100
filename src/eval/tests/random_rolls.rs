//! Random rolls as text, small enough for brute force.

use proptest::prelude::*;
use proptest::sample::select;

pub(super) type Text = BoxedStrategy<String>;

pub(super) fn one_of(options: &'static [&'static str]) -> Text {
    select(options).prop_map(str::to_owned).boxed()
}

fn sometimes(options: &'static [&'static str]) -> Text {
    prop_oneof![2 => Just(String::new()), 1 => one_of(options)].boxed()
}

/// Fills each `_` of a template with a part, unless it is that of `highest_mean` or `lowest_mean`.
pub(super) fn fill(templates: &'static [&'static str], parts: Vec<Text>) -> Text {
    let filled = |(template, parts): (&str, Vec<String>)| {
        let mut parts = parts.iter();
        let mut pieces = template.split('_');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            text += if piece.starts_with("mean(") {
                "_"
            } else {
                parts.next().unwrap()
            };
            text += piece;
        }
        text
    };
    (select(templates), parts).prop_map(filled).boxed()
}

fn keeps() -> Text {
    prop_oneof![
        Just(String::new()),
        one_of(&[
            "kh1", "kh2", "kl1", "kl2", "dl1", "dh1", "dl1dh1", "dh2", "kh0", "kh9"
        ])
    ]
    .boxed()
}

fn dice(explodes: bool) -> Text {
    let explosion = if explodes {
        one_of(&["", "!", "!!", "!p", "!1", "!!1", "xo"])
    } else {
        sometimes(&["xo", "xo1"])
    };
    let parts = vec![
        one_of(&["", "", "2", "2", "3", "0", "(d2)", "(d3 - 1)"]),
        one_of(&[
            "2",
            "3",
            "4",
            "F",
            "{0..2}",
            "{1,1,4}",
            "{-2,1:2,3..4}",
            "{1,1000}",
        ]),
        sometimes(&["ro", "rr", "ro>=2", "ro!=1"]),
        explosion,
        sometimes(&["min2", "max2", "min1max3"]),
        keeps(),
    ];
    fill(&["_d_____"], parts)
}

fn pool(explodes: bool, member: Text) -> Text {
    let group = fill(
        &[
            "{_, _}",
            "{_, d2, _}",
            "{d3, _, d3}",
            "repeat(2, _)",
            "repeat(d2, _)",
        ],
        vec![member.clone(), member],
    );
    prop_oneof![3 => dice(explodes), 1 => fill(&["__"], vec![group, keeps()])].boxed()
}

pub(super) const QUERIES: &[&str] = &[
    "_",
    "count(_, 1)",
    "count(_, >=2)",
    "count(_, <2)",
    "count(_, 2..3)",
    "count(_, {1, 3.., 4})",
    "count(_, ..1)",
    "highest(_)",
    "highest(_, 2)",
    "lowest(_)",
    "lowest(_, 2)",
    "nth(_, 2)",
    "matches(_)",
    "run(_)",
];

const BINARY: &[&str] = &[
    "(_ + _)",
    "(_ - _)",
    "(_ * _)",
    "(_ / _)",
    "(_ mod _)",
    "ceil((_) / (_))",
    "round((_) / (_))",
    "min(_, _)",
    "max(_, _)",
    "(_ >= _)",
    "(_ = _)",
    "(_ < _)",
    "(_ != _)",
    "(_ and _)",
    "(_ or _)",
    "(if _ > 2 then _ else 1)",
    "(if _ then 3 else _)",
    "(-_)",
    "abs(_)",
    "(not _)",
    "((_ mod 5 - 2) ^ (_ mod 4))",
    "(2 ^ min(_, 3))",
    "(_ in 2..4)",
    "(_ in {..0, 2, 5..})",
    "match _ { ..1: _, {2, 4}: d2, else: 7 }",
    "match _ { 2..: _, 0..2: 5 }",
    "(if _ > 1 then 0 else let r = _; r * r)",
];

const BLOCKS: &[&str] = &[
    "(let p = _; _ + 7 * _)",
    "(let p = _; _ given _ > 1)",
    "(let p = _; if _ > 1 then _ + d2 else 0)",
    "(let p = _; let q = p; _ - _ + highest(q))",
    "(let p = _; let t = d3; count(p, >=t) + _ given _ != t)",
    "(let p = _; (let r = d4; r + _ given r >= min(_, 4)))",
    "(let p = _; (min(abs(_), 2))d(min(abs(_), 2) + 1))",
    "(let p = _; 2d{0:(min(abs(_), 2)), 1..(_ mod 3)})",
    "(2d{0:25%, 1..3:25%} + d{1:0.5, 2} * _)",
    "(let p = _; count(p, {1, (_)..(_)}))",
];

pub(super) fn roll(explodes: bool) -> Text {
    let leaf = prop_oneof![1 => one_of(&["0", "1", "2", "(-3)"]), 3 => dice(explodes)];
    let branch = move |inner: Text| {
        let pool = pool(explodes, inner.clone());
        let query_about_p = fill(QUERIES, vec![one_of(&["p"])]);
        let value_of_p = prop_oneof![3 => pool.clone(), 1 => inner.clone()].boxed();
        prop_oneof![
            2 => fill(BINARY, vec![inner.clone(), inner]),
            2 => fill(QUERIES, vec![pool.clone()]),
            1 => fill(&["_cs>=2", "_cs>=3f1", "_cs=1"], vec![pool]),
            2 => fill(BLOCKS, vec![value_of_p, query_about_p.clone(), query_about_p]),
        ]
    };
    leaf.prop_recursive(2, 6, 2, branch).boxed()
}
