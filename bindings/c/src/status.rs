//! How a call ends: with a status for the program and a message for people, and never in a panic.

use std::cell::RefCell;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use erdwerk_source::{Diagnostic, Problems};

use crate::loans::c_string;

/// How a call ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It worked.
    Ok = 0,
    /// A handle, a text or a pointer for a result is null.
    Null = 1,
    /// A handle has been freed, is of another kind, or never was one.
    BadHandle = 2,
    /// An index is past the end, or a unit's id is that of no unit.
    BadIndex = 3,
    /// A text is not UTF-8.
    BadText = 4,
    /// A project, a scene, an object or a snapshot cannot be read.
    BadContent = 5,
    /// What was asked for cannot be done, and nothing has changed.
    Refused = 6,
    /// A fault in Erdwerk. The handle can only be freed.
    Panic = 7,
}

/// A status other than `Ok`, and its message.
#[derive(Debug)]
pub(crate) struct Error(pub Status, pub String);

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn null(what: &str) -> Self {
        Self(Status::Null, format!("{what} is null"))
    }

    pub(crate) fn past_the_end(what: &str, index: usize, count: usize) -> Self {
        Self(Status::BadIndex, format!("there is no {what} {index}, since there are {count}"))
    }
}

impl From<Diagnostic> for Error {
    fn from(problem: Diagnostic) -> Self {
        Self(Status::BadContent, problem.to_string())
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self(Status::BadContent, problems.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Why the last call that failed on this thread did so; empty if none has. The text lasts until the
/// next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_last_error() -> *const c_char {
    let text = |text: &RefCell<Vec<u8>>| text.borrow().first().map(|_| text.borrow().as_ptr());
    LAST_ERROR.try_with(text).ok().flatten().map_or(c"".as_ptr(), <*const u8>::cast)
}

/// Runs the body of a call.
pub(crate) fn call(body: impl FnOnce() -> Result<()>) -> Status {
    // A panic poisons the lock of the handle in use, so nobody sees what it left half done.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Error(Status::Panic, format!("this is a fault in Erdwerk: {cause}")))
    });
    let Err(Error(status, message)) = outcome else { return Status::Ok };
    // A thread that is ending has lost its variables, and gets the status alone.
    LAST_ERROR.try_with(|last| last.replace(c_string(&message))).ok();
    status
}

/// Runs the body of a call that has a result, unless there is nowhere to put that.
pub(crate) fn answer<T>(
    result: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Result<T>,
) -> Status {
    call(|| {
        result.ok_or_else(|| Error::null("the pointer for the result"))?.write(body()?);
        Ok(())
    })
}
