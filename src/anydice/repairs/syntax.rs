//! What a text that does not parse may have meant, the likeliest first.

use super::{MAX_ATTEMPTS, Repair};
use crate::anydice::ProgramProblem;
use crate::anydice::builtins::ProgramBuiltin;
use crate::anydice::lexer::{Token, TokenKind, tokens};
use crate::text::{Span, line_spans, whole_lines};

const CLOSE_BRACKET: &str = "close the bracket";

/// The repairs to try for `problem`, which is at `span`.
pub(super) fn repairs(source: &str, problem: &ProgramProblem, span: Span) -> Vec<Repair> {
    let tokens = tokens(source);
    let index = tokens.partition_point(|token| token.span.start < span.start);
    let line_end = whole_lines(source, span.start..span.start).end;
    match problem {
        ProgramProblem::CapitalKeyword(keyword) => {
            vec![Repair::replacing(span, keyword, "in small letters")]
        }
        ProgramProblem::BareWord(_) => as_call(&tokens[index..], line_end),
        ProgramProblem::UnknownFunction(_) => as_inner_call(source, &tokens[index..], span.end),
        ProgramProblem::ElseWithoutIf => vec![Repair::inserting(span.start, "} ", CLOSE_BRACKET)],
        ProgramProblem::BracketsAsGrouping => Vec::from_iter(as_group(source, span)),
        ProgramProblem::UnclosedBracket {
            opening,
            noticed_at,
        } => closing(source, &tokens, index, *opening, *noticed_at),
        ProgramProblem::UnclosedText => vec![Repair::inserting(line_end, "\"", "close the quotes")],
        ProgramProblem::ForeignComment => vec![as_comment(source, span.start..line_end)],
        ProgramProblem::Expected(wanted) if index > 0 && index < tokens.len() => {
            Vec::from_iter(misspelled(source, &tokens[index - 1].span, span, wanted))
        }
        _ => Vec::new(),
    }
}

/// Each backslash that may start a comment that is left open, with its repair.
pub(super) fn for_unclosed_comment(source: &str) -> Vec<(Span, Repair)> {
    let mut kinds = tokens(source).into_iter().map(|token| token.kind);
    if !kinds.any(|kind| kind == TokenKind::UnclosedComment) {
        return Vec::new();
    }
    let candidate = |line: Span| {
        let text = &source[line.clone()];
        let last = line.start + text.rfind('\\')?;
        let is_open = text.matches('\\').count() % 2 == 1;
        let repair = Repair::inserting(line.end, " \\", "close the comment");
        is_open.then_some((last..last + 1, repair))
    };
    line_spans(source)
        .filter_map(candidate)
        .take(MAX_ATTEMPTS)
        .collect()
}

/// Repairs that put brackets from the first token to each later one up to `end`, shortest first.
fn as_call(tokens: &[Token], end: usize) -> Vec<Repair> {
    let candidates = tokens.windows(2).take_while(|pair| pair[0].span.end <= end);
    let ends_value = |pair: &&[Token]| {
        let is_open = matches!(pair[0].kind, TokenKind::Symbol(last) if !")]}".contains(last));
        !is_open && !matches!(pair[1].kind, TokenKind::Symbol('d' | '@'))
    };
    let start = tokens[0].span.start;
    let repair = |pair: &[Token]| Repair {
        edits: vec![
            (start..start, "[".to_owned()),
            (pair[0].span.end..pair[0].span.end, "]".to_owned()),
        ],
        meaning: "call it in brackets",
    };
    candidates
        .filter(ends_value)
        .take(MAX_ATTEMPTS)
        .map(repair)
        .collect()
}

/// Repairs that add the missing brackets of a built-in inside the call that ends at `end`.
fn as_inner_call(source: &str, tokens: &[Token], end: usize) -> Vec<Repair> {
    let starts_builtin = |&index: &usize| {
        let word = &source[tokens[index].span.clone()];
        tokens[index - 1].kind != TokenKind::Symbol('[')
            && ProgramBuiltin::signatures().any(|words| words.split(' ').next() == Some(word))
    };
    // The first two tokens are its own bracket and its own first word.
    let inner = (2..tokens.len()).take_while(|&index| tokens[index].span.end < end);
    inner
        .filter(starts_builtin)
        .flat_map(|index| as_call(&tokens[index..], end - 1))
        .take(MAX_ATTEMPTS)
        .collect()
}

/// The repair that turns the square brackets of `call` into round ones.
fn as_group(source: &str, call: Span) -> Option<Repair> {
    let opening = call.start + source[call.clone()].find('[')?;
    let closing = call.start + source[call].rfind(']')?;
    Some(Repair {
        edits: vec![
            (opening..opening + 1, "(".to_owned()),
            (closing..closing + 1, ")".to_owned()),
        ],
        meaning: "group with round brackets",
    })
}

/// Repairs that close the bracket at `tokens[index]`, whose end was expected at `noticed_at`.
fn closing(
    source: &str,
    tokens: &[Token],
    index: usize,
    opening: char,
    noticed_at: usize,
) -> Vec<Repair> {
    let text_of = |token: &Token| &source[token.span.clone()];
    let closer = match opening {
        '(' => ")",
        '[' => "]",
        _ => "}",
    };
    let mut repairs = Vec::new();
    // A function that is left open swallows the statements that no function can hold.
    let before = tokens[..index].iter().rev().map(text_of);
    let mut head = before.take_while(|text| !matches!(*text, "{" | "}"));
    if opening == '{' && head.any(|text| text == "function") {
        let is_end =
            |pair: &&[Token]| matches!(text_of(&pair[1]), "output" | "function" | "set" | "loop");
        let ends = tokens[index..].windows(2).filter(is_end);
        let repair = |pair: &[Token]| Repair::inserting(pair[0].span.end, " }", CLOSE_BRACKET);
        // A loop may be the function's own, so those come last.
        let is_loop = |pair: &&[Token]| text_of(&pair[1]) == "loop";
        let loops = Vec::from_iter(ends.clone().take_while(is_loop));
        repairs.extend(ends.clone().nth(loops.len()).map(repair));
        repairs.extend(loops.into_iter().rev().map(repair));
    }
    repairs.push(Repair::inserting(noticed_at, closer, CLOSE_BRACKET));
    // A call within it may have taken its bracket, and the words after its own end.
    if opening == '[' {
        let inner = tokens[index..]
            .windows(2)
            .take_while(|pair| pair[1].span.end <= noticed_at);
        let before_word = inner.filter(|pair| pair[1].kind == TokenKind::Word);
        let repair = |pair: &[Token]| Repair::inserting(pair[0].span.end, closer, CLOSE_BRACKET);
        repairs.extend(before_word.take(MAX_ATTEMPTS).map(repair));
    }
    repairs
}

/// Rewrites `rest_of_line`, which starts with `//`, `/*` or `#`, as an AnyDice comment.
fn as_comment(source: &str, rest_of_line: Span) -> Repair {
    let rest = &source[rest_of_line.start..];
    let (text, span) = match rest
        .strip_prefix("/*")
        .and_then(|inner| inner.split_once("*/"))
    {
        Some((inner, _)) => (
            inner,
            rest_of_line.start..rest_of_line.start + inner.len() + 4,
        ),
        None => (
            source[rest_of_line.clone()].trim_start_matches(['/', '#']),
            rest_of_line,
        ),
    };
    let comment = format!("\\ {} \\", text.trim());
    Repair::replacing(span, &comment, "a comment between backslashes")
}

/// Repairs `3D6`, a missing colon or a doubled operator, at `found`, where `wanted` should be.
fn misspelled(source: &str, previous: &Span, found: Span, wanted: &str) -> Option<Repair> {
    let previous_text = &source[previous.clone()];
    let found_text = &source[found.clone()];
    let is_before_faces =
        found_text.starts_with(|first: char| first.is_ascii_digit() || first == '{');
    if previous_text.ends_with('D') && previous.end == found.start && is_before_faces {
        return Some(Repair::replacing(
            previous.end - 1..previous.end,
            "d",
            "in small letters",
        ));
    }
    if wanted.starts_with("`:`") {
        let end = if found_text == "=" {
            found.end
        } else {
            previous.end
        };
        return Some(Repair::replacing(previous.end..end, ":", "with a colon"));
    }
    let is_doubled = previous_text == found_text && matches!(found_text, "=" | "&" | "|");
    is_doubled.then(|| Repair::replacing(found, "", "the operator is one sign"))
}
