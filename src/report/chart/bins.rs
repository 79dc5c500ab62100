//! Which sums each bar stands for, and how high it is.

use std::sync::Arc;

use crate::count;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::table_builder::Lattice;
use crate::report::{Answer, View};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bins {
    start: i64,
    /// The common divisor of the gaps between sums. A bar holds a whole number of these, or it would ripple.
    pub(crate) step: i64,
    pub(crate) sums_per_bar: i64,
    pub(crate) len: usize,
    /// Whether some outcomes lie outside.
    pub(crate) is_zoomed: bool,
}

impl Bins {
    /// At most `most` bars. With `bulk`, the tails are left out if they would crowd the rest, but
    /// never the outcome `including`.
    pub(crate) fn fit(
        answers: &[Arc<Answer>],
        most: usize,
        bulk: bool,
        including: Option<i64>,
    ) -> Self {
        let most = most.max(1) as i64;
        let lattices = answers
            .iter()
            .map(|answer| answer.distribution.table().lattice());
        let whole = lattices.reduce(Lattice::union).unwrap_or(Lattice {
            bounds: Bounds::point(0),
            step: 1,
        });
        let step = whole.step.max(1);
        let sums_in = |bounds: Bounds| (bounds.high - bounds.low) / step + 1;
        let is_endless = Answer::any_has_rest(answers);
        let wanted = answers
            .iter()
            .map(|answer| answer.bulk)
            .chain(including.map(Bounds::point));
        let shown = Bounds::hull_of(wanted)
            .filter(|_| bulk && (is_endless || sums_in(whole.bounds) > most))
            .unwrap_or(whole.bounds);

        let sums_per_bar = num_integer::div_ceil(sums_in(shown), most);
        let bars_for = |bounds| num_integer::div_ceil(sums_in(bounds), sums_per_bar);
        // Take in more of the tails while that leaves the bars as wide.
        let len = (most / (most / bars_for(shown))).min(bars_for(whole.bounds));
        let spare = len * sums_per_bar - sums_in(shown);
        let (room_below, room_above) = (
            (shown.low - whole.bounds.low) / step,
            (whole.bounds.high - shown.high) / step,
        );
        let overhang = (spare - room_below - room_above).max(0);
        let below = (spare / 2).max(spare - room_above).min(room_below) + overhang / 2;
        let is_zoomed = len * sums_per_bar < sums_in(whole.bounds);
        Self {
            start: shown.low - below * step,
            step,
            sums_per_bar,
            len: len as usize,
            is_zoomed,
        }
    }

    fn width(&self) -> i64 {
        self.step * self.sums_per_bar
    }

    pub(crate) fn sums(&self, bar: usize) -> Bounds {
        let low = self.start + bar as i64 * self.width();
        Bounds {
            low,
            high: low + self.width() - self.step,
        }
    }

    pub(crate) fn all_sums(&self) -> Bounds {
        self.sums(0).hull(self.sums(self.len - 1))
    }

    /// The sums whose chance a bar shows: in a cumulative view, all from its edge on.
    pub(crate) fn counted(&self, bar: usize, view: View) -> Bounds {
        match view {
            View::Exactly => self.sums(bar),
            View::AtLeast => Bounds {
                high: Bounds::ANY.high,
                ..self.sums(bar)
            },
            View::AtMost => Bounds {
                low: Bounds::ANY.low,
                ..self.sums(bar)
            },
        }
    }

    pub(crate) fn bar_of(&self, value: i64) -> Option<usize> {
        usize::try_from((value - self.start).div_euclid(self.width()))
            .ok()
            .filter(|&bar| bar < self.len)
    }

    /// Where a value lies, in bars from the left edge.
    pub(crate) fn position(&self, value: i64) -> f64 {
        ((value - self.start) as f64 + self.step as f64 / 2.0) / self.width() as f64
    }

    /// The round values that lie on the axis.
    pub(crate) fn multiples_of(&self, tick: i64) -> impl Iterator<Item = i64> + use<> {
        let Bounds { low, high } = self.all_sums();
        (num_integer::div_ceil(low, tick)..=high.div_euclid(tick))
            .map(move |multiple| multiple * tick)
    }

    /// The base-10 logarithm of each bar's chance: minus infinity if it is impossible. A bar of
    /// several sums has their mean, over those that `outcomes` can show.
    pub(crate) fn heights(
        &self,
        distribution: &Distribution,
        outcomes: &Distribution,
        view: View,
    ) -> Vec<f64> {
        let height = |bar| {
            let table = distribution.table();
            let sums = if view == View::Exactly {
                outcomes.table().indices(self.sums(bar)).len().max(1)
            } else {
                1
            };
            let ways = table.ways_in(table.indices(self.counted(bar, view)));
            count::log10_ratio(&ways, table.ways()) - (sums as f64).log10()
        };
        (0..self.len).map(height).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::answer;

    fn heights(roll: &str, most: usize, bulk: bool) -> Vec<f64> {
        let answers = [Arc::new(answer(roll))];
        let bins = Bins::fit(&answers, most, bulk, None);
        assert!(bins.len <= most && bins.all_sums().contains(answers[0].bulk));
        bins.heights(
            &answers[0].distribution,
            &answers[0].distribution,
            View::Exactly,
        )
    }

    #[test]
    fn binning_draws_no_cliff_and_no_ripple() {
        for (most, bulk) in (1..120).flat_map(|most| [(most, false), (most, true)]) {
            assert!(
                heights("d100", most, bulk)
                    .iter()
                    .all(|height| (height + 2.0).abs() < 1e-12)
            );
            let bell = heights("2*30d6", most, bulk);
            let peak = (0..bell.len())
                .max_by(|&a, &b| bell[a].total_cmp(&bell[b]))
                .unwrap();
            assert!(
                bell[..=peak].is_sorted() && bell[peak..].iter().rev().is_sorted(),
                "{most} bars"
            );
        }
    }
}
