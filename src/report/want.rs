//! Wanted odds in words, and the places of their marks on a chart.

use super::numbers;
use crate::distribution::bounds::Bounds;
use crate::distribution::{Chance, Distribution};
use crate::sheet::{Closeness, Difference, Quantity};

/// The mark of a wanted figure, on the screen and in its legend.
pub(crate) const WANT_MARK: &str = "◇";
/// A gap below this is only the error of floats, or of an unresolved rest.
const NO_GAP: f64 = 1e-12;
/// A wanted figure is written with at most this many places.
const MAX_DECIMALS: f64 = 12.0;

/// A gap as in `4.17%`. Only a perfect fit reads `0%`.
pub(crate) fn gap_text(gap: f64) -> String {
    match gap {
        ..NO_GAP => "0%".to_owned(),
        ..0.00005 => "<0.01%".to_owned(),
        ..10.0 => numbers::float_text(100.0 * gap, 2) + "%",
        _ => format!("{:.1e}%", 100.0 * gap),
    }
}

/// A number to `decimals` places, or to two digits if it is small, without trailing zeros.
fn trimmed(number: f64, decimals: usize) -> String {
    let for_two_digits = (1.0 - number.abs().log10().floor()).clamp(0.0, MAX_DECIMALS);
    let decimals = decimals.max(for_two_digits as usize);
    let text = numbers::float_text(number, decimals);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl Difference {
    pub(crate) fn wanted_text(&self) -> String {
        match self.quantity {
            Quantity::Chance(..) => trimmed(100.0 * self.wanted, 2) + "%",
            Quantity::Mean | Quantity::Deviation => trimmed(self.wanted, 4),
        }
    }

    /// The figure that the roll has, with a chance written by `percent`.
    pub(crate) fn actual_text(&self, percent: fn(&Chance) -> String) -> String {
        match &self.quantity {
            Quantity::Chance(_, chance) => percent(chance),
            Quantity::Mean | Quantity::Deviation => numbers::float_text(self.actual, 2),
        }
    }

    /// A phrase such as `miss 27.8% (want 20%)`.
    pub(crate) fn describe(&self) -> String {
        let actual = self.actual_text(numbers::short_percent);
        // A label such as `..8` would run into the figure.
        let colon = if self.label.ends_with(char::is_alphabetic) {
            ""
        } else {
            ":"
        };
        format!(
            "{}{colon} {actual} (want {})",
            self.label,
            self.wanted_text()
        )
    }
}

impl Closeness {
    /// The chance that `values` would have if `roll` met its `want`, if that says anything of them.
    /// The values of one key keep their proportions, so marks that settle on the bars mean no gap.
    pub(crate) fn wanted_chance(&self, values: Bounds, roll: &Distribution) -> Option<f64> {
        let chance_in = |roll: &Distribution| roll.chance_within(values).estimate();
        if let Some(curve) = &self.curve {
            return Some(chance_in(curve));
        }
        let with_ranges = self.differences.iter().filter_map(|it| match &it.quantity {
            Quantity::Chance(ranges, _) => Some((it, ranges)),
            Quantity::Mean | Quantity::Deviation => None,
        });
        let holding = with_ranges.filter(|(_, ranges)| ranges.iter().any(|it| it.contains(values)));
        // Of nested keys, such as `10..` and `15..`, the innermost says the most.
        let (key, ranges) = holding.min_by(|(a, _), (b, _)| a.wanted.total_cmp(&b.wanted))?;
        if ranges[..] == [values] {
            return Some(key.wanted);
        }
        (key.actual > 0.0).then(|| chance_in(roll) * key.wanted / key.actual)
    }

    /// The wanted mean, and the wanted standard deviation.
    pub(crate) fn wanted_moments(&self) -> [Option<f64>; 2] {
        let mut moments = [None; 2];
        for difference in &self.differences {
            match difference.quantity {
                Quantity::Mean => moments[0] = Some(difference.wanted),
                Quantity::Deviation => moments[1] = Some(difference.wanted),
                Quantity::Chance(..) => {}
            }
        }
        moments
    }
}
