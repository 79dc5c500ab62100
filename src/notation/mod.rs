//! Our dice notation: from text to a syntax tree, and from the tree to canonical text and English.
//!
//! A text goes through `statements` (split), `outline` (knobs and definitions), `rolls` and
//! `parser` (a tree for each roll), and is then checked by `kinds`, `misreadings` and `notes`.

pub(crate) mod canonical;
pub(crate) mod cheaper_forms;
pub(crate) mod english;
mod inspect;
pub(crate) mod kinds;
pub(crate) mod misreadings;
mod notes;
mod offers;
pub(crate) mod other_tools;
pub(crate) mod outline;
mod parser;
pub(crate) mod parts;
pub(crate) mod pool_uses;
pub(crate) mod problem;
pub(crate) mod rolls;
pub(crate) mod rules;
mod scanner;
pub(crate) mod statements;
mod summary;
pub(crate) mod tree;
pub(crate) mod want;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use other_tools::chat::Chat;
pub(crate) use other_tools::pasted::stat_blocks::StatedAverage;
pub(crate) use parser::ForBinding;
#[cfg(feature = "screen")]
pub(crate) use parser::parse_signed_integer;
use rules::Context;
use tree::{Expr, Span};
use want::Want;

/// One roll as it was read from a text.
#[derive(Debug)]
pub(crate) struct ParsedRoll {
    pub(crate) expr: Expr,
    /// The knobs, definitions and settings that the roll can refer to.
    pub(crate) context: Context,
    pub(crate) label: Option<String>,
    pub(crate) want: Option<Want>,
    pub(crate) notes: Vec<String>,
    pub(crate) stated_averages: Vec<StatedAverage>,
    /// Which other tools the roll may have been written for.
    chat: Chat,
    /// The text that the spans point into.
    pub(crate) source: Arc<str>,
    /// This roll's share of the source, with its label. The source may hold other rolls too.
    pub(crate) span: Span,
    /// The roll's notation, with any `adv` or stated average, and without its label, `want` or `for`.
    pub(crate) body_span: Span,
    /// The statement that the roll comes from, which may make other rolls too.
    pub(crate) statement_span: Span,
    /// Where the source has the faces of each dice term: all that follows its die letter.
    pub(crate) faces_spans: Vec<Span>,
    /// Where the last face of each list of faces is, in source order. Faces are not nodes of the
    /// tree, so they have no span there.
    pub(crate) last_face_spans: Vec<Span>,
    /// Where the source has a name from a `for` or a `--for`, whose value the tree has in its
    /// place.
    pub(crate) setting_spans: Vec<Span>,
    /// The parts that the canonical form must bracket, or they would be refused as [`misreadings`].
    in_doubt: FxHashSet<Span>,
}
