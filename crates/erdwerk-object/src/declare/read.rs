//! Holds written values against their declarations.

use erdwerk_source::wording::{ask, nearest};
use serde_json::{Map, Value};

use crate::check::{Finding, Repair, codes};
use crate::document::{MOST_ITEMS, format};
use crate::{Applies, Bounds, Field, KeyPath, Kind, Names, NodeRole, Operator, VectorKind};

/// Returns what is valid and acts of `written`, with numbers in their kind's form, and reports the rest.
pub(crate) fn accept(
    kind: Kind,
    written: &Value,
    path: &KeyPath,
    findings: &mut Vec<Finding>,
) -> Option<Value> {
    let count = written.as_array().map(Vec::len).or(written.as_object().map(Map::len)).unwrap_or(0);
    if count > MOST_ITEMS {
        let message = format!("there are {count} items here; the limit is {MOST_ITEMS}");
        findings
            .push(Finding::on_key(&codes::INVALID_VALUE, path, message).remedy("split the object"));
        return None;
    }
    match (kind, written) {
        (Kind::List(item), Value::Array(items)) => {
            // One bad item voids the list, so that positions in it always match the file's.
            let accepted: Vec<_> = items
                .iter()
                .enumerate()
                .map(|(i, value)| accept(*item, value, &path.item(i), findings))
                .collect();
            accepted.into_iter().collect::<Option<_>>().map(Value::Array)
        }
        (Kind::Map { key: names, value }, Value::Object(entries)) => {
            let mut accepted = Map::new();
            for (key, entry) in entries {
                let path = path.join(key);
                if !is_word(names, key) {
                    let message = format!("`{key}` is not {names}");
                    findings.push(Finding::on_key(&codes::INVALID_VALUE, &path, message));
                } else if let Some(entry) = accept(*value, entry, &path, findings) {
                    accepted.insert(key.clone(), entry);
                }
            }
            Some(accepted.into())
        }
        (Kind::Record(fields), Value::Object(entries)) => {
            Some(accept_record(fields, written, entries, path, findings))
        }
        _ => {
            let accepted = accept_plain(kind, written);
            if accepted.is_none() {
                findings.push(invalid(kind, written, path));
            }
            accepted
        }
    }
}

fn accept_record(
    fields: &[Field],
    record: &Value,
    entries: &Map<String, Value>,
    path: &KeyPath,
    findings: &mut Vec<Finding>,
) -> Value {
    let mut accepted = Map::new();
    for (key, written) in entries {
        let path = path.join(key);
        let Some(field) = Field::find(fields, key) else {
            findings.push(unknown_field(fields, entries, &path));
            continue;
        };
        let applies = field.applies(fields, record);
        if applies == Applies::Excluded {
            findings.push(excluded(field, record, &path));
            continue;
        }
        let Some(value) = accept(field.kind, written, &path, findings) else { continue };
        match applies {
            Applies::Off(_) if says_nothing(&value) => {}
            Applies::Off(condition) => {
                let message = format!("`{key}` is ignored unless {condition}");
                let finding = Finding::on_key(&codes::IGNORED_FIELD, &path, message);
                findings.push(
                    finding.remedy(format!("change `{}`, or remove `{key}`", condition.key())),
                );
            }
            _ => drop(accepted.insert(key.clone(), value)),
        }
    }
    for field in fields.iter().filter(|field| field.required && !entries.contains_key(field.name)) {
        let finding = Finding::on_key(
            &codes::MISSING_FIELD,
            &path.join(field.name),
            format!("`{}` is missing", field.name),
        );
        findings
            .push(finding.remedy(format!("add `{}`, which must be {}", field.name, field.kind)));
    }
    accepted.into()
}

/// `repair_speed = 0.0` beside `repair_device = false` loses nothing by being ignored.
fn says_nothing(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
        _ => value == false || value.as_f64() == Some(0.0),
    }
}

fn accept_plain(kind: Kind, written: &Value) -> Option<Value> {
    let whole = |min: i64, max: i64| {
        let number =
            written.as_f64().filter(|n| n.fract() == 0.0 && (min as f64..=max as f64).contains(n));
        number.map(|n| Value::from(n as i64))
    };
    let numbers = |count: usize| {
        let items = written.as_array().filter(|items| items.len() == count)?;
        items
            .iter()
            .map(|item| item.as_f64().filter(|n| n.abs() <= Bounds::LARGEST))
            .collect::<Option<Vec<f64>>>()
    };
    // Smaller factors would not survive being inverted.
    let is_zero = |n: &f64| n.abs() < 1.0 / Bounds::LARGEST;
    match kind {
        Kind::Flag => written.as_bool().map(Value::from),
        Kind::Integer { min, max } => whole(min, max),
        Kind::Index(_) => whole(0, u32::MAX.into()),
        Kind::Real(bounds) => written.as_f64().filter(|n| bounds.contains(*n)).map(Value::from),
        Kind::Vector(VectorKind::Point) => numbers(3).map(Value::from),
        Kind::Vector(VectorKind::Scale) => {
            numbers(3).filter(|v| !v.iter().any(is_zero)).map(Value::from)
        }
        Kind::Vector(VectorKind::Size) => {
            numbers(3).filter(|v| v.iter().all(|n| *n > 0.0)).map(Value::from)
        }
        Kind::Quaternion => numbers(4).filter(|v| !v.iter().all(is_zero)).map(Value::from),
        Kind::Name(names) => written.as_str().filter(|word| is_word(names, word)).map(Value::from),
        Kind::List(_) | Kind::Map { .. } | Kind::Record(_) => None,
    }
}

/// Whether `word` is well-formed. What it refers to is checked later, against the project.
fn is_word(names: Names, word: &str) -> bool {
    match names {
        Names::OneOf(words) => words.contains(&word),
        Names::NodeRole => word.parse::<NodeRole>().is_ok(),
        Names::Operator => word.parse::<Operator>().is_ok(),
        _ => !word.trim().is_empty(),
    }
}

fn invalid(kind: Kind, written: &Value, path: &KeyPath) -> Finding {
    let found = match written {
        Value::Null | Value::Array(_) | Value::Object(_) => String::new(),
        plain => format!(", not {}", format::value(plain)),
    };
    let finding = Finding::on_value(
        &codes::INVALID_VALUE,
        path,
        format!("`{}` must be {kind}{found}", path.label()),
    );
    let is_huge = |value: &Value| value.as_f64().is_some_and(|n| n.abs() > Bounds::LARGEST);
    let any = |test: &dyn Fn(&Value) -> bool| {
        test(written) || written.as_array().is_some_and(|all| all.iter().any(test))
    };
    let meant = match (kind, written) {
        (Kind::Name(Names::OneOf(words)), Value::String(word)) => {
            nearest(word, words.iter().copied()).map(Value::from)
        }
        (Kind::Name(_), Value::String(word)) => {
            accept_plain(kind, &word.to_lowercase().replace(' ', "").into())
        }
        (Kind::Name(_), Value::Number(_) | Value::Bool(_)) => {
            accept_plain(kind, &written.to_string().into())
        }
        (Kind::List(item), _) => accept_plain(*item, written).map(|item| Value::Array(vec![item])),
        (_, Value::String(text)) => {
            format::parse(text).and_then(|value| accept_plain(kind, &value))
        }
        _ => None,
    };
    match meant {
        Some(value) => {
            let remedy = format!("write {}", format::value(&value));
            finding.remedy(remedy).suggest(Repair::Set(path.clone(), value))
        }
        None if any(&Value::is_null) => {
            finding.remedy("write finite numbers: not nan, inf or a date")
        }
        None if any(&is_huge) => {
            finding.remedy(format!("no number may be larger than {}", Bounds::LARGEST))
        }
        None => finding,
    }
}

pub(crate) fn unknown_field(
    fields: &[Field],
    entries: &Map<String, Value>,
    path: &KeyPath,
) -> Finding {
    let key = path.last();
    let finding =
        Finding::on_key(&codes::UNKNOWN_FIELD, path, format!("there is no field `{key}` here"));
    let names = || fields.iter().map(|field| field.name);
    let letters = |name: &str| name.replace(['_', '-', ' '], "").to_lowercase();
    let respelled = names().find(|name| letters(name) == letters(key));
    let rename = |name: &str| Repair::RenameKey(path.clone(), name.into());
    match respelled.or_else(|| nearest(key, names())) {
        Some(name) if entries.contains_key(name) => {
            finding.remedy(format!("remove it: `{name}` is already given"))
        }
        Some(name) if respelled.is_some() => {
            finding.remedy(format!("write `{name}`")).fix(rename(name))
        }
        Some(name) => finding.remedy(ask(name)).suggest(rename(name)),
        None if path.is_in_node() && Field::find(crate::Object::FIELDS, key).is_some() => {
            finding.remedy("it belongs to the configuration: move it above the first [[node]]")
        }
        None => finding.remedy("remove it, or see the reference for the fields"),
    }
}

pub(crate) fn excluded(field: &Field, record: &Value, path: &KeyPath) -> Finding {
    let kind = record["type"].as_str().unwrap_or_default();
    let message = format!("objects of type {kind} have no `{}`", field.name);
    let types: Vec<_> = field.types.iter().map(|kind| kind.name()).collect();
    Finding::on_key(&codes::EXCLUDED_FIELD, path, message)
        .remedy(format!("remove it, or change `type` to {}", types.join(" or ")))
        .suggest(Repair::Unset(path.clone()))
}
