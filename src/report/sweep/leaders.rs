//! Which rolls lead in each row of a sweep: the highest, or else the lowest.

use std::cmp::Reverse;

use super::{GridCell, GridRow};
use crate::builtins::Preference;
use crate::count::Fraction;
use crate::distribution::bounds::Bounds;
use crate::eval::RESOLVED_TO_ONE_IN;
use crate::report::AnyAnswer;
use crate::report::numbers::{is_unresolved, range_text};
use crate::sheet::RollName;

/// The greatest chance of an unresolved rest.
const REST: f64 = 1.0 / RESOLVED_TO_ONE_IN as f64;
/// The unresolved rest is tiny, but lies far out, and so moves a mean by more than its chance.
const DOUBT_OF_MEAN_PER_CHANCE: f64 = 1_000.0;
/// A sentence with more clauses is no help to a reader, so it keeps the longest leads.
const MAX_CLAUSES: usize = 5;
const MAX_RANGES_NAMED: usize = 3;
const MAX_TIED_ROLLS_NAMED: usize = 2;

/// The figure by which a roll competes: its chance, or else its mean.
struct Score {
    value: Fraction,
    /// How far an unresolved rest could move the value.
    doubt: f64,
}

impl Score {
    /// The score of a cell, or `None` if it has neither a chance nor a settled mean.
    fn new(answer: &AnyAnswer, cell: &GridCell) -> Option<Self> {
        if let Some(chance) = &cell.chance {
            return Some(Self {
                value: chance.fraction(),
                doubt: if chance.is_exact() { 0.0 } else { REST },
            });
        }
        let mean = cell.mean.as_ref()?;
        let size = mean.value?.abs() + mean.std_dev.unwrap_or(0.0);
        Some(Self {
            value: answer.as_numbers()?.moments.mean.clone(),
            doubt: if answer.distribution().has_exact_moments() {
                0.0
            } else {
                REST * DOUBT_OF_MEAN_PER_CHANCE * size
            },
        })
    }

    /// Whether the two differ by no more than their doubts, so exact scores must be equal.
    fn ties_with(&self, other: &Self) -> bool {
        let doubt = self.doubt + other.doubt;
        if doubt == 0.0 {
            self.value == other.value
        } else {
            (self.value.to_f64() - other.value.to_f64()).abs() <= doubt
        }
    }
}

/// Whether it means anything that one of these rolls leads. Rolls that differ only by a `for` are one
/// roll under other conditions, and no rivals.
pub(crate) fn do_compete<'a>(mut rolls: impl Iterator<Item = &'a RollName> + Clone) -> bool {
    let stem = rolls.clone().next().map(|roll| &roll.stem);
    rolls.clone().any(|roll| Some(&roll.stem) != stem) || rolls.all(|roll| roll.settings.is_empty())
}

/// The columns with the best figure. There are none if the row has only one column, shows a mean
/// that does not settle, or has only chances that are too small to be known.
pub(super) fn find(
    answers: &[Option<&AnyAnswer>],
    cells: &[Option<GridCell>],
    preference: Preference,
) -> Vec<usize> {
    let shows_unsettled_mean = |cell: &GridCell| {
        cell.chance.is_none() && cell.mean.as_ref().is_some_and(|mean| mean.value.is_none())
    };
    if cells.iter().flatten().any(shows_unsettled_mean) {
        return Vec::new();
    }
    let score = |column: usize| Score::new(answers[column]?, cells[column].as_ref()?);
    let with_score = |column: usize| Some((column, score(column)?));
    let scores = Vec::from_iter((0..cells.len()).filter_map(with_score));
    let highest = scores.iter().max_by(|(_, a), (_, b)| a.value.cmp(&b.value));
    let Some((_, highest)) = highest.filter(|_| cells.len() > 1) else {
        return Vec::new();
    };
    let mut chances = cells
        .iter()
        .flatten()
        .filter_map(|cell| cell.chance.as_ref());
    if highest.value.to_f64() < REST && chances.any(is_unresolved) {
        return Vec::new();
    }
    let best = match preference {
        Preference::Highest => highest,
        Preference::Lowest => (scores.iter().map(|(_, score)| score))
            .min_by(|a, b| a.value.cmp(&b.value))
            .unwrap_or(highest),
    };
    let leaders = scores.iter().filter(|(_, score)| score.ties_with(best));
    leaders.map(|&(column, _)| column).collect()
}

/// The rolls that lead in a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaders<'a> {
    Named(&'a [usize]),
    Several,
    All,
}

impl<'a> Leaders<'a> {
    fn of(row: &'a GridRow) -> Option<Self> {
        match row.leaders.len() {
            0 => None,
            count if count == row.cells.len() => Some(Self::All),
            count if count > MAX_TIED_ROLLS_NAMED => Some(Self::Several),
            _ => Some(Self::Named(&row.leaders)),
        }
    }
}

/// The ranges of settings in which the same rolls lead.
struct Lead<'a> {
    leaders: Leaders<'a>,
    ranges: Vec<Bounds>,
    row_count: usize,
}

/// A sentence such as `Axe is highest for ac 10–14, and Bow for 15–22`. `None` if nothing competes.
pub(crate) fn describe_leaders<'a>(
    knob: &str,
    preference: Preference,
    rows: impl Iterator<Item = &'a GridRow>,
    name: impl Fn(usize) -> String,
) -> Option<String> {
    let mut leads = leads(rows);
    let is_complete = leads.len() <= MAX_CLAUSES;
    leads.sort_by_key(|lead| Reverse(lead.row_count));
    leads.truncate(MAX_CLAUSES);
    leads.sort_by_key(|lead| lead.ranges[0].low);

    let mut clauses = Vec::new();
    let mut follows_sole_leader = false;
    for lead in &leads {
        let is_first = clauses.is_empty();
        let who = match lead.leaders {
            Leaders::Named([only]) if follows_sole_leader => name(*only),
            Leaders::Named([only]) => format!("{} is {}", name(*only), preference.superlative()),
            Leaders::Named(tied) => {
                Vec::from_iter(tied.iter().map(|&column| name(column))).join(" and ") + " tie"
            }
            Leaders::Several if is_first => "Several rolls tie".to_owned(),
            Leaders::Several => "several rolls tie".to_owned(),
            Leaders::All if is_first => "All rolls tie".to_owned(),
            Leaders::All => "all rolls tie".to_owned(),
        };
        follows_sole_leader = matches!(lead.leaders, Leaders::Named([_]));
        let settings = lead.describe_ranges();
        clauses.push(if is_first {
            format!("{who} for {knob} {settings}")
        } else {
            format!("{who} for {settings}")
        });
    }
    if !is_complete {
        clauses.push("others elsewhere".to_owned());
    }
    let last = clauses.pop()?;
    Some(if clauses.is_empty() {
        last
    } else {
        format!("{}, and {last}", clauses.join(", "))
    })
}

/// Groups the rows by their leaders, with consecutive rows joined into ranges of settings.
fn leads<'a>(rows: impl Iterator<Item = &'a GridRow>) -> Vec<Lead<'a>> {
    let mut leads: Vec<Lead<'a>> = Vec::new();
    let mut previous = None;
    for row in rows {
        let continues_range = previous == Leaders::of(row);
        previous = Leaders::of(row);
        let Some(leaders) = previous else { continue };
        let setting = Bounds::point(row.setting);
        let Some(lead) = leads.iter_mut().find(|lead| lead.leaders == leaders) else {
            leads.push(Lead {
                leaders,
                ranges: vec![setting],
                row_count: 1,
            });
            continue;
        };
        lead.row_count += 1;
        match lead.ranges.last_mut() {
            Some(last) if continues_range => *last = last.hull(setting),
            _ => lead.ranges.push(setting),
        }
    }
    leads
}

impl Lead<'_> {
    fn describe_ranges(&self) -> String {
        let named = self.ranges.iter().take(MAX_RANGES_NAMED);
        let mut parts = Vec::from_iter(named.map(|range| range_text(range.low, range.high)));
        if self.ranges.len() > MAX_RANGES_NAMED {
            parts.push("more".to_owned());
        }
        parts.join(" and ")
    }
}
