//! Where the names at the ends of lines go, so that none covers another.

/// Places for labels, each near its wanted one, in the same order and at least 1 apart. They lie
/// from 0 to `highest`, which must leave room for them all.
pub(crate) fn spread_labels(wanted: &[f64], highest: f64) -> Vec<f64> {
    let mut order = Vec::from_iter(0..wanted.len());
    order.sort_by(|&a, &b| wanted[a].total_cmp(&wanted[b]));

    // Labels that would touch form a cluster, which is centred on what its members want.
    let mut clusters: Vec<LabelCluster> = Vec::new();
    for &label in &order {
        let mut cluster = LabelCluster {
            len: 1.0,
            sum_of_wanted: wanted[label],
        };
        while let Some(below) =
            clusters.pop_if(|below| below.start(highest) + below.len > cluster.start(highest))
        {
            cluster.len += below.len;
            cluster.sum_of_wanted += below.sum_of_wanted;
        }
        clusters.push(cluster);
    }
    let places_of = |cluster: &LabelCluster| {
        let start = cluster.start(highest);
        (0..cluster.len as usize).map(move |index| start + index as f64)
    };
    let mut places = vec![0.0; wanted.len()];
    for (label, place) in order.into_iter().zip(clusters.iter().flat_map(places_of)) {
        places[label] = place;
    }
    places
}

/// A run of `len` labels that stand exactly 1 apart.
struct LabelCluster {
    len: f64,
    sum_of_wanted: f64,
}

impl LabelCluster {
    /// The place of the lowest label: the run centred on its wanted places, in 0 to `highest`.
    fn start(&self, highest: f64) -> f64 {
        let centred = self.sum_of_wanted / self.len - (self.len - 1.0) / 2.0;
        centred.min(highest - (self.len - 1.0)).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_labels_part_evenly_and_keep_their_order_and_their_limits() {
        assert_eq!(spread_labels(&[5.25, 1.0, 4.75], 9.0), [5.5, 1.0, 4.5]);
        assert_eq!(spread_labels(&[0.0, 0.1, 0.2], 9.0), [0.0, 1.0, 2.0]);
        assert_eq!(spread_labels(&[9.0, 8.9, 7.5], 9.0), [9.0, 8.0, 7.0]);
    }
}
