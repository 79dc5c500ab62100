//! What can be told of dice and other pools without computing them.

use crate::distribution::die::{Explosion, FaceRange};
use crate::distribution::operator::Comparison;
use crate::notation::tree::{
    BuiltinCall, DiceExpr, Expr, FaceExpr, Faces, KeepOrDrop, PoolExpr, PoolSource,
};

impl PoolExpr {
    pub(crate) fn dice(&self) -> Option<&DiceExpr> {
        match &self.source {
            PoolSource::Dice(dice) => Some(dice),
            _ => None,
        }
    }

    /// The number of members before any explosion or keep, if a literal or a group gives it.
    pub(crate) fn size(&self) -> Option<i64> {
        self.size_by(Expr::number)
    }

    /// The [size](Self::size), where `number` gives the value of a count if that is known.
    fn size_by(&self, number: impl Fn(&Expr) -> Option<i64>) -> Option<i64> {
        match &self.source {
            PoolSource::Dice(dice) => number(&dice.count),
            PoolSource::Group(members) => Some(members.len() as i64),
            PoolSource::Repeat(parts) | PoolSource::Draw(parts) => number(&parts[0]),
            PoolSource::Builtin(_) => None,
        }
    }

    /// How many members are left after keeping and dropping, if all the counts are literals. Dice
    /// that an explosion adds are not counted.
    pub(in crate::notation) fn kept_count(&self) -> Option<i64> {
        self.kept_count_by(Expr::number)
    }

    /// How many members are [kept](Self::kept_count), where `number` gives the value of a count if
    /// that is known.
    pub(in crate::notation) fn kept_count_by(
        &self,
        number: impl Fn(&Expr) -> Option<i64>,
    ) -> Option<i64> {
        let mut kept = self.size_by(&number)?;
        for (which, count) in &self.keeps_and_drops {
            let count = number(count)?;
            kept = if which.keeps() {
                kept.min(count)
            } else {
                kept - count
            };
        }
        Some(kept)
    }

    /// Whether the pool has more keeps and drops than are allowed: one keep, or one drop per end.
    pub(in crate::notation) fn has_clashing_keeps(&self) -> bool {
        match self.keeps_and_drops[..] {
            [] | [_] => false,
            [(first, _), (second, _)] => first == second || first.keeps() || second.keeps(),
            _ => true,
        }
    }

    /// Whether an explosion can add members.
    pub(in crate::notation) fn adds_dice(&self) -> bool {
        let explosion = self.dice().and_then(|dice| dice.explosion.as_ref());
        explosion.is_some_and(|(kind, _)| *kind != Explosion::Compounding)
    }

    /// Whether the text shows that one member is left after any explosion, keep or drop.
    pub(in crate::notation) fn has_one_member(&self) -> bool {
        let has_keep = self.keeps_and_drops.iter().any(|(which, _)| which.keeps());
        self.kept_count() == Some(1) && (has_keep || !self.adds_dice())
    }

    /// Whether the pool is dice with known faces, and one of them can come to `value`.
    pub(in crate::notation) fn one_die_can_show(&self, value: i64) -> bool {
        let Some(dice) = self.dice() else {
            return false;
        };
        let comparison = match dice.explosion {
            // A compounding die has no highest value.
            Some((Explosion::Compounding, _)) => Comparison::AtMost,
            _ => Comparison::Equal,
        };
        dice.faces.can_pass(comparison, value) == Some(true)
    }

    /// Whether the pool is one d20, or the one that is kept of several.
    pub(in crate::notation) fn is_one_d20(&self) -> bool {
        let is_d20 =
            |dice: &DiceExpr| matches!(&dice.faces, Faces::UpTo(top) if top.number() == Some(20));
        self.dice().is_some_and(is_d20) && self.has_one_member()
    }

    /// Whether the pool is dice without any modifier.
    pub(crate) fn is_plain(&self) -> bool {
        let is_plain = |dice: &DiceExpr| {
            dice.reroll.is_none() && dice.explosion.is_none() && dice.clamps.is_empty()
        };
        self.dice().is_some_and(is_plain)
            && self.keeps_and_drops.is_empty()
            && self.success_count.is_none()
    }

    /// The pools that this one takes its members from. They are the first of its children.
    pub(crate) fn inner_pools(&self) -> &[Expr] {
        self.builtin_call().map_or(&[], BuiltinCall::pools)
    }

    pub(super) fn builtin_call(&self) -> Option<&BuiltinCall> {
        match &self.source {
            PoolSource::Builtin(call) => Some(call),
            _ => None,
        }
    }

    pub(super) fn children(&self) -> Vec<&Expr> {
        let mut children = Vec::new();
        let mut tests = Vec::new();
        match &self.source {
            PoolSource::Dice(dice) => {
                children.push(&dice.count);
                match &dice.faces {
                    Faces::UpTo(highest) => children.push(highest),
                    Faces::Computed(faces) => {
                        children.extend(faces.iter().flat_map(FaceExpr::numbers))
                    }
                    Faces::Fudge | Faces::Listed(_) => {}
                }
                children.extend(dice.clamps.iter().map(|(_, limit)| limit));
                tests.extend(dice.reroll.iter().flat_map(|(_, test)| test));
                tests.extend(dice.explosion.iter().flat_map(|(_, test)| test));
            }
            PoolSource::Group(members) => children.extend(members),
            PoolSource::Repeat(parts) | PoolSource::Draw(parts) => children.extend(parts.iter()),
            PoolSource::Builtin(call) => children = call.children(),
        }
        children.extend(self.keeps_and_drops.iter().map(|(_, count)| count));
        if let Some(success_count) = &self.success_count {
            tests.push(&success_count.success);
            tests.extend(&success_count.failure);
        }
        children.extend(tests.into_iter().map(|test| &test.target));
        children
    }
}

impl KeepOrDrop {
    pub(crate) fn keeps(self) -> bool {
        matches!(self, Self::KeepHighest | Self::KeepLowest)
    }
}

impl Faces {
    /// The faces that can come up. `None` if they have to be computed.
    pub(crate) fn ranges(&self) -> Option<Vec<FaceRange>> {
        let one_range = |low, high| {
            let weight = 1;
            vec![FaceRange { low, high, weight }]
        };
        Some(match self {
            Self::UpTo(highest) => one_range(1, highest.number()?),
            Self::Fudge => one_range(-1, 1),
            Self::Computed(_) => return None,
            Self::Listed(ranges) => {
                Vec::from_iter(ranges.iter().filter(|range| range.weight > 0).copied())
            }
        })
    }

    /// Whether the weights are written as percentages or decimals.
    pub(crate) fn has_shares(&self) -> bool {
        matches!(self, Self::Computed(faces) if faces[0].share.is_some())
    }

    /// The faces, with those of weight 0, if all their numbers are literals.
    pub(crate) fn written_ranges(&self) -> Option<Vec<FaceRange>> {
        match self {
            Self::Listed(ranges) => Some(ranges.clone()),
            Self::Computed(faces) => faces.iter().map(FaceExpr::range).collect(),
            Self::UpTo(_) | Self::Fudge => self.ranges(),
        }
    }

    pub(crate) fn lowest(&self) -> Option<i64> {
        self.ranges()?.iter().map(|range| range.low).min()
    }

    pub(crate) fn highest(&self) -> Option<i64> {
        self.ranges()?.iter().map(|range| range.high).max()
    }

    /// Whether any face compares so with `target`. `None` if the faces have to be computed.
    pub(crate) fn can_pass(&self, comparison: Comparison, target: i64) -> Option<bool> {
        // If any face of a range passes, then one of its ends does, or the one nearest the target.
        let candidates = |range: FaceRange| {
            let nearest = target.max(range.low).min(range.high);
            [range.low, range.high, nearest]
        };
        let mut faces = self.ranges()?.into_iter().flat_map(candidates);
        Some(faces.any(|face| comparison.holds(face, target)))
    }
}

impl FaceExpr {
    fn numbers(&self) -> impl Iterator<Item = &Expr> {
        let optional = self.high.iter().chain(&self.weight);
        [&self.low].into_iter().chain(optional)
    }

    /// The faces, if all the numbers are literals and the weight is not negative.
    pub(in crate::notation) fn range(&self) -> Option<FaceRange> {
        let weight = match &self.weight {
            Some(weight) => weight.number()?.try_into().ok()?,
            None => 1,
        };
        Some(FaceRange {
            low: self.low.number()?,
            high: self.high.as_ref().unwrap_or(&self.low).number()?,
            weight,
        })
    }
}
