//! Loads what `erdwerk render` is to draw.

use super::Args;
use crate::output::Failure;
use crate::shared::Shared;
use erdwerk_object::DefinitionKind;
use erdwerk_ogre::{AssetKind, Script};
use erdwerk_render::{Assets, Cast, GunPose, Situation, Subject, team_colour};
use erdwerk_source::{Diagnostic, wording::choose};

/// The subject, and the problems that do not keep it from being drawn.
pub(crate) fn load(args: &Args, shared: &Shared) -> Result<(Subject, Vec<Diagnostic>), Failure> {
    let is_script = matches!(
        AssetKind::of_file(&args.file),
        Some(AssetKind::Material | AssetKind::ParticleSystem)
    );
    if is_script && args.animation.is_some() {
        return Err(Failure::usage("--animation is for meshes and objects"));
    }
    if !is_script && args.name.is_some() {
        return Err(Failure::usage("--name is for .material and .particle files"));
    }
    if DefinitionKind::of(&args.file) == Some(DefinitionKind::Object) {
        return object(args, shared);
    }
    let file = args.file.display();
    if !args.state.is_empty() || args.crew || args.aim.is_some() {
        return Err(Failure::usage(format!(
            "--state, --crew and --aim are for objects, and `{file}` is no .object.toml file; \
             for a mesh, use --animation"
        )));
    }
    let assets = Assets::new(shared.library(&args.file));
    let subject = match AssetKind::of_file(&args.file) {
        Some(AssetKind::Mesh) => mesh(args, &assets)?,
        Some(kind @ (AssetKind::Material | AssetKind::ParticleSystem)) => {
            script(args, shared, &assets, kind)?
        }
        _ => {
            return Err(Failure::usage(format!(
                "cannot draw `{file}`; give a .mesh, .mesh.xml, .gltf, .glb, .obj, .object.toml, .material or \
                 .particle file (`erdwerk simulate --out` draws scenes)"
            )));
        }
    };
    let problems = assets.take_warnings();
    if problems.iter().any(Diagnostic::is_error) {
        return Err(problems.into());
    }
    Ok((subject, problems))
}

fn mesh(args: &Args, assets: &Assets) -> Result<Subject, Failure> {
    let mut part = assets.part(&args.file)?;
    part.team_colour = team_colour(args.team);
    if let Some(name) = &args.animation {
        require(
            args,
            "animation",
            name,
            part.model().animations().into_iter().map(|(name, _)| name),
        )?;
    }
    Ok(Subject::mesh(part, args.animation.as_deref()))
}

fn script(
    args: &Args,
    shared: &Shared,
    assets: &Assets,
    kind: AssetKind,
) -> Result<Subject, Failure> {
    let script = Script::read(&shared.vfs.read(&args.file)?, &args.file);
    let (what, names): (_, Vec<_>) = match kind {
        AssetKind::Material => {
            ("material", script.materials.iter().map(|it| it.name.as_str()).collect())
        }
        _ => {
            ("particle system", script.particle_systems.iter().map(|it| it.name.as_str()).collect())
        }
    };
    let is_listed = args.name.as_deref().is_some_and(|name| names.contains(&name));
    if !is_listed && script.problems.iter().any(Diagnostic::is_error) {
        return Err(script.problems.clone().into());
    }
    let Some(name) = args.name.as_deref().or(names.first().copied()) else {
        return Err(Failure::usage(format!("`{}` defines no {what}", args.file.display())));
    };
    require(args, what, name, names.iter().copied())?;
    Ok(match kind {
        AssetKind::Material => Subject::material(assets.look(name, Some(&args.file))?),
        _ => Subject::particles(assets.effect(name, Some(&args.file))?),
    })
}

fn object(args: &Args, shared: &Shared) -> Result<(Subject, Vec<Diagnostic>), Failure> {
    let catalogue = shared.catalogue(&args.file);
    let assembly = catalogue.assembly_of(&args.file)?;
    for state in args.state.iter().filter(|state| *state != "idle") {
        require(args, "state", state, assembly.object.anim_states.iter().map(String::as_str))?;
    }
    if let Some(name) = &args.animation {
        let animations = assembly.models.iter().flatten().flat_map(|model| model.animations());
        require(args, "animation", name, animations.map(|(name, _)| name))?;
    }

    let cast = Cast::new(&catalogue);
    let mut situation = Situation::default();
    situation.states.clone_from(&args.state);
    situation.animation.clone_from(&args.animation);
    situation.team_colour = team_colour(args.team);
    if let Some([yaw, pitch]) = args.aim {
        situation.guns = vec![GunPose::aimed(yaw, pitch); assembly.object.num_guns as usize];
    }
    if args.crew {
        situation.fill_crew(&assembly.object);
    }
    let subject = Subject::object(&cast, &assembly.id, situation);
    // The crew's art is loaded, and its problems are found, when the crew is first shown.
    subject.iter().for_each(|subject| drop(subject.clone().stage_at(0.0)));
    let mut problems = catalogue.check_file(&args.file);
    let art = cast.assets().take_warnings();
    let lacks_art = art.iter().any(Diagnostic::is_error)
        || problems.iter().any(|problem| problem.code == "unusable-asset");
    for problem in art {
        if !problems.contains(&problem) {
            problems.push(problem);
        }
    }
    match subject.filter(|_| !lacks_art) {
        Some(subject) => Ok((subject, problems)),
        None => Err(problems.into()),
    }
}

/// Fails unless `name` is one of the file's `known` ones.
fn require<'a>(
    args: &Args,
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> Result<(), Failure> {
    let mut known: Vec<_> = known.collect();
    if known.contains(&name) {
        return Ok(());
    }
    known.sort_unstable();
    known.dedup();
    let help = choose(name, known);
    Err(Failure::usage(format!("`{}` has no {what} `{name}`; {help}", args.file.display())))
}
