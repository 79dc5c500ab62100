//! The chance of something, as a number of ways out of a total.

use crate::count::{Big, Count, Fraction};

/// A number of ways out of a total. See [`Distribution::chance`](super::Distribution::chance).
///
/// ```
/// use oddsmith::{Budget, Roll};
///
/// let chance = Roll::parse("d8!")?.distribution(&Budget::default())?.chance(10..);
/// assert!(chance.is_exact());
/// assert_eq!(chance.fraction().to_string(), "7/64");
/// assert_eq!(chance.to_f64(), 0.109375);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chance {
    pub(crate) ways: Big,
    /// Unresolved ways that may or may not count as well: the true count lies between `ways` and
    /// `ways + doubt`.
    pub(crate) doubt: Big,
    pub(crate) total: Big,
}

impl Chance {
    pub(crate) fn exactly(ways: Big, total: Big) -> Self {
        Self {
            ways,
            doubt: Big::ZERO,
            total,
        }
    }

    /// The ways, out of the distribution's total.
    pub fn ways(&self) -> Count {
        Count(self.ways.clone())
    }

    /// The ways divided by the total.
    pub fn fraction(&self) -> Fraction {
        Fraction::new(self.ways.clone(), self.total.clone())
    }

    /// The nearest float; 0 for a chance too small for one.
    pub fn to_f64(&self) -> f64 {
        self.fraction().to_f64()
    }

    /// Like [`Self::to_f64`], but faster, and correct only to about 15 digits.
    #[cfg(feature = "screen")]
    pub(crate) fn estimate(&self) -> f64 {
        crate::count::ratio_to_f64(&self.ways, &self.total)
    }

    /// False if the unresolved rest, which is less than 10⁻¹², could add to the chance.
    pub fn is_exact(&self) -> bool {
        self.doubt.is_zero()
    }
}
