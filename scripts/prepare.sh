#!/bin/sh
# Builds the package for `npm pack`, and for an install from a git URL.

# Without --install-links, npm would report success and leave a link to a clone that it has deleted.
if [ "$_PACOTE_NO_PREPARE_" ] && [ "$npm_config_global" = true ] && [ "$npm_config_install_links" != true ]; then
  echo 'To install Cinch from a git URL, add --install-links to the command.' >&2
  exit 1
fi

# npm runs this script twice for a git URL, and pnpm runs it after each install, the build's own included.
[ "$_PACOTE_NO_PREPARE_" ] && exit 0
case $npm_config_user_agent in pnpm/*) exit 0 ;; esac

# Nothing ever runs in npm's temporary clone, so SQLite need not be compiled there.
case $PWD in */_cacache/*) export npm_config_ignore_scripts=true ;; esac

# These are meant for the install of Cinch, and not for that of its build tools.
unset npm_config_global npm_config_location npm_config_prefix npm_config_global_prefix npm_config_force npm_config_dry_run
exec npm run --silent build
