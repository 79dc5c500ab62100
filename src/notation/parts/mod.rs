//! The parts of a roll that the arrow keys can change: its dice terms and its literals.
//!
//! A number is changed in the text, which is then parsed again. So a roll reached by the arrow
//! keys obeys the same rules as one that is typed.

pub(super) mod adjoining;
#[cfg(feature = "screen")]
pub(crate) mod edit;

use std::sync::Arc;

use super::tree::{Span, encloses};
use crate::distribution::die::FaceRange;

/// A piece of a roll that the user can choose, and then change with the arrow keys.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    /// The `4d6` of `4d6!`. `count` or `faces` is `None` where the text has no literal for it.
    Dice {
        /// Where the dice are in the canonical text.
        span: Span,
        count: Option<Literal>,
        faces: Option<Literal>,
        /// `None` where a face or a weight is computed.
        written_faces: Option<WrittenFaces>,
    },
    Number(Literal),
}

/// All that follows a die letter, which is replaced when the die is shaped by hand.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) struct WrittenFaces {
    /// Where the faces are in the canonical text.
    pub(crate) span: Span,
    pub(crate) source_span: Option<Span>,
    pub(crate) ranges: Vec<FaceRange>,
}

/// A literal: a number in a roll, which the arrow keys can change.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) struct Literal {
    /// Where the literal is in the canonical text.
    pub(crate) span: Span,
    /// Where the literal is in the source, without the sign of a bonus. The span is empty where the
    /// number is implied, as the count is in `d6`.
    pub(crate) source_span: Option<Span>,
    pub(crate) value: i64,
    pub(crate) spelling: Spelling,
    /// The bounds of a `match` that change by as much as this one, in the order of the text. They
    /// include this one.
    pub(crate) moves_with: Option<Arc<[Literal]>>,
}

/// How a literal is written, which depends on its place in the roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Plain,
    /// The `+ 3` of `d6 + 3`. The sign belongs to the literal, so that it can pass through zero.
    Bonus,
    /// The 4 of `4d6`. A 1 is left out.
    DiceCount,
    /// The 6 of `4d6`.
    Faces,
    /// The 5 of `d{0..5}`.
    TopFace {
        lowest: i64,
    },
    /// The 3 of `kh3`.
    InModifier,
    /// The 8 of `cs>=8`. Unlike other numbers in a modifier, a negative one needs no brackets.
    AfterSign,
}

impl Spelling {
    /// The canonical text of `value` in this place.
    pub(crate) fn format(self, value: i64) -> String {
        match self {
            Self::Bonus if value < 0 => format!("- {}", value.unsigned_abs()),
            Self::Bonus => format!("+ {value}"),
            Self::DiceCount if value == 1 => String::new(),
            Self::DiceCount | Self::Faces | Self::InModifier if value < 0 => format!("({value})"),
            _ => value.to_string(),
        }
    }
}

#[cfg(feature = "screen")]
impl Literal {
    /// Each literal that changes if this one is set to `value`, with its new value. The last in the
    /// text comes first, so that replacing one leaves the spans of the others as they are.
    pub(crate) fn changes(&self, value: i64) -> impl Iterator<Item = (&Self, i64)> {
        let literals = self
            .moves_with
            .as_deref()
            .unwrap_or(std::slice::from_ref(self));
        let moved = move |literal: &Self| literal.value + (value - self.value);
        literals.iter().rev().map(move |it| (it, moved(it)))
    }

    /// The lowest value that the arrows go to: there is at least one die, with at least one face.
    pub(crate) fn least(&self) -> i64 {
        match self.spelling {
            Spelling::DiceCount | Spelling::Faces => 1,
            Spelling::TopFace { lowest } => lowest,
            _ => i64::MIN,
        }
    }
}

impl Part {
    /// The part without the literals whose source encloses one of the `spans`. `None` if the part
    /// is such a literal.
    pub(super) fn without_literals_over(self, spans: &[Span]) -> Option<Self> {
        let is_over = |source: &Span| spans.iter().any(|span| encloses(source, span));
        let is_kept = |literal: &Literal| !literal.source_span.iter().any(is_over);
        match self {
            Self::Number(mut literal) => {
                if !spans.is_empty() {
                    literal.moves_with.take_if(|all| !all.iter().all(is_kept));
                }
                is_kept(&literal).then_some(Self::Number(literal))
            }
            Self::Dice {
                span,
                count,
                faces,
                written_faces,
            } => Some(Self::Dice {
                span,
                count: count.filter(is_kept),
                faces: faces.filter(is_kept),
                written_faces: written_faces.filter(|it| !it.source_span.iter().any(is_over)),
            }),
        }
    }
}

#[cfg(feature = "screen")]
impl Part {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Dice { span, .. } | Self::Number(Literal { span, .. }) => span.clone(),
        }
    }

    pub(crate) fn is_dice(&self) -> bool {
        matches!(self, Self::Dice { .. })
    }

    /// The literal for the number of dice, or the part's only literal.
    pub(crate) fn count(&self) -> Option<&Literal> {
        match self {
            Self::Dice { count, .. } => count.as_ref(),
            Self::Number(literal) => Some(literal),
        }
    }

    pub(crate) fn written_faces(&self) -> Option<&WrittenFaces> {
        match self {
            Self::Dice { written_faces, .. } => written_faces.as_ref(),
            Self::Number(_) => None,
        }
    }

    /// The literal for the highest face, or the part's only literal.
    pub(crate) fn faces(&self) -> Option<&Literal> {
        match self {
            Self::Dice { faces, .. } => faces.as_ref(),
            Self::Number(literal) => Some(literal),
        }
    }
}
