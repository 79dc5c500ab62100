//! Lessons, and sheets for real games, built into the program.

/// A sheet of the gallery.
#[derive(Debug, PartialEq, Eq)]
pub struct GallerySheet {
    /// The name that `--example` takes.
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
}

macro_rules! gallery {
    ($($name:literal),* $(,)?) => {
        &[$(GallerySheet {
            name: $name,
            text: include_str!(concat!("../assets/gallery/", $name, ".odds")),
        }),*]
    };
}

/// The sheets, in the order in which `--example` and the help list them.
pub(crate) const GALLERY: &[GallerySheet] = gallery![
    "why-seven",
    "convolution",
    "bell-curve",
    "large-numbers",
    "builds",
    "degrees",
    "move",
    "wanted",
    "d100-table",
    "mean-and-sd",
    "wargame",
    "symbols",
    "death-saves",
    "duel",
    "risk",
    "opening-hand",
    "poker",
    "craps",
    "reroll",
    "pig"
];

impl GallerySheet {
    /// The sheet called `name`, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        GALLERY
            .iter()
            .find(|sheet| sheet.name.eq_ignore_ascii_case(name))
    }

    /// The comment on the sheet's first line, without its `#`.
    pub(crate) fn description(&self) -> &'static str {
        let first_line = self.text.lines().next().unwrap_or_default();
        first_line.trim_start_matches('#').trim()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::GALLERY;
    use crate::{Budget, Sheet};

    #[test]
    fn every_file_of_the_gallery_is_built_in() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/gallery");
        let entries = std::fs::read_dir(folder).unwrap();
        let files = BTreeSet::from_iter(
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()),
        );
        let built_in =
            BTreeSet::from_iter(GALLERY.iter().map(|sheet| format!("{}.odds", sheet.name)));
        assert_eq!(files, built_in);
        assert_eq!(built_in.len(), GALLERY.len());
    }

    #[test]
    fn every_sheet_has_a_description_and_runs_without_a_note() {
        for example in GALLERY {
            let name = example.name;
            let sheet =
                Sheet::parse(example.text).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(
                sheet.opening_comment().as_deref(),
                Some(example.description()),
                "{name}"
            );
            for roll in sheet.rolls() {
                assert_eq!(roll.notes(), [""; 0], "{name}");
                if let Err(error) = roll.outcomes(&Budget::default()) {
                    panic!("{name}: {error}");
                }
            }
        }
    }
}
