// Runs FOLDER/main.py on Pyodide under Node: node node.js PYODIDE FOLDER
// FOLDER is /host to Python. Its files.pack, if it has one, holds Python's own files.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

import { NO_FILES, startPython } from "./python.js";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const [packFile, emptyZip] = [join(folder, "files.pack"), join(folder, "empty.zip")];
const pack = existsSync(packFile) ? readFileSync(packFile) : null;
writeFileSync(emptyZip, NO_FILES);
const options = { indexURL: runtime, packageBaseUrl: runtime, stdLibURL: pack ? emptyZip : undefined };
/** @type {string[]} */
const read = [];
const pyodide = await startPython(loadPyodide, options, pack, readFileSync, (path) => read.push(path));
pyodide.FS.mkdirTree("/host");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, "/host");
process.exitCode = pyodide.runPython(`
import sys, traceback
try:
    exec(compile(open("/host/main.py", "rb").read(), "<main>", "exec"), {"__name__": "__main__"})
    status = 0
except SystemExit as stop:
    status = stop.code or 0
except BaseException:
    status = traceback.format_exc()
if not isinstance(status, int):
    print(status, file=sys.stderr)
    status = 1
sys.stdout.flush()
status
`);
writeFileSync(join(folder, "read.json"), JSON.stringify(read));
