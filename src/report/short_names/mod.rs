//! The names of rolls that are shown together. No two are ever equal.

mod shorten;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use unicode_width::UnicodeWidthStr;

use crate::notation::rules::{Setting, settings_text};
use crate::sheet::{Roll, RollName};

/// More rolls than this are counted in a title, and not named.
const MAX_NAMES_IN_SUBJECT: usize = 3;

#[derive(Debug)]
pub(crate) struct ShortNames {
    /// The labels in full.
    whole: Vec<String>,
    /// The labels without what they all have in common.
    short: Vec<String>,
    /// The stem (a label without its settings) that all share, and the short names leave out.
    shared_stem: Option<String>,
    /// The settings that the short names leave out.
    shared_settings: Vec<Setting>,
    /// The short names for each width that has been asked for, so that a frame need not go through
    /// all the rolls.
    by_width: Mutex<HashMap<usize, Arc<[String]>>>,
}

impl ShortNames {
    pub(crate) fn of(rolls: &[Roll]) -> Self {
        Self::new(&Vec::from_iter(rolls.iter().map(Roll::name_in_parts)))
    }

    /// Makes the short names by dropping the stem and the settings that all `names` share. There
    /// must be at least one name.
    pub(crate) fn new(names: &[RollName]) -> Self {
        let whole = distinct(names.iter().map(|name| name.whole.clone()).collect());
        if names.len() == 1 {
            return Self::from_texts(whole);
        }
        let is_shared =
            |setting: &Setting| names.iter().all(|name| name.settings.contains(setting));
        let mut shared_settings = names[0].settings.clone();
        shared_settings.retain(is_shared);
        let own_settings = |name: &RollName| {
            let mut settings = name.settings.clone();
            settings.retain(|setting| !shared_settings.contains(setting));
            settings_text(&settings)
        };
        let is_stem_shared = names
            .iter()
            .all(|name| name.stem == names[0].stem && name.settings.len() > shared_settings.len());
        let short = names.iter().map(|name| match own_settings(name) {
            Some(settings) if is_stem_shared => settings,
            Some(settings) => format!("{} {settings}", name.stem),
            None => name.stem.clone(),
        });
        Self {
            whole,
            short: distinct(short.collect()),
            shared_stem: is_stem_shared.then(|| names[0].stem.clone()),
            shared_settings,
            by_width: Mutex::default(),
        }
    }

    /// Uses texts that are distinct already as both the whole and the short names.
    pub(crate) fn from_texts(texts: Vec<String>) -> Self {
        Self {
            whole: texts.clone(),
            short: texts,
            shared_stem: None,
            shared_settings: Vec::new(),
            by_width: Mutex::default(),
        }
    }

    /// The names of the rolls at `indices`, which must ascend.
    pub(crate) fn only(self: &Arc<Self>, indices: &[usize]) -> Arc<Self> {
        if indices.len() == self.len() {
            return Arc::clone(self);
        }
        let pick = |names: &[String]| indices.iter().map(|&index| names[index].clone()).collect();
        Arc::new(Self {
            whole: pick(&self.whole),
            short: pick(&self.short),
            shared_stem: self.shared_stem.clone(),
            shared_settings: self.shared_settings.clone(),
            by_width: Mutex::default(),
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.short.len()
    }

    pub(crate) fn whole(&self, index: usize) -> &str {
        &self.whole[index]
    }

    pub(crate) fn short(&self, index: usize) -> &str {
        &self.short[index]
    }

    /// All the short names, in at most `width` columns each. They stay distinct, if need be by a
    /// suffix such as `#2`, for which `width` must have room.
    pub(crate) fn fitted(&self, width: usize) -> Arc<[String]> {
        let mut by_width = self.by_width.lock().expect("shortening does not panic");
        let shortened = || shorten::to_width(&self.short, width).into();
        Arc::clone(by_width.entry(width).or_insert_with(shortened))
    }

    /// The short names at `indices`, in at most `width` columns each.
    pub(crate) fn fit(
        &self,
        indices: impl IntoIterator<Item = usize>,
        width: usize,
    ) -> Vec<String> {
        let fitted = self.fitted(width);
        Vec::from_iter(indices.into_iter().map(|index| fitted[index].clone()))
    }

    /// The labels in full if they all fit, and otherwise the short names.
    pub(crate) fn whole_or_fit(&self, width: usize) -> Vec<String> {
        if self.whole.iter().all(|name| name.width() <= width) {
            self.whole.clone()
        } else {
            self.fitted(width).to_vec()
        }
    }

    /// What the rolls are called together.
    pub(crate) fn subject(&self) -> String {
        match &self.shared_stem {
            Some(stem) => stem.clone(),
            None if self.len() <= MAX_NAMES_IN_SUBJECT => self.short.join(" vs "),
            None => format!("{} rolls", self.len()),
        }
    }

    pub(crate) fn shared_stem(&self) -> Option<&str> {
        self.shared_stem.as_deref()
    }

    pub(crate) fn shared_settings(&self) -> &[Setting] {
        &self.shared_settings
    }
}

/// Adds its number in the list to each name that repeats an earlier one.
fn distinct(mut names: Vec<String>) -> Vec<String> {
    let originals: HashSet<String> = names.iter().cloned().collect();
    let mut seen = HashSet::new();
    for (index, name) in names.iter_mut().enumerate() {
        if !seen.insert(name.clone()) {
            // Another roll may be called just that.
            while originals.contains(name) {
                *name += &format!(" #{}", index + 1);
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Sheet;
    use crate::testing::seeded;

    fn fitted(text: &str, width: usize) -> Vec<String> {
        let names = ShortNames::of(Sheet::parse(text).unwrap().rolls());
        names.fitted(width).to_vec()
    }

    #[test]
    fn what_all_rolls_share_is_left_out() {
        assert_eq!(
            fitted("Sword: d8 + ac for ac in 1..2", 20),
            ["ac=1", "ac=2"]
        );
        assert_eq!(fitted("(n)d10cs>=8 for n in 3..4", 20), ["n=3", "n=4"]);
        assert_eq!(fitted("A: n vs B: n for n in 5", 20), ["A", "B"]);
    }

    #[test]
    fn a_narrow_name_keeps_what_differs() {
        let weapons = "Sword: ac vs Greataxe: ac for ac in {12, 15}";
        let expected = ["Sword 12", "Grea… 12", "Sword 15", "Grea… 15"];
        assert_eq!(fitted(weapons, 8), expected);
        let long = "A fighter with a sword and shield: 1\nA fighter with a bow and shield: 2";
        assert_eq!(fitted(long, 16), ["A fighter…sword…", "A fighter…bow…"]);
        assert_eq!(fitted("100d20kh50\n100d20kh51", 6), ["…0kh50", "…0kh51"]);
    }

    #[test]
    fn a_name_keeps_what_tells_it_from_rolls_that_are_out_of_view() {
        let sheet = Sheet::parse("A long label for five: 5\nA long label for nine: 9").unwrap();
        assert_eq!(ShortNames::of(sheet.rolls()).fit([1], 11), ["A long…nine"]);
    }

    #[test]
    fn equal_names_are_numbered() {
        assert_eq!(fitted("d6\nd8\nd6", 9), ["d6", "d8", "d6 #3"]);
        assert_eq!(
            fitted("1 # a\n2 # a\n3 # a #2", 9),
            ["a", "a #2 #2", "a #2"]
        );
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn names_fit_and_are_never_equal(
            labels in prop::collection::vec("(a|b|aaaa| |…|#2|n=1|漢){1,9}", 1..12),
            width in 4..16usize,
        ) {
            let name = |label: &String| RollName {
                whole: label.clone(),
                stem: label.clone(),
                settings: Vec::new(),
            };
            let names = ShortNames::new(&Vec::from_iter(labels.iter().map(name)));
            let fitted = names.fitted(width);
            prop_assert!(fitted.iter().all(|name| name.width() <= width), "{fitted:?}");
            prop_assert_eq!(fitted.iter().collect::<HashSet<_>>().len(), labels.len());
        }
    }
}
