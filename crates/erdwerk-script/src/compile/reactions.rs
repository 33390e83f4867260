//! Compiles the functions of reactions ahead of their calls, with all that they can reach.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_source::{Diagnostic, Edit, Severity, TextEdit};

use super::lexer::{Lexer, Token};
use super::truth::Node;
use super::{Compiler, MOST_PROBLEMS};
use crate::code::{Access, Function, Instruction, Place};
use crate::codes::{DIFFERS, NOT_GLOBAL, SYNTAX, UNSUPPORTED};
use crate::problem::Problem;
use crate::program::Entry;
use crate::value::Kind;
use crate::{Materials, Parameters, Program, Source};

impl Program {
    /// Compiles `functions`, which calls then name by their position. Later sources override earlier ones.
    ///
    /// A function that has an error, or needs what Erdwerk cannot run, stays undefined, and the
    /// others work. So does one that no source declares, but that is not reported here, since only
    /// the caller knows who asked for it. The rules are those of the materials' [game](Materials::game).
    pub fn compile(
        sources: Vec<Source>,
        functions: &[impl AsRef<str>],
        materials: &dyn Materials,
    ) -> (Self, Vec<Diagnostic>) {
        let mut compiler = Compiler::new(&sources, materials, materials.game(), [&[], &[]]);
        let mut problems = Vec::new();
        let found: Vec<_> =
            functions.iter().map(|name| compiler.entry(name.as_ref(), &mut problems)).collect();
        let reached = compiler.compile_reached(found.iter().flatten().copied());
        compiler.compile_mentioned();
        compiler.refuse_shared_statics();
        compiler.note_mixed_comparisons(found.iter().flatten().copied());
        compiler.note_broken_functions();
        let (broken, causes) = compiler.broken(&reached);
        let mut entries = Vec::new();
        for (name, function) in functions.iter().zip(found) {
            let writes =
                function.map(|function| compiler.written_back(function)).unwrap_or_default();
            let function = function.filter(|function| !broken.contains(function));
            entries.push(Entry { name: name.as_ref().to_owned(), function, writes });
        }
        problems
            .extend(compiler.notes.iter().chain(&causes).map(|problem| problem.report(&sources)));

        let Compiler { code, mut memory, mut facts, global, used_sources, .. } = compiler;
        facts.learn(materials, &mut memory);
        let names = sources.iter().flat_map(|source| {
            source.outline().functions.iter().map(|function| &source.text()[function.name.clone()])
        });
        let declared = names.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect();
        let (constants, global) = (memory.into_heap(), Some(global));
        (
            Self { sources, used_sources, declared, entries, code, constants, global, facts },
            problems,
        )
    }
}

impl Compiler<'_> {
    /// The last global function of this name. Where the game allows it, else the last of any.
    fn entry(&mut self, name: &str, problems: &mut Vec<Diagnostic>) -> Option<usize> {
        let function = |compiler: &Self, list| {
            let found =
                compiler.memory.property(list, name).filter(|found| found.kind == Kind::Function);
            found.map(|found| found.position())
        };
        if let Some(global) = function(self, self.global) {
            return Some(global);
        }
        let own = self.sources.iter().enumerate().filter(|(_, file)| !file.is_stock);
        let (source, file, local) = own.rev().find_map(|(source, file)| {
            let local = file
                .outline()
                .functions
                .iter()
                .rfind(|one| file.text()[one.name.clone()] == *name)?;
            Some((source, file, local))
        })?;
        let edit = Edit::new("Make global")
            .change(file.path(), vec![TextEdit::replace(local.access.clone(), "global ")]);
        let message = format!("`{name}` is not global, so the game will not find it");
        let problem = file.problem(&NOT_GLOBAL, local.name.clone(), message);
        let problem = problem.remedy("declare it with `global func`").suggest(edit);
        let is_found = self.rules.script_locals_found;
        if problems.len() < MOST_PROBLEMS {
            problems.push(if is_found { problem } else { problem.severity(Severity::Error) });
        }
        let script = is_found.then(|| self.script(source))?;
        function(self, script)
    }

    /// Compiles these functions and all that they call by name, and lists them in that order.
    fn compile_reached(&mut self, first: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        let mut reached: Vec<_> = first.filter(|&function| seen.insert(function)).collect();
        let mut next = 0;
        while let Some(&function) = reached.get(next) {
            self.compile(function);
            let callees = self.origins[function].calls.iter().map(|&(callee, _)| callee);
            reached.extend(callees.filter(|&callee| seen.insert(callee)));
            next += 1;
        }
        reached
    }

    /// Which function `->` or `Call` will pick is known only when they run, so every function whose
    /// name the code has is compiled. What is wrong in those is reported if a call gets there.
    fn compile_mentioned(&mut self) {
        while self.has_sends {
            let is_wanted = |&function: &usize| {
                !self.code.functions[function].is_compiled()
                    && self.origins[function].key.is_none_or(|key| self.mentioned.contains(&key))
            };
            let wanted: Vec<_> = (0..self.origins.len()).filter(is_wanted).collect();
            if self.compile_reached(wanted.into_iter()).is_empty() {
                break;
            }
        }
    }

    /// The parameters of `reactions` are numbers.
    fn note_mixed_comparisons(&mut self, reactions: impl Iterator<Item = usize>) {
        let mut flow = std::mem::take(&mut self.data_flow);
        for function in reactions {
            for slot in 0..self.code.functions[function].parameters {
                flow.connect(vec![Node::Number], Node::Variable { function, slot });
            }
        }
        flow.mixed_comparisons().for_each(|note| self.note(note));
    }

    /// An engine reads all of the user's functions, also those that no reaction needs.
    fn note_broken_functions(&mut self) {
        let Some(engine) = self.rules.dialect else { return };
        let compiled = self.code.functions.iter().filter(|function| function.is_compiled());
        let compiled: BTreeSet<_> =
            compiled.map(|function| (function.place.source, function.place.span.end)).collect();
        for (source, file) in self.sources.iter().enumerate().filter(|(_, file)| !file.is_stock) {
            let mut read_up_to = 0;
            for name in file.outline().functions.iter().map(|function| &function.name) {
                if name.start < read_up_to || compiled.contains(&(source, name.end)) {
                    continue;
                }
                let mut parser = self.parser(source, name.end);
                let problem = parser.function().err().filter(|problem| !problem.is_unsupported());
                read_up_to = parser.previous_end;
                if let Some(mut problem) = problem {
                    let name = &file.text()[name.clone()];
                    problem.0.message += &format!(", so {} cannot run `{name}`", engine.engine());
                    self.note(problem.severity(Severity::Warning));
                }
            }
        }
    }

    /// A `static` variable that other code assigns would have another value in the game, where that code runs.
    fn refuse_shared_statics(&mut self) {
        let names: BTreeSet<_> = self
            .origins
            .iter()
            .flat_map(|origin| &origin.statics)
            .map(|place| self.text(place))
            .collect();
        let compiled = self
            .code
            .functions
            .iter()
            .map(|function| ((function.place.source, function.place.span.start), function.end));
        let ends: BTreeMap<_, _> = compiled.filter(|&(_, end)| end > 0).collect();
        let mut shared = BTreeSet::new();
        for (source, file) in self.sources.iter().enumerate().filter(|_| !names.is_empty()) {
            let is_compiled = |at| ends.range((source, 0)..(source, at)).any(|(_, &end)| at < end);
            let assigned = assigned_words(file.text()).filter(|word| names.contains(word.text));
            shared.extend(assigned.filter(|word| !is_compiled(word.start)).map(|word| word.text));
        }
        for function in 0..self.origins.len() {
            let found = self.origins[function]
                .statics
                .iter()
                .find(|place| shared.contains(self.text(place)));
            if let Some(place) = found.cloned() {
                let cause = format!(
                    "`{}` is also set by code that the preview does not run",
                    self.text(&place)
                );
                let problem = self.add_problem(Problem::new(&UNSUPPORTED, place, cause));
                self.origins[function].problems.push(problem);
                let Function { start, start_with_numbers, .. } = self.code.functions[function];
                for first in [start, start_with_numbers] {
                    self.code.instructions[first as usize] =
                        Instruction::Access(Access::Fail { problem });
                }
            }
        }
    }

    /// Those of `reached` that have a problem or call one that has, and the problems to report.
    fn broken(&self, reached: &[usize]) -> (BTreeSet<usize>, Vec<Problem>) {
        let mut callers = BTreeMap::<_, Vec<_>>::new();
        for &caller in reached {
            for (callee, place) in &self.origins[caller].calls {
                callers.entry(*callee).or_default().push((caller, place));
            }
        }
        let is_stock = |place: &Place| self.sources[place.source].is_stock;
        let own: BTreeSet<_> =
            reached.iter().flat_map(|&function| &self.origins[function].problems).collect();
        let own = own.into_iter().map(|&problem| self.code.problems[problem as usize].clone());
        let mut causes: Vec<_> = own.filter(|problem| !is_stock(&problem.0.place)).collect();

        let (mut broken, mut pending) = (BTreeSet::new(), Vec::new());
        for &function in reached {
            let origin = &self.origins[function];
            pending.extend(origin.problems.first().map(|_| function));
            let place = &self.code.functions[function].place;
            let is_unexplained =
                |&problem: &u32| is_stock(&self.code.problems[problem as usize].0.place);
            if origin.problems.iter().any(is_unexplained)
                && !(is_stock(place) && callers.contains_key(&function))
            {
                causes.push(self.beyond_preview(place, place));
            }
        }
        while let Some(function) = pending.pop() {
            let name = &self.code.functions[function].place;
            for &(caller, call) in
                callers.get(&function).into_iter().flatten().filter(|_| !broken.contains(&function))
            {
                causes.extend(
                    (is_stock(name) && !is_stock(call)).then(|| self.beyond_preview(name, call)),
                );
                pending.push(caller);
            }
            broken.insert(function);
        }

        if let Some(Problem(next)) = causes.get(MOST_PROBLEMS) {
            let last = Problem::new(
                &SYNTAX,
                next.place.clone(),
                format!("reading ends after {MOST_PROBLEMS} errors"),
            );
            causes.truncate(MOST_PROBLEMS);
            causes.push(last.remedy("mend those first"));
        }
        for cause in causes.iter_mut().filter(|cause| cause.is_unsupported()) {
            cause.0.message += ", so it cannot show this reaction";
        }
        (broken, causes)
    }

    fn beyond_preview(&self, function: &Place, at: &Place) -> Problem {
        let cause =
            format!("`{}` needs more of the game than the preview has", self.text(function));
        Problem::new(&UNSUPPORTED, at.clone(), cause)
    }

    /// Which parameters of a reaction's function go back to the pixel. Notes the first that does not in a game.
    fn written_back(&mut self, function: usize) -> [bool; 5] {
        let (rules, references) = (self.rules, self.references(function));
        let is_written = |position: usize| {
            references.get(position).is_some_and(|&is_reference| {
                rules.scripts_write_back
                    && (is_reference || !rules.script_writes_back_references_only)
            })
        };
        let assignments = self.origins[function].assignments.clone();
        let is_assigned = |position| assignments.contains_key(&position);
        let lost = assignments.clone().into_iter().filter(|(position, _)| {
            Parameters::WRITABLE.contains(position)
                && (rules.script_differences_noted || !is_written(*position))
        });
        if let Some((_, place)) = lost.min_by_key(|(_, place)| place.span.start) {
            let (game, remedy) = match rules.script_writes_back_references_only {
                true => ("LegacyClonk", "declare the parameter with `&`"),
                false => ("OpenClonk", "there only the result counts"),
            };
            let cause = format!(
                "{game} will not pass this change of `{}` on to the pixel",
                self.text(&place)
            );
            let severity =
                if rules.script_differences_noted { Severity::Note } else { Severity::Warning };
            self.note(Problem::new(&DIFFERS, place, cause).severity(severity).remedy(remedy));
        }
        Parameters::WRITABLE.map(|position| is_written(position) && is_assigned(position))
    }
}

/// The words of a script that are assigned to or stepped, but for properties.
fn assigned_words(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut lexer = Lexer::new(text, 0);
    let mut recent = [lexer.token(); 3];
    let windows = std::iter::from_fn(move || {
        recent = [recent[1], recent[2], lexer.token()];
        (!recent[1].text.is_empty()).then_some(recent)
    });
    let is_step = |sign: Token| matches!(sign.text, "++" | "--");
    let assigns =
        |sign: Token| sign.text.ends_with('=') && !matches!(sign.text, "==" | "!=" | "<=" | ">=");
    windows
        .filter(move |&[before, _, after]| {
            before.text != "." && (is_step(before) || is_step(after) || assigns(after))
        })
        .map(|[_, word, _]| word)
}
