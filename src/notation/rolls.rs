//! A statement of rolls, and what surrounds each: `vs`, `for`, labels, chat commands, `adv` and a
//! stated average.

use std::sync::Arc;

use super::kinds::KindProblem;
use super::parser::{ADVANTAGES, Parser};
use super::problem::{SheetProblem, SyntaxProblem, UnknownWord};
use super::rules::Context;
use super::scanner::Scanner;
use super::statements::{check_length, is_at_for_clause};
use super::tree::{KeepOrDrop, Span};
use super::{ParsedRoll, labels, notes};
use crate::error::{Error, Result};

pub(crate) const MAX_ROLLS: usize = 1000;
/// What other tools put before a roll.
const COMMANDS: [&str; 5] = ["/roll ", "/r ", "!roll ", "!r ", "output "];

/// A statement such as `Axe: d12 vs (n)d6 for n in 1..3 # Clubs`, in its parts.
pub(super) struct RollStatement<'a> {
    whole: Scanner<'a>,
    rolls: Scanner<'a>,
    pub(super) for_clause: Option<Scanner<'a>>,
    trailing_label: Option<Scanner<'a>>,
}

impl<'a> RollStatement<'a> {
    /// `may_have_clause` is false where `for` is the user's own name for a number.
    pub(super) fn split(text: Scanner<'a>, may_have_clause: bool) -> Result<Self> {
        let whole = text.trimmed();
        let (mut rolls, trailing_label) = whole.split_at_hash();
        if let Some(label) = trailing_label
            && label.typed_rest().contains('\n')
        {
            return Err(Error::from(SyntaxProblem::SeveralRolls).at(label.span_of_rest()));
        }
        let mut for_clause = None;
        if may_have_clause && let Some(start) = start_of_for_clause(rolls) {
            if start == whole.position {
                return Err(whole.error_at_token(SheetProblem::ForBeforeRoll));
            }
            for_clause = Some(rolls.moved_to(start));
            rolls.end = start;
        }
        Ok(Self {
            whole,
            rolls,
            for_clause,
            trailing_label,
        })
    }

    pub(super) fn place_of_for(&self) -> usize {
        match self.for_clause {
            Some(clause) => clause.span_of_rest().start,
            None => self.rolls.trimmed().span_of_rest().end,
        }
    }

    /// Parses the rolls, with the settings of `context` written in place of their names.
    pub(super) fn parse(&self, context: &Context, source: &Arc<str>) -> Result<Vec<ParsedRoll>> {
        let pieces = split_at_vs(strip_command(self.rolls));
        if pieces.len() > MAX_ROLLS {
            return Err(SyntaxProblem::TooManyRolls(MAX_ROLLS).into());
        }
        let mut rolls = Vec::new();
        for (index, &piece) in pieces.iter().enumerate() {
            let is_last = index + 1 == pieces.len();
            let trailing_label = self.trailing_label.filter(|_| is_last);
            rolls.push(self.parse_roll(piece, trailing_label, context, source)?);
        }
        if let [only] = &mut rolls[..] {
            only.span = self.whole.span_of_rest();
        }
        Ok(rolls)
    }

    fn parse_roll(
        &self,
        piece: Scanner<'_>,
        trailing_label: Option<Scanner<'_>>,
        context: &Context,
        source: &Arc<str>,
    ) -> Result<ParsedRoll> {
        let piece = strip_command(piece);
        let with_label = piece.slice(piece.position..trailing_label.unwrap_or(piece).end);
        check_length(with_label)?;
        let (leading_label, body) = split_leading_label(piece);
        let body_span = body.span_of_rest();
        let (body, advantage) = split_advantage(body);
        if body.is_at_end() {
            return Err(body.error(SyntaxProblem::Empty, body.position));
        }
        let (stated_average, body) = split_stated_average(body)?;

        let mut parser = Parser::new(body, &context.rules.names, &context.settings);
        parser.advantage = advantage.map(|advantage| advantage.keep);
        let expr = parser.parse_to_end();
        let expr = expr.map_err(|error| self.blame_label(error, leading_label, piece))?;
        if let Some(Advantage { word, .. }) = advantage
            && parser.plain_d20s != 1
        {
            return Err(Error::from(SyntaxProblem::Advantage(word.word())).at(word.span_of_rest()));
        }
        let context = context.for_roll(&expr)?;
        let shape = &context.kinds.shape;
        if let Some((_, span)) = &stated_average
            && !shape.is_number()
        {
            return Err(Error::from(KindProblem::NoAverage(shape.plural())).at(span.clone()));
        }
        Ok(ParsedRoll {
            notes: notes::of_roll(&expr, parser.notes, &context.rules),
            expr,
            context,
            label: labels::join(leading_label, trailing_label),
            stated_average,
            source: Arc::clone(source),
            span: with_label.span_of_rest(),
            body_span,
            statement_span: self.whole.span_of_rest(),
            last_face_spans: parser.last_face_spans,
            setting_spans: parser.setting_spans,
        })
    }

    /// An unknown word may come from a label that is none, or from text that was taken for one.
    fn blame_label(&self, error: Error, label: Option<Scanner<'_>>, piece: Scanner<'_>) -> Error {
        if !matches!(error.cause(), Some(UnknownWord::Name(_))) {
            return error;
        }
        match label {
            Some(label) if is_at_for_clause(label) => {
                label.error_at_token(SheetProblem::ForBeforeRoll)
            }
            None if error.offset() == Some(piece.span_of_rest().start)
                && self.has_colon_after(piece) =>
            {
                piece.error_at_token(UnknownWord::Label)
            }
            _ => error,
        }
    }

    fn has_colon_after(&self, piece: Scanner<'_>) -> bool {
        let rest = self.whole.moved_to(piece.position);
        rest.outermost_positions()
            .any(|position| rest.at(position) == ':')
    }
}

/// The position of the first `for` that starts a clause, and is in no label.
fn start_of_for_clause(rolls: Scanner<'_>) -> Option<usize> {
    let mut start = None;
    for position in rolls.outermost_positions() {
        let mut here = rolls.moved_to(position);
        if here.peek() == ':' {
            start = None;
        } else if here.peek() == 'l' && here.eat_word("let") && here.eat_word("for") {
            return None;
        } else if start.is_none() && is_at_for_clause(rolls.moved_to(position)) {
            start = Some(position);
        }
    }
    start
}

fn split_leading_label(piece: Scanner<'_>) -> (Option<Scanner<'_>>, Scanner<'_>) {
    match labels::colon_after_label(piece) {
        Some(colon) => {
            let label = piece.slice(piece.position..colon);
            (Some(label), strip_command(piece.moved_to(colon + 1)))
        }
        None => (None, piece),
    }
}

/// Splits at each `vs` or `vs.` that is in no bracket.
fn split_at_vs(whole: Scanner<'_>) -> Vec<Scanner<'_>> {
    let mut pieces = Vec::new();
    let mut start = whole.position;
    for position in whole.outermost_positions() {
        let mut here = whole.moved_to(position);
        if here.is_at_word("vs") {
            pieces.push(whole.slice(start..position));
            here.eat("vs");
            here.eat(".");
            start = here.position;
        }
    }
    pieces.push(whole.moved_to(start));
    pieces
}

/// Removes a chat command, and double square brackets round all the rest.
pub(super) fn strip_command(scanner: Scanner<'_>) -> Scanner<'_> {
    let mut rest = scanner.trimmed();
    if let Some(command) = COMMANDS.iter().find(|command| rest.starts_with(command)) {
        rest = rest.skip(command.len()).after_spaces();
    }
    if rest.positions().len() < "[[]]".len() {
        return rest;
    }
    let inside = rest.slice(rest.position + 2..rest.end - 2);
    let is_wrapped = rest.starts_with("[[") && rest.moved_to(inside.end).starts_with("]]");
    // The outer brackets of `[[d6]] + [[d8]]` are not a pair.
    let opens_again = |position| inside.moved_to(position).starts_with("[[");
    if is_wrapped && !inside.positions().any(opens_again) {
        inside.trimmed()
    } else {
        rest
    }
}

/// The `adv` or `dis` that ends a roll.
#[derive(Clone, Copy)]
struct Advantage<'a> {
    word: Scanner<'a>,
    keep: KeepOrDrop,
}

fn split_advantage(body: Scanner<'_>) -> (Scanner<'_>, Option<Advantage<'_>>) {
    for (spelling, keep) in ADVANTAGES {
        let start = body.end.saturating_sub(spelling.len()).max(body.position);
        let word = body.moved_to(start);
        if word.is_at_word(spelling) && word.previous() != '.' {
            let before = body.slice(body.position..start).trimmed();
            return (before, Some(Advantage { word, keep }));
        }
    }
    (body, None)
}

/// Splits the `13 (2d8 + 4)` of a stat block. The 13 is checked when the roll is computed.
fn split_stated_average(body: Scanner<'_>) -> Result<(Option<(i64, Span)>, Scanner<'_>)> {
    let mut after = body;
    if let Some(average) = after.eat_integer()?
        && after.peek() == ' '
        && is_in_brackets(after.after_spaces())
    {
        let span = after.span_from(body.position);
        return Ok((Some((average, span)), after.after_spaces()));
    }
    Ok((None, body))
}

/// Whether the text starts with a `(` that its last character closes.
fn is_in_brackets(text: Scanner<'_>) -> bool {
    if text.peek() != '(' {
        return false;
    }
    let mut depth = 0;
    for position in text.positions() {
        match text.at(position) {
            '(' => depth += 1,
            ')' if depth == 1 => return position + 1 == text.end,
            ')' => depth -= 1,
            _ => {}
        }
    }
    false
}
