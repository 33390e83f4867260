//! The kinds of value that the keys of a scene file take.

use erdwerk_fields::{Field, FieldValue, Kind, NameForm, NameKind, Value, VectorKind};
use erdwerk_ocm::Game;
use erdwerk_play::Seat;

/// What a name in a scene file refers to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SceneName {
    /// A material, a unit or anything else that the scene or its content names.
    Of(&'static str),
    /// A seat of a carrier.
    Seat,
    /// A target game.
    Game,
}

impl NameKind for SceneName {
    type Extra = ();
    const NO_EXTRA: () = ();

    fn describe(self) -> String {
        match self {
            Self::Of(what) => what.into(),
            Self::Seat => r#""driver" or "passenger:0", counting from 0"#.into(),
            Self::Game => r#""openclonk", "legacyclonk" or "erdwerk""#.into(),
        }
    }

    fn form(self) -> NameForm {
        match self {
            Self::Of(_) => NameForm::Any,
            Self::Game => NameForm::OneOf(Game::WORDS),
            Self::Seat => NameForm::Pattern("^(driver|passenger:[0-9]+)$", |word| {
                word.parse::<Seat>().is_ok()
            }),
        }
    }
}

pub(crate) const fn key(kind: Kind<SceneName>) -> Field<SceneName> {
    Field::group("").of(kind)
}

pub(crate) const fn name(what: &'static str) -> Field<SceneName> {
    key(Kind::Name(SceneName::Of(what)))
}

/// The bound of frames, pixels, metres, degrees and hit points.
pub(crate) const FAR: i64 = 1_000_000_000;
const PLACE: Kind<SceneName> = Kind::integer(-FAR, FAR);
const PIXEL: Kind<SceneName> = Kind::Tuple(&[("x", PLACE), ("y", PLACE)]);
const LENGTH: Kind<SceneName> = Kind::integer(1, FAR);

pub(crate) const FLAG: Field<SceneName> = key(Kind::Flag);
pub(crate) const FRAME: Field<SceneName> = key(Kind::integer(0, FAR));
/// A temperature or a wind.
pub(crate) const WEATHER: Field<SceneName> = key(Kind::integer(-100, 100));
pub(crate) const GRAVITY: Field<SceneName> = key(Kind::integer(0, 1000)).unit("%");
pub(crate) const MATERIAL: Field<SceneName> = name("a material");
pub(crate) const UNIT: Field<SceneName> = name("the name of a unit");
pub(crate) const OBJECT: Field<SceneName> = name("the id of an object");
pub(crate) const POSITION: Field<SceneName> = key(Kind::Vector(VectorKind::Point)).unit("m");
pub(crate) const POINT: Field<SceneName> = key(PIXEL).unit("px");
pub(crate) const POLYGON: Field<SceneName> = key(Kind::List(&PIXEL)).unit("px");
pub(crate) const CIRCLE: Field<SceneName> =
    key(Kind::Tuple(&[("x", PLACE), ("y", PLACE), ("radius", LENGTH)])).unit("px");
pub(crate) const RECT: Field<SceneName> =
    key(Kind::Tuple(&[("x", PLACE), ("y", PLACE), ("width", LENGTH), ("height", LENGTH)]))
        .unit("px");
pub(crate) const AREA: Field<SceneName> = key(Kind::OneKeyOf(&[
    RECT.declared("rect", "A rectangle, which is cut to the landscape.", None),
    CIRCLE.declared("circle", "A circle.", None),
]));

impl FieldValue<SceneName> for Seat {
    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_str()?.parse().ok()
    }
}

/// What a sample holds.
impl FieldValue<SceneName> for serde_json::Value {
    fn to_value(&self) -> Value {
        erdwerk_toml::from_json(self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(erdwerk_toml::to_json(value))
    }
}
