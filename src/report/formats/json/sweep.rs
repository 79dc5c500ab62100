//! The JSON of a sweep of one knob, and of the grid of two.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{FORMAT_VERSION, OneLine, Probability, write_document};
use crate::distribution::Chance;
use crate::report::sweep::{GridCell, SweepReport};

pub(in crate::report::formats) fn write_sweep(
    parts: &[SweepReport],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut rolls = Vec::new();
    for sweep in parts {
        rolls.extend((0..sweep.labels.len()).map(|column| SweptRoll::new(sweep, column)));
    }
    let sweep = &parts[0];
    let entry = match sweep.as_knob_maps() {
        None => SweepEntry::Sweep {
            knob: &sweep.knob,
            settings: OneLine(sweep.rows.iter().map(|row| row.setting).collect()),
            rolls,
        },
        Some(grid) => SweepEntry::Grid {
            knobs: OneLine([&sweep.knob, &grid.second.name]),
            settings: OneLine([
                grid.rows().map(|cells| cells[0].setting).collect(),
                grid.second.values.clone(),
            ]),
            rolls,
        },
    };
    let document = SweepDocument {
        format: FORMAT_VERSION,
        entry,
    };
    write_document(&document, out)
}

#[derive(Serialize)]
struct SweepDocument<'a> {
    format: u32,
    #[serde(flatten)]
    entry: SweepEntry<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum SweepEntry<'a> {
    Sweep {
        knob: &'a str,
        settings: OneLine<Vec<i64>>,
        rolls: Vec<SweptRoll<'a>>,
    },
    Grid {
        knobs: OneLine<[&'a str; 2]>,
        settings: OneLine<[Vec<i64>; 2]>,
        rolls: Vec<SweptRoll<'a>>,
    },
}

/// A figure for each setting, or `null` where the roll is refused or has no such figure.
struct Series<T> {
    figures: Vec<Option<T>>,
    /// How many values a second knob has. There is then a list for each value of the first.
    row_len: Option<usize>,
}

impl<T: Serialize> Serialize for Series<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.row_len {
            None => OneLine(&self.figures).serialize(serializer),
            Some(len) => serializer.collect_seq(self.figures.chunks(len).map(OneLine)),
        }
    }
}

#[derive(Serialize)]
struct SweptRoll<'a> {
    label: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a str>,
    mean: Series<f64>,
    std_dev: Series<f64>,
    probability: Option<Series<Probability>>,
    exact: Option<Series<bool>>,
}

impl<'a> SweptRoll<'a> {
    fn new(sweep: &'a SweepReport, column: usize) -> Self {
        let probability = |cell: &GridCell| cell.chance.clone().map(Probability);
        let is_exact = |cell: &GridCell| cell.chance.as_ref().map(Chance::is_exact);
        Self {
            label: &sweep.labels[column],
            field: sweep.field.as_deref(),
            value: sweep.name_of_column(column),
            mean: series(sweep, column, |cell| cell.mean.as_ref()?.value),
            std_dev: series(sweep, column, |cell| cell.mean.as_ref()?.std_dev),
            probability: sweep
                .has_chances
                .then(|| series(sweep, column, probability)),
            exact: sweep.has_chances.then(|| series(sweep, column, is_exact)),
        }
    }
}

fn series<T>(sweep: &SweepReport, column: usize, figure: fn(&GridCell) -> Option<T>) -> Series<T> {
    let cells = sweep.rows.iter().map(|row| row.cells[column].as_ref());
    Series {
        figures: cells.map(|cell| cell.and_then(figure)).collect(),
        row_len: sweep.second_knob.as_ref().map(|knob| knob.values.len()),
    }
}
