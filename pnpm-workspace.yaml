packages:
  - apps/*
  - packages/*
onlyBuiltDependencies:
  - better-sqlite3
# Their programs come prebuilt, so their scripts have nothing to do.
ignoredBuiltDependencies:
  - "@ast-grep/lang-python"
  - esbuild
