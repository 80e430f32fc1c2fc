//! Bytes by their hash. Large ones are cut where their content says, so that a result which has
//! changed a little shares most of its chunks with the one before.

use std::collections::HashSet;

use fastcdc::v2020::FastCDC;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::database::Database;
use super::table::Table;
use crate::base::hash::ContentHash;

pub const TABLE: Table<ContentHash, Artefact> = Table::new("artefacts");

/// The least, usual and greatest size of a chunk.
const CHUNK_BYTES: [usize; 3] = [4 << 10, 12 << 10, 48 << 10];
/// Less is not worth the time.
const PACKED_FROM_BYTES: usize = 2 << 10;

#[derive(Serialize, Deserialize)]
pub enum Artefact {
    Plain(ByteBuf),
    Zstandard(ByteBuf),
    /// Each is an artefact itself.
    Chunks(Vec<ContentHash>),
}

pub fn read(database: &Database, hash: ContentHash) -> Option<Vec<u8>> {
    match database.get(&TABLE, &hash)? {
        Artefact::Plain(bytes) => Some(bytes.into_vec()),
        Artefact::Zstandard(bytes) => zstd::bulk::decompress(&bytes, CHUNK_BYTES[2]).ok(),
        Artefact::Chunks(chunks) => chunks.into_iter().try_fold(Vec::new(), |mut whole, chunk| {
            whole.append(&mut read(database, chunk)?);
            Some(whole)
        }),
    }
}

/// The hash of `bytes`, and the rows that hold them.
pub fn rows(bytes: &[u8]) -> (ContentHash, Vec<(ContentHash, Artefact)>) {
    let (hash, [least, usual, most]) = (ContentHash::of_bytes(bytes), CHUNK_BYTES);
    if bytes.len() <= most {
        return (hash, vec![(hash, packed(bytes))]);
    }
    let chunks = FastCDC::new(bytes, least, usual, most).map(|it| &bytes[it.offset..][..it.length]);
    let mut rows = Vec::from_iter(chunks.map(|it| (ContentHash::of_bytes(it), packed(it))));
    rows.push((hash, Artefact::Chunks(rows.iter().map(|(hash, _)| *hash).collect())));
    (hash, rows)
}

fn packed(bytes: &[u8]) -> Artefact {
    let packed = (bytes.len() >= PACKED_FROM_BYTES).then(|| zstd::bulk::compress(bytes, 1).ok());
    match packed.flatten() {
        // The compressor leaves room for the worst case.
        Some(packed) => Artefact::Zstandard(packed[..].to_vec().into()),
        None => Artefact::Plain(bytes.to_vec().into()),
    }
}

/// The rows that neither are among `kept` nor are chunks of one, and the bytes of the rest.
pub fn unused(database: &Database, kept: &HashSet<ContentHash>) -> (Vec<ContentHash>, u64) {
    let (mut sizes, mut chunks) = (Vec::new(), HashSet::new());
    database.each(&TABLE, &(), |hash, artefact| match artefact {
        Artefact::Plain(bytes) | Artefact::Zstandard(bytes) => sizes.push((hash, bytes.len())),
        Artefact::Chunks(own) => {
            sizes.push((hash, size_of_val(&own[..])));
            chunks.extend(own.into_iter().filter(|_| kept.contains(&hash)));
        }
    });
    let (used, unused): (Vec<_>, Vec<_>) =
        sizes.into_iter().partition(|(hash, _)| kept.contains(hash) || chunks.contains(hash));
    (unused.into_iter().map(|it| it.0).collect(), used.iter().map(|it| it.1 as u64).sum())
}
