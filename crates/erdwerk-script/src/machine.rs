//! Runs instructions.

use crate::Host;
use crate::builtin::{Builtin, Call};
use crate::code::{Address, Compiled, Instruction, Operand, Sending, Slot};
use crate::fault::{Cause, Trace};
use crate::materials::Facts;
use crate::memory::Memory;
use crate::value::{Kind, Type, Value};

/// Where a call has got to. A machine can stop, and another go on from these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Registers {
    pub next: Address,
    /// Where the current function's window starts.
    pub base: usize,
    pub fuel: i32,
    pub this: Value,
}

pub(crate) struct Machine<'a, 'm> {
    pub code: &'a Compiled,
    pub facts: &'a Facts,
    /// The list of global functions.
    pub global: Value,
    pub memory: &'a mut Memory<'m>,
    pub host: &'a mut dyn Host,
    pub at: Registers,
}

impl Machine<'_, '_> {
    /// After [`Cause::Unread`] and [`Cause::StackFull`], the last instruction can be tried again.
    pub(crate) fn run(&mut self, stack: &mut [Value]) -> Result<Value, Cause> {
        let instructions = &self.code.instructions[..];
        loop {
            let window = &mut stack[self.at.base..];
            match *self.compute(instructions, window)? {
                Instruction::Next { to, array, target } => {
                    self.take_next(window, to, array, target)?
                }
                Instruction::Call { result, function, arguments } => {
                    self.enter(window, function, result, arguments)?;
                }
                Instruction::Send { result, callee, how, arguments } => {
                    self.send(window, read(window, callee), how, result, arguments)?;
                }
                Instruction::Return { value } => {
                    let value = read(window, value);
                    let Some(link) = self.at.base.checked_sub(1) else { return Ok(value) };
                    self.at.next = std::mem::replace(&mut stack[link], value).number as Address;
                    let call = &instructions[self.at.next as usize - 1];
                    self.at.base = link - result_of(call);
                    if let Instruction::Send { .. } = call {
                        self.at.this = stack[link - 1];
                    }
                }
                Instruction::Access(ref access) => self.access(access, window)?,
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn call_builtin(
        &mut self,
        window: &mut [Value],
        builtin: Builtin,
        this: Value,
        result: Slot,
        arguments: u8,
    ) -> Result<(), Cause> {
        let result = usize::from(result);
        let Value { kind, number } = builtin(&mut Call {
            arguments: &window[result + 1..][..usize::from(arguments)],
            this,
            facts: self.facts,
            memory: self.memory,
            host: self.host,
            fuel: &mut self.at.fuel,
        })?;
        // The halves were just stored one by one, and loading both at once stalls the processor.
        window[result] = Value { kind, number: std::hint::black_box(number) };
        Ok(())
    }

    fn enter(
        &mut self,
        window: &mut [Value],
        function: u32,
        result: Slot,
        arguments: u8,
    ) -> Result<(), Cause> {
        let (callee, link) = (&self.code.functions[function as usize], usize::from(result));
        if self.at.fuel < 0 {
            return Err(Cause::EndlessRecursion);
        } else if link + callee.window >= window.len() {
            return Err(if callee.is_compiled() {
                Cause::StackFull
            } else {
                Cause::Unread(function)
            });
        }
        window[link] = (self.at.next as i32).into();
        let given = usize::from(arguments).min(callee.parameters);
        window[link + 1..][given..callee.variables].fill(Value::NIL);
        self.at.base += link + 1;
        self.at.next = callee.start;
        Ok(())
    }

    #[inline(never)]
    fn send(
        &mut self,
        window: &mut [Value],
        callee: Value,
        how: Sending,
        result: Slot,
        arguments: u8,
    ) -> Result<(), Cause> {
        let link = usize::from(result);
        let target = window[link - 1];
        let function = self.find(target, callee, how)?;
        match function.kind {
            Kind::Function => {
                self.enter(window, function.position() as u32, result, arguments)?;
                window[link - 1] = std::mem::replace(&mut self.at.this, target);
            }
            Kind::Builtin => {
                let builtin = crate::builtin::numbered(function.position());
                self.call_builtin(window, builtin, target, result, arguments)?;
            }
            Kind::Native => return Err(Cause::Native(function.position() as u32)),
            _ => window[link] = Value::NIL,
        }
        Ok(())
    }

    /// The function that `callee` means on `target`; `nil` if there is none and none is needed.
    fn find(&mut self, target: Value, callee: Value, how: Sending) -> Result<Value, Cause> {
        if callee.type_of() == Type::Function {
            return Ok(callee);
        }
        let target =
            if how == Sending::Computed && target == Value::NIL { self.global } else { target };
        let (list, mut name) = (target.as_handle(Type::List)?, callee.as_handle(Type::String)?);
        let mut is_optional = how == Sending::Optional;
        if how == Sending::Computed
            && let Some(bare) = self.memory.text_at(name).strip_prefix('~').map(str::to_owned)
        {
            (name, is_optional) = (self.memory.new_string(&bare)?.position(), true);
        }
        match self.memory.get(list, name).map(Value::known).transpose()? {
            Some(function) if function.type_of() == Type::Function => Ok(function),
            _ if is_optional => Ok(Value::NIL),
            _ => Err(Cause::NoSuchFunction),
        }
    }

    #[inline(never)]
    fn take_next(
        &mut self,
        window: &mut [Value],
        to: Slot,
        array: Slot,
        target: Address,
    ) -> Result<(), Cause> {
        let array = usize::from(array);
        let index = window[array + 1].number;
        match self.memory.items_at(window[array].as_handle(Type::Array)?).get(index as usize) {
            Some(item) => {
                (window[usize::from(to)], window[array + 1]) = (item.known()?, (index + 1).into())
            }
            None => self.at.next = target,
        }
        Ok(())
    }

    /// Runs the instructions that stay within the window, and returns the first other one.
    /// It keeps the registers in local variables meanwhile, which saves a store for each.
    #[inline(always)]
    fn compute<'i>(
        &mut self,
        instructions: &'i [Instruction],
        window: &mut [Value],
    ) -> Result<&'i Instruction, Cause> {
        let (mut next, mut fuel) = (self.at.next, self.at.fuel);
        let stop = loop {
            let instruction = &instructions[next as usize];
            (next, fuel) = (next + 1, fuel - 1);
            match *instruction {
                Instruction::Copy { to, from } => window[usize::from(to)] = read(window, from),
                Instruction::Apply { to, operator, left, right } => {
                    match operator.apply(read(window, left), read(window, right)) {
                        Ok(value) => window[usize::from(to)] = value,
                        Err(cause) => break Err(cause),
                    }
                }
                Instruction::Branch { target, when, operator, left, right } => {
                    match operator.apply(read(window, left), read(window, right)) {
                        Ok(value) if value.is_true() == when => next = target,
                        Ok(_) => {}
                        Err(cause) => break Err(cause),
                    }
                }
                Instruction::BranchWithin { target, when, slot, low, high } => {
                    match window[usize::from(slot)].as_number() {
                        Ok(number) if (low <= number && number <= high) == when => next = target,
                        Ok(_) => {}
                        Err(cause) => break Err(cause),
                    }
                }
                Instruction::Builtin { result, builtin, arguments } => {
                    self.at.fuel = fuel;
                    let called =
                        self.call_builtin(window, builtin, self.at.this, result, arguments);
                    fuel = self.at.fuel;
                    if let Err(cause) = called {
                        break Err(cause);
                    }
                }
                Instruction::Draw { to, low, range } => {
                    window[usize::from(to)] = low.wrapping_add(self.host.random(range)).into();
                }
                Instruction::Jump { target } => next = target,
                Instruction::Repeat { .. } if fuel < 0 => break Err(Cause::EndlessLoop),
                Instruction::Repeat { target } => next = target,
                _ => break Ok(instruction),
            }
        };
        (self.at.next, self.at.fuel) = (next, fuel);
        stop
    }
}

impl Registers {
    /// The last instruction, and the calls that led to it.
    pub(crate) fn trace(&self, code: &Compiled, stack: &[Value]) -> Trace {
        let outwards = |&(_, base): &(Address, usize)| {
            let link = base.checked_sub(1)?;
            let call = stack[link].number as Address - 1;
            Some((call, link - result_of(&code.instructions[call as usize])))
        };
        let frames = std::iter::successors(Some((self.next - 1, self.base)), outwards);
        frames.map(|(address, _)| address).collect()
    }
}

fn result_of(call: &Instruction) -> usize {
    match *call {
        Instruction::Call { result, .. } | Instruction::Send { result, .. } => result.into(),
        _ => 0,
    }
}

#[inline(always)]
pub(crate) fn read(window: &[Value], operand: Operand) -> Value {
    match operand {
        Operand::Slot(slot) => window[usize::from(slot)],
        Operand::Constant(value) => value,
    }
}
