//! `include_dir!` cannot tell Cargo which files it embedded.

fn main() {
    println!("cargo:rerun-if-changed=lessons");
    println!("cargo:rerun-if-changed=shaders_es2");
}
