//! Parses text whose command leaves one tool, such as `!r` or `[[/r`, as that tool reads it.

use super::Tool;
use super::chat::Chat;
use crate::error::{ErrorKind, Result};
use crate::notation::canonical;
use crate::notation::parser::{Findings, parse_body};
use crate::notation::problem::SyntaxProblem;
use crate::notation::rules::Context;
use crate::notation::scanner::Scanner;
use crate::notation::tree::Expr;

/// Parses `body` as `tool` does. Our own reading is taken only where the tool would ignore part of
/// the text, which a note then says, or where the tool cannot read the text at all.
pub(in crate::notation) fn parse(
    tool: Tool,
    body: Scanner<'_>,
    mut chat: Chat,
    context: &Context,
) -> Result<(Expr, Findings)> {
    chat.is_parsed_with_tool_grammar = true;
    let ours = || parse_body(body, chat, None, context);
    let (expr, mut found) = match parse_body(body, chat, Some(tool), context) {
        Ok(theirs) => theirs,
        Err(error) if matches!(error.cause(), Some(SyntaxProblem::Unwritable(_))) => {
            return Err(error);
        }
        Err(error) => {
            // An ambiguity would cite tools that the command has ruled out.
            return ours().map_err(|own| match own.kind() {
                ErrorKind::Ambiguous => error,
                _ if own.offset() < error.offset() => error,
                _ => own,
            });
        }
    };
    let Some(ignored) = found.ignored_by_tool.take() else {
        return Ok((expr, found));
    };
    let (tool, their_text) = (tool.table().name, canonical::text(&expr));
    let Ok((own_expr, mut own_found)) = ours() else {
        let note = format!("{tool} ignores `{ignored}`, so that is left out here too");
        found.notes.insert(0, note);
        return Ok((expr, found));
    };
    if canonical::text(&own_expr) != their_text {
        let note = format!("{tool} reads this as `{their_text}`: it ignores `{ignored}`");
        own_found.notes.insert(0, note);
    }
    Ok((own_expr, own_found))
}
