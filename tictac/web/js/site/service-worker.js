// Serves the site from a cache, so that it needs no network, and passes ■ on to a busy Python.
// Each build has a cache of its own, and each visit asks which is the newest. So a page never mixes two builds.

const ROOT = new URL(".", location.href).href;
const ABOUT = `${ROOT}tictac/site.json`;
const WISH = `${ROOT}tictac/wish/`;
const NOTES = `tictac notes ${ROOT}`; // a cache with two copies of site.json: the one in use, and the last one kept whole
const LEARNERS_FOLDER = /\/api\/contents\/.+\/all\.json$/; // The site has no folders, so it need not be asked.
const WAIT_MILLISECONDS = 3000;

let visits = 0;
const wishes = new Map(); // by the id of a request to the kernel
const cacheName = (build) => `tictac build ${ROOT} ${build}`;
const noted = (name) => caches.match(`${ROOT}${name}`, { cacheName: NOTES });
const note = async (name, response) => (await caches.open(NOTES)).put(`${ROOT}${name}`, response);

async function findNewestBuild() {
  const asking = fetch(ABOUT, { cache: "no-cache", signal: AbortSignal.timeout(WAIT_MILLISECONDS) });
  const about = await asking.then((response) => response.json()).catch(() => null);
  const newest = about?.build ? Response.json(about) : await noted("whole");
  if (newest) await note("in-use", newest);
  currentBuild = null;
}

let currentBuild = null;
async function cacheInUse() {
  if (!(await noted("in-use"))) await findNewestBuild();
  currentBuild ??= (await (await noted("in-use")).json()).build;
  return caches.open(cacheName(currentBuild));
}

async function serve(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (request.mode === "navigate") {
    visits += 1;
    await findNewestBuild();
  }
  const cache = await cacheInUse();
  const kept = await (address === ABOUT ? noted("in-use") : cache.match(address));
  if (kept) return kept;
  // A host may redirect, as from index.html to its folder, and a page cannot be given what has followed one.
  const response = await fetch(request.url, { cache: "no-cache", redirect: request.redirect });
  if (response.ok && !response.redirected) cache.put(address, response.clone()).catch(() => {});
  return response;
}

async function keepEverything() {
  const visit = visits;
  const cache = await cacheInUse();
  const about = await (await noted("in-use")).json();
  const kept = new Set((await cache.keys()).map((request) => request.url));
  for (const address of about.files.map((name) => ROOT + encodeURI(name)).filter((each) => !kept.has(each))) {
    if (visit !== visits) throw new Error("A page is loading, which comes first. It will ask again.");
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${address} is missing`);
    await cache.put(address, new Response(await response.blob(), response));
  }
  await note("whole", Response.json(about));
  const wanted = [cacheName(about.build), cacheName(currentBuild)];
  for (const name of await caches.keys()) {
    if (name.startsWith(cacheName("")) && !wanted.includes(name)) await caches.delete(name);
  }
}

addEventListener("message", (event) => {
  if (event.data.wish) wishes.set(event.data.request, event.data.wish);
  const reply = (isKept) => event.ports[0].postMessage(isKept);
  if (event.data.keepEverything)
    event.waitUntil(
      keepEverything().then(
        () => reply(true),
        () => reply(false),
      ),
    );
  else if (event.data.takeCharge) event.waitUntil(clients.claim().finally(() => reply(true)));
  else event.ports[0]?.postMessage(true);
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT) || request.url.endsWith("heartbeat")) return;
  event.stopImmediatePropagation();
  if (request.url.startsWith(WISH)) event.respondWith(new Response(wishes.get(request.url.slice(WISH.length)) ?? ""));
  else if (LEARNERS_FOLDER.test(request.url)) event.respondWith(Response.json({ content: [] }));
  else event.respondWith(serve(request).catch(() => fetch(request)));
});

importScripts("tictac/lite-service-worker.js"); // It lets Python reach the browser's storage, and `input` the page.
