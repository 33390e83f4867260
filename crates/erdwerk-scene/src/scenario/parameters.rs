//! What players choose before a round: their number, and the parameters of `ParameterDefs.txt`.

use std::collections::BTreeMap;
use std::path::Path;

use erdwerk_source::wording::choose;
use erdwerk_source::{Diagnostic, Vfs};

use super::{Scenario, codes};

/// A choice that a scenario offers. Its scripts know the value as `SCENPAR_` and the `id`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its `ID`.
    pub id: String,
    /// What players see, in English if the scenario has that.
    pub name: String,
    /// Its value unless another is chosen.
    pub default: i32,
    /// The name and value of each option.
    pub options: Vec<(String, i32)>,
}

/// What a generated map depends on besides its seed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapChoices {
    /// How many players start the round.
    pub players: u32,
    /// By `ID`. The others have their defaults.
    pub parameters: BTreeMap<String, i32>,
}

impl MapChoices {
    /// The most players that can be chosen.
    pub const MOST_PLAYERS: u32 = 100;
}

impl Default for MapChoices {
    fn default() -> Self {
        Self { players: 1, parameters: BTreeMap::new() }
    }
}

impl Scenario {
    /// The parameters that it offers.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The same for these players and parameters. Fails for a parameter that it does not have.
    pub fn with_choices(self, choices: &MapChoices) -> Result<Self, Diagnostic> {
        let ids = || self.parameters.iter().map(|parameter| &parameter.id);
        if let Some(unknown) = choices.parameters.keys().find(|&id| ids().all(|own| own != id)) {
            let cause = format!("this scenario has no parameter `{unknown}`");
            return Err(Diagnostic::new(&codes::UNKNOWN_PARAMETER, &self.path, cause)
                .remedy(choose(unknown, ids())));
        }
        Ok(Self { choices: choices.clone(), ..self })
    }
}

pub(super) fn read(vfs: &Vfs, scenario: &Path) -> Result<Vec<Parameter>, Diagnostic> {
    let Some(file) = vfs.find(scenario, "ParameterDefs.txt") else { return Ok(Vec::new()) };
    let table = ["StringTblUS.txt", "StringTbl.txt", "StringTblDE.txt"]
        .into_iter()
        .find_map(|name| vfs.find(scenario, name));
    let table = table.and_then(|file| vfs.read_text(&file).ok());
    let words: BTreeMap<_, _> =
        table.iter().flat_map(|text| lines(text)).filter_map(|line| line.split_once('=')).collect();
    let translated = |name: &str| {
        (*words.get(name.trim_matches('$')).filter(|_| name.starts_with('$')).unwrap_or(&name))
            .to_owned()
    };

    let (mut parameters, mut section) = (Vec::<Parameter>::new(), "");
    let text = vfs.read_text(&file)?;
    for line in lines(&text) {
        let (key, value) =
            line.split_once('=').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
        if let Some((name, _)) = key.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            section = name;
            parameters.extend((section == "ParameterDef").then(Parameter::default));
        }
        let Some(Parameter { id, name, default, options }) = parameters.last_mut() else {
            continue;
        };
        match (section, key, options.last_mut()) {
            ("ParameterDef", "ID", _) => value.clone_into(id),
            ("ParameterDef", "Name", _) => *name = translated(value),
            ("ParameterDef", "Default", _) => *default = number(value),
            ("Option", "Name", Some(option)) => option.0 = translated(value),
            ("Option", "Value", Some(option)) => option.1 = number(value),
            ("Option", ..) if key.starts_with('[') => options.push(Default::default()),
            _ => {}
        }
    }
    parameters.retain(|parameter| !parameter.id.is_empty());
    Ok(parameters)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim)
}

/// The game drops whatever follows the digits.
fn number(text: &str) -> i32 {
    let rest = text.trim_start_matches(['-', '+']).trim_start_matches(|c: char| c.is_ascii_digit());
    text[..text.len() - rest.len()].parse().unwrap_or(0)
}
