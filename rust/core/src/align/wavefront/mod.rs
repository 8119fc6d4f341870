//! Global alignment of nearly equal texts, in time that grows with the square of their differences.
//!
//! Count what an alignment loses against matching every symbol. Going down a diagonal, the least loss never
//! falls, so for each loss it is enough to know how far each diagonal gets: its front (Ukkonen, 1985; with
//! affine gaps, Marco-Sola and others, 2021). Here a front holds what *at most* that loss reaches. Few of its
//! diagonals then differ from the front before, and only those are compared with the texts, and remembered.
//!
//! `plan` says when to give up, `fronts` holds the recurrence, and `history` finds the path.

mod fronts;
mod history;
mod plan;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::SimdLevel;
use super::agreement::common_start;
use super::buffer::room;
use super::trail::Trail;
use fronts::{Fronts, Store};
use history::History;
use plan::Limit;
pub(super) use plan::Plan;

/// At this width a search has met enough errors to tell how wide it will get...
const SAMPLE_WIDTH: usize = 80;

/// ...and a scout pays if that is more than this many times as wide.
const SCOUTED_SAMPLES: usize = 7;

/// How a search ended.
enum Outcome {
    Least(usize),
    /// A scout computes only the diagonals near the furthest. It found a path, usually the best, with this loss.
    Scouted(usize),
    ScoutGaveUp,
    GaveUp,
}

/// The buffers of a search.
#[derive(Default)]
pub(super) struct Wavefronts {
    store: Store,
    history: History,
    marks: Vec<u16>,
}

impl Wavefronts {
    pub fn capacity(&self) -> usize {
        self.store.capacity().max(self.history.capacity())
    }

    /// The least loss, or None if the search gives up. If the plan is for a path, adds the oracle's to `trail`.
    #[inline]
    pub fn align(&mut self, level: SimdLevel, plan: &Plan, trail: &mut Trail) -> Option<usize> {
        let (mut limit, mut may_scout) = (plan.limit, true);
        let loss = loop {
            limit = match dispatch!(level.level, simd => self.search(simd, plan, limit, may_scout)) {
                Outcome::Least(loss) => break loss,
                // Knowing the loss beforehand spares half of the cells.
                Outcome::Scouted(loss) => Limit::fixed(loss),
                // There may be few errors after all, and a gap that was too long for the scout.
                Outcome::ScoutGaveUp => limit.halved(),
                Outcome::GaveUp => return None,
            };
            may_scout = false;
        };
        if plan.with_path {
            dispatch!(level.level, simd => self.history.walk_back(simd, plan, loss, trail));
        }
        Some(loss)
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, plan: &Plan, limit: Limit, mut may_scout: bool) -> Outcome {
        let Some(last_diagonal) = plan.last_diagonal_within(limit.max_loss) else { return Outcome::GaveUp };
        let mut fronts = self.store.start::<S>(plan, limit.max_loss);
        self.history.start();
        let mut progress = Progress { row: 0, diagonal: 0, work: 0 };
        let (mut loss, mut allowed, mut scouting) = (0, 0, false);
        while !fronts.reaches(last_diagonal, plan.ocr.len()) {
            loss = plan.losses.after(loss);
            if loss > allowed {
                allowed = limit.at(progress.row);
            }
            if loss > allowed || progress.work > plan.max_work {
                return if scouting { Outcome::ScoutGaveUp } else { Outcome::GaveUp };
            }
            if may_scout && fronts.width() >= SAMPLE_WIDTH {
                (may_scout, scouting) = (false, progress.row * SCOUTED_SAMPLES < plan.ocr.len());
            }
            if scouting {
                fronts.keep_near::<S>(progress.diagonal);
            } else {
                fronts.keep_between_ends::<S>(loss, last_diagonal, limit.max_loss - loss);
            }
            let marks = room(&mut self.marks, fronts.width() / S::i32s::LEN);
            fronts.advance(simd, loss, marks);
            let (diagonals, rows) = self.history.room(fronts.width());
            let count = fronts.list(simd, marks, diagonals, rows);
            progress.follow_matches(simd, plan, &fronts, &diagonals[..count], &mut rows[..count]);
            if plan.with_path && !scouting {
                self.history.keep(loss, count);
            }
        }
        if scouting { Outcome::Scouted(loss) } else { Outcome::Least(loss) }
    }
}

/// The furthest cell that a match has led to, and the work so far as `Plan::max_work` counts it.
struct Progress {
    row: usize,
    diagonal: i32,
    work: usize,
}

impl Progress {
    /// Takes some cells of the latest front down their diagonals while the symbols match.
    #[inline(always)]
    fn follow_matches<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        fronts: &Fronts,
        diagonals: &[i32],
        rows: &mut [i32],
    ) {
        const BITS: usize = u64::BITS as usize;
        self.work += rows.len();
        for (diagonals, rows) in diagonals.chunks(BITS).zip(rows.chunks_mut(BITS)) {
            let mut matching = matching(plan, diagonals, rows);
            while matching != 0 {
                let index = matching.trailing_zeros() as usize;
                matching &= matching - 1;
                let (diagonal, row) = (diagonals[index], &mut rows[index]);
                let equal = common_start(
                    simd,
                    &plan.transcript[(*row + diagonal) as usize..],
                    &plan.ocr[*row as usize..],
                );
                *row += equal as i32;
                fronts.set(diagonal, *row);
                self.work += equal / S::u32s::LEN;
                if *row as usize > self.row {
                    (self.row, self.diagonal) = (*row as usize, diagonal);
                }
            }
        }
    }
}

/// A bit for each cell that a match follows. They are few, and a branch could not predict which.
/// Inlined, its loop would be short of registers.
#[inline(never)]
fn matching(&Plan { transcript, ocr, .. }: &Plan, diagonals: &[i32], rows: &[i32]) -> u64 {
    diagonals.iter().zip(rows).rev().fold(0, |bits, (&diagonal, &row)| {
        let symbols = ocr.get(row as u32 as usize).zip(transcript.get((row + diagonal) as u32 as usize));
        2 * bits + u64::from(symbols.is_some_and(|(one, other)| one == other))
    })
}
