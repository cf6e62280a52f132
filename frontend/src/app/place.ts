import { type RefObject, useEffect, useRef } from "react";

const CONTROLS = "a, button, input, select";
/** Whatever shows that the reader has taken over. */
const INPUTS = ["pointerdown", "wheel", "keydown"];
/** Browsers limit how often history may be written. */
const SAVE_AFTER_MS = 250;

/** Where the reader was on a screen. Each entry of the history holds its own. */
interface Place {
  readonly scrollY: number;
  /** The control in use, and how far down the window it stood. It leads, since a list may have grown above it. */
  readonly focus: { readonly name: string; readonly nth: number; readonly top: number } | undefined;
}

function nameOf(control: Element): string {
  return control.getAttribute("href") ?? control.ariaLabel ?? (control.closest("label") ?? control).textContent;
}

function controlsNamed(main: HTMLElement, name: string): HTMLElement[] {
  return [...main.querySelectorAll<HTMLElement>(CONTROLS)].filter((control) => nameOf(control) === name);
}

function focusOn(main: HTMLElement, target: EventTarget | null): Place["focus"] {
  const control = target instanceof Element && target.closest<HTMLElement>(CONTROLS);
  if (!control || !main.contains(control)) return undefined;
  const { top, bottom } = control.getBoundingClientRect();
  const name = nameOf(control);
  return bottom > 0 && top < innerHeight ? { name, nth: controlsNamed(main, name).indexOf(control), top } : undefined;
}

/** False until the screen has loaded far enough to hold the place. */
function goTo(main: HTMLElement, { scrollY: saved, focus }: Place): boolean {
  const control = focus && controlsNamed(main, focus.name)[focus.nth];
  const wanted = control ? scrollY + control.getBoundingClientRect().top - focus.top : saved;
  control?.focus({ preventScroll: true });
  scrollTo(0, wanted);
  return (!focus || !!control) && Math.abs(scrollY - wanted) < 2;
}

/** Returns to a place as its content arrives, and from then on saves each new one, until `signal` ends it. */
function keepPlace(main: HTMLElement, place: Place | undefined, signal: AbortSignal): void {
  let returning = place !== undefined && !goTo(main, place);
  const arrivals = new MutationObserver(() => {
    returning &&= place !== undefined && !goTo(main, place);
    if (!returning) arrivals.disconnect();
  });
  arrivals.observe(main, { childList: true, subtree: true });

  let timer: number | undefined;
  const save = (target: EventTarget | null): void => {
    clearTimeout(timer);
    if (!returning) history.replaceState({ place: { scrollY, focus: focusOn(main, target) } satisfies Place }, "");
  };
  const saveSoon = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => save(document.activeElement), SAVE_AFTER_MS);
  };
  const early = { signal, capture: true, passive: true };
  for (const input of INPUTS) addEventListener(input, () => (returning = false), early);
  for (const move of ["scroll", "focusin"]) addEventListener(move, saveSoon, { signal });
  // Before a link leaves the screen. Safari gives a clicked link no focus, so the click itself must say which it was.
  addEventListener("click", ({ target }) => save(target), early);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    arrivals.disconnect();
  });
}

/** A new screen begins at its top, for the eye and the keyboard. Back and a reload return to where the reader was. */
export function usePlace(path: string): RefObject<HTMLElement | null> {
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useEffect(() => {
    if (!main.current) return;
    // The browser would try once, before any list has loaded.
    history.scrollRestoration = "manual";
    if (shownPath.current !== path && !location.hash) {
      scrollTo(0, 0);
      main.current.focus({ preventScroll: true });
    }
    shownPath.current = path;
    const screen = new AbortController();
    keepPlace(main.current, (history.state as { place?: Place } | null)?.place, screen.signal);
    return () => screen.abort();
  }, [path]);
  return main;
}
