//! Changes a particle system's setting in its script, and keeps every other byte.

use erdwerk_model::{Emitter, ParticleSystem};
use erdwerk_source::{Diagnostic, Edit, TextEdit, Vfs};

use super::settings::{Block, ParticleSetting};
use super::{affector, emitter};
use crate::codes;
use crate::script::{Args, Node, Notes, Properties, Tree};

impl ParticleSetting {
    /// The edit that gives this setting of `system` other `numbers`. Fails if the script cannot be
    /// read, or if the system only inherits the emitter or affector.
    pub fn change(
        &self,
        vfs: &Vfs,
        system: &ParticleSystem,
        numbers: &[f32],
    ) -> Result<Edit, Diagnostic> {
        let text = vfs.read_text(&system.file)?;
        let tree = Tree::parse(&system.file, text.clone());
        let own = tree
            .nodes
            .iter()
            .find(|it| it.keyword == "particle_system" && it.name() == system.name);
        let (own, block) =
            own.and_then(|own| Some((own, self.block_in(own)?))).ok_or_else(|| {
                let message =
                    format!("{:?} does not have this part in its own script", system.name);
                Diagnostic::new(&codes::ASSET_NOT_FOUND, &system.file, message)
                    .remedy("tune the system that it inherits from")
            })?;

        let (mut edits, mut changed) = (Vec::new(), system.clone());
        let each = self.numbers.len() / self.keywords.len();
        for (keyword, (new, old)) in
            self.keywords.iter().zip(numbers.chunks(each).zip(self.numbers.chunks(each)))
        {
            if new != old {
                let words: Vec<String> = new.iter().map(|&number| word(keyword, number)).collect();
                edits.push(set_line(block, keyword, &words.join(" ")));
                if let Some(Block::Emitter(number)) = self.block {
                    changed.emitters[number].set(keyword, Args(&words));
                }
            }
        }
        // Past its quota, a system would stop following the rate without a word.
        if alive(&changed) > alive(system).max(system.quota) {
            edits.push(set_line(own, "quota", &alive(&changed).to_string()));
        }
        let name = format!("Set {} of {}", self.label.to_lowercase(), system.name);
        Ok(Edit::new(name).based_on(&system.file, &text).change(&system.file, edits))
    }

    /// A game's own emitters and affectors have no number.
    fn block_in<'a>(&self, system: &'a Node) -> Option<&'a Node> {
        let notes = &mut Notes::default();
        match self.block {
            None => Some(system),
            Some(Block::Emitter(number)) => {
                system.blocks("emitter").filter(|it| emitter::read(it, notes).is_some()).nth(number)
            }
            Some(Block::Affector(number)) => system
                .blocks("affector")
                .filter(|it| affector::read(it, notes).is_some())
                .nth(number),
        }
    }
}

fn word(keyword: &str, number: f32) -> String {
    let per_unit = if keyword == "quota" { 1.0 } else { 1000.0 };
    // Adding zero turns -0 into 0.
    ((number * per_unit).round() / per_unit + 0.0).to_string()
}

/// The most particles that its emitters keep alive.
fn alive(system: &ParticleSystem) -> usize {
    let of_emitter = |Emitter { rate, lifetime, duration, repeat_delay, .. }: &Emitter| {
        let (longest, is_one_burst) =
            (lifetime[0].max(lifetime[1]), duration[1] > 0.0 && repeat_delay[1] == 0.0);
        rate * if is_one_burst { longest.min(duration[1]) } else { longest }
    };
    system.emitters.iter().map(of_emitter).sum::<f32>().ceil() as usize
}

/// Replaces the last line with `keyword` in `block`, or else adds one after its last setting.
fn set_line(block: &Node, keyword: &str, value: &str) -> TextEdit {
    let (text, line) = (&block.file.text, format!("{keyword} {value}"));
    let last = block.properties().rfind(|it| it.keyword == keyword);
    // A later `velocity` would undo a `velocity_min`, and a later `duration_max` a `duration`.
    let stem = keyword.split('_').next().unwrap_or_default();
    let overrides = |other: &Node| {
        other.keyword.starts_with(stem)
            && (keyword.starts_with(&other.keyword) || other.keyword.starts_with(keyword))
    };
    let is_final =
        |own: &&Node| !block.properties().any(|it| it.span.start > own.span.start && overrides(it));
    if let Some(own) = last.filter(is_final) {
        return TextEdit::replace(own.span.clone(), line);
    }
    let indent_of = |node: &Node| {
        let start = text[..node.span.start].rfind('\n').map_or(0, |end| end + 1);
        text[start..].chars().take_while(|it| matches!(it, ' ' | '\t')).collect::<String>()
    };
    let brace =
        || text[block.span.end..].find('{').map_or(block.span.end, |at| block.span.end + at + 1);
    let (after, indent) = match block.properties().next_back() {
        Some(last) => (last.span.end, indent_of(last)),
        None => (brace(), indent_of(block) + "    "),
    };
    // A comment stays with its line.
    let rest = text[after..].lines().next().unwrap_or_default();
    let at = if rest.trim_start().starts_with("//") { after + rest.len() } else { after };
    let is_followed = at == after && !rest.trim().is_empty();
    let newline = text.newline();
    TextEdit::insert(
        at,
        format!("{newline}{indent}{line}{}", if is_followed { newline } else { "" }),
    )
}
