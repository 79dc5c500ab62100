//! What the screen and printed output share: rows, bins, number formats, and one file for each
//! export format.

mod answer;
pub(crate) mod braille;
mod caption;
pub(crate) mod chart;
mod contest;
pub(crate) mod diagnostic;
mod figure_column;
mod formats;
pub(crate) mod glyphs;
pub(crate) mod normal;
pub(crate) mod numbers;
mod question;
pub(crate) mod rows;
pub(crate) mod sample;
mod short_names;
pub(crate) mod sweep;

pub(crate) use answer::Answer;
pub(crate) use caption::Caption;
pub(crate) use contest::Contest;
pub(crate) use figure_column::FigureColumn;
pub(crate) use formats::{Format, Report};
pub(crate) use question::{SumRange, View, parse_whole_number};
pub(crate) use short_names::ShortNames;
