//! Numbers, names and shapes from Python. A wrong type is a `TypeError`, and a wrong value a
//! `ValueError`.

use std::{fmt::Display, time::Duration};

use chessqueens::{Base, Shape};
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyBool, PyByteArray, PyBytes, PyMapping, PyString},
};

pub type Object<'py> = Bound<'py, PyAny>;

/// An argument that may be left out, or be `None`.
pub type Optional<'a, 'py> = Option<&'a Object<'py>>;

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// Says what `value` should have been, as in "the seed must be an int".
pub fn type_error(value: &Object, rule: impl Display) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{rule}, not {name}")),
        Err(error) => error,
    }
}

/// An `int` from 0 up, or what stands for one, such as NumPy's. A `bool` does not.
pub fn natural<'py, T>(value: &Object<'py>, what: &str) -> PyResult<T>
where
    T: for<'a> FromPyObject<'a, 'py, Error = PyErr>,
{
    let wrong_type = || type_error(value, format_args!("{what} must be an int"));
    if value.is_exact_instance_of::<PyBool>() {
        return Err(wrong_type());
    }
    value.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            value_error(format_args!("{what} must be from 0 to 2**{} - 1", 8 * size_of::<T>()))
        } else if error.is_instance_of::<PyTypeError>(value.py()) {
            wrong_type()
        } else {
            error
        }
    })
}

/// Whether `value` is an `int`, or stands for one.
pub fn is_integer(value: &Object) -> bool {
    // Every NumPy array has `__index__`, so only a call tells.
    value.extract::<i64>().err().is_none_or(|it| it.is_instance_of::<PyOverflowError>(value.py()))
}

/// The length of a tuple, list, array or the like. Text, bytes and mappings are not like them.
pub fn sequence_len(value: &Object) -> Option<usize> {
    let is_unlike = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.cast::<PyMapping>().is_ok();
    (!is_unlike && value.hasattr("__getitem__").ok()?).then(|| value.len().ok())?
}

/// A timeout in seconds; `None` if it is too long ever to pass.
pub fn duration(value: &Object) -> PyResult<Option<Duration>> {
    let seconds = match value.extract::<f64>() {
        Ok(seconds) if !value.is_exact_instance_of::<PyBool>() => seconds,
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => f64::NAN,
        _ => return Err(type_error(value, "the timeout must be a number of seconds")),
    };
    if seconds.is_nan() || seconds < 0.0 {
        return Err(value_error("the timeout must be a float from 0 up"));
    }
    Ok(Duration::try_from_secs_f64(seconds).ok())
}

/// Without one, Python's `random` draws it, so `random.seed` applies.
pub fn seed(py: Python, value: Optional) -> PyResult<u64> {
    match value {
        Some(value) => natural(value, "the seed"),
        None => py.import("random")?.call_method1("getrandbits", (64,))?.extract(),
    }
}

pub fn base(value: &Object) -> PyResult<Base> {
    match natural(value, "the base")? {
        0u64 => Ok(Base::Zero),
        1 => Ok(Base::One),
        other => Err(value_error(format_args!("the base must be 0 or 1, not {other}"))),
    }
}

/// What `name` stands for among `choices`, in either case.
pub fn choice<T: Copy>(name: &str, what: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let chosen = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|&(known, _)| known)).join(", ");
        value_error(format_args!("{what} must be one of {names}; not {name:?}"))
    })
}

/// `12`, `"6x9"` or `(5, 5, 5)`; the chessboard if it is left out.
pub fn shape(value: Optional) -> PyResult<Shape> {
    let Some(value) = value else { return Ok(Shape::chessboard()) };
    let shape = if let Ok(text) = value.cast::<PyString>() {
        text.to_str()?.parse()
    } else if let Some(len) = sequence_len(value) {
        // That many are enough to be refused.
        let axes = 0..len.min(Shape::MAX_DIMENSIONS * 100);
        let sides = axes.map(|axis| natural(&value.get_item(axis)?, "a side"));
        Shape::new(&sides.collect::<PyResult<Vec<_>>>()?)
    } else if is_integer(value) {
        Shape::square(natural(value, "a side")?)
    } else {
        return Err(type_error(
            value,
            "a shape must be a side, a tuple of sides, or text like 6x9",
        ));
    };
    shape.map_err(value_error)
}
