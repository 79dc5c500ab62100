//! Dice, groups and `repeat`, and the queries about them.

use super::Resolver;
use crate::distribution::die::FaceRange;
use crate::distribution::operator::BinaryOp;
use crate::error::Result;
use crate::notation::tree::{
    self, Clamp, DiceExpr, Expr, FaceExpr, KeepOrDrop, PoolCall, PoolExpr, PoolSource, Span,
    TestExpr, ValueRange,
};
use crate::plan::node::{Node, Op};
use crate::plan::pool::{ComputedFaces, Die, Faces, Keep, MemberCount, Members, Pool, Query, Test};

impl<'a> Resolver<'a, '_> {
    pub(super) fn pool(&mut self, pool: &'a PoolExpr, span: &Span) -> Result<Node> {
        let members = match &pool.source {
            PoolSource::Dice(dice) => Members::Dice {
                count: self.count(&dice.count)?,
                die: self.die(dice)?,
            },
            PoolSource::Repeat(parts) => Members::Repeat {
                count: self.count(&parts[0])?,
                roll: self.region(&parts[1])?,
            },
            PoolSource::Group(members) => {
                let members = members.iter().map(|member| self.number(member));
                Members::Listed(members.collect::<Result<_>>()?)
            }
        };
        let keep = self.keep(&pool.keeps_and_drops)?;
        let node = self
            .builder
            .node(Op::Pool(Box::new(Pool { members, keep })), span)?;
        let Some(counted) = &pool.success_count else {
            return Ok(node);
        };
        let query = Query::Count {
            success: self.test(&counted.success)?,
            failure: self.optional_test(&counted.failure)?,
        };
        self.builder.node(Op::Query { pool: node, query }, span)
    }

    fn count(&mut self, count: &'a Expr) -> Result<MemberCount> {
        Ok(MemberCount {
            node: self.number(count)?,
            span: count.span.clone(),
        })
    }

    fn die(&mut self, dice: &'a DiceExpr) -> Result<Die> {
        let faces = match &dice.faces {
            tree::Faces::UpTo(highest) => Faces::UpTo(self.without_dice(highest)?),
            tree::Faces::Computed(faces) => self.computed_faces(faces)?,
            listed => Faces::Listed(listed.ranges().expect("listed faces are plain numbers")),
        };
        let mut die = Die {
            faces,
            reroll: None,
            explosion: None,
            clamps: Vec::new(),
        };
        if let Some((reroll, test)) = &dice.reroll {
            die.reroll = Some((*reroll, self.optional_test(test)?));
        }
        if let Some((explosion, test)) = &dice.explosion {
            die.explosion = Some((*explosion, self.optional_test(test)?));
        }
        for (clamp, limit) in &dice.clamps {
            let op = match clamp {
                Clamp::AtLeast => BinaryOp::Max,
                Clamp::AtMost => BinaryOp::Min,
            };
            die.clamps.push((op, self.without_dice(limit)?));
        }
        Ok(die)
    }

    /// Faces that turn out to be plain numbers are listed, so that they can be a sum of like dice.
    fn computed_faces(&mut self, faces: &'a [FaceExpr]) -> Result<Faces> {
        let mut computed = Vec::new();
        for FaceExpr { low, high, weight } in faces {
            let weight = match weight {
                Some(weight) => self.without_dice(weight)?,
                None => self.constant(1, &low.span)?,
            };
            let low = self.without_dice(low)?;
            let high = match high {
                Some(high) => self.without_dice(high)?,
                None => low.clone(),
            };
            computed.push(ComputedFaces { low, high, weight });
        }
        let listed: Option<Vec<_>> = computed.iter().map(plain_faces).collect();
        Ok(match listed {
            Some(listed) => Faces::Listed(
                listed
                    .into_iter()
                    .filter(|range| range.weight > 0)
                    .collect(),
            ),
            None => Faces::Computed(computed),
        })
    }

    /// The lowest and the highest value. `None` is an open end.
    pub(super) fn ends_of(&mut self, range: &'a ValueRange) -> Result<[Option<Node>; 2]> {
        let mut resolve = |end: Option<&'a Expr>| end.map(|end| self.without_dice(end)).transpose();
        let [low, high] = range.ends();
        let low = resolve(low)?;
        match range {
            ValueRange::Single(_) => Ok([low.clone(), low]),
            ValueRange::Between(..) => Ok([low, resolve(high)?]),
        }
    }

    /// The parser allows one keep, or at most one drop from each end.
    fn keep(&mut self, modifiers: &'a [(KeepOrDrop, Expr)]) -> Result<Keep> {
        let mut lowest = None;
        let mut highest = None;
        for (modifier, count) in modifiers {
            let count = self.without_dice(count)?;
            match modifier {
                KeepOrDrop::KeepHighest => return Ok(Keep::Highest(count)),
                KeepOrDrop::KeepLowest => return Ok(Keep::Lowest(count)),
                KeepOrDrop::DropLowest => lowest = Some(count),
                KeepOrDrop::DropHighest => highest = Some(count),
            }
        }
        Ok(if modifiers.is_empty() {
            Keep::All
        } else {
            Keep::Without { lowest, highest }
        })
    }

    pub(super) fn query(&mut self, call: &'a PoolCall, span: &Span) -> Result<Query> {
        let mut count_or_one = |count: &'a Option<Expr>| match count {
            Some(count) => self.without_dice(count),
            None => self.constant(1, span),
        };
        Ok(match call {
            PoolCall::Highest(count) => Query::Highest(count_or_one(count)?),
            PoolCall::Lowest(count) => Query::Lowest(count_or_one(count)?),
            PoolCall::Nth(place) => Query::Nth(self.without_dice(place)?),
            PoolCall::Count(test) => Query::Count {
                success: self.test(test)?,
                failure: None,
            },
            PoolCall::CountAmong(values) => {
                let ranges = values.iter().map(|range| self.ends_of(range));
                Query::CountAmong(ranges.collect::<Result<_>>()?)
            }
            PoolCall::Matches => Query::Matches,
            PoolCall::Run => Query::Run,
        })
    }

    fn test(&mut self, test: &'a TestExpr) -> Result<Test> {
        Ok(Test {
            comparison: test.comparison,
            target: self.without_dice(&test.target)?,
        })
    }

    fn optional_test(&mut self, test: &'a Option<TestExpr>) -> Result<Option<Test>> {
        test.as_ref().map(|test| self.test(test)).transpose()
    }
}

/// `None` unless the numbers are plain and valid.
fn plain_faces(faces: &ComputedFaces) -> Option<FaceRange> {
    let range = FaceRange {
        low: faces.low.as_number()?,
        high: faces.high.as_number()?,
        weight: faces.weight.as_number()?.try_into().ok()?,
    };
    (range.low <= range.high).then_some(range)
}
