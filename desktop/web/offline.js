// The service worker. It keeps one release's files, so that the site works offline.
// Its text changes with every release, which is what makes the browser fetch the new one.

// Several copies of the site may share one host.
const PREFIX = `connect4 ${registration.scope} `;
const CACHE = PREFIX + "{{app}}";
const FILES = "{{files}}".split(" ");
// Most people never need this, so it is kept only once it has been asked for.
const EVALUATOR = "{{app}}/built-in.evaluator";

async function install() {
  const cache = await caches.open(CACHE);
  const request = (file, integrity) => new Request(file, { cache: "no-cache", integrity });
  let hadEvaluator = false;
  for (const name of await caches.keys()) {
    const kept = name.startsWith(PREFIX) ? await (await caches.open(name)).keys() : [];
    hadEvaluator ||= kept.some(({ url }) => url.endsWith(".evaluator"));
  }
  await cache.addAll(FILES.map((file) => request(file)));
  await cache.add(request("{{app}}/standard.book", "{{book-hash}}"));
  if (hadEvaluator) await cache.add(request(EVALUATOR, "{{evaluator-hash}}"));
  await skipWaiting();
}

async function download(request) {
  const response = await fetch(request);
  if (response.ok && request.url.endsWith(EVALUATOR)) {
    // With storage full, the page still gets its answer.
    await (await caches.open(CACHE)).put(request, response.clone()).catch(() => {});
  }
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));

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
  event.respondWith(caches.match(address, { cacheName: CACHE }).then((kept) => kept ?? download(event.request)));
});
