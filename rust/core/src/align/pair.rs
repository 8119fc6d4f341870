//! One alignment from start to finish: which passes it takes.

use std::sync::Mutex;

use super::band::Band;
use super::checkpoints::Checkpoints;
use super::corridor::Corridor;
use super::end::End;
use super::kernel::MAX_STEPS;
use super::model::{Width, with_model};
use super::options::Watch;
use super::pass::Pass;
use super::path::Walk;
use super::row::Row;
use super::strip::{Grid, Strip};
use super::traceback::{Recording, Traceback};
use super::wavefront::{common_end, common_start};
use super::workspace::{Kept, Workspace, with_workspace};
use super::{Alignment, Error, Mode, Op, Scoring, SimdLevel};

/// The most symbols in a text. Each takes up to a few dozen bytes of memory.
pub const MAX_LENGTH: usize = 50_000_000;

/// Below this length, a search by wavefronts saves less than giving it up costs.
const WAVEFRONT_LENGTH: usize = 200;

/// Up to this length a straight corridor is tried, which is cheaper than finding anchors.
const STRAIGHT_LENGTH: usize = 4096;

/// A straight corridor's margin is the length divided by this. It proves itself up to about 6 % of errors.
const STRAIGHT_SHARE: usize = 18;

/// The best end of a pass, and its checkpoints if it kept any.
type Passed<T> = (End, Option<Vec<Row<T>>>);

/// What is the same for every pair of a call.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub scoring: &'a Scoring,
    pub mode: Mode,
    pub level: SimdLevel,
    /// For one pair.
    pub threads: usize,
    /// Without it only `Alignment::score` is filled in.
    pub with_path: bool,
}

/// Refuses a text of more than [`MAX_LENGTH`] symbols.
pub fn check_length(length: usize) -> Result<(), Error> {
    match length {
        ..=MAX_LENGTH => Ok(()),
        _ => Err(Error::Limit(format!("a text of {length} symbols is beyond the limit of {MAX_LENGTH}"))),
    }
}

impl Task<'_> {
    pub fn align(&self, transcript: &[u32], ocr: &[u32], watch: &mut Watch) -> Result<Alignment, Error> {
        check_length(transcript.len().max(ocr.len()))?;
        let (before, after) = self.common_ends(transcript, ocr);
        let (transcript, ocr) =
            (&transcript[before..transcript.len() - after], &ocr[before..ocr.len() - after]);
        let mut alignment = match (self.by_wavefronts(transcript, ocr), transcript.len().min(ocr.len())) {
            (Some(alignment), _) => alignment,
            (None, 0) => self.with_empty_text(transcript.len(), ocr.len()),
            (None, shorter) => with_model!(
                Width::needed(self.scoring, self.mode, shorter),
                (self.scoring, self.mode, self.level, ocr.len()),
                |model| {
                    with_workspace(|workspace| {
                        self.solve(&Grid::new(model, transcript, ocr), workspace, watch)
                    })?
                }
            ),
        };
        alignment.score += (before + after) as i64 * i64::from(self.scoring.matched());
        if self.with_path && after > 0 {
            // The rest cannot end in a match: its last symbols differ, though a gap may follow them.
            alignment.runs.push((Op::Match, after as u32));
            alignment.transcript.end += after;
            alignment.ocr.end += after;
        }
        Ok(alignment)
    }

    /// Whether pairing two equal symbols is never worse: a match is the best pair, and costs nothing.
    fn matches_are_safe(&self) -> bool {
        self.mode == Mode::Global && self.scoring.table.is_none() && self.scoring.matched() >= 0
    }

    /// How many equal symbols at the start and at the end need no matrix. Leaving out those at the start
    /// could change how a tie falls.
    fn common_ends(&self, transcript: &[u32], ocr: &[u32]) -> (usize, usize) {
        if !self.matches_are_safe() {
            return (0, 0);
        }
        let after = common_end(transcript, ocr);
        let rest = if self.with_path { 0 } else { transcript.len().min(ocr.len()) - after };
        (common_start(&transcript[..rest], ocr), after)
    }

    /// The short cut for nearly equal texts, if it works out.
    fn by_wavefronts(&self, transcript: &[u32], ocr: &[u32]) -> Option<Alignment> {
        if !self.matches_are_safe() || transcript.len().min(ocr.len()) < WAVEFRONT_LENGTH {
            return None;
        }
        with_workspace(|Workspace::<i8> { fronts, trail, .. }| {
            trail.clear();
            let score =
                fronts.align(transcript, ocr, self.scoring, self.level, self.with_path.then_some(trail))?;
            let mut runs = Vec::new();
            trail.copy_to(&mut runs);
            Some(Alignment { score, transcript: 0..transcript.len(), ocr: 0..ocr.len(), runs })
        })
    }

    fn with_empty_text(&self, transcript: usize, ocr: usize) -> Alignment {
        let deleted = if self.mode == Mode::Global { transcript } else { 0 };
        let inserted = if matches!(self.mode, Mode::Global | Mode::Infix) { ocr } else { 0 };
        let runs = [(Op::Delete, deleted as u32), (Op::Insert, inserted as u32)];
        Alignment {
            score: self.scoring.skip_transcript().score(deleted) + self.scoring.skip_ocr().score(inserted),
            transcript: 0..deleted,
            ocr: 0..inserted,
            runs: runs.into_iter().filter(|run| self.with_path && run.1 > 0).collect(),
        }
    }

    fn solve<T: Kept>(
        &self,
        grid: &Grid<T>,
        workspace: &mut Workspace<T>,
        watch: &mut Watch,
    ) -> Result<Alignment, Error> {
        let (rows, columns) = (grid.ocr.len(), grid.transcript.len());
        // In the other modes, the path through a wide strip is short, and better found by itself.
        if rows <= grid.model.shape.rows()
            && (rows + columns <= MAX_STEPS || self.mode == Mode::Global && self.with_path)
        {
            return self.solve_at_once(grid, workspace, watch);
        }
        let mut known = End::NONE.score;
        let mut proven = None;
        if let Some((corridor, enough)) = self.corridor(grid) {
            let (end, checkpoints) =
                self.pass(grid, &Band::along(&corridor, rows, columns), enough.is_some(), workspace, watch)?;
            known = end.score;
            proven = enough.filter(|&enough| end.score >= enough).map(|_| (end, checkpoints));
        }
        let band = Band::at_least(grid.model, End { score: known, row: rows, column: columns });
        let (end, checkpoints) = match proven {
            Some(proven) => proven,
            None => self.pass(grid, &band, true, workspace, watch)?,
        };
        let Some(checkpoints) = checkpoints else {
            return Ok(Alignment { score: end.score, ..Alignment::default() });
        };
        let Workspace { strip: buffers, top, bottom, trail, .. } = workspace;
        let walk = Walk::new(grid.transcript, grid.ocr, self.mode, end, trail);
        let mut traceback = Traceback { grid, buffers, rows: [top, bottom], walk, score: end.score };
        traceback.climb_together(&checkpoints, &band, self.threads, watch)?;
        Ok(alignment(traceback.walk, end))
    }

    /// A line: one strip, which needs no band and no checkpoints.
    #[inline]
    fn solve_at_once<T: Kept>(
        &self,
        grid: &Grid<T>,
        workspace: &mut Workspace<T>,
        watch: &mut Watch,
    ) -> Result<Alignment, Error> {
        let Workspace { strip: buffers, top, bottom, trail, .. } = workspace;
        let (model, row, column) = (grid.model, grid.ocr.len(), grid.transcript.len());
        top.reset_to_top(model, column);
        let mut strip = Strip::new(grid, buffers, &top.span, row, column);
        let mut end = End::empty(self.mode, column);
        let recording = if self.with_path {
            Some(Recording::new(&mut strip, [top, bottom], &mut end, watch)?)
        } else {
            strip.advance(0..strip.steps(), top, bottom, false, &mut end);
            None
        };
        if !model.local() {
            let cells = &bottom.buffers(row - 1, column)[0][..column];
            let score = end.consider_row(
                model,
                End { score: strip.bottom.score, row, column: 0 },
                cells.iter().copied(),
            );
            if self.mode == Mode::Overlap {
                end.consider_column(model, End { score, row, column }, strip.last_column());
            }
        }
        let Some(recording) = recording else {
            return Ok(Alignment { score: end.score, ..Alignment::default() });
        };
        let mut walk = Walk::new(grid.transcript, grid.ocr, self.mode, end, trail);
        recording.walk(&mut strip, [top, bottom], &mut walk, watch)?;
        Ok(alignment(walk, end))
    }

    /// A corridor that is worth a pass of its own, and the score, if any, that no path outside it can reach.
    fn corridor<T: Kept>(&self, grid: &Grid<T>) -> Option<(Corridor, Option<i64>)> {
        let (model, rows, columns) = (grid.model, grid.ocr.len(), grid.transcript.len());
        // A strip takes twice its height in steps even in the narrowest band, and there may be two passes.
        if rows.min(columns) <= 3 * model.shape.rows() {
            return None;
        }
        let (shorter, excess) = (rows.min(columns), rows.abs_diff(columns));
        let margin = shorter / STRAIGHT_SHARE;
        if self.mode != Mode::Global || shorter > STRAIGHT_LENGTH || excess > margin {
            return Corridor::anchored(grid.transcript, grid.ocr, self.mode != Mode::Global)
                .map(|corridor| (corridor, None));
        }
        // To leave the corridor, a path must leave more than `margin` symbols of the shorter text unpaired.
        let pairs = (shorter - margin) as i64;
        let gaps = (rows as i64 - pairs) * model.insert.extension
            + (columns as i64 - pairs) * model.delete.extension;
        Some((Corridor::straight(rows, columns, margin + excess), Some(pairs * model.best_pair - gaps + 1)))
    }

    /// A pass over all rows. If it may be `exact` and the path is wanted, it keeps checkpoints.
    fn pass<T: Kept>(
        &self,
        grid: &Grid<T>,
        band: &Band,
        exact: bool,
        workspace: &mut Workspace<T>,
        watch: &mut Watch,
    ) -> Result<Passed<T>, Error> {
        let Workspace { strip: buffers, top, bottom, .. } = workspace;
        top.reset_to_top(grid.model, band.columns);
        top.trim(grid.model, band);
        let checkpoints =
            (exact && self.with_path).then(|| Mutex::new(Checkpoints::new(top, band.rows, band.columns)));
        let pass = Pass { grid, band, checkpoints: checkpoints.as_ref(), last: band.rows };
        let end = pass.run(buffers, [top, bottom], self.threads, watch)?;
        Ok((end, checkpoints.map(Checkpoints::into_rows)))
    }
}

fn alignment(walk: Walk, end: End) -> Alignment {
    let mut runs = Vec::new();
    let (row, column) = walk.finish(&mut runs);
    Alignment { score: end.score, transcript: column..end.column, ocr: row..end.row, runs }
}
