/* global self */
// Phones show a notification only through a service worker. This one handles no request and stores nothing.

async function bringUp(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((one) => one.url.startsWith(self.registration.scope));
  if (!tab) return self.clients.openWindow(url);
  tab.postMessage(url);
  return tab.focus();
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
});
