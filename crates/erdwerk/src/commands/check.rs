//! `erdwerk check`

use crate::output::{Outcome, Status, report, say, say_json};
use crate::shared::Shared;
use erdwerk_project::Project;
use erdwerk_project::check::{
    AppliedFix, DefinitionCounts, Report, check, fix, fix_all, is_fixable,
};
use erdwerk_source::wording::{count, list, plural};
use erdwerk_source::{Diagnostic, Severity};
use serde_json::{Value, json};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  erdwerk check my-game
  erdwerk check MyMod/Material.ocg --materials OpenClonk/Material.ocg --fix";

/// Find what is wrong in materials, scenarios, objects, guns, scenes and meshes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Files, folders or packs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply the remedies that are safe, and print each change
    #[arg(long)]
    fix: bool,
    /// Also apply those that are only suggested, such as removing a field that the type excludes
    #[arg(long)]
    fix_all: bool,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// A material group that the checked ones build on (repeatable) [default: the nearest above]
    #[arg(long, value_name = "PATH")]
    materials: Vec<PathBuf>,
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    shared.require(args.paths.iter().chain(&args.materials))?;
    let lookup = shared.lookup(&args.materials);

    let (fixed, found) = if args.fix || args.fix_all {
        let mut project = Project::open(&args.paths[0])?;
        let fix = if args.fix_all { fix_all } else { fix };
        let outcome = fix(&mut project, &args.paths, &lookup);
        project.save()?;
        outcome
    } else {
        (Vec::new(), check(&shared.vfs, &args.paths, &lookup))
    };

    let is_fixable = |found: &Diagnostic| is_fixable(&shared.vfs, found, &args.paths);
    if shared.json {
        let diagnostics = found.diagnostics.iter().map(|found| to_json(found, is_fixable(found)));
        say_json(&json!({
            "game": found.games.first().map(|game| game.word()),
            "games": found.games.iter().map(|game| game.word()).collect::<Vec<_>>(),
            "counts": found.counts,
            "diagnostics": diagnostics.collect::<Vec<_>>(),
            "fixed": fixed.len(),
            "fixes": fixed.iter().map(fix_to_json).collect::<Vec<_>>(),
        }))?;
    } else {
        report(&found.diagnostics);
        fixed.iter().try_for_each(|fix| say(describe(fix)))?;
        say(summary(&found, &fixed))?;
        match found.diagnostics.iter().filter(|found| is_fixable(found)).count() {
            0 => {}
            fixable => say(format!("`--fix` mends {fixable} of them."))?,
        }
    }
    let denied = if args.deny_warnings { found.count(Severity::Warning) } else { 0 };
    Ok(Status::faulty_if(found.count(Severity::Error) + denied > 0))
}

fn describe(fix: &AppliedFix) -> String {
    let mut text = format!("{}: {}\n", fix.problem.place(), fix.name);
    for (sign, lines) in [('-', &fix.removed), ('+', &fix.added)] {
        text.extend(lines.iter().map(|line| format!("  {sign} {}\n", line.replace('\t', "    "))));
    }
    if fix.changes_game {
        text += &format!("  This changes how the game plays. Before: {}.\n", fix.problem.message);
    }
    text
}

fn fix_to_json(fix: &AppliedFix) -> Value {
    json!({
        "file": fix.problem.file.to_string_lossy(),
        "line": fix.problem.line,
        "code": fix.problem.code,
        "name": fix.name,
        "removed": fix.removed,
        "added": fix.added,
        "changes_game": fix.changes_game,
    })
}

fn to_json(found: &Diagnostic, is_fixable: bool) -> Value {
    json!({
        "severity": found.severity.to_string(),
        "code": found.code,
        "message": found.message,
        "file": found.file.to_string_lossy(),
        "line": found.line,
        "offset": found.offset,
        "remedy": found.remedy,
        "affects": found.affects.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>(),
        "fixable": is_fixable,
    })
}

fn summary(found: &Report, fixed: &[AppliedFix]) -> String {
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    let problems = severities.map(|severity| count(found.count(severity), severity)).join(", ");
    let mut text = if found.counts == DefinitionCounts::default() && found.ogre_files > 0 {
        format!("Checked {}: {problems}.", count(found.ogre_files, "Ogre file"))
    } else {
        format!(
            "Checked {}, {} and {}: {problems}. {}: {}.",
            count(found.counts.materials, "material"),
            count(found.counts.objects, "object"),
            count(found.counts.guns, "gun"),
            plural(found.games.len(), "Game"),
            list(&found.games),
        )
    };
    if !fixed.is_empty() {
        text += &format!(" Fixed {}.", count(fixed.len(), "problem"));
    }
    match fixed.iter().filter(|fix| fix.changes_game).count() {
        0 => text,
        changes => format!("{text} After {changes} of these fixes the game plays differently."),
    }
}
