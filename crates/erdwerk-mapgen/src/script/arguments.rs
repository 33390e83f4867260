//! The arguments of a layer's method, checked as the game checks them.

use erdwerk_script::{Memory, NativeError, Value};

use crate::grid::Rect;

pub(super) struct Arguments<'a, 'm> {
    pub values: &'a [Value],
    pub memory: &'a mut Memory<'m>,
}

impl Arguments<'_, '_> {
    pub(super) fn value(&self, at: usize) -> Value {
        self.values.get(at).copied().unwrap_or(Value::NIL)
    }

    /// `nil` and 0 pass for any type, and give `None`.
    fn optional<T>(
        &self,
        at: usize,
        found: Option<T>,
        wanted: &str,
    ) -> Result<Option<T>, NativeError> {
        if found.is_some() || [Value::NIL, 0.into()].contains(&self.value(at)) {
            return Ok(found);
        }
        Err(NativeError::new(
            format!("argument {} is not {wanted}", at + 1),
            "check the order of the arguments",
        ))
    }

    pub(super) fn number(&self, at: usize) -> Result<i32, NativeError> {
        self.optional(at, self.value(at).number(), "a number").map(Option::unwrap_or_default)
    }

    pub(super) fn pair(&self, first: usize) -> Result<[i32; 2], NativeError> {
        Ok([self.number(first)?, self.number(first + 1)?])
    }

    pub(super) fn text(&self, at: usize) -> Result<Option<&str>, NativeError> {
        self.optional(at, self.memory.text(self.value(at)), "a string")
    }

    pub(super) fn list(&self, at: usize) -> Result<Option<Value>, NativeError> {
        self.optional(
            at,
            Some(self.value(at)).filter(|&value| self.memory.is_list(value)),
            "a property list",
        )
    }

    /// The part of `bounds` that `[x, y, width, height]` covers; all of it for `nil`, and `None` for
    /// an array of another length.
    pub(super) fn rect(&self, at: usize, bounds: Rect) -> Result<Option<Rect>, NativeError> {
        let Some(items) = self.optional(at, self.memory.items(self.value(at)), "an array")? else {
            return Ok(Some(bounds));
        };
        Ok(<[Value; 4]>::try_from(items).ok().map(|items| {
            let [x, y, width, height] = items.map(|item| item.number().unwrap_or(0));
            Rect::sized(x, y, width, height).intersection(bounds)
        }))
    }
}
