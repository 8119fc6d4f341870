//! A row of writing in the page's frame, where `s` runs rightwards along the rows and `t` down the page.

use super::Zone;
use super::params::PARAMS;
use crate::page::geometry::Point;

/// One end of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of a step along `s` towards this side.
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

#[derive(Debug, Clone)]
pub struct Row {
    /// The indices of its fragments, from the left. Empty once another row has taken them.
    pub lines: Vec<usize>,
    /// Where its fragments begin and end, by `Side`.
    pub ends: [f32; 2],
    /// The same with the writing that was found beside them.
    pub reach: [f32; 2],
    /// Points of the baseline, from the left. Never empty.
    pub baseline: Vec<Point>,
    /// The slope of the writing round it, which pages that are bent or written uphill do not share throughout.
    pub slope: f32,
    /// The usual top and bottom of its outline, from the baseline.
    pub band: (f32, f32),
    /// The line height that its lengths are measured in.
    pub height: f32,
    /// None if the row is to be left as it is.
    pub zone: Option<Zone>,
}

impl Row {
    pub fn length(&self) -> f32 {
        self.reach[1] - self.reach[0]
    }

    pub fn place_in_file(&self) -> Option<usize> {
        self.lines.iter().copied().min()
    }

    pub fn is_scrap(&self) -> bool {
        self.ends[1] - self.ends[0] < PARAMS.scrap * self.height
    }

    /// The length that two rows share along `s`; negative if there is a gap between them.
    pub fn overlap(&self, other: &Self) -> f32 {
        self.reach[1].min(other.reach[1]) - self.reach[0].max(other.reach[0])
    }

    /// The baseline's `t` near `s`: a mean, since a segmenter's baselines wobble and curl at their tips.
    pub fn level_at(&self, s: f32) -> f32 {
        /// The mean takes this many points on each side.
        const POINTS: usize = 2;
        let next = self.baseline.partition_point(|point| point[0] < s);
        let near = &self.baseline[next.saturating_sub(POINTS)..(next + POINTS).min(self.baseline.len())];
        near.iter().map(|point| point[1] + self.slope * (s - point[0])).sum::<f32>() / near.len() as f32
    }

    pub fn level(&self) -> f32 {
        self.level_at(self.ends[0].midpoint(self.ends[1]))
    }

    /// How far `other` lies below this row where the two are nearest along `s`.
    pub fn distance_to(&self, other: &Self) -> f32 {
        let s = self.reach[0].max(other.reach[0]).midpoint(self.reach[1].min(other.reach[1]));
        other.level_at(s) - self.level_at(s)
    }

    /// Takes the fragments of `other`, which lies on `side`.
    pub fn join(&mut self, other: Self, side: Side) {
        if !other.is_scrap() || self.is_scrap() {
            self.baseline.extend(&other.baseline);
            self.baseline.sort_by(|a, b| a[0].total_cmp(&b[0]));
        }
        if other.length() > self.length() {
            (self.band, self.height) = (other.band, other.height);
        }
        let at = if side == Side::Left { 0 } else { self.lines.len() };
        self.lines.splice(at..at, other.lines);
        self.ends[side as usize] = other.ends[side as usize];
        self.reach[side as usize] = other.reach[side as usize];
        self.zone =
            self.zone.zip(other.zone).map(|(own, other)| Zone { region: own.region.or(other.region), ..own });
    }
}
