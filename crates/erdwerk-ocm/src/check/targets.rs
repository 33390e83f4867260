//! A class that can stand in for a `TargetSpec` that names one material.

use erdwerk_source::wording::list;
use erdwerk_source::{Diagnostic, Edit};

use crate::{Document, MaterialId, MaterialSet, MaterialTable, Reaction, Section, TARGET_CLASSES};

/// A class of a table, or the rest of one.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    name: &'static str,
    is_rest: bool,
    /// In rising order; `None` is sky.
    members: Vec<Option<MaterialId>>,
}

impl Class {
    /// All that a reaction can be aimed at, the best stand-in for a name first.
    fn all(table: &MaterialTable, reverse: bool) -> Vec<Self> {
        // A material hides the class of its name.
        let names = TARGET_CLASSES.iter().filter(|class| table.find(class).is_none());
        let class = |name, is_rest| {
            let mut aimed = Reaction::new(Default::default(), name);
            aimed.inverse_spec = is_rest;
            // Sky is never the loose one.
            let members = table.targets(&aimed).filter(|member| member.is_some() || !reverse);
            Self { name, is_rest, members: members.collect() }
        };
        let choices =
            [false, true].into_iter().flat_map(|rest| names.clone().map(move |name| (*name, rest)));
        let mut all: Vec<_> = choices.map(|(name, rest)| class(name, rest)).collect();
        // Unless it fits exactly, the rest of a class is harder to understand than a class.
        all.sort_by_key(|Self { name, is_rest, members }| {
            (members.len() > 1, *is_rest || *name == "All", members.len())
        });
        all
    }
}

/// The narrowest class, or the rest of one, that holds a reaction's target.
pub(crate) struct WorkingForm {
    class: &'static str,
    inverse_spec: bool,
    /// The reaction spares its target, and hits everything else.
    spares: bool,
    target: String,
    /// The first few of what else the class holds, and then how many more there are.
    others: Vec<String>,
}

impl WorkingForm {
    pub(crate) fn of(set: &MaterialSet, reaction: &Reaction, target: MaterialId) -> Self {
        const LISTED: usize = 3;
        let table = set.table();
        let classes = set.classes[usize::from(reaction.reverse)]
            .get_or_init(|| Class::all(table, reaction.reverse));
        let class = classes.iter().find(|class| class.members.binary_search(&Some(target)).is_ok());
        let members = class.map_or(&[][..], |class| &class.members);
        let name =
            |member: Option<MaterialId>| member.map_or("sky", |id| &table[id].name).to_owned();
        let others = members.iter().copied().filter(|&member| member != Some(target));
        let more =
            (members.len() > LISTED + 1).then(|| format!("{} more", members.len() - LISTED - 1));
        Self {
            class: class.map_or("All", |class| class.name),
            inverse_spec: class.is_some_and(|class| class.is_rest) != reaction.inverse_spec,
            spares: reaction.inverse_spec,
            target: name(Some(target)),
            others: others.take(LISTED).map(name).chain(more).collect(),
        }
    }

    /// Whether it selects just what the name would.
    pub(crate) fn is_exact(&self) -> bool {
        self.others.is_empty()
    }

    pub(crate) fn advice(&self) -> String {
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
        format!(
            "{form} {target} along with {}. To tell them apart, use `Type=Script` with a function that \
             compares its seventh (loose) or eighth (hit) parameter with `Material(\"{target}\")`",
            list(&self.others)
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
