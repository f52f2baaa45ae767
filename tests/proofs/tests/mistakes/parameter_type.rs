use ledger_proofs::realm::abilities::Fireball;

fn main() {
    let mut fireball = Fireball::default().with_charge(2);
    fireball.level = fireball.charge;
}
