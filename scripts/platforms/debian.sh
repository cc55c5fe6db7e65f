# shellcheck shell=bash disable=SC2154  # common.sh sets root.
# Debian's packages of any suite or architecture, unpacked and never installed.

# private_apt SUITE ARCHITECTURE ARGUMENT...  apt-get, with a state of its own in build/apt.
private_apt() {
  local suite=$1 architecture=$2 state=$root/build/apt/$1-$2 mirror kind part
  shift 2
  local options=(-qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
    -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
    -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
  if [[ ! -f $state/updated ]]; then
    install_packages debian-archive-keyring dpkg-dev
    mkdir -p "$state"/{lists,archives}/partial
    touch "$state/status"
    # shellcheck disable=SC2016  # apt fills in the field.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | head -1)
    for kind in deb deb-src; do
      for part in $(printf '%s\n' "$suite" "${suite%-backports}" | uniq); do
        echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?apt lists no Debian mirror} $part main"
      done
    done >"$state/sources.list"
    apt-get "${options[@]}" update
    touch "$state/updated"
  fi
  apt-get "${options[@]}" "$@"
}

# unpack_packages FOLDER SUITE ARCHITECTURE PACKAGE...  With all that they depend on.
unpack_packages() {
  local folder=$1 suite=$2 architecture=$3 archives package
  shift 3
  [[ ! -f $folder/unpacked ]] || return 0
  say "Unpacking $* of Debian $suite in $folder"
  archives=$(mktemp -d)
  mkdir -p "$archives/partial" "$folder"
  private_apt "$suite" "$architecture" -o "Dir::Cache::archives=$archives" \
    install --target-release "$suite" --yes --download-only --no-install-recommends "$@"
  for package in "$archives"/*.deb; do dpkg -x "$package" "$folder"; done
  rm -r "$archives"
  touch "$folder/unpacked"
}

# source_of PACKAGE [SUITE]  Prints the folder of its sources, with Debian's patches applied.
source_of() {
  local folder=$root/build/sources/$1
  if [[ ! -d $folder/source ]]; then
    mkdir -p "$folder"
    (cd "$folder" && private_apt "${2:-bookworm}" amd64 source --download-only --only-source "$1" &&
      dpkg-source -q --no-check -x ./*.dsc unpacking && mv unpacking source) >&2 || return
  fi
  echo "$folder/source"
}
