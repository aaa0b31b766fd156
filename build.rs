//! Rebuilds when a bundled file changes, which `include_dir!` cannot ask for by itself.

fn main() {
    println!("cargo::rerun-if-changed=skins");
    println!("cargo::rerun-if-changed=maps");
    println!("cargo::rerun-if-changed=src/maze/party/page");
}
