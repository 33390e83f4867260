//! The controls that all workspaces share.
//!
//! Each takes a `name`, by which screen readers and tests find it. Controls that edit a value take
//! the present one and return the new one, since the value lives in a document and not in the panel.

mod bar;
mod buttons;
mod chip;
mod dialog;
mod fields;
mod form;
mod gizmo;
mod list;
mod navigate;
mod path_prompt;
mod picker;
mod screen;
pub(crate) mod symbols;
mod typing;

pub(crate) use self::bar::{bar, from_right, row_from_right};
pub(crate) use self::buttons::{button, icon, icon_button, primary_button, severity_icon, toggle};
pub(crate) use self::buttons::{choice_grid, paint_icon};
pub(crate) use self::chip::{chip, warning_chip};
pub(crate) use self::dialog::{Answer, NamePrompt, dialog, dialog_buttons};
pub(crate) use self::fields::{Number, flag, search_field, text_field};
pub(crate) use self::form::{Row, card, cell, empty_state, problem_line, scroll, section, strong};
pub(crate) use self::form::{announce, faint, one_line, paragraph, picture_area};
pub(crate) use self::gizmo::{Gizmo, GizmoMode, Handle, Motion};
pub(crate) use self::list::{ListRow, best_matches, matches_search};
pub(crate) use self::navigate::{click_modifiers, navigate, zoom_factor};
pub(crate) use self::path_prompt::{PathKind, PathPrompt};
pub(crate) use self::picker::Picker;
pub(crate) use self::screen::{Screen, WHOLE_TEXTURE, arc, fitted};
pub(crate) use self::typing::{TypingGuard, has_unanswered_prompt};
pub(crate) use lucide_icons::Icon;
