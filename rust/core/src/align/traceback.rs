//! Finding the path by computing again, from the checkpoints, only the cells near it.
//!
//! The walk knows its cell and the score there. That makes a far narrower band than the first pass had.

use std::sync::{Mutex, PoisonError};

use super::Error;
use super::band::Band;
use super::checkpoints::Checkpoints;
use super::end::End;
use super::kernel::Lane;
use super::options::Watch;
use super::pass::Pass;
use super::path::Walk;
use super::row::Row;
use super::strip::{Grid, MAX_STEPS, Strip, StripBuffers};

pub(super) struct Traceback<'a, 'w, T: Lane> {
    pub grid: &'a Grid<'a, T>,
    pub buffers: &'a mut StripBuffers<T>,
    pub rows: [&'a mut Row<T>; 2],
    pub watch: &'a mut Watch<'w>,
    pub walk: Walk<'a>,
    /// The path up to the walk's cell scores at least this.
    pub score: i64,
}

impl<T: Lane> Traceback<'_, '_, T> {
    /// Walks up to the first of the checkpoints.
    pub fn climb(&mut self, checkpoints: Mutex<Checkpoints<T>>) -> Result<(), Error> {
        let model = self.grid.model;
        for kept in checkpoints
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .bottom_up()
        {
            if self.walk.arrived() || kept.span.row >= self.walk.row {
                continue;
            }
            let band = Band::towards(
                model,
                End {
                    score: self.score,
                    row: self.walk.row,
                    column: self.walk.column,
                },
            );
            let [top, bottom] = &mut self.rows;
            top.reset(kept.span, 0);
            top.append(&kept);
            top.trim(model, &band);
            let rows = self.walk.row - top.span.row;
            if rows <= model.shape.rows() {
                self.cross_strip()?;
            } else {
                let checkpoints = Mutex::new(Checkpoints::new(
                    top,
                    rows,
                    self.walk.column - top.span.wall,
                ));
                // The last strip is left to `cross_strip`.
                let last = top.span.row + (rows - 1) / model.shape.rows() * model.shape.rows();
                let pass = Pass {
                    grid: self.grid,
                    band: &band,
                    checkpoints: Some(&checkpoints),
                    last,
                };
                pass.run(self.buffers, [top, bottom], 1, self.watch)?;
                self.climb(checkpoints)?;
            }
        }
        Ok(())
    }

    fn cross_strip(&mut self) -> Result<(), Error> {
        let (model, [top, bottom]) = (self.grid.model, &mut self.rows);
        top.extend(model.row_edge(false), self.walk.column);
        let mut strip = Strip::new(
            self.grid,
            self.buffers,
            &top.span,
            self.walk.row,
            top.span.length,
        );
        // Flags are kept for one part at a time, and the registers at the start of each.
        let (steps, mut unused) = (
            strip.steps(),
            End {
                score: i64::MAX,
                ..End::NONE
            },
        );
        let part = |number: usize| number * MAX_STEPS..steps.min((number + 1) * MAX_STEPS);
        let mut fronts = Vec::new();
        while part(fronts.len()).end < steps {
            fronts.push(strip.buffers.front.clone());
            self.watch.count(MAX_STEPS)?;
            strip.advance(part(fronts.len() - 1), top, bottom, false, &mut unused);
        }
        loop {
            let steps = part(fronts.len());
            self.watch.count(steps.len())?;
            strip.advance(steps.clone(), top, bottom, true, &mut unused);
            self.walk.follow(&strip.flags(&steps));
            match fronts.pop() {
                Some(front) if !self.walk.arrived() && self.walk.row > top.span.row => {
                    strip.buffers.front = front
                }
                _ => break,
            }
        }
        if !self.walk.arrived() {
            // The path may cross the row inside an insertion, up to one opening below the cell's best.
            self.score = top.score_at(model, self.walk.column) - model.insert.opening;
        }
        Ok(())
    }
}
