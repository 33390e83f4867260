//! The table of handles. A handle is a number that is given out only once, so a stale or wrong one
//! is always found out.

use std::any::Any;
use std::collections::BTreeMap;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::loans::List;
use crate::status::{Error, Result, Status, answer, call};

struct Table {
    /// The number of the newest handle.
    last: usize,
    /// Each with the name of its kind.
    entries: BTreeMap<usize, (&'static str, Arc<dyn Any + Send + Sync>)>,
}

fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> = Mutex::new(Table { last: 0, entries: BTreeMap::new() });
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a handle can stand for.
pub(crate) trait Handle: Send + Sized + 'static {
    /// What messages call it.
    const KIND: &str;

    fn into_handle(self) -> *mut Self {
        let mut table = table();
        // C wants even a pointer that it never follows to be aligned.
        let number = table.last + align_of::<u128>();
        table.last = number;
        table.entries.insert(number, (Self::KIND, Arc::new(Mutex::new(self))));
        ptr::without_provenance_mut(number)
    }

    /// Lends what `handle` stands for to `work`, once no other thread has it.
    fn with<T>(handle: *mut Self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let entry = find(handle)?;
        let mut value = entry.lock().map_err(|_| {
            Error(Status::Panic, format!("an earlier fault has left this {} unusable", Self::KIND))
        })?;
        work(&mut value)
    }

    /// A call that works on what `handle` stands for.
    fn call(handle: *mut Self, work: impl FnOnce(&mut Self) -> Result<()>) -> Status {
        call(|| Self::with(handle, work))
    }

    /// The same with a result.
    fn answer<T>(
        handle: *mut Self,
        result: Option<&mut MaybeUninit<T>>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Status {
        answer(result, || Self::with(handle, work))
    }

    /// The same for a result that is a list.
    fn answer_list<T>(
        handle: *mut Self,
        items: Option<&mut MaybeUninit<*const T>>,
        count: Option<&mut MaybeUninit<usize>>,
        work: impl FnOnce(&mut Self) -> Result<List<T>>,
    ) -> Status {
        answer(items, || {
            let count = count.ok_or_else(|| Error::null("the pointer for the count"))?;
            let (first, length) = Self::with(handle, work)?;
            count.write(length);
            Ok(first)
        })
    }

    fn free(handle: *mut Self) -> Result<()> {
        // Held until the table is free again, since dropping it may take a while.
        let _entry = find(handle)?;
        table().entries.remove(&handle.addr());
        Ok(())
    }
}

fn find<T: Handle>(handle: *mut T) -> Result<Arc<Mutex<T>>> {
    let wanted = T::KIND;
    if handle.is_null() {
        return Err(Error::null(&format!("the {wanted}")));
    }
    let bad = |cause: String| Error(Status::BadHandle, cause);
    let entry = table().entries.get(&handle.addr()).cloned();
    let (kind, value) =
        entry.ok_or_else(|| bad(format!("this {wanted} has been freed, or never was one")))?;
    value.downcast().map_err(|_| bad(format!("this is a {kind}, and a {wanted} is needed")))
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::status::{call, erdwerk_last_error};

    impl Handle for u8 {
        const KIND: &str = "byte";
    }

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_own_handle() {
        let [spoilt, other] = [1u8, 2].map(Handle::into_handle);
        assert_eq!(call(|| u8::with(spoilt, |byte| panic!("at {byte}"))), Status::Panic);
        // SAFETY: the text ends in NUL, and no call fails while it is read.
        let message = unsafe { CStr::from_ptr(erdwerk_last_error()) };
        assert_eq!(message, c"this is a fault in Erdwerk: at 1");

        assert_eq!(call(|| u8::with(spoilt, |_| Ok(()))), Status::Panic);
        assert_eq!(call(|| u8::with(other, |_| Ok(()))), Status::Ok);
        assert_eq!(call(|| u8::free(spoilt)), Status::Ok);
    }
}
