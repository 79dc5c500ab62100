//! A sweep as it is shown: a row for each setting of a knob, and a column for each roll or target.

mod leaders;

use std::sync::Arc;

use super::{Answer, Caption, ShortNames, SumRange, numbers};
use crate::count::ratio_to_f64;
use crate::distribution::Chance;
pub(crate) use leaders::describe_leaders;

/// What is to be written of a sweep.
#[derive(Clone, Debug)]
pub(crate) struct SweepReport {
    pub(crate) knob: String,
    /// What the cells hold, such as `Mean`.
    pub(crate) measure: String,
    /// For programs, one for each column.
    pub(crate) labels: Vec<String>,
    /// For people, one for each column.
    pub(crate) names: Arc<ShortNames>,
    /// The one roll's name, if the columns are its targets. Those do not compete.
    pub(crate) roll_with_targets: Option<String>,
    pub(crate) has_chances: bool,
    /// By ascending setting. There is at least one.
    pub(crate) rows: Vec<Arc<GridRow>>,
    pub(crate) caption: Caption,
    pub(crate) is_ascii: bool,
}

#[derive(Debug)]
pub(crate) struct GridRow {
    pub(crate) setting: i64,
    /// `None` where the roll is refused.
    pub(crate) cells: Vec<Option<GridCell>>,
    /// The columns that have the highest figure, ascending. It is empty if they do not compete.
    pub(crate) leaders: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct GridCell {
    pub(crate) mean: f64,
    pub(crate) std_dev: f64,
    pub(crate) mean_text: String,
    /// If there is one, the cell shows it in place of the mean.
    pub(crate) chance: Option<Chance>,
}

/// What cells with these sums hold, for rolls that are all true or false, or not.
pub(crate) fn describe_measure(sums: Option<SumRange>, is_true_or_false: bool) -> String {
    sums.map_or("Mean".to_owned(), |sums| sums.heading(is_true_or_false))
}

impl SweepReport {
    pub(crate) fn heading(&self) -> String {
        format!("{}, by {}", self.measure, self.knob)
    }

    /// The columns that are the best of some row, ascending.
    pub(crate) fn leaders(&self) -> Vec<usize> {
        let is_leader = |&column: &usize| self.rows.iter().any(|row| row.is_best(column));
        (0..self.names.len()).filter(is_leader).collect()
    }

    /// Which roll is highest where. `name` gives the name of a column.
    pub(crate) fn sentence(&self, name: impl Fn(usize) -> String) -> Option<String> {
        describe_leaders(&self.knob, self.rows.iter().map(Arc::as_ref), name)
    }
}

impl GridRow {
    /// The means of some rolls, or their chances of these sums.
    pub(crate) fn of_rolls(
        setting: i64,
        answers: &[Option<&Answer>],
        sums: Option<SumRange>,
    ) -> Self {
        let cell = |answer: &Option<&Answer>| answer.map(|answer| GridCell::new(answer, sums));
        let cells = Vec::from_iter(answers.iter().map(cell));
        Self {
            setting,
            leaders: leaders::find(answers, &cells),
            cells,
        }
    }

    /// The chances of one roll for each of these sums.
    pub(crate) fn of_targets(setting: i64, answer: Option<&Answer>, targets: &[SumRange]) -> Self {
        let cell = |&sums: &SumRange| answer.map(|answer| GridCell::new(answer, Some(sums)));
        Self {
            setting,
            cells: targets.iter().map(cell).collect(),
            leaders: Vec::new(),
        }
    }

    /// Where all are equal, none is the best.
    pub(crate) fn is_best(&self, column: usize) -> bool {
        self.leaders.len() < self.cells.len() && self.leaders.binary_search(&column).is_ok()
    }

    /// The text of a cell, with a chance written by `percent`.
    pub(crate) fn text(&self, column: usize, percent: fn(&Chance) -> String) -> String {
        match &self.cells[column] {
            None => "refused".to_owned(),
            Some(GridCell {
                chance: Some(chance),
                ..
            }) => percent(chance),
            Some(cell) => cell.mean_text.clone(),
        }
    }

    /// The height of a column's line: its mean, or its chance in percent.
    pub(crate) fn figure(&self, column: usize) -> Option<f64> {
        let cell = self.cells[column].as_ref()?;
        let percent = |chance: &Chance| 100.0 * ratio_to_f64(&chance.ways, &chance.total);
        Some(cell.chance.as_ref().map_or(cell.mean, percent))
    }
}

impl GridCell {
    fn new(answer: &Answer, sums: Option<SumRange>) -> Self {
        Self {
            mean: answer.moments.mean.to_f64(),
            std_dev: answer.std_dev(),
            mean_text: numbers::with_two_decimals(&answer.mean),
            chance: sums.map(|sums| sums.chance(&answer.distribution)),
        }
    }
}
