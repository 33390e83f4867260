//! The syntax tree of one function.

use super::lexer::Token;
use crate::operator::Operator;
use crate::problem::Problem;
use crate::value::{Type, Value};

pub(super) struct Function<'a> {
    pub parameters: Vec<Parameter<'a>>,
    /// Whether it uses `...` or `Par`, and so takes arguments beyond its parameters.
    pub takes_more: bool,
    /// Every `var` of the body, since each holds for the whole function.
    pub variables: Vec<&'a str>,
    pub body: Statement<'a>,
    /// What OpenClonk would not accept.
    pub notes: Vec<Problem>,
}

pub(super) struct Parameter<'a> {
    pub name: Token<'a>,
    pub declared: Option<Type>,
    /// Whether it has `&`.
    pub is_reference: bool,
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

/// `while`, `do` and both kinds of `for`.
pub(super) struct Loop<'a> {
    pub keyword: Token<'a>,
    /// The variable and the array of `for (… in …)`.
    pub items: Option<(Token<'a>, Expression<'a>)>,
    pub test_before: Option<Expression<'a>>,
    pub body: Statement<'a>,
    pub step: Option<Expression<'a>>,
    pub test_after: Option<Expression<'a>>,
}

impl<'a> Loop<'a> {
    pub(super) fn endless(keyword: Token<'a>, body: Statement<'a>) -> Self {
        Self { keyword, items: None, test_before: None, body, step: None, test_after: None }
    }
}

pub(super) struct Expression<'a> {
    /// Its operator, name or literal: what a message points at.
    pub token: Token<'a>,
    pub form: Form<'a>,
    /// Its operands, in the order in which they are evaluated.
    pub parts: Vec<Expression<'a>>,
    /// Whether it may change a variable.
    pub has_effects: bool,
    pub height: u32,
}

pub(super) enum Form<'a> {
    Literal(Value),
    String(Box<str>),
    Name,
    This,
    /// `func (…) {…}`, which is read only if it is called.
    Function,
    Apply(Operator),
    /// The right side is evaluated only if the left does not settle the result.
    Choose(Choice),
    /// The parts are the target and the value. `x += 1` and `++x` have an operator.
    Assign(Option<Operator>),
    /// `x++`: its part is `++x`, and this is the step to take back.
    Postfix(i32),
    Array,
    /// Keys and values take turns. `new` gives the key `Prototype`.
    List,
    /// `a[b]` and `a.b`.
    Index,
    /// The array, the start and the end.
    Slice,
    /// `Par(n)`.
    Parameter,
    Call(Box<Callee<'a>>),
    /// The old `return(a, b)`: evaluates all, and gives the first.
    First,
}

pub(super) struct Callee<'a> {
    /// `->` or `->~`. The first part is then what it is called on.
    pub arrow: Option<Token<'a>>,
    /// Whether `...` ends the arguments.
    pub passes_on: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    And,
    Or,
    /// `??`
    UnlessNil,
}

impl<'a> Expression<'a> {
    pub(super) fn new(token: Token<'a>, form: Form<'a>, parts: Vec<Self>) -> Self {
        let has_effects = matches!(form, Form::Assign(_) | Form::Call(_))
            || parts.iter().any(|part| part.has_effects);
        let height = 1 + parts.iter().map(|part| part.height).max().unwrap_or(0);
        Self { token, form, parts, has_effects, height }
    }

    pub(super) fn leaf(token: Token<'a>, form: Form<'a>) -> Self {
        Self::new(token, form, Vec::new())
    }

    pub(super) fn literal(token: Token<'a>, value: impl Into<Value>) -> Self {
        Self::leaf(token, Form::Literal(value.into()))
    }

    pub(super) fn apply(token: Token<'a>, operator: Operator, left: Self, right: Self) -> Self {
        Self::new(token, Form::Apply(operator), vec![left, right])
    }

    pub(super) fn not(token: Token<'a>, operand: Self) -> Self {
        Self::apply(token, Operator::Not, operand, Self::literal(token, 0))
    }
}
