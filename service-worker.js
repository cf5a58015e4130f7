// Keeps whole releases of the site, so that it works offline and never runs a mix of two.
//
// Loading the page checks release.json. A new release becomes current only when every file of it
// has arrived with the right hash. Pages ask for their files with ?v=RELEASE, so a tab left open
// keeps the release it started with; files under static/vendor have their version in their path.

const SCOPE = self.registration.scope;
const PREFIX = `py2048 ${SCOPE} `;
const POINTER = `${PREFIX}current`;
const MANIFEST = "release.json";
const CHECK_MS = 2500; // how long a page load waits to hear of a new release
const UPDATE_MS = 10000; // and for its files, before opening the old one this time

async function currentRelease() {
  return (await caches.match(MANIFEST, { cacheName: POINTER }))?.json();
}

function cached(path, id) {
  return caches.match(path, { cacheName: PREFIX + id, ignoreSearch: true, ignoreVary: true });
}

// Resolves to false when the server answers that the site is no longer there.
async function update(signal) {
  const response = await fetch(MANIFEST, { cache: "no-store", signal });
  if (response.status === 404) return false;
  const [next, last] = [await response.json(), await currentRelease()];
  if (next.id === last?.id) return true;
  const cache = await caches.open(PREFIX + next.id);
  await Promise.all(
    Object.entries(next.files).map(async ([path, integrity]) => {
      const kept = last?.files[path] === integrity && (await cached(path, last.id));
      const address = path.startsWith("static/vendor/") ? path : `${path}?v=${next.id}`;
      const file =
        kept ||
        (await fetch(address, { integrity }).catch(() =>
          // The browser's cache may hold what a half-published site served earlier.
          fetch(address, { integrity, cache: "reload" }),
        ));
      // A fresh Response forgets the address it came from, and any redirect on the way.
      await cache.put(path, new Response(file.body, { headers: file.headers }));
    }),
  );
  await (await caches.open(POINTER)).put(MANIFEST, Response.json(next));
  return true;
}

async function page(event) {
  const updated = update(AbortSignal.timeout(CHECK_MS)).catch(() => true);
  event.waitUntil(updated);
  const waited = new Promise((resolve) => setTimeout(resolve, UPDATE_MS, true));
  const release = (await Promise.race([updated, waited])) && (await currentRelease());
  return (release && (await cached("index.html", release.id))) || fetch(event.request);
}

async function file(request) {
  const id = new URL(request.url).searchParams.get("v");
  const kept = id
    ? await cached(request.url, id)
    : (await cached(request.url, (await currentRelease())?.id)) || (await caches.match(request.url));
  return kept || fetch(request);
}

// Called with the release of a page that has started. Alone, it needs no older one kept.
async function tidy(id) {
  await update();
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  if (windows.filter((client) => client.url.startsWith(SCOPE)).length > 1) return;
  const needed = [POINTER, PREFIX + id, PREFIX + (await currentRelease())?.id];
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !needed.includes(name)) await caches.delete(name);
  }
}

self.addEventListener("install", (event) => event.waitUntil(update().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(tidy(event.data).catch(() => {})));
self.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (!["GET", "HEAD"].includes(method) || !url.startsWith(SCOPE)) return;
  const path = url.slice(SCOPE.length).replace(/[?#].*/s, "");
  const isPage = mode === "navigate" && (path === "" || path === "index.html");
  event.respondWith(isPage ? page(event) : file(event.request));
});
