//! Functions on arrays, and on values of any type.

use super::{Call, Table};
use crate::fault::Cause;
use crate::memory::{LONGEST_ARRAY, Memory};
use crate::operator::is_equal;
use crate::value::{Kind, Type, Value};

/// Values that nest deeper than this, as circular ones do, equal nothing.
const DEEPEST_COMPARISON: usize = 200;

pub(super) const COMMON: Table = &[
    ("CreateArray", |call| {
        let length = length(call, 0)?;
        call.memory.new_array(vec![Value::NIL; length])
    }),
    ("GetLength", |call| {
        if call.facts.rules.script_strict_levels && !call.value(0).is_true() {
            return Ok(Value::NIL);
        }
        let Some(text) = call.memory.text(call.value(0)) else {
            return Ok(
                (call.memory.items_at(call.value(0).as_handle(Type::Array)?).len() as i32).into()
            );
        };
        let length = text.chars().count();
        call.spend(length).map(|()| (length as i32).into())
    }),
];

pub(super) const MODERN: Table = &[
    ("SetLength", |call| {
        let (array, length) = (call.value(0).as_handle(Type::Array)?, length(call, 1)?);
        call.memory.items_mut(array, length)?.resize(length, Value::NIL);
        Ok(Value::NIL)
    }),
    ("GetIndexOf", |call| {
        let items =
            call.optional(0, Type::Array)?.map_or(&[][..], |array| call.memory.items_at(array));
        let (wanted, is_loose) = (call.value(1), call.facts.rules.script_true_is_one);
        let found =
            items.iter().position(|&item| item == wanted || is_loose && is_equal(item, wanted));
        call.spend(found.unwrap_or(items.len()))?;
        Ok(found.map_or(-1, |at| at as i32).into())
    }),
    ("SortArray", |call| sort(call, 1, |_, item| Ok(item))),
    ("SortArrayByProperty", |call| {
        let key = call.value(1).as_handle(Type::String)?;
        sort(call, 2, |memory, item| {
            Ok(memory.get(item.as_handle(Type::List)?, key).unwrap_or(Value::NIL))
        })
    }),
    ("SortArrayByArrayElement", |call| {
        let index = usize::try_from(call.number(1)?).map_err(|_| Cause::IndexOutOfRange)?;
        sort(call, 2, |memory, item| {
            memory
                .items_at(item.as_handle(Type::Array)?)
                .get(index)
                .copied()
                .ok_or(Cause::IndexOutOfRange)
        })
    }),
    ("DeepEqual", |call| is_deeply_equal(call, [call.value(0), call.value(1)], 0).map(Value::from)),
    ("GetType", |call| {
        Ok(Value::from(match call.value(0).kind {
            Kind::Nil | Kind::Missing => 0,
            Kind::Int => 1,
            Kind::Bool => 2,
            Kind::List => 3,
            Kind::String | Kind::MadeString => 4,
            Kind::Array => 5,
            Kind::Function | Kind::Builtin | Kind::Native => 6,
        }))
    }),
];

fn length(call: &mut Call, at: usize) -> Result<usize, Cause> {
    let length = usize::try_from(call.number(at)?).ok().filter(|&length| length <= LONGEST_ARRAY);
    let length = length.ok_or(Cause::IndexOutOfRange)?;
    call.spend(length / 8).map(|()| length)
}

/// Sorts the array that is the first argument. Equal items keep their order, and a descending
/// array is the ascending one reversed. Numbers come before strings, and those before the rest.
fn sort(
    call: &mut Call,
    descending: usize,
    key: impl Fn(&Memory, Value) -> Result<Value, Cause>,
) -> Result<Value, Cause> {
    let array = call.value(0).as_handle(Type::Array)?;
    let length = call.memory.items_at(array).len();
    call.spend(length * (length + 1).ilog2() as usize)?;
    let memory = &*call.memory;
    let keyed = memory.items_at(array).iter().map(|&item| Ok((key(memory, item)?, item)));
    let mut keyed = keyed.collect::<Result<Vec<_>, Cause>>()?;
    keyed.sort_by_key(|&(key, _)| key.number().ok_or_else(|| memory.text(key).ok_or(())));
    if call.value(descending).is_true() {
        keyed.reverse();
    }
    for (slot, (_, item)) in call.memory.items_mut(array, 0)?.iter_mut().zip(keyed) {
        *slot = item;
    }
    Ok(true.into())
}

/// The shorter of two arrays is filled up with `nil`, and prototypes do not count.
fn is_deeply_equal(
    call: &mut Call,
    [left, right]: [Value; 2],
    depth: usize,
) -> Result<bool, Cause> {
    let pairs: Vec<[Value; 2]> = match (left.kind, right.kind) {
        _ if is_equal(left, right) => return Ok(true),
        _ if depth == DEEPEST_COMPARISON => return Ok(false),
        (Kind::Array, Kind::Array) => {
            let sides = [left, right].map(|side| call.memory.items_at(side.position()));
            let pair = |at| sides.map(|items| items.get(at).copied().unwrap_or(Value::NIL));
            (0..sides[0].len().max(sides[1].len())).map(pair).collect()
        }
        (Kind::List, Kind::List) => {
            let [one, other] =
                [left, right].map(|side| call.memory.own_properties(side.position()));
            if !one.keys().eq(other.keys())
                || call.memory.tag(left).or(call.memory.tag(right)).is_some()
            {
                return Ok(false);
            }
            one.values().zip(other.values()).map(|(&one, &other)| [one, other]).collect()
        }
        _ => return Ok(false),
    };
    call.spend(pairs.len())?;
    for pair in pairs {
        if !is_deeply_equal(call, pair, depth + 1)? {
            return Ok(false);
        }
    }
    Ok(true)
}
