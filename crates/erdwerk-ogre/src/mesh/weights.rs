//! Bone weights, reduced to four a vertex as Ogre does it.

use std::collections::BTreeSet;

use erdwerk_model::Influences;

/// One stored weight.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub vertex: u32,
    pub bone: u16,
    pub weight: f32,
}

/// How many vertices had no weight, and how many had more than four.
#[derive(Default)]
pub(super) struct Flaws {
    pub unweighted: usize,
    pub overweighted: usize,
}

/// Keeps each vertex's four heaviest weights and normalises them. A vertex without any follows the
/// lowest bone in use. The skin is empty without assignments.
pub(super) fn compile(assignments: &[Assignment], vertices: usize) -> (Vec<Influences>, Flaws) {
    if assignments.is_empty() {
        return Default::default();
    }
    let mut skin = vec![Influences::default(); vertices];
    let mut filled = vec![0_u8; vertices];
    let mut overweighted = BTreeSet::new();
    for &Assignment { vertex, bone, weight } in assignments {
        let (Some(slots), Some(filled)) =
            (skin.get_mut(vertex as usize), filled.get_mut(vertex as usize))
        else {
            continue;
        };
        if *filled == 4 {
            // Exporters pad with weights of 0, whose loss changes nothing.
            if weight > 0.0 && slots.weights.iter().all(|&kept| kept > 0.0) {
                overweighted.insert(vertex);
            }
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
    let unweighted = filled.iter().filter(|&&filled| filled == 0).count();
    (skin, Flaws { unweighted, overweighted: overweighted.len() })
}
