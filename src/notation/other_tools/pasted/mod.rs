//! What pasted text has around its dice: `[[ ]]`, damage types, sentences and printed numbers.

pub(in crate::notation) mod commas;
mod inline_rolls;
pub(in crate::notation) mod printed_ranges;
pub(in crate::notation) mod prose;
pub(in crate::notation) mod stat_blocks;
pub(in crate::notation) mod worded_tests;
