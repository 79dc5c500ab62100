//! Random blocks whose `let`s read one another, in any order that keeps their meaning.

use proptest::prelude::*;
use proptest::sample::{Index, select};

/// In every template, each `_` stands for a name that is bound already.
pub(super) struct Templates {
    /// Values that read no name.
    dice: &'static [&'static str],
    values: &'static [&'static str],
    most_lets: usize,
}

/// Small enough for brute force.
pub(super) const SMALL: Templates = Templates {
    dice: &[
        "d2", "d3", "d4 - 2", "2d2", "2d3", "3d3kh2", "{d2, d3}", "(d2)d2", "dF",
    ],
    values: &[
        "_",
        "_ + d2",
        "_ - _",
        "max(0, _ - d3)",
        "(_ mod 3)d2",
        "d(abs(_) + 1) mod 3",
        "6 / _",
        "if _ > 2 then d2 else _",
        "count(_, >=_)",
        "highest(_, _)",
        "lowest(_) + matches(_)",
        "{_, d2}",
        "repeat(2, d2 * _)",
        "3d2kh(_ mod 3)",
        "(let y = d3; y + _ given y != _)",
    ],
    most_lets: 5,
};

/// Binding these in written order would take up to millions of steps.
pub(super) const LARGE: Templates = Templates {
    dice: &["d20", "d100", "3d6", "4d6kh3", "5d10", "6d6"],
    values: &[
        "_ + d20",
        "max(0, _ - 2d6)",
        "if _ > 10 then 2d6 else 0",
        "count(_, >=5)",
        "_ >= _",
    ],
    most_lets: 7,
};

const TERMS: &[&str] = &[
    "_",
    "(_ > 2)",
    "(_ >= _)",
    "max(_, _)",
    "(_ mod 2) * d2",
    "(if _ > 3 then _ else d2)",
    "(_ > 1 and _ < 5)",
    "(_ = 0 or 4 / _ > 1)",
    "count(_, >=2)",
    "count(_, highest(_))",
    "nth(_, 2)",
    "run(_)",
];
const JOINERS: &[&str] = &[" + ", " + ", " - ", " * "];
const CONDITIONS: &[&str] = &[
    "",
    "",
    "",
    " given _ > 1",
    " given _ != _",
    " given max(_, _) > 2",
];

#[derive(Clone, Debug)]
pub(super) struct RandomBlock {
    /// The value of `x0`, `x1` and so on, each with the indices of the names that it reads.
    lets: Vec<(String, Vec<usize>)>,
    result: String,
}

/// A template, and choices for its names.
type Part = (&'static str, [Index; 2]);

fn part(templates: &'static [&'static str]) -> impl Strategy<Value = Part> {
    (select(templates), any::<[Index; 2]>())
}

/// The text with names out of the first `bound`, and their indices.
fn filled((template, choices): Part, bound: usize) -> (String, Vec<usize>) {
    let choices = choices.iter().take(template.matches('_').count());
    let names: Vec<_> = choices.map(|choice| choice.index(bound)).collect();
    let mut text = template.to_owned();
    for name in &names {
        text = text.replacen('_', &format!("x{name}"), 1);
    }
    (text, names)
}

pub(super) fn block(templates: &Templates) -> impl Strategy<Value = RandomBlock> + use<> {
    let later_value = prop_oneof![3 => part(templates.dice), 2 => part(templates.values)];
    let later_values = prop::collection::vec(later_value, 1..templates.most_lets);
    let terms = prop::collection::vec((select(JOINERS), part(TERMS)), 1..6);
    let parts = (part(templates.dice), later_values, terms, part(CONDITIONS));
    parts.prop_map(|(first_value, later_values, terms, condition)| {
        let values = [first_value].into_iter().chain(later_values).enumerate();
        let lets: Vec<_> = values.map(|(bound, value)| filled(value, bound)).collect();
        let mut result = String::new();
        for (joiner, term) in terms {
            if !result.is_empty() {
                result += joiner;
            }
            result += &filled(term, lets.len()).0;
        }
        result += &filled(condition, lets.len()).0;
        RandomBlock { lets, result }
    })
}

/// Choices for [`RandomBlock::shuffled`].
pub(super) fn order() -> impl Strategy<Value = [Index; LARGE.most_lets]> {
    any::<[Index; LARGE.most_lets]>()
}

impl RandomBlock {
    pub(super) fn text(&self) -> String {
        self.text_in_order(0..self.lets.len())
    }

    /// Each choice picks the next `let` from those whose names are all bound.
    pub(super) fn shuffled(&self, choices: &[Index]) -> String {
        let mut order = Vec::new();
        for choice in &choices[..self.lets.len()] {
            let is_ready = |index: &usize| {
                let (_, names) = &self.lets[*index];
                !order.contains(index) && names.iter().all(|name| order.contains(name))
            };
            let ready: Vec<_> = (0..self.lets.len()).filter(is_ready).collect();
            order.push(*choice.get(&ready));
        }
        self.text_in_order(order.into_iter())
    }

    fn text_in_order(&self, order: impl Iterator<Item = usize>) -> String {
        let lets = order.map(|index| format!("let x{index} = {}; ", self.lets[index].0));
        lets.collect::<String>() + &self.result
    }
}
