//! Reads one function's head and statements. Expressions are in the module beside this.

use erdwerk_source::{Code, Diagnostic};

use super::lexer::{Kind, Lexer, Token};
use super::tree::{Expression, Form, Function, Loop, Parameter, Statement};
use super::{Outcome, SYNTAX, UNSUPPORTED};
use crate::Source;
use crate::value::Value;

/// How deep statements and expressions may nest, and how long a chain of operators may be.
pub(super) const MAX_NESTING: usize = 200;
/// The game's limit for both parameters and arguments.
pub(super) const MAX_ARGUMENTS: usize = 10;

pub(super) struct Parser<'a> {
    source: &'a Source,
    lexer: Lexer<'a>,
    pub(super) next: Token<'a>,
    /// Where the token before `next` ends.
    previous_end: usize,
    depth: usize,
    variables: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a Source, at: usize) -> Self {
        let mut lexer = Lexer::new(&source.text, at);
        Self {
            source,
            next: lexer.token(),
            lexer,
            previous_end: at,
            depth: 0,
            variables: Vec::new(),
        }
    }

    /// From the `(` after a function's name to the end of its body.
    pub(super) fn function(mut self) -> Outcome<Function<'a>> {
        let parameters = self.parameters()?;
        self.expect("{")?;
        let body = self.block()?;
        Ok(Function { parameters, variables: self.variables, body })
    }

    pub(super) fn parameters(&mut self) -> Outcome<Vec<Parameter<'a>>> {
        self.expect("(")?;
        self.list(Self::parameter)
    }

    /// `[type] [&] name`; the type is not checked.
    fn parameter(&mut self) -> Outcome<Parameter<'a>> {
        let first = if self.next.text == "&" { None } else { Some(self.word("a parameter")?) };
        let reference = self.accept("&").map(|sign| sign.span());
        let name = match first {
            Some(name) if reference.is_none() && self.next.kind != Kind::Word => name,
            _ => self.word("a parameter")?,
        };
        Ok(Parameter { name: name.text, reference })
    }

    /// Items between commas, up to and with the `)`.
    pub(super) fn list<T>(&mut self, item: impl Fn(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = Vec::new();
        while self.accept(")").is_none() {
            if !items.is_empty() && self.accept(",").is_none() {
                return Err(self.missing(")"));
            }
            if items.len() == MAX_ARGUMENTS {
                return Err(self.problem(
                    &SYNTAX,
                    self.next,
                    format!("a function takes at most {MAX_ARGUMENTS} values"),
                ));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// After its `{`.
    fn block(&mut self) -> Outcome<Statement<'a>> {
        let mut statements = Vec::new();
        while self.accept("}").is_none() {
            if self.next.kind == Kind::End
                || matches!(self.next.text, "func" | "global" | "public" | "protected" | "private")
            {
                return Err(self.missing("}"));
            }
            statements.push(self.statement()?);
        }
        Ok(Statement::Block(statements))
    }

    fn statement(&mut self) -> Outcome<Statement<'a>> {
        self.nested(|parser| {
            let keyword = parser.next;
            let rest: fn(&mut Self, Token<'a>) -> Outcome<Statement<'a>> = match keyword.text {
                "{" => |parser, _| parser.block(),
                ";" => |_, _| Ok(Statement::Block(Vec::new())),
                "if" => Self::conditional,
                "while" => Self::while_loop,
                "do" => Self::do_loop,
                "for" => Self::for_loop,
                "return" => Self::return_statement,
                "break" => |parser, keyword| parser.ended(Statement::Break(keyword)),
                "continue" => |parser, keyword| parser.ended(Statement::Continue(keyword)),
                _ => return parser.simple_statement(),
            };
            parser.advance();
            rest(parser, keyword)
        })
    }

    /// Declarations or an expression, and the `;`.
    fn simple_statement(&mut self) -> Outcome<Statement<'a>> {
        if self.accept("var").is_none() {
            let expression = self.expression()?;
            return self.ended(Statement::Evaluate(expression));
        }
        let mut assignments = Vec::new();
        loop {
            let name = self.word("a variable's name")?;
            self.variables.push(name.text);
            if self.accept("=").is_some() {
                assignments.push(Statement::Evaluate(Expression::assign(name, self.expression()?)));
            }
            if self.accept(",").is_none() {
                return self.ended(Statement::Block(assignments));
            }
        }
    }

    fn conditional(&mut self, _keyword: Token<'a>) -> Outcome<Statement<'a>> {
        let condition = self.condition()?;
        let then = Box::new(self.statement()?);
        let otherwise = self.accept("else").map(|_| self.statement()).transpose()?.map(Box::new);
        Ok(Statement::If { condition, then, otherwise })
    }

    fn while_loop(&mut self, keyword: Token<'a>) -> Outcome<Statement<'a>> {
        let (test_before, body) = (Some(self.condition()?), self.statement()?);
        Ok(Statement::Loop(Box::new(Loop {
            keyword,
            test_before,
            body,
            step: None,
            test_after: None,
        })))
    }

    fn do_loop(&mut self, keyword: Token<'a>) -> Outcome<Statement<'a>> {
        let body = self.statement()?;
        self.expect("while")?;
        let test_after = Some(self.condition()?);
        Ok(Statement::Loop(Box::new(Loop {
            keyword,
            test_before: None,
            body,
            step: None,
            test_after,
        })))
    }

    fn for_loop(&mut self, keyword: Token<'a>) -> Outcome<Statement<'a>> {
        self.expect("(")?;
        let start = if self.accept(";").is_some() {
            Statement::Block(Vec::new())
        } else {
            self.simple_statement()?
        };
        let (test_before, step) = (self.optional_expression(";")?, self.optional_expression(")")?);
        let repeated =
            Loop { keyword, test_before, body: self.statement()?, step, test_after: None };
        Ok(Statement::Block(vec![start, Statement::Loop(Box::new(repeated))]))
    }

    fn return_statement(&mut self, keyword: Token<'a>) -> Outcome<Statement<'a>> {
        // `return()` and `return(a, b)` look like calls, but `return (a) + b` does not end there.
        let mut ahead = Self { variables: Vec::new(), lexer: self.lexer.clone(), ..*self };
        if ahead.accept("(").is_some()
            && let Ok(values) = ahead.list(Self::expression)
            && values.len() != 1
        {
            *self = Self { variables: std::mem::take(&mut self.variables), ..ahead };
            return self.ended(Statement::Return(Expression::new(keyword, Form::First(values))));
        }
        let value = self.optional_expression(";")?;
        Ok(Statement::Return(value.unwrap_or_else(|| Expression::literal(keyword, Value::NIL))))
    }

    fn condition(&mut self) -> Outcome<Expression<'a>> {
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")").map(|()| condition)
    }

    fn optional_expression(&mut self, end: &str) -> Outcome<Option<Expression<'a>>> {
        let expression = (self.next.text != end).then(|| self.expression()).transpose()?;
        self.expect(end).map(|()| expression)
    }

    fn ended(&mut self, statement: Statement<'a>) -> Outcome<Statement<'a>> {
        self.expect(";").map(|()| statement)
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn too_deep(&self) -> Diagnostic {
        self.problem(
            &UNSUPPORTED,
            self.next,
            format!("this is nested more than {MAX_NESTING} deep"),
        )
        .remedy("split it up with variables or functions")
    }

    pub(super) fn advance(&mut self) -> Token<'a> {
        self.previous_end = self.next.span().end;
        std::mem::replace(&mut self.next, self.lexer.token())
    }

    pub(super) fn accept(&mut self, text: &str) -> Option<Token<'a>> {
        (self.next.text == text).then(|| self.advance())
    }

    pub(super) fn expect(&mut self, text: &str) -> Outcome<()> {
        self.accept(text).map(drop).ok_or_else(|| self.missing(text))
    }

    fn word(&mut self, what: &str) -> Outcome<Token<'a>> {
        if self.next.kind == Kind::Word { Ok(self.advance()) } else { Err(self.unexpected(what)) }
    }

    /// Points at where `text` belongs, which may be lines above the token that gave it away.
    fn missing(&self, text: &str) -> Diagnostic {
        self.unsupported().unwrap_or_else(|| {
            let end = self.previous_end;
            self.source
                .problem(&SYNTAX, end..end, format!("`{text}` is missing here"))
                .remedy("add it")
        })
    }

    pub(super) fn unexpected(&self, what: &str) -> Diagnostic {
        self.unsupported().unwrap_or_else(|| {
            let found = if self.next.kind == Kind::End {
                "the end of the file".into()
            } else {
                format!("`{}`", self.next.text)
            };
            self.problem(&SYNTAX, self.next, format!("expected {what}, found {found}"))
        })
    }

    /// If the next token belongs to a part of C4Script that is left out.
    fn unsupported(&self) -> Option<Diagnostic> {
        let part = match self.next.text {
            "[" | "in" => "arrays",
            "{" | "." | "new" => "property lists",
            "->" | "::" | "this" => "objects",
            "..." => "passed-on arguments",
            _ => return None,
        };
        let problem =
            self.problem(&UNSUPPORTED, self.next, format!("reaction scripts cannot use {part}"));
        Some(problem.remedy("keep to numbers, strings and function calls"))
    }

    pub(super) fn problem(&self, code: &Code, at: Token, message: String) -> Diagnostic {
        self.source.problem(code, at.span(), message)
    }
}
