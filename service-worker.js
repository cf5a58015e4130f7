// Keeps whole releases of the site, so that it works offline and never runs a mix of two.
//
// Loading the page checks release.json. A new release becomes current only when every file that is
// wanted of it has arrived with the right hash. Its optional groups of files are wanted once a page
// has asked for them. Pages ask for their files with ?v=RELEASE, so a tab left open keeps the
// release it started with; files under static/vendor have their version in their path.

const SCOPE = self.registration.scope;
const PREFIX = `py2048 ${SCOPE} `;
const POINTER = `${PREFIX}current`;
const MANIFEST = "release.json";
const PAGE = "index.html";
const CHECK_MS = 2500; // how long a page load waits to hear of a new release
const UPDATE_MS = 10000; // and for its files, before opening the old one this time

async function currentRelease() {
  return (await caches.match(MANIFEST, { cacheName: POINTER }))?.json();
}

function cached(path, id) {
  return caches.match(path, { cacheName: PREFIX + id, ignoreSearch: true, ignoreVary: true });
}

async function download(path, release) {
  const address = path.startsWith("static/vendor/") ? path : `${path}?v=${release.id}`;
  if (path === PAGE) {
    // Hosts minify pages and add scripts to them, so the page is known by the release that it names.
    const response = await fetch(address, { cache: "no-store" });
    if (!(await response.clone().text()).includes(`?v=${release.id}`)) throw new Error("another release");
    return response;
  }
  const integrity = release.files[path];
  // The browser's cache may hold what a half-published site served earlier.
  return fetch(address, { integrity }).catch(() => fetch(address, { integrity, cache: "reload" }));
}

async function store(paths, release, last) {
  const cache = await caches.open(PREFIX + release.id);
  await Promise.all(
    [...new Set(paths)].map(async (path) => {
      if (await cached(path, release.id)) return;
      const same = last?.files[path] === release.files[path] && (await cached(path, last.id));
      const file = same || (await download(path, release));
      // A fresh Response forgets the address it came from, and any redirect on the way.
      await cache.put(path, new Response(file.body, { headers: file.headers }));
    }),
  );
}

// Resolves to false when the server answers that the site is no longer there. Some hosts say so
// with a page of their own in place of every file.
async function update(signal) {
  const response = await fetch(MANIFEST, { cache: "no-store", signal });
  if ([404, 410].includes(response.status)) return false;
  if (!response.ok) return true;
  const text = await response.text();
  if (!/^\s*\{\s*"id"/.test(text)) return false;
  const [next, last] = [JSON.parse(text), await currentRelease()];
  if (next.id === last?.id) return true;
  const optional = Object.values(next.optional).flat();
  const wanted = Object.keys(next.files).filter((path) => !optional.includes(path));
  for (const [group, paths] of Object.entries(next.optional)) {
    // A release with no groups was kept whole.
    const had = last && (!last.optional || (await cached(last.optional[group]?.[0], last.id)));
    if (had) wanted.push(...paths);
  }
  await store(wanted, next, last);
  await (await caches.open(POINTER)).put(MANIFEST, new Response(text));
  return true;
}

async function page(event) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), CHECK_MS);
  const updated = update(timeout.signal).catch(() => true);
  event.waitUntil(updated);
  const waited = new Promise((resolve) => setTimeout(resolve, UPDATE_MS, true));
  const release = (await Promise.race([updated, waited])) && (await currentRelease());
  return (release && (await cached(PAGE, release.id))) || fetch(event.request);
}

async function file(request) {
  const id = new URL(request.url).searchParams.get("v");
  const kept = id
    ? await cached(request.url, id)
    : (await cached(request.url, (await currentRelease())?.id)) || (await caches.match(request.url));
  return kept || fetch(request);
}

async function keep(group) {
  const release = await currentRelease();
  const groups = release.optional ?? {};
  await store(group === "everything" ? Object.values(groups).flat() : (groups[group] ?? []), release);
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
self.addEventListener("message", (event) => {
  const work = event.data.keep ? keep(event.data.keep) : tidy(event.data);
  const answer = (worked) => event.ports[0]?.postMessage(worked);
  event.waitUntil(work.then(() => answer(true), () => answer(false)));
});
self.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (!["GET", "HEAD"].includes(method) || !url.startsWith(SCOPE)) return;
  const path = url.slice(SCOPE.length).replace(/[?#].*/s, "");
  const isPage = mode === "navigate" && (path === "" || path === PAGE);
  event.respondWith(isPage ? page(event) : file(event.request));
});
