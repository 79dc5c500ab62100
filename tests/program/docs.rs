//! Runs the examples of the manual, and checks the figures that it quotes.

use std::fs;
use std::path::Path;

use oddsmith::Roll;

use crate::{command, finish, printed};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

/// A `console` block is commands with their output. A `text NAME` block is a file that they may read.
#[test]
fn commands_print_what_the_manual_shows() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "README.md",
        "docs/cookbook.md",
        "docs/notation.md",
        "docs/command-line.md",
    ] {
        let (page, mut checked) = (page(name), 0);
        for (kind, body) in page
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'))
        {
            if let Some(file) = kind.strip_prefix("text ") {
                fs::write(folder.path().join(file), body).unwrap();
            }
            for (arguments, shown) in body
                .split("$ oddsmith ")
                .skip(1)
                .filter_map(|example| example.split_once('\n'))
            {
                let run = finish(command(arguments).current_dir(&folder), b"");
                assert_eq!(run.out + &run.err, shown, "{name}: {arguments}");
                checked += 1;
            }
        }
        assert!(checked > 0, "{name}");
    }
}

/// The rows of the tables whose first heading this is.
fn rows<'a>(page: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let tables = page
        .split("\n\n")
        .filter(|paragraph| paragraph.starts_with(&format!("| {heading} |")));
    let rows: Vec<_> = tables
        .flat_map(|table| table.lines().skip(2))
        .map(|row| row.split('|').skip(1).map(str::trim).collect())
        .collect();
    assert!(!rows.is_empty(), "{heading}");
    rows
}

fn code(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

#[test]
fn the_tables_of_the_notation_are_true() {
    let page = page("docs/notation.md");
    for row in rows(&page, "Roll") {
        assert!(
            printed(&format!("'{}'", code(row[0])[0])).contains(&format!("\nmean {} ", row[2])),
            "{row:?}"
        );
    }
    for row in rows(&page, "Typed") {
        assert_eq!(
            Roll::parse(code(row[0])[0]).unwrap().to_string(),
            code(row[1])[0]
        );
    }
    for row in rows(&page, "Refused") {
        assert_eq!(
            Roll::parse(code(row[0])[0])
                .unwrap_err()
                .offers()
                .iter()
                .map(oddsmith::Offer::text)
                .collect::<Vec<_>>(),
            code(row[2])
        );
    }
}
