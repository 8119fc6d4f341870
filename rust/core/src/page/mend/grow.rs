//! Grows each row at both ends, through the ink and the fragments that are level with it.

use std::ops::Range;

use super::columns::Neighbours;
use super::params::PARAMS;
use super::row::{Row, Side};
use super::sheet::Sheet;
use super::writing::Ray;
use crate::page::geometry::Frame;
use crate::page::ink::Image;

/// Mended rows show their column better, so the others are tried again, this many times at most.
const MOST_ROUNDS: usize = 4;
/// In line heights: no hole is longer than this.
const LONGEST_HOLE: f32 = 40.0;
/// In line heights: a line that is level with a row somewhere has its middle no further from the row's.
const SEARCH_RANGE: f32 = 2.5;

/// The nearest line beyond the end of a row.
struct Next {
    index: usize,
    /// From the row's end; negative if they overlap.
    distance: f32,
    /// It may belong to the row. Otherwise it is only in the way.
    is_fragment: bool,
}

/// One end of a row. Distances are measured outwards from the end of its last fragment.
struct End<'a> {
    sheet: &'a Sheet,
    index: usize,
    row: &'a Row,
    side: Side,
    neighbours: &'a Neighbours,
}

impl End<'_> {
    fn s(&self, distance: f32) -> f32 {
        self.row.ends[self.side as usize] + self.side.sign() * distance
    }

    fn distance(&self, s: f32) -> f32 {
        self.side.sign() * (s - self.s(0.0))
    }

    /// From the baseline to the middle of the letters.
    fn middle(&self) -> f32 {
        self.sheet.band.0.midpoint(self.sheet.band.1) * self.row.height
    }

    fn next(&self) -> Option<Next> {
        let row = self.row;
        let candidate = |(index, other): (usize, &Row)| {
            let [near, far] = [self.side.opposite(), self.side].map(|side| other.ends[side as usize]);
            let (distance, beyond) = (self.distance(near), self.distance(far));
            // A line that lies mostly over this one is a gloss or a second reading.
            if beyond <= 0.0 || -distance > beyond.max(row.height) || -distance > row.ends[1] - row.ends[0] {
                return None;
            }
            let below = row.distance_to(other);
            let is_level = below.abs() < PARAMS.level * row.height.max(other.height);
            let is_fragment = is_level && row.zone.zip(other.zone).is_some_and(|(a, b)| a.admits(b));
            let in_the_way = (other.band.0..other.band.1).contains(&(self.middle() - below))
                && (other.zone.is_none() || !other.is_scrap());
            (is_level || in_the_way).then_some(Next { index, distance, is_fragment })
        };
        let around = self.sheet.around(self.index, SEARCH_RANGE * self.sheet.height);
        around.filter_map(candidate).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Places between two distances, close enough together to meet any gutter.
    fn places(&self, between: Range<f32>) -> impl Iterator<Item = f32> {
        let step = PARAMS.overshoot * self.row.height;
        let count = ((between.end - between.start) / step) as usize + 1;
        (0..=count)
            .map(move |index| between.start + (between.end - between.start) * index as f32 / count as f32)
    }

    fn first_edge(&self, between: Range<f32>) -> Option<f32> {
        self.places(between).find(|&distance| self.neighbours.is_edge(self.s(distance)))
    }

    /// How far the row's writing goes, and whether it goes on into a line that begins at `limit`.
    fn follow_ink(&self, image: &Image, limit: f32) -> Option<(f32, bool)> {
        let height = self.row.height;
        let ends = [self.s(0.0), self.s(height)]
            .map(|s| self.sheet.frame.unproject([s, self.row.level_at(s) + self.middle()]));
        let ray = Ray { frame: Frame::new(&ends, self.side == Side::Left)?, height };
        // Most rows end where their line does, which a short look shows.
        let mut length = (PARAMS.smallest_hole + PARAMS.widest_space) * height;
        loop {
            let (stretches, is_ruled) = ray.writing(image, length.min(limit))?;
            let (mut reached, mut edge) = (0.0, None);
            let unseen = length.min(limit);
            for stretch in stretches.into_iter().chain((!is_ruled).then_some(unseen..unseen)) {
                let blank = stretch.start - reached;
                let is_gutter = blank > PARAMS.thinnest_gutter * height
                    && self.first_edge(reached..stretch.start).is_some();
                if blank > PARAMS.widest_space * height || is_gutter {
                    return Some((reached, false));
                }
                if !stretch.is_empty() {
                    edge = edge.or_else(|| self.first_edge(stretch.clone()));
                    reached = stretch.end.min(limit);
                }
                if let Some(end) =
                    edge.map(|edge| edge + PARAMS.overhang * height).filter(|&end| end < reached)
                {
                    return Some((end, false));
                }
            }
            if is_ruled || length >= limit {
                return Some((reached, !is_ruled));
            }
            length *= 3.0;
        }
    }

    /// The fragment that continues the row, or else how far its writing goes.
    fn continuation(&self, image: Option<&Image>) -> Result<usize, f32> {
        let (height, next) = (self.row.height, self.next());
        let next = next.filter(|next| next.distance < LONGEST_HOLE * height);
        let limit = next.as_ref().map_or(LONGEST_HOLE * height, |next| next.distance.max(0.0));
        let inked = image.and_then(|image| self.follow_ink(image, limit));
        let reached = inked.map_or(0.0, |(reached, _)| reached);
        let next = next.filter(|next| next.is_fragment).ok_or(reached)?;
        let is_unbroken = match inked {
            Some((_, goes_on)) => goes_on,
            None => {
                limit < PARAMS.widest_space * height
                    || self.places(0.0..limit).all(|distance| self.neighbours.cover(self.s(distance)))
            }
        };
        let overshoot = PARAMS.overshoot * height;
        let far_end = self.distance(self.sheet.rows[next.index].ends[self.side as usize]);
        let is_in_column = || {
            let edge = self.first_edge(next.distance.min(0.0) - overshoot..limit + overshoot);
            edge.is_none_or(|edge| inked.is_some() && far_end < edge + PARAMS.overhang * height)
        };
        if is_unbroken && is_in_column() { Ok(next.index) } else { Err(reached) }
    }
}

/// Whether a row lies between the lines, or on a longer row. The ink beside it is then not its own.
fn is_interlinear(sheet: &Sheet, index: usize) -> bool {
    let row = &sheet.rows[index];
    sheet.around(index, SEARCH_RANGE * sheet.height).any(|(_, other)| {
        other.length() > row.length()
            && row.overlap(other) > row.length() / 2.0
            && row.distance_to(other).abs() < (1.0 - PARAMS.level) * other.height
    })
}

/// Returns whether the row has changed.
fn grow_row(sheet: &mut Sheet, index: usize, image: Option<&Image>) -> bool {
    let (before, neighbours) = (sheet.rows[index].reach, Neighbours::of(sheet, index));
    for side in Side::BOTH {
        loop {
            let end = End { sheet, index, row: &sheet.rows[index], side, neighbours: &neighbours };
            match end.continuation(image) {
                Ok(next) => {
                    let fragment = sheet.rows[next].clone();
                    sheet.rows[next].lines.clear();
                    sheet.rows[index].join(fragment, side);
                }
                Err(reached) => {
                    let is_hole = reached > PARAMS.smallest_hole * end.row.height;
                    sheet.rows[index].reach[side as usize] = end.s(if is_hole { reached } else { 0.0 });
                    break;
                }
            }
        }
    }
    sheet.rows[index].reach != before
}

/// The longest rows go first, since they show best where their row runs.
pub fn grow(sheet: &mut Sheet, image: Option<&Image>) {
    let mut waiting: Vec<usize> = (0..sheet.rows.len()).collect();
    for _ in 0..MOST_ROUNDS {
        waiting.sort_by(|&a, &b| sheet.rows[b].length().total_cmp(&sheet.rows[a].length()));
        let mut is_stale = vec![false; sheet.rows.len()];
        for index in waiting {
            let row = &sheet.rows[index];
            if row.lines.is_empty() || row.zone.is_none() || is_interlinear(sheet, index) {
                continue;
            }
            is_stale[index] = false;
            if grow_row(sheet, index, image) {
                for (near, other) in sheet.around(index, PARAMS.vote_range * sheet.height) {
                    is_stale[near] |= other.overlap(&sheet.rows[index]) > -sheet.height;
                }
            }
        }
        waiting = (0..sheet.rows.len()).filter(|&index| is_stale[index]).collect();
    }
}
