//! Rolls whose outcomes are records.

mod fields;
mod heat_map;
mod joint;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use fields::{FieldChoice, ShownFields, margins_of_field};
pub(crate) use heat_map::{HeatGrid, HeatMap, shares_of_highest};
pub(crate) use joint::{ACROSS, Joint, Region, UP};

use super::AnyAnswer;
use super::any_answer::Statistic;
use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::bounds::Bounds;
use crate::distribution::outcomes::{Coding, RecordList};
use crate::distribution::{Chance, Distribution, Outcome, Outcomes};
use crate::error::Result;
use crate::sheet::Roll;

/// Two fields together, for the rolls of a report that show them so. Keys are indices of rolls.
#[derive(Default)]
pub(crate) struct JointViews {
    pub(crate) grids: BTreeMap<usize, Joint>,
    pub(crate) heat_maps: BTreeMap<usize, HeatMap>,
}

/// A computed roll of records. They have no order, and so no mean, though a field may have one.
#[derive(Clone, Debug)]
pub(crate) struct RecordAnswer {
    pub(crate) roll: Roll,
    /// Its values are indices into `records`.
    pub(crate) distribution: Distribution,
    pub(crate) records: Arc<RecordList>,
    /// Each field on its own, as numbers or names.
    pub(crate) margins: Vec<AnyAnswer>,
}

impl RecordAnswer {
    pub(super) fn new(
        roll: Roll,
        outcomes: &Outcomes,
        records: Arc<RecordList>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut margins = Vec::new();
        for (index, field) in records.fields.iter().enumerate() {
            let margin = outcomes.marginal(index, budget)?;
            margins.push(AnyAnswer::of_field(
                roll.clone(),
                Some(field.name.clone()),
                margin,
                budget,
            )?);
        }
        Ok(Self {
            roll,
            distribution: outcomes.distribution.clone(),
            records,
            margins,
        })
    }

    pub(super) fn for_equal_roll(&self, roll: &Roll) -> Self {
        Self {
            roll: roll.clone(),
            margins: self
                .margins
                .iter()
                .map(|margin| margin.for_equal_roll(roll))
                .collect(),
            ..self.clone()
        }
    }

    pub(crate) fn field_name(&self, field: usize) -> &str {
        &self.records.fields[field].name
    }

    pub(crate) fn field_names(&self) -> impl Iterator<Item = &str> {
        self.records.fields.iter().map(|field| field.name.as_str())
    }

    /// Letter case does not matter.
    pub(crate) fn field_index(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.field_names()
            .position(|own| own.to_lowercase() == name)
    }

    pub(super) fn outcome(&self, value: i64) -> Outcome {
        Coding::Records(self.records.clone()).outcome(value)
    }

    /// The text of each field, in the record that a value of the distribution stands for.
    pub(crate) fn field_texts(&self, value: i64) -> Vec<String> {
        let fields = self.margins.iter().zip(self.records.get(value));
        fields
            .map(|(margin, &value)| margin.outcome_text(value))
            .collect()
    }

    /// The chance that each of these fields lies within its bounds. It takes a pass over the table.
    pub(crate) fn chance(&self, wanted: &[(usize, Bounds)]) -> Chance {
        let table = self.distribution.table();
        let mut ways = Big::ZERO;
        for (index, value) in table.values().enumerate() {
            let record = self.records.get(value);
            let holds =
                |&(field, bounds): &(usize, Bounds)| bounds.contains(Bounds::point(record[field]));
            if wanted.iter().all(holds) {
                ways += table.ways_at(index);
            }
        }
        Chance {
            ways,
            doubt: self.distribution.unresolved().0,
            total: self.distribution.total_ways().clone(),
        }
    }

    /// The first statistic of each field.
    pub(super) fn statistics(&self) -> Vec<Statistic> {
        let statistic = |(field, margin): (&str, &AnyAnswer)| {
            let (name, value) = margin.statistics().swap_remove(0);
            (format!("{name} {field}"), value)
        };
        self.field_names()
            .zip(&self.margins)
            .map(statistic)
            .collect()
    }
}
