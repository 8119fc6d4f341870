//! `glyphalign._core`: converts arguments, releases the GIL and calls the core.

use pyo3::prelude::*;

mod align;
mod page;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    align::register(module)?;
    let page = PyModule::new(module.py(), "glyphalign._core.page")?;
    page::register(&page)?;
    module.add("page", &page)?;
    // Without this entry `from glyphalign._core.page import ...` finds no such module.
    let modules = module.py().import("sys")?.getattr("modules")?;
    modules.set_item(page.name()?, page)
}
