//! What Ledger adds to a game's executable.

use anyhow::Result;

use super::workshop::{Workshop, run};
use crate::figure::{Figure, Section, Unit};

const EMPTY: &str = r#"fn main() {
    println!("{}", std::env::args().count());
}
"#;

const GAME: &str = r#"ledger_runtime::include_catalog!("game");

fn main() {
    let mut world = World::new(std::env::args().count() as u64);
    let (ann, bob) = (world.make::<archetypes::Mage>(), world.make::<archetypes::Mage>());
    world.act(ann, abilities::Ember, bob).unwrap();
    world.advance(Ticks::from_seconds(3));
    println!("{}", world.get(bob).unwrap().health());
    SAVES
}
"#;

const SAVES: &str = r#"println!("{}", World::load(&world.save()).unwrap().0.now());"#;

pub fn size() -> Result<Section> {
    let workshop = Workshop::package("size", &[])?;
    workshop.write("game.ledger", include_str!("../../../content/minimal.ledger"))?;
    let bytes = |program: &str| -> Result<f64> {
        workshop.write("src/main.rs", program)?;
        run(&mut workshop.cargo(&["run", "--release", "--config", "profile.release.strip=true"]))?;
        Ok(Workshop::target().join("release/rules").metadata()?.len() as f64)
    };
    let empty = bytes(EMPTY)?;
    let added = |title, saves| -> Result<Figure> {
        Ok(Figure::new(title, bytes(&GAME.replace("SAVES", saves))? - empty, Unit::Bytes, None))
    };
    Ok(Section::of(vec![
        added("What a minimal game adds to a stripped executable", "")?,
        added("The same, if it saves and loads", SAVES)?,
    ]))
}
