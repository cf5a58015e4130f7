// node micropython.mjs RUNTIME.mjs FILE=NAME... : copy the files in, then run standard input.
import { readFileSync } from "node:fs";
import { dirname } from "node:path/posix";
import { pathToFileURL } from "node:url";

const [runtime, ...files] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL(runtime));
const python = await loadMicroPython();
for (const [source, name] of files.map((pair) => pair.split("="))) {
  python.FS.mkdirTree(`/${dirname(name)}`);
  python.FS.writeFile(name, readFileSync(source));
}
// One statement a call: MicroPython collects garbage only between calls.
for (const statement of readFileSync(0, "utf8").split("\n")) python.runPython(statement);
