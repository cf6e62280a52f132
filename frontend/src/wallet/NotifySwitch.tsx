import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { canNotify, setWantsNotifications, useWantsNotifications } from "../site/notifications.ts";
import { Button } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { Icon } from "../ui/pictures.tsx";

/** The page asks the browser for notifications only when this is pressed. */
export function NotifySwitch(): ReactNode {
  const isOn = useWantsNotifications();
  const { mutate, isError } = useMutation({ mutationFn: setWantsNotifications });
  if (!canNotify()) return null;
  return (
    <>
      <Button size="small" title="Works while a tab of this site stays open" onClick={() => mutate(!isOn)}>
        <Icon name="bell" />
        {isOn ? "Stop notifying me" : "Notify me"}
      </Button>
      {isError && (
        <Note tone="bad">Your browser does not let this site notify you. Allow it in the site's settings.</Note>
      )}
    </>
  );
}
