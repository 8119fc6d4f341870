//! The textbook forward-backward algorithm on the chain's full transition matrix, and the tests against it.

use proptest::prelude::*;

use super::forward_backward::run;
use super::{Link, Pruning, STATES, States, Transitions, Trellis};
use crate::align::SimdLevel;

/// `matrix[from][to]`, with states numbered along the chain. Also the part of it that leaves a link in order.
fn transition_matrix(trellis: &Trellis, jumps: f32) -> [Vec<Vec<f64>>; 2] {
    let size = trellis.links.len() * STATES;
    let [mut all, mut onwards] = [(); 2].map(|()| vec![vec![0.0; size]; size]);
    for (i, link) in trellis.links.iter().enumerate() {
        let class = trellis.classes[link.class];
        for state in 0..STATES {
            let from = i * STATES + state;
            for (step, chances) in
                [class.stay, class.next, class.skip].iter().enumerate().take(STATES - state)
            {
                all[from][from + step] += f64::from(chances[state]);
            }
            let mut reached = if state == STATES - 1 { f64::from(class.next[state]) } else { 0.0 };
            for (j, target) in trellis.links.iter().enumerate() {
                let drop = f64::from(if j == i + 1 { target.open_drop } else { target.extend_drop });
                let Transitions { enter, land, .. } = trellis.classes[target.class];
                for to in 0..STATES {
                    let entered = if j > i { reached * (1.0 - drop) * f64::from(enter[to]) } else { 0.0 };
                    onwards[from][j * STATES + to] = entered;
                    all[from][j * STATES + to] +=
                        entered + f64::from(class.leave[state] * jumps * target.landing * land[to]);
                }
                reached *= if j > i { drop } else { 1.0 };
            }
        }
    }
    [all, onwards]
}

/// The log likelihood, the posterior of each state at each frame, and how often each link is left in order.
fn oracle(trellis: &Trellis) -> (f64, Vec<Vec<f64>>, Vec<f64>) {
    let (frames, size) = (trellis.jumps.len(), trellis.links.len() * STATES);
    let emit = |frame: usize, state: usize| {
        let class = trellis.links[state / STATES].class;
        f64::from(trellis.emissions[frame * trellis.classes.len() + class][state % STATES])
    };
    let matrices: Vec<_> = trellis.jumps.iter().map(|&jumps| transition_matrix(trellis, jumps)).collect();
    let mut alpha = vec![trellis.start.as_flattened().iter().map(|&p| f64::from(p)).collect::<Vec<_>>()];
    for t in 0..frames {
        let into =
            |to: usize| emit(t, to) * (0..size).map(|s| alpha[t][s] * matrices[t][0][s][to]).sum::<f64>();
        alpha.push((0..size).map(into).collect());
    }
    let mut beta: Vec<f64> = (0..size).map(|state| f64::from(trellis.links[state / STATES].end)).collect();
    let total: f64 = alpha[frames].iter().zip(&beta).map(|(a, b)| a * b).sum();
    let (mut posteriors, mut written) = (vec![Vec::new(); frames], vec![0.0; trellis.links.len()]);
    for t in (0..frames).rev() {
        posteriors[t] = alpha[t + 1].iter().zip(&beta).map(|(a, b)| a * b / total).collect();
        let through = |row: &Vec<f64>| (0..size).map(|to| row[to] * emit(t, to) * beta[to]).sum::<f64>();
        for from in (0..size).filter(|_| t > 0) {
            written[from / STATES] += alpha[t][from] * through(&matrices[t][1][from]) / total;
        }
        beta = matrices[t][0].iter().map(through).collect();
    }
    (total.ln(), posteriors, written)
}

fn states() -> impl Strategy<Value = States> {
    prop::array::uniform4(0.05f32..0.6)
}

fn transitions() -> impl Strategy<Value = Transitions> {
    prop::array::uniform6(states()).prop_map(|[enter, stay, next, skip, leave, land]| Transitions {
        enter,
        stay,
        next,
        skip,
        leave,
        land,
    })
}

const CLASSES: usize = 3;

fn link() -> impl Strategy<Value = (Link, States)> {
    (0..CLASSES, states(), states()).prop_map(|(class, [open_drop, extend_drop, landing, end], start)| {
        (Link { class, open_drop, extend_drop, landing: landing / 8.0, end }, start)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(0),
        ..ProptestConfig::default()
    })]

    /// Over 256 frames reach a second checkpoint, and a limit of 0 computes every segment twice.
    #[test]
    fn every_instruction_set_agrees_with_the_oracle(
        classes in prop::array::uniform3(transitions()),
        chain in prop::collection::vec(link(), 1..20),
        frames in prop::collection::vec((prop::array::uniform3(states()), 0..3u8), 1..300),
        most_kept in prop::sample::select(vec![0, usize::MAX]),
        beam in prop::sample::select(vec![0.0, 1e-12]),
    ) {
        let (links, start): (Vec<Link>, Vec<States>) = chain.into_iter().unzip();
        let emissions: Vec<States> = frames.iter().flat_map(|frame| frame.0).collect();
        let jumps: Vec<f32> = frames.iter().map(|frame| f32::from(frame.1) / 2.0).collect();
        let trellis = Trellis { classes: &classes, links: &links, start: &start, emissions: &emissions, jumps: &jumps };
        let (likelihood, posteriors, written) = oracle(&trellis);
        for level in SimdLevel::available() {
            let found = run(level, trellis, Pruning { beam, ..Pruning::default() }, most_kept);
            let close = |found: f32, true_value: f64| (f64::from(found) - true_value).abs() < 2e-3 * true_value.abs().max(1.0);
            prop_assert!(close(found.log_likelihoods.iter().sum(), likelihood));
            prop_assert!(found.written.iter().zip(&written).all(|(&a, &b)| close(a, b)));
            let mut listed = vec![vec![0.0; links.len() * STATES]; frames.len()];
            for visit in &found.visits {
                listed[visit.frame as usize][visit.link as usize * STATES..][..STATES].copy_from_slice(&visit.states);
            }
            for (frame, posteriors) in posteriors.iter().enumerate() {
                let mut by_class = [[0.0; STATES]; CLASSES];
                for (state, &posterior) in posteriors.iter().enumerate() {
                    prop_assert!(close(listed[frame][state], posterior));
                    by_class[links[state / STATES].class][state % STATES] += posterior;
                }
                let occupancy = found.occupancy[frame * CLASSES..][..CLASSES].as_flattened();
                prop_assert!(occupancy.iter().zip(by_class.as_flattened()).all(|(&a, &b)| close(a, b)));
            }
        }
    }
}
