//! The report of a sweep, for saving or copying its whole grid.

use std::sync::Arc;

use super::{Comparison, Geometry, Sweep};
use crate::notation::parts::Spelling;
use crate::report::sweep::{GridRow, SweepReport, describe_measure};
use crate::report::{Caption, ShortNames, SumRange};
use crate::tui::Options;
use crate::tui::jobs::Control;

impl Sweep {
    /// `None` while a row is being computed.
    pub(super) fn report(&self, geometry: &Geometry, options: &Options) -> Option<SweepReport> {
        let settings = self.wanted_values(geometry.visible_rows);
        match &self.comparison {
            Some(comparison) => self.report_of_rolls(comparison, &settings, options),
            None => self.report_of_targets(&settings, geometry.visible_columns, options),
        }
    }

    fn report_of_rolls(
        &self,
        comparison: &Comparison,
        settings: &[i64],
        options: &Options,
    ) -> Option<SweepReport> {
        let rows = settings
            .iter()
            .map(|setting| comparison.grid.get(setting).cloned());
        let labels = comparison.roll_names.iter().map(|name| name.whole.clone());
        Some(SweepReport {
            knob: self.control_name().to_owned(),
            measure: describe_measure(self.sums(), comparison.is_true_or_false),
            labels: labels.collect(),
            names: comparison.names.clone(),
            roll_with_targets: None,
            has_chances: self.sums().is_some(),
            rows: rows.collect::<Option<_>>()?,
            caption: self.caption(&comparison.names, options),
            is_ascii: options.is_ascii,
        })
    }

    fn report_of_targets(
        &self,
        settings: &[i64],
        columns: usize,
        options: &Options,
    ) -> Option<SweepReport> {
        let (targets, headings): (Vec<_>, Vec<_>) = if self.is_true_or_false() {
            (vec![SumRange::TRUE], vec!["true".to_owned()])
        } else {
            let targets = self.visible_targets(columns).into_iter();
            let sums = targets.map(|target| self.view.sums(target));
            sums.map(|sums| (sums, sums.to_string())).unzip()
        };
        let row = |&setting: &i64| {
            let answer = self.answer_at(setting)?.as_deref().ok();
            Some(Arc::new(GridRow::of_targets(setting, answer, &targets)))
        };
        let names = ShortNames::from_texts(headings.clone());
        let roll_name = self.swept_roll_name();
        Some(SweepReport {
            knob: self.control_name().to_owned(),
            measure: self.describe_targets(),
            labels: headings
                .iter()
                .map(|heading| format!("{roll_name}: {heading}"))
                .collect(),
            caption: self.caption(&names, options),
            names: Arc::new(names),
            roll_with_targets: Some(roll_name),
            has_chances: true,
            rows: settings.iter().map(row).collect::<Option<_>>()?,
            is_ascii: options.is_ascii,
        })
    }

    fn caption(&self, names: &ShortNames, options: &Options) -> Caption {
        let sheet = self.roll_set.sheet.as_ref();
        let swept_knob = matches!(self.control, Control::Knob(_)).then(|| self.control_name());
        Caption::new(options.title.as_deref(), sheet, names, swept_knob)
    }

    /// A number of the roll has no name of its own.
    pub(in crate::tui) fn control_name(&self) -> &str {
        match &self.control {
            Control::Knob(knob) => &knob.name,
            Control::Dial(_) => "n",
        }
    }

    /// The live roll, without the one value that the control has now.
    fn swept_roll_name(&self) -> String {
        let roll = self.roll_set.live();
        let dial = match (&self.control, &self.roll_set.sheet) {
            (Control::Dial(dial), _) => dial,
            (Control::Knob(knob), Some(sheet)) => {
                let mut names = sheet.names_in_sweep(&knob.name);
                return names.swap_remove(self.roll_set.live_index).whole;
            }
            (Control::Knob(_), None) => unreachable!("only a sheet has knobs"),
        };
        let placeholder = match dial.spelling {
            Spelling::Bonus => "+ n",
            Spelling::Plain | Spelling::AfterSign | Spelling::TopFace { .. } => "n",
            Spelling::DiceCount | Spelling::Faces | Spelling::InModifier => "(n)",
        };
        let mut text = roll.text().to_owned();
        text.replace_range(dial.span.clone(), placeholder);
        text
    }
}
