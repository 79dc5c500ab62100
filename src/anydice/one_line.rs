//! A part of the source as it is shown: on one line, and without comments.

use super::lexer::tokens;
use crate::text::Span;

#[derive(Debug)]
pub(crate) struct OneLineSource {
    pub(crate) text: String,
    /// Where each token is in the source, and in the text.
    places: Vec<(Span, Span)>,
}

impl OneLineSource {
    /// Puts `span`, which must hold whole tokens, on one line. One space stands for each gap.
    pub(crate) fn of(source: &str, span: Span) -> Self {
        let part = &source[span.clone()];
        let mut text = String::new();
        let mut places = Vec::new();
        let mut previous_end = 0;
        for token in tokens(part) {
            if token.span.start > previous_end {
                text.push(' ');
            }
            previous_end = token.span.end;
            let start = text.len();
            text.push_str(&part[token.span.clone()]);
            let in_source = span.start + token.span.start..span.start + token.span.end;
            places.push((in_source, start..text.len()));
        }
        Self { text, places }
    }

    /// Maps a `span` of whole tokens from source to text. An empty span stands before a token.
    pub(crate) fn span_of(&self, span: &Span) -> Span {
        let tokens_before = |offset: usize| {
            self.places
                .partition_point(|(in_source, _)| in_source.start < offset)
        };
        let start = self.places[tokens_before(span.start)].1.start;
        if span.is_empty() {
            return start..start;
        }
        start..self.places[tokens_before(span.end) - 1].1.end
    }
}
