//! `ledger play` under the settings that users give Cargo.

use std::fs;
use std::process::Command;

use crate::support::{Folder, PASSING, checkout, files_under, run};

/// Each call of this with another folder costs a build of the runtime.
fn play_with_own_cache(folder: &Folder) -> Command {
    let mut command = folder.command(&["play", "game.play"]);
    command.env("LEDGER_CACHE", folder.path(".cache"));
    command
}

/// Vendors this dependency, and gives a `play` to which Cargo has no other source.
fn play_with_vendored(folder: &Folder, dependency: &str) -> Command {
    let package = "[package]\nname = \"game\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n";
    folder.write("Cargo.toml", &format!("{package}{dependency}"));
    folder.write("src/lib.rs", "");
    fs::copy(checkout().join("Cargo.lock"), folder.path("Cargo.lock")).unwrap();
    folder.write(".cargo/config.toml", &folder.cargo(&["vendor"]).exits(0).out);
    let mut command = play_with_own_cache(folder);
    command.env("CARGO_NET_OFFLINE", "true");
    command
}

#[test]
fn it_works_in_both_of_cargos_layouts() {
    for is_new in [false, true] {
        let folder = Folder::game();
        let mut command = play_with_own_cache(&folder);
        command.env("RUSTC_BOOTSTRAP", "1");
        command.env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", is_new.to_string());
        command.env("CARGO_UNSTABLE_NO_EMBED_METADATA", is_new.to_string());
        run(&mut command).exits(0).ends_with(PASSING);
        let files = files_under(&folder.path(".cache"));
        let has_deps = files.iter().any(|file| file.parent().unwrap().ends_with("deps"));
        assert!(!(is_new && has_deps), "Cargo did not take up the new layout");
    }
}

#[test]
fn it_builds_from_vendored_sources_also_of_other_versions() {
    let folder = Folder::game();
    let mut command = play_with_vendored(&folder, "rand_pcg = \"0.10\"");
    let manifest = folder.read("vendor/rand_pcg/Cargo.toml");
    let version = manifest.lines().find(|line| line.starts_with("version = ")).unwrap();
    folder.edit("vendor/rand_pcg/Cargo.toml", version, "version = \"0.10.999\"");
    folder.write("vendor/rand_pcg/.cargo-checksum.json", r#"{"files": {}}"#);
    // The cache lies outside the game, as it usually does, so it cannot find the settings itself.
    let elsewhere = Folder::empty();
    command.env("LEDGER_CACHE", elsewhere.path("cache")).env("CARGO_HOME", elsewhere.path("home"));
    run(&mut command).exits(0).ends_with(PASSING);
}

#[test]
fn vendored_sources_that_lack_what_it_needs_are_passed_over() {
    let (folder, elsewhere) = (Folder::game(), Folder::empty());
    let mut command = play_with_vendored(&folder, "unicode-ident = \"1\"");
    run(command.env("LEDGER_CACHE", elsewhere.path("cache"))).exits(0).ends_with(PASSING);
}

#[cfg(unix)]
#[test]
fn it_links_as_cargo_would_and_else_as_rustc_does() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::game();
    folder.write("link", "#!/bin/sh\necho \"$@\" >\"$0.log\"\nexec cc \"$@\"\n");
    fs::set_permissions(folder.path("link"), fs::Permissions::from_mode(0o755)).unwrap();
    folder.write(
        ".cargo/config.toml",
        "[target.'cfg(unix)']\nlinker = './link'\n\
         rustflags = ['-C', 'link-arg=-L/from/settings', '-Cpanic=abort']\n",
    );
    let play = || run(folder.command(&["play"]).env_remove("RUSTFLAGS"));
    play().exits(0).ends_with(PASSING);
    assert!(folder.read("link.log").contains("-L/from/settings"));

    fs::remove_file(folder.path("link")).unwrap();
    folder.edit("game.play", "= 60", "= 61");
    play().exits(1).says("should be 61");
}

#[test]
fn without_a_toolchain_play_says_what_to_install() {
    let folder = Folder::game();
    let mut command = folder.command(&["play"]);
    run(command.env("PATH", "").env_remove("RUSTC")).exits(2).says("https://rustup.rs");
}
