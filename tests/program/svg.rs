//! An SVG is fit for a document.

use crate::printed;

/// A line of text that is not rotated, with a generous guess at the room that it takes.
#[derive(Debug)]
struct TextBox {
    text: String,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = element.split_once(&format!(" {name}=\""))?;
    rest.split('"').next()
}

fn number(element: &str, name: &str) -> f64 {
    attribute(element, name).unwrap().parse().unwrap()
}

/// The widths are Helvetica's, to within a few hundredths of an em.
fn width_in_ems(text: &str) -> f64 {
    let width = |character: char| match character {
        ' ' | '.' | ',' | ':' | ';' | 'i' | 'l' | 'j' | 't' | 'f' | 'I' => 0.28,
        'r' | '(' | ')' | '-' => 0.33,
        'W' | '%' | '…' | '漢' => 1.0,
        'm' | 'M' => 0.83,
        'w' | 'A'..='Z' => 0.72,
        _ => 0.56,
    };
    text.chars().map(width).sum()
}

fn text_boxes(svg: &str) -> Vec<TextBox> {
    let elements = svg
        .lines()
        .filter(|line| line.starts_with("<text") && !line.contains("rotate"));
    let text_box = |element: &str| {
        let (_, content) = element.trim_end_matches("</text>").split_once('>').unwrap();
        let text = content.replace("&gt;", ">").replace("&lt;", "<");
        let size = attribute(element, "font-size").map_or(13.0, |size| size.parse().unwrap());
        let width = width_in_ems(&text) * size;
        let left = number(element, "x")
            - match attribute(element, "text-anchor") {
                Some("end") => width,
                Some("middle") => width / 2.0,
                _ => 0.0,
            };
        let baseline = number(element, "y");
        TextBox {
            text,
            left,
            right: left + width,
            top: baseline - 0.8 * size,
            bottom: baseline + 0.2 * size,
        }
    };
    elements.map(text_box).collect()
}

fn texts(arguments: &str) -> Vec<String> {
    let boxes = text_boxes(&printed(&format!("{arguments} --format svg")));
    boxes.into_iter().map(|text_box| text_box.text).collect()
}

#[test]
fn no_text_is_clipped_or_overprinted() {
    let labels = [
        "Axe",
        &"A very long name for a build, ".repeat(9),
        &"W".repeat(90),
        &"漢".repeat(70),
    ];
    let rolls = [
        "d6 + t",
        "(if d20 > 9 then 3d6 + t else 0) * 1000000000000 + n",
        "min(max(d100 + t, 40), 60) - 9000000000000 * n",
        "100d20 * 1000000000 + t + n",
    ];
    for label in labels {
        for roll in rolls {
            for count in [1, 3, 4, 50] {
                let sheet =
                    format!("'# {label}\nknob t = 1\n{label}: {roll} for n in 1..{count}\n'");
                for flags in ["", "--summary --sum 5..", "--sum 5..", "--sweep t=1..9"] {
                    assert_readable(&printed(&format!("{sheet} {flags} --format svg")));
                }
            }
        }
        assert_readable(&printed(&format!(
            "'{label} 1: d6 vs {label} 2: d8' --format svg"
        )));
    }
}

#[test]
fn wanted_odds_searches_and_maps_are_readable() {
    for label in ["Axe", &"W".repeat(90)] {
        let knobs = "knob a = 1 in 1..30\nknob b = 1 in 1..4\n";
        let rolls =
            format!("{label}: (b)d6 + a want {{ mean: 20, 9..: 50% }}\nBow: d20 * b want 3d8\n");
        for flags in [
            "",
            "--fit",
            "--sweep a --sweep b",
            "--sweep b --sweep a --sum 20..",
        ] {
            let svg = printed(&format!("'{knobs}{rolls}' {flags} --format svg"));
            // Each of these has several charts, one below the other.
            let charts = Vec::from_iter(svg.split("<g transform=\"translate(0 ").skip(1));
            assert!(charts.len() > 1);
            for chart in charts {
                assert_readable(chart.split_once('\n').unwrap().1);
            }
        }
    }
}

#[track_caller]
fn assert_readable(svg: &str) {
    let root = svg.lines().next().unwrap();
    let boxes = text_boxes(svg);
    for (index, a) in boxes.iter().enumerate() {
        let is_inside = a.left >= 0.0
            && a.right <= number(root, "width")
            && a.top >= 0.0
            && a.bottom <= number(root, "height");
        assert!(is_inside, "{a:?} is clipped");
        for b in &boxes[..index] {
            let are_apart =
                a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
            assert!(are_apart, "{a:?} overprints {b:?}");
        }
    }
}

#[test]
fn legends_say_what_differs_and_labels_stand_for_their_formulas() {
    let attack = "match d20 { 20: 4d6+3, 1: 0, (ac-5)..: 2d6+3, else: 0 }";
    let shown = texts(&format!("--for ac=12,15,18 'Sword: {attack}'"));
    assert_eq!(shown[0], "Sword");
    for name in ["ac=12", "ac=15", "ac=18"] {
        assert!(shown.iter().any(|text| text == name), "{shown:?}");
    }
    assert!(!shown.concat().contains("d20"), "{shown:?}");
}

#[test]
fn every_roll_is_drawn() {
    let shown = texts("--for n=1..50 '(n)d6'");
    assert_eq!(
        shown.iter().filter(|text| text.starts_with("n=")).count(),
        50
    );
}

#[test]
fn the_title_is_the_flag_or_else_the_opening_comment() {
    let sheet = "'\n#####\n# Level <5> \n# More\nknob t = 1\nA: d6 + t'";
    assert_eq!(texts(sheet)[0], "Level <5>");
    assert_eq!(
        texts(&format!("{sheet} --title '-5 to hit'"))[0],
        "-5 to hit"
    );
    assert_eq!(
        texts(&format!("{sheet} --sweep t=1..2 --title Swept"))[0],
        "Swept"
    );
    assert_eq!(texts("'knob t = 1\n# Not at the top\nA: d6 + t'")[0], "A");
}

/// Every text of the chart that `arguments` ask for, rotated or not.
fn all_texts(arguments: &str) -> Vec<String> {
    let svg = printed(&format!("{arguments} --format svg"));
    let elements = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    elements
        .map(|it| it.split_once('>').unwrap().1.to_owned())
        .collect()
}

#[test]
fn the_axes_of_every_kind_of_chart_can_be_named() {
    for (arguments, chart_count) in [
        ("2d6", 1),
        ("2d6 vs d12 --summary", 1),
        ("--example move", 1),
        ("--example symbols", 1),
        ("--example builds --sweep ac", 1),
        ("--example degrees --sweep dc", 3),
        ("'d20 + a >= b' --sweep a=1..3 --sweep b=9..11", 1),
        // The wanted odds below the chart have other axes.
        ("'2d6 want { 7: 20% }'", 1),
    ] {
        let texts = all_texts(&format!("{arguments} --x-label 'A & B' --y-label Y"));
        for label in ["A &amp; B", "Y"] {
            let count = texts.iter().filter(|text| *text == label).count();
            assert_eq!(count, chart_count, "{arguments}: {texts:?}");
        }
    }
    let remark = "Damage (each chance is the average of";
    assert!(
        all_texts("1000d6 --x-label Damage")
            .iter()
            .any(|text| text.starts_with(remark))
    );
}

#[test]
fn up_to_six_cumulative_rolls_are_lines_with_a_scale() {
    let has_scale =
        |arguments: &str| all_texts(&format!("'(n)d6' {arguments}")).contains(&"0%".to_owned());
    assert!(has_scale("--for n=1..6 --view at-least"));
    assert!(!has_scale("--for n=1..7 --view at-least"));
    assert!(!has_scale("--for n=1..4"));
}

#[test]
fn a_chart_leaves_out_a_long_tail_that_could_not_be_seen() {
    for roll in ["rounds(if d20 >= 9 then d8 + 3 else 0, 40)", "20d6"] {
        let svg = printed(&format!("'{roll}' --format svg"));
        let bars = svg.lines().filter(|line| line.starts_with("<rect x"));
        let heights = Vec::from_iter(bars.map(|bar| number(bar, "height")));
        let flat = heights.iter().filter(|&&height| height <= 1.0).count();
        assert!(flat * 5 < heights.len(), "{roll}: {heights:?}");
    }
}

#[test]
fn the_colours_of_names_run_from_bad_to_good() {
    let colours = |faces: &str| {
        let svg = printed(&format!("'d{{{faces}}} vs d{{{faces}}}' --format svg"));
        let swatches = svg
            .lines()
            .filter(|line| line.starts_with("<rect x"))
            .take(3);
        Vec::from_iter(swatches.map(|it| attribute(it, "fill").unwrap().to_owned()))
    };
    let mut rising = colours(r#""miss", "hit", "crit""#);
    let is_red = |colour: &str| colour[1..3] > colour[5..7];
    assert!(is_red(&rising[0]) && !is_red(&rising[2]), "{rising:?}");
    rising.reverse();
    assert_eq!(colours(r#""crit", "hit", "Near miss""#), rising);
}

#[test]
fn charts_that_are_peers_share_a_title_and_their_colours() {
    let svg = printed("--example degrees --sweep dc --format svg");
    let bold = svg
        .lines()
        .filter(|line| line.contains("font-weight=\"bold\""));
    let titles = Vec::from_iter(bold.map(|line| line.split(['>', '<']).nth(2).unwrap()));
    assert_eq!(
        titles,
        [
            "Pathfinder: four degrees of success",
            "Fortune",
            "Misfortune",
            "Plain"
        ]
    );

    let texts = all_texts("'d4 + a + b vs d20 + a * b' --sweep a=0..1 --sweep b=0..1");
    let scales = Vec::from_iter(texts.iter().filter(|text| text.contains("the palest")));
    assert_eq!(scales, ["from 2.5, the palest, to 11.5"; 2]);
}
