# shellcheck shell=bash
# The Cargo inside cargo-quad-apk is from 2022: it cannot read today's registry, lock files or edition.
# So it gets a copy of the sources, at the very releases that the library's own lock file names.

# prepare_sources DIR    Run in android/. The tool then needs DIR/cargo-home as its CARGO_HOME, and rustc-wrapper.
prepare_sources() {
    local work=$1
    cp ../Cargo.lock Cargo.lock
    # This also drops what only the desktop and the tests need.
    cargo fetch
    # Versions 3 and 4 differ only for git dependencies.
    sed -i.bak 's/^version = 4$/version = 3/' Cargo.lock && rm Cargo.lock.bak

    # Only when the releases change, because fresh copies are compiled again.
    if ! cmp -s Cargo.lock "$work/vendored.lock"; then
        rm -rf "$work/vendor" "$work/vendored.lock"
        cargo vendor --locked "$work/vendor" >/dev/null
        hide_edition_2024 "$work/vendor"
        cp Cargo.lock "$work/vendored.lock"
    fi

    mkdir -p "$work/cargo-home"
    cat >"$work/cargo-home/config.toml" <<'TOML'
source.crates-io.replace-with = "vendored"
source.vendored.directory = "vendor"
TOML
}

# hide_edition_2024 DIR    Such a crate claims 2021 to Cargo, and gets a mark by which rustc-wrapper undoes that.
hide_edition_2024() {
    local crate
    for crate in "$1"/*/; do
        grep -q '^edition = "2024"' "$crate/Cargo.toml" || continue
        sed -i.bak -e 's/^edition = "2024"/edition = "2021"/' -e '/^resolver = "3"/d' "$crate/Cargo.toml"
        sed -i.bak -E 's/"Cargo.toml":"[0-9a-f]+",//' "$crate/.cargo-checksum.json"
        touch "$crate/edition-2024"
    done
}
