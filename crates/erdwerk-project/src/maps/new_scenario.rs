//! A scenario to start from.

use std::path::{Path, PathBuf};

use erdwerk_ocm::{Dialect, Game, Material, MaterialTable};
use erdwerk_scene::Scene;
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::{Diagnostic, Edit, Encoding, Problems, Vfs, is_plain_name};

use super::turn_into_bitmap;
use crate::codes::SCENARIO_NOT_MADE;
use crate::root::has_settings;
use crate::simulation::{MaterialSearch, Setup};

/// Where the map of a new scenario comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapKind {
    /// A `Map.c`, which LegacyClonk does not have.
    Script,
    /// A `Landscape.txt`.
    Overlays,
    /// A bitmap with some hills to paint over.
    Bitmap,
}

/// What differs between the scenarios of the two games.
struct Form {
    game: Game,
    ending: &'static str,
    group_ending: &'static str,
    settings: &'static str,
}

const OPENCLONK: Form = Form {
    game: Game::OpenClonk,
    ending: "ocs",
    group_ending: "ocg",
    settings: include_str!("templates/OpenClonk.txt"),
};
const LEGACYCLONK: Form = Form {
    game: Game::LegacyClonk,
    ending: "c4s",
    group_ending: "c4g",
    settings: include_str!("templates/LegacyClonk.txt"),
};

/// Makes a scenario in the project that `search` is for, and says where.
///
/// It is LegacyClonk's if that is the `game`, and else OpenClonk's. Materials that the real game
/// would not have, such as the starter's, are exported into it. Fails if the name is taken or
/// unusable, or if that export does.
pub fn new_scenario(
    vfs: &Vfs,
    search: &MaterialSearch,
    game: Game,
    name: &str,
    kind: MapKind,
) -> Result<(Edit, PathBuf), Problems> {
    let is_legacy = game.rules().dialect == Some(Dialect::C4m);
    let form = if is_legacy { LEGACYCLONK } else { OPENCLONK };
    let folder = free_folder(vfs, &search.root, name, form.ending)?;
    let (draft, mut search) = (vfs.frozen(), search.clone());
    search.group = None;
    let write = |name: &str, text: String| {
        let file = folder.join(name);
        draft.insert(&file, Encoding::of(&file).encode(&text, &file)?.into_owned());
        Ok::<_, Diagnostic>(())
    };
    write("Scenario.txt", form.settings.replace("$NAME", name))?;
    let load = || {
        let scene = Scene::read(&draft, &folder)?;
        Ok::<_, Problems>(Setup::new(&draft, scene, search.clone(), None)?)
    };

    let (setup, group) = (load()?, folder.join("Material").with_extension(form.group_ending));
    if setup.borrows_starter() || search.game.is_none() && has_settings(vfs, &search.root) {
        let export = setup.materials.export_files(setup.vfs(), form.game)?;
        let system = group.with_file_name("System").with_extension(form.group_ending);
        for (group, files) in [(&group, export.materials), (&system, export.scripts)] {
            files.into_iter().for_each(|(name, bytes)| draft.insert(group.join(name), bytes));
        }
    }

    let (generator, template) = match kind {
        MapKind::Script if !is_legacy => ("Map.c", include_str!("templates/Map.c")),
        _ => ("Landscape.txt", include_str!("templates/Landscape.txt")),
    };
    write(generator, with_materials(template, setup.materials.table()))?;
    if kind == MapKind::Bitmap {
        let (setup, scenario) = (load()?, Scenario::load(&draft, &folder)?);
        let (textures, seed) = (setup.look().0, setup.scene.effective_seed());
        let bitmap = turn_into_bitmap(&draft, &scenario, &setup.materials, &group, &textures, seed);
        draft.apply(&bitmap?.delete(folder.join(generator)))?;
    }

    let mut edit = Edit::new(format!("New scenario {name}"));
    for file in draft.walk(&folder).0 {
        edit = edit.create(&file, draft.read(&file)?);
    }
    Ok((edit, folder))
}

fn free_folder(vfs: &Vfs, root: &Path, name: &str, ending: &str) -> Result<PathBuf, Diagnostic> {
    let refusal = |cause: &str, remedy: &str| {
        Err(Diagnostic::new(&SCENARIO_NOT_MADE, root, cause).remedy(remedy))
    };
    let parent = if has_settings(vfs, root) { root.join("scenes") } else { root.to_owned() };
    let folder = format!("{name}.{ending}");
    if Scenario::is_scenario(vfs, root) {
        refusal("what is open is itself a scenario", "open the folder that is to hold the new one")
    } else if !is_plain_name(name) || name.contains(char::is_control) {
        refusal("a folder cannot have this name", "choose another")
    } else if vfs.find(&parent, &folder).is_some() {
        refusal("there is a scenario of this name already", "choose another name")
    } else {
        Ok(parent.join(folder))
    }
}

/// Puts the usual materials into a template, or others of their kind where the table lacks them.
fn with_materials(template: &str, table: &MaterialTable) -> String {
    let is_ground: fn(&Material) -> bool = |material| material.is_solid() && !material.instable;
    let kinds = [
        ("Earth", is_ground),
        ("Rock", is_ground),
        ("Gold", is_ground),
        ("Water", Material::is_liquid),
        ("Tunnel", |material| !material.is_semi_solid()),
    ];
    kinds.into_iter().fold(template.to_owned(), |text, (usual, is_of_kind)| {
        let other = || table.ids().find(|&id| is_of_kind(&table[id])).or(table.ids().next());
        let name = table.find(usual).or_else(other).map_or(usual, |id| &table[id].name);
        text.replace(&format!("${usual}"), name)
    })
}
