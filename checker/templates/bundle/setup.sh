#!/usr/bin/env bash
# Installs what submissions need and checks that the checker runs. Run it as root.
set -euo pipefail
cd "$(dirname "$0")"

missing=()
while read -r -a line || ((${#line[@]})); do
  if ((${#line[@]})) && [[ ${line[0]} != '#'* ]] && ! command -v "${line[0]}" > /dev/null; then
    missing+=("${line[@]:1}")
  fi
done < <(tr -d '\r' < packages.txt)
if ((${#missing[@]})); then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
fi

chmod +x checker
if ! ./checker --version; then
  echo "The checker does not run on this system. Choose a newer one, or give" \
    "'checker init' a build that does, with --checker." >&2
  exit 1
fi
