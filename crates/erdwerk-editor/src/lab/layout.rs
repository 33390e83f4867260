//! The panels of the lab, and where they are at first.

use crate::shell::{HISTORY_PANEL, Layout, PROBLEMS_PANEL};

pub(crate) const MATERIALS: &str = "Materials";
pub(crate) const WORLD: &str = "World";
pub(crate) const LANDSCAPE: &str = "Landscape";
pub(crate) const MAP: &str = "Map";
pub(crate) const REACTIONS: &str = "Reactions";
pub(crate) const AMOUNTS: &str = "Amounts";
pub(crate) const LEDGER: &str = "Ledger";
pub(crate) const SHARES: &str = "Shares";
pub(crate) const TIMERS: &str = "Timers";
pub(crate) const MATERIAL: &str = "Material";
pub(crate) const SOURCE: &str = "Source";

pub(crate) fn layout() -> Layout {
    use Layout::{Column, Row, Tabs};
    let below = Tabs(&[AMOUNTS, LEDGER, SHARES, TIMERS, PROBLEMS_PANEL, HISTORY_PANEL]);
    Row(vec![
        (18.0, Column(vec![(65.0, Tabs(&[MATERIALS])), (35.0, Tabs(&[WORLD]))])),
        (53.0, Column(vec![(73.0, Tabs(&[LANDSCAPE, MAP, REACTIONS])), (27.0, below)])),
        (29.0, Tabs(&[MATERIAL, SOURCE])),
    ])
}
