//! Where columns end, by a vote of the rows above and below, as in tab-stop detection.

use std::ops::Range;

use super::params::PARAMS;
use super::sheet::Sheet;

struct Neighbour {
    /// Where its writing surely is.
    written: Range<f32>,
    /// Where its fragments end. An end that was found in the ink has no vote, since votes have decided it.
    ends: [f32; 2],
}

/// The rows above and below one row.
pub struct Neighbours {
    /// Those above and those below, nearest first.
    sides: [Vec<Neighbour>; 2],
    height: f32,
}

impl Neighbours {
    pub fn of(sheet: &Sheet, index: usize) -> Self {
        let row = &sheet.rows[index];
        let overshoot = PARAMS.overshoot * row.height;
        let mut sides = [Vec::new(), Vec::new()];
        for (_, other) in sheet.around(index, PARAMS.vote_range * sheet.height) {
            let distance = row.distance_to(other);
            if distance.abs() > PARAMS.level * row.height && other.length() > row.height {
                let written = other.reach[0] + overshoot..other.reach[1] - overshoot;
                sides[usize::from(distance > 0.0)].push(Neighbour { written, ends: other.ends });
            }
        }
        sides[0].reverse();
        Self { sides, height: row.height }
    }

    /// The votes that a column ends at `s`. On each side the vote stops where it is highest, so that a heading
    /// across two columns does not hide their gutter.
    pub fn votes(&self, s: f32) -> i32 {
        let vote = |row: &Neighbour| match row.written.contains(&s) {
            true => -PARAMS.crossing_votes,
            false => i32::from(row.ends.iter().any(|end| (end - s).abs() < PARAMS.edge_range * self.height)),
        };
        let highest = |side: &Vec<Neighbour>| {
            side.iter().map(vote).fold((0, 0), |(sum, best), vote| (sum + vote, best.max(sum + vote))).1
        };
        self.sides.iter().map(highest).sum()
    }

    /// Whether rows both end and begin near `s`, as at a gutter and not at a margin.
    pub fn flank(&self, s: f32) -> bool {
        let beside = || self.sides.iter().flatten().filter(|row| !row.written.contains(&s));
        let is_near = |end: f32| (end - s).abs() < PARAMS.edge_range * self.height;
        [0, 1].iter().all(|&side| beside().any(|row| is_near(row.ends[side])))
    }

    /// Whether more than one row runs across `s`.
    pub fn cover(&self, s: f32) -> bool {
        self.sides.iter().flatten().filter(|row| row.written.contains(&s)).nth(1).is_some()
    }
}
