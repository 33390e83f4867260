//! What the user wants to try, against whom, and where.

use std::path::PathBuf;

use erdwerk_balance::Duel;
use erdwerk_object::{Definitions, Object, ObjectType};

#[derive(Clone, PartialEq)]
pub(crate) struct Plan {
    /// The id of the object on trial; none if the project has no objects.
    pub object: Option<String>,
    pub has_crew: bool,
    /// None: whichever object suits.
    pub opponent: Option<String>,
    pub opponents: u32,
    pub stance: Stance,
    pub terrain: Terrain,
    /// While there is one, it is played in place of all the above.
    pub duel: Option<Duel>,
}

/// When the opponents shoot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stance {
    HoldFire,
    FireBack,
    FireAtWill,
}

/// Where a trial takes place.
#[derive(Clone, PartialEq)]
pub(crate) enum Terrain {
    Flat,
    /// A landscape made from the project's materials.
    TestLandscape,
    /// A scene file or a scenario.
    File(PathBuf),
}

impl Stance {
    pub(crate) const ALL: [Self; 3] = [Self::HoldFire, Self::FireBack, Self::FireAtWill];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::HoldFire => "Hold fire",
            Self::FireBack => "Fire back",
            Self::FireAtWill => "Fire at will",
        }
    }
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            object: None,
            has_crew: true,
            opponent: None,
            opponents: 2,
            stance: Stance::FireBack,
            terrain: Terrain::Flat,
            duel: None,
        }
    }
}

impl Plan {
    /// Takes on the object that the editor has open. With none, any that can fight will do.
    pub(crate) fn follow(&mut self, open: Option<&str>, definitions: &Definitions) {
        // A definition that is broken for the moment must not end its trial.
        let exists = |id: &&str| definitions.objects().any(|file| file.id == *id);
        let wanted = open.filter(exists).or(self.object.as_deref().filter(exists));
        self.object = wanted.or_else(|| best_fighter(definitions)).map(str::to_owned);
        self.duel.take_if(|duel| !duel.sides.iter().any(|side| Some(side) == self.object.as_ref()));
    }

    /// The opponents' object: the chosen one, else the one on trial if it can be fought.
    pub(crate) fn opponent<'a>(&'a self, definitions: &'a Definitions) -> Option<&'a str> {
        let is_rival =
            |id: &&str| definitions.object(id).is_some_and(|object| abilities(object) == [true; 3]);
        let chosen = self.opponent.as_deref().filter(|id| definitions.object(id).is_some());
        chosen.or(self.object.as_deref().filter(is_rival)).or_else(|| best_fighter(definitions))
    }
}

fn abilities(object: &Object) -> [bool; 3] {
    let acts =
        matches!(object.kind, ObjectType::Building | ObjectType::Vehicle | ObjectType::Robot);
    [acts && object.vulnerable, object.num_guns > 0, object.movable]
}

fn best_fighter(definitions: &Definitions) -> Option<&str> {
    let objects =
        definitions.objects().filter_map(|file| Some((file.id.as_str(), file.value.as_deref()?)));
    objects.min_by_key(|(_, object)| std::cmp::Reverse(abilities(object))).map(|(id, _)| id)
}
