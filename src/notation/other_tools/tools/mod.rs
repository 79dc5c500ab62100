//! A file for each tool, with its table and the functions that the table names.

pub(super) mod avrae;
pub(super) mod dice_maiden;
pub(super) mod foundry;
pub(super) mod roll20;
pub(super) mod sidekick;
