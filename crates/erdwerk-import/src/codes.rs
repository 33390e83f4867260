//! The kinds of problem that this crate reports.

erdwerk_source::codes! {
    UNREADABLE_MODEL = error "unreadable-model":
        "A glTF, GLB or OBJ file is damaged, lacks a buffer, or is of a kind that cannot be read: \
         glTF 1.0, or compressed with Draco or meshopt. The message names the line or the item. \
         Export it again as glTF 2.0, without compression.";
    MODEL_TOO_LARGE = error "model-too-large":
        "A glTF file is past the limit that the message names. A mesh counts once for each node \
         that shows it. Export the parts that you need as files of their own.";
    MODEL_INCOMPLETE = warning "model-incomplete":
        "A glTF or OBJ file is shown without something that it names: a material library or a \
         picture that is missing, an extension that Erdwerk does not know, or faces that point \
         past the vertices.";
}
