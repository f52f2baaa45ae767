//! Printing the results of plays.

use std::io;

use clap::builder::styling::{AnsiColor, Style};
use ledger_codegen::model::{Play, PlayFile};
use ledger_codegen::source::Sources;
use serde_json::json;

use super::Arguments;
use crate::output::{self, Format, printable};
use crate::runner::{FileResult, PlayResult, Summary};

const PASSING: Style = AnsiColor::Green.on_default();
const FAILING: Style = AnsiColor::Red.on_default().bold();
const PLACE: Style = Style::new().dimmed();

pub fn file(file: &PlayFile, results: &FileResult, sources: &Sources, arguments: &Arguments) {
    if results.plays.is_empty() {
        return;
    }
    let path = sources.path(file.file).display().to_string();
    if arguments.format == Format::Text {
        output::say(paint(Style::new().bold(), &printable(&path)));
    }
    for result in &results.plays {
        let play = &file.plays[result.index];
        match arguments.format {
            Format::Text => as_text(play, result, arguments.explain),
            Format::Json => {
                let mut object = json!({
                    "type": "play",
                    "file": path,
                    "line": sources.position(play.line.span).0,
                    "title": play.title,
                    "rows": play.rows,
                    "covers": play.covers,
                    "steps": play.all_steps().len(),
                    "passed": result.failure.is_none(),
                    "failure": result.failure,
                    "warnings": result.warnings,
                    "means": result.means,
                    "reports": result.reports,
                });
                if arguments.explain {
                    object["explanation"] = json!(result.steps);
                }
                output::say(object);
            }
        }
    }
}

pub fn summary(summary: Summary, format: Format) {
    let Summary { plays, steps, failing } = summary;
    match format {
        Format::Text => {
            output::say(paint(if failing == 0 { PASSING } else { FAILING }, &summary.to_string()));
        }
        Format::Json => output::say(
            json!({ "type": "summary", "plays": plays, "steps": steps, "failing": failing }),
        ),
    }
}

fn as_text(play: &Play, result: &PlayResult, explain: bool) {
    let verdict = match result.failure {
        None => paint(PASSING, "ok    "),
        Some(_) => paint(FAILING, "FAILED"),
    };
    let words: Vec<_> = play.rows.iter().chain([&play.title]).map(String::as_str).collect();
    output::say(format_args!("  {verdict} {}", printable(&words.join(" "))));
    for label in &play.covers {
        output::say(format_args!("         covers {}", printable(label)));
    }
    for step in &result.steps {
        let line = paint(PLACE, &format!("{:>8}", step.line));
        output::say(format_args!("{line} {}{}", "  ".repeat(step.depth), printable(&step.source)));
        for remark in &step.explanation {
            let place = match (&remark.file, remark.line) {
                (Some(file), Some(line)) => paint(PLACE, &printable(&format!("  [{file}:{line}]"))),
                _ => String::new(),
            };
            let indent = 11 + 2 * (step.depth + remark.depth);
            output::say(format_args!("{:indent$}{}{place}", "", printable(&remark.text)));
        }
    }
    for warning in &result.warnings {
        output::say(format_args!("         {}", printable(&warning.report)));
    }
    for mean in result.means.iter().chain(result.reports.iter().map(|it| &it.samples)) {
        // Unless asked for more, the figures alone, which are the first line.
        let lines = mean.report.lines().take(if explain { usize::MAX } else { 1 });
        lines.for_each(|line| output::say(format_args!("         {}", printable(line))));
    }
    if let Some(failure) = &result.failure {
        output::say(format_args!("\n{}\n", failure.report.trim_end()));
    }
}

fn paint(style: Style, text: &str) -> String {
    if output::wants_colour(&io::stdout()) {
        format!("{style}{text}{style:#}")
    } else {
        text.into()
    }
}
