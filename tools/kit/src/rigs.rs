//! Skeletons and their animations.

use glam::{Vec3, vec3};

pub(crate) struct Rig {
    pub name: &'static str,
    pub bones: Vec<Bone>,
    pub clips: Vec<Clip>,
}

pub(crate) struct Bone {
    pub name: &'static str,
    pub parent: Option<u16>,
    /// In the mesh's space.
    pub place: Vec3,
}

/// An animation. Each track's keys are spread evenly over its length.
pub(crate) struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    pub tracks: Vec<(u16, Vec<Key>)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    /// Degrees of pitch, yaw and roll.
    pub turn: Vec3,
    pub shift: Vec3,
    pub scale: Vec3,
}

fn clip(name: &'static str, seconds: f32) -> Clip {
    Clip { name, seconds, tracks: Vec::new() }
}

impl Clip {
    /// All calls for one bone must give the same number of values.
    fn key(mut self, bone: u16, values: &[f32], set: fn(&mut Key, f32)) -> Self {
        if !self.tracks.iter().any(|track| track.0 == bone) {
            let rest = Key { turn: Vec3::ZERO, shift: Vec3::ZERO, scale: Vec3::ONE };
            self.tracks.push((bone, vec![rest; values.len()]));
        }
        for (_, keys) in self.tracks.iter_mut().filter(|track| track.0 == bone) {
            assert_eq!(keys.len(), values.len(), "keys of {}", self.name);
            keys.iter_mut().zip(values).for_each(|(key, &value)| set(key, value));
        }
        self
    }

    fn pitch(self, bone: u16, degrees: &[f32]) -> Self {
        self.key(bone, degrees, |key, value| key.turn.x = value)
    }

    fn yaw(self, bone: u16, degrees: &[f32]) -> Self {
        self.key(bone, degrees, |key, value| key.turn.y = value)
    }

    fn roll(self, bone: u16, degrees: &[f32]) -> Self {
        self.key(bone, degrees, |key, value| key.turn.z = value)
    }

    fn lift(self, bone: u16, metres: &[f32]) -> Self {
        self.key(bone, metres, |key, value| key.shift.y = value)
    }

    fn back(self, bone: u16, metres: &[f32]) -> Self {
        self.key(bone, metres, |key, value| key.shift.z = value)
    }

    fn grow(self, bone: u16, factors: &[f32]) -> Self {
        self.key(bone, factors, |key, value| key.scale = Vec3::splat(value))
    }

    /// Both legs alike; each shin bends back by `shin` times its thigh's angle.
    fn legs(self, degrees: &[f32], shin: f32) -> Self {
        let shins: Vec<_> = degrees.iter().map(|angle| -angle * shin).collect();
        (0..2).fold(self, |clip, side| clip.pitch(LEGS[side], degrees).pitch(SHINS[side], &shins))
    }

    fn seated(self) -> Self {
        self.legs(&[85.0; 2], 0.55)
    }
}

pub(crate) const PELVIS: u16 = 0;
pub(crate) const CHEST: u16 = 1;
pub(crate) const HEAD: u16 = 2;
/// Left, then right.
pub(crate) const ARMS: [u16; 2] = [3, 4];
pub(crate) const LEGS: [u16; 2] = [5, 6];
pub(crate) const SHINS: [u16; 2] = [7, 8];

const ROOT: u16 = 0;
pub(crate) const TOWER_HEAD: u16 = 1;

pub(crate) fn all() -> [Rig; 3] {
    [robot(), machine(), tower()]
}

fn bone(name: &'static str, parent: Option<u16>, [x, y]: [f32; 2]) -> Bone {
    Bone { name, parent, place: vec3(x, y, 0.0) }
}

fn robot() -> Rig {
    let bones = vec![
        bone("Pelvis", None, [0.0, 0.9]),
        bone("Chest", Some(PELVIS), [0.0, 1.05]),
        bone("Head", Some(CHEST), [0.0, 1.55]),
        bone("Arm.L", Some(CHEST), [-0.36, 1.42]),
        bone("Arm.R", Some(CHEST), [0.36, 1.42]),
        bone("Leg.L", Some(PELVIS), [-0.16, 0.85]),
        bone("Leg.R", Some(PELVIS), [0.16, 0.85]),
        bone("Shin.L", Some(LEGS[0]), [-0.16, 0.48]),
        bone("Shin.R", Some(LEGS[1]), [0.16, 0.48]),
    ];
    let clips = vec![
        clip("Stand", 2.0).lift(CHEST, &[0.0, -0.015, 0.0]).pitch(HEAD, &[0.0, -4.0, 0.0]),
        clip("Scan", 2.4).yaw(HEAD, &[0.0, 50.0, 50.0, -50.0, -50.0, 0.0]),
        clip("SetOff", 0.15).pitch(CHEST, &[0.0, -8.0]),
        clip("Walk", 0.64)
            .pitch(LEGS[0], &[36.0, 0.0, -28.0, 22.0, 36.0])
            .pitch(SHINS[0], &[-8.0, -8.0, -22.0, -70.0, -8.0])
            .pitch(LEGS[1], &[-28.0, 22.0, 36.0, 0.0, -28.0])
            .pitch(SHINS[1], &[-22.0, -70.0, -8.0, -8.0, -22.0])
            .lift(PELVIS, &[-0.08, 0.01, -0.08, 0.01, -0.08])
            .pitch(CHEST, &[-8.0; 3])
            .yaw(CHEST, &[-7.0, 7.0, -7.0]),
        clip("Halt", 0.25).pitch(CHEST, &[-8.0, 4.0, 0.0]),
        clip("Fire", 0.3)
            .pitch(CHEST, &[0.0, 6.0, 2.0, 0.0])
            .legs(&[14.0; 2], 2.0)
            .lift(PELVIS, &[-0.03; 2]),
        clip("Flinch", 0.3).pitch(CHEST, &[0.0, 14.0, 0.0]).roll(HEAD, &[0.0, 16.0, 0.0]),
        clip("Duck", 0.5)
            .legs(&[0.0, 60.0], 2.0)
            .lift(PELVIS, &[0.0, -0.4])
            .pitch(CHEST, &[0.0, -25.0]),
        clip("Rise", 0.5)
            .legs(&[60.0, 0.0], 2.0)
            .lift(PELVIS, &[-0.4, 0.0])
            .pitch(CHEST, &[-25.0, 0.0]),
        clip("Fall", 1.0)
            .pitch(PELVIS, &[0.0, 20.0, 90.0, 84.0, 88.0])
            .lift(PELVIS, &[0.0, -0.1, -0.68, -0.62, -0.68])
            .legs(&[0.0, 35.0, 25.0, 5.0, 0.0], 1.0)
            .roll(ARMS[0], &[0.0, -50.0, -70.0])
            .roll(ARMS[1], &[0.0, 40.0, 80.0]),
        clip("Cheer", 0.6).pitch(ARMS[0], &[95.0, 135.0, 95.0]).lift(PELVIS, &[0.0, 0.14, 0.0]),
        clip("Sit", 2.0).seated().pitch(HEAD, &[0.0, -3.0, 0.0]),
        clip("Steer", 1.2).seated().roll(CHEST, &[0.0, 4.0, 0.0, -4.0, 0.0]),
        clip("LookOut", 2.0).seated().yaw(HEAD, &[0.0, 60.0, 60.0, -60.0, -60.0, 0.0]),
    ];
    Rig { name: "Robot", bones, clips }
}

/// One bone that moves a whole part, so that hulls, barrels and buildings share their animations.
fn machine() -> Rig {
    let clips = vec![
        clip("Tick", 0.24).lift(ROOT, &[0.0, 0.008, 0.0]),
        clip("Lurch", 0.5).pitch(ROOT, &[0.0, 2.5, 1.0, 0.0]),
        clip("Rumble", 0.4).lift(ROOT, &[0.0, 0.025, 0.0, 0.015, 0.0]),
        clip("Sway", 0.8).roll(ROOT, &[0.0, 1.2, 0.0, -1.2, 0.0]),
        clip("Brake", 0.5).pitch(ROOT, &[0.0, -2.5, 0.8, 0.0]),
        clip("Shake", 0.3).roll(ROOT, &[0.0, 2.0, -1.5, 0.7, 0.0]),
        clip("Recoil", 0.3).back(ROOT, &[0.0, 0.3, 0.2, 0.1, 0.0]),
        clip("Spin", 3.0).yaw(ROOT, &[0.0, 90.0, 180.0, 270.0, 360.0]),
        unfold(),
        clip("Burst", 1.0)
            .lift(ROOT, &[0.0, 0.5, 0.1, -0.1, -0.15])
            .roll(ROOT, &[0.0, 7.0, -4.0, 3.0, 3.0]),
    ];
    Rig { name: "Machine", bones: vec![bone("Root", None, [0.0; 2])], clips }
}

fn unfold() -> Clip {
    clip("Unfold", 2.0).grow(ROOT, &[0.3, 0.7, 0.95, 1.04, 1.0])
}

fn tower() -> Rig {
    let bones = vec![bone("Root", None, [0.0; 2]), bone("Head", Some(ROOT), [0.0, 1.45])];
    Rig { name: "Tower", bones, clips: vec![unfold()] }
}
