//! The flags that `render` and `simulate` share: a picture's format and size.

use crate::output::Failure;
use std::path::Path;

const MAX_SIDE: u32 = 8192;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Gif,
}

impl Format {
    pub(crate) fn of(file: &Path) -> Result<Self, Failure> {
        match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            _ => Err(Failure::usage(format!(
                "cannot write `{}`; end its name in .png or .gif",
                file.display()
            ))),
        }
    }
}

pub(crate) fn parse_pair<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

pub(crate) fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let size = parse_pair(text, &['x', 'X']);
    size.filter(|size: &[u32; 2]| size.iter().all(|side| (1..=MAX_SIDE).contains(side)))
        .ok_or(format!("give a width and a height from 1 to {MAX_SIDE}, such as 800x600"))
}
