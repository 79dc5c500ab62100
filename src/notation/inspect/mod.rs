//! What can be told from a syntax tree without computing it.

mod builtin_calls;
mod names;
mod pools;

use super::tree::{
    BuiltinCall, DiceExpr, Expr, ExprKind, InfixOp, Match, PoolExpr, PoolSource, Precedence, Span,
    UnaryOp, ValueRange, encloses,
};
use crate::distribution::operator::Comparison;
use crate::distribution::{LikeDice, ListedDice};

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
            ExprKind::Number(_)
            | ExprKind::Truth(_)
            | ExprKind::Name(_)
            | ExprKind::Knob(_)
            | ExprKind::Quoted(_) => Vec::new(),
            ExprKind::EachOf(values) => ends_of(values).collect(),
            ExprKind::Record(fields) => fields.iter().map(|(_, value)| value).collect(),
            ExprKind::Call(call) => call.arguments.iter().collect(),
            ExprKind::In(subject, values) => {
                [&**subject].into_iter().chain(ends_of(values)).collect()
            }
            ExprKind::Match(matched) => matched.inputs().chain(matched.results()).collect(),
            ExprKind::Unary(_, operand) | ExprKind::Field(operand, _) => vec![operand],
            ExprKind::Chain(first, rest) => {
                let others = rest.iter().map(|(_, operand)| operand);
                [&**first].into_iter().chain(others).collect()
            }
            ExprKind::If(parts) => parts.iter().collect(),
            ExprKind::Block(block) => {
                let values = block.lets.iter().map(|binding| &binding.value);
                values.chain([&block.body]).chain(&block.given).collect()
            }
            ExprKind::Pool(pool) => pool.children(),
            ExprKind::Extreme(_, arguments) => arguments.iter().collect(),
            ExprKind::Rounded(_, parts) | ExprKind::Power(parts) => parts.iter().collect(),
            ExprKind::Builtin(call) => call.children(),
        }
    }

    /// Whether the expression, or anything within it, passes the test.
    pub(crate) fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// Visits the expression and everything within it.
    pub(crate) fn for_each<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for child in self.children() {
            child.for_each(visit);
        }
    }

    /// The nodes that enclose `span`, from this one to the innermost.
    pub(in crate::notation) fn path_to(&self, span: &Span) -> Vec<&Expr> {
        let holds_span = |part: &&Expr| encloses(&part.span, span);
        std::iter::successors(Some(self).filter(holds_span), |part| {
            part.children().into_iter().find(holds_span)
        })
        .collect()
    }

    /// The value, if the expression is a literal.
    pub(crate) fn number(&self) -> Option<i64> {
        match self.kind {
            ExprKind::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The pool, if the expression is one that still has members: `cs` reduces a pool to a number.
    pub(crate) fn pool(&self) -> Option<&PoolExpr> {
        match &self.kind {
            ExprKind::Pool(pool) if pool.success_count.is_none() => Some(pool),
            _ => None,
        }
    }

    /// The call, if the expression calls a built-in, with or without modifiers after it.
    pub(crate) fn builtin_call(&self) -> Option<&BuiltinCall> {
        match &self.kind {
            ExprKind::Builtin(call) => Some(call),
            ExprKind::Pool(pool) => pool.builtin_call(),
            _ => None,
        }
    }

    /// The name, the values and the roll, if the expression is like `play(k) for k in 0..5`.
    pub(crate) fn as_roll_for_each(&self) -> Option<(&str, &[ValueRange], &Self)> {
        let ExprKind::Block(block) = &self.kind else {
            return None;
        };
        match &block.lets[0].value.kind {
            ExprKind::EachOf(values) => Some((&block.lets[0].name, values, &block.body)),
            _ => None,
        }
    }

    /// The deck of a `draw`, and the pools that any `without` has taken from it.
    pub(crate) fn deck_and_taken(&self) -> (&Self, Vec<&Self>) {
        let pool = self.pool().filter(|pool| pool.keeps_and_drops.is_empty());
        match pool.and_then(PoolExpr::builtin_call) {
            Some(call) if call.builtin.takes_from_deck() => {
                let (deck, mut taken) = call.arguments[0].deck_and_taken();
                taken.push(&call.arguments[1]);
                (deck, taken)
            }
            _ => (self, Vec::new()),
        }
    }

    /// Whether the expression is braces round some rolls, with no keep, drop or count after them.
    pub(super) fn is_bare_group(&self) -> bool {
        self.pool().is_some_and(|pool| {
            matches!(pool.source, PoolSource::Group(_)) && pool.keeps_and_drops.is_empty()
        })
    }

    /// The two sides and the sign, if the expression is a comparison.
    pub(super) fn as_comparison(&self) -> Option<(&Self, Comparison, &Self)> {
        match self.as_binary()? {
            (subject, InfixOp::Compare(comparison), target) => Some((subject, comparison, target)),
            _ => None,
        }
    }

    /// The two operands and the operator, if the expression is a chain with one operator.
    pub(super) fn as_binary(&self) -> Option<(&Self, InfixOp, &Self)> {
        match &self.kind {
            ExprKind::Chain(left, rest) if rest.len() == 1 => Some((left, rest[0].0, &rest[0].1)),
            _ => None,
        }
    }

    /// The dice, if the expression is a dice term, with any modifiers.
    pub(crate) fn dice(&self) -> Option<&DiceExpr> {
        match &self.kind {
            ExprKind::Pool(pool) => pool.dice(),
            _ => None,
        }
    }

    /// The dice, if the expression is nothing but a sum of like dice.
    pub(crate) fn like_dice(&self) -> Option<LikeDice> {
        let dice = self.pool().filter(|pool| pool.is_plain())?.dice()?;
        LikeDice::from_faces(dice.count.number()?, &dice.faces.ranges()?)
    }

    /// Like [`Self::like_dice`], for dice with any faces and weights.
    pub(crate) fn listed_dice(&self) -> Option<ListedDice> {
        let dice = self.pool().filter(|pool| pool.is_plain())?.dice()?;
        ListedDice::new(dice.count.number()?, &dice.faces.ranges()?)
    }

    /// Whether a `/` is anywhere in the expression, other than the one of a rounding call.
    pub(super) fn has_slash(&self) -> bool {
        self.any(&|part| part.operators().any(|operator| operator == InfixOp::Over))
    }

    /// The operators of a chain. Any other expression has none.
    pub(super) fn operators(&self) -> impl Iterator<Item = InfixOp> {
        let rest = match &self.kind {
            ExprKind::Chain(_, rest) => &rest[..],
            _ => &[],
        };
        rest.iter().map(|&(operator, _)| operator)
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
    pub(crate) fn counts_throws(&self) -> bool {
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
            ExprKind::Call(_) | ExprKind::Match(_) => true,
            ExprKind::Builtin(call) => call.pools().is_empty(),
            ExprKind::Pool(pool) => {
                let varies = |dice: &DiceExpr| {
                    dice.reroll.is_some()
                        || dice.explosion.is_some()
                        || dice.faces.highest().is_none()
                };
                match pool.source {
                    PoolSource::Draw(_) => true,
                    PoolSource::Builtin(_) => false,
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
            ExprKind::Builtin(call) if call.chooses() => call.children(),
            _ => Vec::new(),
        }
    }
}

impl Match {
    /// The subject, and the values of the arms.
    pub(in crate::notation) fn inputs(&self) -> impl Iterator<Item = &Expr> {
        let values = self.arms.iter().flat_map(|arm| ends_of(&arm.values));
        [&self.subject].into_iter().chain(values)
    }

    fn results(&self) -> impl Iterator<Item = &Expr> {
        let results = self.arms.iter().map(|arm| &arm.result);
        results.chain(&self.otherwise)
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

/// Each single value, and each written end of a range.
pub(super) fn ends_of(values: &[ValueRange]) -> impl Iterator<Item = &Expr> {
    let ends = values.iter().flat_map(|range| match range {
        ValueRange::Single(value) => [Some(value), None],
        ValueRange::Between(..) => range.ends(),
    });
    ends.flatten()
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
    pub(in crate::notation) fn of_chain(rest: &[(InfixOp, Expr)]) -> Self {
        let (operator, _) = rest.first().expect("a chain has an operator");
        operator.precedence()
    }

    /// `text`, which has this precedence, in brackets if it binds less tightly than is `needed`.
    pub(super) fn as_operand(self, text: &str, needed: Self) -> String {
        if self < needed {
            format!("({text})")
        } else {
            text.to_owned()
        }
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
