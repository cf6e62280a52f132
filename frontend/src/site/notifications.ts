import { focusManager } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { startHeartbeat } from "./heartbeat.ts";
import { absoluteUrl, useSite } from "./site.ts";
import { Recent, Stored, useStored } from "./Stored.ts";

/** Longer than one tab's write to the storage takes to reach the others. */
const CLAIM_MS = 10_000;
/** The lock that each tab holds while it is on screen. */
const ON_SCREEN = "botarena/on screen";

const isAskedFor = new Stored("notifications", false);
const told = new Recent<string>("told");

/** Something that is worth coming back for. */
export interface News {
  /** Names it for good: news with the same key is told once, by one tab. */
  readonly key: string;
  /** A notification replaces the last one on its topic. */
  readonly topic: string;
  readonly title: string;
  readonly body: string;
  /** The screen that a click opens, such as "/battles/7". */
  readonly path: string;
}

/** Browsers offer these only to pages that are served securely, and iOS only to one on the home screen. */
export function canNotify(): boolean {
  return "Notification" in window && "serviceWorker" in navigator && "locks" in navigator;
}

export function useWantsNotifications(): boolean {
  return useStored(isAskedFor) && canNotify() && Notification.permission === "granted";
}

async function registration(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register(absoluteUrl("notifications.js"));
  return navigator.serviceWorker.ready;
}

/** Call it from a click, since only then will a browser ask. It throws if notifications cannot be shown. */
export async function setWantsNotifications(isWanted: boolean): Promise<void> {
  if (isWanted) {
    if ((await Notification.requestPermission()) !== "granted") throw new Error("Notifications are not permitted.");
    await registration();
  }
  isAskedFor.update(() => isWanted);
}

async function isAnyTabOnScreen(): Promise<boolean> {
  return !document.hidden || !!(await navigator.locks.query()).held?.some(({ name }) => name === ON_SCREEN);
}

/** News that a tab on screen could show counts as told. */
function tell(key: string, { topic, title, body, path }: News): Promise<void> {
  return navigator.locks.request(`botarena/told/${key}`, { ifAvailable: true }, async (claim) => {
    if (!claim || told.get().includes(key)) return;
    if (!(await isAnyTabOnScreen())) {
      const options = {
        body,
        tag: topic,
        renotify: true,
        icon: absoluteUrl("icon.svg"),
        data: absoluteUrl(`.${path}`),
      };
      await (await registration()).showNotification(title, options);
    }
    told.add(key);
    await new Promise((resolve) => setTimeout(resolve, CLAIM_MS));
  });
}

/** Raises a notification of each piece of news, if the player has asked for them and no tab of the site is on screen. */
export function useNotification(...pieces: readonly (News | undefined)[]): void {
  const { arena } = useSite().deployment.contracts;
  const wanted = useWantsNotifications() ? pieces.filter((news) => news !== undefined) : [];
  const raise = useEffectEvent(() => {
    // The page shows the same news, so a notification that fails is no loss to report.
    for (const news of wanted) tell(`${arena}/${news.key}`, news).catch(() => undefined);
  });
  const keys = wanted.map(({ key }) => key).join();
  useEffect(() => raise(), [keys]);
}

function claimScreen(signal: AbortSignal): void {
  let release: (() => void) | undefined;
  const update = (): void => {
    release?.();
    if (document.hidden || signal.aborted) return;
    const hidden = new Promise<void>((resolve) => (release = resolve));
    void navigator.locks.request(ON_SCREEN, { mode: "shared" }, () => hidden);
  };
  update();
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", update);
}

/** While notifications are wanted, keeps a hidden tab following the chain, and opens what is clicked. Use it once. */
export function useStayAwake(): void {
  const isWanted = useWantsNotifications();
  const { pollMs } = useSite();
  useEffect(() => {
    if (!isWanted) return;
    const awake = new AbortController();
    const { signal } = awake;
    const stopHeartbeat = startHeartbeat(pollMs * 2);
    claimScreen(signal);
    const open = ({ data: url }: MessageEvent<string>): void => history.pushState(null, "", url);
    navigator.serviceWorker.addEventListener("message", open, { signal });
    // Queries neither poll nor retry in a tab that they take for unfocused.
    focusManager.setFocused(true);
    return () => {
      awake.abort();
      stopHeartbeat();
      focusManager.setFocused(undefined);
    };
  }, [isWanted, pollMs]);
}
