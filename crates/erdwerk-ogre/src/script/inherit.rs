//! Works a definition's parents, variables and samplers into it.

use std::sync::Arc;

use erdwerk_source::Diagnostic;

use super::overlay::{Block, Budget, Variables};
use super::{Node, Notes, lexer};
use crate::codes;

/// Real chains have up to five links; the limit also counts the blocks passed on the way.
const MAX_DEPTH: usize = 64;
const MAX_COPIED_WORDS: usize = 100_000;

/// The lines of a texture unit that a `sampler_ref` after them replaces.
pub(crate) const SAMPLING: &[&str] = &[
    "tex_address_mode",
    "tex_border_colour",
    "filtering",
    "max_anisotropy",
    "mipmap_bias",
    "compare_test",
    "compare_func",
    "comp_func",
];

/// Where parents and samplers are looked up.
pub(crate) trait Definitions {
    /// The outermost block called `name` that `child` can inherit from, and a warning if it is
    /// missing or Ogre would not find it.
    fn parent(&self, child: &Node, name: &str) -> Reference<'_>;

    /// The same for the sampler that `line` refers to.
    fn sampler(&self, line: &Node) -> Reference<'_>;

    /// The `set` lines at the top of the files that `node` sees, the strongest first.
    fn globals(&self, node: &Node) -> Vec<&Node>;

    /// The limit or circle, if any, that makes the script of `node` unusable.
    fn refusal(&self, node: &Node) -> Option<&Diagnostic>;
}

pub(crate) type Reference<'a> = (Option<&'a Node>, Option<Diagnostic>);

/// A definition with everything it inherits.
pub(crate) struct Resolved {
    pub node: Node,
    pub lacks_parent: bool,
    pub notes: Notes,
}

pub(crate) fn resolve<'a>(definition: &'a Node, definitions: &'a impl Definitions) -> Resolved {
    let mut expansion = Expansion {
        definitions,
        chain: Vec::new(),
        budget: Budget(MAX_COPIED_WORDS),
        lacks_parent: false,
        notes: Notes::default(),
    };
    let block = expansion.expanded(definition);
    let node = expansion.finish(block);
    if expansion.budget.0 == 0 {
        let message = format!(
            "with all that it inherits, this is past the limit of {MAX_COPIED_WORDS} words"
        );
        expansion
            .notes
            .refuse(|| definition.problem(&codes::ASSET_TOO_LARGE, message).remedy("inherit less"));
    }
    Resolved { node, lacks_parent: expansion.lacks_parent, notes: expansion.notes }
}

struct Expansion<'a, D> {
    definitions: &'a D,
    /// The blocks being expanded, to tell a circle.
    chain: Vec<&'a Node>,
    budget: Budget,
    lacks_parent: bool,
    notes: Notes,
}

impl<'a, D: Definitions> Expansion<'a, D> {
    fn finish(&mut self, block: Block<'a>) -> Node {
        let globals = self.definitions.globals(block.header).into_iter().rev();
        self.flatten(block, &mut vec![globals.map(|line| (line.name(), line)).collect()])
    }

    fn expanded(&mut self, definition: &'a Node) -> Block<'a> {
        if let Some(refusal) = self.definitions.refusal(definition) {
            self.notes.refuse(|| refusal.clone());
        }
        let mut block = Block::new(definition, &mut self.budget);
        self.expand(&mut block, definition, &mut Vec::new());
        block
    }

    /// Works in the parents of `block`, which lies in `definition`, and then those of the blocks inside.
    fn expand(
        &mut self,
        block: &mut Block<'a>,
        definition: &Node,
        around: &mut Vec<Variables<'a>>,
    ) {
        let header = block.header;
        self.chain.push(header);
        self.notes.limit(
            self.chain[0],
            self.chain.len(),
            MAX_DEPTH,
            "levels of parents and blocks",
        );
        self.notes.limit(header, header.parents.len(), MAX_DEPTH, "parents");
        let parents = if std::mem::take(&mut block.awaits_parents) {
            self.parents(header)
        } else {
            Vec::new()
        };
        for parent in parents {
            if self.budget.afford(&parent.args) && !self.notes.is_refused() {
                let parent = self.as_seen_from(definition, parent);
                block.inherit(parent, around, &mut self.budget);
            }
        }
        around.push(std::mem::take(&mut block.variables));
        for inner in block.blocks.iter_mut() {
            self.expand(inner, definition, around);
        }
        block.variables = around.pop().unwrap_or_default();
        block.lines.splice(0..0, std::mem::take(&mut block.inherited));
        self.chain.pop();
    }

    /// Ogre works through a file from the top, so a parent further down has not inherited yet.
    fn as_seen_from(&mut self, child: &Node, parent: &'a Node) -> Block<'a> {
        let whole = self.expanded(parent);
        if !Arc::ptr_eq(&child.file, &parent.file) || parent.span.start < child.span.start {
            return whole;
        }
        let mut written = Block::new(parent, &mut self.budget);
        if written.drop_parents() {
            self.notes.add(|| {
                let message = format!(
                    "the parent {:?} stands further down, so it passes on nothing of its own parents",
                    parent.name()
                );
                child.problem(&codes::SCRIPT_MISTAKE, message).remedy("move the parent above this")
            });
        }
        written
    }

    fn parents(&mut self, node: &'a Node) -> Vec<&'a Node> {
        let definitions = self.definitions;
        // Blanks separate several parents, unless there is one whose name holds them.
        let as_one = (node.parents.len() > 1).then(|| node.parents.join(" "));
        let as_one = as_one.filter(|name| definitions.parent(node, name).0.is_some());
        let mut parents = Vec::new();
        for name in as_one.as_ref().map_or(node.parents.as_slice(), std::slice::from_ref) {
            if self.notes.is_refused() || self.budget.0 == 0 {
                break;
            }
            let (parent, warning) = definitions.parent(node, name);
            warning.into_iter().for_each(|warning| self.notes.add(|| warning));
            let Some(parent) = parent else {
                self.lacks_parent = true;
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

    /// The block with each variable replaced by the nearest `set`, and each sampler by its lines.
    fn flatten(&mut self, block: Block<'a>, scopes: &mut Vec<Variables<'a>>) -> Node {
        scopes.push(block.variables);
        let mut children: Vec<Node> = Vec::new();
        for line in block.lines {
            let mut copy = Node::new(&line.keyword, Vec::new(), &line.file, line.span.clone());
            for word in &line.args {
                self.substitute(word, &mut copy, scopes, &mut Vec::new());
            }
            if copy.keyword != "sampler_ref" || block.header.keyword != "texture_unit" {
                children.push(copy);
            } else if let Some(sampler) = self.sampler(&copy) {
                children.retain(|earlier| !SAMPLING.contains(&earlier.keyword.as_str()));
                children.extend(sampler.block.into_iter().flatten());
            }
        }
        for inner in block.blocks.into_iter().filter(|inner| !inner.header.is_abstract) {
            children.push(self.flatten(inner, scopes));
        }
        scopes.pop();
        let Node { keyword, args, file, span, .. } = block.header;
        Node { block: Some(children), ..Node::new(keyword, args.clone(), file, span.clone()) }
    }

    fn sampler(&mut self, line: &Node) -> Option<Node> {
        if line.lacks_variable || !self.budget.afford(&line.args) {
            return None;
        }
        let (sampler, warning) = self.definitions.sampler(line);
        warning.into_iter().for_each(|warning| self.notes.add(|| warning));
        let mut block = self.expanded(sampler?);
        // A texture unit inside could lead back here.
        block.blocks.clear();
        Some(self.finish(block))
    }

    /// Adds `word` to `line`, or its value if it is a variable. `trail` has the variables whose
    /// values led here.
    fn substitute(
        &mut self,
        word: &str,
        line: &mut Node,
        scopes: &[Variables<'a>],
        trail: &mut Vec<&'a str>,
    ) {
        let nearest = || scopes.iter().rev().find_map(|scope| scope.get(word).copied());
        let Some(set) = word.starts_with('$').then(nearest).flatten() else {
            if !word.starts_with('$') {
                return line.args.push(word.into());
            }
            line.lacks_variable = true;
            return self.notes.add(|| {
                line.problem(&codes::SCRIPT_MISTAKE, format!("the variable {word} is never set"))
                    .remedy(format!("add `set {word} ...`"))
            });
        };
        if trail.contains(&set.name()) {
            return self.notes.refuse(|| {
                let circle = codes::circle(trail.iter().skip_while(|&&step| step != word));
                set.problem(
                    &codes::ASSET_CIRCLE,
                    format!("the variables lead in a circle: {circle}"),
                )
                .remedy("give one of them a plain value")
            });
        }
        if set.args.len() > 2 {
            line.lacks_variable = true;
            self.notes.add(|| {
                set.problem(
                    &codes::SCRIPT_MISTAKE,
                    format!("{word} gets only the first of these words"),
                )
                .remedy("put the whole value in quotes")
            });
        }
        trail.push(set.name());
        self.notes.limit(set, trail.len(), MAX_DEPTH, "levels of variables");
        let value = set.args.get(1).map_or("", String::as_str);
        for token in lexer::tokens(value) {
            if self.budget.afford(&set.args[1..2]) && !self.notes.is_refused() {
                self.substitute(token.text(value), line, scopes, trail);
            }
        }
        trail.pop();
    }
}
