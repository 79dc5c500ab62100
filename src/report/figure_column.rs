//! The columns of figures beside the strips of many rolls.

use std::sync::Arc;

use super::{Answer, SumRange, numbers};

pub(crate) struct FigureColumn {
    pub(crate) heading: String,
    /// One for each roll.
    pub(crate) cells: Vec<String>,
}

impl FigureColumn {
    /// The means, the standard deviations, and the chances of the sums if there are any.
    pub(crate) fn all(answers: &[Arc<Answer>], sums: Option<SumRange>) -> Vec<Self> {
        let column = |heading: &str, cell: &dyn Fn(&Answer) -> String| Self {
            heading: heading.to_owned(),
            cells: answers.iter().map(|answer| cell(answer)).collect(),
        };
        let mut columns = vec![
            column("mean", &|answer| numbers::with_two_decimals(&answer.mean)),
            column("sd", &|answer| {
                numbers::with_two_decimals(&answer.deviation)
            }),
        ];
        if let Some(sums) = sums {
            let percent =
                |answer: &Answer| numbers::short_percent(&sums.chance(&answer.distribution));
            columns.push(column(&sums.short_text(), &percent));
        }
        columns
    }

    /// Drops the least needed column, which makes the mean the last to go. False if there is none.
    pub(crate) fn drop_one(columns: &mut Vec<Self>) -> bool {
        let Some(last) = columns.len().checked_sub(1) else {
            return false;
        };
        columns.remove(last.min(1));
        true
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().chain([&self.heading])
    }
}
