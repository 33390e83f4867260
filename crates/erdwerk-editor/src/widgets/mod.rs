//! The controls that all workspaces share.
//!
//! Each takes a `name`, by which screen readers and tests find it. Controls that edit a value take
//! the present one and return the new one, since the value lives in a document and not in the panel.

mod bar;
mod buttons;
mod dialog;
mod fields;
mod form;
mod list;
mod navigate;
mod path_prompt;
mod picker;
mod soil;
mod view;

pub use self::bar::bar;
pub use self::buttons::{button, icon, icon_button, primary_button, severity_icon, toggle};
pub use self::dialog::{Answer, NamePrompt, dialog, dialog_buttons};
pub use self::fields::{Number, flag, search_field, text_field};
pub use self::form::{Row, card, cell, empty_state, problem_line, scroll, section, strong};
pub use self::list::{ListRow, matches_search};
pub use self::navigate::navigate;
pub use self::path_prompt::{PathKind, PathPrompt};
pub use self::picker::Picker;
pub use self::soil::SoilOverlay;
pub use self::view::{View, arc};
pub use lucide_icons::Icon;
