//! Parents, blocks and variables come to the same passes as in the real Ogre.

use crate::library;
use erdwerk_model::MeshMaterial;
use erdwerk_ogre::Script;
use erdwerk_random::Rng;
use serde_json::json;
use std::path::Path;

const KINDS: [&str; 4] = ["material", "technique", "pass", "texture_unit"];
const VARIABLES: [&str; 3] = ["$a", "$b", "$c"];
const MATERIALS: usize = 6;

/// Writes random scripts. Each value is used once, so that a result tells where it came from.
struct Author {
    random: Rng,
    values: u32,
}

impl Author {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.below(count as i32) as usize
    }

    fn value(&mut self) -> u32 {
        self.values += 1;
        self.values + 1
    }

    /// A value may use later variables, so that there are no circles.
    fn set(&mut self, variable: usize) -> String {
        let nested = VARIABLES.get(variable + 1 + self.below(3));
        let value = nested.map_or_else(|| self.value().to_string(), |&name| name.into());
        format!("set {} \"{value}\"\n", VARIABLES[variable])
    }

    fn number(&mut self) -> String {
        if self.below(2) == 0 { self.pick(&VARIABLES).into() } else { self.value().to_string() }
    }

    fn line(&mut self, level: usize) -> String {
        let number = self.number();
        match (KINDS[level], self.below(3)) {
            (_, 0) => {
                let variable = self.below(VARIABLES.len());
                self.set(variable)
            }
            ("pass", _) => {
                format!("{} {number} 0 0\n", self.pick(&["diffuse", "ambient", "emissive"]))
            }
            ("texture_unit", 1) => format!("texture {}.png\n", self.value()),
            ("texture_unit", _) => format!("tex_coord_set {number}\n"),
            _ => String::new(),
        }
    }

    /// From the colon on. `parents` has for each level how many blocks there are to inherit from.
    fn block(&mut self, level: usize, parents: [usize; 4]) -> String {
        let count = match parents[level] {
            0 => 0,
            _ if level == 0 => [0, 1, 1, 1, 2][self.below(5)],
            _ => [0, 0, 0, 1][self.below(4)],
        };
        let names: String = (0..count)
            .map(|_| format!(" {}{}", KINDS[level], self.below(parents[level])))
            .collect();
        let mut text = if count > 0 { format!(" :{names}\n{{\n") } else { "\n{\n".into() };
        for _ in 0..self.below(4) {
            text += &self.line(level);
        }
        for _ in 0..if level < 3 { [0, 1, 1, 1, 2, 2][self.below(6)] } else { 0 } {
            let name = self.pick(&["", "", "", "", "", "A", "B", "AB", "0", "1", "*", "A*"]);
            text += &format!("{} {name}{}", KINDS[level + 1], self.block(level + 1, parents));
        }
        text + "}\n"
    }

    fn some_sets(&mut self) -> String {
        let mut text = String::new();
        for _ in 0..self.below(3) {
            let variable = self.below(VARIABLES.len());
            text += &self.set(variable);
        }
        text
    }

    /// A script, and one that it imports.
    fn scripts(&mut self) -> [String; 2] {
        let mut imported = self.some_sets();
        let mut script = format!("import * from \"bases.inc\"\n{}", self.some_sets());
        (0..VARIABLES.len()).for_each(|variable| imported += &self.set(variable));
        let mut parents = [0; 4];
        for level in (1..4).rev() {
            for (number, is_imported) in [(0, true), (1, true), (1, false), (1, false)] {
                let block = format!(
                    "abstract {0} {0}{number}{1}",
                    KINDS[level],
                    self.block(level, parents)
                );
                *(if is_imported { &mut imported } else { &mut script }) += &block;
            }
            parents[level] = 2;
        }
        for number in 0..MATERIALS {
            parents[0] = number;
            script += &format!("material material{number}{}", self.block(0, parents));
        }
        // Parents that stand further down.
        parents[0] = MATERIALS;
        let early = format!("material material{MATERIALS}{}", self.block(0, parents));
        [script.replacen("material material2", &format!("{early}material material2"), 1), imported]
    }
}

fn summary(material: &MeshMaterial) -> Vec<String> {
    let passes = material.passes.iter().map(|pass| {
        let units: Vec<_> =
            pass.units.iter().map(|unit| (unit.texture.names(), unit.uv_set)).collect();
        format!("{} {} {} {units:?}", pass.diffuse.x, pass.ambient.x, pass.emissive.x)
    });
    passes.collect()
}

#[test]
#[ignore = "needs Ogre"]
fn random_scripts_come_to_the_same_passes_as_in_ogre() {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<_> = (0..=MATERIALS).map(|number| format!("material{number}")).collect();
    let all: Vec<_> =
        (0..300).map(|seed| Author { random: Rng::new(seed), values: 0 }.scripts()).collect();
    let jobs = all.iter().enumerate().map(|(seed, [script, imported])| {
        let place = folder.path().join(seed.to_string());
        std::fs::create_dir(&place).unwrap();
        std::fs::write(place.join("a.material"), script).unwrap();
        std::fs::write(place.join("bases.inc"), imported).unwrap();
        json!({ "locations": [place], "materials": names })
    });
    let answers = testkit::run_ogre(jobs);

    let (mut rich, mut differences) = (0, Vec::new());
    for (seed, ([script, imported], answer)) in all.iter().zip(answers).enumerate() {
        let ours = library(
            &["art"],
            &[("art/a.material", script.as_bytes()), ("art/bases.inc", imported.as_bytes())],
        );
        for (number, name) in names.iter().enumerate() {
            // Ogre writes its result as a script without parents or variables.
            let flat =
                answer["materials"][number].as_str().unwrap_or_else(|| panic!("{seed}: {answer}"));
            let theirs =
                summary(&Script::read(flat.as_bytes(), Path::new("a.material")).materials[0]);
            let ours = summary(&ours.material(name, None).unwrap());
            rich += usize::from(theirs.len() > 1);
            if ours != theirs {
                differences.push(format!(
                    "{name} of seed {seed}:\n{ours:#?}\nOgre: {theirs:#?}\n{script}\n{imported}"
                ));
            }
        }
    }
    let shortest = differences.iter().min_by_key(|text| text.len());
    assert!(differences.is_empty(), "{} differ, such as {}", differences.len(), shortest.unwrap());
    assert!(rich > 500, "only {rich} materials had several passes");
}

/// The red of `emissive` in each pass of the material `M`.
fn glows(script: &str) -> Vec<f32> {
    let material =
        library(&["art"], &[("art/a.material", script.as_bytes())]).material("M", None).unwrap();
    material.passes.iter().map(|pass| pass.emissive.x).collect()
}

#[test]
fn blocks_override_by_name_or_else_in_order_and_keep_the_childs_order() {
    let base = "material B { technique { pass X { emissive 1 0 0 } pass { emissive 2 0 0 } } }\n";
    let child =
        |passes: &str| glows(&format!("{base}material M : B {{ technique {{ {passes} }} }}"));
    assert_eq!(child("pass { emissive 3 0 0 }"), [1.0, 3.0]);
    assert_eq!(child("pass 1 { emissive 3 0 0 }"), [1.0, 2.0, 3.0]);
    assert_eq!(child("pass New { emissive 3 0 0 } pass X { }"), [3.0, 1.0, 2.0]);
    assert_eq!(child("pass * { emissive 3 0 0 }"), [3.0, 3.0]);
}

#[test]
fn the_last_parent_and_the_nearest_variable_win() {
    let pass = |value: &str| format!("{{ technique {{ pass {{ {value} }} }} }}\n");
    let twice = format!(
        "abstract material B {}abstract material B {}",
        pass("emissive 1 0 0"),
        pass("emissive 2 0 0")
    );
    assert_eq!(glows(&format!("{twice}material M : B {{ }}")), [2.0]);
    let base = format!("material B {}", pass("set $a \"$b 0 0\"\nemissive $a"));
    assert_eq!(glows(&format!("{base}material M : B {{ set $a \"1 0 0\"\nset $b 2 }}")), [2.0]);
}

#[test]
fn variables_in_a_circle_are_refused() {
    let script = b"set $a \"$b\"\nset $b \"$a\"\nmaterial M { receive_shadows $a }";
    let refusal = library(&["art"], &[("art/a.material", script)]).material("M", None).unwrap_err();
    assert!(
        refusal.code == "asset-circle" && refusal.message.contains("$a -> $b -> $a"),
        "{refusal}"
    );
}
