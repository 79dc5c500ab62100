//! From tokens to a tree.

mod expressions;
mod keywords;
mod statements;

use super::lexer::{Token, TokenKind, tokens};
use super::tree::{Signature, Variable};
use super::{Program, ProgramProblem};
use crate::error::{Error, Result};
use crate::stack::with_enough_stack;
use crate::text::Span;
use keywords::{keyword_with_capitals, letters_around};

const MAX_NESTING: usize = 100;

/// Parses one `part` of the source into `program`. The spans point into the whole source.
pub(super) fn parse(source: &str, part: Span, program: &mut Program) -> Result<()> {
    let mut tokens = tokens(&source[part.clone()]);
    for Token { span, .. } in &mut tokens {
        *span = part.start + span.start..part.start + span.end;
    }
    let mut parser = ProgramParser {
        source,
        tokens,
        position: 0,
        nesting: 0,
        program,
    };
    while parser.peek() != TokenKind::End {
        let statement = parser.statement()?;
        parser.program.statements.push(statement);
    }
    Ok(())
}

struct ProgramParser<'a> {
    source: &'a str,
    tokens: Vec<Token>,
    position: usize,
    nesting: usize,
    program: &'a mut Program,
}

impl<'a> ProgramParser<'a> {
    fn peek(&self) -> TokenKind {
        self.tokens[self.position].kind
    }

    fn span(&self) -> Span {
        self.tokens[self.position].span.clone()
    }

    fn text(&self) -> &'a str {
        &self.source[self.span()]
    }

    /// Takes the token, which must not be the end, and returns its text.
    fn take(&mut self) -> &'a str {
        let text = self.text();
        self.position += 1;
        text
    }

    /// The span from `start` to the end of the last token taken.
    fn span_from(&self, start: usize) -> Span {
        start..self.tokens[self.position - 1].span.end
    }

    /// Whether the next tokens are the characters of `symbols`. Spaces may part them.
    fn next_is(&self, symbols: &str) -> bool {
        let mut ahead = self.tokens[self.position..].iter().map(|token| token.kind);
        symbols
            .chars()
            .all(|symbol| ahead.next() == Some(TokenKind::Symbol(symbol)))
    }

    fn eat(&mut self, symbols: &str) -> bool {
        let is_next = self.next_is(symbols);
        if is_next {
            self.position += symbols.len();
        }
        is_next
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.peek() == TokenKind::Word && self.text() == word;
        self.position += usize::from(is_next);
        is_next
    }

    /// The variable called `name`, which is added to the program's if it is new.
    fn variable_named(&mut self, name: &str) -> Variable {
        Variable(self.program.variables.insert_full(name.to_owned()).0)
    }

    fn variable(&mut self) -> Variable {
        let name = self.take();
        self.variable_named(name)
    }

    /// The signature with these words, which is added to the program's if it is new.
    fn signature(&mut self, words: &[&str]) -> Signature {
        Signature(self.program.signatures.insert_full(words.join(" ")).0)
    }

    /// Runs `parse` one level of brackets deeper, unless that passes the limit.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            return Err(ProgramProblem::NestedTooDeep(MAX_NESTING).at(self.span()));
        }
        self.nesting += 1;
        let result = with_enough_stack(|| parse(self));
        self.nesting -= 1;
        result
    }

    /// Takes the bracket that closes the one at `opening`.
    fn expect_closing(&mut self, closing: &str, opening: Span) -> Result<()> {
        if self.eat(closing) {
            return Ok(());
        }
        let has_enough_closers = self.has_enough_closers(&self.source[opening.clone()], closing);
        if self.error_in_next_token().is_some() || has_enough_closers {
            return Err(self.expected(match closing {
                ")" => "an operator or `)`",
                "]" => "a word, a value or `]`",
                _ => "`,` or `}`",
            }));
        }
        Err(self.unclosed(opening))
    }

    /// Whether the whole text has at least as many `closing` brackets as `opening` ones.
    fn has_enough_closers(&self, opening: &str, closing: &str) -> bool {
        let count_of = |symbol: &str| {
            let is_symbol = |token: &&Token| &self.source[token.span.clone()] == symbol;
            self.tokens.iter().filter(is_symbol).count()
        };
        count_of(closing) >= count_of(opening)
    }

    /// The error for the bracket at `opening`, which should have been closed by now.
    fn unclosed(&self, opening: Span) -> Error {
        let problem = ProgramProblem::UnclosedBracket {
            opening: char::from(self.source.as_bytes()[opening.start]),
            noticed_at: self.span_from(0).end,
        };
        problem.at(opening)
    }

    /// The error for the next token, where `wanted` should be.
    fn expected(&self, wanted: &'static str) -> Error {
        let error = self.error_in_next_token();
        error.unwrap_or_else(|| ProgramProblem::Expected(wanted).at(self.span()))
    }

    /// What is wrong with the next token wherever it stands, such as an unclosed comment.
    fn error_in_next_token(&self) -> Option<Error> {
        let problem = match self.peek() {
            TokenKind::UnclosedComment => ProgramProblem::UnclosedComment,
            TokenKind::UnclosedText => ProgramProblem::UnclosedText,
            TokenKind::Variable | TokenKind::Word => {
                let letters = letters_around(self.source, self.span());
                let keyword = keyword_with_capitals(&self.source[letters.clone()])?;
                return Some(ProgramProblem::CapitalKeyword(keyword).at(letters));
            }
            _ if self.next_is("//") || self.next_is("/*") => ProgramProblem::ForeignComment,
            _ => return None,
        };
        Some(problem.at(self.span()))
    }

    /// The error for a word where a value or a statement should start.
    fn bare_word(&self) -> Error {
        let letters = letters_around(self.source, self.span());
        let word = self.source[letters.clone()].to_owned();
        let error = self.error_in_next_token();
        error.unwrap_or_else(|| ProgramProblem::BareWord(word).at(letters))
    }
}
