//! Finding the path by computing again, from the checkpoints, only the cells near it.
//!
//! The walk knows its cell and the score there. That makes a far narrower band than the first pass had.

use std::ops::Range;
use std::sync::Mutex;

use super::Error;
use super::band::Band;
use super::checkpoints::Checkpoints;
use super::end::End;
use super::grid::Grid;
use super::kernel::{Front, MAX_STEPS};
use super::options::Watch;
use super::pass::Pass;
use super::path::Walk;
use super::row::Row;
use super::strip::{Strip, StripBuffers};
use super::survey::trim;
use super::workspace::Kept;

pub(super) struct Traceback<'a, T: Kept> {
    pub grid: &'a Grid<'a, T>,
    pub buffers: &'a mut StripBuffers<T>,
    pub rows: [&'a mut Row<T>; 2],
    pub walk: Walk<'a>,
    /// The path up to the walk's cell scores at least this.
    pub score: i64,
}

impl<T: Kept> Traceback<'_, T> {
    /// Walks up to the first of the checkpoints.
    pub fn climb(&mut self, checkpoints: &[Row<T>], watch: &mut Watch) -> Result<(), Error> {
        let model = self.grid.model;
        for kept in checkpoints.iter().rev() {
            if self.walk.arrived() || kept.span.row >= self.walk.row {
                continue;
            }
            let band =
                Band::towards(model, End { score: self.score, row: self.walk.row, column: self.walk.column });
            let [top, bottom] = &mut self.rows;
            top.reset(kept.span, 0);
            top.append(kept);
            trim(top, model, &band);
            let rows = self.walk.row - top.span.row;
            if rows <= model.shape.rows() {
                self.cross_strip(watch)?;
            } else {
                let checkpoints = Mutex::new(Checkpoints::new(top, rows, self.walk.column - top.span.wall));
                // The last strip is left to `cross_strip`.
                let last = top.span.row + (rows - 1) / model.shape.rows() * model.shape.rows();
                let pass = Pass { grid: self.grid, band: &band, checkpoints: Some(&checkpoints), last };
                pass.run(self.buffers, [top, bottom], 1, watch)?;
                self.climb(&Checkpoints::into_rows(checkpoints), watch)?;
            }
        }
        Ok(())
    }

    fn cross_strip(&mut self, watch: &mut Watch) -> Result<(), Error> {
        let (model, [top, bottom]) = (self.grid.model, &mut self.rows);
        top.extend(model.row_edge(false), self.walk.column);
        let mut strip = Strip::new(self.grid, self.buffers, &top.span, self.walk.row, top.span.length);
        Recording::new(&mut strip, [top, bottom], &mut { End::BEST }, watch)?.walk(
            &mut strip,
            [top, bottom],
            &mut self.walk,
            watch,
        )?;
        if !self.walk.arrived() {
            // The path may cross the row inside an insertion, up to one opening below the cell's best.
            self.score = top.score_at(model, self.walk.column) - model.insert.opening;
        }
        Ok(())
    }
}

/// A strip that has been computed with flags for its last part only. For each part before, it has the
/// registers at the start, so memory stays small however wide the strip is.
pub(super) struct Recording<T: Kept> {
    fronts: Vec<Front<T>>,
}

impl<T: Kept> Recording<T> {
    /// Computes the whole strip.
    #[inline]
    pub fn new(
        strip: &mut Strip<T>,
        [top, bottom]: [&mut Row<T>; 2],
        end: &mut End,
        watch: &mut Watch,
    ) -> Result<Self, Error> {
        let mut recording = Self { fronts: Vec::new() };
        loop {
            let steps = recording.last_part(strip);
            watch.count(steps.len())?;
            if steps.end == strip.steps() {
                strip.advance(steps, top, bottom, true, end);
                return Ok(recording);
            }
            recording.fronts.push(strip.buffers.front.clone());
            strip.advance(steps, top, bottom, false, end);
        }
    }

    fn last_part(&self, strip: &Strip<T>) -> Range<usize> {
        let first = self.fronts.len() * MAX_STEPS;
        first..strip.steps().min(first + MAX_STEPS)
    }

    /// Takes `walk` up to the row `top`.
    #[inline]
    pub fn walk(
        mut self,
        strip: &mut Strip<T>,
        [top, bottom]: [&mut Row<T>; 2],
        walk: &mut Walk,
        watch: &mut Watch,
    ) -> Result<(), Error> {
        loop {
            walk.follow(&strip.flags(&self.last_part(strip)));
            match self.fronts.pop() {
                Some(front) if !walk.arrived() && walk.row > top.span.row => strip.buffers.front = front,
                _ => return Ok(()),
            }
            watch.count(MAX_STEPS)?;
            strip.advance(self.last_part(strip), top, bottom, true, &mut { End::BEST });
        }
    }
}
