#!/bin/sh
# Run by apocrypha-backup.service. Old archives go only after a sound new one is made, and by
# count rather than by age, so that a long run of failures cannot leave none.
set -eu

case "$BACKUPS_KEPT" in
  '' | 0* | *[!0-9]*)
    echo "BACKUPS_KEPT must be a whole number from 1 up, such as 30." >&2
    exit 2
    ;;
esac

apocrypha() {
  node "$(dirname "$0")/../dist/src/handlers/cli/main.js" "$@"
}

apocrypha backup "$BACKUP_DIR/apocrypha-$(date -u +%Y%m%dT%H%M%SZ).tar.gz"
# A damaged store is backed up too, but must not push out the archives that could mend it.
apocrypha verify

cd "$BACKUP_DIR"
printf '%s\n' apocrypha-????????T??????Z.tar.gz | head -n "-$BACKUPS_KEPT" | xargs -r rm --
