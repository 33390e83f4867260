//! The Export menu.

use super::desk::Desk;
use crate::shell::Commands;

pub fn offer(_: &mut Commands, _: &mut Desk) {}
