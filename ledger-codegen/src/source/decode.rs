//! From the bytes that an editor saved to text, and back.

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// What decoding takes out of a file, so that it can be written back as it was saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub encoding: Encoding,
    /// Its first line ends in a carriage return and a line feed.
    pub crlf: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

/// Why a file is refused whole.
#[derive(Clone, Debug)]
pub struct Undecodable {
    /// In the text that could be made out.
    pub offset: u32,
    pub message: String,
    pub hint: &'static str,
}

impl Layout {
    /// The bytes of a text whose lines end in `\n`, saved this way.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        let units = std::iter::once(0xfeff).chain(text.encode_utf16());
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf8WithMark => format!("\u{feff}{text}").into_bytes(),
            Encoding::Utf16Little => units.flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Decoded {
    pub text: String,
    pub layout: Layout,
    pub problem: Option<Undecodable>,
}

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    if bytes.len() > MAX_FILE_BYTES {
        let message = format!("this file is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return refused(message, "split it into several files");
    }
    let (encoding, (text, flaw)) = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return refused("this file's encoding is UTF-32".into(), SAVE_AS_UTF8);
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => (Encoding::Utf8WithMark, utf8(rest)),
        [0xff, 0xfe, rest @ ..] => (Encoding::Utf16Little, utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => (Encoding::Utf16Big, utf16(rest, u16::from_be_bytes)),
        [1..=0x7f, 0, ..] | [0, 1..=0x7f, ..] => {
            let message = "this file's encoding looks like UTF-16 with no byte order mark";
            return refused(message.into(), SAVE_AS_UTF8);
        }
        _ => (Encoding::Utf8, utf8(bytes)),
    };
    if text.contains('\0') {
        let hint = "catalogs and plays are plain text, in UTF-8";
        return refused("this file is not text: it holds zero bytes".into(), hint);
    }
    let problem = flaw.map(|(offset, message)| Undecodable {
        offset: with_line_feeds(text[..offset].to_owned()).len() as u32,
        message,
        hint: SAVE_AS_UTF8,
    });
    let crlf = text.find('\n').is_some_and(|end| text[..end].ends_with('\r'));
    Decoded { text: with_line_feeds(text), layout: Layout { encoding, crlf }, problem }
}

/// Text, and the offset and cause of the first part that had to be replaced.
type Lossy = (String, Option<(usize, String)>);

fn utf8(bytes: &[u8]) -> Lossy {
    let flaw = std::str::from_utf8(bytes).err().map(|error| {
        let offset = error.valid_up_to();
        let byte = bytes[offset];
        (offset, format!("this file's encoding is not Unicode: the byte {byte:#04X} is not UTF-8"))
    });
    (String::from_utf8_lossy(bytes).into_owned(), flaw)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Lossy {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    let mut flaw = None;
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    for character in characters.chain(odd.iter().map(|_| None)) {
        if character.is_none() && flaw.is_none() {
            flaw = Some((text.len(), "this UTF-16 file is damaged or cut off here".to_owned()));
        }
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    (text, flaw)
}

fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn refused(message: String, hint: &'static str) -> Decoded {
    Decoded { problem: Some(Undecodable { offset: 0, message, hint }), ..Decoded::default() }
}
