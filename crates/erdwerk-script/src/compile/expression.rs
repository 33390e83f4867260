//! Reads expressions, with the ranks that operators have in C4Script.

use super::lexer::{Kind, Token};
use super::literal::{number, unescaped};
use super::parser::{MAX_NESTING, Parser};
use super::tree::{Callee, Choice, Expression, Form};
use crate::codes::SYNTAX;
use crate::operator::{ByZero, Operator, Undefined};
use crate::problem::{Outcome, Problem};
use crate::value::Value;

/// How tightly a sign before a value binds.
const PREFIX_RANK: u8 = 12;

#[derive(Clone, Copy)]
enum Infix {
    Apply(Operator),
    /// The opposite of this operator's result.
    Deny(Operator),
    Choose(Choice),
}

impl<'a> Parser<'a> {
    /// What `sign` does between two values, and how tightly it binds.
    fn infix(&self, sign: &str) -> Option<(Infix, u8)> {
        use Infix::{Apply, Choose, Deny};
        let rules = self.rules;
        let undefined =
            |by_zero| Undefined { by_zero, overflow_fails: rules.script_overflow_fails };
        let equal = match self.strict {
            Some(level) => Operator::EqualWhenStrict(level),
            None if rules.script_true_is_one => Operator::Equal,
            None => Operator::Identical,
        };
        let same_text = if self.strict.is_some() { Operator::SameText } else { equal };
        Some(match sign {
            "**" => (Apply(Operator::Power), 11),
            "*" => (Apply(Operator::Multiply), 10),
            "/" if rules.script_division_by_zero_fails => {
                (Apply(Operator::Divide(undefined(ByZero::Fails))), 10)
            }
            "/" => (Apply(Operator::Divide(undefined(ByZero::Nil))), 10),
            "%" if rules.script_remainder_by_zero_is_nil => {
                (Apply(Operator::Remainder(undefined(ByZero::Nil))), 10)
            }
            "%" => (Apply(Operator::Remainder(undefined(ByZero::Zero))), 10),
            "+" => (Apply(Operator::Add), 9),
            "-" => (Apply(Operator::Subtract), 9),
            "<<" => (Apply(Operator::ShiftLeft), 8),
            ">>" => (Apply(Operator::ShiftRight), 8),
            "<" => (Apply(Operator::Less), 7),
            "<=" => (Apply(Operator::LessOrEqual), 7),
            ">" => (Apply(Operator::Greater), 7),
            ">=" => (Apply(Operator::GreaterOrEqual), 7),
            "==" => (Apply(equal), 6),
            "!=" => (Deny(equal), 6),
            "eq" => (Apply(same_text), 6),
            "ne" => (Deny(same_text), 6),
            "&" => (Apply(Operator::BitAnd), 5),
            "^" => (Apply(Operator::BitXor), 4),
            "|" => (Apply(Operator::BitOr), 4),
            "&&" => (Choose(Choice::And), 3),
            "||" => (Choose(Choice::Or), 2),
            "??" => (Choose(Choice::UnlessNil), 1),
            _ => return None,
        })
    }

    pub(super) fn expression(&mut self) -> Outcome<Expression<'a>> {
        self.binding(0)
    }

    /// An expression whose operators all bind more tightly than `floor`.
    fn binding(&mut self, floor: u8) -> Outcome<Expression<'a>> {
        self.nested(|parser| {
            let mut left = parser.prefixed()?;
            while parser.continues(floor) {
                left = parser.extended(left)?;
                if left.height as usize > MAX_NESTING {
                    return Err(parser.too_deep());
                }
            }
            Ok(left)
        })
    }

    /// Whether the next token binds more tightly than `floor`.
    fn continues(&self, floor: u8) -> bool {
        match self.next.text {
            "[" | "." | "->" | "->~" | "++" | "--" => true,
            // In the games an assignment binds least of all, so `a && b = 1` assigns to `a && b`.
            _ if self.assignment().is_some() => floor == 0 || self.rules.script_assigns_in_operands,
            sign => self.infix(sign).is_some_and(|(_, rank)| rank > floor),
        }
    }

    /// If the next token assigns: the operator that it applies first, if any.
    fn assignment(&self) -> Option<Option<Operator>> {
        match self.next.text.strip_suffix('=')? {
            "" => Some(None),
            "<" | ">" | "**" => None,
            sign => match self.infix(sign)? {
                // In LegacyClonk the variable stays a number.
                (Infix::Apply(Operator::Divide(mut zero)), _) if self.strict.is_some() => {
                    zero.by_zero = ByZero::Zero;
                    Some(Some(Operator::Divide(zero)))
                }
                (Infix::Apply(Operator::Remainder(mut zero)), _) if self.strict.is_some() => {
                    zero.by_zero = ByZero::Zero;
                    Some(Some(Operator::Remainder(zero)))
                }
                (Infix::Apply(operator), _) => Some(Some(operator)),
                _ => None,
            },
        }
    }

    /// `left` with the operator that follows it.
    fn extended(&mut self, left: Expression<'a>) -> Outcome<Expression<'a>> {
        let (assignment, infix) = (self.assignment(), self.infix(self.next.text));
        let sign = self.advance();
        let what = || format!("`{}`", sign.text);
        match sign.text {
            "eq" | "ne" => self.oldest_form(sign, &what(), "write `==` or `!=`")?,
            "<<=" | ">>=" => self.older_form(sign, &what(), "write it with `=`")?,
            _ => {}
        }
        match (sign.text, assignment, infix) {
            (_, Some(operator), _) => {
                let value = self.expression()?;
                self.assign(sign, operator, left, value)
            }
            (_, _, Some((infix, rank))) => {
                self.binding(rank).map(|right| self.join(sign, infix, left, right))
            }
            ("[", ..) => self.subscript(sign, left),
            (".", ..) => {
                let name = self.word("a property's name")?;
                let key = Expression::leaf(name, Form::String(name.text.into()));
                Ok(Expression::new(name, Form::Index, vec![left, key]))
            }
            ("++" | "--", ..) => Ok(Expression::new(
                sign,
                Form::Postfix(step(sign)),
                vec![self.stepped(sign, left)?],
            )),
            _ => {
                let name = self.word("a function's name")?;
                self.call(name, Some((sign, left)))
            }
        }
    }

    fn join(
        &self,
        sign: Token<'a>,
        infix: Infix,
        left: Expression<'a>,
        right: Expression<'a>,
    ) -> Expression<'a> {
        let not = |operand| Expression::not(sign, operand);
        match infix {
            Infix::Apply(operator) => Expression::apply(sign, operator, left, right),
            Infix::Deny(operator) => not(Expression::apply(sign, operator, left, right)),
            // Older scripts evaluate both sides, and get `true` or `false`.
            Infix::Choose(choice) if choice != Choice::UnlessNil && self.is_below_strict(2) => {
                let operator =
                    if choice == Choice::And { Operator::BitOr } else { Operator::BitAnd };
                not(Expression::apply(sign, operator, not(left), not(right)))
            }
            Infix::Choose(choice) => Expression::new(sign, Form::Choose(choice), vec![left, right]),
        }
    }

    fn assign(
        &self,
        sign: Token<'a>,
        operator: Option<Operator>,
        target: Expression<'a>,
        value: Expression<'a>,
    ) -> Outcome<Expression<'a>> {
        match target.form {
            Form::Index | Form::Call(_) | Form::Parameter if self.strict.is_some() => {
                Err(self
                    .unsupported(sign, "this assignment as LegacyClonk does, which copies arrays"))
            }
            Form::Name | Form::Index => {
                Ok(Expression::new(sign, Form::Assign(operator), vec![target, value]))
            }
            Form::Slice if operator.is_none() => {
                Ok(Expression::new(sign, Form::Assign(None), vec![target, value]))
            }
            _ => Err(self.problem(&SYNTAX, sign, format!("`{}` needs a variable", sign.text))),
        }
    }

    fn stepped(&self, sign: Token<'a>, target: Expression<'a>) -> Outcome<Expression<'a>> {
        self.assign(sign, Some(Operator::Add), target, Expression::literal(sign, step(sign)))
    }

    /// After the `[`: an index, or a slice that may lack either end.
    fn subscript(&mut self, bracket: Token<'a>, array: Expression<'a>) -> Outcome<Expression<'a>> {
        let start = if self.next.text == ":" {
            Expression::literal(bracket, 0)
        } else {
            self.expression()?
        };
        if self.accept(":").is_none() {
            return self
                .expect("]")
                .map(|()| Expression::new(bracket, Form::Index, vec![array, start]));
        }
        let end = self
            .optional_expression("]")?
            .unwrap_or_else(|| Expression::literal(bracket, i32::MAX));
        Ok(Expression::new(bracket, Form::Slice, vec![array, start, end]))
    }

    fn prefixed(&mut self) -> Outcome<Expression<'a>> {
        let parse: fn(&mut Self, Token<'a>) -> Outcome<Expression<'a>> = match self.next.text {
            "!" | "-" | "+" | "~" | "++" | "--" => Self::signed,
            "(" => {
                |parser, _| parser.expression().and_then(|inner| parser.expect(")").map(|()| inner))
            }
            "[" => Self::array,
            "{" => |parser, brace| parser.properties(brace, Vec::new()),
            "new" if self.peek().kind == Kind::Word => Self::derived_list,
            "func" if self.peek().text == "(" => Self::unnamed_function,
            "else" | "var" | "return" | "if" | "while" | "for" | "do" => {
                return Err(self.unexpected("a value"));
            }
            _ if matches!(self.next.kind, Kind::Sign | Kind::End) => {
                return Err(self.unexpected("a value"));
            }
            _ if self.next.kind == Kind::Word => Self::named,
            _ => |parser, token| parser.literal(token),
        };
        let token = self.advance();
        parse(self, token)
    }

    fn signed(&mut self, sign: Token<'a>) -> Outcome<Expression<'a>> {
        let operand = self.binding(PREFIX_RANK)?;
        let number = |number: i32| Expression::literal(sign, number);
        Ok(match sign.text {
            "!" => Expression::not(sign, operand),
            "-" => match operand.form {
                Form::Literal(value) if value.number() > Some(0) => number(-value.number),
                _ => Expression::apply(sign, Operator::Subtract, number(0), operand),
            },
            "~" => Expression::apply(sign, Operator::BitXor, operand, number(-1)),
            "+" => operand,
            _ => self.stepped(sign, operand)?,
        })
    }

    fn literal(&self, token: Token<'a>) -> Outcome<Expression<'a>> {
        let is_as_in_game = self.rules.script_literals_as_read;
        if token.kind == Kind::String {
            let open = || {
                self.problem(&SYNTAX, token, "this string does not end".into()).remedy("add a `\"`")
            };
            let text = unescaped(token.text, is_as_in_game).ok_or_else(open)?;
            return Ok(Expression::leaf(token, Form::String(text.into())));
        }
        match number(token.text, is_as_in_game) {
            Some(number) => Ok(self.constant(token, number.into())),
            None if self.strict.is_some() && token.text.len() == 4 => {
                Err(self.unsupported(token, "an object's id"))
            }
            None => Err(self.problem(
                &SYNTAX,
                token,
                format!("`{}` is not a number of 32 bits", token.text),
            )),
        }
    }

    /// Older scripts have no `nil` but 0 and `false`.
    fn constant(&self, token: Token<'a>, value: Value) -> Expression<'a> {
        Expression::literal(
            token,
            if self.is_below_strict(3) && !value.is_true() { Value::NIL } else { value },
        )
    }

    fn named(&mut self, name: Token<'a>) -> Outcome<Expression<'a>> {
        Ok(match name.text {
            "true" | "false" => self.constant(name, (name.text == "true").into()),
            "nil" if self.is_below_strict(3) => return Err(self.nil_needs_strict(name)),
            "nil" => Expression::literal(name, Value::NIL),
            "global" if self.strict.is_some() => return Err(self.unsupported(name, "`global->`")),
            "this" => {
                self.accept("(").map(|_| self.expect(")")).transpose()?;
                Expression::leaf(name, Form::This)
            }
            _ if self.next.text == "(" => return self.call(name, None),
            _ => Expression::leaf(name, Form::Name),
        })
    }

    fn nil_needs_strict(&self, name: Token) -> Problem {
        self.problem(&SYNTAX, name, "LegacyClonk has `nil` only under `#strict 3`".into())
            .remedy("write 0")
    }

    /// From the `(`. A method has its arrow and what it is called on.
    fn call(
        &mut self,
        name: Token<'a>,
        method: Option<(Token<'a>, Expression<'a>)>,
    ) -> Outcome<Expression<'a>> {
        self.expect("(")?;
        let (mut parts, passes_on) = self.list(Self::argument)?;
        if name.text == "Par" && method.is_none() && parts.len() <= 1 {
            self.takes_more = true;
            parts.resize_with(1, || Expression::literal(name, 0));
            return Ok(Expression::new(name, Form::Parameter, parts));
        }
        let (arrow, target) = method.unzip();
        parts.splice(..0, target);
        Ok(Expression::new(name, Form::Call(Box::new(Callee { arrow, passes_on })), parts))
    }

    /// An argument or an item may be left out between commas.
    fn argument(&mut self) -> Outcome<Expression<'a>> {
        if matches!(self.next.text, "," | ")" | "]") {
            Ok(Expression::literal(self.next, Value::NIL))
        } else {
            self.expression()
        }
    }

    /// After its `[`. A comma at the end adds a `nil`.
    fn array(&mut self, bracket: Token<'a>) -> Outcome<Expression<'a>> {
        let mut items = Vec::new();
        while self.accept("]").is_none() {
            if !items.is_empty() && self.accept(",").is_none() {
                return Err(self.missing("]"));
            }
            items.push(self.argument()?);
        }
        Ok(Expression::new(bracket, Form::Array, items))
    }

    fn derived_list(&mut self, keyword: Token<'a>) -> Outcome<Expression<'a>> {
        let parts =
            vec![Expression::leaf(keyword, Form::String("Prototype".into())), self.expression()?];
        self.expect("{")?;
        self.properties(keyword, parts)
    }

    /// After the `{`.
    fn properties(
        &mut self,
        first: Token<'a>,
        mut parts: Vec<Expression<'a>>,
    ) -> Outcome<Expression<'a>> {
        if self.strict.is_some() {
            return Err(self.unsupported(first, "LegacyClonk's maps"));
        }
        while self.accept("}").is_none() {
            parts.push(match self.next.kind {
                Kind::String => self.literal(self.next)?,
                Kind::Word => Expression::leaf(self.next, Form::String(self.next.text.into())),
                _ => return Err(self.unexpected("a property's name")),
            });
            self.advance();
            self.accept(":").map_or_else(|| self.expect("="), |_| Ok(()))?;
            parts.push(self.expression()?);
            if self.accept(",").is_none() && self.next.text != "}" {
                return Err(self.missing(if self.peek().text == "=" { "," } else { "}" }));
            }
        }
        Ok(Expression::new(first, Form::List, parts))
    }

    fn unnamed_function(&mut self, keyword: Token<'a>) -> Outcome<Expression<'a>> {
        self.skip_brackets("(", ")")?;
        self.skip_brackets("{", "}")?;
        Ok(Expression::leaf(keyword, Form::Function))
    }
}

fn step(sign: Token) -> i32 {
    if sign.text == "++" { 1 } else { -1 }
}
