//! Functions on property lists. Each works on `this` unless it is given a list.

use std::collections::BTreeMap;

use super::{Call, Table};
use crate::fault::Cause;
use crate::memory::PROTOTYPE;
use crate::value::{Kind, Type, Value};

pub(super) const ALL: Table = &[
    ("CreatePropList", |call| {
        call.optional(0, Type::List)?;
        let list = call.memory.new_list()?;
        call.memory.set(list.position(), PROTOTYPE, call.value(0)).map(|()| list)
    }),
    ("GetProperty", |call| {
        let found = property(call, 1)?.and_then(|(list, key)| call.memory.get(list, key));
        found.unwrap_or(Value::NIL).known()
    }),
    ("SetProperty", |call| {
        let Some((list, key)) = property(call, 2)? else { return Ok(false.into()) };
        call.memory.set(list, key, call.value(1)).map(|()| true.into())
    }),
    ("ResetProperty", |call| {
        let Some((list, key)) = property(call, 1)? else { return Ok(false.into()) };
        call.memory.remove(list, key).map(Value::from)
    }),
    ("GetProperties", |call| {
        let memory = &*call.memory;
        let keys =
            memory.lineage(required(call, 0)?).flat_map(|list| memory.own_properties(list).keys());
        let by_name: BTreeMap<_, _> = keys.map(|&key| (memory.text_at(key), key)).collect();
        let keys: Vec<_> =
            by_name.into_values().map(|key| Value::handle(Kind::String, key)).collect();
        call.spend(keys.len())?;
        call.memory.new_array(keys)
    }),
    ("GetPrototype", |call| {
        Ok(call.memory.get(required(call, 0)?, PROTOTYPE).unwrap_or(Value::NIL))
    }),
    ("SetPrototype", |call| {
        call.optional(0, Type::List)?;
        call.memory.set(required(call, 1)?, PROTOTYPE, call.value(0)).map(|()| Value::NIL)
    }),
];

fn list(call: &Call, at: usize) -> Result<Option<usize>, Cause> {
    Ok(call.optional(at, Type::List)?.or(call.this.as_handle(Type::List).ok()))
}

fn required(call: &Call, at: usize) -> Result<usize, Cause> {
    list(call, at)?.ok_or_else(|| Value::NIL.mistaken_for(Type::List))
}

/// The list at `at`, and the key that is the first argument.
fn property(call: &Call, at: usize) -> Result<Option<(usize, usize)>, Cause> {
    Ok(list(call, at)?.zip(call.optional(0, Type::String)?))
}
