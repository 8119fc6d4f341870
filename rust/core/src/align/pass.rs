//! One pass down the matrix, strip by strip, within a band.
//!
//! Several threads take the strips in turn, as a ring. Each sends on its last row piece by piece, so that
//! the next strip follows a few thousand columns behind.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::band::Band;
use super::checkpoints::Checkpoints;
use super::crew::Crew;
use super::end::End;
use super::grid::Grid;
use super::kernel::MAX_STEPS;
use super::options::Watch;
use super::row::Row;
use super::strip::{Strip, StripBuffers};
use super::survey::Survey;
use super::workspace::{Kept, with_workspace};
use super::{Error, Mode};

/// The steps between two pieces. The next thread follows this far behind, plus the strip's height.
const PIECE: usize = MAX_STEPS / 2;

/// A thread needs this much of the band's width to itself, or it only waits for the one before it.
const COLUMNS_PER_THREAD: usize = 2 * PIECE;

/// Waking a thread takes about as long as 10,000 steps.
const STEPS_PER_THREAD: usize = 100_000;

/// A thread waits this long for a piece before it sleeps. Waking takes about as long, which is the time of
/// a whole strip in a narrow band.
const SPIN: Duration = Duration::from_micros(50);

pub(super) struct Pass<'a, T: Kept> {
    pub grid: &'a Grid<'a, T>,
    pub band: &'a Band<'a>,
    pub checkpoints: Option<&'a Mutex<Checkpoints<T>>>,
    /// The row at which to stop.
    pub last: usize,
}

/// More cells of a row.
struct Piece<T> {
    tail: Row<T>,
    last: bool,
}

/// A thread's place in the ring. When a neighbour has gone, the pass is over.
struct Ring<T> {
    place: usize,
    size: usize,
    above: Receiver<Piece<T>>,
    below: Sender<Piece<T>>,
}

impl<T: Kept> Pass<'_, T> {
    /// From the trimmed row `top` to the last row. Returns the best end on the way.
    pub fn run(
        &self,
        buffers: &mut StripBuffers<T>,
        [top, bottom]: [&mut Row<T>; 2],
        threads: usize,
        watch: &mut Watch,
    ) -> Result<End, Error> {
        let first = top.span.row;
        let strips = (self.last - first).div_ceil(self.grid.model.shape.rows());
        let size = match threads {
            0 | 1 => 1,
            _ => {
                let width = self.band.typical_width();
                threads.min(strips).min(width / COLUMNS_PER_THREAD).min(strips * width / STEPS_PER_THREAD)
            }
        };
        let Some(crew) = Crew::hire(size.saturating_sub(1)) else {
            return self.take_turns(first, buffers, [top, bottom], None, watch);
        };
        let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..size).map(|_| channel()).unzip();
        senders.rotate_left(1);
        let rings = (0..).zip(receivers).zip(senders).map(|((place, above), below)| Ring {
            place,
            size,
            above,
            below,
        });
        let mut own = Some((buffers, [top, bottom]));
        let ends = crew.run(rings.map(|ring| (ring, own.take())), watch, |(ring, own), watch| match own {
            Some((buffers, rows)) => self.take_turns(first, buffers, rows, Some(ring), watch),
            None => with_workspace(|kept| {
                self.take_turns(first, &mut kept.strip, [&mut kept.top, &mut kept.bottom], Some(ring), watch)
            }),
        })?;
        let mut best = End::NONE;
        ends.into_iter().for_each(|end| best.consider(end));
        Ok(best)
    }

    /// Computes this thread's strips of those below row `first`.
    fn take_turns(
        &self,
        first: usize,
        buffers: &mut StripBuffers<T>,
        [mut top, mut bottom]: [&mut Row<T>; 2],
        ring: Option<Ring<T>>,
        watch: &mut Watch,
    ) -> Result<End, Error> {
        let height = self.grid.model.shape.rows();
        let mut end = End::empty(self.grid.model.mode, self.grid.transcript.len());
        let (place, size) = ring.as_ref().map_or((0, 1), |ring| (ring.place, ring.size));
        for number in (place..(self.last - first).div_ceil(height)).step_by(size) {
            let above = ring.as_ref().filter(|_| number > 0).map(|ring| &ring.above);
            let below = ring.as_ref().map(|ring| &ring.below);
            if !self.sweep(buffers, [top, bottom], above, below, &mut end, watch)? {
                break;
            }
            if let Some(checkpoints) = self.checkpoints.filter(|_| bottom.span.row < self.band.rows) {
                checkpoints.lock().unwrap_or_else(PoisonError::into_inner).offer(number + 1, bottom);
            }
            std::mem::swap(&mut top, &mut bottom);
        }
        Ok(end)
    }

    /// Computes the strip below `top`, which arrives from `above` if that is given. Returns whether anything
    /// of its last row is inside the band.
    fn sweep(
        &self,
        buffers: &mut StripBuffers<T>,
        [top, bottom]: [&mut Row<T>; 2],
        above: Option<&Receiver<Piece<T>>>,
        below: Option<&Sender<Piece<T>>>,
        end: &mut End,
        watch: &mut Watch,
    ) -> Result<bool, Error> {
        let (model, band) = (self.grid.model, self.band);
        let receive = |top: &mut Row<T>| {
            let piece = next_piece(above?)?;
            top.append(&piece.tail);
            Some(piece.last)
        };
        let mut complete = true;
        if above.is_some() {
            top.reset(top.span, 0);
            let Some(last) = receive(top) else {
                return Ok(false);
            };
            complete = last;
        }
        let last_row = self.last.min(top.span.row + model.shape.rows());
        let mut strip =
            Strip::new(self.grid, buffers, &top.span, last_row, self.grid.transcript.len() - top.span.wall);
        bottom.reset(strip.bottom, strip.rows - 1);
        let mut survey = Survey::new(bottom);
        let (wall, mut step, mut sent) = (top.span.wall, 0, 0);
        let at_a_time = if below.is_some() { PIECE } else { MAX_STEPS };
        let below = below.filter(|_| last_row < self.last);
        loop {
            if complete {
                top.extend(model.row_edge(false), band.reach(model, &top.span, last_row));
                strip.columns = top.span.length;
            }
            let ready = if complete { strip.steps() } else { top.span.length };
            while step < ready {
                let steps = step..ready.min(step + at_a_time);
                step = steps.end;
                watch.count(steps.len())?;
                strip.advance(steps, top, bottom, false, end);
                let last = complete && step == ready;
                survey.advance(bottom, model, band, wall + (step + 1).saturating_sub(strip.rows), last);
                if let Some(below) = below
                    && bottom.span.length > if last { 0 } else { sent }
                {
                    if below.send(Piece { tail: bottom.tail(sent), last }).is_err() {
                        // The next thread was interrupted, and the pass with it.
                        return Ok(false);
                    }
                    sent = bottom.span.length;
                }
            }
            if complete {
                break;
            }
            let Some(last) = receive(top) else {
                return Ok(false);
            };
            complete = last;
        }
        self.consider_ends(&strip, bottom, survey.score, end);
        Ok(bottom.span.length > 0)
    }

    /// Considers the cells of a finished strip at which the mode may end. `score` is that of its last cell.
    fn consider_ends(&self, strip: &Strip<T>, bottom: &Row<T>, score: i64, end: &mut End) {
        let (model, span) = (self.grid.model, bottom.span);
        let corner = End { score, row: span.row, column: strip.bottom.wall + strip.columns };
        if model.mode == Mode::Overlap && corner.column == self.grid.transcript.len() {
            end.consider_column(model, corner, strip.last_column());
        }
        match model.mode {
            _ if span.row < self.grid.ocr.len() => {}
            Mode::Global => end.consider(corner),
            Mode::Infix | Mode::Overlap if span.length > 0 => {
                let first = End { score: span.score, row: span.row, column: span.wall };
                end.consider_row(model, first, bottom.cells()[0].iter().copied());
            }
            _ => {}
        }
    }
}

/// None if the thread above has gone.
fn next_piece<T>(above: &Receiver<Piece<T>>) -> Option<Piece<T>> {
    let mut since = None;
    loop {
        match above.try_recv() {
            Err(TryRecvError::Empty) if since.get_or_insert_with(Instant::now).elapsed() < SPIN => {
                std::hint::spin_loop()
            }
            Err(TryRecvError::Empty) => return above.recv().ok(),
            result => return result.ok(),
        }
    }
}
