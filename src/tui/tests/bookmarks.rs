//! Links: each view opens again as it was, stored links keep opening, and bad ones are refused.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use proptest::prelude::*;
use serde_json::json;

use super::harness::{Screen, page_options};
use crate::testing::seeded;
use crate::tui::{App, Bookmark, LinkError};

fn link_of(contents: &[u8]) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(contents, 1);
    format!("v1.{}", URL_SAFE_NO_PAD.encode(packed))
}

fn open_link(link: &str) -> Screen {
    let bookmark = Bookmark::from_link(link).unwrap();
    Screen::of(App::from_bookmark(bookmark, page_options(), 1))
}

const RECORDS: &str = "let a = 2d4; let b = d6; (low: a, high: a + b, other: b)";
const KNOBS: &str = "knob ac = 12 in 10..15\nknob n = 2\nA: d20 >= ac\nB: (n)d10 >= ac\n";
const MEANS: &str = "knob n = 2 in 1..6\nA: (n)d6\nB: (n)d4 + 2\n";
const NAMES: &str = r#"knob t = 8; if d20 > t then "hit" else "miss""#;

#[test]
fn a_link_opens_the_same_screen() {
    let cases = [
        ("3d6", ""),
        ("3d6", "Up Up Right v L n"),
        ("30d6", "z f"),
        ("30d6", "z z"),
        ("3d6", "g 8..12 Enter w"),
        ("3d6", "g 15.. Enter i"),
        ("3d6", "d Left + +"),
        ("9d6", "s a"),
        ("9d6", "s s"),
        ("2d6\n#> Press [w].\n#> Press [j] 3 times.\n", "w j"),
        ("d20 + 5 >= 15", "Tab Up"),
        ("Axe: d12 + 3", "p Up p Up c"),
        ("2d6 vs d12", "l"),
        ("2d6 vs d12", "c a"),
        ("knob n = 3; (n)d6 vs (n)d8", "Up Tab"),
        ("output [highest 3 of 4d6]", "Up"),
        (KNOBS, "S Right Down c c *"),
        (KNOBS, "S Tab c"),
        (MEANS, "s *"),
        (NAMES, "_ k"),
        (NAMES, "g hit.. Enter s"),
        (NAMES, "j"),
        (NAMES, "s + Down"),
        (RECORDS, "T h j v"),
        (RECORDS, "g low:_4..,_high:_..8 Enter"),
        (RECORDS, "t t"),
        (RECORDS, "s t"),
        ("5d10cs>=8", "s Down v"),
        (KNOBS, "Up c Tab Up"),
        (KNOBS, "s Down Right f"),
        (MEANS, "s g 5..9 Enter"),
        (MEANS, "s Right a"),
        ("3d6", "4d6k?"),
    ];
    for (text, keys) in cases {
        let mut screen = Screen::open_page(text);
        screen.press(keys);
        let bookmark = screen.app.bookmark();
        let mut reopened = open_link(&bookmark.to_link());
        assert_eq!(reopened.app.bookmark(), bookmark, "{text}: {keys}");
        // The status line tells of the last key, and a list may be scrolled in another way.
        let top_and_details = |screen: &mut Screen| {
            let lines = Vec::from_iter(screen.text().lines().map(str::to_owned));
            [&lines[..3], &lines[22..23]].concat()
        };
        let [before, after] = [&mut screen, &mut reopened].map(top_and_details);
        assert_eq!(after, before, "{text}: {keys}");
    }
}

#[test]
fn pinned_rolls_stay_separate_and_a_sheet_of_the_gallery_keeps_its_name() {
    let mut screen = Screen::open_page("3d6");
    let link = screen.press("p Up").app.bookmark().to_link();
    assert!(open_link(&link).app.document.edits_one_line());

    screen.app.open_gallery();
    let link = screen.press("Enter Up").app.bookmark().to_link();
    open_link(&link).shows("1/7");
    assert_eq!(screen.kept[0].text, "4d6\n3d6\n");
}

#[test]
fn a_link_cannot_have_its_text_saved_as_a_script() {
    for (name, saved_as) in [("run.bat", "run.bat.odds"), ("Hits.TXT", "Hits.TXT")] {
        let link = link_of(format!("{}\nd6", json!({ "file": name })).as_bytes());
        assert_eq!(open_link(&link).app.document.name(), saved_as);
    }
}

#[test]
fn a_text_with_errors_opens_whole() {
    for text in [
        "Good: 3d6\r\nBad: 3d\r\n",
        "3d",
        "",
        "\n\n",
        "d6 / (d2 - 1)\nd4",
    ] {
        let link = link_of(format!("{{}}\n{text}").as_bytes());
        open_link(&link).has_text(text);
    }
}

/// These were made by the first release that had links. They are never rewritten.
#[test]
fn links_of_version_1_open_as_they_did() {
    for line in include_str!("../../../tests/released/links_v1.txt").lines() {
        let (link, expected) = line.split_once(' ').unwrap();
        let mut screen = open_link(link);
        for part in expected.split(" | ") {
            screen.shows(part);
        }
    }
}

#[test]
fn a_link_that_is_cut_off_or_changed_never_opens_as_another() {
    let bookmark = Screen::open_page(KNOBS).app.bookmark();
    let link = bookmark.to_link();
    for end in 0..link.len() {
        assert_eq!(Bookmark::from_link(&link[..end]), Err(LinkError::Damaged));
        let changed = format!("{}Q{}", &link[..end], &link[end + 1..]);
        assert!(
            Bookmark::from_link(&changed)
                .ok()
                .is_none_or(|it| it == bookmark)
        );
    }
    assert_eq!(Bookmark::from_link("v2.AAAA"), Err(LinkError::Newer(2)));
    for contents in [&b"3d6"[..], b"{\"view\":7}\n3d6", b"{}\n\xff"] {
        assert_eq!(
            Bookmark::from_link(&link_of(contents)),
            Err(LinkError::Damaged)
        );
    }
}

#[test]
fn a_link_survives_a_mail_and_the_end_of_a_sentence() {
    let bookmark = Screen::open_page("4d6kh3").app.bookmark();
    let link = bookmark.to_link();
    let (start, end) = link.split_at(20);
    for sent in [
        format!("{start}%20{end}"),
        format!(" {start}\r\n{end})."),
        format!("{link}!"),
    ] {
        assert_eq!(Bookmark::from_link(&sent).as_ref(), Ok(&bookmark));
    }
}

#[test]
fn a_link_may_unpack_to_the_limit_on_a_sheet_and_no_further() {
    let with_text_of = |bytes: usize| {
        let link = link_of(format!("{{}}\n{}", " ".repeat(bytes)).as_bytes());
        Bookmark::from_link(&link).map(|bookmark| bookmark.text.len())
    };
    assert_eq!(with_text_of(1 << 20), Ok(1 << 20));
    assert_eq!(with_text_of((1 << 20) + 1), Err(LinkError::TooLarge));
    assert_eq!(with_text_of(8 << 20), Err(LinkError::TooLarge));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_values_in_a_link_keep_the_text(
        text in prop::sample::select(&["3d6", "d20 > 4", RECORDS, KNOBS, MEANS, NAMES, "3d"][..]),
        numbers in prop::array::uniform8(prop::sample::select(&[i64::MIN, -1, 0, 3, i64::MAX][..])),
        indices in prop::array::uniform3(prop::sample::select(&[0, 1, u32::MAX][..])),
        words in prop::array::uniform4(prop::sample::select(&["", "w", "i", "d", "s", "low", "hit", "\u{1b}"][..])),
        flags in any::<[bool; 6]>(),
    ) {
        let sweep = json!({
            "row": numbers[0], "target": numbers[1], "range": [numbers[2], numbers[3]],
            "column": flags[0].then_some(indices[0]), "means": flags[1], "name": words[0], "field": words[1],
        });
        let view = json!({
            "lines": flags[2], "live": indices[1], "part": indices[2], "panel": words[2],
            "fields": [words[1], words[3]], "sum": numbers[4], "anchor": numbers[5], "name": words[0],
            "cell": [numbers[6], numbers[7]], "region": words[3], "zoom": "held", "normal": true,
            "face": numbers[0], "average": flags[1], "step": [indices[0], indices[1]],
            "alone": flags[3], "strips": flags[4], "sweep": flags[5].then_some(sweep),
        });
        let mut screen = open_link(&link_of(format!("{view}\n{text}").as_bytes()));
        screen.press("j + Y Esc").app.readout();
        let reopened = open_link(&link_of(format!("{view}\n{text}").as_bytes()));
        prop_assert_eq!(reopened.app.bookmark().text.trim_end().to_owned(), text.trim_end());
    }
}
