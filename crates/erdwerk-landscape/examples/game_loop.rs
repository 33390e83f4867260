//! A game loop on a destructible landscape: a cannon shells a dam until the lake runs out.
//!
//! The materials are built in code, and the "screen" is text that is redrawn where tiles changed.
//! For RGBA pixels, hand the landscape to the `erdwerk-paint` crate instead.

use std::error::Error;
use std::io::{self, Write};
use std::sync::Arc;

use erdwerk_landscape::{Circle, Event, Landscape, Material, MaterialTable, Rect, Revision};

/// The cells that one character stands for.
const CHARACTER: [i32; 2] = [4, 8];

fn materials() -> Result<MaterialTable, Box<dyn Error>> {
    let mut earth = Material::new("Earth");
    (earth.density, earth.max_slide) = (60, 1);
    (earth.blast_free, earth.blast_to_pxs_ratio) = (true, 10);
    let mut gold = Material::new("Gold");
    (gold.density, gold.blast_free) = (70, true);
    (gold.blast_to_object, gold.blast_to_object_ratio) = ("Nugget".into(), 20);
    let mut water = Material::new("Water");
    (water.density, water.instable, water.max_slide, water.wind_drift) = (25, true, 10_000, 30);
    Ok(MaterialTable::new(vec![earth, gold, water])?)
}

fn level() -> Result<Landscape, Box<dyn Error>> {
    let table = Arc::new(materials()?);
    let mut landscape = Landscape::new(table.clone(), 320, 128)?;
    for (name, rect) in [
        ("Earth", Rect::new(0, 112, 320, 16)),
        ("Earth", Rect::new(200, 32, 32, 80)),
        ("Gold", Rect::new(208, 72, 16, 16)),
        ("Water", Rect::new(232, 40, 88, 72)),
    ] {
        landscape.fill(rect, table.index_of(name).ok_or("no such material")?);
    }
    Ok(landscape)
}

#[derive(Default)]
struct Screen {
    lines: Vec<Vec<char>>,
    seen: Revision,
}

impl Screen {
    fn redraw(&mut self, landscape: &Landscape) {
        let ([across, down], bounds) = (CHARACTER, landscape.bounds());
        self.lines
            .resize((bounds.height / down) as usize, vec![' '; (bounds.width / across) as usize]);
        for tile in landscape.changed_since(self.seen) {
            for y in (tile.y..tile.y + tile.height).step_by(down as usize) {
                for x in (tile.x..tile.x + tile.width).step_by(across as usize) {
                    let symbol =
                        landscape.material_at(x, y).map_or(' ', |id| ['#', '$', '~'][id.index()]);
                    self.lines[(y / down) as usize][(x / across) as usize] = symbol;
                }
            }
        }
        self.seen = landscape.revision();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    play(&mut io::stdout())
}

pub(crate) fn play(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let (mut landscape, mut screen, mut nuggets) = (level()?, Screen::default(), 0);
    let (mut shell, mut shells_left) = (None, 3);
    for frame in 0..=450 {
        if frame % 50 == 10 && shells_left > 0 {
            (shell, shells_left) = (Some(([10, 80], [12, -8])), shells_left - 1);
        }
        // The game moves its own objects, and asks the landscape what they hit.
        if let Some((from @ [x, y], [speed_x, speed_y])) = shell.take() {
            let to = [x + speed_x, y + speed_y];
            match landscape.ray(from, to) {
                Some(hit) => _ = landscape.blast(Circle::new(hit.x, hit.y, 16)),
                None => shell = Some((to, [speed_x, speed_y + 1])),
            }
        }

        landscape.step();
        for event in landscape.take_events() {
            if let Event::Yield { count, .. } = event {
                nuggets += count;
            }
        }

        screen.redraw(&landscape);
        if frame % 150 == 0 {
            let loose = landscape.loose_total();
            writeln!(out, "Frame {frame}: {nuggets} nuggets, {loose} loose pixels")?;
            for line in &screen.lines {
                writeln!(out, "{}", String::from_iter(line))?;
            }
        }
    }
    Ok(())
}
