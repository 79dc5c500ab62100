//! An evaluator that throws every die in turn. It shares only the syntax tree with the real one.
//!
//! A chain of explosions is cut off after a few dice, so then the chances add up to less than 1.

use std::collections::BTreeMap;

use num_rational::BigRational as Share;
use num_traits::{One, ToPrimitive, Zero};

use crate::distribution::die::{Explosion, Reroll};
use crate::distribution::operator::{BinaryOp, Rounding};
use crate::notation::tree::*;

const LONGEST_CHAIN: usize = 4;

/// `None` if something impossible can happen.
pub(super) type Odds<T> = Option<BTreeMap<T, Share>>;
/// Descending.
type Members = Vec<i64>;

fn sure<T: Ord>(value: T) -> Odds<T> {
    Some(BTreeMap::from([(value, Share::one())]))
}

fn then<T, U: Ord>(first: Odds<T>, mut next: impl FnMut(T) -> Odds<U>) -> Odds<U> {
    let mut odds = BTreeMap::new();
    for (value, share) in first? {
        for (result, part) in next(value)? {
            *odds.entry(result).or_insert_with(Share::zero) += &share * part;
        }
    }
    Some(odds)
}

fn normalised<T: Ord>(odds: BTreeMap<T, Share>) -> Odds<T> {
    let total: Share = odds.values().sum();
    (!total.is_zero()).then(|| {
        odds.into_iter()
            .map(|(value, share)| (value, share / &total))
            .collect()
    })
}

fn joined(mut members: Members, more: &[i64]) -> Members {
    members.extend(more);
    members.sort_by(|a, b| b.cmp(a));
    members
}

fn divided(a: i64, b: i64, rounding: Rounding) -> Option<i64> {
    let quotient = (b != 0).then(|| Share::new(a.into(), b.into()))?;
    match rounding {
        Rounding::Down => quotient.floor(),
        Rounding::Up => quotient.ceil(),
        Rounding::Nearest => (quotient + Share::new(1.into(), 2.into())).floor(),
    }
    .to_i64()
}

fn number(expr: &Expr, names: &[Members]) -> Option<i64> {
    value(expr, names)?.into_keys().next()
}

fn passes(test: &TestExpr, names: &[Members]) -> Option<impl Fn(i64) -> bool + use<>> {
    let (comparison, target) = (test.comparison, number(&test.target, names)?);
    Some(move |value| comparison.holds(value, target))
}

pub(super) fn value(expr: &Expr, names: &[Members]) -> Odds<i64> {
    let of = |expr| value(expr, names);
    let both = |a: Odds<i64>, b, operation: &dyn Fn(i64, i64) -> Option<i64>| {
        let b = of(b);
        then(a, |a| then(b.clone(), |b| sure(operation(a, b)?)))
    };
    match &expr.kind {
        ExprKind::Number(number) => sure(*number),
        ExprKind::Name { slot, .. } => sure(names[*slot].iter().sum()),
        ExprKind::Unary(unary, operand) => then(of(operand), |x| {
            sure(match unary {
                UnaryOp::Plus => x,
                UnaryOp::Minus => -x,
                UnaryOp::Not => (x == 0).into(),
                UnaryOp::Abs => x.abs(),
            })
        }),
        ExprKind::Chain(first, rest) => {
            rest.iter()
                .fold(of(first), |left, (sign, right)| match sign {
                    InfixOp::Or => then(left, |x| {
                        if x != 0 {
                            sure(1)
                        } else {
                            then(of(right), |y| sure((y != 0).into()))
                        }
                    }),
                    InfixOp::And => then(left, |x| {
                        if x == 0 {
                            sure(0)
                        } else {
                            then(of(right), |y| sure((y != 0).into()))
                        }
                    }),
                    InfixOp::Compare(comparison) => {
                        both(left, right, &|a, b| Some(comparison.holds(a, b).into()))
                    }
                    InfixOp::Plus => both(left, right, &|a, b| Some(a + b)),
                    InfixOp::Minus => both(left, right, &|a, b| Some(a - b)),
                    InfixOp::Times => both(left, right, &|a, b| Some(a * b)),
                    InfixOp::Over | InfixOp::FloorOver => {
                        both(left, right, &|a, b| divided(a, b, Rounding::Down))
                    }
                    InfixOp::Modulo => both(left, right, &|a, b| {
                        Some(a - b * divided(a, b, Rounding::Down)?)
                    }),
                })
        }
        ExprKind::If(parts) => then(then(of(&parts[0]), |x| sure(x != 0)), |is_true| {
            of(&parts[if is_true { 1 } else { 2 }])
        }),
        ExprKind::Block(block) => {
            let odds = after_lets(block, 0, names)?;
            let kept = odds
                .into_iter()
                .filter_map(|(value, share)| Some((value?, share)))
                .collect();
            if block.given.is_some() {
                normalised(kept)
            } else {
                Some(kept)
            }
        }
        ExprKind::Pool(pool) => then(thrown(pool, names), |members| {
            let count = |test| {
                Some(
                    members
                        .iter()
                        .copied()
                        .map(passes(test, names)?)
                        .map(i64::from)
                        .sum::<i64>(),
                )
            };
            sure(match &pool.success_count {
                None => members.iter().sum(),
                Some(success_count) => {
                    count(&success_count.success)?
                        - success_count.failure.as_ref().map_or(Some(0), count)?
                }
            })
        }),
        ExprKind::Extreme(operator, arguments) => {
            arguments[1..]
                .iter()
                .fold(of(&arguments[0]), |extreme, argument| {
                    both(extreme, argument, &|a, b| {
                        Some(if *operator == BinaryOp::Min {
                            a.min(b)
                        } else {
                            a.max(b)
                        })
                    })
                })
        }
        ExprKind::Rounded(rounding, parts) => {
            both(of(&parts[0]), &parts[1], &|a, b| divided(a, b, *rounding))
        }
        ExprKind::PoolCall(pool, reader) => then(members(pool, names), |members| {
            sure(read(&members, reader, names)?)
        }),
    }
}

fn read(members: &Members, reader: &PoolCall, names: &[Members]) -> Option<i64> {
    let count = || {
        usize::try_from(
            reader
                .argument()
                .map_or(Some(1), |count| number(count, names))?,
        )
        .ok()
    };
    let longest = |length: &dyn Fn(i64) -> usize| {
        members
            .iter()
            .map(|&member| length(member) as i64)
            .max()
            .unwrap_or(0)
    };
    Some(match reader {
        PoolCall::Count(test) => members
            .iter()
            .copied()
            .map(passes(test, names)?)
            .map(i64::from)
            .sum(),
        PoolCall::Highest(_) => members.iter().take(count()?).sum(),
        PoolCall::Lowest(_) => members.iter().rev().take(count()?).sum(),
        PoolCall::Nth(_) => members.get(count()? - 1).copied().unwrap_or(0),
        PoolCall::Matches => {
            longest(&|member| members.iter().filter(|&&other| other == member).count())
        }
        PoolCall::Run => {
            longest(&|member| (member..).take_while(|next| members.contains(next)).count())
        }
    })
}

/// `None` within the odds is a roll that `given` throws away.
fn after_lets(block: &Block, bound: usize, names: &[Members]) -> Odds<Option<i64>> {
    let Some(binding) = block.lets.get(bound) else {
        let condition = block
            .given
            .as_ref()
            .map_or(sure(1), |given| value(given, names));
        return then(condition, |x| {
            if x == 0 {
                sure(None)
            } else {
                then(value(&block.body, names), |body| sure(Some(body)))
            }
        });
    };
    then(members(&binding.value, names), |members| {
        after_lets(block, bound + 1, &[names, &[members]].concat())
    })
}

fn members(expr: &Expr, names: &[Members]) -> Odds<Members> {
    match (&expr.kind, expr.pool()) {
        (ExprKind::Name { slot, .. }, _) => sure(names[*slot].clone()),
        (_, Some(pool)) => thrown(pool, names),
        _ => then(value(expr, names), |value| sure(vec![value])),
    }
}

fn thrown(pool: &PoolExpr, names: &[Members]) -> Odds<Members> {
    let add = |pool: Odds<Members>, more: &Odds<Members>| {
        then(pool, |pool| {
            then(more.clone(), |more| sure(joined(pool.clone(), &more)))
        })
    };
    let times = |count: &Expr, each: Odds<Members>| {
        then(value(count, names), |count| {
            (0..u32::try_from(count).ok()?).fold(sure(Vec::new()), |pool, _| add(pool, &each))
        })
    };
    let one = |roll| then(value(roll, names), |value| sure(vec![value]));
    let all = match &pool.source {
        PoolSource::Dice(dice) => times(&dice.count, one_die(dice, names)),
        PoolSource::Repeat(parts) => times(&parts[0], one(&parts[1])),
        PoolSource::Group(group) => group.iter().fold(sure(Vec::new()), |pool, member| {
            add(pool, &one(&member.roll))
        }),
    };
    then(all, |mut members| {
        for (select, count) in &pool.selects {
            let count = usize::try_from(number(count, names)?)
                .ok()?
                .min(members.len());
            let others = members.len() - count;
            members = match select {
                KeepOrDrop::KeepHighest => members[..count].to_vec(),
                KeepOrDrop::KeepLowest => members[others..].to_vec(),
                KeepOrDrop::DropHighest => members[count..].to_vec(),
                KeepOrDrop::DropLowest => members[..others].to_vec(),
            };
        }
        sure(members)
    })
}

/// One die with all that it sets off.
fn one_die(dice: &DiceExpr, names: &[Members]) -> Odds<Members> {
    let faces: Vec<i64> = match &dice.faces {
        Faces::UpTo(highest) => (1..=number(highest, names)?).collect(),
        Faces::Fudge => vec![-1, 0, 1],
        Faces::Listed(ranges) => ranges
            .iter()
            .flat_map(|range| (0..range.weight).flat_map(|_| range.low..=range.high))
            .collect(),
    };
    let (lowest, highest) = (*faces.iter().min()?, *faces.iter().max()?);
    let matching = |test: &Option<TestExpr>, usual: i64| -> Option<Vec<i64>> {
        test.as_ref().map_or(Some(vec![usual]), |test| {
            passes(test, names)
                .map(|passes| faces.iter().copied().filter(|&face| passes(face)).collect())
        })
    };
    let fair = then(
        normalised(
            (0..faces.len())
                .map(|index| (index, Share::one()))
                .collect(),
        ),
        |index| sure(faces[index]),
    );
    let die = match &dice.reroll {
        None => fair,
        Some((reroll, test)) => {
            let again = matching(test, lowest)?;
            match reroll {
                Reroll::Once => then(fair.clone(), |face| {
                    if again.contains(&face) {
                        fair.clone()
                    } else {
                        sure(face)
                    }
                }),
                Reroll::Repeatedly => normalised(
                    fair?
                        .into_iter()
                        .filter(|(face, _)| !again.contains(face))
                        .collect(),
                ),
            }
        }
    };
    let (explosion, exploding) = dice
        .explosion
        .as_ref()
        .map_or(Some((Explosion::Once, Vec::new())), |(how, test)| {
            Some((*how, matching(test, highest)?))
        })?;
    let mut added = match explosion {
        Explosion::Once => then(die.clone(), |face| sure(vec![face])),
        _ if die.as_ref()?.keys().all(|face| exploding.contains(face)) => return None,
        _ => Some(BTreeMap::new()),
    };
    let chain = |less: i64, added: &Odds<Members>| {
        then(die.clone(), |face| {
            then(
                if exploding.contains(&face) {
                    added.clone()
                } else {
                    sure(Vec::new())
                },
                |more| sure(joined(more, &[face - less])),
            )
        })
    };
    for _ in (1..LONGEST_CHAIN).filter(|_| explosion != Explosion::Once) {
        added = chain((explosion == Explosion::Penetrating).into(), &added);
    }
    then(chain(0, &added), |mut members| {
        if explosion == Explosion::Compounding {
            members = vec![members.iter().sum()];
        }
        for (clamp, limit) in &dice.clamps {
            let limit = number(limit, names)?;
            members.iter_mut().for_each(|member| {
                *member = if *clamp == Clamp::AtLeast {
                    limit.max(*member)
                } else {
                    limit.min(*member)
                }
            });
        }
        sure(members)
    })
}
