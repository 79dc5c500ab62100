//! The bounds of a `match` that move together: in `..5` and `6..8`, the 5 and the 6.

use std::sync::Arc;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::{Literal, Part};

/// The indices of the parts at the low and the high end of a range. An end that is open or computed
/// has none, and a single value is both ends.
pub(in crate::notation) type RangeEnds = [Option<usize>; 2];

/// Links each high end to the low end that is one above it. A single value has a neighbour on both
/// sides, and so passes a move on.
pub(in crate::notation) fn link(ranges: &[RangeEnds], parts: &mut [Part]) {
    let literal = |index: usize| match &parts[index] {
        Part::Number(literal) => literal,
        Part::Dice { .. } => unreachable!("the end of a range rolls no dice"),
    };
    let lows = ranges.iter().filter_map(|[low, _]| *low);
    let low_at: FxHashMap<_, _> = lows.map(|low| (literal(low).value, low)).collect();
    let mut groups = UnionFind::new(parts.len());
    for high in ranges.iter().filter_map(|[_, high]| *high) {
        if let Some(&low) = low_at.get(&(literal(high).value + 1)) {
            groups.union(high, low);
        }
    }
    let mut ends = Vec::from_iter(ranges.iter().flatten().flatten().copied());
    ends.sort_by_key(|&end| (groups.find(end), end));
    ends.dedup();
    let linked = ends.chunk_by(|&a, &b| groups.equiv(a, b));
    let with_literals = |group: &[usize]| {
        let literals: Arc<[Literal]> = group.iter().map(|&end| literal(end).clone()).collect();
        (group.to_vec(), literals)
    };
    for (group, literals) in Vec::from_iter(linked.filter(|it| it.len() > 1).map(with_literals)) {
        for end in group {
            if let Part::Number(literal) = &mut parts[end] {
                literal.moves_with = Some(Arc::clone(&literals));
            }
        }
    }
}
