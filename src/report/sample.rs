//! Random results, with exactly the chances of the distribution.
//!
//! The generator is ChaCha20, keyed with the seed's eight bytes, least significant first, and then
//! zeros. Its 64-bit words are the binary digits of a number from 0 to 1, and the result is the
//! outcome whose interval of the cumulative chance holds that number. So a seed gives the same
//! results whatever denominator the counts have.

use rand::rngs::ChaCha20Rng;
use rand::{Rng, RngExt, SeedableRng};

use crate::count::Big;
use crate::distribution::{Distribution, FaceList};

/// A source of random rolls.
pub(crate) struct Sampler(ChaCha20Rng);

/// Lets a host seed a sampler from the operating system, with `rand::make_rng()`.
impl SeedableRng for Sampler {
    type Seed = [u8; 32];

    fn from_seed(key: Self::Seed) -> Self {
        Self(ChaCha20Rng::from_seed(key))
    }
}

impl Sampler {
    pub(crate) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self::from_seed(key)
    }

    /// One random outcome. A draw that falls in the unresolved rest is made again.
    pub(crate) fn roll(&mut self, distribution: &Distribution) -> i64 {
        loop {
            let index = index_at(distribution, || self.0.next_u64());
            if index < distribution.table().len() {
                return distribution.table().value(index);
            }
        }
    }

    /// One random face of a die.
    pub(crate) fn face(&mut self, faces: &FaceList) -> i64 {
        let mut side = self.0.random_range(0..faces.total());
        for range in faces.ranges() {
            let sides = u128::from(range.weight) * u128::from(range.len());
            if side < sides {
                return range.low + (side / u128::from(range.weight)) as i64;
            }
            side -= sides;
        }
        unreachable!("the ranges have all the sides")
    }
}

/// The index of the outcome for a number from 0 to 1, or the table's length if it falls in the
/// unresolved rest. It takes 64 binary digits at a time, until the later ones cannot matter.
fn index_at(distribution: &Distribution, mut digits: impl FnMut() -> u64) -> usize {
    let cumulative = distribution.table().cumulative();
    let total = distribution.total_ways();
    // The digits so far, as a whole number of `bits` bits, times the total.
    let mut scaled = Big::ZERO;
    let mut bits = 0;
    loop {
        scaled = (scaled << 64) + total * digits();
        bits += 64;
        // Counting the ways from 0, the later digits can choose any from the first to the last.
        let first_way = &scaled >> bits;
        let last_way = (&scaled + total - 1u8) >> bits;
        let index = cumulative.first_reaching(&(first_way + 1u8));
        if index == cumulative.len() || last_way < cumulative.between(0, index + 1) {
            return index;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::answer;

    #[test]
    fn each_outcome_gets_just_its_share_of_the_unit_interval() {
        let distribution = answer("3d4").distribution;
        let mut ways = [0; 10];
        for sixty_fourth in 0..64 {
            let first = sixty_fourth << 58;
            let last = first | u64::MAX >> 6;
            assert_eq!(
                index_at(&distribution, || first),
                index_at(&distribution, || last)
            );
            ways[index_at(&distribution, || first)] += 1;
        }
        assert_eq!(ways, [1, 3, 6, 10, 12, 12, 10, 6, 3, 1]);
    }

    #[test]
    fn a_number_on_a_boundary_takes_more_digits() {
        let distribution = answer("d3").distribution;
        let third = u64::MAX / 3;
        for (last, index) in [(third - 1, 0), (third + 1, 1)] {
            let mut digits = [third, third, last].into_iter();
            assert_eq!(index_at(&distribution, || digits.next().unwrap()), index);
        }
    }

    /// The first words of ChaCha20 under the zero key are 0x903df1a0ade0b876 and
    /// 0x28bd8653e56a5d40 (RFC 8439, A.1).
    #[test]
    fn a_seed_follows_the_published_key_stream() {
        let distribution = answer("d{0..65535}").distribution;
        let mut sampler = Sampler::new(0);
        assert_eq!(
            [sampler.roll(&distribution), sampler.roll(&distribution)],
            [0x903d, 0x28bd]
        );
    }
}
