//! Cuts out of scripts what some functions need, also where that code cannot be compiled here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::compile::lexer::{Kind, Lexer, Token};

/// A function, or a `static` line with the names that it declares.
struct Declaration<'a> {
    span: Range<usize>,
    names: Vec<&'a str>,
    is_global: bool,
    /// Its words, and its strings without their quotes.
    mentions: Vec<&'a str>,
}

/// Whether `script` declares a function of this name.
pub fn declares_function(script: &str, name: &str) -> bool {
    tokens(script).windows(2).any(|pair| (pair[0].text, pair[1].text) == ("func", name))
}

/// For each script, the text of its declarations that the global `functions` reach, with its
/// `#strict` line. It is empty for a script that has none of them.
pub fn excerpts(scripts: &[&str], functions: &[String]) -> Vec<String> {
    let all: Vec<_> = scripts.iter().map(|script| declarations(script)).collect();
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for (script, declarations) in all.iter().enumerate() {
        for (at, declaration) in declarations.iter().enumerate() {
            for &name in &declaration.names {
                by_name.entry(name).or_default().push((script, at));
                // `AddEffect("Glow")` calls `FxGlowTimer` and its like.
                let effect = name.strip_prefix("Fx").and_then(|rest| {
                    ["Start", "Timer", "Stop", "Effect", "Damage"]
                        .iter()
                        .find_map(|call| rest.strip_suffix(call))
                });
                effect
                    .into_iter()
                    .for_each(|effect| by_name.entry(effect).or_default().push((script, at)));
            }
        }
    }

    let mut open: Vec<_> = functions.iter().map(|name| (name.as_str(), None)).collect();
    let (mut asked, mut needed) = (BTreeSet::new(), BTreeSet::new());
    while let Some((name, from)) = open.pop() {
        let found = by_name.get(name).filter(|_| asked.insert((name, from)));
        for &(script, at) in found.into_iter().flatten() {
            let declaration = &all[script][at];
            if (declaration.is_global || from == Some(script)) && needed.insert((script, at)) {
                open.extend(declaration.mentions.iter().map(|&name| (name, Some(script))));
            }
        }
    }

    let excerpt = |(script, text): (usize, &&str)| {
        let own = needed.range((script, 0)..(script + 1, 0));
        let parts: Vec<_> = own.map(|&(_, at)| &text[all[script][at].span.clone()]).collect();
        let strict = text.lines().find(|line| line.starts_with("#strict") && !parts.is_empty());
        strict.into_iter().chain(parts).map(|part| format!("{part}\n\n")).collect()
    };
    scripts.iter().enumerate().map(excerpt).collect()
}

fn tokens(script: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer::new(script, 0);
    std::iter::from_fn(|| Some(lexer.token()).filter(|token| token.kind != Kind::End)).collect()
}

fn declarations(script: &str) -> Vec<Declaration<'_>> {
    let tokens = tokens(script);
    let (mut found, mut rest) = (Vec::new(), &tokens[..]);
    while let Some(first) = rest.first() {
        let keyword = rest.iter().take(2).position(|token| token.text == "func");
        let keyword = keyword.filter(|&at| at == 0 || first.kind == Kind::Word);
        if keyword.is_none() && !matches!(first.text, "static" | "local") {
            rest = &rest[1..];
            continue;
        }
        let (own, outermost);
        (own, outermost, rest) = split_declaration(rest, if keyword.is_some() { "}" } else { ";" });
        let names = match keyword {
            Some(at) => own.get(at + 1).map(|name| name.text).into_iter().collect(),
            None => {
                let follows = |pair: &&[&str]| {
                    matches!(pair[0], "static" | "const" | ",") && pair[1] != "const"
                };
                outermost.windows(2).filter(follows).map(|pair| pair[1]).collect()
            }
        };
        found.push(Declaration {
            span: first.start..own.last().map_or(first.start, |last| last.span().end),
            names,
            is_global: matches!(first.text, "global" | "static"),
            mentions: own.iter().map(|token| token.text.trim_matches('"')).collect(),
        });
        // A definition's own variable cannot move to another script.
        found.pop_if(|_| first.text == "local");
    }
    found
}

/// The tokens up to an `end` outside all brackets, those of them that are outside too, and the rest.
fn split_declaration<'a, 'b>(
    tokens: &'b [Token<'a>],
    end: &str,
) -> (&'b [Token<'a>], Vec<&'a str>, &'b [Token<'a>]) {
    let (mut depth, mut outermost, mut length) = (0_usize, Vec::new(), 0);
    for token in tokens {
        // A broken function does not hide the next global one.
        if token.text == "global" && length > 0 {
            break;
        }
        length += 1;
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            text if depth == 0 => outermost.push(text),
            _ => {}
        }
        if depth == 0 && token.text == end {
            break;
        }
    }
    (&tokens[..length], outermost, &tokens[length..])
}
