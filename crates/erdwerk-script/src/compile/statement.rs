//! Reads one function's head and statements.

use super::lexer::{Kind, Token};
use super::parser::Parser;
use super::tree::{Expression, Form, Function, Loop, Parameter, Statement};
use crate::code::MAX_ARGUMENTS;
use crate::codes::SYNTAX;
use crate::problem::{Outcome, Problem};
use crate::value::{Type, Value};

const ACCESS: [&str; 4] = ["global", "public", "protected", "private"];

impl<'a> Parser<'a> {
    /// From the `(` after a function's name to the end of its body.
    pub(super) fn function(&mut self) -> Outcome<Function<'a>> {
        let parameters = self.parameters()?;
        if self.next.text != "{" && self.is_below_strict(2) {
            return Err(self.unsupported(self.next, "a function without braces"));
        }
        self.expect("{")?;
        // LegacyClonk shows what stands in brackets here as the function's description.
        if self.next.text == "[" && self.strict.is_some() {
            self.skip_brackets("[", "]")?;
        }
        let (block, variables) = (self.block()?, std::mem::take(&mut self.variables));
        let notes = std::mem::take(&mut self.notes);
        Ok(Function { parameters, takes_more: self.takes_more, variables, body: block, notes })
    }

    /// Fails unless a declaration or the end of the file follows, as it does not after a `}` too many.
    pub(super) fn expect_declaration(&self) -> Outcome<()> {
        let text = self.next.text;
        if matches!(text, "" | "func" | "static" | "local" | ";") || ACCESS.contains(&text) {
            return Ok(());
        }
        Err(self
            .unexpected("`func` or the end of the file")
            .remedy("look for a `}` too many above"))
    }

    pub(super) fn parameters(&mut self) -> Outcome<Vec<Parameter<'a>>> {
        if self.next.text == ":" && self.rules.script_older_forms {
            return Err(self.unsupported(self.next, "a function that is declared with a colon"));
        }
        self.expect("(")?;
        self.list(Self::parameter).map(|(parameters, _)| parameters)
    }

    /// `[type] [&] name`
    fn parameter(&mut self) -> Outcome<Parameter<'a>> {
        let first = if self.next.text == "&" { None } else { Some(self.word("a parameter")?) };
        let reference = self.accept("&");
        if let Some(sign) = reference {
            self.older_form(sign, "`&` before a parameter", "only LegacyClonk needs it")?;
        }
        let (declared, name) = match first {
            Some(name) if reference.is_none() && self.next.kind != Kind::Word => (None, name),
            _ => (first, self.word("a parameter")?),
        };
        let checked = declared.filter(|_| self.rules.script_types_checked && reference.is_none());
        let declared = checked.map(|word| self.type_named(word)).transpose()?.flatten();
        Ok(Parameter { name, declared, is_reference: reference.is_some() })
    }

    /// `None` for the types that every value passes for.
    fn type_named(&self, word: Token) -> Outcome<Option<Type>> {
        let is_legacy = self.strict.is_some();
        Ok(Some(match word.text {
            "int" => Type::Number,
            "string" => Type::String,
            "array" => Type::Array,
            "object" => Type::Object,
            "bool" | "id" => return Ok(None),
            "any" if is_legacy => return Ok(None),
            "map" if is_legacy => Type::List,
            "proplist" | "def" if !is_legacy => Type::List,
            "effect" if !is_legacy => Type::Object,
            "func" if !is_legacy => Type::Function,
            other => {
                let problem = self.problem(&SYNTAX, word, format!("`{other}` is not a type"));
                return Err(problem.remedy("write `int`, `bool`, `string` or `array`, or no type"));
            }
        }))
    }

    /// Items between commas, up to and with the `)`, and whether `...` ended them.
    pub(super) fn list<T>(&mut self, item: fn(&mut Self) -> Outcome<T>) -> Outcome<(Vec<T>, bool)> {
        let mut items = Vec::new();
        while self.accept(")").is_none() {
            if !items.is_empty() && self.accept(",").is_none() {
                return Err(self.missing(")"));
            }
            if self.accept("...").is_some() {
                self.takes_more = true;
                return self.expect(")").map(|()| (items, true));
            }
            if items.len() == MAX_ARGUMENTS {
                return Err(self.too_many_values());
            }
            items.push(item(self)?);
        }
        Ok((items, false))
    }

    fn too_many_values(&self) -> Problem {
        self.problem(&SYNTAX, self.next, format!("a function takes at most {MAX_ARGUMENTS} values"))
    }

    fn condition(&mut self) -> Outcome<Expression<'a>> {
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")").map(|()| condition)
    }

    pub(super) fn optional_expression(&mut self, end: &str) -> Outcome<Option<Expression<'a>>> {
        let expression = (self.next.text != end).then(|| self.expression()).transpose()?;
        self.expect(end).map(|()| expression)
    }

    /// After its `{`.
    fn block(&mut self) -> Outcome<Statement<'a>> {
        let mut statements = Vec::new();
        while self.accept("}").is_none() {
            let next = self.next;
            let is_declaration = ACCESS.contains(&next.text) && self.peek().text != "->";
            if next.kind == Kind::End || next.text == "func" || is_declaration {
                return Err(self.missing("}"));
            }
            statements.push(self.statement()?);
        }
        Ok(Statement::Block(statements))
    }

    fn statement(&mut self) -> Outcome<Statement<'a>> {
        self.nested(Self::any_statement)
    }

    fn any_statement(&mut self) -> Outcome<Statement<'a>> {
        let keyword = self.next;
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
            "static" | "local" if self.peek().kind == Kind::Word => Self::outer_declaration,
            _ => return self.simple_statement(),
        };
        self.advance();
        rest(self, keyword)
    }

    /// It holds for the whole file, whose outline has it.
    fn outer_declaration(&mut self, _keyword: Token<'a>) -> Outcome<Statement<'a>> {
        self.accept("const");
        let kept = self.variables.len();
        self.declarations()?;
        self.variables.truncate(kept);
        Ok(Statement::Block(Vec::new()))
    }

    /// Declarations or an expression, and the `;`.
    fn simple_statement(&mut self) -> Outcome<Statement<'a>> {
        if self.accept("var").is_some() {
            return self.declarations();
        }
        let expression = self.expression()?;
        self.ended(Statement::Evaluate(expression))
    }

    fn declarations(&mut self) -> Outcome<Statement<'a>> {
        let mut assignments = Vec::new();
        loop {
            let name = self.word("a variable's name")?;
            self.variables.push(name.text);
            if self.accept("=").is_some() {
                let sides = vec![Expression::leaf(name, Form::Name), self.expression()?];
                assignments.push(Statement::Evaluate(Expression::new(
                    name,
                    Form::Assign(None),
                    sides,
                )));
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
        let test_before = Some(self.condition()?);
        Ok(Statement::Loop(Box::new(Loop {
            test_before,
            ..Loop::endless(keyword, self.statement()?)
        })))
    }

    fn do_loop(&mut self, keyword: Token<'a>) -> Outcome<Statement<'a>> {
        let body = self.statement()?;
        self.expect("while")?;
        let test_after = Some(self.condition()?);
        Ok(Statement::Loop(Box::new(Loop { test_after, ..Loop::endless(keyword, body) })))
    }

    fn for_loop(&mut self, keyword: Token<'a>) -> Outcome<Statement<'a>> {
        let (start, mut repeated) = self.for_head(keyword)?;
        repeated.body = self.statement()?;
        Ok(Statement::Block(vec![start, Statement::Loop(repeated)]))
    }

    /// What runs first, and the loop without its body.
    fn for_head(&mut self, keyword: Token<'a>) -> Outcome<(Statement<'a>, Box<Loop<'a>>)> {
        let nothing = || Statement::Block(Vec::new());
        let mut repeated = Box::new(Loop::endless(keyword, nothing()));
        self.expect("(")?;
        let is_declared = self.accept("var").is_some();
        if self.peek().text == "in" {
            let variable = self.word("a variable's name")?;
            self.variables.push(variable.text);
            self.advance();
            repeated.items = Some((variable, self.expression()?));
            return self.expect(")").map(|()| (nothing(), repeated));
        }
        let start = match is_declared {
            true => self.declarations()?,
            false => self.optional_expression(";")?.map_or_else(nothing, Statement::Evaluate),
        };
        repeated.test_before = self.optional_expression(";")?;
        repeated.step = self.optional_expression(")")?;
        Ok((start, repeated))
    }

    fn return_statement(&mut self, keyword: Token<'a>) -> Outcome<Statement<'a>> {
        // `return()` and `return(a, b)` look like calls, but `return (a) + b` does not end there.
        let mut ahead = self.fork();
        if ahead.accept("(").is_some()
            && let Ok((values, false)) = ahead.list(Parser::expression)
            && values.len() != 1
        {
            ahead.variables = std::mem::take(&mut self.variables);
            *self = ahead;
            self.oldest_form(keyword, "`return()` with no value or several", "return one value")?;
            return self.ended(Statement::Return(Expression::new(keyword, Form::First, values)));
        }
        let value = self.optional_expression(";")?;
        Ok(Statement::Return(value.unwrap_or_else(|| Expression::literal(keyword, Value::NIL))))
    }

    fn ended(&mut self, statement: Statement<'a>) -> Outcome<Statement<'a>> {
        self.expect(";").map(|()| statement)
    }
}
