//! The keywords, and how to recognize one that is written with capitals.

use crate::text::Span;

pub(super) const STATEMENT_KEYWORDS: [&str; 6] =
    ["output", "function", "result", "loop", "if", "set"];
pub(super) const KEYWORDS: [&str; 10] = [
    "output", "function", "result", "loop", "if", "set", "else", "named", "over", "to",
];

/// The span, widened to the whole word as a person sees it. `Output` is two tokens.
pub(super) fn letters_around(source: &str, span: Span) -> Span {
    let before = source[..span.start].trim_end_matches(char::is_alphabetic);
    let after = source[span.end..].trim_start_matches(char::is_alphabetic);
    before.len()..source.len() - after.len()
}

/// The keyword that `word` would be in lower case, unless it is in lower case already.
pub(super) fn keyword_with_capitals(word: &str) -> Option<&'static str> {
    let mut keywords = KEYWORDS.into_iter();
    keywords.find(|&keyword| keyword != word && keyword.eq_ignore_ascii_case(word))
}
