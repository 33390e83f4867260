//! The cost of a script call, beside the same function written in Rust and called through a pointer.

use std::hint::black_box;
use std::time::{Duration, Instant};

use erdwerk_script::{Host, Parameters, Program, Source};

const CALLS: i32 = 100_000;
const PARAMETERS: &str = "x, y, landscape_x, landscape_y, xdir, ydir, material, hit, event";

type Native = fn(&mut Parameters, &mut dyn Host) -> bool;

const CASES: [(&str, &str, Native); 3] = [
    (
        "four comparisons",
        "if (event == 0 && x < 100 && y > 60 && ydir > 0) return 1; return 0;",
        |call, _| call.event == 0 && call.x < 100 && call.y > 60 && call.ydir > 0,
    ),
    ("chance and write-back", "xdir += RandomX(-5, 5); return !Random(2);", |call, host| {
        call.xdir += host.random(11) - 5;
        host.random(2) == 0
    }),
    (
        "loop over three neighbours",
        "for (var i = -1; i <= 1; i++) if (GetMaterial(x + i, y) == hit) return 1;",
        |call, host| {
            (-1..=1).any(|step| host.material_at(call.x + step, call.y) == call.hit_material)
        },
    ),
];

struct Stripes(u32);

impl Host for Stripes {
    fn random(&mut self, range: i32) -> i32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 16) as i32 % range
    }

    fn material_at(&self, x: i32, _y: i32) -> i32 {
        x % 16
    }

    fn temperature(&self) -> i32 {
        0
    }

    fn insert_material(
        &mut self,
        _material: i32,
        _x: i32,
        _y: i32,
        _xdir: i32,
        _ydir: i32,
    ) -> bool {
        false
    }

    fn cast_pxs(&mut self, _material: i32, _count: i32, _speed: i32, _x: i32, _y: i32) {}

    fn extract_liquid(&mut self, _x: i32, _y: i32) -> i32 {
        -1
    }
}

/// The best of several rounds, and how many pixels a round consumed.
fn measure(function: impl Fn(&mut Parameters, &mut dyn Host) -> bool) -> (Duration, usize) {
    let round = || {
        let (start, mut host) = (Instant::now(), Stripes(1));
        let calls = (0..CALLS).map(|at| Parameters {
            x: at % 200,
            y: at % 120,
            ydir: 20,
            ..Parameters::default()
        });
        let consumed =
            calls.filter(|call| function(black_box(&mut { *call }), black_box(&mut host))).count();
        (start.elapsed(), consumed)
    };
    (0..20).map(|_| round()).min().unwrap_or_default()
}

fn main() {
    println!("| {CALLS} calls | script | Rust | script / Rust |\n|---|---|---|---|");
    for (name, body, native) in CASES {
        let source = Source::new("Bench.c", format!("global func F({PARAMETERS}) {{ {body} }}"));
        let (program, _) = Program::compile(vec![source], &["F"], &());
        let (script, by_script) = measure(|call, host| program.call(0, call, host) == Ok(true));
        let (rust, by_rust) = measure(black_box(native));
        assert_eq!(by_script, by_rust, "the two versions of \"{name}\" disagree");
        println!("| {name} | {script:.2?} | {rust:.2?} | {:.1}x |", script.div_duration_f64(rust));
    }
}
