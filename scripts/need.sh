# shellcheck shell=sh
# Sourced by the scripts, from the repository's top folder: installs the programs that they lack.

# Debian keeps Stockfish where PATH often does not look.
PATH=$PATH:/usr/games

has() { command -v "$1" >/dev/null 2>&1; }

fail() {
    echo "error: $1" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        fail "there is no sudo here; run \`$*\` as root, and then this script again"
    fi
}

# need PROGRAM APT_PACKAGE DNF_PACKAGE BREW_PACKAGE
need() {
    has "$1" && return
    if has apt-get; then
        echo "$1 is missing, so it will now be installed: apt-get install $2" >&2
        as_root apt-get update -qq >&2
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$2" >&2
    elif has dnf; then
        echo "$1 is missing, so it will now be installed: dnf install $3" >&2
        as_root dnf install -y "$3" >&2
    elif has brew; then
        echo "$1 is missing, so it will now be installed: brew install $4" >&2
        brew install "$4" >&2
    fi
    has "$1" || fail "$1 is missing; install it, and run this script again"
}

has cargo || fail "cargo is missing; install Rust from https://rustup.rs"
