//! The order of the names that a roll can give. A name's place in it is its value in the roll's
//! distribution.

use crate::notation::kinds::{Kinds, Shape};

impl Shape {
    /// The indices of the names in the roll's vocabulary, ascending. Empty for numbers and records.
    pub(crate) fn names_in_order(&self) -> Vec<usize> {
        match self {
            Self::Name(names) => names.iter().copied().collect(),
            _ => Vec::new(),
        }
    }
}

impl Kinds {
    /// The spellings of the [names](Shape::names_in_order) of `shape`: the roll's, or a field's.
    pub(crate) fn spellings_of(&self, shape: &Shape) -> Vec<String> {
        let names = shape.names_in_order().into_iter();
        names.map(|name| self.names.spelling(name)).collect()
    }
}
