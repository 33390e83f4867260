//! Promise: a report shows file, line, underline, cause and remedy, and nothing that steers a
//! terminal.

use erdwerk_source::{Code, Diagnostic, Problems};
use proptest::prelude::*;

const CODE: Code = Code::warning("unknown-key", "");

#[test]
fn the_report_is_the_same_for_any_line_ending() {
    for newline in ["\n", "\r\n", "\r"] {
        let text = ["[Material]", "Name=Sand", "Densty=50", ""].join(newline);
        let at = text.find("Densty").unwrap();
        let problem = Diagnostic::new(&CODE, "Sand.ocm", "`Densty` is no key")
            .at(&text, at..at + 6)
            .remedy("did you mean `Density`?");
        assert_eq!(
            problem.render(false),
            "warning[unknown-key]: `Densty` is no key
 --> Sand.ocm:3:1
  |
3 | Densty=50
  | ^^^^^^
  |
  = help: did you mean `Density`?"
        );
    }
}

#[test]
fn a_binary_file_is_pointed_at_by_offset() {
    let problem =
        Diagnostic::new(&CODE, "a.mesh", "cut short").at_offset(17).remedy("export it again");
    assert_eq!(problem.to_string(), "a.mesh, offset 17: cut short; export it again");
}

#[test]
fn several_problems_are_one_error_and_none_are_none() {
    assert_eq!(Problems::check(Vec::new()), Ok(()));
    let found = ["a", "b"].map(|file| Diagnostic::new(&CODE, file, "bad"));
    assert_eq!(Problems::check(found.into()).unwrap_err().to_string(), "a: bad\nb: bad");
}

proptest! {
    #![proptest_config(testkit::proptest_config(2000))]

    #[test]
    fn any_span_renders_without_control_characters(
        text in "[a水 \t\r\n\u{1b}\u{9b}]{0,400}", start in 0..900_usize, length in 0..50_usize,
    ) {
        let problem = Diagnostic::new(&CODE, &text, &text).at(&text, start..start + length).remedy(&text);
        prop_assert!(!problem.render(false).contains(|c: char| c.is_control() && c != '\n'));
    }
}
