//! Works a node's cuts into its mesh.

use std::sync::Arc;

use erdwerk_model::{Bounds, Faces, Islands, MeshData, Model};
use erdwerk_object::Cut;

/// What `cuts` leave of `model`. Without any, that is the model itself.
pub fn cut_model(model: &Arc<Model>, cuts: &[Cut]) -> Arc<Model> {
    if cuts.is_empty() {
        return model.clone();
    }
    model.only(&faces_left(model.mesh(), &model.mesh().islands(), cuts)).into()
}

/// The faces that `cuts` leave of a mesh, which has these `islands`.
pub fn faces_left(mesh: &MeshData, islands: &Islands, cuts: &[Cut]) -> Faces {
    let mut left = mesh.faces_where(|_, _| true);
    for cut in cuts {
        let boxes =
            cut.boxes.iter().filter_map(|corners| Bounds::of(corners.map(|it| it.as_vec3())));
        let mut selected = mesh.faces_within(&boxes.collect::<Vec<_>>());
        selected.combine(&islands.nearest(mesh, &cut.parts), |in_box, in_part| in_box || in_part);
        left.combine(&selected, |is_left, is_selected| is_left && is_selected == cut.keep);
    }
    left
}
