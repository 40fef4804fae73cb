fn main() {
    #[cfg(feature = "desktop")]
    std::process::exit(lightlab::cli::run());
    #[cfg(target_arch = "wasm32")]
    lightlab::platform::web::run();
}
