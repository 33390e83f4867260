//! The view of a trial with its bars, and the mouse in it.

use egui::{Align2, Context, Key, Panel, Pos2, Response, Ui};
use erdwerk_project::simulation::NewUnit;
use erdwerk_render::Camera;
use erdwerk_scene::StepAction;
use glam::{DVec3, IVec2, Vec2, Vec3};

use super::message::{Message, Output, RESTART, SAVE_SCENE};
use super::orders::{self, Target};
use super::overlays;
use super::picture::{Picture, opening_view};
use super::spawning::{OPPOSING_TEAM, OWN_TEAM};
use super::trial::Trial;
use crate::playing::{Clock, Tool, Tools, caveats};
use crate::shell::{Command, Commands, Session, command_buttons};
use crate::widgets::{
    self, Icon, Picker, Screen, chip, from_right, navigate, picture_area, warning_chip,
};

const FRAME: &str = "Show all units";
const SOIL: &str = "Show soil";
const ADDING: [(i32, &str, Icon, Key); 2] = [
    (OWN_TEAM, "Add a friend", Icon::UserPlus, Key::Num1),
    (OPPOSING_TEAM, "Add an opponent", Icon::Skull, Key::Num2),
];

pub(crate) struct Field {
    clock: Clock,
    /// For a landscape. `Pick` selects units.
    tools: Tools,
    /// The team that the next click adds a unit to.
    adding_to: Option<i32>,
    /// What is added and poured, once the user has chosen.
    object: Option<String>,
    material: Option<String>,
    shows_soil: bool,
    /// None until the view's shape is known.
    camera: Option<Camera>,
    pub picture: Picture,
}

impl Default for Field {
    fn default() -> Self {
        let mut tools = Tools::default();
        tools.tool = Tool::Pick;
        let (clock, adding_to, object, material, shows_soil, camera, picture) = Default::default();
        Self { clock, tools, adding_to, object, material, shows_soil, camera, picture }
    }
}

impl Field {
    /// Forgets the trial that was shown.
    pub(crate) fn reset(&mut self) {
        (self.camera, self.picture) = Default::default();
        (self.tools.tool, self.clock.is_running) = (Tool::Pick, true);
    }

    /// Plays the frames that are due.
    pub(crate) fn play(&mut self, trial: &mut Trial, context: &Context) {
        let pouring = self.tools.each_frame(&self.material(trial));
        self.clock.advance(context, || {
            pouring.iter().for_each(|action| trial.act(action.clone()));
            trial.step();
        });
    }

    pub(crate) fn commands(&mut self, commands: &mut Commands, trial: &Trial, out: &mut Output) {
        commands.menu("Trial");
        if let Some(frame) = self.clock.commands(commands, trial.simulation().frame()) {
            out.send(Message::Seek(frame));
        }
        commands.menu("Trial/Tools");
        for (team, title, icon, key) in ADDING {
            let is_on = self.adding_to == Some(team);
            if commands.offer(Command::new(title).icon(icon).key(key).checked(is_on)) {
                (self.adding_to, self.tools.tool) = ((!is_on).then_some(team), Tool::Pick);
            }
        }
        let has_landscape = trial.simulation().landscape().is_some();
        if has_landscape {
            self.tools.commands(commands);
            self.adding_to.take_if(|_| self.tools.tool != Tool::Pick);
        }
        commands.menu("View");
        if commands.offer(Command::new(FRAME).icon(Icon::Scan).key(Key::F)) {
            self.camera = None;
        }
        commands.switch(
            Command::new(SOIL).icon(Icon::Sprout).enabled(has_landscape),
            &mut self.shows_soil,
        );
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, trial: &Trial, session: &Session, out: &mut Output) {
        widgets::bar(ui, Panel::top("field tools"), |ui| self.toolbar(ui, trial));
        widgets::bar(ui, Panel::bottom("field clock"), |ui| {
            if let Some(frame) = self.clock.bar(ui, trial.simulation().frame(), trial.run.past()) {
                out.send(Message::Seek(frame));
            }
        });
        let response = picture_area(ui, ui.available_size(), "The field");
        let rect = response.rect;
        if rect.size().min_elem() < 1.0 {
            return;
        }
        ui.shrink_clip_rect(rect);

        let is_brushing = self.tools.tool != Tool::Pick
            && (response.is_pointer_button_down_on() || response.clicked())
            && ui.input(|input| {
                (input.pointer.primary_down() || input.pointer.primary_pressed())
                    && !input.modifiers.shift
            });
        let camera = self.camera.get_or_insert_with(|| opening_view(trial, rect));
        if !is_brushing {
            steer(ui, &response, camera);
        }
        let screen = Screen::new(ui, rect, *camera);
        self.picture.paint(ui, &screen, session.gpu.as_ref());
        if self.shows_soil {
            self.picture.paint_soil(&screen, trial);
        }
        overlays::orders(&screen, trial);
        overlays::tags(ui, &screen, trial, out);

        let mut warnings = caveats(&trial.run, session);
        if trial.run.setup().borrows_starter() {
            warnings.push("No materials were found, so the starter's stand in".into());
        }
        warning_chip(ui, rect, &warnings);
        self.follow_pointer(ui, &response, &screen, trial, out, is_brushing);
    }

    fn toolbar(&mut self, ui: &mut Ui, trial: &Trial) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let content = trial.simulation().content();
        command_buttons(ui, &[RESTART]);
        ui.separator();
        command_buttons(ui, &ADDING.map(|tool| tool.1));
        let ids = || content.blueprints.ids().map(str::to_owned).collect();
        let chosen = Picker::new("Object to add", &self.object(trial)).width(120.0).show(ui, ids);
        self.object = chosen.or(self.object.take());
        if trial.simulation().landscape().is_some() {
            ui.separator();
            self.tools.toolbar(ui);
            let names =
                || content.materials.iter().map(|(_, material)| material.name.clone()).collect();
            let chosen = Picker::new("Material of the tool", &self.material(trial))
                .width(100.0)
                .show(ui, names);
            self.material = chosen.or(self.material.take());
        }
        from_right(ui, |ui| {
            command_buttons(ui, &[SAVE_SCENE, FRAME, SOIL]);
        });
    }

    fn object(&self, trial: &Trial) -> String {
        self.object
            .as_deref()
            .or(trial.simulation().scene().objects().next())
            .unwrap_or_default()
            .to_owned()
    }

    fn material(&self, trial: &Trial) -> String {
        let materials = trial.simulation().content().materials.iter().map(|(_, material)| material);
        let best_liquid =
            || materials.min_by_key(|material| (!material.is_liquid(), !material.extinguisher));
        self.material.clone().or_else(|| Some(best_liquid()?.name.clone())).unwrap_or_default()
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        screen: &Screen,
        trial: &Trial,
        out: &mut Output,
        is_brushing: bool,
    ) {
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let place = pointer.and_then(|pointer| place_at(screen, trial, pointer));
        let pixel = trial
            .simulation()
            .scale()
            .zip(place)
            .map(|(scale, place)| IVec2::from(scale.pixel(place)));
        let target = pointer
            .and_then(|pointer| self.picture.unit_at(screen, trial, pointer))
            .or(place.map(Target::Place));
        let fires = response.ctx.input(|input| input.modifiers.command);
        let order = target.and_then(|target| orders::order_for(trial, target, fires));
        chip(ui, screen.rect, Align2::LEFT_BOTTOM, &self.hint(trial, order.as_ref(), pixel));

        // A stroke may leave the landscape, which is no mistake to log.
        let is_inside = |at: &IVec2| {
            trial.simulation().landscape().is_some_and(|landscape| {
                at.cmpge(IVec2::ZERO).all()
                    && at.x < landscape.bounds().width
                    && at.y < landscape.bounds().height
            })
        };
        let stroke = self
            .tools
            .stroke(&self.material(trial), pixel.filter(|at| is_brushing && is_inside(at)));
        stroke
            .into_iter()
            .chain(order.filter(|_| response.secondary_clicked()))
            .for_each(|action| out.send(Message::Act(action)));
        if !response.clicked() || self.tools.tool != Tool::Pick {
            return;
        }
        if let Some((team, position)) = self.adding_to.take().zip(place) {
            out.send(Message::Spawn(NewUnit::new(&self.object(trial), position, team)));
        } else if let Some(Target::Unit(unit)) = target {
            out.send(Message::Select(unit));
        }
    }

    /// What the buttons would do, and what material is under the pointer.
    fn hint(&self, trial: &Trial, order: Option<&StepAction>, pixel: Option<IVec2>) -> String {
        let left = match self.adding_to {
            Some(_) => format!("add {}", self.object(trial)),
            None if self.tools.tool == Tool::Pick => "select".into(),
            None => self.tools.describe(&self.material(trial)),
        };
        let right = order.map_or("give the selected unit an order".into(), orders::describe);
        let material = trial.simulation().landscape().zip(pixel).and_then(|(landscape, at)| {
            let material = &landscape.table()[landscape.material_at(at.x, at.y)?];
            Some(format!("  ·  {}{}", material.name, if material.soil { " (soil)" } else { "" }))
        });
        format!(
            "Click: {left}  ·  Right-click: {right}  ·  Ctrl-right-click: fire{}",
            material.unwrap_or_default()
        )
    }
}

/// A landscape is always seen from the side, so there every drag pans.
fn steer(ui: &Ui, response: &Response, camera: &mut Camera) {
    let before = *camera;
    navigate(ui, response, camera);
    if before.orthographic {
        *camera = Camera::side_on(before.target.truncate(), camera.visible_height());
        let drag = response.drag_delta() / response.rect.height();
        camera.pan(Vec2::new(drag.x, drag.y));
    }
}

/// The point of the ground, or of the landscape's plane, under the pointer.
fn place_at(screen: &Screen, trial: &Trial, pointer: Pos2) -> Option<DVec3> {
    let normal = if trial.simulation().landscape().is_some() { Vec3::Z } else { Vec3::Y };
    let point = screen.ray(pointer).hit_plane(Vec3::ZERO, normal)?;
    Some((point * (Vec3::ONE - normal)).as_dvec3())
}
