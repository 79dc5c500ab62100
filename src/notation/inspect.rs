//! What can be told from a syntax tree without computing it.

use super::tree::{
    DiceExpr, Expr, ExprKind, Faces, InfixOp, KeepOrDrop, PoolCall, PoolExpr, PoolSource,
    Precedence, Span, UnaryOp,
};
use crate::distribution::LikeDice;
use crate::distribution::die::FaceRange;
use crate::distribution::operator::Comparison;

impl Expr {
    pub(crate) fn new(kind: ExprKind, span: Span) -> Self {
        let mut expr = Self {
            kind,
            span,
            rolls_dice: false,
        };
        expr.rolls_dice =
            expr.dice().is_some() || expr.children().iter().any(|child| child.rolls_dice);
        expr
    }

    pub(crate) fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Name(_) => Vec::new(),
            ExprKind::Unary(_, operand) => vec![operand],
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
            ExprKind::Extreme(_, arguments) => arguments.iter().collect(),
            ExprKind::Rounded(_, parts) => parts.iter().collect(),
            ExprKind::PoolCall(pool, call) => {
                [&**pool].into_iter().chain(call.argument()).collect()
            }
        }
    }

    /// Whether this, or anything within it, passes the test.
    pub(crate) fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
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

    pub(crate) fn precedence(&self) -> Precedence {
        match &self.kind {
            ExprKind::Block(_) => Precedence::Block,
            ExprKind::If(_) => Precedence::If,
            ExprKind::Chain(_, rest) => Precedence::of_chain(rest),
            ExprKind::Unary(UnaryOp::Not, _) => Precedence::Not,
            ExprKind::Unary(UnaryOp::Plus | UnaryOp::Minus, _) | ExprKind::Number(..0) => {
                Precedence::Signed
            }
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
            ExprKind::Pool(pool) => {
                let varies = |dice: &DiceExpr| {
                    dice.reroll.is_some()
                        || dice.explosion.is_some()
                        || dice.faces.highest().is_none()
                };
                pool.size().is_none() || pool.dice().is_some_and(varies)
            }
            _ => false,
        }
    }

    pub(crate) fn explodes(&self) -> bool {
        self.any(&|expr| expr.dice().is_some_and(|dice| dice.explosion.is_some()))
    }

    pub(crate) fn is_true_or_false(&self) -> bool {
        match &self.kind {
            ExprKind::Block(block) => block.body.is_true_or_false(),
            ExprKind::If(parts) => parts[1..].iter().all(Self::is_true_or_false),
            _ => (Precedence::Or..=Precedence::Compare).contains(&self.precedence()),
        }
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
            Self::Signed | Self::Term => Self::Term,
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
            PoolSource::Repeat(parts) => parts[0].number(),
        }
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

    fn children(&self) -> Vec<&Expr> {
        let mut children = Vec::new();
        let mut tests = Vec::new();
        match &self.source {
            PoolSource::Dice(dice) => {
                children.push(&dice.count);
                if let Faces::UpTo(highest) = &dice.faces {
                    children.push(highest);
                }
                children.extend(dice.clamps.iter().map(|(_, limit)| limit));
                tests.extend(dice.reroll.iter().flat_map(|(_, test)| test));
                tests.extend(dice.explosion.iter().flat_map(|(_, test)| test));
            }
            PoolSource::Group(members) => children.extend(members),
            PoolSource::Repeat(parts) => children.extend(parts.iter()),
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
    /// The faces that can come up. `None` if the number of faces has to be computed.
    pub(crate) fn ranges(&self) -> Option<Vec<FaceRange>> {
        let one_range = |low, high| {
            let weight = 1;
            vec![FaceRange { low, high, weight }]
        };
        Some(match self {
            Self::UpTo(highest) => one_range(1, highest.number()?),
            Self::Fudge => one_range(-1, 1),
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

impl PoolCall {
    /// The argument after the pool.
    pub(crate) fn argument(&self) -> Option<&Expr> {
        match self {
            Self::Count(test) => Some(&test.target),
            Self::Highest(count) | Self::Lowest(count) => count.as_ref(),
            Self::Nth(place) => Some(place),
            Self::Matches | Self::Run => None,
        }
    }
}
