//! Game logic, through the public API, with the small army in `army/`.

#![allow(clippy::unwrap_used)]

#[expect(dead_code, reason = "the test calls `serve`, not `main`")]
#[path = "../../examples/battle_server.rs"]
mod battle_server;
mod fields;
mod game;
mod gun_fields;
mod landscape;
mod movement;
mod orders;
mod promises;
mod shots;

/// Makes a test of each entry, and one that fails when a declared field has none.
macro_rules! test_each_field {
    ($declared:expr, except $elsewhere:expr; $(fn $field:ident() $body:block)*) => {
        $(#[test] fn $field() $body)*

        #[test]
        fn every_field_has_a_test() {
            let tested = [$(stringify!($field).trim_start_matches("r#")),*];
            for field in $declared {
                assert!(tested.contains(&field.name) || $elsewhere.contains(&field.name), "`{}` has no test", field.name);
            }
        }
    };
}
use test_each_field;
