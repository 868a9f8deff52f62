#!/bin/sh
# Run by apocrypha-backup.service. Old archives go only after a new one is made, and by count
# rather than by age, so that a long run of failures cannot leave none.
set -eu

case "$BACKUPS_KEPT" in
  '' | 0* | *[!0-9]*)
    echo "BACKUPS_KEPT must be a whole number from 1 up, such as 30." >&2
    exit 2
    ;;
esac

node "$(dirname "$0")/../dist/src/handlers/cli/main.js" backup \
  "$BACKUP_DIR/apocrypha-$(date +%F).tar.gz"

cd "$BACKUP_DIR"
printf '%s\n' apocrypha-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].tar.gz |
  head -n "-$BACKUPS_KEPT" | xargs -r rm --
