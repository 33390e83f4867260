//! Keeps alive the lists and texts that a caller has been given pointers to.

use std::any::Any;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::ptr;

/// A list as C takes it: its first item, and how many there are.
pub(crate) type List<T> = (*const T, usize);

/// The bytes of `text`, with a NUL at the end and nowhere else.
pub(crate) fn c_string(text: &str) -> Vec<u8> {
    (text.replace('\0', "\u{fffd}") + "\0").into_bytes()
}

/// What one call gave out.
#[derive(Debug, Default)]
pub(crate) struct Loan(Vec<Box<dyn Any>>);

// SAFETY: a loan holds only lists of `Copy` values, whose pointers Rust never follows.
unsafe impl Send for Loan {}

impl Loan {
    pub(crate) fn list<T: Copy + 'static>(&mut self, items: Vec<T>) -> List<T> {
        if items.is_empty() {
            return (ptr::null(), 0);
        }
        let list = (items.as_ptr(), items.len());
        self.0.push(Box::new(items));
        list
    }

    pub(crate) fn text(&mut self, text: &str) -> *const c_char {
        self.list(c_string(text)).0.cast()
    }

    pub(crate) fn text_or_null(&mut self, text: Option<&str>) -> *const c_char {
        text.map_or(ptr::null(), |text| self.text(text))
    }
}

/// The last loan of each of a handle's functions.
#[derive(Debug, Default)]
pub(crate) struct Loans(BTreeMap<&'static str, Loan>);

impl Loans {
    /// Ends the last loan of `function`, after `fill` has made the next.
    pub(crate) fn lend<T>(
        &mut self,
        function: &'static str,
        fill: impl FnOnce(&mut Loan) -> T,
    ) -> T {
        let mut loan = Loan::default();
        let result = fill(&mut loan);
        self.0.insert(function, loan);
        result
    }

    /// The same for a list with one item for each of `sources`.
    pub(crate) fn lend_list<S, T: Copy + 'static>(
        &mut self,
        function: &'static str,
        sources: impl IntoIterator<Item = S>,
        mut item: impl FnMut(S, &mut Loan) -> T,
    ) -> List<T> {
        self.lend(function, |loan| {
            let items = sources.into_iter().map(|source| item(source, loan)).collect();
            loan.list(items)
        })
    }
}
