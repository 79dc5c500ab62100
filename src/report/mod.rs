//! What the screen and printed output share: answers, the geometry of charts, number formats, and
//! the export formats.

mod answer;
mod any_answer;
mod blocks;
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
mod progress;
pub(crate) mod records;
pub(crate) mod rows;
pub(crate) mod sample;
pub(crate) mod search;
mod short_names;
pub(crate) mod study;
mod sum_range;
pub(crate) mod sweep;
mod target;
mod view;
pub(crate) mod want;

use std::sync::Arc;

pub(crate) use answer::Answer;
pub(crate) use any_answer::{AnyAnswer, NO_OUTCOMES, Statistic, statistics_line};
pub(crate) use blocks::Excerpt;
pub(crate) use caption::Caption;
pub use caption::ChartLabels;
pub(crate) use chance_text::ChanceText;
use chart::Zoom;
pub(crate) use contest::Contest;
pub(crate) use figure_column::FigureColumn;
pub(crate) use formats::Format;
pub(crate) use group::{AnyGroup, RollGroup};
pub(crate) use percent_column::PercentColumn;
pub(crate) use progress::Progress;
use records::{FieldChoice, JointViews};
pub(crate) use short_names::ShortNames;
pub(crate) use sum_range::SumRange;
#[cfg(feature = "cli")]
pub(crate) use sum_range::parse_whole_number;
pub(crate) use target::Target;
pub(crate) use view::View;

use crate::sheet::Closeness;

/// A longer name of a roll is shortened in a row of a table, and in a sentence.
const MAX_NAME_WIDTH: usize = 40;
/// Written in place of the chance of a target that says nothing about a roll's outcomes.
const DOES_NOT_APPLY: &str = "does not apply";

/// Answers, with what is to be written about them.
pub(crate) struct Report {
    /// There is at least one answer.
    pub(crate) answers: Arc<[AnyAnswer]>,
    pub(crate) names: Arc<ShortNames>,
    pub(crate) contests: Vec<Contest>,
    /// For each roll, how close it is to its `want`, if it has one.
    pub(crate) closeness: Arc<[Option<Closeness>]>,
    pub(crate) joint_views: JointViews,
    /// With a target, its chance is written in place of every outcome.
    pub(crate) target: Option<Target>,
    /// The fields to show to people. CSV and JSON have every field.
    pub(crate) fields: FieldChoice,
    /// Whether the statistics of each roll are wanted, and not every outcome.
    pub(crate) is_summary: bool,
    /// Whether a chart has strips even for rolls that could share one.
    pub(crate) wants_strips: bool,
    pub(crate) view: View,
    pub(crate) caption: Caption,
    pub(crate) is_ascii: bool,
    /// What the screen shows besides the rolls. Only SVG draws it.
    pub(crate) study: Option<study::Study>,
}

impl Report {
    /// The zoom of the screen, or else the default one.
    pub(crate) fn zoom(&self) -> &Zoom {
        self.study.as_ref().map_or(&Zoom::Bulk, |study| &study.zoom)
    }

    fn lists_outcomes(&self) -> bool {
        self.target.is_none() && !self.is_summary
    }

    /// Whether the formats for people end with the wanted odds. A lone chance has no room for them.
    fn shows_wanted(&self) -> bool {
        self.gap().is_some() && (self.is_summary || self.target.is_none())
    }

    /// The largest gap of any roll. `None` if no roll has a `want`.
    fn gap(&self) -> Option<f64> {
        Closeness::gap_of_all(&self.closeness)
    }

    fn groups(&self) -> Vec<AnyGroup> {
        AnyGroup::all(&self.answers, &self.names, &self.fields)
    }

    /// The name of each roll in a row of a table.
    fn row_names(&self) -> Vec<String> {
        self.names.whole_or_fit(MAX_NAME_WIDTH)
    }
}
