//! Every kind of problem that a definition can have.

erdwerk_source::codes! {
    TOML_SYNTAX = error "definition-syntax":
        "The file is not valid TOML, so nothing in it is read. Other definitions still load.";
    NEWER_FORMAT = error "newer-format":
        "The file's `format` is higher than this Erdwerk knows. It is neither read nor rewritten, since that could \
         lose what it means.";
    REFUSED_CHANGE = error "refused-change":
        "A command cannot be carried out as asked. No file has changed.";
    DUPLICATE_ID = error "duplicate-id":
        "Two objects, or two guns, have the same file stem and so the same id. The first by path is used.";
    UNKNOWN_FIELD = warning "unknown-field":
        "No field has this name here, so it is ignored. Keys are in snake case, and configuration keys stand above \
         the first [[node]].";
    MISSING_FIELD = error "missing-field":
        "An object needs its `type` unless it `extends` another, a node its `name`, and a mapping's row its `gun` or `turret`.";
    INVALID_VALUE = error "invalid-field-value":
        "The value has the wrong type or is out of range, and the default holds in its place. NaN and infinity are \
         never valid, nor is a scale with a zero or a quaternion of zeros.";
    EXCLUDED_FIELD = error "excluded-field":
        "The object's type does not have this group of fields: a building cannot move, and a decal has no health.";
    IGNORED_FIELD = warning "ignored-field":
        "The field depends on a flag or count that is off. It is kept, so that switching on again loses nothing.";
    UNKNOWN_WORD = error "unknown-word":
        "The role, damage type or projectile type is not in the vocabulary that erdwerk.toml gives.";
    UNKNOWN_STATE = error "unknown-state":
        "The type decides which states exist, erdwerk.toml may add more, and `anim_states` picks those that nodes \
         may map. Only states that end by themselves have a duration.";
    UNKNOWN_REFERENCE = error "unknown-reference":
        "No object, gun or node has this name. An id is its file's stem, in the same upper and lower case.";
    WRONG_TYPE = error "wrong-object-type":
        "The object exists but cannot serve here: wreckages must be wreckages, crew must be robots, a turret must be \
         a building with a gun, and a hit effect an effect or a decal.";
    UNUSABLE_ASSET = error "unusable-asset":
        "A mesh, texture, material or particle system is missing, cannot be read, or its name fits several files \
         equally well. The project's folder is searched first, then the `assets` of erdwerk.toml.";
    NOT_IN_MESH = error "not-in-mesh":
        "The node's mesh has no such animation or submesh, or the parent's mesh has no such bone.";
    MISSING_ROLE = error "missing-role":
        "The configuration asks for a node with this role. The fix adds it at a likely place.";
    LOCKED_ROLE = error "locked-role":
        "A node has a role that the configuration does not unlock. Raise the count or set the flag, or take the role \
         away, which leaves the node as decoration.";
    DUPLICATE_ROLE = error "duplicate-role":
        "Each role is filled by one node.";
    DUPLICATE_NODE = error "duplicate-node":
        "Nodes are found by name, so no two in an object may share one.";
    MISPLACED_NODE = error "misplaced-node":
        "A muzzle hangs below its gun, and a gun below its mount, so that they turn together.";
    CYCLE = error "definition-cycle":
        "A node cannot hang below itself, a variant cannot extend itself, a wreckage cannot become itself, and a turret \
         cannot carry itself, neither directly nor through others.";
    SLOT_OUT_OF_RANGE = error "slot-out-of-range":
        "Slots count from 0 and must be below `num_guns` or `num_turrets`.";
    EMPTY_SLOT = warning "empty-slot":
        "No row of `gun_mapping` or `turret_mapping` names this slot, so it can never hold anything.";
    UNMAPPED_CREW = error "unmapped-crew":
        "Each allowed driver or passenger needs the object that is shown in the seat in its place.";
    MISSING_SEAT = error "missing-seat":
        "A gun's `controlled_by` names a seat that the object lacks, so the gun could never fire.";
    MIXED_OPERATORS = error "mixed-operators":
        "The robot in one seat picks a slot's gun, so all guns of the slot need the same `controlled_by`.";
    UNUSED_ENTRY = warning "unused-entry":
        "The entry can never take effect: its robot may not take the seat, an earlier row wins, all of a list's \
         weights are 0, or a variant's parent lacks what the variant changes or leaves out.";
    NO_ENTRANCE = note "no-entrance":
        "Robots board at the entrance. Without one, the object's seats stay empty.";
}
