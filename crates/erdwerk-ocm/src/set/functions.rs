//! Looks for the functions of Script reactions, first nearby and then among the game's own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use erdwerk_script::{Program, named_definitions};
use erdwerk_source::{Diagnostic, Severity, Vfs};

use super::script_search::{Reach, ScriptFile, ScriptRole, Scripts};
use super::scripts;
use super::search::Stack;
use crate::document::read_text;
use crate::{Dialect, Game, MaterialSet, MaterialTable};

const UNKNOWN_NAME: &str = "script-unknown-name";
pub(crate) const UNSUPPORTED: &str = "script-unsupported";

/// The functions of a set's reactions, and where they were sought.
#[derive(Clone, Debug, Default)]
pub(crate) struct Functions {
    /// Without the definitions that no reaction can reach.
    pub scripts: Scripts,
    pub program: Arc<Program>,
    pub problems: Vec<Diagnostic>,
}

impl Functions {
    pub(crate) fn load(vfs: &Vfs, stack: &Stack, table: &MaterialTable) -> Self {
        if table.script_functions().is_empty() {
            let scripts = Scripts::find(vfs, stack, Reach::NoDefinitions);
            return Self { scripts, ..Self::default() };
        }
        let own = Self::compile(vfs, Scripts::find(vfs, stack, Reach::NoStock), table);
        let is_declared = |name| own.program.declared().binary_search(name).is_ok();
        let lacks_names = !table.script_functions().iter().all(is_declared)
            || own.problems.iter().any(is_unknown_name);
        if lacks_names && own.scripts.has_stock {
            return Self::compile(vfs, Scripts::find(vfs, stack, Reach::Everything), table);
        }
        own
    }

    pub(super) fn compile(vfs: &Vfs, mut scripts: Scripts, table: &MaterialTable) -> Self {
        let ids: BTreeSet<_> =
            scripts.files.iter().filter_map(definition_id).map(str::to_owned).collect();
        scripts.files = without_idle_definitions(vfs, scripts.files);
        let (program, problems) = scripts::compile(vfs, &scripts.files, table);
        let is_known = |name: &str| ids.contains(name) || is_game_name(name, table.game());
        let problems =
            problems.into_iter().map(|found| excuse(vfs, found, "this reaction", is_known));
        let problems = scripts.problems.iter().cloned().chain(problems).collect();
        Self { scripts, program: Arc::new(program), problems }
    }
}

fn definition_id(file: &ScriptFile) -> Option<&str> {
    if let ScriptRole::Definition { id } = &file.role { Some(id) } else { None }
}

/// A definition matters to reactions if it declares something global, or if a script of the user's
/// that matters calls into it with `->` or includes it.
fn without_idle_definitions(vfs: &Vfs, files: Vec<ScriptFile>) -> Vec<ScriptFile> {
    let text = |file: &ScriptFile| read_text(vfs, &file.path).ok();
    let declares =
        |file| text(file).is_some_and(|text| text.contains("global") || text.contains("static"));
    let mut is_kept: Vec<_> =
        files.iter().map(|file| definition_id(file).is_none() || declares(file)).collect();
    let positions: BTreeMap<_, _> = files
        .iter()
        .enumerate()
        .filter_map(|(at, file)| Some((definition_id(file)?, at)))
        .collect();
    let mut unread: Vec<_> =
        (0..files.len()).filter(|&at| is_kept[at] && !files[at].is_stock).collect();
    while let Some(file) = unread.pop() {
        let Some(text) = text(&files[file]) else { continue };
        let named = named_definitions(&text).filter_map(|id| positions.get(id).copied());
        unread.extend(named.filter(|&at| !std::mem::replace(&mut is_kept[at], true)));
    }
    files.into_iter().zip(is_kept).filter_map(|(file, is_kept)| is_kept.then_some(file)).collect()
}

impl MaterialSet {
    /// Turns an error about an unknown name in a script into a warning if the game has that name.
    ///
    /// `subject` is what the preview then cannot show, such as "this map".
    pub fn excuse_game_name(&self, vfs: &Vfs, problem: Diagnostic, subject: &str) -> Diagnostic {
        excuse(vfs, problem, subject, |name| is_game_name(name, self.game()))
    }
}

fn is_unknown_name(problem: &Diagnostic) -> bool {
    problem.code == UNKNOWN_NAME && problem.is_error()
}

fn excuse(
    vfs: &Vfs,
    problem: Diagnostic,
    subject: &str,
    is_known: impl Fn(&str) -> bool,
) -> Diagnostic {
    let text = is_unknown_name(&problem).then(|| read_text(vfs, &problem.file).ok()).flatten();
    let name = text.as_ref().zip(problem.span.clone()).and_then(|(text, span)| text.get(span));
    match name.filter(|name| is_known(name)) {
        Some(name) => not_shown(problem, subject, name),
        None => problem,
    }
}

/// `problem` as the warning that the preview lacks the game's `name`.
pub(crate) fn not_shown(mut problem: Diagnostic, subject: &str, name: &str) -> Diagnostic {
    problem.message =
        format!("the preview cannot show {subject}, because it lacks the game's `{name}`");
    (problem.code, problem.fix) = (UNSUPPORTED, None);
    problem.severity(Severity::Warning).remedy("try it in the game, which has that")
}

/// Whether the engine or its System group has a function or constant of this name. Erdwerk's own
/// game goes by both, since its content can be exported to either.
pub(crate) fn is_game_name(name: &str, game: Game) -> bool {
    static NAMES: LazyLock<[(Dialect, BTreeSet<&str>); 2]> = LazyLock::new(|| {
        [
            (Dialect::Ocm, include_str!("game_names/openclonk.txt")),
            (Dialect::C4m, include_str!("game_names/legacyclonk.txt")),
        ]
        .map(|(engine, names)| (engine, names.split_whitespace().collect()))
    });
    let applies = |engine| game.rules().dialect.is_none_or(|own| own == engine);
    NAMES.iter().any(|(engine, names)| applies(*engine) && names.contains(name))
}
