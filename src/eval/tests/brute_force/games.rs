//! Cards, selections of members, rounds and choices.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::One;

use super::chances::{Chances, and_then, combine, map, normalised, sure};
use super::pools::{Members, joined};
use super::{Named, Scope, symbols};
use crate::notation::tree::{Expr, ExprKind, MemberTest, ValueRange};

impl<'a> Scope<'a> {
    /// One card after another, each from those that are left.
    pub(super) fn drawn(&self, count: &'a Expr, deck: &'a Expr) -> Chances<Members> {
        let mut deck = deck;
        let mut taken = sure(Vec::new());
        while let Some(call) = deck
            .builtin_call()
            .filter(|it| it.builtin.name == "without")
        {
            let hand = self.members(&call.arguments[1]);
            taken = combine(taken, hand, |taken, hand| Some(joined(taken, &hand)));
            deck = &call.arguments[0];
        }
        let cases = and_then(self.value(count), |count| {
            map(taken.clone(), |taken| (count, taken))
        });
        and_then(cases, |(count, taken)| {
            let mut hands = sure(Vec::new());
            for _ in 0..usize::try_from(count).ok()? {
                let deck = without(self.cards(deck)?, &taken);
                hands = and_then(hands, |hand| {
                    let left = without(deck.clone(), &hand).into_iter();
                    normalised(left.map(|card| (joined(hand.clone(), &[card]), BigRational::one())))
                });
            }
            hands
        })
    }

    fn cards(&self, deck: &'a Expr) -> Option<Vec<i64>> {
        match &deck.kind {
            ExprKind::Call(call) => {
                self.cards(&self.context.rules.definitions[call.definition].body)
            }
            ExprKind::Name(name) => match self.look_up(name) {
                Named::Fresh(deck, scope) => scope.cards(deck),
                Named::Rolled(_) => None,
            },
            ExprKind::Record(fields) => fields.iter().try_fold(vec![0], |cards, (name, die)| {
                let faces = self.cards(die)?;
                let with_field = |card: i64| {
                    faces
                        .iter()
                        .map(move |face| card + face * symbols::place_value(&name.key))
                };
                Some(cards.into_iter().flat_map(with_field).collect())
            }),
            _ => self.faces(&deck.dice()?.faces),
        }
    }

    pub(super) fn only(&self, members: &[i64], test: &'a MemberTest) -> Option<Members> {
        match test {
            MemberTest::Compared(test) => self.passing(members, test),
            MemberTest::Among(values) => {
                self.is_among(0, values)?;
                let is_among = |&member: &i64| self.is_among(member, values) == Some(true);
                Some(members.iter().copied().filter(is_among).collect())
            }
        }
    }

    /// What takes more rounds than the longest chain is left out.
    pub(super) fn rounds(&self, roll: &'a Expr, target: &'a Expr) -> Chances<i64> {
        let roll = self.value(roll);
        roll.as_ref()?;
        let mut states = map(self.value(target), |needed| (0, needed));
        for _ in 0..self.longest_chain {
            states = and_then(states, |(rounds, needed)| match needed {
                ..=0 => sure((rounds, 0)),
                _ => map(roll.clone(), |rolled| (rounds + 1, needed - rolled)),
            });
        }
        and_then(states, |(rounds, needed)| {
            if needed <= 0 {
                sure(rounds)
            } else {
                Some(BTreeMap::new())
            }
        })
    }

    /// The option whose mean, times `sign`, is the least.
    pub(super) fn best(&self, sign: i64, options: &'a [Expr]) -> Chances<Members> {
        let with_rank = |members: BTreeMap<Members, BigRational>| {
            let terms = members.iter().map(|(members, chance)| {
                chance * BigRational::from_integer((sign * members.iter().sum::<i64>()).into())
            });
            (terms.sum::<BigRational>(), members)
        };
        let mut ranked = Vec::new();
        for option in options {
            let Some((name, values, roll)) = option.as_roll_for_each() else {
                ranked.push(with_rank(self.members(option)?));
                continue;
            };
            for [low, high] in values.iter().map(ValueRange::ends) {
                for value in self.number(low?)?..=self.number(high?)? {
                    let mut inner = self.clone();
                    inner.names.push((name, Named::Rolled(vec![value])));
                    ranked.push(with_rank(inner.members(roll)?));
                }
            }
        }
        let (_, members) = ranked.into_iter().min_by(|a, b| a.0.cmp(&b.0))?;
        Some(members)
    }
}

pub(super) fn without(mut members: Members, removed: &[i64]) -> Members {
    for value in removed {
        if let Some(index) = members.iter().position(|member| member == value) {
            members.remove(index);
        }
    }
    members
}
