//! What can be told about a text even if it does not parse.

#[cfg(feature = "screen")]
use super::lexer::{TokenKind, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    None,
    /// The text has the word `output`, which the notation also takes before a roll.
    OnlyOutput,
    /// The text has syntax that only AnyDice has.
    Clear,
}

/// How much a text looks like a program.
pub(crate) fn likeness(source: &str) -> Likeness {
    let mut has_output = false;
    let mut has_sign_of_program = false;
    // In the notation a line that starts with `#` is a comment, which may say anything.
    let lines = source.split(['\r', '\n']).map(str::trim);
    for line in lines.filter(|line| !line.starts_with('#')) {
        let line = line.to_lowercase();
        let words = Vec::from_iter(line.split(|next: char| !next.is_alphabetic() && next != '_'));
        let starts_with = |keyword: &str, next: char| {
            let rest = line.strip_prefix(keyword);
            rest.is_some_and(|rest| rest.trim_start().starts_with(next))
        };
        let has_block = line.contains('{');
        let is_definition = starts_with("function", ':') && has_block;
        let is_loop = words[0] == "loop" && words.contains(&"over");
        if is_definition || is_loop || starts_with("set", '"') {
            return Likeness::Clear;
        }
        let is_output = words.contains(&"output") && !starts_with("output", ':');
        has_output |= is_output;
        has_sign_of_program |= line.contains(['\\', '@'])
            || starts_with("function", ':')
            || (words[0] == "if" && has_block)
            || (is_output && (words.contains(&"named") || line.contains('[')));
    }
    match (has_output, has_sign_of_program) {
        (false, _) => Likeness::None,
        (true, false) => Likeness::OnlyOutput,
        (true, true) => Likeness::Clear,
    }
}

/// Whether `source` has a variable called `name`, in any letter case.
#[cfg(feature = "screen")]
pub(crate) fn mentions_variable(source: &str, name: &str) -> bool {
    tokens(source).into_iter().any(|token| {
        token.kind == TokenKind::Variable && source[token.span].eq_ignore_ascii_case(name)
    })
}

/// The comments before the first statement, with their backslashes.
#[cfg(feature = "screen")]
pub(crate) fn opening_comment(source: &str) -> &str {
    &source[..tokens(source)[0].span.start]
}
