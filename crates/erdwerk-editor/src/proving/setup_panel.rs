//! The form that says what is tried, against whom, and where. A change starts the trial anew.

use std::path::Path;

use egui::Ui;
use erdwerk_project::simulation::is_scene_file;
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::paths::relative;

use super::message::{Message, Output, RESTART};
use super::plan::{Plan, Stance, Terrain};
use crate::shell::{Session, command_button};
use crate::widgets::{self, Icon, Number, Picker, Row};

const FLAT: &str = "Flat ground";
const LANDSCAPE: &str = "Landscape";
const MOST_OPPONENTS: f64 = 20.0;

pub(crate) fn show(ui: &mut Ui, running: &Plan, session: &Session, out: &mut Output) {
    let Some(definitions) = session.definitions() else {
        return;
    };
    if let Some(duel) = &running.duel {
        return widgets::scroll(ui, |ui| {
            let [own, other] = &duel.sides;
            ui.label(widgets::strong(format!("{own} against {other}, seed {}", duel.seed)));
            ui.weak("This is the duel that the Balance workspace has counted. Restart fights it again with your edits.");
            command_button(ui, Icon::RotateCcw, "Restart", RESTART);
            if widgets::button(ui, Icon::X, "Leave the duel").clicked() {
                out.send(Message::Plan(Plan { duel: None, ..running.clone() }));
            }
        });
    }
    let objects = || definitions.objects().map(|file| file.id.clone()).collect();
    let pick = |ui: &mut Ui, label, name, current: &str| {
        let picker = Picker::new(name, current).if_empty("The project has no objects yet.");
        Row::new(label).show(ui, |ui| picker.show(ui, objects)).inner
    };
    let mut plan = running.clone();
    widgets::scroll(ui, |ui| {
        let chosen =
            pick(ui, "Object", "Object on trial", plan.object.as_deref().unwrap_or_default());
        plan.object = chosen.or(plan.object.take());
        let crew = Row::new("Crew").help("Fills its seats and turret slots.");
        plan.has_crew = crew
            .show(ui, |ui| widgets::flag(ui, "With crew", plan.has_crew))
            .inner
            .unwrap_or(plan.has_crew);

        let opponent = plan.opponent(definitions).unwrap_or_default();
        plan.opponent = pick(ui, "Opponent", "Opponent", opponent).or(plan.opponent.take());
        let count = Number::new("Number of opponents", plan.opponents.into())
            .range(0.0..=MOST_OPPONENTS)
            .integer();
        if let Some(count) = Row::new("How many").show(ui, |ui| count.show(ui)).inner {
            plan.opponents = count as u32;
        }
        let picker = Picker::new("When opponents fire", plan.stance.title());
        let picker = |ui: &mut Ui| picker.among(ui, || Stance::ALL.into(), |it| it.title().into());
        plan.stance = Row::new("They").show(ui, picker).inner.unwrap_or(plan.stance);

        let title = |terrain: &Terrain| title_of(terrain, session.project.root());
        let ground = title(&plan.terrain);
        let picker =
            |ui: &mut Ui| Picker::new("Ground", &ground).among(ui, || terrains(session), title);
        if let Some(terrain) = Row::new("Ground").show(ui, picker).inner {
            plan.terrain = terrain;
        }
        ui.add_space(4.0);
        command_button(ui, Icon::RotateCcw, "Restart", RESTART);
    });
    if plan != *running {
        out.send(Message::Plan(plan));
    }
}

/// The two built-in terrains, then the scenes and scenarios in the project's folder and in its `scenes`.
fn terrains(session: &Session) -> Vec<Terrain> {
    let (vfs, root) = (session.project.vfs(), session.project.root());
    let folders = [Some(root.to_owned()), vfs.find(root, "scenes")];
    let files =
        folders.into_iter().flatten().flat_map(|folder| vfs.list(&folder).unwrap_or_default());
    let scenes =
        files.filter(|entry| is_scene_file(&entry.path) || Scenario::is_scenario(vfs, &entry.path));
    [Terrain::Flat, Terrain::TestLandscape]
        .into_iter()
        .chain(scenes.map(|entry| Terrain::File(entry.path)))
        .collect()
}

fn title_of(terrain: &Terrain, root: &Path) -> String {
    match terrain {
        Terrain::Flat => FLAT.into(),
        Terrain::TestLandscape => LANDSCAPE.into(),
        Terrain::File(file) => relative(file, root),
    }
}
