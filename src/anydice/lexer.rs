//! From text to tokens. It never fails: what is wrong is a token that the parser does not expect.

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Number,
    /// Capitals and `_`.
    Variable,
    /// Lower-case letters, other than a lone `d`.
    Word,
    /// A quoted text. Its span includes the quotes.
    Text,
    /// Any other character, or a lone `d`.
    Symbol(char),
    UnclosedText,
    UnclosedComment,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
}

/// The tokens of `source`. The last is always `End`, which stands right after the token before it.
pub(super) fn tokens(source: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let (kind, length) = next_token(first, &source[start..]);
        let span = start..start + length;
        tokens.extend(kind.map(|kind| Token { kind, span }));
        start += length;
    }
    let end = tokens.last().map_or(0, |last| last.span.end);
    tokens.push(Token {
        kind: TokenKind::End,
        span: end..end,
    });
    tokens
}

/// The kind and the length of what `rest` starts with. Spaces and comments have no kind.
fn next_token(first: char, rest: &str) -> (Option<TokenKind>, usize) {
    let run = |belongs: fn(char) -> bool| rest.find(|next| !belongs(next)).unwrap_or(rest.len());
    let up_to = |closers: &[char]| {
        let mut later = rest.char_indices().skip(1);
        let (offset, closer) = later.find(|(_, next)| closers.contains(next))?;
        Some(offset + closer.len_utf8())
    };
    let (kind, length) = match first {
        _ if is_space(first) => return (None, run(is_space)),
        '\\' => match up_to(&['\\']) {
            Some(length) => return (None, length),
            None => (TokenKind::UnclosedComment, 1),
        },
        // A forum or a word processor may have curled the quotes.
        '"' | '“' | '”' => match up_to(if first == '"' {
            &['"']
        } else {
            &['“', '”', '"']
        }) {
            Some(length) => (TokenKind::Text, length),
            None => (TokenKind::UnclosedText, first.len_utf8()),
        },
        '0'..='9' => (TokenKind::Number, run(|next| next.is_ascii_digit())),
        'A'..='Z' | '_' => (TokenKind::Variable, run(is_variable_letter)),
        'a'..='z' => match run(|next| next.is_ascii_lowercase()) {
            1 if first == 'd' => (TokenKind::Symbol('d'), 1),
            length => (TokenKind::Word, length),
        },
        '−' | '–' => (TokenKind::Symbol('-'), first.len_utf8()),
        _ => (TokenKind::Symbol(first), first.len_utf8()),
    };
    (Some(kind), length)
}

/// Text from a web page can hold a byte order mark, or spaces of no width.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

fn is_variable_letter(character: char) -> bool {
    character.is_ascii_uppercase() || character == '_'
}

pub(crate) fn is_variable_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(is_variable_letter)
}
