//! Speculative parallel traceback, for long texts.
//!
//! Each further thread guesses where the path crosses one of the checkpoints, and traces a section back from
//! there. If the real walk arrives at that very cell, it would go on in just the same way, and so takes over
//! the section. If not, the real walk traces the section itself.

use std::cmp::Reverse;

use fearless_simd::Fallback;

use super::Error;
use super::agreement::{common_end, common_start};
use super::band::Band;
use super::end::End;
use super::lane::Lane;
use super::matrix::Matrix;
use super::options::InterruptCheck;
use super::path::Walk;
use super::row::MatrixRow;
use super::thread_pool::Pool;
use super::traceback::Traceback;
use super::workspace::{HasWorkspace, with_workspace};

/// The fewest rows of a section. Fewer are traced in about the time that it takes to wake a thread.
const MIN_ROWS: usize = 20_000;

/// How many checkpoints are tried as the start of a section. The surest is taken.
const CANDIDATES: usize = 4;

impl<T: HasWorkspace> Traceback<'_, T> {
    /// [`Traceback::trace_back`] on several threads. `checkpoints` must come from a pass over `band`.
    pub fn trace_back_in_parallel(
        &mut self,
        checkpoints: &[MatrixRow<T>],
        band: &Band,
        threads: usize,
        interrupt: &mut InterruptCheck,
    ) -> Result<(), Error> {
        let matrix = self.matrix;
        let checkpoints =
            &checkpoints[..checkpoints.partition_point(|checkpoint| checkpoint.span.row < self.walk.row)];
        let sections = threads.min(self.walk.row / MIN_ROWS).min(checkpoints.len() / (2 * CANDIDATES));
        let Some(pool) = Pool::acquire(sections.saturating_sub(1)) else {
            return self.trace_back(checkpoints, interrupt);
        };

        let starts = section_starts(matrix, band, checkpoints, self.walk.row, sections);
        let top_of = |section: usize| starts.get(section).map_or(0, |start| start.0);
        let section = |number: usize| &checkpoints[top_of(number + 1)..top_of(number)];

        let mut own = Some(&mut *self);
        let mut walked =
            pool.run((0..=starts.len()).map(|job| (job, own.take())), interrupt, |(job, own), interrupt| {
                match own {
                    Some(own) => own.trace_back(&checkpoints[top_of(0)..], interrupt).map(|()| None),
                    None => with_workspace(|workspace| {
                        let start = starts[job - 1].1;
                        let walk = Walk::new(
                            matrix.transcript,
                            matrix.ocr,
                            matrix.setup.mode,
                            start,
                            &mut workspace.cigar,
                        );
                        let mut other = Traceback {
                            matrix,
                            buffers: &mut workspace.strip,
                            rows: [&mut workspace.top, &mut workspace.bottom],
                            walk,
                            score: start.score,
                        };
                        other.trace_back(section(job - 1), interrupt)?;
                        Ok(Some((job - 1, other.score, other.walk.into_section())))
                    }),
                }
            })?;
        walked.sort_by_key(|result| result.as_ref().map(|result| result.0));
        for (number, score, walked) in walked.into_iter().flatten() {
            if self.walk.is_freely_at(starts[number].1) {
                self.walk.take_over(walked);
                self.score = score;
            } else {
                self.trace_back(section(number), interrupt)?;
            }
        }
        Ok(())
    }
}

/// Cuts `rows` into `sections`. Returns (checkpoint index, cell) for the start of each section but the
/// lowest, from the bottom up.
fn section_starts<T: Lane>(
    matrix: &Matrix<T>,
    band: &Band,
    checkpoints: &[MatrixRow<T>],
    rows: usize,
    sections: usize,
) -> Vec<(usize, End)> {
    let mut starts: Vec<_> = (1..sections)
        .filter_map(|section| {
            let first = checkpoints
                .partition_point(|checkpoint| checkpoint.span.row < rows / sections * section)
                .saturating_sub(CANDIDATES / 2);
            let guesses = checkpoints.iter().enumerate().skip(first.max(1)).take(CANDIDATES);
            let guesses =
                guesses.filter_map(|(index, checkpoint)| Some((index, guess(matrix, band, checkpoint)?)));
            guesses.max_by_key(|&(_, cell)| equal_around(matrix, cell))
        })
        .collect();
    starts.sort_by_key(|start| Reverse(start.0));
    starts
}

/// The row's best cell, if it is alive: only then do the checkpoints hold all of the best paths to it.
fn guess<T: Lane>(matrix: &Matrix<T>, band: &Band, checkpoint: &MatrixRow<T>) -> Option<End> {
    let setup = matrix.setup;
    let (mut cell, mut best) = (
        End { score: checkpoint.span.score, row: checkpoint.span.row, column: checkpoint.span.wall },
        End::NONE,
    );
    for value in checkpoint.cells()[0].chunks(1) {
        (cell.score, cell.column) = (setup.score_after(cell.score, value), cell.column + 1);
        best.consider(cell);
    }
    let peak = best.score + best.column as i64 * setup.delete.extension;
    band.keeper(best.row)(best.column, best.column, peak).then_some(best)
}

/// How far the texts agree on both sides of a cell.
fn equal_around<T: Lane>(matrix: &Matrix<T>, cell: End) -> usize {
    let (transcript, ocr) = (matrix.transcript.split_at(cell.column), matrix.ocr.split_at(cell.row));
    let simd = Fallback::new();
    common_end(simd, transcript.0, ocr.0).min(common_start(simd, transcript.1, ocr.1))
}
