//! The `pirc` binary.

fn main() {}
