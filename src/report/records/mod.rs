//! Rolls whose outcomes are records.

mod fields;
mod heat_map;
mod joint;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use fields::{FieldChoice, ShownFields, margins_of_field};
pub(crate) use heat_map::{HeatGrid, HeatMap, heat_of, shares_of_highest};
pub(crate) use joint::{ACROSS, FieldBounds, Joint, UP};

use super::AnyAnswer;
use super::any_answer::{Statistic, doubtful_chance};
use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::bounds::Bounds;
use crate::distribution::outcomes::{Coding, RecordList};
use crate::distribution::{Chance, Distribution, Outcome, Outcomes};
use crate::error::Result;
use crate::sheet::Roll;

/// The grids and heat maps of a report, by the indices of their rolls.
#[derive(Default)]
pub(crate) struct JointViews {
    pub(crate) grids: BTreeMap<usize, Joint>,
    pub(crate) heat_maps: BTreeMap<usize, HeatMap>,
}

/// A computed roll of records. They have no order, and so no mean, though a field may have one.
#[derive(Clone, Debug)]
pub(crate) struct RecordAnswer {
    pub(crate) roll: Roll,
    /// The distribution's values are indices into `records`.
    pub(crate) distribution: Distribution,
    pub(crate) records: Arc<RecordList>,
    /// Each field on its own (its marginal distribution), as numbers or names.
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
            let name = Some(field.name.clone());
            margins.push(AnyAnswer::of_field(roll.clone(), name, margin, budget)?);
        }
        Ok(Self {
            roll,
            distribution: outcomes.distribution.clone(),
            records,
            margins,
        })
    }

    pub(super) fn for_equal_roll(&self, roll: &Roll) -> Self {
        let margins = self.margins.iter();
        Self {
            roll: roll.clone(),
            margins: margins.map(|margin| margin.for_equal_roll(roll)).collect(),
            ..self.clone()
        }
    }

    pub(crate) fn field_name(&self, field: usize) -> &str {
        &self.records.fields[field].name
    }

    pub(crate) fn field_names(&self) -> impl Iterator<Item = &str> {
        self.records.fields.iter().map(|field| field.name.as_str())
    }

    /// The index of a field, whose name may be in any letter case.
    pub(crate) fn field_index(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.field_names()
            .position(|own| own.to_lowercase() == name)
    }

    pub(super) fn outcome(&self, value: i64) -> Outcome {
        Coding::Records(self.records.clone()).outcome(value)
    }

    /// The chance that each `wanted` field lies within its bounds. It takes a pass over the table.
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
        doubtful_chance(ways, &self.distribution)
    }

    /// The first statistic of each field, such as `mean damage` or `hit true`.
    pub(super) fn statistics(&self) -> Vec<Statistic> {
        let statistic = |(field, margin): (&str, &AnyAnswer)| {
            let (name, value) = margin.statistics().swap_remove(0);
            if margin.is_true_or_false() {
                (format!("{field} {name}"), value)
            } else {
                (format!("{name} {field}"), value)
            }
        };
        self.field_names()
            .zip(&self.margins)
            .map(statistic)
            .collect()
    }
}
