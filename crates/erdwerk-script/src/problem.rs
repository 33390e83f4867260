//! What is wrong with a script's text. A problem is cheap until it is reported.

use erdwerk_source::{Code, Diagnostic, Severity};

use crate::Source;
use crate::code::Place;

pub(crate) const SYNTAX: Code = Code::error(
    "script-syntax",
    "A function that a reaction or a map needs is not valid C4Script in the target game. Such a \
     reaction keeps its pixels and does nothing else. In a function that no reaction needs it is a \
     warning, since the game starts and the landscape plays all the same.",
);

/// The code of valid C4Script that Erdwerk cannot run. It is no error in the content.
pub const UNSUPPORTED: Code = Code::warning(
    "script-unsupported",
    "A function that a reaction or a map needs is valid, but uses a part of the game that Erdwerk \
     leaves out, such as objects, effects and players. The preview cannot show what it does, though \
     it may work in the game. The manual's page on scripts lists the engine's functions that work.",
);

pub(crate) const UNKNOWN_NAME: Code = Code::error(
    "script-unknown-name",
    "A function that a reaction or a map needs names a function, variable or constant that neither \
     the scripts nor the game have. An unknown material is only a warning, since `Material` gives \
     -1 for it, and so is an unknown definition after `#include`.",
);

pub(crate) const NOT_GLOBAL: Code = Code::warning(
    "script-not-global",
    "The games look for a reaction's `ScriptFunc` among global functions only, so there the reaction \
     does nothing. Under the game `erdwerk` it runs anyway.",
);

pub(crate) const DIFFERS: Code = Code::note(
    "script-differs",
    "This does not do in the game what it seems to, or what it does under the game `erdwerk`. OpenClonk \
     ignores what a function assigns to its position, speed and material, has no `&` before a parameter \
     and no `MEE_` constants, and finds `true` and 1 different. LegacyClonk writes back only the \
     parameters that have `&`.",
);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    code: &'static Code,
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    remedy: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Problem(pub Box<Details>);

pub(crate) type Outcome<T> = Result<T, Problem>;

impl Problem {
    pub(crate) fn new(code: &'static Code, place: Place, message: impl Into<String>) -> Self {
        let (severity, message) = (code.severity, message.into());
        Self(Box::new(Details { code, severity, place, message, remedy: None }))
    }

    pub(crate) fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    pub(crate) fn severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn is_unsupported(&self) -> bool {
        self.0.code.id == UNSUPPORTED.id
    }

    pub(crate) fn report(&self, sources: &[Source]) -> Diagnostic {
        let Details { code, severity, place, message, remedy } = &*self.0;
        let mut report = sources[place.source].problem(code, place.span.clone(), message);
        (report.severity, report.remedy) = (*severity, remedy.clone());
        report
    }
}
