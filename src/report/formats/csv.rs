//! One row for each roll and outcome, or for each roll if one chance is asked for.

use std::io::{self, Write};

use super::Report;
use crate::distribution::Chance;
use crate::report::{View, numbers};

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let mut record = |fields: &[&str]| {
        writer
            .write_record(fields)
            .map_err(|error| match error.into_kind() {
                // Its own conversion would hide that a pipe was closed.
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })
    };
    record(match report.sums {
        Some(_) => &[
            "label",
            "roll",
            "from",
            "to",
            "ways",
            "total",
            "probability",
            "exact",
        ],
        None => &[
            "label",
            "roll",
            "value",
            "ways",
            "total",
            "probability",
            "at_least",
            "at_most",
            "exact",
        ],
    })?;
    for answer in &report.answers {
        let distribution = &answer.distribution;
        let (label, roll, total) = (
            as_text(answer.label()),
            as_text(answer.roll.text()),
            distribution.total().to_string(),
        );
        if let Some(sums) = report.sums {
            let chance = sums.chance(distribution);
            let [from, to] =
                [sums.from, sums.to].map(|end| end.map(|end| end.to_string()).unwrap_or_default());
            let (ways, exact) = (chance.ways().to_string(), chance.is_exact().to_string());
            record(&[
                &label,
                &roll,
                &from,
                &to,
                &ways,
                &total,
                &numbers::probability(&chance),
                &exact,
            ])?;
            continue;
        }
        for value in distribution.table().values() {
            let chances = View::ALL.map(|view| view.chance(distribution, value));
            let [exactly, at_least, at_most] = chances.each_ref().map(numbers::probability);
            let (ways, exact) = (
                chances[0].ways().to_string(),
                chances.iter().all(Chance::is_exact).to_string(),
            );
            record(&[
                &label,
                &roll,
                &value.to_string(),
                &ways,
                &total,
                &exactly,
                &at_least,
                &at_most,
                &exact,
            ])?;
        }
    }
    writer.flush()
}

/// A spreadsheet would run a field that starts like a formula.
fn as_text(field: &str) -> String {
    if field.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{field}")
    } else {
        field.to_owned()
    }
}
