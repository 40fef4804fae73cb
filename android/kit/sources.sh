# shellcheck shell=bash
# The Cargo inside cargo-quad-apk is from 2022: it cannot read today's registry, lock files or edition.
# So it gets a copy of the sources, at the very releases that the library's own lock file names.

# prepare_sources DIR    Run in android/. The tool then needs DIR/cargo-home as its CARGO_HOME, and rustc-wrapper.
prepare_sources() {
    local work=$1 crate
    cp ../Cargo.lock Cargo.lock
    # This also drops what only the desktop and the tests need.
    cargo fetch
    # Versions 3 and 4 differ only for git dependencies.
    sed -i.bak 's/^version = 4$/version = 3/' Cargo.lock && rm Cargo.lock.bak

    # Only when the releases change, because fresh copies are compiled again.
    if ! cmp -s Cargo.lock "$work/vendored.lock"; then
        rm -rf "$work/vendor" "$work/vendored.lock"
        cargo vendor --quiet --locked "$work/vendor" >/dev/null
        for crate in "$work/vendor"/*; do downgrade "$crate"; done
        cp Cargo.lock "$work/vendored.lock"
    fi

    # The tool takes the activity from miniquad, whose own keeps the volume keys and has no text box.
    cp java/rust/lightlab/MainActivity.java "$work/vendor/miniquad/java"
    allow_changes "$work/vendor/miniquad" java/MainActivity.java

    mkdir -p "$work/cargo-home"
    cat >"$work/cargo-home/config.toml" <<'TOML'
source.crates-io.replace-with = "vendored"
source.vendored.directory = "vendor"
TOML
}

# downgrade CRATE    One of edition 2024 claims 2021 to Cargo, and gets a mark by which rustc-wrapper undoes that.
downgrade() {
    if grep -q '^edition = "2024"' "$1/Cargo.toml"; then touch "$1/edition-2024"; fi
    sed -i.bak -e 's/^edition = "2024"/edition = "2021"/' -e '/^resolver = "3"/d' "$1/Cargo.toml"
    allow_changes "$1" Cargo.toml
    if [[ -f $1/build.rs ]]; then
        sed -i.bak -E 's/"cargo::(rustc-(cfg|env)=)/"cargo:\1/' "$1/build.rs"
        allow_changes "$1" build.rs
    fi
}

# allow_changes CRATE FILE
allow_changes() {
    sed -i.bak -E "s|\"$2\":\"[0-9a-f]+\",||" "$1/.cargo-checksum.json"
}
