# shellcheck shell=bash
# Sourced by the build and test scripts: installs what is missing, and says so.
# Debian packages go to the system. Everything else goes to $cache, which is safe to delete.

repo=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lightlab

# Cross builds are pinned: this is the one release that conda-forge has for all these targets, and
# miniquad's web glue and the APK tool both lean on details that change between compilers.
cross_rust=1.85.0
cross_targets=(wasm32-unknown-unknown aarch64-linux-android armv7-linux-androideabi aarch64-apple-darwin)

say() { printf '%s\n' "$*" >&2; }

die() {
    say "error: $*"
    exit 1
}

have() { command -v "$1" >/dev/null; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_packages DEBIAN_PACKAGE...
need_packages() {
    if ! have apt-get; then
        say "This system has no apt. If a step fails, install its equivalents of these Debian packages: $*"
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing with apt: ${missing[*]}"
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "${missing[@]}" >/dev/null
}

# miniquad opens these when it starts, so a build succeeds without them.
need_graphics() {
    need_packages libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libgles2 libglx-mesa0 libx11-6 libxi6 libxkbcommon0
}

need_rust() {
    have cargo || die "Rust is needed. See https://rustup.rs for how to get it."
}

# need_conda NAME CONDA_FORGE_PACKAGE...    Puts the packages' programs, kept in $cache/NAME, first on PATH.
need_conda() {
    local prefix=$cache/$1
    shift
    # The history is written last, so an interrupted install is tried again.
    if [[ ! -s $prefix/conda-meta/history ]]; then
        have micromamba ||
            die "micromamba is needed to install $*. See https://mamba.readthedocs.io for how to get it."
        say "Installing from conda-forge into $prefix: $*"
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    fi
    export PATH=$prefix/bin:$PATH
}

# use_cross_rust TARGET...    From here on, `cargo` builds for these targets, into $CARGO_TARGET_DIR.
use_cross_rust() {
    local is_in_conda=
    [[ " ${cross_targets[*]} " != *" $1 "* ]] || is_in_conda=yes
    if [[ ! -d $cache/rust || -z $is_in_conda ]] && rustup_provides "$@"; then
        PATH=$(rustup run "$cross_rust" rustc --print sysroot)/bin:$PATH
    else
        [[ -n $is_in_conda ]] || die "Rust $cross_rust for $1 comes only from rustup, which could not install it."
        local target packages=("rust=$cross_rust")
        for target in "${cross_targets[@]}"; do packages+=("rust-std-$target=$cross_rust"); done
        need_conda rust "${packages[@]}"
    fi
    # Two compilers that share a folder rebuild each other's work.
    export CARGO_TARGET_DIR=$repo/target/cross
}

rustup_provides() {
    have rustup || return 1
    local target
    for target; do
        [[ -d $(rustup run "$cross_rust" rustc --print target-libdir --target "$target" 2>/dev/null) ]] && continue
        say "Installing with rustup: Rust $cross_rust for $target"
        rustup toolchain install "$cross_rust" --no-self-update --profile minimal --component clippy \
            --target "$target" >&2 || return 1
    done
}
