//! One pass down the matrix, strip by strip, within a band.
//!
//! Several threads take the strips in turn, as a ring. Each thread sends its strip's last row on in packets,
//! so that the next strip follows a few thousand columns behind.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::band::Band;
use super::checkpoints::Checkpoints;
use super::end::End;
use super::kernel::MAX_STEPS;
use super::matrix::Matrix;
use super::options::InterruptCheck;
use super::row::MatrixRow;
use super::strip::{Strip, StripBuffers};
use super::thread_pool::Pool;
use super::trim::Trimmer;
use super::workspace::{HasWorkspace, with_workspace};
use super::{Error, Mode};

/// The kernel steps between two packets. The next thread lags by as many columns, plus the strip's height.
const PACKET_STEPS: usize = MAX_STEPS / 2;

/// The band's width that each thread needs to itself. With less, a thread only waits for the one before.
const COLUMNS_PER_THREAD: usize = 2 * PACKET_STEPS;

/// The least work for each thread, in kernel steps. Waking a thread takes about 10,000 steps.
const STEPS_PER_THREAD: usize = 100_000;

/// How long a thread spins for a packet before sleeping. Waking takes about as long, which is the time of a
/// whole strip in a narrow band.
const SPIN: Duration = Duration::from_micros(50);

pub(super) struct Pass<'a, T: HasWorkspace> {
    pub matrix: &'a Matrix<'a, T>,
    pub band: &'a Band<'a>,
    pub checkpoints: Option<&'a Mutex<Checkpoints<T>>>,
    /// The row at which to stop.
    pub last: usize,
}

/// The next cells of a row, sent from one thread to the next.
struct RowPacket<T> {
    tail: MatrixRow<T>,
    last: bool,
}

/// A thread's place in the ring. When a neighbour has gone, the pass is over.
struct Ring<T> {
    place: usize,
    size: usize,
    above: Receiver<RowPacket<T>>,
    below: Sender<RowPacket<T>>,
}

impl<T: HasWorkspace> Pass<'_, T> {
    /// Computes from the trimmed row `top` to the last row. Returns the best end on the way.
    pub fn run(
        &self,
        buffers: &mut StripBuffers<T>,
        [top, bottom]: [&mut MatrixRow<T>; 2],
        threads: usize,
        interrupt: &mut InterruptCheck,
    ) -> Result<End, Error> {
        let first = top.span.row;
        let strips = (self.last - first).div_ceil(self.matrix.setup.layout.rows());
        let size = match threads {
            0 | 1 => 1,
            _ => {
                let width = self.band.typical_width();
                threads.min(strips).min(width / COLUMNS_PER_THREAD).min(strips * width / STEPS_PER_THREAD)
            }
        };
        let Some(pool) = Pool::acquire(size.saturating_sub(1)) else {
            return self.take_turns(first, buffers, [top, bottom], None, interrupt);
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
        let ends =
            pool.run(rings.map(|ring| (ring, own.take())), interrupt, |(ring, own), interrupt| match own {
                Some((buffers, rows)) => self.take_turns(first, buffers, rows, Some(ring), interrupt),
                None => with_workspace(|workspace| {
                    self.take_turns(
                        first,
                        &mut workspace.strip,
                        [&mut workspace.top, &mut workspace.bottom],
                        Some(ring),
                        interrupt,
                    )
                }),
            })?;
        let mut best = End::NONE;
        ends.into_iter().for_each(|end| best.consider(end));
        Ok(best)
    }

    /// Computes this thread's share of the strips below row `first`.
    fn take_turns(
        &self,
        first: usize,
        buffers: &mut StripBuffers<T>,
        [mut top, mut bottom]: [&mut MatrixRow<T>; 2],
        ring: Option<Ring<T>>,
        interrupt: &mut InterruptCheck,
    ) -> Result<End, Error> {
        let height = self.matrix.setup.layout.rows();
        let mut end = End::empty(self.matrix.setup.mode, self.matrix.transcript.len());
        let (place, size) = ring.as_ref().map_or((0, 1), |ring| (ring.place, ring.size));
        for number in (place..(self.last - first).div_ceil(height)).step_by(size) {
            let above = ring.as_ref().filter(|_| number > 0).map(|ring| &ring.above);
            let below = ring.as_ref().map(|ring| &ring.below);
            if !self.sweep(buffers, [top, bottom], above, below, &mut end, interrupt)? {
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
        [top, bottom]: [&mut MatrixRow<T>; 2],
        above: Option<&Receiver<RowPacket<T>>>,
        below: Option<&Sender<RowPacket<T>>>,
        end: &mut End,
        interrupt: &mut InterruptCheck,
    ) -> Result<bool, Error> {
        let (setup, band) = (self.matrix.setup, self.band);
        let receive = |top: &mut MatrixRow<T>| {
            let packet = next_packet(above?)?;
            top.append(&packet.tail);
            Some(packet.last)
        };
        let mut complete = true;
        if above.is_some() {
            top.reset(top.span, 0);
            let Some(last) = receive(top) else {
                return Ok(false);
            };
            complete = last;
        }
        let last_row = self.last.min(top.span.row + setup.layout.rows());
        let mut strip = Strip::new(
            self.matrix,
            buffers,
            &top.span,
            last_row,
            self.matrix.transcript.len() - top.span.wall,
        );
        bottom.reset(strip.bottom, strip.rows - 1);
        let mut trimmer = Trimmer::new(bottom);
        let (wall, mut step, mut sent) = (top.span.wall, 0, 0);
        let at_a_time = if below.is_some() { PACKET_STEPS } else { MAX_STEPS };
        let below = below.filter(|_| last_row < self.last);
        loop {
            if complete {
                top.extend(setup.row_edge(false), band.reach(setup, &top.span, last_row));
                strip.columns = top.span.length;
            }
            let ready = if complete { strip.steps() } else { top.span.length };
            while step < ready {
                let steps = step..ready.min(step + at_a_time);
                step = steps.end;
                interrupt.count(steps.len())?;
                strip.advance(steps, top, bottom, false, end);
                let last = complete && step == ready;
                trimmer.advance(bottom, setup, band, wall + (step + 1).saturating_sub(strip.rows), last);
                if let Some(below) = below
                    && bottom.span.length > if last { 0 } else { sent }
                {
                    if below.send(RowPacket { tail: bottom.tail(sent), last }).is_err() {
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
        self.consider_ends(&strip, bottom, trimmer.score, end);
        Ok(bottom.span.length > 0)
    }

    /// Considers the cells of a finished strip at which the mode may end. `score` is that of its last cell.
    fn consider_ends(&self, strip: &Strip<T>, bottom: &MatrixRow<T>, score: i64, end: &mut End) {
        let (setup, span) = (self.matrix.setup, bottom.span);
        let corner = End { score, row: span.row, column: strip.bottom.wall + strip.columns };
        if setup.mode == Mode::Overlap && corner.column == self.matrix.transcript.len() {
            end.consider_column(setup, corner, strip.last_column());
        }
        match setup.mode {
            _ if span.row < self.matrix.ocr.len() => {}
            Mode::Global => end.consider(corner),
            Mode::Infix | Mode::Overlap if span.length > 0 => {
                let first = End { score: span.score, row: span.row, column: span.wall };
                end.consider_row(setup, first, bottom.cells()[0].iter().copied());
            }
            _ => {}
        }
    }
}

/// None if the thread above has gone.
fn next_packet<T>(above: &Receiver<RowPacket<T>>) -> Option<RowPacket<T>> {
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
