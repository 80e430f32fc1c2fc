//! Stops at a small archive that unpacks to more text than any collection of games would.

use std::cell::Cell;
use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};

/// Games pack to a thirtieth at best.
const MOST_TIMES: u64 = 200;
/// So much is read whatever it was packed to.
const FREE_BYTES: u64 = 32 << 20;

/// Counts the bytes that are read from one file, and those that they become.
#[derive(Default)]
pub struct Meter {
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

pub struct Counted<'a, R> {
    source: R,
    meter: &'a Meter,
    count: &'a Cell<u64>,
}

#[derive(Debug)]
pub struct Swollen;

impl Meter {
    pub fn packed<R>(&self, source: R) -> Counted<'_, R> {
        Counted { source, meter: self, count: &self.packed }
    }

    pub fn unpacked<R>(&self, source: R) -> Counted<'_, R> {
        Counted { source, meter: self, count: &self.unpacked }
    }

    pub fn is_exceeded(&self) -> bool {
        self.unpacked.get() > FREE_BYTES.max(self.packed.get().saturating_mul(MOST_TIMES))
    }
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.meter.is_exceeded() {
            return Err(io::Error::other(Swollen));
        }
        let length = self.source.read(buffer)?;
        self.count.update(|count| count + length as u64);
        Ok(length)
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }
}

impl fmt::Display for Swollen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the archive unpacks to more than {MOST_TIMES} times its size, so the rest is not read"
        )
    }
}

impl std::error::Error for Swollen {}
