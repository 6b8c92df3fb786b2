// V8's compile cache holds only what is loaded after it is switched on.
require('node:module').enableCompileCache()
require(`${__dirname}/../dist/hook.cjs`)
