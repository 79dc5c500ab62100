//! What can be told from a syntax tree without computing it.

use super::tree::{
    DiceExpr, Expr, ExprKind, FaceExpr, Faces, InfixOp, KeepOrDrop, Match, MemberTest, PoolCall,
    PoolExpr, PoolSource, Precedence, Span, UnaryOp, ValueRange,
};
use crate::distribution::LikeDice;
use crate::distribution::die::{Explosion, FaceRange};
use crate::distribution::operator::Comparison;

impl Expr {
    pub(crate) fn new(kind: ExprKind, span: Span) -> Self {
        let mut expr = Self {
            kind,
            span,
            rolls_dice: false,
            keeps_members: false,
        };
        expr.rolls_dice =
            expr.dice().is_some() || expr.children().iter().any(|child| child.rolls_dice);
        expr
    }

    pub(crate) fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Name(_) | ExprKind::Knob(_) | ExprKind::Quoted(_) => {
                Vec::new()
            }
            ExprKind::Record(fields) => fields.iter().map(|(_, value)| value).collect(),
            ExprKind::Call(call) => call.arguments.iter().collect(),
            ExprKind::In(subject, values) => {
                [&**subject].into_iter().chain(ends_of(values)).collect()
            }
            ExprKind::Match(matched) => matched.inputs().chain(matched.results()).collect(),
            ExprKind::Unary(_, operand) | ExprKind::Field(operand, _) => vec![operand],
            ExprKind::Chain(first, rest) => [&**first]
                .into_iter()
                .chain(rest.iter().map(|(_, operand)| operand))
                .collect(),
            ExprKind::If(parts) => parts.iter().collect(),
            ExprKind::Block(block) => {
                let values = block.lets.iter().map(|binding| &binding.value);
                values.chain([&block.body]).chain(&block.given).collect()
            }
            ExprKind::Pool(pool) => pool.children(),
            ExprKind::Extreme(_, arguments) | ExprKind::BestMean(_, arguments) => {
                arguments.iter().collect()
            }
            ExprKind::Rounded(_, parts)
            | ExprKind::Power(parts)
            | ExprKind::Beats(parts)
            | ExprKind::Rounds(parts) => parts.iter().collect(),
            ExprKind::PoolCall(pool, call) => {
                [&**pool].into_iter().chain(call.arguments()).collect()
            }
        }
    }

    /// Whether this, or anything within it, passes the test.
    pub(crate) fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// Visits this and everything within it.
    pub(crate) fn for_each<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for child in self.children() {
            child.for_each(visit);
        }
    }

    /// The parts that hold the span, from this one to the innermost.
    pub(super) fn path_to(&self, span: &Span) -> Vec<&Expr> {
        let holds_span = |part: &&Expr| part.span.start <= span.start && span.end <= part.span.end;
        std::iter::successors(Some(self).filter(holds_span), |part| {
            part.children().into_iter().find(holds_span)
        })
        .collect()
    }

    pub(crate) fn number(&self) -> Option<i64> {
        match self.kind {
            ExprKind::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The pool, if this is one that still has members: `cs` reduces a pool to a number.
    pub(crate) fn pool(&self) -> Option<&PoolExpr> {
        match &self.kind {
            ExprKind::Pool(pool) if pool.success_count.is_none() => Some(pool),
            _ => None,
        }
    }

    /// The dice, if this is a dice term, with any modifiers.
    pub(crate) fn dice(&self) -> Option<&DiceExpr> {
        match &self.kind {
            ExprKind::Pool(pool) => pool.dice(),
            _ => None,
        }
    }

    /// The dice, if this is nothing but a sum of like dice.
    pub(crate) fn like_dice(&self) -> Option<LikeDice> {
        let dice = self.pool().filter(|pool| pool.is_plain())?.dice()?;
        LikeDice::from_faces(dice.count.number()?, &dice.faces.ranges()?)
    }

    /// Whether this is a chain with a `/` in it.
    pub(super) fn has_slash(&self) -> bool {
        match &self.kind {
            ExprKind::Chain(_, rest) => rest.iter().any(|(operator, _)| *operator == InfixOp::Over),
            _ => false,
        }
    }

    pub(crate) fn precedence(&self) -> Precedence {
        match &self.kind {
            ExprKind::Block(_) => Precedence::Block,
            ExprKind::If(_) => Precedence::If,
            ExprKind::Chain(_, rest) => Precedence::of_chain(rest),
            ExprKind::Unary(UnaryOp::Not, _) => Precedence::Not,
            ExprKind::Unary(UnaryOp::Plus | UnaryOp::Minus, _) | ExprKind::Number(..0) => {
                Precedence::Signed
            }
            ExprKind::In(..) => Precedence::Compare,
            ExprKind::Power(_) => Precedence::Power,
            _ => Precedence::Term,
        }
    }

    /// Whether the same dice are always thrown, once each, and no result is discarded. Then each
    /// way of the distribution is one equally likely roll of those dice.
    pub(crate) fn counts_rolls(&self) -> bool {
        !self.any(&Self::varies_its_dice)
    }

    /// Whether this node can skip, add or discard throws. Its children are not examined for that.
    fn varies_its_dice(&self) -> bool {
        match &self.kind {
            // `if`, `or` and `and` may skip all but their first operand.
            ExprKind::If(_) | ExprKind::Chain(..) if self.precedence() < Precedence::Not => {
                self.children()[1..].iter().any(|later| later.rolls_dice)
            }
            ExprKind::Block(block) => block.given.is_some(),
            // These may or may not. It is safe to say that they do.
            ExprKind::Call(_)
            | ExprKind::Match(_)
            | ExprKind::BestMean(..)
            | ExprKind::Rounds(_) => true,
            ExprKind::Pool(pool) => {
                let varies = |dice: &DiceExpr| {
                    dice.reroll.is_some()
                        || dice.explosion.is_some()
                        || dice.faces.highest().is_none()
                };
                match pool.source {
                    PoolSource::Draw(_) => true,
                    PoolSource::Only(_) | PoolSource::Unique(_) | PoolSource::Without(_) => false,
                    _ => pool.size().is_none() || pool.dice().is_some_and(varies),
                }
            }
            _ => false,
        }
    }

    /// The parts of which one gives the result of an `if`, a block, a `match` or a choice by the
    /// mean. Any other form has none.
    pub(crate) fn results(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Block(block) => vec![&block.body],
            ExprKind::If(parts) => parts[1..].iter().collect(),
            ExprKind::Match(matched) => matched.results().collect(),
            ExprKind::BestMean(_, options) => options.iter().collect(),
            _ => Vec::new(),
        }
    }
}

impl Match {
    /// The subject, and the values of the arms.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Expr> {
        let values = self.arms.iter().flat_map(|arm| ends_of(&arm.values));
        [&self.subject].into_iter().chain(values)
    }

    fn results(&self) -> impl Iterator<Item = &Expr> {
        self.arms
            .iter()
            .map(|arm| &arm.result)
            .chain(&self.otherwise)
    }
}

impl ValueRange {
    /// The lowest and the highest value. `None` is an open end.
    pub(crate) fn ends(&self) -> [Option<&Expr>; 2] {
        match self {
            Self::Single(value) => [Some(value); 2],
            Self::Between(low, high) => [low.as_ref(), high.as_ref()],
        }
    }
}

/// Each expression in the values, once.
fn ends_of(values: &[ValueRange]) -> impl Iterator<Item = &Expr> {
    let ends = values.iter().flat_map(|range| match range {
        ValueRange::Single(value) => [Some(value), None],
        ValueRange::Between(..) => range.ends(),
    });
    ends.flatten()
}

impl FaceExpr {
    fn numbers(&self) -> impl Iterator<Item = &Expr> {
        [&self.low]
            .into_iter()
            .chain(&self.high)
            .chain(&self.weight)
    }

    /// The faces, if all its numbers are plain, and the weight is not negative.
    pub(super) fn range(&self) -> Option<FaceRange> {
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

impl InfixOp {
    pub(crate) fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Compare(_) => Precedence::Compare,
            Self::Plus | Self::Minus => Precedence::Sum,
            Self::Times | Self::Over | Self::FloorOver | Self::Modulo => Precedence::Product,
        }
    }
}

impl Precedence {
    /// The level that all the operators of a chain share.
    pub(super) fn of_chain(rest: &[(InfixOp, Expr)]) -> Self {
        let (operator, _) = rest.first().expect("a chain has an operator");
        operator.precedence()
    }

    /// The next level, which the operands of a chain at this level must have.
    pub(crate) fn tighter(self) -> Self {
        match self {
            Self::Block => Self::If,
            Self::If => Self::Or,
            Self::Or => Self::And,
            Self::And => Self::Not,
            Self::Not => Self::Compare,
            Self::Compare => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product => Self::Signed,
            Self::Signed => Self::Power,
            Self::Power | Self::Term => Self::Term,
        }
    }
}

impl PoolExpr {
    pub(crate) fn dice(&self) -> Option<&DiceExpr> {
        match &self.source {
            PoolSource::Dice(dice) => Some(dice),
            _ => None,
        }
    }

    /// The number of members before any explosion or keep, if it is a plain number.
    pub(crate) fn size(&self) -> Option<i64> {
        match &self.source {
            PoolSource::Dice(dice) => dice.count.number(),
            PoolSource::Group(members) => Some(members.len() as i64),
            PoolSource::Repeat(parts) | PoolSource::Draw(parts) => parts[0].number(),
            PoolSource::Only(_) | PoolSource::Unique(_) | PoolSource::Without(_) => None,
        }
    }

    /// How many members are left after keeping and dropping, if all the numbers are plain and no
    /// die explodes.
    pub(super) fn kept_count(&self) -> Option<i64> {
        let mut kept = self.size()?;
        for (which, count) in &self.keeps_and_drops {
            let count = count.number()?;
            kept = if which.keeps() {
                kept.min(count)
            } else {
                kept - count
            };
        }
        Some(kept)
    }

    /// Whether an explosion can add members.
    pub(super) fn adds_dice(&self) -> bool {
        let explosion = self.dice().and_then(|dice| dice.explosion.as_ref());
        explosion.is_some_and(|(kind, _)| *kind != Explosion::Compounding)
    }

    pub(super) fn has_one_member(&self) -> bool {
        let has_keep = self.keeps_and_drops.iter().any(|(which, _)| which.keeps());
        self.kept_count() == Some(1) && (has_keep || !self.adds_dice())
    }

    pub(super) fn one_die_can_show(&self, value: i64) -> bool {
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

    /// Whether this is one d20, or the one that is kept of several.
    pub(super) fn is_one_d20(&self) -> bool {
        let is_d20 =
            |dice: &DiceExpr| matches!(&dice.faces, Faces::UpTo(top) if top.number() == Some(20));
        self.dice().is_some_and(is_d20) && self.has_one_member()
    }

    /// Whether this is dice without any modifier.
    pub(crate) fn is_plain(&self) -> bool {
        let is_plain = |dice: &DiceExpr| {
            dice.reroll.is_none() && dice.explosion.is_none() && dice.clamps.is_empty()
        };
        self.dice().is_some_and(is_plain)
            && self.keeps_and_drops.is_empty()
            && self.success_count.is_none()
    }

    /// The pools that this one takes its members from. They are the first of its children.
    pub(crate) fn inner_pools(&self) -> Vec<&Expr> {
        match &self.source {
            PoolSource::Only(parts) => vec![&parts.0],
            PoolSource::Unique(pool) => vec![pool],
            PoolSource::Without(pools) => pools.iter().collect(),
            _ => Vec::new(),
        }
    }

    fn children(&self) -> Vec<&Expr> {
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
            PoolSource::Repeat(parts) | PoolSource::Draw(parts) | PoolSource::Without(parts) => {
                children.extend(parts.iter())
            }
            PoolSource::Only(parts) => {
                children.push(&parts.0);
                children.extend(parts.1.arguments());
            }
            PoolSource::Unique(pool) => children.push(pool),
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
            Self::Listed(ranges) => ranges
                .iter()
                .filter(|range| range.weight > 0)
                .copied()
                .collect(),
        })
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

impl MemberTest {
    pub(crate) fn arguments(&self) -> Vec<&Expr> {
        match self {
            Self::Compared(test) => vec![&test.target],
            Self::Among(values) => ends_of(values).collect(),
        }
    }
}

impl PoolCall {
    /// The expressions after the pool.
    pub(crate) fn arguments(&self) -> Vec<&Expr> {
        match self {
            Self::Count(test) => test.arguments(),
            Self::Highest(count) | Self::Lowest(count) => count.iter().collect(),
            Self::Nth(place) => vec![place],
            Self::Matches | Self::Run => Vec::new(),
        }
    }
}
