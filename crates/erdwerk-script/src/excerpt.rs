//! Cuts out of scripts what some functions need, also where that code cannot be compiled here.

use std::collections::{BTreeMap, BTreeSet};

use crate::compile::lexer::{Kind, Lexer};
use crate::compile::outline::{Outline, Storage};

/// `AddEffect("Glow")` calls `FxGlowTimer` and its like.
const EFFECT_CALLS: [&str; 5] = ["Start", "Timer", "Stop", "Effect", "Damage"];

/// A function, a constant or a `static` variable.
struct Declaration<'a> {
    name: &'a str,
    start: usize,
    /// What stands before `start` and after its last token when it stands alone.
    frame: [&'static str; 2],
    is_global: bool,
}

/// Whether `script` declares a function of this name.
pub fn declares_function(script: &str, name: &str) -> bool {
    Outline::of(script).functions.iter().any(|function| script[function.name.clone()] == *name)
}

/// For each script, the text of its declarations that the global `functions` reach, with its
/// `#strict` line. It is empty for a script that has none of them.
pub fn excerpts(scripts: &[&str], functions: &[String]) -> Vec<String> {
    let outlines: Vec<_> = scripts.iter().map(|script| Outline::of(script)).collect();
    let all: Vec<_> =
        scripts.iter().zip(&outlines).map(|(text, own)| declarations(text, own)).collect();
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for (script, declarations) in all.iter().enumerate() {
        for (at, Declaration { name, .. }) in declarations.iter().enumerate() {
            let effect = name
                .strip_prefix("Fx")
                .and_then(|rest| EFFECT_CALLS.iter().find_map(|call| rest.strip_suffix(call)));
            for name in [*name].into_iter().chain(effect) {
                by_name.entry(name).or_default().push((script, at));
            }
        }
    }

    let mut open: Vec<_> = functions.iter().map(|name| (name.as_str(), None)).collect();
    let (mut asked, mut needed) = (BTreeSet::new(), BTreeMap::new());
    while let Some((name, from)) = open.pop() {
        let found = by_name.get(name).filter(|_| asked.insert((name, from)));
        for &(script, at) in found.into_iter().flatten() {
            let declaration = &all[script][at];
            let place = (script, declaration.start);
            if (declaration.is_global || from == Some(script)) && !needed.contains_key(&place) {
                let text =
                    declaration.read(scripts[script], |word| open.push((word, Some(script))));
                needed.insert(place, text);
            }
        }
    }

    let excerpt = |(script, outline): (usize, &Outline)| {
        let parts: String =
            needed.range((script, 0)..(script + 1, 0)).map(|(_, text)| text.as_str()).collect();
        match outline.strict {
            _ if parts.is_empty() => parts,
            0 => parts,
            1 => format!("#strict\n\n{parts}"),
            level => format!("#strict {level}\n\n{parts}"),
        }
    };
    outlines.iter().enumerate().map(excerpt).collect()
}

fn declarations<'a>(text: &'a str, outline: &Outline) -> Vec<Declaration<'a>> {
    let functions = outline.functions.iter().map(|function| Declaration {
        name: &text[function.name.clone()],
        start: function.access.start,
        frame: ["", ""],
        is_global: function.is_global,
    });
    // A definition's own variable cannot move to another script.
    let variables = outline.variables.iter().filter(|variable| variable.storage != Storage::Local);
    let variables = variables.map(|variable| Declaration {
        name: &text[variable.name.clone()],
        start: variable.name.start,
        frame: [
            if variable.storage == Storage::Constant { "static const " } else { "static " },
            ";",
        ],
        is_global: true,
    });
    functions.chain(variables).collect()
}

impl Declaration<'_> {
    /// Its text. `mention` gets its words, and its strings without their quotes.
    fn read<'a>(&self, script: &'a str, mut mention: impl FnMut(&'a str)) -> String {
        let [before, after] = self.frame;
        let is_variable = !after.is_empty();
        let (mut lexer, mut depth, mut end) = (Lexer::new(script, self.start), 0_usize, self.start);
        loop {
            let token = lexer.token();
            match token.text {
                _ if token.kind == Kind::End => break,
                // A broken function does not take in the next global one.
                "global" if end > self.start => break,
                "," | ";" if is_variable && depth == 0 => break,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                word => mention(word.trim_matches('"')),
            }
            end = token.span().end;
            if !is_variable && depth == 0 && token.text == "}" {
                break;
            }
        }
        format!("{before}{}{after}\n\n", &script[self.start..end])
    }
}
