//! Finds words that a well-read line reads as other text than the line was given.

use super::line_alignment::{Chunk, Column, LineAlignment, agreement};

/// `FOREIGN_WORDS` words in a row, each agreeing less than `FOREIGN_AGREEMENT`, are other text if the columns
/// on both sides agree at least `WELL_READ`.
const FOREIGN_WORDS: usize = 6;
const FOREIGN_AGREEMENT: f32 = 0.55;
const WELL_READ: f32 = 0.85;
/// The fewest and the most columns by which a side is judged.
const SHORTEST_SIDE: usize = 6;
const LONGEST_SIDE: usize = 18;

/// For each chunk, whether it lies in a long run of words that a well-read line reads as something else. A
/// comment between two quotations may have just the length of the text that it replaces.
pub fn contradicted(aligned: &LineAlignment) -> Vec<bool> {
    let poor = |chunk: &Chunk| {
        agreement(&aligned.columns[chunk.columns.clone()]).is_none_or(|share| share < FOREIGN_AGREEMENT)
    };
    let verdicts = aligned.chunks.chunk_by(|a, b| poor(a) == poor(b)).flat_map(|run| {
        let stretch = run[0].columns.start..run[run.len() - 1].columns.end;
        let columns = &aligned.columns[stretch.clone()];
        let words = || {
            columns
                .iter()
                .filter(|column| column.written.is_some_and(|written| written.piece.is_none()))
                .count()
                + 1
        };
        let was_read = || 3 * columns.iter().filter(|column| column.read.is_some()).count() >= columns.len();
        let well_read = |side: &[Column]| {
            side.len() >= SHORTEST_SIDE && agreement(side).is_some_and(|share| share >= WELL_READ)
        };
        let foreign = poor(&run[0])
            && words() >= FOREIGN_WORDS
            && was_read()
            && well_read(&aligned.columns[stretch.start.saturating_sub(LONGEST_SIDE)..stretch.start])
            && well_read(
                &aligned.columns[stretch.end..aligned.columns.len().min(stretch.end + LONGEST_SIDE)],
            );
        std::iter::repeat_n(foreign, run.len())
    });
    verdicts.collect()
}
