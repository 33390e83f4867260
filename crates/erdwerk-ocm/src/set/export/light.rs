//! Lets what is lighter than a liquid land in OpenClonk, which has no default for it.

use erdwerk_source::{Diagnostic, Severity, TextEdit};

use super::Export;
use super::materials::Draft;
use super::reactions::outcome;
use crate::check::{SourceFile, comes_loose, never_lands};
use crate::codes::PLAYS_OTHERWISE;
use crate::{MaterialTable, Reaction, ReactionKind, Section, Trigger};

impl Export<'_> {
    /// Puts a reaction for landing above a material's others, unless that would displace one.
    pub(super) fn land_light_materials(&mut self, drafts: &mut [Draft]) -> Result<(), Diagnostic> {
        let preview = self.set.table();
        let light: Vec<_> = preview
            .ids()
            .filter_map(|id| Some((id, never_lands(self.set, id, self.game)?)))
            .collect();
        if light.is_empty() {
            return Ok(());
        }
        let landing = Reaction::new(ReactionKind::Insert, "SemiSolid");
        let mut materials: Vec<_> = drafts.iter().map(|draft| draft.0.material().clone()).collect();
        let (without, _) = MaterialTable::build(self.game, materials.clone(), Vec::new(), &[]);
        light.iter().for_each(|(id, _)| materials[id.index()].reactions.insert(0, landing.clone()));
        let (with, _) = MaterialTable::build(self.game, materials, Vec::new(), &[]);

        for (id, mut problem) in light {
            let is_kept = |hit| {
                Trigger::ALL
                    .iter()
                    .all(|&on| outcome(&with, (id, hit), on) == outcome(&without, (id, hit), on))
            };
            if preview.ids_and_sky().all(is_kept) {
                let document = &drafts[id.index()].0;
                let edit = match document
                    .block(Section::Reaction(0))
                    .and_then(|first| first.header.as_ref())
                {
                    Some(first) => {
                        let text = format!("{}\n", landing.to_text())
                            .replace('\n', document.text().newline());
                        document.change("Land", vec![TextEdit::insert(first.line.span.start, text)])
                    }
                    None => document.add_reaction(&landing),
                };
                drafts[id.index()].apply(&edit)?;
            } else if comes_loose(preview, id) {
                // No preview shows pixels being lost, so there is no way to accept this.
                (problem.code, problem.severity) = (PLAYS_OTHERWISE.id, Severity::Error);
                self.problems.push(problem);
            }
        }
        Ok(())
    }
}
