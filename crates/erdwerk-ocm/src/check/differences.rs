//! What the format's reference promises, and an engine does not do.

use erdwerk_material::Support;
use erdwerk_source::Diagnostic;
use erdwerk_source::wording::count;

use super::targets::WorkingForm;
use super::{DocumentInSet, SourceFile};
use crate::codes::{DIFFERS, LEGACY_KEY};
use crate::{
    Dialect, Document, Game, Key, Material, MaterialId, MaterialSet, MaterialTable, Origin,
    Reaction, ReactionKind, Rule, RuleSource, Section, Trigger,
};

pub(super) fn check(checked: DocumentInSet) -> impl Iterator<Item = Diagnostic> {
    let document = checked.document;
    let is_ocm = document.material().dialect == Dialect::Ocm;
    let legacy =
        document.entries().filter(move |(_, key, _)| is_ocm && key.extra.origin == Origin::Legacy);
    let legacy = legacy.map(|(section, key, entry)| {
        let problem = document.at(
            &LEGACY_KEY,
            entry.left.clone(),
            format!("{} does nothing in an `.ocm`", key.name),
        );
        problem.remedy("give the texture that look").suggest(document.remove(section, key.name))
    });
    let (set, id) = (checked.set, checked.id);
    let light =
        id.and_then(|id| never_lands(set, id, set.game()).filter(|_| comes_loose(set.table(), id)));
    legacy.chain(light).chain(foreign_objects(checked)).chain(dead_reactions(checked))
}

/// The yields of a `.c4m` that are no ids of LegacyClonk's.
fn foreign_objects(
    DocumentInSet { document, .. }: DocumentInSet,
) -> impl Iterator<Item = Diagnostic> {
    let material = document.material();
    let yields =
        [("Dig2Object", &material.dig_to_object), ("Blast2Object", &material.blast_to_object)];
    yields.into_iter().filter_map(move |(key, name)| {
        let id = material.dialect.object_id(name);
        if material.dialect != Dialect::C4m || name.is_empty() || id.as_ref() == Some(name) {
            return None;
        }
        let cause = format!("LegacyClonk can have no object `{name}`, so nothing is yielded");
        let problem = document.at_value(&DIFFERS, Section::Material, key, cause);
        Some(match id {
            Some(id) => document.offer(problem, &id),
            None => problem.remedy("write an id of four capitals or digits, such as ROCK"),
        })
    })
}

pub(super) fn dead_reactions(checked: DocumentInSet) -> impl Iterator<Item = Diagnostic> {
    let engine = engine_for(checked.set.game(), checked.document);
    checked.document.reactions().filter_map(move |(section, reaction)| {
        named_target(checked, engine, section, reaction)
            .or_else(|| displaces(checked, engine, section, reaction))
    })
}

/// The game, if it is an engine, or else the engine that the file is written for.
fn engine_for(game: Game, document: &Document) -> Game {
    game.rules().dialect.map(|_| game).or(Game::of(document.path())).unwrap_or(game)
}

/// Whether `key` has an effect in `game`.
pub(crate) fn acts_in(key: &Key, game: Game) -> bool {
    game.rules().dialect.is_none_or(|engine| key.extra.support(engine) == Support::Acts)
}

/// One remark for each key that an engine ignores, since nearly every material sets some of them.
pub(crate) fn ignored_keys(documents: &[&Document], game: Game) -> Vec<Diagnostic> {
    let keys = Material::FIELDS.iter().filter(|key| key.extra.origin != Origin::Legacy);
    let remarks = keys.filter_map(|key| {
        let mut users = documents.iter().filter(|document| {
            !acts_in(key, engine_for(game, document))
                && document.material().get(key.name) != Some(key.default_value())
        });
        let first = users.next()?;
        let others = match users.count() {
            0 => String::new(),
            others => format!(", here and in {}", count(others, "other file")),
        };
        let cause = format!("{} ignores {}{others}", engine_for(game, first).title(), key.name);
        Some(first.at(&DIFFERS, first.entry(Section::Material, key.name)?.left.clone(), cause))
    });
    remarks.collect()
}

fn named_target(
    DocumentInSet { document, set, .. }: DocumentInSet,
    engine: Game,
    section: Section,
    reaction: &Reaction,
) -> Option<Diagnostic> {
    let table = set.table();
    let target = table.find(&reaction.target_spec).filter(|_| !engine.rules().named_targets)?;
    let cause = if reaction.inverse_spec {
        let name = &table[target].name;
        format!("{} applies this reaction to everything, {name} included", engine.title())
    } else {
        format!("{} ignores a reaction that is aimed at one material", engine.title())
    };
    let form = WorkingForm::of(set, reaction, target);
    let problem = document.at_value(&DIFFERS, section, "TargetSpec", cause).remedy(form.advice());
    Some(match form.edit(document, section) {
        Ok(edit) => problem.suggest(edit),
        Err(_) => problem,
    })
}

/// A reaction that in an engine also switches off what acts on the events outside its mask.
fn displaces(
    checked: DocumentInSet,
    engine: Game,
    section: Section,
    reaction: &Reaction,
) -> Option<Diagnostic> {
    let (id, Section::Reaction(own)) = (checked.id?, section) else { return None };
    let is_earlier = |rule: &Rule| match rule.source {
        RuleSource::Reaction { material, index } => (material, index) < (id, own),
        _ => true,
    };
    let left_out = Trigger::ALL.into_iter().filter(|&trigger| !reaction.acts_on(trigger));
    let displaced = left_out.filter_map(|trigger| {
        let table = checked.set.reference_table();
        table.pairs(id, reaction).find_map(|(loose, hit)| {
            let rule = table.rule(loose, hit, trigger)?;
            (is_earlier(&rule)
                && rule.action.has_effect_on(trigger)
                && table.can_have(loose, trigger))
            .then_some(((loose, hit), rule, trigger))
        })
    });
    let ((_, hit), rule, trigger) =
        displaced.min_by_key(|&(pair, _, trigger)| (trigger != Trigger::Move, pair))?;

    let effect = match rule.source {
        RuleSource::Landing => {
            format!(
                "a mask without moves lets the pixel fall through {}",
                checked.set.table()[hit?].name
            )
        }
        RuleSource::Reaction { material, index } => {
            let place =
                checked.set.document(material).cite(Section::Reaction(index), "", checked.document);
            format!("this switches off the reaction at {place} on all events")
        }
        _ => "this switches off the default reaction on all events".to_owned(),
    };
    let cause = format!("in {}, {effect}", engine.title());
    let problem = checked.document.at_value(&DIFFERS, section, "ExecMask", cause);
    Some(problem.remedy(wider_mask(reaction, trigger)))
}

/// What to write so that `reaction` leaves no gap on `trigger`.
pub(crate) fn wider_mask(reaction: &Reaction, trigger: Trigger) -> String {
    let (mask, event) = (reaction.exec_mask & 7 | trigger.bit(), trigger as i32);
    let how = match reaction.kind {
        ReactionKind::Script => {
            format!("; its function then gets the event {event} as its ninth parameter")
        }
        _ => ", or aim it at other targets".to_owned(),
    };
    format!("a pair has one reaction there: write `ExecMask={mask}` to let this one act{how}")
}

/// OpenClonk has no default for what is lighter than a liquid. The preview lets it land all the same.
pub(crate) fn never_lands(set: &MaterialSet, id: MaterialId, game: Game) -> Option<Diagnostic> {
    let (table, rules) = (set.table(), game.rules());
    let is_light = (1..Material::LIQUID).contains(&table[id].density);
    let lands_by_default = |hit: MaterialId| {
        let rule = table.rule(id, Some(hit), Trigger::Move);
        table[hit].is_solid() && rule.is_some_and(|rule| rule.source == RuleSource::Landing)
    };
    let is_lost = is_light && rules.dialect.is_some() && !rules.lands_by_density;
    (is_lost && table.ids().any(lands_by_default)).then(|| {
        let cause =
            format!("in {}, loose pixels of this density fall through the ground", game.title());
        let problem = set.document(id).at_value(&DIFFERS, Section::Material, "Density", cause);
        problem.remedy(
            "add a `[Reaction]` with `Type=Insert` and `TargetSpec=SemiSolid` above any others",
        )
    })
}

/// Whether a material has loose pixels without a script or a scene that casts some.
pub(crate) fn comes_loose(table: &MaterialTable, id: MaterialId) -> bool {
    let material = &table[id];
    let is_result = table.iter().any(|(_, other)| {
        let results = other.reactions.iter().map(|reaction| &reaction.convert_mat);
        results.chain([&other.in_mat_convert_to]).any(|result| table.find(result) == Some(id))
    });
    material.dig_free || material.instable || material.blast_to_pxs_ratio > 0 || is_result
}
