//! The example does what its first line says.

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/game_loop.rs"]
mod game_loop;

#[test]
fn the_cannon_breaks_the_dam_and_frees_gold() {
    let mut out = Vec::new();
    game_loop::play(&mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    let screens: Vec<_> = out.split("Frame ").skip(1).collect();
    let [first, .., last] = screens[..] else { panic!("{out}") };
    let is_cannon_wet =
        |screen: &str| screen.lines().any(|line| line.chars().take(20).any(|symbol| symbol == '~'));
    assert!(first.starts_with("0: 0 nuggets") && !is_cannon_wet(first), "{first}");
    assert!(!last.contains(": 0 nuggets") && is_cannon_wet(last), "{last}");
}
