//! Corrections for the common slips. Each is tried before it is offered.

mod if_on_dice;
mod syntax;

use std::sync::Arc;

use super::{Program, ProgramProblem, list_outputs};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Offer, Result};
use crate::text::{Span, line_index, printable, whole_lines};

/// The most texts, and below the most bytes and work, that are tried for one error.
const MAX_ATTEMPTS: usize = 100;
const MAX_TRIED_BYTES: usize = 4 << 20;
const MAX_WORK_OF_ATTEMPT: u64 = 3_000_000;
/// How many slips one offer may mend.
const MAX_SLIPS: usize = 8;

struct Repair {
    /// Each span with its replacement. They ascend, and do not overlap.
    edits: Vec<(Span, String)>,
    meaning: &'static str,
}

impl Repair {
    fn replacing(span: Span, text: &str, meaning: &'static str) -> Self {
        Self {
            edits: vec![(span, text.to_owned())],
            meaning,
        }
    }

    fn inserting(offset: usize, text: &str, meaning: &'static str) -> Self {
        Self::replacing(offset..offset, text, meaning)
    }
}

/// A text with some repairs made.
#[derive(Clone)]
struct Mended {
    text: String,
    /// How many bytes at each end are as in the source. They are whole lines.
    same_at_start: usize,
    same_at_end: usize,
    meanings: Vec<&'static str>,
}

impl Mended {
    /// This text with `repair` made too.
    fn with(&self, repair: &Repair) -> Self {
        let mut mended = self.clone();
        for (span, replacement) in repair.edits.iter().rev() {
            let lines = whole_lines(&mended.text, span.clone());
            mended.same_at_start = mended.same_at_start.min(lines.start);
            mended.same_at_end = mended.same_at_end.min(mended.text.len() - lines.end);
            mended.text.replace_range(span.clone(), replacement);
        }
        if !mended.meanings.contains(&repair.meaning) {
            mended.meanings.push(repair.meaning);
        }
        mended
    }

    fn changed_lines(&self) -> Span {
        self.same_at_start..self.text.len() - self.same_at_end
    }

    /// `error` with this text as its only offer.
    fn offered_with(self, error: Error, source: &str) -> Error {
        let mut meaning = self.meanings.join("; ");
        if source.trim().contains(['\r', '\n']) {
            let first = line_index(source, self.same_at_start) + 1;
            let last = line_index(source, source.len() - self.same_at_end) + 1;
            meaning += &if first == last {
                format!(", on line {first}")
            } else {
                format!(", for lines {first} to {last}")
            };
        }
        let lines = self.text[self.changed_lines()].split(['\r', '\n']);
        let lines = lines.map(str::trim).filter(|line| !line.is_empty());
        let text = printable(&Vec::from_iter(lines).join(" "));
        let error = error.with_offers([Offer { text, meaning }]);
        error.with_mended_text(self.text)
    }
}

/// Adds an offer to `error`, which is in `source`, if one is found. An offer replaces the lines
/// that its meaning names, and leaves no error before their end.
pub(crate) fn with_offers(error: Error, source: &str) -> Error {
    let mut search = RepairSearch {
        attempts_left: MAX_ATTEMPTS.min(MAX_TRIED_BYTES / (source.len() + 1)),
    };
    let unchanged = Mended {
        text: source.to_owned(),
        same_at_start: source.len(),
        same_at_end: source.len(),
        meanings: Vec::new(),
    };
    // An unclosed comment turns the comments after it into code, where the parser then stumbles.
    for (opening, repair) in syntax::for_unclosed_comment(source) {
        if let Some(mended) = search.complete(unchanged.with(&repair), MAX_SLIPS, 0) {
            let error = ProgramProblem::UnclosedComment.at(opening);
            return mended.offered_with(error, source);
        }
    }
    match search.mend(&unchanged, &error, MAX_SLIPS) {
        Some(mended) => mended.offered_with(error, source),
        None => error,
    }
}

struct RepairSearch {
    attempts_left: usize,
}

impl RepairSearch {
    /// Tries each repair for `error` on `before`, and returns the first that can be completed.
    fn mend(&mut self, before: &Mended, error: &Error, slips_left: usize) -> Option<Mended> {
        let repairs = match error.cause()? {
            ProgramProblem::IfOnDice {
                dice_variables,
                statement,
            } => Vec::from_iter(if_on_dice::repair(
                &before.text,
                statement,
                &error.span()?,
                dice_variables,
            )),
            problem => syntax::repairs(&before.text, problem, error.span()?),
        };
        let slips_left = slips_left.checked_sub(1)?;
        let mut repairs = repairs.iter().take(self.attempts_left);
        let fault = error.span()?.start;
        repairs.find_map(|repair| self.complete(before.with(repair), slips_left, fault))
    }

    /// Checks `mended`, and mends further errors up to the end of its changed lines. `None` if that
    /// fails, or if an error now comes before both those lines and the offset `fault`.
    fn complete(&mut self, mended: Mended, slips_left: usize, fault: usize) -> Option<Mended> {
        self.attempts_left = self.attempts_left.checked_sub(1)?;
        let Err(error) = check(&mended.text) else {
            return Some(mended);
        };
        let offset = error.span()?.start;
        let follows_from_repair = matches!(error.cause(), Some(ProgramProblem::UnclosedComment));
        if offset > mended.changed_lines().end && !follows_from_repair {
            return Some(mended);
        }
        if offset < fault.min(mended.same_at_start) {
            return None;
        }
        self.mend(&mended, &error, slips_left)
    }
}

/// Parses `text` and lists its outputs. A text that only costs too much is taken to be right.
fn check(text: &str) -> Result<()> {
    let program = Arc::new(Program::parse(text)?);
    let budget = Budget::default().with_work_limit(MAX_WORK_OF_ATTEMPT);
    match list_outputs(&program, &[], usize::MAX, &budget) {
        Err(error) if error.kind() != ErrorKind::OverBudget => Err(error),
        _ => Ok(()),
    }
}
