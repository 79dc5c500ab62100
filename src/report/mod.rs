//! What the screen and printed output share: answers, the geometry of charts, number formats, and
//! the export formats.

mod answer;
mod any_answer;
pub(crate) mod braille;
mod caption;
mod chance_text;
pub(crate) mod chart;
mod contest;
pub(crate) mod diagnostic;
mod figure_column;
mod formats;
pub(crate) mod glyphs;
mod group;
mod moment_text;
pub(crate) mod names;
pub(crate) mod normal;
pub(crate) mod numbers;
mod percent_column;
pub(crate) mod records;
pub(crate) mod rows;
pub(crate) mod sample;
mod short_names;
mod sum_range;
pub(crate) mod sweep;
mod target;
mod view;

pub(crate) use answer::Answer;
pub(crate) use any_answer::{AnyAnswer, NO_OUTCOMES, Statistic, statistics_line};
pub(crate) use caption::Caption;
pub(crate) use chance_text::ChanceText;
pub(crate) use contest::Contest;
pub(crate) use figure_column::FigureColumn;
pub(crate) use formats::{Format, Report};
pub(crate) use group::{AnyGroup, RollGroup};
pub(crate) use percent_column::PercentColumn;
pub(crate) use short_names::ShortNames;
pub(crate) use sum_range::{SumRange, parse_whole_number};
pub(crate) use target::Target;
pub(crate) use view::View;
