//! Notes on code that is valid, and yet plainly does something else in a game than it seems to.

use erdwerk_source::Severity;
use erdwerk_source::wording::hint;

use super::Emitter;
use crate::compile::lexer::Token;
use crate::compile::tree::{Expression, Form};
use crate::operator::Operator;
use crate::problem::{DIFFERS, UNKNOWN_NAME};
use crate::value::Kind;

const GIVE_TRUTH: [&str; 6] =
    ["Inside", "GBackSolid", "GBackSemiSolid", "GBackLiquid", "GBackSky", "InsertMaterial"];

impl<'a> Emitter<'_, 'a> {
    fn note_difference(&mut self, at: Token, cause: &str, remedy: &str) {
        let is_elsewhere = self.compiler.rules.script_differences_noted;
        let note = self.problem(&DIFFERS, at, cause.to_owned()).remedy(remedy);
        self.compiler.note(if is_elsewhere { note } else { note.severity(Severity::Warning) });
    }

    pub(super) fn note_comparison(&mut self, comparison: &Expression<'a>) {
        let rules = self.compiler.rules;
        let kinds = [0, 1].map(|side| kind_of(&comparison.parts[side]));
        let is_mixed = kinds.contains(&Some(Kind::Bool)) && kinds.contains(&Some(Kind::Int));
        if is_mixed && (rules.script_differences_noted || !rules.script_true_is_one) {
            let cause = "in OpenClonk `true` and `false` equal no number";
            self.note_difference(
                comparison.token,
                cause,
                "test the value itself, or put `!` before it",
            );
        }
    }

    pub(super) fn note_builtin(&mut self, call: &Expression<'a>) {
        let is_noted = self.compiler.rules.script_differences_noted;
        let text = |at: usize| match &call.parts.get(at)?.form {
            Form::String(text) => Some(&**text),
            _ => None,
        };
        let number = |at: usize| call.parts.get(at).and_then(literal_number);
        match (call.token.text, text(0)) {
            ("Material" | "CastPXS", Some(name)) => {
                self.check_material_name(call.parts[0].token, name)
            }
            ("RandomX", _) if is_noted && number(1).is_some() && number(0) > number(1) => {
                self.note_difference(
                    call.token,
                    "the games swap these bounds",
                    "put the lower one first",
                );
            }
            ("GetMaterialVal", Some("Shape")) if is_noted => {
                self.note_difference(
                    call.token,
                    "the games give `Shape` as a number",
                    "ask for another key",
                );
            }
            ("GetMaterialVal", _) if text(1).is_some_and(|section| section != "Material") => {
                let cause = "the games find a material's keys only in the section \"Material\"";
                self.note_difference(call.parts[1].token, cause, "write it just so");
            }
            _ => {}
        }
    }

    fn check_material_name(&mut self, token: Token, name: &str) {
        let compiler = &*self.compiler;
        if compiler.facts.find(name).is_some()
            || name.eq_ignore_ascii_case("Sky")
            || !compiler.is_worth_a_hint(self.source)
        {
            return;
        }
        let known = compiler.facts.names().filter_map(|name| compiler.memory.text(name));
        let remedy =
            hint(name, known).unwrap_or_else(|| "it counts as -1, which is sky".to_owned());
        let problem = self.problem(&UNKNOWN_NAME, token, format!("there is no material `{name}`"));
        self.compiler.note(problem.severity(Severity::Warning).remedy(remedy));
    }
}

/// The type of an expression's value, where its form tells.
fn kind_of(expression: &Expression) -> Option<Kind> {
    match expression.form {
        Form::Literal(value) => Some(value.kind),
        Form::Apply(operator) => Some(if operator.gives_truth() { Kind::Bool } else { Kind::Int }),
        Form::Call(_) if GIVE_TRUTH.contains(&expression.token.text) => Some(Kind::Bool),
        _ => None,
    }
}

fn literal_number(expression: &Expression) -> Option<i32> {
    match expression.form {
        Form::Literal(value) => value.number(),
        Form::Apply(Operator::Subtract) => Some(
            literal_number(&expression.parts[0])?
                .wrapping_sub(literal_number(&expression.parts[1])?),
        ),
        _ => None,
    }
}
