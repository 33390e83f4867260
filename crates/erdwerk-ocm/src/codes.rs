//! Every kind of problem that materials, TexMaps and groups can have.

erdwerk_source::codes! {
    CONVERSION_LOOP = warning "conversion-loop":
        "Under one and the same conditions a material turns into another, and that one turns \
         back. By temperature this flickers and never comes to rest: leave a gap between the \
         thresholds, as water freezes below -10 and ice melts above 10. A loose pixel stops at \
         each conversion, so it hangs in place for good.";
    DIFFERS = warning "engine-differs":
        "The game does not do what the format's reference says. OpenClonk 8.1 ignores a \
         `TargetSpec` that names one material, and with `InverseSpec` takes it for everything. \
         Both engines keep one reaction for a pair, whatever its `ExecMask`, do not know \
         `FlatTop`, `Himmel` or the `MEE_` names, and ignore some keys. Under the game `erdwerk`, \
         where all of this works, it is only a note for a later export.";
    LEGACY_KEY = warning "legacy-key":
        "`Color`, `ColorX` and `Alpha` colour a `.c4m` material. An `.ocm` material takes all its \
         colour and transparency from its texture.";
    MISSING_FUNCTION = error "missing-function":
        "No script that the game loads declares the function that a Script reaction names, so the \
         reaction does nothing. The games load the `System` group beside their materials, every \
         definition, the `System` group of a folder that has a definition, and a scenario's \
         `Script.c` and `System` group. Only the game `erdwerk` also loads `*.c` files beside the \
         materials. Letter case matters. For a folder's materials this is a warning, since each of \
         its scenarios may bring the function. So it is for a script beside materials that belong \
         to no scenario, which an export moves to its place.";
    DUPLICATE_MATERIAL = error "duplicate-material":
        "Two files of one group have the same `Name`, in any letter case. The one that comes \
         first in the group counts, and the other is ignored. To change a material of the game, \
         put its file into a scenario's group instead.";
    UNPLAYABLE = error "unplayable-group":
        "The engines would not play these materials. They need the materials Vehicle and Tunnel, \
         take at most 125 materials, and go by a group's `TexMap.txt`: without one, a scenario's \
         group gives its map no materials, and a folder's group is not read at all. This is a \
         warning for the game `erdwerk`, and for a group that may be meant to lie over others.";
    NO_GAME = note "game-not-found":
        "The group inherits from the game's materials, and no `Material.ocg` or `Material.c4g` \
         lies in a folder above it. Names that it does not define itself cannot be checked, and \
         are only warnings.";
    UNKNOWN_KEY = warning "unknown-material-key":
        "The section has no key of this name, so the line does nothing. Most often the key is \
         misspelled, or a `[Reaction]` was put in the middle of the material's keys. OpenClonk \
         mentions it only in its debug log.";
    DUPLICATE_KEY = warning "duplicate-key":
        "A section sets one key twice. The first line counts, so changing the other does nothing. \
         `Incindiary` is an older spelling of `Incendiary`, and counts only where that is \
         absent.";
    TOO_LARGE = error "material-limit":
        "A material, TexMap or script file may have 4 MiB and 100,000 lines, and a material 256 \
         reactions. A group's material files, and a set's scripts, may be 1,000 files and 8 MiB. A \
         set has at most 254 materials, and 254 combinations of material and texture. The check of \
         a file ends after 300 problems of one family. A set beyond a limit is neither played nor \
         exported.";
    MISREAD = warning "engine-misreads":
        "Erdwerk reads this as its author meant it, but the game reads something else and says \
         nothing. For the game, letter case matters; blanks before `=` belong to the key; `Name` \
         and `TargetSpec` run to the end of the line, comments included; a header holds only what \
         is indented at least as far; a byte order mark hides the first line; and UTF-16 is not \
         text. `--fix` rewrites it so that both agree.";
    HALF_A_PAIR = warning "half-a-pair":
        "Some keys work only together: an object with its ratio and the flag that lets the \
         material be removed, a temperature with its result, `InMatConvert` with `InMatConvertTo`, \
         and a reaction's `Type` with its `TargetSpec` and the key that this type needs.";
    BAD_SPRITE = error "bad-sprite-rect":
        "`PXSGfxRt` is x, y, width, height, and the offset in x and y of the first sprite on the \
         sheet that `PXSGfx` names. It must have a size and lie on the sheet. The game divides the \
         sheet's size by the sprite's, and crashes when that is 0 or the sprite is the larger.";
    NOT_A_PICTURE = error "not-a-picture":
        "Each PNG, JPEG and BMP file in a material group is a texture, and this one cannot be \
         loaded. The engines choose the decoder by the file's ending. OpenClonk takes PNG, JPEG \
         that is not CMYK, and BMP with 8 or 24 bits; LegacyClonk takes PNG, and BMP with 256 \
         colours. They pass over any other file in silence, so this is a warning if nothing names \
         the texture.";
    OTHER_TYPE = warning "key-of-other-type":
        "`ConvertMat` and `Depth` belong to Convert reactions, `CorrosionRate` to Corrode and \
         `ScriptFunc` to Script. In a reaction of another type they do nothing.";
    NEVER_FIRES = warning "never-fires":
        "Nothing can set this reaction off. Its target selects nothing, or its `ExecMask` has no \
         event on which its type acts: Insert acts only on moves, Corrode on moves and mass moves, \
         and only `Instable` material makes mass moves.";
    SHADOWED = warning "shadowed-reaction":
        "One reaction acts for each pair of materials and each event. A later section of a file \
         wins over an earlier one, and a material with a higher number over one with a lower. \
         Others win wherever this one would act. Put general reactions first, and special ones \
         after them.";
    MISSING_MATERIAL = error "missing-material":
        "No file of the set has a material with this `Name`; file names do not count. A \
         conversion by temperature or blast then does not happen, a loose pixel's conversion \
         removes it, a reaction never fires, and a TexMap line is dropped. A scenario's group sees \
         the game's materials only if its TexMap has the line `OverloadMaterials`. Where the \
         game's group cannot be found, this is a warning.";
    MISSING_TEXTURE = error "missing-texture":
        "The set has no PNG, JPEG or BMP file of this name. In OpenClonk, a material whose \
         `TextureOverlay` is missing turns into sky wherever it is inserted, and a TexMap line is \
         dropped. A scenario's group sees the game's textures only if its TexMap has the line \
         `OverloadTextures`. Where the game's group cannot be found, or there are no textures at \
         all, this is a warning.";
    NO_MATERIAL = error "no-material":
        "A material file needs a `[Material]` section with a `Name`; the file's own name does not \
         count. Erdwerk leaves such a file out. OpenClonk makes a nameless material of it, and \
         drops all materials of a group that has a file of zero bytes.";
    UNKNOWN_SECTION = warning "unknown-section":
        "A material file has one `[Material]` section and any number of `[Reaction]` sections. \
         Any other section, and a second `[Material]`, is ignored with all its keys. The game says \
         nothing about it.";
    IGNORED_LINE = warning "ignored-line":
        "A line counts only if it has the form `Key=value` and stands under a section's header, \
         and a NUL character ends the file. Lines that start with anything but a letter are \
         comments, and text above the first header is taken for a title.";
    BLOCK_COMMENT = warning "block-comment":
        "A comment ends with its line, in the game too. Keys on the lines between `/*` and `*/` \
         therefore count like any others.";
    BAD_LINE = error "bad-texmap-line":
        "A line of `TexMap.txt` is `index=Material-texture` with an index from 1 to 254 (126 \
         beside `.c4m` files), one of the words `OverloadMaterials` and `OverloadTextures`, or a \
         comment that starts with `#`. In OpenClonk, more dashes list the phases of an animation. \
         Other lines are dropped, and a map shows sky where it uses their index.";
    DUPLICATE_INDEX = warning "duplicate-index":
        "Two lines of a TexMap have the same index. The later one counts, so maps that were drawn \
         with the earlier one change.";
    UNREAD_FILE = error "unread-file":
        "The game never opens this file. OpenClonk reads `.ocm`, `.ocg` and `.ocd`, and \
         LegacyClonk `.c4m`, `.c4g` and `.c4d`. Both look for materials only in the `Material` \
         group of a scenario, of a folder and of the game, and take one map of a scenario. This is \
         a warning where another file does the job.";
    NO_START = error "scenario-refused":
        "The game does not start a scenario whose `Scenario.txt` is empty, whose `Version` is \
         newer than the game, or that has a section without a name or with one of over 30 \
         characters. OpenClonk 8.1 also fails on `ExactLandscape=1`, except in a section that \
         keeps the sky.";
    WRONG_KIND = error "wrong-kind":
        "The value is not of the kind that its key takes, such as a word where a number belongs. \
         The key keeps its default, in the game too, where nothing says so.";
    UNKNOWN_WORD = error "unknown-word":
        "The key takes one of a few words, and this is none of them. An unknown `Shape` is flat. \
         A reaction of an unknown `Type` does nothing, yet takes the place of the default \
         reaction, so pixels fall through their target.";
    PARTLY_READ = warning "partly-read":
        "Only the start of the value counts: a number ends at its first character that is no \
         digit, so `50.9` is 50; a list ends after its last item; an empty value leaves the key at \
         its default.";
    OUT_OF_RANGE = warning "value-out-of-range":
        "The number lies outside the range in which its key has a meaning. It is used as written, \
         as the game does: a chance above 100 is certain, and a temperature beyond 100 is never \
         reached.";
    NAME_TOO_LONG = error "name-too-long":
        "A material's name has at most 15 characters. LegacyClonk cuts a longer one, and \
         OpenClonk writes past the end of its buffer. The format sets limits for other names too; \
         the engines do not keep to those, so they get a note only.";
    UNUSABLE_NAME = warning "unusable-name":
        "Where the game reads a material's name in another key, it stops at the first character \
         that is not an ASCII letter, a digit or `_`, and a TexMap line takes what follows a dash \
         for the texture. `Sky` stands for no material. In a `.c4m`, an object's id has exactly \
         four characters.";
    MISSING_PACK = error "missing-definitions":
        "`[Definitions]` in `Scenario.txt` names packs of objects, and the game does not start if \
         one is missing. They are sought in the game's folder and in the folders above the \
         scenario.";
    EXPORT = warning "group-export":
        "An exported group holds the materials that count, their textures, one TexMap and any \
         credits. The functions of its reactions go into a `System` group beside it, and both \
         belong in a scenario. It cannot take the place of a group that it is made from. A warning \
         says what will only look different.";
    PLAYS_OTHERWISE = error "export-differs":
        "The game that the export is for would not do what the preview shows, and the line cannot \
         be rewritten to the same effect. Change the line, or set `game` in `erdwerk.toml` or \
         `--game` to that game: the preview then shows what will happen there, and the export goes \
         ahead.";
    BAD_ENUMERATION = error "bad-matmap":
        "A scenario's `MatMap.txt` lists materials under `[Enumeration]`, which then get the \
         first numbers. The game does not start if the header is missing, or if a name is listed \
         twice or is no material; letter case counts. The game's editor writes this file, and a \
         scenario with a map does not need it.";
}
