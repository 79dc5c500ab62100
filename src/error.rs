//! Why a roll is refused. The messages belong to the modules that raise them.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A roll that is wrong, ambiguous or too large, or a computation that was cancelled.
///
/// It prints as one sentence that names the cause. The wording may change; [`Error::kind`] will
/// not.
///
/// ```
/// use oddsmith::{ErrorKind, Roll};
///
/// let error = Roll::parse("2d6r1").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Ambiguous);
/// assert_eq!(error.span(), Some(3..5));
/// let [again, once] = error.offers() else { panic!() };
/// assert_eq!([again.text(), once.text(), once.meaning()], ["2d6rr1", "2d6ro1", "reroll once"]);
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    cause: Arc<dyn Cause>,
    span: Option<Range<usize>>,
    /// Where the statement at fault starts, for an error that has no span.
    statement_start: Option<usize>,
    /// The spans of the innermost and the outermost call in which the error arose.
    calls: Vec<Range<usize>>,
    /// The settings that a `for` or `--for` had set, such as `n=3 f=6`.
    settings: Option<String>,
    /// What is printed after the cause.
    advice: Option<String>,
    offers: Vec<Offer>,
    /// The bytes of the text that each offer replaces, where that is known.
    offered_lines: Option<Range<usize>>,
    /// The whole text with its only offer applied.
    mended_text: Option<String>,
}

/// A module's own enum of what can go wrong. Each value prints as one sentence.
pub(crate) trait Cause: Any + std::error::Error + Send + Sync + RefUnwindSafe {
    fn kind(&self) -> ErrorKind;
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a roll, or the roll can do something impossible, such as divide by zero.
    Invalid,
    /// Common tools read the text in different ways.
    Ambiguous,
    /// The roll passes a fixed limit, such as that on a value or on the length of the text.
    TooLarge,
    /// The roll needs more work or memory than the [`Budget`](crate::Budget) allows.
    OverBudget,
    /// The budget's watcher stopped the computation.
    Cancelled,
}

/// A whole input that says one thing the refused text may have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub(crate) text: String,
    pub(crate) meaning: String,
}

impl Offer {
    /// The input, ready to parse.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A few words on what the offer does, such as "reroll once". The wording may change.
    pub fn meaning(&self) -> &str {
        &self.meaning
    }
}

impl Error {
    /// What sort of refusal this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.cause.kind()
    }

    /// The bytes of the parsed text that are at fault, where that is known.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// Whole rolls that the text may have meant. In a text of several lines, each replaces the
    /// lines of the statement at fault.
    pub fn offers(&self) -> &[Offer] {
        &self.0.offers
    }

    /// The cause, if its type is `C`.
    pub(crate) fn cause<C: Cause>(&self) -> Option<&C> {
        let cause: &dyn Any = &*self.0.cause;
        cause.downcast_ref()
    }

    /// Sets the span at fault, unless the error has one already.
    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub(crate) fn in_statement(mut self, start: usize) -> Self {
        self.0.statement_start = Some(start);
        self
    }

    /// The offset of the fault, or else that of its statement.
    pub(crate) fn offset(&self) -> Option<usize> {
        self.span()
            .map(|span| span.start)
            .or(self.0.statement_start)
    }

    /// Records the span of a call in which the error arose. Calls must be added from the inside
    /// out. A call whose own text holds the fault adds nothing, and is left out.
    pub(crate) fn in_call(mut self, call: Range<usize>) -> Self {
        let inner = self.0.calls.last().or(self.0.span.as_ref());
        if inner.is_some_and(|inner| call.start <= inner.start && inner.end <= call.end) {
            return self;
        }
        self.0.calls.truncate(1);
        self.0.calls.push(call);
        self
    }

    pub(crate) fn calls(&self) -> &[Range<usize>] {
        &self.0.calls
    }

    pub(crate) fn with_settings(mut self, settings: Option<String>) -> Self {
        self.0.settings = settings;
        self
    }

    /// Appends `advice` to the message, unless it has advice already.
    pub(crate) fn with_advice(mut self, advice: String) -> Self {
        self.0.advice.get_or_insert(advice);
        self
    }

    pub(crate) fn with_offers(mut self, offers: impl IntoIterator<Item = Offer>) -> Self {
        self.0.offers = offers.into_iter().collect();
        self
    }

    pub(crate) fn with_offered_lines(mut self, lines: Range<usize>) -> Self {
        self.0.offered_lines = Some(lines);
        self
    }

    pub(crate) fn offered_lines(&self) -> Option<Range<usize>> {
        self.0.offered_lines.clone()
    }

    pub(crate) fn with_mended_text(mut self, text: String) -> Self {
        self.0.mended_text = Some(text);
        self
    }
}

#[cfg(feature = "screen")]
impl Error {
    pub(crate) fn statement_start(&self) -> Option<usize> {
        self.0.statement_start
    }

    pub(crate) fn settings(&self) -> Option<&str> {
        self.0.settings.as_deref()
    }

    pub(crate) fn mended_text(&self) -> Option<&str> {
        self.0.mended_text.as_deref()
    }
}

impl<C: Cause> From<C> for Error {
    fn from(cause: C) -> Self {
        Self(Box::new(Details {
            cause: Arc::new(cause),
            span: None,
            statement_start: None,
            calls: Vec::new(),
            settings: None,
            advice: None,
            offers: Vec::new(),
            offered_lines: None,
            mended_text: None,
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.advice {
            Some(advice) => write!(formatter, "{}; {advice}", self.0.cause),
            None => fmt::Display::fmt(&self.0.cause, formatter),
        }
    }
}

impl std::error::Error for Error {}
