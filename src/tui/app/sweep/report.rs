//! The report of a sweep, for saving or copying its whole grid.

use std::sync::Arc;

use super::{RollComparison, Sweep};
use crate::builtins::Preference;
use crate::notation::parts::Spelling;
use crate::report::sweep::{Columns, GridRow, SecondKnob, SweepReport};
use crate::report::{Caption, ShortNames, SumRange};
use crate::tui::Options;
use crate::tui::app::Geometry;
use crate::tui::jobs::Adjustable;

impl Sweep {
    /// One report, or one for each roll if the sweep shows stacks of names. `None` while a row is
    /// being computed.
    pub(in crate::tui::app) fn report(
        &self,
        geometry: &Geometry,
        options: &Options,
    ) -> Option<Vec<SweepReport>> {
        let values = self.wanted_values(geometry.visible_rows);
        let only_part = match &self.comparison {
            Some(comparison) if self.shows_stacks() => {
                return self.reports_of_names(comparison, &values, options);
            }
            Some(comparison) => self.report_of_rolls(comparison, geometry.visible_rows, options),
            None => self.report_of_targets(&values, geometry.visible_columns, options),
        };
        Some(vec![only_part?])
    }

    /// A report for each roll, except those that are refused in every row.
    fn reports_of_names(
        &self,
        comparison: &RollComparison,
        values: &[i64],
        options: &Options,
    ) -> Option<Vec<SweepReport>> {
        let rows: Option<Vec<_>> = values.iter().map(|&value| self.row_at(value)).collect();
        let rows = rows?;
        let report = |(column, label): (usize, String)| {
            let answers = rows
                .iter()
                .map(|row| row[column].as_ref().ok()?.as_names().cloned());
            let answers = values.iter().copied().zip(answers).collect();
            let caption = self.caption(&comparison.names, options);
            SweepReport::of_names(
                self.adjustable_name(),
                &label,
                answers,
                caption,
                options.is_ascii,
            )
        };
        let parts = Vec::from_iter(
            self.labels(comparison)
                .into_iter()
                .enumerate()
                .filter_map(report),
        );
        (!parts.is_empty()).then_some(parts)
    }

    /// The full name of each column's roll.
    fn labels(&self, comparison: &RollComparison) -> Vec<String> {
        match comparison.swept {
            Some(_) => comparison
                .roll_names
                .iter()
                .map(|name| name.whole.clone())
                .collect(),
            None => vec![self.swept_roll_name()],
        }
    }

    /// A report with a column for each roll, and the rows that a grid of this `height` wants.
    fn report_of_rolls(
        &self,
        comparison: &RollComparison,
        height: usize,
        options: &Options,
    ) -> Option<SweepReport> {
        let points = self.wanted_points(height).into_iter();
        let rows = points.map(|point| comparison.figures_at(point).cloned());

        Some(SweepReport {
            knob: self.adjustable_name().to_owned(),
            second_knob: self.second.as_ref().map(|second| SecondKnob {
                name: second.knob.name.clone(),
                values: second.values.clone(),
            }),
            preference: comparison.preference,
            measure: self.describe_measure(),
            labels: self.labels(comparison),
            names: comparison.names.clone(),
            columns: Columns::Rolls,
            field: self.subject.field.clone(),
            has_chances: self.target().is_some(),
            rows: rows.collect::<Option<_>>()?,
            caption: self.caption(&comparison.names, options),
            is_ascii: options.is_ascii,
        })
    }

    /// A report with a row for each of `values` and a column for each visible target.
    fn report_of_targets(
        &self,
        values: &[i64],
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
        let row = |&value: &i64| {
            let answer = self.answer_at(value)?.as_ref().ok();
            Some(Arc::new(GridRow::of_targets(value, answer, &targets)))
        };
        let names = ShortNames::from_texts(headings.clone());
        let roll_name = self.swept_roll_name();
        Some(SweepReport {
            knob: self.adjustable_name().to_owned(),
            second_knob: None,
            preference: Preference::default(),
            measure: self.describe_targets(),
            labels: headings
                .iter()
                .map(|heading| format!("{roll_name}: {heading}"))
                .collect(),
            caption: self.caption(&names, options),
            names: Arc::new(names),
            columns: Columns::Targets { roll: roll_name },
            field: self.subject.field.clone(),
            has_chances: true,
            rows: values.iter().map(row).collect::<Option<_>>()?,
            is_ascii: options.is_ascii,
        })
    }

    fn caption(&self, names: &ShortNames, options: &Options) -> Caption {
        let sheet = self.roll_set.sheet.as_ref();
        let first = matches!(self.adjustable, Adjustable::Knob(_)).then(|| self.adjustable_name());
        let second = self.second.as_ref().map(|it| it.knob.name.as_str());
        let swept_knobs = Vec::from_iter(first.into_iter().chain(second));
        Caption::new(&options.chart_labels, sheet, names, &swept_knobs)
    }

    /// The knob's name, or `n` for a literal.
    pub(in crate::tui) fn adjustable_name(&self) -> &str {
        match &self.adjustable {
            Adjustable::Knob(knob) => &knob.name,
            Adjustable::Literal(_) => "n",
        }
    }

    /// The live roll's name, with a placeholder for the swept number.
    fn swept_roll_name(&self) -> String {
        let roll = self.roll_set.live();
        let literal = match (&self.adjustable, &self.roll_set.sheet) {
            (Adjustable::Literal(literal), _) => literal,
            (Adjustable::Knob(knob), Some(sheet)) => {
                let mut names = sheet.names_in_sweep(&[&knob.name]);
                return names.swap_remove(self.roll_set.live_index).whole;
            }
            (Adjustable::Knob(_), None) => unreachable!("only a sheet has knobs"),
        };
        let placeholder = match literal.spelling {
            Spelling::Bonus => "+ n",
            Spelling::Plain | Spelling::AfterSign | Spelling::TopFace { .. } => "n",
            Spelling::DiceCount | Spelling::Faces | Spelling::InModifier => "(n)",
        };
        let mut text = roll.text().to_owned();
        text.replace_range(literal.span.clone(), placeholder);
        text
    }
}
