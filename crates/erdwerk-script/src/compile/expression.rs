//! Reads expressions, with the ranks that operators have in C4Script.

use super::lexer::{Kind, Token};
use super::parser::{MAX_NESTING, Parser};
use super::tree::{Choice, Expression, Form};
use super::{Outcome, SYNTAX};
use crate::value::{Operator, Value};

#[derive(Clone, Copy)]
enum Infix {
    Apply(Operator),
    Choose(Choice),
}

/// What `sign` does between two values, and how tightly it binds.
fn infix(sign: &str) -> Option<(Infix, u8)> {
    use Infix::{Apply, Choose};
    Some(match sign {
        "**" => (Apply(Operator::Power), 11),
        "*" => (Apply(Operator::Multiply), 10),
        "/" => (Apply(Operator::Divide), 10),
        "%" => (Apply(Operator::Remainder), 10),
        "+" => (Apply(Operator::Add), 9),
        "-" => (Apply(Operator::Subtract), 9),
        "<<" => (Apply(Operator::ShiftLeft), 8),
        ">>" => (Apply(Operator::ShiftRight), 8),
        "<" => (Apply(Operator::Less), 7),
        "<=" => (Apply(Operator::LessOrEqual), 7),
        ">" => (Apply(Operator::Greater), 7),
        ">=" => (Apply(Operator::GreaterOrEqual), 7),
        // Older scripts compare strings with words.
        "==" | "eq" => (Apply(Operator::Equal), 6),
        "!=" | "ne" => (Apply(Operator::NotEqual), 6),
        "&" => (Apply(Operator::BitAnd), 5),
        "^" => (Apply(Operator::BitXor), 4),
        "|" => (Apply(Operator::BitOr), 4),
        "&&" => (Choose(Choice::And), 3),
        "||" => (Choose(Choice::Or), 2),
        "??" => (Choose(Choice::UnlessNil), 1),
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Outcome<Expression<'a>> {
        self.binding(0)
    }

    /// An expression whose operators all bind more tightly than `floor`.
    fn binding(&mut self, floor: u8) -> Outcome<Expression<'a>> {
        let mut left = self.nested(Self::prefixed)?;
        while let Some((infix, rank)) = infix(self.next.text).filter(|&(_, rank)| rank > floor) {
            let sign = self.advance();
            let sides = Box::new([left, self.nested(|parser| parser.binding(rank))?]);
            left = Expression::new(
                sign,
                match infix {
                    Infix::Apply(operator) => Form::Apply(operator, sides),
                    Infix::Choose(choice) => Form::Choose(choice, sides),
                },
            );
            if left.height > MAX_NESTING {
                return Err(self.too_deep());
            }
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Outcome<Expression<'a>> {
        if !matches!(self.next.text, "!" | "-" | "+" | "~" | "++" | "--") {
            return self.primary();
        }
        let sign = self.advance();
        let operand = self.nested(Self::prefixed)?;
        let number = |number: i32| Expression::literal(sign, number);
        Ok(match (sign.text, &operand.form) {
            ("!", _) => Expression::apply(sign, Operator::Not, operand, number(0)),
            ("-", _) => Expression::apply(sign, Operator::Subtract, number(0), operand),
            ("~", _) => Expression::apply(sign, Operator::BitXor, operand, number(-1)),
            ("+", _) => operand,
            (_, Form::Name) => stepped(operand.token, sign),
            _ => {
                return Err(self.problem(
                    &SYNTAX,
                    sign,
                    format!("`{}` needs a variable", sign.text),
                ));
            }
        })
    }

    fn primary(&mut self) -> Outcome<Expression<'a>> {
        let token = self.next;
        let form = match (token.kind, token.text) {
            (Kind::Sign, "(") => {
                self.advance();
                let inner = self.expression()?;
                return self.expect(")").map(|()| inner);
            }
            (Kind::Word, "true") => Form::Literal(true.into()),
            (Kind::Word, "false") => Form::Literal(false.into()),
            (Kind::Word, "nil") => Form::Literal(Value::NIL),
            (Kind::Word, "this" | "new" | "else" | "var" | "return")
            | (Kind::Sign | Kind::End, _) => {
                return Err(self.unexpected("a value"));
            }
            (Kind::Word, _) => return self.named(),
            (Kind::Number, text) => {
                let wrong =
                    || self.problem(&SYNTAX, token, format!("`{text}` is not a number of 32 bits"));
                Form::Literal(number(text).ok_or_else(wrong)?.into())
            }
            (Kind::String, text) => {
                let open = || {
                    self.problem(&SYNTAX, token, "this string does not end".into())
                        .remedy("add a `\"`")
                };
                Form::String(unescaped(text).ok_or_else(open)?)
            }
        };
        self.advance();
        Ok(Expression::new(token, form))
    }

    /// A name, and the call, assignment or step that follows it.
    fn named(&mut self) -> Outcome<Expression<'a>> {
        let name = self.advance();
        let sign = self.next;
        let variable = Expression::new(name, Form::Name);
        let compound =
            sign.text.strip_suffix('=').filter(|_| infix(sign.text).is_none()).and_then(infix);
        if self.accept("(").is_some() {
            Ok(Expression::new(name, Form::Call(self.list(Self::argument)?)))
        } else if self.accept("=").is_some() {
            Ok(Expression::assign(name, self.expression()?))
        } else if let Some((Infix::Apply(operator), _)) = compound {
            self.advance();
            Ok(Expression::assign(
                name,
                Expression::apply(sign, operator, variable, self.expression()?),
            ))
        } else if matches!(sign.text, "++" | "--") {
            self.advance();
            // The value from before is the new one with the step taken back.
            Ok(Expression::apply(sign, Operator::Subtract, stepped(name, sign), step(sign)))
        } else {
            Ok(variable)
        }
    }

    /// An argument may be left out between commas.
    fn argument(&mut self) -> Outcome<Expression<'a>> {
        if matches!(self.next.text, "," | ")") {
            Ok(Expression::literal(self.next, Value::NIL))
        } else {
            self.expression()
        }
    }
}

fn step(sign: Token) -> Expression {
    Expression::literal(sign, if sign.text == "++" { 1 } else { -1 })
}

fn stepped<'a>(name: Token<'a>, sign: Token<'a>) -> Expression<'a> {
    Expression::assign(
        name,
        Expression::apply(sign, Operator::Add, Expression::new(name, Form::Name), step(sign)),
    )
}

/// Colours are written as unsigned numbers, so those wrap.
fn number(text: &str) -> Option<i32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    hex.map_or(text.parse(), |digits| u32::from_str_radix(digits, 16)).ok().map(u32::cast_signed)
}

/// `None` if the closing quote is missing.
fn unescaped(quoted: &str) -> Option<String> {
    let mut text = String::new();
    let mut characters = quoted.chars().skip(1);
    loop {
        text.push(match characters.next()? {
            '"' => return Some(text),
            '\\' => match characters.next()? {
                'n' => '\n',
                't' => '\t',
                other => other,
            },
            other => other,
        });
    }
}
