//! One roll set against another.

use std::cmp::Ordering;
use std::sync::Arc;

use super::answer::from_to;
use super::rows::OutcomeRows;
use super::{Answer, numbers};
use crate::budget::Budget;
use crate::count::{self, words};
use crate::distribution::Chance;
use crate::error::Result;

/// More stretches than this are no help to a reader.
const MOST_STRETCHES_NAMED: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Contest {
    /// Indices of the two rolls.
    pub(crate) first: usize,
    pub(crate) second: usize,
    /// That the first wins, ties and loses, when both are rolled.
    pub(crate) chances: [Chance; 3],
    /// For each of the two, the targets that it is likelier to reach. Only as advice on just two rolls.
    pub(crate) better_targets: Option<[String; 2]>,
    /// Whether an unresolved rest could favour one of them at other targets too.
    has_rest: bool,
}

impl Contest {
    /// Sets `first` against each other roll among `rivals`. Advice takes one more pass over the tables.
    pub(crate) fn all(
        answers: &[Arc<Answer>],
        first: usize,
        rivals: std::ops::Range<usize>,
        wants_advice: bool,
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        let gives_advice = wants_advice && rivals.len() == 2;
        let contest = |second: usize| {
            let pair = [answers[first].clone(), answers[second].clone()];
            let chances = pair[0].distribution.versus(&pair[1].distribution, budget)?;
            Ok(Self {
                first,
                second,
                chances,
                has_rest: Answer::any_has_rest(&pair),
                better_targets: gives_advice
                    .then(|| better_targets(&pair, budget))
                    .transpose()?,
            })
        };
        rivals
            .filter(|&second| second != first)
            .map(contest)
            .collect()
    }

    /// The contest in sentences, given how to write a roll's name.
    pub(crate) fn sentences(&self, name: impl Fn(usize) -> String) -> Vec<String> {
        let [win, tie, lose] = self.chances.each_ref().map(numbers::percent);
        let chances = format!(
            "{} against {}: wins {win}, ties {tie}, loses {lose}",
            name(self.first),
            name(self.second)
        );
        [chances].into_iter().chain(self.advice(name)).collect()
    }

    /// Which roll is the better choice for which targets.
    pub(crate) fn advice(&self, name: impl Fn(usize) -> String) -> Option<String> {
        let sides = [self.first, self.second]
            .into_iter()
            .zip(self.better_targets.as_ref()?);
        let sides: Vec<_> = sides
            .filter(|(_, targets)| !targets.is_empty())
            .map(|(roll, targets)| (name(roll), targets))
            .collect();
        let doubt = if self.has_rest {
            ", to within 1e-12"
        } else {
            ""
        };
        Some(match &sides[..] {
            [] => format!("Both are as likely to reach every target{doubt}"),
            [(roll, targets)] => {
                format!("{roll} is likelier to reach {targets}, and never less likely{doubt}")
            }
            [(roll, targets), (other, others), ..] => {
                format!("{roll} is likelier to reach {targets}, and {other} to reach {others}")
            }
        })
    }
}

fn better_targets(pair: &[Arc<Answer>; 2], budget: &Budget) -> Result<[String; 2]> {
    let [a, b] = pair.each_ref().map(|answer| &answer.distribution);
    let (a_size, b_size) = (
        count::word_count(a.total_ways()),
        count::word_count(b.total_ways()),
    );
    let row_cost = 500.0 + 10.0 * (a_size + b_size) + 2.0 * words::product_cost(a_size, b_size);
    budget.plan(a.table().len().max(b.table().len()) as f64 * row_cost)?;
    let mut stretches: [Vec<(i64, i64)>; 2] = Default::default();
    let mut previous = None;
    for target in OutcomeRows::of(pair).all() {
        budget.spend(row_cost)?;
        let from = previous
            .replace(target)
            .map_or(target, |previous| previous + 1);
        let (first, second) = (a.chance(target..), b.chance(target..));
        let side = match likelier(&first, &second) {
            Ordering::Equal => continue,
            order => &mut stretches[usize::from(order == Ordering::Less)],
        };
        let is_full = side.len() > MOST_STRETCHES_NAMED;
        match side.last_mut() {
            Some((_, to)) if *to + 1 == from => *to = target,
            _ if is_full => {}
            _ => side.push((from, target)),
        }
    }
    let is_endless = a.max().and(b.max()).is_none();
    let last = stretches
        .iter()
        .flatten()
        .map(|&(_, to)| to)
        .max()
        .filter(|_| is_endless);
    Ok(stretches.map(|side| {
        // Beyond the last target told apart, the rest may or may not keep the order.
        let name = |&(from, to): &(i64, i64)| {
            from_to(from, to) + if Some(to) == last { "…" } else { "" }
        };
        let named: Vec<_> = side.iter().take(MOST_STRETCHES_NAMED).map(name).collect();
        named.join(", ")
            + if side.len() > MOST_STRETCHES_NAMED {
                ", …"
            } else {
                ""
            }
    }))
}

/// Equal, too, where the unresolved rests could reverse the order.
fn likelier(a: &Chance, b: &Chance) -> Ordering {
    let (a_least, b_least) = (&a.ways * &b.total, &b.ways * &a.total);
    match a_least.cmp(&b_least) {
        Ordering::Greater if a_least > &b_least + &b.doubt * &a.total => Ordering::Greater,
        Ordering::Less if b_least > &a_least + &a.doubt * &b.total => Ordering::Less,
        _ => Ordering::Equal,
    }
}
