//! The columns of the table. They derive from the fields' declarations.

use erdwerk_object::{DefinitionKind, Definitions, Field, KeyPath, Kind, Names, NoAssets};

const ARMOUR: &str = "armor_mapping";
pub(crate) const DAMAGE_RATE: &str = "damage_per_second";
/// What a table shows unless the user chooses.
const USUAL: [&str; 10] = [
    "extends",
    "type",
    "hit_points",
    "move_speed",
    "projectile_type",
    "damage_type",
    "damage",
    "shoot_delay",
    "range",
    DAMAGE_RATE,
];

/// A single value that objects or guns have: a field, an entry of the armour, or a figure that follows from fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Column {
    /// What a CSV file's header and the command line call it, such as `hit_points` or `armor_mapping.fire`.
    pub path: KeyPath,
    /// Its type and range.
    pub kind: Kind,
    /// The top-level field that it is, or lies in.
    pub field: Field,
}

impl Column {
    /// Every column of the project's objects, then those of its guns.
    pub fn all(definitions: &Definitions) -> Vec<Self> {
        let mut columns = Vec::new();
        let of_guns = DefinitionKind::Gun.fields().iter().filter(|field| field.name != "extends");
        for field in DefinitionKind::Object.fields().iter().chain(of_guns) {
            match field.kind {
                _ if field.name == ARMOUR => {
                    let types = definitions.choices(Names::DamageType, None, None, &NoAssets).names;
                    columns
                        .extend(types.iter().filter_map(|damage_type| Self::armour(damage_type)));
                }
                Kind::Flag | Kind::Integer { .. } | Kind::Real(_) | Kind::Name(_)
                    if field.name != "format" =>
                {
                    columns.push(Self::of(*field));
                }
                _ => {}
            }
        }
        let help = "The damage of one shot, over the time from one shot to the next.";
        columns.push(Self::of(Field::group("Shot").of(Kind::NOT_NEGATIVE).declared(
            DAMAGE_RATE,
            help,
            None,
        )));
        columns
    }

    /// The one of `columns` that `name` means, in any letter case and with blanks for underscores. The armour has a
    /// column for any damage type.
    pub fn find(columns: &[Self], name: &str) -> Option<Self> {
        let letters = |name: &str| name.replace([' ', '_', '-', '\u{a0}'], "").to_lowercase();
        let exact = columns.iter().find(|column| column.path.to_string() == name);
        let similar =
            || columns.iter().find(|column| letters(&column.path.to_string()) == letters(name));
        exact.or_else(similar).cloned().or_else(|| match name.parse::<KeyPath>().ok()?.keys() {
            [field, damage_type] if letters(field) == letters(ARMOUR) => Self::armour(damage_type),
            _ => None,
        })
    }

    fn of(field: Field) -> Self {
        Self { path: KeyPath::new([field.name]), kind: field.kind, field }
    }

    fn armour(damage_type: &str) -> Option<Self> {
        let field = *Field::find(DefinitionKind::Object.fields(), ARMOUR)?;
        Some(Self {
            path: KeyPath::new([ARMOUR, damage_type]),
            kind: field.kind.child(damage_type)?,
            field,
        })
    }

    /// Its heading for a person.
    pub fn label(&self) -> String {
        match self.path.keys() {
            [_, damage_type] => format!("Armor: {damage_type}"),
            _ => self.field.label(),
        }
    }

    /// Whether definitions of this kind have it.
    pub fn is_for(&self, kind: DefinitionKind) -> bool {
        self.is_derived() && kind == DefinitionKind::Gun
            || Field::find(kind.fields(), self.field.name).is_some()
    }

    /// Whether a table shows it unless the user chooses.
    pub fn is_usual(&self) -> bool {
        USUAL.contains(&self.field.name) || self.field.name == ARMOUR
    }

    /// Whether it can be changed in the table. A type or a parent decides what the other cells mean, so they cannot.
    pub fn is_editable(&self) -> bool {
        !self.is_derived() && !["type", "extends"].contains(&self.field.name)
    }

    pub(crate) fn is_derived(&self) -> bool {
        self.field.name == DAMAGE_RATE
    }
}
