//! `glyphalign._core.hand`: the passes that learning a hand needs.

use glyphalign_core::align::SimdLevel;
use glyphalign_core::hand::{self, Link, Pruning, STATES, States, Transitions, Trellis};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

fn rows(values: &[f32]) -> &[States] {
    values.as_chunks().0
}

/// `transitions` is by class, then by field of `Transitions`. `links` has the fields of `Link` after `class`.
#[pyfunction]
#[pyo3(signature = (*, transitions, classes, links, start, emissions, jumps, beam, least_jump, least_visit))]
#[expect(clippy::too_many_arguments, reason = "they are Python keywords")]
fn forward_backward<'py>(
    py: Python<'py>,
    transitions: PyReadonlyArray3<'py, f32>,
    classes: PyReadonlyArray1<'py, i64>,
    links: PyReadonlyArray2<'py, f32>,
    start: PyReadonlyArray2<'py, f32>,
    emissions: PyReadonlyArray2<'py, f32>,
    jumps: PyReadonlyArray1<'py, f32>,
    beam: f32,
    least_jump: f32,
    least_visit: f32,
) -> PyResult<Bound<'py, PyTuple>> {
    let transitions: Vec<Transitions> = (rows(transitions.as_slice()?).as_chunks().0.iter())
        .map(|&[enter, stay, next, skip, leave, land]| Transitions { enter, stay, next, skip, leave, land })
        .collect();
    let links: Vec<Link> = (classes.as_slice()?.iter().zip(links.as_slice()?.as_chunks().0))
        .map(|(&class, &[open_drop, extend_drop, landing, end])| Link {
            class: class as usize,
            open_drop,
            extend_drop,
            landing,
            end,
        })
        .collect();
    let trellis = Trellis {
        classes: &transitions,
        links: &links,
        start: rows(start.as_slice()?),
        emissions: rows(emissions.as_slice()?),
        jumps: jumps.as_slice()?,
    };
    let frames = trellis.jumps.len();
    if trellis.start.len() != links.len()
        || trellis.emissions.len() != frames * transitions.len()
        || links.iter().any(|link| link.class >= transitions.len())
    {
        return Err(PyValueError::new_err("the arrays of the chain do not fit each other"));
    }
    let level = SimdLevel::current().map_err(|error| PyValueError::new_err(error.to_string()))?;
    let found =
        py.detach(|| hand::forward_backward(level, trellis, Pruning { beam, least_jump, least_visit }));
    let visits = found.visits.len();
    let places: Vec<i64> = found.visits.iter().flat_map(|v| [v.frame, v.link].map(i64::from)).collect();
    let states: Vec<f32> = found.visits.iter().flat_map(|visit| visit.states).collect();
    (
        found.log_likelihoods.into_pyarray(py),
        found.occupancy.into_flattened().into_pyarray(py).reshape([frames, transitions.len() * STATES])?,
        found.written.into_pyarray(py),
        places.into_pyarray(py).reshape([visits, 2])?,
        states.into_pyarray(py).reshape([visits, STATES])?,
        found.cells,
    )
        .into_pyobject(py)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("STATES", STATES)?;
    module.add_function(wrap_pyfunction!(forward_backward, module)?)
}
