//! Scripts that keep their variables from call to call, as those of a map do.

use std::path::Path;

use erdwerk_material::Game;
use erdwerk_source::{Code, Diagnostic, Severity};

use crate::code::Instruction;
use crate::codes::{FAILED, OUT_OF_FUEL, UNSUPPORTED};
use crate::compile::Compiler;
use crate::fault::{Cause, Chain};
use crate::machine::{Machine, Registers};
use crate::source::Role;
use crate::value::{Kind, Value};
use crate::{Host, Materials, Memory, Source};

/// The steps that all calls of a session may take together.
const FUEL: i32 = 100_000_000;
/// The values that they may make: 256 MB.
const ROOM: usize = 32_000_000;
const STACK: usize = 8192;

/// A host with functions of its own.
pub trait Embedder: Host {
    /// The names of its functions that every script can call.
    const FUNCTIONS: &'static [&'static str];
    /// The names of its functions that a [map's script](Source::map) has, as if it had declared them.
    const METHODS: &'static [&'static str];

    /// Carries out one of them.
    fn call(
        &mut self,
        name: &str,
        this: Value,
        arguments: &[Value],
        memory: &mut Memory,
    ) -> Result<Value, NativeError>;

    /// A warning about the last call, with its code. The session adds the place.
    fn take_warning(&mut self) -> Option<(&'static Code, NativeError)> {
        None
    }
}

/// Why an embedder's function did not do what it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NativeError {
    cause: String,
    remedy: String,
    code: &'static Code,
}

impl NativeError {
    /// The script asked for something wrong.
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into(), code: &FAILED }
    }

    /// The script asked for too much.
    pub fn limit(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { code: &OUT_OF_FUEL, ..Self::new(cause, remedy) }
    }

    /// The script asked for something that only the game can give.
    pub fn unsupported(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { code: &UNSUPPORTED, ..Self::new(cause, remedy) }
    }

    /// The problem, about a file as a whole.
    pub fn report(self, file: &Path) -> Diagnostic {
        ending(Diagnostic::new(self.code, file, self.cause).remedy(self.remedy))
    }
}

/// What a reaction gets over ends a session's work, and so is an error.
fn ending(problem: Diagnostic) -> Diagnostic {
    if problem.code == FAILED.id { problem.severity(Severity::Error) } else { problem }
}

/// Runs functions of some scripts one after another. It compiles each when it is first called, so
/// code that never runs can be anything.
pub struct Session<'a, E> {
    compiler: Compiler<'a>,
    embedder: E,
    stack: Vec<Value>,
    fuel: i32,
    warnings: Vec<Diagnostic>,
}

impl<E> std::fmt::Debug for Session<'_, E> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Session").field("fuel", &self.fuel).finish_non_exhaustive()
    }
}

impl<'a, E: Embedder> Session<'a, E> {
    /// Later sources override earlier ones. The scripts run by the rules of `game`.
    pub fn new(sources: &'a [Source], materials: &dyn Materials, game: Game, embedder: E) -> Self {
        let mut compiler = Compiler::new(sources, materials, game, [E::FUNCTIONS, E::METHODS]);
        compiler.keeps_statics = true;
        compiler.memory.room = ROOM;
        compiler.facts.learn(materials, &mut compiler.memory);
        Self {
            compiler,
            embedder,
            stack: vec![Value::NIL; STACK],
            fuel: FUEL,
            warnings: Vec::new(),
        }
    }

    /// Gives all scripts a constant.
    pub fn define(&mut self, name: &str, value: Value) {
        self.compiler.define(name, value);
    }

    /// The embedder, and the memory that values refer to.
    pub fn parts(&mut self) -> (&mut E, &mut Memory<'static>) {
        (&mut self.embedder, &mut self.compiler.memory)
    }

    /// The property list of the map's script: its functions and its `local` variables.
    pub fn map_script(&mut self) -> Option<Value> {
        self.compiler.script_in_role(&Role::Map)
    }

    /// The same for the scenario's script.
    pub fn scenario_script(&mut self) -> Option<Value> {
        self.compiler.script_in_role(&Role::Scenario)
    }

    /// The function `name` of a property list, if a script declares it.
    pub fn function(&self, list: Value, name: &str) -> Option<Value> {
        self.compiler.memory.property(list, name).filter(|found| found.kind == Kind::Function)
    }

    /// A problem at the name of a [`function`](Self::function).
    pub fn problem_at(&self, function: Value, code: &Code, message: &str) -> Diagnostic {
        let place = &self.compiler.code.functions[function.position()].place;
        self.compiler.sources[place.source].problem(code, place.span.clone(), message)
    }

    /// Calls a [`function`](Self::function). An error names file, line and the calls that led there.
    pub fn call(
        &mut self,
        function: Value,
        this: Value,
        arguments: &[Value],
    ) -> Result<Value, Diagnostic> {
        self.compiler.compile(function.position());
        let entry = &self.compiler.code.functions[function.position()];
        self.stack[..entry.variables].fill(Value::NIL);
        for (slot, argument) in self.stack.iter_mut().zip(arguments).take(entry.parameters) {
            *slot = *argument;
        }
        let mut at = Registers { next: entry.start, base: 0, fuel: self.fuel, this };
        loop {
            let Compiler { code, facts, memory, global, .. } = &mut self.compiler;
            let mut machine =
                Machine { code, facts, global: *global, memory, host: &mut self.embedder, at };
            let stop = machine.run(&mut self.stack);
            at = machine.at;
            self.fuel = at.fuel;
            match stop {
                Ok(_) if at.fuel < 0 => return Err(self.report(&at, Cause::EndlessLoop)),
                Ok(result) => return Ok(result),
                Err(Cause::Unread(function)) => {
                    self.compiler.compile(function as usize);
                    at.next -= 1;
                }
                Err(Cause::Native(number)) => self.call_embedder(&at, number as usize)?,
                Err(cause) => return Err(self.report(&at, cause)),
            }
        }
    }

    fn call_embedder(&mut self, at: &Registers, number: usize) -> Result<(), Diagnostic> {
        let Instruction::Send { result, arguments, .. } =
            self.compiler.code.instructions[at.next as usize - 1]
        else {
            return Ok(());
        };
        let name = E::FUNCTIONS.iter().chain(E::METHODS).nth(number).copied().unwrap_or_default();
        let result = at.base + usize::from(result);
        let (this, arguments) =
            (self.stack[result - 1], &self.stack[result + 1..][..arguments.into()]);
        let outcome = self.embedder.call(name, this, arguments, &mut self.compiler.memory);
        if let Some((code, NativeError { cause, remedy, .. })) = self.embedder.take_warning() {
            let warning = self.located(at, code, |_| cause).remedy(remedy);
            self.warnings.push(warning);
        }
        match outcome {
            Ok(_) if self.compiler.memory.room == 0 => {
                return Err(self.report(at, Cause::OutOfMemory));
            }
            Ok(value) => self.stack[result] = value,
            Err(refusal) => {
                let report =
                    self.located(at, refusal.code, |_| format!("`{name}`: {}", refusal.cause));
                return Err(ending(report.remedy(refusal.remedy)));
            }
        }
        Ok(())
    }

    fn chain(&self, at: &Registers) -> Chain<'_> {
        Chain::new(
            &at.trace(&self.compiler.code, &self.stack),
            &self.compiler.code,
            self.compiler.sources,
        )
    }

    /// `message` gets the name of the function that was running.
    fn located(
        &self,
        at: &Registers,
        code: &Code,
        message: impl FnOnce(&str) -> String,
    ) -> Diagnostic {
        let chain = self.chain(at);
        let message = message(chain.innermost().unwrap_or_default()) + &chain.describe();
        match chain.own_place() {
            Some(place) => {
                self.compiler.sources[place.source].problem(code, place.span.clone(), message)
            }
            None => Diagnostic::new(code, "", message),
        }
    }

    fn report(&self, at: &Registers, cause: Cause) -> Diagnostic {
        let detail = match cause {
            Cause::Problem(problem) => {
                return self
                    .chain(at)
                    .report_problem(&self.compiler.code.problems[problem as usize]);
            }
            Cause::EndlessLoop => format!(" after {FUEL} steps"),
            Cause::Fatal(message) => {
                format!(": {}", self.compiler.memory.text_at(message as usize))
            }
            _ => String::new(),
        };
        let mut report =
            self.located(at, cause.code(), |function| format!("`{function}` {cause}{detail}"));
        report.remedy = cause.remedy().map(str::to_owned);
        ending(report)
    }

    /// The embedder, and the warnings about what was run.
    pub fn finish(self) -> (E, Vec<Diagnostic>) {
        let notes = self.compiler.notes.iter().filter(|note| note.0.severity == Severity::Warning);
        let notes = notes.map(|note| note.report(self.compiler.sources));
        (self.embedder, notes.chain(self.warnings).collect())
    }
}
