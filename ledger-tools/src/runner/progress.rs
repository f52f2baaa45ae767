//! What a long build shows while it runs. The bar shows only on a terminal, and then goes.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(tasks: usize) -> Self {
        let style = ProgressStyle::with_template("{spinner} [{pos}/{len}] {elapsed} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::new(tasks as u64);
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    pub fn describe(&self, work: impl Into<String>) {
        self.0.set_message(work.into());
    }

    /// Prints a line that stays, on a terminal or not.
    pub fn remark(&self, line: &str) {
        self.0.suspend(|| output::remark(line));
    }

    pub fn finish_task(&self) {
        self.0.inc(1);
    }
}
