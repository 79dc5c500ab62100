//! The panel that lists the throws that make the selected sum.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, inside_margin};
use super::text;
use crate::distribution::LikeDice;
use crate::distribution::odometer::{Odometer, Order};
use crate::report::{glyphs, numbers};
use crate::tui::app::ThrowList;
use crate::tui::jobs::NumberScene;

const COLUMN_GAP: &str = "   ";
/// A longer count of a combination's orders is shortened.
const MAX_ORDER_COUNT_WIDTH: usize = 10;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &NumberScene, list: &ThrowList, area: Rect) {
    let sum = canvas.app.main.selection.outcome(scene);
    let order_name = match list.order {
        Order::Every => "every order",
        Order::Ascending => "each combination",
    };
    let inner = canvas.draw_border(
        area,
        text::title(format!("Ways to roll {sum}: {order_name}")),
    );
    let dice = match listable_dice(scene, sum) {
        Ok(dice) => dice,
        Err(reason) => return canvas.draw_notice(inner, &reason),
    };

    let height = usize::from(inner.height);
    let list_area = inside_margin(inner);
    canvas.geometry.visible_rows = height;
    // One more than fits, to tell whether the list goes on.
    let throws: Vec<_> = list.throws().take(height + 1).collect();
    if throws.is_empty() {
        return canvas.draw_notice(list_area, &format!("The live roll cannot make {sum}."));
    }
    draw_throws(canvas, list, &throws, dice, list_area);
    if throws.len() > height {
        canvas.draw_footnote(area, "J shows more");
    }
}

/// The live roll's dice, or why their throws cannot be listed.
fn listable_dice(scene: &NumberScene, sum: i64) -> Result<LikeDice, String> {
    let dice = scene
        .like_dice()
        .ok_or("This list is for a plain sum of like dice, such as 3d6.")?;
    let max_dice = ThrowList::MAX_DICE;
    if dice.dice > max_dice {
        return Err(format!(
            "This list is for up to {max_dice} dice. --sum {sum} --list prints longer rolls."
        ));
    }
    Ok(dice)
}

/// Each row has the throw's number, its faces and, for a combination, the count of its orders.
fn draw_throws(
    canvas: &mut Canvas<'_>,
    list: &ThrowList,
    throws: &[Odometer],
    dice: LikeDice,
    area: Rect,
) {
    let last_number = list.offset + u64::from(area.height);
    let number_width = last_number.to_string().len();
    let order_counts: Vec<_> = throws
        .iter()
        .map(|throw| order_count(throw, list.order))
        .collect();
    let orders_width = match list.order {
        Order::Every => 0,
        Order::Ascending => COLUMN_GAP.len() + text::max_width(&order_counts),
    };
    let max_faces_width =
        usize::from(area.width).saturating_sub(number_width + COLUMN_GAP.len() + orders_width);
    let face_texts: Vec<_> = throws
        .iter()
        .map(|throw| faces_text(throw, dice, max_faces_width))
        .collect();
    let faces_width = text::max_width(&face_texts);

    let mut lines = Vec::new();
    for (number, (faces, orders)) in (list.offset + 1..).zip(face_texts.iter().zip(&order_counts)) {
        lines.push(Line::from(vec![
            Span::styled(
                format!("{number:>number_width$}{COLUMN_GAP}"),
                canvas.theme.muted(),
            ),
            format!("{faces:faces_width$}{orders:>orders_width$}").into(),
        ]));
    }
    canvas.draw_lines(area, lines);
}

/// `6 orders`. It is empty if the list has a row for every order.
fn order_count(throw: &Odometer, order: Order) -> String {
    if order == Order::Every {
        return String::new();
    }
    let count = throw.orders();
    let unit = if count.is_one() { "order " } else { "orders" };
    format!(
        "{} {unit}",
        numbers::count_text(&count, MAX_ORDER_COUNT_WIDTH)
    )
}

/// `1 3 6`. If that is too wide, runs of equal faces are counted: `49×1 2 50×6`.
fn faces_text(throw: &Odometer, dice: LikeDice, max_width: usize) -> String {
    let face_width = numbers::max_width(dice.face_bounds());
    if throw.faces().len() * (face_width + 1) <= max_width + 1 {
        let faces: Vec<_> = throw
            .faces()
            .map(|face| format!("{face:>face_width$}"))
            .collect();
        return faces.join(" ");
    }
    let run_text = |(face, count): (i64, usize)| {
        if count == 1 {
            face.to_string()
        } else {
            format!("{count}×{face}")
        }
    };
    let runs: Vec<_> = throw.runs().map(run_text).collect();
    glyphs::truncate(&runs.join(" "), max_width)
}
