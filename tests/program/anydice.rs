//! AnyDice programs on the command line.

use serde_json::json;

use crate::{json, printed, refused};

const HIT: &str = "'AC: 15 output d20 + 5 >= AC named \"hit\"'";
const EMPTY: &str = "'N: 6 function: f X:n { if X > N { result: X } } output [f d6] output 1@2d2'";

#[test]
fn json_marks_the_outputs_that_only_anydice_reads() {
    let rolls = &json("'output 1d20+5 output {2,2,4}'")["rolls"];
    assert_eq!(rolls[0], json("d20+5")["rolls"][0]);
    assert_eq!(json("'output\n1d20\r\n+5\n'"), json("d20+5"));
    assert_eq!(rolls[1]["roll"], "{2,2,4}");
    assert_eq!(rolls[1]["language"], "anydice");
}

#[test]
fn flags_give_values_to_its_knobs() {
    assert_eq!(json(&format!("{HIT} --set AC=16"))["rolls"][0]["mean"], 0.5);
    let varied = &json(&format!("{HIT} --for ac=6,16"))["rolls"];
    assert_eq!(varied[0]["label"], "hit ac=6");
    assert_eq!([&varied[0]["mean"], &varied[1]["mean"]], [1.0, 0.5]);
    assert_eq!(json("'output 1@Nd2' --for n=2")["rolls"][0]["mean"], 1.75);
    assert!(printed(&format!("{HIT} --sweep ac=16..17")).contains("45"));
    assert!(refused(&format!("{HIT} --sweep ac"), b"").contains("--sweep ac=1..10"));
    assert!(refused("'N: d6 output N' --for n=1", b"").contains("no knob"));
}

#[test]
fn an_empty_output_has_no_statistics_in_any_format() {
    let empty = &json(EMPTY)["rolls"][0];
    assert_eq!(
        [&empty["mean"], &empty["outcomes"]],
        [&json!(null), &json!([])]
    );
    let mut all = String::new();
    for flags in [
        "",
        "--summary",
        "--sum 2",
        "--sweep n=5..6",
        "--sweep n=5..6 --sum 6",
    ] {
        for format in ["table", "markdown", "csv"] {
            all += &format!("$ {flags} --format {format}\n");
            all += &printed(&format!("{EMPTY} {flags} --format {format}"));
        }
        assert!(printed(&format!("{EMPTY} {flags} --format svg")).ends_with("</svg>\n"));
        assert!(
            printed(&format!("'N: 1 output d{{}}' {flags} --format svg")).ends_with("</svg>\n")
        );
        assert!(json(&format!("'N: 1 output d{{}}' {flags}")).is_object());
    }
    insta::assert_snapshot!(all);
    assert_eq!(printed("'output d{} output {7}' --sample 2"), "\t7\n\t7\n");
}

#[test]
fn messages_show_the_line() {
    let programs = [
        "X: 3\nOutput Xd6 named \"a\"\n",
        "function: f X {\n  if X > 3 { result: 1 }\n  result: 0\n}\noutput [f d6]\n",
        "\\ attack\noutput 1@2d20\n",
        "function: f { result: 1 }\n",
        "loop N over {1..5000} {\n  output N\n}\n",
    ];
    let messages = programs.map(|program| refused("--file -", program.as_bytes()));
    insta::assert_snapshot!(messages.join("\n"));
}
