//! The problems that only the command line reports.

erdwerk_source::codes! {
    UNKNOWN_ANIMATION = error "no-such-animation":
        "The mesh has no animation of this name; `erdwerk inspect` without --animation lists \
         those that it has. If it has none, its skeleton may be missing.";
    UNKNOWN_FILE = error "unknown-kind-of-file":
        "A file's kind is told by the end of its name, and this command does not take files of \
         this kind.";
}
