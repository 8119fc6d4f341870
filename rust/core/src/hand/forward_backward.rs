//! The scaled forward-backward algorithm with beam pruning, one vector for each symbol.
//!
//! With `a` the states of link `i` at the frame before, `>>` a shift towards later states, and `e` the
//! emissions of its class, a forward step is
//!
//! ```text
//! entering   = leaving[i-1] * (1 - open_drop) + dropped[i-1] * (1 - extend_drop)
//! dropped[i] = leaving[i-1] * open_drop       + dropped[i-1] * extend_drop
//! leaving[i] = last(a * next)
//! a'         = e * (a * stay + (a * next >> 1) + (a * skip >> 2) + entering * enter + jump * landing * land)
//! ```
//!
//! where `jump` sums `a * leave` over the chain. The backward step is its transpose. Links are pruned in
//! blocks, which keeps branches out of the inner loop. No step fuses a multiplication with an addition, so all
//! instruction sets round alike.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x4};

use super::{Link, Posteriors, Pruning, STATES, States, Trellis, Visit};
use crate::align::SimdLevel;

const BLOCK: usize = 8;
/// Frames between two checkpoints.
const SEGMENT: usize = 256;
/// Forward values are kept for this many blocks (about 35 MB). The rest are computed again from checkpoints.
const MOST_KEPT: usize = 1 << 18;
/// Smaller values become zero, since subnormal numbers are slow.
const TINY: f32 = 1e-24;
/// The backward pass knows posteriors, so it can prune much harder than the forward pass's beam.
const LEAST_POSTERIOR: f32 = 1e-6;

type Block = [States; BLOCK];
const EMPTY: Block = [[0.0; STATES]; BLOCK];

/// The live blocks of one frame after another, in the order of the chain.
#[derive(Default, Clone)]
struct History {
    blocks: Vec<(usize, Block)>,
    frames: Vec<Range<usize>>,
}

/// The forward values of one frame, not yet divided by their sum.
#[derive(Default, Clone)]
struct Front {
    blocks: Vec<(usize, Block)>,
    sum: f32,
    leaving_by_jump: f32,
}

/// What the forward pass did on its way into a frame.
#[derive(Default, Clone, Copy)]
struct Step {
    /// The sum of the frame's values.
    sum: f32,
    /// The frame's factor on jumps, or 0 if they were not followed.
    jumps: f32,
}

struct Pass<'a> {
    trellis: Trellis<'a>,
    /// The links, padded with some that are always dropped.
    links: Vec<[Link; BLOCK]>,
    pruning: Pruning,
}

#[inline(always)]
fn load<S: Simd>(simd: S, states: &States) -> f32x4<S> {
    f32x4::load_array_ref(simd, states)
}

#[inline(always)]
fn sum<S: Simd>(vector: f32x4<S>) -> f32 {
    let [a, b, c, d] = vector.to_array();
    (a + c) + (b + d)
}

#[inline(always)]
fn flushed<S: Simd>(simd: S, vector: f32x4<S>) -> f32x4<S> {
    vector.simd_gt(TINY).select(vector, f32x4::splat(simd, 0.0))
}

/// Takes the block `index` off the front of `blocks`, if it is there.
#[inline(always)]
fn take_first<'a>(blocks: &mut &'a [(usize, Block)], index: usize) -> &'a Block {
    match blocks {
        [(first, block), rest @ ..] if *first == index => {
            *blocks = rest;
            block
        }
        _ => &EMPTY,
    }
}

impl Pass<'_> {
    fn emissions(&self, frame: usize) -> &[States] {
        let classes = self.trellis.classes.len();
        &self.trellis.emissions[frame * classes..][..classes]
    }

    /// The links of a block, without the padding.
    fn links_of(&self, block: usize) -> &[Link] {
        &self.links[block][..BLOCK.min(self.trellis.links.len() - block * BLOCK)]
    }

    fn start(&self) -> Front {
        let mut front = Front { sum: 1.0, ..Front::default() };
        for (index, states) in self.trellis.start.chunks(BLOCK).enumerate() {
            let mut block = EMPTY;
            block[..states.len()].copy_from_slice(states);
            for (states, link) in states.iter().zip(self.links_of(index)) {
                let leave = self.trellis.classes[link.class].leave;
                front.leaving_by_jump += states.iter().zip(leave).map(|(a, b)| a * b).sum::<f32>();
            }
            front.blocks.extend((block != EMPTY).then_some((index, block)));
        }
        front
    }

    #[inline(always)]
    fn forward<S: Simd>(&self, simd: S, frame: usize, before: &Front, after: &mut Front) -> Step {
        let (emissions, scale) = (self.emissions(frame), 1.0 / before.sum);
        let jump = before.leaving_by_jump * self.trellis.jumps[frame];
        let follows = jump > 0.0 && before.leaving_by_jump * scale > self.pruning.least_jump;
        let jump = if follows { jump } else { 0.0 };
        let least = self.pruning.beam * before.sum;
        let (mut total, mut jumping) = (f32x4::splat(simd, 0.0), f32x4::splat(simd, 0.0));
        let (mut leaving, mut dropped) = (0.0, 0.0);
        let (mut live, mut index) = (&before.blocks[..], 0);
        after.blocks.clear();
        while index < self.links.len() {
            if !follows && leaving + dropped <= least {
                let Some(next) = live.first() else { break };
                if next.0 > index {
                    (index, leaving, dropped) = (next.0, 0.0, 0.0);
                }
            }
            let old = take_first(&mut live, index);
            after.blocks.push((index, EMPTY));
            let last = after.blocks.len() - 1;
            let (new, mut mass) = (&mut after.blocks[last].1, f32x4::splat(simd, 0.0));
            for at in 0..BLOCK {
                let (link, old) = (&self.links[index][at], &old[at]);
                let (class, a) = (&self.trellis.classes[link.class], load(simd, old));
                let entering = leaving * (1.0 - link.open_drop) + dropped * (1.0 - link.extend_drop);
                dropped = leaving * link.open_drop + dropped * link.extend_drop;
                leaving = old[STATES - 1] * class.next[STATES - 1];
                let within = a * load(simd, &class.stay)
                    + (a * load(simd, &class.next)).shift_elements_right::<1>(0.0)
                    + (a * load(simd, &class.skip)).shift_elements_right::<2>(0.0);
                let from_outside =
                    load(simd, &class.enter) * entering + load(simd, &class.land) * (jump * link.landing);
                let a = flushed(simd, (within + from_outside) * (load(simd, &emissions[link.class]) * scale));
                mass += a;
                jumping += a * load(simd, &class.leave);
                new[at] = a.to_array();
            }
            if dropped < TINY {
                dropped = 0.0;
            }
            total += mass;
            // Values are relative to the frame before, whose sum stands in for this frame's.
            if sum(mass) <= self.pruning.beam {
                after.blocks.pop();
            }
            index += 1;
        }
        (after.sum, after.leaving_by_jump) = (sum(total).max(TINY), sum(jumping));
        Step { sum: after.sum, jumps: if follows { self.trellis.jumps[frame] } else { 0.0 } }
    }

    /// Moves `front` through the frames, and returns what it was at each.
    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        frames: Range<usize>,
        front: &mut Front,
        steps: &mut [Step],
    ) -> History {
        let (mut history, mut after) = (History::default(), Front::default());
        for frame in frames {
            steps[frame] = self.forward(simd, frame, front, &mut after);
            std::mem::swap(front, &mut after);
            history.frames.push(history.blocks.len()..history.blocks.len() + front.blocks.len());
            history.blocks.extend_from_slice(&front.blocks);
        }
        history
    }

    /// The backward values of a frame from those of the next, for the blocks that the forward pass kept.
    /// Adds to `written` the paths that leave each link between the two frames.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "the operands of one step")]
    fn backward<S: Simd>(
        &self,
        simd: S,
        frame: usize,
        steps: &[Step],
        forward: &[(usize, Block)],
        later: &[(usize, Block)],
        here: &mut Vec<(usize, Block)>,
        written: &mut [f32],
    ) {
        let (emissions, step) = (self.emissions(frame + 1), steps[frame + 1]);
        let (scale, forward_scale) = (1.0 / step.sum, 1.0 / steps[frame].sum);
        let mut landed = f32x4::splat(simd, 0.0);
        for (index, block) in later.iter().filter(|_| step.jumps > 0.0) {
            for (link, b) in self.links_of(*index).iter().zip(block) {
                let land = load(simd, &self.trellis.classes[link.class].land) * link.landing;
                landed += land * load(simd, b) * load(simd, &emissions[link.class]);
            }
        }
        let jump = sum(landed) * scale * step.jumps;
        let (mut forward, mut later) = (forward, later);
        // The worth of reaching the next link from a written symbol, and from a dropped one.
        let (mut after_written, mut after_dropped) = (0.0, 0.0);
        let mut bound = self.links.len();
        loop {
            let next_forward = forward.last().filter(|_| jump > 0.0).map(|block| block.0);
            let carried = bound.checked_sub(1).filter(|_| after_written + after_dropped > 0.0);
            let Some(index) = carried.max(next_forward).max(later.first().map(|block| block.0)) else {
                break;
            };
            bound = index;
            let mut alphas = &EMPTY;
            while let [earlier @ .., (last, block)] = forward
                && *last >= index
            {
                (forward, alphas) = (earlier, if *last == index { block } else { &EMPTY });
            }
            let old = take_first(&mut later, index);
            let (mut new, mut mass) = (EMPTY, f32x4::splat(simd, 0.0));
            for at in (0..BLOCK).rev() {
                let link = &self.links[index][at];
                let class = &self.trellis.classes[link.class];
                let w = load(simd, &old[at]) * (load(simd, &emissions[link.class]) * scale);
                let b = load(simd, &class.stay) * w
                    + load(simd, &class.next) * w.shift_elements_left::<1>(after_written)
                    + load(simd, &class.skip) * w.shift_elements_left::<2>(0.0)
                    + load(simd, &class.leave) * jump;
                let leaving = alphas[at][STATES - 1] * forward_scale * class.next[STATES - 1];
                written[index * BLOCK + at] += leaving * after_written;
                let entered = sum(load(simd, &class.enter) * w);
                after_written = entered * (1.0 - link.open_drop) + after_dropped * link.open_drop;
                after_dropped = entered * (1.0 - link.extend_drop) + after_dropped * link.extend_drop;
                // A state that no path reached could grow without bound.
                let a = load(simd, &alphas[at]);
                let b = a.simd_gt(0.0).select(flushed(simd, b), f32x4::splat(simd, 0.0));
                mass += a * b;
                new[at] = b.to_array();
            }
            if after_written + after_dropped < TINY {
                (after_written, after_dropped) = (0.0, 0.0);
            }
            let least = if self.pruning.beam > 0.0 { LEAST_POSTERIOR } else { 0.0 };
            here.extend((sum(mass) * forward_scale > least).then_some((index, new)));
        }
    }

    /// The backward values of the last frame, from the end of the chain, and the weight of all endings.
    fn end(&self, front: &Front) -> (Vec<(usize, Block)>, f32) {
        let ends = |index: usize| self.links[index].map(|link| [link.end; STATES]);
        let weigh = |(index, block): &(usize, Block)| {
            block.as_flattened().iter().zip(ends(*index).as_flattened()).map(|(a, b)| a * b).sum::<f32>()
        };
        let weight = (front.blocks.iter().map(weigh).sum::<f32>() / front.sum).max(TINY);
        let scaled = |index: usize| (index, ends(index).map(|states| states.map(|end| end / weight)));
        (front.blocks.iter().rev().map(|block| scaled(block.0)).collect(), weight)
    }

    #[inline(always)]
    fn record<S: Simd>(
        &self,
        simd: S,
        (frame, scale): (usize, f32),
        forward: &[(usize, Block)],
        backward: &[(usize, Block)],
        found: &mut Posteriors,
    ) {
        let classes = self.trellis.classes.len();
        let occupancy = &mut found.occupancy[frame * classes..][..classes];
        for (index, betas) in backward {
            let Ok(at) = forward.binary_search_by_key(index, |block| block.0) else { continue };
            for (offset, link) in self.links_of(*index).iter().enumerate() {
                let posterior = load(simd, &forward[at].1[offset]) * load(simd, &betas[offset]) * scale;
                occupancy[link.class] = (load(simd, &occupancy[link.class]) + posterior).to_array();
                if sum(posterior) > self.pruning.least_visit {
                    let link = (index * BLOCK + offset) as u32;
                    found.visits.push(Visit { frame: frame as u32, link, states: posterior.to_array() });
                }
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, most_kept: usize) -> Posteriors {
        let frames = self.trellis.jumps.len();
        let mut found = Posteriors {
            occupancy: vec![[0.0; STATES]; self.trellis.emissions.len()],
            written: vec![0.0; self.links.len() * BLOCK],
            ..Posteriors::default()
        };
        let (mut front, mut steps) = (self.start(), vec![Step::default(); frames]);
        let (mut segments, mut blocks) = (Vec::new(), 0);
        for first in (0..frames).step_by(SEGMENT) {
            let (range, checkpoint) = (first..frames.min(first + SEGMENT), front.clone());
            let history = self.sweep(simd, range.clone(), &mut front, &mut steps);
            blocks += history.blocks.len();
            segments.push((range, checkpoint, (blocks <= most_kept).then_some(history)));
        }
        found.cells = (blocks * BLOCK) as u64;
        let (mut later, weight) = self.end(&front);
        found.log_likelihoods = steps.iter().map(|step| step.sum.ln()).collect();
        if let Some(last) = found.log_likelihoods.last_mut() {
            *last += weight.ln();
        }
        let mut here = Vec::new();
        for (range, mut checkpoint, history) in segments.into_iter().rev() {
            let history = match history {
                Some(history) => history,
                None => self.sweep(simd, range.clone(), &mut checkpoint, &mut steps),
            };
            for (frame, live) in range.zip(&history.frames).rev() {
                let forward = &history.blocks[live.clone()];
                if frame + 1 < frames {
                    here.clear();
                    self.backward(simd, frame, &steps, forward, &later, &mut here, &mut found.written);
                    std::mem::swap(&mut here, &mut later);
                }
                self.record(simd, (frame, 1.0 / steps[frame].sum), forward, &later, &mut found);
            }
        }
        found.written.truncate(self.trellis.links.len());
        found
    }
}

pub(super) fn run(level: SimdLevel, trellis: Trellis, pruning: Pruning, most_kept: usize) -> Posteriors {
    let nothing = Link { open_drop: 1.0, extend_drop: 1.0, ..Link::default() };
    let padded = |links: &[Link]| std::array::from_fn(|at| links.get(at).copied().unwrap_or(nothing));
    let pass = Pass { trellis, links: trellis.links.chunks(BLOCK).map(padded).collect(), pruning };
    dispatch!(level.level, simd => pass.run(simd, most_kept))
}

/// The posterior probabilities of the chain's states at each frame.
///
/// # Panics
/// If the slices of `trellis` do not have the lengths that it describes, or a link's class is missing.
pub fn forward_backward(level: SimdLevel, trellis: Trellis, pruning: Pruning) -> Posteriors {
    run(level, trellis, pruning, MOST_KEPT)
}
