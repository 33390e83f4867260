//! Compiles one function at a time, when it is asked for.
//!
//! Every scope is a property list: the global functions, each script with what it includes, and a
//! constant with functions in it. Code that cannot be compiled becomes an instruction that fails.

mod constants;
mod emit;
mod expression;
pub(crate) mod lexer;
mod literal;
pub(crate) mod outline;
mod parser;
mod reactions;
mod scopes;
mod statement;
mod tree;
mod truth;

use std::collections::{BTreeMap, BTreeSet};

use emit::Emitter;
use erdwerk_material::{Game, GameRules};
pub(crate) use literal::wrapped_number;
use parser::Parser;
use truth::DataFlow;

use crate::code::{Access, Address, Compiled, Function, Instruction, Place};
use crate::materials::Facts;
use crate::memory::Memory;
use crate::problem::{Outcome, Problem};
use crate::source::Role;
use crate::value::{Kind, Value};
use crate::{Materials, Source};

/// The most errors, and the most other problems, that are reported. Each takes a pass over its
/// file, so a flood of them would take quadratic time.
const MOST_PROBLEMS: usize = 300;

/// What is known of a function besides its instructions.
struct Origin {
    /// The property list in which its names are looked up.
    scope: Value,
    /// The property that it was first made for.
    key: Option<usize>,
    /// What `inherited` calls.
    overridden: Option<Value>,
    /// Which of its parameters have `&`, once its head has been read.
    references: Option<Vec<bool>>,
    /// The functions that it calls by name, and where.
    calls: Vec<(usize, Place)>,
    /// Those of [`Compiled::problems`] that it can raise.
    problems: Vec<u32>,
    /// Its first assignment to each parameter.
    assignments: BTreeMap<usize, Place>,
    /// Where it names a `static` variable that the host keeps.
    statics: Vec<Place>,
}

/// A name that all scripts share.
#[derive(Clone)]
enum Global {
    /// A `static const` whose value starts here.
    Unread {
        source: usize,
        at: usize,
    },
    /// Its value is being worked out.
    Open,
    /// A value, and the sources that went into it.
    Constant(Value, BTreeSet<usize>),
    Static(u32),
    /// The script of a definition, of the scenario or of the map.
    Script(usize),
}

pub(crate) struct Compiler<'a> {
    pub sources: &'a [Source],
    rules: &'static GameRules,
    pub code: Compiled,
    pub memory: Memory<'static>,
    pub facts: Facts,
    /// The list of global functions.
    pub global: Value,
    /// Whether `static` variables are in the memory. If not, the host keeps them.
    pub keeps_statics: bool,
    /// Problems that keep nothing from running.
    pub notes: Vec<Problem>,
    /// The names and numbers of the embedder's methods.
    methods: Vec<(&'static str, usize)>,
    globals: BTreeMap<String, Global>,
    /// The property list of each source that has been needed.
    scripts: BTreeMap<usize, Value>,
    /// `local` variables whose values are still to be worked out: list, key, source and offset.
    unset_locals: Vec<(Value, usize, usize, usize)>,
    /// Beside the functions of `code`.
    origins: Vec<Origin>,
    /// The sources that a function or constant was taken from.
    used_sources: BTreeSet<usize>,
    /// The strings that compiled code has, and whether it looks up any function by one.
    mentioned: BTreeSet<usize>,
    has_sends: bool,
    data_flow: DataFlow,
    /// A definition that the map's script includes, and that is not there.
    lacking_include: Option<&'a str>,
}

impl<'a> Compiler<'a> {
    /// `natives` are the names of the embedder's functions, and of its methods.
    pub(crate) fn new(
        sources: &'a [Source],
        materials: &dyn Materials,
        game: Game,
        natives: [&'static [&'static str]; 2],
    ) -> Self {
        let mut memory = Memory::new(usize::MAX);
        let mut compiler = Self {
            sources,
            rules: game.rules(),
            code: Compiled::default(),
            facts: Facts::new(materials, game, &mut memory),
            global: memory.frozen_list(Value::NIL),
            memory,
            keeps_statics: false,
            notes: Vec::new(),
            methods: natives[1].iter().copied().zip(natives[0].len()..).collect(),
            globals: BTreeMap::new(),
            scripts: BTreeMap::new(),
            unset_locals: Vec::new(),
            origins: Vec::new(),
            used_sources: BTreeSet::new(),
            mentioned: BTreeSet::new(),
            has_sends: false,
            data_flow: DataFlow::default(),
            lacking_include: None,
        };
        compiler.declare_globals(natives[0]);
        compiler
    }

    fn parser(&self, source: usize, at: usize) -> Parser<'a> {
        Parser::new(self.sources, source, at, self.rules)
    }

    fn text(&self, place: &Place) -> &'a str {
        &self.sources[place.source].text()[place.span.clone()]
    }

    /// A function that is not compiled yet. `place` ends where its parameters start.
    fn add_function(&mut self, place: Place, scope: Value, key: Option<usize>) -> Value {
        let overridden = key.and_then(|key| self.memory.get(scope.position(), key));
        let (references, calls, problems, assignments, statics) = Default::default();
        self.origins.push(Origin {
            scope,
            key,
            overridden,
            references,
            calls,
            problems,
            assignments,
            statics,
        });
        self.code.functions.push(Function::unread(place));
        Value::handle(Kind::Function, self.origins.len() - 1)
    }

    fn references(&mut self, function: usize) -> Vec<bool> {
        let place = &self.code.functions[function].place;
        let mut parser = self.parser(place.source, place.span.end);
        let read =
            || parser.parameters().unwrap_or_default().iter().map(|one| one.is_reference).collect();
        self.origins[function].references.get_or_insert_with(read).clone()
    }

    /// Does nothing if it has been compiled.
    pub(crate) fn compile(&mut self, function: usize) {
        let Function { place, .. } = self.code.functions[function].clone();
        if self.code.functions[function].is_compiled() {
            return;
        }
        self.used_sources.insert(place.source);
        if let Err(problem) = self.parse_and_emit(function, &place) {
            let (start, place) = (self.code.instructions.len() as Address, problem.0.place.clone());
            let problem = self.add_problem(problem);
            self.origins[function].problems.push(problem);
            self.code.instructions.push(Instruction::Access(Access::Fail { problem }));
            self.code.places.push(place);
            let broken = &mut self.code.functions[function];
            (broken.start, broken.start_with_numbers, broken.window) = (start, start, 0);
        }
        self.set_locals();
    }

    fn parse_and_emit(&mut self, function: usize, place: &Place) -> Outcome<()> {
        let mut parser = self.parser(place.source, place.span.end);
        let mut tree = parser.function()?;
        self.code.functions[function].end = parser.previous_end;
        if self.sources[place.source].role == Role::Map && self.text(place) != "func" {
            parser.expect_declaration()?;
        }
        std::mem::take(&mut tree.notes).into_iter().for_each(|note| self.note(note));
        Emitter::emit(self, function, &tree, parser.strict)
    }

    fn add_problem(&mut self, problem: Problem) -> u32 {
        self.code.problems.push(problem);
        self.code.problems.len() as u32 - 1
    }

    /// Whether a problem in this source is worth the search for a hint.
    fn is_worth_a_hint(&self, source: usize) -> bool {
        !self.sources[source].is_stock
            && self.code.problems.len() + self.notes.len() < MOST_PROBLEMS
    }

    fn note(&mut self, note: Problem) {
        if !self.sources[note.0.place.source].is_stock && self.notes.len() < MOST_PROBLEMS {
            self.notes.push(note);
        }
    }
}
