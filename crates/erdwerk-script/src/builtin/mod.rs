//! The engine's functions and constants that scripts can use.

mod arrays;
mod lists;
mod numbers;
mod strings;
mod world;

use erdwerk_material::GameRules;

use crate::Host;
use crate::fault::Cause;
use crate::materials::Facts;
use crate::memory::Memory;
use crate::value::{Kind, Type, Value};

/// The steps that one pixel added, taken or thrown counts as.
const PIXEL_COST: usize = 50;
/// As many loose pixels as the game can hold.
pub(crate) const LARGEST_CAST: i32 = 10_000;

/// Missing arguments are `nil`, and those that mean nothing here are ignored.
pub(crate) type Builtin = fn(&mut Call<'_, '_>) -> Result<Value, Cause>;
type Table = &'static [(&'static str, Builtin)];

/// Those of OpenClonk that LegacyClonk lacks, or has in another form.
const MODERN: [Table; 4] = [lists::ALL, arrays::MODERN, strings::MODERN, world::MODERN];
const COMMON: [Table; 4] = [numbers::ALL, arrays::COMMON, strings::COMMON, world::COMMON];

/// The built-in functions of a game, by number.
pub(crate) fn all(
    rules: &GameRules,
) -> impl Iterator<Item = &'static (&'static str, Builtin)> + use<> {
    let modern = if rules.script_property_lists { MODERN.len() } else { 0 };
    COMMON.into_iter().chain(MODERN.into_iter().take(modern)).flatten()
}

pub(crate) fn numbered(number: usize) -> Builtin {
    COMMON
        .into_iter()
        .chain(MODERN)
        .flatten()
        .nth(number)
        .map_or(|_| Ok(Value::NIL), |&(_, run)| run)
}

/// The names of the engine's functions that scripts can call.
pub fn builtin_functions() -> impl Iterator<Item = &'static str> {
    COMMON.into_iter().chain(MODERN).flatten().map(|&(name, _)| name)
}

#[rustfmt::skip]
const COMMON_CONSTANTS: &[(&str, i32)] = &[
    ("C4M_Background", 0), ("C4M_Liquid", 25), ("C4M_SemiSolid", 25), ("C4M_Solid", 50), ("C4M_Vehicle", 100),
    ("NO_OWNER", -1), ("DIR_Left", 0), ("DIR_Right", 1),
    ("COMD_Stop", 0), ("COMD_Up", 1), ("COMD_UpRight", 2), ("COMD_Right", 3), ("COMD_DownRight", 4),
    ("COMD_Down", 5), ("COMD_DownLeft", 6), ("COMD_Left", 7), ("COMD_UpLeft", 8),
];

#[rustfmt::skip]
const MODERN_CONSTANTS: &[(&str, i32)] = &[
    ("C4V_Nil", 0), ("C4V_Int", 1), ("C4V_Bool", 2), ("C4V_PropList", 3), ("C4V_String", 4), ("C4V_Array", 5),
    ("C4V_Function", 6), ("C4V_C4Object", 11), ("C4V_Def", 12), ("C4V_Effect", 13),
    ("COMD_None", -1), ("DMQ_Sky", 0), ("DMQ_Sub", 1), ("DMQ_Bridge", 2),
    ("Regex_CaseInsensitive", 1), ("Regex_FirstOnly", 2),
];

pub(crate) fn constant(name: &str, rules: &GameRules) -> Option<Value> {
    let modern = if rules.script_property_lists { MODERN_CONSTANTS } else { &[] };
    COMMON_CONSTANTS
        .iter()
        .chain(modern)
        .find(|(own, _)| *own == name)
        .map(|&(_, value)| value.into())
}

/// Fuel may go somewhat below 0, so that the error points at the loop and not at a call in it.
pub(crate) fn spend(fuel: &mut i32, steps: usize) -> Result<(), Cause> {
    *fuel = fuel.saturating_sub(steps.min(1 << 30) as i32);
    if *fuel < -LARGEST_CAST * PIXEL_COST as i32 { Err(Cause::EndlessLoop) } else { Ok(()) }
}

/// What a built-in function works with.
pub(crate) struct Call<'a, 'm> {
    pub arguments: &'a [Value],
    pub this: Value,
    pub facts: &'a Facts,
    pub memory: &'a mut Memory<'m>,
    pub host: &'a mut dyn Host,
    pub fuel: &'a mut i32,
}

impl Call<'_, '_> {
    #[inline(always)]
    fn value(&self, at: usize) -> Value {
        self.arguments.get(at).copied().unwrap_or(Value::NIL)
    }

    #[inline(always)]
    fn number(&self, at: usize) -> Result<i32, Cause> {
        self.value(at).as_number()
    }

    /// The arguments from `first` on.
    #[inline(always)]
    fn numbers<const N: usize>(&self, first: usize) -> Result<[i32; N], Cause> {
        let mut numbers = [0; N];
        for (at, number) in numbers.iter_mut().enumerate() {
            *number = self.number(first + at)?;
        }
        Ok(numbers)
    }

    fn optional(&self, at: usize, wanted: Type) -> Result<Option<usize>, Cause> {
        match self.value(at) {
            // Where `false` is no 0, it does not pass for nothing either.
            value if value.kind == Kind::Bool && !self.facts.rules.script_true_is_one => {
                Err(value.mistaken_for(wanted))
            }
            value => value.as_optional(wanted),
        }
    }

    /// Empty for `nil`.
    fn text(&self, at: usize) -> Result<&str, Cause> {
        Ok(self.optional(at, Type::String)?.map_or("", |string| self.memory.text_at(string)))
    }

    fn spend(&mut self, steps: usize) -> Result<(), Cause> {
        spend(self.fuel, steps)
    }

    /// A value as a function hands it out.
    fn made(&self, value: Value) -> Value {
        let is_marked = value.kind == Kind::String && self.facts.rules.script_strict_levels;
        if is_marked { Value { kind: Kind::MadeString, ..value } } else { value }
    }

    fn make_string(&mut self, text: &str) -> Result<Value, Cause> {
        self.spend(text.len())?;
        self.memory.new_string(text).map(|string| self.made(string))
    }
}
