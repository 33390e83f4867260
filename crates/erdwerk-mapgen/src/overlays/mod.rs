//! `Landscape.txt`: a tree of overlays, each a shape that paints where its parent matches.

mod parser;
mod render;
mod shapes;
mod tokens;
mod tree;

use erdwerk_script::{Session, Source};
use erdwerk_source::{Diagnostic, Severity};

use crate::codes::NO_MAP;
use crate::context::Context;
use crate::grid::Grid;

/// With `algo=script`, an overlay asks the scenario's function of this name plus its own.
pub(crate) const SCRIPT_PREFIX: &str = "ScriptAlgo";

/// The last map of the file, if it has one.
pub(crate) fn generate(
    source: &Source,
    session: &mut Session<Context>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<Grid>, Diagnostic> {
    let context = session.parts().0;
    let size = context.draw_size();
    let (tree, mistake) = parser::parse(source, size, context);
    match (tree.map, mistake) {
        (None, Some(mistake)) => Err(mistake),
        (None, None) => {
            let warning = Diagnostic::new(&NO_MAP, source.path(), "there is no `map` in here");
            warnings.push(warning.remedy("put the overlays into `map Main { … };`"));
            Ok(None)
        }
        (Some(map), mistake) => {
            warnings.extend(mistake.map(|mistake| mistake.severity(Severity::Warning)));
            render::render(&tree.overlays, map, source, session).map(Some)
        }
    }
}
