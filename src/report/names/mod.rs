//! Rolls whose outcomes are names. Letter case does not tell two names apart.

mod legend;
mod list;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use legend::{Legend, Segment, segment_widths};
pub(crate) use list::NameList;

use super::any_answer::Statistic;
use super::{glyphs, numbers};
use crate::count;
use crate::distribution::bounds::Bounds;
use crate::distribution::{Chance, Distribution};
use crate::sheet::Roll;

const MAX_NAMES_IN_SUMMARY: usize = 6;
/// A longer name is cut in a line of statistics.
const MAX_WIDTH_IN_STATISTICS: usize = 30;

/// A computed roll of names. They have no order, and so no mean.
#[derive(Clone, Debug)]
pub(crate) struct NameAnswer {
    pub(crate) roll: Roll,
    /// The name of the field, if this answer is for one field of the roll's records.
    pub(crate) field: Option<String>,
    /// The distribution's values are indices into `names`.
    pub(crate) distribution: Distribution,
    /// The names in the order in which they are first written. Some may be impossible.
    pub(crate) names: Arc<[String]>,
    /// The base-10 logarithm of the chance of each name.
    pub(crate) heights: Vec<f64>,
    /// The index of each name, in lower case.
    indices: HashMap<String, usize>,
    likeliest: usize,
}

impl NameAnswer {
    pub(super) fn new(
        roll: Roll,
        field: Option<String>,
        distribution: Distribution,
        names: Arc<[String]>,
    ) -> Self {
        let height = |index: i64| {
            let chance = distribution.chance(index..=index);
            count::log10_ratio(&chance.ways, &chance.total)
        };
        Self {
            heights: (0..names.len() as i64).map(height).collect(),
            indices: names
                .iter()
                .map(|name| name.to_lowercase())
                .zip(0..)
                .collect(),
            likeliest: distribution.mode() as usize,
            roll,
            field,
            distribution,
            names,
        }
    }

    pub(super) fn for_equal_roll(&self, roll: &Roll) -> Self {
        Self {
            roll: roll.clone(),
            ..self.clone()
        }
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(&name.to_lowercase()).copied()
    }

    pub(crate) fn likeliest(&self) -> &str {
        &self.names[self.likeliest]
    }

    /// The chance of a name, which is 0 if the roll does not have it.
    pub(crate) fn chance(&self, name: &str) -> Chance {
        self.chance_in(&self.distribution, name)
    }

    /// The chance of a name in another distribution over these names, such as a tally of samples.
    pub(crate) fn chance_in(&self, distribution: &Distribution, name: &str) -> Chance {
        self.chance_of_any(distribution, &[name])
    }

    /// The chance of any of some different `names`, in a distribution over this answer's names.
    pub(crate) fn chance_of_any(
        &self,
        distribution: &Distribution,
        names: &[impl AsRef<str>],
    ) -> Chance {
        distribution.chance_among(self.values_of(names))
    }

    /// The value in the distribution of each of the `names` that the roll has.
    pub(crate) fn values_of(&self, names: &[impl AsRef<str>]) -> impl Iterator<Item = Bounds> {
        let indices = names.iter().filter_map(|name| self.index_of(name.as_ref()));
        indices.map(|index| Bounds::point(index as i64))
    }

    pub(super) fn statistics(&self) -> Vec<Statistic> {
        let likeliest = glyphs::truncate(self.likeliest(), MAX_WIDTH_IN_STATISTICS);
        let percent = numbers::percent(&self.chance(self.likeliest()));
        let outcome_count = self.distribution.table().len();
        vec![
            ("likeliest".to_owned(), format!("{likeliest} {percent}")),
            ("outcomes".to_owned(), outcome_count.to_string()),
        ]
    }

    /// The chance of each name, or of the likeliest few and of all the others.
    pub(super) fn summary(&self) -> Vec<Statistic> {
        let legend = Legend::new(&NameList::of([self]), MAX_NAMES_IN_SUMMARY - 1, None);
        let statistic = |segment: Segment| {
            let name = glyphs::truncate(&legend.labels[segment.entry], MAX_WIDTH_IN_STATISTICS);
            (name, numbers::percent(&segment.chance))
        };
        legend.segments(self).into_iter().map(statistic).collect()
    }
}
