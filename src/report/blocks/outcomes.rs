//! The tables that have a row for each outcome.

use std::iter::once;
use std::ops::Range;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::{BlockStyle, MAX_HEADING_WIDTH, TableColumn, TextTable};
use crate::count;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::report::names::{NameAnswer, NameList};
use crate::report::records::{ACROSS, Joint, UP};
use crate::report::rows::OutcomeRows;
use crate::report::{Answer, AnyAnswer, PercentColumn, RollGroup, View, glyphs, numbers};

/// Room for the words `Ways` and `rest`.
const MIN_COLUMN_WIDTH: usize = 4;
const MAX_PADDED_NAME_WIDTH: usize = 60;
const FULL_BAR_WIDTH: f64 = 30.0;

/// Some `rows` of one roll: each outcome with its ways and chances, and in a terminal a bar for its
/// chance in `view`. Names and records have no order, and so only the view of exact chances.
pub(super) fn list(
    answer: &AnyAnswer,
    rows: Range<usize>,
    view: View,
    style: BlockStyle,
) -> TextTable<'_> {
    let distribution = answer.distribution();
    let view = answer.as_numbers().map_or(View::Exactly, |_| view);
    let mode_ways = View::Exactly.chance(distribution, distribution.mode()).ways;
    // Ways that are rounded, or would have to be shortened, say no more than the chances, and get no column.
    let ways_column = numbers::in_full(&mode_ways, style.max_count_width)
        .filter(|_| !distribution.is_rounded())
        .map(|digits| TableColumn::right("Ways").with_width(digits.len().max(MIN_COLUMN_WIDTH)));
    let has_ways = ways_column.is_some();
    let full_bar_ways = match view {
        View::Exactly => mode_ways,
        View::AtLeast | View::AtMost => distribution.total_ways().clone(),
    };
    let (percents, percent_columns): (Vec<_>, Vec<_>) = chance_columns(answer).into_iter().unzip();

    let mut columns = outcome_columns(answer, style);
    let rest_row = distribution.rest().map(|rest| {
        let mut cells = vec!["rest".to_owned()];
        cells.resize(columns.len(), String::new());
        cells.extend(has_ways.then(|| rest.ways.to_string()));
        cells.push(numbers::UNRESOLVED.to_owned());
        cells.extend(percents[1..].iter().map(|_| String::new()));
        cells.extend(style.is_for_terminal.then(|| "unresolved".to_owned()));
        cells
    });
    columns.extend(ways_column.into_iter().chain(percent_columns));
    columns.extend(style.is_for_terminal.then(|| TableColumn::left("")));

    let row = move |value: i64| {
        let mut cells = outcome_cells(answer, value, style);
        let mut bar = None;
        for percent in &percents {
            let chance = percent.view.chance(distribution, value);
            if percent.view == View::Exactly && has_ways {
                cells.push(chance.ways.to_string());
            }
            if percent.view == view && style.is_for_terminal {
                let share = count::ratio_to_f64(&chance.ways, &full_bar_ways);
                bar = Some(glyphs::bar(share * FULL_BAR_WIDTH));
            }
            cells.push(percent.text(&chance));
        }
        cells.extend(bar);
        cells
    };
    let rows = rows.map(move |index| row(distribution.table().value(index)));
    TextTable::new(columns, rows.chain(rest_row))
}

/// The columns that say which outcome a row is about: one, or one for each field of records.
fn outcome_columns(answer: &AnyAnswer, style: BlockStyle) -> Vec<TableColumn> {
    let column = |answer: &AnyAnswer| {
        let heading = answer.field().unwrap_or("Outcome");
        let values = answer.distribution().table().values();
        let widths = values.map(|value| answer.outcome_text(value).width());
        let width = widths.fold(heading.width(), usize::max);
        TableColumn {
            heading: (style.plain)(heading),
            is_left_aligned: answer.as_names().is_some() || !style.is_for_terminal,
            width: width.clamp(MIN_COLUMN_WIDTH, MAX_PADDED_NAME_WIDTH),
        }
    };
    match answer {
        AnyAnswer::Numbers(_) => {
            let table = answer.distribution().table();
            let ends = [0, table.len() - 1].map(|end| answer.describe_outcome(table.value(end)));
            let width = ends
                .iter()
                .map(String::len)
                .fold(MIN_COLUMN_WIDTH, usize::max);
            vec![TableColumn::right("Sum").with_width(width)]
        }
        AnyAnswer::Records(records) => records.margins.iter().map(column).collect(),
        AnyAnswer::Names(_) | AnyAnswer::Empty(_) => vec![column(answer)],
    }
}

/// The cells of `value` under the [`outcome_columns`].
fn outcome_cells(answer: &AnyAnswer, value: i64, style: BlockStyle) -> Vec<String> {
    let cell = |(answer, &value): (&AnyAnswer, &i64)| (style.plain)(&answer.outcome_text(value));
    match answer {
        AnyAnswer::Numbers(_) if style.is_for_terminal => vec![answer.describe_outcome(value)],
        AnyAnswer::Numbers(_) | AnyAnswer::Empty(_) => vec![value.to_string()],
        AnyAnswer::Names(_) => vec![cell((answer, &value))],
        AnyAnswer::Records(answer) => {
            let fields = answer.margins.iter().zip(answer.records.get(value));
            fields.map(cell).collect()
        }
    }
}

/// The formatter and the table column of each view that the roll has. The widths are upper bounds,
/// found without formatting a row.
fn chance_columns(answer: &AnyAnswer) -> Vec<(PercentColumn<'_>, TableColumn)> {
    let min_width = View::AtLeast.title().len();
    if let Some(answer) = answer.as_numbers() {
        let column = |view: View| {
            let percents = PercentColumn::new(answer, view);
            let width = percents.width().max(min_width);
            (percents, TableColumn::right(view.title()).with_width(width))
        };
        return View::ALL.map(column).into();
    }
    let distribution = answer.distribution();
    // No chance is less than one in the total, which limits the length of its exponent.
    let exponent = distribution.log10_total() as u64;
    let scientific_width = "1.0e-%".len() + exponent.to_string().len();
    let inexact_mark_width = usize::from(distribution.rest().is_some());
    let width = scientific_width.max(min_width) + inexact_mark_width;
    let column = TableColumn::right("Chance").with_width(width);
    vec![(PercentColumn::unordered(distribution), column)]
}

/// The table of the chance of each pair of values of two fields, with totals under `any`.
pub(super) fn grid(joint: &Joint, style: BlockStyle) -> TextTable<'_> {
    let labels = |axis: usize| {
        let margin = &joint.margins[axis];
        let label = move |value| (margin.outcome_text(value), Bounds::point(value));
        let labels = joint.table(axis).values().map(label);
        labels.chain([("any".to_owned(), Bounds::ANY)])
    };
    let cell = |across: Bounds, up: Bounds| {
        let chance = joint.chance([across, up]);
        if chance.ways.is_zero() || [across, up] == [Bounds::ANY; 2] {
            return String::new();
        }
        numbers::percent(&chance)
    };
    let row = |(label, up): (String, Bounds)| {
        let cells = labels(ACROSS).map(|(_, across)| cell(across, up));
        once((style.strong)(&label)).chain(cells).collect()
    };
    let [across, down] = [ACROSS, UP].map(|axis| joint.field_name(axis));
    let mut headings = vec![down.to_owned()];
    headings.extend(labels(ACROSS).map(|(label, _)| glyphs::truncate(&label, MAX_HEADING_WIDTH)));
    let has_rest = joint.pairs.rest().is_some();
    TextTable {
        caption: Some((style.plain)(&format!("{across} across, {down} down"))),
        footnote: has_rest.then(|| format!("rest {}, unresolved", numbers::UNRESOLVED)),
        ..TextTable::grid(&headings, labels(UP).map(row).collect(), style)
    }
}

/// The table with a column for each of `rolls`, and a row for each sum of any of them.
pub(super) fn sums_by_roll(
    group: &RollGroup<Answer>,
    rolls: Range<usize>,
    view: View,
    style: BlockStyle,
) -> TextTable<'_> {
    let answers = &group.answers[rolls.clone()];
    let title = view.title_for(answers[0].field.as_deref());
    let columns = once(TableColumn::right((style.plain)(&title)));
    let percents = Vec::from_iter(answers.iter().map(|it| PercentColumn::new(it, view)));
    let row = move |sum: i64| {
        let cells = percents.iter().map(|column| column.cell(sum));
        once(sum.to_string()).chain(cells).collect()
    };
    let rows = OutcomeRows::of(answers).all().map(row);
    TextTable::new(
        columns.chain(roll_columns(group, rolls, style)).collect(),
        rows.chain(rest_by_roll(answers.iter().map(|it| &it.distribution))),
    )
}

/// The table with a column for each of `rolls`, and a row for each name of any of them.
pub(super) fn names_by_roll(
    group: &RollGroup<NameAnswer>,
    rolls: Range<usize>,
    style: BlockStyle,
) -> TextTable<'_> {
    let answers = &group.answers[rolls.clone()];
    let title = answers[0].field.as_deref().unwrap_or("Outcome");
    let columns = once(TableColumn::left((style.plain)(title)));
    let row = move |name: String| {
        let cells = answers.iter().map(|it| numbers::percent(&it.chance(&name)));
        once((style.plain)(&name)).chain(cells).collect()
    };
    let names = NameList::of(answers.iter().map(Arc::as_ref)).into_names();
    let rows = names.into_iter().map(row);
    TextTable::new(
        columns.chain(roll_columns(group, rolls, style)).collect(),
        rows.chain(rest_by_roll(answers.iter().map(|it| &it.distribution))),
    )
}

fn roll_columns<A>(
    group: &RollGroup<A>,
    rolls: Range<usize>,
    style: BlockStyle,
) -> Vec<TableColumn> {
    let names = group.names.fit(rolls, MAX_HEADING_WIDTH);
    let column = |name: &String| TableColumn::right((style.plain)(name));
    names.iter().map(column).collect()
}

/// The row for the unresolved rests of rolls that stand side by side, if any has one.
fn rest_by_roll<'a>(rolls: impl Iterator<Item = &'a Distribution>) -> Option<Vec<String>> {
    let cells = Vec::from_iter(rolls.map(|roll| roll.rest().map_or("", |_| numbers::UNRESOLVED)));
    let has_rest = cells.contains(&numbers::UNRESOLVED);
    has_rest.then(|| once("rest").chain(cells).map(str::to_owned).collect())
}
