//! Rebuilds when a bundled file changes, which `include_dir!` cannot ask for by itself, and gives
//! the Windows program its icon, name and manifest.

const WINDOWS_FILES: &str = "scripts/packaging/windows";

fn main() {
    for folder in ["skins", "maps", "src/maze/party/page", WINDOWS_FILES] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(error) = add_windows_resources()
    {
        println!("cargo::warning=velodon.exe gets no icon or manifest: {error}");
    }
}

fn add_windows_resources() -> std::io::Result<()> {
    winresource::WindowsResource::new()
        .set("ProductName", "Velodon")
        .set("FileDescription", "Velodon")
        .set_icon(&format!("{WINDOWS_FILES}/velodon.ico"))
        .set_manifest_file(&format!("{WINDOWS_FILES}/velodon.manifest"))
        .compile()
}
