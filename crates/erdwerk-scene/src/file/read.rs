//! Reads a scene file.

use std::path::{Path, PathBuf};

use erdwerk_landscape::Landscape;
use erdwerk_source::Diagnostic;
use toml_edit::{Document, Value};

use super::fields::{Fields, Kind, Result, integer, number, text};
use super::{MAX_PROBLEMS, steps};
use crate::codes::{BAD_KEY, BAD_VALUE, SYNTAX};
use crate::{Expect, Probe, Problems, Scale, Scene, Start};

/// About 200,000 steps.
const MAX_BYTES: usize = 16 << 20;
const MIN_SIDE: i64 = 100;
const FORMAT: i64 = 1;

impl Scene {
    /// Reads the decoded text of a scene file. Names of materials and objects are checked when
    /// a [`Simulation`](crate::Simulation) starts.
    pub fn parse(file: &Path, text: &str) -> std::result::Result<Self, Problems> {
        // TOML knows no lone carriage return, and an old editor's file should still open.
        let mended = (!text.contains('\n')).then(|| text.replace('\r', "\n"));
        let text = mended.as_deref().unwrap_or(text);
        let document = parse_toml(file, text)?;
        let mut root = Fields::root(file, text, document.as_table());
        check_format(&mut root)?;

        let mut problems = Vec::new();
        let steps = each(&mut root, "step", steps::step, &mut problems);
        let probes = each(&mut root, "probe", probe, &mut problems);
        let expects = each(&mut root, "expect", expect, &mut problems);
        let settings = settings(file, &mut root);
        problems.extend(settings.as_ref().err().cloned());
        problems.sort_by_key(|problem| problem.line);
        Problems::check(problems)?;
        Ok(Self { steps, probes, expects, text: text.into(), ..settings? })
    }
}

fn parse_toml<'a>(file: &Path, text: &'a str) -> Result<Document<&'a str>> {
    if text.len() > MAX_BYTES {
        let message = format!("a scene file may have up to {} MiB", MAX_BYTES >> 20);
        return Err(Diagnostic::new(&SYNTAX, file, message).remedy("repeat steps with `until`"));
    }
    Document::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        // What a word processor puts in looks like a blank or a quote.
        let line = text
            .get(..span.start)
            .and_then(|before| text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next());
        let remedy = match line
            .unwrap_or_default()
            .chars()
            .find(|c| !c.is_ascii() && !c.is_alphanumeric())
        {
            Some(odd) => format!(
                "this line has the character U+{:04X}; use plain blanks and quotes",
                u32::from(odd)
            ),
            None => "write one `key = value` a line, with text in quotes".into(),
        };
        Diagnostic::new(&SYNTAX, file, format!("this is not TOML: {}", error.message()))
            .at(text, span)
            .remedy(remedy)
    })
}

fn check_format(root: &mut Fields) -> Result<()> {
    match root.optional::<i64>("format", integer(1..=i32::MAX.into()))? {
        Some(format) if format > FORMAT => {
            let message = format!("this scene has format {format}; this Erdwerk reads {FORMAT}");
            Err(root.problem(&BAD_VALUE, "format", message).remedy("update Erdwerk"))
        }
        _ => Ok(()),
    }
}

/// Reads every `[[key]]`, going on after a bad one.
fn each<T>(
    root: &mut Fields,
    key: &'static str,
    read: fn(&mut Fields) -> Result<T>,
    problems: &mut Vec<Diagnostic>,
) -> Vec<T> {
    let mut entries = Vec::new();
    for mut table in root.tables(key).map_err(|problem| problems.push(problem)).unwrap_or_default()
    {
        match read(&mut table) {
            Ok(entry) => entries.push(entry),
            Err(_) if problems.len() >= MAX_PROBLEMS => break,
            Err(problem) => problems.push(problem),
        }
    }
    entries
}

/// All but the lists.
fn settings(file: &Path, root: &mut Fields) -> Result<Scene> {
    let mut scene = Scene {
        file: file.to_owned(),
        start: start(file, root)?,
        temperature: root.optional("temperature", steps::weather())?,
        wind: root.optional("wind", steps::weather())?,
        gravity: root.optional("gravity", steps::gravity())?,
        // TOML's integers are signed, so the upper half of the seeds is written as negative.
        seed: root
            .optional("seed", Kind::new("a whole number", Value::as_integer))?
            .map(i64::cast_unsigned),
        pixels_per_metre: root.optional("pixels_per_metre", number(Scale::RANGE))?,
        ..Scene::default()
    };
    if let Some(mut rules) = root.table("rules")? {
        scene.rules = steps::rules(&mut rules)?;
        rules.finish()?;
    }
    root.finish().map(|_| scene)
}

fn start(file: &Path, root: &mut Fields) -> Result<Start> {
    let wanted = format!("`[width, height]` in whole pixels, each at least {MIN_SIDE}");
    let size = root.optional::<[u64; 2]>("size", integer(MIN_SIDE..=i64::MAX).array(&wanted))?;
    let map = root.optional("map", text())?;
    match (size, map, root.optional("zoom", integer(1..=100))?) {
        (None, None, None) => Ok(Start::Flat),
        (Some([width, height]), None, None) => {
            Landscape::check_size(width, height).map_err(|cause| {
                root.problem(&BAD_VALUE, "size", cause.to_string()).remedy("make it smaller")
            })?;
            Ok(Start::Blank { width: width as u32, height: height as u32 })
        }
        (None, Some(map), zoom) => Ok(Start::Map { path: beside(file, &map), zoom }),
        (Some(_), Some(_), _) => Err(root
            .problem(&BAD_KEY, "size", "a scene cannot have both `size` and `map`")
            .remedy("remove `size`: the map and its `zoom` decide it")),
        (_, None, Some(_)) => Err(root
            .problem(&BAD_KEY, "zoom", "`zoom` only goes with `map`")
            .remedy("remove it, or add `map = \"Map.bmp\"`")),
    }
}

fn beside(file: &Path, relative: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
}

fn probe(fields: &mut Fields) -> Result<Probe> {
    Ok(Probe {
        name: fields.required("name", text())?,
        rect: fields.required("rect", steps::rect())?,
        place: fields.finish()?,
    })
}

fn expect(fields: &mut Fields) -> Result<Expect> {
    let part = Kind::new("", |value| {
        value.as_str().map(str::to_owned).or(value.as_integer().map(|index| index.to_string()))
    });
    let path = part.list(r#"a list of keys, such as `["landscape", "Water"]`"#);
    let bound = || Kind::new("a number", |value| plain(value)?.as_f64());
    let any = || Kind::new("a number, a name, `true`, `false` or a list", plain);
    let expect = Expect {
        frame: fields.required("frame", steps::frame())?,
        path: fields.required("path", path.with(|path| !path.is_empty()))?,
        min: fields.optional("min", bound())?,
        max: fields.optional("max", bound())?,
        equals: fields.optional("equals", any())?,
        contains: fields.optional("contains", any())?,
        place: fields.finish()?,
    };
    if expect.min.zip(expect.max).is_some_and(|(min, max)| min > max) {
        return Err(fields
            .problem(&BAD_VALUE, "max", "`max` is below `min`, so nothing can meet both")
            .remedy("swap them"));
    }
    if expect.conditions().is_empty() {
        return Err(fields
            .problem(&BAD_KEY, "path", "this `[[expect]]` expects nothing")
            .remedy("add `min`, `max`, `equals` or `contains`"));
    }
    Ok(expect)
}

/// The value as a sample would hold it.
fn plain(value: &Value) -> Option<serde_json::Value> {
    match value {
        Value::String(text) => Some(text.value().as_str().into()),
        Value::Integer(number) => Some((*number.value()).into()),
        Value::Float(number) => serde_json::Number::from_f64(*number.value()).map(Into::into),
        Value::Boolean(flag) => Some((*flag.value()).into()),
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::InlineTable(entries) => {
            entries.iter().map(|(key, value)| Some((key, plain(value)?))).collect()
        }
        Value::Datetime(_) => None,
    }
}
