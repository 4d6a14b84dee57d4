import { showNotice } from "./notice.js";

// A browser has service workers only over HTTPS and on localhost. Elsewhere the site works, but not offline.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

if (workers?.controller) {
  const announce = () => showNotice("There is a new version. Reload the page to use it.");
  workers.addEventListener("controllerchange", announce, { once: true });
}

/** Has the site stored in the browser, or looks for a newer release than the one that is stored. */
export async function keepForOffline() {
  try {
    const registration = await workers?.register("service-worker.js");
    await registration?.update();
  } catch {
    // The browser is offline or stores nothing. The page works all the same, and the next visit tries again.
  }
}
