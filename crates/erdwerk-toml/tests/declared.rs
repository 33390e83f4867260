//! Promise: one declaration gives the typed values, the messages, the written file and the schema.

#![allow(clippy::unwrap_used)]

use std::path::Path;

use erdwerk_fields::{Field, FieldValue, Kind, NameForm, NameKind, Value, record, variants};
use erdwerk_source::Code;
use erdwerk_toml::{accept, json_schema, parse, write_file};

#[derive(Clone, Copy, Debug)]
enum Names {
    Material,
    Game,
}

impl NameKind for Names {
    type Extra = ();
    const NO_EXTRA: () = ();

    fn describe(self) -> String {
        "a material".into()
    }

    fn form(self) -> NameForm {
        match self {
            Self::Material => NameForm::Any,
            Self::Game => NameForm::OneOf(&["erdwerk", "openclonk"]),
        }
    }
}

const KEY: Field<Names> = Field::group("");
const PIXELS: Kind<Names> = Kind::integer(0, 99);
const CODE: Code = Code::error("mistake", "");

record! {
    #[derive(Debug, PartialEq)]
    struct Plan: Names {
        /// Whose rules hold.
        game: Option<String> = None => KEY.of(Kind::Name(Names::Game)),
        /// What is done.
        steps as "step": Vec<Step> = Vec::new() => KEY.of(Kind::List(&Kind::Record(Step::FIELDS))),
    }
}

record! {
    #[derive(Debug, PartialEq)]
    struct Step: Names {
        /// What is done.
        action as "do": Action => KEY.of(Action::KIND),
        /// When.
        frame: u64 = 0 => KEY.of(PIXELS),
    }
}

record! {
    #[derive(Debug, PartialEq)]
    struct Rules: Names {
        /// Whether things burn.
        flames: Option<bool> = None => KEY.of(Kind::Flag),
    }
}

variants! {
    #[derive(Debug, PartialEq)]
    enum Action: Names, by "do" {
        /// Draws a material.
        Fill as "fill" {
            /// Which.
            material: String => KEY.of(Kind::Name(Names::Material)),
            /// Where.
            area: Area => KEY.of(Kind::OneKeyOf(&[
                KEY.of(Kind::Tuple(&[("x", PIXELS), ("y", PIXELS)])).declared("at", "One pixel.", None),
                KEY.of(PIXELS).declared("row", "A whole row.", None),
            ])),
        },
        /// Switches rules.
        Rules as "rules" (rules: Rules),
    }
}

#[derive(Debug, PartialEq)]
enum Area {
    At([i32; 2]),
    Row(i32),
}

impl FieldValue<Names> for Area {
    fn to_value(&self) -> Value {
        let (key, value) = match self {
            Self::At(point) => ("at", FieldValue::<Names>::to_value(point)),
            Self::Row(y) => ("row", FieldValue::<Names>::to_value(y)),
        };
        Value::Table(vec![(key.into(), value)])
    }

    fn from_value(table: &Value) -> Option<Self> {
        let at = FieldValue::<Names>::from_value(&table["at"]).map(Self::At);
        at.or_else(|| FieldValue::<Names>::from_value(&table["row"]).map(Self::Row))
    }
}

fn read(text: &str) -> Result<Plan, Vec<String>> {
    let file = Path::new("a.toml");
    let root = parse(file, text, &CODE).map_err(|problem| vec![problem.to_string()])?;
    let (accepted, mismatches) = accept(Plan::FIELDS, &root.value());
    let report = |mismatch| root.diagnostic(file, text, &CODE, mismatch).to_string();
    let problems: Vec<_> = mismatches.into_iter().map(report).collect();
    Plan::from_value(&accepted).filter(|_| problems.is_empty()).ok_or(problems)
}

const PLAN: &str = r#"game = "openclonk"

[[step]]
do = "fill"
material = "Water"
at = [1, 2]
frame = 3

[[step]]
do = "rules"
flames = false
"#;

#[test]
fn a_file_is_read_to_its_types_and_written_back() {
    let plan = read(PLAN).unwrap();
    let fill = Action::Fill { material: "Water".into(), area: Area::At([1, 2]) };
    let rules = Action::Rules(Rules { flames: Some(false) });
    assert_eq!(plan.steps, [Step { action: fill, frame: 3 }, Step { action: rules, frame: 0 }]);
    assert_eq!(write_file(Plan::FIELDS, &plan.to_value()), PLAN);
    assert_eq!(read(&PLAN.replace("openclonk", "OpenClonk").replace("fill", "FILL")), Ok(plan));
}

#[test]
fn each_mistake_gets_its_line_cause_and_remedy() {
    for (right, wrong, message) in [
        ("fill", "fil", "4: `do` must be one of fill, rules, not \"fil\"; write \"fill\""),
        (
            "frame = 3",
            "frame = '3'",
            "7: `frame` must be a whole number from 0 to 99, not \"3\"; write 3",
        ),
        ("frame =", "frme =", "7: there is no field `frme` here; did you mean `frame`?"),
        ("frame =", "row =", "7: `at` and `row` exclude each other; remove one of them"),
        ("at = [1, 2]", "", "3: either `at` or `row` is missing; add one of them"),
        ("[1, 2]", "[1]", "6: `at` must be [x, y]; x and y: a whole number from 0 to 99"),
        (
            "material = \"Water\"",
            "",
            "3: `material` is missing; add `material`, which must be a material",
        ),
        (
            "flames =",
            "game =",
            "11: there is no field `game` here; it belongs at the top: move it above the first [[step]]",
        ),
    ] {
        assert_eq!(read(&PLAN.replace(right, wrong)), Err(vec![format!("a.toml:{message}")]));
    }
}

#[test]
fn the_schema_has_a_case_for_each_variant() {
    let schema = json_schema("Plan", Plan::FIELDS);
    let fill = &schema["properties"]["step"]["items"]["oneOf"][0];
    assert_eq!(fill["properties"]["do"]["const"], "fill");
    assert_eq!(fill["required"], serde_json::json!(["do", "material"]));
    assert_eq!(fill["allOf"][0]["oneOf"][1]["required"][0], "row");
}
