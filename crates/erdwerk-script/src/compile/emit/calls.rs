//! Instructions for calls.

use erdwerk_source::wording::{ask, nearest};

use super::{Emitter, NIL};
use crate::builtin;
use crate::code::{Instruction, MAX_ARGUMENTS, Operand, Sending, Slot};
use crate::codes::{DIFFERS, SYNTAX, UNKNOWN_NAME, UNSUPPORTED};
use crate::compile::lexer::Token;
use crate::compile::scopes::NAME_THE_PACK;
use crate::compile::tree::{Callee, Expression, Form};
use crate::compile::truth::Node;
use crate::problem::Problem;
use crate::value::{Kind, Type, Value};

impl<'a> Emitter<'_, 'a> {
    pub(super) fn call(&mut self, callee: &Callee<'a>, call: &Expression<'a>) -> Operand {
        let (name, first) = (call.token, self.free);
        let function = if callee.arrow.is_none() { self.function_named(name) } else { None };
        let (target, arguments) = call.parts.split_at(callee.arrow.iter().len());
        match function.map(|function| (function.kind, function.position())) {
            Some((Kind::Function, function)) => self.call_function(function, callee, call),
            Some((Kind::Builtin, number)) => {
                self.note_builtin(call);
                if let Some([low, range]) = fixed_draw(number, arguments) {
                    let to = self.temporary();
                    self.push(name, Instruction::Draw { to, low, range });
                    return Operand::Slot(to);
                }
                let (result, arguments) = self.arguments(arguments, callee, name);
                self.push(
                    name,
                    Instruction::Builtin { result, builtin: builtin::numbered(number), arguments },
                );
            }
            None if target.is_empty() && name.text != "Call" => {
                // The arguments may have problems of their own.
                self.arguments(arguments, callee, name);
                self.free = first;
                return if name.text == "_inherited" {
                    NIL
                } else {
                    self.fail(self.unknown_function(name))
                };
            }
            _ => return self.send(function, callee, call),
        }
        self.free = first + 1;
        Operand::Slot(first)
    }

    /// A slot for the result, and the arguments after it.
    fn arguments(
        &mut self,
        arguments: &[Expression<'a>],
        callee: &Callee,
        name: Token,
    ) -> (Slot, u8) {
        let result = self.temporary();
        for argument in arguments {
            self.temporary_with(argument);
        }
        let unnamed = (self.named_parameters..MAX_ARGUMENTS).filter(|_| callee.passes_on);
        for slot in unnamed.take(MAX_ARGUMENTS - arguments.len()) {
            let to = self.temporary();
            self.push(name, Instruction::Copy { to, from: Operand::Slot(slot as Slot) });
        }
        (result, (self.free - result - 1) as u8)
    }

    fn call_function(&mut self, function: usize, callee: &Callee, call: &Expression<'a>) {
        let (name, place) = (call.token, self.place(call.token));
        self.compiler.origins[self.function].calls.push((function, place));
        let (result, arguments) = self.arguments(&call.parts, callee, name);
        self.push(name, Instruction::Call { result, function: function as u32, arguments });
        self.callees.insert(name.start, function);
        for (slot, argument) in call.parts.iter().enumerate() {
            self.note_flow(argument, Node::Variable { function, slot });
        }

        // A parameter with `&` is copied back into the variable that was passed for it.
        let references = self.compiler.references(function);
        for ((argument, is_reference), slot) in call.parts.iter().zip(references).zip(result + 1..)
        {
            if let (true, Form::Name, Some(to)) =
                (is_reference, &argument.form, self.slot(argument.token))
            {
                self.note_assignment(to, argument.token);
                self.push(name, Instruction::Copy { to, from: Operand::Slot(slot) });
            }
        }
    }

    /// A call that needs a `this`: with an arrow, through `Call`, or of the embedder's `function`.
    fn send(&mut self, function: Option<Value>, callee: &Callee, call: &Expression<'a>) -> Operand {
        let name = call.token;
        let (target, mut arguments) = call.parts.split_at(callee.arrow.iter().len());
        let is_computed = name.text == "Call" && function.is_none();
        let computed = is_computed.then(|| self.temporary());
        match target.first() {
            Some(target) => self.temporary_with(target),
            None => self.this(name),
        };
        let (how, function) = match (computed, function) {
            (Some(slot), _) => {
                let Some(which) = arguments.split_off_first() else {
                    return self.fail(self.problem(
                        &SYNTAX,
                        name,
                        "`Call` needs a function".into(),
                    ));
                };
                if let Form::String(text) = &which.form {
                    self.compiler.mention(text.trim_start_matches('~'));
                }
                self.store(slot, which);
                (Sending::Computed, Operand::Slot(slot))
            }
            (_, Some(native)) => (Sending::Arrow, Operand::Constant(native)),
            _ => {
                let is_optional = callee.arrow.is_some_and(|arrow| arrow.text == "->~");
                let how = if is_optional { Sending::Optional } else { Sending::Arrow };
                (how, Operand::Constant(self.compiler.mention(name.text)))
            }
        };
        let (result, arguments) = self.arguments(arguments, callee, name);
        self.push(name, Instruction::Send { result, callee: function, how, arguments });
        self.compiler.has_sends = true;
        self.free = result + 1;
        Operand::Slot(result)
    }

    /// A function of the caller's own list comes before a global one.
    fn function_named(&mut self, name: Token) -> Option<Value> {
        let compiler = &mut *self.compiler;
        let origin = &compiler.origins[self.function];
        let is_function = |found: &Value| found.type_of() == Type::Function;
        if matches!(name.text, "inherited" | "_inherited") {
            return origin.overridden.filter(is_function);
        }
        let sees_locals = origin.scope == compiler.global
            && compiler.rules.script_locals_found
            && !compiler.sources[self.source].is_stock;
        let scope = if sees_locals { compiler.script(self.source) } else { origin.scope };
        let [own, global] = [scope, compiler.global]
            .map(|list| compiler.memory.property(list, name.text).filter(is_function));
        if sees_locals && own.is_some() && own != global {
            let cause = format!(
                "in the games a global function cannot call `{}`, which is not global",
                name.text
            );
            let note = self.problem(&DIFFERS, name, cause).remedy("declare it with `global func`");
            self.compiler.note(note);
        }
        own.or(global)
    }

    fn unknown_function(&self, name: Token) -> Problem {
        if name.text == "inherited" {
            let problem = self.problem(&SYNTAX, name, "this function overrides no other".into());
            return problem.remedy("call `_inherited`, which then does nothing");
        }
        let problem =
            self.problem(&UNKNOWN_NAME, name, format!("there is no function `{}`", name.text));
        if let Some(definition) = self.compiler.lacking_include {
            // Without the game's scripts, there is no telling whether that definition is one of them.
            let has_game = self.compiler.sources.iter().any(|source| source.is_stock);
            let cause = format!(
                "there is no function `{}`, and `#include {definition}` found no definition",
                name.text
            );
            return self
                .problem(if has_game { &UNKNOWN_NAME } else { &UNSUPPORTED }, name, cause)
                .remedy(NAME_THE_PACK);
        } else if !self.compiler.is_worth_a_hint(self.source) {
            return problem;
        }
        let (memory, file) = (&self.compiler.memory, &self.compiler.sources[self.source]);
        let lists = memory.lineage(self.compiler.origins[self.function].scope.position());
        let visible = lists
            .flat_map(|list| memory.own_properties(list).keys())
            .map(|&key| memory.text_at(key));
        let beside =
            file.outline().functions.iter().map(|function| &file.text()[function.name.clone()]);
        problem.remedy(match nearest(name.text, visible.chain(beside)) {
            Some(intended) if intended == name.text => "declare it with `global func`".to_owned(),
            Some(intended) => ask(intended),
            None => "check its name, or declare it".to_owned(),
        })
    }
}

/// The lowest result and the positive range of `Random` or `RandomX` with literal arguments.
fn fixed_draw(builtin: usize, arguments: &[Expression]) -> Option<[i32; 2]> {
    let literal = |argument: &Expression| match argument.form {
        Form::Literal(value) => value.number(),
        _ => None,
    };
    let [low, range] = match (builtin::builtin_functions().nth(builtin)?, arguments) {
        ("Random", [range]) => [0, literal(range)?],
        ("RandomX", [low, high]) => {
            let low = literal(low)?;
            [low, literal(high)?.checked_sub(low)?.checked_add(1)?]
        }
        _ => return None,
    };
    (range > 0).then_some([low, range])
}
