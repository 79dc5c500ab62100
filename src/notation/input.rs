//! What surrounds the rolls of an input: `vs`, labels, chat commands, `adv` and a stated average.

use std::sync::Arc;

use super::ParsedRoll;
use super::parser::{ADVANTAGES, Constants, Parser};
use super::scanner::{END, Scanner, Text};
use super::text::printable;
use super::tree::KeepOrDrop;
use crate::error::{Error, Offer, Result};
use crate::notation::problem::SyntaxProblem;

pub(crate) const MOST_ROLLS: usize = 1000;
const LONGEST_ROLL: usize = 4096;
const MOST_OFFERS: usize = 4;
/// How many offers may be parsed to check them.
const MOST_TRIALS: usize = 64;

/// One roll, or several joined by `vs`.
pub(crate) fn parse(input: &str, constants: &Constants) -> Result<Vec<ParsedRoll>> {
    rolls(input, constants).map_err(|error| {
        let mut offers = working(error.offers(), constants, &mut MOST_TRIALS.clone());
        offers.dedup_by(|a, b| a.text == b.text);
        error.with_offers(offers.into_iter().take(MOST_OFFERS))
    })
}

/// The offers that parse. One that meets a further ambiguity gives way to the offers for that.
fn working(offers: &[Offer], constants: &Constants, trials: &mut usize) -> Vec<Offer> {
    let mut kept = Vec::new();
    for offer in offers {
        let Some(left) = trials.checked_sub(1) else {
            break;
        };
        *trials = left;
        match rolls(&offer.text, constants) {
            Ok(_) => kept.push(Offer {
                text: printable(&offer.text).trim().to_owned(),
                meaning: offer.meaning.clone(),
            }),
            Err(error) if error.kind() == crate::ErrorKind::Ambiguous => {
                let further = error.offers();
                let alike = further
                    .iter()
                    .position(|further| further.meaning == offer.meaning);
                let both = |further: Offer| match alike {
                    Some(_) => further,
                    None => Offer {
                        meaning: format!("{}; {}", offer.meaning, further.meaning),
                        ..further
                    },
                };
                kept.extend(
                    working(
                        alike.map_or(further, |alike| &further[alike..=alike]),
                        constants,
                        trials,
                    )
                    .into_iter()
                    .map(both),
                );
            }
            Err(_) => {}
        }
    }
    kept
}

fn rolls(input: &str, constants: &Constants) -> Result<Vec<ParsedRoll>> {
    let (text, source) = (Text::new(input), Arc::<str>::from(input));
    let whole = text.scanner().trimmed();
    let hash = (whole.position + 1..whole.end)
        .find(|&position| whole.at(position) == '#' && whole.at(position - 1) == ' ');
    let last_label = hash.map(|hash| whole.over(hash + 1..whole.end));
    if let Some(label) =
        last_label.filter(|label| label.typed(label.position..label.end).contains('\n'))
    {
        return Err(
            Error::from(SyntaxProblem::SeveralRolls).at(label.span(label.position..label.end))
        );
    }
    let pieces = split_at_vs(unwrapped(
        whole.over(whole.position..hash.unwrap_or(whole.end)),
    ));
    if pieces.len() > MOST_ROLLS {
        return Err(SyntaxProblem::TooManyRolls(MOST_ROLLS).into());
    }
    let last = pieces.len() - 1;
    let roll = |(index, piece)| {
        roll(
            piece,
            last_label.filter(|_| index == last),
            constants,
            &source,
        )
    };
    let mut rolls: Vec<_> = pieces
        .into_iter()
        .enumerate()
        .map(roll)
        .collect::<Result<_>>()?;
    if let [only] = &mut rolls[..] {
        only.span = whole.span(whole.position..whole.end);
    }
    Ok(rolls)
}

fn split_at_vs(whole: Scanner<'_>) -> Vec<Scanner<'_>> {
    let (mut pieces, mut start, mut in_remark) = (Vec::new(), whole.position, false);
    for position in whole.position..whole.end {
        in_remark = whole.at(position) == '[' || (in_remark && whole.at(position) != ']');
        if !in_remark && whole.over(position..whole.end).is_at_word("vs") {
            pieces.push(whole.over(start..position));
            start = position + if whole.at(position + 2) == '.' { 3 } else { 2 };
        }
    }
    pieces.push(whole.over(start..whole.end));
    pieces
}

/// Without a chat command, or double square brackets round all of it.
fn unwrapped(scanner: Scanner<'_>) -> Scanner<'_> {
    let mut inner = scanner.trimmed();
    let _ = ["/roll ", "/r ", "!roll ", "!r ", "output "]
        .iter()
        .any(|command| inner.eat(command));
    inner = inner.after_spaces();
    let has_at = |position: usize, brackets| inner.over(position..inner.end).starts_with(brackets);
    let is_wrapped =
        inner.starts_with("[[") && inner.end >= inner.position + 4 && has_at(inner.end - 2, "]]");
    if is_wrapped && !(inner.position + 2..inner.end).any(|position| has_at(position, "[[")) {
        return inner.over(inner.position + 2..inner.end - 2).trimmed();
    }
    inner
}

fn roll(
    piece: Scanner<'_>,
    last_label: Option<Scanner<'_>>,
    constants: &Constants,
    source: &Arc<str>,
) -> Result<ParsedRoll> {
    let piece = unwrapped(piece);
    let extent = piece.span(piece.position..last_label.unwrap_or(piece).end);
    if extent.len() > LONGEST_ROLL {
        return Err(SyntaxProblem::TextTooLong(LONGEST_ROLL).into());
    }
    let colon = (piece.position..piece.end)
        .find(|&position| ":()[]{}=;".contains(piece.at(position)))
        .filter(|&at| piece.at(at) == ':');
    let labels = colon
        .map(|colon| piece.over(piece.position..colon))
        .into_iter()
        .chain(last_label)
        .map(Scanner::trimmed);
    let labels = labels
        .filter(|label| !label.is_done())
        .map(|label| printable(label.typed(label.position..label.end)));
    let label = labels.reduce(|first, last| format!("{first} ({last})"));

    let body = colon.map_or(piece, |colon| unwrapped(piece.over(colon + 1..piece.end)));
    let (body, advantage) = without_advantage(body);
    if body.is_done() {
        return Err(body.error(SyntaxProblem::Empty, body.position));
    }
    let (body, stated_average) = without_average(body)?;
    let mut parser = Parser::new(body, constants, advantage.map(|(select, _)| select));
    let expr = parser.whole()?;
    if let Some((_, word)) = advantage.filter(|_| parser.plain_d20s != 1) {
        return Err(Error::from(SyntaxProblem::Advantage(word.word()))
            .at(word.span(word.position..word.end)));
    }
    Ok(ParsedRoll {
        label,
        expr,
        notes: parser.notes,
        stated_average,
        source: source.clone(),
        span: extent,
        last_face_spans: parser.last_face_spans,
    })
}

fn without_advantage(body: Scanner<'_>) -> (Scanner<'_>, Option<(KeepOrDrop, Scanner<'_>)>) {
    for (word, select) in ADVANTAGES {
        let last = body.over(body.end.saturating_sub(word.len()).max(body.position)..body.end);
        if last.is_at_word(word) {
            return (
                body.over(body.position..last.position).trimmed(),
                Some((select, last)),
            );
        }
    }
    (body, None)
}

/// Stat blocks write `13 (2d8 + 4)`. Whether 13 is the average is checked when the roll is computed.
fn without_average(body: Scanner<'_>) -> Result<(Scanner<'_>, Option<(i64, super::tree::Span)>)> {
    let mut after = body;
    let (number, bracket) = (after.integer()?, after.after_spaces());
    let mut depths = (bracket.position..body.end).scan(0, |depth, position| {
        *depth += i32::from(body.at(position) == '(') - i32::from(body.at(position) == ')');
        Some(*depth)
    });
    let closes_at = depths
        .position(|depth| depth == 0)
        .map(|distance| bracket.position + distance + 1);
    Ok(match number {
        Some(number)
            if after.peek() == ' ' && bracket.peek() == '(' && closes_at == Some(body.end) =>
        {
            (bracket, Some((number, after.span_from(body.position))))
        }
        _ => (body, None),
    })
}

/// A name for a constant, in the form that the parser looks up.
pub(crate) fn name(typed: &str) -> Result<String> {
    let text = Text::new(typed);
    let mut parser = Parser::new(text.scanner().trimmed(), &[], None);
    let name = parser.new_name()?;
    if parser.scanner.is_done() {
        Ok(name)
    } else {
        Err(SyntaxProblem::LeftOver(printable(typed)).into())
    }
}

/// Whether a name stands anywhere in the input.
pub(crate) fn mentions(input: &str, name: &str) -> bool {
    let text = Text::new(input);
    let whole = text.scanner();
    (0..whole.end).any(|position| whole.over(position..whole.end).is_at_word(name))
}

/// Whether a line of a file is to be skipped.
pub(crate) fn is_blank_or_comment(line: &str) -> bool {
    matches!(Text::new(line).scanner().after_spaces().peek(), '#' | END)
}
