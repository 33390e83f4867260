//! What is wrong with a script's text. A problem is cheap until it is reported.

use erdwerk_source::{Code, Diagnostic, Severity};

use crate::Source;
use crate::code::Place;
use crate::codes::UNSUPPORTED;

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
