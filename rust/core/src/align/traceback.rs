//! Checkpointed traceback: finds the path by recomputing, from the checkpoints, only the cells near it.
//!
//! The walk knows its cell and the score there, which gives a far narrower band than the first pass had.

use std::ops::Range;
use std::sync::Mutex;

use super::Error;
use super::band::Band;
use super::checkpoints::Checkpoints;
use super::end::End;
use super::kernel::{MAX_STEPS, Registers};
use super::matrix::Matrix;
use super::options::InterruptCheck;
use super::pass::Pass;
use super::path::Walk;
use super::row::MatrixRow;
use super::strip::{Strip, StripBuffers};
use super::trim::trim;
use super::workspace::HasWorkspace;

pub(super) struct Traceback<'a, T: HasWorkspace> {
    pub matrix: &'a Matrix<'a, T>,
    pub buffers: &'a mut StripBuffers<T>,
    pub rows: [&'a mut MatrixRow<T>; 2],
    pub walk: Walk<'a>,
    /// A lower bound on the score of the path up to the walk's cell.
    pub score: i64,
}

impl<T: HasWorkspace> Traceback<'_, T> {
    /// Walks up to the first of the checkpoints.
    pub fn trace_back(
        &mut self,
        checkpoints: &[MatrixRow<T>],
        interrupt: &mut InterruptCheck,
    ) -> Result<(), Error> {
        let setup = self.matrix.setup;
        for checkpoint in checkpoints.iter().rev() {
            if self.walk.arrived() || checkpoint.span.row >= self.walk.row {
                continue;
            }
            let band =
                Band::towards(setup, End { score: self.score, row: self.walk.row, column: self.walk.column });
            let [top, bottom] = &mut self.rows;
            top.reset(checkpoint.span, 0);
            top.append(checkpoint);
            trim(top, setup, &band);
            let rows = self.walk.row - top.span.row;
            if rows <= setup.layout.rows() {
                self.cross_strip(interrupt)?;
            } else {
                let checkpoints = Mutex::new(Checkpoints::new(top, rows, self.walk.column - top.span.wall));
                // The last strip is left to `cross_strip`.
                let last = top.span.row + (rows - 1) / setup.layout.rows() * setup.layout.rows();
                let pass = Pass { matrix: self.matrix, band: &band, checkpoints: Some(&checkpoints), last };
                pass.run(self.buffers, [top, bottom], 1, interrupt)?;
                self.trace_back(&Checkpoints::into_rows(checkpoints), interrupt)?;
            }
        }
        Ok(())
    }

    fn cross_strip(&mut self, interrupt: &mut InterruptCheck) -> Result<(), Error> {
        let (setup, [top, bottom]) = (self.matrix.setup, &mut self.rows);
        top.extend(setup.row_edge(false), self.walk.column);
        let mut strip = Strip::new(self.matrix, self.buffers, &top.span, self.walk.row, top.span.length);
        Recording::new(&mut strip, [top, bottom], &mut { End::BEST }, interrupt)?.walk(
            &mut strip,
            [top, bottom],
            &mut self.walk,
            interrupt,
        )?;
        if !self.walk.arrived() {
            // The path may cross the row inside an insertion, up to one opening below the cell's best.
            self.score = top.score_at(setup, self.walk.column) - setup.insert.opening;
        }
        Ok(())
    }
}

/// A strip that has been computed with flags for its last part only. For each earlier part, the registers at
/// the part's start are saved, so that memory stays small however wide the strip is.
pub(super) struct Recording<T: HasWorkspace> {
    saved: Vec<Registers<T>>,
}

impl<T: HasWorkspace> Recording<T> {
    /// Computes the whole strip.
    #[inline]
    pub fn new(
        strip: &mut Strip<T>,
        [top, bottom]: [&mut MatrixRow<T>; 2],
        end: &mut End,
        interrupt: &mut InterruptCheck,
    ) -> Result<Self, Error> {
        let mut recording = Self { saved: Vec::new() };
        loop {
            let steps = recording.last_part(strip);
            interrupt.count(steps.len())?;
            if steps.end == strip.steps() {
                strip.advance(steps, top, bottom, true, end);
                return Ok(recording);
            }
            recording.saved.push(strip.buffers.registers.clone());
            strip.advance(steps, top, bottom, false, end);
        }
    }

    fn last_part(&self, strip: &Strip<T>) -> Range<usize> {
        let first = self.saved.len() * MAX_STEPS;
        first..strip.steps().min(first + MAX_STEPS)
    }

    /// Takes `walk` up to the row `top`.
    #[inline]
    pub fn walk(
        mut self,
        strip: &mut Strip<T>,
        [top, bottom]: [&mut MatrixRow<T>; 2],
        walk: &mut Walk,
        interrupt: &mut InterruptCheck,
    ) -> Result<(), Error> {
        loop {
            walk.follow(&strip.flags(&self.last_part(strip)));
            match self.saved.pop() {
                Some(registers) if !walk.arrived() && walk.row > top.span.row => {
                    strip.buffers.registers = registers
                }
                _ => return Ok(()),
            }
            interrupt.count(MAX_STEPS)?;
            strip.advance(self.last_part(strip), top, bottom, true, &mut { End::BEST });
        }
    }
}
