//! Reading a property's values, and noting those that cannot be used.

use erdwerk_source::Diagnostic;
use erdwerk_source::wording::hint;
use glam::{Vec2, Vec3, Vec4};

use super::Node;
use crate::codes;

/// More problems than this in one file or definition tell nothing new.
const MAX_NOTES: usize = 50;

/// The problems of one file or definition.
#[derive(Default)]
pub(crate) struct Notes {
    listed: Vec<Diagnostic>,
    /// The first limit or circle that was met.
    refusal: Option<Diagnostic>,
}

impl Notes {
    /// Takes a closure, since finding a problem's line costs a pass over the file.
    pub(crate) fn add(&mut self, problem: impl FnOnce() -> Diagnostic) {
        if self.listed.len() < MAX_NOTES {
            self.listed.push(problem());
        } else if self.listed.len() == MAX_NOTES {
            let mut last = problem();
            last.message += &format!("; after {MAX_NOTES} problems, no more are listed here");
            self.listed.push(last);
        }
    }

    /// Records an error that makes the whole unusable.
    pub(crate) fn refuse(&mut self, problem: impl FnOnce() -> Diagnostic) {
        self.refusal.get_or_insert_with(problem);
    }

    /// Refuses the whole if `block` has more than `limit` of `what`.
    pub(crate) fn limit(&mut self, block: &Node, count: usize, limit: usize, what: &str) {
        if count > limit {
            self.refuse(|| {
                let message = format!("this has {count} {what}, and the limit is {limit}");
                block.problem(&codes::ASSET_TOO_LARGE, message).remedy("use fewer")
            });
        }
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    /// Hands each property of `block` to `read`, which gives `None` if it cannot use the values.
    pub(crate) fn read_properties(
        &mut self,
        block: &Node,
        mut read: impl FnMut(&str, Args) -> Option<()>,
    ) {
        for property in block.properties() {
            if read(&property.keyword, Args(&property.args)).is_none() && !property.lacks_variable {
                let message = || {
                    format!(
                        "`{}` cannot take these values, so the line is ignored",
                        property.keyword
                    )
                };
                self.add(|| {
                    property
                        .problem(&codes::SCRIPT_MISTAKE, message())
                        .remedy("see Ogre's manual for its form")
                });
            }
        }
    }

    /// Notes each line and block in `block` whose keyword is in none of the lists of the `known` ones.
    pub(crate) fn check_keywords(&mut self, block: &Node, known: &[&[&str]]) {
        let known = known.iter().copied().flatten();
        // Each stage of a shader has blocks of its own.
        for line in block.children().iter().filter(|line| !line.keyword.contains("_program")) {
            let keyword = line.keyword.as_str();
            if !known.clone().any(|&own| own == keyword) {
                self.add(|| {
                    let message =
                        format!("a {} has no `{keyword}`, so it is ignored", block.keyword);
                    let remedy = hint(keyword, known.clone())
                        .unwrap_or("remove it, or move it to its block".into());
                    line.problem(&codes::SCRIPT_MISTAKE, message).remedy(remedy)
                });
            } else if line.is_misspelled() {
                self.add(|| {
                    let message = "Ogre ignores a keyword that has capitals; Erdwerk reads it";
                    line.problem(&codes::SCRIPT_MISTAKE, message)
                        .remedy(format!("write `{keyword}`"))
                });
            }
        }
    }

    /// The warnings and notes, whether or not there is an error too.
    pub(crate) fn into_listed(self) -> Vec<Diagnostic> {
        self.listed
    }

    /// The warnings and notes, or else the error.
    pub(crate) fn finish(self) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.refusal.map_or(Ok(self.listed), Err)
    }
}

/// Something that the lines of a block describe.
pub(crate) trait Properties {
    /// Takes in one line. `None` if the values do not fit the keyword; an unknown one is skipped.
    fn set(&mut self, keyword: &str, args: Args) -> Option<()>;
}

/// The values of a property.
#[derive(Clone, Copy)]
pub(crate) struct Args<'a>(pub &'a [String]);

impl<'a> Args<'a> {
    pub(crate) fn len(self) -> usize {
        self.0.len()
    }

    /// The values from `index` on.
    pub(crate) fn from(self, index: usize) -> Self {
        Self(self.0.get(index..).unwrap_or_default())
    }

    pub(crate) fn word(self) -> Option<&'a str> {
        self.0.first().map(String::as_str)
    }

    /// The whole line, unless it has no values and so says nothing.
    pub(crate) fn after(self, keyword: &str) -> Option<Vec<String>> {
        self.word()
            .map(|_| [keyword.to_owned()].into_iter().chain(self.0.iter().cloned()).collect())
    }

    /// A name that may hold blanks without being quoted.
    pub(crate) fn name(self) -> Option<String> {
        self.word().map(|_| self.0.join(" "))
    }

    /// What `choices` gives for the first value.
    pub(crate) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.word()?;
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
    }

    pub(crate) fn flag(self) -> Option<bool> {
        let on = ["on", "true", "yes", "1"].map(|word| (word, true));
        let off = ["off", "false", "no", "0"].map(|word| (word, false));
        self.choice(&on).or(self.choice(&off))
    }

    /// As in Ogre, a number may have a tail, such as the `f` of `0.5f` or a semicolon.
    pub(crate) fn number(self) -> Option<f32> {
        let word = self.word()?.trim_end_matches(|character: char| !character.is_ascii_digit());
        word.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
    }

    pub(crate) fn whole(self) -> Option<u32> {
        self.number().filter(|&number| number >= 0.0).map(|number| number as u32)
    }

    pub(crate) fn numbers<const N: usize>(self) -> Option<[f32; N]> {
        let mut numbers = [0.0; N];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = self.from(index).number()?;
        }
        Some(numbers)
    }

    pub(crate) fn vec2(self) -> Option<Vec2> {
        self.numbers().map(Vec2::from_array)
    }

    pub(crate) fn vec3(self) -> Option<Vec3> {
        self.numbers().map(Vec3::from_array)
    }

    /// Red, green, blue, and alpha if it is given.
    pub(crate) fn colour(self) -> Option<Vec4> {
        Some(self.vec3()?.extend(self.from(3).number().unwrap_or(1.0)))
    }
}
