//! A line's own coordinates: `s` runs along the baseline in reading direction, `t` across it.

pub type Point = [f32; 2];

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

/// The value below which `share` of the values lie. Reorders `values`.
pub fn quantile(values: &mut [f32], share: f32) -> Option<f32> {
    let rank = ((values.len() as f32 * share) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(&mut values.into_iter().collect::<Vec<_>>(), 0.5)
}

pub fn extent(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    values.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), v| (low.min(v), high.max(v)))
}

/// The extent of some points along each axis.
pub fn extents(points: &[Point]) -> [(f32, f32); 2] {
    [0, 1].map(|axis| extent(points.iter().map(|point| point[axis])))
}

pub fn corners([left, top, right, bottom]: [f32; 4]) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// The page turned so that the baseline's chord is level, then sheared so that the baseline is.
/// Unlike true normals, this never folds over, so a simple polygon stays simple on the way back.
#[derive(Debug, Clone)]
pub struct Frame {
    origin: Point,
    along: Point,
    /// Towards the next line: down, or left for a column.
    pub across: Point,
    /// The baseline's distance from its chord, by `s`.
    bend: Vec<Point>,
}

impl Frame {
    /// A frame whose `s` runs rightwards or downwards (the opposite if `backwards`), whichever way the
    /// baseline was drawn. None if the baseline has no length.
    pub fn new(baseline: &[Point], backwards: bool) -> Option<Self> {
        let (first, last) = (baseline.first()?, baseline.last()?);
        let chord = [last[0] - first[0], last[1] - first[1]];
        let length = chord[0].hypot(chord[1]);
        if length < 1.0 || !length.is_finite() {
            return None;
        }
        let sign = if chord[0].abs() >= chord[1].abs() { chord[0].signum() } else { chord[1].signum() };
        let forward = chord.map(|c| c * sign / length);
        let along = if backwards { forward.map(|c| -c) } else { forward };
        let mut frame = Self { origin: *first, along, across: [-forward[1], forward[0]], bend: Vec::new() };
        let mut bend: Vec<Point> = baseline.iter().map(|&point| frame.project(point)).collect();
        bend.sort_by(|a, b| a[0].total_cmp(&b[0]));
        frame.bend = bend;
        Some(frame)
    }

    /// The frame without the baseline's bends.
    pub fn straight(&self) -> Self {
        Self { bend: Vec::new(), ..*self }
    }

    pub fn is_backwards(&self) -> bool {
        self.along != [self.across[1], -self.across[0]]
    }

    pub fn is_vertical(&self) -> bool {
        self.along[1].abs() > self.along[0].abs()
    }

    fn bend_at(&self, s: f32) -> f32 {
        let next = self.bend.partition_point(|point| point[0] < s);
        match (self.bend.get(next.wrapping_sub(1)), self.bend.get(next)) {
            (Some(a), Some(b)) => a[1] + (b[1] - a[1]) * (s - a[0]) / (b[0] - a[0]),
            (Some(end), None) | (None, Some(end)) => end[1],
            (None, None) => 0.0,
        }
    }

    pub fn project(&self, point: Point) -> Point {
        let relative = [point[0] - self.origin[0], point[1] - self.origin[1]];
        let s = dot(relative, self.along);
        [s, dot(relative, self.across) - self.bend_at(s)]
    }

    pub fn unproject(&self, [s, t]: Point) -> Point {
        let t = t + self.bend_at(s);
        [0, 1].map(|axis| self.origin[axis] + s * self.along[axis] + t * self.across[axis])
    }
}

/// The top and bottom of an outline in a line's frame, sampled at even steps of `s`.
#[derive(Debug, Clone)]
pub struct Envelope {
    pub start: f32,
    pub end: f32,
    step: f32,
    spans: Vec<(f32, f32)>,
}

impl Envelope {
    /// Samples per line height: fine enough to follow single ascenders.
    const DETAIL: f32 = 16.0;
    /// Bounds the work for outlines of absurd length.
    const MOST_SAMPLES: f32 = 200_000.0;

    /// None if the outline has no area.
    pub fn new(outline: &[Point]) -> Option<Self> {
        let [(start, end), (top, bottom)] = extents(outline);
        if !(end - start >= 1.0 && bottom - top >= 1.0 && (end - start + bottom - top).is_finite()) {
            return None;
        }
        let step = ((bottom - top) / Self::DETAIL).max((end - start) / Self::MOST_SAMPLES).max(1.0);
        let mut spans = vec![(f32::INFINITY, f32::NEG_INFINITY); ((end - start) / step) as usize + 1];
        let last = spans.len() - 1;
        for (index, &a) in outline.iter().enumerate() {
            let b = outline[(index + 1) % outline.len()];
            let (a, b) = if a[0] <= b[0] { (a, b) } else { (b, a) };
            let [from, to] = [a, b].map(|point| (((point[0] - start) / step) as usize).min(last));
            for (column, span) in spans.iter_mut().enumerate().take(to + 1).skip(from) {
                let share = (start + (column as f32 + 0.5) * step - a[0]) / (b[0] - a[0]).max(1e-3);
                let t = a[1] + (b[1] - a[1]) * share.clamp(0.0, 1.0);
                *span = (span.0.min(t), span.1.max(t));
            }
        }
        Some(Self { start, end, step, spans })
    }

    fn column(&self, s: f32) -> usize {
        (((s - self.start) / self.step) as usize).min(self.spans.len() - 1)
    }

    /// Top and bottom at `s`. Beyond the ends, those of the ends.
    pub fn at(&self, s: f32) -> (f32, f32) {
        self.spans[self.column(s)]
    }

    /// Narrows the envelope between `from` and `to` to lie between `top` and `bottom`.
    pub fn narrow(&mut self, from: f32, to: f32, top: f32, bottom: f32) {
        let columns = self.column(from)..=self.column(to.max(from));
        for span in &mut self.spans[columns] {
            if span.0.max(top) < span.1.min(bottom) {
                *span = (span.0.max(top), span.1.min(bottom));
            }
        }
    }

    /// The highest top and the lowest bottom.
    pub fn extremes(&self) -> (f32, f32) {
        extent(self.spans.iter().flat_map(|span| [span.0, span.1]))
    }

    /// The median top and bottom.
    pub fn typical(&self) -> (f32, f32) {
        let sample = || self.spans.iter().step_by(self.spans.len() / 64 + 1);
        let top = median(sample().map(|span| span.0)).unwrap_or(0.0);
        (top, median(sample().map(|span| span.1)).unwrap_or(0.0).max(top + 2.0))
    }
}
