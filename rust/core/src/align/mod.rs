//! Exact affine-gap alignment.
//!
//! Every function returns exactly what [`oracle::align`] does, on every instruction set and any number of
//! threads, in memory that grows with the texts' lengths. The modules, from the inside out:
//!
//! - `lane`, `buffer`, `symbols`, `table`, `losses`, `scoring`: symbols and scores as vectors need them.
//! - `kernel`: the recurrence in vector code. `model` chooses one and its constants.
//! - `grid`, `row`, `feed`, `strip`, `pass`: a pass down the matrix.
//! - `corridor`, `band`, `survey`: which cells a pass computes.
//! - `checkpoints`, `traceback`, `relay`, `path`, `trail`: from the best `end` back to the start.
//! - `agreement`, `common_ends`, `wavefront`: short cuts for nearly equal texts.
//! - `pair`: one alignment. `group`, `batch`, `alignments`: many.
//! - `crew`, `workspace`: threads and their buffers.

mod agreement;
mod alignment;
mod alignments;
mod band;
mod batch;
mod buffer;
mod checkpoints;
mod common_ends;
mod corridor;
mod crew;
mod end;
mod error;
mod feed;
mod grid;
mod group;
mod kernel;
mod lane;
mod level;
mod losses;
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
mod survey;
mod symbols;
mod table;
mod traceback;
mod trail;
mod wavefront;
mod workspace;

pub use alignment::{Alignment, Mode, Op};
pub use alignments::Alignments;
pub use batch::Text;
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
