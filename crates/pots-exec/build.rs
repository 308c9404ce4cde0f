//! Stops a build for a system other than Unix with one message, in place of a page of errors.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_UNIX").is_none() {
        println!(
            "cargo::error=pots-judge needs Linux or macOS. On Windows, build it in WSL: \
             https://learn.microsoft.com/windows/wsl/install"
        );
    }
}
