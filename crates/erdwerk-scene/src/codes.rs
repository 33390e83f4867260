//! What can be wrong with a scene, its run or a snapshot.

use erdwerk_source::Code;

pub(crate) const SYNTAX: Code = Code::error(
    "scene-syntax",
    "A scene file is TOML. Text stands in quotes, lists in square brackets, and each \
     step, probe and expectation under its own `[[step]]`, `[[probe]]` or `[[expect]]`.",
);
pub(crate) const BAD_KEY: Code = Code::error(
    "scene-key",
    "A key of a scene is missing, unknown, or does not go with the others. What a step \
     takes depends on its `do`. Keys of the whole scene must stand above the first \
     `[[step]]`, or TOML counts them to that step.",
);
pub(crate) const BAD_VALUE: Code = Code::error(
    "scene-value",
    "A value in a scene is of the wrong kind or out of range. Places on the landscape \
     are whole pixels, with y growing downwards; places of units are metres, with Y up.",
);
pub(crate) const UNKNOWN_NAME: Code = Code::error(
    "scene-name",
    "A scene names a material, texture, object, probe or unit that does not exist, or \
     a role or damage type that `erdwerk.toml` does not list, or it gives one name to \
     two things. Materials come from `--materials`, else from the \
     project, else from the starter; objects come from the scene's project.",
);
pub(crate) const OUTSIDE: Code = Code::error(
    "outside-landscape",
    "A rectangle is `[x, y, width, height]` from the top left corner. It is cut to the \
     landscape, and something must be left of it.",
);
pub(crate) const NO_LANDSCAPE: Code = Code::error(
    "no-landscape",
    "A scene with neither `size` nor `map` has flat ground for units, and no pixels to \
     fill, dig or count.",
);
pub(crate) const REFUSED: Code = Code::warning(
    "step-refused",
    "A step could not be carried out when its frame came, or a unit had to wait with an \
     order or give it up. The run goes on. Each cause is reported once.",
);
pub(crate) const EXPECTATION: Code = Code::error(
    "expectation-failed",
    "An `[[expect]]` entry names a value in the sample of one frame, and what it must \
     be. A count that the sample leaves out is 0. `simulate --json` prints samples.",
);
pub(crate) const UNCHECKED: Code = Code::error(
    "expectation-not-checked",
    "A resumed run does not play the frames before its snapshot. An expectation of such a frame \
     counts as met only if the run that saved the snapshot met it, with the same steps, scripts \
     and objects.",
);
pub(crate) const LIMIT: Code = Code::error(
    "run-limit",
    "The run reached a limit that keeps it within memory and time. It went on without a part of \
     what the scene asks for, so its result is not that of the scene.",
);
pub(crate) const DAMAGED_SNAPSHOT: Code = Code::error(
    "damaged-snapshot",
    "The file is not a snapshot, was cut short or changed since `simulate --save` wrote \
     it, or comes from a later version of Erdwerk.",
);
pub(crate) const FOREIGN_SNAPSHOT: Code = Code::error(
    "foreign-snapshot",
    "A resumed run ends as the unbroken one would. So a snapshot only resumes with the \
     materials that it was saved with, on a landscape of the same size, and where \
     the objects of its units still exist.",
);
pub(crate) const EDITED_SINCE_SNAPSHOT: Code = Code::warning(
    "edited-since-snapshot",
    "A script, an object, a gun or the scale was changed after the snapshot was saved. The run goes \
     on with the new values, so it may end otherwise than an unbroken run with either would.",
);

/// The codes of diagnostics about scenes and snapshots. [`scenario`](crate::scenario) has its own.
pub const CODES: &[Code] = &[
    SYNTAX,
    BAD_KEY,
    BAD_VALUE,
    UNKNOWN_NAME,
    OUTSIDE,
    NO_LANDSCAPE,
    REFUSED,
    EXPECTATION,
    UNCHECKED,
    LIMIT,
    DAMAGED_SNAPSHOT,
    FOREIGN_SNAPSHOT,
    EDITED_SINCE_SNAPSHOT,
];
