//! Parses a term, the operand of the operators: tells its kinds apart, and skips the remarks after
//! it.

use super::names::Meaning;
use super::{Parser, calls, dice, starts_with_operator};
use crate::error::{ErrorKind, Result};
use crate::notation::other_tools::Tool;
use crate::notation::problem::{Ambiguity, SyntaxProblem};
use crate::notation::scanner::Scanner;
use crate::notation::scanner::quotes::{OPENING_QUOTE, is_quote};
use crate::notation::tree::{Expr, ExprKind};

const EXPECTED_TERM: &str = "a number or a roll";

impl Parser<'_> {
    /// Parses a term with any `.field`, and skips what follows it in `d8[fire]` and `d8 fire`.
    pub(super) fn term_with_remarks(&mut self) -> Result<Expr> {
        self.skip_options_before_formula();
        let start = self.skip_spaces();
        let term = self.term()?;
        let term = self.with_field_read(term, start)?;
        loop {
            if self.scanner.eat_spaced("[") {
                self.skip_remark()?;
            } else if !self.skip_damage_words()? {
                return Ok(term);
            }
        }
    }

    /// Parses dice, a number, a name, a call, or anything in brackets or quotes.
    pub(in crate::notation) fn term(&mut self) -> Result<Expr> {
        let start = self.skip_spaces();
        let term = match self.scanner.peek() {
            '[' if self.scanner.starts_with("[[") => self.inline_roll()?,
            '@' => return self.marked_name(),
            '{' if self.tool == Some(Tool::Foundry) => return self.foundry_group(),
            '{' => return self.group(),
            OPENING_QUOTE => return self.quoted(),
            quote if is_quote(quote) || matches!(quote, '\'' | '‘') => {
                return Err(self.wrong_quote());
            }
            '(' if self.is_at_record() => return self.record(),
            '/' if self.scanner.starts_with("//") => {
                return Err(self.expected("a number or a roll (a comment starts with `#`)"));
            }
            letter if letter.is_alphabetic() => return self.term_from_word(),
            '(' => self.brackets_or_group()?,
            _ if self.is_at_stated_average() => return self.roll_with_stated_average(),
            _ => self.number_as_term(EXPECTED_TERM)?,
        };
        // `3d` is parsed as dice too, so that the error says what is missing.
        let lacks_faces =
            dice::is_die_letter(self.scanner.peek()) && !self.scanner.peek_ahead(1).is_alphabetic();
        if dice::starts_dice(self.scanner) || lacks_faces {
            return self.dice(Some(term), start);
        }
        self.refuse_count_of_definition(start)?;
        Ok(term)
    }

    /// Refuses `3red`, where `red` is a definition. The number runs from `start` to the cursor.
    fn refuse_count_of_definition(&self, start: usize) -> Result<()> {
        let name = self.scanner;
        if !name.peek().is_alphabetic() || starts_with_operator(name) {
            return Ok(());
        }
        let Some(Meaning::Definition { parameters: [], .. }) = self.look_up(&name.word()) else {
            return Ok(());
        };
        let after = name.after_token();
        let count = name.typed(start..name.position);
        let name = name.typed_token();
        let offer = |text, meaning| after.offer(start..after.position, text, meaning);
        let offers = [
            offer(format!("repeat({count}, {name})"), "so many fresh rolls"),
            offer(format!("{count} * {name}"), "one roll, multiplied"),
        ];
        Err(after.refusal(Ambiguity::RepeatOrTimes, start, offers))
    }

    /// Parses a term that starts with a letter: dice without a count, a name, a call or a `match`.
    fn term_from_word(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        if let Some(name) = self.dotted_name()? {
            return Ok(name);
        }
        if dice::starts_dice(self.scanner) {
            return self.dice(None, start);
        }
        if let Some(truth) = self.eat_truth() {
            return Ok(self.node(ExprKind::Truth(truth), start));
        }
        let word = self.scanner.word();
        if self.acts_as_keyword(&word) {
            return Err(self.expected(EXPECTED_TERM));
        }
        self.scanner.eat(&word);
        let function = calls::signature_of(&word);
        if let Some(meaning) = self.look_up(&word) {
            self.use_of_name(word, meaning, start)
        } else if function.is_some_and(|function| function.is_reserved) {
            let call = match self.tool {
                Some(Tool::Foundry) => self.foundry_call(&word, start)?,
                _ => self.call(&word, start)?,
            };
            // As in Foundry's `ceil(@level / 2)d6`.
            if self.scanner.peek() == 'd' && dice::starts_dice(self.scanner) {
                self.found.has_pasted_spelling = true;
                return self.dice(Some(call), start);
            }
            Ok(call)
        } else if function.is_some() && self.scanner.after_spaces().peek() == '(' {
            self.call(&word, start)
        } else if word == "match" {
            self.match_expr(start)
        } else {
            Err(self.unknown_word(word, start))
        }
    }

    /// Skips a remark, whose `[` has been eaten. Refuses one that reads as a roll, such as `[+2]`.
    fn skip_remark(&mut self) -> Result<()> {
        let opening = self.scanner.position - 1;
        let Some(closing) = self.scanner.find(|character| character == ']') else {
            return Err(self.error(SyntaxProblem::Unclosed('['), opening));
        };
        self.scanner.position = closing + 1;
        let remark = self.scanner.slice(opening + 1..closing).trimmed();
        if self.tool.is_some() || !self.looks_like_roll(remark) {
            return Ok(());
        }
        let added = match remark.peek() {
            '+' | '-' => format!(" {}", remark.typed_rest()),
            _ => format!(" + {}", remark.typed_rest()),
        };
        let offer = |text, meaning| self.scanner.offer(opening..closing + 1, text, meaning);
        let offers = [
            offer(added.as_str(), "part of the roll"),
            offer("", "a remark, left out"),
        ];
        let problem = Ambiguity::RemarkIsRoll;
        Err(self.scanner.refusal(problem, opening, offers))
    }

    /// Whether `remark` parses as a roll of numbers, or fails only by being ambiguous.
    fn looks_like_roll(&self, remark: Scanner<'_>) -> bool {
        // These are likelier to be words than notation, as in `[1 in 6]`.
        let unreserved = calls::signatures().filter(|function| !function.is_reserved);
        let mut words_of_sheets = unreserved
            .map(|function| function.name)
            .chain(["in", "match"]);
        let has_word_of_sheets = words_of_sheets.any(|word| remark.has_word(word));
        if has_word_of_sheets || remark.find(|character| character == '^').is_some() {
            return false;
        }
        let mut parser = Parser::without_names(remark);
        parser.depth = self.depth;
        match parser.parse_to_end() {
            // As in `[1d6 fire]`, which is a remark.
            _ if parser.found.has_pasted_spelling => false,
            Ok(roll) => !roll.any(&|part| {
                matches!(
                    part.kind,
                    ExprKind::Quoted(_)
                        | ExprKind::Truth(_)
                        | ExprKind::Record(_)
                        | ExprKind::Field(..)
                )
            }),
            Err(error) => error.kind() == ErrorKind::Ambiguous,
        }
    }
}
