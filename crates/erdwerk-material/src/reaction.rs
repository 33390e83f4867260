//! The `[Reaction]` section: every key, declared once.

use crate::key::{section, words};
use crate::material::section_text;
use crate::value::Field;
use crate::{Dialect, Key, Kind, Value};

section! {
    /// What happens when a material meets others. It takes the place of the default reaction.
    pub struct Reaction;

    "Reaction" {
        /// What happens. Without a type nothing does, not even the default reaction.
        kind: ReactionKind => Key::new("Type", Kind::Word(ReactionKind::WORDS.split_at(1).1));
        /// What must be hit: a material, or a class of materials.
        target_spec: String => Key::new("TargetSpec", Kind::Target);
        /// It reacts with everything but the target, sky included.
        inverse_spec: bool => Key::new("InverseSpec", Kind::Boolean);
        /// The target is the loose pixel, and this material is hit.
        reverse: bool => Key::new("Reverse", Kind::Boolean);
        /// The events on which it acts: the sum of 1 (`MEE_PXSPos`), 2 (`MEE_PXSMove`) and 4 (`MEE_MassMove`), or -1 for all.
        exec_mask: i32 = -1 => Key::new("ExecMask", Kind::Mask);
        /// A moving pixel first splashes or slides off, and reacts only if it does neither.
        check_slide: bool = true => Key::new("CheckSlide", Kind::Boolean);
        /// What the loose pixel becomes. `Sky` removes it.
        convert_mat: String => Key::new("ConvertMat", Kind::Material).only_for(ReactionKind::Convert);
        /// How deep the pixel must be inside the target.
        depth: i32 => Key::integer("Depth", 0, 100_000).unit("px").only_for(ReactionKind::Convert);
        /// The chance that the target is eaten away.
        corrosion_rate: i32 = 100 => Key::percent("CorrosionRate").only_for(ReactionKind::Corrode);
        /// The global script function that decides.
        script_func: String => Key::new("ScriptFunc", Kind::Function).only_for(ReactionKind::Script);
    }

    other {}
}

words! {
    /// What a [`Reaction`] does.
    pub enum ReactionKind {
        /// Nothing.
        #[default]
        None = "",
        /// A script function decides.
        Script = "Script",
        /// The loose pixel becomes another material.
        Convert = "Convert",
        /// Both pixels vanish.
        Poof = "Poof",
        /// The loose pixel may eat the one it hits, and is spent by that.
        Corrode = "Corrode",
        /// The loose pixel becomes part of the landscape.
        Insert = "Insert",
    }
}

/// An occasion for a reaction, which the format calls an event. Scripts receive its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(
    clippy::exhaustive_enums,
    reason = "`ExecMask` has a bit for each, and the format has three"
)]
pub enum Trigger {
    /// Each frame, a loose pixel against the cell that it is in.
    Position = 0,
    /// A loose pixel against each cell that it moves into.
    Move = 1,
    /// Flowing material against what blocks it.
    MassMove = 2,
}

impl Trigger {
    /// All three, by number.
    pub const ALL: [Self; 3] = [Self::Position, Self::Move, Self::MassMove];

    /// The name that the format's reference gives it.
    pub fn name(self) -> &'static str {
        ["MEE_PXSPos", "MEE_PXSMove", "MEE_MassMove"][self as usize]
    }

    /// Its bit in `ExecMask`.
    pub fn bit(self) -> i32 {
        1 << self as i32
    }
}

impl Reaction {
    /// A reaction on all events, with every other key at its default.
    pub fn new(kind: ReactionKind, target_spec: impl Into<String>) -> Self {
        Self { kind, target_spec: target_spec.into(), ..Self::default() }
    }

    /// Whether its `ExecMask` includes `trigger`.
    pub fn acts_on(&self, trigger: Trigger) -> bool {
        self.exec_mask & trigger.bit() != 0
    }

    /// Its section as a file has it. Keys at their default are left out.
    pub fn to_text(&self) -> String {
        section_text("Reaction", Self::KEYS, Dialect::Ocm, |key| self.get(key))
    }
}
