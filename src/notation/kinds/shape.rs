//! What an expression can give, and how that combines.

use std::collections::BTreeSet;

use super::problem::KindProblem;
use super::vocabulary::Vocabulary;

type Checked<T> = Result<T, KindProblem>;

/// What an expression can give. Names and fields are their indices in the vocabularies of the roll.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    /// Nothing so far: the result of a recursive call that is still being checked.
    Never,
    /// A literal 0, which also serves as a record with no fields.
    Zero,
    #[default]
    Number,
    /// A number that is the result of a test: 1 for true, and 0 for false.
    TrueOrFalse,
    Name(BTreeSet<usize>),
    /// Each field that it can have, in written order, with `Number`, `TrueOrFalse` or `Name`.
    Record(Vec<(usize, Shape)>),
}

impl Shape {
    /// The word for this kind of outcome, for a message.
    pub(crate) fn plural(&self) -> &'static str {
        match self {
            Self::Never | Self::Zero | Self::Number | Self::TrueOrFalse => "numbers",
            Self::Name(_) => "names",
            Self::Record(_) => "records",
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        !matches!(self, Self::Name(_) | Self::Record(_))
    }

    /// The fields of a record. Any other shape has none.
    pub(crate) fn fields(&self) -> &[(usize, Self)] {
        match self {
            Self::Record(fields) => fields,
            _ => &[],
        }
    }

    pub(super) fn field(&self, index: usize) -> Option<&Self> {
        let (_, shape) = self.fields().iter().find(|(own, _)| *own == index)?;
        Some(shape)
    }

    /// This shape once it has been added up or multiplied, which makes a count of true and false.
    pub(super) fn counted(self) -> Self {
        match self {
            Self::TrueOrFalse => Self::Number,
            Self::Record(fields) => {
                let fields = fields.into_iter();
                Self::Record(fields.map(|(index, it)| (index, it.counted())).collect())
            }
            other => other,
        }
    }

    pub(super) fn expect_number(&self, fields: &Vocabulary) -> Checked<()> {
        match self {
            Self::Name(_) => Err(KindProblem::NameAsNumber),
            Self::Record(own) => Err(KindProblem::RecordAsNumber(fields.spelling(own[0].0))),
            _ => Ok(()),
        }
    }

    /// Refuses anything but a number, or a record of numbers.
    pub(super) fn expect_arithmetic(&self, fields: &Vocabulary) -> Checked<()> {
        if let Self::Name(_) = self {
            return Err(KindProblem::NameAsNumber);
        }
        match self.fields().iter().find(|(_, shape)| !shape.is_number()) {
            Some((index, _)) => Err(KindProblem::ArithmeticOnField(fields.spelling(*index))),
            None => Ok(()),
        }
    }

    /// The shape of a choice between this shape and `other`.
    pub(super) fn or(self, other: Self, fields: &Vocabulary) -> Checked<Self> {
        Ok(match (self, other) {
            (Self::Never, shape) | (shape, Self::Never) => shape,
            (Self::Zero, Self::Zero) => Self::Zero,
            (Self::TrueOrFalse, Self::TrueOrFalse) => Self::TrueOrFalse,
            (left, right) if left.is_number() && right.is_number() => Self::Number,
            (Self::Name(mut names), Self::Name(more)) => {
                names.extend(more);
                Self::Name(names)
            }
            (left @ (Self::Zero | Self::Record(_)), right @ (Self::Zero | Self::Record(_))) => {
                left.field_by_field(&right, |index, left, right| {
                    // A missing field is 0, which is false too.
                    let missing = match left.or(right) {
                        Some(Self::TrueOrFalse) => &Self::TrueOrFalse,
                        _ => &Self::Number,
                    };
                    let [left, right] = [left, right].map(|side| side.unwrap_or(missing).clone());
                    let mixed = |_| KindProblem::MixedField(fields.spelling(index));
                    left.or(right, fields).map_err(mixed)
                })?
            }
            (left, right) => return Err(KindProblem::Mixed(left.plural(), right.plural())),
        })
    }

    /// The shape of a sum. Records are added field by field.
    pub(super) fn plus(self, other: Self, fields: &Vocabulary) -> Checked<Self> {
        Ok(match (self, other) {
            (Self::Name(_), _) | (_, Self::Name(_)) => return Err(KindProblem::NameAsNumber),
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (Self::Zero, shape) | (shape, Self::Zero) => shape,
            (left, right) if left.is_number() && right.is_number() => Self::Number,
            (number, Self::Record(own)) | (Self::Record(own), number) if number.is_number() => {
                return Err(KindProblem::RecordPlusNumber(fields.spelling(own[0].0)));
            }
            (left, right) => {
                left.field_by_field(&right, |index, left, right| match (left, right) {
                    (Some(only), None) | (None, Some(only)) => Ok(only.clone()),
                    (Some(a), Some(b)) if a.is_number() && b.is_number() => Ok(Self::Number),
                    _ => Err(KindProblem::ArithmeticOnField(fields.spelling(index))),
                })?
            }
        })
    }

    /// The shape of a product, of which at most one factor may be a record.
    pub(super) fn times(self, other: Self, fields: &Vocabulary) -> Checked<Self> {
        self.expect_arithmetic(fields)?;
        other.expect_arithmetic(fields)?;
        if !self.is_number() {
            other.expect_number(fields)?;
        }
        Ok(match (self, other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (record @ Self::Record(_), _) | (_, record @ Self::Record(_)) => record.counted(),
            (Self::Zero, _) | (_, Self::Zero) => Self::Zero,
            _ => Self::Number,
        })
    }

    /// Refuses shapes whose outcomes can never be equal.
    pub(super) fn expect_comparable(&self, other: &Self) -> Checked<()> {
        match (self, other) {
            (Self::Never, _) | (_, Self::Never) | (Self::Name(_), Self::Name(_)) => return Ok(()),
            _ if self.is_number() && other.is_number() => return Ok(()),
            (Self::Zero | Self::Record(_), Self::Zero | Self::Record(_)) => {}
            _ => return Err(KindProblem::Incomparable(self.plural(), other.plural())),
        }
        // A missing field is 0.
        let compare = |_, left: Option<&Self>, right: Option<&Self>| {
            let [left, right] = [left, right].map(|side| side.unwrap_or(&Self::Number));
            left.expect_comparable(right).map(|()| Self::Number)
        };
        self.field_by_field(other, compare).map(drop)
    }

    /// The record with the fields of both. `combine` gets a field's index, and its shape in each.
    fn field_by_field(
        &self,
        other: &Self,
        combine: impl Fn(usize, Option<&Self>, Option<&Self>) -> Checked<Self>,
    ) -> Checked<Self> {
        let other_fields = other.fields().iter();
        let only_in_other = other_fields.filter(|(index, _)| self.field(*index).is_none());
        let mut fields = Vec::new();
        for &(index, _) in self.fields().iter().chain(only_in_other) {
            let shape = combine(index, self.field(index), other.field(index))?;
            fields.push((index, shape));
        }
        Ok(Self::Record(fields))
    }
}
