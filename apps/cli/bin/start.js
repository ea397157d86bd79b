// `npm start -- ARGS`. npm runs a script in the package's folder, and the workspace is where the user typed it.
process.chdir(process.env.INIT_CWD ?? '.')
if (process.argv.length === 2) process.argv.push('serve')
require('./cinch.js')
