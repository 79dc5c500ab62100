//! Recursive descent over this grammar. `docs/notation.md` says what it means.
//!
//! ```text
//! knob    = "knob" NAME "=" ( SIGNED_INT | "true" | "false" ) [ "in" values ]
//! def     = "def" NAME [ "(" [ "fresh" ] NAME { "," [ "fresh" ] NAME } ")" ] "=" block
//! for     = "for" NAME "in" values { "," NAME "in" values }
//! want    = "want" ( CHANCE | block | "{" figure { "," figure } [ "," ] "}" )
//! figure  = ( values | "else" ) ":" CHANCE | ( "mean" | "sd" ) ":" DECIMAL
//! block   = { "let" NAME "=" expr ";" } expr [ "given" expr ]
//! expr    = "if" expr "then" branch "else" branch | or
//! branch  = expr | block                         a block here starts with "let"
//! or      = and { "or" and }
//! and     = not { "and" not }
//! not     = "not" not | compare
//! compare = sum [ CMP sum | "in" values ]
//! sum     = product { ("+" | "plus" | "-") product }
//! product = signed { ("*" | "/" | "//" | "mod") signed }
//! signed  = ("-" | "+") signed | term { "[" TEXT "]" | DAMAGE_TYPE } [ "^" signed ]
//! term    = atom [ "." NAME ]
//! atom    = dice | group | match | record | NAME "(" arguments ")" | "(" block ")"
//!         | INT | "true" | "false" | NAME | QUOTED
//! record  = "(" NAME ":" expr { "," NAME ":" expr } ")"
//! match   = "match" expr "{" arm { "," arm } [ "," ] "}"
//! arm     = ( values | "else" ) ":" block
//! values  = range | "{" range { "," range } "}"
//! range   = sum | [ sum ] ".." [ sum ]
//! dice    = [ INT | "(" block ")" ] "d" faces [ reroll ] [ explode ] { clamp } pool
//! group   = ( "{" expr "," expr { "," expr } "}" | source "(" arguments ")" ) pool
//! source  = "repeat" | "pool" | "draw" | "only" | "unique" | "without" | "sets"
//! pool    = { keep_or_drop } [ success_count ]
//! ```
//!
//! `other_tools/` adds methods to the [`Parser`], for pasted text and for the text of a known tool.
//!
//! A parameter named `start` is the position of the first character of the form being parsed.

mod blocks;
mod builtin_calls;
mod calls;
mod declarations;
mod dice;
mod faces;
mod groups;
mod modifiers;
mod names;
mod numbers;
mod operators;
mod outcomes;
mod shares;
mod strays;
mod targets;
mod terms;
mod unknown_words;
mod values;
mod want;

use std::ops::Range;

pub(crate) use declarations::ForBinding;
pub(super) use dice::starts_dice;
pub(super) use modifiers::starts_keep_or_drop;
#[cfg(feature = "screen")]
pub(crate) use numbers::parse_signed_integer;
pub(super) use operators::{OPERATOR_SYMBOLS, ends_in_operand, starts_with_operator, unary_kind};
pub(super) use targets::StrictSign;
pub(super) use want::with_any_want;

use super::other_tools::Tool;
use super::other_tools::chat::Chat;
use super::other_tools::pasted::commas;
use super::other_tools::pasted::stat_blocks::{PhrasePositions, StatedAverage};
use super::other_tools::pasted::worded_tests::refuse_worded_test;
use super::problem::SyntaxProblem;
use super::rules::{Context, Names, Setting};
use super::scanner::Scanner;
use super::tree::{Expr, ExprKind, KeepOrDrop, Span};
use crate::error::{Error, Offer, Result};

const MAX_NESTING: usize = 64;
/// Each keyword, with a roll that uses it.
pub(super) const KEYWORDS: [(&str, &str); 9] = [
    ("let", "let r = d6; r * r"),
    ("given", "let r = d6; r given r > 3"),
    ("if", "if d20 > 10 then d8 else 0"),
    ("then", "if d20 > 10 then d8 else 0"),
    ("else", "if d20 > 10 then d8 else 0"),
    ("or", "d6 = 6 or d8 = 8"),
    ("and", "d6 = 6 and d8 = 8"),
    ("not", "not d6 = 6"),
    ("vs", "2d6 vs d12"),
];
/// The words that may end a roll, and which of two d20 each of them keeps.
const ADVANTAGES: [(&str, KeepOrDrop); 4] = [
    ("adv", KeepOrDrop::KeepHighest),
    ("advantage", KeepOrDrop::KeepHighest),
    ("dis", KeepOrDrop::KeepLowest),
    ("disadvantage", KeepOrDrop::KeepLowest),
];

/// What the parser finds in a text, besides its tree. [`ParsedRoll`](super::ParsedRoll) describes
/// the fields that it shares.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub(super) notes: Vec<String>,
    pub(super) faces_spans: Vec<Span>,
    pub(super) last_face_spans: Vec<Span>,
    pub(super) setting_spans: Vec<Span>,
    pub(super) stated_averages: Vec<StatedAverage>,
    pub(super) chat: Chat,
    /// The `Luck` of `[[/r d8 # Luck]]`, if that is the whole roll.
    pub(super) inline_label: Option<String>,
    /// How many dice a final `adv` or `dis` was applied to.
    pub(super) plain_d20s: usize,
    /// The first piece of the text that [`Parser::tool`] ignores, though its writer may have meant
    /// it to count.
    pub(super) ignored_by_tool: Option<String>,
    /// The reasons why the reading of [`Parser::tool`] may differ from ours, for a note.
    pub(super) differences: Vec<&'static str>,
    /// Whether the text has a spelling that only pasted text needs, such as `2d6 fire`. Stored
    /// files hold such text as remarks, so a remark with one is not taken for a roll.
    pub(super) has_pasted_spelling: bool,
}

#[derive(Clone)]
pub(super) struct Parser<'a> {
    pub(super) scanner: Scanner<'a>,
    /// The knobs and definitions of the sheet.
    pub(super) names: &'a Names,
    /// The settings of a `for` or a `--for`, which take the place of their names in the tree.
    pub(super) settings: &'a [Setting],
    /// The names that a `for` clause has given values so far.
    earlier_for_names: Vec<String>,
    /// The names that a `let` or a parameter binds here, outermost first.
    pub(super) scope: Vec<String>,
    /// How deeply the cursor is nested, up to [`MAX_NESTING`].
    pub(super) depth: usize,
    /// Which of two d20 is kept, where `adv` or `dis` makes a d20 without modifiers into two.
    pub(super) advantage: Option<KeepOrDrop>,
    /// The word `adv` or `dis` in Avrae's text, which is skipped like a space.
    pub(super) avrae_advantage: Option<Scanner<'a>>,
    /// The tool whose reading is wanted. `None` for our own.
    pub(super) tool: Option<Tool>,
    /// The position at which the roll starts. `None` in a knob, a definition or a `for`.
    pub(super) roll_start: Option<usize>,
    pub(super) phrase: PhrasePositions,
    /// Whether `1.5` is read as a division. That is only for another tool's text, or for an offer.
    reads_decimals: bool,
    pub(super) found: Findings,
}

impl<'a> Parser<'a> {
    pub(super) fn new(scanner: Scanner<'a>, names: &'a Names, settings: &'a [Setting]) -> Self {
        Self {
            scanner,
            names,
            settings,
            earlier_for_names: Vec::new(),
            scope: Vec::new(),
            depth: 0,
            advantage: None,
            avrae_advantage: None,
            tool: None,
            roll_start: None,
            phrase: PhrasePositions::default(),
            reads_decimals: false,
            found: Findings::default(),
        }
    }

    /// A parser for text that can use no knob and no definition.
    pub(super) fn without_names(scanner: Scanner<'a>) -> Self {
        static NO_NAMES: Names = Names::new();
        Self::new(scanner, &NO_NAMES, &[])
    }

    /// A parser for the notation of one roll, without its label, its command or its `for`.
    pub(super) fn for_body(body: Scanner<'a>, chat: Chat, context: &'a Context) -> Self {
        let mut parser = Self::new(body, &context.rules.names, &context.settings);
        parser.found.chat = chat;
        parser
    }

    /// Parses the whole text as a roll: as `tool` does, or in our notation if that is `None`.
    pub(super) fn parse_body(&mut self, tool: Option<Tool>) -> Result<Expr> {
        let Some(tool) = tool else {
            return self.roll_with_advantage();
        };
        self.tool = Some(tool);
        self.reads_decimals = true;
        let roll = match tool {
            Tool::Avrae => self.avrae_roll()?,
            _ => self.roll_with_advantage()?,
        };
        self.with_arithmetic_of(tool, roll)
    }

    /// Parses a roll that may end in `adv` or `dis`.
    fn roll_with_advantage(&mut self) -> Result<Expr> {
        let (body, advantage) = self.split_advantage();
        if body.is_at_end() {
            return Err(body.error(SyntaxProblem::Empty, body.position));
        }
        self.scanner = body;
        self.advantage = advantage.and_then(|word| advantage_of(&word.word()));
        self.skip_word_roll();
        self.roll_start = Some(self.skip_spaces());
        let roll = self.parse_to_end()?;
        if let Some(word) = advantage
            && self.found.plain_d20s != 1
        {
            return Err(Error::from(SyntaxProblem::Advantage(word.word())).at(word.span_of_rest()));
        }
        Ok(roll)
    }

    /// Splits the text from the `adv` or `dis` that ends it, if it has one. In `d20 + adv` that word
    /// may be a name.
    fn split_advantage(&self) -> (Scanner<'a>, Option<Scanner<'a>>) {
        let body = self.scanner;
        for (spelling, _) in ADVANTAGES {
            let start = body.end.saturating_sub(spelling.len()).max(body.position);
            let word = body.moved_to(start);
            if word.is_at_word(spelling) && !matches!(word.previous(), '.' | '@') {
                let before = body.slice(body.position..start).trimmed();
                let may_be_name = self.look_up(spelling).is_some() || before.has_word(spelling);
                if !may_be_name || ends_in_operand(before) {
                    return (self.without_final_with(before), Some(word));
                }
            }
        }
        (body, None)
    }

    /// `text` without the `with` of `d20 with advantage`, unless that word may be a name or a field.
    fn without_final_with(&self, text: Scanner<'a>) -> Scanner<'a> {
        let start = text.end.saturating_sub(" with".len()).max(text.position);
        let before = text.slice(text.position..start).trimmed();
        let may_be_name = || self.look_up("with").is_some() || before.has_word("with");
        if text.moved_to(start).starts_with(" with") && !may_be_name() {
            before
        } else {
            text
        }
    }

    /// Parses a block that has nothing after it.
    pub(super) fn parse_to_end(&mut self) -> Result<Expr> {
        let start = self.skip_spaces();
        let at_start = self.clone();
        let block = self.block();
        let block = block.map_err(|error| at_start.with_offer_for_decimal(error))?;
        self.skip_full_stop();
        refuse_worded_test(self.scanner, &block)?;
        self.expect_end(start)?;
        Ok(block)
    }

    /// Fails if any text follows the expression that began at `start`.
    fn expect_end(&self, start: usize) -> Result<()> {
        if self.scanner.after_spaces().is_at_end() {
            Ok(())
        } else {
            Err(self.stray(start, None))
        }
    }

    /// Skips any spaces, and returns the position after them.
    pub(super) fn skip_spaces(&mut self) -> usize {
        self.scanner = self.scanner.after_spaces();
        self.scanner.position
    }

    /// A node for the text from `start` to the cursor.
    pub(super) fn node(&self, kind: ExprKind, start: usize) -> Expr {
        Expr::new(kind, self.scanner.span_from(start))
    }

    /// An error about the text from `start` to the cursor.
    pub(super) fn error(&self, problem: impl Into<Error>, start: usize) -> Error {
        self.scanner.error(problem, start)
    }

    /// An offer with `text` in place of the positions `term`, in brackets unless that term is the
    /// whole statement.
    pub(super) fn offer_as_term(&self, term: Range<usize>, text: String, meaning: &str) -> Offer {
        let before = self.scanner.slice(0..term.start).after_spaces();
        let after = self.scanner.moved_to(term.end).after_spaces();
        if before.is_at_end() && after.is_at_end() {
            self.scanner.offer(term, text, meaning)
        } else {
            self.scanner.offer(term, format!("({text})"), meaning)
        }
    }

    /// Runs `parse` one level deeper. The limit on the depth keeps the stack from overflowing.
    pub(super) fn nested<T>(
        &mut self,
        start: usize,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(self.error(SyntaxProblem::TooDeep(MAX_NESTING), start));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses what is between the `(`, `{` or `[[` at the cursor and its closing bracket.
    pub(super) fn bracketed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = self.scanner.position;
        let opening = self.scanner.peek();
        let (closing, expected) = match opening {
            '{' => ("}", "`,` or `}`"),
            '[' => ("]]", "`]]`"),
            _ => (")", "`)`"),
        };
        // The opening bracket is as long as the closing one.
        self.scanner.position += closing.len();
        let inside = self.nested(start, parse)?;
        if self.scanner.after_spaces().is_at_end() {
            let after_opening = self.scanner.moved_to(start + 1);
            return Err(after_opening.error(SyntaxProblem::Unclosed(opening), start));
        }
        if !self.scanner.eat_spaced(closing) {
            return Err(self.stray(start + 1, Some(expected)));
        }
        Ok(inside)
    }

    /// Parses a list of one item or more, in the brackets at the cursor.
    pub(super) fn bracketed_list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.bracketed(|parser| parser.comma_separated(item))
    }

    /// Parses one item or more, with commas between them.
    pub(super) fn comma_separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        let mut commas = Vec::new();
        while self.scanner.eat_spaced(",") {
            commas.push(self.scanner.position - 1);
            items.push(item(self)?);
        }
        commas::refuse_within_numbers(self.scanner, &commas)?;
        Ok(items)
    }
}

/// Parses the notation of one roll, without its label or its `for`: as `tool` does, or in our
/// notation if that is `None`.
pub(super) fn parse_body(
    body: Scanner<'_>,
    chat: Chat,
    tool: Option<Tool>,
    context: &Context,
) -> Result<(Expr, Findings)> {
    let mut parser = Parser::for_body(body, chat, context);
    Ok((parser.parse_body(tool)?, parser.found))
}

pub(super) fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|&(keyword, _)| keyword == word) || is_advantage(word)
}

pub(super) fn is_advantage(word: &str) -> bool {
    advantage_of(word).is_some()
}

/// Eats `adv`, `dis` or a long form, with any `with` before it, and returns that word.
pub(super) fn eat_advantage(text: &mut Scanner<'_>) -> Option<String> {
    text.attempt(|ahead| {
        ahead.eat_word("with");
        let word = ahead.after_spaces().word();
        (is_advantage(&word) && ahead.eat_spaced(&word)).then_some(word)
    })
}

/// Which of two d20 is kept, if `word` is `adv`, `dis` or one of their long forms.
pub(super) fn advantage_of(word: &str) -> Option<KeepOrDrop> {
    let &(_, keep) = ADVANTAGES.iter().find(|(spelling, _)| *spelling == word)?;
    Some(keep)
}
