//! A log of each time that a diagonal came further, and the traceback through the log.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;

use super::plan::Plan;
use crate::align::Op;
use crate::align::agreement::common_end;
use crate::align::buffer::room;
use crate::align::cigar::CigarBuilder;
use crate::align::losses::GapLoss;

/// How many times the entry of loss 0 is written, so that a whole vector ends at every entry.
const PADDING: usize = 16;

#[derive(Default)]
pub(super) struct History {
    /// The entries, in the order of their losses.
    diagonals: Vec<i32>,
    rows: Vec<i32>,
    count: usize,
    /// For each loss, where its entries start.
    starts: Vec<u32>,
}

impl History {
    pub fn capacity(&self) -> usize {
        self.rows.capacity()
    }

    /// With no loss, only the first cell is reached.
    #[inline(always)]
    pub fn start(&mut self) {
        room(&mut self.diagonals, PADDING).fill(0);
        room(&mut self.rows, PADDING).fill(0);
        self.count = PADDING;
        self.starts.clear();
        self.starts.extend([PADDING as u32 - 1, PADDING as u32]);
    }

    /// Where to write the diagonals and rows of up to `count` new entries.
    #[inline(always)]
    pub fn room(&mut self, count: usize) -> (&mut [i32], &mut [i32]) {
        let (start, end) = (self.count, self.count + count);
        (&mut room(&mut self.diagonals, end)[start..], &mut room(&mut self.rows, end)[start..])
    }

    /// Keeps the first `count` new entries, which are those of `loss`.
    #[inline(always)]
    pub fn keep(&mut self, loss: usize, count: usize) {
        while self.starts.len() <= loss {
            self.starts.push(self.count as u32);
        }
        self.count += count;
        self.starts.push(self.count as u32);
    }

    /// Whether the least loss of a cell is within `losses`. The loss must be known not to be lower.
    #[inline(always)]
    fn has<S: Simd>(&self, simd: S, losses: RangeInclusive<usize>, row: usize, column: usize) -> bool {
        let (start, mut end) =
            (self.starts[*losses.start()] as usize, self.starts[losses.end() + 1] as usize);
        let (lanes, mut found) = (S::i32s::LEN, 0);
        // The last vector takes in some entries of lower losses, none of which reaches the cell.
        while end > start {
            end -= lanes;
            let on_diagonal = S::i32s::from_slice(simd, &self.diagonals[end..end + lanes])
                .simd_eq(column as i32 - row as i32);
            found |= (on_diagonal
                & S::i32s::from_slice(simd, &self.rows[end..end + lanes]).simd_ge(row as i32))
            .to_bitmask();
        }
        found != 0
    }

    /// Traces the path back, breaking ties as the oracle does: a pair before a deletion before an insertion,
    /// and of equal gaps the longest.
    #[inline(always)]
    pub fn walk_back<S: Simd>(&self, simd: S, plan: &Plan, mut loss: usize, cigar: &mut CigarBuilder) {
        let &Plan { transcript, ocr, losses, .. } = plan;
        let (mut row, mut column) = (ocr.len(), transcript.len());
        while loss > 0 {
            let equal = common_end(simd, &transcript[..column], &ocr[..row]);
            cigar.add(Op::Match, equal);
            (row, column) = (row - equal, column - equal);
            let (op, length, less) = match loss.checked_sub(losses.mismatch) {
                Some(rest) if row > 0 && column > 0 && self.has(simd, rest..=rest, row - 1, column - 1) => {
                    (Op::Mismatch, 1, losses.mismatch)
                }
                _ => {
                    let (gap, length) = match self.longest(simd, losses.delete, loss, row, column) {
                        0 => (losses.insert, self.longest(simd, losses.insert, loss, row, column)),
                        length => (losses.delete, length),
                    };
                    assert!(length > 0, "some move led to the cell");
                    (gap.op, length, gap.of(length))
                }
            };
            cigar.add(op, length);
            row -= if op == Op::Delete { 0 } else { length };
            column -= if op == Op::Insert { 0 } else { length };
            loss -= less;
        }
    }

    /// The length of the longest gap that ends a best path to a cell whose least loss is `loss`, or 0.
    #[inline(always)]
    fn longest<S: Simd>(&self, simd: S, gap: GapLoss, loss: usize, row: usize, column: usize) -> usize {
        let mut longest = 0;
        for length in 1..=if gap.op == Op::Delete { column } else { row } {
            let Some(rest) = loss.checked_sub(gap.of(length)) else { break };
            let (row, column) =
                if gap.op == Op::Delete { (row, column - length) } else { (row - length, column) };
            if self.has(simd, rest..=rest, row, column) {
                longest = length;
            } else if !self.has(simd, rest..=rest + gap.opening, row, column) {
                // A longer gap would pass this cell with its opening paid.
                break;
            }
        }
        longest
    }
}
