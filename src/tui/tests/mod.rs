//! Tests that press keys and read the screen.

mod adjust;
mod editor;
mod export;
mod harness;
mod help;
mod panels;
mod pictures;
mod random_input;
mod selection;
mod sheet_editing;
mod sheet_files;
mod sheet_knobs;
mod slow_jobs;
