use ledger_proofs::realm::{Num, abilities::Fireball, effects::Ward};

fn main() {
    let _ = Fireball::default().with_levle(2);
    let _ = Ward { rank: Some(Num::ONE), ..Ward::default() };
}
