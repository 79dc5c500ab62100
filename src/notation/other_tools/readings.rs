//! What each tool would make of a roll that we have read in our own notation.
//!
//! The caller finds out whether the odds then differ, and gives a note if they do.

use super::Tool;
use super::chat::Chat;
use super::fractions;
use super::tools::foundry;
use crate::notation::ParsedRoll;
use crate::notation::canonical;
use crate::notation::parser::{Parser, parse_body};
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::Scanner;
use crate::notation::scanner::normalised::{NormalisedText, normalise};
use crate::notation::tree::{
    Expr, ExprKind, Faces, InfixOp, PoolExpr, PoolSource, Precedence, Span, UnaryOp,
};

/// A roll as some tool reads it.
pub(crate) struct OtherReading {
    pub(crate) tool: &'static str,
    /// What the tool does differently, in words for the note. Never empty.
    pub(crate) reasons: Vec<&'static str>,
    /// The tool's reading. `None` if our notation cannot say it.
    pub(crate) roll: Option<Expr>,
}

/// A roll in our reading, with the text that it was parsed from: what a [`Rule`] looks at.
#[derive(Clone, Copy)]
pub(super) struct WrittenRoll<'a> {
    pub(super) expr: &'a Expr,
    pub(super) text: Scanner<'a>,
    pub(super) chat: Chat,
    /// Whether the roll uses a knob, and shows no sign of another tool.
    pub(super) is_written_for_us: bool,
}

/// A span of the text, and what replaces it. The replacement is `None` if our notation cannot say
/// it.
pub(super) type Edit = (Span, Option<String>);
/// Returns the edits after which the text says, in our notation, what a tool would do. There are
/// none if the rule does not apply.
pub(super) type Rule = fn(WrittenRoll<'_>) -> Vec<Edit>;

pub(super) const KEEPS_FRACTIONS: &str = "it keeps fractions to the end";
pub(super) const SIGNED_REMAINDERS: &str = "its `%` has the sign of the dividend";
/// The readings of `roll` that differ from ours, by the tools that it could be for. There are none
/// for text in its canonical form, or with notation that only we have.
pub(crate) fn other_readings(roll: &ParsedRoll, canonical_text: &str) -> Vec<OtherReading> {
    let body = &roll.source[roll.body_span.clone()];
    let is_from_book = !roll.stated_averages.is_empty();
    let spells_mod = body.to_lowercase().contains(" mod ");
    if roll.chat.is_parsed_with_tool_grammar
        || is_from_book
        || body.contains(['\r', '\n'])
        || roll.expr.any(&|part| is_only_ours(part, spells_mod))
    {
        return Vec::new();
    }
    if !roll.chat.has_tool_hint() && symbols_of(body).eq(symbols_of(canonical_text)) {
        return Vec::new();
    }
    let text = NormalisedText::part_of_source(body, roll.body_span.start);
    let is_knob = |part: &Expr| matches!(part.kind, ExprKind::Knob(_));
    let has_names = !roll.setting_spans.is_empty() || roll.expr.any(&is_knob);
    let written = WrittenRoll {
        expr: &roll.expr,
        text: text.scanner(),
        chat: roll.chat,
        is_written_for_us: has_names && !roll.chat.has_tool_hint(),
    };
    if roll.chat.can_only_be(Tool::Avrae) {
        return Vec::from_iter(read_by_avrae(written, roll));
    }
    let tools = Tool::ALL
        .into_iter()
        .filter(|&tool| roll.chat.could_be(tool));
    let readings = tools.filter_map(|tool| read_by(tool, tool.table().rules, written, roll));
    readings.chain(read_by_foundry(written, roll)).collect()
}

/// Avrae's reading of a later roll of `!r d6 vs d%`, where the command applies only to the first.
/// `None` if it is the same as ours.
fn read_by_avrae(written: WrittenRoll<'_>, roll: &ParsedRoll) -> Option<OtherReading> {
    let (expr, _) = parse_body(written.text, roll.chat, Some(Tool::Avrae), &roll.context).ok()?;
    (canonical::text(&expr) != canonical::text(written.expr)).then(|| OtherReading {
        tool: Tool::Avrae.table().name,
        reasons: vec!["to read it so, put the `!r` right before this roll"],
        roll: Some(expr),
    })
}

/// Foundry's reading. `None` unless Foundry reads all of the text, in a way that is known to differ
/// from ours.
fn read_by_foundry(written: WrittenRoll<'_>, roll: &ParsedRoll) -> Option<OtherReading> {
    if !roll.chat.could_be(Tool::Foundry) {
        return None;
    }
    let mut parser = Parser::for_body(written.text, roll.chat, &roll.context);
    let expr = match parser.parse_body(Some(Tool::Foundry)) {
        Ok(expr) => Some(expr),
        Err(error) if matches!(error.cause(), Some(SyntaxProblem::Unwritable(_))) => None,
        Err(_) => return None,
    };
    let mut reasons = parser.found.differences;
    reasons.dedup();
    reasons.retain(|&reason| match reason {
        KEEPS_FRACTIONS => expr.is_some() && !written.is_written_for_us,
        foundry::ROUNDS_COUNT_UP => !written.is_written_for_us,
        _ => true,
    });
    let differs = expr.as_ref().map(canonical::text) != Some(canonical::text(written.expr));
    (differs && parser.found.ignored_by_tool.is_none() && !reasons.is_empty()).then_some(
        OtherReading {
            tool: Tool::Foundry.table().name,
            reasons,
            roll: expr,
        },
    )
}

/// The characters of `text`, normalised, with one space after each word.
fn symbols_of(text: &str) -> impl Iterator<Item = char> {
    let words = text.split_whitespace();
    words.flat_map(|word| word.chars().map(normalise).chain([' ']))
}

/// Whether no other tool has the node `expr`. `spells_mod` says whether the text has the word
/// `mod`, which other tools write as `%`.
fn is_only_ours(expr: &Expr, spells_mod: bool) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Knob(_) | ExprKind::Extreme(..) | ExprKind::Rounded(..) => {
            false
        }
        ExprKind::Unary(operator, _) => *operator == UnaryOp::Not,
        ExprKind::Chain(..) => expr.operators().any(|operator| {
            matches!(operator, InfixOp::Or | InfixOp::And)
                || (operator == InfixOp::Modulo && spells_mod)
        }),
        ExprKind::Pool(pool) => match &pool.source {
            PoolSource::Dice(dice) => !matches!(dice.faces, Faces::UpTo(_) | Faces::Fudge),
            PoolSource::Group(_) | PoolSource::Repeat(_) => false,
            _ => true,
        },
        _ => true,
    }
}

/// Applies the `rules` of `tool` in turn, and parses each result. `None` if none changes the roll.
fn read_by(
    tool: Tool,
    rules: &[(Rule, &'static str)],
    written: WrittenRoll<'_>,
    roll: &ParsedRoll,
) -> Option<OtherReading> {
    let ((rule, reason), later_rules) = rules.split_first()?;
    let edits = rule(written);
    if edits.is_empty() {
        return read_by(tool, later_rules, written, roll);
    }
    let only_this_rule = |roll| OtherReading {
        tool: tool.table().name,
        reasons: vec![reason],
        roll,
    };
    let Some(edited) = edited_text(written.text, edits) else {
        return Some(only_this_rule(None));
    };
    let text = NormalisedText::new(&edited);
    let Ok((expr, _)) = parse_body(text.scanner(), Chat::default(), None, &roll.context) else {
        return Some(only_this_rule(None));
    };
    let rewritten = WrittenRoll {
        expr: &expr,
        text: text.scanner(),
        ..written
    };
    let later = read_by(tool, later_rules, rewritten, roll);
    if canonical::text(&expr) == canonical::text(written.expr) {
        return later;
    }
    let Some(mut reading) = later else {
        return Some(only_this_rule(Some(expr)));
    };
    reading.reasons.insert(0, reason);
    Some(reading)
}

/// `text` with the `edits` made. `None` if an edit has no replacement, or overlaps another.
fn edited_text(text: Scanner<'_>, mut edits: Vec<Edit>) -> Option<String> {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut edited = String::new();
    let mut rest = text.span_of_rest();
    for (span, replacement) in edits {
        if span.start < rest.start {
            return None;
        }
        edited += text.within(&(rest.start..span.start)).typed_rest();
        edited += &replacement?;
        rest.start = span.end;
    }
    Some(edited + text.within(&rest).typed_rest())
}

impl<'a> WrittenRoll<'a> {
    /// Collects the edits that `edits_of` returns for each pool of the roll, given the pool and its
    /// text.
    pub(super) fn edits_of_pools<Edits: IntoIterator<Item = Edit>>(
        self,
        edits_of: impl Fn(&PoolExpr, Scanner<'a>) -> Option<Edits>,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        self.expr.for_each(&mut |part| {
            if let ExprKind::Pool(pool) = &part.kind {
                let of_pool = edits_of(pool, self.text.within(&part.span));
                edits.extend(of_pool.into_iter().flatten());
            }
        });
        edits
    }

    /// The typed text of `part`, in brackets if it binds less tightly than is `needed`.
    pub(super) fn typed(self, part: &Expr, needed: Precedence) -> String {
        let typed = self.text.within(&part.span).typed_rest();
        part.precedence().as_operand(typed, needed)
    }
}

/// The edit that gives the whole roll the divisions and remainders of `tool`, if they may differ
/// from ours.
pub(super) fn with_arithmetic_of(roll: WrittenRoll<'_>, tool: Tool) -> Vec<Edit> {
    let cut = tool.table().final_rounding;
    if roll.is_written_for_us || !fractions::may_differ(roll.expr, roll.text, tool, cut) {
        return Vec::new();
    }
    let rewritten = fractions::as_in_tool(roll.expr, roll.text, tool, cut);
    // A division in a `repeat` or in a modifier is likelier to be ours than any tool's.
    if rewritten.is_none() && roll.expr.any(&fractions::is_pool_with_division) {
        return Vec::new();
    }
    vec![(roll.expr.span.clone(), rewritten)]
}
