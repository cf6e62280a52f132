import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { nicknameProblem, readNicknameHolders, unlessHidden } from "#client";
import { useNickname } from "../chain/nicknames.ts";
import { useChoices } from "../site/choices.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { takeNickname } from "../transactions/actions.ts";
import { Button } from "../ui/Button.tsx";
import { useSettled } from "../ui/controls.tsx";
import { Dialog } from "../ui/layout.tsx";

/** Why the player cannot have a name. If the chain cannot say whether it is free, trying it will. */
function useObstacle(player: Address, name: string): string | undefined {
  const site = useSite();
  const current = useNickname(player);
  const asked = useSettled(name);
  const { data: holder } = useQuery({
    queryKey: ["holder", asked],
    queryFn: async () => (await readNicknameHolders({ ...site, hidden: undefined }, [asked])).get(asked) ?? null,
    meta: SHOWN_IN_PLACE,
  });
  if (name === "") return "From 3 to 20 letters, digits, _ or -.";
  if (name === current) return "That is your name already.";
  if (asked === name && holder && holder !== player) return "Another player has that name.";
  return (
    nicknameProblem(name) ??
    (unlessHidden(site.hidden, { text: name, author: player }) ? undefined : "This site would not show that name.")
  );
}

function NicknameDialog({ player, onClose }: { readonly player: Address; readonly onClose: () => void }): ReactNode {
  const { deployment } = useSite();
  const current = useNickname(player);
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const obstacle = useObstacle(player, name);
  return (
    <Dialog title="Your nickname" onClose={onClose}>
      <p>Everybody sees it, here and in any arena that follows. It costs only gas, and you can change it.</p>
      <input
        aria-label="Nickname"
        placeholder={current}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <ActionButton tone="primary" action={obstacle ?? takeNickname(deployment, name)} onPress={onClose}>
        Take this name
      </ActionButton>
      {current && (
        <ActionButton action={takeNickname(deployment, "")} onPress={onClose}>
          Give up {current}, for anyone to take
        </ActionButton>
      )}
    </Dialog>
  );
}

/** `nickname` in the address opens the dialog, so that other screens can link to it. */
export function NicknameButton({ player }: { readonly player: Address }): ReactNode {
  const { names } = useSite().deployment;
  const current = useNickname(player);
  const [choices, choose] = useChoices();
  if (!names) return null;
  return (
    <>
      <Button size="small" onClick={() => choose({ nickname: 1 })}>
        {current ? "Change your name" : "Take a nickname"}
      </Button>
      {choices.has("nickname") && <NicknameDialog player={player} onClose={() => choose({ nickname: undefined })} />}
    </>
  );
}
