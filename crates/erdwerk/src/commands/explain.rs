//! `erdwerk explain`

use crate::output::{Failure, Outcome, Status, say, say_json};
use crate::shared::Shared;
use erdwerk_source::{Code, wording::hint};
use serde_json::{Value, json};

/// Give the long form of a diagnostic's code
#[derive(clap::Args)]
#[command(after_help = "Example:\n  erdwerk explain unknown-material-key")]
pub(crate) struct Args {
    /// The word in brackets after `error`, `warning` or `note` [default: list all codes]
    code: Option<String>,
}

/// Materials and objects may share a code, each with an explanation of its own.
const CODES: &[&[Code]] = &[
    erdwerk_source::CODES,
    erdwerk_script::CODES,
    erdwerk_mapgen::CODES,
    erdwerk_ocm::CODES,
    erdwerk_paint::CODES,
    erdwerk_ogre::CODES,
    erdwerk_import::CODES,
    erdwerk_object::CODES,
    crate::codes::CODES,
    erdwerk_scene::CODES,
    erdwerk_scene::scenario::CODES,
    erdwerk_project::CODES,
    erdwerk_balance::CODES,
    erdwerk_export::CODES,
    erdwerk_render::CODES,
];

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    let mut codes = CODES.concat();
    codes.sort_by_key(|code| code.id);
    codes.dedup();
    let Some(wanted) = args.code else {
        if shared.json {
            say_json(&codes.iter().map(to_json).collect::<Value>())?;
        } else {
            codes.iter().try_for_each(|code| say(format!("{:8}{}", code.severity, code.id)))?;
        }
        return Ok(Status::Fine);
    };

    let found: Vec<_> = codes.iter().filter(|code| code.id.eq_ignore_ascii_case(&wanted)).collect();
    let Some(first) = found.first() else {
        let remedy = hint(&wanted, codes.iter().map(|code| code.id));
        let remedy = remedy.as_deref().unwrap_or("`erdwerk explain` lists them all");
        return Err(Failure::usage(format!("there is no code `{wanted}`; {remedy}")));
    };
    let explanation = found.iter().map(|code| code.explanation).collect::<Vec<_>>().join("\n\n");
    if shared.json {
        let mut entry = to_json(first);
        entry["explanation"] = explanation.into();
        say_json(&entry)?;
    } else {
        say(format!("{}[{}]\n\n{explanation}", first.severity, first.id))?;
    }
    Ok(Status::Fine)
}

fn to_json(code: &Code) -> Value {
    json!({ "code": code.id, "severity": code.severity.to_string(), "explanation": code.explanation })
}
