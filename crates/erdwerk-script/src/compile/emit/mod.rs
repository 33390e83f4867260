//! Turns one function's tree into instructions. This file has statements, and those beside it expressions.

mod calls;
mod differences;
mod values;
mod variables;

use std::collections::BTreeMap;

use erdwerk_source::Code;

use super::Compiler;
use super::lexer::Token;
use super::tree::{self, Choice, Expression, Form, Loop, Statement};
use super::truth::Node;
use crate::code::{Access, Address, Instruction, MAX_ARGUMENTS, Operand, Place, Slot};
use crate::codes::{SYNTAX, UNSUPPORTED};
use crate::operator::Operator;
use crate::problem::{Outcome, Problem};
use crate::value::{Type, Value};

/// The most variables of one function.
const MAX_VARIABLES: usize = 1000;
/// The most variables and temporaries, which fit every stack.
const MAX_WINDOW: Slot = 4000;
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
    /// The level of `#strict`, in a game that has levels.
    strict: Option<u8>,
    /// Of parameters and variables, by slot.
    names: Vec<&'a str>,
    named_parameters: usize,
    /// The first free temporary.
    free: Slot,
    window: Slot,
    loops: Vec<Exits>,
    /// The script's function that is called at each offset.
    callees: BTreeMap<usize, usize>,
}

impl<'c, 'a> Emitter<'c, 'a> {
    pub(super) fn emit(
        compiler: &'c mut Compiler<'a>,
        function: usize,
        tree: &tree::Function<'a>,
        strict: Option<u8>,
    ) -> Outcome<()> {
        let place = compiler.code.functions[function].place.clone();
        let mut names: Vec<_> =
            tree.parameters.iter().map(|parameter| parameter.name.text).collect();
        let named_parameters = names.len();
        let parameters = if tree.takes_more { MAX_ARGUMENTS } else { named_parameters };
        names.resize(parameters, "");
        for variable in &tree.variables {
            if names.len() > MAX_VARIABLES {
                let cause =
                    format!("`{}` has more than {MAX_VARIABLES} variables", compiler.text(&place));
                return Err(Problem::new(&UNSUPPORTED, place, cause));
            } else if !names.contains(variable) {
                names.push(variable);
            }
        }
        let (free, source, loops) = (names.len() as Slot, place.source, Vec::new());
        let mut emitter = Self {
            compiler,
            function,
            source,
            strict,
            names,
            named_parameters,
            free,
            window: free,
            loops,
            callees: BTreeMap::new(),
        };

        let start = emitter.here();
        emitter.expect_types(tree, true);
        let start_with_numbers = emitter.here();
        emitter.expect_types(tree, false);
        emitter.statement(&tree.body);
        if emitter.window > MAX_WINDOW {
            let problem =
                Problem::new(&UNSUPPORTED, place, "this function holds too many values at once");
            return Err(problem.remedy("split it up"));
        }
        let code = &mut emitter.compiler.code;
        code.instructions.push(Instruction::Return { value: NIL });
        code.places.push(place);
        let compiled = &mut code.functions[function];
        (compiled.start, compiled.start_with_numbers) = (start, start_with_numbers);
        (compiled.parameters, compiled.variables) = (parameters, emitter.names.len());
        compiled.window = emitter.window.into();
        Ok(())
    }

    /// Checks either the parameters that are declared as numbers, or the others.
    fn expect_types(&mut self, tree: &tree::Function<'a>, numbers: bool) {
        for (slot, parameter) in (0..).zip(&tree.parameters) {
            if let Some(wanted) =
                parameter.declared.filter(|&wanted| (wanted == Type::Number) == numbers)
            {
                self.access(parameter.name, Access::Expect { slot, wanted });
            }
        }
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        let free = self.free;
        match statement {
            Statement::Block(statements) => {
                statements.iter().for_each(|inner| self.statement(inner))
            }
            Statement::Evaluate(expression) => self.evaluate(expression),
            Statement::If { condition, then, otherwise } => {
                let mut past = self.branch(condition, false);
                self.statement(then);
                if let Some(otherwise) = otherwise {
                    let end = vec![self.push(condition.token, Instruction::Jump { target: 0 })];
                    self.land(std::mem::replace(&mut past, end));
                    self.statement(otherwise);
                }
                self.land(past);
            }
            Statement::Loop(repeated) => self.repeat(repeated),
            Statement::Break(keyword) => self.leave(*keyword, |exits| &mut exits.breaks),
            Statement::Continue(keyword) => self.leave(*keyword, |exits| &mut exits.continues),
            Statement::Return(result) => {
                let value = self.operand(result);
                self.note_flow(result, Node::Result { function: self.function });
                self.push(result.token, Instruction::Return { value });
            }
        }
        self.free = free;
    }

    /// For its effects alone.
    fn evaluate(&mut self, expression: &Expression<'a>) {
        self.operand(if let Form::Postfix(_) = expression.form {
            &expression.parts[0]
        } else {
            expression
        });
    }

    fn repeat(&mut self, repeated: &Loop<'a>) {
        let next = repeated.items.as_ref().map(|(variable, items)| {
            self.slot(*variable).into_iter().for_each(|slot| self.note_assignment(slot, *variable));
            let (array, index) = (self.temporary_with(items), self.temporary());
            self.push(
                *variable,
                Instruction::Copy { to: index, from: Operand::Constant(0.into()) },
            );
            (
                items.token,
                Instruction::Next { to: self.slot(*variable).unwrap_or(index), array, target: 0 },
            )
        });
        let top = self.here();
        let failing = |emitter: &mut Self, test: &Option<Expression<'a>>| {
            test.as_ref().map_or(Vec::new(), |test| emitter.branch(test, false))
        };
        let mut breaks = failing(self, &repeated.test_before);
        breaks.extend(next.map(|(token, next)| self.push(token, next)));
        self.loops.push(Exits { breaks, continues: Vec::new() });
        self.statement(&repeated.body);
        let Exits { mut breaks, continues } = self.loops.pop().unwrap_or_default();

        self.land(continues);
        repeated.step.iter().for_each(|step| self.evaluate(step));
        breaks.extend(failing(self, &repeated.test_after));
        self.push(repeated.keyword, Instruction::Repeat { target: top });
        self.land(breaks);
    }

    fn leave(&mut self, keyword: Token<'a>, pending: fn(&mut Exits) -> &mut Pending) {
        let jump = self.here() as usize;
        match self.loops.last_mut() {
            Some(exits) => {
                pending(exits).push(jump);
                self.push(keyword, Instruction::Jump { target: 0 });
            }
            None => {
                self.fail(self.problem(
                    &SYNTAX,
                    keyword,
                    format!("`{}` stands outside a loop", keyword.text),
                ));
            }
        }
    }

    /// Jumps that are taken if the truth of `condition` is `when`.
    fn branch(&mut self, condition: &Expression<'a>, when: bool) -> Pending {
        let (free, sides) = (self.free, &condition.parts);
        let (operator, [left, right], when) = match condition.form {
            Form::Apply(Operator::Not) => return self.branch(&sides[0], !when),
            Form::Choose(choice @ (Choice::And | Choice::Or)) => {
                let settling = choice == Choice::Or;
                let mut settled = self.branch(&sides[0], settling);
                let mut jumps = self.branch(&sides[1], when);
                if settling == when {
                    jumps.append(&mut settled);
                }
                self.land(settled);
                return jumps;
            }
            Form::Apply(operator) => (operator, self.sides(operator, condition), when),
            _ => (Operator::Not, [self.operand(condition), NIL], !when),
        };
        self.free = free;
        let instruction = match (left, right) {
            (Operand::Slot(slot), Operand::Constant(bound)) => bound.number().and_then(|bound| {
                let (low, high) = operator.range_for(bound)?;
                Some(Instruction::BranchWithin { target: 0, when, slot, low, high })
            }),
            _ => None,
        };
        let general = Instruction::Branch { target: 0, when, operator, left, right };
        vec![self.push(condition.token, instruction.unwrap_or(general))]
    }

    fn temporary(&mut self) -> Slot {
        self.free += 1;
        self.window = self.window.max(self.free);
        self.free - 1
    }

    fn here(&self) -> Address {
        self.compiler.code.instructions.len() as Address
    }

    fn place(&self, token: Token) -> Place {
        Place { source: self.source, span: token.span() }
    }

    fn push(&mut self, token: Token, instruction: Instruction) -> usize {
        let place = self.place(token);
        let code = &mut self.compiler.code;
        code.instructions.push(instruction);
        code.places.push(place);
        code.instructions.len() - 1
    }

    fn access(&mut self, token: Token, access: Access) {
        self.push(token, Instruction::Access(access));
    }

    /// Makes `jumps` lead to the next instruction.
    fn land(&mut self, jumps: Pending) {
        let here = self.here();
        for jump in jumps {
            if let Instruction::Jump { target }
            | Instruction::Branch { target, .. }
            | Instruction::BranchWithin { target, .. }
            | Instruction::Next { target, .. } = &mut self.compiler.code.instructions[jump]
            {
                *target = here;
            }
        }
    }

    fn problem(&self, code: &'static Code, at: Token, message: String) -> Problem {
        Problem::new(code, self.place(at), message)
    }

    /// Makes a call fail here. The operand stands in for the value that there will never be.
    fn fail(&mut self, problem: Problem) -> Operand {
        let place = problem.0.place.clone();
        let problem = self.compiler.add_problem(problem);
        self.raise(problem, place)
    }

    fn raise(&mut self, problem: u32, place: Place) -> Operand {
        self.compiler.origins[self.function].problems.push(problem);
        self.compiler.code.instructions.push(Instruction::Access(Access::Fail { problem }));
        self.compiler.code.places.push(place);
        NIL
    }
}
