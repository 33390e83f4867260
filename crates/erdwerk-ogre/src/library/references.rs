//! What the lines of one script can see of others: parents, samplers and variables.

use std::collections::HashSet;
use std::path::Path;

use erdwerk_source::{Diagnostic, Severity};

use super::scripts::{Place, Scripts};
use crate::codes;
use crate::script::inherit::{Definitions, Reference};
use crate::script::{Node, Notes};

impl Scripts {
    /// The script numbered `own`, then those that it imports, directly or not. Each comes with the
    /// name that is taken from it, which may be `*`. Of several imports, Ogre prefers the one whose
    /// file comes first in the alphabet.
    fn visible_from(&self, own: usize) -> Vec<(usize, &str)> {
        let (mut visible, mut followed) = (vec![(own, "*")], HashSet::new());
        let mut next = 0;
        while let Some(&(script, _)) = visible.get(next) {
            next += 1;
            if followed.insert(script) {
                let script = &self.scripts[script];
                let mut imports: Vec<_> = script
                    .imports
                    .iter()
                    .map(|it| (&script.tree.nodes[it.line], it.script))
                    .collect();
                imports.sort_by_key(|(line, _)| line.args.last());
                visible.extend(imports.into_iter().map(|(line, script)| (script, line.name())));
            }
        }
        visible
    }

    /// A warning for each `import` in the script at `path` whose file lacks the name that it asks for.
    pub(super) fn missing_targets(&self, path: &Path) -> Vec<Diagnostic> {
        let Some(script) = self.number_of(path).map(|own| &self.scripts[own]) else {
            return Vec::new();
        };
        let mut notes = Notes::default();
        for import in &script.imports {
            let line = &script.tree.nodes[import.line];
            if line.name() != "*" && !self.places(line.name()).any(|place| place.0 == import.script)
            {
                notes.add(|| {
                    let source = self.file((import.script, 0)).path.display();
                    line.problem(
                        &codes::ASSET_NOT_FOUND,
                        format!("{source} does not define {:?}", line.name()),
                    )
                    .severity(Severity::Warning)
                    .remedy("correct the name, or remove the line")
                });
            }
        }
        notes.into_listed()
    }

    /// The blocks with `keyword` that the file of `line` may mean by `name`, the last in a file first.
    fn candidates(&self, line: &Node, keyword: &str, name: &str) -> Vec<Place> {
        let referrer = self.index.referrer(&line.file.path);
        let node = |place| self.definition(place).1;
        let fits = |&place: &Place| {
            node(place).keyword == keyword
                && !std::ptr::eq(node(place), line)
                && referrer.sees(self.file(place))
        };
        let mut places: Vec<Place> = self.places(name).rev().filter(fits).collect();
        places.sort_by_cached_key(|&place| {
            referrer.preference(self.file(place), node(place).name() != name)
        });
        places
    }
}

fn missing(line: &Node, what: &str, name: &str) -> Diagnostic {
    line.problem(
        &codes::ASSET_NOT_FOUND,
        format!("the {what} {name:?} is in no script that was found"),
    )
    .severity(Severity::Warning)
    .remedy("correct the name, or add the folder with its script to the assets")
}

impl Definitions for Scripts {
    /// Sought in the child's file, then in its imports, then anywhere, as Ogre did before it had
    /// imports and OpenClonk does.
    fn parent(&self, child: &Node, name: &str) -> Reference<'_> {
        let Some(own) = self.number_of(&child.file.path) else { return (None, None) };
        let (visible, candidates) =
            (self.visible_from(own), self.candidates(child, &child.keyword, name));
        let step = |place: Place| {
            let node = self.definition(place).1;
            let is_imported = |&(script, taken): &(usize, &str)| {
                script == place.0 && (taken == "*" || taken == name)
            };
            visible
                .iter()
                .position(is_imported)
                .filter(|_| node.name() == name || node.strict_name() == name)
        };
        let Some(place) =
            candidates.into_iter().min_by_key(|&place| step(place).unwrap_or(usize::MAX))
        else {
            // Then that import is the cause.
            let import =
                self.scripts[own].missing_import.map(|problem| self.problems[problem].clone());
            return (None, import.or_else(|| Some(missing(child, "parent", name))));
        };
        let (parent, file) = (self.definition(place).1, self.file(place));
        let is_quoted =
            child.rest_of_line().split_once(':').is_some_and(|(_, parents)| parents.contains('"'));
        let remedy = if self.index.referrer(&child.file.path).is_clonks {
            None
        } else if is_quoted || name.contains(' ') {
            Some("give the parent a name without blanks, and write it without quotes".into())
        } else if parent.strict_name() != name {
            Some(format!("write `{}`", parent.strict_name()))
        } else {
            step(place).is_none().then(|| {
                format!("begin the script with `import {name} from \"{}\"`", file.ogres_name())
            })
        };
        let warning = remedy.map(|remedy: String| {
            let message = format!(
                "Ogre does not find the parent {name:?}, which is in {}",
                file.path.display()
            );
            child.problem(&codes::NAME_FORGIVEN, message).remedy(remedy)
        });
        (Some(parent), warning)
    }

    /// Samplers need no import, but Ogre knows only those that it has met.
    fn sampler(&self, line: &Node) -> Reference<'_> {
        let name = line.name();
        let Some(&place) = self.candidates(line, "sampler", name).first() else {
            return (None, Some(missing(line, "sampler", name)));
        };
        let sampler = self.definition(place).1;
        let comes_later =
            sampler.file.path == line.file.path && sampler.span.start > line.span.start;
        let warning = (comes_later || sampler.name() != name).then(|| {
            line.problem(&codes::NAME_FORGIVEN, format!("Ogre does not find the sampler {name:?}"))
                .remedy("define it above this line, and in the same letter case")
        });
        (Some(sampler), warning)
    }

    fn refusal(&self, node: &Node) -> Option<&Diagnostic> {
        self.refusal_of(&node.file.path)
    }

    /// The first `set` of a name holds, in the order in which the files are read.
    fn globals(&self, node: &Node) -> Vec<&Node> {
        let (mut lines, mut seen) = (Vec::new(), HashSet::new());
        let mut unread: Vec<usize> = self.number_of(&node.file.path).into_iter().collect();
        while let Some(script) = unread.pop() {
            if seen.insert(script) {
                let script = &self.scripts[script];
                lines.extend(script.tree.nodes.iter().filter(|line| line.keyword == "set"));
                unread.extend(script.imports.iter().rev().map(|import| import.script));
            }
        }
        lines
    }
}
