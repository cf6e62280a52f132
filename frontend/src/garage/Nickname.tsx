import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { nicknameProblem, unlessHidden } from "#client";
import { holdersQuery, useNickname } from "../chain/nicknames.ts";
import { choose, useChoices } from "../site/choices.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { useSite } from "../site/site.ts";
import { ActionButton } from "../transactions/ActionButton.tsx";
import { takeNickname } from "../transactions/actions.ts";
import { useSettled } from "../ui/controls.tsx";
import { DialogButton } from "../ui/Dialog.tsx";

/** Why the player cannot have a name. If the chain cannot say whether it is free, trying it will. */
function useObstacle(player: Address, name: string): string | undefined {
  const site = useSite();
  const current = useNickname(player);
  const asked = useSettled(name);
  // A name that this site hides is taken all the same.
  const holders = useQuery({ ...holdersQuery({ ...site, hidden: undefined }, [asked]), meta: SHOWN_IN_PLACE }).data;
  const holder = holders?.get(name);
  if (name === "") return "From 3 to 20 letters, digits, _ or -.";
  if (name === current) return "That is your name already.";
  if (holder && holder !== player) return "Another player has that name.";
  return (
    nicknameProblem(name) ??
    (unlessHidden(site.hidden, { text: name, author: player }) ? undefined : "This site would not show that name.")
  );
}

function NicknameForm({ player }: { readonly player: Address }): ReactNode {
  const current = useNickname(player);
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const obstacle = useObstacle(player, name);
  return (
    <>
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
      <ActionButton tone="primary" action={obstacle ?? takeNickname(name)}>
        Take this name
      </ActionButton>
      {current && <ActionButton action={takeNickname("")}>Give up {current}, for anyone to take</ActionButton>}
    </>
  );
}

/** `nickname` in the address opens the dialog, so that other screens can link to it. */
export function NicknameButton({ player }: { readonly player: Address }): ReactNode {
  const { names } = useSite().deployment;
  const current = useNickname(player);
  const choices = useChoices();
  if (!names) return null;
  return (
    <DialogButton
      size="small"
      label={current ? "Change your name" : "Take a nickname"}
      title="Your nickname"
      opening={[choices.has("nickname"), (isOpen) => choose({ nickname: isOpen ? 1 : undefined })]}
    >
      <NicknameForm player={player} />
    </DialogButton>
  );
}
