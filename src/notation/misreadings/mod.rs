//! Text that parses, but as something that nobody means, such as `r = 19 or 20`.
//!
//! It is refused, with the likely meanings as offers. A `for` or an arrow can lead to such a text
//! on its way through the numbers, so brackets round the number in doubt say that it is meant as
//! written. The canonical form has those brackets.

mod pools;
mod problem;
mod values;
mod walk;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use problem::{Misreading, MisreadingKind};

use super::ParsedRoll;
use super::scanner::normalised::symbols;
use super::tree::{Expr, ExprKind, Span, encloses};
#[cfg(feature = "screen")]
use crate::error::Result;
use crate::error::{Error, Offer};

/// The most parts that one changed number may put in doubt. With more, the text is refused.
#[cfg(feature = "screen")]
const MAX_BRACKETS_ADDED: usize = 16;

/// A part of a roll, or of a definition that it uses, that reads as nobody means it.
pub(super) struct Suspect {
    pub(super) span: Span,
    kind: MisreadingKind,
    /// The part whose brackets say that the text is meant as written, if it has one.
    pub(super) in_doubt: Option<Span>,
    /// Whether the part is meant as written: it has those brackets, or gets a number from a `for`.
    pub(super) is_excused: bool,
    rewrites: Vec<Rewrite>,
}

/// One thing that a suspect may mean.
struct Rewrite {
    span: Span,
    text: String,
    meaning: &'static str,
}

/// The suspects of one roll, by their place in the source.
struct Suspects<'a> {
    roll: &'a ParsedRoll,
    found: BTreeMap<(usize, usize), Suspect>,
    /// Where the groups are that have a member of several dice.
    groups_of_totals: FxHashSet<Span>,
}

/// The suspects of a roll, in the order of the source.
pub(super) fn suspects(roll: &ParsedRoll) -> Vec<Suspect> {
    let mut suspects = Suspects {
        roll,
        found: BTreeMap::new(),
        groups_of_totals: FxHashSet::default(),
    };
    walk::visit_roll(&mut suspects);
    suspects.found.into_values().collect()
}

/// The error for the first of the suspects, which are those of one statement. Each offer is that
/// statement with all of them rewritten. The statement has this text, from `start` in the source.
pub(super) fn error(first: &Suspect, others: &[Suspect], text: &str, start: usize) -> Error {
    let offer = |own: &Rewrite| {
        let mut rewrites = vec![own];
        for other in others {
            let alike = other.rewrites.iter().find(|fix| fix.meaning == own.meaning);
            let end_so_far = rewrites[rewrites.len() - 1].span.end;
            let rewrite = alike.or(other.rewrites.first());
            rewrites.extend(rewrite.filter(|rewrite| rewrite.span.start >= end_so_far));
        }
        let mut text = text.to_owned();
        for rewrite in rewrites.into_iter().rev() {
            let span = rewrite.span.start - start..rewrite.span.end - start;
            text.replace_range(span, &rewrite.text);
        }
        Offer {
            text,
            meaning: own.meaning.to_owned(),
        }
    };
    let problem = Misreading {
        kind: first.kind,
        in_doubt: first.in_doubt.clone(),
    };
    Error::from(problem)
        .at(first.span.clone())
        .with_offers(first.rewrites.iter().map(offer))
}

/// Runs `read` on a text in which an arrow has changed a number. While that fails with a
/// misreading, brackets the part in doubt and tries again.
#[cfg(feature = "screen")]
pub(crate) fn read_as_written<T>(mut text: String, read: impl Fn(&str) -> Result<T>) -> Result<T> {
    for _ in 0..MAX_BRACKETS_ADDED {
        let result = read(&text);
        let misreading = result.as_ref().err().and_then(Error::cause::<Misreading>);
        let Some(span) = misreading.and_then(|misreading| misreading.in_doubt.clone()) else {
            return result;
        };
        text.insert(span.end, ')');
        text.insert(span.start, '(');
    }
    read(&text)
}

impl Suspects<'_> {
    /// Adds `expr` as a suspect, and returns it. Brackets round `in_doubt` would excuse it.
    fn add(
        &mut self,
        expr: &Expr,
        kind: MisreadingKind,
        in_doubt: Option<&Expr>,
        rewrites: impl IntoIterator<Item = Rewrite>,
    ) -> &mut Suspect {
        let mut rewrites = Vec::from_iter(rewrites);
        // What is copied from several lines may hold a comment.
        rewrites.retain(|rewrite| !rewrite.text.contains(['\r', '\n']));
        // Avrae and Foundry add up groups, and their text is read as they read it.
        let is_tools_group = matches!(
            kind,
            MisreadingKind::GroupOfTotals | MisreadingKind::SetAsTotal
        ) && self.roll.chat.is_parsed_with_tool_grammar;
        let is_surely_no_test =
            |part| matches!(kind, MisreadingKind::ValueAsTest) && self.is_plain_value(part);
        let is_excused = in_doubt.is_some_and(|part| {
            is_tools_group
                || (self.reads_setting(part) && !is_surely_no_test(part))
                || self.is_in_brackets(&part.span)
        });
        let suspect = Suspect {
            span: expr.span.clone(),
            kind,
            in_doubt: in_doubt.map(|part| part.span.clone()),
            is_excused,
            rewrites,
        };
        let place = (expr.span.start, expr.span.end);
        self.found.insert(place, suspect);
        self.found.get_mut(&place).expect("it has been inserted")
    }

    /// The expression's text in the source.
    fn typed(&self, expr: &Expr) -> &str {
        &self.roll.source[expr.span.clone()]
    }

    /// The value of a literal, or of a knob that has a setting.
    fn number(&self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            ExprKind::Knob(name) => self.roll.context.setting(name),
            _ => expr.number(),
        }
    }

    /// Whether a `for` or a `--for` gives a number within the expression.
    fn reads_setting(&self, expr: &Expr) -> bool {
        let is_within = |span: &Span| encloses(&expr.span, span);
        let is_set_knob = |part: &Expr| part.number().is_none() && self.number(part).is_some();
        self.roll.setting_spans.iter().any(is_within) || expr.any(&is_set_knob)
    }

    /// Whether the source has brackets round `span`. A span holds its brackets in a modifier, and
    /// lies between them elsewhere.
    fn is_in_brackets(&self, span: &Span) -> bool {
        let source = &self.roll.source;
        let mut own = symbols(&source[span.clone()]);
        let own_ends = [own.next(), own.next_back()];
        let neighbours = [
            symbols(&source[..span.start]).next_back(),
            symbols(&source[span.end..]).next(),
        ];
        [own_ends, neighbours].contains(&[Some('('), Some(')')])
    }
}

impl Rewrite {
    fn of(expr: &Expr, text: String, meaning: &'static str) -> Self {
        Self {
            span: expr.span.clone(),
            text,
            meaning,
        }
    }
}
