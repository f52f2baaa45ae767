//! Just enough JSON for a play's program to report to the `ledger` command.

use std::fmt::{self, Display, Write};

pub enum Json {
    /// A number or `null`, already written.
    Plain(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(&'static str, Json)>),
}

impl Json {
    pub fn number(value: impl Display) -> Self {
        Self::Plain(value.to_string())
    }

    pub fn text(value: impl Display) -> Self {
        Self::Text(value.to_string())
    }

    pub fn maybe(value: Option<Self>) -> Self {
        value.unwrap_or_else(|| Self::Plain("null".into()))
    }

    pub fn list(values: impl IntoIterator<Item = Self>) -> Self {
        Self::List(values.into_iter().collect())
    }

    pub fn object<const N: usize>(fields: [(&'static str, Self); N]) -> Self {
        Self::Object(fields.into())
    }

    /// An object with one more field.
    pub fn with(mut self, name: &'static str, value: Self) -> Self {
        if let Self::Object(fields) = &mut self {
            fields.push((name, value));
        }
        self
    }
}

impl Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |at: usize| if at == 0 { "" } else { "," };
        match self {
            Self::Plain(text) => out.write_str(text),
            Self::Text(text) => {
                out.write_char('"')?;
                for character in text.chars() {
                    match character {
                        '"' | '\\' => write!(out, "\\{character}")?,
                        ..' ' => write!(out, "\\u{:04x}", u32::from(character))?,
                        _ => out.write_char(character)?,
                    }
                }
                out.write_char('"')
            }
            Self::List(values) => {
                out.write_char('[')?;
                for (at, value) in values.iter().enumerate() {
                    write!(out, "{}{value}", comma(at))?;
                }
                out.write_char(']')
            }
            Self::Object(fields) => {
                out.write_char('{')?;
                for (at, (name, value)) in fields.iter().enumerate() {
                    write!(out, "{}\"{name}\":{value}", comma(at))?;
                }
                out.write_char('}')
            }
        }
    }
}
