//! Turns the plan's queries into the engine's, by evaluating their numbers and tests.

use super::expressions::Evaluator;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::FaceTest;
use crate::distribution::pool::{Keep, Query, Reading, Scoring, Selection};
use crate::distribution::value_set::ValueSet;
use crate::error::Result;
use crate::plan::{Filter, Node, QueryPlan, SelectionPlan};

impl Evaluator<'_> {
    pub(super) fn query(&mut self, query: &QueryPlan) -> Result<Query> {
        let selection = self.selection(&query.selection)?;
        let reading = match &query.reading {
            Reading::Sum(keep, scoring) => Reading::Sum(self.keep(keep)?, self.scoring(scoring)?),
            Reading::Fold {
                fold,
                second,
                numbers,
            } => {
                let second = second.as_ref().map(|second| self.selection(second));
                let numbers = numbers.iter().map(|size| self.quantity(size, "members"));
                Reading::Fold {
                    fold: *fold,
                    second: second.transpose()?,
                    numbers: numbers.collect::<Result<_>>()?,
                }
            }
            Reading::ThrowNumber => Reading::ThrowNumber,
        };
        Ok(Query { selection, reading }.simplified())
    }

    pub(super) fn selection(&mut self, selection: &SelectionPlan) -> Result<Selection> {
        let mut inner = |input: &SelectionPlan| self.selection(input).map(Box::new);
        Ok(match selection {
            Selection::Pool(index) => Selection::Pool(*index),
            Selection::Only(input, filter) => Selection::Only(inner(input)?, self.filter(filter)?),
            Selection::Kept(input, keep) => Selection::Kept(inner(input)?, self.keep(keep)?),
            Selection::Field(input, field) => {
                Selection::Field(inner(input)?, self.records.field(*field))
            }
            Selection::Recounted(first, second, rule) => Selection::Recounted(
                inner(first)?,
                second.as_deref().map(inner).transpose()?,
                *rule,
            ),
            Selection::SetSizes(input) => Selection::SetSizes(inner(input)?),
            Selection::Joined(first, second) => Selection::Joined(inner(first)?, inner(second)?),
        })
    }

    fn scoring(&mut self, scoring: &Scoring<Filter, usize>) -> Result<Scoring> {
        Ok(match scoring {
            Scoring::Face => Scoring::Face,
            Scoring::Hits { success, failure } => Scoring::Hits {
                success: self.filter(success)?,
                failure: failure.as_ref().map(|test| self.filter(test)).transpose()?,
            },
            Scoring::Only(..) | Scoring::Field(..) => unreachable!("only `simplified` makes these"),
        })
    }

    /// The values that pass the filter.
    fn filter(&mut self, filter: &Filter) -> Result<ValueSet> {
        let ranges = match filter {
            Filter::Compared(test) => return self.test(test).map(ValueSet::passing),
            Filter::Among(ranges) => ranges,
        };
        let mut end_or = |end: &Option<Node>, open_end| {
            end.as_ref().map_or(Ok(open_end), |end| self.number(end))
        };
        let mut bounds = Vec::new();
        for [low, high] in ranges {
            bounds.push(Bounds {
                low: end_or(low, Bounds::ANY.low)?,
                high: end_or(high, Bounds::ANY.high)?,
            });
        }
        Ok(ValueSet::new(bounds))
    }

    pub(super) fn test(&mut self, test: &FaceTest<Node>) -> Result<FaceTest> {
        Ok(FaceTest {
            comparison: test.comparison,
            target: self.number(&test.target)?,
        })
    }

    pub(super) fn keep(&mut self, keep: &Keep<Node>) -> Result<Keep> {
        let evaluated = keep.try_map(|count| match keep {
            // Places start at 1, so a negative place selects no member, just as 0 does.
            Keep::Nth(_) => Ok(self.number(count)?.max(0).unsigned_abs()),
            Keep::Without { .. } => self.quantity(count, "dice to drop"),
            _ => self.quantity(count, "dice to keep"),
        })?;
        Ok(match evaluated {
            Keep::Without { lowest, highest } if lowest + highest == 0 => Keep::All,
            keep => keep,
        })
    }
}
