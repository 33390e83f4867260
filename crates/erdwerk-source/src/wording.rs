//! Phrases that the messages of all crates share.

use std::fmt::Display;

/// Longer words are no typos, and comparing them takes quadratic time.
const LONGEST_WORD: usize = 128;
const MOST_LISTED: usize = 24;

/// "1 error", "2 errors".
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: impl Display) -> String {
    let digits = number.to_string();
    format!("{digits} {}", plural(number, noun))
}

/// `noun`, with an "s" unless `number` is 1.
pub fn plural<N: PartialEq + From<u8>>(number: N, noun: impl Display) -> String {
    if number == N::from(1) { noun.to_string() } else { format!("{noun}s") }
}

/// "A, B, C"; a long list ends in "and 7 more".
pub fn list(items: impl IntoIterator<Item: Display>) -> String {
    let mut items = items.into_iter();
    let listed: Vec<_> = items.by_ref().take(MOST_LISTED).map(|item| item.to_string()).collect();
    match items.count() {
        0 => listed.join(", "),
        left_out => format!("{} and {left_out} more", listed.join(", ")),
    }
}

/// The one of `known` that `word` most likely misspells, ignoring letter case; the first of equals.
pub fn nearest<'a, S: AsRef<str> + ?Sized + 'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a S>,
) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = (length / 3).max(1);
    known
        .into_iter()
        .map(AsRef::as_ref)
        .filter(|other| {
            other.len() <= 2 * LONGEST_WORD && other.chars().count().abs_diff(length) <= allowed
        })
        .map(|other| (strsim::osa_distance(&word, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}

/// "did you mean \`Density\`?"
pub fn ask(intended: impl Display) -> String {
    format!("did you mean `{intended}`?")
}

/// The question for the [`nearest`] word, if there is one.
pub fn hint<'a, S: AsRef<str> + ?Sized + 'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a S>,
) -> Option<String> {
    nearest(word, known).map(ask)
}

/// The remedy for an unknown `word`: a [`hint`], or else what there is to choose from.
pub fn choose<'a, S: AsRef<str> + ?Sized + 'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a S>,
) -> String {
    let known: Vec<&str> = known.into_iter().map(AsRef::as_ref).collect();
    hint(word, &known).unwrap_or_else(|| match known[..] {
        [] => "there are none to choose from".to_owned(),
        [only] => format!("use `{only}`"),
        _ => format!("use one of {}", list(&known)),
    })
}

/// Another library's message, in which each dump of a value is cut down to its first field. A PNG
/// decoder's `ChunkType { type: IDAT, critical: true }` becomes `IDAT`.
pub fn without_dumps(message: impl Display) -> String {
    let mut text = message.to_string();
    while let Some((before, rest)) = text.split_once(" { ")
        && let Some((fields, after)) = rest.split_once(" }")
    {
        let first = fields.split(',').next().and_then(|field| field.rsplit(": ").next());
        text = [before.trim_end_matches(char::is_alphanumeric), first.unwrap_or_default(), after]
            .concat();
    }
    text
}
