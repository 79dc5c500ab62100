//! Arithmetic on pieces of notation: each operation returns the text of its result, with bounds on
//! its value.

use crate::distribution::bounds::Bounds;
use crate::distribution::operator::BinaryOp;
use crate::notation::canonical::comparison_symbol;
use crate::notation::tree::Precedence;

/// The longest text of a result. Nobody would read a longer one.
const MAX_TEXT_BYTES: usize = 1000;

/// Notation for a whole number.
#[derive(Clone)]
pub(super) struct Whole {
    pub(super) text: String,
    precedence: Precedence,
    pub(super) bounds: Bounds,
}

impl Whole {
    /// The notation `text`. `None` if it is too long.
    pub(super) fn new(text: String, precedence: Precedence, bounds: Bounds) -> Option<Self> {
        (text.len() <= MAX_TEXT_BYTES).then_some(Self {
            text,
            precedence,
            bounds,
        })
    }

    pub(super) fn number(value: i64) -> Self {
        Self {
            text: value.to_string(),
            precedence: if value < 0 {
                Precedence::Signed
            } else {
                Precedence::Term
            },
            bounds: Bounds::point(value),
        }
    }

    /// The value, if the text is a literal.
    pub(super) fn as_number(&self) -> Option<i64> {
        self.text.parse().ok()
    }

    /// The text, in brackets if it binds less tightly than is `needed`.
    pub(super) fn operand(&self, needed: Precedence) -> String {
        self.precedence.as_operand(&self.text, needed)
    }

    /// The text of `self operator other`. Two literals are worked out, and a factor of 1 is left
    /// out.
    pub(super) fn combine(&self, operator: BinaryOp, other: &Self) -> Option<Self> {
        let (symbol, precedence) = match operator {
            BinaryOp::Add => ("+", Precedence::Sum),
            BinaryOp::Subtract => ("-", Precedence::Sum),
            BinaryOp::Multiply => ("*", Precedence::Product),
            BinaryOp::Compare(sign) => (comparison_symbol(sign), Precedence::Compare),
            BinaryOp::Modulo => ("mod", Precedence::Product),
            _ => ("/", Precedence::Product),
        };
        match (self.as_number(), other.as_number()) {
            (Some(left), Some(right)) => return operator.apply(left, right).ok().map(Self::number),
            (Some(1), _) if operator == BinaryOp::Multiply => return Some(other.clone()),
            (_, Some(1)) if matches!(symbol, "*" | "/") => return Some(self.clone()),
            _ => {}
        }
        let left = self.operand(precedence.max(Precedence::Sum));
        let right = other.operand(precedence.tighter());
        let bounds = self.bounds.apply(operator, other.bounds);
        Self::new(format!("{left} {symbol} {right}"), precedence, bounds)
    }

    pub(super) fn times(&self, other: &Self) -> Option<Self> {
        self.combine(BinaryOp::Multiply, other)
    }

    /// The text of a call of `function`, whose result has these `bounds`.
    pub(super) fn call(function: &str, arguments: &[Self], bounds: Bounds) -> Option<Self> {
        let texts = arguments
            .iter()
            .map(|argument| argument.operand(Precedence::If));
        let text = format!("{function}({})", Vec::from_iter(texts).join(", "));
        Self::new(text, Precedence::Term, bounds)
    }
}

/// A quotient that is not rounded yet. The denominator rolls no dice, so it can be written more
/// than once.
pub(super) struct Quotient {
    pub(super) numerator: Whole,
    pub(super) denominator: Whole,
}

impl Quotient {
    /// A fraction, reduced to its lowest terms if both parts are literals.
    pub(super) fn new(mut numerator: Whole, mut denominator: Whole) -> Self {
        if let (Some(above), Some(below @ 1..)) = (numerator.as_number(), denominator.as_number()) {
            let common = num_integer::gcd(above, below);
            numerator = Whole::number(above / common);
            denominator = Whole::number(below / common);
        }
        Self {
            numerator,
            denominator,
        }
    }

    pub(super) fn whole(numerator: Whole) -> Self {
        Self::new(numerator, Whole::number(1))
    }

    /// The numerators of `self` and `other` over a common denominator, and that denominator.
    pub(super) fn in_common(&self, other: &Self) -> Option<([Whole; 2], Whole)> {
        let [own_factor, other_factor] =
            match (self.denominator.as_number(), other.denominator.as_number()) {
                (Some(own @ 1..), Some(others)) => {
                    let common = num_integer::gcd(own, others);
                    [others / common, own / common].map(Whole::number)
                }
                _ => [other.denominator.clone(), self.denominator.clone()],
            };
        let numerators = [
            self.numerator.times(&own_factor)?,
            other.numerator.times(&other_factor)?,
        ];
        Some((numerators, self.denominator.times(&own_factor)?))
    }

    /// The numerators [over a common denominator](Self::in_common). `None` unless that is surely
    /// positive, so that the numerators compare as the fractions do.
    pub(super) fn in_same_order(&self, other: &Self) -> Option<([Whole; 2], Whole)> {
        self.in_common(other)
            .filter(|(_, denominator)| denominator.bounds.low > 0)
    }
}
