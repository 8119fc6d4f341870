//! Checkpoints: the matrix rows that a pass keeps, from which the traceback recomputes the rows between.

use std::sync::{Mutex, PoisonError};

use super::lane::Lane;
use super::row::MatrixRow;

/// The cells kept for each symbol of the two texts. More would spare the traceback little, and fresh memory
/// is slow.
const CELLS_PER_SYMBOL: usize = 4;

/// The least budget in cells. Up to about this size, keeping every row costs less than computing any twice.
const MIN_CELLS: usize = 1 << 19;

/// The rows below every `stride`-th strip. The stride doubles whenever they outgrow their budget.
pub(super) struct Checkpoints<T> {
    /// The kept rows, each with the number of strips above it in this pass.
    rows: Vec<(usize, MatrixRow<T>)>,
    stride: usize,
    cells: usize,
    budget: usize,
}

impl<T: Lane> Checkpoints<T> {
    /// Checkpoints for a pass from `top` over `rows` by `columns` cells. At least one row below `top` is
    /// kept, if there is one, since the budget is that of several whole rows.
    pub fn new(top: &MatrixRow<T>, rows: usize, columns: usize) -> Self {
        let budget = (CELLS_PER_SYMBOL * (rows + columns)).max(MIN_CELLS);
        Self { rows: vec![(0, top.tail(0))], stride: 1, cells: 0, budget }
    }

    pub fn offer(&mut self, strips: usize, row: &MatrixRow<T>) {
        if !strips.is_multiple_of(self.stride) {
            return;
        }
        self.rows.push((strips, row.tail(0)));
        self.cells += row.span.length;
        if self.cells > self.budget {
            self.stride *= 2;
            self.rows.retain(|(strips, _)| strips.is_multiple_of(self.stride));
            self.cells = self.rows[1..].iter().map(|(_, row)| row.span.length).sum();
        }
    }

    /// The rows that are left in a pass's shared checkpoints, from the top down.
    pub fn into_rows(shared: Mutex<Self>) -> Vec<MatrixRow<T>> {
        let mut rows = shared.into_inner().unwrap_or_else(PoisonError::into_inner).rows;
        // Threads may have offered them out of order.
        rows.sort_by_key(|&(strips, _)| strips);
        rows.into_iter().map(|(_, row)| row).collect()
    }
}
