import type { ReactNode } from "react";
import { ButtonLink } from "../ui/Button.tsx";
import { Screen } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";

/** Stands in for every screen of cups beside an arena that has none. */
export default function NoCups(): ReactNode {
  return (
    <Screen title="Cups">
      <Empty title="This arena has no cups" action={<ButtonLink href="/fight">Fight in the arena</ButtonLink>}>
        Its operator can add them with <code>arena deploy --add-cups</code>.
      </Empty>
    </Screen>
  );
}
