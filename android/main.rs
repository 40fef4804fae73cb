fn main() {
    lightlab::platform::android::run();
}
