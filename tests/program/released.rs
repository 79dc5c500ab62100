//! What a release printed for scripts is still printed. Fields and columns may be added.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::{command, finish};

/// JSON fields that hold words for people, which may change.
const WORDING: [&str; 2] = ["reading", "notes"];
/// Recorded rolls whose result was changed on purpose. The changelog must give the upgrade step.
const CHANGED: [&str; 2] = ["highest(if d2 = 1 then 3d2 else 2d2)", "1000000d6"];

#[derive(Deserialize)]
struct Recording {
    arguments: String,
    status: i32,
    output: String,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")
}

fn recordings() -> Vec<Recording> {
    let mut recordings = Vec::new();
    for entry in fs::read_dir(folder()).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "jsonl") {
            let text = fs::read_to_string(path).unwrap();
            recordings.extend(
                text.lines()
                    .map(|line| serde_json::from_str::<Recording>(line).unwrap()),
            );
        }
    }
    recordings
}

fn assert_json_keeps(released: &Value, current: &Value, place: &str) {
    match (released, current) {
        (Value::Object(released), Value::Object(current)) => {
            for (field, value) in released {
                let place = format!("{place}: {field}");
                assert!(current.contains_key(field), "{place} is missing");
                if !WORDING.contains(&field.as_str()) {
                    assert_json_keeps(value, &current[field], &place);
                }
            }
        }
        (Value::Array(released), Value::Array(current)) => {
            assert_eq!(current.len(), released.len(), "{place}");
            for (released, current) in released.iter().zip(current) {
                assert_json_keeps(released, current, place);
            }
        }
        _ => assert_eq!(current, released, "{place}"),
    }
}

fn assert_csv_keeps(released: &str, current: &str, place: &str) {
    assert_eq!(current.lines().count(), released.lines().count(), "{place}");
    for (released, current) in released.lines().zip(current.lines()) {
        let has_more_columns = current.starts_with(&format!("{released},"));
        assert!(
            current == released || has_more_columns,
            "{place}: {released} became {current}"
        );
    }
}

#[test]
fn json_csv_samples_files_and_exit_codes_are_as_released() {
    let recordings = recordings();
    assert!(recordings.len() > 220);
    for Recording {
        arguments,
        status,
        output,
    } in recordings
    {
        if let Some(roll) = CHANGED.iter().find(|&roll| arguments.contains(roll)) {
            assert!(include_str!("../../CHANGELOG.md").contains(roll), "{roll}");
            continue;
        }
        let run = finish(command(&arguments).current_dir(folder()), b"");
        assert_eq!(run.status, status, "{arguments}: {}", run.err);
        if output.starts_with('{') {
            let released = serde_json::from_str(&output).unwrap();
            let current = serde_json::from_str(&run.out).unwrap();
            assert_json_keeps(&released, &current, &arguments);
        } else if output.starts_with("label,") {
            assert_csv_keeps(&output, &run.out, &arguments);
        } else {
            assert_eq!(run.out, output, "{arguments}");
        }
    }
}
