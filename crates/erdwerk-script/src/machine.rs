//! Runs instructions.

use crate::code::{Address, Function, Instruction, Operand};
use crate::fault::{Cause, Site};
use crate::value::Value;
use crate::{Fault, Host, Parameters, Program};

/// The steps that one call may take.
pub(crate) const FUEL: i32 = 1_000_000;
/// Enough for real reactions, and cheap to clear for each call.
const SMALL_STACK: usize = 32;
/// What a call moves to if it outgrows the small stack: about 500 levels of recursion.
const LARGE_STACK: usize = 4096;

impl Program {
    /// Calls the function at this position of the list given to [`compile`](Self::compile).
    ///
    /// True means that the pixel is consumed. A function that is not defined gives false, and
    /// after a fault `parameters` are as they were.
    pub fn call(
        &self,
        function: usize,
        parameters: &mut Parameters,
        host: &mut dyn Host,
    ) -> Result<bool, Fault> {
        let Some(entry) = self.function(function) else { return Ok(false) };
        let mut stack = [Value::NIL; SMALL_STACK];
        for (slot, argument) in stack.iter_mut().zip(parameters.in_order()).take(entry.parameters) {
            *slot = argument.into();
        }

        let mut machine = Machine { program: self, host, next: entry.start, base: 0, fuel: FUEL };
        let result = if entry.window <= SMALL_STACK {
            machine.run(&mut stack)
        } else {
            machine.run_on_large(&mut stack)
        };
        let fault = |cause, site| Fault { cause, entry: function, site };
        let result = result.map_err(|cause| fault(cause, Site::Instruction(machine.next - 1)))?;

        let mut changed = *parameters;
        for (field, position) in changed.writable().into_iter().zip(Parameters::WRITABLE) {
            if position < entry.parameters {
                *field = stack[position].as_number().map_err(|cause| fault(cause, Site::Entry))?;
            }
        }
        if changed.material != parameters.material
            && self.strings.material(changed.material).is_none()
        {
            changed.material = -1;
        }
        *parameters = changed;
        Ok(result.is_true())
    }
}

struct Machine<'a> {
    program: &'a Program,
    host: &'a mut dyn Host,
    next: Address,
    /// Where the current function's window starts.
    base: usize,
    fuel: i32,
}

impl Machine<'_> {
    fn run(&mut self, stack: &mut [Value]) -> Result<Value, Cause> {
        let program = self.program;
        loop {
            let instruction = &program.instructions[self.next as usize];
            self.next += 1;
            self.fuel -= 1;
            let window = &mut stack[self.base..];
            match *instruction {
                Instruction::Copy { to, from } => window[usize::from(to)] = read(window, from),
                Instruction::Apply { to, operator, left, right } => {
                    window[usize::from(to)] =
                        operator.apply(read(window, left), read(window, right))?;
                }
                Instruction::Branch { target, when, operator, left, right } => {
                    if operator.apply(read(window, left), read(window, right))?.is_true() == when {
                        self.next = target;
                    }
                }
                Instruction::Jump { target } => self.next = target,
                Instruction::Repeat { .. } if self.fuel < 0 => return Err(Cause::EndlessLoop),
                Instruction::Repeat { target } => self.next = target,
                Instruction::Builtin { result, builtin, arguments } => {
                    let result = usize::from(result);
                    let arguments = &window[result + 1..][..usize::from(arguments)];
                    window[result] =
                        builtin.call(arguments, &program.strings, self.host, &mut self.fuel)?;
                }
                Instruction::Call { result, function, arguments } => {
                    let (callee, link) =
                        (&program.functions[function as usize], usize::from(result));
                    let fits = link + callee.window < window.len();
                    if self.fuel < 0 || !fits && stack.len() == LARGE_STACK {
                        return Err(Cause::EndlessRecursion);
                    } else if !fits {
                        self.next -= 1;
                        return self.run_on_large(stack);
                    }
                    self.enter(stack, callee, link, arguments.into());
                }
                Instruction::Return { value } => {
                    let value = read(window, value);
                    let Some(link) = self.base.checked_sub(1) else { return Ok(value) };
                    self.next = std::mem::replace(&mut stack[link], value).as_number()? as Address;
                    if let Instruction::Call { result, .. } =
                        program.instructions[self.next as usize - 1]
                    {
                        self.base = link - usize::from(result);
                    }
                }
            }
        }
    }

    fn enter(&mut self, stack: &mut [Value], callee: &Function, link: usize, arguments: usize) {
        stack[self.base + link] = (self.next as i32).into();
        self.base += link + 1;
        stack[self.base..][arguments.min(callee.parameters)..callee.variables].fill(Value::NIL);
        self.next = callee.start;
    }

    /// Out of line, so that other calls do not pay for the large stack.
    #[cold]
    #[inline(never)]
    fn run_on_large(&mut self, small: &mut [Value]) -> Result<Value, Cause> {
        let mut large = [Value::NIL; LARGE_STACK];
        large[..small.len()].copy_from_slice(small);
        let result = self.run(&mut large);
        small.copy_from_slice(&large[..small.len()]);
        result
    }
}

#[inline(always)]
fn read(window: &[Value], operand: Operand) -> Value {
    match operand {
        Operand::Slot(slot) => window[usize::from(slot)],
        Operand::Constant(value) => value,
    }
}
