//! What can go wrong between a project and its folder.

erdwerk_source::codes! {
    CHANGED_OUTSIDE = error "changed-outside":
        "Another program changed a file that has unsaved edits. It is not saved until you choose \
         which version to keep.";
    NOT_SAVED = error "not-saved":
        "A change could not be carried out on disk. It is still there as an unsaved edit.";
    USE_NOT_REACHED = error "use-not-reached":
        "A rename changes every use of the old name that it can. This one it cannot change, or \
         cannot tell from something else of that name. Such uses are listed before anything is \
         changed. If you go on, see to them yourself.";
    NOT_WATCHED = warning "not-watched":
        "The operating system will not report changes in this folder, so files that other \
         programs change do not reload. Saving still refuses to overwrite them.";
    NO_GAME_MATERIALS = warning "no-game-materials":
        "A scenario's map holds numbers of the game's TexMap, and its materials build on the \
         game's. With the starter's in their place, the map may show other materials.";
    WHICH_MATERIALS = error "which-materials":
        "A scene outside a project plays the materials beside it, and the starter's only if there \
         are none. Here there are several folders of materials, or one that lies further off. Name \
         the right one with `--materials`, or make the folder a project with an erdwerk.toml.";
    EMPTY_SCENE = error "empty-scene":
        "A scene needs a landscape, which `size` or `map` gives, or steps that spawn units. An \
         empty file is most often one that was not saved.";
    SCENARIO_NOT_MADE = error "scenario-not-made":
        "A new scenario is a folder in the project, so it needs a name that is free and that a \
         folder can have. It cannot lie inside another scenario.";
    MAP_STILL_GENERATED = error "map-still-generated":
        "The game lets `InitializeMap` draw over a scenario's bitmap, in `Script.c` as in \
         `Map.c`. A `Map.c` can be put aside when the map becomes a bitmap, but `Script.c` has \
         other work to do.";
    UNUSABLE_TEXTURE = error "unusable-texture":
        "A TexMap line names a texture by its file's name. The games end that name at a dot or a \
         dash, and ignore its letter case.";
    MISSING_ASSETS = error "missing-assets":
        "An entry of `assets` in erdwerk.toml names no folder, zip, packed group or \
         resources.cfg. The other entries are still searched.";
    NOT_AN_OBJECT = error "not-an-object":
        "An object is a file below the project's folder whose name ends in .object.toml.";
    NOT_CHECKED = warning "not-checked":
        "A file's kind is told by the end of its name, and nothing checks files of this kind on \
         their own.";
    NOT_FOR_OPENCLONK = error "not-for-openclonk":
        "OpenClonk plays a scene's landscape, its materials, its weather and the steps that \
         change these. It has no units of Erdwerk's, no pressure and no limit on air speed, and it \
         cannot start a scenario of LegacyClonk's.";
    GAME_NOT_FOUND = error "game-not-found":
        "OpenClonk is looked for where you say, then where the variable ERDWERK_OPENCLONK says, \
         and then as `openclonk` on the PATH. Name its program, or the folder that holds it.";
    GAME_FAILED = error "game-failed":
        "OpenClonk could not be started, or it ended with an error. Its own words follow the \
         message. It needs a display, and does not run as root.";
}
