//! Drops crates in rapier2d on ground that is then blasted away, and writes the film to `crates.gif`.

mod film;
mod game;
mod physics;

use std::error::Error;

use film::Film;
use game::Game;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).unwrap_or("crates.gif".into());
    let mut game = Game::new()?;
    let mut film = Film::create(&file, &game)?;
    while game.landscape.frame() < game::LAST_FRAME {
        game.step()?;
        film.record(&game)?;
    }
    film.finish()?;
    println!("Wrote {file}");
    Ok(())
}
