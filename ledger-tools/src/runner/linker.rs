//! The user's linker settings, which rustc knows nothing of when Cargo does not call it.

use std::ffi::OsString;

use cargo_config2::{Config, ResolveOptions};

use super::toolchain::{self, Toolchain};

/// The options of `-C` that say how to link, and leave the code alone.
const OPTIONS: &[&str] = &[
    "default-linker-libraries",
    "dlltool",
    "link-arg",
    "link-args",
    "link-self-contained",
    "linker",
    "linker-features",
    "linker-flavor",
];

/// The flags for linking that Cargo would give rustc in the current folder. Settings that cannot be
/// read give none.
pub fn flags(toolchain: &Toolchain) -> Vec<OsString> {
    let options = ResolveOptions::default()
        .rustc(cargo_config2::PathAndArgs::new(&toolchain.rustc))
        .cargo(&toolchain.cargo)
        .host_triple(&toolchain.host);
    let read = || {
        let config = Config::load_with_options(std::env::current_dir().ok()?, options).ok()?;
        config.target(&*toolchain.host).ok()
    };
    let Some(target) = read() else { return Vec::new() };
    let linker = target.linker.map(|linker| toolchain::flag("-Clinker", &linker));
    let rustflags = target.rustflags.map(|given| for_linking(&given.flags)).unwrap_or_default();
    linker.into_iter().chain(rustflags.into_iter().map(OsString::from)).collect()
}

fn for_linking(rustflags: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut words = rustflags.iter();
    while let Some(word) = words.next() {
        let flag = match word.as_str() {
            "-C" | "--codegen" => format!("-C{}", words.next().map_or("", String::as_str)),
            "-L" | "-l" => format!("{word}{}", words.next().map_or("", String::as_str)),
            _ => word.replacen("--codegen=", "-C", 1),
        };
        let option = flag.strip_prefix("-C").and_then(|option| option.split('=').next());
        if option.is_some_and(|option| OPTIONS.contains(&&*option.replace('_', "-")))
            || flag.starts_with("-L")
            || flag.starts_with("-l")
        {
            kept.push(flag);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_flags_for_linking_are_kept_however_they_are_spelt() {
        let given = "-C link-arg=-fuse-ld=mold -Cpanic=abort --codegen linker=clang -D warnings \
                     --codegen=link_args=-s -C linker-plugin-lto -L native=/lib -lm --cfg linker";
        let given: Vec<_> = given.split(' ').map(str::to_owned).collect();
        assert_eq!(
            super::for_linking(&given).join(" "),
            "-Clink-arg=-fuse-ld=mold -Clinker=clang -Clink_args=-s -Lnative=/lib -lm"
        );
    }
}
