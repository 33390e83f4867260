//! The command palette: every command, found by typing.

use egui::{Align2, Color32, Context, Frame, Id, Key, Modal, Modifiers, ScrollArea};

use crate::shell::{offered_commands, run_command};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{Icon, ListRow, matches_search, search_field};

#[derive(Default)]
pub(crate) struct Palette {
    search: String,
    highlighted: usize,
}

impl Palette {
    /// Returns whether it stays open.
    pub(crate) fn show(&mut self, context: &Context) -> bool {
        let id = Id::unique("palette");
        let mut chosen = None;
        let shown = Modal::new(id)
            .area(Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 70.0]))
            .frame(Frame::window(&context.global_style()).inner_margin(8))
            .backdrop_color(Color32::from_black_alpha(50))
            .show(context, |ui| {
                ui.set_width(500.0);
                let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
                let (up, down, enter) =
                    (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter));
                let field = search_field(ui, "Type a command", &mut self.search);
                if !field.has_focus() {
                    field.request_focus();
                }
                if field.changed() {
                    self.highlighted = 0;
                }

                let search = self.search.trim().to_lowercase();
                let offered = offered_commands(context);
                let mut found: Vec<_> = offered
                    .iter()
                    .filter(|command| command.enabled)
                    .filter(|command| {
                        matches_search(&format!("{} {}", command.menu, command.title), &search)
                    })
                    .collect();
                found.sort_by_key(|command| !command.title.to_lowercase().starts_with(&search));
                self.highlighted = (self.highlighted + usize::from(down))
                    .saturating_sub(usize::from(up))
                    .min(found.len().saturating_sub(1));
                if found.is_empty() {
                    ui.weak("No command matches.");
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                let height = ROW_HEIGHT * (found.len() as f32).min(14.5);
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
                    ui,
                    |ui| {
                        for (index, command) in found.iter().enumerate() {
                            let menu = command.menu.replace('/', " › ");
                            let detail = format!("{}    {menu}", command.shortcut_text(ui));
                            let highlighted = index == self.highlighted;
                            let row = ListRow::new(&command.title)
                                .icon(command.icon.unwrap_or(Icon::Dot))
                                .detail(&detail)
                                .selected(highlighted)
                                .show(ui);
                            if highlighted && (up || down) {
                                row.scroll_to_me(None);
                            }
                            if row.clicked() || (highlighted && enter) {
                                chosen = Some(command.title.clone());
                            }
                        }
                    },
                );
            });
        if let Some(title) = &chosen {
            run_command(context, title);
        }
        chosen.is_none() && !shown.should_close()
    }
}
