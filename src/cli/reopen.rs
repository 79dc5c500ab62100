//! The command that is left in the shell, and opens the same rolls again with the same labels.

use super::write_to_stderr;
use crate::sheet::{Roll, Sheet};
use crate::text::printable;
use crate::tui::{Origin, Shown};

/// A longer text is not written out in place of its file.
const MAX_TEXT_BYTES: usize = 2_000;

/// The shell command that opens what the screen showed when it closed.
pub(super) fn command(shown: &Shown) -> String {
    let words = match shown {
        Shown::Rolls(rolls) => flags_then_text(Vec::new(), Roll::joined(rolls)),
        Shown::Sheet(sheet, origin) => words_for_sheet(sheet, origin),
    };
    let words = words.iter().map(|word| quoted(word));
    format!("oddsmith {}", Vec::from_iter(words).join(" "))
}

/// The words that open a sheet: its file or example, if it differs from that only in its knobs,
/// and otherwise its text.
fn words_for_sheet(sheet: &Sheet, origin: &Origin) -> Vec<String> {
    let mut flags = Vec::new();
    for outside_knob in sheet.outside_knobs() {
        let values = outside_knob.ranges_text().join(",");
        flags.extend([
            "--for".to_owned(),
            format!("{}={values}", outside_knob.name),
        ]);
    }
    let Some((mut words, saved)) = words_for_origin(origin, sheet) else {
        return flags_then_text(flags, sheet.as_argument());
    };
    if !sheet.differs_only_in_knobs(&saved) {
        if sheet.text().len() <= MAX_TEXT_BYTES {
            return flags_then_text(flags, sheet.as_argument());
        }
        write_to_stderr(
            "note: only the knobs are kept, and not the other numbers that were turned",
        );
    }
    for setting in sheet.knobs_turned_since(&saved) {
        flags.extend(["--set".to_owned(), setting.to_string()]);
    }
    words.extend(flags);
    words
}

/// The words that open the sheet as it was before it was changed on the screen, and that sheet.
fn words_for_origin(origin: &Origin, sheet: &Sheet) -> Option<(Vec<String>, Sheet)> {
    match origin {
        Origin::Text => None,
        Origin::Gallery(example) => {
            let words = vec!["--example".to_owned(), example.name.to_owned()];
            let original = Sheet::from_file(example.text, sheet.outside_knobs()).ok()?;
            Some((words, original))
        }
        Origin::File(file) => {
            let mut path = printable(&file.location.name.to_string_lossy());
            // On its own, such a name would be read as a flag or as a roll.
            if path.starts_with('-') || Sheet::from_argument(&path, sheet.outside_knobs()).is_ok() {
                path.insert_str(0, "--file=");
            }
            Some((vec![path], file.sheet.clone()?))
        }
    }
}

/// The `flags` followed by `text`, with `--` between them if the text looks like a flag.
fn flags_then_text(mut flags: Vec<String>, text: String) -> Vec<String> {
    if text.starts_with('-') {
        flags.push("--".to_owned());
    }
    flags.push(text);
    flags
}

/// Quotes a word for a shell. `shlex` alone would put quotes round `n=1,2`, which needs none.
fn quoted(word: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "=,.-_".contains(character);
    if word.starts_with(char::is_alphabetic) && word.chars().all(is_plain) {
        return word.to_owned();
    }
    shlex::try_quote(word)
        .expect("a printable text holds no NUL")
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::arguments::Arguments;
    use crate::cli::input::Input;
    use crate::sheet::OutsideKnob;

    fn identities(rolls: &[Roll]) -> Vec<(&str, Option<&str>)> {
        rolls
            .iter()
            .map(|roll| (roll.whole_text(), roll.label()))
            .collect()
    }

    fn assert_reopens(shown: &Shown, rolls: &[Roll]) {
        let line = command(shown);
        let words = shlex::split(&line).unwrap().into_iter().map(Into::into);
        let input = Input::from_arguments(&Arguments::read(words).unwrap());
        let sheet = input.unwrap_or_else(|_| panic!("{line}")).sheet;
        assert_eq!(identities(sheet.rolls()), identities(rolls), "{line}");
    }

    #[test]
    fn any_label_comes_back_unchanged() {
        let labels = [
            "Axe ac=12",
            "a: b",
            "a; b",
            "x vs y",
            "#1",
            "a #1",
            "(",
            "{",
            "/r a",
            "def f(x)",
            "it's",
            "a = b",
        ];
        for label in labels {
            let sheet = Sheet::parse(&format!("-d4 # {label}\nd6\nd8 # {label}")).unwrap();
            assert_reopens(&Shown::Rolls(sheet.rolls().to_vec()), sheet.rolls());
        }
    }

    #[test]
    fn a_sheet_without_a_file_comes_back_with_its_for() {
        let outside_knob = OutsideKnob {
            name: "n".to_owned(),
            values: vec![-2, -1, 5],
        };
        for text in [
            "-n",
            "# Title\r\nA: n\r\n",
            "n\n-d4",
            "knob k = 1\nA: n + k # \x1b[2J\n",
        ] {
            let sheet = Sheet::from_text(text, std::slice::from_ref(&outside_knob)).unwrap();
            assert!(!command(&Shown::Sheet(sheet.clone(), Origin::Text)).contains('\x1b'));
            assert_reopens(&Shown::Sheet(sheet.clone(), Origin::Text), sheet.rolls());
        }
    }
}
