//! Notes on code that is valid, and yet plainly does something else in a game than it seems to.

use erdwerk_source::Severity;
use erdwerk_source::wording::hint;

use super::Emitter;
use crate::codes::{DIFFERS, UNKNOWN_NAME};
use crate::compile::Global;
use crate::compile::lexer::Token;
use crate::compile::tree::{Expression, Form};
use crate::compile::truth::Node;
use crate::operator::Operator;
use crate::problem::Problem;
use crate::value::Kind;

const GIVE_TRUTH: [&str; 7] = [
    "Inside",
    "GBackSolid",
    "GBackSemiSolid",
    "GBackLiquid",
    "GBackSky",
    "InsertMaterial",
    "DeepEqual",
];
/// The built-in functions whose results are often 0 or 1.
const GIVE_NUMBERS: [&str; 9] = [
    "Random",
    "RandomX",
    "Abs",
    "Min",
    "Max",
    "BoundBy",
    "GetLength",
    "GetMaterialVal",
    "ExtractMaterialAmount",
];

impl<'a> Emitter<'_, 'a> {
    fn difference(&self, at: Token, cause: &str, remedy: &str) -> Problem {
        let is_elsewhere = self.compiler.rules.script_differences_noted;
        let note = self.problem(&DIFFERS, at, cause.to_owned()).remedy(remedy);
        if is_elsewhere { note } else { note.severity(Severity::Warning) }
    }

    fn note_difference(&mut self, at: Token, cause: &str, remedy: &str) {
        self.compiler.note(self.difference(at, cause, remedy));
    }

    /// Its sides have been emitted.
    pub(super) fn note_comparison(&mut self, comparison: &Expression<'a>) {
        let rules = self.compiler.rules;
        // No game takes a truth value for any other number.
        let is_decided = |side| literal_number(side).is_some_and(|number| !matches!(number, 0 | 1));
        if rules.script_true_is_one && !rules.script_differences_noted
            || comparison.parts.iter().any(is_decided)
        {
            return;
        }
        let note = self.difference(
            comparison.token,
            "in OpenClonk `true` and `false` equal no number",
            "test the value itself, or put `!` before it",
        );
        let sides = [0, 1].map(|side| self.sources_of(&comparison.parts[side]));
        if let Some(note) = self.compiler.data_flow.compare(sides, note) {
            self.compiler.note(note);
        }
    }

    /// Notes that the result of `value`, which has been emitted, goes to `node`.
    pub(super) fn note_flow(&mut self, value: &Expression<'a>, node: Node) {
        let sources = self.sources_of(value);
        self.compiler.data_flow.connect(sources, node);
    }

    /// What a variable's or a constant's name stands for.
    pub(super) fn node_of(&self, name: Token) -> Option<Node> {
        match (self.slot(name), self.compiler.globals.get(name.text)) {
            (Some(slot), _) => Some(Node::Variable { function: self.function, slot: slot.into() }),
            (_, Some(&Global::Static(number))) => Some(Node::Static(number)),
            (_, Some(Global::Constant(value, _))) => node_of_kind(value.kind),
            _ => None,
        }
    }

    fn sources_of(&self, expression: &Expression<'a>) -> Vec<Node> {
        let (name, parts) = (expression.token, &expression.parts);
        let node = match expression.form {
            Form::Choose(_) => {
                return parts.iter().flat_map(|part| self.sources_of(part)).collect();
            }
            Form::Assign(None) => return self.sources_of(&parts[1]),
            Form::Literal(value) => node_of_kind(value.kind),
            Form::Apply(operator) if operator.gives_truth() => Some(Node::Truth),
            Form::Apply(_) | Form::Assign(_) | Form::Postfix(_) => Some(Node::Number),
            Form::Name => self.node_of(name),
            Form::Call(_) => match self.callees.get(&name.start) {
                Some(&function) => Some(Node::Result { function }),
                None if GIVE_TRUTH.contains(&name.text) => Some(Node::Truth),
                None => GIVE_NUMBERS.contains(&name.text).then_some(Node::Number),
            },
            _ => None,
        };
        node.into_iter().collect()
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

fn node_of_kind(kind: Kind) -> Option<Node> {
    match kind {
        Kind::Bool => Some(Node::Truth),
        Kind::Int => Some(Node::Number),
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
