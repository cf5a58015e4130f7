// Loads a kernel for the light worker, and moves bytes in and out of it (py/py2048/kernels.py).

const DIGITS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

function machine(module) {
  const { exports } = new WebAssembly.Instance(module);
  const memory = new Uint8Array(exports.memory.buffer);
  const write = (address, digits) => {
    for (let at = 0; at < digits.length; at += 2) memory[address++] = parseInt(digits.slice(at, at + 2), 16);
  };
  const read = (address, length) => memory.subarray(address, address + length).reduce((all, byte) => all + DIGITS[byte], "");
  const run = (name, digits, address, length) => {
    write(0, digits);
    try {
      exports[name]();
    } catch {
      return false;
    }
    return read(address, length);
  };
  return { write, read, run, put: (address, bytes) => memory.set(bytes, address) };
}

export async function unzipped(address) {
  const response = await fetch(address);
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

export async function load(address) {
  const module = await WebAssembly.compile(await unzipped(address));
  const [layout] = WebAssembly.Module.customSections(module, "layout");
  return { layout: new TextDecoder().decode(layout), machine: () => machine(module) };
}
