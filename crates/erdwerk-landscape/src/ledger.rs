//! The ledger: why each pixel came and went.

use crate::MaterialId;

/// Why pixels were made or removed. Moving between the grid and the air is neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cause {
    /// Part of the map, or drawn or drawn over.
    Drawn,
    /// Cast, inserted or released by the game or a script.
    Inserted,
    /// Extracted by the game or a script.
    Extracted,
    /// Dug away.
    Dug,
    /// Blasted away, shifted by a blast, or thrown out by one.
    Blasted,
    /// Crumbled to nothing. Only the ledger of a stored landscape has these: a lone pixel falls.
    Crumbled,
    /// Frozen or melted.
    Temperature,
    /// Changed by a Convert reaction.
    Converted,
    /// Spent by a Poof reaction.
    Poof,
    /// Spent or eaten by a Corrode reaction.
    Corroded,
    /// Changed or consumed by a Script reaction.
    Script,
    /// A background that came to light, or something without density that was covered up.
    Background,
    /// Replaced by something heavier while [`Rules::insert_thrust`](crate::Rules) is off.
    Displaced,
    /// Shut in by stable solid on every side, with no free cell to go to.
    Crushed,
    /// Gone through an open border.
    LeftLandscape,
}

impl Cause {
    /// Every cause.
    pub const ALL: &'static [Self] = &[
        Self::Drawn,
        Self::Inserted,
        Self::Extracted,
        Self::Dug,
        Self::Blasted,
        Self::Crumbled,
        Self::Temperature,
        Self::Converted,
        Self::Poof,
        Self::Corroded,
        Self::Script,
        Self::Background,
        Self::Displaced,
        Self::Crushed,
        Self::LeftLandscape,
    ];

    /// A word or two for people.
    pub fn label(self) -> &'static str {
        match self {
            Self::Drawn => "drawn",
            Self::Inserted => "inserted",
            Self::Extracted => "extracted",
            Self::Dug => "dug",
            Self::Blasted => "blasted",
            Self::Crumbled => "crumbled",
            Self::Temperature => "temperature",
            Self::Converted => "converted",
            Self::Poof => "poof",
            Self::Corroded => "corroded",
            Self::Script => "script",
            Self::Background => "background",
            Self::Displaced => "displaced",
            Self::Crushed => "crushed",
            Self::LeftLandscape => "left the landscape",
        }
    }
}

/// The totals of one material, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Account {
    pub made: [u64; Cause::ALL.len()],
    pub removed: [u64; Cause::ALL.len()],
}

/// How many pixels of each material were made and removed since the start, by cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledger {
    pub(crate) accounts: Vec<Account>,
}

impl Ledger {
    pub(crate) fn new(materials: usize) -> Self {
        Self { accounts: vec![Account::default(); materials] }
    }

    /// The pixels of `material` that `cause` made.
    pub fn made(&self, material: MaterialId, cause: Cause) -> u64 {
        self.accounts.get(material.index()).map_or(0, |account| account.made[cause as usize])
    }

    /// The pixels of `material` that `cause` removed.
    pub fn removed(&self, material: MaterialId, cause: Cause) -> u64 {
        self.accounts.get(material.index()).map_or(0, |account| account.removed[cause as usize])
    }

    /// All made less all removed. Between steps it equals the pixels in the grid and in the air.
    pub fn balance(&self, material: MaterialId) -> i64 {
        let net = |&cause| self.made(material, cause) as i64 - self.removed(material, cause) as i64;
        Cause::ALL.iter().map(net).sum()
    }

    /// Adds all that another ledger for the same materials has booked.
    pub(crate) fn add(&mut self, other: &Self) {
        for (own, other) in self.accounts.iter_mut().zip(&other.accounts) {
            own.made.iter_mut().zip(other.made).for_each(|(own, other)| *own += other);
            own.removed.iter_mut().zip(other.removed).for_each(|(own, other)| *own += other);
        }
    }

    /// Books one pixel made. Sky is not booked.
    pub(crate) fn make(&mut self, material: impl Into<Option<MaterialId>>, cause: Cause) {
        if let Some(material) = material.into() {
            self.accounts[material.index()].made[cause as usize] += 1;
        }
    }

    /// Books one pixel removed. Sky is not booked.
    pub(crate) fn remove(&mut self, material: impl Into<Option<MaterialId>>, cause: Cause) {
        if let Some(material) = material.into() {
            self.accounts[material.index()].removed[cause as usize] += 1;
        }
    }

    /// Books one pixel that turned into another material.
    pub(crate) fn change(
        &mut self,
        from: Option<MaterialId>,
        to: Option<MaterialId>,
        cause: Cause,
    ) {
        if from != to {
            self.remove(from, cause);
            self.make(to, cause);
        }
    }
}
