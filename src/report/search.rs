//! The best settings that a search has found, as they are shown.

use std::sync::Arc;

use super::{Caption, ChartLabels, MAX_NAME_WIDTH, ShortNames};
use crate::sheet::{Closeness, Difference, Setting, Sheet};

#[derive(Clone, Debug)]
pub(crate) struct Findings {
    /// The names of the knobs that are searched.
    pub(crate) knobs: Vec<String>,
    /// How many settings there are in all. Until the search has ended, that may be a little high.
    pub(crate) total: u64,
    /// How many settings have been computed, including the skipped ones.
    pub(crate) tried: u64,
    /// How many settings made some roll an error.
    pub(crate) skipped: u64,
    /// The best first.
    pub(crate) best: Vec<Candidate>,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) settings: Vec<Setting>,
    pub(crate) gap: f64,
    /// The sum of all the differences of all the rolls.
    pub(crate) sum: f64,
    /// For each roll of the sheet, how close it is, if it has a `want`.
    pub(crate) rolls: Vec<Option<Closeness>>,
}

/// What is to be written of a search. It has found at least one setting.
pub(crate) struct SearchReport {
    pub(crate) findings: Arc<Findings>,
    pub(crate) names: ShortNames,
    pub(crate) caption: Caption,
    pub(crate) is_ascii: bool,
}

/// One wanted figure of one roll, at one setting.
pub(crate) struct FoundFigure<'a> {
    pub(crate) roll_index: usize,
    pub(crate) difference: &'a Difference,
    /// Whether the figure is where two curves differ most, which is elsewhere at each setting.
    pub(crate) is_of_curve: bool,
}

impl Findings {
    pub(crate) fn new(knobs: Vec<String>, total: u64) -> Self {
        Self {
            knobs,
            total,
            tried: 0,
            skipped: 0,
            best: Vec::new(),
        }
    }

    pub(crate) fn share_done(&self) -> f64 {
        self.tried as f64 / self.total.max(1) as f64
    }

    /// Words such as `9576 settings, 12 skipped as errors`.
    pub(crate) fn describe_count(&self) -> String {
        let noun = if self.tried == 1 {
            "setting"
        } else {
            "settings"
        };
        let skipped = self.describe_skipped().map(|words| format!(", {words}"));
        format!("{} {noun}{}", self.tried, skipped.unwrap_or_default())
    }

    pub(crate) fn describe_skipped(&self) -> Option<String> {
        match self.skipped {
            0 => None,
            1 => Some("1 skipped as an error".to_owned()),
            skipped => Some(format!("{skipped} skipped as errors")),
        }
    }
}

/// The wanted figures of all the `rolls`, in the order of the text.
pub(crate) fn figures_of(rolls: &[Option<Closeness>]) -> impl Iterator<Item = FoundFigure<'_>> {
    let with_want = (0..)
        .zip(rolls)
        .filter_map(|(index, it)| Some((index, it.as_ref()?)));
    with_want.flat_map(|(roll_index, closeness)| {
        closeness
            .differences
            .iter()
            .map(move |difference| FoundFigure {
                roll_index,
                difference,
                is_of_curve: closeness.curve.is_some(),
            })
    })
}

impl SearchReport {
    pub(crate) fn new(
        findings: Arc<Findings>,
        sheet: &Sheet,
        labels: &ChartLabels,
        is_ascii: bool,
    ) -> Self {
        let names = ShortNames::of(sheet.rolls());
        let knobs = Vec::from_iter(findings.knobs.iter().map(String::as_str));
        Self {
            caption: Caption::new(labels, Some(sheet), &names, &knobs),
            findings,
            names,
            is_ascii,
        }
    }

    pub(crate) fn heading(&self) -> String {
        format!("The best of {}", self.findings.describe_count())
    }

    /// The name of each roll, or `None` for all if only one has a `want`.
    pub(super) fn roll_names(&self) -> Option<Vec<String>> {
        let with_want = self.findings.best[0].rolls.iter().flatten();
        (with_want.count() > 1).then(|| self.names.whole_or_fit(MAX_NAME_WIDTH))
    }
}
