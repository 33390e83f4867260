//! Changes to one document, each touching as few lines as it can.

use erdwerk_source::{Diagnostic, Edit, Severity, TextEdit};

use super::{Document, Section, read_as_engine, read_intended};
use crate::check::{SourceFile, bad_value, too_long, unknown_key};
use crate::codes::UNKNOWN_SECTION;
use crate::ini::lines::{content, indentation, lines, with_gap_above};
use crate::{Key, KeyNames, Kind, Reaction};

/// A key and the text of its new value.
type Setting = (&'static Key, String);

impl Document {
    /// Gives `key` a value, as a file would have it: `60`, `Rough` or `0,0,32,32`.
    ///
    /// One line changes or is added, and a comment on it stays. Fails for an unknown key or
    /// reaction, and for a value of the wrong kind.
    pub fn set(&self, section: Section, key: &str, value: &str) -> Result<Edit, Diagnostic> {
        let setting = self.setting(section, key, value)?;
        Ok(self.change(format!("Set {}", setting.0.name), self.write(section, &[setting])))
    }

    /// Sets several keys at once. `Density` is a key of the material, and `reaction.0.Depth` one
    /// of its first reaction.
    ///
    /// Unlike [`set`](Self::set), it also refuses a name that is empty or too long.
    pub fn set_all(&self, assignments: &[(&str, &str)]) -> Result<Edit, Diagnostic> {
        let mut sections: Vec<(Section, Vec<Setting>)> = Vec::new();
        let mut names = Vec::new();
        for (address, value) in assignments {
            let (section, key) = split_address(address);
            let setting = self.setting(section, key, value)?;
            self.check_name(&setting)?;
            names.push(setting.0.name);
            match sections.iter_mut().find(|(known, _)| *known == section) {
                Some((_, settings)) => {
                    settings.retain(|(key, _)| key.name != setting.0.name);
                    settings.push(setting);
                }
                None => sections.push((section, vec![setting])),
            }
        }
        let edits = sections.iter().flat_map(|(section, settings)| self.write(*section, settings));
        Ok(self.change(format!("Set {}", names.join(", ")), edits.collect()))
    }

    /// Takes out every line that sets `key`, which returns to its default.
    pub fn remove(&self, section: Section, key: &str) -> Edit {
        let key = section.key(key);
        let entries = self.block(section).into_iter().flat_map(|block| &block.entries);
        let own = entries
            .filter(|entry| key.is_some_and(|key| key.spelling_of(self.key_text(entry)).is_some()));
        let edits = own.map(|entry| TextEdit::delete(entry.line.whole())).collect();
        self.change(format!("Remove {}", key.map_or("key", |key| key.name)), edits)
    }

    /// Adds a `[Reaction]` at the end of the file, where it wins over the others.
    pub fn add_reaction(&self, reaction: &Reaction) -> Edit {
        let last = lines(&self.text).last();
        let gap = match &last {
            Some(line) if !line.has_ending() => "\n\n",
            Some(line) if !line.span.is_empty() => "\n",
            _ => "",
        };
        let text = format!("{gap}{}", reaction.to_text()).replace('\n', self.text.newline());
        self.change("Add reaction", vec![TextEdit::insert(last.map_or(0, |line| line.end), text)])
    }

    /// Takes out a `[Reaction]` from its header to its last key, and the blank line above it.
    pub fn remove_reaction(&self, index: usize) -> Edit {
        let extent = self.block(Section::Reaction(index)).and_then(|block| {
            let start = block.header.as_ref()?.line.span.start;
            Some(with_gap_above(&self.text, start)..block.last_line()?.end)
        });
        self.change("Remove reaction", extent.map(TextEdit::delete).into_iter().collect())
    }

    fn check_name(&self, (key, value): &Setting) -> Result<(), Diagnostic> {
        match key.kind {
            Kind::Name(KeyNames::Own) if value.is_empty() => {
                Err(bad_value(&self.path, key, value).0)
            }
            Kind::Name(KeyNames::Own) => too_long(&self.path, key, value).map_or(Ok(()), Err),
            _ => Ok(()),
        }
    }

    /// Keeps the value as it was typed, unless the engine would misread that.
    fn setting(&self, section: Section, name: &str, value: &str) -> Result<Setting, Diagnostic> {
        if let (Section::Reaction(index), None) = (section, self.block(section)) {
            let cause = format!(
                "there is no reaction {index}; this file has {}",
                self.material.reactions.len()
            );
            return Err(Diagnostic::new(&UNKNOWN_SECTION, &self.path, cause)
                .severity(Severity::Error)
                .remedy("count them from 0"));
        }
        let key = section
            .key(name.trim())
            .ok_or_else(|| unknown_key(&self.path, section, name).0.severity(Severity::Error))?;
        let value = value.trim();
        self.text.encoding().encode(value, &self.path)?;
        let is_one_value = content(value, 0..value.len()).len() == value.len()
            && !value.contains(char::is_control);
        let reading =
            read_intended(key, value).filter(|reading| reading.is_complete && is_one_value);
        let intended = reading.ok_or_else(|| bad_value(&self.path, key, value).0)?.value;
        let dialect = self.material.dialect;
        let is_understood = read_as_engine(key, value, dialect) == intended;
        Ok((key, if is_understood { value.to_owned() } else { dialect.write(key, &intended) }))
    }

    /// The text edits that give each key its value.
    fn write(&self, section: Section, settings: &[Setting]) -> Vec<TextEdit> {
        let mut edits = Vec::new();
        let mut new_lines = Vec::new();
        for (key, value) in settings {
            match self.entry(section, key.name) {
                Some(entry) => edits.push(TextEdit::replace(entry.right.clone(), value)),
                None => new_lines.push(format!("{}={value}", self.material.dialect.name_of(key))),
            }
        }
        edits.extend((!new_lines.is_empty()).then(|| self.insert_lines(section, &new_lines)));
        edits
    }

    fn insert_lines(&self, section: Section, new_lines: &[String]) -> TextEdit {
        let newline = self.text.newline();
        let block = self.block(section);
        let last = block.and_then(|block| block.last_line());
        let indentation = last.map_or("", |line| indentation(&self.text, line));
        let text: String =
            new_lines.iter().map(|line| format!("{indentation}{line}{newline}")).collect();
        match (last, block.is_some_and(|block| !block.entries.is_empty())) {
            (None, _) => TextEdit::insert(0, format!("[{}]{newline}{text}", section.header())),
            (Some(line), _) if line.has_ending() => TextEdit::insert(line.end, text),
            // Giving the last line an ending would change that line too.
            (Some(line), true) => TextEdit::insert(line.span.start, text),
            (Some(line), false) => TextEdit::insert(line.end, format!("{newline}{text}")),
        }
    }
}

/// `Density`, `material.Density` or `reaction.0.Depth`; `reactions`, as in the JSON, does too.
fn split_address(address: &str) -> (Section, &str) {
    let Some((section, rest)) = address.split_once('.') else {
        return (Section::Material, address);
    };
    let numbered = rest.split_once('.').and_then(|(index, key)| Some((index.parse().ok()?, key)));
    match (section.to_ascii_lowercase().as_str(), numbered) {
        ("material", _) => (Section::Material, rest),
        ("reaction" | "reactions", Some((index, key))) => (Section::Reaction(index), key),
        _ => (Section::Material, address),
    }
}
