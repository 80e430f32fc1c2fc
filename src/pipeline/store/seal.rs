//! Each row ends with a checksum of its own, so it can be believed without the pages around it.

const BYTES: usize = 8;

fn checksum(key: &[u8], value: &[u8]) -> [u8; BYTES] {
    let mut sum = [0; BYTES];
    blake3::Hasher::new().update(key).update(value).finalize_xof().fill(&mut sum);
    sum
}

pub fn seal(key: &[u8], mut value: Vec<u8>) -> Vec<u8> {
    value.extend(checksum(key, &value));
    value
}

pub fn unseal<'a>(key: &[u8], sealed: &'a [u8]) -> Option<&'a [u8]> {
    let (value, sum) = sealed.split_last_chunk()?;
    (*sum == checksum(key, value)).then_some(value)
}
