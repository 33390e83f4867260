//! Instructions for literals and operators.

use super::{Emitter, NIL};
use crate::code::{Access, Instruction, Operand, Slot};
use crate::compile::lexer::Token;
use crate::compile::tree::{Choice, Expression, Form};
use crate::operator::Operator;
use crate::value::Value;

impl<'a> Emitter<'_, 'a> {
    /// Evaluates `expression`, and says where its value is.
    pub(super) fn operand(&mut self, expression: &Expression<'a>) -> Operand {
        let (token, parts) = (expression.token, &expression.parts[..]);
        match &expression.form {
            Form::Literal(value) => Operand::Constant(*value),
            Form::String(text) => Operand::Constant(self.compiler.mention(text)),
            Form::Name => self.read_variable(token),
            Form::This => Operand::Slot(self.this(token)),
            Form::Function => Operand::Constant(self.compiler.add_function(
                self.place(token),
                self.compiler.global,
                None,
            )),
            Form::Apply(_) => Operand::Slot(self.temporary_with(expression)),
            Form::Choose(choice) => self.choose(*choice, expression),
            Form::Assign(operator) => self.assign(*operator, expression),
            Form::Postfix(step) => {
                let (to, left) = (self.temporary(), self.operand(&parts[0]));
                let right = Operand::Constant((*step).into());
                self.push(
                    token,
                    Instruction::Apply { to, operator: Operator::Subtract, left, right },
                );
                Operand::Slot(to)
            }
            Form::Array | Form::List => self.collection(expression),
            Form::Index => self.produce(token, |emitter, to| {
                let [from, key] = emitter.in_order(parts);
                Access::Get { to, from, key }
            }),
            Form::Slice => self.produce(token, |emitter, at| {
                emitter.store(at, &parts[0]);
                parts[1..].iter().for_each(|end| _ = emitter.temporary_with(end));
                Access::Slice { at }
            }),
            Form::Parameter => self.produce(token, |emitter, to| Access::Parameter {
                to,
                index: emitter.operand(&parts[0]),
            }),
            Form::Call(callee) => self.call(callee, expression),
            Form::First => {
                let slots: Vec<_> = parts.iter().map(|value| self.temporary_with(value)).collect();
                slots.first().map_or(NIL, |&first| Operand::Slot(first))
            }
        }
    }

    /// An instruction that puts its result into a new temporary.
    pub(super) fn produce(
        &mut self,
        token: Token,
        access: impl FnOnce(&mut Self, Slot) -> Access,
    ) -> Operand {
        let to = self.temporary();
        let access = access(self, to);
        self.access(token, access);
        self.free = to + 1;
        Operand::Slot(to)
    }

    pub(super) fn this(&mut self, token: Token) -> Slot {
        let to = self.temporary();
        self.access(token, Access::This { to });
        to
    }

    fn choose(&mut self, choice: Choice, expression: &Expression<'a>) -> Operand {
        let result = self.temporary_with(&expression.parts[0]);
        let (operator, when) = match choice {
            Choice::And => (Operator::Not, true),
            Choice::Or => (Operator::Not, false),
            Choice::UnlessNil => (Operator::Identical, false),
        };
        let left = Operand::Slot(result);
        let settled = self.push(
            expression.token,
            Instruction::Branch { target: 0, when, operator, left, right: NIL },
        );
        self.store(result, &expression.parts[1]);
        self.land(vec![settled]);
        left
    }

    /// Fills it item by item, so that a long one needs no more slots than a short one.
    fn collection(&mut self, expression: &Expression<'a>) -> Operand {
        let (to, is_array) = (self.temporary(), matches!(expression.form, Form::Array));
        self.access(
            expression.token,
            if is_array { Access::NewArray { to } } else { Access::NewList { to } },
        );
        for item in expression.parts.chunks(if is_array { 1 } else { 2 }) {
            let access = match is_array {
                true => Access::Push { array: to, value: self.operand(&item[0]) },
                false => Access::Set {
                    on: to,
                    key: self.operand(&item[0]),
                    value: self.operand(&item[1]),
                },
            };
            self.access(item[0].token, access);
            self.free = to + 1;
        }
        Operand::Slot(to)
    }

    /// A variable's value is taken at once if what comes `later` may change it.
    pub(super) fn held(&mut self, value: Operand, later: &Expression<'a>) -> Operand {
        match value {
            Operand::Slot(slot) if later.has_effects && usize::from(slot) < self.names.len() => {
                let to = self.temporary();
                self.push(later.token, Instruction::Copy { to, from: value });
                Operand::Slot(to)
            }
            _ => value,
        }
    }

    fn in_order(&mut self, sides: &[Expression<'a>]) -> [Operand; 2] {
        let left = self.operand(&sides[0]);
        [self.held(left, &sides[1]), self.operand(&sides[1])]
    }

    pub(super) fn sides(
        &mut self,
        operator: Operator,
        expression: &Expression<'a>,
    ) -> [Operand; 2] {
        let sides = self.in_order(&expression.parts);
        if operator.is_equality() {
            self.note_comparison(expression);
        }
        self.refuse_nil(operator, sides, expression.token);
        sides
    }

    /// Under `#strict 3`, `nil` is no number.
    pub(super) fn refuse_nil(&mut self, operator: Operator, sides: [Operand; 2], sign: Token) {
        for value in sides {
            let may_be_nil = matches!(value, Operand::Slot(_) | Operand::Constant(Value::NIL));
            if may_be_nil && self.strict >= Some(3) && operator.takes_numbers() {
                self.access(sign, Access::Require { value });
            }
        }
    }

    pub(super) fn store(&mut self, to: Slot, value: &Expression<'a>) {
        let free = self.free;
        let instruction = match value.form {
            Form::Apply(operator) => {
                let [left, right] = self.sides(operator, value);
                Instruction::Apply { to, operator, left, right }
            }
            _ => Instruction::Copy { to, from: self.operand(value) },
        };
        self.push(value.token, instruction);
        self.free = free;
    }

    pub(super) fn temporary_with(&mut self, value: &Expression<'a>) -> Slot {
        let slot = self.free;
        if !matches!(value.form, Form::Apply(_)) {
            let from = self.operand(value);
            self.free = slot;
            // Most expressions leave their value in the first free slot by themselves.
            if !matches!(from, Operand::Slot(own) if own == slot) {
                self.push(value.token, Instruction::Copy { to: slot, from });
            }
            return self.temporary();
        }
        self.temporary();
        self.store(slot, value);
        slot
    }
}
