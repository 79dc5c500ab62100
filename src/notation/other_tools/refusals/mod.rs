//! Errors for other tools' spellings in unmarked text, with offers in our notation.

pub(in crate::notation) mod ambiguities;
mod foreign_functions;
mod foreign_modifiers;
