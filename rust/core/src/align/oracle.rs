//! Gotoh's algorithm as in the textbook, short enough to check by eye.
//!
//! The vector kernels must return exactly what this returns, ties included. It keeps whole matrices,
//! so it is for tests and short texts only.

use super::{Alignment, Mode, Op, Scoring};

/// The best scores of alignments that end at one cell: in any way, in a deletion, in an insertion.
#[derive(Clone, Copy)]
struct Cell {
    any: i64,
    delete: i64,
    insert: i64,
}

const IMPOSSIBLE: i64 = i64::MIN / 2;

/// Among equal alignments this picks the one that ends first in the OCR, then in the transcript.
/// Walking back from there it stops as soon as it may, prefers a pair to a deletion to an insertion,
/// and stays in a gap as long as that is as good as leaving it.
pub fn align(transcript: &[u32], ocr: &[u32], scoring: &Scoring, mode: Mode) -> Alignment {
    let (n, m) = (transcript.len(), ocr.len());
    let (delete, insert) = (scoring.skip_transcript(), scoring.skip_ocr());
    let pair = |i: usize, j: usize| i64::from(scoring.pair(transcript[i - 1], ocr[j - 1]));
    let may_start = |i: usize, j: usize| match mode {
        Mode::Global => i == 0 && j == 0,
        Mode::Infix => j == 0,
        Mode::Overlap => i == 0 || j == 0,
        Mode::Local => true,
    };
    let may_end = |i: usize, j: usize| may_start(n - i, m - j);

    let mut cells =
        vec![vec![Cell { any: IMPOSSIBLE, delete: IMPOSSIBLE, insert: IMPOSSIBLE }; m + 1]; n + 1];
    let (mut score, mut end) = (IMPOSSIBLE, (0, 0));
    for j in 0..=m {
        for i in 0..=n {
            let mut cell = cells[i][j];
            if may_start(i, j) {
                cell.any = 0;
            }
            if i > 0 {
                let above = cells[i - 1][j];
                cell.delete =
                    (above.any + i64::from(delete.open)).max(above.delete + i64::from(delete.extend));
            }
            if j > 0 {
                let left = cells[i][j - 1];
                cell.insert = (left.any + i64::from(insert.open)).max(left.insert + i64::from(insert.extend));
            }
            if i > 0 && j > 0 {
                cell.any = cell.any.max(cells[i - 1][j - 1].any + pair(i, j));
            }
            cell.any = cell.any.max(cell.delete).max(cell.insert);
            cells[i][j] = cell;
            if may_end(i, j) && cell.any > score {
                (score, end) = (cell.any, (i, j));
            }
        }
    }

    let (mut i, mut j) = end;
    let mut runs = Vec::new();
    let mut gap = None;
    loop {
        let cell = cells[i][j];
        let op = match gap {
            Some(op) => op,
            None if may_start(i, j) && cell.any == 0 => break,
            None if i > 0 && j > 0 && cell.any == cells[i - 1][j - 1].any + pair(i, j) => {
                if transcript[i - 1] == ocr[j - 1] { Op::Match } else { Op::Mismatch }
            }
            None if cell.any == cell.delete => Op::Delete,
            None => Op::Insert,
        };
        match runs.last_mut() {
            Some((last, length)) if *last == op => *length += 1,
            _ => runs.push((op, 1)),
        }
        i -= usize::from(op != Op::Insert);
        j -= usize::from(op != Op::Delete);
        gap = match op {
            Op::Delete if cell.delete == cells[i][j].delete + i64::from(delete.extend) => Some(op),
            Op::Insert if cell.insert == cells[i][j].insert + i64::from(insert.extend) => Some(op),
            _ => None,
        };
    }
    runs.reverse();
    Alignment { score, transcript: i..end.0, ocr: j..end.1, runs }
}
