# shellcheck shell=bash
# The NDK that cargo-quad-apk expects: the user's if it fits, or Rust's own linker with stand-in libraries.

minimum_api=26

# ndk_fits DIR    The tool wants a linker and a GCC runtime for each ABI, which Google dropped after r22.
ndk_fits() {
    local hosts=("$1"/toolchains/llvm/prebuilt/*) triple
    for triple in aarch64-linux-android arm-linux-androideabi; do
        [[ -x ${hosts[0]}/bin/$triple-ld && -f ${hosts[0]}/lib/gcc/$triple/4.9.x/libgcc_real.a ]] || return 1
    done
}

# make_ndk DIR
make_ndk() {
    local toolchain=$1/toolchains/llvm/prebuilt/linux-x86_64
    [[ $OSTYPE == linux* ]] || die "the free kit needs Linux. docs/android.md says what to do on other systems."
    need_packages binutils
    add_abi "$toolchain" aarch64-linux-android aarch64-linux-android aarch64-linux-android
    add_abi "$toolchain" armv7-linux-androideabi arm-linux-androideabi armv7a-linux-androideabi
}

# add_abi TOOLCHAIN RUST_TARGET BINUTILS_TRIPLE CLANG_TRIPLE
add_abi() {
    local target=$2 tool=$1/bin/$3 compiler=$1/bin/$4$minimum_api-clang
    local libraries=$1/sysroot/usr/lib/$3/$minimum_api runtime=$1/lib/gcc/$3/4.9.x
    local compile=(rustc --edition 2021 --target "$target" -O -Cpanic=abort --crate-type lib --emit obj)
    local object=$1/scratch.o library
    mkdir -p "$1/bin" "$libraries" "$runtime"

    write_script "$tool-ld" "$(rustc --print target-libdir)/../bin/rust-lld" -flavor gnu
    write_script "$tool-ar" ar
    write_script "$tool-readelf" readelf
    write_script "$compiler" sh -c 'echo "The free kit has no C compiler." >&2; exit 1'
    cp "$compiler" "$compiler++"

    # Like the real NDK's, these are empty functions to link against. The phone has the real ones.
    for library in libandroid.so libc.so libdl.so liblog.so libm.so; do
        system_symbols "$library" | sed -e '1i #![no_std]' -e 's/.*/#[no_mangle] extern "C" fn &() {}/' |
            "${compile[@]}" -o "$object" -
        "$tool-ld" -shared -soname "$library" -o "$libraries/$library" "$object"
    done

    "${compile[@]}" -o "$object" "${repo:?}/android/kit/unwinder.rs"
    ar rcs "$runtime/libgcc_real.a" "$object"
}

# system_symbols LIBRARY    One name a line.
system_symbols() {
    awk -v library="$1" '$1 == library { for (i = 2; i <= NF; i++) print $i }' "${repo:?}/android/kit/symbols.txt"
}
