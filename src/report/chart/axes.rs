//! Round-number ticks.

/// Keeps the highest bar clear of the frame.
const HEADROOM: f64 = 1.04;

/// 1, 2, 5, 10, 20, … times ten to the `exponent`, as a digit and a power of ten.
fn round_numbers(exponent: i32) -> impl Iterator<Item = (u64, i32)> {
    (exponent..).flat_map(|exponent| [1, 2, 5].map(|digit| (digit, exponent)))
}

fn value((digit, exponent): (u64, i32)) -> f64 {
    digit as f64 * 10f64.powi(exponent)
}

/// The least round whole number that is at least `least`.
pub(crate) fn round_step(least: f64) -> i64 {
    round_numbers(0)
        .take(54)
        .map(value)
        .find(|&step| step >= least)
        .unwrap_or(1e18) as i64
}

/// The vertical axis. Its ticks are a whole number of rows apart, so that none is misplaced.
pub(crate) struct Scale {
    is_logarithmic: bool,
    /// A share, or its logarithm.
    bottom: f64,
    per_row: f64,
    /// The rows from the bottom, and the label.
    pub(crate) ticks: Vec<(usize, String)>,
}

impl Scale {
    /// For bars whose heights are given as logarithms, in so many rows.
    pub(crate) fn fit(
        heights: impl Iterator<Item = f64> + Clone,
        rows: usize,
        is_logarithmic: bool,
    ) -> Self {
        let (heights, rows) = (heights.filter(|height| height.is_finite()), rows.max(1));
        let (least, most) = (
            heights.clone().fold(0.0, f64::min),
            heights.reduce(f64::max).unwrap_or(0.0).min(0.0),
        );
        if is_logarithmic {
            let top = most.ceil();
            let (step, apart) = tightest((top - least + 0.2).max(1.0), rows, 0);
            let tick = |index: usize| {
                (
                    rows - index * apart,
                    percent_label(1, (top - index as f64 * value(step)) as i32),
                )
            };
            let per_row = value(step) / apart as f64;
            return Self {
                is_logarithmic,
                bottom: top - per_row * rows as f64,
                per_row,
                ticks: (0..rows.div_ceil(apart)).map(tick).collect(),
            };
        }
        let most = (10f64.powf(most.max(-200.0)) * HEADROOM).min(1.0);
        let (step @ (digit, exponent), apart) = tightest(most, rows, most.log10() as i32 - 3);
        let ticks = (1..=rows / apart).filter(|&index| index as f64 * value(step) < 1.001);
        let ticks = ticks
            .map(|index| (index * apart, percent_label(digit * index as u64, exponent)))
            .collect();
        Self {
            is_logarithmic,
            bottom: 0.0,
            per_row: value(step) / apart as f64,
            ticks,
        }
    }

    /// How many rows high a bar is.
    pub(crate) fn rows(&self, height: f64) -> f64 {
        ((if self.is_logarithmic {
            height
        } else {
            10f64.powf(height)
        }) - self.bottom)
            / self.per_row
    }
}

/// The round step, and the rows between its ticks, that waste the least room above `span`.
fn tightest(span: f64, rows: usize, least_exponent: i32) -> ((u64, i32), usize) {
    let spacings = (rows / 7).max(2).min(rows)..=(rows / 2).min(8).max(rows / 4).max(rows.min(2));
    let fitting = |apart: usize| {
        let step = round_numbers(least_exponent)
            .find(|&step| value(step) * rows as f64 / apart as f64 >= span * (1.0 - 1e-9));
        step.map(|step| (step, apart))
    };
    let per_row = |&(step, apart): &((u64, i32), usize)| value(step) / apart as f64;
    spacings
        .filter_map(fitting)
        .min_by(|a, b| per_row(a).total_cmp(&per_row(b)))
        .unwrap_or(((1, 0), 1))
}

/// A share of `digits` times ten to the `exponent`.
fn percent_label(digits: u64, exponent: i32) -> String {
    match exponent + 2 {
        exponent @ 0.. => format!("{}%", digits * 10u64.pow(exponent.unsigned_abs())),
        exponent @ -3.. => format!(
            "{:.*}%",
            exponent.unsigned_abs() as usize,
            value((digits, exponent))
        ),
        exponent => format!("{digits}e{exponent}%"),
    }
}
