//! Exact affine-gap alignment.
//!
//! Every function returns exactly what [`oracle::align`] does, on every instruction set and any number of
//! threads, in memory that grows with the texts' lengths. The modules, from the inside out:
//!
//! - `kernel`: the vector code. `model`, `table` and `symbols` put scores and symbols in its terms.
//! - `strip`, `row`, `pass`: a pass down the matrix. `band` and `corridor` say which cells it computes.
//! - `checkpoints`, `traceback`, `relay`, `path`, `trail`: from the best `end` back to the start.
//! - `wavefront`: a short cut for nearly equal texts.
//! - `pair`: one alignment. `lanes` and `batch`: many. `crew` and `workspace`: threads and their buffers.

mod alignment;
mod band;
mod batch;
mod checkpoints;
mod corridor;
mod crew;
mod end;
mod error;
mod kernel;
mod lanes;
mod level;
mod model;
mod options;
pub mod oracle;
mod pair;
mod pass;
mod path;
mod relay;
mod row;
mod scoring;
mod strip;
mod symbols;
mod table;
mod traceback;
mod trail;
mod wavefront;
mod workspace;

pub use alignment::{Alignment, Mode, Op};
pub use batch::{Alignments, Text};
pub use error::Error;
pub use level::SimdLevel;
pub use options::Options;
pub use pair::{MAX_LENGTH, check_length};
pub use scoring::{Gap, MAX_SCORE, Scoring};

use options::Watch;
use pair::Task;

/// The best alignment of two texts, computed on the calling thread.
pub fn align(transcript: &[u32], ocr: &[u32], scoring: &Scoring, mode: Mode) -> Result<Alignment, Error> {
    Options::default().align(transcript, ocr, scoring, mode)
}

/// The best alignment of each `(transcript, ocr)`, computed on the calling thread.
pub fn align_many(
    pairs: &[(&[u32], &[u32])],
    scoring: &Scoring,
    mode: Mode,
) -> Result<Vec<Alignment>, Error> {
    Ok(Options::default().align_many(pairs, scoring, mode)?.iter().collect())
}

impl Options<'_> {
    /// The best alignment of two texts.
    pub fn align(
        &self,
        transcript: &[u32],
        ocr: &[u32],
        scoring: &Scoring,
        mode: Mode,
    ) -> Result<Alignment, Error> {
        self.task(scoring, mode, true)?.align(transcript, ocr, &mut Watch::new(self.interrupted))
    }

    /// The score of the best alignment, which takes less time and memory than its path.
    pub fn score(
        &self,
        transcript: &[u32],
        ocr: &[u32],
        scoring: &Scoring,
        mode: Mode,
    ) -> Result<i64, Error> {
        Ok(self.task(scoring, mode, false)?.align(transcript, ocr, &mut Watch::new(self.interrupted))?.score)
    }

    /// The best alignment of each `(transcript, ocr)`.
    pub fn align_many<X: Text>(
        &self,
        pairs: &[(X, X)],
        scoring: &Scoring,
        mode: Mode,
    ) -> Result<Alignments, Error> {
        self.task(scoring, mode, true)?.align_all(pairs, self.interrupted)
    }

    /// The best score of each `(transcript, ocr)`.
    pub fn score_many<X: Text>(
        &self,
        pairs: &[(X, X)],
        scoring: &Scoring,
        mode: Mode,
    ) -> Result<Vec<i64>, Error> {
        Ok(self.task(scoring, mode, false)?.align_all(pairs, self.interrupted)?.scores().collect())
    }

    #[inline]
    fn task<'s>(&self, scoring: &'s Scoring, mode: Mode, with_path: bool) -> Result<Task<'s>, Error> {
        let level = self.level.map_or_else(SimdLevel::current, Ok)?;
        Ok(Task { scoring, mode, level, threads: self.threads, with_path })
    }
}
