//! The panel that lists the undo steps.

use egui::{ScrollArea, Ui};

use crate::shell::{Output, Request, Session};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{Icon, ListRow};

pub(crate) fn show(ui: &mut Ui, session: &Session, out: &mut Output<()>) {
    let project = &session.project;
    let steps: Vec<&str> = ["As opened"].into_iter().chain(project.history()).collect();
    let position = project.history_position();

    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).content_margin(6);
    area.show_rows(ui, ROW_HEIGHT, steps.len(), |ui, visible| {
        for (index, step) in steps.iter().enumerate().take(visible.end).skip(visible.start) {
            let name = format!("Step {index}: {step}");
            let row = ListRow::new(step)
                .name(&name)
                .icon(if index == 0 { Icon::FolderOpen } else { Icon::Pencil })
                .detail(if index > position { "undone" } else { "" })
                .selected(index == position)
                .dimmed(index > position);
            if row.show(ui).clicked() {
                out.request(Request::GoToStep(index));
            }
        }
    });
}
