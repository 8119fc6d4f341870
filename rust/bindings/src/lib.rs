//! `glyphalign._core`: converts arguments, releases the GIL and calls the core.

use pyo3::prelude::*;

mod align;
mod error;
mod formats;
mod hand;
mod lexicon;
mod memory;
mod model;
mod page;
mod result_json;
mod text;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    align::register(module)?;
    add_submodule(module, "formats", formats::register)?;
    add_submodule(module, "hand", hand::register)?;
    add_submodule(module, "lexicon", lexicon::register)?;
    add_submodule(module, "text", text::register)?;
    add_submodule(module, "page", page::register)
}

fn add_submodule(
    parent: &Bound<'_, PyModule>,
    name: &str,
    register: fn(&Bound<'_, PyModule>) -> PyResult<()>,
) -> PyResult<()> {
    let module = PyModule::new(parent.py(), &format!("glyphalign._core.{name}"))?;
    register(&module)?;
    parent.add(name, &module)?;
    // Without this entry `from glyphalign._core.page import ...` finds no such module.
    let modules = parent.py().import("sys")?.getattr("modules")?;
    modules.set_item(module.name()?, module)
}
