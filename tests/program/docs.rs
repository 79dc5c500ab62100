//! Runs the examples of the manual, and checks the figures that it quotes.

use std::fs;
use std::path::Path;

use oddsmith::{Offer, Roll};

use crate::{command, finish, json, printed};

const PAGES_WITH_EXAMPLES: [&str; 12] = [
    "README.md",
    "docs/screen.md",
    "docs/mathematics.md",
    "docs/study.md",
    "docs/cookbook.md",
    "docs/notation.md",
    "docs/pasted.md",
    "docs/sheets.md",
    "docs/games.md",
    "docs/fitting.md",
    "docs/anydice.md",
    "docs/command-line.md",
];

fn read_page(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// The parts of `text` that lie between a pair of delimiters.
fn enclosed_by<'a>(text: &'a str, delimiter: &str) -> Vec<&'a str> {
    text.split(delimiter).skip(1).step_by(2).collect()
}

/// The info string, such as `console`, and the body of each fenced code block.
fn code_blocks(page: &str) -> Vec<(&str, &str)> {
    enclosed_by(page, "```")
        .into_iter()
        .map(|block| block.split_once('\n').unwrap())
        .collect()
}

/// The arguments of each `$ oddsmith` command in a code block, and the output shown under it.
fn examples(block: &str) -> Vec<(&str, &str)> {
    block
        .split("$ oddsmith ")
        .skip(1)
        .map(|example| example.split_once('\n').unwrap())
        // A test's output is a pipe already.
        .map(|(arguments, shown)| (arguments.trim_end_matches(" | cat"), shown))
        .collect()
}

/// The arguments of each `oddsmith` line in a shell block, without its comment, pipe or redirection.
fn commands_without_output(block: &str) -> Vec<&str> {
    let commands = block
        .lines()
        .filter_map(|line| line.strip_prefix("oddsmith "));
    let arguments = commands.map(|line| {
        let ends = ["  #", " | ", " > "].map(|mark| line.find(mark).unwrap_or(line.len()));
        &line[..ends.into_iter().min().unwrap()]
    });
    arguments.collect()
}

/// A `console` block holds commands with their output, and an `sh` block commands that must succeed.
/// A `text NAME` block is a file that later commands may read.
#[test]
fn commands_print_what_the_manual_shows() {
    let folder = tempfile::tempdir().unwrap();
    for name in PAGES_WITH_EXAMPLES {
        let page = read_page(name);
        let mut checked = 0;
        for (info, body) in code_blocks(&page) {
            if let Some(file) = info.strip_prefix("text ") {
                fs::write(folder.path().join(file), body).unwrap();
            }
            if info == "sh" {
                for arguments in commands_without_output(body) {
                    let run = finish(command(arguments).current_dir(&folder), b"");
                    assert_eq!((run.status, &*run.err), (0, ""), "{name}: {arguments}");
                    assert_ne!(run.out, "", "{name}: {arguments}");
                    checked += 1;
                }
            }
            for (arguments, shown) in examples(body) {
                let run = finish(command(arguments).current_dir(&folder), b"");
                assert_eq!(run.out + &run.err, shown, "{name}: {arguments}");
                checked += 1;
            }
        }
        assert!(checked > 0, "{name} has no examples");
    }
}

/// The cells of each row of the tables whose first heading this is. It fails if there are none.
fn table_rows<'a>(page: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let start = format!("| {heading} |");
    let tables = page.split("\n\n").filter(|text| text.starts_with(&start));
    let mut rows = Vec::new();
    for table in tables {
        // The first two lines are the headings and the rule under them.
        for line in table.lines().skip(2) {
            rows.push(line.split('|').skip(1).map(str::trim).collect());
        }
    }
    assert!(!rows.is_empty(), "no table is headed {heading}");
    rows
}

fn code_spans(cell: &str) -> Vec<&str> {
    enclosed_by(cell, "`")
}

#[test]
fn rolls_have_the_means_that_the_manual_gives() {
    let pages = read_page("docs/notation.md") + &read_page("docs/games.md");
    for row in table_rows(&pages, "Roll") {
        let roll = code_spans(row[0])[0];
        let mean = row[2];
        let output = printed(&format!("'{roll}'"));
        assert!(output.contains(&format!("\nmean {mean} ")), "{row:?}");
    }
}

#[test]
fn names_are_rolled_when_the_manual_says() {
    let page = read_page("docs/sheets.md");
    let outcomes =
        |cell| json(&format!("'{}'", code_spans(cell)[0]))["rolls"][0]["outcomes"].clone();
    for row in table_rows(&page, "Name") {
        assert_eq!(outcomes(row[2]), outcomes(row[3]), "{row:?}");
    }
}

#[test]
fn other_spellings_are_read_as_the_manual_says() {
    let page = read_page("docs/pasted.md");
    for row in table_rows(&page, "Typed") {
        let typed = code_spans(row[0])[0];
        let canonical = code_spans(row[1])[0];
        assert_eq!(Roll::parse(typed).unwrap().to_string(), canonical);
    }
}

#[test]
fn other_tools_readings_are_noted_as_the_manual_says() {
    let page = read_page("docs/pasted.md");
    for row in table_rows(&page, "Pasted") {
        let roll = Roll::parse(code_spans(row[0])[0]).unwrap();
        assert_eq!(code_spans(&roll.notes()[0])[0], code_spans(row[1])[0]);
    }
}

#[test]
fn refused_rolls_get_the_offers_that_the_manual_lists() {
    let page = read_page("docs/pasted.md");
    for row in table_rows(&page, "Refused") {
        let roll = code_spans(row[0])[0];
        let error = Roll::parse(roll).unwrap_err();
        let offers: Vec<_> = error.offers().iter().map(Offer::text).collect();
        assert_eq!(offers, code_spans(row[2]), "{roll}");
    }
}

#[test]
fn unlikely_rolls_get_the_offer_that_the_manual_gives() {
    let page = read_page("docs/notation.md");
    for row in table_rows(&page, "Refused") {
        let roll = code_spans(row[0])[0];
        let error = Roll::parse(roll).unwrap_err();
        assert_eq!(error.offers()[0].text(), code_spans(row[2])[0], "{roll}");
    }
}

#[test]
fn the_cookbook_shows_sheets_of_the_gallery_as_they_are() {
    let page = read_page("docs/cookbook.md");
    let sheets = Vec::from_iter(
        code_blocks(&page)
            .into_iter()
            .filter_map(|(info, body)| Some((info.strip_prefix("text ")?, body))),
    );
    assert!(!sheets.is_empty());
    for (file, body) in sheets {
        assert_eq!(body, read_page(&format!("assets/gallery/{file}")), "{file}");
    }
}

#[test]
fn the_idioms_of_anydice_have_the_odds_of_their_notation() {
    let chances = |text: &str| {
        let rolls = json(&format!("'{text}'"))["rolls"].take();
        let outcomes = rolls
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|roll| roll["outcomes"].as_array().unwrap());
        Vec::from_iter(
            outcomes.map(|outcome| format!("{} {}", outcome["value"], outcome["probability"])),
        )
    };
    let page = read_page("docs/anydice.md");
    let section = page
        .split("\n## ")
        .find(|section| section.starts_with("The idioms"))
        .unwrap();
    let rows = Vec::from_iter(section.lines().filter(|line| line.starts_with("| `")));
    assert!(rows.len() >= 10);
    for row in rows {
        let [program, notation, ..] = enclosed_by(row, "`")[..] else {
            panic!("{row}")
        };
        let keyword = if program.contains("output") {
            ""
        } else {
            "output "
        };
        let is_same = chances(&format!("{keyword}{program}")) == chances(notation);
        assert_eq!(is_same, !row.contains("these differ"), "{row}");
    }
}

/// A heading as it is written in a link.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    let kept = words
        .chars()
        .filter(|&it| it.is_alphanumeric() || " -".contains(it));
    kept.collect::<String>().replace(' ', "-")
}

#[test]
fn links_between_pages_lead_to_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let pages = docs.map(|entry| entry.unwrap().path());
    for page in pages.chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name))) {
        for after_text in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = after_text.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ if file.ends_with(".md") => page.with_file_name(file),
                _ => continue,
            };
            let text = fs::read_to_string(target).unwrap();
            let mut headings = text.lines().filter(|line| line.starts_with('#'));
            let is_found = anchor.is_empty() || headings.any(|it| anchor_of(it) == anchor);
            assert!(is_found, "{}: {link}", page.display());
        }
    }
}
