//! The Reactions panel: which rule wins for each pair of materials and each event, and why.

use std::f32::consts::FRAC_PI_2;

use egui::epaint::TextShape;
use egui::{
    Align2, Color32, FontId, Frame, Label, Panel, Rect, RichText, ScrollArea, Sense, StrokeKind,
    Ui, Vec2, vec2,
};
use erdwerk_ocm::{
    Action, MaterialId, MaterialSet, MaterialTable, Rule, RuleSource, Section, Trigger,
};

use super::message::{Message, Output};
use super::view::View;
use crate::shell::{Place, Request};
use crate::theme::Colours;
use crate::widgets::{Picker, announce, faint, paragraph, scroll, strong};

const SKY: &str = "Sky";
const EVENTS: [&str; 3] = ["Position", "Move", "Mass move"];
const LEGEND: [(&str, Color32); 6] = [
    ("Convert", Color32::from_rgb(74, 163, 240)),
    ("Poof", Color32::from_rgb(190, 130, 240)),
    ("Corrode", Color32::from_rgb(120, 200, 70)),
    ("Ignite", Color32::from_rgb(245, 100, 60)),
    ("Script", Color32::from_rgb(235, 195, 60)),
    ("Land", Color32::from_rgba_premultiplied(45, 48, 54, 80)),
];
/// The room for the names of rows and columns, in points.
const MARGIN: f32 = 64.0;

/// The hit material of the pair that is explained; the loose one is the selected material.
#[derive(Default)]
pub(crate) struct Matrix {
    hit: String,
}

impl Matrix {
    pub(crate) fn show(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        let set = &view.setup().materials;
        let table = set.table();
        let mut order: Vec<_> = table.ids().collect();
        order.sort_by_key(|&id| table[id].name.to_lowercase());

        let side =
            Panel::right("reaction details").exact_size(206.0).resizable(false).frame(Frame::new());
        side.show(ui, |ui| scroll(ui, |ui| self.explain(ui, view, out, set)));
        Panel::bottom("reaction legend")
            .frame(Frame::new().inner_margin(6))
            .show_separator_line(false)
            .show(ui, legend);
        let room = ui.available_size() - Vec2::splat(MARGIN + 10.0);
        let cell = (room / vec2(order.len() as f32 + 1.0, order.len() as f32))
            .floor()
            .clamp(vec2(12.0, 11.0), Vec2::splat(27.0));
        ScrollArea::both()
            .auto_shrink(false)
            .show(ui, |ui| self.grid(ui, view, out, table, &order, cell));
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        view: &View,
        out: &mut Output,
        table: &MaterialTable,
        rows: &[MaterialId],
        cell: Vec2,
    ) {
        let columns: Vec<_> = [None].into_iter().chain(rows.iter().copied().map(Some)).collect();
        let size = cell * vec2(columns.len() as f32, rows.len() as f32);
        let (whole, response) = ui.allocate_exact_size(size + Vec2::splat(MARGIN), Sense::click());
        announce(&response, egui::Role::Button, "Reaction matrix");
        let (corner, colours, painter) =
            (whole.min + Vec2::splat(MARGIN), Colours::of(ui), ui.painter());
        let place = |column: usize, row: usize| {
            Rect::from_min_size(corner + cell * vec2(column as f32, row as f32), cell)
        };
        let hovered = response
            .hover_pos()
            .map(|pointer| (pointer - corner) / cell)
            .filter(|at| at.min_elem() >= 0.0);
        let hovered =
            hovered.and_then(|at| Some((*rows.get(at.y as usize)?, *columns.get(at.x as usize)?)));
        let chosen = table.find(view.selection.name()).map(|loose| (loose, table.find(&self.hit)));
        let marked = hovered.or(chosen);

        let label = |name: &str, is_marked| {
            painter.layout_no_wrap(
                name.chars().take(10).collect(),
                FontId::proportional(10.0),
                if is_marked { colours.accent } else { colours.weak },
            )
        };
        painter.text(
            whole.min + vec2(6.0, MARGIN - 6.0),
            Align2::LEFT_BOTTOM,
            "hit →\nloose ↓",
            FontId::proportional(10.0),
            colours.text,
        );
        for (column, &hit) in columns.iter().enumerate() {
            let text = label(name(table, hit), marked.is_some_and(|pair| pair.1 == hit));
            let foot = place(column, 0).center_top() - vec2(text.size().y / 2.0, 4.0);
            painter.add(TextShape::new(foot, text, colours.weak).with_angle(-FRAC_PI_2));
        }
        for (row, &loose) in rows.iter().enumerate() {
            let text = label(&table[loose].name, marked.is_some_and(|pair| pair.0 == loose));
            painter.galley(
                place(0, row).left_center() - vec2(text.size().x + 4.0, text.size().y / 2.0),
                text,
                colours.weak,
            );
            for (column, &hit) in columns
                .iter()
                .enumerate()
                .filter(|(column, _)| ui.is_rect_visible(place(*column, row)))
            {
                let rect = place(column, row)
                    .with_max_x(place(column, row).right() - 1.0)
                    .with_max_y(place(column, row).bottom() - 1.0);
                paint_cell(
                    painter,
                    rect,
                    colours,
                    Trigger::ALL.map(|trigger| table.rule(loose, hit, trigger)),
                );
                if [hovered, chosen].contains(&Some((loose, hit))) {
                    painter.rect_stroke(rect, 1, (1.5, colours.accent), StrokeKind::Middle);
                }
            }
        }

        let Some((loose, hit)) = hovered else { return };
        if response.clicked() {
            out.send(Message::Select(table[loose].name.clone()));
            name(table, hit).clone_into(&mut self.hit);
        }
        response.on_hover_ui_at_pointer(|ui| {
            ui.label(strong(format!("{} on {}", table[loose].name, name(table, hit))));
            for (trigger, title) in Trigger::ALL.into_iter().zip(EVENTS) {
                ui.label(format!(
                    "{title}: {}",
                    outcome(table, table.rule(loose, hit, trigger), trigger)
                ));
            }
        });
    }

    fn explain(&mut self, ui: &mut Ui, view: &View, out: &mut Output, set: &MaterialSet) {
        let (table, weak) = (set.table(), Colours::of(ui).weak);
        let hit = table.find(&self.hit);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(RichText::new("When loose").color(weak));
        if let Some(loose) =
            Picker::new("Loose material", view.selection.name()).show(ui, || view.names())
        {
            out.send(Message::Select(loose));
        }
        ui.label(RichText::new("hits").color(weak));
        let choices = || [SKY.to_owned()].into_iter().chain(view.names()).collect();
        self.hit = Picker::new("Hit material", name(table, hit))
            .show(ui, choices)
            .unwrap_or(self.hit.clone());

        let Some(loose) = table.find(view.selection.name()) else { return };
        for (trigger, title) in Trigger::ALL.into_iter().zip(EVENTS) {
            let rules = table.rules(loose, hit, trigger);
            ui.add_space(6.0);
            paragraph(
                ui,
                strong(format!("{title}: {}", outcome(table, rules.first().copied(), trigger))),
            );
            for (rank, &rule) in rules
                .iter()
                .enumerate()
                .filter(|(rank, rule)| *rank == 0 || rule.action.has_effect_on(trigger))
            {
                let (source, place) = source(set, loose, rule);
                let text = if rank == 0 {
                    format!("from {source}")
                } else {
                    format!("shadows “{}” from {source}", outcome(table, Some(rule), trigger))
                };
                let link = Label::new(RichText::new(text).small().color(if rank == 0 {
                    Colours::of(ui).note
                } else {
                    weak
                }));
                if ui
                    .add(link.wrap().sense(Sense::click()))
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                {
                    out.request(Request::Reveal(place));
                }
            }
        }
    }
}

fn name(table: &MaterialTable, material: Option<MaterialId>) -> &str {
    material.map_or(SKY, |id| &table[id].name)
}

/// A stripe for each event, and a dot where a `[Reaction]` has a say.
fn paint_cell(painter: &egui::Painter, rect: Rect, colours: &Colours, rules: [Option<Rule>; 3]) {
    painter.rect_filled(rect, 0, colours.sunken);
    let width = rect.width() / 3.0;
    for (trigger, rule) in Trigger::ALL.into_iter().zip(rules) {
        let entry =
            match rule.map(|rule| rule.action).filter(|action| action.has_effect_on(trigger)) {
                Some(Action::Convert { .. }) => 0,
                Some(Action::Poof) => 1,
                Some(Action::Corrode { .. }) => 2,
                Some(Action::Incinerate) => 3,
                Some(Action::Script { .. }) => 4,
                Some(Action::Insert) => 5,
                _ => continue,
            };
        let left = rect.left() + width * trigger as usize as f32;
        painter.rect_filled(rect.with_min_x(left).with_max_x(left + width), 0, LEGEND[entry].1);
    }
    if rules.iter().flatten().any(|rule| !rule.is_default()) {
        painter.circle(rect.center(), 2.0, Color32::WHITE, (1.0, Color32::BLACK));
    }
}

fn legend(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 12.0;
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    ui.horizontal_wrapped(|ui| {
        for (title, colour) in LEGEND {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(9.0), Sense::hover());
            ui.painter().rect_filled(rect, 2, colour);
            ui.label(faint(format!("{title}  ")));
        }
    });
    ui.label(faint("Stripes: position, move, mass move. A dot marks a [Reaction]."));
}

fn outcome(table: &MaterialTable, rule: Option<Rule>, trigger: Trigger) -> String {
    match rule.map(|rule| rule.action).filter(|action| action.has_effect_on(trigger)) {
        Some(Action::Convert { .. }) if trigger == Trigger::MassMove => {
            "a pixel comes loose".to_owned()
        }
        Some(Action::Convert { to: None, .. }) => "vanishes".to_owned(),
        Some(Action::Convert { to, depth: 0 }) => format!("becomes {}", name(table, to)),
        Some(Action::Convert { to, depth }) => {
            format!("becomes {}, {depth} px deep", name(table, to))
        }
        Some(Action::Poof) => "both vanish".to_owned(),
        Some(Action::Corrode { rate }) => format!("corrodes, {rate} %"),
        Some(Action::Insert) => "lands".to_owned(),
        Some(Action::Incinerate) => "ignites".to_owned(),
        Some(Action::Script { function }) => {
            format!("calls {}", table.script_functions()[function])
        }
        _ if trigger == Trigger::Move => "passes through".to_owned(),
        _ => "nothing".to_owned(),
    }
}

/// The line that a rule comes from, in words and as a place.
fn source(set: &MaterialSet, loose: MaterialId, rule: Rule) -> (String, Place) {
    let is_incendiary = set.table()[loose].incendiary;
    let (owner, section, key) = match rule.source {
        RuleSource::Reaction { material, index } => (material, Section::Reaction(index), "Type"),
        RuleSource::InMatConvert => (loose, Section::Material, "InMatConvert"),
        RuleSource::Extinguishing | RuleSource::Ignition if is_incendiary => {
            (loose, Section::Material, "Incendiary")
        }
        RuleSource::Extinguishing => (loose, Section::Material, "Extinguisher"),
        RuleSource::Ignition => (loose, Section::Material, "Inflammable"),
        RuleSource::Corrosion => (loose, Section::Material, "Corrosive"),
        // Landing, which the densities decide.
        _ => (loose, Section::Material, "Density"),
    };
    let document = set.document(owner);
    let (what, line) = match section {
        Section::Material => (key, document.line_of_key(section, key)),
        Section::Reaction(_) => ("[Reaction]", document.line_of(section)),
    };
    let file = document.path().file_name().unwrap_or_default().display();
    (
        format!("{what}, {file}:{}", line.unwrap_or(1)),
        Place::span(document.path(), document.span_of(section, key)),
    )
}
