//! Instructions that read and assign variables, items and properties.

use erdwerk_source::wording::hint;

use super::Emitter;
use crate::code::{Access, Instruction, Operand, Place, Slot};
use crate::codes::{SYNTAX, UNKNOWN_NAME, UNSUPPORTED};
use crate::compile::Global;
use crate::compile::lexer::Token;
use crate::compile::tree::{Expression, Form};
use crate::operator::Operator;
use crate::problem::{Outcome, Problem};
use crate::value::{Kind, Value};

/// What a name or a subscript stands for.
#[derive(Clone, Copy)]
enum Target {
    Slot(Slot),
    Static(u32),
    /// A `static` variable that the host keeps, by its name.
    Kept(u32),
    /// An item or a property of what is in this slot.
    Part(Slot, Operand),
    Constant(Value),
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn slot(&self, name: Token) -> Option<Slot> {
        self.names.iter().position(|own| *own == name.text).map(|slot| slot as Slot)
    }

    /// A function's own variables come first, then those of its script, then what all scripts share.
    fn resolve(&mut self, name: Token<'a>) -> Outcome<Target> {
        if let Some(slot) = self.slot(name) {
            return Ok(Target::Slot(slot));
        }
        let compiler = &mut *self.compiler;
        let (scope, key) =
            (compiler.origins[self.function].scope, compiler.memory.string(name.text));
        let memory = &compiler.memory;
        let holder = memory
            .lineage(scope.position())
            .find(|&list| memory.own_properties(list).contains_key(&key.position()));
        if holder.is_none_or(|list| list == compiler.global.position()) {
            if let Some(&Global::Static(number)) = compiler.globals.get(name.text) {
                if compiler.keeps_statics {
                    return Ok(Target::Static(number));
                }
                compiler.origins[self.function]
                    .statics
                    .push(Place { source: self.source, span: name.span() });
                return Ok(Target::Kept(key.position() as u32));
            } else if let Some(value) = compiler.constant(self.source, name, 0) {
                return Ok(Target::Constant(value));
            } else if holder.is_none() || scope == compiler.global {
                return Err(self.unknown_variable(name));
            }
        }
        let key = self.compiler.mention(name.text);
        Ok(Target::Part(self.this(name), Operand::Constant(key)))
    }

    fn unknown_variable(&self, name: Token) -> Problem {
        let is_id =
            name.text.len() == 4 && !name.text.contains(|letter: char| letter.is_lowercase());
        if is_id && self.strict.is_some() {
            return self.problem(
                &UNSUPPORTED,
                name,
                format!("the preview has no objects such as `{}`", name.text),
            );
        }
        let shared = || hint(name.text, self.compiler.globals.keys());
        let hint = self
            .compiler
            .is_worth_a_hint(self.source)
            .then(|| hint(name.text, &self.names).or_else(shared));
        self.problem(&UNKNOWN_NAME, name, format!("there is no variable `{}`", name.text))
            .remedy(hint.flatten().unwrap_or_else(|| "declare it with `var`".to_owned()))
    }

    pub(super) fn read_variable(&mut self, name: Token<'a>) -> Operand {
        match self.resolve(name) {
            Ok(target) => self.read(target, name),
            Err(problem) => self.fail(problem),
        }
    }

    fn read(&mut self, target: Target, token: Token) -> Operand {
        match target {
            Target::Slot(slot) => Operand::Slot(slot),
            Target::Static(number) => self.produce(token, |_, to| Access::GetStatic { to, number }),
            Target::Kept(name) => self.produce(token, |_, to| Access::Recall { to, name }),
            Target::Part(from, key) => {
                self.produce(token, |_, to| Access::Get { to, from: Operand::Slot(from), key })
            }
            Target::Constant(value) if value.kind == Kind::Missing => {
                self.raise(value.position() as u32, self.place(token))
            }
            Target::Constant(value) => Operand::Constant(value),
        }
    }

    pub(super) fn note_assignment(&mut self, slot: Slot, variable: Token) {
        if usize::from(slot) < self.named_parameters {
            let place = self.place(variable);
            self.compiler.origins[self.function].assignments.entry(slot.into()).or_insert(place);
        }
    }

    pub(super) fn assign(
        &mut self,
        operator: Option<Operator>,
        assignment: &Expression<'a>,
    ) -> Operand {
        let (sign, left, right) = (assignment.token, &assignment.parts[0], &assignment.parts[1]);
        let target = match left.form {
            Form::Name => self.resolve(left.token),
            Form::Index => {
                let (on, key) = (self.temporary_with(&left.parts[0]), self.operand(&left.parts[1]));
                Ok(Target::Part(on, self.held(key, right)))
            }
            _ => {
                let at = self.free;
                left.parts.iter().chain([right]).for_each(|part| _ = self.temporary_with(part));
                self.access(sign, Access::SetSlice { at });
                return Operand::Slot(at + 3);
            }
        };
        let target = match target {
            Ok(Target::Constant(_)) => {
                return self.fail(self.problem(
                    &SYNTAX,
                    left.token,
                    format!("`{}` is a constant", left.token.text),
                ));
            }
            Ok(target) => target,
            Err(problem) => return self.fail(problem),
        };
        let to = if let Target::Slot(slot) = target { slot } else { self.temporary() };
        self.note_assignment(to, left.token);
        match operator {
            None => self.store(to, right),
            Some(operator) => {
                let old = self.read(target, left.token);
                let [left, right] = [self.held(old, right), self.operand(right)];
                // The variable itself may be `nil`.
                self.refuse_nil(operator, [Operand::Constant(0.into()), right], sign);
                self.push(sign, Instruction::Apply { to, operator, left, right });
            }
        }
        if let (Form::Name, Some(variable)) = (&left.form, self.node_of(left.token)) {
            self.note_flow(assignment, variable);
        }
        let value = Operand::Slot(to);
        match target {
            Target::Static(number) => self.access(sign, Access::SetStatic { number, value }),
            Target::Kept(name) => self.access(sign, Access::Keep { name, value }),
            Target::Part(on, key) => self.access(left.token, Access::Set { on, key, value }),
            _ => {}
        }
        value
    }
}
