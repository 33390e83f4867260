//! The instructions that scripts compile to.
//!
//! Each function works on a window of one stack: its parameters, its variables, then temporaries.
//! A call's arguments are laid out in the caller's temporaries and become the callee's first slots.

use std::ops::Range;

use crate::builtin::Builtin;
use crate::value::{Operator, Value};

/// A position in the current function's window.
pub(crate) type Slot = u16;
/// A position in the program's instructions.
pub(crate) type Address = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Slot(Slot),
    Constant(Value),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction {
    Copy {
        to: Slot,
        from: Operand,
    },
    Apply {
        to: Slot,
        operator: Operator,
        left: Operand,
        right: Operand,
    },
    Jump {
        target: Address,
    },
    /// Jumps if the truth of the operator's result is `when`.
    Branch {
        target: Address,
        when: bool,
        operator: Operator,
        left: Operand,
        right: Operand,
    },
    /// Jumps back to the top of a loop, if there is fuel left.
    Repeat {
        target: Address,
    },
    /// The arguments follow `result`, which holds the return address meanwhile.
    Call {
        result: Slot,
        function: u32,
        arguments: u8,
    },
    /// The arguments follow `result`.
    Builtin {
        result: Slot,
        builtin: Builtin,
        arguments: u8,
    },
    Return {
        value: Operand,
    },
}

/// A stretch of a source file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub source: usize,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    /// Where its name stands.
    pub place: Place,
    pub start: Address,
    pub parameters: usize,
    /// The slots of parameters and variables, which start as `nil`.
    pub variables: usize,
    /// All slots, temporaries included.
    pub window: usize,
}
