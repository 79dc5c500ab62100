//! Which rolls are highest at each setting of a sweep.

use super::{GridCell, GridRow};
use crate::count::Fraction;
use crate::distribution::bounds::Bounds;
use crate::eval::RESOLVED_TO_ONE_IN;
use crate::report::Answer;
use crate::report::numbers::range_text;

/// The unresolved rest is tiny, but lies far out, and so moves a mean by more than its chance.
const DOUBT_OF_MEAN_PER_CHANCE: f64 = 1_000.0;
/// A sentence with more of these is no help to a reader.
const MAX_CLAUSES: usize = 5;
const MAX_RANGES_NAMED: usize = 3;
pub(crate) const MAX_TIED_ROLLS_NAMED: usize = 2;

/// What a roll competes with.
struct Score {
    value: Fraction,
    /// How far an unresolved rest could move it.
    doubt: f64,
}

impl Score {
    fn new(answer: &Answer, cell: &GridCell) -> Self {
        let rest = 1.0 / RESOLVED_TO_ONE_IN as f64;
        match &cell.chance {
            Some(chance) => Self {
                value: chance.fraction(),
                doubt: if chance.is_exact() { 0.0 } else { rest },
            },
            None => Self {
                value: answer.moments.mean.clone(),
                doubt: match answer.distribution.rest() {
                    Some(_) => rest * DOUBT_OF_MEAN_PER_CHANCE * (cell.mean.abs() + cell.std_dev),
                    None => 0.0,
                },
            },
        }
    }

    /// Exact scores tie only if they are equal.
    fn ties_with(&self, other: &Self) -> bool {
        let doubt = self.doubt + other.doubt;
        if doubt == 0.0 {
            self.value == other.value
        } else {
            (self.value.to_f64() - other.value.to_f64()).abs() <= doubt
        }
    }
}

/// The columns with the highest figure. A roll on its own leads nothing.
pub(super) fn find(answers: &[Option<&Answer>], cells: &[Option<GridCell>]) -> Vec<usize> {
    let score = |column: usize| {
        Some((
            column,
            Score::new(answers[column]?, cells[column].as_ref()?),
        ))
    };
    let scores = Vec::from_iter((0..cells.len()).filter_map(score));
    let highest = scores.iter().max_by(|(_, a), (_, b)| a.value.cmp(&b.value));
    let Some((_, highest)) = highest.filter(|_| cells.len() > 1) else {
        return Vec::new();
    };
    let leaders = scores.iter().filter(|(_, score)| score.ties_with(highest));
    leaders.map(|&(column, _)| column).collect()
}

/// The ranges of settings in which the same rolls are highest.
struct Lead<'a> {
    leaders: &'a [usize],
    column_count: usize,
    ranges: Vec<Bounds>,
}

/// Such as `Axe is highest for ac 10–14, and Bow for 15–22`. `None` if nothing competes.
pub(crate) fn describe_leaders<'a>(
    knob: &str,
    rows: impl Iterator<Item = &'a GridRow>,
    name: impl Fn(usize) -> String,
) -> Option<String> {
    let leads = leads(rows);
    let mut clauses = Vec::new();
    let mut follows_sole_leader = false;
    for lead in leads.iter().take(MAX_CLAUSES) {
        let who = match lead.leaders {
            [only] if follows_sole_leader => name(*only),
            [only] => format!("{} is highest", name(*only)),
            all if all.len() == lead.column_count => "all rolls tie".to_owned(),
            many if many.len() > MAX_TIED_ROLLS_NAMED => format!("{} rolls tie", many.len()),
            few => Vec::from_iter(few.iter().map(|&column| name(column))).join(" and ") + " tie",
        };
        follows_sole_leader = lead.leaders.len() == 1;
        let settings = lead.describe_ranges();
        clauses.push(if clauses.is_empty() {
            format!("{who} for {knob} {settings}")
        } else {
            format!("{who} for {settings}")
        });
    }
    if leads.len() > MAX_CLAUSES {
        clauses.push("others elsewhere".to_owned());
    }
    let last = clauses.pop()?;
    Some(if clauses.is_empty() {
        last
    } else {
        format!("{}, and {last}", clauses.join(", "))
    })
}

/// In the order of their first settings.
fn leads<'a>(rows: impl Iterator<Item = &'a GridRow>) -> Vec<Lead<'a>> {
    let mut leads: Vec<Lead<'a>> = Vec::new();
    let mut previous_leaders: &[usize] = &[];
    for row in rows {
        let continues_range = row.leaders == previous_leaders;
        previous_leaders = &row.leaders;
        let setting = Bounds::point(row.setting);
        match leads.iter_mut().find(|lead| lead.leaders == row.leaders) {
            Some(lead) if continues_range => {
                let last = lead.ranges.last_mut().expect("a lead starts with a range");
                *last = last.hull(setting);
            }
            Some(lead) => lead.ranges.push(setting),
            None if row.leaders.is_empty() => {}
            None => leads.push(Lead {
                leaders: &row.leaders,
                column_count: row.cells.len(),
                ranges: vec![setting],
            }),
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
