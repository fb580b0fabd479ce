#!/bin/sh
# Makes this folder's fonts from their makers' packages, with only the letters and icons that the app needs.
# It needs npm, and `pip install fonttools==4.55.0 brotli`. Later versions stumble on a table of Lucide's that is dropped.
set -eu
cd "$(dirname "$0")"
packages=$(mktemp -d)
trap 'rm -r "$packages"' EXIT
npm install --silent --prefix "$packages" inter-ui@4.1.1 lucide-static@1.94.0
inter=$packages/node_modules/inter-ui
lucide=$packages/node_modules/lucide-static

subset() {
    pyftsubset "$1" --unicodes="$2" --output-file="$3" --no-hinting --layout-features=kern --drop-tables+=GSUB
}
# The regular weight also shows the names of files, so it has more alphabets.
subset "$inter/web/Inter-Regular.woff2" 20-7e,a0-17f,410-44f,2013-2026,2318,fffd regular.ttf
subset "$inter/web/Inter-SemiBold.woff2" 20-7e,a0-ff,2013-2026 semibold.ttf
subset "$lucide/font/lucide.ttf" "$(sed -n 's/.* = 0x\(.*\),/\1/p' ../src/design/icons.rs)" icons.ttf
cp "$inter/LICENSE.txt" inter.txt
cp "$lucide/LICENSE" lucide.txt
