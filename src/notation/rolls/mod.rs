//! Parses a statement of rolls. It handles what surrounds the notation: `vs`, `want`, `for`,
//! labels and chat commands.

pub(crate) mod labels;

use std::sync::Arc;

use super::kinds::KindProblem;
use super::other_tools::Tool;
use super::other_tools::chat::Chat;
use super::other_tools::marked;
use super::other_tools::pasted::prose;
use super::parser::{parse_body, starts_dice, with_any_want};
use super::problem::{SheetProblem, SyntaxProblem, UnknownWord};
use super::rules::Context;
use super::scanner::Scanner;
use super::statements::{check_length, is_at_for_clause};
use super::{ParsedRoll, notes};
use crate::error::{Error, Offer, Result};

pub(crate) const MAX_ROLLS: usize = 1000;

/// A statement such as `Axe: d12 vs (n)d6 for n in 1..3 # Clubs`, in its parts.
pub(super) struct RollStatement<'a> {
    whole: Scanner<'a>,
    rolls: Scanner<'a>,
    pub(super) for_clause: Option<Scanner<'a>>,
    trailing_label: Option<Scanner<'a>>,
}

impl<'a> RollStatement<'a> {
    /// Splits off the `for` clause and the label after ` #`. `may_have_clause` is false where `for`
    /// is the name of a knob.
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

    /// The offset in the source at which the `for` is, or else could be added.
    #[cfg(feature = "screen")]
    pub(super) fn place_of_for(&self) -> usize {
        match self.for_clause {
            Some(clause) => clause.span_of_rest().start,
            None => self.rolls.trimmed().span_of_rest().end,
        }
    }

    /// Parses the rolls between the `vs`, with the settings of `context` in place of their
    /// names.
    pub(super) fn parse(&self, context: &Context, source: &Arc<str>) -> Result<Vec<ParsedRoll>> {
        let mut chat = Chat::default();
        let mut pieces = split_at_vs(chat.strip(self.rolls));
        let unsplit = || self.parse_pieces(&[self.rolls], chat, context, source);
        if pieces.len() == 1 {
            return unsplit();
        }
        if Chat::tool_marked_in(self.rolls) != Some(Tool::Avrae) {
            // Only the unsplit text shows that the `vs` of `d20 vs AC 15` belongs to a test.
            let is_test = |error: &Error| matches!(error.cause(), Some(SyntaxProblem::WordedTest));
            let rolls = self.parse_pieces(&pieces, chat, context, source);
            return rolls.map_err(|error| unsplit().err().filter(is_test).unwrap_or(error));
        }
        // The command belongs to the first roll, and a `vs` may also be a word of its comment.
        pieces[0].position = self.rolls.position;
        self.parse_pieces(&pieces, chat, context, source)
            .or_else(|error| unsplit().map_err(|_| error))
    }

    /// Parses each of the `pieces` as one roll. The last gets the label after ` #`.
    fn parse_pieces(
        &self,
        pieces: &[Scanner<'_>],
        chat: Chat,
        context: &Context,
        source: &Arc<str>,
    ) -> Result<Vec<ParsedRoll>> {
        if pieces.len() > MAX_ROLLS {
            return Err(SyntaxProblem::TooManyRolls(MAX_ROLLS).into());
        }
        let mut rolls = Vec::new();
        for (index, &piece) in pieces.iter().enumerate() {
            let is_last = index + 1 == pieces.len();
            let trailing_label = self.trailing_label.filter(|_| is_last);
            let parse = |text| self.parse_roll(text, trailing_label, chat, context, source);
            rolls.push(with_any_want(piece, parse)?);
        }
        match &mut rolls[..] {
            [only] => only.span = self.whole.span_of_rest(),
            [roll, rival] => notes::check_contest(roll, rival),
            _ => {}
        }
        Ok(rolls)
    }

    /// Parses one roll with its leading label and its command. `chat` is what the statement's own
    /// command tells.
    fn parse_roll(
        &self,
        piece: Scanner<'_>,
        trailing_label: Option<Scanner<'_>>,
        mut chat: Chat,
        context: &Context,
        source: &Arc<str>,
    ) -> Result<ParsedRoll> {
        let with_command = piece.trimmed();
        let piece = chat.strip(piece);
        let mut with_label = piece.slice(piece.position..trailing_label.unwrap_or(piece).end);
        check_length(with_label)?;
        let (leading_label, after_label) = split_leading_label(with_command, piece);
        let body = chat.strip(after_label);
        let tool = Chat::tool_marked_in(after_label);
        // Without its command the text would mean something else, so an edit replaces both.
        let replaceable = if tool.is_some() { after_label } else { body };
        with_label.position = with_label.position.min(replaceable.position);
        with_label.end = with_label.end.max(replaceable.end);
        let parsed = match tool {
            Some(tool) => marked::parse(tool, body, chat, context),
            None => parse_body(body, chat, None, context),
        };
        let (expr, found) = parsed
            .map_err(|error| self.as_error_about_label(error, leading_label, piece))
            .map_err(|error| prose::as_error_about_prose(error, piece))?;
        for average in &found.stated_averages {
            let shape = &context.for_roll(&average.roll)?.kinds.shape;
            if !shape.is_number() {
                let problem = KindProblem::NoAverage(shape.plural());
                return Err(Error::from(problem).at(average.span.clone()));
            }
        }
        Ok(ParsedRoll {
            context: context.for_roll(&expr)?,
            notes: notes::of_roll(&expr, found.notes, &context.rules),
            expr,
            want: None,
            label: labels::join(leading_label, trailing_label).or(found.inline_label),
            stated_averages: found.stated_averages,
            chat: found.chat,
            source: Arc::clone(source),
            span: with_label.span_of_rest(),
            body_span: replaceable.span_of_rest(),
            statement_span: self.whole.span_of_rest(),
            faces_spans: found.faces_spans,
            last_face_spans: found.last_face_spans,
            setting_spans: found.setting_spans,
            in_doubt: Default::default(),
        })
    }

    /// Replaces an error about an unknown name, if the real fault is with a label: the `label` is a
    /// `for` clause, as in `for n in 1..3: (n)d6`, or `piece` starts with text that cannot be a
    /// label, as in `Worm vs Dwarf: d6`.
    fn as_error_about_label(
        &self,
        error: Error,
        label: Option<Scanner<'_>>,
        piece: Scanner<'_>,
    ) -> Error {
        let is_unknown_name = matches!(
            error.cause(),
            Some(UnknownWord::Name(_) | UnknownWord::Misspelled { .. })
        );
        if !is_unknown_name {
            return error;
        }
        let rest = self.whole.moved_to(piece.position);
        let mut outside_brackets = rest.outermost_positions();
        let colon = outside_brackets.find(|&position| rest.at(position) == ':');
        match (label, colon) {
            (Some(label), _) if is_at_for_clause(label) => {
                label.error_at_token(SheetProblem::ForBeforeRoll)
            }
            (None, Some(colon)) if error.offset() == Some(piece.span_of_rest().start) => piece
                .error_at_token(UnknownWord::Label)
                .with_offers(offer_label_after_roll(rest, colon)),
            _ => error,
        }
    }
}

/// Offers `d6 # Worm vs Dwarf` for `Worm vs Dwarf: d6`.
fn offer_label_after_roll(text: Scanner<'_>, colon: usize) -> Option<Offer> {
    let label = text.slice(text.position..colon).trimmed().typed_rest();
    let roll = text.moved_to(colon + 1).trimmed();
    let is_one_roll = split_at_vs(roll).len() == 1 && roll.split_at_hash().1.is_none();
    let moved = format!("{} # {label}", roll.typed_rest());
    is_one_roll.then(|| text.offer(text.positions(), moved, "with the label after it"))
}

/// The position of the first `for` that starts a clause and is in no label. `None` also if a `let`
/// binds the name `for`.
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

/// Splits a roll into its leading label, if any, and the rest with its chat command. `with_command`
/// is the whole roll, and `piece` is the roll without a command at its start.
fn split_leading_label<'a>(
    with_command: Scanner<'a>,
    piece: Scanner<'a>,
) -> (Option<Scanner<'a>>, Scanner<'a>) {
    // In Avrae, a colon after the roll is in its comment.
    let after_digits = piece.skip(piece.count_digits());
    let starts_with_roll = starts_dice(after_digits) || !after_digits.peek().is_alphabetic();
    let is_comment = || starts_with_roll && Chat::tool_marked_in(with_command) == Some(Tool::Avrae);
    match labels::colon_after_label(piece).filter(|_| !is_comment()) {
        Some(colon) => {
            let label = piece.slice(piece.position..colon);
            (Some(label), piece.moved_to(colon + 1).trimmed())
        }
        None => (None, with_command),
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
