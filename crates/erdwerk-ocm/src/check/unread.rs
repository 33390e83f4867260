//! Files that the game never opens, and scenarios that it does not start.

use std::path::Path;

use erdwerk_source::{Diagnostic, Severity, Vfs};

use super::SourceFile;
use crate::codes::{NO_START, UNREAD_FILE};
use crate::document::read_text;
use crate::ini::section_values;
use crate::set::definitions::{Packs, is_too_new};
use crate::set::group::{Group, file_name, stem};
use crate::set::places::{GroupKind, SETTINGS_FILE, engine_of, scenario_of_section};
use crate::{Dialect, Game, MaterialSet};

/// The most characters of a section's name.
const LONGEST_SECTION: usize = 30;

/// The material files of the other engine in `group`.
pub(super) fn foreign_materials(set: &MaterialSet, group: &Group) -> Vec<Diagnostic> {
    let (game, Some(engine)) = (set.game().title(), group.engine) else { return Vec::new() };
    let problems = group.foreign.iter().map(|document| {
        let (material, own) = (document.material(), engine.extension());
        let cause = format!("{game} reads no `.{}` file", material.dialect.extension());
        let problem = document.at(&UNREAD_FILE, 0..0, cause).remedy(format!("make it a `.{own}`"));
        let has_twin = group.documents.iter().any(|twin| twin.material().name == material.name);
        if has_twin { problem.severity(Severity::Warning) } else { problem }
    });
    problems.collect()
}

/// The remark that `group` as a whole is written for the other engine.
pub(super) fn foreign_group(set: &MaterialSet, group: &Group) -> Option<Diagnostic> {
    let engine = set.game().rules().dialect.filter(|_| group.engine.is_none())?;
    let first = group.documents.first()?;
    let cause = format!(
        "{} reads the materials of this group only once they are exported",
        set.game().title()
    );
    let problem = first.at(&UNREAD_FILE, 0..0, cause).severity(Severity::Warning);
    Some(problem.remedy(format!("export them to a `.{}`", GroupKind::Plain.ending(engine))))
}

/// The remark on a folder in a scenario that is not its material group.
pub(super) fn stray_group(folder: &Path, has_materials: bool) -> Diagnostic {
    let (what, severity) =
        if has_materials { ("materials", Severity::Warning) } else { ("TexMap", Severity::Note) };
    Diagnostic::new(&UNREAD_FILE, folder, format!("the game reads no {what} from here"))
        .severity(severity)
        .remedy("it looks only in the `Material` group of a scenario or a folder")
}

/// What the engine passes over or refuses in the scenario or folder that the set is for.
pub(super) fn in_place(vfs: &Vfs, set: &MaterialSet) -> Vec<Diagnostic> {
    let game = set.game();
    let Some((place, engine)) =
        set.stack.places.first().and_then(|place| Some((place, engine_of(place, game)?)))
    else {
        return Vec::new();
    };
    let entries = vfs.list(place).unwrap_or_default();
    let mut problems = Packs::of(vfs, &set.stack).missing;
    for entry in entries.iter().filter(|entry| entry.is_group) {
        problems.extend(other_games(vfs, place, &entry.path, engine));
        let name =
            scenario_of_section(vfs, &entry.path).map(|_| &stem(&entry.path)["Sect".len()..]);
        if name.is_some_and(|name| name.is_empty() || name.len() > LONGEST_SECTION) {
            let cause = format!("{} does not start with a section of this name", game.title());
            let remedy = format!("write 1 to {LONGEST_SECTION} characters after `Sect`");
            problems.push(Diagnostic::new(&NO_START, &entry.path, cause).remedy(remedy));
        }
    }
    problems.extend(refused_settings(vfs, place, game));
    problems
}

fn other_games(vfs: &Vfs, place: &Path, group: &Path, engine: Dialect) -> Option<Diagnostic> {
    let kinds = [GroupKind::Plain, GroupKind::Definition];
    let kind =
        kinds.into_iter().find(|kind| kind.fits(group, None) && !kind.fits(group, Some(engine)))?;
    let own = format!("{}.{}", stem(group), kind.ending(engine));
    let cause = format!("{} does not read {}", engine.engine(), file_name(group));
    let problem = Diagnostic::new(&UNREAD_FILE, group, cause);
    let is_material = stem(group).eq_ignore_ascii_case("Material");
    Some(match (vfs.find(place, &own), is_material) {
        (Some(_), _) => problem.severity(Severity::Warning).remedy(format!("it takes {own}")),
        (None, true) => problem.remedy(format!("export it as {own}")),
        (None, false) => problem.remedy(format!("call it {own}")),
    })
}

fn refused_settings(vfs: &Vfs, scenario: &Path, game: Game) -> Option<Diagnostic> {
    let file = vfs.find(scenario, SETTINGS_FILE)?;
    let text = read_text(vfs, &file).ok()?;
    let refusal = |cause| {
        Diagnostic::new(&NO_START, &file, format!("{} does not start {cause}", game.title()))
    };
    if text.bytes().is_empty() {
        return Some(
            refusal("a scenario whose settings are empty").remedy("write `[Head]` into it"),
        );
    }
    let span = section_values(&text, "Head").remove("Version")?;
    let newest = game.rules().version.filter(|_| is_too_new(&text[span.clone()], game))?;
    let problem = refusal("a scenario for a newer version").at(&text, span);
    let numbers: Vec<_> = newest.iter().map(u32::to_string).collect();
    Some(problem.remedy(format!("write `Version={}`", numbers.join(","))))
}
