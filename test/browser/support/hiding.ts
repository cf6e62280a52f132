/** Headless tabs are never hidden. This one is when told, and then its long timers stop, which is worse than throttling. */
export function fakeHiding() {
  if (!isSecureContext) return;
  let hidden = false;
  Object.defineProperty(document, "hidden", { get: () => hidden });
  Object.defineProperty(document, "visibilityState", { get: () => (hidden ? "hidden" : "visible") });
  const repeat = setInterval;
  Object.assign(window, {
    setInterval: (run: () => void, ms: number) => repeat(() => hidden || run(), ms),
    hide() {
      hidden = true;
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    },
  });
  const show = Reflect.get(ServiceWorkerRegistration.prototype, "showNotification");
  ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
    await show.call(this, title, options);
    await (window as any).notified(`${title} ${options!.body} ${new URL(options!.data).pathname}`);
  };
}
