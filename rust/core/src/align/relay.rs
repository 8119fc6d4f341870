//! A long traceback on several threads.
//!
//! Each further thread guesses where the path crosses one of the checkpoints, and walks up from there. If
//! the real walk arrives at that very cell, it would go on in just the same way, and takes over the leg.
//! If not, it walks that leg itself.

use std::cmp::Reverse;

use fearless_simd::Fallback;

use super::Error;
use super::agreement::{common_end, common_start};
use super::band::Band;
use super::crew::Crew;
use super::end::End;
use super::grid::Grid;
use super::lane::Lane;
use super::options::Watch;
use super::path::Walk;
use super::row::Row;
use super::traceback::Traceback;
use super::workspace::{Kept, with_workspace};

/// A shorter leg is walked in about the time that it takes to plan it and wake a thread.
const MIN_ROWS: usize = 20_000;

/// This many checkpoints are tried for the start of a leg, and the surest is taken.
const CANDIDATES: usize = 4;

impl<T: Kept> Traceback<'_, T> {
    /// Does what `climb` does. The checkpoints are those of a pass over `band`.
    pub fn climb_together(
        &mut self,
        checkpoints: &[Row<T>],
        band: &Band,
        threads: usize,
        watch: &mut Watch,
    ) -> Result<(), Error> {
        let grid = self.grid;
        let checkpoints = &checkpoints[..checkpoints.partition_point(|kept| kept.span.row < self.walk.row)];
        let legs = threads.min(self.walk.row / MIN_ROWS).min(checkpoints.len() / (2 * CANDIDATES));
        let Some(crew) = Crew::hire(legs.saturating_sub(1)) else {
            return self.climb(checkpoints, watch);
        };

        let starts = leg_starts(grid, band, checkpoints, self.walk.row, legs);
        let top_of = |leg: usize| starts.get(leg).map_or(0, |start| start.0);
        let leg = |number: usize| &checkpoints[top_of(number + 1)..top_of(number)];

        let mut own = Some(&mut *self);
        let mut walked = crew.run(
            (0..=starts.len()).map(|job| (job, own.take())),
            watch,
            |(job, own), watch| match own {
                Some(own) => own.climb(&checkpoints[top_of(0)..], watch).map(|()| None),
                None => with_workspace(|kept| {
                    let start = starts[job - 1].1;
                    let walk = Walk::new(grid.transcript, grid.ocr, grid.model.mode, start, &mut kept.trail);
                    let mut other = Traceback {
                        grid,
                        buffers: &mut kept.strip,
                        rows: [&mut kept.top, &mut kept.bottom],
                        walk,
                        score: start.score,
                    };
                    other.climb(leg(job - 1), watch)?;
                    Ok(Some((job - 1, other.score, other.walk.into_leg())))
                }),
            },
        )?;
        walked.sort_by_key(|result| result.as_ref().map(|result| result.0));
        for (number, score, walked) in walked.into_iter().flatten() {
            if self.walk.is_freely_at(starts[number].1) {
                self.walk.take_over(walked);
                self.score = score;
            } else {
                self.climb(leg(number), watch)?;
            }
        }
        Ok(())
    }
}

/// With `rows` cut into `legs`, for each but the lowest, from the bottom up: the index of the checkpoint where it
/// starts, and the cell there.
fn leg_starts<T: Lane>(
    grid: &Grid<T>,
    band: &Band,
    checkpoints: &[Row<T>],
    rows: usize,
    legs: usize,
) -> Vec<(usize, End)> {
    let mut starts: Vec<_> = (1..legs)
        .filter_map(|leg| {
            let first = checkpoints
                .partition_point(|kept| kept.span.row < rows / legs * leg)
                .saturating_sub(CANDIDATES / 2);
            let guesses = checkpoints.iter().enumerate().skip(first.max(1)).take(CANDIDATES);
            let guesses = guesses.filter_map(|(index, kept)| Some((index, guess(grid, band, kept)?)));
            guesses.max_by_key(|&(_, cell)| equal_around(grid, cell))
        })
        .collect();
    starts.sort_by_key(|start| Reverse(start.0));
    starts
}

/// The row's best cell, if it is alive: only then do the checkpoints hold all of the best paths to it.
fn guess<T: Lane>(grid: &Grid<T>, band: &Band, kept: &Row<T>) -> Option<End> {
    let model = grid.model;
    let (mut cell, mut best) =
        (End { score: kept.span.score, row: kept.span.row, column: kept.span.wall }, End::NONE);
    for value in kept.cells()[0].chunks(1) {
        (cell.score, cell.column) = (model.score_after(cell.score, value), cell.column + 1);
        best.consider(cell);
    }
    let peak = best.score + best.column as i64 * model.delete.extension;
    band.keeper(best.row)(best.column, best.column, peak).then_some(best)
}

/// How far the texts agree on both sides of a cell.
fn equal_around<T: Lane>(grid: &Grid<T>, cell: End) -> usize {
    let (transcript, ocr) = (grid.transcript.split_at(cell.column), grid.ocr.split_at(cell.row));
    let simd = Fallback::new();
    common_end(simd, transcript.0, ocr.0).min(common_start(simd, transcript.1, ocr.1))
}
