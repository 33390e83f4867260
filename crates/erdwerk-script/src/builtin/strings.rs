//! Functions on strings.

use regex_lite::{Regex, RegexBuilder};

use super::{Call, Table};
use crate::fault::Cause;
use crate::value::{Type, Value};

const IGNORES_CASE: i32 = 1;
const FIRST_ONLY: i32 = 2;

pub(super) const COMMON: Table = &[
    ("Format", |call| {
        let text = crate::format::format(call.memory, call.arguments)?;
        call.make_string(&text)
    }),
    ("GetChar", |call| {
        let (text, index) = (call.text(0)?, call.number(1)?.max(0) as usize);
        let character = text.chars().nth(index).map(|character| character as i32);
        call.spend(index.min(text.len()))?;
        let ends_in_zero = index == 0 || call.facts.rules.script_strict_levels;
        Ok(character.or(ends_in_zero.then_some(0)).map_or(Value::NIL, Value::from))
    }),
    ("Log", |call| {
        Ok(if call.facts.rules.script_log_gives_true { true.into() } else { Value::NIL })
    }),
    ("DebugLog", |call| {
        Ok(if call.facts.rules.script_log_gives_true { true.into() } else { Value::NIL })
    }),
    ("FatalError", |call| {
        let message = call.optional(0, Type::String)?;
        Err(Cause::Fatal(message.unwrap_or_else(|| call.memory.string("").position()) as u32))
    }),
];

pub(super) const MODERN: Table = &[
    ("ParseInt", |call| {
        let text = call.text(0)?;
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let number = crate::compile::wrapped_number(digits, 10);
        let number =
            number.map(|number| if text.starts_with('-') { number.wrapping_neg() } else { number });
        call.spend(text.len())?;
        Ok(number.map_or(Value::NIL, Value::from))
    }),
    ("ReplaceString", |call| {
        let (text, old, new) = (call.text(0)?, call.text(1)?, call.text(2)?);
        if !call.value(0).is_true() || old.is_empty() {
            return Ok(if call.value(0).is_true() { call.value(0) } else { Value::NIL });
        }
        call.spend(text.len() + text.matches(old).count() * new.len())?;
        let replaced = call.text(0)?.replace(call.text(1)?, call.text(2)?);
        call.make_string(&replaced)
    }),
    ("RegexSearch", |call| {
        let Some((text, regex, most)) = search(call, 2)? else { return Ok(Value::NIL) };
        let (mut counted, mut characters) = (0, 0);
        let starts = regex.find_iter(&text).take(most).map(|found| {
            characters +=
                text[std::mem::replace(&mut counted, found.start())..found.start()].chars().count();
            Value::from(characters as i32)
        });
        call.memory.new_array(starts.collect())
    }),
    ("RegexMatch", |call| {
        let Some((text, regex, most)) = search(call, 2)? else { return Ok(Value::NIL) };
        let mut matches = Vec::new();
        for groups in regex.captures_iter(&text).take(most) {
            let groups = groups
                .iter()
                .map(|group| call.make_string(group.map_or("", |group| group.as_str())));
            let groups = groups.collect::<Result<_, _>>()?;
            matches.push(call.memory.new_array(groups)?);
        }
        call.memory.new_array(matches)
    }),
    ("RegexReplace", |call| {
        let Some((text, regex, most)) = search(call, 3)?.filter(|_| call.value(2).is_true()) else {
            return Ok(Value::NIL);
        };
        let template = braced_groups(call.text(2)?);
        let longest = template.len() + template.matches('$').count() * text.len();
        call.spend(regex.find_iter(&text).take(most).count().saturating_mul(longest))?;
        call.make_string(&regex.replacen(&text, most, template))
    }),
];

/// The text, the pattern, and how many matches count. `None` if either of the first is `nil`.
fn search(call: &mut Call, flags: usize) -> Result<Option<(String, Regex, usize)>, Cause> {
    let (text, pattern, flags) = (call.text(0)?.to_owned(), call.text(1)?, call.number(flags)?);
    if !call.value(0).is_true() || !call.value(1).is_true() {
        return Ok(None);
    }
    let regex = RegexBuilder::new(pattern)
        .case_insensitive(flags & IGNORES_CASE != 0)
        .size_limit(1 << 16)
        .build();
    // At worst each match reads the rest of the text.
    call.spend(1000 + (pattern.len() + text.len()).saturating_mul(text.len()))?;
    let most = if flags & FIRST_ONLY == 0 { usize::MAX } else { 1 };
    Ok(Some((text, regex.map_err(|_| Cause::UnreadPattern)?, most)))
}

/// The game's `$1` and `$&` end after one character, and any other `$` is itself.
fn braced_groups(template: &str) -> String {
    let (mut braced, mut characters) = (String::new(), template.chars().peekable());
    while let Some(character) = characters.next() {
        if character != '$' {
            braced.push(character);
            continue;
        }
        match characters.next_if(|&next| matches!(next, '0'..='9' | '&' | '$')) {
            Some('&') => braced += "${0}",
            Some('$') | None => braced += "$$",
            Some(digit) => braced.extend(['$', '{', digit, '}']),
        }
    }
    braced
}
