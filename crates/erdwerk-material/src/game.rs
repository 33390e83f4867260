//! The games that content can be meant for, and the one table of rules in which they differ.

use std::fmt;
use std::path::Path;

use erdwerk_fields::keywords;

use crate::Dialect;

keywords! {
    /// The game whose rules a landscape plays by.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Game {
        /// OpenClonk 8.1, faults included, except those that lose pixels or leave them hanging.
        OpenClonk = "openclonk",
        /// LegacyClonk, likewise.
        LegacyClonk = "legacyclonk",
        /// The format's reference in full, with no lean to either side.
        #[default]
        Erdwerk = "erdwerk",
    }
}

/// Declares [`GameRules`] and its three values. A row is `[openclonk, legacyclonk, erdwerk]`.
macro_rules! table {
    ($($(#[doc = $help:literal])+ $rule:ident: $type:ty = $values:expr,)*) => {
        /// All that differs between the games. Code asks for a rule, never for the game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct GameRules {
            $($(#[doc = $help])+ pub $rule: $type,)*
        }

        const fn column(game: usize) -> GameRules {
            GameRules { $($rule: $values[game],)* }
        }
    };
}

table! {
    // What is loaded.

    /// The only kind of material file that the game itself reads. `None` reads both.
    dialect: Option<Dialect> = [Some(Dialect::Ocm), Some(Dialect::C4m), None],
    /// The `*.c` files in a material group are scripts.
    scripts_beside_materials: bool = [false, false, true],
    /// A folder of scenarios has a `Script.c`, and a System group even without a definition.
    folders_have_scripts: bool = [false, false, true],
    /// A scenario's `Map.c` and `Objects.c` are scripts.
    map_scripts: bool = [true, false, true],
    /// Materials are numbered as their group stores them and as `MatMap.txt` says, not by their
    /// files' lower-case names.
    stored_order: bool = [true, true, false],
    /// A folder's files come in an order that does not depend on the disk.
    sorts_folders: bool = [true, false, true],
    /// A scenario with `ExactLandscape` starts.
    exact_landscapes: bool = [false, true, true],
    /// The newest `Version` of a scenario or definition that loads.
    version: Option<&'static [u32]> = [Some([8, 1].as_slice()), Some([4, 9, 11].as_slice()), None],
    /// A definition loads only if it has an id and a `Graphics` picture.
    definitions_need_graphics: bool = [false, true, false],
    /// A scenario with an `Origin` loads no definitions from the other folders around it.
    origin_replaces_definitions: bool = [true, false, false],
    /// An object's id has four letters or digits. If not, it is any name.
    short_object_ids: bool = [false, true, false],

    // How a map is enlarged.

    /// A map is painted by rising index, not in the order of the TexMap's lines.
    paints_by_index: bool = [false, true, false],
    /// Every ragged `Shape` has a smooth top and a rough bottom, and no slope hangs from a ceiling.
    shapes_sag: bool = [false, true, false],
    /// A texture's `_Shape.png` lays stones over its material.
    shape_textures: bool = [true, false, true],

    // Which reaction acts.

    /// A `TargetSpec` can name one material. If not, such a one is void, and its inverse is everything.
    named_targets: bool = [false, true, true],
    /// On the events that its `ExecMask` leaves out, a reaction gives way to the next. If not, nothing acts.
    mask_gaps_fall_back: bool = [false, false, true],
    /// A pixel lands on, and by default reacts with, just what is at least as dense. If not, all
    /// liquids weigh alike to a liquid, and all solids to a solid.
    lands_by_density: bool = [false, true, false],
    /// `Corrosive` and `Corrode` are two chances that must both come up. If not, the lower one decides.
    corrosion_rolls_twice: bool = [false, true, false],
    /// A pixel slides off what it would quench, or be quenched by, as it does off anything else.
    slides_before_quenching: bool = [false, true, false],
    /// What a script does to the place, the speed and the material of its pixel takes effect.
    scripts_write_back: bool = [false, true, true],

    // How pixels move and land.

    /// Left wins a tie with right, and frost sweeps from the left. If not, chance decides.
    leans_left: bool = [true, true, false],
    /// What freezes or melts from below does so on the landscape's bottom edge too.
    converts_at_bottom_edge: bool = [false, false, true],
    /// A cell that turns into a solid disturbs its neighbours, as one that melts does.
    frost_disturbs: bool = [false, true, false],
    /// A solid cell that is disturbed while it stands alone comes loose.
    lone_pixels_crumble: bool = [true, false, true],
    /// A buried pixel that runs into something first comes up by a few rows.
    lifts_buried_pixels: bool = [true, false, true],
    /// After a contact, a pixel starts from the middle of its cell, and falls at once. If not, it
    /// stays where it is, and hovers for a frame.
    contact_centres_pixel: bool = [false, true, false],
    /// Lighting a flame spends a pixel.
    flames_cost_a_pixel: bool = [false, true, false],
    /// A pixel that comes to rest reacts with its own cell, and not just with the one beneath.
    rests_against_own_cell: bool = [true, false, true],
    /// A pixel that comes to rest takes the texture of a like neighbour, and not the default one.
    takes_neighbours_texture: bool = [true, false, true],
    /// A pixel can be inserted above an open top, and falls in.
    inserts_above_top: bool = [false, false, true],
    /// Inserting beyond an open border adds nothing, and yet counts as a success.
    inserts_into_the_void: bool = [true, false, false],
    /// A cast throws loose pixels upwards. If not, it inserts pixels that fly in all directions.
    casts_upwards: bool = [false, true, false],

    // Tools.

    /// Digs, shakes and blasts cut wavy circles, and not exact ones.
    wavy_tools: bool = [true, false, true],
    /// A blast shifts a share of a material that grows with its radius, yields from all that it
    /// covers, and throws pixels at one speed. If not, it shifts all, yields from what it removes,
    /// and throws the harder the larger it is.
    blasts_by_grade: bool = [false, true, false],

    // Keys that a game may ignore.

    /// `Dig2ObjectRequest` acts.
    dig_requests: bool = [false, true, true],
    /// `Friction` acts.
    friction: bool = [false, false, true],
    /// `OverlayType` acts.
    overlay_types: bool = [false, true, true],
    /// `ColorAnimation` acts.
    colour_animation: bool = [false, false, true],

    // What scripts mean.

    /// `true` equals 1 and `false` equals 0.
    script_true_is_one: bool = [false, true, true],
    /// A script's `#strict` decides what `==`, `&&`, `||` and `nil` mean, and arrays are copied, not shared.
    script_strict_levels: bool = [false, true, false],
    /// There are property lists, and OpenClonk's functions on them, on arrays and on strings.
    script_property_lists: bool = [true, false, true],
    /// `&` before a parameter, `eq`, `ne`, `<<=`, `>>=` and `return(a, b)` are accepted.
    script_older_forms: bool = [false, true, true],
    /// `a && b = 1` assigns to `b`. If not, it is an error.
    script_assigns_in_operands: bool = [false, false, true],
    /// A number of any length wraps, and a string can have character codes and lone backslashes.
    script_literals_as_read: bool = [true, true, false],
    /// An argument must have the type that its parameter declares.
    script_types_checked: bool = [true, true, false],
    /// A division by zero ends the call. If not, it gives `nil`.
    script_division_by_zero_fails: bool = [true, false, true],
    /// The remainder of a division by zero is `nil`. If not, it is 0.
    script_remainder_by_zero_is_nil: bool = [true, true, false],
    /// Dividing the lowest number by -1 ends the call. If not, it wraps.
    script_overflow_fails: bool = [true, true, false],
    /// A reaction, and a global function of the same file, find a function that is not global.
    script_locals_found: bool = [false, false, true],
    /// The `MEE_` constants exist.
    script_event_names: bool = [false, false, true],
    /// Only the parameters that are declared with `&` are written back.
    script_writes_back_references_only: bool = [false, true, false],
    /// What would mean something else in OpenClonk draws a note.
    script_differences_noted: bool = [false, false, true],
    /// `RandomX` swaps bounds that are out of order, and `Random` draws from a negative range too.
    script_random_takes_any_range: bool = [true, true, false],
    /// `RGB` sets the alpha byte to 255.
    script_colours_opaque: bool = [true, false, true],
    /// `Log` gives `true`. If not, it gives `nil`.
    script_log_gives_true: bool = [true, false, false],
    /// `CastPXS` takes a direction and the width of its fan.
    script_casts_aim: bool = [true, false, false],
    /// `GetMaterialVal` knows only the keys that the game reads, in their spelling and their section,
    /// and gives `Shape` as a number.
    script_keys_as_read: bool = [true, true, false],
    /// `GetMaterialVal` must be given the section. If not, `nil` stands for any.
    script_keys_need_section: bool = [false, true, false],

    // How a map is generated.

    /// Hills have the textures `Smooth` and `Rough` and sky behind their lakes, and random numbers
    /// have signs. Without those, `Random` mostly flattens hills, and a backward range is vast.
    older_generators: bool = [false, true, false],
}

const RULES: [GameRules; 3] = [column(0), column(1), column(2)];

impl GameRules {
    /// Whether digging or blasting can yield the object that a material calls `name`.
    pub fn can_yield(&self, name: &str) -> bool {
        !name.is_empty() && (!self.short_object_ids || Dialect::C4m.object_id(name).is_some())
    }
}

impl Game {
    /// How it differs from the others.
    pub const fn rules(self) -> &'static GameRules {
        &RULES[self as usize]
    }

    /// Its name in a sentence.
    pub const fn title(self) -> &'static str {
        ["OpenClonk", "LegacyClonk", "Erdwerk"][self as usize]
    }

    /// The game that the ending of `path` belongs to: `.oc*` is OpenClonk's, `.c4*` LegacyClonk's.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().as_encoded_bytes() {
            [b'o', b'c', _] => Some(Self::OpenClonk),
            [b'c', b'4', _] => Some(Self::LegacyClonk),
            _ => None,
        }
    }
}

/// The word that files have for it.
impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.word())
    }
}
