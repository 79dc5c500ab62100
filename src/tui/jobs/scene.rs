//! The scene: all that has been computed for the rolls on the screen.

use std::sync::Arc;

use super::{NumberScene, RollSet};
use crate::distribution::{Distribution, ListedDice};
use crate::report::names::{NameAnswer, NameList};
use crate::report::records::{HeatMap, RecordAnswer};
use crate::report::{AnyAnswer, RollGroup, ShortNames};
use crate::sheet::Closeness;

/// What the screen needs to draw a batch. Cloning is cheap, however many rolls there are.
#[derive(Clone)]
pub struct Scene {
    pub(in crate::tui) roll_set: RollSet,
    pub(in crate::tui) answers: Arc<[AnyAnswer]>,
    pub(in crate::tui) names: Arc<ShortNames>,
    /// For each roll, how close it is to its `want`, if it has one.
    pub(in crate::tui) closeness: Arc<[Option<Closeness>]>,
    /// The live roll's answer, or the one field of its records that is shown.
    pub(in crate::tui) shown: AnyAnswer,
    pub(in crate::tui) chart: SceneChart,
    /// The step from a neighbouring sum, if that is all that was computed.
    pub(in crate::tui) step_note: Option<StepNote>,
}

/// What the chart and the panel draw: the live roll with its peers.
#[derive(Clone)]
pub(in crate::tui) enum SceneChart {
    Numbers(NumberScene),
    Names(NameScene),
    HeatMap(HeatMapScene),
    /// The live roll has no outcomes.
    Empty(Peers),
}

/// The live roll, and the others whose outcomes are of the same kind.
#[derive(Clone)]
pub(in crate::tui) struct Peers {
    /// The indices of the peers among all the rolls, ascending.
    pub(in crate::tui) roll_indices: Arc<[usize]>,
    pub(in crate::tui) names: Arc<ShortNames>,
    /// The index of the live roll among the peers.
    pub(in crate::tui) live_index: usize,
}

/// What has been computed for a chart of names.
#[derive(Clone)]
pub(in crate::tui) struct NameScene {
    pub(in crate::tui) peers: Peers,
    pub(in crate::tui) answers: Arc<[Arc<NameAnswer>]>,
    /// Whether each peer is a stacked bar. Otherwise the live roll is shown alone.
    pub(in crate::tui) is_stacked: bool,
    /// The outcomes of the rolls that are shown.
    pub(in crate::tui) list: Arc<NameList>,
    /// The names in `list`, in a form that stays distinct when it is shortened.
    pub(in crate::tui) labels: Arc<ShortNames>,
}

/// Two fields of the live roll's records. The peers cannot share the map.
#[derive(Clone)]
pub(in crate::tui) struct HeatMapScene {
    pub(in crate::tui) peers: Peers,
    pub(in crate::tui) answer: Arc<RecordAnswer>,
    pub(in crate::tui) map: Arc<HeatMap>,
}

/// How the rolls are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Arrangement {
    /// The rolls share one chart, a few at a time.
    Shared,
    Strips,
    /// The live roll, as if there were no others.
    Alone,
}

/// What the status line says about the step from the previous sum of dice to the current one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum StepNote {
    /// A die was added by convolution.
    Convolved,
    /// A die was removed by deconvolution.
    Deconvolved,
}

impl Scene {
    pub(in crate::tui) fn live(&self) -> &AnyAnswer {
        &self.answers[self.roll_set.live_index]
    }

    /// How close the peer at `peer_index` is to its `want`, if it has one.
    pub(in crate::tui) fn closeness_of_peer(&self, peer_index: usize) -> Option<&Closeness> {
        self.closeness[self.peers().roll_indices[peer_index]].as_ref()
    }

    pub(in crate::tui) fn numbers(&self) -> Option<&NumberScene> {
        match &self.chart {
            SceneChart::Numbers(scene) => Some(scene),
            _ => None,
        }
    }

    /// The live roll's answer, if it gives records of several fields.
    pub(in crate::tui) fn records_with_fields(&self) -> Option<&RecordAnswer> {
        let answer = self.live().as_records()?;
        (answer.margins.len() > 1).then_some(answer)
    }

    pub(in crate::tui) fn peers(&self) -> &Peers {
        match &self.chart {
            SceneChart::Numbers(scene) => &scene.peers,
            SceneChart::Names(scene) => &scene.peers,
            SceneChart::HeatMap(scene) => &scene.peers,
            SceneChart::Empty(peers) => peers,
        }
    }

    /// The live roll's dice, if it is only their sum.
    pub(in crate::tui) fn dice(&self) -> Option<&ListedDice> {
        self.numbers()?.dice()
    }

    /// The distribution that the chart shows of the live roll, from which throws are drawn.
    pub(in crate::tui) fn charted(&self) -> &Distribution {
        match &self.chart {
            SceneChart::HeatMap(scene) => &scene.map.joint.pairs,
            _ => self.shown.distribution(),
        }
    }

    /// The outcome of [`Self::charted`] that an outcome of the live roll counts as.
    pub(in crate::tui) fn charted_value(&self, value: i64) -> i64 {
        let Some(answer) = self.live().as_records() else {
            return value;
        };
        let record = answer.records.get(value);
        match (&self.chart, self.shown.field()) {
            (SceneChart::HeatMap(scene), _) => scene.map.joint.pair_of(record),
            (_, field) => field
                .and_then(|name| answer.field_index(name))
                .map_or(value, |it| record[it]),
        }
    }

    /// A key for [`Self::charted`]: scenes with equal keys have equal distributions.
    pub(in crate::tui) fn charted_key(&self) -> String {
        let text = self.live().roll().identity();
        match &self.chart {
            SceneChart::HeatMap(scene) => format!("{:?} {text}", scene.map.joint.fields),
            _ => format!("{:?} {text}", self.shown.field()),
        }
    }
}

impl Peers {
    /// The peers in `group`. `live_roll` is an index among all the rolls, and must be in `group`.
    pub(super) fn new<A>(group: &RollGroup<A>, live_roll: usize) -> Self {
        Self {
            roll_indices: group.roll_indices.clone(),
            names: group.names.clone(),
            live_index: group
                .roll_indices
                .partition_point(|&index| index < live_roll),
        }
    }

    pub(in crate::tui) fn len(&self) -> usize {
        self.roll_indices.len()
    }
}

impl NameScene {
    pub(super) fn new(group: RollGroup<NameAnswer>, live_roll: usize, is_alone: bool) -> Self {
        let peers = Peers::new(&group, live_roll);
        let is_stacked = peers.len() > 1 && !is_alone;
        let shown = if is_stacked {
            &group.answers[..]
        } else {
            &group.answers[peers.live_index..=peers.live_index]
        };
        let list = NameList::of(shown.iter().map(Arc::as_ref));
        Self {
            labels: Arc::new(ShortNames::from_texts(list.names().to_vec())),
            list: Arc::new(list),
            peers,
            answers: group.answers,
            is_stacked,
        }
    }

    pub(in crate::tui) fn live(&self) -> &NameAnswer {
        &self.answers[self.peers.live_index]
    }
}
