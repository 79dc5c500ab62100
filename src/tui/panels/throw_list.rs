//! The panel that lists the throws that make the selected sum, such as `1 3 6`. Only the top row is
//! stored, and the others are generated from it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Panel, PanelState, check_plain_sum};
use crate::distribution::LikeDice;
use crate::distribution::odometer::{Odometer, Order};
use crate::report::{glyphs, numbers};
use crate::tui::jobs::NumberScene;
use crate::tui::view::canvas::{Canvas, inside_margin};
use crate::tui::view::text;

pub(super) const PANEL: Panel = Panel {
    key: "w",
    help: "the rolls that make the sum",
    hint: ("ways", 7),
    hint_while_open: Some(("switch", 2)),
    check: check_plain_sum,
    analyse: None,
    new_state: || Box::new(ThrowList::new(Order::Every)),
};

/// The most dice whose throws can be generated without delaying a frame.
const MAX_DICE: u64 = 1_000;
const COLUMN_GAP: &str = "   ";
/// A longer count of a combination's orders is shortened.
const MAX_ORDER_COUNT_WIDTH: usize = 10;

struct ThrowList {
    order: Order,
    /// The number of throws above the top row.
    offset: u64,
    /// `None` if the list is empty.
    top: Option<Odometer>,
    /// The dice and the sum that are listed. `None` if the live roll cannot be listed.
    listed: Option<(LikeDice, i64)>,
}

impl ThrowList {
    fn new(order: Order) -> Self {
        Self {
            order,
            offset: 0,
            top: None,
            listed: None,
        }
    }

    /// The throws from the top row on.
    fn throws(&self) -> impl Iterator<Item = Odometer> {
        std::iter::successors(self.top.clone(), |throw| {
            let mut next = throw.clone();
            next.advance().then_some(next)
        })
    }
}

impl PanelState for ThrowList {
    fn draw(&self, canvas: &mut Canvas<'_>, scene: &NumberScene, area: Rect) {
        let sum = canvas.app.main.selection.outcome(scene);
        let title = match self.order {
            Order::Every => format!("Ways to roll {sum}: every order"),
            Order::Ascending => format!("Ways to roll {sum}: each combination"),
        };
        let inner = canvas.draw_border(area, text::title(title));
        let dice = match listable_dice(scene, sum) {
            Ok(dice) => dice,
            Err(reason) => return canvas.draw_notice(inner, &reason),
        };

        let height = usize::from(inner.height);
        let list_area = inside_margin(inner);
        canvas.geometry.visible_rows = height;
        // One more than fits, to tell whether the list goes on.
        let throws: Vec<_> = self.throws().take(height + 1).collect();
        if throws.is_empty() {
            return canvas.draw_notice(list_area, &format!("The live roll cannot make {sum}."));
        }
        draw_throws(canvas, self, &throws, dice, list_area);
        if throws.len() > height {
            canvas.draw_footnote(area, "J shows more");
        }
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
        let listed = listable_dice(scene, sum).ok().map(|dice| (dice, sum));
        if listed == self.listed {
            return;
        }
        self.listed = listed;
        self.offset = 0;
        self.top = listed.and_then(|(dice, sum)| {
            Odometer::first(dice, sum, self.order).expect("MAX_DICE is within the odometer's limit")
        });
    }

    fn scrolls(&self) -> bool {
        true
    }

    /// Scrolling down stops when the last throw comes into view.
    fn scroll(&mut self, rows: isize, height: usize) {
        let rows_down = rows.max(0).unsigned_abs();
        let rows_down = self.throws().skip(height.max(1)).take(rows_down).count();
        let Some(top) = &mut self.top else { return };
        for _ in 0..rows_down {
            top.advance();
            self.offset += 1;
        }
        let rows_up = (rows..0).take_while(|_| top.retreat()).count();
        self.offset -= rows_up as u64;
    }
}

/// The live roll's dice, or why their throws cannot be listed.
fn listable_dice(scene: &NumberScene, sum: i64) -> Result<LikeDice, String> {
    match scene.like_dice() {
        Some(dice) if dice.dice <= MAX_DICE => Ok(dice),
        Some(_) => Err(format!(
            "This list is for up to {MAX_DICE} dice. --sum {sum} --list prints longer rolls."
        )),
        None => Err("This list is for a plain sum of like dice, such as 3d6.".to_owned()),
    }
}

/// Draws each throw's number, its faces and, for a combination, the count of its orders.
fn draw_throws(
    canvas: &mut Canvas<'_>,
    list: &ThrowList,
    throws: &[Odometer],
    dice: LikeDice,
    area: Rect,
) {
    let last_number = list.offset + u64::from(area.height);
    let number_width = last_number.to_string().len();
    let order_counts = Vec::from_iter(throws.iter().map(|throw| order_count(throw, list.order)));
    let orders_width = match list.order {
        Order::Every => 0,
        Order::Ascending => COLUMN_GAP.len() + text::max_width(&order_counts),
    };
    let max_faces_width =
        usize::from(area.width).saturating_sub(number_width + COLUMN_GAP.len() + orders_width);
    let faces_of = |throw| faces_text(throw, dice, max_faces_width);
    let face_texts = Vec::from_iter(throws.iter().map(faces_of));
    let faces_width = text::max_width(&face_texts);

    let mut lines = Vec::new();
    for (number, (faces, orders)) in (list.offset + 1..).zip(face_texts.iter().zip(&order_counts)) {
        let number = format!("{number:>number_width$}{COLUMN_GAP}");
        let mut line = Line::from(Span::styled(number, canvas.theme.muted()));
        line.push_span(format!("{faces:faces_width$}{orders:>orders_width$}"));
        lines.push(line);
    }
    canvas.draw_lines(area, lines);
}

/// The number of orders of a combination, as `6 orders`. Empty if every order is listed.
fn order_count(throw: &Odometer, order: Order) -> String {
    if order == Order::Every {
        return String::new();
    }
    let count = throw.orders();
    let unit = if count.is_one() { "order " } else { "orders" };
    numbers::count_text(&count, MAX_ORDER_COUNT_WIDTH) + " " + unit
}

/// A throw's faces, as `1 3 6`. If that is too wide, equal faces are counted: `49×1 2 50×6`.
fn faces_text(throw: &Odometer, dice: LikeDice, max_width: usize) -> String {
    let face_width = numbers::max_width(dice.face_bounds());
    if throw.faces().len() * (face_width + 1) <= max_width + 1 {
        let faces = throw.faces().map(|face| format!("{face:>face_width$}"));
        return Vec::from_iter(faces).join(" ");
    }
    let runs = throw.runs().map(|(face, count)| match count {
        1 => face.to_string(),
        _ => format!("{count}×{face}"),
    });
    glyphs::truncate(&Vec::from_iter(runs).join(" "), max_width)
}
