# shellcheck shell=bash disable=SC2154  # libraries.sh sets platforms.
# Windows programs under Wine, whose opencl.dll passes their kernels on to this machine's driver.

start_wine() {
  install_packages wine wine64 pocl-opencl-icd
  mkdir -p "$platforms"
  export WINEPREFIX=$platforms/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' \
    LC_ALL=C.UTF-8
  [[ -f $WINEPREFIX/system.reg ]] || { wine winecfg -v win10 </dev/null >/dev/null 2>&1 && wineserver -w; }
  # Otherwise every program waits for its start and its end.
  wineserver -p600 </dev/null >/dev/null 2>&1 || true
  wine wineboot </dev/null >/dev/null 2>&1
}

# windows_python VERSION  Sets `windows_python` to its folder.
windows_python() {
  windows_python=$platforms/python-windows-$1
  conda_prefix "$windows_python" --platform win-64 "python=$1"
  rm -f "$windows_python/DLLs/_wmi.pyd" # It aborts under Wine 8, and Python does without it.
}
