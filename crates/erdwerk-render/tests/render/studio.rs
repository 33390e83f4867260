//! A small project in memory, and a shared renderer.

use erdwerk_paint::encode_png;
use erdwerk_project::objects::Catalogue;
use erdwerk_render::{Actor, Camera, Cast, Part, RenderError, Renderer, Situation, Stage};
use erdwerk_source::Vfs;
use glam::{Vec2, Vec3};
use image::RgbaImage;
use std::path::Path;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

pub(crate) const SIDE: u32 = 64;
pub(crate) const RED: [u8; 4] = [255, 0, 0, 255];
pub(crate) const GREEN: [u8; 4] = [0, 255, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 255, 255];
pub(crate) const WHITE: [u8; 4] = [255; 4];
pub(crate) const BLACK: [u8; 4] = [0, 0, 0, 255];

/// One for all tests, so that each pipeline is compiled once.
pub(crate) fn renderer() -> MutexGuard<'static, Renderer> {
    static SHARED: LazyLock<Result<Mutex<Renderer>, RenderError>> =
        LazyLock::new(|| Renderer::headless().map(Mutex::new));
    let shared = SHARED.as_ref().unwrap_or_else(|error| panic!("{error}"));
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Studio(Vfs);

impl Studio {
    /// Has `Card.mesh.xml`, a square from -1 to 1 that faces +Z, in the material `Card`;
    /// the skinned `Arm.mesh.xml`; and the morphing `Grin.mesh.xml`.
    pub(crate) fn new() -> Self {
        Self(Vfs::new())
            .with("Card.mesh.xml", card("Card"))
            .with("Arm.mesh.xml", include_str!("fixtures/Arm.mesh.xml"))
            .with("Arm.skeleton.xml", skeleton())
            .with("Grin.mesh.xml", include_str!("fixtures/Grin.mesh.xml"))
            .with_material("Card", "")
    }

    pub(crate) fn with(self, name: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(Path::new("studio").join(name), content.into());
        self
    }

    pub(crate) fn with_material(self, name: &str, pass: &str) -> Self {
        let script = format!("material {name}\n{{\ntechnique\n{{\npass\n{{\n{pass}\n}}\n}}\n}}\n");
        self.with(&format!("{name}.material"), script.replace("; ", "\n"))
    }

    /// A texture of upright stripes.
    pub(crate) fn with_stripes(self, name: &str, stripes: &[[u8; 4]]) -> Self {
        let width = 8 * stripes.len() as u32;
        let picture = RgbaImage::from_fn(width, 8, |x, _| stripes[x as usize / 8].into());
        self.with(name, encode_png(&picture).unwrap())
    }

    /// The object `Thing`.
    pub(crate) fn with_thing(self, definition: &str) -> Self {
        self.with("Thing.object.toml", definition)
    }

    /// `Thing` is a robot with one node, which has the given mesh and further keys.
    pub(crate) fn with_body(self, mesh: &str, keys: &str) -> Self {
        self.with_thing(&format!(
            "type = 'robot'\n[[node]]\nname = 'body'\nrole = 'body'\nmesh = '{mesh}.mesh.xml'\n{keys}"
        ))
    }

    pub(crate) fn catalogue(&self) -> Catalogue {
        Catalogue::load(&self.0, Path::new("studio"), &[])
    }

    pub(crate) fn cast(&self) -> Cast {
        Cast::new(&self.catalogue())
    }

    pub(crate) fn part(&self, mesh: &str) -> Part {
        self.cast().assets().part(&Path::new("studio").join(format!("{mesh}.mesh.xml"))).unwrap()
    }

    /// `Thing` after some seconds in a situation.
    pub(crate) fn actor(&self, situation: &Situation, seconds: f32) -> Actor {
        let cast = self.cast();
        let mut actor = Actor::new(&cast, "Thing", 1).unwrap();
        actor.seek(&cast, situation, seconds);
        actor
    }

    pub(crate) fn stage(&self, situation: &Situation, seconds: f32) -> Stage {
        let mut stage = Stage::default();
        self.actor(situation, seconds).show(&mut stage, 0);
        stage
    }
}

pub(crate) fn stage_of(parts: impl IntoIterator<Item = Part>) -> Stage {
    let mut stage = Stage::default();
    stage.parts.extend(parts);
    stage
}

pub(crate) fn card(material: &str) -> String {
    let vertices = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(x, y)| {
        let uv = format!(r#"u="{}" v="{}""#, (1 + x) / 2, (1 - y) / 2);
        format!(r#"<vertex><position x="{x}" y="{y}" z="0"/><texcoord {uv}/></vertex>"#)
    });
    format!(
        r#"<mesh><submeshes><submesh material="{material}" usesharedvertices="false">
        <faces count="2"><face v1="0" v2="1" v3="2"/><face v1="0" v2="2" v3="3"/></faces>
        <geometry vertexcount="4"><vertexbuffer positions="true" texture_coords="1">{}
        </vertexbuffer></geometry></submesh></submeshes></mesh>"#,
        vertices.concat()
    )
}

/// Each animation lasts a second, and moves `Tip` one unit to the right in it.
fn skeleton() -> String {
    let still = r#"<rotation angle="0"><axis x="1" y="0" z="0"/></rotation>"#;
    let key = |time| {
        let still = still.replace("rotation", "rotate");
        format!(r#"<keyframe time="{time}"><translate x="{time}" y="0" z="0"/>{still}</keyframe>"#)
    };
    let animations = ["Rise", "Walk", "Limp", "Sink", "Kick", "Fall"].map(|name| {
        let track =
            format!(r#"<track bone="Tip"><keyframes>{}{}</keyframes></track>"#, key(0), key(1));
        format!(r#"<animation name="{name}" length="1"><tracks>{track}</tracks></animation>"#)
    });
    format!(
        r#"<skeleton><bones>
        <bone id="0" name="Root"><position x="0" y="0" z="0"/>{still}</bone>
        <bone id="1" name="Tip"><position x="0" y="0.5" z="0"/>{still}</bone></bones>
        <bonehierarchy><boneparent bone="Tip" parent="Root"/></bonehierarchy>
        <animations>{}</animations></skeleton>"#,
        animations.concat()
    )
}

/// A picture, with the camera that took it.
pub(crate) struct Photo {
    pub picture: RgbaImage,
    camera: Camera,
}

impl Photo {
    /// From +Z, showing the square from -2 to 2.
    pub(crate) fn frontal(stage: &Stage) -> Self {
        Self::take(stage, Camera::side_on(Vec2::ZERO, 4.0))
    }

    pub(crate) fn take(stage: &Stage, camera: Camera) -> Self {
        Self { picture: renderer().picture(stage, &camera, [SIDE; 2]).unwrap(), camera }
    }

    /// The colour where a point of the world appears.
    pub(crate) fn at(&self, point: impl Into<Vec3>) -> [u8; 4] {
        let pixel = self.camera.project(point.into(), 1.0).unwrap() * SIDE as f32;
        self.picture.get_pixel(pixel.x as u32, pixel.y as u32).0
    }

    /// The colours of the left and the right half of a card.
    pub(crate) fn halves(&self) -> [[u8; 4]; 2] {
        [-0.5, 0.5].map(|x| self.at([x, 0.0, 0.0]))
    }

    pub(crate) fn background(&self) -> [u8; 4] {
        self.at([-1.9, 0.0, 0.0])
    }
}

pub(crate) fn brightness(colour: [u8; 4]) -> i32 {
    colour[..3].iter().map(|&level| i32::from(level)).sum::<i32>() / 3
}

#[track_caller]
pub(crate) fn assert_colour(found: [u8; 4], wanted: [u8; 4]) {
    assert!(
        found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 4),
        "{found:?} is not {wanted:?}"
    );
}

#[track_caller]
pub(crate) fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-3), "{found} is not {wanted:?}");
}
