//! What shows only when a roll is computed.

use crate::error::{Cause, ErrorKind};

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum EvalProblem {
    #[error("the number of {0} can be negative")]
    Negative(&'static str),
    #[error("this range of faces can run backwards")]
    BackwardFaces,
    #[error("no arm of this `match` takes {0}; add one, or an `else`")]
    Unmatched(i64),
    #[error(
        "the explosions were followed very far, and the roll still has no answer: \
         is the `given` ever true?"
    )]
    NeverResolved,
    #[error("this depends on a value that is not resolved")]
    Unresolved,
}

impl Cause for EvalProblem {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Invalid
    }
}
