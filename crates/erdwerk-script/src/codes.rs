//! Every kind of problem that a script can have.

erdwerk_source::codes! {
    OUT_OF_FUEL = error "script-out-of-fuel":
        "A script took more steps or memory than it may, or called itself too deep; the manual's \
         page on scripts has the limits. A reaction that does so is switched off for the rest of \
         the run. `InsertMaterial` raises position events, so a reaction that calls it can call \
         itself unless its `ExecMask` leaves those out.";
    FAILED = warning "script-failed":
        "A function divided by zero, mixed up two types, or did something else that ends a call \
         in the game. After a reaction's function the pixel stays as it was. For a map it is an \
         error, since the game would start with half a map.";
    SYNTAX = error "script-syntax":
        "A function that a reaction or a map needs is not valid C4Script in the target game. Such \
         a reaction keeps its pixels and does nothing else. In a function that no reaction needs \
         it is a warning, since the game starts and the landscape plays all the same.";
    UNSUPPORTED = warning "script-unsupported":
        "A function that a reaction or a map needs is valid, but uses a part of the game that \
         Erdwerk leaves out, such as objects, effects and players. The preview cannot show what it \
         does, though it may work in the game. The manual's page on scripts lists the engine's \
         functions that work.";
    UNKNOWN_NAME = error "script-unknown-name":
        "A function that a reaction or a map needs names a function, variable or constant that \
         neither the scripts nor the game have. An unknown material is only a warning, since \
         `Material` gives -1 for it, and so is an unknown definition after `#include`.";
    NOT_GLOBAL = warning "script-not-global":
        "The games look for a reaction's `ScriptFunc` among global functions only, so there the \
         reaction does nothing. Under the game `erdwerk` it runs anyway.";
    DIFFERS = note "script-differs":
        "This does not do in the game what it seems to, or what it does under the game `erdwerk`. \
         OpenClonk ignores what a function assigns to its position, speed and material, has no `&` \
         before a parameter and no `MEE_` constants, and finds `true` and 1 different. LegacyClonk \
         writes back only the parameters that have `&`.";
}
