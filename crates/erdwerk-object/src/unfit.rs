//! What a configuration has no use for. A variant does not inherit it, and a change of type can drop it.

use erdwerk_fields::{FieldValue, Value};
use erdwerk_toml::{MismatchKind, accept};

use crate::{DefinitionKind, KeyPath, Object, Roles, Settings};

/// The excluded fields of a definition, its locked roles, its entries for states that it lacks, and its rows for slots
/// that it lacks. Items of one list come in their order. `with_ignored` adds the fields that are merely switched off.
pub(crate) fn unfit_paths(
    kind: DefinitionKind,
    written: &Value,
    settings: &Settings,
    with_ignored: bool,
) -> Vec<KeyPath> {
    let (accepted, mismatches) = accept(kind.fields(), written);
    let is_unfit =
        |kind| kind == MismatchKind::Excluded || with_ignored && kind == MismatchKind::Ignored;
    let mut paths: Vec<_> =
        mismatches.into_iter().filter(|it| is_unfit(it.kind)).map(|it| it.path).collect();
    // Without a valid type, nobody can tell what fits.
    if let Some(object) = Object::from_value(&accepted).filter(|_| accepted["type"] != Value::None)
    {
        paths.extend(locked_roles(&object));
        paths.extend(foreign_states(&object, settings));
        paths.extend(surplus_rows(&object));
    }
    paths
}

fn node_key(index: usize, key: &str) -> KeyPath {
    KeyPath::new(["node"]).item(index).join(key)
}

fn locked_roles(object: &Object) -> impl Iterator<Item = KeyPath> {
    let unlocked: std::collections::BTreeSet<_> = Roles::new(object, |_| None).unlocked().collect();
    let is_locked =
        move |at: &usize| object.nodes[*at].role.is_some_and(|role| !unlocked.contains(&role));
    (0..object.nodes.len()).filter(is_locked).map(|at| node_key(at, "role"))
}

fn foreign_states(object: &Object, settings: &Settings) -> Vec<KeyPath> {
    let (mut paths, of_type) = (Vec::new(), settings.states(object.kind));
    // A list that was made for another type goes whole, or the new type's own states would be missing.
    let is_foreign = object.anim_states.iter().any(|state| !of_type.contains(state));
    paths.extend(is_foreign.then(|| KeyPath::new(["anim_states"])));
    let mappable =
        if is_foreign || object.anim_states.is_empty() { &of_type } else { &object.anim_states };
    let is_mappable = |state: &String| state == "idle" || mappable.contains(state);

    let mut add = |map: KeyPath, states: Vec<&String>, fits: &dyn Fn(&String) -> bool| {
        let unfit: Vec<_> =
            states.iter().filter(|state| !fits(state)).map(|state| map.join(*state)).collect();
        paths.extend(if !unfit.is_empty() && unfit.len() == states.len() {
            vec![map]
        } else {
            unfit
        });
    };
    let is_timed = |state: &String| of_type.contains(state) && object.duration(state).is_some();
    add(KeyPath::new(["state_durations"]), object.state_durations.keys().collect(), &is_timed);
    for (at, node) in object.nodes.iter().enumerate() {
        add(node_key(at, "anim_mapping"), node.anim_mapping.keys().collect(), &is_mappable);
        add(node_key(at, "material_mapping"), node.material_mapping.keys().collect(), &is_mappable);
        add(node_key(at, "particle_mapping"), node.particle_mapping.keys().collect(), &is_mappable);
    }
    paths
}

fn surplus_rows(object: &Object) -> impl Iterator<Item = KeyPath> {
    let guns = object.gun_mapping.iter().enumerate().filter(|(_, row)| row.slot >= object.num_guns);
    let turrets =
        object.turret_mapping.iter().enumerate().filter(|(_, row)| row.slot >= object.num_turrets);
    let guns = guns.map(|(at, _)| KeyPath::new(["gun_mapping"]).item(at));
    guns.chain(turrets.map(|(at, _)| KeyPath::new(["turret_mapping"]).item(at)))
}
