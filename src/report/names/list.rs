//! The names of several rolls, each once, as it is first spelled.

use std::collections::HashMap;

use super::NameAnswer;
use crate::report::glyphs;

const MAX_NAMES_IN_MESSAGE: usize = 20;
const MAX_WIDTH_IN_MESSAGE: usize = 40;

#[derive(Clone, Debug, Default)]
pub(crate) struct NameList {
    names: Vec<String>,
    /// The base-10 logarithm of each name's highest chance in any roll.
    pub(super) peaks: Vec<f64>,
    /// The index of each name, in lower case.
    indices: HashMap<String, usize>,
}

impl NameList {
    pub(crate) fn of<'a>(answers: impl IntoIterator<Item = &'a NameAnswer>) -> Self {
        let mut list = Self::default();
        for answer in answers {
            list.add(answer);
        }
        list
    }

    /// Adds the answer's new names at the end.
    pub(crate) fn add(&mut self, answer: &NameAnswer) {
        for (name, &height) in answer.names.iter().zip(&answer.heights) {
            let index = *self
                .indices
                .entry(name.to_lowercase())
                .or_insert(self.names.len());
            if index == self.names.len() {
                self.names.push(name.clone());
                self.peaks.push(height);
            }
            self.peaks[index] = self.peaks[index].max(height);
        }
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn into_names(self) -> Vec<String> {
        self.names
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(&name.to_lowercase()).copied()
    }

    /// The names from the index `a` to `b`, in either order.
    fn between(&self, a: usize, b: usize) -> &[String] {
        &self.names[a.min(b)..=a.max(b)]
    }

    /// Finds one name, or a range such as `partial..` or `miss..partial`, in the order of the list.
    pub(crate) fn find(&self, typed: &str) -> Result<&[String], String> {
        let whole = self.find_one(typed);
        let (Err(_), Some((from, to))) = (&whole, typed.split_once("..")) else {
            return whole.map(|index| self.between(index, index));
        };
        let end_or = |end: &str, open_end| match end.trim() {
            "" => Ok(open_end),
            end => self.find_one(end),
        };
        Ok(self.between(end_or(from, 0)?, end_or(to, self.names.len() - 1)?))
    }

    /// The index of a name that was typed with or without quotes. The error lists the names.
    fn find_one(&self, typed: &str) -> Result<usize, String> {
        let words = typed
            .trim()
            .trim_matches(['"', '“', '”'])
            .split_whitespace();
        let name = Vec::from_iter(words).join(" ");
        match self.index_of(&name) {
            Some(index) => Ok(index),
            None => Err(format!(
                "there is no outcome \"{name}\"; the names are {}",
                self.describe()
            )),
        }
    }

    fn describe(&self) -> String {
        let quoted =
            |name: &String| format!("\"{}\"", glyphs::truncate(name, MAX_WIDTH_IN_MESSAGE));
        let listed = Vec::from_iter(self.names.iter().take(MAX_NAMES_IN_MESSAGE).map(quoted));
        match self.names.len() - listed.len() {
            0 => listed.join(", "),
            more => format!("{} and {more} more", listed.join(", ")),
        }
    }
}
