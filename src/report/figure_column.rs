//! The columns of figures beside the strips of many rolls.

use std::sync::Arc;

use super::{Answer, SumRange, numbers};

pub(crate) struct FigureColumn {
    pub(crate) heading: String,
    /// A cell for each roll.
    pub(crate) cells: Vec<String>,
}

impl FigureColumn {
    /// The columns of the means, the standard deviations, and the chances of `sums` if given. Until
    /// `fit` accepts them, the deviations are dropped, then the chances, and then the means.
    pub(crate) fn as_many_as(
        answers: &[Arc<Answer>],
        sums: Option<SumRange>,
        fit: impl Fn(&[Self]) -> bool,
    ) -> Vec<Self> {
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
        while !columns.is_empty() && !fit(&columns) {
            let least_needed = usize::from(columns.len() > 1);
            columns.remove(least_needed);
        }
        columns
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().chain([&self.heading])
    }
}
