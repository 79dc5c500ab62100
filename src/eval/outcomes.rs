//! From the integers that the evaluator works with to the names and records that they stand for.

use super::expressions::Evaluator;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::outcomes::{Coding, RecordField};
use crate::distribution::records::Records;
use crate::distribution::{Distribution, Outcome, Outcomes};
use crate::error::Result;
use crate::notation::kinds::{Kinds, Shape};
use crate::plan::Node;

/// The outcomes that the distribution of a whole roll stands for.
pub(super) fn decode(
    distribution: Distribution,
    kinds: &Kinds,
    records: &Records,
    budget: &Budget,
) -> Result<Outcomes> {
    match &kinds.shape {
        Shape::Never | Shape::Zero | Shape::Number | Shape::TrueOrFalse => Ok(distribution.into()),
        Shape::Name(_) => {
            let listed = kinds.shape.names_in_order();
            let place = |name: Bounds| match name.as_point() {
                Some(name) => Bounds::point(place_among(&listed, name)),
                None => Bounds::ANY,
            };
            // Most rolls can give all the names of their text, and then each is in its place.
            let is_in_place = distribution.rest().is_none()
                && listed.last().is_some_and(|&last| last + 1 == listed.len());
            Ok(Outcomes {
                distribution: if is_in_place {
                    distribution
                } else {
                    distribution.map(place, budget)?
                },
                coding: Coding::Names(kinds.spellings_of(&kinds.shape).into()),
            })
        }
        Shape::Record(shapes) => {
            let mut fields = Vec::new();
            let mut listed_names = Vec::new();
            for (field, shape) in shapes {
                let (coding, listed) = match shape {
                    Shape::Name(_) => (
                        Coding::Names(kinds.spellings_of(shape).into()),
                        Some(shape.names_in_order()),
                    ),
                    _ => (Coding::Numbers, None),
                };
                let name = kinds.fields.spelling(*field);
                fields.push(RecordField { name, coding });
                listed_names.push(listed);
            }
            let value_of = |record, position: usize| {
                let value = records.value(record, shapes[position].0);
                let listed = listed_names[position].as_ref();
                listed.map_or(value, |listed| place_among(listed, value))
            };
            Outcomes::of_records(&distribution, fields, value_of, budget)
        }
    }
}

impl Evaluator<'_> {
    /// The value of `subject`, as the error of the `match` at the node `matched` shows it.
    pub(super) fn describe(&mut self, subject: &Node, matched: &Node) -> Result<String> {
        let value = self.number(subject)?;
        let kinds = &self.plan.kinds;
        let word = |shape: &Shape, value: i64| match shape {
            // One `match` may have several kinds of subject, of which only the last is known.
            Shape::Name(_) if (0..kinds.names.len() as i64).contains(&value) => {
                Outcome::Name(kinds.names.spelling(value as usize))
            }
            _ => Outcome::Number(value),
        };
        let outcome = match kinds.match_subjects.get(&matched.span) {
            Some(Shape::Record(fields)) if subject.is_record() => {
                let field = |(field, shape): &(usize, Shape)| {
                    let outcome = word(shape, self.records.value(value, *field));
                    (kinds.fields.spelling(*field), outcome)
                };
                Outcome::Record(fields.iter().map(field).collect())
            }
            shape => word(shape.unwrap_or(&Shape::Number), value),
        };
        Ok(outcome.to_string())
    }
}

/// The position of `name` in `names`, which are ascending indices of names.
fn place_among(names: &[usize], name: i64) -> i64 {
    let place = names.binary_search(&(name as usize));
    place.expect("a roll gives only the names that its text allows") as i64
}
