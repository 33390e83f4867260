//! Why a call ended without a result.

use std::fmt;

use erdwerk_source::{Code, Diagnostic};

use crate::Source;
use crate::builtin::LARGEST_CAST;
use crate::code::{Address, Compiled, Place};
use crate::codes::{FAILED, OUT_OF_FUEL, UNSUPPORTED};
use crate::value::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    // Limits.
    EndlessLoop,
    EndlessRecursion,
    StackFull,
    /// Through the host.
    EndlessReaction,
    OutOfMemory,
    CastTooLarge,
    // What cannot be run.
    /// One of [`Compiled::problems`].
    Problem(u32),
    /// A call of this function, which has not been compiled.
    Unread(u32),
    /// A call of this function of the embedder.
    Native(u32),
    ComparedCopies,
    /// To a constant of a program, which all its calls share.
    LastingChange,
    /// A value for a `static` variable of a reaction.
    NotKept,
    UnreadPattern,
    // What fails in the game as well.
    DivisionByZero,
    DivisionOverflow,
    WrongType {
        found: Type,
        wanted: Type,
    },
    IndexOutOfRange,
    ChangedScript,
    OwnPrototype,
    NoSuchFunction,
    /// `FatalError`, with this string.
    Fatal(u32),
}

impl Cause {
    pub(crate) fn code(self) -> &'static Code {
        match self {
            Self::EndlessLoop
            | Self::EndlessRecursion
            | Self::StackFull
            | Self::EndlessReaction
            | Self::OutOfMemory
            | Self::CastTooLarge => &OUT_OF_FUEL,
            Self::Problem(_)
            | Self::Unread(_)
            | Self::Native(_)
            | Self::ComparedCopies
            | Self::LastingChange
            | Self::NotKept
            | Self::UnreadPattern => &UNSUPPORTED,
            _ => &FAILED,
        }
    }

    pub(crate) fn remedy(self) -> Option<&'static str> {
        Some(match self {
            Self::EndlessLoop => "make this loop end",
            Self::EndlessRecursion | Self::StackFull => "give the recursion an end",
            Self::EndlessReaction => {
                "leave position events out of the reaction's ExecMask, or make fewer pixels"
            }
            Self::OutOfMemory => "make fewer or smaller arrays, strings and property lists",
            Self::CastTooLarge => "cast fewer",
            Self::NotKept => "keep to numbers, truth values and short strings there",
            Self::Unread(_) => "write the function's name out",
            Self::DivisionByZero => "test the divisor first",
            Self::WrongType { found: Type::String, wanted: Type::Number } => {
                "`Material(name)` gives a material's number"
            }
            Self::WrongType { found: Type::Number, wanted: Type::String } => {
                "`MaterialName(number)` gives a material's name"
            }
            Self::WrongType { found: Type::Nil, .. } => "give it a value first",
            Self::IndexOutOfRange => "an array has up to 1000000 items, and -1 is its last",
            Self::ChangedScript | Self::LastingChange => {
                "change a copy: `array[:]`, or `new list {}`"
            }
            Self::NoSuchFunction => "check the name, or call with `->~` if it may be missing",
            _ => return None,
        })
    }
}

/// What a function did, as in "divided by zero".
impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::EndlessLoop => "ran out of fuel",
            Self::EndlessRecursion | Self::StackFull => "ran out of fuel in endless recursion",
            Self::EndlessReaction => "ran out of fuel by setting itself off again and again",
            Self::OutOfMemory => "ran out of memory",
            Self::CastTooLarge => return write!(out, "cast more than {LARGEST_CAST} pixels"),
            Self::Problem(_) | Self::Native(_) => "reached code that cannot be run",
            Self::Unread(_) => {
                "called a function by a computed name, which the preview cannot follow"
            }
            Self::ComparedCopies => {
                "compared two arrays or maps, which the preview cannot do as LegacyClonk does"
            }
            Self::UnreadPattern => "used a regular expression that the preview cannot read",
            Self::DivisionByZero => "divided by zero",
            Self::DivisionOverflow => "divided the lowest number by -1",
            Self::WrongType { found, wanted } => return write!(out, "used {found} as {wanted}"),
            Self::IndexOutOfRange => "used an index out of range",
            Self::ChangedScript => "changed a property of a script or definition itself",
            Self::LastingChange => {
                "changed a constant, which the preview cannot keep for the next call"
            }
            Self::NotKept => {
                "gave a `static` variable a value that the preview cannot keep for the next call"
            }
            Self::OwnPrototype => "made a property list its own prototype",
            Self::NoSuchFunction => "called a function that is not there",
            Self::Fatal(_) => "gave up",
        })
    }
}

/// The innermost instructions of a chain of calls, innermost first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trace {
    addresses: [Address; 8],
    /// The length of the whole chain.
    depth: u32,
}

impl FromIterator<Address> for Trace {
    fn from_iter<I: IntoIterator<Item = Address>>(chain: I) -> Self {
        let mut trace = Self::default();
        for address in chain {
            if let Some(kept) = trace.addresses.get_mut(trace.depth as usize) {
                *kept = address;
            }
            trace.depth += 1;
        }
        trace
    }
}

/// Turns a trace into words and places.
pub(crate) struct Chain<'a> {
    sources: &'a [Source],
    /// The function, and the place in it. Innermost first.
    frames: Vec<(&'a str, &'a Place)>,
    left_out: usize,
}

impl<'a> Chain<'a> {
    pub(crate) fn new(trace: &Trace, code: &'a Compiled, sources: &'a [Source]) -> Self {
        let frame = |&address: &Address| {
            let Place { source, span } = &code.function_at(address)?.place;
            Some((&sources[*source].text()[span.clone()], code.places.get(address as usize)?))
        };
        let frames: Vec<_> =
            trace.addresses.iter().take(trace.depth as usize).filter_map(frame).collect();
        Self { sources, left_out: trace.depth as usize - frames.len(), frames }
    }

    pub(crate) fn innermost(&self) -> Option<&'a str> {
        self.frames.first().map(|&(function, _)| function)
    }

    /// The innermost place that is in a script of the user's.
    pub(crate) fn own_place(&self) -> Option<&'a Place> {
        let places = || self.frames.iter().map(|&(_, place)| place);
        places().find(|place| !self.sources[place.source].is_stock).or_else(|| places().next())
    }

    /// " (in \`G\` at A.c:5, called from \`F\` at A.c:1)", or nothing if there was no call.
    pub(crate) fn describe(&self) -> String {
        let mut frames: Vec<_> = (self.frames.iter())
            .map(|(function, place)| {
                let source = &self.sources[place.source];
                let line = source.problem(&FAILED, place.span.clone(), "").line.unwrap_or(1);
                let file = source.path().file_name().unwrap_or_default().display();
                format!("`{function}` at {file}:{line}")
            })
            .collect();
        frames.dedup();
        match (self.frames.len(), self.left_out) {
            (0 | 1, _) => String::new(),
            (_, 0) => format!(" (in {})", frames.join(", called from ")),
            (_, more) => {
                format!(" (in {}, below {more} more calls)", frames.join(", called from "))
            }
        }
    }

    /// The problem that the chain has run into. One in the game's own scripts is no error in the user's.
    pub(crate) fn report_problem(&self, problem: &crate::problem::Problem) -> Diagnostic {
        let mut report = match self.own_place() {
            Some(place) if self.sources[problem.0.place.source].is_stock => {
                let message =
                    format!("the preview cannot run the game's script: {}", problem.0.message);
                self.sources[place.source].problem(&UNSUPPORTED, place.span.clone(), message)
            }
            _ => problem.report(self.sources),
        };
        report.message += &self.describe();
        report
    }
}

/// A call that failed. [`Program::report`](crate::Program::report) says where and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) cause: Cause,
    pub(crate) entry: usize,
    /// Empty if the fault is that of the call as a whole.
    pub(crate) trace: Trace,
}

impl Fault {
    /// Whether the function went beyond a limit or cannot be run, so that its reaction should be
    /// switched off. After any other fault the game keeps the pixel and goes on calling the function.
    pub fn is_runaway(&self) -> bool {
        self.cause.code().id != FAILED.id
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a script's function {}", self.cause)
    }
}

impl std::error::Error for Fault {}
