//! What can be wrong with a program.

use crate::error::{Cause, Error, ErrorKind};
use crate::text::Span;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum ProgramProblem {
    #[error("AnyDice expects {0} here")]
    Expected(&'static str),
    #[error("AnyDice knows no `{0}` here; a call stands in [ ], and a variable is in capitals")]
    BareWord(String),
    #[error("AnyDice needs `{0}` in small letters")]
    CapitalKeyword(&'static str),
    #[error("an AnyDice comment stands between two backslashes")]
    ForeignComment,
    #[error("this `{opening}` is never closed")]
    UnclosedBracket {
        opening: char,
        /// Where the closing one was expected.
        noticed_at: usize,
    },
    #[error("this comment is never closed; in AnyDice it ends at a second backslash")]
    UnclosedComment,
    #[error("this `else` does not follow the `}}` of an `if`")]
    ElseWithoutIf,
    #[error("these quotes are never closed")]
    UnclosedText,
    #[error("in AnyDice [ ] calls a function, and ( ) groups")]
    BracketsAsGrouping,
    #[error(
        "AnyDice's settings are \"position order\", \"explode depth\" and \
         \"maximum function depth\""
    )]
    UnknownSetting,
    #[error("the position order is \"highest first\" or \"lowest first\"")]
    UnknownOrder,
    #[error("this AnyDice program reaches no `output`")]
    NoOutput,
    #[error("the variable {0} has no value here")]
    UnsetVariable(String),
    #[error("there is no function [{0}] here")]
    UnknownFunction(String),
    #[error("AnyDice allows `{0}` only outside functions")]
    InFunction(&'static str),
    #[error("AnyDice allows `result` only inside a function")]
    ResultOutsideFunction,
    #[error(
        "`if` needs a number, and this is a die; a function with a parameter such as N:n runs \
         for each of its numbers"
    )]
    IfOnDice {
        dice_variables: Vec<String>,
        statement: Span,
    },
    #[error("{role} must be {wanted}, and this is {found}")]
    WrongKind {
        role: &'static str,
        wanted: &'static str,
        found: &'static str,
    },
    #[error("{0} is no knob: a knob is first set to a plain number, outside any loop or `if`")]
    NotAKnob(String),
    #[error("an AnyDice program cannot keep the values that --for gives {0}; write a loop for it")]
    #[cfg_attr(not(feature = "screen"), expect(dead_code))]
    SeveralValues(String),
    #[error("this output is empty, so it has no distribution")]
    EmptyOutput,
    #[error("too deep: the limit is {0} brackets or blocks within each other")]
    NestedTooDeep(usize),
    #[error("too deep: this passes the limit of {0} calls within each other")]
    CallsTooDeep(usize),
    #[error("too large: this recursion passes the limit of {0} different calls")]
    TooManyCalls(u32),
    #[error("too many: the limit is {0} outputs")]
    TooManyOutputs(usize),
}

impl ProgramProblem {
    pub(super) fn at(self, span: Span) -> Error {
        Error::from(self).at(span)
    }
}

impl Cause for ProgramProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NestedTooDeep(_)
            | Self::CallsTooDeep(_)
            | Self::TooManyCalls(_)
            | Self::TooManyOutputs(_) => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        }
    }
}
