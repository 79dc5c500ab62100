//! What the operators do to two whole numbers.

use num_integer::Integer;

use crate::distribution::DiceProblem;
use crate::error::Result;

/// The largest outcome: beyond it, a JSON reader that uses floats would change the number.
pub(crate) const LARGEST: i64 = (1 << 53) - 1;

/// The value as an outcome, or an overflow error if its magnitude is above [`LARGEST`].
pub(crate) fn in_range(value: i128) -> Result<i64> {
    if value.abs() > LARGEST.into() {
        Err(DiceProblem::Overflow.into())
    } else {
        Ok(value as i64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide(Rounding),
    Modulo,
    Power,
    Min,
    Max,
    Compare(Comparison),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rounding {
    Down,
    Up,
    /// Halves go up.
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A comparison of one die with a fixed number, such as `>=5`. In the plan, that number is a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FaceTest<N = i64> {
    pub(crate) comparison: Comparison,
    pub(crate) target: N,
}

impl BinaryOp {
    /// Whether the right operand is a divisor, and so must not be zero.
    pub(crate) fn divides(self) -> bool {
        matches!(self, Self::Divide(_) | Self::Modulo)
    }

    /// The result, or an error if there is none or it is out of range.
    pub(crate) fn apply(self, a: i64, b: i64) -> Result<i64> {
        if b == 0 && self.divides() {
            return Err(DiceProblem::DivisionByZero.into());
        }
        if b < 0 && self == Self::Power {
            return Err(DiceProblem::NegativeExponent.into());
        }
        in_range(self.apply_wide(a, b))
    }

    /// The result, without a check of its range. A divisor must not be zero, nor an exponent
    /// negative.
    pub(crate) fn apply_wide(self, a: i64, b: i64) -> i128 {
        let wide_a = i128::from(a);
        let wide_b = i128::from(b);
        match self {
            Self::Add => wide_a + wide_b,
            Self::Subtract => wide_a - wide_b,
            Self::Multiply => wide_a * wide_b,
            Self::Divide(Rounding::Down) => Integer::div_floor(&a, &b).into(),
            Self::Divide(Rounding::Up) => Integer::div_ceil(&a, &b).into(),
            Self::Divide(Rounding::Nearest) => {
                Integer::div_floor(&(2 * wide_a + wide_b), &(2 * wide_b))
            }
            Self::Modulo => a.mod_floor(&b).into(),
            Self::Power => saturating_power(a, b.unsigned_abs()),
            Self::Min => wide_a.min(wide_b),
            Self::Max => wide_a.max(wide_b),
            Self::Compare(comparison) => comparison.holds(a, b).into(),
        }
    }
}

/// `base` to the power `exponent`, clamped so that a result out of range stays so, with its sign.
fn saturating_power(base: i64, exponent: u64) -> i128 {
    // From here on only 0, 1 and -1 are in range, and for those only the parity matters.
    const HUGE_EXPONENT: u64 = 64;
    let exponent = exponent.min(HUGE_EXPONENT + exponent % 2);
    let limit = i128::from(i64::MAX);
    let power = i128::from(base).saturating_pow(exponent as u32);
    power.clamp(-limit, limit)
}

impl Comparison {
    pub(crate) fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
        }
    }
}

impl FaceTest {
    pub(crate) fn passes(self, value: i64) -> bool {
        self.comparison.holds(value, self.target)
    }
}
