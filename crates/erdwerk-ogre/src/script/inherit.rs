//! Works a definition's parents and variables into it.

use std::collections::HashMap;

use erdwerk_source::Diagnostic;

use super::lexer;
use super::{Node, Notes};
use crate::codes;

/// Real chains have up to five links; the limit also counts the blocks passed on the way.
const MAX_DEPTH: usize = 64;

/// Several parents at each step would double a definition each time.
const MAX_COPIED_WORDS: usize = 100_000;

/// Where parents are looked up.
pub(crate) trait Definitions {
    /// The outermost block called `name` that `child` can inherit from.
    fn parent(&self, child: &Node, name: &str) -> Option<&Node>;

    /// The `set` lines at the top of the files that `node` sees, the strongest first.
    fn globals(&self, node: &Node) -> Vec<&Node>;

    /// The limit or circle, if any, that makes the script of `node` unusable.
    fn refusal(&self, node: &Node) -> Option<&Diagnostic>;
}

/// A definition with everything it inherits.
pub(crate) struct Resolved {
    pub node: Node,
    pub lacks_parent: bool,
    pub notes: Notes,
}

pub(crate) fn resolve(definition: &Node, definitions: &impl Definitions) -> Resolved {
    let mut expansion = Expansion {
        definitions,
        chain: Vec::new(),
        budget: MAX_COPIED_WORDS,
        lacks_parent: false,
        notes: Notes::default(),
    };
    let mut node = expansion.expand(definition, 0);
    let mut globals = Variables::new();
    for line in definitions.globals(definition).into_iter().rev() {
        globals.extend(variable(line).map(|(name, words)| (name, (u32::MAX, words))));
    }
    expansion.substitute(&mut node, &mut vec![globals]);
    if expansion.budget == 0 {
        let message = format!(
            "with all that it inherits, this is past the limit of {MAX_COPIED_WORDS} words"
        );
        expansion
            .notes
            .refuse(|| definition.problem(&codes::ASSET_TOO_LARGE, message).remedy("inherit less"));
    }
    Resolved { node, lacks_parent: expansion.lacks_parent, notes: expansion.notes }
}

/// By name: the generation of the `set` line, and its words.
type Variables = HashMap<String, (u32, Vec<String>)>;

struct Expansion<'a, D> {
    definitions: &'a D,
    /// The blocks being expanded, to tell a circle.
    chain: Vec<&'a Node>,
    budget: usize,
    lacks_parent: bool,
    notes: Notes,
}

impl<'a, D: Definitions> Expansion<'a, D> {
    /// Takes the cost of copying `words` from the budget, and says whether it was there.
    fn afford(&mut self, words: &[String]) -> bool {
        let cost = 1 + words.iter().map(|word| 1 + word.len() / 64).sum::<usize>();
        self.budget = self.budget.saturating_sub(cost);
        self.budget > 0 && !self.notes.is_refused()
    }

    fn expand(&mut self, node: &'a Node, generation: u32) -> Node {
        let mut copy = Node {
            is_abstract: node.is_abstract,
            generation,
            ..Node::new(&node.keyword, node.args.clone(), &node.file, node.span.clone())
        };
        let Some(children) = &node.block else { return copy };
        self.chain.push(node);
        if let Some(refusal) = self.definitions.refusal(node) {
            self.notes.refuse(|| refusal.clone());
        }
        self.notes.limit(
            self.chain[0],
            self.chain.len(),
            MAX_DEPTH,
            "levels of parents and blocks",
        );
        self.notes.limit(node, node.parents.len(), MAX_DEPTH, "parents");
        let mut own = Vec::new();
        for child in children {
            if !self.afford(&child.args) {
                break;
            }
            own.push(self.expand(child, generation));
        }
        for parent in self.parents(node) {
            if self.afford(&parent.args) {
                let inherited = self.expand(parent, generation + 1).block.unwrap_or_default();
                own = self.overlay(inherited, own);
            }
        }
        self.chain.pop();
        copy.block = Some(own);
        copy
    }

    fn parents(&mut self, node: &'a Node) -> Vec<&'a Node> {
        let definitions = self.definitions;
        // Blanks separate several parents, unless there is one whose name holds them.
        let as_one = (node.parents.len() > 1).then(|| node.parents.join(" "));
        let as_one = as_one.filter(|name| definitions.parent(node, name).is_some());
        let mut parents = Vec::new();
        let names = as_one.as_ref().map_or(node.parents.as_slice(), std::slice::from_ref);
        for name in names {
            if self.notes.is_refused() {
                break;
            }
            let Some(parent) = definitions.parent(node, name) else {
                self.lacks_parent = true;
                self.notes.add(|| {
                    let message = format!("the parent {name:?} is in no script that was found");
                    node.problem(&codes::SCRIPT_MISTAKE, message)
                        .remedy("add the folder with its script to the assets")
                });
                continue;
            };
            match self.chain.iter().position(|&link| std::ptr::eq(link, parent)) {
                Some(start) => self.notes.refuse(|| {
                    let names = self.chain[start..].iter().map(|link| link.name());
                    let circle = codes::circle(names.filter(|name| !name.is_empty()));
                    node.problem(
                        &codes::ASSET_CIRCLE,
                        format!("the parents lead in a circle: {circle}"),
                    )
                    .remedy("remove one of these parents")
                }),
                None => parents.push(parent),
            }
        }
        parents
    }

    /// The contents of a block that inherits. Its own properties come last, and so win. Each of its
    /// blocks overrides the inherited one of the same name, or if it has none, the next one without
    /// a name.
    fn overlay(&mut self, inherited: Vec<Node>, own: Vec<Node>) -> Vec<Node> {
        let mut merged = inherited;
        let mut taken = vec![false; merged.len()];
        for child in own {
            if child.block.is_none() {
                merged.push(child);
                continue;
            }
            self.budget = self.budget.saturating_sub(taken.len() / 8);
            let is_pattern = child.name().contains('*');
            let mut matches =
                if self.budget > 0 { overridden(&child, &merged, &taken) } else { Vec::new() };
            if !is_pattern {
                matches.truncate(1);
                matches.iter().for_each(|&index| taken[index] = true);
            }
            for &index in &matches {
                if is_pattern && !self.afford_copy(&child) {
                    break;
                }
                let base = merged[index].block.take().unwrap_or_default();
                merged[index].block = Some(self.overlay(base, child.children().to_vec()));
            }
            if matches.is_empty() && !is_pattern {
                merged.push(child);
            }
        }
        merged
    }

    fn afford_copy(&mut self, node: &Node) -> bool {
        self.afford(&node.args) && node.children().iter().all(|child| self.afford_copy(child))
    }

    /// Replaces each `$name` by the nearest `set`, where a child's always beats a parent's.
    fn substitute(&mut self, node: &mut Node, scopes: &mut Vec<Variables>) {
        let Some(children) = &mut node.block else { return };
        let sets = children.iter().filter_map(|line| {
            variable(line).map(|(name, words)| (name, (line.generation, words)))
        });
        scopes.push(sets.collect());
        for child in children.iter_mut().filter(|child| child.keyword != "set") {
            self.substitute(child, scopes);
            if child.block.is_some() || !child.args.iter().any(|word| word.starts_with('$')) {
                continue;
            }
            let names_texture = child.keyword.contains("texture");
            for word in std::mem::take(&mut child.args) {
                let nearest = scopes
                    .iter()
                    .rev()
                    .filter_map(|scope| scope.get(&word))
                    .min_by_key(|(generation, _)| *generation);
                match nearest {
                    Some((_, words)) if self.afford(words) => child.args.extend_from_slice(words),
                    None if !word.starts_with('$') => child.args.push(word),
                    // Old games name textures such as `$lightmap`.
                    None if names_texture => child.args.push(word),
                    None => {
                        let message = format!("the variable {word} is never set");
                        self.notes.add(|| {
                            child
                                .problem(&codes::SCRIPT_MISTAKE, message)
                                .remedy(format!("add `set {word} ...`"))
                        });
                        child.keyword.clear();
                    }
                    Some(_) => {}
                }
            }
        }
        scopes.pop();
    }
}

/// The name and words of a `set` line. A quoted value holds several words.
fn variable(line: &Node) -> Option<(String, Vec<String>)> {
    let (name, values) = line.args.split_first().filter(|_| line.keyword == "set")?;
    let words = values
        .iter()
        .flat_map(|value| lexer::tokens(value).map(|word| word.text(value).to_owned()));
    Some((name.clone(), words.collect()))
}

/// The inherited blocks that `child` may override, the best first.
fn overridden(child: &Node, merged: &[Node], taken: &[bool]) -> Vec<usize> {
    // The word after `emitter` or `affector` is a type and no name, so these never override.
    if matches!(child.keyword.as_str(), "emitter" | "affector") {
        return Vec::new();
    }
    let peers = (0..taken.len())
        .filter(|&index| merged[index].block.is_some() && merged[index].keyword == child.keyword);
    let name = child.name();
    if name.contains('*') {
        return peers.filter(|&index| fits(merged[index].name(), name)).collect();
    }
    // A block without a name is also known by its number.
    let called = |(number, index): (usize, usize)| {
        let own = merged[index].name();
        (!taken[index] && (own == name || (own.is_empty() && name.parse() == Ok(number))))
            .then_some(index)
    };
    let mut matches: Vec<usize> = peers.clone().enumerate().filter_map(called).collect();
    if name.is_empty() {
        matches.extend(peers.filter(|&index| !taken[index]));
    }
    matches
}

/// Whether `name` fits a pattern in which `*` stands for anything.
fn fits(name: &str, pattern: &str) -> bool {
    let mut pieces = pattern.split('*');
    let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle
        .and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}
