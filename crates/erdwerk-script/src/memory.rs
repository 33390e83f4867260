//! Strings, arrays and property lists.
//!
//! Nothing is freed before a call ends, so values are plain handles and a budget bounds the whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::fault::Cause;
use crate::value::{Kind, Type, Value};

/// The game's limit for the items of an array.
pub(crate) const LONGEST_ARRAY: usize = 1_000_000;
/// How many prototypes a property is looked for in.
const MOST_PROTOTYPES: usize = 200;
/// What a string, an array or a property costs besides its content, in values.
const OVERHEAD: usize = 8;

static EMPTY: Heap = Heap::new();

#[derive(Clone, Debug)]
struct List {
    /// By the position of the key's string.
    properties: BTreeMap<usize, Value>,
    prototype: Value,
    /// It is a script's own, and no script can change it.
    is_frozen: bool,
    tag: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Heap {
    strings: Vec<Arc<str>>,
    /// Each text is held once, so that equal strings are equal handles.
    positions: BTreeMap<Arc<str>, usize>,
    arrays: Vec<Vec<Value>>,
    lists: Vec<List>,
    statics: Vec<Value>,
}

impl Heap {
    const fn new() -> Self {
        Self {
            strings: Vec::new(),
            positions: BTreeMap::new(),
            arrays: Vec::new(),
            lists: Vec::new(),
            statics: Vec::new(),
        }
    }
}

/// The strings, arrays and property lists that values refer to.
#[derive(Debug)]
pub struct Memory<'a> {
    /// A program's constants. Positions in `own` go on from their end.
    shared: &'a Heap,
    /// Made on first use, so that most calls of a reaction allocate nothing.
    own: Option<Box<Heap>>,
    /// How many more values there may be.
    pub(crate) room: usize,
}

/// The first string of every memory.
pub(crate) const PROTOTYPE: usize = 0;

impl Memory<'static> {
    pub(crate) fn new(room: usize) -> Self {
        let mut memory = Self { shared: &EMPTY, own: None, room };
        memory.string("Prototype");
        memory
    }

    pub(crate) fn into_heap(self) -> Heap {
        self.own.map(|own| *own).unwrap_or_default()
    }
}

impl<'a> Memory<'a> {
    pub(crate) fn over(shared: &'a Heap, room: usize) -> Self {
        Self { shared, own: None, room }
    }

    fn own(&self) -> &Heap {
        self.own.as_deref().unwrap_or(&EMPTY)
    }

    fn own_mut(&mut self) -> &mut Heap {
        self.own.get_or_insert_default()
    }

    fn item<T>(&self, part: fn(&Heap) -> &Vec<T>, position: usize) -> &T {
        let shared = part(self.shared);
        shared.get(position).unwrap_or_else(|| &part(self.own())[position - shared.len()])
    }

    /// Takes from the budget, before something of this many values is made.
    pub(crate) fn reserve(&mut self, values: usize) -> Result<(), Cause> {
        self.room = self.room.checked_sub(values).ok_or(Cause::OutOfMemory)?;
        Ok(())
    }

    fn find_string(&self, text: &str) -> Option<usize> {
        self.shared.positions.get(text).or_else(|| self.own().positions.get(text)).copied()
    }

    /// The string with this text.
    pub fn string(&mut self, text: &str) -> Value {
        let position = self.find_string(text).unwrap_or_else(|| {
            let (text, position) = (Arc::<str>::from(text), self.string_count());
            self.own_mut().strings.push(text.clone());
            self.own_mut().positions.insert(text, position);
            position
        });
        Value::handle(Kind::String, position)
    }

    pub(crate) fn new_string(&mut self, text: &str) -> Result<Value, Cause> {
        if self.find_string(text).is_none() {
            self.reserve(OVERHEAD + text.len() / size_of::<Value>())?;
        }
        Ok(self.string(text))
    }

    pub(crate) fn string_count(&self) -> usize {
        self.shared.strings.len() + self.own().strings.len()
    }

    pub(crate) fn text_at(&self, string: usize) -> &str {
        self.item::<Arc<str>>(|heap| &heap.strings, string)
    }

    /// The text of a string.
    pub fn text(&self, value: Value) -> Option<&str> {
        value.as_handle(Type::String).ok().map(|string| self.text_at(string))
    }

    /// A new array.
    pub fn array(&mut self, items: Vec<Value>) -> Value {
        self.room = self.room.saturating_sub(OVERHEAD + items.len());
        self.own_mut().arrays.push(items);
        Value::handle(Kind::Array, self.shared.arrays.len() + self.own().arrays.len() - 1)
    }

    pub(crate) fn new_array(&mut self, items: Vec<Value>) -> Result<Value, Cause> {
        if self.room < OVERHEAD + items.len() {
            Err(Cause::OutOfMemory)
        } else {
            Ok(self.array(items))
        }
    }

    pub(crate) fn items_at(&self, array: usize) -> &[Value] {
        self.item::<Vec<Value>>(|heap| &heap.arrays, array)
    }

    /// The items of an array.
    pub fn items(&self, value: Value) -> Option<&[Value]> {
        value.as_handle(Type::Array).ok().map(|array| self.items_at(array))
    }

    /// The items of an array for changing, with room for it to grow to `length`.
    pub(crate) fn items_mut(
        &mut self,
        array: usize,
        length: usize,
    ) -> Result<&mut Vec<Value>, Cause> {
        let position = array.checked_sub(self.shared.arrays.len()).ok_or(Cause::LastingChange)?;
        if length > LONGEST_ARRAY {
            return Err(Cause::IndexOutOfRange);
        }
        // An array keeps its capacity when it shrinks, so only growth beyond that costs.
        let capacity = self.own().arrays[position].capacity();
        let wanted = if length > capacity { length.max(capacity + capacity / 2) } else { capacity };
        self.reserve(wanted - capacity)?;
        let items = &mut self.own_mut().arrays[position];
        items.reserve_exact(wanted - items.len());
        Ok(items)
    }

    /// A new property list. A `tag` ties it to something of the embedder's.
    pub fn list(&mut self, prototype: Value, tag: Option<usize>) -> Value {
        self.room = self.room.saturating_sub(OVERHEAD);
        self.add_list(List { properties: BTreeMap::new(), prototype, is_frozen: false, tag })
    }

    pub(crate) fn new_list(&mut self) -> Result<Value, Cause> {
        self.reserve(3 * OVERHEAD)?;
        Ok(self.list(Value::NIL, None))
    }

    pub(crate) fn frozen_list(&mut self, prototype: Value) -> Value {
        self.add_list(List { properties: BTreeMap::new(), prototype, is_frozen: true, tag: None })
    }

    fn add_list(&mut self, list: List) -> Value {
        self.own_mut().lists.push(list);
        Value::handle(Kind::List, self.shared.lists.len() + self.own().lists.len() - 1)
    }

    fn list_at(&self, list: usize) -> &List {
        self.item(|heap| &heap.lists, list)
    }

    /// Whether this is a property list.
    pub fn is_list(&self, value: Value) -> bool {
        value.kind == Kind::List
    }

    /// The tag that a property list was made with.
    pub fn tag(&self, value: Value) -> Option<usize> {
        self.list_at(value.as_handle(Type::List).ok()?).tag
    }

    /// A list and its prototypes.
    pub(crate) fn lineage(&self, list: usize) -> impl Iterator<Item = usize> {
        let prototype = |&list: &usize| self.list_at(list).prototype.as_handle(Type::List).ok();
        std::iter::successors(Some(list), prototype).take(MOST_PROTOTYPES)
    }

    /// What a list itself holds, by the position of each key.
    pub(crate) fn own_properties(&self, list: usize) -> &BTreeMap<usize, Value> {
        &self.list_at(list).properties
    }

    pub(crate) fn get(&self, list: usize, key: usize) -> Option<Value> {
        if key == PROTOTYPE {
            return Some(self.list_at(list).prototype);
        }
        self.lineage(list).find_map(|list| self.own_properties(list).get(&key).copied())
    }

    /// A property of a list, or of one of its prototypes.
    pub fn property(&self, list: Value, key: &str) -> Option<Value> {
        self.get(list.as_handle(Type::List).ok()?, self.find_string(key)?)
    }

    /// A property that a list has itself.
    pub fn own_property(&self, list: Value, key: &str) -> Option<Value> {
        self.own_properties(list.as_handle(Type::List).ok()?).get(&self.find_string(key)?).copied()
    }

    /// Sets a property. False if `list` is a script's own, or no property list.
    pub fn set_property(&mut self, list: Value, key: &str, value: Value) -> bool {
        let key = self.string(key).position();
        list.as_handle(Type::List).and_then(|list| self.set(list, key, value)).is_ok()
    }

    pub(crate) fn set(&mut self, list: usize, key: usize, value: Value) -> Result<(), Cause> {
        if self.list_at(list).is_frozen {
            return Err(Cause::ChangedScript);
        } else if !self.own_properties(list).contains_key(&key) {
            self.reserve(OVERHEAD / 2)?;
        }
        self.define(list, key, value)
    }

    /// Sets a property even of a frozen list.
    pub(crate) fn define(&mut self, list: usize, key: usize, value: Value) -> Result<(), Cause> {
        let position = list.checked_sub(self.shared.lists.len()).ok_or(Cause::LastingChange)?;
        if key != PROTOTYPE {
            self.own_mut().lists[position].properties.insert(key, value);
            return Ok(());
        }
        let prototype = value.known()?.as_handle(Type::List).ok();
        if prototype.is_some_and(|first| self.lineage(first).any(|other| other == list)) {
            return Err(Cause::OwnPrototype);
        }
        self.own_mut().lists[position].prototype = prototype.map_or(Value::NIL, |_| value);
        Ok(())
    }

    pub(crate) fn remove(&mut self, list: usize, key: usize) -> Result<bool, Cause> {
        if !self.own_properties(list).contains_key(&key) {
            return Ok(false);
        } else if self.list_at(list).is_frozen {
            return Err(Cause::ChangedScript);
        }
        let position = list.checked_sub(self.shared.lists.len()).ok_or(Cause::LastingChange)?;
        Ok(self.own_mut().lists[position].properties.remove(&key).is_some())
    }

    pub(crate) fn static_variable(&self, number: usize) -> Value {
        self.own().statics.get(number).copied().unwrap_or(Value::NIL)
    }

    pub(crate) fn set_static_variable(&mut self, number: usize, value: Value) {
        let statics = &mut self.own_mut().statics;
        statics.resize(statics.len().max(number + 1), Value::NIL);
        statics[number] = value;
    }
}
