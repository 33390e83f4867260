//! A material with its textures loaded and a node's maps laid over it.

use erdwerk_ogre::{BlendFactor, Compare, Pass, Texture, TextureUnit};
use glam::Vec4;
use std::sync::Arc;

/// How many of a pass's texture units are drawn.
pub(crate) const MAX_UNITS: usize = 4;

/// A material that is ready to draw. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Look(pub(crate) Arc<Finish>);

#[derive(Clone, Debug)]
pub(crate) struct Finish {
    /// Drawn over each other. Never empty.
    pub coats: Vec<Coat>,
    pub casts_shadow: bool,
    pub receives_shadow: bool,
    /// Lies on the ground, so it goes under everything else that is transparent.
    pub is_decal: bool,
}

/// One pass of a material.
#[derive(Clone, Debug)]
pub(crate) struct Coat {
    pub pass: Pass,
    /// The frames of each of the pass's units; `None` shows as white.
    pub frames: Vec<Vec<Option<Arc<Texture>>>>,
    pub normal: Option<Arc<Texture>>,
    /// Whether the normal map's alpha is the strength of highlights and reflections.
    pub specular_from_map: bool,
    pub tint: Option<Arc<Texture>>,
    pub environment: Option<Arc<Texture>>,
}

/// The four maps of a node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Maps {
    pub colour_alpha: Option<Arc<Texture>>,
    pub normal_specular: Option<Arc<Texture>>,
    pub tint: Option<Arc<Texture>>,
    pub environment: Option<Arc<Texture>>,
}

impl Look {
    /// The mesh's own material under a node's maps, each of which overrides its part.
    pub(crate) fn overridden_by(&self, maps: &Maps) -> Self {
        self.with_first_coat(|coat| {
            if let Some(texture) = &maps.colour_alpha {
                if coat.main_unit().is_none() {
                    coat.pass.ambient = Vec4::ONE;
                    coat.pass.diffuse = Vec4::ONE;
                }
                coat.set_colour(texture);
            }
            coat.set_details(maps);
        })
    }

    /// A state's material under a node's maps. It keeps its colour, or the state would not show.
    pub(crate) fn completed_by(&self, maps: &Maps) -> Self {
        self.with_first_coat(|coat| {
            if let (Some(texture), None) = (&maps.colour_alpha, coat.main_unit()) {
                coat.set_colour(texture);
            }
            coat.set_details(maps);
        })
    }

    /// The same, for a mark on the ground: marks overlap without fighting for depth.
    pub(crate) fn for_decal(&self) -> Self {
        let mut finish = Finish { is_decal: true, casts_shadow: false, ..(*self.0).clone() };
        for coat in &mut finish.coats {
            coat.pass.depth_write = false;
        }
        Self(Arc::new(finish))
    }

    /// Whether it must be drawn after, and over, what lies behind it.
    pub(crate) fn is_transparent(&self) -> bool {
        self.0
            .coats
            .first()
            .is_some_and(|coat| coat.pass.is_transparent() || !coat.pass.depth_write)
    }

    /// Whether it only adds light or is plain white, and so vanishes before a pale background.
    pub(crate) fn is_pale(&self) -> bool {
        self.0.coats.first().is_some_and(|Coat { pass, frames, .. }| {
            let is_plain =
                frames.iter().flatten().all(Option::is_none) && !pass.vertex_colour.diffuse;
            matches!(pass.blend.1, BlendFactor::One | BlendFactor::OneMinusSourceColour)
                || is_plain && (!pass.lighting || pass.diffuse.min_element() > 0.9)
        })
    }

    fn with_first_coat(&self, change: impl FnOnce(&mut Coat)) -> Self {
        let mut finish = (*self.0).clone();
        if let Some(coat) = finish.coats.first_mut() {
            change(coat);
        }
        Self(Arc::new(finish))
    }
}

/// Keeps clear texels from writing depth, and so hiding what is drawn behind them later.
pub(super) fn cut_out_clear_texels(pass: &mut Pass) {
    if pass.blend == Pass::ALPHA_BLEND && pass.depth_write {
        pass.alpha_rejection.get_or_insert((Compare::Greater, 0.04));
    }
}

impl Coat {
    fn main_unit(&self) -> Option<usize> {
        let main = self.pass.main_unit()?;
        self.pass.units.iter().position(|unit| std::ptr::eq(unit, main))
    }

    fn set_colour(&mut self, texture: &Arc<Texture>) {
        let frames = vec![Some(texture.clone())];
        match self.main_unit() {
            Some(main) => self.frames[main] = frames,
            None => {
                self.pass.units.insert(0, TextureUnit::default());
                self.frames.insert(0, frames);
            }
        }
        if !self.pass.is_transparent() && texture.has_alpha() {
            self.pass.blend = Pass::ALPHA_BLEND;
            cut_out_clear_texels(&mut self.pass);
        }
    }

    fn set_details(&mut self, maps: &Maps) {
        if maps.normal_specular.is_some() {
            self.normal.clone_from(&maps.normal_specular);
            self.pass.normal_map = None;
            self.specular_from_map = true;
        }
        if maps.environment.is_some() {
            while let Some(own) = self.pass.units.iter().position(|unit| unit.env_map.is_some()) {
                self.pass.units.remove(own);
                self.frames.remove(own);
            }
        }
        self.tint.clone_from(&maps.tint);
        self.environment.clone_from(&maps.environment);
    }
}
