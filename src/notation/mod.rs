//! Dice notation: from text to a tree, and back to text and to English.

pub(crate) mod canonical;
pub(crate) mod edit;
pub(crate) mod english;
pub(crate) mod input;
mod inspect;
mod offers;
mod parser;
pub(crate) mod parts;
pub(crate) mod problem;
mod scanner;
pub(crate) mod text;
pub(crate) mod tree;

use std::sync::Arc;

use tree::{Expr, Span};

/// One roll as it was read from a text.
#[derive(Debug)]
pub(crate) struct ParsedRoll {
    pub(crate) expr: Expr,
    pub(crate) label: Option<String>,
    pub(crate) notes: Vec<String>,
    /// The 13 of `13 (2d8 + 4)`.
    pub(crate) stated_average: Option<(i64, Span)>,
    /// The text that the spans point into.
    pub(crate) source: Arc<str>,
    /// This roll's share of the source, with its label. The source may hold other rolls too.
    pub(crate) span: Span,
    /// Where the last face of each list of faces is, in source order. Faces are not nodes of the
    /// tree, so they have no span there.
    pub(crate) last_face_spans: Vec<Span>,
}
