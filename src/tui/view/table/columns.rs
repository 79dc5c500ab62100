//! Which columns the table has, and how wide they are.

use unicode_width::UnicodeWidthStr;

use crate::count::{self, Big};
use crate::report::{Answer, View, numbers};
use crate::tui::jobs::NumberScene;

/// The width of the table of one roll, unless it needs more.
pub(in crate::tui::view) const DEFAULT_WIDTH: u16 = 41;
/// The border, the pointer's column, and a space at the right.
const DECORATION_WIDTH: usize = 4;
/// Fits the headings `Sum` and `Ways`, and the word `rest`.
const MIN_NUMBER_WIDTH: usize = 4;
/// Longer counts are shortened.
const MAX_COUNT_DIGITS: usize = 24;
const SHORTENED_COUNT_WIDTH: usize = 11;
const MAX_LABEL_WIDTH: usize = 16;
/// Before a roll's name in a heading: a gap, its mark, and a space.
pub(super) const HEADING_DECORATION_WIDTH: usize = 3;
/// With more than this for its columns, the table of one roll keeps room to pad the chances.
const ROOMY_COLUMNS_WIDTH: usize = 45;
/// With more than this in all, a table is padded even if it has many columns.
const ROOMY_TABLE_WIDTH: u16 = 60;

/// A column after that of the sums.
pub(super) struct Column {
    pub(super) content: Content,
    /// With the gap before it.
    pub(super) width: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    /// The number of ways in which the only roll makes the sum.
    Ways,
    /// The only roll's chance in this view.
    ChanceInView(View),
    /// The chance of the roll with this index, in the current view.
    ChanceOfRoll(usize),
}

/// The widths of the whole table, with its border.
pub(in crate::tui::view) struct TableWidths {
    /// With the current view alone, if there is one roll.
    pub(in crate::tui::view) narrow: u16,
    /// With one space between columns.
    pub(in crate::tui::view) compact: u16,
    pub(in crate::tui::view) padded: u16,
}

/// No width exceeds the larger of `available` and [`DEFAULT_WIDTH`].
pub(in crate::tui::view) fn widths(scene: &NumberScene, view: View, available: u16) -> TableWidths {
    let max_width = available.max(DEFAULT_WIDTH);
    let fixed_width = DECORATION_WIDTH + sum_width(scene);
    let columns = choose(
        scene,
        view,
        usize::from(max_width).saturating_sub(fixed_width),
    );
    let compact = (fixed_width + total_width(&columns)) as u16;
    let mut padded = compact;
    if max_width > ROOMY_TABLE_WIDTH || columns.len() < 4 {
        padded += columns.len() as u16;
    }
    let mut narrow = compact;
    if !scene.compares_rolls() {
        padded = padded.max(DEFAULT_WIDTH);
        narrow = (fixed_width + total_width(&choose(scene, view, 0))) as u16;
    }
    TableWidths {
        narrow: narrow.min(max_width),
        compact: compact.min(max_width),
        padded: padded.min(max_width),
    }
}

/// The columns of a table of `table_width`, stretched to fill it. There is at least one.
pub(super) fn fit(scene: &NumberScene, view: View, table_width: u16) -> Vec<Column> {
    let available = usize::from(table_width).saturating_sub(DECORATION_WIDTH + sum_width(scene));
    let mut columns = choose(scene, view, available);
    let spare = available.saturating_sub(total_width(&columns));
    let spare_per_column = spare / columns.len();
    let remainder = spare % columns.len();
    for (index_from_right, column) in columns.iter_mut().rev().enumerate() {
        column.width += spare_per_column + usize::from(index_from_right < remainder);
    }
    columns
}

pub(super) fn sum_width(scene: &NumberScene) -> usize {
    let bounds = scene
        .compared_answers()
        .iter()
        .filter_map(|answer| answer.distribution.table().bounds());
    bounds
        .map(numbers::max_width)
        .fold(MIN_NUMBER_WIDTH, usize::max)
}

fn total_width(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.width).sum()
}

fn choose(scene: &NumberScene, view: View, available: usize) -> Vec<Column> {
    if scene.compares_rolls() {
        columns_of_several_rolls(scene, available)
    } else {
        columns_of_one_roll(scene.live(), view, available)
    }
}

/// A column for each roll on the live roll's page.
fn columns_of_several_rolls(scene: &NumberScene, available: usize) -> Vec<Column> {
    let percent_widths = scene
        .compared_answers()
        .iter()
        .map(|answer| percent_width(answer));
    let min_width = percent_widths.fold(0, usize::max) + 1;
    let page = scene.page_of_compared(available / min_width);
    let max_width = (available / page.len()).max(min_width);
    let column = |roll_index: usize| {
        let label_width = scene.names().short(roll_index).width().min(MAX_LABEL_WIDTH);
        let heading_width = label_width + HEADING_DECORATION_WIDTH + 1;
        Column {
            content: Content::ChanceOfRoll(roll_index),
            width: heading_width.clamp(min_width, max_width),
        }
    };
    page.map(column).collect()
}

/// A column for each view, after one for the ways if that fits. Or else one for the current view.
fn columns_of_one_roll(answer: &Answer, current_view: View, available: usize) -> Vec<Column> {
    let percent_width = percent_width(answer);
    let column = |view: View| Column {
        content: Content::ChanceInView(view),
        width: percent_width.max(view.title().len()) + 1,
    };
    let mut columns = Vec::from(View::ALL.map(column));
    if total_width(&columns) > available {
        return vec![column(current_view)];
    }
    let padding = if available > ROOMY_COLUMNS_WIDTH {
        columns.len()
    } else {
        0
    };
    let left_for_ways = available.saturating_sub(total_width(&columns) + padding + 1);
    if let Some(width) = ways_width(answer, left_for_ways) {
        columns.insert(
            0,
            Column {
                content: Content::Ways,
                width: width + 1,
            },
        );
    }
    columns
}

/// The width of the counts of ways. `None` if they are left out.
fn ways_width(answer: &Answer, available: usize) -> Option<usize> {
    if !answer.has_meaningful_total() {
        return None;
    }
    let digits = log10_total_ways(answer) as usize + 1;
    let width = if digits <= available.min(MAX_COUNT_DIGITS) {
        digits.max(MIN_NUMBER_WIDTH)
    } else {
        available.min(SHORTENED_COUNT_WIDTH)
    };
    let shortest_scientific_width = "1.2e".len() + digits.to_string().len();
    let min_width = shortest_scientific_width.min(digits);
    (min_width..=available).contains(&width).then_some(width)
}

/// Wide enough for any row, so that the columns do not move while the table scrolls.
fn percent_width(answer: &Answer) -> usize {
    const FIXED_POINT_WIDTH: usize = "100.00%".len();
    const APPROXIMATE_WIDTH: usize = 9;
    if answer.distribution.rest().is_some() {
        return APPROXIMATE_WIDTH;
    }
    let log10_total = log10_total_ways(answer);
    if log10_total < 4.0 {
        return FIXED_POINT_WIDTH;
    }
    // The smallest chance is one way, which is written with an exponent.
    let exponent = log10_total as usize - 1;
    "1.2e-%".len() + exponent.to_string().len()
}

fn log10_total_ways(answer: &Answer) -> f64 {
    count::log10_ratio(answer.distribution.total_ways(), &Big::ONE)
}
