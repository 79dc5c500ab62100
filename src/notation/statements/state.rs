//! Follows a statement's brackets and keywords, to tell whether it is complete at the end of a
//! line.

use crate::notation::parser::KEYWORDS;
use crate::notation::scanner::Scanner;
use crate::notation::tree::Span;

/// Words that are operators after an operand, and the user's names elsewhere.
const OPERATOR_WORDS: [&str; 2] = ["mod", "plus"];
/// Symbols that need something after them.
const CONTINUING_SYMBOLS: &str = "+-*/^<>=≤≥≠,;:({";

/// What is still open in the text that has been read so far.
#[derive(Default)]
pub(super) struct Progress {
    outermost: OpenForms,
    /// The open brackets, innermost last.
    brackets: Vec<Bracket>,
    /// Whether the last symbol or word needs something after it.
    awaits_operand: bool,
    ends_in_operand: bool,
    pub(super) ends_in_vs: bool,
}

pub(super) struct Bracket {
    pub(super) opening: char,
    pub(super) span: Span,
    inside: OpenForms,
}

/// What is open within one bracket, or outside all.
#[derive(Default)]
struct OpenForms {
    ifs_without_else: usize,
    lets_without_semicolon: usize,
    has_colon: bool,
}

impl Progress {
    /// Reads `text` to its end, and returns `None`. If `stops_at_semicolon`, stops at the first `;`
    /// that belongs to no `let`, and returns its position.
    pub(super) fn read(
        &mut self,
        mut text: Scanner<'_>,
        stops_at_semicolon: bool,
    ) -> Option<usize> {
        loop {
            text = text.after_spaces();
            if text.is_at_end() {
                return None;
            }
            let belongs_to_no_let =
                self.brackets.is_empty() && self.outermost.lets_without_semicolon == 0;
            if stops_at_semicolon && text.peek() == ';' && belongs_to_no_let {
                return Some(text.position);
            }
            self.read_token(text);
            text = match text.peek() {
                '[' => text.after_square_brackets(),
                '@' if text.is_at_name() => text.after_name(),
                _ => text.after_token(),
            };
        }
    }

    /// Updates what is open, for the word or symbol at the cursor.
    fn read_token(&mut self, token: Scanner<'_>) {
        let symbol = token.peek();
        // Something must follow each keyword.
        let mut words = KEYWORDS.into_iter().map(|(word, _)| word);
        let word = words.find(|word| token.is_at_word(word));
        let is_operator_word =
            self.ends_in_operand && OPERATOR_WORDS.iter().any(|word| token.is_at_word(word));
        self.awaits_operand =
            word.is_some() || is_operator_word || CONTINUING_SYMBOLS.contains(symbol);
        self.ends_in_operand = !self.awaits_operand && symbol != '.' && !token.is_at_word("in");
        self.ends_in_vs = word == Some("vs");

        let level = match self.brackets.last_mut() {
            Some(bracket) => &mut bracket.inside,
            None => &mut self.outermost,
        };
        match (word, symbol) {
            (Some("if"), _) => level.ifs_without_else += 1,
            (Some("else"), _) => level.ifs_without_else = level.ifs_without_else.saturating_sub(1),
            (Some("let"), _) => level.lets_without_semicolon += 1,
            (_, ';') => {
                level.lets_without_semicolon = level.lets_without_semicolon.saturating_sub(1);
            }
            // What went before was a label, or the values of an arm.
            (_, ':') => {
                *level = OpenForms {
                    has_colon: true,
                    ..OpenForms::default()
                }
            }
            (_, '(' | '{') => self.brackets.push(Bracket {
                opening: symbol,
                span: token.span(token.position..token.position + 1),
                inside: OpenForms::default(),
            }),
            (_, ')' | '}') => drop(self.brackets.pop()),
            _ => {}
        }
    }

    /// Whether an operand, a closing bracket or an `else` is still missing.
    pub(super) fn is_unfinished(&self) -> bool {
        self.awaits_operand || !self.brackets.is_empty() || self.outermost.ifs_without_else > 0
    }

    /// Whether the text ends within brackets, where something must follow.
    pub(super) fn awaits_item(&self) -> bool {
        self.awaits_operand && !self.brackets.is_empty()
    }

    /// The innermost bracket that is not closed yet.
    pub(super) fn open_bracket(&self) -> Option<&Bracket> {
        self.brackets.last()
    }

    pub(super) fn is_in_braces(&self) -> bool {
        self.open_bracket()
            .is_some_and(|bracket| bracket.opening == '{')
    }

    /// Whether the text ends in a whole arm of a `match`.
    pub(super) fn ends_in_arm(&self) -> bool {
        let is_whole =
            |bracket: &Bracket| bracket.inside.has_colon && bracket.inside.ifs_without_else == 0;
        self.is_in_braces() && self.open_bracket().is_some_and(is_whole) && !self.awaits_operand
    }
}
