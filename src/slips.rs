//! Which known word a misspelled one was meant to be.

/// Longer words are not compared, since a comparison costs the product of the two lengths.
pub(crate) const MAX_COMPARED_BYTES: usize = 64;

/// The candidate at the least edit distance from `word`, if at most about a third is wrong.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let length = word.chars().count();
    let most_slips = (length / 3).max(1).min(length.saturating_sub(1));
    let (_, nearest) = candidates
        .filter(|name| name.len().max(word.len()) <= MAX_COMPARED_BYTES)
        .map(|name| (strsim::osa_distance(word, name), name))
        .filter(|&(slips, _)| slips <= most_slips)
        .min_by_key(|&(slips, _)| slips)?;
    Some(nearest)
}
