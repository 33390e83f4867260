//! What names other than variables mean: constants, functions and materials.

use erdwerk_source::wording::{ask, hint, nearest};
use erdwerk_source::{Diagnostic, Severity};

use super::lexer::Token;
use super::parser::{MAX_NESTING, Parser};
use super::tree::{Expression, Form};
use super::{Compiler, DIFFERS, Outcome, UNKNOWN_NAME, UNSUPPORTED};
use crate::builtin::Builtin;
use crate::value::Value;

/// The events by number. The format's reference names them, but no engine does.
const EVENTS: [&str; 3] = ["MEE_PXSPos", "MEE_PXSMove", "MEE_MassMove"];

impl<'a> Compiler<'a> {
    /// The value of a `static const` or an event's name, if `name` is one.
    pub(super) fn constant(
        &mut self,
        source: usize,
        name: Token<'a>,
        depth: usize,
    ) -> Outcome<Option<Value>> {
        if let Some(value) = self.constants.get(name.text) {
            return Ok(Some(*value));
        }
        let value = if let Some(place) = self.index.constant(name.text).cloned() {
            self.program.used_sources.insert(place.source);
            let expression =
                Parser::new(&self.sources[place.source], place.span.end).expression()?;
            self.fold(place.source, &expression, depth + 1)?
        } else if let Some(event) = EVENTS.iter().position(|event| *event == name.text) {
            let note = self.sources[source].problem(
                &DIFFERS,
                name.span(),
                format!("OpenClonk does not know `{}`", name.text),
            );
            self.problems
                .push(note.remedy(format!("write {event}, or declare it with `static const`")));
            Value::from(event as i32)
        } else {
            return Ok(None);
        };
        self.constants.insert(name.text, value);
        Ok(Some(value))
    }

    fn fold(&mut self, source: usize, expression: &Expression<'a>, depth: usize) -> Outcome<Value> {
        let value = match &expression.form {
            _ if depth > MAX_NESTING => {
                let cause = format!(
                    "this constant leads in a circle, or through over {MAX_NESTING} others"
                );
                let problem =
                    self.sources[source].problem(&UNSUPPORTED, expression.token.span(), cause);
                return Err(problem.remedy("give one of them a plain value"));
            }
            Form::Literal(value) => Some(*value),
            Form::String(text) => Some(self.program.strings.intern(text)),
            Form::Name => self.constant(source, expression.token, depth)?,
            Form::Apply(operator, sides) => {
                let left = self.fold(source, &sides[0], depth + 1)?;
                operator.apply(left, self.fold(source, &sides[1], depth + 1)?).ok()
            }
            _ => None,
        };
        value.ok_or_else(|| {
            self.sources[source]
                .problem(
                    &UNSUPPORTED,
                    expression.token.span(),
                    "this constant's value cannot be worked out",
                )
                .remedy("keep to numbers, strings, operators and other constants")
        })
    }

    pub(super) fn unknown_function(&self, source: usize, name: Token) -> Diagnostic {
        let builtins = Builtin::ALL.iter().map(|(name, _)| *name);
        let remedy = match nearest(name.text, builtins.chain(self.index.function_names())) {
            Some(intended) if intended == name.text => "declare it with `global func`".to_owned(),
            Some(intended) => ask(intended),
            None => {
                "`erdwerk explain script-unsupported` lists the engine's functions that work here"
                    .to_owned()
            }
        };
        let cause = format!(
            "`{}` is neither a script's function nor one that reactions can use",
            name.text
        );
        self.sources[source].problem(&UNSUPPORTED, name.span(), cause).remedy(remedy)
    }

    pub(super) fn check_material_name(&mut self, source: usize, token: Token, name: &str) {
        if !self.has_room_for_warning() {
            return;
        }
        let strings = &mut self.program.strings;
        let string = strings.intern(name).as_string().ok().flatten();
        if string.and_then(|string| strings.material_named(string)).is_some()
            || name.eq_ignore_ascii_case("Sky")
        {
            return;
        }
        let remedy = hint(name, strings.material_names())
            .unwrap_or_else(|| "it counts as -1, which is sky".to_owned());
        let problem = self.sources[source].problem(
            &UNKNOWN_NAME,
            token.span(),
            format!("there is no material `{name}`"),
        );
        self.problems.push(problem.severity(Severity::Warning).remedy(remedy));
    }
}
