//! The panel that lists the throws that make the selected sum, such as `1 + 3 + 6`. Only the top row
//! is stored, and the others are generated from it. Two dice are a grid, if that fits.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::throw_grid::GridLayout;
use super::{NEEDS_PLAIN_SUM, Panel, PanelState, check_plain_sum};
use crate::count::Big;
use crate::distribution::ListedDice;
use crate::distribution::odometer::{Odometer, Order};
use crate::report::study::{PanelPicture, ThrowGrid, throw_text};
use crate::report::{glyphs, numbers};
use crate::tui::app::App;
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::{Canvas, inside_margin};
use crate::tui::view::text;

pub(super) const PANEL: Panel = Panel {
    key: "w",
    help: "the throws that make the sum",
    hint: ("ways", 7),
    hint_while_open: Some(("switch", 2)),
    add_keys: |_| {},
    check: check_plain_sum,
    analyse: None,
    has_whole_width: false,
    new_state: || Box::new(ThrowList::new(Order::Every)),
};

/// The most dice whose throws can be generated without delaying a frame.
const MAX_DICE: u64 = 1_000;
const COLUMN_GAP: &str = "  ";
/// A longer count of a throw's ways is shortened.
const MAX_WAYS_WIDTH: usize = 10;
/// The most characters of a row in a saved picture.
const PICTURE_WIDTH: usize = 80;

struct ThrowList {
    order: Order,
    /// The number of throws above the top row.
    offset: u64,
    /// The top row's throw, or why there is none.
    top: Result<Odometer, String>,
    /// The dice and the sum that are listed. `None` if the live roll is no plain sum.
    listed: Option<(ListedDice, i64)>,
}

impl ThrowList {
    fn new(order: Order) -> Self {
        Self {
            order,
            offset: 0,
            top: Err(NEEDS_PLAIN_SUM.to_owned()),
            listed: None,
        }
    }

    /// The throws from the top row on.
    fn throws(&self) -> impl Iterator<Item = Odometer> {
        std::iter::successors(self.top.clone().ok(), |throw| {
            let mut next = throw.clone();
            next.advance().then_some(next)
        })
    }

    fn title(&self, sum: i64) -> String {
        match self.order {
            Order::Every => format!("Ways to roll {sum}: every order"),
            Order::Ascending => format!("Ways to roll {sum}: each combination"),
        }
    }

    /// The grid that stands for the list, if there is room for it.
    fn grid(&self, scene: &NumberScene) -> Option<ThrowGrid> {
        ThrowGrid::of(scene.dice()?).filter(|_| self.order == Order::Every)
    }

    /// The number and the text of each of `count` rows, which together take at most `width`. A
    /// throw that stands for several ways says so.
    fn rows(&self, count: usize, width: usize) -> Vec<[String; 2]> {
        let throws = Vec::from_iter(self.throws().take(count));
        let has_weights = self.listed.iter().any(|(dice, _)| dice.faces.has_weights());
        let ways_texts = Vec::from_iter(throws.iter().map(|throw| match self.order {
            Order::Every if !has_weights => String::new(),
            Order::Every => ways_text(&throw.weight()),
            Order::Ascending => ways_text(&(throw.weight() * throw.orders())),
        }));
        let ways_width = text::max_width(&ways_texts);
        let number_text = |number: u64| format!("#{number}{COLUMN_GAP}");
        let number_width = number_text(self.offset + count as u64).len();
        let room = width.saturating_sub(number_width + ways_width);
        let faces_of = |throw: &Odometer| throw_text(&Vec::from_iter(throw.faces()), room);
        let faces = Vec::from_iter(throws.iter().map(faces_of));
        let faces_width = text::max_width(&faces);
        let row = |(number, (faces, ways)): (u64, (&String, &String))| {
            let faces = glyphs::left_aligned(faces, faces_width);
            [
                format!("{:number_width$}", number_text(number)),
                format!("{faces}{ways:>ways_width$}"),
            ]
        };
        (self.offset + 1..)
            .zip(faces.iter().zip(&ways_texts))
            .map(row)
            .collect()
    }
}

impl PanelState for ThrowList {
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
        let main = &canvas.app.main;
        let inner = canvas.draw_border(area, "");
        if let Some(grid) = self.grid(scene)
            && let Some(layout) = GridLayout::fit(&grid, inner)
        {
            let sums = main.selected_sums(scene);
            canvas.draw_title(area, text::title("First die down, second die across"));
            canvas.draw_footnote(area, &grid.describe(sums));
            canvas.geometry.has_throw_grid = true;
            return layout.draw(canvas, &grid, sums);
        }
        canvas.draw_title(area, text::title(self.title(main.selection.outcome(scene))));
        if let Err(reason) = &self.top {
            return canvas.draw_notice(inner, reason);
        }
        let (height, list_area) = (usize::from(inner.height), inside_margin(inner));
        canvas.geometry.visible_rows = height;
        let muted = canvas.theme.muted();
        let rows = self.rows(height, list_area.width.into()).into_iter();
        canvas.draw_lines(
            list_area,
            rows.map(|[number, throw]| Span::styled(number, muted) + throw.into()),
        );
        if self.throws().nth(height).is_some() {
            canvas.draw_footnote(area, "J shows more");
        }
    }

    fn picture(&self, app: &App, scene: &NumberScene) -> Option<PanelPicture> {
        if let Some(grid) = self.grid(scene).filter(|_| app.geometry.has_throw_grid) {
            return Some(PanelPicture::Grid(grid, app.main.selected_sums(scene)));
        }
        let rows = self.rows(app.geometry.visible_rows, PICTURE_WIDTH);
        let title = self.title(app.main.selection.outcome(scene));
        Some(PanelPicture::Throws(
            title,
            rows.iter().map(|row| row.concat()).collect(),
        ))
    }

    /// Switches between listing every order of the faces and each combination once.
    fn press_again(&mut self) -> bool {
        *self = Self::new(match self.order {
            Order::Every => Order::Ascending,
            Order::Ascending => Order::Every,
        });
        true
    }

    /// Restarts the list if the dice or the sum have changed.
    fn update(&mut self, scene: &NumberScene, sum: i64) {
        let listed = scene.dice().map(|dice| (dice.clone(), sum));
        if listed == self.listed {
            return;
        }
        *self = Self::new(self.order);
        if let Some((dice, _)) = &listed {
            self.top = first_throw(dice, sum, self.order);
        }
        self.listed = listed;
    }

    fn scrolls(&self) -> bool {
        true
    }

    /// Scrolling down stops when the last throw comes into view.
    fn scroll(&mut self, rows: isize, height: usize) {
        let rows_down = rows.max(0).unsigned_abs();
        let rows_down = self.throws().skip(height.max(1)).take(rows_down).count();
        let Ok(top) = &mut self.top else { return };
        for _ in 0..rows_down {
            top.advance();
            self.offset += 1;
        }
        let rows_up = (rows..0).take_while(|_| top.retreat()).count();
        self.offset -= rows_up as u64;
    }
}

/// The first throw of `dice` that makes `sum`, or why there is none to list.
fn first_throw(dice: &ListedDice, sum: i64, order: Order) -> Result<Odometer, String> {
    if dice.count > MAX_DICE {
        return Err(format!(
            "This list is for up to {MAX_DICE} dice. --sum {sum} --list prints longer rolls."
        ));
    }
    let first = Odometer::first(dice, sum, order).map_err(|error| error.to_string())?;
    first.ok_or_else(|| format!("The live roll cannot make {sum}."))
}

/// A count of ways after a gap, as `6 ways`.
fn ways_text(ways: &Big) -> String {
    let unit = numbers::ways_noun(ways);
    format!(
        "{COLUMN_GAP}{} {unit:4}",
        numbers::count_text(ways, MAX_WAYS_WIDTH)
    )
}
