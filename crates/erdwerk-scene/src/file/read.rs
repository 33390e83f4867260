//! Reads a scene file, and checks what concerns several of its keys at once.

use std::path::Path;

use erdwerk_fields::{FieldValue, Value};
use erdwerk_landscape::Landscape;
use erdwerk_source::{Code, Diagnostic};
use erdwerk_toml::{Item, Mismatch, MismatchKind, Notation, accept, parse};

use super::{FORMAT, MAX_PROBLEMS, SceneFile};
use crate::codes::{BAD_KEY, BAD_VALUE, SYNTAX};
use crate::scene::Place;
use crate::{Problems, Scene, Start};

/// About 200,000 steps.
const MAX_BYTES: usize = 16 << 20;

/// Where it lies, and its code, key, cause and remedy.
type Conflict<'a> = (&'a Place, &'static Code, &'static str, String, &'static str);

impl Scene {
    /// Reads the decoded text of a scene file. Names of materials and objects are checked when
    /// a [`Simulation`](crate::Simulation) starts.
    pub fn parse(file: &Path, text: &str) -> Result<Self, Problems> {
        let (root, mut keys) = read_keys(file, text)?;
        let places =
            |key| root.find(&[String::from(key)]).into_iter().flat_map(Item::items).map(place);
        for (step, place) in keys.steps.iter_mut().zip(places("step")) {
            step.until = if place.has("until") { step.until } else { step.frame };
            step.place = place;
        }
        keys.probes.iter_mut().zip(places("probe")).for_each(|(probe, at)| probe.place = at);
        keys.expects.iter_mut().zip(places("expect")).for_each(|(expect, at)| expect.place = at);

        let mut scene = Self { file: file.to_owned(), text: text.into(), ..Self::default() };
        let top = place(&root);
        let problems = conflicts(&keys, &top).take(MAX_PROBLEMS);
        let problems = problems.map(|(place, code, key, cause, remedy)| {
            scene.problem(code, place, key, cause).remedy(remedy)
        });
        Problems::check(problems.collect())?;
        let folder = file.parent().unwrap_or(Path::new(""));
        scene.start = match (keys.size, keys.map) {
            (Some([width, height]), _) => Start::Blank { width, height },
            (_, Some(map)) => {
                Start::Map { path: folder.join(map.replace('\\', "/")), zoom: keys.zoom }
            }
            _ => Start::Flat,
        };
        (scene.choices.players, scene.choices.parameters) =
            (keys.players.unwrap_or(1), keys.parameters);
        let SceneFile { game, temperature, wind, gravity, seed, pixels_per_metre, rules, .. } =
            keys;
        let (steps, probes, expects) = (keys.steps, keys.probes, keys.expects);
        Ok(Self {
            game,
            temperature,
            wind,
            gravity,
            seed,
            pixels_per_metre,
            rules,
            steps,
            probes,
            expects,
            ..scene
        })
    }
}

fn read_keys(file: &Path, text: &str) -> Result<(Item, SceneFile), Problems> {
    let problem = |code, message: String| Diagnostic::new(code, file, message);
    if text.len() > MAX_BYTES {
        let message = format!("a scene file may have up to {} MiB", MAX_BYTES >> 20);
        return Err(problem(&SYNTAX, message).remedy("repeat steps with `until`").into());
    }
    let mut root = parse(file, text, &SYNTAX)?;
    root.stray_bytes(file, text).map_or(Ok(()), Err)?;
    if let Some(item) = root.find(&["format".into()])
        && let Some(format) = item.value().as_i64().filter(|&format| format > FORMAT)
    {
        let message = format!("this scene has format {format}; this Erdwerk reads {FORMAT}");
        let problem = problem(&BAD_VALUE, message).at(text, item.span.clone());
        return Err(problem.remedy("update Erdwerk").into());
    }
    spell_positions(&mut root);

    let (accepted, mut mismatches) = accept(SceneFile::FIELDS, &root.value());
    // A misspelt key is also a missing one, and one message is enough.
    mismatches.dedup_by(|next, first| {
        (first.kind, next.kind) == (MismatchKind::UnknownKey, MismatchKind::MissingKey)
            && first.correction.is_some()
            && first.path.parent() == next.path.parent()
    });
    let report = |mismatch: Mismatch| {
        let code = if mismatch.kind == MismatchKind::InvalidValue { &BAD_VALUE } else { &BAD_KEY };
        root.diagnostic(file, text, code, mismatch)
    };
    let mut problems: Vec<_> = mismatches.into_iter().take(MAX_PROBLEMS).map(report).collect();
    problems.sort_by_key(|problem| problem.line);
    Problems::check(problems)?;
    let keys = SceneFile::from_value(&accepted).expect("each kind fits the type of its field");
    Ok((root, keys))
}

/// In the path of an expectation, a position in a list is a key like any other.
fn spell_positions(root: &mut Item) {
    fn inside<'a>(item: &'a mut Item, key: &'a str) -> impl Iterator<Item = &'a mut Item> {
        let found = item.children.iter_mut().filter(move |(own, _)| own == key);
        found.flat_map(|(_, list)| &mut list.children).map(|(_, item)| item)
    }
    for part in inside(root, "expect").flat_map(|expect| inside(expect, "path")) {
        part.notation = Notation::Plain(Value::Text(part.value().to_string()));
    }
}

fn place(table: &Item) -> Place {
    let span = |item: &Item| if item.is_one_piece() { &item.span } else { &item.key }.clone();
    Place(table.children.iter().map(|(key, item)| (key.clone(), span(item))).collect())
}

fn conflicts<'a>(keys: &'a SceneFile, top: &'a Place) -> impl Iterator<Item = Conflict<'a>> {
    let start = match (keys.size, &keys.map, keys.zoom) {
        (Some(_), Some(_), _) => {
            let cause = "a scene cannot have both `size` and `map`".into();
            Some((top, &BAD_KEY, "size", cause, "remove `size`: the map and its `zoom` decide it"))
        }
        (_, None, Some(_)) => {
            let cause = "`zoom` only goes with `map`".into();
            Some((top, &BAD_KEY, "zoom", cause, "remove it, or add `map = \"Map.bmp\"`"))
        }
        (_, None, _) if keys.players.is_some() || !keys.parameters.is_empty() => {
            let key = if keys.players.is_some() { "players" } else { "parameters" };
            Some((
                top,
                &BAD_KEY,
                key,
                format!("`{key}` only goes with `map`"),
                "remove it, or name a scenario as `map`",
            ))
        }
        (Some([width, height]), ..) => Landscape::check_size(width.into(), height.into())
            .err()
            .map(|cause| (top, &BAD_VALUE, "size", cause.to_string(), "make it smaller")),
        _ => None,
    };
    let steps = keys.steps.iter().filter(|step| step.until < step.frame).map(|step| {
        let cause = format!("`until` lies before the step's frame, {}", step.frame);
        (&step.place, &BAD_VALUE, "until", cause, "give the last frame, not the number of frames")
    });
    let expects = keys.expects.iter().filter_map(|expect| {
        let (code, key, cause, remedy) = if expect.path.is_empty() {
            (
                &BAD_VALUE,
                "path",
                "`path` is empty",
                r#"write keys, such as `["landscape", "Water"]`"#,
            )
        } else if expect.min.zip(expect.max).is_some_and(|(min, max)| min > max) {
            (&BAD_VALUE, "max", "`max` is below `min`, so nothing can meet both", "swap them")
        } else if expect.conditions().is_empty() {
            let remedy = "add `min`, `max`, `equals` or `contains`";
            (&BAD_KEY, "path", "this `[[expect]]` expects nothing", remedy)
        } else {
            return None;
        };
        Some((&expect.place, code, key, cause.into(), remedy))
    });
    start.into_iter().chain(steps).chain(expects)
}
