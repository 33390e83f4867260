//! The syntax tree of one function.

use std::ops::Range;

use super::lexer::Token;
use crate::value::{Operator, Value};

pub(super) struct Function<'a> {
    pub parameters: Vec<Parameter<'a>>,
    /// Every `var` of the body, since each holds for the whole function.
    pub variables: Vec<&'a str>,
    pub body: Statement<'a>,
}

pub(super) struct Parameter<'a> {
    pub name: &'a str,
    /// Where its `&` stands.
    pub reference: Option<Range<usize>>,
}

pub(super) enum Statement<'a> {
    Block(Vec<Statement<'a>>),
    Evaluate(Expression<'a>),
    If {
        condition: Expression<'a>,
        then: Box<Statement<'a>>,
        otherwise: Option<Box<Statement<'a>>>,
    },
    Loop(Box<Loop<'a>>),
    Break(Token<'a>),
    Continue(Token<'a>),
    Return(Expression<'a>),
}

/// `while`, `do` and `for`.
pub(super) struct Loop<'a> {
    pub keyword: Token<'a>,
    pub test_before: Option<Expression<'a>>,
    pub body: Statement<'a>,
    pub step: Option<Expression<'a>>,
    pub test_after: Option<Expression<'a>>,
}

pub(super) struct Expression<'a> {
    /// Its operator, name or literal: what a message points at.
    pub token: Token<'a>,
    pub form: Form<'a>,
    /// Whether it may change a variable.
    pub has_effects: bool,
    pub height: usize,
}

pub(super) enum Form<'a> {
    Literal(Value),
    String(String),
    Name,
    Apply(Operator, Box<[Expression<'a>; 2]>),
    /// The right side is evaluated only if the left does not settle the result.
    Choose(Choice, Box<[Expression<'a>; 2]>),
    /// Assigns to the variable that is its token. `x += 1` and `++x` assign `x + 1`.
    Assign(Box<Expression<'a>>),
    Call(Vec<Expression<'a>>),
    /// The old `return(a, b)`: evaluates all, and gives the first.
    First(Vec<Expression<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    And,
    Or,
    /// `??`
    UnlessNil,
}

impl<'a> Expression<'a> {
    pub(super) fn new(token: Token<'a>, form: Form<'a>) -> Self {
        let parts: &[Self] = match &form {
            Form::Literal(_) | Form::String(_) | Form::Name => &[],
            Form::Apply(_, sides) | Form::Choose(_, sides) => &sides[..],
            Form::Assign(value) => std::slice::from_ref(value),
            Form::Call(parts) | Form::First(parts) => parts,
        };
        let has_effects = matches!(form, Form::Assign(_) | Form::Call(_))
            || parts.iter().any(|part| part.has_effects);
        let height = 1 + parts.iter().map(|part| part.height).max().unwrap_or(0);
        Self { token, form, has_effects, height }
    }

    pub(super) fn literal(token: Token<'a>, value: impl Into<Value>) -> Self {
        Self::new(token, Form::Literal(value.into()))
    }

    pub(super) fn apply(token: Token<'a>, operator: Operator, left: Self, right: Self) -> Self {
        Self::new(token, Form::Apply(operator, Box::new([left, right])))
    }

    pub(super) fn assign(variable: Token<'a>, value: Self) -> Self {
        Self::new(variable, Form::Assign(Box::new(value)))
    }
}
