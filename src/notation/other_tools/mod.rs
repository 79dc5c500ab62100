//! How other tools would read a roll that is accepted here.
//!
//! Each tool has rules, and each rule edits the text so that it says in our notation what that tool
//! would do. Whether the odds then differ is for the caller to find out.

mod bots;
mod foundry;
pub(super) mod limits;
mod roll20;

use super::ParsedRoll;
use super::canonical;
use super::chat::{Chat, Tool};
use super::fractions::{self, Cut};
use super::normalised::{NormalisedText, normalise};
use super::rolls::parse_body;
use super::scanner::Scanner;
use super::tree::{
    Expr, ExprKind, Faces, InfixOp, PoolExpr, PoolSource, Precedence, Span, UnaryOp,
};

/// A roll as some tool reads it.
pub(crate) struct OtherReading {
    pub(crate) tool: &'static str,
    /// What that tool does differently. There is at least one.
    pub(crate) reasons: Vec<&'static str>,
    /// `None` if the notation cannot say it.
    pub(crate) roll: Option<Expr>,
}

/// A roll for a rule to look at.
#[derive(Clone, Copy)]
struct WrittenRoll<'a> {
    expr: &'a Expr,
    /// What it was parsed from.
    text: Scanner<'a>,
    chat: Chat,
    /// Whether it uses the user's own names, and shows no sign of another tool.
    is_written_for_us: bool,
}

/// What replaces a span. `None` if the notation cannot say it.
type Edit = (Span, Option<String>);
/// Its edits are empty if it does not apply.
type Rule = fn(WrittenRoll<'_>) -> Vec<Edit>;

const KEEPS_FRACTIONS: &str = "it keeps fractions to the end";
/// The rules of a tool apply in turn, each to the result of the one before.
const RULES: [(Tool, &[(Rule, &str)]); 5] = [
    (Tool::Avrae, &[(cut_towards_zero, KEEPS_FRACTIONS)]),
    (
        Tool::Roll20,
        &[
            (roll20::highlights, "its `cs` only highlights"),
            (
                roll20::tests_of_one_die,
                "its sign tests the one die before it, and includes the number",
            ),
            (
                roll20::counts,
                "its sign counts the matches, and includes the number",
            ),
            (rounded_down_at_the_end, KEEPS_FRACTIONS),
        ],
    ),
    (
        Tool::Foundry,
        &[
            (
                foundry::limits,
                "a number before the sign limits how many dice it applies to",
            ),
            (
                foundry::modifiers_in_turn,
                "it applies modifiers in turn, so added dice are not rerolled",
            ),
            (rounded_down_at_the_end, KEEPS_FRACTIONS),
        ],
    ),
    (
        Tool::DiceMaiden,
        &[
            (
                bots::leading_sign,
                "a sign before a die means advantage or disadvantage",
            ),
            (bots::left_to_right, "it works from left to right"),
        ],
    ),
    (
        Tool::Sidekick,
        &[(
            bots::roll_before_number,
            "its `repeat` takes the roll first",
        )],
    ),
];

/// There are none for text in its canonical form, or with notation that only we have.
pub(crate) fn other_readings(roll: &ParsedRoll, canonical_text: &str) -> Vec<OtherReading> {
    let body = &roll.source[roll.body_span.clone()];
    let is_from_book = !roll.stated_averages.is_empty();
    if is_from_book || body.contains(['\r', '\n']) || roll.expr.any(&is_only_ours) {
        return Vec::new();
    }
    if !roll.chat.is_marked() && symbols_of(body).eq(symbols_of(canonical_text)) {
        return Vec::new();
    }
    let text = NormalisedText::part_of_source(body, roll.body_span.start);
    let has_names = !roll.setting_spans.is_empty()
        || roll
            .expr
            .any(&|part| matches!(part.kind, ExprKind::Knob(_)));
    let written = WrittenRoll {
        expr: &roll.expr,
        text: text.scanner(),
        chat: roll.chat,
        is_written_for_us: has_names && !roll.chat.is_marked(),
    };
    let tools = RULES
        .into_iter()
        .filter(|&(tool, _)| roll.chat.could_be(tool));
    let readings = tools.filter_map(|(tool, rules)| read_by(tool, rules, written, roll));
    readings.collect()
}

/// The text without regard to letter case or to the length of its spaces.
fn symbols_of(text: &str) -> impl Iterator<Item = char> {
    let words = text.split_whitespace();
    words.flat_map(|word| word.chars().map(normalise).chain([' ']))
}

fn is_only_ours(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Knob(_) | ExprKind::Extreme(..) | ExprKind::Rounded(..) => {
            false
        }
        ExprKind::Unary(operator, _) => *operator == UnaryOp::Not,
        ExprKind::Chain(_, rest) => rest
            .iter()
            .any(|(operator, _)| matches!(operator, InfixOp::Or | InfixOp::And | InfixOp::Modulo)),
        ExprKind::Pool(pool) => match &pool.source {
            PoolSource::Dice(dice) => !matches!(dice.faces, Faces::UpTo(_) | Faces::Fudge),
            PoolSource::Group(_) | PoolSource::Repeat(_) => false,
            _ => true,
        },
        _ => true,
    }
}

/// `None` if none of the rules changes the roll.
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
        tool: tool.name(),
        reasons: vec![reason],
        roll,
    };
    let Some(edited) = edited_text(written.text, edits) else {
        return Some(only_this_rule(None));
    };
    let text = NormalisedText::new(&edited);
    let Ok((expr, _)) = parse_body(text.scanner(), Chat::default(), &roll.context) else {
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

/// `None` if an edit has no text, or lies within another.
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
    /// The edits for all the pools of the roll. `edits_of` is also given the text of its pool.
    fn edits_of_pools<Edits: IntoIterator<Item = Edit>>(
        self,
        edits_of: impl Fn(&PoolExpr, Scanner<'a>) -> Option<Edits>,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        self.expr.for_each(&mut |part| {
            if let ExprKind::Pool(pool) = &part.kind {
                edits.extend(
                    edits_of(pool, self.text.within(&part.span))
                        .into_iter()
                        .flatten(),
                );
            }
        });
        edits
    }

    /// The text of a part, in brackets if it binds less tightly than is `needed`.
    fn typed(self, part: &Expr, needed: Precedence) -> String {
        let typed = self.text.within(&part.span).typed_rest();
        if part.precedence() < needed {
            format!("({typed})")
        } else {
            typed.to_owned()
        }
    }
}

fn cut_towards_zero(roll: WrittenRoll<'_>) -> Vec<Edit> {
    let is_function = |part: &Expr| {
        matches!(
            part.kind,
            ExprKind::Extreme(..) | ExprKind::Rounded(..) | ExprKind::Unary(UnaryOp::Abs, _)
        )
    };
    // Avrae has no functions.
    if roll.expr.any(&is_function) {
        return Vec::new();
    }
    with_fractions_kept(roll, Cut::TowardsZero)
}

/// These tools show a fraction at the end, which outcomes here cannot be.
fn rounded_down_at_the_end(roll: WrittenRoll<'_>) -> Vec<Edit> {
    with_fractions_kept(roll, Cut::Down)
}

fn with_fractions_kept(roll: WrittenRoll<'_>, cut: Cut) -> Vec<Edit> {
    if roll.is_written_for_us || !roll.expr.any(&Expr::has_slash) {
        return Vec::new();
    }
    if fractions::is_rounded_last(roll.expr, roll.text, cut) {
        return Vec::new();
    }
    let rewritten = fractions::rounded_once(roll.expr, roll.text, cut, Precedence::Block);
    vec![(roll.expr.span.clone(), rewritten)]
}
