//! Bone weights, reduced to four a vertex as Ogre does it.

use erdwerk_model::Influences;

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
