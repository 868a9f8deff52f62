#!/bin/sh
# Run by apocrypha-backup.service. Installed copies of that unit name this file, so it stays.
set -eu
exec node "$(dirname "$0")/../dist/src/handlers/cli/main.js" backup-daily "$BACKUP_DIR" --keep "$BACKUPS_KEPT"
