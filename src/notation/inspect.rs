//! What can be told from a syntax tree without computing it.

use super::tree::{
    Block, DiceExpr, Expr, ExprKind, Faces, InfixOp, PoolCall, PoolExpr, PoolSource, Precedence,
    Span, TestExpr, UnaryOp,
};
use crate::distribution::LikeDice;
use crate::distribution::die::FaceRange;

impl Expr {
    pub(crate) fn new(kind: ExprKind, span: Span) -> Self {
        let mut expr = Self {
            kind,
            span,
            names: Vec::new(),
            rolls_dice: false,
        };
        let children = expr.children();
        let rolls_dice = expr.dice().is_some() || children.iter().any(|child| child.rolls_dice);
        let mut names: Vec<_> = children
            .iter()
            .flat_map(|child| &child.names)
            .copied()
            .collect();
        match &expr.kind {
            ExprKind::Name { slot, .. } => names.push(*slot),
            ExprKind::Block(block) => {
                names.retain(|&slot| block.lets.first().is_none_or(|first| slot < first.slot))
            }
            _ => {}
        }
        names.sort_unstable();
        names.dedup();
        (expr.names, expr.rolls_dice) = (names, rolls_dice);
        expr
    }

    pub(crate) fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Name { .. } => Vec::new(),
            ExprKind::Unary(_, operand) => vec![operand],
            ExprKind::Chain(first, rest) => [&**first]
                .into_iter()
                .chain(rest.iter().map(|(_, operand)| operand))
                .collect(),
            ExprKind::If(parts) => parts.iter().collect(),
            ExprKind::Block(block) => block.after(0).collect(),
            ExprKind::Pool(pool) => pool.children(),
            ExprKind::Extreme(_, arguments) => arguments.iter().collect(),
            ExprKind::Rounded(_, parts) => parts.iter().collect(),
            ExprKind::PoolCall(pool, reader) => {
                [&**pool].into_iter().chain(reader.argument()).collect()
            }
        }
    }

    /// Whether this, or anything within it, passes the test.
    pub(crate) fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    pub(crate) fn number(&self) -> Option<i64> {
        if let ExprKind::Number(number) = self.kind {
            Some(number)
        } else {
            None
        }
    }

    /// The pool, if this is one whose members can be read.
    pub(crate) fn pool(&self) -> Option<&PoolExpr> {
        if let ExprKind::Pool(pool) = &self.kind {
            Some(&**pool).filter(|pool| pool.success_count.is_none())
        } else {
            None
        }
    }

    pub(crate) fn dice(&self) -> Option<&DiceExpr> {
        if let ExprKind::Pool(pool) = &self.kind {
            pool.dice()
        } else {
            None
        }
    }

    /// The dice, if this is nothing but a sum of like dice.
    pub(crate) fn like_dice(&self) -> Option<LikeDice> {
        let dice = self.pool().filter(|pool| pool.is_plain())?.dice()?;
        match dice.faces.ranges()?[..] {
            [
                FaceRange {
                    low,
                    high,
                    weight: 1,
                },
            ] if low <= high => Some(LikeDice {
                dice: dice.count.number()?.try_into().ok()?,
                faces: high.abs_diff(low) + 1,
                lowest: low,
            }),
            _ => None,
        }
    }

    pub(crate) fn precedence(&self) -> Precedence {
        match &self.kind {
            ExprKind::Block(_) => Precedence::Block,
            ExprKind::If(_) => Precedence::If,
            ExprKind::Chain(_, rest) => rest
                .first()
                .map_or(Precedence::Term, |(sign, _)| sign.precedence()),
            ExprKind::Unary(UnaryOp::Not, _) => Precedence::Not,
            ExprKind::Unary(UnaryOp::Plus | UnaryOp::Minus, _) | ExprKind::Number(..0) => {
                Precedence::Signed
            }
            _ => Precedence::Term,
        }
    }

    /// Whether a fixed number of dice is thrown once each, so that every way is one equally likely roll.
    pub(crate) fn counts_rolls(&self) -> bool {
        let varies = |expr: &Expr| match &expr.kind {
            ExprKind::If(_) | ExprKind::Chain(..) if expr.precedence() < Precedence::Not => {
                expr.children()[1..].iter().any(|later| later.rolls_dice)
            }
            ExprKind::Block(block) => block.given.is_some(),
            ExprKind::Pool(pool) => match &pool.source {
                PoolSource::Dice(dice) => {
                    dice.reroll.is_some()
                        || dice.explosion.is_some()
                        || dice.count.number().and(dice.faces.highest()).is_none()
                }
                PoolSource::Repeat(parts) => parts[0].number().is_none(),
                PoolSource::Group(_) => false,
            },
            _ => false,
        };
        !self.any(&varies)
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
    /// What the operands of a chain at this level must be.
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

impl Block {
    /// Everything that follows the first so many `let`s.
    pub(crate) fn after(&self, lets: usize) -> impl Iterator<Item = &Expr> {
        self.lets[lets..]
            .iter()
            .map(|binding| &binding.value)
            .chain([&self.body])
            .chain(&self.given)
    }
}

impl PoolExpr {
    pub(crate) fn dice(&self) -> Option<&DiceExpr> {
        if let PoolSource::Dice(dice) = &self.source {
            Some(dice)
        } else {
            None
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

    /// Dice without any modifier.
    pub(crate) fn is_plain(&self) -> bool {
        let is_plain = |dice: &DiceExpr| {
            dice.reroll.is_none() && dice.explosion.is_none() && dice.clamps.is_empty()
        };
        self.dice().is_some_and(is_plain) && self.selects.is_empty() && self.success_count.is_none()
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
            PoolSource::Group(members) => {
                children.extend(members.iter().map(|member| &member.roll))
            }
            PoolSource::Repeat(parts) => children.extend(parts.iter()),
        }
        children.extend(self.selects.iter().map(|(_, count)| count));
        tests.extend(self.success_count.iter().flat_map(|success_count| {
            [&success_count.success]
                .into_iter()
                .chain(&success_count.failure)
        }));
        children.extend(tests.into_iter().map(|test| &test.target));
        children
    }
}

impl DiceExpr {
    /// Whether the text alone shows that the explosion's test matches no face.
    pub(crate) fn never_explodes(&self) -> bool {
        self.explosion
            .as_ref()
            .and_then(|(_, test)| self.faces.can_pass(test.as_ref()?))
            == Some(false)
    }
}

impl Faces {
    /// `None` if the number of faces has to be computed.
    pub(crate) fn ranges(&self) -> Option<Vec<FaceRange>> {
        Some(match self {
            Self::UpTo(highest) => vec![FaceRange {
                low: 1,
                high: highest.number()?,
                weight: 1,
            }],
            Self::Fudge => vec![FaceRange {
                low: -1,
                high: 1,
                weight: 1,
            }],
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

    pub(crate) fn can_pass(&self, test: &TestExpr) -> Option<bool> {
        let target = test.target.number()?;
        let likeliest =
            |range: FaceRange| [range.low, range.high, target.max(range.low).min(range.high)];
        Some(
            self.ranges()?
                .into_iter()
                .flat_map(likeliest)
                .any(|face| test.comparison.holds(face, target)),
        )
    }
}

impl PoolCall {
    pub(crate) fn argument(&self) -> Option<&Expr> {
        match self {
            Self::Count(test) => Some(&test.target),
            Self::Highest(count) | Self::Lowest(count) => count.as_ref(),
            Self::Nth(place) => Some(place),
            Self::Matches | Self::Run => None,
        }
    }
}
