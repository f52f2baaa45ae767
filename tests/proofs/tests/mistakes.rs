//! A game's mistakes about its catalog do not compile, and the messages say why.
//!
//! After a change of wording, `TRYBUILD=overwrite` writes the `.stderr` files again.

#[rustversion::attr(not(stable(1.95)), ignore = "the messages are those of Rust 1.95")]
#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/*.rs");
}
