//! The instructions that scripts compile to.
//!
//! Each function works on a window of one stack: its parameters, its variables, then temporaries.
//! A call's arguments are laid out in the caller's temporaries and become the callee's first slots.

use std::ops::Range;

use crate::builtin::Builtin;
use crate::operator::Operator;
use crate::problem::Problem;
use crate::value::{Type, Value};

/// A position in the current function's window.
pub(crate) type Slot = u16;
/// A position in the program's instructions.
pub(crate) type Address = u32;

/// The game's limit for both parameters and arguments.
pub(crate) const MAX_ARGUMENTS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Slot(Slot),
    Constant(Value),
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Instruction {
    Copy {
        to: Slot,
        from: Operand,
    },
    Apply {
        operator: Operator,
        to: Slot,
        left: Operand,
        right: Operand,
    },
    Jump {
        target: Address,
    },
    /// Jumps if the truth of the operator's result is `when`.
    Branch {
        when: bool,
        operator: Operator,
        target: Address,
        left: Operand,
        right: Operand,
    },
    /// The same for the commonest test: a variable against a bound.
    BranchWithin {
        when: bool,
        slot: Slot,
        target: Address,
        low: i32,
        high: i32,
    },
    /// Jumps back to the top of a loop, if there is fuel left.
    Repeat {
        target: Address,
    },
    /// Takes the next item of `array`, whose index is in the slot after it, or jumps if there is none.
    Next {
        to: Slot,
        array: Slot,
        target: Address,
    },
    /// The arguments follow `result`, which holds the return address meanwhile.
    Call {
        arguments: u8,
        result: Slot,
        function: u32,
    },
    /// One of `range` numbers from `low` on. Most reactions ask for chance within fixed bounds.
    Draw {
        to: Slot,
        low: i32,
        range: i32,
    },
    /// The arguments follow `result`.
    Builtin {
        arguments: u8,
        result: Slot,
        builtin: Builtin,
    },
    /// Calls a function, or the one of that name, on what is in the slot before `result`. That
    /// slot holds the caller's `this` meanwhile.
    Send {
        arguments: u8,
        how: Sending,
        result: Slot,
        callee: Operand,
    },
    Return {
        value: Operand,
    },
    Access(Access),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sending {
    /// `->`
    Arrow,
    /// `->~`, which gives `nil` if there is no such function.
    Optional,
    /// `Call`, which also works without a `this`, and takes a `~` before a name.
    Computed,
}

/// What most reactions never do, and is therefore kept out of the machine's main loop.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Access {
    This {
        to: Slot,
    },
    Parameter {
        to: Slot,
        index: Operand,
    },
    GetStatic {
        to: Slot,
        number: u32,
    },
    SetStatic {
        number: u32,
        value: Operand,
    },
    /// The same in a reaction, where the host keeps the variable under the string `name`.
    Recall {
        to: Slot,
        name: u32,
    },
    Keep {
        name: u32,
        value: Operand,
    },
    NewArray {
        to: Slot,
    },
    Push {
        array: Slot,
        value: Operand,
    },
    NewList {
        to: Slot,
    },
    Get {
        to: Slot,
        from: Operand,
        key: Operand,
    },
    Set {
        on: Slot,
        key: Operand,
        value: Operand,
    },
    /// An array, a start and an end follow each other from `at`, where the result goes.
    Slice {
        at: Slot,
    },
    /// Likewise, with the new items in the fourth slot.
    SetSlice {
        at: Slot,
    },
    /// Fails unless a parameter has its declared type.
    Expect {
        slot: Slot,
        wanted: Type,
    },
    /// Fails for `nil`.
    Require {
        value: Operand,
    },
    /// Stands for code that could not be compiled.
    Fail {
        problem: u32,
    },
}

/// A stretch of a source file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub source: usize,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// Where its name stands, or the `func` of one without a name.
    pub place: Place,
    /// Where its text ends, once it has been read.
    pub end: usize,
    pub start: Address,
    /// Where a call with numbers for all parameters can start, past the checks of their types.
    pub start_with_numbers: Address,
    pub parameters: usize,
    /// The slots of parameters and variables, which start as `nil`.
    pub variables: usize,
    /// All slots, temporaries included.
    pub window: usize,
}

impl Function {
    /// The window of a function that has not been compiled. It fits no stack.
    const UNREAD: usize = usize::MAX / 2;

    pub(crate) fn unread(place: Place) -> Self {
        let window = Self::UNREAD;
        Self { place, end: 0, start: 0, start_with_numbers: 0, parameters: 0, variables: 0, window }
    }

    pub(crate) fn is_compiled(&self) -> bool {
        self.window != Self::UNREAD
    }
}

/// All that has been compiled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Compiled {
    pub functions: Vec<Function>,
    pub instructions: Vec<Instruction>,
    /// Where each instruction comes from.
    pub places: Vec<Place>,
    /// What [`Access::Fail`] and missing constants raise.
    pub problems: Vec<Problem>,
}

impl Compiled {
    pub(crate) fn function_at(&self, address: Address) -> Option<&Function> {
        let before = |function: &&Function| function.is_compiled() && function.start <= address;
        self.functions.iter().filter(before).max_by_key(|function| function.start)
    }
}
