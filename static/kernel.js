// Downloads kernels for the light worker, and moves bytes in and out of them as hex digits.
// py/py2048/kernels/light.py is the other side.

const DIGITS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

// Makes one request of the database of kept tables. They can be worked out again, so a failure,
// such as a full disk, only resolves to nothing.
async function kept(mode, request) {
  const result = (asked) =>
    new Promise((resolve, reject) => Object.assign(asked, { onsuccess: () => resolve(asked.result), onerror: reject }));
  let database;
  try {
    const opening = indexedDB.open("py2048-tables");
    opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
    database = await result(opening);
    return await result(request(database.transaction("tables", mode).objectStore("tables")));
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

// Gives false if there is not enough memory. Tables kept by another version are not put back.
function instance(module, version) {
  let exports;
  try {
    ({ exports } = new WebAssembly.Instance(module));
  } catch {
    return false;
  }
  let runs = 0;
  const memory = new Uint8Array(exports.memory.buffer);
  const write = (address, digits) => {
    for (let at = 0; at < digits.length; at += 2) memory[address++] = parseInt(digits.slice(at, at + 2), 16);
  };
  const read = (address, length) => memory.subarray(address, address + length).reduce((all, byte) => all + DIGITS[byte], "");
  const run = (name) => {
    runs += 1;
    try {
      exports[name]();
      return true;
    } catch {
      return false;
    }
  };
  const put = (address, bytes) => memory.set(bytes, address);
  const keep = (name, label, places) => {
    const parts = JSON.parse(places).map(([address, size]) => [address, new Blob([memory.subarray(address, address + size)])]);
    kept("readwrite", (store) => store.put({ version, label, parts }, name));
  };
  const recall = async (name, label) => {
    const runsBefore = runs;
    const found = await kept("readonly", (store) => store.get(name));
    if (found?.version !== version || found.label !== label) return;
    const contents = await Promise.all(found.parts.map(([, blob]) => blob.arrayBuffer())).catch(() => []);
    // A kernel that has run meanwhile has been put to another use.
    if (runs === runsBefore) contents.forEach((content, at) => put(found.parts[at][0], new Uint8Array(content)));
  };
  return { write, read, run, put, keep, recall };
}

// Resolves to a data file's unzipped content, or to false if the file is another release's.
// py/py2048/site/data.py describes its first line.
export async function download(address, firstLine) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} did not load`);
  const file = await response.blob();
  if ((await file.slice(0, firstLine.length).text()) !== firstLine) return false;
  const content = file.slice(firstLine.length).stream().pipeThrough(new DecompressionStream("gzip"));
  return { bytes: new Uint8Array(await new Response(content).arrayBuffer()) };
}

export async function compile(bytes, version) {
  const module = await WebAssembly.compile(bytes);
  const [layout] = WebAssembly.Module.customSections(module, "layout");
  return { layout: new TextDecoder().decode(layout), instance: () => instance(module, version) };
}
