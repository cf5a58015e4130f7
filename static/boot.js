// What has to work before Python starts, or when it cannot. A classic script, because a module
// would not load in a page opened from disk.
"use strict";

window.py2048 = {
  release: new URL(document.currentScript.src).search,

  // MicroPython cannot catch what JavaScript throws, so a call that may throw comes through
  // here: attempt("localStorage.getItem", key) gives the result, or false if it threw.
  attempt(path, ...args) {
    try {
      const names = path.split(".");
      const method = names.pop();
      return names.reduce((owner, name) => owner[name], window)[method](...args) ?? null;
    } catch {
      return false;
    }
  },

  // Spread a bundle over MicroPython's file system. Done in Python, it delays the first key, and
  // so does the file system's own coding of text.
  unpack(name) {
    const { FS } = window.Module;
    const { folders, files } = JSON.parse(new TextDecoder().decode(FS.readFile(name)));
    for (const folder of folders) FS.mkdir(folder);
    const encoder = new TextEncoder();
    for (const path in files) FS.writeFile(path, encoder.encode(files[path]));
  },

  started() {
    document.documentElement.dataset.ready = "";
    document.getElementById("trouble").hidden = true;
    const workers = py2048.attempt("Reflect.get", navigator, "serviceWorker");
    if (!workers) return;
    workers.register("service-worker.js").catch(() => {}); // the game works without it, online
    workers.controller?.postMessage(new URLSearchParams(py2048.release).get("v"));
    if (matchMedia("(display-mode: standalone)").matches) py2048.keep("everything");
    addEventListener("appinstalled", () => py2048.keep("everything"));
  },

  // Have a group of release.json's optional files kept offline. Resolves to whether they are.
  async keep(group) {
    const workers = py2048.attempt("Reflect.get", navigator, "serviceWorker");
    const registration = workers && (await workers.register("service-worker.js").catch(() => null));
    if (!registration) return false;
    const { port1, port2 } = new MessageChannel();
    (await workers.ready).active.postMessage({ keep: group }, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  },
};

{
  const root = document.documentElement;
  const settings = py2048.attempt("localStorage.getItem", "py2048:settings");
  const { theme = "system", palette = "spectrum" } = py2048.attempt("JSON.parse", settings) || {};
  Object.assign(root.dataset, { theme, palette });

  let explained = false;
  const explain = (message, final = true) => {
    if (explained || "ready" in root.dataset) return;
    explained = final;
    const show = () => {
      Object.assign(document.getElementById("trouble"), { textContent: message, hidden: false });
    };
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", show);
    else show();
  };
  const failed = (cause) =>
    explain(
      `Python could not start: ${cause}. Reload the page. If you host it, publish all that ` +
        "“py2048 export” writes, or run “py2048 serve”.",
    );
  py2048.failed = failed;
  const missing = (address) => {
    if (!/\.(woff2|png|svg)|manifest\.json/.test(address)) failed(`${new URL(address).pathname} did not load`);
  };
  const lastLine = (error) => String(error?.message ?? error).trim().split("\n").pop();

  if (location.protocol === "file:") {
    explain(
      "Python cannot start in a page opened from disk: browsers load it only from a web server. " +
        "Run “make play” or “py2048 serve”, or “python -m http.server” in an exported folder.",
    );
  } else if (!window.WebAssembly) {
    explain("Python needs WebAssembly, which is turned off in this browser. Allow it and reload.");
  }
  addEventListener(
    "error",
    ({ target, message }) =>
      target === window ? failed(lastLine(message)) : missing(target.href ?? target.src),
    true,
  );
  new PerformanceObserver((list) => {
    for (const { name, responseStatus } of list.getEntries()) if (responseStatus >= 400) missing(name);
  }).observe({ type: "resource", buffered: true });
  // A rejection is often the echo of a missing file, which makes the better message: wait for it.
  addEventListener("unhandledrejection", ({ reason }) => setTimeout(failed, 300, lastLine(reason)));
  setTimeout(explain, 15000, "Python is slow to start. Check your connection, or reload.", false);
}
