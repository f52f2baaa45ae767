//! How a command ends.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use crate::output;

/// What every command returns.
pub type Outcome = Result<Verdict, Trouble>;

/// What a command that could do its work found. It has already said why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Exit status 0.
    Good,
    /// Exit status 1: the content is at fault, or a play fails.
    Bad,
}

/// Exit status 2: a wrong call or a broken set-up. The text follows `error: `.
#[derive(Clone, Debug)]
pub struct Trouble(pub String);

impl Verdict {
    pub fn good_if(good: bool) -> Self {
        if good { Self::Good } else { Self::Bad }
    }
}

impl Trouble {
    /// For `map_err`: "cannot `verb` `path`: the cause".
    pub fn cannot<E: Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| Self(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub fn print(&self) {
        output::remark(format_args!("error: {}", self.0));
    }
}

pub fn code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(Verdict::Good) => ExitCode::SUCCESS,
        Ok(Verdict::Bad) => ExitCode::from(1),
        Err(trouble) => {
            trouble.print();
            ExitCode::from(2)
        }
    }
}
