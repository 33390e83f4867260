//! The flags for what a generated map depends on.

use erdwerk_scene::scenario::MapChoices;

#[derive(clap::Args)]
pub(crate) struct ChoiceFlags {
    /// How many players a scenario's map is generated for [default: the scene's, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MapChoices::MOST_PLAYERS)))]
    players: Option<u32>,
    /// A value for a parameter of the scenario, by its ID in ParameterDefs.txt (repeatable)
    #[arg(long = "parameter", value_name = "ID=VALUE", value_parser = parse_parameter)]
    parameters: Vec<(String, i32)>,
}

impl ChoiceFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.players.is_some() || !self.parameters.is_empty()
    }

    pub(crate) fn apply(&self, choices: &mut MapChoices) {
        choices.players = self.players.unwrap_or(choices.players);
        choices.parameters.extend(self.parameters.iter().cloned());
    }
}

fn parse_parameter(text: &str) -> Result<(String, i32), &'static str> {
    let pair =
        text.split_once('=').and_then(|(id, value)| Some((id.trim(), value.trim().parse().ok()?)));
    let pair = pair.map(|(id, value)| (id.trim_start_matches("SCENPAR_").to_owned(), value));
    pair.ok_or("give an ID and a whole number, such as MapSize=3")
}
