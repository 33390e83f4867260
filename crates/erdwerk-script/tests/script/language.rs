//! Operators and statements mean what they mean in C4Script.

use proptest::prelude::*;

use crate::world::{result_of, result_with, value_of};

#[test]
fn operators_have_the_ranks_and_results_of_the_game() {
    let cases = [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("-7 / 2", -3),
        ("-7 % 3", -1),
        ("7 % 0", 0),
        ("2 * 3 ** 2", 18),
        ("-2 ** 2", 4),
        ("2 ** -1", 0),
        ("1 << 2 + 1", 8),
        ("-16 >> 2", -4),
        ("6 & 3 | 8", 10),
        ("1 | 3 ^ 3", 0),
        ("~5", -6),
        ("!5 + !0 + +1", 2),
        ("1 < 2 == 2 >= 2", 1),
        ("3 <= 2 || 2 > 3 || 1 != 1", 0),
        ("0 || 5", 5),
        ("3 && 5", 5),
        ("1 || 0 && 0", 1),
        ("nil ?? 4", 4),
        ("0 ?? 4", 0),
        ("nil == 0", 0),
        ("nil + 1", 1),
        ("true == 1", 1),
        ("0xff", 255),
        ("0xffffffff", -1),
        ("2147483647 + 1", i32::MIN),
        ("-2147483648 / -1", i32::MIN),
        (r#""a\"b" == "a\"b""#, 1),
        (r#""a" == "A""#, 0),
        (r#""a" eq "a" && "a" ne "b""#, 1),
        (r#"!"""#, 0),
        ("MEE_PXSPos + 10 * MEE_PXSMove + 100 * MEE_MassMove", 210),
    ];
    for (expression, expected) in cases {
        assert_eq!(value_of(expression), expected, "{expression}");
    }
}

#[test]
fn statements_steer_the_flow() {
    let cases = [
        ("var a = 2, b; b = a += 3; return a * b;", 25),
        (
            "var a = 7; a -= 1; a *= 4; a /= 2; a %= 7; a |= 8; a &= 12; a ^= 1; a <<= 1; return a;",
            26,
        ),
        ("var a = 1; return a++ * 10 + a;", 12),
        ("var a = 1; return a + ++a * 10;", 21),
        ("var a = 5; a--; return --a;", 3),
        ("var a; 0 && (a = 1); 1 || (a = 2); return a;", 0),
        ("if (0) return 1; else if (1) return 2; else return 3;", 2),
        ("if (1) if (0) return 1; else return 2; return 3;", 2),
        (
            "var sum; for (var i = 0; i < 10; i++) { if (i == 2) continue; if (i == 5) break; sum += i; } return sum;",
            8,
        ),
        ("var n; for (;;) if (++n > 3) break; return n;", 4),
        ("var n = 5, steps; while (n--) steps++; return steps;", 5),
        ("var n; do n++; while (false); return n;", 1),
        (
            "var n; for (var i; i < 3; ++i) for (var j = 0; j < 4; ++j) { if (j == 2) break; n++; } return n;",
            6,
        ),
        ("{ var inner = 3; } return inner;", 3),
        ("return(4);", 4),
        ("return (4) + 1;", 5),
        ("var a; return(6, a = 1);", 6),
        ("return();", 0),
        ("return;", 0),
        ("/* return 1; */ // return 2;\n return 3;", 3),
    ];
    for (body, expected) in cases {
        assert_eq!(result_of(body), expected, "{body}");
    }
}

#[test]
fn functions_call_each_other_and_themselves() {
    let sum = "global func Sum(int n) { if (!n) return 0; return n + Sum(n - 1); }";
    assert_eq!(result_with(sum, "return Sum(300);"), 45_150);
    let three = "func Three(a, b, c) { var fresh; return 1000 * fresh + 100 * a + 10 * b + c; }";
    assert_eq!(result_with(three, "return Three(1, 2, 3, 4, 5) + Three(4,, 6) + Three();"), 529);
    let bump = "func Bump(int &counter, copy) { counter++; copy++; }";
    assert_eq!(result_with(bump, "var a = 1, b = 1; Bump(a, b); return 10 * a + b;"), 21);
    assert_eq!(result_with("global func Abs(n) { return 9; }", "return Abs(-1);"), 9);
}

#[test]
fn constants_are_worked_out_when_compiling() {
    let constants = r#"static const LOW = 2, HIGH = LOW * 10 + 1; static const WHAT = "Ice";"#;
    assert_eq!(result_with(constants, "return HIGH + Material(WHAT);"), 23);
}

/// An expression over the variables `a = 3` and `b = 0`, and its value.
fn expressions() -> impl Strategy<Value = (String, i32)> {
    let literal = (-9..10).prop_map(|number: i32| (format!("({number})"), number));
    let leaf = prop_oneof![literal, Just(("a".to_owned(), 3)), Just(("b".to_owned(), 0))];
    leaf.prop_recursive(6, 64, 2, |inner| {
        (inner.clone(), inner, 0..8).prop_map(|((left, l), (right, r), form)| match form {
            0 => (format!("({left} + {right})"), l.wrapping_add(r)),
            1 => (format!("({left} * {right})"), l.wrapping_mul(r)),
            2 => (format!("({left} < {right})"), (l < r).into()),
            3 => (format!("({left} && {right})"), if l == 0 { l } else { r }),
            4 => (format!("({left} || {right})"), if l == 0 { r } else { l }),
            5 => (format!("!{left}"), (l == 0).into()),
            6 => (format!("Max({left}, {right})"), l.max(r)),
            _ => (format!("Minus({left}, {right})"), l.wrapping_sub(r)),
        })
    })
}

proptest! {
    #![proptest_config(testkit::proptest_config(300))]

    #[test]
    fn any_expression_has_its_value_and_its_truth((expression, expected) in expressions()) {
        let run = |rest: String| result_with("func Minus(p, q) { return p - q; }", &format!("var a = 3, b = 0; {rest}"));
        prop_assert_eq!(run(format!("return {expression};")), expected);
        prop_assert_eq!(run(format!("if ({expression}) return 1; return 0;")), i32::from(expected != 0));
    }
}
