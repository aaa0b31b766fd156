# shellcheck shell=bash
# The system packages that building and running need, and how they get installed.

# shellcheck disable=SC2034 # Read by the scripts that source this file.
GAME_PACKAGES=(
    build-essential pkg-config libasound2-dev libudev-dev
    libasound2-plugins libvulkan1 mesa-vulkan-drivers fonts-noto-cjk
    libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
)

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
