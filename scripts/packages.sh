# shellcheck shell=bash
# What building and running need, and how it gets installed.

# shellcheck disable=SC2034 # Read by the scripts that source this file.
GAME_PACKAGES=(
    build-essential pkg-config libasound2-dev libudev-dev
    libasound2-plugins libvulkan1 mesa-vulkan-drivers fonts-noto-cjk
    libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
)

# Prints the value of a key in Cargo.toml's [package].
manifest_value() {
    sed -n "s/^$1 = \"\(.*\)\"/\1/p" "$(dirname "${BASH_SOURCE[0]}")/../Cargo.toml"
}

# Stops unless cargo is new enough. An old one would only complain about the manifest's syntax.
require_rust() {
    local needed found
    needed=$(manifest_value rust-version)
    # rustup's folder is only on the path in shells that were opened after it was installed.
    command -v cargo >/dev/null || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    found=$(cargo --version 2>/dev/null | cut -d ' ' -f 2) || found=
    printf '%s\n' "$needed" "$found" | sort --version-sort --check=quiet || {
        echo "Velodon needs Rust $needed or later, and found ${found:-none}." \
            "Install it from https://rustup.rs, or run: rustup update" >&2
        return 1
    }
}

# Installs those of the named Debian packages that are missing.
install_missing() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. If a step fails, install your system's versions of: $*" >&2
        return 0
    fi
    local package missing=() root=()
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing system packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || {
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        }
        root=(sudo)
    fi
    "${root[@]}" apt-get update -q >&2
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}" >&2
}
