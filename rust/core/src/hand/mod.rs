//! The forward-backward pass of the hidden Markov model with which a hand is learnt.
//!
//! The model is a chain with one link for each symbol of a text. A symbol has [`STATES`] states, passed from
//! left to right, and its class gives their transitions and emissions. Two kinds of move take no frame:
//! dropping symbols, as an abbreviation does, and a jump to anywhere in the chain.
//!
//! Emissions are estimated in Python (`glyphalign.hand`), which also gives the states their meaning.

mod forward_backward;
#[cfg(test)]
mod oracle;

pub use self::forward_backward::forward_backward;

/// The states of one symbol, which fill one vector.
pub const STATES: usize = 4;

/// One value for each state of a symbol.
pub type States = [f32; STATES];

/// The transition probabilities of a class of symbols, by state.
#[derive(Debug, Clone, Copy, Default)]
pub struct Transitions {
    /// Into each state, from the symbol before.
    pub enter: States,
    /// From each state to itself, to the next state, and to the one after that.
    pub stay: States,
    pub next: States,
    /// The last entry of `next` leads out of the symbol; the last two of `skip` are unused.
    pub skip: States,
    /// From each state into a jump, and from a jump into each state.
    pub leave: States,
    pub land: States,
}

/// One symbol of the chain.
#[derive(Debug, Clone, Copy, Default)]
pub struct Link {
    pub class: usize,
    /// The probability that the symbol is dropped, after one that is written and after one that is dropped.
    pub open_drop: f32,
    pub extend_drop: f32,
    /// The share of all jumps that land on the symbol.
    pub landing: f32,
    /// The weight of a path that ends in the symbol.
    pub end: f32,
}

/// A chain and the frames that it is to explain.
#[derive(Debug, Clone, Copy)]
pub struct Trellis<'a> {
    pub classes: &'a [Transitions],
    pub links: &'a [Link],
    /// For each link, the probability of its states before the first frame.
    pub start: &'a [States],
    /// Likelihoods by frame, then by class.
    pub emissions: &'a [States],
    /// For each frame, a factor on the jumps that land in it.
    pub jumps: &'a [f32],
}

/// What a pass may leave out, as shares of a frame's probability. All zeros make it exact.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pruning {
    /// Paths below this are given up.
    pub beam: f32,
    /// Jumps wake the whole chain, so they are followed only if the paths that may leave sum to more than this.
    pub least_jump: f32,
    /// Only posteriors above this are listed in [`Posteriors::visits`].
    pub least_visit: f32,
}

/// The posterior probabilities of one link's states at one frame.
#[derive(Debug, Clone, Copy)]
pub struct Visit {
    pub frame: u32,
    pub link: u32,
    pub states: States,
}

#[derive(Debug, Clone, Default)]
pub struct Posteriors {
    /// For each frame, the natural logarithm of its likelihood given the frames before it. The last includes
    /// the weight of the path's end.
    pub log_likelihoods: Vec<f32>,
    /// The posterior probability of each state, by frame, then by class.
    pub occupancy: Vec<States>,
    /// For each link, how often it is expected to be written to its end.
    pub written: Vec<f32>,
    /// From the last frame to the first.
    pub visits: Vec<Visit>,
    /// The links updated, summed over frames: a measure of work that is the same on every machine.
    pub cells: u64,
}
