//! Rollback netcode: a peer guesses the other's input, and on a wrong guess goes back to a clone.

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use ledger_proofs::Random;
use ledger_proofs::realm::{Archetype, Entity, Setup, Ticks, World};
use ledger_runtime::Side;

use crate::support::for_each_seed;

/// The place of the pressed button on the player's hotbar, from 1. 0 is none.
type Input = u8;

const FRAMES: usize = 300;

#[derive(Clone)]
struct Game {
    world: World,
    players: [Entity; 2],
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut world = World::new(seed);
        let players = [(Archetype::Mage, 1), (Archetype::Paladin, 2)]
            .map(|(archetype, team)| world.make_untyped(archetype, Setup::new().team(team)));
        Self { world, players }
    }

    fn run_frame(&mut self, inputs: [Input; 2]) {
        for (place, input) in inputs.into_iter().enumerate() {
            let (me, foe) = (self.players[place], self.players[1 - place]);
            self.world.revive(me, 50).unwrap();
            let hotbar = self.world.abilities(me);
            if let Some(&ability) = hotbar.get(usize::from(input).wrapping_sub(1)) {
                let is_friendly = matches!(self.world.aim(ability).side, Side::Own | Side::Ally);
                // A press that is refused does nothing.
                let _ = self.world.act_untyped(me, ability, if is_friendly { me } else { foe });
            }
        }
        self.world.advance(Ticks::new(2));
    }
}

fn random_inputs(random: &mut Random) -> Vec<[Input; 2]> {
    let mut press = || if random.one_in(2) { random.below(11) as Input } else { 0 };
    (0..FRAMES).map(|_| [press(), press()]).collect()
}

struct Peer {
    game: Game,
    /// The game before each frame that it has run, and the inputs that it ran the frame with.
    past: Vec<(World, [Input; 2])>,
    rollbacks: u32,
}

impl Peer {
    fn run_frame(&mut self, inputs: [Input; 2]) {
        self.past.push((self.game.world.clone(), inputs));
        self.game.run_frame(inputs);
    }

    fn receive(&mut self, frame: usize, player: usize, input: Input) {
        if self.past[frame].1[player] != input {
            self.rollbacks += 1;
            self.past[frame].1[player] = input;
            self.game.world.clone_from(&self.past[frame].0);
            for (before, inputs) in &mut self.past[frame..] {
                before.clone_from(&self.game.world);
                self.game.run_frame(*inputs);
            }
        }
    }
}

#[test]
fn peers_that_get_inputs_late_end_as_a_game_that_got_them_at_once() {
    for_each_seed(5, |seed| {
        let mut random = Random::new(seed);
        let inputs = random_inputs(&mut random);
        let mut peers =
            [0, 1].map(|_| Peer { game: Game::new(seed), past: Vec::new(), rollbacks: 0 });
        // Each is the frame at which a message arrives, the frame that it is about, and its sender.
        let (mut in_flight, mut frames_apart) = (Vec::new(), 0);
        for now in 0..FRAMES + 8 {
            for (player, peer) in peers.iter_mut().enumerate().filter(|_| now < FRAMES) {
                let mut guess = [0; 2];
                guess[player] = inputs[now][player];
                peer.run_frame(guess);
                in_flight.push((now + 1 + random.place(8), now, player));
            }
            for (_, frame, sender) in in_flight.extract_if(.., |message| message.0 == now) {
                peers[1 - sender].receive(frame, sender, inputs[frame][sender]);
            }
            frames_apart +=
                u32::from(peers[0].game.world.checksum() != peers[1].game.world.checksum());
        }
        let mut direct = Game::new(seed);
        inputs.iter().for_each(|&inputs| direct.run_frame(inputs));
        for peer in peers {
            assert!(peer.rollbacks > 50 && frames_apart > 20, "the peers never disagreed");
            assert_eq!(peer.game.world.checksum(), direct.world.checksum());
        }
    });
}

struct Session;

impl Config for Session {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = World;
    type Address = ();
}

/// On each frame ggrs goes back 7, runs them again and compares their checksums.
fn sync_test(mut after_load: impl FnMut(&mut Game)) -> Result<(), GgrsError> {
    let builder = SessionBuilder::<Session>::new().with_num_players(2)?.with_check_distance(7);
    let (mut session, mut game) = (builder.start_synctest_session()?, Game::new(1));
    for [first, second] in random_inputs(&mut Random::new(1)) {
        session.add_local_input(0, first)?;
        session.add_local_input(1, second)?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.world.clone()), Some(game.world.checksum().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    game.world.clone_from(&cell.data().unwrap());
                    after_load(&mut game);
                }
                GgrsRequest::AdvanceFrame { inputs } => game.run_frame([inputs[0].0, inputs[1].0]),
            }
        }
    }
    Ok(())
}

#[test]
fn the_sync_test_of_ggrs_passes_and_sees_a_desync() {
    sync_test(|_| {}).unwrap();
    let desync = sync_test(|game| game.world.advance(Ticks::ONE));
    assert!(matches!(desync, Err(GgrsError::MismatchedChecksum { .. })), "{desync:?}");
}
