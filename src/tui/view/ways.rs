//! The rolls that make the selected sum.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Canvas, title};
use crate::distribution::LikeDice;
use crate::distribution::bounds::Bounds;
use crate::distribution::odometer::{Odometer, Order};
use crate::report::{glyphs, numbers};
use crate::tui::app::Listing;
use crate::tui::jobs::Scene;

const LONGEST_ORDERS: usize = 10;

pub(super) fn draw(canvas: &mut Canvas<'_>, scene: &Scene, listing: &Listing, area: Rect) {
    let (sum, muted) = (canvas.app.selection.sum(scene), canvas.theme.muted());
    let name = if listing.order == Order::Every {
        "every order"
    } else {
        "each combination"
    };
    let inner = canvas.panel(area, title(format!("Ways to roll {sum}: {name}")));
    let dice = match scene.like_dice() {
        None => {
            return canvas.notice(
                inner,
                "This list is for a plain sum of like dice, such as 3d6.",
            );
        }
        Some(dice) if dice.dice > Listing::MOST_DICE => {
            return canvas.notice(
                inner,
                &format!(
                    "This list is for up to {} dice. --sum {sum} --list prints longer rolls.",
                    Listing::MOST_DICE
                ),
            );
        }
        Some(dice) => dice,
    };
    let (inner, height) = (inner.inner(Margin::new(1, 0)), usize::from(inner.height));
    canvas.geometry.rows = height;
    let rolls: Vec<_> = listing.rolls().take(height + 1).collect();
    if rolls.is_empty() {
        return canvas.notice(inner, &format!("The live roll cannot make {sum}."));
    }
    let number_width = (listing.offset + height as u64).to_string().len();
    let orders = |roll: &Odometer| match listing.order {
        Order::Every => String::new(),
        Order::Ascending => {
            let orders = roll.orders();
            format!(
                "{} {}",
                numbers::shortened(&orders, LONGEST_ORDERS),
                if orders.is_one() { "order " } else { "orders" }
            )
        }
    };
    let orders: Vec<_> = rolls.iter().map(orders).collect();
    let orders_width = orders
        .iter()
        .map(String::len)
        .max()
        .filter(|&width| width > 0)
        .map_or(0, |width| width + 3);
    let room = usize::from(inner.width).saturating_sub(number_width + 3 + orders_width);
    let texts: Vec<_> = rolls.iter().map(|roll| faces(roll, dice, room)).collect();
    let text_width = texts
        .iter()
        .map(|text| text.chars().count())
        .max()
        .unwrap_or(0);
    let lines =
        texts
            .iter()
            .zip(&orders)
            .zip(listing.offset + 1..)
            .map(|((text, orders), number)| {
                Line::from(vec![
                    Span::styled(format!("{number:>number_width$}   "), muted),
                    format!("{text:text_width$}{orders:>orders_width$}").into(),
                ])
            });
    canvas.lines(inner, lines);
    if rolls.len() > height {
        canvas.on_border(
            area,
            area.bottom() - 1,
            Span::styled("J shows more", muted).into(),
        );
    }
}

/// `1 3 6`; or, where that does not fit, each stretch of equal dice as `49×1 2 50×6`.
fn faces(roll: &Odometer, dice: LikeDice, room: usize) -> String {
    let width = numbers::widest(Bounds {
        low: dice.lowest,
        high: dice.lowest + dice.faces as i64 - 1,
    });
    if roll.faces().len() * (width + 1) <= room + 1 {
        return roll
            .faces()
            .map(|face| format!("{face:>width$}"))
            .collect::<Vec<_>>()
            .join(" ");
    }
    let stretch = |(face, count): (i64, usize)| {
        if count == 1 {
            face.to_string()
        } else {
            format!("{count}×{face}")
        }
    };
    glyphs::cut(
        &roll.runs().map(stretch).collect::<Vec<_>>().join(" "),
        room,
    )
}
