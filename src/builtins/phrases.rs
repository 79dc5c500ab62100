//! Pieces of English that the readings of built-ins and of other notation share.

use std::fmt::{self, Display};

/// An argument of a call, in English.
pub(crate) struct Phrase {
    pub(crate) text: String,
    /// The argument's value, if it is written as a plain number.
    pub(crate) number: Option<i64>,
}

impl Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// "The total of the highest 3 of …", where `end` is "highest" or "lowest". The arguments are a pool
/// and perhaps a count.
pub(super) fn total_at_end(end: &str, arguments: &[Phrase]) -> String {
    let pool = &arguments[0];
    match arguments.get(1).filter(|count| count.number != Some(1)) {
        Some(count) => format!("the total of the {end} {count} of {pool}"),
        None => format!("the {end} of {pool}"),
    }
}

/// "Whichever of a and b has the higher mean", where `adjective` is "high" or "low".
pub(super) fn choice_by_mean(adjective: &str, alternatives: &[Phrase]) -> String {
    let best = superlative(adjective, alternatives.len() == 2);
    let alternatives = join_with_and(alternatives);
    format!("whichever of {alternatives} has the {best} mean")
}

pub(crate) fn number_showing(values: impl Display, members: impl Display) -> String {
    format!("the number showing {values} among {members}")
}

/// "Highest" for "high", or "higher" if it is one of two.
pub(crate) fn superlative(adjective: &str, is_of_two: bool) -> String {
    let suffix = if is_of_two { "er" } else { "est" };
    format!("{adjective}{suffix}")
}

/// The items as a list in English: "A, B and C".
pub(crate) fn join_with_and(items: impl IntoIterator<Item: Display>) -> String {
    join_with("and", items)
}

pub(crate) fn join_with(conjunction: &str, items: impl IntoIterator<Item: Display>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
