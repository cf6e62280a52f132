import type { WarEvent } from "#rules";
import type { Beat, Staging } from "../staging.ts";
import { Battlefield } from "./Battlefield.tsx";

const DURATIONS: Record<WarEvent["type"], number> = {
  opening: 1700,
  ability: 1100,
  combo: 1300,
  surprise: 1200,
  ready: 600,
  round: 900,
  end: 400,
};

export const stageWar: Staging<WarEvent> = (log) => {
  const [opening] = log;
  if (opening?.type !== "opening") throw new TypeError("A War log begins with its opening.");
  return log.map((event, index): Beat<WarEvent> => ({
    duration: DURATIONS[event.type],
    events: [event],
    scene: (props) => <Battlefield opening={opening} event={event} history={log.slice(0, index + 1)} {...props} />,
  }));
};
