//! The problems that generators report, besides those of scripts.

erdwerk_source::codes! {
    BAD_OVERLAY = error "landscape-syntax":
        "The game stops reading `Landscape.txt` at its first mistake, such as a missing `;` or an \
         unknown field, and then starts with a wrong map or with hills. It is only a warning if a \
         whole map stands before the mistake and none after it.";
    UNKNOWN_NAME = error "landscape-unknown-name":
        "An overlay's `mat` names no material, or its `tex` no texture. The game stops reading \
         `Landscape.txt` there, and then starts with a wrong map or with hills.";
    NOT_DRAWN = warning "map-not-drawn":
        "A generator names a material or a texture that is not there, or one for which the TexMap \
         has no free index. The game draws nothing in its place, and says nothing.";
    NO_MAP = warning "generator-unused":
        "`Map.c` has no function `InitializeMap`, or `Landscape.txt` has no `map`. The game \
         passes the file over, and makes hills if there is no other map.";
}
