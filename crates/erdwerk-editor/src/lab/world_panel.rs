//! The World panel: which world is played and by which game's rules, its weather and its switches.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use egui::{RichText, Slider, Ui};
use erdwerk_ocm::Game;
use erdwerk_scene::{Scene, SceneRules, StepAction};

use super::comparison::Comparison;
use super::groups::top_group;
use super::list::COPY_STARTER;
use super::message::{Message, Output, Question};
use super::origin::Origin;
use super::view::View;
use crate::shell::{Command, Commands, command_button, command_buttons};
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{Icon, Number, Picker, cell, flag, paragraph, scroll};

const GAME: &str = "Use the game's materials…";
const RELOAD: &str = "Start afresh";
const LABEL_WIDTH: f32 = 78.0;
const MEGABYTE: f64 = 1e6;

pub(crate) fn commands(commands: &mut Commands, view: &View, out: &mut Output) {
    commands.menu("Simulation");
    if commands.offer(Command::new(RELOAD).icon(Icon::RotateCcw)) {
        out.send(Message::Load(view.origin().clone()));
    }
    if commands.offer(Command::new(GAME).icon(Icon::FolderOpen)) {
        out.send(Message::Ask(Question::GameMaterials));
    }
}

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output, worlds: &[PathBuf]) {
    scroll(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            let width = ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x;
            cell(ui, width, |ui| choose_world(ui, view, out, worlds));
            command_buttons(ui, &[RELOAD]);
        });
        if view.setup().borrows_starter() {
            offer_materials(ui, view);
        }
        choose_games(ui, view, out);
        settings(ui, view, out);
    });
}

fn choose_world(ui: &mut Ui, view: &View, out: &mut Output, worlds: &[PathBuf]) {
    let (origin, title) = (view.origin(), view.origin().title());
    let others = worlds.iter().map(|world| origin.with_world(Some(world.clone())));
    let all = || [origin.without_map(view.session.project.vfs())].into_iter().chain(others.clone());
    let picker = Picker::new("Played world", short_title(&title));
    if let Some(chosen) = picker.among(ui, || all().collect(), Origin::title) {
        out.send(Message::Load(chosen));
    }
}

fn choose_games(ui: &mut Ui, view: &View, out: &mut Output) {
    let mut row = |label: &str, help: &str, picker: Picker, choices: Vec<&str>| {
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            cell(ui, LABEL_WIDTH, |ui| ui.label(label).on_hover_text(help));
            picker.show(ui, || choices.into_iter().map(str::to_owned).collect())
        });
        row.inner
    };
    let game = view.setup().game();
    let help = "The game whose rules the world plays by, and that Problems speaks for.";
    let titles = Game::all().map(Game::title).collect();
    if let Some(title) = row(
        "Game",
        help,
        Picker::new("Target game", game.title()).or_none("As the files say"),
        titles,
    ) {
        let target = Game::all().find(|game| game.title() == title);
        out.send(Message::Load(Origin { target, ..view.origin().clone() }));
    }
    let current = view.experiment.comparison.map_or("", Comparison::title);
    let picker = Picker::new("Comparison", current).or_none("Nothing");
    let help = "Plays the saved files, or another game, side by side with this one.";
    let titles = Comparison::all(game).map(Comparison::title).collect();
    if let Some(title) = row("Compare", help, picker, titles) {
        out.send(Message::Compare(Comparison::all(game).find(|other| other.title() == title)));
    }
}

fn short_title(title: &str) -> &str {
    title.rsplit('/').next().unwrap_or(title).trim_end_matches(Scene::SUFFIX)
}

fn offer_materials(ui: &mut Ui, view: &View) {
    let text = "No game's materials were found, so the starter's stand in.";
    paragraph(ui, RichText::new(text).small().color(Colours::of(ui).warning));
    command_button(ui, Icon::FolderOpen, GAME, GAME);
    if top_group(view.setup()).is_none() {
        command_button(ui, Icon::CopyPlus, COPY_STARTER, COPY_STARTER);
    }
}

fn settings(ui: &mut Ui, view: &View, out: &mut Output) {
    let Some(landscape) = view.landscape() else { return };
    let (rules, temperature, wind) = (landscape.rules(), landscape.temperature(), landscape.wind());
    let mut switch = |name, help, is_on, set: fn(&mut SceneRules, bool)| {
        let mut rules = SceneRules::default();
        let flipped = ui.horizontal(|ui| {
            let flipped = flag(ui, name, is_on);
            ui.label(name).on_hover_text(help);
            flipped
        });
        set(&mut rules, flipped.inner?);
        Some(StepAction::Rules(rules))
    };
    let has_flames = view.experiment.edited.run.simulation().has_flames();
    let switches = [
        switch("Flames", "What is set on fire burns away.", has_flames, |rules, on| {
            rules.flames = Some(on)
        }),
        switch(
            "Pressure",
            "Connected liquids level, which they do not in OpenClonk.",
            rules.pressure,
            |rules, on| rules.pressure = Some(on),
        ),
        switch(
            "Air speed limit",
            "MaxAirSpeed acts, which it does not in OpenClonk.",
            rules.max_air_speed,
            |rules, on| rules.max_air_speed = Some(on),
        ),
    ];
    let sliders = [
        slider(ui, "Temperature", temperature, -100..=100, "°")
            .map(|value| StepAction::Temperature { value }),
        slider(ui, "Wind", wind, -100..=100, "").map(|value| StepAction::Wind { value }),
        slider(ui, "Gravity", rules.gravity, 10..=200, "%")
            .map(|value| StepAction::Gravity { value }),
    ];
    switches.into_iter().chain(sliders).flatten().for_each(|action| out.send(Message::Act(action)));

    ui.horizontal(|ui| {
        cell(ui, ui.available_width() - 74.0, |ui| ui.label("Rewind memory"));
        let budget = Number::new("Rewind memory", view.experiment.rewind_memory as f64 / MEGABYTE)
            .integer()
            .range(16.0..=8000.0);
        if let Some(megabytes) = budget.unit("MB").show(ui) {
            out.send(Message::RewindMemory((megabytes * MEGABYTE) as usize));
        }
    });
}

/// A label, a slider and its number. Returns the new value.
fn slider(
    ui: &mut Ui,
    name: &str,
    value: i32,
    range: RangeInclusive<i32>,
    unit: &str,
) -> Option<i32> {
    const NUMBER_WIDTH: f32 = 50.0;
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        cell(ui, LABEL_WIDTH, |ui| ui.label(name));
        ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - 4.0).max(20.0);
        let mut slid = value;
        let moved = ui
            .add(Slider::new(&mut slid, range.clone()).show_value(false))
            .accessible_name(format!("{name} slider"))
            .changed();
        let limits = f64::from(*range.start())..=f64::from(*range.end());
        let typed = Number::new(name, value.into())
            .integer()
            .range(limits)
            .speed(0.5)
            .unit(unit)
            .width(NUMBER_WIDTH)
            .show(ui);
        typed.map(|typed| typed as i32).or(moved.then_some(slid))
    });
    row.inner
}
