//! Why a call ended without a result.

use std::fmt;

use erdwerk_source::{Code, Diagnostic};

use crate::Program;
use crate::builtin::LARGEST_CAST;
use crate::code::Address;
use crate::machine::FUEL;

pub(crate) const OUT_OF_FUEL: Code = Code::error(
    "script-out-of-fuel",
    "One call of a reaction's function may take a million steps, in which changing the landscape \
     counts as many. A function that loops or calls itself for longer, or that casts over 10,000 \
     pixels at once, is stopped, and its reaction is switched off for the rest of the run. `InsertMaterial` raises position events, so a reaction \
     that calls it can call itself unless its `ExecMask` leaves those out.",
);

pub(crate) const FAILED: Code = Code::warning(
    "script-failed",
    "A reaction's function divided by zero, or mixed up a string and a number. As in the game, \
     the call ends there and the pixel stays as it was.",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    EndlessLoop,
    EndlessRecursion,
    /// Through the host.
    EndlessReaction,
    CastTooLarge,
    DivisionByZero,
    StringForNumber,
    NumberForString,
}

impl Cause {
    fn remedy(self) -> &'static str {
        match self {
            Self::EndlessLoop => "make this loop end",
            Self::EndlessRecursion => "give the recursion an end",
            Self::EndlessReaction => {
                "leave position events out of the reaction's ExecMask, or make fewer pixels"
            }
            Self::CastTooLarge => "cast fewer",
            Self::DivisionByZero => "test the divisor first",
            Self::StringForNumber => "`Material(name)` gives a material's number",
            Self::NumberForString => "`MaterialName(number)` gives a material's name",
        }
    }
}

/// What a function did, as in "divided by zero".
impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::EndlessLoop => return write!(out, "ran out of fuel after {FUEL} steps"),
            Self::EndlessRecursion => "ran out of fuel in endless recursion",
            Self::EndlessReaction => "ran out of fuel by setting itself off again and again",
            Self::CastTooLarge => return write!(out, "cast more than {LARGEST_CAST} pixels"),
            Self::DivisionByZero => "divided by zero",
            Self::StringForNumber => "used a string as a number",
            Self::NumberForString => "used a number as a string",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Instruction(Address),
    /// The function that was called.
    Entry,
}

/// A call that failed. [`Program::report`] says where and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) cause: Cause,
    pub(crate) entry: usize,
    pub(crate) site: Site,
}

impl Fault {
    /// Whether the function went beyond a limit, so that its reaction should be switched off.
    /// After any other fault the game keeps the pixel and goes on calling the function.
    pub fn is_runaway(&self) -> bool {
        !matches!(
            self.cause,
            Cause::DivisionByZero | Cause::StringForNumber | Cause::NumberForString
        )
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a script's function {}", self.cause)
    }
}

impl std::error::Error for Fault {}

impl Program {
    /// The fault for a host to raise when `function` keeps setting itself off through the host.
    pub fn runaway(&self, function: usize) -> Fault {
        Fault { cause: Cause::EndlessReaction, entry: function, site: Site::Entry }
    }

    /// The file, line, cause and remedy of a fault of this program.
    pub fn report(&self, fault: Fault) -> Diagnostic {
        let (code, outcome) = if fault.is_runaway() {
            (&OUT_OF_FUEL, "; its reaction is switched off")
        } else {
            (&FAILED, "")
        };
        let name = self.entries.get(fault.entry).map_or("", |entry| &entry.name);
        let message = format!("`{name}` {}{outcome}", fault.cause);

        let place = match fault.site {
            Site::Instruction(address) => self.places.get(address as usize),
            Site::Entry => self.function(fault.entry).map(|function| &function.place),
        };
        let problem = match place {
            Some(place) => self.sources[place.source].problem(code, place.span.clone(), message),
            None => Diagnostic::new(code, "", message),
        };
        problem.remedy(fault.cause.remedy())
    }
}
