import type { ReactNode } from "react";
import { TaskButton } from "../chain/TaskButton.tsx";
import { canNotify, setWantsNotifications, useWantsNotifications } from "../site/notifications.ts";
import { Icon } from "../ui/pictures.tsx";

/** The page asks the browser for notifications only when this is pressed. */
export function NotifySwitch(): ReactNode {
  const isOn = useWantsNotifications();
  if (!canNotify()) return null;
  return (
    <TaskButton
      size="small"
      title="Works while a tab of this site stays open"
      task={() => setWantsNotifications(!isOn)}
      failure="Your browser does not let this site notify you. Allow it in the site's settings."
    >
      <Icon name="bell" />
      {isOn ? "Stop notifying me" : "Notify me"}
    </TaskButton>
  );
}
