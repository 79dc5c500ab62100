//! Stacked bars: which names get a segment of their own, and how wide each segment is.

use super::{NameAnswer, NameList};
use crate::count;
use crate::distribution::Chance;
use crate::distribution::bounds::Bounds;
use crate::report::any_answer::doubtful_chance;
use crate::report::chart::COLOUR_COUNT;
use crate::report::numbers;

/// Names are taken to be listed from the worst to the best, unless only the last has such a word.
const BAD_WORDS: [&str; 16] = [
    "bad", "botch", "bust", "dead", "death", "defeat", "disaster", "fail", "failed", "failure",
    "fumble", "lose", "loss", "lost", "miss", "no",
];

pub(crate) struct Legend {
    /// The names in their order. The last may stand for all that have no entry of their own.
    pub(crate) labels: Vec<String>,
    /// How many of the labels are names.
    name_count: usize,
}

/// A part of a stacked bar. Its chance is above zero.
pub(crate) struct Segment {
    /// An index into the labels.
    pub(crate) entry: usize,
    pub(crate) chance: Chance,
}

impl Legend {
    /// A legend of the `max_names` likeliest names, with one more entry for the others. The name at
    /// the index `including` always has its own entry.
    pub(crate) fn new(list: &NameList, max_names: usize, including: Option<usize>) -> Self {
        let names = list.names();
        let mut kept = Vec::from_iter(0..names.len());
        if names.len() > max_names + 1 {
            let priority = |index: usize| {
                if Some(index) == including {
                    f64::INFINITY
                } else {
                    list.peaks[index]
                }
            };
            kept.sort_by(|&a, &b| priority(b).total_cmp(&priority(a)));
            kept.truncate(max_names);
            kept.sort_unstable();
        }
        let mut labels = Vec::from_iter(kept.iter().map(|&index| names[index].clone()));
        if kept.len() < names.len() {
            labels.push(format!("{} others", names.len() - kept.len()));
        }
        Self {
            labels,
            name_count: kept.len(),
        }
    }

    /// The entry of a name, as the list spells it.
    pub(crate) fn entry_of(&self, name: &str) -> Option<usize> {
        self.labels[..self.name_count]
            .iter()
            .position(|label| label == name)
    }

    /// The place of an entry on the scale of [`COLOUR_COUNT`] colours that runs from bad to good.
    /// The names are spread over it in their order. `None` for an entry that is to be grey.
    pub(crate) fn place_on_scale(&self, entry: usize) -> Option<usize> {
        let names = &self.labels[..self.name_count.min(COLOUR_COUNT)];
        let last = names.len().checked_sub(1).filter(|&last| entry <= last)?;
        let starts_with_best = sounds_bad(&names[last]) && !sounds_bad(&names[0]);
        let steps_from_best = if starts_with_best {
            entry
        } else {
            last - entry
        };
        let distance = steps_from_best as f64 / last.max(1) as f64 * (COLOUR_COUNT - 1) as f64;
        Some(COLOUR_COUNT - 1 - distance.round() as usize)
    }

    /// The texts that a segment may have inside it, the longest first.
    pub(crate) fn captions(&self, segment: &Segment) -> [String; 2] {
        let percent = numbers::short_percent(&segment.chance);
        [format!("{} {percent}", self.labels[segment.entry]), percent]
    }

    /// The segments of a roll's bar, from left to right.
    pub(crate) fn segments(&self, answer: &NameAnswer) -> Vec<Segment> {
        let names = self.labels[..self.name_count].iter();
        let mut chances = Vec::from_iter(names.map(|name| answer.chance(name)));
        if self.name_count < self.labels.len() {
            let mut other_ways = answer.distribution.table().ways().clone();
            for name in &self.labels[..self.name_count] {
                other_ways -= resolved_ways(answer, name);
            }
            chances.push(doubtful_chance(other_ways, &answer.distribution));
        }
        let segments = chances
            .into_iter()
            .enumerate()
            .map(|(entry, chance)| Segment { entry, chance });
        segments
            .filter(|segment| !segment.chance.ways.is_zero())
            .collect()
    }
}

fn sounds_bad(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|it: char| !it.is_alphabetic());
    words.any(|word| BAD_WORDS.contains(&word))
}

/// A name's ways without the unresolved rest, which its chance includes if that is sure to count.
fn resolved_ways(answer: &NameAnswer, name: &str) -> count::Big {
    let table = answer.distribution.table();
    let indices = answer
        .index_of(name)
        .map_or(0..0, |index| table.indices(Bounds::point(index as i64)));
    table.ways_in(indices)
}

/// The width of each segment in a bar of `width` columns, with each edge rounded to the nearest
/// column. Every segment is at least 1 wide, if there is room for that.
pub(crate) fn segment_widths(segments: &[Segment], width: usize) -> Vec<usize> {
    let least = usize::from(segments.len() <= width);
    let mut widths = Vec::new();
    let mut share_so_far = 0.0;
    let mut left = 0;
    for (index, Segment { chance, .. }) in segments.iter().enumerate() {
        share_so_far += chance.estimate();
        let room_for_later = least * (segments.len() - 1 - index);
        let nearest = (share_so_far * width as f64).round() as usize;
        let right = nearest.clamp(left + least, width - room_for_later);
        widths.push(right - left);
        left = right;
    }
    widths
}
