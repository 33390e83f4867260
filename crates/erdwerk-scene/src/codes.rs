//! What can be wrong with a scene, its run or a snapshot.

erdwerk_source::codes! {
    SYNTAX = error "scene-syntax":
        "A scene file is TOML. Text stands in quotes, lists in square brackets, and each step, \
         probe and expectation under its own `[[step]]`, `[[probe]]` or `[[expect]]`.";
    BAD_KEY = error "scene-key":
        "A key of a scene is missing, unknown, or does not go with the others. What a step takes \
         depends on its `do`. Keys of the whole scene must stand above the first `[[step]]`, or \
         TOML counts them to that step.";
    BAD_VALUE = error "scene-value":
        "A value in a scene is of the wrong kind or out of range. Places on the landscape are \
         whole pixels, with y growing downwards; places of units are metres, with Y up.";
    UNKNOWN_NAME = error "scene-name":
        "A scene names a material, texture, object, probe or unit that does not exist, or a role \
         or damage type that `erdwerk.toml` does not list, or it gives one name to two things. \
         Materials come from `--materials`, else from the project, else from the starter; objects \
         come from the scene's project.";
    OUTSIDE = error "outside-landscape":
        "A rectangle is `[x, y, width, height]` from the top left corner. It is cut to the \
         landscape, and something must be left of it.";
    NO_LANDSCAPE = error "no-landscape":
        "A scene with neither `size` nor `map` has flat ground for units, and no pixels to fill, \
         dig or count.";
    REFUSED = warning "step-refused":
        "A step could not be carried out when its frame came, or a unit had to wait with an order \
         or give it up. The run goes on. Each cause is reported once.";
    EXPECTATION = error "expectation-failed":
        "An `[[expect]]` entry names a value in the sample of one frame, and what it must be. A \
         count that the sample leaves out is 0. `simulate --json` prints samples.";
    UNCHECKED = error "expectation-not-checked":
        "A resumed run does not play the frames before its snapshot. An expectation of such a \
         frame counts as met only if the run that saved the snapshot met it, with the same steps, \
         scripts and objects.";
    LIMIT = error "run-limit":
        "The run reached a limit that keeps it within memory and time. It went on without a part \
         of what the scene asks for, so its result is not that of the scene.";
    DAMAGED_SNAPSHOT = error "damaged-snapshot":
        "The file is not a snapshot, was cut short or changed since `simulate --save` wrote it, \
         or comes from a later version of Erdwerk.";
    FOREIGN_SNAPSHOT = error "foreign-snapshot":
        "A resumed run ends as the unbroken one would. So a snapshot only resumes with the \
         materials that it was saved with, on a landscape of the same size, and where the objects \
         of its units still exist.";
    EDITED_SINCE_SNAPSHOT = warning "edited-since-snapshot":
        "A script, an object, a gun or the scale was changed after the snapshot was saved. The \
         run goes on with the new values, so it may end otherwise than an unbroken run with either \
         would.";
}
