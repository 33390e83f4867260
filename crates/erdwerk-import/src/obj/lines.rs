//! The lines of an OBJ or MTL file in the one form that `tobj` reads, and its errors by line.

use std::io::Cursor;
use std::path::Path;

use erdwerk_source::Diagnostic;

use crate::codes::UNREADABLE_MODEL;

/// What the three indices of a face's corner count.
const LISTS: [(&str, &str); 3] =
    [("v ", "vertex"), ("vt ", "texture coordinate"), ("vn ", "normal")];

pub(super) struct Lines<'a> {
    path: &'a Path,
    original: &'a str,
    /// It has as many lines as the original.
    tidied: String,
}

impl<'a> Lines<'a> {
    /// Joins continued lines, drops comments and spare blanks, and fills in numbers that may be left out.
    pub(super) fn tidy(path: &'a Path, original: &'a str) -> Self {
        let (mut tidied, mut statement) = (String::with_capacity(original.len()), String::new());
        for line in original.trim_start_matches('\u{feff}').lines() {
            if let Some(start) = line.strip_suffix('\\').filter(|_| !line.starts_with('#')) {
                statement.extend([start, " "]);
            } else {
                statement += line;
                tidied += &tidy_statement(&statement);
                statement.clear();
            }
            tidied.push('\n');
        }
        Self { path, original, tidied }
    }

    /// Fails on the first face that names a vertex, texture coordinate or normal that is not there.
    pub(super) fn check_indices(&self) -> Result<(), Diagnostic> {
        let mut counts = [0_u64; 3];
        for (number, line) in self.tidied.lines().enumerate() {
            if let Some(list) = LISTS.iter().position(|(keyword, _)| line.starts_with(keyword)) {
                counts[list] += 1;
            }
            let corners = line.strip_prefix("f ").into_iter().flat_map(|rest| rest.split(' '));
            let indices = corners.flat_map(|corner| corner.split('/').zip(0..3));
            // Exporters write indices for normals and texture coordinates that they leave out.
            for (index, list) in indices.filter(|&(_, list)| list == 0 || counts[list] > 0) {
                if index.parse::<i64>().is_ok_and(|index| index.unsigned_abs() > counts[list]) {
                    return Err(
                        self.damaged(number, &format!("there is no {} {index}", LISTS[list].1))
                    );
                }
            }
        }
        Ok(())
    }

    /// What `parser` makes of the lines. Its error is given the line at which it stopped.
    pub(super) fn parse<T>(
        &self,
        parser: impl FnOnce(&mut Cursor<&[u8]>) -> Result<T, tobj::LoadError>,
    ) -> Result<T, Diagnostic> {
        let mut reader = Cursor::new(self.tidied.as_bytes());
        parser(&mut reader).map_err(|error| {
            let read = self.tidied.get(..reader.position() as usize).unwrap_or_default();
            self.damaged(read.lines().count().saturating_sub(1), &error.to_string())
        })
    }

    fn damaged(&self, line: usize, cause: &str) -> Diagnostic {
        let start: usize = self.original.split_inclusive('\n').take(line).map(str::len).sum();
        let length = self.original[start..].lines().next().map_or(0, str::len);
        Diagnostic::new(&UNREADABLE_MODEL, self.path, format!("this line cannot be read: {cause}"))
            .at(self.original, start..start + length)
            .remedy("mend it, or export the file again")
    }
}

fn tidy_statement(statement: &str) -> String {
    let Some((keyword, rest)) = statement.trim().split_once(char::is_whitespace) else {
        // A material may have no name, and a texture's line no file.
        return match statement.trim() {
            keyword @ ("usemtl" | "newmtl") => format!("{keyword} default"),
            keyword @ ("o" | "g") => keyword.into(),
            _ => String::new(),
        };
    };
    let mut words: Vec<&str> =
        rest.split_whitespace().take_while(|it| !it.starts_with('#')).collect();
    match (keyword, &words[..]) {
        ("vt", [_]) => words.push("0"),
        // Alpha after a vertex's colour.
        ("v", [_, _, _, _, _, _, _]) => words.truncate(6),
        ("v" | "vt" | "vn" | "f", _) => {}
        ("Ka" | "Kd" | "Ks" | "Ke", &[grey]) => words = vec![grey; 3],
        ("Ka" | "Kd" | "Ks" | "Ke", [] | [_, _] | ["spectral" | "xyz", ..]) | ("l", _) => {
            return String::new();
        }
        // Names may hold blanks and `#`.
        _ => return format!("{keyword} {}", rest.trim_start()),
    }
    format!("{keyword} {}", words.join(" "))
}
