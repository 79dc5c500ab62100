//! A sweep as it is shown: a row for each value of a knob, and a column for each roll or target.

#[cfg(feature = "cli")]
mod builder;
mod knob_map;
mod leaders;

use std::sync::Arc;

use super::blocks::Markup;
use super::names::{NameAnswer, NameList};
use super::{AnyAnswer, Caption, MAX_NAME_WIDTH, ShortNames, SumRange, Target, numbers};
use crate::builtins::Preference;
use crate::distribution::Chance;
#[cfg(feature = "cli")]
pub(crate) use builder::{SweepBuilder, SweepLabels};
pub(crate) use knob_map::{KnobMaps, MapCells, MapContent, SecondKnob, describe_leader_map};
pub(crate) use leaders::{describe_leaders, do_compete};

/// What is to be written of a sweep, or of the part of one whose rolls can be compared.
#[derive(Clone, Debug)]
pub(crate) struct SweepReport {
    pub(crate) knob: String,
    /// With a second knob, there is a row for each pair of values, and the second changes fastest.
    pub(crate) second_knob: Option<SecondKnob>,
    /// Which figure of a row leads.
    pub(crate) preference: Preference,
    /// What the cells hold, such as `Mean`.
    pub(crate) measure: String,
    /// Each column's label, for programs.
    pub(crate) labels: Vec<String>,
    /// Each column's name, for people.
    pub(crate) names: Arc<ShortNames>,
    pub(crate) columns: Columns,
    /// The field of records that the figures are about, if any.
    pub(crate) field: Option<String>,
    pub(crate) has_chances: bool,
    /// The rows, by ascending setting. There is at least one.
    pub(crate) rows: Vec<Arc<GridRow>>,
    pub(crate) caption: Caption,
    pub(crate) is_ascii: bool,
}

/// What the columns stand for. Only rolls compete.
#[derive(Clone, Debug)]
pub(crate) enum Columns {
    Rolls,
    /// Targets of one roll.
    Targets {
        roll: String,
    },
    /// The outcomes of one roll.
    Names {
        roll: String,
        list: NameList,
        /// The answer in each row, or `None` where the roll is refused.
        answers: Vec<Option<Arc<NameAnswer>>>,
    },
}

#[derive(Debug)]
pub(crate) struct GridRow {
    pub(crate) setting: i64,
    /// The cell of each column, or `None` where the roll is refused.
    pub(crate) cells: Vec<Option<GridCell>>,
    /// The columns that have the best figure, ascending. It is empty if they do not compete.
    pub(crate) leaders: Vec<usize>,
}

/// A roll's figures in one row. An empty output's cell has none.
#[derive(Debug, Default)]
pub(crate) struct GridCell {
    /// Only numbers have a mean.
    pub(crate) mean: Option<CellMean>,
    /// A chance is shown in place of the mean.
    pub(crate) chance: Option<Chance>,
}

#[derive(Debug)]
pub(crate) struct CellMean {
    /// The mean, or `None` if it does not settle.
    pub(crate) value: Option<f64>,
    /// The standard deviation, or `None` if it does not settle.
    pub(crate) std_dev: Option<f64>,
    pub(crate) text: String,
}

/// The title for what the cells hold. `is_true_or_false` says whether all the rolls are.
pub(crate) fn describe_measure(
    target: Option<&Target>,
    field: Option<&str>,
    is_true_or_false: bool,
) -> String {
    match (target, field) {
        (Some(target), Some(field)) if is_true_or_false && target.sums == Some(SumRange::TRUE) => {
            format!("Chance that {field} is true")
        }
        (Some(target), Some(field)) => format!("Chance of {field} {target}"),
        (Some(target), None) => target.heading(is_true_or_false),
        (None, Some(field)) => format!("Mean of {field}"),
        (None, None) => "Mean".to_owned(),
    }
}

/// The title for the chances of all names.
pub(crate) fn describe_stacks(field: Option<&str>) -> String {
    format!("Chance of each {}", field.unwrap_or("outcome"))
}

impl SweepReport {
    /// The sweep of the chances of one roll's names. `answers` are by ascending setting, with
    /// `None` where the roll is refused. Returns `None` if it is refused at every value.
    pub(crate) fn of_names(
        knob: &str,
        roll: &str,
        answers: Vec<(i64, Option<Arc<NameAnswer>>)>,
        caption: Caption,
        is_ascii: bool,
    ) -> Option<Self> {
        let computed = || answers.iter().filter_map(|(_, answer)| answer.as_deref());
        let field = computed().next()?.field.clone();
        let list = NameList::of(computed());
        let row = |(setting, answer): &(i64, Option<Arc<NameAnswer>>)| {
            let cell = |name: &String| {
                Some(GridCell {
                    mean: None,
                    chance: Some(answer.as_ref()?.chance(name)),
                })
            };
            Arc::new(GridRow {
                setting: *setting,
                cells: list.names().iter().map(cell).collect(),
                leaders: Vec::new(),
            })
        };
        Some(Self {
            knob: knob.to_owned(),
            second_knob: None,
            preference: Preference::default(),
            measure: describe_stacks(field.as_deref()),
            labels: vec![roll.to_owned(); list.names().len()],
            names: Arc::new(ShortNames::from_texts(list.names().to_vec())),
            field,
            has_chances: true,
            rows: answers.iter().map(row).collect(),
            columns: Columns::Names {
                roll: roll.to_owned(),
                list,
                answers: answers.into_iter().map(|(_, answer)| answer).collect(),
            },
            caption,
            is_ascii,
        })
    }

    /// The name of the roll that all the columns are about, if there is one.
    pub(crate) fn sole_roll(&self) -> Option<&str> {
        match &self.columns {
            Columns::Rolls => None,
            Columns::Targets { roll } | Columns::Names { roll, .. } => Some(roll),
        }
    }

    /// The outcome that a column stands for, if the columns are names.
    pub(crate) fn name_of_column(&self, column: usize) -> Option<&str> {
        match &self.columns {
            Columns::Names { list, .. } => Some(&list.names()[column]),
            Columns::Rolls | Columns::Targets { .. } => None,
        }
    }

    pub(crate) fn heading(&self) -> String {
        format!("{}, by {}", self.measure, self.knob)
    }

    /// The columns that are the best of some row, ascending.
    pub(crate) fn leaders(&self) -> Vec<usize> {
        let is_leader = |&column: &usize| self.rows.iter().any(|row| row.is_best(column));
        (0..self.names.len()).filter(is_leader).collect()
    }

    /// A sentence on which roll leads where, with each name passed through `markup`.
    pub(super) fn describe_leaders(&self, markup: Markup) -> Option<String> {
        let names = self.names.fitted(MAX_NAME_WIDTH);
        let name = |column: usize| markup(&names[column]);
        describe_leaders(
            &self.knob,
            self.preference,
            self.rows.iter().map(Arc::as_ref),
            name,
        )
    }
}

impl GridRow {
    /// A row of the means of some rolls, or their chances of the target. Without a `preference` they
    /// do not compete.
    pub(crate) fn of_rolls(
        setting: i64,
        answers: &[Option<&AnyAnswer>],
        target: Option<&Target>,
        preference: Option<Preference>,
    ) -> Self {
        let cell = |answer: &Option<&AnyAnswer>| GridCell::new((*answer)?, target);
        let cells = Vec::from_iter(answers.iter().map(cell));
        Self {
            setting,
            leaders: preference.map_or(Vec::new(), |it| leaders::find(answers, &cells, it)),
            cells,
        }
    }

    /// A row of one roll's chances of each of the `targets`.
    pub(crate) fn of_targets(
        setting: i64,
        answer: Option<&AnyAnswer>,
        targets: &[SumRange],
    ) -> Self {
        let cell = |&sums: &SumRange| GridCell::new(answer?, Some(&sums.into()));
        Self {
            setting,
            cells: targets.iter().map(cell).collect(),
            leaders: Vec::new(),
        }
    }

    /// Whether the column has the best figure. Where all are equal, none is the best.
    pub(crate) fn is_best(&self, column: usize) -> bool {
        self.leaders.len() < self.cells.len() && self.leaders.binary_search(&column).is_ok()
    }

    /// The text of a cell, with a chance written by `percent`.
    pub(crate) fn text(&self, column: usize, percent: fn(&Chance) -> String) -> String {
        let Some(cell) = &self.cells[column] else {
            return "refused".to_owned();
        };
        match (&cell.chance, &cell.mean) {
            (Some(chance), _) => percent(chance),
            (None, Some(mean)) => mean.text.clone(),
            (None, None) => "empty".to_owned(),
        }
    }

    /// The height of a column's line: its mean, or its chance in percent.
    pub(crate) fn figure(&self, column: usize) -> Option<f64> {
        let cell = self.cells[column].as_ref()?;
        let percent = |chance: &Chance| 100.0 * chance.estimate();
        cell.chance
            .as_ref()
            .map(percent)
            .or(cell.mean.as_ref().and_then(|mean| mean.value))
    }
}

impl GridCell {
    /// A roll's mean and its chance of `target`. `None` if the roll has outcomes, but the target
    /// does not apply to them or there is no figure to show.
    fn new(answer: &AnyAnswer, target: Option<&Target>) -> Option<Self> {
        if answer.is_empty() {
            return Some(Self::default());
        }
        let mean = answer.as_numbers().map(|answer| CellMean {
            value: answer.settled_mean(),
            std_dev: answer.settled_std_dev(),
            text: numbers::with_two_decimals(&answer.mean),
        });
        let chance = match target {
            Some(target) => Some(target.chance(answer)?),
            None => None,
        };
        (mean.is_some() || chance.is_some()).then_some(Self { mean, chance })
    }
}
