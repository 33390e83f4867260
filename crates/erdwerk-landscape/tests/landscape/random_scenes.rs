//! Random scenes for property tests: any tool, rule and border, on materials with random reactions.

use erdwerk_landscape::{
    Circle, Edge, Game, Gusts, Landscape, MaterialId, Reaction, ReactionKind, Rect, Seasons,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::world::{World, all_materials, edited};

const WIDTH: i32 = 150;
const HEIGHT: i32 = 90;

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    seed: u64,
    switches: [bool; 4],
    open: [bool; 4],
    reactions: Vec<(MaterialId, Reaction)>,
    /// One for each of the first frames.
    actions: Vec<Action>,
}

#[derive(Clone, Debug)]
enum Action {
    Fill(MaterialId, Rect),
    Paint(MaterialId, Circle),
    Dig(Circle),
    Shake(Circle),
    Blast(Circle),
    Cast(MaterialId, Circle),
    Extract(Circle),
    Weather(i32, i32),
}

fn any_material() -> impl Strategy<Value = MaterialId> {
    (0..all_materials().len() as u8).prop_map(MaterialId::new)
}

fn any_reaction() -> impl Strategy<Value = Reaction> {
    use ReactionKind::{Convert, Corrode, Insert, Poof, Script};
    let kind = select(&[Convert, Corrode, Insert, Poof, Script]);
    let target =
        select(&["All", "Solid", "SemiSolid", "Background", "Sky", "Water", "Earth", "Corrode"]);
    let result = select(&["Sky", "Water", "Sand", "Rock", "Tunnel"]);
    (kind, target, result, 0..8, 0..3, any::<[bool; 3]>()).prop_map(
        |(kind, target, result, mask, depth, flags)| {
            let mut reaction = Reaction::new(kind, target);
            (reaction.convert_mat, reaction.script_func) = (result.into(), "Meddle".into());
            (reaction.exec_mask, reaction.depth, reaction.corrosion_rate) = (mask, depth, 50);
            [reaction.reverse, reaction.inverse_spec, reaction.check_slide] = flags;
            reaction
        },
    )
}

fn any_action() -> impl Strategy<Value = Action> {
    let circle = || {
        (-5..WIDTH + 5, -5..HEIGHT + 5, 0..25).prop_map(|(x, y, radius)| Circle::new(x, y, radius))
    };
    let rect = (-20..WIDTH, -20..HEIGHT, 1..70, 1..40)
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height));
    prop_oneof![
        5 => (any_material(), rect).prop_map(|(material, rect)| Action::Fill(material, rect)),
        1 => (any_material(), circle()).prop_map(|(material, circle)| Action::Paint(material, circle)),
        1 => circle().prop_map(Action::Dig),
        1 => circle().prop_map(Action::Shake),
        1 => circle().prop_map(Action::Blast),
        4 => (any_material(), circle()).prop_map(|(material, circle)| Action::Cast(material, circle)),
        1 => circle().prop_map(Action::Extract),
        1 => (-40..40, -100..100).prop_map(|(temperature, wind)| Action::Weather(temperature, wind)),
    ]
}

pub(crate) fn any_scene() -> impl Strategy<Value = Scene> {
    let reactions = prop::collection::vec((any_material(), any_reaction()), 0..5);
    let actions = prop::collection::vec(any_action(), 5..30);
    (any::<u64>(), any::<[bool; 4]>(), any::<[bool; 4]>(), reactions, actions).prop_map(
        |(seed, switches, open, reactions, actions)| Scene {
            seed,
            switches,
            open,
            reactions,
            actions,
        },
    )
}

impl Scene {
    pub(crate) fn start(&self) -> Landscape {
        let game = Game::all().nth((self.seed % 3) as usize).expect("there are three");
        let blank = edited(WIDTH as u32, HEIGHT as u32, |materials| {
            self.reactions
                .iter()
                .for_each(|(id, reaction)| materials[id.index()].reactions.push(reaction.clone()));
        })
        .under(game);
        // The left third has a tunnel behind it, and one corner a spring.
        let table = blank.table().clone();
        let behind = |cell: i32| match (cell % WIDTH, cell / WIDTH) {
            (..3, ..3) => table.index_of("Water"),
            (..50, _) => table.index_of("Tunnel"),
            _ => None,
        };
        let layer: Vec<_> = (0..WIDTH * HEIGHT).map(|cell| behind(cell).unwrap_or(0)).collect();
        let mut landscape =
            Landscape::from_layers(table, blank.width(), blank.height(), &layer, &layer)
                .expect("it fits");
        landscape.set_seed(self.seed);
        landscape.set_seasons(Some(Seasons::new(30, 0, 200)));
        landscape.set_gusts(Some(Gusts::new(0, 70, -100, 100)));
        landscape.switch(|rules| {
            [rules.insert_thrust, rules.push_pull, rules.max_air_speed, rules.pressure] =
                self.switches
        });
        for (edge, is_open) in
            [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom].into_iter().zip(self.open)
        {
            landscape.set_border(edge, |along| is_open && along < 60);
        }
        register_meddler(&mut landscape);
        landscape
    }

    /// Carries out the action of the landscape's frame, and steps.
    pub(crate) fn advance(&self, landscape: &mut Landscape) {
        let table = landscape.table().clone();
        match self.actions.get(landscape.frame() as usize) {
            Some(&Action::Fill(material, rect)) => {
                landscape.fill(rect, table.default_index(material))
            }
            Some(&Action::Paint(material, circle)) => {
                landscape.paint(circle, table.default_index(material))
            }
            Some(&Action::Dig(circle)) => _ = landscape.dig(circle),
            Some(&Action::Shake(circle)) => _ = landscape.shake(circle),
            Some(&Action::Blast(circle)) => _ = landscape.blast(circle),
            Some(&Action::Cast(material, at)) => {
                landscape.cast(material, at.x, at.y, 150, at.radius.pow(2))
            }
            Some(&Action::Extract(at)) => {
                (0..at.radius).for_each(|_| _ = landscape.extract(at.x, at.y))
            }
            Some(&Action::Weather(temperature, wind)) => {
                landscape.set_temperature(temperature);
                landscape.set_wind(wind);
            }
            None => {}
        }
        landscape.step();
    }
}

/// A reaction that does everything a reaction can.
pub(crate) fn register_meddler(landscape: &mut Landscape) {
    landscape.register_reaction("Meddle", |pixel, around| {
        let other = MaterialId::new(around.random(around.table().len() as i32) as u8);
        match around.random(20) {
            0 => return Ok(true),
            1 => pixel.material = Some(other),
            2 => {
                (pixel.x, pixel.y) =
                    (pixel.x + around.random(41) - 20, pixel.y + around.random(41) - 20)
            }
            3 => pixel.velocity = [around.random(2001) - 1000, -pixel.velocity[1]],
            4 => _ = around.extract(pixel.x, pixel.y),
            5 => return Ok(around.insert(other, pixel.x, pixel.y, [0, 0])),
            _ => {}
        }
        Ok(false)
    });
}
