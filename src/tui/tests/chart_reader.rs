//! Reads a chart back from the characters on the screen, without the code that drew it.

use std::ops::Range;

use ratatui::style::Modifier;

use super::harness::Screen;

const EIGHTHS: &str = "▁▂▃▄▅▆▇█";

/// Heights are in rows above the foot of the bars.
pub(super) struct ChartPicture {
    /// The rows between the top border and the axis, from the bottom up.
    rows: Vec<Vec<char>>,
    /// The chart's cells, with the bars that lines cross made whole.
    blocks: Vec<Vec<char>>,
    /// The columns of the axis.
    columns: Range<usize>,
    /// Whether the title says that a bar holds more than one sum.
    pub(super) is_divided: bool,
    pub(super) sums_per_bar: f64,
    /// The height and the chance of each tick.
    pub(super) ticks: Vec<(f64, f64)>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Bar {
    pub(super) columns: Range<usize>,
    pub(super) height: f64,
}

impl ChartPicture {
    /// The chart is the first panel.
    pub(super) fn read(screen: &Screen) -> Self {
        let text = screen.text();
        let lines = Vec::from_iter(text.lines().skip_while(|line| !line.starts_with('╭')));
        let width = lines[0].chars().position(|glyph| glyph == '╮').unwrap();
        let top = text.lines().count() - lines.len();
        let mut rows = Vec::from_iter(
            lines[1..]
                .iter()
                .map(|line| Vec::from_iter(line.chars().take(width))),
        );
        let axis_row = rows.iter().position(|row| row.contains(&'─')).unwrap();
        let axis_start = rows[axis_row]
            .iter()
            .position(|glyph| "─┬▲◀".contains(*glyph))
            .unwrap();
        rows.truncate(axis_row);
        // A line within a bar is drawn reversed, on the bar's colour.
        let mut blocks = rows.clone();
        for (y, row) in blocks.iter_mut().enumerate() {
            for (x, glyph) in row.iter_mut().enumerate() {
                let cell = &screen.buffer()[(x as u16, (top + 1 + y) as u16)];
                if cell.modifier.contains(Modifier::REVERSED) {
                    *glyph = '█';
                }
            }
        }
        rows.reverse();

        let tick = |(height, row): (usize, &Vec<char>)| {
            let label = String::from_iter(&row[1..axis_start]);
            let percent: f64 = label.trim().strip_suffix("%_")?.parse().unwrap();
            Some((height as f64, percent / 100.0))
        };
        let title_words = Vec::from_iter(lines[0].split(' '));
        let sums_per_bar = title_words.windows(2).find(|pair| pair[1] == "sums");
        Self {
            ticks: rows.iter().enumerate().filter_map(tick).collect(),
            rows,
            blocks,
            columns: axis_start..width,
            is_divided: sums_per_bar.is_some(),
            sums_per_bar: sums_per_bar.map_or(1.0, |pair| pair[0].parse().unwrap()),
        }
    }

    /// How high a chance is, by the first two ticks.
    pub(super) fn height_of(&self, chance: f64) -> f64 {
        assert_eq!(self.ticks[0], (0.0, 0.0));
        chance * self.ticks[1].0 / self.ticks[1].1
    }

    /// The height of each column's blocks.
    pub(super) fn heights(&self) -> Vec<f64> {
        let eighths = |glyph: char| {
            EIGHTHS
                .chars()
                .position(|block| block == glyph)
                .map_or(0, |index| index + 1)
        };
        let height = |column: usize| {
            self.blocks
                .iter()
                .map(|row| eighths(row[column]))
                .sum::<usize>() as f64
                / 8.0
        };
        self.columns.clone().map(height).collect()
    }

    /// The column of the screen in which the chart's panel ends.
    pub(super) fn divider(&self) -> usize {
        self.columns.end
    }

    pub(super) fn peak(&self) -> f64 {
        self.heights().into_iter().fold(0.0, f64::max)
    }

    /// The columns from the first to the last whose height lies between these shares of the peak.
    pub(super) fn width_between(&self, low: f64, high: f64) -> f64 {
        let (heights, peak) = (self.heights(), self.peak());
        let is_between = |height: &f64| (low * peak..=high * peak).contains(height);
        let first = heights.iter().position(is_between);
        let last = heights.iter().rposition(is_between);
        first.zip(last).map_or(0, |(first, last)| last + 1 - first) as f64
    }

    /// The centre of mass of the bars, in columns from the left of the plot.
    pub(super) fn middle(&self) -> f64 {
        let heights = self.heights();
        let moments = heights
            .iter()
            .zip(0..)
            .map(|(height, x)| height * f64::from(x));
        moments.sum::<f64>() / heights.iter().sum::<f64>()
    }

    pub(super) fn is_mirrored(&self) -> bool {
        let heights = Vec::from_iter(self.bars().iter().map(|bar| bar.height));
        heights.iter().eq(heights.iter().rev())
    }

    /// Whether a gap parts the highest bar from the next.
    pub(super) fn has_gaps(&self) -> bool {
        let heights = self.heights();
        let highest = heights.iter().copied().fold(0.0, f64::max);
        let first = heights
            .iter()
            .position(|&height| height == highest)
            .unwrap();
        let after = heights[first..]
            .iter()
            .position(|&height| height != highest);
        let is_followed_by_bar =
            |gap: usize| heights[gap] == 0.0 && heights[gap..].iter().any(|&height| height > 0.0);
        after.is_some_and(|after| is_followed_by_bar(first + after))
    }

    /// Bars that touch are one column wide each.
    pub(super) fn bars(&self) -> Vec<Bar> {
        let heights = self.heights();
        let mut runs: Vec<Range<usize>> = Vec::new();
        for column in (0..heights.len()).filter(|&column| heights[column] > 0.0) {
            match runs.last_mut() {
                Some(run) if run.end == column => run.end += 1,
                _ => runs.push(column..column + 1),
            }
        }
        if let [only] = &runs[..] {
            runs = only.clone().map(|column| column..column + 1).collect();
        }
        let bar = |run: Range<usize>| {
            let height = heights[run.start];
            assert!(heights[run.clone()].iter().all(|&other| other == height));
            Bar {
                columns: self.columns.start + run.start..self.columns.start + run.end,
                height,
            }
        };
        runs.into_iter().map(bar).collect()
    }

    /// The middle of each braille dot: its column, in columns of the screen, and its height.
    pub(super) fn dots(&self) -> Vec<(f64, f64)> {
        // For each bit of the character, the dot's column, and its row from the top.
        const PLACES: [(u8, u8); 8] = [
            (0, 0),
            (0, 1),
            (0, 2),
            (1, 0),
            (1, 1),
            (1, 2),
            (0, 3),
            (1, 3),
        ];
        let mut dots = Vec::new();
        for (height, row) in self.rows.iter().enumerate() {
            for (column, &glyph) in row
                .iter()
                .enumerate()
                .filter(|(_, glyph)| ('⠁'..='⣿').contains(*glyph))
            {
                for (bit, (x, y)) in PLACES.into_iter().enumerate() {
                    if u32::from(glyph) >> bit & 1 == 1 {
                        let dot_column = column as f64 + (f64::from(x) + 0.5) / 2.0;
                        dots.push((dot_column, height as f64 + (3.5 - f64::from(y)) / 4.0));
                    }
                }
            }
        }
        dots
    }
}

impl Bar {
    pub(super) fn middle(&self) -> f64 {
        (self.columns.start + self.columns.end) as f64 / 2.0
    }
}
