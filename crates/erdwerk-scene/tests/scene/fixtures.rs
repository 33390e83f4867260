//! A small game of our own, in memory, in which each material and object has one trait.

use std::path::PathBuf;

use erdwerk_object::{Definitions, Geometry, NoAssets};
use erdwerk_ocm::MaterialSet;
use erdwerk_play::Blueprints;
use erdwerk_scene::{Content, Problems, Sample, Scene, Simulation};
use erdwerk_source::Vfs;

const LIQUID: &str = "Density=25\nInstable=1\nMaxSlide=10000";

fn materials() -> Vec<(&'static str, String)> {
    let digging = "DigFree=1\nBlastFree=1\nMaxSlide=1";
    vec![
        ("Tunnel", String::new()),
        ("Vehicle", "Density=100".into()),
        ("Stone", "Density=80".into()),
        ("Tar", "Density=80\nFriction=100".into()),
        ("Earth", format!("Density=50\n{digging}")),
        ("Gold", format!("Density=70\n{digging}\nBlast2Object=Nugget\nBlast2ObjectRatio=100")),
        (
            "Clay",
            format!(
                "Density=50\n{digging}\nDig2Object=Loam\nDig2ObjectRatio=100\nDig2ObjectRequest=1"
            ),
        ),
        (
            "Water",
            format!(
                "{LIQUID}\nExtinguisher=1\nWindDrift=60\nMaxAirSpeed=10\nBelowTempConvert=-5\nBelowTempConvertTo=Stone\nTempConvStrength=5"
            ),
        ),
        ("Lava", format!("{LIQUID}\nIncendiary=1")),
        ("Acid", format!("{LIQUID}\nCorrosive=60")),
        ("Oil", format!("{LIQUID}\nInflammable=1")),
    ]
}

const BODY: &str = "
    bounding_shape = { kind = 'box', size = [1, 1, 1], offset = [0, 0.5, 0] }
    vulnerable = true
    hit_points = 100";
const LEGS: &str = "movable = true\nmove_speed = 4\nacceleration = 100\nturn_speed = 3600";

fn definitions() -> Vec<(&'static str, String)> {
    let gun = |id| format!("num_guns = 1\ngun_mapping = [{{ gun = '{id}' }}]");
    let nodes = "node = [{ name = 'body', role = 'body' }, { name = 'gun', role = 'gun:0', position = [0, 1.2, 0] }]";
    let aim = "exit_point = true\nmax_turn_horizontal = 180\nmax_turn_vertical = 80\nrange = 60";
    vec![
        ("erdwerk.toml", "anim_states.robot = ['cheer']".into()),
        (
            "Mortar.gun.toml",
            format!(
                "{aim}\nprojectile_type = 'shell'\nprojectile_speed = 25\ndamage = 60\nshoot_delay = 1\nblast_radius = 1.5"
            ),
        ),
        ("Welder.gun.toml", format!("{aim}\nrepair_device = true\nrepair_speed = 50")),
        (
            "Walker.object.toml",
            format!(
                "type = 'robot'\nrole = 'walker'{BODY}\n{LEGS}\ndestructible = true\nwreckages = ['Scrap']\nrepairable = true\nrepair_distance = 20\narmor_mapping = {{ blunt = 0.5 }}"
            ),
        ),
        ("Gunner.object.toml", format!("type = 'robot'{BODY}\n{LEGS}\n{}\n{nodes}", gun("Mortar"))),
        ("Medic.object.toml", format!("type = 'robot'{BODY}\n{}\n{nodes}", gun("Welder"))),
        ("Rider.object.toml", "type = 'driver'".into()),
        (
            "Cart.object.toml",
            format!(
                "type = 'vehicle'{BODY}\n{LEGS}\nhas_entrance = true\nhas_driver = true\ndriver_mapping = {{ Walker = 'Rider' }}\nnum_turrets = 1\nturret_mapping = [{{ turret = 'Tower', slot = 0 }}]"
            ),
        ),
        ("Tower.object.toml", format!("type = 'building'{BODY}\n{}\n{nodes}", gun("Mortar"))),
        ("Scrap.object.toml", format!("type = 'wreckage'{BODY}")),
        (
            "Nugget.object.toml",
            "type = 'wreckage'\nbounding_shape = { kind = 'sphere', radius = 0.2 }".into(),
        ),
    ]
}

pub(crate) fn game() -> Content {
    game_with(&[])
}

/// The game with further files, or with others in place of its own.
pub(crate) fn game_with(files: &[(&str, &str)]) -> Content {
    let (vfs, root) = (Vfs::new(), PathBuf::from("game"));
    for (name, keys) in materials() {
        vfs.insert(
            root.join(format!("{name}.ocm")),
            format!("[Material]\nName={name}\n{keys}\n").into_bytes(),
        );
    }
    definitions()
        .into_iter()
        .for_each(|(file, text)| vfs.insert(root.join(file), text.into_bytes()));
    files.iter().for_each(|(file, text)| vfs.insert(root.join(file), text.as_bytes().to_vec()));
    vfs.insert(
        root.join("pebbles.png"),
        erdwerk_paint::encode_png(&image::RgbaImage::new(1, 1)).unwrap(),
    );

    let blueprints = Blueprints::new(&Definitions::load(&vfs, &root), |_, object| {
        Geometry::new(object, &NoAssets)
    });
    Content::from_set(&MaterialSet::overlay(&vfs, &[root])).with_blueprints(blueprints.into())
}

pub(crate) fn try_start(text: &str, content: Content) -> Result<Simulation, Problems> {
    Simulation::new(Scene::parse("test.toml".as_ref(), text)?, content)
}

#[track_caller]
pub(crate) fn start(text: &str) -> Simulation {
    try_start(text, game()).unwrap()
}

/// The sample at `frame` of a scene that must run without a warning.
#[track_caller]
pub(crate) fn play(text: &str, frame: u64) -> Sample {
    let mut simulation = start(text);
    crate::run_to(&mut simulation, frame);
    assert_eq!(simulation.take_warnings(), []);
    simulation.sample()
}

/// A scene with a bit of everything: flow, loose pixels, craters, yields, fire and a fight.
pub(crate) const SKIRMISH: &str = "
    size = [400, 200]
    wind = 30
    step = [
        { do = 'fill', material = 'Earth', rect = [0, 150, 400, 50] },
        { do = 'fill', material = 'Gold', rect = [250, 150, 60, 20] },
        { do = 'fill', material = 'Oil', rect = [350, 120, 30, 30] },
        { do = 'fill', material = 'Lava', rect = [330, 150, 70, 10] },
        { do = 'cast', material = 'Water', at = [100, 20], count = 3, speed = 20, until = 400 },
        { do = 'spawn', object = 'Gunner', name = 'a', position = [5, 5, 0], heading = -90, team = 1 },
        { do = 'spawn', object = 'Walker', name = 'b', position = [28, 5, 0], team = 2 },
        { do = 'guard', unit = 'a', frame = 10 },
        { do = 'dig', circle = [200, 150, 15], frame = 77 },
    ]";
