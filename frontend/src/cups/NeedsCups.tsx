import type { ReactNode } from "react";
import { useSite } from "../site/site.ts";
import { ButtonLink } from "../ui/Button.tsx";
import { Screen } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";

/** Stands in for a screen of cups beside an arena that has none. */
export function NeedsCups({ children }: { readonly children: ReactNode }): ReactNode {
  if (useSite().deployment.cups) return children;
  return (
    <Screen title="Cups">
      <Empty title="This arena has no cups" action={<ButtonLink href="/fight">Fight in the arena</ButtonLink>}>
        Its operator can add them with <code>arena deploy --add-cups</code>.
      </Empty>
    </Screen>
  );
}
