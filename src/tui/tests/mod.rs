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
mod slow_jobs;
