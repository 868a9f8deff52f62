#!/bin/sh
# The daily job, as apocrypha-backup.service runs it.
set -eu
exec node "$(dirname "$0")/../dist/src/handlers/cli/main.js" backup-daily "$BACKUP_DIR"
