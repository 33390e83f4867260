//! The compiled functions of reactions, ready to be called.

use std::collections::BTreeSet;

use erdwerk_source::Diagnostic;
use xxhash_rust::xxh3::Xxh3;

use crate::code::{Compiled, Function};
use crate::fault::{Cause, Chain, Trace};
use crate::machine::{Machine, Registers};
use crate::materials::Facts;
use crate::memory::{Heap, Memory};
use crate::value::Value;
use crate::{Fault, Host, Parameters, Source};

/// The steps that one call may take.
const FUEL: i32 = 1_000_000;
/// The values that one call may make.
const ROOM: usize = 1_000_000;
/// Enough for real reactions, and cheap to clear for each call.
const SMALL_STACK: usize = 32;
/// What a call moves to if it outgrows the small stack: about 500 levels of recursion.
const LARGE_STACK: usize = 4096;

/// A function that was asked for.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    /// `None` if it is missing, or it or a function that it calls did not compile.
    pub function: Option<usize>,
    /// Which of [`Parameters::WRITABLE`] it assigns, and the game writes back.
    pub writes: [bool; 5],
}

/// The functions of some reactions. It holds no state, so threads can share it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(crate) sources: Vec<Source>,
    /// The positions of the sources that a function or constant was taken from.
    pub(crate) used_sources: BTreeSet<usize>,
    pub(crate) declared: Vec<String>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) code: Compiled,
    pub(crate) constants: Heap,
    pub(crate) global: Option<Value>,
    pub(crate) facts: Facts,
}

impl Program {
    /// Whether the function at this position of the list given to [`compile`](Self::compile) can run.
    pub fn is_defined(&self, function: usize) -> bool {
        self.function(function).is_some()
    }

    /// The names of all functions in the sources, needed or not, in alphabetical order.
    pub fn declared(&self) -> &[String] {
        &self.declared
    }

    /// A hash of the sources that its functions and constants come from.
    ///
    /// It is the same on every machine: paths, line endings and empty lines do not count.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        for &source in &self.used_sources {
            let lines = self.sources[source].text().split(['\r', '\n']);
            for line in lines.filter(|line| !line.is_empty()) {
                hash.update(line.as_bytes());
                hash.update(b"\n");
            }
        }
        hash.digest()
    }

    fn function(&self, entry: usize) -> Option<&Function> {
        self.code.functions.get(self.entries.get(entry)?.function?)
    }

    /// Calls the function at this position of the list given to [`compile`](Self::compile).
    ///
    /// True means that the pixel is consumed. A function that is not defined gives false, and
    /// after a fault `parameters` are as they were.
    pub fn call(
        &self,
        function: usize,
        parameters: &mut Parameters,
        host: &mut dyn Host,
    ) -> Result<bool, Fault> {
        let Some(entry) = self.function(function) else { return Ok(false) };
        let mut stack = [Value::NIL; SMALL_STACK];
        for (slot, argument) in stack.iter_mut().zip(parameters.in_order()).take(entry.parameters) {
            *slot = argument.into();
        }
        let mut machine = Machine {
            code: &self.code,
            facts: &self.facts,
            global: self.global.unwrap_or(Value::NIL),
            memory: &mut Memory::over(&self.constants, ROOM),
            host,
            at: Registers { next: entry.start_with_numbers, base: 0, fuel: FUEL, this: Value::NIL },
        };
        let fault = |(cause, trace)| Fault { cause, entry: function, trace };
        let result = if entry.window <= SMALL_STACK {
            match machine.run(&mut stack) {
                Ok(result) => result,
                Err(cause) => recover(&mut machine, &mut stack, cause).map_err(fault)?,
            }
        } else {
            run_on_large(&mut machine, &mut stack).map_err(fault)?
        };

        if self.entries[function].writes == [false; 5] {
            return Ok(result.is_true());
        }
        let (writes, material) = (self.entries[function].writes, parameters.material);
        for (position, is_written) in Parameters::WRITABLE.into_iter().zip(writes) {
            if is_written && let Err(cause) = stack[position].as_number() {
                return Err(fault((cause, Trace::default())));
            }
        }
        let fields = parameters.writable().into_iter().zip(Parameters::WRITABLE);
        for ((field, position), is_written) in fields.zip(writes) {
            if is_written {
                *field = stack[position].number;
            }
        }
        if parameters.material != material && self.facts.material(parameters.material).is_none() {
            parameters.material = -1;
        }
        Ok(result.is_true())
    }

    /// The fault for a host to raise when `function` keeps setting itself off through the host.
    pub fn runaway(&self, function: usize) -> Fault {
        Fault { cause: Cause::EndlessReaction, entry: function, trace: Trace::default() }
    }

    /// The file, line, cause and remedy of a fault of this program, and the calls that led to it.
    pub fn report(&self, fault: Fault) -> Diagnostic {
        let chain = Chain::new(&fault.trace, &self.code, &self.sources);
        let outcome = if fault.is_runaway() { "; its reaction is switched off" } else { "" };
        if let Cause::Problem(problem) = fault.cause
            && let Some(problem) = self.code.problems.get(problem as usize)
        {
            let mut report = chain.report_problem(problem);
            report.message += outcome;
            return report;
        }
        let name = self.entries.get(fault.entry).map_or("", |entry| &entry.name);
        let steps = if fault.cause == Cause::EndlessLoop {
            format!(" after {FUEL} steps")
        } else {
            String::new()
        };
        let message = format!("`{name}` {}{steps}{}{outcome}", fault.cause, chain.describe());
        let code = fault.cause.code();
        let mut report = match chain
            .own_place()
            .or(self.function(fault.entry).map(|entry| &entry.place))
        {
            Some(place) => self.sources[place.source].problem(code, place.span.clone(), message),
            None => Diagnostic::new(code, "", message),
        };
        report.remedy = fault.cause.remedy().map(str::to_owned);
        report
    }
}

#[cold]
fn recover(
    machine: &mut Machine,
    small: &mut [Value],
    cause: Cause,
) -> Result<Value, (Cause, Trace)> {
    if cause != Cause::StackFull {
        return Err((cause, machine.at.trace(machine.code, small)));
    }
    machine.at.next -= 1;
    run_on_large(machine, small)
}

/// Out of line, so that other calls do not pay for the large stack.
#[cold]
#[inline(never)]
fn run_on_large(machine: &mut Machine, small: &mut [Value]) -> Result<Value, (Cause, Trace)> {
    let mut large = [Value::NIL; LARGE_STACK];
    large[..small.len()].copy_from_slice(small);
    let result = machine.run(&mut large);
    small.copy_from_slice(&large[..small.len()]);
    result.map_err(|cause| (cause, machine.at.trace(machine.code, &large)))
}
