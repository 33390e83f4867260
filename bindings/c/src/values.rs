//! The small values that many calls take or give.

use std::alloc::Layout;
use std::ffi::{CStr, c_char};

use erdwerk_source::{Diagnostic, Severity as Level};
use glam::DVec3;

use crate::loans::Loan;
use crate::status::{Error, Result, Status};

/// A caller's text, which is null or ends in NUL. Only C can make one.
#[repr(transparent)]
#[derive(Debug)]
pub struct Text(*const c_char);

impl Text {
    /// `what` is the argument's name, for the message.
    pub(crate) fn read(&self, what: &str) -> Result<String> {
        self.read_unless_null(what)?.ok_or_else(|| Error::null(&format!("`{what}`")))
    }

    pub(crate) fn read_unless_null(&self, what: &str) -> Result<Option<String>> {
        if self.0.is_null() {
            return Ok(None);
        }
        // SAFETY: the caller has promised that it ends in NUL, and it is copied before the call ends.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str();
        let bad = |cause| Error(Status::BadText, format!("`{what}` is not UTF-8: {cause}"));
        Ok(Some(text.map_err(bad)?.to_owned()))
    }
}

/// A caller's list, which may be null if it is empty. `what` is the argument's name.
///
/// # Safety
///
/// `items` is null, or points to `count` values that last for `'a`.
pub(crate) unsafe fn list<'a, T>(items: *const T, count: usize, what: &str) -> Result<&'a [T]> {
    if Layout::array::<T>(count).is_err() {
        return Err(Error(Status::BadIndex, format!("`{what}` cannot be {count} long")));
    }
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(Error::null(&format!("`{what}`"))),
        // SAFETY: it is neither null nor too long, and the caller answers for the rest.
        _ => Ok(unsafe { std::slice::from_raw_parts(items, count) }),
    }
}

/// A place in the world, in metres.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Towards the viewer of a landscape.
    pub z: f64,
}

impl From<DVec3> for Point {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for [f64; 3] {
    fn from(Point { x, y, z }: Point) -> Self {
        [x, y, z]
    }
}

/// How much a problem matters.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum Severity {
    /// Something does not work.
    Error,
    /// Something works, but probably not as it was meant to.
    Warning,
    /// Something is worth knowing.
    Note,
}

/// Something that is wrong with the content.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// Its stable name, which `erdwerk explain` takes.
    pub code: *const c_char,
    /// The file at fault.
    pub file: *const c_char,
    /// The line there, from 1; 0 if it has none.
    pub line: usize,
    /// Place, cause and remedy in one line.
    pub text: *const c_char,
}

impl Problem {
    pub(crate) fn of(problem: Diagnostic, loan: &mut Loan) -> Self {
        Self {
            severity: match problem.severity {
                Level::Error => Severity::Error,
                Level::Warning => Severity::Warning,
                _ => Severity::Note,
            },
            code: loan.text(problem.code),
            file: loan.text(&problem.file.to_string_lossy()),
            line: problem.line.unwrap_or(0),
            text: loan.text(&problem.to_string()),
        }
    }
}
