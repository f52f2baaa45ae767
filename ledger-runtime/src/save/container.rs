//! The bytes around a snapshot: the header, the table of names and the checksums.

use alloc::vec::Vec;

use super::LoadError;
use super::field::{Field, Reader, Writer};
use super::snapshot::Snapshot;
use crate::values::digest;

const MAGIC: &[u8; 8] = b"LEDGERSV";
/// The format that is written. Each one up to it is read.
const VERSION: u32 = 2;

/// The magic, the version, the body's length, and a checksum of those. With its own checksum, a
/// damaged header is never taken for a newer or a cut-off save.
const HEADER: usize = 8 + 4 + 8 + 8;

/// In bytes, and far more than a catalog allows. One byte of a save can use a name again, so
/// without a limit the time to load could grow with the square of the size.
const LONGEST_NAME: u64 = 4096;

pub(super) fn encode(snapshot: &Snapshot<'_>) -> Vec<u8> {
    seal(VERSION, &body(snapshot))
}

pub(super) fn checksum(snapshot: &Snapshot<'_>) -> u64 {
    digest(&body(snapshot))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Snapshot<'_>, LoadError> {
    let (version, bytes) = unseal(bytes)?;
    let mut reader = Reader { version, bytes, names: Vec::new() };
    for _ in 0..reader.whole()? {
        let len = reader.whole()?;
        if len > LONGEST_NAME {
            return Err(LoadError::Impossible("a name is too long"));
        }
        let name = str::from_utf8(reader.take(len)?)
            .map_err(|_| LoadError::Impossible("a name is not text"))?;
        reader.names.push(name);
    }
    let snapshot = Snapshot::read(&mut reader)?;
    reader
        .bytes
        .is_empty()
        .then_some(snapshot)
        .ok_or(LoadError::Impossible("it holds more than it counts"))
}

fn body(snapshot: &Snapshot<'_>) -> Vec<u8> {
    let (mut world, mut body) = (Writer::default(), Writer::default());
    snapshot.write(&mut world);
    body.whole(world.names.len() as u64);
    for name in world.names {
        body.whole(name.len() as u64);
        body.bytes.extend_from_slice(name.as_bytes());
    }
    body.bytes.extend_from_slice(&world.bytes);
    body.bytes
}

fn seal(version: u32, body: &[u8]) -> Vec<u8> {
    let head = [MAGIC, &version.to_le_bytes()[..], &(body.len() as u64).to_le_bytes()].concat();
    [&head, &digest(&head).to_le_bytes()[..], body, &digest(body).to_le_bytes()].concat()
}

/// The format and the body.
fn unseal(bytes: &[u8]) -> Result<(u32, &[u8]), LoadError> {
    if !bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
        return Err(LoadError::NotASave);
    }
    let (header, rest) = bytes.split_at_checked(HEADER).ok_or(LoadError::CutOff)?;
    let head = without_checksum(header)?;
    let number =
        |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
    let (version, len) = (number(&head[8..12]) as u32, number(&head[12..]));
    match version {
        1..=VERSION if (rest.len() as u64) < len.saturating_add(8) => Err(LoadError::CutOff),
        1..=VERSION if rest.len() as u64 == len + 8 => Ok((version, without_checksum(rest)?)),
        0..=VERSION => Err(LoadError::Damaged),
        _ => Err(LoadError::Newer(version)),
    }
}

fn without_checksum(bytes: &[u8]) -> Result<&[u8], LoadError> {
    let (bytes, checksum) = bytes.split_last_chunk().ok_or(LoadError::CutOff)?;
    (digest(bytes).to_le_bytes() == *checksum).then_some(bytes).ok_or(LoadError::Damaged)
}
