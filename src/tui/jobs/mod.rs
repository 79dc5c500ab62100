//! Work that the state asks for, and the news that comes back. Threads are the worker's concern.

mod export;
mod scene;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(super) use export::{Destination, Export, Exported};
pub(super) use scene::{Compute, Lineup, Scene};

use crate::budget::Budget;
use crate::count::{self, Big};
use crate::distribution::Distribution;
use crate::distribution::table_builder::TableBuilder;
use crate::error::{Error, ErrorKind, Result};
use crate::eval::Cache;
use crate::notation::parts::Dial;
use crate::report::sample::Sampler;
use crate::report::{Answer, numbers};
use crate::sheet::Roll;

/// Jobs in different lanes never wait for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lane {
    Rolls,
    Sweep,
    Throws,
    Export,
}

impl Lane {
    pub(super) const ALL: [Self; 4] = [Self::Rolls, Self::Sweep, Self::Throws, Self::Export];
}

pub(super) enum Job {
    Compute(Box<Compute>),
    /// The roll with a dial at each of these values.
    Sweep {
        request: u64,
        roll: Roll,
        dial: Dial,
        values: Vec<i64>,
    },
    /// So many random results, added to the earlier ones.
    Throw {
        answer: Arc<Answer>,
        earlier: Option<Box<Distribution>>,
        count: u64,
        sampler: Box<Sampler>,
    },
    Export(Box<Export>),
}

/// Each carries the number of its request, or what it is about, so that stale news can be dropped.
pub(super) enum News {
    /// The share done of the rolls that are awaited.
    Progress(f64),
    Scene(u64, Box<Scene>),
    /// With the index of the roll at fault.
    Refused(u64, usize, Error),
    SweepRow(u64, i64, Result<Arc<Answer>>),
    Thrown(Arc<Answer>, Result<Box<Throws>>),
    Exported(u64, Exported),
}

/// Random results: each outcome has as many ways as it came up.
pub(super) struct Throws {
    pub(super) tally: Distribution,
    pub(super) mean: String,
}

/// What a job needs from whoever runs it.
pub(super) trait Context {
    /// A fresh allowance of work, which a newer job cancels.
    fn budget(&self) -> Budget;
    fn is_stale(&self) -> bool;
    fn tell(&self, news: News);
}

impl Job {
    pub(super) fn lane(&self) -> Lane {
        match self {
            Self::Compute(_) => Lane::Rolls,
            Self::Sweep { .. } => Lane::Sweep,
            Self::Throw { .. } => Lane::Throws,
            Self::Export(_) => Lane::Export,
        }
    }

    pub(super) fn run(self, cache: &mut Cache, context: &impl Context) {
        match self {
            Self::Compute(compute) => compute.run(cache, context),
            Self::Sweep {
                request,
                roll,
                dial,
                values,
            } => {
                // Its own cache, so that nothing of a sweep outlives it.
                let mut cache = Cache::default();
                for value in values.into_iter().take_while(|_| !context.is_stale()) {
                    let row = roll
                        .with(&dial, value)
                        .and_then(|roll| scene::answer(roll, None, &mut cache, &context.budget()));
                    if !is_cancelled(&row) {
                        context.tell(News::SweepRow(request, value, row));
                    }
                }
            }
            Self::Throw {
                answer,
                earlier,
                count,
                mut sampler,
            } => {
                let throws = throw(
                    &answer.distribution,
                    earlier.as_deref(),
                    count,
                    &mut sampler,
                    &context.budget(),
                );
                if !is_cancelled(&throws) {
                    context.tell(News::Thrown(answer, throws));
                }
            }
            Self::Export(export) => export.run(context),
        }
    }
}

fn is_cancelled<T>(result: &Result<T>) -> bool {
    result
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::Cancelled)
}

fn throw(
    odds: &Distribution,
    earlier: Option<&Distribution>,
    count: u64,
    sampler: &mut Sampler,
    budget: &Budget,
) -> Result<Box<Throws>> {
    let cost = 500.0 + 8.0 * count::word_count(odds.total_ways());
    budget.plan(count as f64 * cost)?;
    let mut tally = TableBuilder::scattered(&u64::MAX.into(), budget)?;
    earlier
        .into_iter()
        .try_for_each(|earlier| tally.add_table(earlier.table(), &Big::ONE, budget))?;
    for _ in 0..count {
        budget.spend(cost)?;
        tally.add(sampler.roll(odds), &[1], &[1])?;
    }
    let tally = Distribution::from(tally.into_table(budget)?);
    Ok(Box::new(Throws {
        mean: numbers::decimal(&tally.moments().mean),
        tally,
    }))
}

/// The rows of a sweep that have arrived, by the value of the dial.
pub(super) type SweepRows = BTreeMap<i64, Result<Arc<Answer>>>;
