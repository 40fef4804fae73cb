# shellcheck shell=bash
# The Android SDK that cargo-quad-apk expects: the user's if it fits, or one laid out from Debian's packages.

compile_api=34

# sdk_fits DIR    The tool takes the newest build tools, and needs dx, which Google dropped after 30.0.3.
sdk_fits() {
    local build_tools=("$1"/build-tools/[0-9]*)
    [[ -x ${build_tools[${#build_tools[@]} - 1]}/dx && -f $1/platforms/android-$compile_api/android.jar ]]
}

# link_sdk SDK DIR    The same SDK, but for its aapt.
link_sdk() {
    local theirs=("$1"/build-tools/[0-9]*) tools=$2/build-tools/$compile_api.0.0 tool
    local newest=${theirs[${#theirs[@]} - 1]}
    mkdir -p "$tools"
    ln -s "$1/platforms" "$2"
    for tool in apksigner dx zipalign; do write_script "$tools/$tool" "$newest/$tool"; done
    write_script "$tools/aapt" "${repo:?}/android/kit/aapt" "$newest/aapt"
}

# make_sdk DIR
make_sdk() {
    local tools=$1/build-tools/$compile_api.0.0 platform=$1/platforms/android-$compile_api
    local debs=${cache:?}/android-debs
    have apt-get || die "the free kit is made of Debian packages. docs/android.md says what to do on other systems."
    need_packages aapt android-framework-res apksigner debian-archive-keyring unzip zip zipalign
    [[ -d $debs ]] || unpack_from_debian_11 "$debs" dalvik-exchange libandroid-23-java

    mkdir -p "$tools" "$platform"
    # Zopfli packs the libraries a little tighter.
    write_script "$tools/zipalign" /usr/bin/zipalign -z
    write_script "$tools/aapt" "${repo:?}/android/kit/aapt" /usr/bin/aapt
    # The build has JDK 8 first on PATH, and Debian's Java programs need the system's.
    write_script "$tools/apksigner" env PATH=/usr/bin:/bin apksigner
    write_script "$tools/dx" /usr/bin/java -cp "$debs/usr/share/java/com.android.dx.jar" com.android.dx.command.Main
    make_android_jar "$platform" "$debs/usr/share/java/com.android.android-23.jar"
}

# make_android_jar DIR API_23_JAR
# Adds what a newer android.jar has and the build needs: the few classes in java/, and the table of resources.
# The APK gets none of them, only references that the phone's own framework answers.
make_android_jar() {
    local jar=$1/android.jar additions=$1/additions
    cp "$2" "$jar"
    mkdir "$additions"
    javac -bootclasspath "$jar" -d "$additions" "${repo:?}"/android/kit/java/*.java
    unzip -q /usr/share/android-framework-res/framework-res.apk resources.arsc AndroidManifest.xml -d "$additions"
    (cd "$additions" && zip -qr0 "$jar" .)
}

# unpack_from_debian_11 DIR PACKAGE...    Later releases dropped these. The system's apt state is left alone.
unpack_from_debian_11() {
    local destination=$1 state=$1.partial mirror deb
    shift
    # shellcheck disable=SC2016 # apt expands this itself.
    mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    [[ $mirror ]] || die "apt knows no Debian mirror. Run apt-get update, or set DEBIAN_MIRROR to the address of one."
    say "Unpacking from Debian 11 into $destination: $*"
    rm -rf "$state"
    mkdir -p "$state/lists/partial"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bullseye main" >"$state/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    (cd "$state" && "${apt[@]}" download "${@/%//bullseye}")
    for deb in "$state"/*.deb; do dpkg-deb --extract "$deb" "$state/root"; done
    mv "$state/root" "$destination"
    rm -r "$state"
}
