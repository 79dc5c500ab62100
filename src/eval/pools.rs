//! Dice terms, groups and `repeat`, and the calls that read them.

use super::blocks::Binding;
use super::expressions::Evaluator;
use super::value::Value;
use crate::distribution::DiceProblem;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::cumulative::DiceShape;
use crate::distribution::die::{self, Die, Throw};
use crate::distribution::operator::{BinaryOp, Comparison, Test};
use crate::distribution::pool::{Keep, MemberGroup, Pool, PoolQuery, Scoring, UnresolvedPool};
use crate::distribution::table::Table;
use crate::error::{Error, Result};
use crate::eval::problem::EvalProblem;
use crate::notation::tree::{self, Clamp, Expr, ExprKind, Faces, KeepOrDrop, PoolCall, PoolSource};

/// A pool, once the number of its dice has been rolled.
pub(super) enum Thrown {
    Known(Pool),
    /// That number lies in an unresolved rest.
    Unresolved(UnresolvedPool),
}

/// What a dice term or a `repeat` throws so many of.
enum Unit {
    Die(Die),
    Roll(Distribution),
}

type MakeUnit<'a, E> = &'a dyn Fn(&mut E) -> Result<Unit>;

impl Evaluator<'_> {
    pub(super) fn pool_value(&mut self, pool: &tree::PoolExpr) -> Result<Value> {
        let scoring = match &pool.success_count {
            None => Scoring::Face,
            Some(success_count) => {
                let failure = success_count
                    .failure
                    .as_ref()
                    .map(|test| self.test(test))
                    .transpose()?;
                Scoring::Hits {
                    success: self.test(&success_count.success)?,
                    failure,
                }
            }
        };
        self.read_pool(pool, PoolQuery::Sum(Keep::All, scoring))
    }

    pub(super) fn reading(&mut self, reader: &PoolCall) -> Result<PoolQuery> {
        let mut count = |count: &Option<Expr>| {
            count
                .as_ref()
                .map_or(Ok(1), |count| self.quantity(count, "dice to keep"))
        };
        Ok(match reader {
            PoolCall::Highest(highest) => {
                PoolQuery::Sum(Keep::Highest(count(highest)?), Scoring::Face)
            }
            PoolCall::Lowest(lowest) => PoolQuery::Sum(Keep::Lowest(count(lowest)?), Scoring::Face),
            PoolCall::Nth(place) => PoolQuery::Sum(
                Keep::Nth(self.number(place)?.try_into().unwrap_or(0)),
                Scoring::Face,
            ),
            PoolCall::Count(test) => PoolQuery::Sum(
                Keep::All,
                Scoring::Hits {
                    success: self.test(test)?,
                    failure: None,
                },
            ),
            PoolCall::Matches => PoolQuery::Matches,
            PoolCall::Run => PoolQuery::Run,
        })
    }

    /// Reads a pool, a name, or anything else as a pool of one value.
    pub(super) fn read(&mut self, expr: &Expr, reading: PoolQuery) -> Result<Value> {
        match (&expr.kind, expr.pool()) {
            (ExprKind::Name { slot, .. }, _) => self.scope[*slot].0.read(reading, self.budget),
            (_, Some(pool)) => self
                .read_pool(pool, reading)
                .map_err(|error| error.at(expr.span.clone())),
            _ => {
                let value = self.value(expr)?;
                self.mix(value, |evaluator, value| {
                    Binding::Number(value).read(reading, evaluator.budget)
                })
            }
        }
    }

    fn read_pool(&mut self, pool: &tree::PoolExpr, reading: PoolQuery) -> Result<Value> {
        let budget = self.budget;
        self.over_throws(
            pool,
            reading == PoolQuery::TOTAL,
            |_, thrown| match thrown {
                Thrown::Known(pool) => Ok(pool.read(reading, budget)?.into()),
                Thrown::Unresolved(sketch) => {
                    Binding::Unresolved(vec![sketch]).read(reading, budget)
                }
            },
        )
    }

    /// Goes on from the pool, for each number of members that it can be thrown with.
    pub(super) fn over_throws(
        &mut self,
        pool: &tree::PoolExpr,
        only_total: bool,
        then: impl Fn(&mut Self, Thrown) -> Result<Value>,
    ) -> Result<Value> {
        let (budget, precision, keep) = (self.budget, self.precision, self.keep(&pool.selects)?);
        budget.spend(1_000.0)?;
        let (count, what, unit_of): (_, _, MakeUnit<'_, Self>) = match &pool.source {
            PoolSource::Dice(dice) => (&dice.count, "dice", &|evaluator| {
                evaluator.die(dice).map(Unit::Die)
            }),
            PoolSource::Repeat(parts) => (&parts[0], "repeats", &|evaluator| {
                evaluator
                    .value(&parts[1])?
                    .into_distribution(budget)
                    .map(Unit::Roll)
            }),
            PoolSource::Group(members) => {
                let group = |member: &tree::Member| {
                    Ok(MemberGroup {
                        die: self.value(&member.roll)?.into_distribution(budget)?,
                        count: member.copies,
                    })
                };
                let groups = members
                    .iter()
                    .filter(|member| member.copies > 0)
                    .map(group)
                    .collect::<Result<_>>()?;
                return then(self, Thrown::Known(Pool::of(groups, keep, budget)?));
            }
        };
        let counts = self.value(count)?;
        let mut unit = None;
        self.mix(counts, |evaluator, counts| {
            let dice = u64::try_from(counts.low).unwrap_or(0);
            match counts.as_point() {
                Some(..0) => {
                    return Err(Error::from(EvalProblem::Negative(what)).at(count.span.clone()));
                }
                // What is never thrown cannot fail.
                Some(0) => {
                    return then(
                        evaluator,
                        Thrown::Known(Pool::of(Vec::new(), keep, budget)?),
                    );
                }
                _ => {}
            }
            let unit = match &unit {
                Some(unit) => unit,
                None => unit.insert(unit_of(evaluator)?),
            };
            let throw = |dice, only_total| match unit {
                Unit::Die(die) => die.pool(
                    Throw {
                        dice,
                        keep,
                        precision,
                        only_total,
                    },
                    budget,
                ),
                Unit::Roll(roll) => Pool::of(
                    vec![MemberGroup {
                        die: roll.clone(),
                        count: dice,
                    }],
                    keep,
                    budget,
                ),
            };
            if counts.as_point().is_some() {
                return then(evaluator, Thrown::Known(throw(dice, only_total)?));
            }
            let member = throw(1, false)?.member_bounds();
            then(
                evaluator,
                Thrown::Unresolved(
                    UnresolvedPool::new(vec![(member, dice)])
                        .with_more(member)
                        .keeping(keep),
                ),
            )
        })
    }

    fn die(&mut self, dice: &tree::DiceExpr) -> Result<Die> {
        let budget = self.budget;
        let mut faces = match &dice.faces {
            Faces::UpTo(highest) => match self.number(highest)? {
                ..=0 => return Err(DiceProblem::NoFaces.into()),
                highest => Table::of_dice(
                    DiceShape {
                        dice: 1,
                        faces: highest.unsigned_abs(),
                    },
                    1,
                    budget,
                )?,
            },
            listed => die::with_faces(&listed.ranges().unwrap_or_default(), budget)?,
        };
        let Bounds { low, high } = faces.bounds().ok_or(DiceProblem::NoFaces)?;
        let mut test_or = |test: &Option<tree::TestExpr>, target| {
            test.as_ref().map_or(
                Ok(Test {
                    comparison: Comparison::Equal,
                    target,
                }),
                |test| self.test(test),
            )
        };
        if let Some((reroll, test)) = &dice.reroll {
            faces = die::rerolled(&faces, *reroll, test_or(test, low)?, budget)?;
        }
        let explosion = dice
            .explosion
            .as_ref()
            .map(|(explosion, test)| test_or(test, high).map(|test| (*explosion, test)))
            .transpose()?;
        let clamp = |(clamp, limit): &(Clamp, Expr)| {
            Ok((
                if *clamp == Clamp::AtLeast {
                    BinaryOp::Max
                } else {
                    BinaryOp::Min
                },
                self.number(limit)?,
            ))
        };
        Ok(Die {
            faces,
            explosion,
            clamps: dice.clamps.iter().map(clamp).collect::<Result<_>>()?,
        })
    }

    fn test(&mut self, test: &tree::TestExpr) -> Result<Test> {
        Ok(Test {
            comparison: test.comparison,
            target: self.number(&test.target)?,
        })
    }

    fn keep(&mut self, selects: &[(KeepOrDrop, Expr)]) -> Result<Keep> {
        let (mut lowest, mut highest) = (0, 0);
        for (select, count) in selects {
            match select {
                KeepOrDrop::KeepHighest => {
                    return self.quantity(count, "dice to keep").map(Keep::Highest);
                }
                KeepOrDrop::KeepLowest => {
                    return self.quantity(count, "dice to keep").map(Keep::Lowest);
                }
                KeepOrDrop::DropLowest => lowest = self.quantity(count, "dice to drop")?,
                KeepOrDrop::DropHighest => highest = self.quantity(count, "dice to drop")?,
            }
        }
        Ok(if lowest + highest == 0 {
            Keep::All
        } else {
            Keep::Without { lowest, highest }
        })
    }
}
