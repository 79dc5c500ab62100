//! What has been computed for a chart of numbers.

use std::ops::Range;
use std::sync::Arc;

use super::{Arrangement, Peers};
use crate::distribution::ListedDice;
use crate::error::Result;
use crate::report::chart::Extent;
use crate::report::{Answer, Contest, RollGroup, ShortNames};
use crate::tui::panels::PanelAnalysis;

/// The live roll of numbers with its peers. Indices count among the peers. Cloning is cheap.
#[derive(Clone)]
pub(in crate::tui) struct NumberScene {
    pub(in crate::tui) peers: Peers,
    pub(in crate::tui) answers: Arc<[Arc<Answer>]>,
    /// The extent of all the peers. Finding it takes a pass over them, too slow for a frame.
    pub(in crate::tui) extent: Extent,
    /// Whether every compared roll is true or false.
    is_true_or_false: bool,
    pub(in crate::tui) arrangement: Arrangement,
    /// How many rolls a shared chart holds.
    max_rolls_on_chart: usize,
    /// `None` while the analysis is being computed.
    pub(in crate::tui) analysis: Option<Result<Arc<Analysis>>>,
}

/// What is computed about the live roll besides its distribution.
pub(in crate::tui) struct Analysis {
    /// The live roll's contests against the other rolls on its chart.
    pub(in crate::tui) contests: Vec<Contest>,
    /// The largest gap between the cumulative chances and those of the normal curve.
    pub(in crate::tui) normal_gap: Option<f64>,
    /// The analysis that the open panel asked for.
    pub(super) for_panel: Option<PanelAnalysis>,
}

impl NumberScene {
    /// What the chart's axis must hold: the compared rolls, and any `other` extent.
    pub(in crate::tui) fn chart_extent(&self, other: Option<Extent>) -> Extent {
        let of_rolls = Extent::of(self.compared_answers());
        let extent = other.into_iter().fold(of_rolls, Extent::union);
        extent.with_middle_of(self.live())
    }

    pub(super) fn new(
        group: RollGroup<Answer>,
        live_roll: usize,
        arrangement: Arrangement,
        max_rolls_on_chart: usize,
    ) -> Self {
        let mut scene = Self {
            peers: Peers::new(&group, live_roll),
            extent: Extent::of(&group.answers),
            is_true_or_false: false,
            answers: group.answers,
            arrangement,
            max_rolls_on_chart,
            analysis: None,
        };
        scene.is_true_or_false = scene
            .compared_answers()
            .iter()
            .all(|it| it.is_true_or_false());
        scene
    }

    pub(in crate::tui) fn live(&self) -> &Arc<Answer> {
        &self.answers[self.peers.live_index]
    }

    pub(in crate::tui) fn has_several_rolls(&self) -> bool {
        self.answers.len() > 1
    }

    pub(in crate::tui) fn names(&self) -> &ShortNames {
        &self.peers.names
    }

    /// The indices of the rolls that the chart and the table compare. They include the live one.
    pub(in crate::tui) fn compared(&self) -> Range<usize> {
        match self.arrangement {
            Arrangement::Shared => self.page(self.max_rolls_on_chart),
            Arrangement::Strips => 0..self.answers.len(),
            Arrangement::Alone => self.page(1),
        }
    }

    pub(in crate::tui) fn compared_answers(&self) -> &[Arc<Answer>] {
        &self.answers[self.compared()]
    }

    pub(in crate::tui) fn is_true_or_false(&self) -> bool {
        self.is_true_or_false
    }

    pub(in crate::tui) fn compares_rolls(&self) -> bool {
        self.compared().len() > 1
    }

    /// The open panel's analysis. `None` until a scene has one of this type.
    pub(in crate::tui) fn panel_analysis<T: Send + Sync + 'static>(&self) -> Option<Arc<T>> {
        self.analysis()?.for_panel.clone()?.downcast().ok()
    }

    /// The analysis, unless it is pending or has failed.
    fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()?.as_deref().ok()
    }

    pub(in crate::tui) fn contests(&self) -> &[Contest] {
        self.analysis().map_or(&[], |analysis| &analysis.contests)
    }

    pub(in crate::tui) fn normal_gap(&self) -> Option<f64> {
        self.analysis()?.normal_gap
    }

    /// The live roll's dice, if it is only the sum of one or more.
    pub(in crate::tui) fn dice(&self) -> Option<&ListedDice> {
        self.live().dice().filter(|dice| dice.count > 0)
    }

    /// The page of `size` peers that holds the live roll.
    fn page(&self, size: usize) -> Range<usize> {
        page_within(0..self.answers.len(), self.peers.live_index, size)
    }

    /// The page of `size` compared rolls that holds the live roll.
    pub(in crate::tui) fn page_of_compared(&self, size: usize) -> Range<usize> {
        page_within(self.compared(), self.peers.live_index, size)
    }
}

/// Splits `all` into pages of `size`, at least 1, and returns the page that holds `index`. The last
/// page overlaps the one before, so that it is full too.
pub(in crate::tui) fn page_within(all: Range<usize>, index: usize, size: usize) -> Range<usize> {
    let size = size.clamp(1, all.len());
    let start = all.start + (index - all.start) / size * size;
    let end = all.end.min(start + size);
    end - size..end
}
