//! Holds written values against their declarations.

use erdwerk_fields::{Applies, Condition, Field, Interval, Kind, NameKind, Value};
use erdwerk_source::wording::{ask, choose, nearest};

use crate::{KeyPath, parse_value, write_value};

/// A place where what is written does not fit what is declared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// What is wrong, from which a format picks its code.
    pub kind: MismatchKind,
    /// The value at fault. It need not be written.
    pub path: KeyPath,
    /// The cause.
    pub message: String,
    /// What to do, in words.
    pub remedy: Option<String>,
    /// What to do, as a change at `path`.
    pub correction: Option<Correction>,
}

/// The ways in which a file can differ from its declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a format needs a code for each")]
pub enum MismatchKind {
    /// No field has this key.
    UnknownKey,
    /// A required key is left out.
    MissingKey,
    /// The value has the wrong type, or is out of range.
    InvalidValue,
    /// Another value of the table forbids this key.
    Excluded,
    /// Another value of the table switches this key off.
    Ignored,
}

/// A change that would mend a [`Mismatch`].
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::exhaustive_enums, reason = "a format that offers fixes must handle them all")]
pub enum Correction {
    /// Writes this value, which was probably meant.
    Set(Value),
    /// Removes the key.
    Unset,
    /// Writes this key, which was probably meant.
    RenameKey(&'static str),
    /// Writes this key, which differs only in letter case and separators.
    RespellKey(&'static str),
}

impl Mismatch {
    fn new(kind: MismatchKind, path: &KeyPath, message: String) -> Self {
        Self { kind, path: path.clone(), message, remedy: None, correction: None }
    }

    fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    fn correction(self, correction: Correction) -> Self {
        Self { correction: Some(correction), ..self }
    }

    /// The last key of `path` is none of `fields`, those of its `table`.
    pub fn unknown_key<N: NameKind>(fields: &[Field<N>], table: &Value, path: &KeyPath) -> Self {
        let key = path.last();
        let found =
            Self::new(MismatchKind::UnknownKey, path, format!("there is no field `{key}` here"));
        let names = || fields.iter().map(|field| field.name);
        let letters = |name: &str| name.replace(['_', '-', ' '], "").to_lowercase();
        let respelled = names().find(|name| letters(name) == letters(key));
        match respelled.or_else(|| nearest(key, names())) {
            Some(name) if table[name] != Value::None => {
                found.remedy(format!("remove it: `{name}` is already given"))
            }
            Some(name) if respelled.is_some() => {
                found.remedy(format!("write `{name}`")).correction(Correction::RespellKey(name))
            }
            Some(name) => found.remedy(ask(name)).correction(Correction::RenameKey(name)),
            None => found.remedy(format!("remove it, or {}", choose(key, names()))),
        }
    }

    /// The last key of `path` is not allowed, since `condition` does not hold in its `table`.
    pub fn excluded(condition: Condition, table: &Value, path: &KeyPath) -> Self {
        let (key, other) = (path.last(), condition.key());
        let message = format!("there is no `{key}` where `{other}` is {}", table[other]);
        Self::new(MismatchKind::Excluded, path, message)
            .remedy(format!("remove it; it exists only where {condition}"))
            .correction(Correction::Unset)
    }
}

/// What is valid and acts of a `written` file with these fields, and what is wrong with the rest.
///
/// Numbers come in their kind's form, and keywords in their proper letter case.
pub fn accept<N: NameKind>(fields: &'static [Field<N>], written: &Value) -> (Value, Vec<Mismatch>) {
    let mut reader = Reader { top: fields, path: KeyPath::default(), found: Vec::new() };
    (reader.value(Kind::Record(fields), written).unwrap_or_default(), reader.found)
}

/// Like [`accept`], for one value that is to stand at `path`.
pub fn accept_at<N: NameKind>(
    kind: Kind<N>,
    written: &Value,
    path: &KeyPath,
) -> (Option<Value>, Vec<Mismatch>) {
    let mut reader = Reader { top: &[], path: path.clone(), found: Vec::new() };
    (reader.value(kind, written), reader.found)
}

struct Reader<N: NameKind> {
    /// The fields of the file's top level.
    top: &'static [Field<N>],
    path: KeyPath,
    found: Vec<Mismatch>,
}

impl<N: NameKind> Reader<N> {
    fn within<T>(&mut self, key: String, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.0.push(key);
        let result = read(self);
        self.path.0.pop();
        result
    }

    fn value(&mut self, kind: Kind<N>, written: &Value) -> Option<Value> {
        match (kind, written) {
            (Kind::List(item), Value::List(items)) => {
                let read = |(index, value)| {
                    self.within(KeyPath::item_key(index), |reader| reader.value(*item, value))
                };
                // One bad item voids the list, so that positions in it always match the file's.
                items.iter().enumerate().map(read).collect::<Vec<_>>().into_iter().collect()
            }
            (Kind::Map { key: names, value }, Value::Table(entries)) => {
                let read = |(key, entry): &(String, Value)| {
                    self.within(key.clone(), |reader| reader.entry(names, *value, entry, written))
                };
                Some(Value::Table(entries.iter().filter_map(read).collect()))
            }
            (Kind::Record(fields), Value::Table(entries)) => {
                Some(self.record(fields, written, entries))
            }
            _ => kind.accept(written).or_else(|| {
                self.found.push(invalid(kind, written, &self.path));
                None
            }),
        }
    }

    fn entry(
        &mut self,
        names: N,
        kind: Kind<N>,
        entry: &Value,
        map: &Value,
    ) -> Option<(String, Value)> {
        let written = self.path.last();
        let message = match names.form().accept(written) {
            Some(key) if key == written || map[&key] == Value::None => {
                return Some((key, self.value(kind, entry)?));
            }
            Some(key) => format!("`{key}` is already given"),
            None => format!("`{written}` is not {}", Kind::Name(names)),
        };
        self.found.push(Mismatch::new(MismatchKind::InvalidValue, &self.path, message));
        None
    }

    fn record(&mut self, fields: &[Field<N>], table: &Value, entries: &[(String, Value)]) -> Value {
        let declared = Field::expand(fields, table);
        let keys_of = |field: &Field<N>| match field.kind {
            Kind::OneKeyOf(keys) => keys.to_vec(),
            _ => vec![*field],
        };
        let fields: Vec<_> = declared.iter().flat_map(keys_of).collect();
        // Without a valid keyword, nobody can tell which keys belong.
        let is_undecided = |field: &Field<N>| {
            matches!(field.kind, Kind::Variants(_)) && field.variant_in(table).is_none()
        };
        let knows_all_keys = !fields.iter().any(is_undecided);

        let mut accepted = Vec::new();
        for (key, written) in entries {
            self.within(key.clone(), |reader| match Field::find(&fields, key) {
                Some(field) => {
                    let value = reader.field(field, &fields, table, written);
                    accepted.extend(value.map(|value| (key.clone(), value)));
                }
                None if knows_all_keys => reader.unknown_key(&fields, table),
                None => {}
            });
        }
        for field in declared.iter().filter(|field| field.required) {
            let is_given = |key: &Field<N>| entries.iter().any(|(own, _)| own == key.name);
            match keys_of(field).into_iter().filter(is_given).collect::<Vec<_>>()[..] {
                [] => self.found.push(missing(field, &self.path)),
                [first, second, ..] => {
                    let message =
                        format!("`{}` and `{}` exclude each other", first.name, second.name);
                    let found = Mismatch::new(
                        MismatchKind::Excluded,
                        &self.path.join(second.name),
                        message,
                    );
                    self.found.push(found.remedy("remove one of them"));
                }
                [_] => {}
            }
        }
        Value::Table(accepted)
    }

    fn field(
        &mut self,
        field: &Field<N>,
        siblings: &[Field<N>],
        table: &Value,
        written: &Value,
    ) -> Option<Value> {
        let applies = field.applies(siblings, &|key| table[key].clone());
        if let Applies::Excluded(condition) = applies {
            self.found.push(Mismatch::excluded(condition, table, &self.path));
            return None;
        }
        let value = self.value(field.kind, written)?;
        let Applies::Off(condition) = applies else { return Some(value) };
        if !says_nothing(&value) {
            let message = format!("`{}` is ignored unless {condition}", field.name);
            let remedy = format!("change `{}`, or remove `{}`", condition.key(), field.name);
            self.found
                .push(Mismatch::new(MismatchKind::Ignored, &self.path, message).remedy(remedy));
        }
        None
    }

    fn unknown_key(&mut self, fields: &[Field<N>], table: &Value) {
        let mut found = Mismatch::unknown_key(fields, table, &self.path);
        // A line that is added at the end of a file lands in its last section.
        if let [section, _, key] = self.path.keys()
            && found.correction.is_none()
            && Field::find(self.top, key).is_some()
        {
            found = found
                .remedy(format!("it belongs at the top: move it above the first [[{section}]]"));
        }
        self.found.push(found);
    }
}

/// `repair_speed = 0.0` beside `repair_device = false` loses nothing by being ignored.
fn says_nothing(value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty(),
        Value::Table(entries) => entries.is_empty(),
        _ => *value == Value::Flag(false) || value.as_f64() == Some(0.0),
    }
}

fn missing<N: NameKind>(field: &Field<N>, table: &KeyPath) -> Mismatch {
    let (Field { name, kind, .. }, path) = (field, table.join(field.name));
    let (message, remedy) = match kind {
        Kind::OneKeyOf(_) => (format!("{kind} is missing"), "add one of them".to_owned()),
        _ => (format!("`{name}` is missing"), format!("add `{name}`, which must be {kind}")),
    };
    Mismatch::new(MismatchKind::MissingKey, &path, message).remedy(remedy)
}

fn invalid<N: NameKind>(kind: Kind<N>, written: &Value, path: &KeyPath) -> Mismatch {
    let instead = match written {
        Value::None | Value::List(_) | Value::Table(_) => String::new(),
        plain => format!(", not {}", write_value(plain)),
    };
    let message = format!("`{}` must be {kind}{instead}", path.label());
    let found = Mismatch::new(MismatchKind::InvalidValue, path, message);
    let is_huge = |value: &Value| value.as_f64().is_some_and(|n| n.abs() > Interval::LARGEST);
    let intended = match (kind, written) {
        (Kind::Name(_) | Kind::Variants(_), Value::Text(word)) => nearest(word, kind.words())
            .map(Value::from)
            .or_else(|| kind.accept(&Value::Text(word.replace(' ', "")))),
        (Kind::Name(_), Value::Integer(_) | Value::Real(_) | Value::Flag(_)) => {
            kind.accept(&Value::Text(write_value(written)))
        }
        (Kind::List(item), _) => item.accept(written).map(|item| Value::List(vec![item])),
        (_, Value::Text(text)) => parse_value(text).and_then(|value| kind.accept(&value)),
        _ => None,
    };
    match (intended, kind, written) {
        (Some(value), ..) => found
            .remedy(format!("write {}", write_value(&value)))
            .correction(Correction::Set(value)),
        (_, Kind::List(Kind::Record(_)), Value::Table(_)) => found
            .remedy(format!("start each with the line `[[{}]]`, in double brackets", path.last())),
        _ if written.any(&|part| *part == Value::None) => {
            found.remedy("write finite numbers: not nan, inf or a date")
        }
        _ if written.any(&is_huge) => {
            found.remedy(format!("no number may be larger than {}", Interval::LARGEST))
        }
        _ => found,
    }
}
