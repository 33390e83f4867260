//! What can be wrong with a scenario.

erdwerk_source::codes! {
    NOT_A_SCENARIO = error "not-a-scenario":
        "A scenario is a folder or pack with a `Scenario.txt`. An `.ocf` is a folder of \
         scenarios: a path can lead into it, as in `Arena.ocf/Ruins.ocs`.";
    NO_BITMAP_MAP = error "no-bitmap-map":
        "With `ExactLandscape=1` the landscape is `Landscape.bmp` or `LandscapeFg.bmp`, and \
         nothing is generated in its place. A section without a map keeps the landscape of the \
         section before it, so there is nothing to show of it alone.";
    LAYERS_DIFFER = warning "map-layers-differ":
        "The background bitmap says what lies behind each cell of the foreground bitmap, so both \
         should have the same size. Where it ends too early, the game shows a chance background \
         and Erdwerk the default one. The game refuses such an exact landscape.";
    REFUSED_BITMAP = error "refused-bitmap":
        "The games read a map only as an uncompressed BMP with a palette of all 256 colours, \
         whose rows run from the bottom up. They pass over any other file in silence, and make up \
         hills if there is no other map. On rows that run from the top down they crash.";
    DIFF_TOO_SMALL = warning "diff-too-small":
        "`DiffLandscape.bmp` has a pixel for each pixel of the zoomed map, and the index 255 \
         keeps one as it is. Beyond its end the games fill the landscape with chance materials, so \
         there it is an error.";
    MAP_TOO_LARGE = error "map-too-large":
        "The landscape is the map times its zoom. It may have up to 30,000 pixels a side and 2^28 \
         in all.";
    UNKNOWN_INDEX = warning "unknown-map-index":
        "Each pixel of a map is an index into `TexMap.txt`. Where the TexMap has no such entry, \
         the landscape gets a hole. Mostly the map was drawn for other materials, or a paint \
         program has reordered its palette. For OpenClonk and LegacyClonk this is an error.";
    UNKNOWN_PARAMETER = error "unknown-parameter":
        "A scenario's parameters are the `ID`s of its `ParameterDefs.txt`, in their letter \
         case.";
    BAD_SETTING = warning "scenario-setting":
        "A line of `Scenario.txt` may not do what its author meant. Numbers are whole, and ranged \
         values are `base,spread,min,max`. OpenClonk skips keys and sections in other letter case \
         or with blanks before `=`; Erdwerk reads them.";
    BAD_SHAPE_TEXTURE = warning "bad-shape-texture":
        "`x_Shape.png` is a quarter of the size of the texture `x`, or a whole multiple of that. \
         Each of its at most 254 colours is one stone. If it cannot be used, the material only has \
         the outline of its `Shape`. For OpenClonk a wrong size is an error.";
    MAP_NOT_STORABLE = error "map-not-storable":
        "A map's files cannot hold what was painted, so nothing was changed. A `Map.bmp` holds \
         indices below 128, and only whether sky or tunnel lies behind each. OpenClonk also reads \
         `MapFg.bmp` with `MapBg.bmp`, which hold any map.";
    SKY_NOT_FOUND = warning "sky-not-found":
        "The pictures that `Sky` lists are sought in the scenario, and in `Graphics.ocg` of the \
         scenario, of the folders above it and of the game. Without one, the sky is a fade.";
}
