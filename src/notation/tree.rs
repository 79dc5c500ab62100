//! The syntax tree. Brackets leave no node; printing puts them back where they are needed.

use crate::builtins::Builtin;
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};
pub(crate) use crate::text::Span;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
    /// Whether dice are written in the expression. A definition that it calls may roll more.
    pub(crate) rolls_dice: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Number(i64),
    /// `true` or `false`, which count as 1 and 0.
    Truth(bool),
    /// A name that an enclosing `let` binds, or a parameter.
    Name(String),
    /// A number that the whole sheet shares.
    Knob(String),
    /// A name as an outcome, such as `"hit"`.
    Quoted(Caseless),
    /// A record: each field with its value. There is at least one.
    Record(Vec<(Caseless, Expr)>),
    /// A field, as in `r.hits`. Of a pool of records, it is the pool of that field.
    Field(Box<Expr>, Caseless),
    Call(Box<Call>),
    Unary(UnaryOp, Box<Expr>),
    /// A power: the base and the exponent.
    Power(Box<[Expr; 2]>),
    /// Whether the result is among the values.
    In(Box<Expr>, Vec<ValueRange>),
    Match(Box<Match>),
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
    /// A call of a built-in that gives no pool, such as `nth(p, 2)`.
    Builtin(Box<BuiltinCall>),
    /// The values of the `for` in `highest_mean(play(k) for k in 0..5)`. That argument is a block
    /// with one `let` of this value, so `k` has a scope like any other name.
    EachOf(Vec<ValueRange>),
}

/// A word of the user's, in which letter case makes no difference.
#[derive(Clone, Debug)]
pub(crate) struct Caseless {
    /// The word in lower case.
    pub(crate) key: String,
    pub(crate) spelling: String,
    pub(crate) span: Span,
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
    /// `/`, which rounds down unless `ceil` or `round` is around it.
    Over,
    /// `//`, which always rounds down.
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
    Power,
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

/// A use of a definition.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) name: String,
    /// The index among the definitions of the sheet.
    pub(crate) definition: usize,
    pub(crate) arguments: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum ValueRange {
    Single(Expr),
    /// A range with both its ends. Either may be open, but not both.
    Between(Option<Expr>, Option<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub(crate) subject: Expr,
    pub(crate) arms: Vec<Arm>,
    /// The result after `else:`.
    pub(crate) otherwise: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub(crate) values: Vec<ValueRange>,
    pub(crate) result: Expr,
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
    /// The number of cards, and the deck.
    Draw(Box<[Expr; 2]>),
    /// A call of a built-in that gives a pool, such as `unique(p)`.
    Builtin(Box<BuiltinCall>),
}

#[derive(Clone, Debug)]
pub(crate) struct DiceExpr {
    pub(crate) count: Expr,
    pub(crate) faces: Faces,
    /// A reroll. Without a test, the lowest face is rerolled.
    pub(crate) reroll: Option<(Reroll, Option<TestExpr>)>,
    /// An explosion. Without a test, the highest face explodes.
    pub(crate) explosion: Option<(Explosion, Option<TestExpr>)>,
    pub(crate) clamps: Vec<(Clamp, Expr)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Faces {
    UpTo(Expr),
    Fudge,
    Listed(Vec<FaceRange>),
    /// A list in which some number is an expression, or some weight a share.
    Computed(Vec<FaceExpr>),
}

/// The `1..(s):2` of `d{0, 1..(s):2}`.
#[derive(Clone, Debug)]
pub(crate) struct FaceExpr {
    pub(crate) low: Expr,
    pub(crate) high: Option<Expr>,
    pub(crate) weight: Option<Expr>,
    /// The weight as it is shown, if the list has percentages or decimals. `weight` is then a whole
    /// number in the same ratio to the others.
    pub(crate) share: Option<String>,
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

/// A test such as `>=5`. Its `target` is the value that a face or a member is compared with.
#[derive(Clone, Debug)]
pub(crate) struct TestExpr {
    pub(crate) comparison: Comparison,
    pub(crate) target: Expr,
}

/// Which members `count` counts, or `only` keeps.
#[derive(Clone, Debug)]
pub(crate) enum MemberTest {
    Compared(TestExpr),
    Among(Vec<ValueRange>),
}

#[derive(Clone, Debug)]
pub(crate) struct SuccessCount {
    pub(crate) success: TestExpr,
    pub(crate) failure: Option<TestExpr>,
}

#[derive(Clone, Debug)]
pub(crate) struct BuiltinCall {
    pub(crate) builtin: &'static Builtin,
    /// All the arguments but the test.
    pub(crate) arguments: Vec<Expr>,
    pub(crate) test: Option<MemberTest>,
}

impl BuiltinCall {
    pub(super) fn with_test(builtin: &'static Builtin, pool: Expr, test: MemberTest) -> Box<Self> {
        Box::new(Self {
            builtin,
            arguments: vec![pool],
            test: Some(test),
        })
    }
}

/// Whether all of `inner` is within `outer`.
pub(super) fn encloses(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

impl TestExpr {
    pub(super) fn of_number(comparison: Comparison, number: i64, span: Span) -> Self {
        let target = Expr::new(ExprKind::Number(number), span);
        Self { comparison, target }
    }
}

impl PoolExpr {
    pub(super) fn of_dice(dice: DiceExpr) -> Self {
        Self::unmodified(PoolSource::Dice(Box::new(dice)))
    }

    pub(super) fn unmodified(source: PoolSource) -> Self {
        Self {
            source,
            keeps_and_drops: Vec::new(),
            success_count: None,
        }
    }
}

impl DiceExpr {
    /// Dice without any modifier.
    pub(super) fn plain(count: Expr, faces: Faces) -> Self {
        Self {
            count,
            faces,
            reroll: None,
            explosion: None,
            clamps: Vec::new(),
        }
    }
}
