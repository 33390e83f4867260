//! A class that can stand in for a `TargetSpec` that names one material.

use erdwerk_source::wording::list;
use erdwerk_source::{Diagnostic, Edit};

use crate::{Document, MaterialId, MaterialTable, Reaction, Section, TARGET_CLASSES};

/// The narrowest class, or the rest of one, that holds a reaction's target.
pub(crate) struct WorkingForm {
    class: &'static str,
    inverse_spec: bool,
    /// The reaction spares its target, and hits everything else.
    spares: bool,
    target: String,
    /// What else the class holds.
    others: Vec<String>,
}

impl WorkingForm {
    pub(crate) fn of(table: &MaterialTable, reaction: &Reaction, target: MaterialId) -> Self {
        // A material hides the class of its name.
        let classes = TARGET_CLASSES.iter().filter(|class| table.find(class).is_none());
        let choices = [false, true]
            .into_iter()
            .flat_map(|rest| classes.clone().map(move |class| (*class, rest)));
        let members = |(class, rest): (&str, bool)| {
            let mut aimed = Reaction::new(reaction.kind, class);
            aimed.inverse_spec = rest;
            // Sky is never the loose one.
            table.targets(&aimed).filter(|member| member.is_some() || !reaction.reverse)
        };
        let holders =
            choices.filter(|&choice| members(choice).any(|member| member == Some(target)));
        // Unless it fits exactly, the rest of a class is harder to understand than a class.
        let cost = |&(class, rest): &(&str, bool)| {
            let count = members((class, rest)).count();
            (count > 1, rest || class == "All", count)
        };
        let (class, rest) = holders.min_by_key(cost).unwrap_or(("All", false));
        let name =
            |member: Option<MaterialId>| member.map_or("sky", |id| &table[id].name).to_owned();
        Self {
            class,
            inverse_spec: rest != reaction.inverse_spec,
            spares: reaction.inverse_spec,
            target: name(Some(target)),
            others: members((class, rest))
                .filter(|&member| member != Some(target))
                .map(name)
                .collect(),
        }
    }

    /// Whether it selects just what the name would.
    pub(crate) fn is_exact(&self) -> bool {
        self.others.is_empty()
    }

    pub(crate) fn advice(&self) -> String {
        const LISTED: usize = 3;
        let Self { class, target, .. } = self;
        let inverse = match (self.inverse_spec, self.spares) {
            (true, _) => " and `InverseSpec=1`",
            (false, true) => " without `InverseSpec`",
            (false, false) => "",
        };
        let verb = if self.spares { "spares" } else { "hits" };
        let form =
            format!("a class works there: write `TargetSpec={class}`{inverse}, which {verb}");
        if self.is_exact() {
            return format!("{form} just {target}");
        }
        let more = self.others.len().checked_sub(LISTED).filter(|&more| more > 0);
        let others =
            self.others.iter().take(LISTED).cloned().chain(more.map(|more| format!("{more} more")));
        format!(
            "{form} {target} along with {}. To tell them apart, use `Type=Script` with a function that \
             compares its seventh (loose) or eighth (hit) parameter with `Material(\"{target}\")`",
            list(others)
        )
    }

    pub(crate) fn edit(&self, document: &Document, section: Section) -> Result<Edit, Diagnostic> {
        let Section::Reaction(index) = section else { return Ok(Edit::new("")) };
        let (spec, inverse) =
            (format!("reaction.{index}.TargetSpec"), format!("reaction.{index}.InverseSpec"));
        let flag = (self.inverse_spec != self.spares)
            .then_some((inverse.as_str(), if self.inverse_spec { "1" } else { "0" }));
        document.set_all(&[(spec.as_str(), self.class)].into_iter().chain(flag).collect::<Vec<_>>())
    }
}
