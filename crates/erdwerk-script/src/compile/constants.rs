//! Works out constants, and the first values of `local` variables.

use std::collections::BTreeSet;

use super::lexer::Token;
use super::parser::MAX_NESTING;
use super::tree::{Choice, Expression, Form};
use super::{Compiler, Global};
use crate::builtin;
use crate::code::Place;
use crate::codes::{DIFFERS, SYNTAX, UNKNOWN_NAME, UNSUPPORTED};
use crate::memory::PROTOTYPE;
use crate::problem::{Outcome, Problem};
use crate::value::{Kind, Type, Value};

/// The events by number. The format's reference names them, but no engine does.
const EVENTS: [&str; 3] = ["MEE_PXSPos", "MEE_PXSMove", "MEE_MassMove"];

/// Where a constant expression stands.
#[derive(Clone, Copy)]
struct Context {
    source: usize,
    /// The list whose names its functions see.
    scope: Value,
    /// The property that it is the value of.
    key: Option<usize>,
    depth: usize,
}

impl<'a> Compiler<'a> {
    /// The value of `name`, if it is a constant. One that cannot be worked out is [`Kind::Missing`].
    pub(super) fn constant(&mut self, source: usize, name: Token, depth: usize) -> Option<Value> {
        let place = Place { source, span: name.span() };
        match self.globals.get(name.text).cloned() {
            Some(Global::Constant(value, sources)) => {
                self.used_sources.extend(sources);
                Some(value)
            }
            Some(Global::Script(source)) => Some(self.script(source)),
            Some(Global::Static(_)) => None,
            Some(Global::Unread { source, at }) if depth <= MAX_NESTING => {
                Some(self.work_out(name.text, source, at, depth))
            }
            Some(Global::Open | Global::Unread { .. }) => Some(self.missing(too_deep(place))),
            None => {
                builtin::constant(name.text, self.rules).or_else(|| self.event(name.text, place))
            }
        }
    }

    fn event(&mut self, name: &str, place: Place) -> Option<Value> {
        let event = EVENTS.iter().position(|event| *event == name)?;
        let remedy = format!("write {event}, or declare it with `static const`");
        if !self.rules.script_event_names {
            let problem =
                Problem::new(&UNKNOWN_NAME, place, format!("the game does not know `{name}`"));
            return Some(self.missing(problem.remedy(remedy)));
        }
        self.note(
            Problem::new(&DIFFERS, place, format!("OpenClonk does not know `{name}`"))
                .remedy(remedy),
        );
        self.define(name, (event as i32).into());
        Some((event as i32).into())
    }

    fn work_out(&mut self, name: &str, source: usize, at: usize, depth: usize) -> Value {
        let outer_sources = std::mem::replace(&mut self.used_sources, BTreeSet::from([source]));
        self.globals.insert(name.to_owned(), Global::Open);
        let context = Context { source, scope: self.global, key: None, depth };
        let value = self.parser(source, at).expression().and_then(|expression| {
            let Form::List = expression.form else { return self.fold(&expression, context) };
            // Lists may refer to each other, so this one has its name before its properties.
            let list = self.memory.list(Value::NIL, None);
            self.define(name, list);
            self.fill(list, &expression, context)
        });
        let value = value.unwrap_or_else(|problem| self.missing(problem));
        self.globals.insert(name.to_owned(), Global::Constant(value, self.used_sources.clone()));
        self.used_sources.extend(outer_sources);
        value
    }

    /// Works out the `local` variables of all scripts that have been needed.
    pub(super) fn set_locals(&mut self) {
        let used_sources = std::mem::take(&mut self.used_sources);
        while !self.unset_locals.is_empty() {
            for (scope, key, source, at) in std::mem::take(&mut self.unset_locals) {
                let context = Context { source, scope, key: Some(key), depth: 0 };
                let value = self
                    .parser(source, at)
                    .expression()
                    .and_then(|value| self.fold(&value, context));
                let value = value.unwrap_or_else(|problem| self.missing(problem));
                _ = self.memory.define(scope.position(), key, value);
            }
        }
        self.used_sources = used_sources;
    }

    fn missing(&mut self, problem: Problem) -> Value {
        Value::handle(Kind::Missing, self.add_problem(problem) as usize)
    }

    /// A part that cannot be worked out spoils only what reads it.
    fn part(&mut self, expression: &Expression<'a>, context: Context) -> Value {
        self.fold(expression, context).unwrap_or_else(|problem| self.missing(problem))
    }

    fn fill(
        &mut self,
        list: Value,
        expression: &Expression<'a>,
        context: Context,
    ) -> Outcome<Value> {
        for pair in expression.parts.chunks_exact(2) {
            let key = self.part(&pair[0], context).position();
            let inner =
                Context { scope: list, key: Some(key), depth: context.depth + 1, ..context };
            let value = self.part(&pair[1], inner);
            if key == PROTOTYPE && value.kind == Kind::Missing {
                return Ok(value);
            }
            self.memory
                .define(list.position(), key, value)
                .map_err(|_| too_deep(context.place(&pair[1])))?;
        }
        Ok(list)
    }

    fn fold(&mut self, expression: &Expression<'a>, outer: Context) -> Outcome<Value> {
        let (context, place) =
            (Context { depth: outer.depth + 1, ..outer }, outer.place(expression));
        Ok(match &expression.form {
            _ if context.depth > MAX_NESTING => return Err(too_deep(place)),
            Form::Literal(value) => *value,
            Form::String(text) => self.mention(text),
            Form::Function => self.add_function(place, context.scope, context.key),
            Form::Name => {
                let (name, scope) = (expression.token, context.scope);
                let constant = self.constant(context.source, name, context.depth);
                let known = constant.or_else(|| self.memory.property(scope, name.text));
                known.ok_or_else(|| {
                    Problem::new(
                        &UNKNOWN_NAME,
                        place,
                        format!("there is no constant `{}`", name.text),
                    )
                })?
            }
            Form::Array => {
                let items = expression.parts.iter().map(|item| self.part(item, context)).collect();
                self.memory.array(items)
            }
            Form::List => {
                let list = self.memory.list(Value::NIL, None);
                self.fill(list, expression, context)?
            }
            Form::Apply(_) | Form::Choose(_) | Form::Index => {
                let sides = [
                    self.fold(&expression.parts[0], context)?,
                    self.fold(&expression.parts[1], context)?,
                ];
                self.combine(&expression.form, sides).ok_or_else(|| not_constant(place))?
            }
            _ => return Err(not_constant(place)),
        })
    }

    fn combine(&self, form: &Form, [left, right]: [Value; 2]) -> Option<Value> {
        match form {
            _ if left.kind == Kind::Missing => Some(left),
            _ if right.kind == Kind::Missing => Some(right),
            Form::Apply(operator) => operator.apply(left, right).ok(),
            Form::Choose(Choice::UnlessNil) => Some(if left == Value::NIL { right } else { left }),
            Form::Choose(choice) => {
                Some(if left.is_true() == (*choice == Choice::Or) { left } else { right })
            }
            _ => match self.memory.items(left) {
                Some(items) => items.get(usize::try_from(right.number()?).ok()?).copied(),
                None => self
                    .memory
                    .get(left.as_handle(Type::List).ok()?, right.as_handle(Type::String).ok()?),
            },
        }
    }

    /// A string that compiled code has.
    pub(super) fn mention(&mut self, text: &str) -> Value {
        let string = self.memory.string(text);
        self.mentioned.insert(string.position());
        string
    }
}

impl Context {
    fn place(self, expression: &Expression) -> Place {
        Place { source: self.source, span: expression.token.span() }
    }
}

fn too_deep(place: Place) -> Problem {
    let cause = format!("this constant leads in a circle, or through over {MAX_NESTING} others");
    Problem::new(&UNSUPPORTED, place, cause).remedy("give one of them a plain value")
}

fn not_constant(place: Place) -> Problem {
    Problem::new(&SYNTAX, place, "this constant's value cannot be worked out")
        .remedy("keep to literals, operators and other constants")
}
