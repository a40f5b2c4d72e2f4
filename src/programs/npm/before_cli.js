// Emscripten runs this first in each thread of the command line, from the package's cli/ folder.
const HOST_FILE = "./host.js";
Module.host = require(HOST_FILE);
