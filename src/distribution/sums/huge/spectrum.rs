//! The characteristic function of a sum of dice at the frequencies of a window, and its inverse.
//!
//! The sum's function is that of one die, φ, to the power n. That multiplies any error in log φ by
//! n, so each step here keeps its error relative to log φ itself, which is tiny where it matters.
//!
//! In a window of N sums, p(x) = (1/N)·Σ φ(ωₖ)ⁿ·e^(−i·ωₖ·x), where ωₖ = 2πk/N. Only about 35 terms
//! matter, so adding them directly is quicker than a fast Fourier transform. A bound on the
//! rounding errors is subtracted from each probability, so that none is too high. About 2 × 10⁻¹⁴
//! of the probability is lost in all.

use std::f64::consts::{LN_2, TAU};

use super::window::Window;
use super::{NEGLIGIBLE_BITS, Summands};
use crate::budget::{Budget, Lease};
use crate::count::{Big, Fraction, RemEuclid, Signed};
use crate::error::Result;

/// Chances are summed this many at a time, so that few sines are needed.
const BLOCK_LEN: usize = 256;
/// The bound on rounding errors, in last bits of a term: for the term, and for each unit of its
/// logarithm. It is an estimate, which the tests check against exact sums.
const ERROR_OF_TERM: f64 = 8.0;
const ERROR_OF_LOGARITHM: f64 = 6.0;
const WORK_PER_SINE: f64 = 25.0;
/// The work for one face in the exact part of a phase, and for one term in one chance.
const WORK_PER_EXACT_TERM: f64 = 200.0;
const WORK_PER_PRODUCT: f64 = 0.7;

/// The part of the chances that goes through `turns` periods in the window.
struct Wave {
    turns: i64,
    log_amplitude: f64,
    /// The angle at the start of the window.
    phase: f64,
}

/// The waves that are not negligible, besides the constant one and without their mirror images.
pub(super) struct Spectrum {
    window: Window,
    waves: Vec<Wave>,
    /// The sums over the faces are less precise the more faces there are.
    face_count: usize,
    _lease: Lease,
}

impl Spectrum {
    /// Goes through all frequencies, since a die whose faces nearly have a stride has further peaks.
    pub(super) fn of(dice: &Summands, window: Window, budget: &Budget) -> Result<Self> {
        let count = dice.count as f64;
        // A wave is negligible where √(1 − |φ|²) is above this.
        let most_loss = (-libm::expm1(-2.0 * NEGLIGIBLE_BITS * LN_2 / count)).sqrt();
        // That root changes by at most this from one frequency to the next, so many can be skipped.
        let most_change = dice.deviation * TAU / window.len as f64;
        let work_per_frequency = dice.faces.len() as f64 * 2.0 * WORK_PER_SINE;
        budget.plan(work_per_frequency * (window.len / 2) as f64 / (1.0 + 1.0 / most_change))?;
        let likeliest = dice.faces.iter().max_by_key(|face| &face.ways);
        let anchor = likeliest.map_or(0, |face| face.position);

        let mut lease = budget.lease(0.0)?;
        let mut waves = Vec::new();
        let mut turns = 1;
        while turns <= window.len / 2 {
            budget.spend(work_per_frequency)?;
            let angles = Vec::from_iter(dice.faces.iter().map(|face| {
                angle_in_steps(
                    i128::from(face.position - anchor) * i128::from(turns),
                    window,
                )
            }));
            let [real, imaginary] = centred_function_less_one(dice, &angles, window);
            let loss_squared = -(real * (2.0 + real) + imaginary * imaginary);
            let loss = loss_squared.max(0.0).sqrt();
            if loss > most_loss {
                turns += 1 + ((loss - most_loss) / most_change) as i64;
                continue;
            }
            budget.spend(dice.faces.len() as f64 * WORK_PER_EXACT_TERM)?;
            lease.grow((2 * BLOCK_LEN * size_of::<f64>() + size_of::<Wave>()) as f64)?;
            let anchors = i128::from(anchor) * i128::from(dice.count) - i128::from(window.start);
            let anchors_angle = angle_in_steps(anchors * i128::from(turns), window);
            waves.push(Wave {
                turns,
                log_amplitude: count * libm::log1p(-loss_squared) / 2.0,
                phase: mean_phase(dice, &angles, anchors_angle, window)
                    + count * libm::atan2(imaginary, 1.0 + real),
            });
            turns += 1;
        }
        // Adding the small waves first keeps the rounding errors small.
        waves.sort_by(|a, b| a.log_amplitude.total_cmp(&b.log_amplitude));
        Ok(Self {
            window,
            waves,
            face_count: dice.faces.len(),
            _lease: lease,
        })
    }

    /// The chance of each position of the window, less a bound on its error. Some are negative.
    pub(super) fn least_chances(&self, budget: &Budget) -> Result<Vec<f64>> {
        let len = self.window.len as usize;
        let work_per_block =
            self.waves.len() as f64 * (2.0 * WORK_PER_SINE + WORK_PER_PRODUCT * BLOCK_LEN as f64);
        let work_per_wave = BLOCK_LEN as f64 * WORK_PER_SINE;
        let blocks = len.div_ceil(BLOCK_LEN) as f64;
        budget.plan(blocks * work_per_block + self.waves.len() as f64 * work_per_wave)?;
        let mut within_block = Vec::with_capacity(self.waves.len());
        for wave in &self.waves {
            budget.spend(work_per_wave)?;
            let offsets = (0..BLOCK_LEN).map(|offset| libm::sincos(self.angle_at(wave, offset)));
            within_block.push(offsets.unzip::<_, _, Vec<_>, Vec<_>>());
        }
        let error = self.error_bound();
        let mut chances = vec![0.0; len];
        for (start, block) in (0..).step_by(BLOCK_LEN).zip(chances.chunks_mut(BLOCK_LEN)) {
            budget.spend(work_per_block)?;
            for (wave, (sines, cosines)) in self.waves.iter().zip(&within_block) {
                let amplitude = 2.0 * libm::exp(wave.log_amplitude);
                let (sine, cosine) = libm::sincos(wave.phase - self.angle_at(wave, start));
                let (sine, cosine) = (amplitude * sine, amplitude * cosine);
                for ((sum, own_sine), own_cosine) in block.iter_mut().zip(sines).zip(cosines) {
                    *sum += cosine * own_cosine + sine * own_sine;
                }
            }
            for sum in block {
                *sum = (*sum + 1.0) / len as f64 - error;
            }
        }
        Ok(chances)
    }

    /// How far `wave` has turned at `offset` from the start of the window, between −π and π.
    fn angle_at(&self, wave: &Wave, offset: usize) -> f64 {
        let steps = angle_in_steps(i128::from(wave.turns) * offset as i128, self.window);
        steps as f64 * TAU / self.window.len as f64
    }

    /// A bound on the error of each chance: from rounding, from the waves that are left out, and
    /// from the chance outside the window, which wraps round into it.
    fn error_bound(&self) -> f64 {
        let of_logarithm = ERROR_OF_LOGARITHM + (self.face_count as f64).sqrt() / 2.0;
        let of_term = ERROR_OF_TERM + (self.waves.len() as f64).sqrt() / 2.0;
        let of_waves = self.waves.iter().map(|wave| {
            2.0 * libm::exp(wave.log_amplitude) * (of_term - of_logarithm * wave.log_amplitude)
        });
        let last_bits = of_term + of_waves.sum::<f64>();
        last_bits * f64::EPSILON / self.window.len as f64 + libm::exp2(1.0 - NEGLIGIBLE_BITS)
    }
}

/// The angle nearest to 0 that equals `steps`, where a full turn has a step for each position.
fn angle_in_steps(steps: i128, window: Window) -> i64 {
    let half_turn = window.len / 2;
    (steps + i128::from(half_turn)).rem_euclid(window.len.into()) as i64 - half_turn
}

/// The real and the imaginary part of E[e^(i·x)] − 1, where x is a face's angle less the mean angle.
/// Since the mean of x is 0, sin x can be replaced by the far smaller sin x − x.
fn centred_function_less_one(dice: &Summands, angles: &[i64], window: Window) -> [f64; 2] {
    let faces = || dice.faces.iter().map(|face| face.chance).zip(angles);
    let mean: f64 = faces().map(|(chance, &angle)| chance * angle as f64).sum();
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (chance, &angle) in faces() {
        let x = (angle as f64 - mean) * TAU / window.len as f64;
        let half_sine = libm::sin(x / 2.0);
        real -= 2.0 * chance * half_sine * half_sine;
        imaginary += chance * sine_less_angle(x);
    }
    [real, imaginary]
}

/// sin x − x. Near 0 the subtraction would cancel, so there it is the rest of the sine's series.
fn sine_less_angle(x: f64) -> f64 {
    if x.abs() > 1.0 {
        return libm::sin(x) - x;
    }
    let nested = (1..=9).rev().map(f64::from).fold(0.0, |later, order| {
        -x * x / (2.0 * order * (2.0 * order + 1.0)) * (1.0 + later)
    });
    x * nested
}

/// The mean of the sum of the dice's `angles`, plus `offset`, between −π and π. It runs to many
/// turns, of which only the fraction matters, so that is taken in whole numbers.
fn mean_phase(dice: &Summands, angles: &[i64], offset: i64, window: Window) -> f64 {
    let faces = dice.faces.iter().zip(angles);
    let of_one_die: Signed = faces
        .map(|(face, &angle)| Signed::from(angle) * &face.ways)
        .sum();
    let steps = of_one_die * dice.count + Signed::from(offset) * &dice.ways;
    let full_turn: Big = &dice.ways * window.len.unsigned_abs();
    let half_turn = Signed::from(&full_turn >> 1);
    let within_turn = (steps + &half_turn).rem_euclid(Signed::from(full_turn.clone()));
    TAU * Fraction::new(Signed::from(within_turn) - half_turn, full_turn).to_f64()
}
