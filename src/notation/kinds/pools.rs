//! The kinds of the members of pools.

use super::checker::{Checker, MemberShape};
use super::shape::Shape;
use crate::builtins::{ArgumentKind, Operation};
use crate::distribution::die::Explosion;
use crate::error::Result;
use crate::notation::tree::{
    BuiltinCall, DiceExpr, Expr, Faces, MemberTest, PoolExpr, PoolSource, TestExpr,
};

impl<'a> Checker<'a> {
    /// Checks a pool with its modifiers. `expr` is the whole pool.
    pub(super) fn pool(&mut self, pool: &'a PoolExpr, expr: &'a Expr) -> Result<MemberShape> {
        let mut members = self.thrown(pool, expr)?;
        let explodes = pool.dice().is_some_and(|dice| dice.explosion.is_some());
        members.may_be_several = pool.size() != Some(1) || explodes;
        for (_, count) in &pool.keeps_and_drops {
            self.expect_numbers(&members, expr)?;
            self.numbers([count])?;
        }
        let Some(counted) = &pool.success_count else {
            return Ok(members);
        };
        for test in [&counted.success].into_iter().chain(&counted.failure) {
            self.check_test(expr, &members, test)?;
        }
        Ok(MemberShape::one(Shape::Number))
    }

    /// The members before any keep.
    fn thrown(&mut self, pool: &'a PoolExpr, expr: &'a Expr) -> Result<MemberShape> {
        match &pool.source {
            PoolSource::Dice(dice) => self.dice(dice, expr),
            PoolSource::Group(members) => self.any_of(members, Self::value),
            PoolSource::Draw(parts) if !parts[1].deck_and_taken().1.is_empty() => {
                self.numbers([&parts[0]])?;
                self.members(&parts[1])
            }
            PoolSource::Repeat(parts) | PoolSource::Draw(parts) => {
                self.numbers([&parts[0]])?;
                self.value(&parts[1])
            }
            PoolSource::Builtin(call) => self.builtin_call(call),
        }
    }

    fn dice(&mut self, dice: &'a DiceExpr, expr: &'a Expr) -> Result<MemberShape> {
        self.numbers([&dice.count])?;
        let members = self.faces(&dice.faces)?;
        let reroll = dice.reroll.iter().map(|(_, test)| test);
        for test in reroll.chain(dice.explosion.iter().map(|(_, test)| test)) {
            match test {
                Some(test) => self.check_test(expr, &members, test)?,
                // It is for the lowest or the highest face.
                None => self.expect_numbers(&members, expr)?,
            }
        }
        let changes_faces = matches!(
            dice.explosion,
            Some((Explosion::Compounding | Explosion::Penetrating, _))
        );
        if !changes_faces && dice.clamps.is_empty() {
            return Ok(members);
        }
        self.expect_numbers(&members, expr)?;
        self.numbers(dice.clamps.iter().map(|(_, limit)| limit))
    }

    fn faces(&mut self, faces: &'a Faces) -> Result<MemberShape> {
        match faces {
            Faces::UpTo(highest) => self.numbers([highest]),
            Faces::Fudge | Faces::Listed(_) => Ok(MemberShape::one(Shape::Number)),
            Faces::Computed(faces) => {
                self.numbers(faces.iter().flat_map(|face| &face.weight))?;
                let members = self.any_of(faces.iter().map(|face| &face.low), Self::value)?;
                let mut ends = faces.iter().flat_map(|face| &face.high).peekable();
                let Some(&end_of_range) = ends.peek() else {
                    return Ok(members);
                };
                self.expect_numbers(&members, end_of_range)?;
                self.numbers(ends)
            }
        }
    }

    /// Checks the arguments of a call, and returns what the members of its result can be.
    pub(super) fn builtin_call(&mut self, call: &'a BuiltinCall) -> Result<MemberShape> {
        let check_pool = match call.builtin.argument_kind(0) {
            ArgumentKind::Pool => Self::members,
            _ => Self::pool_of_numbers,
        };
        if let Operation::Join | Operation::BestMean(_) = call.builtin.operation {
            return self.any_of(&call.arguments, check_pool);
        }
        let number = self.numbers(call.numbers())?;
        let Some((first, others)) = call.pools().split_first() else {
            return Ok(number);
        };
        let members = check_pool(self, first)?;
        for other in others {
            let other_members = check_pool(self, other)?;
            self.check_equality(first, &members, other, &other_members)?;
        }
        match &call.test {
            Some(MemberTest::Compared(test)) => self.check_test(first, &members, test)?,
            Some(MemberTest::Among(values)) => self.check_values(first, &members, values)?,
            None => {}
        }
        Ok(match call.builtin.operation {
            Operation::KeepPassing | Operation::Recount(_) => members,
            _ => number,
        })
    }

    /// The members of `pool`, which must be numbers.
    fn pool_of_numbers(&mut self, pool: &'a Expr) -> Result<MemberShape> {
        let members = self.members(pool)?;
        self.expect_numbers(&members, pool)?;
        Ok(members)
    }

    fn check_test(
        &mut self,
        pool: &'a Expr,
        members: &MemberShape,
        test: &'a TestExpr,
    ) -> Result<()> {
        self.check_comparison(pool, members, test.comparison, &test.target)
    }
}
