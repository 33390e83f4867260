//! Script functions that do not exist, or not where the game looks.

use std::path::Path;

use erdwerk_script::declares_function;
use erdwerk_source::wording::nearest;
use erdwerk_source::{Diagnostic, Severity, Vfs};

use super::SourceFile;
use crate::codes::MISSING_FUNCTION;
use crate::document::read_text;
use crate::set::functions::{is_game_name, not_shown};
use crate::set::group::file_name;
use crate::set::places::GroupKind;
use crate::{Dialect, Document, MaterialSet, ReactionKind, Section};

/// Of the scripts that the game passes over, this many are searched for a missing function.
const MOST_SEARCHED: usize = 100;

pub(crate) fn missing_functions(vfs: &Vfs, set: &MaterialSet) -> Vec<Diagnostic> {
    let declared = set.program().declared();
    let documents = set.table().ids().map(|id| set.document(id));
    let reactions = documents.flat_map(|document| {
        let missing = document.reactions().filter(|(_, reaction)| {
            let name = &reaction.script_func;
            reaction.kind == ReactionKind::Script
                && !name.is_empty()
                && declared.binary_search(name).is_err()
        });
        missing.map(move |(section, reaction)| (document, section, reaction.script_func.as_str()))
    });
    let problems = reactions.enumerate().map(|(count, (document, section, name))| {
        let unread = (count < MOST_SEARCHED).then(|| unread_declaration(vfs, set, name)).flatten();
        missing(set, document, section, name, unread)
    });
    problems.collect()
}

fn missing(
    set: &MaterialSet,
    document: &Document,
    section: Section,
    name: &str,
    unread: Option<(&Path, String)>,
) -> Diagnostic {
    let (game, is_misplaced) = (set.game(), unread.is_some());
    let is_moved_by_export = unread.as_ref().is_some_and(|(file, _)| {
        set.groups().any(|group| file.parent() == Some(group))
            && !set.stack.places.iter().any(|place| file.starts_with(place))
    });
    let cause = unread.map_or_else(|| format!("no script declares `{name}`"), |(_, cause)| cause);
    let problem = document.at_value(&MISSING_FUNCTION, section, "ScriptFunc", cause);
    if !is_misplaced && is_game_name(name, game) {
        return not_shown(problem, "this reaction", name);
    }
    let is_certain = !is_moved_by_export && (is_misplaced || !set.stack.is_shared());
    let problem = if is_certain { problem } else { problem.severity(Severity::Warning) };
    let engine = game.rules().dialect.unwrap_or(Dialect::Ocm);
    let system = format!("`System.{}`", GroupKind::Plain.ending(engine));
    let place = match set.stack.places.is_empty() || is_moved_by_export {
        true => format!("a {system} beside this material's group"),
        false => format!("the scenario's {system}"),
    };
    match nearest(name, set.program().declared()) {
        _ if is_misplaced => problem.remedy(format!("move the function to a `.c` file in {place}")),
        Some(intended) => document.offer(problem, intended),
        None if game.rules().scripts_beside_materials => problem
            .remedy(format!("write `global func {name}(x, y)` in a `.c` file beside this one")),
        None => {
            problem.remedy(format!("write `global func {name}(x, y)` in a `.c` file in {place}"))
        }
    }
}

/// Where `name` is declared in vain, and why.
fn unread_declaration<'a>(
    vfs: &Vfs,
    set: &'a MaterialSet,
    name: &str,
) -> Option<(&'a Path, String)> {
    let mut unread = set.functions.scripts.unread.iter().rev().take(MOST_SEARCHED);
    let (file, reason) = unread
        .find(|(file, _)| read_text(vfs, file).is_ok_and(|text| declares_function(&text, name)))?;
    let folder = file.parent().map(file_name).unwrap_or_default();
    let (script, game) = (file_name(file), set.game().title());
    Some((file, format!("`{name}` is in {folder}/{script}, and {game} {reason}")))
}
