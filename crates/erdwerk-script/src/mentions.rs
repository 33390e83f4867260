//! Finds the names of materials and definitions in scripts, also in code that is never compiled.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::compile::lexer::{Kind, Lexer, Token};

/// Functions whose first argument is a material's name.
const TAKE_MATERIALS: [&str; 3] = ["Material", "CastPXS", "DrawMaterialQuad"];
/// Functions whose first argument is some other name or a text.
const TAKE_OTHER_TEXT: [&str; 5] = ["Sound", "CreateParticle", "Log", "Message", "GetMaterialVal"];

/// A string that is, or may be, a material's name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// The script's position among those that were searched.
    pub script: usize,
    /// The name in that script's text.
    pub span: Range<usize>,
    /// Whether the code surely takes the string for a material.
    pub is_certain: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Usage<'a> {
    Material,
    OtherText,
    /// It is the value of this `static const`.
    Constant(&'a str),
    Unknown,
}

/// The strings in `scripts` that are `name` in any letter case, alone or before `-texture`.
///
/// A `static const` is judged by how all the scripts use it. Sounds and messages are left out.
pub fn material_mentions(scripts: &[&str], name: &str) -> Vec<Mention> {
    let name_in = |string: Token| {
        let (start, rest) = string.text[1..].split_at_checked(name.len())?;
        (start.eq_ignore_ascii_case(name) && (rest == "\"" || rest.starts_with('-')))
            .then(|| string.start + 1..string.start + 1 + name.len())
    };
    let (mut strings, mut words) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (script, text) in scripts.iter().enumerate() {
        for (token, usage) in usages(text) {
            match token.kind {
                Kind::String => strings.extend(name_in(token).map(|span| (script, span, usage))),
                _ => words.entry(token.text).or_default().push(usage),
            }
        }
    }
    let mention = |(script, span, usage)| {
        let uses = match usage {
            Usage::Constant(constant) => uses_of(constant, &words),
            usage => vec![usage],
        };
        let is_certain = uses.iter().all(|usage| *usage == Usage::Material);
        (is_certain || uses.iter().any(|usage| *usage != Usage::OtherText)).then_some(Mention {
            script,
            span,
            is_certain,
        })
    };
    strings.into_iter().filter_map(mention).collect()
}

/// The words of a script that stand after `#include`, or before `->` or `.`, as a definition's id does.
pub fn named_definitions(script: &str) -> impl Iterator<Item = &str> {
    let (mut lexer, mut previous) = (Lexer::new(script, 0), "");
    let tokens = std::iter::from_fn(move || {
        Some(lexer.token_or_directive()).filter(|token| token.kind != Kind::End)
    });
    tokens.filter_map(move |token| {
        let before = std::mem::replace(&mut previous, token.text);
        let included =
            token.text.strip_prefix("#include").map(|rest| Lexer::new(rest, 0).token().text);
        included.or(matches!(token.text, "->" | "->~" | ".").then_some(before))
    })
}

/// How `constant` is used, directly and through other constants.
fn uses_of<'a>(constant: &'a str, words: &BTreeMap<&str, Vec<Usage<'a>>>) -> Vec<Usage<'a>> {
    let (mut constants, mut uses) = (vec![constant], Vec::new());
    let mut next = 0;
    while let Some(constant) = constants.get(next) {
        for &usage in words.get(constant).into_iter().flatten() {
            match usage {
                Usage::Constant(other) if constants.contains(&other) => {}
                Usage::Constant(other) => constants.push(other),
                usage => uses.push(usage),
            }
        }
        next += 1;
    }
    uses
}

/// Each string and each word of a script with its usage, but for the names of new constants.
fn usages(script: &str) -> Vec<(Token<'_>, Usage<'_>)> {
    let mut lexer = Lexer::new(script, 0);
    let tokens: Vec<_> =
        std::iter::from_fn(|| Some(lexer.token()).filter(|token| token.kind != Kind::End))
            .collect();
    let mut found = Vec::new();
    let (mut in_constants, mut open_calls, mut closed_call) = (false, Vec::new(), "");
    for (at, &token) in tokens.iter().enumerate() {
        let text = |offset| at.checked_add_signed(offset).and_then(|at| tokens.get(at));
        let text = |offset| text(offset).map_or("", |token| token.text);
        let is_comparison = |offset| matches!(text(offset), "==" | "!=" | "eq" | "ne");
        let is_whole = matches!(text(1), "," | ")" | ";");
        match token.text {
            "const" => in_constants = true,
            ";" => in_constants = false,
            "(" => open_calls.push(text(-1)),
            ")" => closed_call = open_calls.pop().unwrap_or_default(),
            _ if !matches!(token.kind, Kind::String | Kind::Word) => {}
            _ if in_constants && text(1) == "=" => {}
            _ => found.push((
                token,
                match (text(-2), text(-1)) {
                    (call, "(") if is_whole && TAKE_MATERIALS.contains(&call) => Usage::Material,
                    (call, "(") if TAKE_OTHER_TEXT.contains(&call) => Usage::OtherText,
                    (constant, "=") if in_constants && is_whole => Usage::Constant(constant),
                    (")", _) if is_comparison(-1) && closed_call == "MaterialName" => {
                        Usage::Material
                    }
                    _ if is_comparison(1) && text(2) == "MaterialName" => Usage::Material,
                    _ => Usage::Unknown,
                },
            )),
        }
    }
    found
}
