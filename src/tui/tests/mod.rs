//! Tests that press keys and read the screen.

mod adjust;
mod chart_reader;
mod chart_truth;
mod editor;
mod export;
mod harness;
mod help;
mod many_rolls;
mod panels;
mod pictures;
mod random_input;
mod selection;
mod sheet_editing;
mod sheet_files;
mod sheet_knobs;
mod slow_jobs;
mod sweep_of_rolls;
