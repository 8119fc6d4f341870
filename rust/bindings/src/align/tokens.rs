//! Numbers for tokens of any hashable kind.

use pyo3::prelude::*;
use pyo3::types::PyDict;

/// Gives equal tokens equal numbers.
pub struct Tokens<'py> {
    /// Tokens that have the first numbers already, such as those of a scoring's substitutions.
    reserved: Option<Bound<'py, PyDict>>,
    numbers: Bound<'py, PyDict>,
    count: u32,
}

impl<'py> Tokens<'py> {
    pub fn new(py: Python<'py>, reserved: Option<Bound<'py, PyDict>>) -> Self {
        let count = reserved.as_ref().map_or(0, |reserved| reserved.len() as u32);
        Self { reserved, numbers: PyDict::new(py), count }
    }

    pub fn number(&mut self, token: &Bound<'py, PyAny>) -> PyResult<u32> {
        if let Some(number) = self.numbers.get_item(token)? {
            return number.extract();
        }
        let number =
            match self.reserved.as_ref().map(|reserved| reserved.get_item(token)).transpose()?.flatten() {
                Some(number) => number.extract()?,
                None => {
                    self.count += 1;
                    self.count - 1
                }
            };
        self.numbers.set_item(token, number)?;
        Ok(number)
    }

    /// `{token: number}`, in the order in which they came.
    pub fn into_numbers(self) -> Bound<'py, PyDict> {
        self.numbers
    }
}
