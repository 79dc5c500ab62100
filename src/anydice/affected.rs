//! The statements that a fault makes unusable. They are found by tokens alone, since the text may
//! not parse.
//!
//! Leaving out an assignment, a function or a setting could change later odds without an error. So
//! whatever may depend on it goes too.

use rustc_hash::FxHashSet;

use super::lexer::{Token, TokenKind, tokens};
use crate::text::Span;

/// The words by which statements use a definition. A statement that has them all is affected.
type Words<'a> = Vec<&'a str>;

/// The tokens of a top-level statement, or of a line that is no statement.
struct Chunk<'a> {
    source: &'a str,
    /// A chunk has at least one token.
    tokens: Vec<Token>,
    /// The first word, in lower case.
    keyword: String,
}

/// The top-level statement at `offset`, and the later ones that may depend on it, ascending.
pub(crate) fn statements_affected_by(source: &str, offset: usize) -> Vec<Span> {
    let chunks = split(source);
    let Some(faulty) = chunks.iter().rposition(|it| it.span().start <= offset) else {
        return Vec::new();
    };
    let words = Vec::from_iter(chunks.iter().map(Chunk::words));
    let mut is_affected = vec![false; chunks.len()];
    is_affected[faulty] = true;
    let mut seen = FxHashSet::default();
    let mut pending = chunks[faulty].definitions();
    while let Some(definition) = pending.pop() {
        if !seen.insert(definition.clone()) {
            continue;
        }
        for (index, chunk) in chunks.iter().enumerate() {
            // An earlier function reads the variables as they are when it is called.
            let runs_later = index > faulty || chunk.keyword == "function";
            let uses_it = || definition.iter().all(|word| words[index].contains(word));
            if runs_later && !is_affected[index] && uses_it() {
                is_affected[index] = true;
                pending.extend(chunk.definitions());
            }
        }
    }
    let affected = (faulty..chunks.len()).filter(|&index| is_affected[index]);
    affected.map(|index| chunks[index].span()).collect()
}

impl<'a> Chunk<'a> {
    fn span(&self) -> Span {
        self.tokens[0].span.start..self.tokens[self.tokens.len() - 1].span.end
    }

    fn text_of(&self, token: &Token) -> &'a str {
        &self.source[token.span.clone()]
    }

    fn words(&self) -> FxHashSet<&'a str> {
        self.tokens.iter().map(|it| self.text_of(it)).collect()
    }

    /// For each variable, function or setting that the chunk defines, the words that a statement
    /// has if it uses that. An empty list matches every statement.
    fn definitions(&self) -> Vec<Words<'a>> {
        match self.keyword.as_str() {
            "output" => Vec::new(),
            "set" => vec![Words::new()],
            "function" => {
                let head = self.tokens.iter();
                let head = head.take_while(|token| token.kind != TokenKind::Symbol('{'));
                let words = head.filter(|token| token.kind == TokenKind::Word).skip(1);
                let is_type = |word: &&str| matches!(*word, "n" | "s");
                let words = words.map(|token| self.text_of(token));
                vec![words.filter(|word| !is_type(word)).collect()]
            }
            _ => {
                let pairs = self.tokens.windows(2).enumerate();
                let is_target = |(index, pair): &(usize, &[Token])| {
                    pair[0].kind == TokenKind::Variable
                        && (*index == 0 || pair[1].kind == TokenKind::Symbol(':'))
                };
                let targets = pairs.filter(is_target);
                let mut definitions =
                    Vec::from_iter(targets.map(|(_, pair)| vec![self.text_of(&pair[0])]));
                // A block can hold a setting or a function too.
                let is_other = |token: &Token| matches!(self.text_of(token), "set" | "function");
                if matches!(self.keyword.as_str(), "if" | "loop")
                    && self.tokens.iter().any(is_other)
                {
                    definitions.push(Words::new());
                }
                definitions
            }
        }
    }
}

/// Splits `source` into chunks. A cut inside ( ) or [ ] does no harm: each piece is an error.
fn split(source: &str) -> Vec<Chunk<'_>> {
    let tokens = tokens(source);
    let mut chunks: Vec<Chunk<'_>> = Vec::new();
    let mut open_braces = 0_usize;
    let mut is_in_head = false;
    let mut previous = 0..0;
    // The last token is the end.
    for pair in tokens.windows(2) {
        let token = &pair[0];
        let rest = &source[token.span.start..];
        let word = first_word(rest);
        let starts_line = source[previous.end..token.span.start].contains(['\r', '\n']);
        let is_in_block = chunks
            .last()
            .is_some_and(|it| matches!(&*it.keyword, "loop" | "if"));
        if word == "output" && starts_line && !is_in_block {
            // No function and no sequence holds an output, so their brace was never closed.
            (open_braces, is_in_head) = (0, false);
        }
        let starts_statement = match word.as_str() {
            "output" | "function" | "loop" | "set" => true,
            "if" => &source[previous] != "else",
            "else" | "named" | "result" | "over" | "to" | "d" => false,
            _ if token.kind == TokenKind::Variable && pair[1].kind == TokenKind::Symbol(':') => {
                true
            }
            "" => starts_line && ["//", "/*", "#"].iter().any(|it| rest.starts_with(it)),
            _ => starts_line,
        };
        match chunks.last_mut() {
            Some(chunk) if open_braces > 0 || is_in_head || !starts_statement => {
                chunk.tokens.push(token.clone())
            }
            _ => {
                is_in_head = word == "function";
                chunks.push(Chunk {
                    source,
                    tokens: vec![token.clone()],
                    keyword: word,
                });
            }
        }
        match token.kind {
            TokenKind::Symbol('{') => (open_braces, is_in_head) = (open_braces + 1, false),
            TokenKind::Symbol('}') => open_braces = open_braces.saturating_sub(1),
            _ => {}
        }
        previous = token.span.clone();
    }
    chunks
}

/// The letters that start `text`, in lower case so that `Output` counts. No keyword has 16.
fn first_word(text: &str) -> String {
    let letters = text.chars().take_while(char::is_ascii_alphabetic);
    String::from_iter(letters.take(16)).to_ascii_lowercase()
}
