//! Compiles the functions that are asked for, and those that they call.

mod emit;
mod expression;
mod index;
pub(crate) mod lexer;
mod names;
mod parser;
mod tree;

use std::collections::BTreeMap;

use emit::Emitter;
use erdwerk_source::{Code, Diagnostic, Edit, TextEdit};
use index::{Declaration, Index};
use lexer::{Lexer, Token};
use parser::Parser;

use crate::code::{Function, Place};
use crate::program::Entry;
use crate::strings::Strings;
use crate::value::Value;
use crate::{Materials, Parameters, Program, Source};

pub(crate) const SYNTAX: Code = Code::error(
    "script-syntax",
    "A function that a reaction needs is not valid C4Script. The reaction keeps its pixels and \
     does nothing else. Functions that no reaction needs are not read.",
);

pub(crate) const UNSUPPORTED: Code = Code::error(
    "script-unsupported",
    "A function that a reaction needs uses a part of C4Script that Erdwerk leaves out: objects, \
     arrays, property lists, effects or `static` variables. The reaction does nothing here, though it \
     may work in the game. These of the engine's functions work: Abs, Min, Max, BoundBy, Inside, Sqrt, \
     Distance, RGB, RGBa, Random, RandomX, Material, MaterialName, GetMaterialVal, GetMaterial, \
     GBackSolid, GBackSemiSolid, GBackLiquid, GetTemperature, GetWind, FrameCounter, LandscapeWidth, \
     LandscapeHeight, InsertMaterial, CastPXS, ExtractLiquid, Smoke, Sound, CreateParticle, Log.",
);

pub(crate) const UNKNOWN_NAME: Code = Code::error(
    "script-unknown-name",
    "A function that a reaction needs names something that does not exist. Its variables are its \
     parameters and those it declares with `var`; `static const` constants work too. An unknown material \
     is only a warning, since `Material` gives -1 for it.",
);

pub(crate) const NOT_GLOBAL: Code = Code::warning(
    "script-not-global",
    "The game looks for a reaction's `ScriptFunc` among global functions only. Erdwerk runs this \
     one anyway, but in the game the reaction would do nothing.",
);

pub(crate) const DIFFERS: Code = Code::note(
    "script-differs",
    "Erdwerk does what the format's reference says, and OpenClonk 8.1 does not. That engine ignores \
     what a function assigns to its position, speed and material, does not accept `&` before a parameter, \
     and has no `MEE_` constants. LegacyClonk does write back parameters declared with `&`.",
);

/// The most errors, and the most other problems, that are reported. Each takes a pass over its
/// file, so a flood of them would take quadratic time.
const MOST_PROBLEMS: usize = 300;

type Outcome<T> = Result<T, Diagnostic>;

/// What is known of a function besides its instructions.
#[derive(Default)]
struct Progress {
    callers: Vec<usize>,
    /// Which of its parameters have `&`.
    references: Vec<bool>,
    /// It is a reaction's function, and no write-back has been noted in it yet.
    watches_assignments: bool,
    is_broken: bool,
}

struct Compiler<'a> {
    sources: &'a [Source],
    index: Index<'a>,
    program: Program,
    /// Beside the program's functions.
    progress: Vec<Progress>,
    /// By source and offset of the name.
    numbers: BTreeMap<(usize, usize), usize>,
    constants: BTreeMap<&'a str, Value>,
    problems: Vec<Diagnostic>,
    /// How many functions have parameters that do not parse.
    broken_heads: usize,
}

impl Program {
    /// Compiles `functions`, which calls then name by their position. Later sources override earlier ones.
    ///
    /// A function with an error stays undefined, and the others work. So does one that no source
    /// declares, but that is not reported here, since only the caller knows who asked for it.
    /// After 300 functions with errors, the rest stay undefined unread.
    pub fn compile(
        sources: Vec<Source>,
        functions: &[impl AsRef<str>],
        materials: &dyn Materials,
    ) -> (Self, Vec<Diagnostic>) {
        let mut compiler = Compiler {
            sources: &sources,
            index: Index::new(&sources),
            program: Self { strings: Strings::new(materials), ..Self::default() },
            progress: Vec::new(),
            numbers: BTreeMap::new(),
            constants: BTreeMap::new(),
            problems: Vec::new(),
            broken_heads: 0,
        };
        let mut entries: Vec<_> =
            functions.iter().map(|name| compiler.entry(name.as_ref())).collect();
        compiler.compile_all();
        for entry in &mut entries {
            entry.function.take_if(|function| compiler.progress[*function].is_broken);
        }

        let declared = compiler.index.function_names().map(str::to_owned).collect();
        let Compiler { mut program, problems, .. } = compiler;
        program.strings.learn_keys(materials);
        (Self { sources, declared, entries, ..program }, problems)
    }
}

impl<'a> Compiler<'a> {
    fn entry(&mut self, name: &str) -> Entry {
        let function = self.index.entry(name).cloned().map(|declaration| {
            let function = self.number(&declaration);
            self.progress[function].watches_assignments = true;
            if !declaration.is_global && self.has_room_for_warning() {
                let source = &self.sources[declaration.name.source];
                let edit = Edit::new("Make global")
                    .change(&source.path, vec![TextEdit::replace(declaration.access, "global ")]);
                let problem = source.problem(
                    &NOT_GLOBAL,
                    declaration.name.span,
                    format!("`{name}` is not global, so the game will not find it"),
                );
                self.problems.push(problem.remedy("declare it with `global func`").suggest(edit));
            }
            function
        });
        Entry { name: name.to_owned(), function }
    }

    /// The function that `caller` means by `name`, which is then compiled in its turn.
    fn callee(&mut self, caller: usize, name: &str) -> Option<usize> {
        let declaration =
            self.index.function(name, self.program.functions[caller].place.source)?.clone();
        let callee = self.number(&declaration);
        self.progress[callee].callers.push(caller);
        Some(callee)
    }

    fn number(&mut self, declaration: &Declaration) -> usize {
        let place = &declaration.name;
        *self.numbers.entry((place.source, place.span.start)).or_insert_with(|| {
            // After that many errors, this function will not get its turn.
            let head = (self.broken_heads < MOST_PROBLEMS)
                .then(|| Parser::new(&self.sources[place.source], place.span.end).parameters());
            self.broken_heads += usize::from(matches!(head, Some(Err(_))));
            let parameters = head.and_then(Result::ok).unwrap_or_default();
            let references =
                parameters.iter().map(|parameter| parameter.reference.is_some()).collect();
            self.progress.push(Progress { references, ..Progress::default() });
            self.program.used_sources.insert(place.source);
            self.program.functions.push(Function { place: place.clone(), ..Function::default() });
            self.progress.len() - 1
        })
    }

    fn references(&self, function: usize) -> Vec<bool> {
        self.progress[function].references.clone()
    }

    fn compile_all(&mut self) {
        let mut broken = Vec::new();
        let mut function = 0;
        while function < self.progress.len() {
            if broken.len() >= MOST_PROBLEMS {
                if broken.len() == MOST_PROBLEMS {
                    let Place { source, span } = self.program.functions[function].place.clone();
                    let cause = format!("reading ends after {MOST_PROBLEMS} functions with errors");
                    let problem = self.sources[source].problem(&SYNTAX, span, cause);
                    self.problems.push(problem.remedy("mend those first"));
                }
                broken.push(function);
            } else if let Err(problem) = self.compile(function) {
                self.problems.push(problem);
                broken.push(function);
            }
            function += 1;
        }
        while let Some(function) = broken.pop() {
            self.progress[function].is_broken = true;
            broken.append(&mut self.progress[function].callers);
        }
    }

    fn compile(&mut self, function: usize) -> Outcome<()> {
        let place = self.program.functions[function].place.clone();
        let source = &self.sources[place.source];
        let tree = Parser::new(source, place.span.end).function()?;
        if let Some(sign) = tree.parameters.iter().find_map(|parameter| parameter.reference.clone())
            && self.has_room_for_warning()
        {
            let note =
                source.problem(&DIFFERS, sign, "OpenClonk does not accept `&` before a parameter");
            self.problems.push(note.remedy("only LegacyClonk needs it"));
        }
        Emitter::emit(self, function, Lexer::new(&source.text, place.span.start).token(), &tree)
    }

    fn has_room_for_warning(&self) -> bool {
        self.problems.len() < MOST_PROBLEMS
    }

    fn note_assignment(&mut self, function: usize, slot: usize, variable: Token) {
        let has_room = self.has_room_for_warning();
        let progress = &mut self.progress[function];
        if has_room
            && Parameters::WRITABLE.contains(&slot)
            && slot < progress.references.len()
            && std::mem::take(&mut progress.watches_assignments)
        {
            let source = &self.sources[self.program.functions[function].place.source];
            let cause = format!(
                "OpenClonk will not pass this change of `{}` on to the pixel",
                variable.text
            );
            self.problems.push(
                source
                    .problem(&DIFFERS, variable.span(), cause)
                    .remedy("there only the result counts"),
            );
        }
    }
}
