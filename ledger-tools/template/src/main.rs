mod rules;

use std::error::Error;

use rules::abilities::Firebolt;
use rules::archetypes::{Mage, Troll};
use rules::{Ticks, World};

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new(1);
    let mage = world.make::<Mage>();
    let troll = world.make::<Troll>();

    for second in 0..60 {
        let news = match world.act(mage, Firebolt, troll) {
            Ok(()) => "Firebolt!".to_owned(),
            Err(refusal) => format!("The mage waits: {refusal}."),
        };
        world.advance(Ticks::from_seconds(1));
        println!("{second:>2}s  {news} The troll has {} health.", world.get(troll)?.health());
        if !world.is_alive(troll) {
            println!("The troll falls.");
            break;
        }
    }
    Ok(())
}
