# Shared by the scripts beside it: installs what every check needs, on Debian or Ubuntu.

has() { for name in "$@"; do command -v "$name" >/dev/null && return; done; return 1; }

from_apt() {
  (($#)) || return 0
  local sudo
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

from_conda() {
  export PATH="$PWD/.tools/$1/bin:$PATH"
  has "$1" || micromamba create --quiet --yes --prefix "$PWD/.tools/$1" --channel conda-forge "$1"
}

packages=()
has make || packages+=(make)
has g++ || packages+=(g++)
has npm || packages+=(nodejs npm)
from_apt "${packages[@]}"
