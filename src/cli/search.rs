//! `--fit`: which knobs it searches, and its messages.

use std::sync::Arc;

use super::arguments::Arguments;
use super::input::Input;
use super::print::write_notes;
use super::sweep::describe_refusal;
use super::{Failure, progress, write_to_stderr};
use crate::report::search::SearchReport;
use crate::runner;
use crate::sheet::{SearchSpace, Sheet};

/// Searches the knobs with these `names`, or all that have an `in` if there are none.
pub(super) fn compute_report(
    arguments: &Arguments,
    names: &[String],
    input: &Input,
) -> Result<SearchReport, Failure> {
    let sheet = &input.sheet;
    let names = match names {
        [] => match sheet.searchable_knobs() {
            // The search then says that a `for` has taken the knobs with values, if there are any.
            none if none.is_empty() => sheet.knobs_with_values(),
            all => all,
        },
        chosen => chosen.to_vec(),
    };
    let space = SearchSpace::new(sheet, &names);
    let space = space.map_err(|error| Failure::refused(format!("--fit: {error}")))?;
    write_note_on_idle_knobs(sheet, &space.knob_names());
    let findings = runner::search(&space, progress::watched_budget(), |_| {});
    let findings = findings.map_err(|refusal| describe_refusal(refusal, input))?;
    write_notes(sheet.rolls());
    Ok(SearchReport::new(
        Arc::new(findings),
        sheet,
        &arguments.chart_labels(),
        arguments.ascii,
    ))
}

/// Notes the `searched` knobs that cannot change the gap, and so only fill the list with ties.
fn write_note_on_idle_knobs(sheet: &Sheet, searched: &[String]) {
    let used = sheet.knobs_of_wants();
    let (useful, idle): (Vec<_>, Vec<_>) =
        searched.iter().cloned().partition(|it| used.contains(it));
    if idle.is_empty() {
        return;
    }
    let mut note = format!("note: no roll with a `want` uses `{}`", idle.join("` or `"));
    if !useful.is_empty() {
        note += &format!("; --fit={} searches only the others", useful.join(","));
    }
    write_to_stderr(&note);
}
