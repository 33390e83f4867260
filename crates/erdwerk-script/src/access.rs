//! Runs the instructions that work on arrays, property lists and variables beyond a function's own.

use std::ops::Range;

use crate::code::{Access, MAX_ARGUMENTS};
use crate::fault::Cause;
use crate::machine::{Machine, read};
use crate::memory::LONGEST_ARRAY;
use crate::value::{Kind, Type, Value};

/// In bytes.
const LONGEST_KEPT_TEXT: usize = 1000;

impl Machine<'_, '_> {
    #[inline(never)]
    pub(crate) fn access(&mut self, access: &Access, window: &mut [Value]) -> Result<(), Cause> {
        let (to, value) = match *access {
            Access::This { to } => (to, self.at.this),
            Access::Parameter { to, index } => {
                let index = usize::try_from(read(window, index).as_number()?).ok();
                (
                    to,
                    index
                        .filter(|&index| index < MAX_ARGUMENTS)
                        .map_or(Value::NIL, |at| window[at]),
                )
            }
            Access::GetStatic { to, number } => (to, self.memory.static_variable(number as usize)),
            Access::Recall { to, name } => (to, self.recall(name)?),
            Access::Keep { name, value } => return self.keep(name, read(window, value)),
            Access::NewArray { to } => (to, self.memory.new_array(Vec::new())?),
            Access::NewList { to } => (to, self.memory.new_list()?),
            Access::Get { to, from, key } => (to, self.get(read(window, from), read(window, key))?),
            Access::Slice { at } => (at, self.slice(&window[usize::from(at)..])?),
            Access::SetSlice { at } => return self.set_slice(&window[usize::from(at)..]),
            Access::SetStatic { number, value } => {
                self.memory.set_static_variable(number as usize, read(window, value));
                return Ok(());
            }
            Access::Push { array, value } => {
                let array = window[usize::from(array)].position();
                let length = self.memory.items_at(array).len();
                self.memory.items_mut(array, length + 1)?.push(read(window, value));
                return Ok(());
            }
            Access::Set { on, key, value } => {
                return self.set(window[usize::from(on)], read(window, key), read(window, value));
            }
            Access::Expect { slot, wanted } => return expect(window[usize::from(slot)], wanted),
            Access::Require { value } if read(window, value) == Value::NIL => {
                return Err(Value::NIL.mistaken_for(Type::Number));
            }
            Access::Require { .. } => return Ok(()),
            Access::Fail { problem } => return Err(Cause::Problem(problem)),
        };
        window[usize::from(to)] = value;
        Ok(())
    }

    /// A kept value is a byte for its type, and then its number or its text. No bytes are `nil`.
    fn recall(&mut self, name: u32) -> Result<Value, Cause> {
        Ok(match self.host.variable(self.memory.text_at(name as usize)) {
            [b'i', bytes @ ..] => i32::from_le_bytes(bytes.try_into().unwrap_or_default()).into(),
            [b'b', truth] => (*truth != 0).into(),
            [b's', text @ ..] => self.memory.new_string(&String::from_utf8_lossy(text))?,
            _ => Value::NIL,
        })
    }

    fn keep(&mut self, name: u32, value: Value) -> Result<(), Cause> {
        let bytes = match (value.kind, self.memory.text(value)) {
            (Kind::Nil, _) => Vec::new(),
            (Kind::Int, _) => [&b"i"[..], &value.number.to_le_bytes()].concat(),
            (Kind::Bool, _) => vec![b'b', value.is_true().into()],
            (_, Some(text)) if text.len() <= LONGEST_KEPT_TEXT => [b"s", text.as_bytes()].concat(),
            _ => return Err(Cause::NotKept),
        };
        self.host
            .set_variable(self.memory.text_at(name as usize), &bytes)
            .then_some(())
            .ok_or(Cause::NotKept)
    }

    /// Outside an array, and for a key that a list lacks, there is `nil`.
    fn get(&self, from: Value, key: Value) -> Result<Value, Cause> {
        let found = if from.kind == Kind::List {
            self.memory.get(from.position(), key.as_handle(Type::String)?)
        } else {
            let items = self.memory.items_at(container(from, key)?);
            // LegacyClonk does not count from the end.
            let lowest = if self.facts.rules.script_strict_levels { 0 } else { i32::MIN };
            from_either_end(key.as_number()?.max(lowest), items.len())
                .ok()
                .and_then(|at| items.get(at))
                .copied()
        };
        found.unwrap_or(Value::NIL).known()
    }

    /// An array grows to hold the item.
    fn set(&mut self, on: Value, key: Value, value: Value) -> Result<(), Cause> {
        if on.kind == Kind::List {
            return self.memory.set(on.position(), key.as_handle(Type::String)?, value);
        }
        let array = container(on, key)?;
        let length = self.memory.items_at(array).len();
        let at = from_either_end(key.as_number()?, length)?;
        let items = self.memory.items_mut(array, at + 1)?;
        if at >= length {
            self.at.fuel -= (at - length) as i32;
            items.resize(at + 1, Value::NIL);
        }
        items[at] = value;
        Ok(())
    }

    /// The array and the range of `array[start:end]`, which may reach beyond its end.
    fn range(&self, slots: &[Value]) -> Result<(usize, Range<usize>), Cause> {
        let array = slots[0].as_handle(Type::Array)?;
        let length = self.memory.items_at(array).len();
        let start = from_either_end(slots[1].as_number()?, length)?;
        Ok((array, start..from_either_end(slots[2].as_number()?, length)?.max(start)))
    }

    fn slice(&mut self, slots: &[Value]) -> Result<Value, Cause> {
        let (array, range) = self.range(slots)?;
        let items = self.memory.items_at(array);
        let items = items[range.start.min(items.len())..range.end.min(items.len())].to_vec();
        self.spend(items.len())?;
        self.memory.new_array(items)
    }

    /// An array's items take the place of the slice. Any other value fills it.
    fn set_slice(&mut self, slots: &[Value]) -> Result<(), Cause> {
        let (array, Range { start, end }) = self.range(slots)?;
        let length = self.memory.items_at(array).len();
        let new = match self.memory.items(slots[3]) {
            Some(items) => items.to_vec(),
            None if end > LONGEST_ARRAY => vec![slots[3]; length.saturating_sub(start)],
            None => vec![slots[3]; end - start],
        };
        let padded = length.max(start);
        let end = end.min(padded);
        self.spend(padded - start + new.len())?;
        let items = self.memory.items_mut(array, padded.max(padded - (end - start) + new.len()))?;
        items.resize(padded, Value::NIL);
        items.splice(start..end, new);
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Cause> {
        crate::builtin::spend(&mut self.at.fuel, steps)
    }
}

/// The array that `value` is. If it is none, `key` tells what it should have been.
fn container(value: Value, key: Value) -> Result<usize, Cause> {
    let wanted = if key.type_of() == Type::String { Type::List } else { Type::Array };
    if value.kind == Kind::Array { Ok(value.position()) } else { Err(value.mistaken_for(wanted)) }
}

/// A negative index counts from the end.
fn from_either_end(index: i32, length: usize) -> Result<usize, Cause> {
    let start = if index < 0 { length } else { 0 };
    start.checked_add_signed(index as isize).ok_or(Cause::IndexOutOfRange)
}

/// `nil` and 0 pass for any type.
fn expect(value: Value, wanted: Type) -> Result<(), Cause> {
    let passes = value.type_of() == wanted || value == Value::NIL || value == 0.into();
    if passes { Ok(()) } else { Err(value.mistaken_for(wanted)) }
}
