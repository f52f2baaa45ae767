//! The Rust blocks of `docs/embedding.md`, in order, as one program.

#[test]
fn the_guide_does_what_it_says() -> Result<(), Box<dyn std::error::Error>> {
    include!(concat!(env!("OUT_DIR"), "/guide.rs"));
    Ok(())
}
