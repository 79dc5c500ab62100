//! What surrounds the rolls of an input: `vs`, labels, chat commands, `adv` and a stated average.

use std::sync::Arc;

use super::parser::{ADVANTAGES, Constants, Parser};
use super::problem::SyntaxProblem;
use super::scanner::{END, NormalisedText, Scanner};
use super::text::printable;
use super::tree::{KeepOrDrop, Span};
use super::{ParsedRoll, offers};
use crate::error::{Error, Result};

pub(crate) const MAX_ROLLS: usize = 1000;
/// In bytes, with the label.
const MAX_ROLL_BYTES: usize = 4096;
/// What other tools put before a roll.
const COMMANDS: [&str; 5] = ["/roll ", "/r ", "!roll ", "!r ", "output "];

/// Parses one roll, or several joined by `vs`. Every offer of an error parses.
pub(crate) fn parse(input: &str, constants: &Constants) -> Result<Vec<ParsedRoll>> {
    parse_rolls(input, constants)
        .map_err(|error| offers::keep_valid(error, |text| parse_rolls(text, constants).map(drop)))
}

/// Parses the name of a constant, into the form that the parser looks up.
pub(crate) fn parse_name(typed: &str) -> Result<String> {
    let text = NormalisedText::new(typed);
    let mut parser = Parser::new(text.scanner().trimmed(), &[], None);
    let name = parser.new_name()?;
    if !parser.scanner.is_at_end() {
        return Err(SyntaxProblem::LeftOver(printable(typed)).into());
    }
    Ok(name)
}

/// Whether the name appears anywhere in the input, as a whole word.
pub(crate) fn mentions(input: &str, name: &str) -> bool {
    let text = NormalisedText::new(input);
    let whole = text.scanner();
    whole
        .positions()
        .any(|position| whole.moved_to(position).is_at_word(name))
}

/// Whether a line of a file is to be skipped.
pub(crate) fn is_blank_or_comment(line: &str) -> bool {
    let text = NormalisedText::new(line);
    matches!(text.scanner().after_spaces().peek(), '#' | END)
}

fn parse_rolls(input: &str, constants: &Constants) -> Result<Vec<ParsedRoll>> {
    let text = NormalisedText::new(input);
    let whole = text.scanner().trimmed();
    let (unlabelled, trailing_label) = split_trailing_label(whole)?;
    let pieces = split_at_vs(strip_command(unlabelled));
    if pieces.len() > MAX_ROLLS {
        return Err(SyntaxProblem::TooManyRolls(MAX_ROLLS).into());
    }
    let source = Arc::from(input);
    let mut rolls = Vec::new();
    for (index, &piece) in pieces.iter().enumerate() {
        let is_last = index + 1 == pieces.len();
        let trailing_label = trailing_label.filter(|_| is_last);
        rolls.push(parse_roll(piece, trailing_label, constants, &source)?);
    }
    if let [only] = &mut rolls[..] {
        only.span = whole.span_of_rest();
    }
    Ok(rolls)
}

fn parse_roll(
    piece: Scanner<'_>,
    trailing_label: Option<Scanner<'_>>,
    constants: &Constants,
    source: &Arc<str>,
) -> Result<ParsedRoll> {
    let piece = strip_command(piece);
    let span = piece.span(piece.position..trailing_label.unwrap_or(piece).end);
    if span.len() > MAX_ROLL_BYTES {
        return Err(SyntaxProblem::TextTooLong(MAX_ROLL_BYTES).into());
    }
    let (leading_label, body) = split_leading_label(piece);
    let (body, advantage) = split_advantage(body);
    if body.is_at_end() {
        return Err(body.error(SyntaxProblem::Empty, body.position));
    }
    let (stated_average, body) = split_stated_average(body)?;

    let mut parser = Parser::new(body, constants, advantage.map(|advantage| advantage.keep));
    let expr = parser.parse_to_end()?;
    if let Some(Advantage { word, .. }) = advantage
        && parser.plain_d20s != 1
    {
        return Err(Error::from(SyntaxProblem::Advantage(word.word())).at(word.span_of_rest()));
    }
    Ok(ParsedRoll {
        expr,
        label: join_labels(leading_label, trailing_label),
        notes: parser.notes,
        stated_average,
        source: Arc::clone(source),
        span,
        last_face_spans: parser.last_face_spans,
    })
}

/// Splits `d12 # Axe`. The label runs to the end of the input, and must be on one line.
fn split_trailing_label(whole: Scanner<'_>) -> Result<(Scanner<'_>, Option<Scanner<'_>>)> {
    let is_before_hash = |&position: &usize| whole.moved_to(position).starts_with(" #");
    let Some(space) = whole.positions().find(is_before_hash) else {
        return Ok((whole, None));
    };
    let hash = space + 1;
    let label = whole.moved_to(hash + 1);
    if label.typed_rest().contains('\n') {
        return Err(Error::from(SyntaxProblem::SeveralRolls).at(label.span_of_rest()));
    }
    Ok((whole.slice(whole.position..hash), Some(label)))
}

/// Splits `Axe: d12`. A colon after a bracket, `=` or `;` belongs to the roll.
fn split_leading_label(piece: Scanner<'_>) -> (Option<Scanner<'_>>, Scanner<'_>) {
    match piece.find(|character| ":()[]{}=;".contains(character)) {
        Some(colon) if piece.at(colon) == ':' => {
            let label = piece.slice(piece.position..colon);
            (Some(label), strip_command(piece.moved_to(colon + 1)))
        }
        _ => (None, piece),
    }
}

/// The label of `Axe: d12 # cursed` is `Axe (cursed)`.
fn join_labels(leading: Option<Scanner<'_>>, trailing: Option<Scanner<'_>>) -> Option<String> {
    leading
        .into_iter()
        .chain(trailing)
        .map(Scanner::trimmed)
        .filter(|label| !label.is_at_end())
        .map(|label| printable(label.typed_rest()))
        .reduce(|leading, trailing| format!("{leading} ({trailing})"))
}

/// Splits at each `vs` or `vs.` that is not in a remark.
fn split_at_vs(whole: Scanner<'_>) -> Vec<Scanner<'_>> {
    let mut pieces = Vec::new();
    let mut start = whole.position;
    let mut is_in_remark = false;
    for position in whole.positions() {
        let mut here = whole.moved_to(position);
        match here.peek() {
            '[' => is_in_remark = true,
            ']' => is_in_remark = false,
            _ if !is_in_remark && here.is_at_word("vs") => {
                pieces.push(whole.slice(start..position));
                here.eat("vs");
                here.eat(".");
                start = here.position;
            }
            _ => {}
        }
    }
    pieces.push(whole.moved_to(start));
    pieces
}

/// Removes a chat command, and double square brackets round all the rest.
fn strip_command(scanner: Scanner<'_>) -> Scanner<'_> {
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
        if word.is_at_word(spelling) {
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
