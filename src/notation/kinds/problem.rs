//! What can be wrong with the use of names and records.

use crate::error::{Cause, ErrorKind};

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum KindProblem {
    #[error("a number is needed here, and this is a name; `match` or `=` can turn it into one")]
    NameAsNumber,
    #[error("a number is needed here, and this is a record; read a field of it, as in `r.{0}`")]
    RecordAsNumber(String),
    #[error("this can give both {0} and {1}, and a roll has only one kind of outcome")]
    Mixed(&'static str, &'static str),
    #[error("this compares {0} with {1}, which are never equal")]
    Incomparable(&'static str, &'static str),
    #[error("a record can be added only to a record or to a plain 0; `({0}: 1)` is one")]
    RecordPlusNumber(String),
    #[error(
        "names cannot be added up; count them, as in `count(3d{{\"hit\", \"miss\"}}, \"hit\")`"
    )]
    TotalOfNames,
    #[error("the field `{0}` holds a name, so these records cannot be added up or multiplied")]
    ArithmeticOnField(String),
    #[error("the field `{0}` can hold a name, and can also be a number or missing")]
    MixedField(String),
    #[error("a field holds a number or a name, and this is a record")]
    NestedRecord,
    #[error("only a record has fields, and this gives {0}")]
    NoFields(&'static str),
    #[error("this is never \"{name}\"; it can be {possible}")]
    ImpossibleName { name: String, possible: String },
    #[error("this has no field `{name}`; it has {possible}")]
    ImpossibleField { name: String, possible: String },
    #[error("`{0}` calls itself, so it cannot give records for some arguments and not for others")]
    MixedRecursion(String),
    #[error("too large: its definitions are called with too many different names and records")]
    TooManyCases,
    #[error("a knob goes through numbers, and a `for` also through plain names; this gives {0}")]
    ValueIsNoNumber(&'static str),
    #[error("a number before a bracket states its average, and {0} have none")]
    NoAverage(&'static str),
    #[error("a number before a bracket states its average, and that of this roll does not settle")]
    UnsettledAverage,
    #[error("this roll gives {0}, so it has `outcomes`, and no `distribution` of numbers")]
    NoDistribution(&'static str),
}

impl Cause for KindProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManyCases => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        }
    }
}
