//! Reactions can use arrays, property lists, strings and functions as values.

use erdwerk_script::Parameters;

use crate::world::{World, result_of, result_with, working};

#[test]
fn arrays_are_shared_and_slices_are_copies() {
    let cases = [
        ("var a = [1, 2], b = a; b[0] = 5; return a[0];", 5),
        ("var a = [1, 2], b = a[:]; b[0] = 5; return a[0];", 1),
        ("var a = []; a[3] = 7; return GetLength(a) * 10 + a[-1] + a[9];", 47),
        ("var a = [1, 2, 3, 4]; a[1:3] = [9]; return GetLength(a) * 100 + a[1] * 10 + a[2];", 394),
        ("var a = [[1], [2]], i = 0; a[i++][0] += 5; return a[0][0]++ * 10 + a[0][0] + i;", 68),
        (
            "var sum; for (var n in [1, 2, 3, 4]) { if (n == 2) continue; for (m in [n, n]) sum += m; } return sum;",
            16,
        ),
        ("var a = [3, 1, 2]; SortArray(a, true); return a[0] * 100 + a[1] * 10 + a[2];", 321),
    ];
    for (body, expected) in cases {
        assert_eq!(result_of(body), expected, "{body}");
    }
}

#[test]
fn property_lists_inherit_values_and_functions() {
    let kinds = "static const Rock = { weight = 3, Load = func(n) { return n * this.weight + Extra(); }, Extra = func() { return weight; } };
        static const Gold = new Rock { weight = 19, Load = func(n) { return inherited(n) + 1000; } };";
    let cases = [
        ("return Rock->Load(2);", 9),
        ("return Gold->Load(2);", 1057),
        ("var own = new Gold {}; own.weight++; return own->Load(1) + Gold.weight;", 1059),
        (r#"return Rock->Call("Extra") + Gold->Call(Rock.Extra) + Rock->~Nothing();"#, 22),
        (r#"var p = {}; p[Format("%s%d", "k", 1)] = 4; return p.k1;"#, 4),
        ("var twice = func(n) { return 2 * n; }; return Call(twice, 4) + (this == nil);", 9),
    ];
    for (body, expected) in cases {
        assert_eq!(result_with(kinds, body), expected, "{body}");
    }
}

#[test]
fn further_arguments_are_passed_on() {
    let functions = "global func Digits(a, b, c) { return a * 100 + b * 10 + c; }
        global func Digits(a) { return inherited(a + 1, ...) + Par(2) * 1000; }";
    assert_eq!(result_with(functions, "return Digits(1, 2, 3);"), 3223);
}

#[test]
fn a_call_leaves_nothing_behind() {
    let program = working(
        "static const LIST = [1]; global func F(x) { if (x) LIST[0] = 2; return LIST[0] == 1; }",
    );
    let call =
        |x| program.call(0, &mut Parameters { x, ..Parameters::default() }, &mut World::default());
    assert!(program.report(call(1).unwrap_err()).message.contains("changed a constant"));
    assert_eq!(call(0), Ok(true));
}

#[test]
fn a_method_that_cannot_be_run_fails_only_when_it_is_called() {
    let program = working(
        "static const P = { Go = func() { CreateObject(); } };\nglobal func F(x) { if (x) P->Go(); }",
    );
    let call =
        |x| program.call(0, &mut Parameters { x, ..Parameters::default() }, &mut World::default());
    assert_eq!(call(0), Ok(false));
    let fault = call(1).unwrap_err();
    assert!(
        fault.is_runaway()
            && program.report(fault).message.starts_with("there is no function `CreateObject`")
    );
}

#[test]
fn the_host_keeps_plain_values_of_static_variables() {
    let program = working(
        r#"static count, name, is_set; global func F(x, y) {
            if (y) count = [];
            x = ++count * 100 + GetLength(name ?? "") * 10 + is_set;
            name = Format("n%d", count); is_set = true;
        }"#,
    );
    let mut world = World::default();
    let mut call = |y| {
        let mut pixel = Parameters { y, ..Parameters::default() };
        program.call(0, &mut pixel, &mut world).map(|_| pixel.x)
    };
    assert_eq!([call(0), call(0)], [Ok(100), Ok(221)]);
    assert_eq!(program.report(call(1).unwrap_err()).code, "script-unsupported");
}
