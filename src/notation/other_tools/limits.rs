//! Foundry's limits on a modifier: `2d20r1=1` rerolls at most one die that shows a 1.

use std::ops::Range;

use crate::notation::scanner::{Scanner, is_word_character};
use crate::notation::tree::DiceExpr;
use crate::notation::written_test::WrittenTest;

/// A name for each die, where they have to be written out. More dice get no rewriting.
const DIE_NAMES: [&str; 3] = ["first", "second", "third"];

pub(in crate::notation) struct LimitedModifier<'a> {
    start: usize,
    pub(in crate::notation) letters: &'static str,
    pub(in crate::notation) limit: i64,
    pub(in crate::notation) test: WrittenTest,
    pub(in crate::notation) after: Scanner<'a>,
}

impl<'a> LimitedModifier<'a> {
    /// The one at the cursor, if there is one.
    pub(in crate::notation) fn at(text: Scanner<'a>) -> Option<Self> {
        let mut after = text;
        let mut spellings = ["rr", "r", "xo", "x"].into_iter();
        let letters = spellings.find(|letters| after.eat(letters))?;
        // The `x` of `max5` and the second `r` of `rr` start no modifier.
        if matches!(text.previous(), 'a' | 'r') {
            return None;
        }
        let limit = after.eat_integer().ok()??;
        let test = WrittenTest::eat(&mut after)?;
        Some(Self {
            start: text.position,
            letters,
            limit,
            test,
            after,
        })
    }

    /// The positions to replace, and our notation for them, if there is any. The dice start at
    /// `dice_start`.
    pub(in crate::notation) fn in_our_notation(
        &self,
        dice: &DiceExpr,
        dice_start: usize,
    ) -> Option<(Range<usize>, String)> {
        let count = dice.count.number()?;
        let applies_once_to_each = match self.letters {
            "r" | "xo" => self.limit >= count,
            _ => self.limit == 1 && count == 1,
        };
        if applies_once_to_each {
            let letters = if self.letters.starts_with('r') {
                "ro"
            } else {
                "xo"
            };
            let notation = format!("{letters}{}", self.test.excluding_number().in_modifier());
            return Some((self.start..self.after.position, notation));
        }
        let names = DIE_NAMES.get(..usize::try_from(count).ok()?)?;
        let is_first_modifier = dice.reroll.is_none() && dice.explosion.is_none();
        (self.letters == "r" && self.limit > 0 && is_first_modifier)
            .then(|| self.die_by_die(names, dice_start))
    }

    /// Each die is rerolled if it matches, and the limit is not yet used up.
    fn die_by_die(&self, names: &[&str], dice_start: usize) -> (Range<usize>, String) {
        let dice = self.after.slice(dice_start..self.start);
        let die = dice.skip(dice.count_digits()).typed_rest();
        let mut lets = String::new();
        let mut members = Vec::new();
        for (index, name) in names.iter().enumerate() {
            lets += &format!("let {name} = {die}; ");
            let mut condition = self.test.applied_to(name);
            if index as i64 >= self.limit {
                let so_far = names[..=index].join(", ");
                let test = self.test.in_modifier();
                condition += &format!(" and count({{{so_far}}}, {test}) <= {}", self.limit);
            }
            members.push(format!("if {condition} then {die} else {name}"));
        }
        let end = self.after.find(|character| !is_word_character(character));
        let end = end.unwrap_or(self.after.end);
        let later_modifiers = self.after.typed(self.after.position..end);
        let notation = format!("({lets}{{{}}}{later_modifiers})", members.join(", "));
        (dice_start..end, notation)
    }
}
