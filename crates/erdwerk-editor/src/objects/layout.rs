//! The panels of the Objects workspace, and where they are at first.

use crate::shell::{HISTORY_PANEL, Layout, PROBLEMS_PANEL};

pub(crate) const PROJECT: &str = "Project";
pub(crate) const NODES: &str = "Nodes";
pub(crate) const VIEWPORT: &str = "Viewport";
pub(crate) const ASSETS: &str = "Assets";
pub(crate) const ANIMATIONS: &str = "Animations";
pub(crate) const TEXT: &str = "Text";
pub(crate) const CONFIGURATION: &str = "Configuration";
pub(crate) const NODE: &str = "Node";
pub(crate) const PREVIEW: &str = "Preview";
pub(crate) const PARTICLES: &str = "Particles";
pub(crate) const REQUIRED: &str = "Required nodes";

pub(crate) fn layout() -> Layout {
    use Layout::{Column, Row, Tabs};
    let below = Tabs(&[ASSETS, ANIMATIONS, PROBLEMS_PANEL, HISTORY_PANEL]);
    Row(vec![
        (18.0, Column(vec![(48.0, Tabs(&[PROJECT])), (52.0, Tabs(&[NODES]))])),
        (54.0, Column(vec![(69.0, Tabs(&[VIEWPORT, TEXT])), (31.0, below)])),
        (
            28.0,
            Column(vec![
                (78.0, Tabs(&[CONFIGURATION, NODE, PREVIEW, PARTICLES])),
                (22.0, Tabs(&[REQUIRED])),
            ]),
        ),
    ])
}
