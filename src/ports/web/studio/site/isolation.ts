/**
 * The viewer's threads share memory, which a browser allows only on a page that was served with
 * two headers. Static hosts do not send them, so a service worker adds them.
 */

const RELOADED = "reloaded for isolation";

/** Resolves once the page is isolated, which may take a reload. Rejects with the reason if not. */
export async function isolate(): Promise<void> {
  // The mark is in this entry of the history, so it needs no storage and allows a single reload.
  const reloaded = history.state === RELOADED;
  history.replaceState(null, "");
  if (crossOriginIsolated) return;

  if (!isSecureContext || location.protocol === "file:") {
    throw new Error("Browsers allow them only on a page served over HTTPS, or from localhost.");
  }
  if (window.top !== window)
    throw new Error(
      "They are not allowed inside another page. Open the studio in a tab of its own.",
    );
  if (reloaded)
    throw new Error(
      "This browser does not allow them here. Try a recent Chrome, Edge, Firefox or Safari.",
    );
  try {
    await activation(await navigator.serviceWorker.register("service_worker.js"));
  } catch {
    throw new Error(
      "They need a service worker, which could not be started. A private window, or a setting that blocks this site's data, can be the cause.",
    );
  }
  history.replaceState(RELOADED, "");
  location.reload();
  await new Promise(() => undefined);
}

function activation(registration: ServiceWorkerRegistration): Promise<void> {
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  return new Promise((resolve, reject) => {
    const check = () => {
      if (worker?.state === "activated") resolve();
      else if (!worker || worker.state === "redundant") reject(new Error("The worker was dropped"));
    };
    worker?.addEventListener("statechange", check);
    check();
  });
}
