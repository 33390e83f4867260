//! Objects as JSON: the summary that `inspect` prints, and the resolved export.

use erdwerk_object::{
    DefinitionKind, Gun, Names, Node, NodeAssetKind, Object, ShapeKind, words_in,
};
use erdwerk_source::Diagnostic;
use erdwerk_source::paths::relative;
use erdwerk_toml::{SchemaForm, record_schema};
use serde_json::{Map, Value, json};

use super::assets::library_kind;
use super::{Assembly, Catalogue};

const EXPORT_FORMAT: u32 = 1;

impl Catalogue {
    /// An object's `type`, its roles, the `bounds` of its meshes and its `bounding_shape`.
    pub fn inspect(&self, assembly: &Assembly) -> Value {
        let (object, roles) = (&assembly.object, self.definitions().roles(&assembly.object));
        let is_given = !matches!(object.bounding_shape.kind, ShapeKind::Auto | ShapeKind::Hull);
        json!({
            "id": assembly.id,
            "type": object.kind,
            "role": object.role,
            "required_roles": roles.required,
            "optional_roles": roles.optional,
            "missing_roles": roles.missing,
            "bounds": assembly.layout.bounds().or(is_given.then(|| assembly.shape.bounds())),
            "bounding_shape": assembly.shape,
        })
    }

    /// An object with every default filled in, and with all guns and objects that it leads to.
    /// [`resolved_schema`] describes it. A reference that leads nowhere is an error.
    pub fn resolved(&self, assembly: &Assembly) -> Result<Value, Diagnostic> {
        let definitions = self.definitions();
        let mut top = self.resolved_object(assembly)?;
        let (mut objects, mut guns) = (Map::new(), Map::new());
        let mut wanted = ids_in(DefinitionKind::Object, &top);
        while let Some((kind, id)) = wanted.pop() {
            let known = if kind == DefinitionKind::Gun { &mut guns } else { &mut objects };
            if known.contains_key(&id) {
                continue;
            }
            let value = if kind == DefinitionKind::Gun {
                let file = definitions.require(kind, &id)?.path();
                let Some(gun) = definitions.guns().find(|gun| gun.document.path() == file) else {
                    continue;
                };
                let gun = gun.require()?;
                with(
                    json!(gun),
                    json!({ "flight": definitions.settings().flight(&gun.projectile_type) }),
                )
            } else {
                self.resolved_object(&*self.assembly(&id)?)?
            };
            wanted.extend(ids_in(kind, &value));
            known.insert(id, value);
        }
        objects.sort_keys();
        guns.sort_keys();
        top["export_format"] = EXPORT_FORMAT.into();
        Ok(with(top, json!({ "guns": guns, "objects": objects })))
    }

    fn resolved_object(&self, assembly: &Assembly) -> Result<Value, Diagnostic> {
        let object = &assembly.object;
        let mut value = with(json!({ "id": assembly.id }), json!(object));
        let timed = object
            .kind
            .states()
            .iter()
            .filter_map(|state| Some((state.to_string(), object.duration(state)?.into())));
        value["state_durations"] = Value::Object(timed.collect());
        for (index, placed) in assembly.layout.nodes().iter().enumerate() {
            let node = value["node"][index].take();
            let animations = assembly.models[index].iter().flat_map(|model| model.animations());
            let seconds: Map<_, _> =
                animations.map(|(name, seconds)| (name.into(), json!(seconds))).collect();
            let resolved = json!({
                "parent_index": placed.parent,
                "world": placed.world,
                "files": self.files_of(&node)?,
                "animation_seconds": seconds,
            });
            value["node"][index] = with(node, resolved);
        }
        let roles = self.definitions().roles(object);
        Ok(with(
            value,
            json!({ "shape": assembly.shape, "bounds": assembly.layout.bounds(), "required_roles": roles.required }),
        ))
    }

    /// The file behind each asset name of a node.
    fn files_of(&self, node: &Value) -> Result<Map<String, Value>, Diagnostic> {
        let (mut files, root) = (Map::new(), self.definitions().root());
        for (names, word) in words_in(Node::FIELDS, node) {
            let Names::Asset(kind) = names else { continue };
            let Some(sought) = library_kind(kind) else { continue };
            match self.library().locate(sought, word, None) {
                Ok(file) => drop(files.insert(word.into(), relative(&file, root).into())),
                // Ogre's built-in materials have no file.
                Err(_)
                    if kind == NodeAssetKind::Material
                        && self.assets().problem(kind, word).is_none() => {}
                Err(missing) => return Err(missing),
            }
        }
        Ok(files)
    }
}

fn ids_in(kind: DefinitionKind, value: &Value) -> Vec<(DefinitionKind, String)> {
    let words = words_in(kind.fields(), value).into_iter();
    words.filter_map(|(names, word)| Some((names.definition_kind()?, word.into()))).collect()
}

fn with(mut table: Value, more: Value) -> Value {
    if let (Value::Object(table), Value::Object(more)) = (&mut table, more) {
        table.extend(more);
    }
    table
}

/// The JSON Schema of [`Catalogue::resolved`].
pub fn resolved_schema() -> Value {
    let numbers = |count: u32| json!({ "type": "array", "items": { "type": "number" }, "minItems": count, "maxItems": count });
    let (point, number) = (numbers(3), json!({ "type": "number" }));
    let list = |items: &Value| json!({ "type": "array", "items": items });
    let map = |values: Value, about: &str| json!({ "description": about, "type": "object", "additionalProperties": values });
    let table = |properties: Value| {
        extended(json!({ "type": "object", "properties": {}, "required": [] }), properties)
    };
    let shape = |kinds: &[&str], measures: Value| {
        table(with(json!({ "kind": { "enum": kinds } }), measures))
    };

    let mut object = extended(
        record_schema(Object::FIELDS, SchemaForm::Resolved),
        json!({
            "id": { "type": "string" },
            "required_roles": list(&json!({ "type": "string" })),
            "bounds": {
                "description": "The box around the assembled meshes, if there are any.",
                "anyOf": [table(json!({ "min": point, "max": point })), { "type": "null" }],
            },
            "shape": {
                "description": "The bounding shape with every measure fitted, in the object's space.",
                "oneOf": [
                    shape(&["box"], json!({ "centre": point, "half_size": point })),
                    shape(&["sphere"], json!({ "centre": point, "radius": number })),
                    shape(&["capsule", "cylinder"], json!({ "centre": point, "radius": number, "height": number })),
                    shape(&["hull"], json!({ "points": list(&point), "triangles": list(&point) })),
                ],
            },
        }),
    );
    object["properties"]["$comment"] = json!({ "description": "Tells a later export that it may replace this file.", "type": "string" });
    let node = &mut object["properties"]["node"]["items"];
    let world = table(json!({ "position": point, "orientation": numbers(4), "scale": point }));
    *node = extended(
        node.take(),
        json!({
            "parent_index": { "description": "The parent's place in `node`.", "type": ["integer", "null"] },
            "world": with(json!({ "description": "The node's place in the object, in the bind pose." }), world),
            "files": map(json!({ "type": "string" }), "The file behind each asset name, from the project's folder."),
            "animation_seconds": map(number, "The length of each animation of the mesh."),
        }),
    );
    let flight = json!({ "description": "How its projectile type flies.", "enum": ["bullet", "beam", "shell", "rocket"] });
    let gun =
        extended(record_schema(Gun::FIELDS, SchemaForm::Resolved), json!({ "flight": flight }));
    let top = table(json!({
        "export_format": { "const": EXPORT_FORMAT },
        "guns": map(json!({ "$ref": "#/definitions/gun" }), "Every gun that the object leads to, by id."),
        "objects": map(json!({ "$ref": "#/definitions/object" }), "Every object that it leads to, by id."),
    }));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Erdwerk resolved object",
        "allOf": [{ "$ref": "#/definitions/object" }, top],
        "definitions": { "object": object, "gun": gun },
    })
}

/// A table's schema with further required keys.
fn extended(mut schema: Value, properties: Value) -> Value {
    if let (Value::Array(required), Value::Object(properties)) =
        (&mut schema["required"], &properties)
    {
        required.extend(properties.keys().map(|key| key.as_str().into()));
    }
    schema["properties"] = with(schema["properties"].take(), properties);
    schema
}
