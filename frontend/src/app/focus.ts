function tryFocus(holder: HTMLElement): boolean {
  if (!holder.hasAttribute("tabindex")) {
    holder.tabIndex = -1;
    holder.addEventListener("blur", () => holder.removeAttribute("tabindex"), { once: true });
  }
  holder.focus({ preventScroll: true });
  return document.activeElement === holder;
}

/** When the control in use leaves the page, its focus goes to the nearest thing that held it, and not to the body. */
export function catchFallingFocus(): () => void {
  let holders: HTMLElement[] = [];
  const remember = (event: Event): void => {
    holders = event.composedPath().filter((target) => target instanceof HTMLElement);
  };
  const observer = new MutationObserver(() => {
    if (holders[0]?.isConnected !== false || document.activeElement !== document.body) return;
    holders.filter(({ isConnected }) => isConnected).some(tryFocus);
  });
  addEventListener("focusin", remember);
  observer.observe(document.body, { childList: true, subtree: true });
  return () => {
    removeEventListener("focusin", remember);
    observer.disconnect();
  };
}
