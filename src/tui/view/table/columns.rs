//! Which columns the table has, and how wide they are.

use unicode_width::UnicodeWidthStr;

use crate::report::study::Tally;
use crate::report::{Answer, PercentColumn, View, numbers};
use crate::tui::jobs::NumberScene;

/// The border, the pointer's column, and a space at the right.
const DECORATION_WIDTH: usize = 4;
pub(super) const THROWN_HEADING: &str = "● Rolled";
const THROWN_WIDTH: usize = 9;
const MAX_LABEL_WIDTH: usize = 16;
/// The room before a roll's name in a heading: a gap, its mark, and a space.
pub(super) const HEADING_DECORATION_WIDTH: usize = 3;

/// A column to the right of the sums.
pub(super) struct Column<'a> {
    pub(super) content: Content<'a>,
    /// The width, with the gap before the column.
    pub(super) width: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    /// The number of ways in which the only roll makes the sum.
    Ways(&'a Answer),
    /// The only roll's chances in some view.
    ChanceInView(PercentColumn<'a>),
    /// The share of the throws that fall in the current view.
    Thrown(&'a Tally, View),
    /// The chances of the roll with this index, in the current view.
    ChanceOfRoll(usize, PercentColumn<'a>),
}

impl Content<'_> {
    pub(super) fn cell(self, sum: i64) -> String {
        match self {
            Self::Ways(answer) => answer.distribution.chance(sum..=sum).ways.to_string(),
            Self::Thrown(tally, view) => numbers::percent(&view.chance(&tally.frequencies, sum)),
            Self::ChanceInView(percents) | Self::ChanceOfRoll(_, percents) => percents.cell(sum),
        }
    }
}

/// The columns of a table of `table_width`, stretched to fill it. There is at least one.
pub(super) fn fit<'a>(
    scene: &'a NumberScene,
    view: View,
    tally: Option<&'a Tally>,
    table_width: u16,
) -> Vec<Column<'a>> {
    let available = usize::from(table_width).saturating_sub(DECORATION_WIDTH + sum_width(scene));
    let thrown = tally.map(|tally| Column {
        content: Content::Thrown(tally, view),
        width: THROWN_WIDTH,
    });
    let room = available.saturating_sub(total_width(thrown.as_slice()));
    let mut columns = if scene.compares_rolls() {
        columns_of_several_rolls(scene, view, room)
    } else {
        columns_of_one_roll(scene.live(), view, room)
    };
    // The throws stand beside the chances that they settle on.
    let is_in_view =
        |it: &Column<'_>| matches!(it.content, Content::ChanceInView(it) if it.view == view);
    let place = columns
        .iter()
        .position(is_in_view)
        .map_or(columns.len(), |index| index + 1);
    columns.splice(place..place, thrown);
    let spare = available.saturating_sub(total_width(&columns));
    let spare_per_column = spare / columns.len();
    let remainder = spare % columns.len();
    for (index_from_right, column) in columns.iter_mut().rev().enumerate() {
        column.width += spare_per_column + usize::from(index_from_right < remainder);
    }
    columns
}

/// The width of the first column, which holds the sums.
pub(super) fn sum_width(scene: &NumberScene) -> usize {
    let answers = scene.compared_answers();
    let widest_word = if Answer::any_has_rest(answers) {
        "rest"
    } else {
        "Sum"
    };
    let bounds = answers
        .iter()
        .filter_map(|answer| answer.distribution.table().bounds());
    bounds
        .map(numbers::max_width)
        .fold(widest_word.len(), usize::max)
}

fn total_width(columns: &[Column<'_>]) -> usize {
    columns.iter().map(|column| column.width).sum()
}

/// A column for each roll on the live roll's page.
fn columns_of_several_rolls(scene: &NumberScene, view: View, available: usize) -> Vec<Column<'_>> {
    let percents = |roll_index: usize| PercentColumn::new(&scene.answers[roll_index], view);
    let percent_widths = scene.compared().map(|index| percents(index).width());
    let min_width = percent_widths.fold(0, usize::max) + 1;
    let page = scene.page_of_compared(available / min_width);
    let max_width = (available / page.len()).max(min_width);
    let column = |roll_index: usize| {
        let label_width = scene.names().short(roll_index).width().min(MAX_LABEL_WIDTH);
        let heading_width = label_width + HEADING_DECORATION_WIDTH + 1;
        Column {
            content: Content::ChanceOfRoll(roll_index, percents(roll_index)),
            width: heading_width.clamp(min_width, max_width),
        }
    };
    page.map(column).collect()
}

/// A column for each view that fits, and always for the current one. Before them stand the ways, if
/// there is room to write those in full.
fn columns_of_one_roll(answer: &Answer, current_view: View, available: usize) -> Vec<Column<'_>> {
    let column = |view: View| {
        let percents = PercentColumn::new(answer, view);
        Column {
            content: Content::ChanceInView(percents),
            width: percents.width().max(view.title().len()) + 1,
        }
    };
    let mut columns = Vec::from(View::ALL.map(column));
    for view in View::ALL.into_iter().rev() {
        if view != current_view && total_width(&columns) > available {
            columns.remove(view as usize);
        }
    }
    let digits = answer.distribution.log10_total() as usize + 1;
    let width = digits.max("Ways".len()) + 1;
    if answer.has_meaningful_total()
        && columns.len() == View::ALL.len()
        && total_width(&columns) + width <= available
    {
        let content = Content::Ways(answer);
        columns.insert(0, Column { content, width });
    }
    columns
}
