fn main() {
    #[cfg(feature = "desktop")]
    std::process::exit(lightlab::cli::run());
}
