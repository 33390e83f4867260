//! Bone weights, put in order as Ogre does it.

/// The bones that move a vertex. The weights sum to 1; an unused slot has bone 0 and weight 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Influences {
    /// Bone handles.
    pub bones: [u16; 4],
    /// Each bone's share.
    pub weights: [f32; 4],
}

impl Influences {
    fn only(bone: u16) -> Self {
        Self { bones: [bone, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    /// Scales the weights to a sum of 1, or hands the vertex to `fallback` if they have no sum.
    fn normalise(&mut self, fallback: u16) {
        let sum: f32 = self.weights.iter().sum();
        if sum.is_normal() {
            self.weights = self.weights.map(|weight| weight / sum);
        } else {
            *self = Self::only(fallback);
        }
    }

    /// Forgets bones from `count` up, and says whether there were any.
    pub(crate) fn keep_bones_below(&mut self, count: usize) -> bool {
        let mut changed = false;
        for (bone, weight) in self.bones.iter_mut().zip(&mut self.weights) {
            if usize::from(*bone) >= count {
                (*bone, *weight, changed) = (0, 0.0, true);
            }
        }
        if changed {
            self.normalise(0);
        }
        changed
    }
}

/// One stored weight.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub vertex: u32,
    pub bone: u16,
    pub weight: f32,
}

/// Keeps each vertex's four heaviest weights and normalises them. A vertex without any follows the
/// lowest bone in use. Returns the skin, which is empty without assignments, and how many vertices
/// had none.
pub(super) fn compile(assignments: &[Assignment], vertices: usize) -> (Vec<Influences>, usize) {
    if assignments.is_empty() {
        return (Vec::new(), 0);
    }
    let mut skin = vec![Influences::default(); vertices];
    let mut filled = vec![0_u8; vertices];
    for &Assignment { vertex, bone, weight } in assignments {
        let (Some(slots), Some(filled)) =
            (skin.get_mut(vertex as usize), filled.get_mut(vertex as usize))
        else {
            continue;
        };
        if *filled == 4 {
            // Among equally light ones, the earliest goes.
            let lightest =
                (0..4).min_by(|&a, &b| slots.weights[a].total_cmp(&slots.weights[b])).unwrap_or(0);
            if weight < slots.weights[lightest] {
                continue;
            }
            slots.bones.copy_within(lightest + 1.., lightest);
            slots.weights.copy_within(lightest + 1.., lightest);
            *filled = 3;
        }
        slots.bones[usize::from(*filled)] = bone;
        slots.weights[usize::from(*filled)] = weight;
        *filled += 1;
    }

    let in_use =
        skin.iter().zip(&filled).flat_map(|(slots, &filled)| &slots.bones[..usize::from(filled)]);
    let lowest = in_use.copied().min().unwrap_or(0);
    for (slots, &filled) in skin.iter_mut().zip(&filled) {
        slots.normalise(if filled == 0 { lowest } else { slots.bones[0] });
    }
    (skin, filled.iter().filter(|&&filled| filled == 0).count())
}
