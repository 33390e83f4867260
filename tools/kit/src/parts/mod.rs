//! The parts of the kit.

mod buildings;
mod hulls;
mod remains;
mod robots;
mod running_gear;
mod weapons;

use crate::part::Part;

pub(crate) fn all() -> Vec<Part> {
    let families =
        [buildings::all, hulls::all, remains::all, robots::all, running_gear::all, weapons::all];
    families.into_iter().flat_map(|family| family()).collect()
}
