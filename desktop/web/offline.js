// The service worker. It keeps one release's files, so that the site works offline.
// Its text changes with every release, which is what makes the browser fetch the new one.

// Several copies of the site may share one host.
const PREFIX = `connect4 ${registration.scope} `;
const CACHE = PREFIX + "{{app}}";
const FILES = "{{files}}".split(" ");

addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const replace = async () => {
    for (const name of await caches.keys()) {
      if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
    }
    await clients.claim();
  };
  event.waitUntil(replace());
});

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  event.respondWith(caches.match(address, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
