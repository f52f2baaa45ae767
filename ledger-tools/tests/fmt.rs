//! `ledger fmt`, as a designer runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use ledger_codegen::source::{Encoding, Layout};

const UNTIDY: &str = "stat Élan=1   # why\neffect Ward\n\tÉlan  +2\n";
const TIDY: &str = "stat Élan = 1 # why\n\neffect Ward\n  Élan + 2\n";

/// Its exit status, and all that it printed.
fn fmt(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ledger"));
    let output = command.arg("fmt").args(arguments).current_dir(folder).output().unwrap();
    let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
fn check_reports_and_fmt_rewrites_in_the_file_s_own_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("a.ledger"));
    for layout in [Layout::default(), Layout { encoding: Encoding::Utf16Little, crlf: true }] {
        fs::write(&path, layout.encode(UNTIDY)).unwrap();
        let report = "a.ledger:1: not formatted\n1 file, 1 to format\n";
        assert_eq!(fmt(folder, &["--check"]), (1, report.into()));
        assert_eq!(fs::read(&path).unwrap(), layout.encode(UNTIDY));
        assert_eq!(fmt(folder, &[]), (0, "a.ledger: formatted\n1 file, 1 changed\n".into()));
        assert_eq!(fs::read(&path).unwrap(), layout.encode(TIDY));
        assert_eq!(fmt(folder, &["--check"]), (0, "1 file, 0 to format\n".into()));
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_file_with_errors_is_left_alone_and_the_others_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let broken = format!("{UNTIDY}const  A = (1\n");
    fs::write(folder.path().join("a.ledger"), &broken).unwrap();
    fs::write(folder.path().join("b.ledger"), UNTIDY).unwrap();
    let (status, printed) = fmt(folder.path(), &[]);
    assert_eq!(status, 1);
    assert!(printed.contains("a.ledger:4:12") && printed.ends_with("1 changed, 1 with problems\n"));
    assert_eq!(fs::read_to_string(folder.path().join("a.ledger")).unwrap(), broken);
    assert_eq!(fs::read_to_string(folder.path().join("b.ledger")).unwrap(), TIDY);
    assert_eq!(fmt(folder.path(), &["missing.ledger"]).0, 2);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.txt"), folder.path().join("a.ledger"));
    fs::write(&real, UNTIDY).unwrap();
    symlink(&real, &link).unwrap();
    for (mode, status, text) in [(0o440, 2, UNTIDY), (0o640, 0, TIDY)] {
        fs::set_permissions(&real, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(fmt(folder.path(), &[]).0, status);
        assert_eq!(fs::read_to_string(&real).unwrap(), text);
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, mode);
        assert!(link.is_symlink());
    }
}
