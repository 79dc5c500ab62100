//! What the screen and printed output share: rows, bins, number formats, and one file for each
//! export format.

mod answer;
pub(crate) mod chart;
mod contest;
pub(crate) mod diagnostic;
mod formats;
pub(crate) mod glyphs;
pub(crate) mod normal;
pub(crate) mod numbers;
mod question;
pub(crate) mod rows;
pub(crate) mod sample;

pub(crate) use answer::Answer;
pub(crate) use contest::Contest;
pub(crate) use formats::{Format, Report};
pub(crate) use question::{SumRange, View, parse_whole_number};
