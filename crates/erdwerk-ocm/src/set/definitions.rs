//! Which definitions a scenario loads, since any of them may declare a reaction's function.

use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Vfs};

use super::group::stem;
use super::places::{GroupKind, SETTINGS_FILE, engine_of, find_group, folders_above};
use super::search::Stack;
use crate::codes::MISSING_PACK;
use crate::document::read_text;
use crate::ini::section_values;
use crate::{Dialect, Game};

/// The packs of definitions that a scenario names.
#[derive(Debug, Default)]
pub(crate) struct Packs {
    /// Each with whether it is the game's own.
    pub found: Vec<(PathBuf, bool)>,
    pub missing: Vec<Diagnostic>,
    /// The ids of definitions that are not to be loaded.
    skipped: Vec<String>,
}

impl Packs {
    pub(crate) fn of(vfs: &Vfs, stack: &Stack) -> Self {
        let mut packs = Self::default();
        let scenario = stack.scenario();
        let file = scenario.and_then(|scenario| vfs.find(scenario, SETTINGS_FILE));
        let text = file.as_ref().and_then(|file| read_text(vfs, file).ok());
        let text = text.as_ref().map_or("", |text| text.as_str());
        let values = section_values(text, "Definitions");
        let value = |key: &str| values.get(key).map(|span| &text[span.clone()]);

        let skipped = value("SkipDefs").into_iter().flat_map(|list| list.split(';'));
        packs.skipped = skipped.filter_map(|item| item.split('=').next()).map(bare).collect();
        if value("LocalOnly").is_some_and(|flag| flag.starts_with('1') || flag.starts_with("true"))
        {
            return packs;
        }
        let mut folders = stack.homes.clone();
        folders.extend(scenario.map(folders_above).unwrap_or_default());
        let find = |name: &str| folders.iter().find_map(|folder| vfs.find(folder, name));
        if value("Definition1").is_none() && value("Definitions").is_none() {
            let engine = stack.game.rules().dialect.unwrap_or(Dialect::Ocm);
            let objects = find(&format!("Objects.{}", GroupKind::Definition.ending(engine)));
            packs.found.extend(objects.map(|pack| (pack, true)));
        }

        // Without the game's folder there is no telling what is missing.
        let knows_game = scenario.and_then(|scenario| engine_of(scenario, stack.game)).is_some()
            && stack
                .homes
                .iter()
                .any(|home| find_group(vfs, home, "Graphics", stack.game).is_some());
        let keys =
            (1..=10).map(|number| format!("Definition{number}")).chain(["Definitions".into()]);
        for span in keys.filter_map(|key| values.get(key.as_str())) {
            for name in text[span.clone()].split(',').map(bare).filter(|name| !name.is_empty()) {
                let outermost = Path::new(name.split(['/', '\\']).next().unwrap_or_default());
                match (find(&name), &file) {
                    (Some(pack), _) => {
                        packs.found.push((pack, stem(outermost).eq_ignore_ascii_case("Objects")));
                    }
                    (None, Some(file)) if knows_game => {
                        let cause =
                            format!("{} does not start without `{name}`", stack.game.title());
                        let problem =
                            Diagnostic::new(&MISSING_PACK, file, cause).at(text, span.clone());
                        packs.missing.push(
                            problem.remedy("put it into the game's folder, or remove it here"),
                        );
                    }
                    _ => {}
                }
            }
        }
        packs
    }
}

fn bare(name: &str) -> String {
    name.trim().trim_matches('"').to_owned()
}

/// The id of the definition in `pack`, or why the game loads none from it.
pub(super) fn definition_id(
    vfs: &Vfs,
    pack: &Path,
    game: Game,
    packs: &Packs,
) -> Result<String, &'static str> {
    let text = vfs.find(pack, "DefCore.txt").and_then(|file| read_text(vfs, &file).ok());
    let text = text
        .filter(|text| !text.is_empty())
        .ok_or("loads no definition without a `DefCore.txt`")?;
    let values = section_values(&text, "DefCore");
    let value = |key: &str| values.get(key).map(|span| &text[span.clone()]);
    let id = value("id").and_then(|id| id.split_whitespace().next()).unwrap_or_default();
    if !id.is_empty() && packs.skipped.iter().any(|skipped| skipped == id) {
        Err("skips that definition, as `SkipDefs` says")
    } else if value("Version").is_some_and(|version| is_too_new(version, game)) {
        Err("drops a definition whose `Version` is newer than its own")
    } else if game.rules().definitions_need_graphics
        && (id.is_empty()
            || ["Graphics.png", "Graphics.bmp"].iter().all(|name| vfs.find(pack, name).is_none()))
    {
        Err("drops a definition without an id or a `Graphics.png`")
    } else {
        Ok(id.to_owned())
    }
}

/// Whether `version`, such as `8,1`, is beyond what `game` plays.
pub(crate) fn is_too_new(version: &str, game: Game) -> bool {
    let numbers = version.split(',').map(|number| number.trim().parse().unwrap_or(0));
    game.rules().version.is_some_and(|own| numbers.take(own.len()).gt(own.iter().copied()))
}
