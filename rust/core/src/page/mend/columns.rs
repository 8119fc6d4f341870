//! Where columns end, by a vote of the rows above and below, as in tab-stop detection.

use super::params::PARAMS;
use super::sheet::Sheet;

/// The rows above and below one row.
pub struct Neighbours {
    /// The ends of the rows on each of the two sides, nearest first, less their overshoot.
    sides: [Vec<[f32; 2]>; 2],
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
                sides[usize::from(distance > 0.0)]
                    .push([other.reach[0] + overshoot, other.reach[1] - overshoot]);
            }
        }
        sides[0].reverse();
        Self { sides, height: row.height }
    }

    /// Whether a column ends at `s`. On each side the vote stops where it is highest, so that a heading
    /// across two columns does not hide their gutter.
    pub fn is_edge(&self, s: f32) -> bool {
        let vote = |&[start, end]: &[f32; 2]| match (start - s).max(s - end) {
            ..0.0 => -PARAMS.crossing_votes,
            distance => i32::from(distance < PARAMS.edge_range * self.height),
        };
        let highest = |side: &Vec<[f32; 2]>| {
            side.iter().map(vote).fold((0, 0), |(sum, best), vote| (sum + vote, best.max(sum + vote))).1
        };
        self.sides.iter().map(highest).sum::<i32>() >= PARAMS.edge_votes
    }

    /// Whether more than one row runs across `s`.
    pub fn cover(&self, s: f32) -> bool {
        self.sides.iter().flatten().filter(|[start, end]| (*start..*end).contains(&s)).nth(1).is_some()
    }
}
