//! Turns one function's tree into instructions.

use erdwerk_source::wording::hint;
use erdwerk_source::{Code, Diagnostic};

use super::lexer::Token;
use super::tree::{self, Choice, Expression, Form, Loop, Statement};
use super::{Compiler, Outcome, SYNTAX, UNKNOWN_NAME, UNSUPPORTED};
use crate::builtin::Builtin;
use crate::code::{Address, Instruction, Operand, Place, Slot};
use crate::value::{Operator, Value};

/// The most variables of one function. With the temporaries of the deepest expression they fit the stack.
const MAX_VARIABLES: usize = 1000;
const NIL: Operand = Operand::Constant(Value::NIL);

/// Jumps whose target is not known yet.
type Pending = Vec<usize>;

#[derive(Default)]
struct Exits {
    breaks: Pending,
    continues: Pending,
}

pub(super) struct Emitter<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    function: usize,
    source: usize,
    names: Vec<&'a str>,
    /// The first free temporary.
    free: Slot,
    window: Slot,
    loops: Vec<Exits>,
}

impl<'c, 'a> Emitter<'c, 'a> {
    pub(super) fn emit(
        compiler: &'c mut Compiler<'a>,
        function: usize,
        name: Token<'a>,
        tree: &tree::Function<'a>,
    ) -> Outcome<()> {
        let source = compiler.program.functions[function].place.source;
        let names = tree.parameters.iter().map(|parameter| parameter.name).collect();
        let mut emitter =
            Self { compiler, function, source, names, free: 0, window: 0, loops: Vec::new() };
        for variable in &tree.variables {
            if emitter.names.len() > MAX_VARIABLES {
                let cause = format!("`{}` has more than {MAX_VARIABLES} variables", name.text);
                return Err(emitter.problem(&UNSUPPORTED, name, cause));
            } else if !emitter.names.contains(variable) {
                emitter.names.push(variable);
            }
        }
        emitter.free = emitter.names.len() as Slot;
        emitter.window = emitter.free;

        let start = emitter.here();
        emitter.statement(&tree.body)?;
        emitter.push(name, Instruction::Return { value: NIL });
        let compiled = &mut emitter.compiler.program.functions[function];
        (compiled.start, compiled.parameters) = (start, tree.parameters.len());
        (compiled.variables, compiled.window) = (emitter.names.len(), emitter.window.into());
        Ok(())
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Outcome<()> {
        self.free = self.names.len() as Slot;
        match statement {
            Statement::Block(statements) => {
                statements.iter().try_for_each(|inner| self.statement(inner))?
            }
            Statement::Evaluate(expression) => _ = self.operand(expression)?,
            Statement::If { condition, then, otherwise } => {
                let mut past = self.branch(condition, false)?;
                self.statement(then)?;
                if let Some(otherwise) = otherwise {
                    let end = vec![self.push(condition.token, Instruction::Jump { target: 0 })];
                    self.land(std::mem::replace(&mut past, end));
                    self.statement(otherwise)?;
                }
                self.land(past);
            }
            Statement::Loop(repeated) => self.repeat(repeated)?,
            Statement::Break(keyword) => self.leave(*keyword, |exits| &mut exits.breaks)?,
            Statement::Continue(keyword) => self.leave(*keyword, |exits| &mut exits.continues)?,
            Statement::Return(result) => {
                let value = self.operand(result)?;
                self.push(result.token, Instruction::Return { value });
            }
        }
        Ok(())
    }

    fn repeat(&mut self, repeated: &Loop<'a>) -> Outcome<()> {
        let top = self.here();
        let failing = |emitter: &mut Self, test: &Option<Expression<'a>>| {
            test.as_ref().map_or(Ok(Vec::new()), |test| emitter.branch(test, false))
        };
        let breaks = failing(self, &repeated.test_before)?;
        self.loops.push(Exits { breaks, continues: Vec::new() });
        self.statement(&repeated.body)?;
        let Exits { mut breaks, continues } = self.loops.pop().unwrap_or_default();

        self.land(continues);
        if let Some(step) = &repeated.step {
            self.operand(step)?;
        }
        breaks.extend(failing(self, &repeated.test_after)?);
        self.push(repeated.keyword, Instruction::Repeat { target: top });
        self.land(breaks);
        Ok(())
    }

    fn leave(
        &mut self,
        keyword: Token<'a>,
        pending: fn(&mut Exits) -> &mut Pending,
    ) -> Outcome<()> {
        let jump = self.push(keyword, Instruction::Jump { target: 0 });
        match self.loops.last_mut() {
            Some(exits) => pending(exits).push(jump),
            None => {
                return Err(self.problem(
                    &SYNTAX,
                    keyword,
                    format!("`{}` stands outside a loop", keyword.text),
                ));
            }
        }
        Ok(())
    }

    /// Jumps that are taken if the truth of `condition` is `when`.
    fn branch(&mut self, condition: &Expression<'a>, when: bool) -> Outcome<Pending> {
        let free = self.free;
        let (operator, left, right, when) = match &condition.form {
            Form::Apply(Operator::Not, sides) => return self.branch(&sides[0], !when),
            Form::Choose(choice @ (Choice::And | Choice::Or), sides) => {
                let settling = *choice == Choice::Or;
                let mut settled = self.branch(&sides[0], settling)?;
                let mut jumps = self.branch(&sides[1], when)?;
                if settling == when {
                    jumps.append(&mut settled);
                }
                self.land(settled);
                return Ok(jumps);
            }
            Form::Apply(operator, sides) => {
                let [left, right] = self.sides(sides)?;
                (*operator, left, right, when)
            }
            _ => (Operator::Not, self.operand(condition)?, NIL, !when),
        };
        self.free = free;
        Ok(vec![
            self.push(
                condition.token,
                Instruction::Branch { target: 0, when, operator, left, right },
            ),
        ])
    }

    /// Evaluates `expression`, and says where its value is.
    fn operand(&mut self, expression: &Expression<'a>) -> Outcome<Operand> {
        let token = expression.token;
        match &expression.form {
            Form::Literal(value) => Ok(Operand::Constant(*value)),
            Form::String(text) => Ok(Operand::Constant(self.compiler.program.strings.intern(text))),
            Form::Name => match self.variable(token) {
                Some(slot) => Ok(Operand::Slot(slot)),
                None => {
                    let constant = self.compiler.constant(self.source, token, 0)?;
                    constant.map(Operand::Constant).ok_or_else(|| self.unknown_variable(token))
                }
            },
            Form::Assign(value) => {
                let to = self.variable(token).ok_or_else(|| self.unknown_variable(token))?;
                self.compiler.note_assignment(self.function, to.into(), token);
                self.store(to, value)?;
                Ok(Operand::Slot(to))
            }
            Form::Apply(..) => self.temporary_with(expression).map(Operand::Slot),
            Form::Choose(choice, sides) => {
                let result = self.temporary_with(&sides[0])?;
                let (operator, when) = match choice {
                    Choice::And => (Operator::Not, true),
                    Choice::Or => (Operator::Not, false),
                    Choice::UnlessNil => (Operator::Equal, false),
                };
                let left = Operand::Slot(result);
                let settled = self.push(
                    token,
                    Instruction::Branch { target: 0, when, operator, left, right: NIL },
                );
                self.store(result, &sides[1])?;
                self.land(vec![settled]);
                Ok(left)
            }
            Form::Call(arguments) => self.call(token, arguments).map(Operand::Slot),
            Form::First(values) => {
                let slots = values
                    .iter()
                    .map(|value| self.temporary_with(value))
                    .collect::<Outcome<Vec<_>>>()?;
                Ok(slots.first().map_or(NIL, |&first| Operand::Slot(first)))
            }
        }
    }

    fn sides(&mut self, [left, right]: &[Expression<'a>; 2]) -> Outcome<[Operand; 2]> {
        // A variable on the left must be read before the right side can change it.
        let is_exposed = right.has_effects && matches!(left.form, Form::Name | Form::Assign(_));
        let left = if is_exposed {
            Operand::Slot(self.temporary_with(left)?)
        } else {
            self.operand(left)?
        };
        Ok([left, self.operand(right)?])
    }

    fn store(&mut self, to: Slot, value: &Expression<'a>) -> Outcome<()> {
        let free = self.free;
        let instruction = match &value.form {
            Form::Apply(operator, sides) => {
                let [left, right] = self.sides(sides)?;
                Instruction::Apply { to, operator: *operator, left, right }
            }
            _ => Instruction::Copy { to, from: self.operand(value)? },
        };
        self.push(value.token, instruction);
        self.free = free;
        Ok(())
    }

    fn temporary(&mut self) -> Slot {
        self.free += 1;
        self.window = self.window.max(self.free);
        self.free - 1
    }

    fn temporary_with(&mut self, value: &Expression<'a>) -> Outcome<Slot> {
        let slot = self.temporary();
        self.store(slot, value).map(|()| slot)
    }

    fn call(&mut self, name: Token<'a>, arguments: &[Expression<'a>]) -> Outcome<Slot> {
        let callee = self.compiler.callee(self.function, name.text);
        let builtin = Builtin::named(name.text);
        let result = self.temporary();
        let count = arguments.len() as u8;
        let instruction = match (callee, builtin) {
            (Some(function), _) => {
                Instruction::Call { result, function: function as u32, arguments: count }
            }
            (None, Some(builtin)) => Instruction::Builtin { result, builtin, arguments: count },
            (None, None) => return Err(self.compiler.unknown_function(self.source, name)),
        };
        if let (None, Some(builtin), [Expression { token, form: Form::String(text), .. }, ..]) =
            (callee, builtin, arguments)
            && builtin.takes_material_name()
        {
            self.compiler.check_material_name(self.source, *token, text);
        }
        for argument in arguments {
            self.temporary_with(argument)?;
        }
        self.push(name, instruction);

        // A parameter with `&` is copied back into the variable that was passed for it.
        let references = callee.map(|callee| self.compiler.references(callee)).unwrap_or_default();
        for ((argument, is_reference), slot) in arguments.iter().zip(references).zip(result + 1..) {
            if let (true, Form::Name, Some(to)) =
                (is_reference, &argument.form, self.variable(argument.token))
            {
                self.push(name, Instruction::Copy { to, from: Operand::Slot(slot) });
            }
        }
        self.free = result + 1;
        Ok(result)
    }

    fn variable(&self, name: Token) -> Option<Slot> {
        self.names.iter().position(|own| *own == name.text).map(|slot| slot as Slot)
    }

    fn unknown_variable(&self, name: Token) -> Diagnostic {
        let remedy = hint(name.text, &self.names).unwrap_or_else(|| {
            "declare it with `var`; reactions have no `static` or `local` variables".to_owned()
        });
        self.problem(&UNKNOWN_NAME, name, format!("there is no variable `{}`", name.text))
            .remedy(remedy)
    }

    fn here(&self) -> Address {
        self.compiler.program.instructions.len() as Address
    }

    fn push(&mut self, token: Token, instruction: Instruction) -> usize {
        let program = &mut self.compiler.program;
        program.instructions.push(instruction);
        program.places.push(Place { source: self.source, span: token.span() });
        program.instructions.len() - 1
    }

    /// Makes `jumps` lead to the next instruction.
    fn land(&mut self, jumps: Pending) {
        let here = self.here();
        for jump in jumps {
            if let Instruction::Jump { target } | Instruction::Branch { target, .. } =
                &mut self.compiler.program.instructions[jump]
            {
                *target = here;
            }
        }
    }

    fn problem(&self, code: &Code, at: Token, message: String) -> Diagnostic {
        self.compiler.sources[self.source].problem(code, at.span(), message)
    }
}
