//! A sweep of two knobs: a heat map of one roll's figures, or a map of the roll that leads.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::report::chart::COLOUR_COUNT;
use crate::report::glyphs;
use crate::report::sweep::{GridRow, MapCells, MapContent, describe_leader_map};
use crate::tui::app::{ClickTarget, RollComparison, SecondAxis, Sweep};
use crate::tui::jobs::{SweepPoint, page_within};
use crate::tui::theme::{Fill, Theme};
use crate::tui::view::canvas::{Canvas, inside_margin, middle_row, with_columns, with_rows};
use crate::tui::view::text;

const MAX_CELL_WIDTH: usize = 14;
const MAX_CELL_HEIGHT: usize = 3;
/// A whole percentage and a gap, so that the columns stay still while the cells arrive.
const MIN_CELL_WIDTH: usize = 3;
/// The pointer before a row's value, and a space after it.
const LABEL_DECORATION_WIDTH: usize = 2;
const MAX_KNOB_WIDTH: usize = 10;

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    sweep: &Sweep,
    comparison: &RollComparison,
    second: &SecondAxis,
    area: Rect,
) {
    let map = sweep.shown_map();
    let cells = MapCells::new(map, comparison.all_figures(), &comparison.names);
    let inner = canvas.draw_border(
        area,
        text::title(title(sweep, comparison, second, area.width)),
    );
    let legend_height = u16::from(map == MapContent::Leaders);
    let heights = [
        Constraint::Length(legend_height),
        Constraint::Length(1),
        Constraint::Fill(1),
    ];
    let [legend_area, headings_area, rows_area] = Layout::vertical(heights).areas(inner);
    let values = sweep.wanted_values(0);
    let Some(layout) = MapLayout::fit(sweep, second, &values, &cells, comparison, rows_area) else {
        return;
    };
    canvas.geometry.visible_rows = layout.rows.len();
    canvas.draw_line(
        inside_margin(legend_area),
        legend(&cells, comparison, legend_area.width, canvas.theme),
    );

    let style_of_value = |is_selected| canvas.theme.muted_unless(is_selected, Style::new().bold());
    let [plain, selected] = [false, true].map(style_of_value);
    let knob = glyphs::truncate(
        sweep.adjustable_name(),
        layout.label_width - LABEL_DECORATION_WIDTH,
    );
    canvas.draw_text(
        headings_area,
        glyphs::right_aligned(&knob, layout.label_width - 1),
        plain,
    );
    for column in layout.columns.clone() {
        let style = if column == second.selected_index {
            selected
        } else {
            plain
        };
        canvas.draw_centred(
            layout.in_column(column, headings_area),
            &second.values[column].to_string(),
            style,
        );
    }
    for row in layout.rows.clone() {
        let (value, row_area) = (values[row], layout.row_area(row));
        let (pointer, style) = if value == sweep.selected.value {
            ("▶", selected)
        } else {
            (" ", plain)
        };
        let label = format!(
            "{pointer}{value:>width$}",
            width = layout.label_width - LABEL_DECORATION_WIDTH
        );
        canvas.draw_text(middle_row(row_area), label, style);
        for column in layout.columns.clone() {
            let point = SweepPoint {
                value,
                second_value: second.values[column],
            };
            let cell_area = layout.in_column(column, row_area);
            canvas
                .geometry
                .add_click_target(cell_area, ClickTarget::SweepPoint(point));
            let cell = comparison.figures_at(point);
            let text = cell.map_or("…".to_owned(), |it| cells.text(it, layout.has_long_texts));
            let fill = match cell.and_then(|it| fill_of(&cells, it, canvas.theme)) {
                _ if point == sweep.point_at(sweep.selected.value) => Fill {
                    style: Style::new().bold().reversed(),
                    shade: " ",
                },
                Some(fill) => fill,
                None => Fill {
                    style: plain,
                    shade: " ",
                },
            };
            canvas.draw_in_each_row(
                cell_area,
                &fill.shade.repeat(cell_area.width.into()),
                fill.style,
            );
            canvas.draw_centred(middle_row(cell_area), &text, fill.style);
        }
    }

    let (done, wanted) = (
        comparison.all_figures().len(),
        values.len() * second.values.len(),
    );
    let mut notes = Vec::from_iter((done < wanted).then(|| format!("computed {done} of {wanted}")));
    let has_percentages = map != MapContent::Leaders && sweep.target().is_some();
    notes.extend((has_percentages && !layout.has_long_texts).then(|| "in %".to_owned()));
    notes
        .extend(text::describe_page(&layout.rows, values.len()).map(|page| format!("rows {page}")));
    notes.extend(
        text::describe_page(&layout.columns, second.values.len())
            .map(|page| format!("columns {page}")),
    );
    canvas.draw_footnote(area, &notes.join(" · "));
}

fn title(sweep: &Sweep, comparison: &RollComparison, second: &SecondAxis, width: u16) -> String {
    let measure = sweep.describe_measure();
    let subject = match comparison.leading_figure().filter(|_| second.shows_leaders) {
        Some(preference) => describe_leader_map(preference, &measure),
        None => {
            let names = comparison.names.fitted(usize::from(width) / 4);
            format!("{}: {measure}", names[comparison.selected_column])
        }
    };
    format!("{subject}, {} across", second.knob.name)
}

fn fill_of(cells: &MapCells, cell: &GridRow, theme: Theme) -> Option<Fill> {
    let of_leader = cells
        .series_of(cell)
        .map(|series| leader_fill(series, theme));
    of_leader.or(cells.heat(cell).map(|heat| theme.heat(heat)))
}

fn leader_fill(series: usize, theme: Theme) -> Fill {
    theme.segment(series % COLOUR_COUNT)
}

/// The number, the colour and the name of each roll that leads somewhere.
fn legend(
    cells: &MapCells,
    comparison: &RollComparison,
    width: u16,
    theme: Theme,
) -> Line<'static> {
    let room_for_each = usize::from(width) / cells.leaders.len().max(1);
    let names = comparison.names.fitted(
        room_for_each
            .saturating_sub(" 1    ".len())
            .max(MAX_KNOB_WIDTH),
    );
    let entry = |(series, &column): (usize, &usize)| {
        let number = Span::styled(
            format!(" {} ", series + 1),
            leader_fill(series, theme).style,
        );
        [number, format!(" {}  ", names[column]).into()]
    };
    cells.leaders.iter().enumerate().flat_map(entry).collect()
}

/// The cells that are in view, and where they go. All are equally large.
struct MapLayout {
    area: Rect,
    /// The indices of the first knob's values.
    rows: Range<usize>,
    /// The indices of the second knob's values.
    columns: Range<usize>,
    label_width: usize,
    cell_width: usize,
    cell_height: usize,
    has_long_texts: bool,
}

impl MapLayout {
    /// Texts are shortened before any column is left out. `None` if `area` has no room for a cell.
    fn fit(
        sweep: &Sweep,
        second: &SecondAxis,
        values: &[i64],
        cells: &MapCells,
        comparison: &RollComparison,
        area: Rect,
    ) -> Option<Self> {
        let widest = |values: &[i64]| text::max_width(values.iter().map(i64::to_string));
        let knob_width = sweep.adjustable_name().width().min(MAX_KNOB_WIDTH);
        let label_width = widest(values).max(knob_width) + LABEL_DECORATION_WIDTH;
        let room = usize::from(area.width).checked_sub(label_width + 1)?;
        let width_for = |is_long| {
            let texts = comparison
                .all_figures()
                .map(|cell| cells.text(cell, is_long));
            (text::max_width(texts).max(widest(&second.values)) + 1).max(MIN_CELL_WIDTH)
        };
        let long_width = width_for(true);
        let has_long_texts = long_width * second.values.len() <= room;
        let least_width = if has_long_texts {
            long_width
        } else {
            width_for(false)
        };
        if area.is_empty() || room < least_width {
            return None;
        }
        let columns = page_within(
            0..second.values.len(),
            second.selected_index,
            room / least_width,
        );
        let selected_row = values.binary_search(&sweep.selected.value).unwrap_or(0);
        let rows = page_within(0..values.len(), selected_row, area.height.into());
        Some(Self {
            area,
            label_width,
            cell_width: (room / columns.len()).min(MAX_CELL_WIDTH).max(least_width),
            cell_height: (usize::from(area.height) / rows.len()).min(MAX_CELL_HEIGHT),
            rows,
            columns,
            has_long_texts,
        })
    }

    fn row_area(&self, row: usize) -> Rect {
        let above = (row - self.rows.start) * self.cell_height;
        with_rows(
            self.area,
            self.area.y + above as u16,
            self.cell_height as u16,
        )
    }

    fn in_column(&self, column: usize, area: Rect) -> Rect {
        let before = self.label_width + (column - self.columns.start) * self.cell_width;
        with_columns(area, self.area.x + before as u16, self.cell_width as u16)
    }
}
