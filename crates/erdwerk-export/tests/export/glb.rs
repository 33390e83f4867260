//! Plays a `.glb` file by glTF's own rules, to see where its vertices end up.

use erdwerk_model::Bounds;
use glam::{Mat4, Quat, Vec3};
use serde_json::Value;
use std::collections::HashMap;
use std::path::Path;

pub(crate) struct Glb {
    pub json: Value,
    binary: Vec<u8>,
}

/// Animated values by node and property.
pub(crate) type Overrides = HashMap<(usize, String), Vec<f32>>;

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Glb {
    pub(crate) fn read(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self {
            json: serde_json::from_slice(&bytes[20..end]).unwrap(),
            binary: bytes.get(end + 8..).unwrap_or_default().into(),
        }
    }

    pub(crate) fn view(&self, view: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][index(view)];
        &self.binary[index(&view["byteOffset"])..][..index(&view["byteLength"])]
    }

    fn decode(&self, source: &Value) -> Vec<f32> {
        let bytes = self.view(&source["bufferView"]);
        match source["componentType"].as_u64() {
            Some(5123) => {
                bytes.as_chunks().0.iter().map(|&value| u16::from_le_bytes(value).into()).collect()
            }
            Some(5125) => {
                bytes.as_chunks().0.iter().map(|&value| u32::from_le_bytes(value) as f32).collect()
            }
            _ => bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect(),
        }
    }

    pub(crate) fn numbers(&self, accessor: &Value) -> Vec<f32> {
        self.decode(&self.json["accessors"][index(accessor)])
    }

    /// The only node called `name`.
    pub(crate) fn node(&self, name: &str) -> usize {
        let nodes = items(&self.json["nodes"]);
        let named: Vec<_> = (0..nodes.len()).filter(|&node| nodes[node]["name"] == name).collect();
        assert_eq!(named.len(), 1, "{name}");
        named[0]
    }

    pub(crate) fn play(&self, animation: &Value, time: f32) -> Overrides {
        let sample = |channel: &Value| {
            let sampler = &animation["samplers"][index(&channel["sampler"])];
            let (times, values) =
                (self.numbers(&sampler["input"]), self.numbers(&sampler["output"]));
            let after = times.partition_point(|&key| key < time).min(times.len() - 1);
            let before = after.saturating_sub(1);
            let share =
                ((time - times[before]) / (times[after] - times[before]).max(1e-9)).min(1.0);
            let [a, b] = [before, after]
                .map(|key| values.chunks(values.len() / times.len()).nth(key).unwrap());
            let path = channel["target"]["path"].as_str().unwrap();
            let value = match path {
                "rotation" => {
                    Quat::from_slice(a).slerp(Quat::from_slice(b), share).to_array().into()
                }
                _ => a.iter().zip(b).map(|(a, b)| a + (b - a) * share).collect(),
            };
            ((index(&channel["target"]["node"]), path.into()), value)
        };
        items(&animation["channels"]).iter().map(sample).collect()
    }

    pub(crate) fn world_matrices(&self, overrides: &Overrides) -> Vec<Mat4> {
        let nodes = items(&self.json["nodes"]);
        let mut world = vec![Mat4::NAN; nodes.len()];
        let mut pending = vec![(index(&self.json["scenes"][0]["nodes"][0]), Mat4::IDENTITY)];
        while let Some((node, parent)) = pending.pop() {
            let value = |path: &str| {
                overrides
                    .get(&(node, path.into()))
                    .cloned()
                    .or(serde_json::from_value(nodes[node][path].clone()).ok())
            };
            let vector =
                |path, default| value(path).map_or(default, |value| Vec3::from_slice(&value));
            let rotation =
                value("rotation").map_or(Quat::IDENTITY, |value| Quat::from_slice(&value));
            world[node] = parent
                * Mat4::from_scale_rotation_translation(
                    vector("scale", Vec3::ONE),
                    rotation,
                    vector("translation", Vec3::ZERO),
                );
            pending.extend(
                items(&nodes[node]["children"]).iter().map(|child| (index(child), world[node])),
            );
        }
        world
    }

    /// Of the vertices that are drawn.
    pub(crate) fn bounds(&self, overrides: &Overrides) -> Option<Bounds> {
        let world = self.world_matrices(overrides);
        let mut points = Vec::new();
        for (number, node) in items(&self.json["nodes"])
            .iter()
            .enumerate()
            .filter(|(_, node)| node.get("mesh").is_some())
        {
            for primitive in items(&self.json["meshes"][index(&node["mesh"])]["primitives"]) {
                let mut positions = self.morphed(
                    primitive,
                    overrides.get(&(number, "weights".into())).map_or(&[], Vec::as_slice),
                );
                match node.get("skin") {
                    Some(skin) => self.skin(
                        &mut positions,
                        &primitive["attributes"],
                        &self.json["skins"][index(skin)],
                        &world,
                    ),
                    None => positions
                        .iter_mut()
                        .for_each(|position| *position = world[number].transform_point3(*position)),
                }
                points.extend(
                    self.numbers(&primitive["indices"])
                        .into_iter()
                        .map(|index| positions[index as usize]),
                );
            }
        }
        Bounds::of(points)
    }

    fn morphed(&self, primitive: &Value, weights: &[f32]) -> Vec<Vec3> {
        let mut positions: Vec<Vec3> = self
            .numbers(&primitive["attributes"]["POSITION"])
            .chunks(3)
            .map(Vec3::from_slice)
            .collect();
        for (target, weight) in items(&primitive["targets"]).iter().zip(weights) {
            let Some(sparse) = self.json["accessors"][index(&target["POSITION"])].get("sparse")
            else {
                continue;
            };
            for (vertex, offset) in self
                .decode(&sparse["indices"])
                .into_iter()
                .zip(self.decode(&sparse["values"]).chunks(3))
            {
                positions[vertex as usize] += Vec3::from_slice(offset) * weight;
            }
        }
        positions
    }

    fn skin(&self, positions: &mut [Vec3], attributes: &Value, skin: &Value, world: &[Mat4]) {
        let inverses = self.numbers(&skin["inverseBindMatrices"]);
        let matrix = |(joint, inverse)| world[index(joint)] * Mat4::from_cols_slice(inverse);
        let matrices: Vec<Mat4> =
            items(&skin["joints"]).iter().zip(inverses.chunks(16)).map(matrix).collect();
        let (joints, weights) =
            (self.numbers(&attributes["JOINTS_0"]), self.numbers(&attributes["WEIGHTS_0"]));
        for ((position, joints), weights) in
            positions.iter_mut().zip(joints.chunks(4)).zip(weights.chunks(4))
        {
            let moved = |(&joint, weight): (&f32, &f32)| {
                matrices[joint as usize].transform_point3(*position) * (weight / 65_535.0)
            };
            *position = joints.iter().zip(weights).map(moved).sum();
        }
    }
}
