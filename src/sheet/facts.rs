//! What the text of a roll tells about its answer.

use crate::anydice::Output;
use crate::budget::Budget;
use crate::distribution::ListedDice;
use crate::notation::ParsedRoll;
use crate::notation::kinds::Shape;
use crate::plan::{Graph, Plan};

/// The work limit for finding out whether dice with computed numbers are a plain sum.
const MAX_PLANNING_WORK: u64 = 100_000;

/// What the outcomes of a roll stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    /// 1 is true, and 0 is false.
    TrueOrFalse,
    Name,
    Record,
}

impl Kind {
    pub(super) fn of_output(output: &Output) -> Self {
        if output.is_true_or_false() {
            Self::TrueOrFalse
        } else {
            Self::Number
        }
    }

    pub(super) fn of(roll: &ParsedRoll) -> Self {
        match roll.context.kinds.shape {
            Shape::Name(_) => Self::Name,
            Shape::Record(_) => Self::Record,
            _ if roll.context.is_true_or_false(&roll.expr) => Self::TrueOrFalse,
            _ => Self::Number,
        }
    }

    /// The kind of a field of numbers in the records of `roll`. `name` is spelled as they have it.
    #[cfg(feature = "screen")]
    pub(crate) fn of_number_field(roll: &super::Roll, name: &str) -> Self {
        let is_true_or_false = |roll: &ParsedRoll| {
            let kinds = &roll.context.kinds;
            let mut fields = kinds.shape.fields().iter();
            fields.any(|(index, shape)| {
                *shape == Shape::TrueOrFalse && kinds.fields.spelling(*index) == name
            })
        };
        if roll.parsed().is_some_and(is_true_or_false) {
            Self::TrueOrFalse
        } else {
            Self::Number
        }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) struct Facts {
    /// The dice, if the roll is nothing but a sum of dice that have the same faces.
    pub(crate) dice: Option<ListedDice>,
    /// Whether any die explodes. The total then only tells how far the explosions were followed.
    pub(crate) explodes: bool,
    /// Whether the same dice are always thrown, once each, so that each way of the distribution is
    /// one equally likely throw.
    pub(crate) counts_throws: bool,
}

impl Facts {
    pub(super) fn of_output(output: &Output) -> Self {
        let like_dice = output.like_dice();
        Self {
            dice: like_dice.map(ListedDice::from),
            // AnyDice stops an explosion, and counts its last roll.
            explodes: false,
            counts_throws: like_dice.is_some(),
        }
    }

    pub(super) fn of(roll: &ParsedRoll) -> Self {
        let dice = roll.expr.listed_dice().or_else(|| computed_dice(roll));
        let like_dice = dice.as_ref().and_then(ListedDice::as_like_dice);
        Self {
            dice,
            explodes: roll.context.rules.explodes(&roll.expr),
            counts_throws: like_dice.is_some() || roll.expr.counts_throws(),
        }
    }
}

/// The dice of a roll such as `(n)d6`, whose numbers come from knobs or arguments.
fn computed_dice(roll: &ParsedRoll) -> Option<ListedDice> {
    if !roll.context.rules.is_plain_dice(&roll.expr) || !roll.context.kinds.shape.is_number() {
        return None;
    }
    let budget = Budget::default().with_work_limit(MAX_PLANNING_WORK);
    let plan = Plan::new(&roll.expr, &roll.context, &mut Graph::default(), &budget);
    plan.ok()?.root.listed_dice()
}
