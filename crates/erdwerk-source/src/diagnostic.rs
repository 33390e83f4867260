//! A problem in a file: where, why, and what to do about it.

use crate::Edit;
use crate::codes::STRAY_BYTES;
use crate::report::printable;
use crate::text::{STRAY, line_around};
use std::fmt;
use std::ops::{Deref, DerefMut, Range};
use std::path::PathBuf;

/// How much a problem matters. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_enums, reason = "reports and their JSON have these three levels")]
pub enum Severity {
    /// The content cannot work as written.
    Error,
    /// It works, but probably not as meant.
    Warning,
    /// Worth knowing; nothing has to change.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// A kind of problem. Each crate lists its own in a `CODES` constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code {
    /// The stable name, such as `damaged-pack`.
    pub id: &'static str,
    /// The usual severity.
    pub severity: Severity,
    /// The long form, for `erdwerk explain`.
    pub explanation: &'static str,
}

impl Code {
    /// A kind of [`Severity::Error`].
    pub const fn error(id: &'static str, explanation: &'static str) -> Self {
        Self { id, severity: Severity::Error, explanation }
    }

    /// A kind of [`Severity::Warning`].
    pub const fn warning(id: &'static str, explanation: &'static str) -> Self {
        Self { id, severity: Severity::Warning, explanation }
    }

    /// A kind of [`Severity::Note`].
    pub const fn note(id: &'static str, explanation: &'static str) -> Self {
        Self { id, severity: Severity::Note, explanation }
    }
}

/// Declares a [`Code`] for each line, and lists them all in the constant `CODES`.
///
/// ```
/// erdwerk_source::codes! {
///     TOO_HOT = warning "too-hot": "It melts at this temperature.";
/// }
/// assert_eq!((CODES.len(), TOO_HOT.id), (1, "too-hot"));
/// ```
#[macro_export]
macro_rules! codes {
    ($($name:ident = $severity:ident $id:literal: $explanation:literal;)*) => {
        $(
            #[doc = concat!("The problem `", $id, "`.")]
            #[allow(unreachable_pub, reason = "each crate chooses which to export")]
            pub const $name: $crate::Code = $crate::Code::$severity($id, $explanation);
        )*
        /// Every kind of problem that is reported from here.
        pub const CODES: &[$crate::Code] = &[$($name),*];
    };
}

/// A change that mends a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The change.
    pub edit: Edit,
    /// Whether it surely keeps what the author meant, so that `check --fix` applies it unasked.
    pub safe: bool,
    /// Whether the real game plays the file differently afterwards.
    pub changes_game: bool,
}

/// The fields of a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// How much it matters.
    pub severity: Severity,
    /// The [`Code::id`].
    pub code: &'static str,
    /// The cause.
    pub message: String,
    /// The file, which may lie inside a pack.
    pub file: PathBuf,
    /// The bytes at fault, in the decoded text.
    pub span: Option<Range<usize>>,
    /// The line of the span, from 1.
    pub line: Option<usize>,
    /// The place in a binary file.
    pub offset: Option<u64>,
    /// What to do, in words.
    pub remedy: Option<String>,
    /// What to do, as an edit.
    pub fix: Option<Fix>,
    /// The other files that suffer from the same cause.
    pub affects: Vec<PathBuf>,
    pub(crate) excerpt: Option<Excerpt>,
}

/// The line at fault, kept so that a report needs no second read of a file that may have changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub text: String,
    pub underline: Range<usize>,
}

/// Of a very long line, an excerpt keeps this many bytes on either side of the span's start.
const EXCERPT_REACH: usize = 300;

/// A problem in a file. It dereferences to its [`Details`], and is small enough to be an `Err`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

impl Diagnostic {
    /// A problem with `file` as a whole.
    pub fn new(code: &Code, file: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: code.severity,
            code: code.id,
            message: message.into(),
            file: file.into(),
            span: None,
            line: None,
            offset: None,
            remedy: None,
            fix: None,
            affects: Vec::new(),
            excerpt: None,
        }))
    }

    /// Points at `span` in the file's decoded `text`. A span that does not fit is cut to fit.
    #[must_use]
    pub fn at(mut self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let end = text.ceil_char_boundary(span.end).max(start);
        let (number, line) = line_around(text, start);
        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_REACH)).max(line.start);
        let to = text.ceil_char_boundary(start + EXCERPT_REACH).min(line.end);
        let underline = start.min(to) - from..end.min(to) - from;
        self.excerpt = Some(Excerpt { text: text[from..to].to_owned(), underline });
        // Whatever the format makes of it, the likely cause is the encoding.
        if self.code != STRAY_BYTES.id
            && (self.message.contains(STRAY) || text[start..].starts_with(STRAY))
        {
            self.message += &format!(" (`{STRAY}` stands for bytes that are not UTF-8)");
        } else if number == 1 && text[line].matches('\0').nth(1).is_some() {
            self.message += " (the file looks like UTF-16 without a byte order mark)";
        }
        self.line = Some(number);
        self.span = Some(start..end);
        self
    }

    /// Points at a byte of a binary file.
    #[must_use]
    pub fn at_offset(mut self, offset: u64) -> Self {
        self.offset = Some(offset);
        self
    }

    /// Says what to do.
    #[must_use]
    pub fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// Attaches a change that is safe to apply unasked.
    #[must_use]
    pub fn fix(mut self, edit: Edit) -> Self {
        self.0.fix = Some(Fix { edit, safe: true, changes_game: false });
        self
    }

    /// Like [`fix`](Self::fix), for a change after which the real game reads the file as Erdwerk does.
    #[must_use]
    pub fn fix_for_game(mut self, edit: Edit) -> Self {
        self.0.fix = Some(Fix { edit, safe: true, changes_game: true });
        self
    }

    /// Attaches a change that the user should choose.
    #[must_use]
    pub fn suggest(mut self, edit: Edit) -> Self {
        self.0.fix = Some(Fix { edit, safe: false, changes_game: false });
        self
    }

    /// Overrides the code's usual severity.
    #[must_use]
    pub fn severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Whether this is an error rather than a warning or a note.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// One line: `Sand.ocm:3: cause; remedy`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), printable(&self.message))?;
        match &self.0.remedy {
            Some(remedy) => write!(f, "; {}", printable(remedy)),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Diagnostic {}
