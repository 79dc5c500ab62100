//! Dice, cards, groups and `repeat`, and the queries about them.

use super::Resolver;
use crate::distribution::die::FaceRange;
use crate::distribution::operator::{BinaryOp, FaceTest};
use crate::distribution::pool::{Keep, Scoring};
use crate::error::{Error, Result};
use crate::notation::tree::{
    self, Clamp, DiceExpr, Expr, FaceExpr, KeepOrDrop, PoolExpr, PoolSource, Span, TestExpr,
    ValueRange,
};
use crate::plan::node::{Node, Op, RecordOp};
use crate::plan::pool::{ComputedFaces, DiePlan, FacesPlan, MemberCount, MembersPlan};
use crate::plan::problem::PlanProblem;
use crate::plan::query::{Filter, QueryPlan};
use crate::stack::with_enough_stack;

impl<'a> Resolver<'a, '_> {
    /// A pool node, or a number if its successes are counted. A pool that has inner pools must have
    /// that count.
    pub(super) fn pool(&mut self, pool: &'a PoolExpr, span: &Span) -> Result<Node> {
        let members = match &pool.source {
            PoolSource::Dice(dice) => MembersPlan::Dice {
                count: self.count(&dice.count)?,
                die: self.die(dice)?,
            },
            PoolSource::Repeat(parts) => MembersPlan::Repeat {
                count: self.count(&parts[0])?,
                roll: self.region(&parts[1])?,
            },
            PoolSource::Draw(parts) => {
                let (deck, taken) = parts[1].deck_and_taken();
                let number_of = |hand| {
                    let number = self.answer(hand, &QueryPlan::THROW_NUMBER)?;
                    self.rolled_once(number)
                };
                MembersPlan::Drawn {
                    taken: taken.into_iter().map(number_of).collect::<Result<_>>()?,
                    count: self.count(&parts[0])?,
                    deck: self.deck(deck)?,
                }
            }
            PoolSource::Group(members) => {
                let members = members.iter().map(|member| self.number(member));
                MembersPlan::Listed(members.collect::<Result<_>>()?)
            }
            PoolSource::Builtin(_) => {
                let query = self.success_count(pool)?.expect("it is no selection");
                let selection = self.selection_of_pool(pool)?;
                return self.answer_through(selection, pool.inner_pools(), &query, span);
            }
        };
        let keep = self.keep(&pool.keeps_and_drops)?;
        let node = self.builder.pool(members, keep, span)?;
        match self.success_count(pool)? {
            Some(query) => self.ask(node, &query, span),
            None => Ok(node),
        }
    }

    /// The query for successes minus failures, if the pool counts them, as `5d10>=8` does.
    fn success_count(&mut self, pool: &'a PoolExpr) -> Result<Option<QueryPlan>> {
        let Some(counted) = &pool.success_count else {
            return Ok(None);
        };
        let hits = Scoring::Hits {
            success: Filter::Compared(self.test(&counted.success)?),
            failure: self.optional_test(&counted.failure)?.map(Filter::Compared),
        };
        Ok(Some(QueryPlan::sum(Keep::All, hits)))
    }

    /// Resolves the deck of a `draw`. Fails unless each of its ways can stand for one card.
    fn deck(&mut self, expr: &'a Expr) -> Result<Node> {
        let deck = self.region(expr)?;
        if !deck.rolls_dice || !has_a_way_for_each_card(&deck) {
            return Err(Error::from(PlanProblem::NotADeck).at(expr.span.clone()));
        }
        Ok(deck)
    }

    fn count(&mut self, count: &'a Expr) -> Result<MemberCount> {
        Ok(MemberCount {
            node: self.number(count)?,
            span: count.span.clone(),
        })
    }

    fn die(&mut self, dice: &'a DiceExpr) -> Result<DiePlan> {
        let faces = match &dice.faces {
            tree::Faces::UpTo(highest) => FacesPlan::UpTo(self.without_dice(highest)?),
            tree::Faces::Computed(faces) => self.computed_faces(faces)?,
            listed => FacesPlan::Listed(listed.ranges().expect("listed faces are plain numbers")),
        };
        let mut die = DiePlan {
            faces,
            has_shares: dice.faces.has_shares(),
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

    /// Resolves a list of faces. If all turn out to be plain numbers they are listed, so that they
    /// can be a sum of like dice.
    fn computed_faces(&mut self, faces: &'a [FaceExpr]) -> Result<FacesPlan> {
        let mut computed = Vec::new();
        for FaceExpr {
            low, high, weight, ..
        } in faces
        {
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
        let Some(mut listed) = listed else {
            return Ok(FacesPlan::Computed(computed));
        };
        listed.retain(|range| range.weight > 0);
        Ok(FacesPlan::Listed(listed))
    }

    /// The lowest and the highest value of a range. `None` is an open end.
    pub(super) fn ends_of(&mut self, range: &'a ValueRange) -> Result<[Option<Node>; 2]> {
        let mut resolve = |end: Option<&'a Expr>| end.map(|end| self.without_dice(end)).transpose();
        let [low, high] = range.ends();
        let low = resolve(low)?;
        match range {
            ValueRange::Single(_) => Ok([low.clone(), low]),
            ValueRange::Between(..) => Ok([low, resolve(high)?]),
        }
    }

    /// The keep that the modifiers amount to. The parser allows one keep, or at most one drop from
    /// each end.
    pub(super) fn keep(&mut self, modifiers: &'a [(KeepOrDrop, Expr)]) -> Result<Keep<Node>> {
        let without = |lowest, highest| Keep::Without { lowest, highest };
        let mut keep = Keep::All;
        for (modifier, count) in modifiers {
            let count = self.without_dice(count)?;
            let mut none = || self.constant(0, &count.span);
            keep = match (modifier, keep) {
                (KeepOrDrop::KeepHighest, _) => Keep::Highest(count),
                (KeepOrDrop::KeepLowest, _) => Keep::Lowest(count),
                (KeepOrDrop::DropLowest, Keep::Without { highest, .. }) => without(count, highest),
                (KeepOrDrop::DropHighest, Keep::Without { lowest, .. }) => without(lowest, count),
                (KeepOrDrop::DropLowest, _) => without(count.clone(), none()?),
                (KeepOrDrop::DropHighest, _) => without(none()?, count),
            };
        }
        Ok(keep)
    }

    pub(super) fn test(&mut self, test: &'a TestExpr) -> Result<FaceTest<Node>> {
        Ok(FaceTest {
            comparison: test.comparison,
            target: self.without_dice(&test.target)?,
        })
    }

    fn optional_test(&mut self, test: &'a Option<TestExpr>) -> Result<Option<FaceTest<Node>>> {
        test.as_ref().map(|test| self.test(test)).transpose()
    }
}

/// Whether the node is one die without modifiers or shares, or a record of such dice and of numbers.
fn has_a_way_for_each_card(node: &Node) -> bool {
    with_enough_stack(|| match &node.op {
        _ if !node.rolls_dice => true,
        Op::Query { .. } => node.totalled_pool().is_some_and(|pool| {
            pool.is_one_member() && pool.plain_die().is_some_and(|die| !die.has_shares)
        }),
        Op::Record(RecordOp::New(fields)) => fields
            .iter()
            .all(|(_, value)| has_a_way_for_each_card(value)),
        Op::Call(call) => has_a_way_for_each_card(&call.body),
        Op::Let { lets, body } => {
            lets.iter().all(|binding| !binding.value.rolls_dice) && has_a_way_for_each_card(body)
        }
        _ => false,
    })
}

/// The faces as a range, if their numbers are constant and valid.
fn plain_faces(faces: &ComputedFaces) -> Option<FaceRange> {
    let range = FaceRange {
        low: faces.low.as_number()?,
        high: faces.high.as_number()?,
        weight: faces.weight.as_number()?.try_into().ok()?,
    };
    (range.low <= range.high).then_some(range)
}
