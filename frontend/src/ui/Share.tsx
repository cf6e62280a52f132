import { type ReactNode, useState } from "react";
import { Button, type ButtonLook } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { Icon } from "./pictures.tsx";
import { useTimer } from "./useTimer.ts";

const COPIED_FOR_MS = 2500;

interface ShareProps extends ButtonLook {
  /** The whole link. Without it, the page's own address is shared, less its fragment. */
  readonly url?: string;
  readonly label?: string;
}

/** Opens a phone's share sheet, and elsewhere copies the link. Where a browser allows neither, it shows the link. */
export function Share({ url, label = "Share", ...look }: ShareProps): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const [shown, setShown] = useState<string>();
  useTimer(isCopied ? COPIED_FOR_MS : undefined, () => setCopied(false));

  async function share(): Promise<void> {
    const link = url ?? location.origin + location.pathname + location.search;
    try {
      if (matchMedia("(pointer: coarse)").matches && "share" in navigator) {
        await navigator.share({ title: document.title, url: link });
      } else {
        await navigator.clipboard.writeText(link);
        setCopied(true);
      }
    } catch (error) {
      const isDeclined = error instanceof DOMException && error.name === "AbortError";
      if (!isDeclined) setShown(link);
    }
  }

  return (
    <>
      <Button size="small" {...look} aria-live="polite" onClick={() => void share()}>
        <Icon name="share" />
        {isCopied ? "Link copied" : label}
      </Button>
      {shown && (
        <Dialog title="Copy this link" onClose={() => setShown(undefined)}>
          <input aria-label="Link" readOnly value={shown} onFocus={({ target }) => target.select()} />
        </Dialog>
      )}
    </>
  );
}
