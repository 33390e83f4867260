//! The view of a trial, and the mouse in it.

use egui::{Align, Align2, FontId, Key, Layout, Panel, Pos2, Rect, Response, Sense, Ui, vec2};
use erdwerk_play::FRAME_SECONDS;
use erdwerk_render::{Camera, Ground, LiveLandscape, Stage, Theme};
use erdwerk_scene::{Action, Area};
use glam::{DVec3, Vec2, Vec3};

use super::muster::{OPPOSING_TEAM, OWN_TEAM, Recruit};
use super::orders::{self, Target};
use super::soil::SoilOverlay;
use super::trial::Trial;
use super::{PAUSE, RESTART, SAVE_SCENE, STEP, marks};
use crate::shell::{Canvas, Command, Commands, Session, render_theme};
use crate::theme::Colours;
use crate::widgets::{self, Icon, Number, Picker, View, navigate};

const FRAME: &str = "Show all units";
const SOIL: &str = "Show soil";
/// In pixels of the landscape.
const TOOL_RADIUS: i32 = 14;

/// What the left button does.
#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    AddFriend,
    AddFoe,
    Dig,
    Blast,
    Pour,
}

const TOOLS: [(Tool, &str, Icon, Key); 6] = [
    (Tool::Select, "Select units", Icon::MousePointer2, Key::Num1),
    (Tool::AddFriend, "Add a friend", Icon::UserPlus, Key::Num2),
    (Tool::AddFoe, "Add an opponent", Icon::Skull, Key::Num3),
    (Tool::Dig, "Dig the ground", Icon::Shovel, Key::Num4),
    (Tool::Blast, "Blast the ground", Icon::Bomb, Key::Num5),
    (Tool::Pour, "Pour a material", Icon::Droplets, Key::Num6),
];

impl Tool {
    fn needs_landscape(self) -> bool {
        matches!(self, Self::Dig | Self::Blast | Self::Pour)
    }
}

#[derive(Default)]
pub struct Field {
    tool: Tool,
    /// What the tools add and pour, once the user has chosen.
    object: Option<String>,
    material: Option<String>,
    shows_soil: bool,
    picture: Picture,
}

/// What belongs to one trial.
#[derive(Default)]
struct Picture {
    /// None until the view's shape is known.
    camera: Option<Camera>,
    canvas: Canvas,
    stage: Stage,
    landscape: Option<LiveLandscape>,
    soil: SoilOverlay,
    drawn: Option<(u64, Camera, Theme)>,
}

impl Field {
    /// Forgets the trial that was shown.
    pub fn reset(&mut self) {
        self.picture = Picture::default();
    }

    pub fn commands(&mut self, commands: &mut Commands, trial: &Trial) {
        let has_landscape = trial.simulation.landscape().is_some();
        if self.tool.needs_landscape() && !has_landscape {
            self.tool = Tool::Select;
        }
        commands.menu("Trial/Tools");
        for (tool, title, icon, key) in TOOLS {
            let command = Command::new(title).icon(icon).key(key).checked(self.tool == tool);
            if commands.offer(command.enabled(has_landscape || !tool.needs_landscape())) {
                self.tool = tool;
            }
        }
        commands.menu("View");
        if commands.offer(Command::new(FRAME).icon(Icon::Scan).key(Key::F)) {
            self.picture.camera = None;
        }
        commands.switch(
            Command::new(SOIL).icon(Icon::Sprout).enabled(has_landscape),
            &mut self.shows_soil,
        );
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        trial: &mut Trial,
        session: &mut Session,
        commands: &mut Commands,
    ) {
        widgets::bar(ui, Panel::top("field tools"), |ui| self.toolbar(ui, trial, commands));
        let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "The field"));
        let rect = response.rect;
        if rect.size().min_elem() < 1.0 {
            return;
        }
        ui.shrink_clip_rect(rect);

        let is_brushing = matches!(self.tool, Tool::Dig | Tool::Pour)
            && response.is_pointer_button_down_on()
            && ui.input(|input| input.pointer.primary_down() && !input.modifiers.shift);
        let camera = self.picture.camera.get_or_insert_with(|| opening_view(trial, rect));
        if !is_brushing {
            steer(ui, &response, camera);
        }
        let view =
            View { camera: *camera, rect, painter: ui.painter().clone(), colours: Colours::of(ui) };
        self.picture.paint(ui, &view, trial, session);
        if self.shows_soil {
            self.picture.paint_soil(ui, &view, trial);
        }
        marks::orders(&view, trial);
        marks::tags(ui, &view, trial);

        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let place = pointer.and_then(|pointer| place_at(&view, trial, pointer));
        let target = pointer
            .and_then(|pointer| self.picture.unit_at(&view, trial, pointer))
            .or(place.map(Target::Place));
        let order = target.and_then(|target| {
            orders::order_for(trial, target, ui.input(|input| input.modifiers.command))
        });
        show_hint(&view, trial, order.as_ref(), place);
        if let Some(order) = order.filter(|_| response.secondary_clicked()) {
            trial.act(order);
        } else if response.clicked() || is_brushing {
            self.use_tool(trial, target, place);
            ui.request_repaint();
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, trial: &mut Trial, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.x = 2.0;
        [RESTART, PAUSE, STEP].iter().for_each(|title| commands.tool(ui, title));
        let speed = Number::new("Speed of the trial", trial.speed).unit("×").range(0.1..=8.0);
        trial.speed = speed.width(52.0).show(ui).unwrap_or(trial.speed);
        ui.separator();
        TOOLS.iter().for_each(|(_, title, ..)| commands.tool(ui, title));
        let content = trial.simulation.content();
        match self.tool {
            Tool::AddFriend | Tool::AddFoe => {
                let current = self.object(trial).unwrap_or_default();
                let ids = || content.blueprints.ids().map(str::to_owned).collect();
                self.object = Picker::new("Object to add", &current)
                    .width(130.0)
                    .show(ui, ids)
                    .or(self.object.take());
            }
            Tool::Pour => {
                let current = self.material(trial).unwrap_or_default();
                let names = || {
                    content.materials.iter().map(|(_, material)| material.name.clone()).collect()
                };
                self.material = Picker::new("Material to pour", &current)
                    .width(130.0)
                    .show(ui, names)
                    .or(self.material.take());
            }
            _ => {}
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            [SAVE_SCENE, FRAME, SOIL].iter().for_each(|title| commands.tool(ui, title));
            ui.add_space(6.0);
            ui.weak(format!("{:.1} s", trial.simulation.frame() as f64 * FRAME_SECONDS));
        });
    }

    fn object(&self, trial: &Trial) -> Option<String> {
        self.object.clone().or_else(|| trial.simulation.scene().objects().next().map(str::to_owned))
    }

    fn material(&self, trial: &Trial) -> Option<String> {
        let materials = trial.simulation.content().materials.iter().map(|(_, material)| material);
        let wettest =
            || materials.min_by_key(|material| (!material.is_liquid(), !material.extinguisher));
        self.material.clone().or_else(|| Some(wettest()?.name.clone()))
    }

    fn use_tool(
        &mut self,
        trial: &mut Trial,
        target: Option<Target>,
        place: Option<DVec3>,
    ) -> Option<()> {
        let pixel = || Some(trial.simulation.scale()?.pixel(place?));
        let circle = |radius| pixel().map(|[x, y]| [x, y, radius]);
        match self.tool {
            Tool::Select => {
                let Target::Unit(unit) = target? else { return None };
                trial.selected = Some(unit);
                trial.generation += 1;
            }
            Tool::AddFriend | Tool::AddFoe => {
                let team = if self.tool == Tool::AddFriend { OWN_TEAM } else { OPPOSING_TEAM };
                let unit = trial.enlist(&Recruit {
                    object: &self.object(trial)?,
                    position: place?,
                    team,
                    has_crew: true,
                });
                trial.selected = trial.selected_unit().map(|unit| unit.id()).or(unit);
            }
            Tool::Dig => {
                trial.act(Action::Dig { area: Area::Circle(circle(TOOL_RADIUS)?), request: true })
            }
            Tool::Blast => {
                trial.act(Action::Blast { circle: circle(2 * TOOL_RADIUS)?, max_density: None })
            }
            Tool::Pour => trial.act(Action::Cast {
                material: self.material(trial)?,
                at: pixel()?,
                count: 25,
                speed: 10,
            }),
        }
        Some(())
    }
}

impl Picture {
    fn paint(&mut self, ui: &Ui, view: &View, trial: &mut Trial, session: &mut Session) {
        let seen = (trial.generation, view.camera, render_theme(ui));
        let before = self.drawn.replace(seen);
        if before.is_none_or(|(generation, _, theme)| (generation, theme) != (seen.0, seen.2)) {
            self.restage(trial, view.colours, session);
            self.stage.theme = seen.2;
        }
        if let Some(gpu) = &mut session.gpu {
            self.canvas.paint(
                ui,
                view.rect,
                gpu,
                (&self.stage, &view.camera),
                before != Some(seen),
            );
        }
    }

    fn restage(&mut self, trial: &mut Trial, colours: &Colours, session: &mut Session) {
        let (simulation, mut stage) = (&trial.simulation, Stage::default());
        stage.time = (simulation.frame() as f64 * FRAME_SECONDS) as f32;
        match (simulation.landscape().zip(simulation.scale()), &mut trial.painter, &session.gpu) {
            (Some((landscape, scale)), Some(painter), Some(gpu)) => {
                let live = self.landscape.get_or_insert_with(|| LiveLandscape::new(&gpu.renderer));
                match live.update(painter, landscape, scale.pixels_per_metre() as f32) {
                    Ok(backdrop) => stage.landscape = Some(backdrop),
                    Err(error) if !std::mem::replace(&mut trial.is_paused, true) => {
                        session.notices.warn(error.to_string())
                    }
                    Err(_) => {}
                }
            }
            (None, ..) => stage.ground = Some(Ground::terrain()),
            _ => {}
        }
        trial.presenter.show(&mut stage);
        let selected = trial.selected_unit().map(|unit| unit.id().index() as u32);
        let accent = Vec3::from_slice(&colours.accent.to_normalized_gamma_f32());
        stage
            .parts
            .iter_mut()
            .filter(|part| Some(part.tag.unit) == selected)
            .for_each(|part| part.highlight = Some(accent));
        self.stage = stage;
    }

    fn paint_soil(&mut self, ui: &Ui, view: &View, trial: &Trial) -> Option<()> {
        let (landscape, size) = trial.simulation.landscape().zip(landscape_size(trial))?;
        // Not `view.project`, which gives up on points far outside the view.
        let corner = |point: Vec2| {
            let place = view.camera.project(point.extend(0.0), view.rect.aspect_ratio())?;
            Some(view.rect.lerp_inside(vec2(place.x, place.y)))
        };
        self.soil.paint(ui, Rect::from_two_pos(corner(Vec2::ZERO)?, corner(size)?), landscape);
        Some(())
    }

    fn unit_at(&self, view: &View, trial: &Trial, pointer: Pos2) -> Option<Target> {
        let hit = self.stage.pick(view.ray(pointer))?;
        let (_, unit) = trial.units().find(|(_, unit)| unit.id().index() as u32 == hit.tag.unit)?;
        Some(Target::Unit(unit.id()))
    }
}

/// In metres.
fn landscape_size(trial: &Trial) -> Option<Vec2> {
    let (landscape, scale) = trial.simulation.landscape().zip(trial.simulation.scale())?;
    Some(
        Vec2::new(landscape.width() as f32, landscape.height() as f32)
            / scale.pixels_per_metre() as f32,
    )
}

/// All of a landscape from the side, or all units from above.
fn opening_view(trial: &Trial, rect: Rect) -> Camera {
    let aspect = rect.aspect_ratio();
    if let Some(size) = landscape_size(trial) {
        return Camera::side_on(size / 2.0, size.y.max(size.x / aspect));
    }
    let outlines = trial.units().flat_map(|(_, unit)| {
        let reach = unit.blueprint().geometry.shape.bounds().size().max_element() * 1.3;
        [DVec3::X, DVec3::Y, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z]
            .map(|way| (unit.position() + way * reach).as_vec3())
    });
    let mut camera = Camera::from_angles(-20.0, 34.0);
    camera.frame_points(outlines, aspect);
    camera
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
fn place_at(view: &View, trial: &Trial, pointer: Pos2) -> Option<DVec3> {
    let normal = if trial.simulation.landscape().is_some() { Vec3::Z } else { Vec3::Y };
    let point = view.ray(pointer).hit_plane(Vec3::ZERO, normal)?;
    Some((point * (Vec3::ONE - normal)).as_dvec3())
}

/// What a right click would do, and what material is under the pointer.
fn show_hint(view: &View, trial: &Trial, order: Option<&Action>, place: Option<DVec3>) {
    let mut hint = match order {
        Some(order) => format!("Right-click: {}  ·  With Ctrl: fire", orders::describe(order)),
        None => "Click a unit, then right-click a foe, a friend or a place".into(),
    };
    let simulation = &trial.simulation;
    if let Some(((landscape, scale), place)) =
        simulation.landscape().zip(simulation.scale()).zip(place)
        && let [x, y] = scale.pixel(place)
        && let Some(id) = landscape.material_at(x, y)
    {
        let soil = if landscape.is_soil(x, y) { " (soil)" } else { "" };
        hint += &format!("  ·  {}{soil}", landscape.table()[id].name);
    }
    let text = view.painter.layout_no_wrap(hint, FontId::proportional(11.0), view.colours.text);
    let rect =
        Align2::LEFT_BOTTOM.anchor_size(view.rect.left_bottom() + vec2(10.0, -8.0), text.size());
    view.painter.rect_filled(
        rect.expand2(vec2(5.0, 2.0)),
        3,
        view.colours.panel.gamma_multiply(0.85),
    );
    view.painter.galley(rect.min, text, view.colours.text);
}
