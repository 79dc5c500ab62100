//! Pools as sorted lists of all their members.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::One;

use super::chances::{Chances, and_then, combine, map, normalised, sure};
use super::games::without;
use super::{Scope, symbols};
use crate::distribution::die::{Explosion, Reroll};
use crate::notation::tree::{
    BuiltinCall, Clamp, DiceExpr, Expr, ExprKind, FaceExpr, Faces, KeepOrDrop, PoolExpr,
    PoolSource, TestExpr,
};

/// Descending.
pub(super) type Members = Vec<i64>;

pub(super) fn joined(mut members: Members, more: &[i64]) -> Members {
    members.extend(more);
    members.sort_by(|a, b| b.cmp(a));
    members
}

fn thrown_together(pools: impl Iterator<Item = Chances<Members>>) -> Chances<Members> {
    pools.fold(sure(Vec::new()), |all, pool| {
        combine(all, pool, |all, more| Some(joined(all, &more)))
    })
}

impl<'a> Scope<'a> {
    /// Anything but a pool is one member.
    pub(super) fn members(&self, expr: &'a Expr) -> Chances<Members> {
        match (&expr.kind, expr.pool()) {
            (
                ExprKind::Name(_)
                | ExprKind::Call(_)
                | ExprKind::Match(_)
                | ExprKind::If(_)
                | ExprKind::Block(_),
                _,
            ) => self.members_passed_on(expr),
            (ExprKind::Builtin(call), _) => self.builtin_call(call),
            (ExprKind::Field(records, name), _) => map(self.members(records), |records| {
                let fields = records
                    .iter()
                    .map(|&record| symbols::field(record, &name.key));
                joined(fields.collect(), &[])
            }),
            (_, Some(pool)) => self.kept_members(pool),
            _ => self.one_member(expr),
        }
    }

    pub(super) fn pool_value(&self, pool: &'a PoolExpr) -> Chances<i64> {
        and_then(self.kept_members(pool), |members| {
            let Some(tests) = &pool.success_count else {
                return sure(members.iter().sum());
            };
            let failures = match &tests.failure {
                Some(test) => self.count_passing(&members, test)?,
                None => 0,
            };
            sure(self.count_passing(&members, &tests.success)? - failures)
        })
    }

    /// Goes by the name alone, and reads nothing else of the descriptor. A number is one member.
    fn builtin_call(&self, call: &'a BuiltinCall) -> Chances<Members> {
        let arguments = &call.arguments[..];
        let pools = arguments.iter().map(|pool| self.members(pool));
        match (call.builtin.name, arguments) {
            ("highest_mean", _) => self.best(-1, arguments),
            ("lowest_mean", _) => self.best(1, arguments),
            ("rounds", [roll, target]) => map(self.rounds(roll, target), |rounds| vec![rounds]),
            ("pool", _) => thrown_together(pools),
            ("beats", [first, second]) => combine(
                self.members(first),
                self.members(second),
                |first, second| {
                    let pairs = first.iter().zip(&second);
                    Some(vec![pairs.filter(|(a, b)| a > b).count() as i64])
                },
            ),
            ("without", [first, second]) => combine(
                self.members(first),
                self.members(second),
                |kept, removed| Some(without(kept, &removed)),
            ),
            _ => and_then(self.members(&arguments[0]), |members| {
                sure(self.call_on_one_pool(members, call)?)
            }),
        }
    }

    fn call_on_one_pool(&self, mut members: Members, call: &'a BuiltinCall) -> Option<Members> {
        let number = || call.arguments.get(1).map_or(Some(1), |n| self.number(n));
        let count = || usize::try_from(number()?).ok();
        let equal_to = |&value: &i64| members.iter().filter(|&&other| other == value).count();
        let run_from = |&value: &i64| (value..).take_while(|next| members.contains(next)).count();
        Some(vec![match call.builtin.name {
            "only" => return self.only(&members, call.test.as_ref().unwrap()),
            "unique" => {
                members.dedup();
                return Some(members);
            }
            "sets" => {
                let sizes = members.chunk_by(|a, b| a == b).map(|set| set.len() as i64);
                return Some(joined(sizes.collect(), &[]));
            }
            "count" => self.only(&members, call.test.as_ref().unwrap())?.len() as i64,
            "highest" => members.iter().take(count()?).sum(),
            "lowest" => members.iter().rev().take(count()?).sum(),
            "nth" => {
                let index = usize::try_from(number()? - 1).ok();
                *index.and_then(|index| members.get(index)).unwrap_or(&0)
            }
            "matches" => members.iter().map(equal_to).max().unwrap_or(0) as i64,
            "run" => members.iter().map(run_from).max().unwrap_or(0) as i64,
            name => panic!("teach the brute force what `{name}` means"),
        }])
    }

    pub(super) fn passing(&self, values: &[i64], test: &'a TestExpr) -> Option<Vec<i64>> {
        let target = self.number(&test.target)?;
        let passes = |&value: &i64| test.comparison.holds(value, target);
        Some(values.iter().copied().filter(passes).collect())
    }

    fn count_passing(&self, values: &[i64], test: &'a TestExpr) -> Option<i64> {
        Some(self.passing(values, test)?.len() as i64)
    }

    fn one_member(&self, expr: &'a Expr) -> Chances<Members> {
        map(self.value(expr), |value| vec![value])
    }

    fn repeated(&self, count: &'a Expr, each: &Chances<Members>) -> Chances<Members> {
        and_then(self.value(count), |count| {
            let count = usize::try_from(count).ok()?;
            thrown_together(std::iter::repeat_n(each.clone(), count))
        })
    }

    fn kept_members(&self, pool: &'a PoolExpr) -> Chances<Members> {
        let thrown = match &pool.source {
            PoolSource::Dice(dice) => self.repeated(&dice.count, &self.one_die(dice)),
            PoolSource::Repeat(parts) => self.repeated(&parts[0], &self.one_member(&parts[1])),
            PoolSource::Draw(parts) => self.drawn(&parts[0], &parts[1]),
            PoolSource::Builtin(call) => self.builtin_call(call),
            PoolSource::Group(group) => {
                thrown_together(group.iter().map(|member| self.one_member(member)))
            }
        };
        and_then(thrown, |mut members| {
            for (modifier, count) in &pool.keeps_and_drops {
                let count = usize::try_from(self.number(count)?).ok()?;
                let count = count.min(members.len());
                let others = members.len() - count;
                members = match modifier {
                    KeepOrDrop::KeepHighest => members[..count].to_vec(),
                    KeepOrDrop::KeepLowest => members[others..].to_vec(),
                    KeepOrDrop::DropHighest => members[count..].to_vec(),
                    KeepOrDrop::DropLowest => members[..others].to_vec(),
                };
            }
            sure(members)
        })
    }

    /// One die with all the dice that its explosions add.
    fn one_die(&self, dice: &'a DiceExpr) -> Chances<Members> {
        let faces = self.faces(&dice.faces)?;
        let lowest = *faces.iter().min()?;
        let highest = *faces.iter().max()?;
        let matching = |test: &'a Option<TestExpr>, usual_face: i64| match test {
            Some(test) => self.passing(&faces, test),
            None => Some(vec![usual_face]),
        };
        let mut die = normalised(faces.iter().map(|&face| (face, BigRational::one())));
        if let Some((reroll, test)) = &dice.reroll {
            die = rerolled(&die, *reroll, &matching(test, lowest)?);
        }
        let mut members = match &dice.explosion {
            Some((explosion, test)) => self.exploded(&die, *explosion, &matching(test, highest)?),
            None => map(die, |face| vec![face]),
        };
        for (clamp, limit) in &dice.clamps {
            let limit = self.number(limit)?;
            let clamped = |member: i64| match clamp {
                Clamp::AtLeast => member.max(limit),
                Clamp::AtMost => member.min(limit),
            };
            members = map(members, |members| {
                members.into_iter().map(clamped).collect()
            });
        }
        members
    }

    /// A face appears as often as its weight says.
    pub(super) fn faces(&self, faces: &'a Faces) -> Option<Vec<i64>> {
        Some(match faces {
            Faces::UpTo(highest) => (1..=self.number(highest)?).collect(),
            Faces::Fudge => vec![-1, 0, 1],
            Faces::Computed(listed) => {
                let mut faces = Vec::new();
                for FaceExpr {
                    low, high, weight, ..
                } in listed
                {
                    let range = self.number(low)?..=self.number(high.as_ref().unwrap_or(low))?;
                    let weight = weight
                        .as_ref()
                        .map_or(Some(1), |weight| self.number(weight))?;
                    if range.is_empty() || weight < 0 {
                        return None;
                    }
                    faces.extend((0..weight).flat_map(|_| range.clone()));
                }
                faces
            }
            Faces::Listed(ranges) => ranges
                .iter()
                .flat_map(|range| (0..range.weight).flat_map(|_| range.low..=range.high))
                .collect(),
        })
    }

    fn exploded(
        &self,
        die: &Chances<i64>,
        explosion: Explosion,
        exploding: &[i64],
    ) -> Chances<Members> {
        // One die, which counts `penalty` less, and the dice that follow if it explodes.
        let chain = |penalty: i64, following: &Chances<Members>| {
            and_then(die.clone(), |face| match exploding.contains(&face) {
                true => map(following.clone(), |more| joined(more, &[face - penalty])),
                false => sure(vec![face - penalty]),
            })
        };
        if explosion == Explosion::Once {
            return chain(0, &map(die.clone(), |face| vec![face]));
        }
        if die.as_ref()?.keys().all(|face| exploding.contains(face)) {
            return None;
        }
        let penalty = (explosion == Explosion::Penetrating).into();
        let mut following = Some(BTreeMap::new());
        for _ in 1..self.longest_chain {
            following = chain(penalty, &following);
        }
        let members = chain(0, &following);
        match explosion {
            Explosion::Compounding => map(members, |members| vec![members.iter().sum()]),
            _ => members,
        }
    }
}

fn rerolled(die: &Chances<i64>, reroll: Reroll, rerolled_faces: &[i64]) -> Chances<i64> {
    match reroll {
        Reroll::Once => and_then(die.clone(), |face| match rerolled_faces.contains(&face) {
            true => die.clone(),
            false => sure(face),
        }),
        Reroll::Repeatedly => {
            let faces = die.clone()?.into_iter();
            normalised(faces.filter(|(face, _)| !rerolled_faces.contains(face)))
        }
    }
}
