//! A computed roll of any kind. Only numbers, in an [`Answer`], have a mean and an order.

use std::sync::Arc;

use super::names::NameAnswer;
use super::records::{FieldChoice, RecordAnswer, ShownFields};
use super::{Answer, View, numbers};
use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::outcomes::Coding;
use crate::distribution::{Chance, Distribution, Outcome, Outcomes};
use crate::error::Result;
use crate::sheet::{Kind, Roll};

#[derive(Clone, Debug)]
pub(crate) enum AnyAnswer {
    /// True and false are numbers too.
    Numbers(Arc<Answer>),
    Names(Arc<NameAnswer>),
    Records(Arc<RecordAnswer>),
    Empty(Arc<EmptyAnswer>),
}

/// An output of an AnyDice program that has no outcomes.
#[derive(Debug)]
pub(crate) struct EmptyAnswer {
    roll: Roll,
    /// The total is 0, so there are no chances.
    distribution: Distribution,
}

/// What is shown in place of the outcomes of an empty output.
pub(crate) const NO_OUTCOMES: &str = "This output is empty: no roll gives it a result";

/// A statistic's name and value.
pub(crate) type Statistic = (String, String);

impl AnyAnswer {
    pub(crate) fn new(roll: Roll, outcomes: Outcomes, budget: &Budget) -> Result<Self> {
        Self::of_field(roll, None, outcomes, budget)
    }

    /// The answer for one `field` of the roll's records, or for the whole roll without one.
    pub(super) fn of_field(
        roll: Roll,
        field: Option<String>,
        outcomes: Outcomes,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(match &outcomes.coding {
            Coding::Numbers if outcomes.distribution.is_empty() => {
                let distribution = outcomes.distribution;
                Self::Empty(Arc::new(EmptyAnswer { roll, distribution }))
            }
            Coding::Numbers => {
                let mut answer = Answer::new(roll, outcomes.distribution, budget)?;
                if let Some(name) = &field {
                    answer.kind = Kind::of_number_field(&answer.roll, name);
                }
                answer.field = field;
                Self::Numbers(Arc::new(answer))
            }
            Coding::Names(names) => {
                let answer = NameAnswer::new(roll, field, outcomes.distribution, names.clone());
                Self::Names(Arc::new(answer))
            }
            Coding::Records(records) => {
                let answer = RecordAnswer::new(roll, &outcomes, records.clone(), budget)?;
                Self::Records(Arc::new(answer))
            }
        })
    }

    /// A copy for a roll that is equal to this one, but may have another label.
    pub(crate) fn for_equal_roll(&self, roll: &Roll) -> Self {
        match self {
            Self::Numbers(answer) => Self::Numbers(Arc::new(answer.for_equal_roll(roll))),
            Self::Names(answer) => Self::Names(Arc::new(answer.for_equal_roll(roll))),
            Self::Records(answer) => Self::Records(Arc::new(answer.for_equal_roll(roll))),
            Self::Empty(answer) => Self::Empty(Arc::new(EmptyAnswer {
                roll: roll.clone(),
                distribution: answer.distribution.clone(),
            })),
        }
    }

    pub(crate) fn as_numbers(&self) -> Option<&Arc<Answer>> {
        match self {
            Self::Numbers(answer) => Some(answer),
            Self::Names(_) | Self::Records(_) | Self::Empty(_) => None,
        }
    }

    pub(crate) fn as_names(&self) -> Option<&Arc<NameAnswer>> {
        match self {
            Self::Names(answer) => Some(answer),
            Self::Numbers(_) | Self::Records(_) | Self::Empty(_) => None,
        }
    }

    pub(crate) fn as_records(&self) -> Option<&Arc<RecordAnswer>> {
        match self {
            Self::Records(answer) => Some(answer),
            Self::Numbers(_) | Self::Names(_) | Self::Empty(_) => None,
        }
    }

    pub(crate) fn as_empty(&self) -> Option<&Arc<EmptyAnswer>> {
        match self {
            Self::Empty(answer) => Some(answer),
            Self::Numbers(_) | Self::Names(_) | Self::Records(_) => None,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.as_empty().is_some()
    }

    /// Whether the roll gives numbers. An empty output counts, since it could at another setting.
    pub(crate) fn is_of_numbers(&self) -> bool {
        matches!(self, Self::Numbers(_) | Self::Empty(_))
    }

    pub(crate) fn roll(&self) -> &Roll {
        match self {
            Self::Numbers(answer) => &answer.roll,
            Self::Names(answer) => &answer.roll,
            Self::Records(answer) => &answer.roll,
            Self::Empty(answer) => &answer.roll,
        }
    }

    /// The distribution, whose values are indices for names and records.
    pub(crate) fn distribution(&self) -> &Distribution {
        match self {
            Self::Numbers(answer) => &answer.distribution,
            Self::Names(answer) => &answer.distribution,
            Self::Records(answer) => &answer.distribution,
            Self::Empty(answer) => &answer.distribution,
        }
    }

    /// The name of the field, if this answer is for one field of the roll's records.
    pub(crate) fn field(&self) -> Option<&str> {
        match self {
            Self::Numbers(answer) => answer.field.as_deref(),
            Self::Names(answer) => answer.field.as_deref(),
            Self::Records(_) | Self::Empty(_) => None,
        }
    }

    /// The answer for the one field of records that is to be shown, or else this answer.
    pub(crate) fn narrowed(&self, choice: &FieldChoice) -> &Self {
        match self {
            Self::Records(answer) => match answer.shown_fields(choice) {
                ShownFields::One(field) => &answer.margins[field],
                ShownFields::Two(_) => self,
            },
            Self::Numbers(_) | Self::Names(_) | Self::Empty(_) => self,
        }
    }

    /// Whether the two can share a chart: they are of one kind, and of the same field if any.
    pub(crate) fn is_comparable_with(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && self.field().map(str::to_lowercase) == other.field().map(str::to_lowercase)
    }

    /// The kind of outcome, for a message.
    pub(crate) fn kind_in_words(&self) -> &'static str {
        match self {
            Self::Numbers(_) => "numbers",
            Self::Names(_) => "names",
            Self::Records(_) => "records",
            Self::Empty(_) => "none",
        }
    }

    pub(crate) fn is_true_or_false(&self) -> bool {
        self.as_numbers()
            .is_some_and(|answer| answer.is_true_or_false())
    }

    /// The user's label, or else the roll.
    pub(crate) fn label(&self) -> &str {
        self.roll().name()
    }

    /// Whether the label says something that the roll's text does not.
    pub(super) fn has_own_label(&self) -> bool {
        let label = self.label();
        !label.is_empty() && !label.starts_with(self.roll().text())
    }

    /// The label and the roll, without saying the roll twice.
    pub(crate) fn title(&self) -> String {
        let label = self.label();
        let text = self.roll().text();
        let title = if self.has_own_label() {
            format!("{label}: {text}")
        } else if label.is_empty() {
            text.to_owned()
        } else {
            label.to_owned()
        };
        self.with_field(title)
    }

    /// Puts the field, if the answer has one, before a `name` of the roll: `hits of Axe`.
    pub(super) fn with_field(&self, name: String) -> String {
        match self.field() {
            Some(field) => format!("{field} of {name}"),
            None => name,
        }
    }

    /// What a value of the distribution stands for.
    pub(crate) fn outcome(&self, value: i64) -> Outcome {
        match self {
            Self::Numbers(_) | Self::Empty(_) => Outcome::Number(value),
            Self::Names(answer) => Outcome::Name(answer.names[value as usize].clone()),
            Self::Records(answer) => answer.outcome(value),
        }
    }

    /// An outcome as text for programs: a number, a name without its quotes, or a record in its notation.
    pub(crate) fn outcome_text(&self, value: i64) -> String {
        match self.outcome(value) {
            Outcome::Name(name) => name,
            outcome @ (Outcome::Number(_) | Outcome::Record(_)) => outcome.to_string(),
        }
    }

    /// An outcome as text for people, who read `true` and not 1.
    pub(crate) fn describe_outcome(&self, value: i64) -> String {
        match self {
            Self::Numbers(answer) => answer.describe_sums(View::Exactly.sums(value)),
            Self::Names(_) | Self::Records(_) | Self::Empty(_) => self.outcome_text(value),
        }
    }

    /// The statistics, the most useful first.
    pub(crate) fn statistics(&self) -> Vec<Statistic> {
        match self {
            Self::Numbers(answer) => {
                let owned = |(name, value): (&str, String)| (name.to_owned(), value);
                answer.statistics().into_iter().map(owned).collect()
            }
            Self::Names(answer) => answer.statistics(),
            Self::Records(answer) => answer.statistics(),
            Self::Empty(_) => vec![("outcomes".to_owned(), "none".to_owned())],
        }
    }

    /// The statistics that stand for the roll where its outcomes are not listed.
    pub(crate) fn summary(&self) -> Vec<Statistic> {
        match self {
            Self::Names(answer) => answer.summary(),
            Self::Numbers(_) | Self::Records(_) | Self::Empty(_) => self.statistics(),
        }
    }

    pub(crate) fn has_meaningful_total(&self) -> bool {
        has_meaningful_total(self.roll(), self.distribution())
    }

    /// The total in words, as in `216 equally likely rolls`, its number fitted to `width`.
    pub(crate) fn total_text(&self, width: usize) -> String {
        if self.distribution().is_rounded() {
            return "too large for exact counts, so the chances are rounded".to_owned();
        }
        let total_ways = self.distribution().total_ways();
        let total = numbers::count_text(total_ways, width);
        let facts = self.roll().facts();
        // The rolls of a loaded die are not equally likely, although its ways are.
        let is_loaded = facts
            .dice
            .as_ref()
            .is_some_and(|dice| dice.faces.has_weights());
        if !facts.counts_throws || is_loaded {
            format!("ways out of {total}")
        } else if total_ways.is_one() {
            "1 possible roll".to_owned()
        } else {
            format!("{total} equally likely rolls")
        }
    }
}

/// Whether the total is worth showing. For an endless roll it only tells how far that was followed.
pub(super) fn has_meaningful_total(roll: &Roll, distribution: &Distribution) -> bool {
    !roll.facts().explodes && distribution.rest().is_none() && !distribution.is_rounded()
}

/// The chance of some resolved `ways`, to which any of the unresolved rest may add.
pub(super) fn doubtful_chance(ways: Big, distribution: &Distribution) -> Chance {
    Chance {
        ways,
        doubt: distribution.unresolved().0,
        total: distribution.total_ways().clone(),
    }
}

pub(crate) fn statistics_line(statistics: &[Statistic], separator: &str) -> String {
    let parts = statistics
        .iter()
        .map(|(name, value)| format!("{name} {value}"));
    Vec::from_iter(parts).join(separator)
}
