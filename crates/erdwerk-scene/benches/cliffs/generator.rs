//! Seeded scenes of the kinds that make a falling-sand engine slow, as text that both engines read.

use erdwerk_random::Rng;

const WIDTH: i32 = 2048;
const HEIGHT: i32 = 1024;
const LIQUIDS: &[&str] = &["Water", "Water", "Oil", "Acid", "DuroLava"];
const GRAINS: &[&str] = &["SandDry", "SandDry", "Ashes", "Snow"];
const FLOWING: &[&str] = &["Water", "Oil", "Acid", "DuroLava", "SandDry", "Ashes", "Snow"];
const GROUNDS: &[&str] = &["Granite", "Earth"];

type Build = fn(&mut Draft);
const KINDS: [(&str, Build); 12] = [
    ("slab", Draft::slab),
    ("pour", Draft::pour),
    ("cave", Draft::cave),
    ("pegs", Draft::pegs),
    ("sponge", Draft::sponge),
    ("shafts", Draft::shafts),
    ("channel", Draft::channel),
    ("checkers", Draft::checkers),
    ("layers", Draft::layers),
    ("frost", Draft::frost),
    ("thaw", Draft::thaw),
    ("blasts", Draft::blasts),
];

/// The name and the text of the scene of a seed. Seeds that follow each other go through all kinds.
pub(crate) fn scene(seed: u64) -> (String, String) {
    let (kind, build) = KINDS[seed as usize % KINDS.len()];
    let mut draft = Draft { rng: Rng::keyed(seed, 0, 0), temperature: 0, steps: Vec::new() };
    build(&mut draft);
    let Draft { temperature, steps, .. } = draft;
    let head =
        format!("size = [{WIDTH}, {HEIGHT}]\nrules.flames = false\ntemperature = {temperature}");
    (format!("{kind}-{seed}"), format!("{head}\nstep = [\n{}]\n", steps.concat()))
}

struct Draft {
    rng: Rng,
    temperature: i32,
    steps: Vec<String>,
}

impl Draft {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.rng.below(high - low + 1)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len() as i32) as usize]
    }

    fn step(&mut self, fields: String) {
        self.steps.push(format!("  {{ {fields} }},\n"));
    }

    fn fill(&mut self, material: &str, rect: [i32; 4]) {
        self.step(format!(r#"do = "fill", material = "{material}", rect = {rect:?}"#));
    }

    /// Fills the whole width from row `top`.
    fn band(&mut self, material: &str, top: i32, height: i32) {
        self.fill(material, [0, top, WIDTH, height]);
    }

    /// Returns the row of its surface.
    fn lake(&mut self, material: &str) -> i32 {
        let top = self.between(500, 800);
        self.band(material, top, HEIGHT - top);
        top
    }

    fn streams(&mut self, material: &str, y: i32) {
        for _ in 0..self.between(1, 6) {
            let (at, count) = ([self.between(100, WIDTH - 100), y], self.between(5, 30));
            self.step(format!(
                r#"do = "cast", material = "{material}", at = {at:?}, count = {count}, speed = 20, until = 999"#
            ));
        }
    }

    /// A block of one material drops into a lake of another.
    fn slab(&mut self) {
        let (liquid, material) = (self.pick(LIQUIDS), self.pick(FLOWING));
        let (top, width, height) =
            (self.lake(liquid), self.between(200, 1600), self.between(50, 400));
        let left = self.between(0, WIDTH - width);
        self.fill(material, [left, top - height - 20, width, height]);
    }

    fn pour(&mut self) {
        let (liquid, material) = (self.pick(LIQUIDS), self.pick(FLOWING));
        let top = self.lake(liquid);
        self.streams(material, top - 50);
    }

    /// Grains run into a lake under a ceiling, whose only open surface is in a far chimney.
    fn cave(&mut self) {
        let (liquid, grains) = (self.pick(LIQUIDS), self.pick(GRAINS));
        let (top, chimney, hole) = (self.lake(liquid), self.between(20, 300), self.between(8, 300));
        self.fill("Granite", [chimney, 0, WIDTH - chimney, top]);
        self.fill(grains, [WIDTH - 600, 50, 500, top - 150]);
        self.fill(grains, [WIDTH - 500, top - 100, hole, 100]);
    }

    fn pegs(&mut self) {
        let (material, size) = (self.pick(FLOWING), self.pick(&[8, 12, 24]));
        for (row, y) in (0..).zip((420..760).step_by(2 * size as usize)) {
            for x in (row % 2 * size..WIDTH).step_by(2 * size as usize) {
                self.fill("Granite", [x, y, size, size]);
            }
        }
        self.band(material, 0, 400);
    }

    /// Ground that is riddled with cracks, under a lake.
    fn sponge(&mut self) {
        let (ground, liquid, thickness) =
            (self.pick(GROUNDS), self.pick(LIQUIDS), self.between(1, 5));
        self.band(ground, 400, HEIGHT - 400);
        for _ in 0..self.between(1500, 3000) {
            let [x, y] = [self.between(0, WIDTH - 70), self.between(400, HEIGHT - 70)];
            let length = self.between(20, 70);
            let [width, height] = self.pick(&[[length, thickness], [thickness, length]]);
            self.fill("Sky", [x, y, width, height]);
        }
        self.band(liquid, 100, 300);
    }

    fn shafts(&mut self) {
        let (material, width, count) =
            (self.pick(FLOWING), self.between(1, 12), self.between(3, 100));
        self.band("Granite", 200, 600);
        (0..count).for_each(|shaft| self.fill("Sky", [10 + shaft * 2000 / count, 200, width, 600]));
        self.band(material, 10, 190);
    }

    /// A thin channel that winds to and fro over the whole width.
    fn channel(&mut self) {
        let (liquid, thickness, drop) =
            (self.pick(LIQUIDS), self.between(1, 8), self.between(12, 60));
        self.band("Granite", 200, HEIGHT - 200);
        for (turn, y) in (200..HEIGHT - 70).step_by(drop as usize).enumerate() {
            self.fill("Sky", [[10, WIDTH - 10 - thickness][turn % 2], y, thickness, drop]);
            self.fill("Sky", [10, y + drop, WIDTH - 20, thickness]);
        }
        self.band(liquid, 20, 180);
    }

    fn checkers(&mut self) {
        let (one, size) = (self.pick(FLOWING), self.pick(&[12, 16, 32, 64]));
        let other = self.pick(&["Sky", "Sky", "Water", "SandDry"]);
        self.band(other, 256, HEIGHT - 256);
        for (row, y) in (0..).zip((256..HEIGHT).step_by(size as usize)) {
            for x in (row % 2 * size..WIDTH).step_by(2 * size as usize) {
                self.fill(one, [x, y, size, size]);
            }
        }
    }

    /// Thin sheets with air between them.
    fn layers(&mut self) {
        let (materials, thickness) =
            ([self.pick(FLOWING), self.pick(FLOWING)], self.between(1, 20));
        for layer in 0..self.between(2, 20) {
            self.band(materials[layer as usize % 2], 100 + layer * 40, thickness);
        }
    }

    /// A lake that freezes while it spreads.
    fn frost(&mut self) {
        self.temperature = -30;
        let (top, width) = (self.lake("Water"), self.between(100, 900));
        self.fill("Water", [0, top - 200, width, 200]);
        self.streams("Snow", 100);
    }

    fn thaw(&mut self) {
        self.temperature = 30;
        let (frozen, top) = (self.pick(&["Ice", "Snow"]), self.lake("Water"));
        for layer in 0..self.between(1, 30) {
            self.band(frozen, top - 15 * (layer + 1), 12);
        }
    }

    fn blasts(&mut self) {
        let (liquid, ground) = (self.pick(LIQUIDS), self.pick(&["Earth", "SandDry", "Snow"]));
        self.band(ground, 400, HEIGHT - 400);
        self.band(liquid, 250, 150);
        for frame in 0..self.between(50, 300) {
            let circle = [self.between(0, WIDTH), self.between(400, 800), self.between(15, 60)];
            self.step(format!(r#"do = "blast", circle = {circle:?}, frame = {frame}"#));
        }
    }
}
