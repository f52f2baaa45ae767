//! The real program on a pseudo-terminal, which it must give back however it ends.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use delve::terminal::{self, Screen};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use ratatui::crossterm::event::KeyEvent;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Session {
    pty: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    first_modes: String,
}

impl Session {
    fn start(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        Self {
            pty: pair.master,
            keys,
            child,
            output,
            parser: vt100::Parser::default(),
            first_modes,
        }
    }

    fn wait_for(&mut self, text: &str) {
        while !self.parser.screen().contents().contains(text) {
            let bytes = self.output.recv_timeout(PATIENCE).unwrap_or_else(|_| {
                panic!("no {text:?} in\n{}", self.parser.screen().contents());
            });
            self.parser.process(&bytes);
        }
    }

    fn wait_until_taken(&mut self, text: &str) {
        self.wait_for(text);
        assert!(self.parser.screen().alternate_screen());
        assert_ne!(modes(&*self.pty), self.first_modes);
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit code.
    fn restored(&mut self) -> u32 {
        let end = loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(end) => break end,
            }
        };
        assert_eq!(end, mpsc::RecvTimeoutError::Disconnected, "it did not exit");
        assert!(!self.parser.screen().alternate_screen() && !self.parser.screen().hide_cursor());
        assert_eq!(modes(&*self.pty), self.first_modes);
        self.child.wait().unwrap().exit_code()
    }
}

fn modes(pty: &dyn MasterPty) -> String {
    let modes = pty.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

/// Starts a battle, ends the program in some way, and gives its exit code.
fn exit_code_after(end: impl Fn(&mut Session)) -> u32 {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("run.save");
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_delve"));
    command.args(["--save".as_ref(), save.as_os_str()]);
    let mut session = Session::start(command);
    session.wait_until_taken("Knight");
    session.keys.write_all(b"\rd").unwrap();
    session.wait_for("Battle");
    end(&mut session);
    let code = session.restored();
    assert!(delve::save::SaveFile::at(save).load().unwrap().unwrap().is_in_battle());
    code
}

#[test]
fn q_and_control_c_restore_it() {
    for key in [b"q", b"\x03"] {
        assert_eq!(exit_code_after(|session| session.keys.write_all(key).unwrap()), 0);
    }
}

#[test]
fn signals_restore_it() {
    for (signal, expected) in [("HUP", 129), ("INT", 130), ("QUIT", 131), ("TERM", 143)] {
        let code = exit_code_after(|session| {
            let kill = format!("kill -{signal} {}", session.child.process_id().unwrap());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        });
        assert_eq!(code, expected);
    }
}

/// The test starts itself again on a terminal, and there shows a screen that panics.
#[test]
fn a_panic_restores_it_and_can_be_read() {
    struct Faulty;
    impl Screen for Faulty {
        fn draw(&mut self, frame: &mut ratatui::Frame) {
            frame.render_widget("Ready", frame.area());
        }
        fn press(&mut self, _: KeyEvent) -> bool {
            panic!("the roof fell in");
        }
    }
    if env::var_os("DELVE_TEST_PANIC").is_some() {
        return terminal::run(&mut Faulty).unwrap();
    }

    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["a_panic_restores_it", "--nocapture"]);
    command.env("DELVE_TEST_PANIC", "1");
    command.env("RUST_BACKTRACE", "0");
    let mut session = Session::start(command);
    session.wait_until_taken("Ready");
    session.keys.write_all(b"x").unwrap();
    assert_eq!(session.restored(), 101);
    session.wait_for("the roof fell in");
}
