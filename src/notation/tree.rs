//! The syntax tree. Brackets leave no node; printing puts them back where they are needed.

use std::ops::Range;

use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};

/// Bytes of the text that was parsed.
pub(crate) type Span = Range<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
    pub(crate) rolls_dice: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Number(i64),
    /// It is bound by an enclosing `let`.
    Name(String),
    Unary(UnaryOp, Box<Expr>),
    /// One or more operators of one precedence, applied from the left. It is flat, so that a long
    /// sum is not a deep tree.
    Chain(Box<Expr>, Vec<(InfixOp, Expr)>),
    /// The condition, the value if it is true, and the value if it is false.
    If(Box<[Expr; 3]>),
    Block(Box<Block>),
    Pool(Box<PoolExpr>),
    /// `min` or `max`.
    Extreme(BinaryOp, Vec<Expr>),
    /// `floor`, `ceil` or `round`, with the dividend and the divisor.
    Rounded(Rounding, Box<[Expr; 2]>),
    /// A function of a pool, such as `nth(p, 2)`, with that pool.
    PoolCall(Box<Expr>, Box<PoolCall>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Plus,
    Minus,
    Not,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InfixOp {
    Or,
    And,
    Compare(Comparison),
    Plus,
    Minus,
    Times,
    /// `/`. It rounds down, unless `ceil` or `round` is around it.
    Over,
    /// `//`. It always rounds down.
    FloorOver,
    Modulo,
}

/// How tightly a form binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Block,
    If,
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Signed,
    Term,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) lets: Vec<Let>,
    pub(crate) body: Expr,
    pub(crate) given: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Let {
    pub(crate) name: String,
    pub(crate) value: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct PoolExpr {
    pub(crate) source: PoolSource,
    /// Each keep or drop, with the number of members that it takes.
    pub(crate) keeps_and_drops: Vec<(KeepOrDrop, Expr)>,
    pub(crate) success_count: Option<SuccessCount>,
}

#[derive(Clone, Debug)]
pub(crate) enum PoolSource {
    Dice(Box<DiceExpr>),
    Group(Vec<Expr>),
    /// The number of times, and the roll to repeat.
    Repeat(Box<[Expr; 2]>),
}

#[derive(Clone, Debug)]
pub(crate) struct DiceExpr {
    pub(crate) count: Expr,
    pub(crate) faces: Faces,
    /// Without a test, the lowest face is rerolled.
    pub(crate) reroll: Option<(Reroll, Option<TestExpr>)>,
    /// Without a test, the highest face explodes.
    pub(crate) explosion: Option<(Explosion, Option<TestExpr>)>,
    pub(crate) clamps: Vec<(Clamp, Expr)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Faces {
    UpTo(Expr),
    Fudge,
    Listed(Vec<FaceRange>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clamp {
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeepOrDrop {
    KeepHighest,
    KeepLowest,
    DropLowest,
    DropHighest,
}

#[derive(Clone, Debug)]
pub(crate) struct TestExpr {
    pub(crate) comparison: Comparison,
    pub(crate) target: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct SuccessCount {
    pub(crate) success: TestExpr,
    pub(crate) failure: Option<TestExpr>,
}

#[derive(Clone, Debug)]
pub(crate) enum PoolCall {
    Count(TestExpr),
    Highest(Option<Expr>),
    Lowest(Option<Expr>),
    Nth(Expr),
    Matches,
    Run,
}
