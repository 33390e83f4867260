//! Script functions that do not exist.

use erdwerk_source::wording::nearest;
use erdwerk_source::{Code, Diagnostic, Severity};

use super::SourceFile;
use crate::{MaterialSet, ReactionKind, Section};

pub(crate) const MISSING_FUNCTION: Code = Code::error(
    "missing-function",
    "No script declares the function that a Script reaction names, so the reaction does nothing. \
     Functions are sought in a scenario's `Script.c`, in the `System` groups of the scenario and its \
     folders, and in `*.c` files beside the materials. Letter case matters. For a folder's materials this \
     is a warning, since each of its scenarios may bring the function.",
);

pub(crate) fn missing_functions(set: &MaterialSet) -> Vec<Diagnostic> {
    let declared = set.program().declared();
    let mut problems = Vec::new();
    for document in set.table().ids().map(|id| set.document(id)) {
        for (index, reaction) in document.material().reactions.iter().enumerate() {
            let (section, name) = (Section::Reaction(index), &reaction.script_func);
            if reaction.kind != ReactionKind::Script
                || name.is_empty()
                || declared.binary_search(name).is_ok()
            {
                continue;
            }
            let problem = document.at_value(
                &MISSING_FUNCTION,
                section,
                "ScriptFunc",
                format!("no script declares `{name}`"),
            );
            let problem =
                if set.stack.is_shared { problem.severity(Severity::Warning) } else { problem };
            problems.push(match nearest(name, declared) {
                Some(intended) => document.offer(problem, intended),
                None => problem.remedy(format!(
                    "write `global func {name}(x, y)` in a `.c` file beside this one"
                )),
            });
        }
    }
    problems
}
