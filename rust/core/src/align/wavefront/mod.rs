//! The wavefront algorithm (WFA): global alignment of nearly equal texts, in time that grows with the square
//! of their differences.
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
use super::cigar::CigarBuilder;
use fronts::{Fronts, Store};
use history::History;
use plan::Limit;
pub(super) use plan::Plan;

/// In diagonals: at this width a search has met enough errors to predict how wide it will get.
const SAMPLE_WIDTH: usize = 80;

/// A heuristic pass pays off if the predicted width is more than `HEURISTIC_SAMPLES` * `SAMPLE_WIDTH`.
const HEURISTIC_SAMPLES: usize = 7;

/// How a search ended.
enum SearchEnd {
    Least(usize),
    /// The heuristic pass, which computes only the diagonals near the furthest, found a path with this loss.
    /// The path is usually the best.
    UpperBound(usize),
    HeuristicGaveUp,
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

    /// The least loss, or None if the search gives up. If the plan is for a path, adds the oracle's to `cigar`.
    #[inline]
    pub fn align(&mut self, level: SimdLevel, plan: &Plan, cigar: &mut CigarBuilder) -> Option<usize> {
        let (mut limit, mut may_use_heuristic) = (plan.limit, true);
        let loss = loop {
            limit = match dispatch!(level.level, simd => self.search(simd, plan, limit, may_use_heuristic)) {
                SearchEnd::Least(loss) => break loss,
                // Knowing the loss beforehand spares half of the cells.
                SearchEnd::UpperBound(loss) => Limit::fixed(loss),
                // There may be few errors after all, and a gap that was too long for the heuristic pass.
                SearchEnd::HeuristicGaveUp => limit.halved(),
                SearchEnd::GaveUp => return None,
            };
            may_use_heuristic = false;
        };
        if plan.with_path {
            dispatch!(level.level, simd => self.history.walk_back(simd, plan, loss, cigar));
        }
        Some(loss)
    }

    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        limit: Limit,
        mut may_use_heuristic: bool,
    ) -> SearchEnd {
        let Some(last_diagonal) = plan.last_diagonal_within(limit.max_loss) else { return SearchEnd::GaveUp };
        let mut fronts = self.store.start::<S>(plan, limit.max_loss);
        self.history.start();
        let mut progress = Progress { row: 0, diagonal: 0, work: 0 };
        let (mut loss, mut allowed, mut heuristic) = (0, 0, false);
        while !fronts.reaches(last_diagonal, plan.ocr.len()) {
            loss = plan.losses.after(loss);
            if loss > allowed {
                allowed = limit.at(progress.row);
            }
            if loss > allowed || progress.work > plan.max_work {
                return if heuristic { SearchEnd::HeuristicGaveUp } else { SearchEnd::GaveUp };
            }
            if may_use_heuristic && fronts.width() >= SAMPLE_WIDTH {
                (may_use_heuristic, heuristic) = (false, progress.row * HEURISTIC_SAMPLES < plan.ocr.len());
            }
            if heuristic {
                fronts.keep_near::<S>(progress.diagonal);
            } else {
                fronts.keep_between_ends::<S>(loss, last_diagonal, limit.max_loss - loss);
            }
            let marks = room(&mut self.marks, fronts.width() / S::i32s::LEN);
            fronts.advance(simd, loss, marks);
            let (diagonals, rows) = self.history.room(fronts.width());
            let count = fronts.list(simd, marks, diagonals, rows);
            progress.follow_matches(simd, plan, &fronts, &diagonals[..count], &mut rows[..count]);
            if plan.with_path && !heuristic {
                self.history.keep(loss, count);
            }
        }
        if heuristic { SearchEnd::UpperBound(loss) } else { SearchEnd::Least(loss) }
    }
}

/// The furthest cell that a match has led to, and the work so far as `Plan::max_work` counts it.
struct Progress {
    row: usize,
    diagonal: i32,
    work: usize,
}

impl Progress {
    /// WFA's extend step: takes cells of the latest front down their diagonals while the symbols match.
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
