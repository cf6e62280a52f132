import type { ReactNode } from "react";
import { ButtonLink } from "../ui/Button.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Empty } from "../ui/states.tsx";

export function NotFound({ what }: { readonly what: string }): ReactNode {
  return (
    <Screen title="Not found">
      <Empty title={`There is no such ${what}`} action={<ButtonLink href="/">Back to the arena</ButtonLink>}>
        The link may be mistyped, or belong to another arena.
      </Empty>
    </Screen>
  );
}
