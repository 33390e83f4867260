//! Values as text, for `Format` and `Log`.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::fault::Cause;
use crate::memory::{Memory, PROTOTYPE};
use crate::value::{Kind, Type, Value};

/// In bytes. A few nested arrays can spell out a text that no memory holds.
const LONGEST_TEXT: usize = 1 << 20;
/// How far `%v` looks into arrays and property lists.
const DEEPEST: usize = 10;

impl Memory<'_> {
    /// What `Format` makes of these arguments, or else what is wrong with them.
    pub fn format(&self, arguments: &[Value]) -> String {
        format(self, arguments).unwrap_or_else(|cause| format!("`Format` {cause}"))
    }
}

pub(crate) fn format(memory: &Memory, arguments: &[Value]) -> Result<String, Cause> {
    let mut arguments = arguments.iter().copied().chain(std::iter::repeat(Value::NIL));
    let mut argument = move || arguments.next().unwrap_or(Value::NIL);
    let mut rest =
        argument().as_optional(Type::String)?.map_or("", |string| memory.text_at(string));
    let mut out = String::new();
    while let Some((before, field)) = rest.split_once('%') {
        out += before;
        let after = field.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.# ".contains(c));
        let layout = Layout::read(&field[..field.len() - after.len()])?;
        rest = after.get(1..).unwrap_or_default();
        match after.chars().next() {
            Some(letter @ ('d' | 'x' | 'X')) => {
                layout.number(&mut out, letter, argument().number().unwrap_or(0))
            }
            Some('c') => out.extend(char::from_u32(argument().number().unwrap_or(0) as u32)),
            Some('i' | 'v') => describe(&mut out, memory, argument(), DEEPEST)?,
            Some('s') => {
                let text =
                    argument().as_optional(Type::String)?.map_or("(null)", |at| memory.text_at(at));
                layout.pad(
                    &mut out,
                    &text[..text.floor_char_boundary(layout.precision.unwrap_or(usize::MAX))],
                );
            }
            Some('%') => out.push('%'),
            _ => (out, rest) = (out + "%", field),
        }
        check_length(&out)?;
    }
    Ok(out + rest)
}

fn check_length(text: &str) -> Result<(), Cause> {
    if text.len() > LONGEST_TEXT { Err(Cause::OutOfMemory) } else { Ok(()) }
}

/// What stands between `%` and its letter, with the meaning that it has in C.
struct Layout<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
}

impl<'a> Layout<'a> {
    fn read(text: &'a str) -> Result<Self, Cause> {
        let sizes = text.trim_start_matches(['+', '-', '#', ' ', '0']);
        let size = |digits: &str| match digits.parse().unwrap_or(0) {
            size @ ..LONGEST_TEXT => Ok(size),
            _ => Err(Cause::OutOfMemory),
        };
        let (width, precision) = sizes.split_once('.').map_or((sizes, None), |(a, b)| (a, Some(b)));
        let flags = &text[..text.len() - sizes.len()];
        Ok(Self { flags, width: size(width)?, precision: precision.map(size).transpose()? })
    }

    fn number(&self, out: &mut String, letter: char, number: i32) {
        let has = |flag| self.flags.contains(flag);
        let (sign, digits) = match letter {
            'x' => (if has('#') && number != 0 { "0x" } else { "" }, format!("{number:x}")),
            'X' => (if has('#') && number != 0 { "0X" } else { "" }, format!("{number:X}")),
            _ if number < 0 => ("-", number.unsigned_abs().to_string()),
            _ => (
                if has('+') {
                    "+"
                } else if has(' ') {
                    " "
                } else {
                    ""
                },
                number.to_string(),
            ),
        };
        let filled = if has('0') && !has('-') { self.width.saturating_sub(sign.len()) } else { 0 };
        let zeros = "0".repeat(self.precision.unwrap_or(filled).saturating_sub(digits.len()));
        self.pad(out, &[sign, &zeros, &digits].concat());
    }

    fn pad(&self, out: &mut String, text: &str) {
        let blanks = " ".repeat(self.width.saturating_sub(text.len()));
        out.extend(if self.flags.contains('-') { [text, &blanks] } else { [&blanks, text] });
    }
}

/// Writes a value as a script would spell it.
fn describe(out: &mut String, memory: &Memory, value: Value, depth: usize) -> Result<(), Cause> {
    let (brackets, parts): (_, Vec<(Option<&str>, Value)>) = match value.kind {
        Kind::Array => (
            ['[', ']'],
            memory.items_at(value.position()).iter().map(|&item| (None, item)).collect(),
        ),
        Kind::List => {
            let list = value.position();
            let prototype = memory.get(list, PROTOTYPE).filter(|prototype| prototype.is_true());
            let own = memory
                .own_properties(list)
                .iter()
                .map(|(&key, &value)| (Some(memory.text_at(key)), value));
            let prototype = prototype.map(|prototype| (Some("Prototype"), prototype));
            (['{', '}'], prototype.into_iter().chain(own.collect::<BTreeMap<_, _>>()).collect())
        }
        kind => {
            _ = match kind {
                Kind::Int => write!(out, "{}", value.number),
                Kind::Bool => write!(out, "{}", value.is_true()),
                Kind::String | Kind::MadeString => {
                    write!(out, "\"{}\"", memory.text_at(value.position()))
                }
                Kind::Nil | Kind::Missing => write!(out, "nil"),
                _ => write!(out, "func"),
            };
            return check_length(out);
        }
    };
    out.push(brackets[0]);
    if depth == 0 && !parts.is_empty() {
        *out += "...";
    }
    for (at, (key, part)) in parts.into_iter().enumerate().take_while(|_| depth > 0) {
        *out += if at > 0 { ", " } else { "" };
        out.extend(key.into_iter().flat_map(|key| [key, " = "]));
        describe(out, memory, part, depth - 1)?;
    }
    out.push(brackets[1]);
    check_length(out)
}
