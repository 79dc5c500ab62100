//! Pools: their numbers are evaluated, and the engine does the rest.

use std::collections::BTreeMap;

use super::binding::Binding;
use super::expressions::Evaluator;
use super::problem::EvalProblem;
use super::value::Value;
use crate::budget::Limit;
use crate::count::Big;
use crate::distribution::bounds::Bounds;
use crate::distribution::cumulative::DiceShape;
use crate::distribution::die::{self, Die, FaceRange};
use crate::distribution::operator::{Comparison, FaceTest};
use crate::distribution::pool::{
    CountedPool, Keep, MemberGroup, MemberKind, Pool, Query, RolledPool,
};
use crate::distribution::table::Table;
use crate::distribution::{DiceProblem, Distribution};
use crate::error::{Error, Result};
use crate::plan::{
    ComputedFaces, DiePlan, FacesPlan, MemberCount, MembersPlan, Node, Op, PoolPlan, QueryPlan,
};

/// The fixed cost of setting up a pool, however small it is.
const POOL_WORK: f64 = 1_000.0;
const WORK_PER_CARD_LEFT: f64 = 60.0;

impl Evaluator<'_> {
    /// The answer to a query about a pool, a variable, or any other node as a pool of one member.
    pub(super) fn answer(&mut self, subject: &Node, query: &QueryPlan) -> Result<Value> {
        let budget = self.budget;
        let query = &self.query(query)?;
        if let Some(throw) = self.known_throw(subject)? {
            return throw.read(query, budget);
        }
        match &subject.op {
            Op::Pool(_) => self.read_pool(subject, query),
            _ => self
                .value(subject)?
                .and_then(budget, |value| Binding::within(value).read(query, budget)),
        }
    }

    /// Throws the pool of a node, and gives the distribution of the answer to `query`.
    pub(super) fn read_pool(&mut self, pool: &Node, query: &Query) -> Result<Value> {
        let answer = self.pool(pool)?.read(query, self.budget);
        Ok(answer.map_err(|error| error.at(pool.span.clone()))?.into())
    }

    /// The engine's pool for a node. A node that is no pool counts as a pool of one member.
    pub(super) fn pool(&mut self, node: &Node) -> Result<RolledPool> {
        let pool = match &node.op {
            Op::Pool(pool) if !matches!(pool.members, MembersPlan::Recalled(_)) => {
                self.rolled_pool(pool)
            }
            _ => self.listed_pool(node),
        };
        pool.map_err(|error| error.at(node.span.clone()))
    }

    /// The engine's pool for a number, or for members that are known.
    fn listed_pool(&mut self, node: &Node) -> Result<RolledPool> {
        let budget = self.budget;
        let groups = match self.known_throw(node)? {
            Some(throw) => {
                let pools = throw.known_pools()?.ok_or(EvalProblem::Unresolved)?;
                let mut groups = Vec::new();
                for (value, count) in pools.concat() {
                    let die = Distribution::sure(value, budget)?;
                    groups.push(MemberGroup { die, count });
                }
                groups
            }
            None => self.member_groups(std::slice::from_ref(node))?,
        };
        Pool::of(groups, Keep::All, budget).map(RolledPool::Listed)
    }

    /// The engine's pool for a plan, with its counts, dice and keep evaluated.
    fn rolled_pool(&mut self, pool: &PoolPlan) -> Result<RolledPool> {
        let budget = self.budget;
        budget.spend(POOL_WORK)?;
        let keep = self.keep(&pool.keep)?;
        match &pool.members {
            MembersPlan::Listed(members) => {
                Pool::of(self.member_groups(members)?, keep, budget).map(RolledPool::Listed)
            }
            MembersPlan::Dice { count, die } => {
                let count = self.count(count, "dice")?;
                self.counted_pool(count, keep, |evaluator| {
                    evaluator.die(die).map(MemberKind::Die)
                })
            }
            MembersPlan::Drawn { count, deck, taken } => {
                let count = self.count(count, "cards")?;
                self.counted_pool(count, keep, |evaluator| {
                    let deck = evaluator.distribution(deck)?;
                    match deck.rest() {
                        Some(_) if deck.is_rounded() => Err(Limit::RoundingLosesTooMuch.into()),
                        Some(_) => Err(EvalProblem::Unresolved.into()),
                        None => (evaluator.cards_left(deck.table(), taken)).map(MemberKind::Card),
                    }
                })
            }
            MembersPlan::Several(pools) => {
                let pools = pools.iter().map(|pool| self.pool(pool));
                pools.collect::<Result<_>>().map(RolledPool::Several)
            }
            MembersPlan::Recalled(_) => unreachable!("its members are known"),
            MembersPlan::Repeat { count, roll } => {
                let count = self.count(count, "repeats")?;
                self.counted_pool(count, keep, |evaluator| {
                    evaluator.distribution(roll).map(MemberKind::Roll)
                })
            }
        }
    }

    /// The deck without the cards of the hands that have these throw numbers.
    fn cards_left(&mut self, deck: &Table, taken: &[Node]) -> Result<Table> {
        if taken.is_empty() {
            return Ok(deck.clone());
        }
        self.budget.spend(WORK_PER_CARD_LEFT * deck.len() as f64)?;
        let mut cards = BTreeMap::from_iter(deck.entries());
        for number in taken {
            let hands = self.recalled_throw(number)?.known_pools()?;
            for (card, count) in hands.ok_or(EvalProblem::Unresolved)?.concat() {
                if let Some(left) = cards.get_mut(&card) {
                    *left -= Big::from(count).min(left.clone());
                }
            }
        }
        let entries = cards.iter().map(|(&card, left)| (card, left.as_words()));
        Table::from_ascending(entries, cards.len(), deck.width(), self.budget)
    }

    /// The groups for a list of members. Members with equal distributions are one group, which is
    /// far cheaper to walk.
    fn member_groups(&mut self, members: &[Node]) -> Result<Vec<MemberGroup>> {
        let mut groups: Vec<MemberGroup> = Vec::new();
        for member in members {
            let die = self.distribution(member)?;
            let is_alike = |group: &&mut MemberGroup| group.die.has_same_ways(&die);
            match groups.iter_mut().find(is_alike) {
                Some(group) => group.count += 1,
                None => groups.push(MemberGroup { die, count: 1 }),
            }
        }
        Ok(groups)
    }

    /// The distribution of the number of members. Fails if it can be negative, naming `of_what`.
    fn count(&mut self, count: &MemberCount, of_what: &'static str) -> Result<Distribution> {
        let counts = self.distribution(&count.node)?;
        if counts.table().bounds().is_some_and(|counts| counts.low < 0) {
            return Err(Error::from(EvalProblem::Negative(of_what)).at(count.span.clone()));
        }
        Ok(counts)
    }

    /// A pool of `count` members, each as `member` makes it. An error of `member` is ignored if no
    /// resolved count is above 0, unless it is a limit.
    fn counted_pool(
        &mut self,
        count: Distribution,
        keep: Keep,
        member: impl FnOnce(&mut Self) -> Result<MemberKind>,
    ) -> Result<RolledPool> {
        let budget = self.budget;
        let unknown = || Distribution::within(Bounds::ANY, budget).map(MemberKind::Roll);
        let is_thrown = count.table().bounds().is_some_and(|counts| counts.high > 0);
        let member = if is_thrown {
            member(self)
        } else if count.rest().is_some() {
            self.in_the_rest(member)
        } else {
            unknown()
        };
        let member = match member {
            Err(error) if !is_thrown && !error.is_limit() => unknown()?,
            member => member?,
        };
        Ok(RolledPool::Counted(CountedPool {
            count,
            member,
            keep,
            precision: self.precision,
        }))
    }

    fn die(&mut self, die: &DiePlan) -> Result<Die> {
        let mut faces = self.faces(&die.faces)?;
        let Bounds { low, high } = faces.bounds().ok_or(DiceProblem::NoFaces)?;
        if let Some((reroll, test)) = &die.reroll {
            let test = self.test_or_face(test.as_ref(), low)?;
            faces = die::rerolled(&faces, *reroll, test, self.budget)?;
        }
        let explosion = match &die.explosion {
            Some((explosion, test)) => Some((*explosion, self.test_or_face(test.as_ref(), high)?)),
            None => None,
        };
        let mut clamps = Vec::new();
        for (op, limit) in &die.clamps {
            clamps.push((*op, self.number(limit)?));
        }
        Ok(Die {
            faces,
            explosion,
            clamps,
        })
    }

    fn faces(&mut self, faces: &FacesPlan) -> Result<Table> {
        match faces {
            FacesPlan::Listed(ranges) => die::with_faces(ranges, self.budget),
            FacesPlan::Computed(faces) => {
                let ranges = faces.iter().map(|faces| self.face_range(faces));
                let ranges = ranges.collect::<Result<Vec<_>>>()?;
                die::with_faces(&ranges, self.budget)
            }
            FacesPlan::UpTo(highest) => match self.number(highest)? {
                ..=0 => Err(DiceProblem::NoFaces.into()),
                highest => {
                    let faces = highest.unsigned_abs();
                    Table::of_dice(DiceShape { dice: 1, faces }, 1, self.budget)
                }
            },
        }
    }

    fn face_range(&mut self, faces: &ComputedFaces) -> Result<FaceRange> {
        let range = FaceRange {
            low: self.number(&faces.low)?,
            high: self.number(&faces.high)?,
            weight: self.quantity(&faces.weight, "times that a face appears")?,
        };
        if range.high < range.low {
            return Err(Error::from(EvalProblem::BackwardFaces).at(faces.high.span.clone()));
        }
        Ok(range)
    }

    /// The evaluated `test`, or without one the test for being equal to `face`.
    fn test_or_face(&mut self, test: Option<&FaceTest<Node>>, face: i64) -> Result<FaceTest> {
        match test {
            Some(test) => self.test(test),
            None => Ok(FaceTest {
                comparison: Comparison::Equal,
                target: face,
            }),
        }
    }
}
