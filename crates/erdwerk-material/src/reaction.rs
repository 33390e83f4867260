//! The `[Reaction]` section: every key, declared once.

use erdwerk_fields::Condition::Is;
use erdwerk_fields::Kind::{self, Flag, Name};
use erdwerk_fields::{FieldValue, keywords, record};

use crate::material::{PERCENT, PLENTY};
use crate::{Dialect, Key, KeyNames};

const REACTION: Key = Key::group("Reaction");

record! {
    /// What happens when a material meets others. It takes the place of the default reaction.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Reaction: KeyNames {
        /// What happens. Without a type nothing does, not even the default reaction.
        pub kind as "Type": ReactionKind = ReactionKind::None
            => REACTION.of(Name(KeyNames::OneOf(ReactionKind::WORDS.split_at(1).1))),
        /// What must be hit: a material, or a class of materials.
        pub target_spec as "TargetSpec": String = String::new() => REACTION.of(Name(KeyNames::Target)),
        /// It reacts with everything but the target, sky included.
        pub inverse_spec as "InverseSpec": bool = false => REACTION.of(Flag),
        /// The target is the loose pixel, and this material is hit.
        pub reverse as "Reverse": bool = false => REACTION.of(Flag),
        /// The events on which it acts: the sum of 1 (`MEE_PXSPos`), 2 (`MEE_PXSMove`) and 4 (`MEE_MassMove`), or -1 for all.
        pub exec_mask as "ExecMask": i32 = -1 => REACTION.of(Kind::Mask(&Trigger::NAMES)),
        /// A moving pixel first splashes or slides off, and reacts only if it does neither.
        pub check_slide as "CheckSlide": bool = true => REACTION.of(Flag),
        /// What the loose pixel becomes. `Sky` removes it.
        pub convert_mat as "ConvertMat": String = String::new()
            => REACTION.of(Name(KeyNames::Material)).needs(Is("Type", &["Convert"])),
        /// How deep the pixel must be inside the target.
        pub depth as "Depth": i32 = 0
            => REACTION.of(Kind::integer(0, PLENTY)).unit("px").needs(Is("Type", &["Convert"])),
        /// The chance that the target is eaten away.
        pub corrosion_rate as "CorrosionRate": i32 = 100
            => REACTION.of(PERCENT).unit("%").needs(Is("Type", &["Corrode"])),
        /// The global script function that decides.
        pub script_func as "ScriptFunc": String = String::new()
            => REACTION.of(Name(KeyNames::Function)).needs(Is("Type", &["Script"])),
    }
}

keywords! {
    /// What a [`Reaction`] does.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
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
    const NAMES: [&str; 3] = ["MEE_PXSPos", "MEE_PXSMove", "MEE_MassMove"];

    /// The name that the format's reference gives it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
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

    /// Whether its type makes use of `key`.
    pub fn uses(&self, key: &Key) -> bool {
        key.needs.is_none_or(|condition| condition.holds(&self.kind.word().into()))
    }

    /// Whether its `ExecMask` includes `trigger`.
    pub fn acts_on(&self, trigger: Trigger) -> bool {
        self.exec_mask & trigger.bit() != 0
    }

    /// Its section as a file has it. Keys at their default are left out.
    pub fn to_text(&self) -> String {
        Dialect::Ocm.section_text("Reaction", Self::FIELDS, &self.to_value())
    }
}
