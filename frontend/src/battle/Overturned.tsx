import type { ReactNode } from "react";
import type { Address } from "viem";
import type { ApiDispute } from "#client";
import { BotLink } from "../collection/Fate.tsx";
import { ether } from "../ui/format.ts";
import { Note } from "../ui/messages.tsx";
import { PlayerName } from "../wallet/player.tsx";

interface TrueOutcome {
  readonly reward: number;
  readonly champion: Address | undefined;
}

function Correction({ dispute, reward, champion }: TrueOutcome & { readonly dispute: ApiDispute }): ReactNode {
  const { falseReward, falseChampionOwner } = dispute;
  if (!falseReward && !reward) return "Neither result gave a reward.";
  if (!falseReward)
    return (
      <>
        The lie withheld the reward, and the dispute minted it: <BotLink id={reward} />.
      </>
    );
  if (!reward)
    return (
      <>
        The lie invented a reward, <BotLink id={falseReward} />, and the dispute burnt it.
      </>
    );
  if (!champion) return null;
  if (champion === falseChampionOwner) return "The champion and its reward stayed the same.";
  return (
    <>
      The reward moved from <PlayerName address={falseChampionOwner} withAddress /> to{" "}
      <PlayerName address={champion} withAddress />.
    </>
  );
}

interface OverturnedProps {
  readonly liar: Address;
  /** The chain keeps the liar's name. Only the indexer has the rest. */
  readonly dispute: ApiDispute | undefined;
  /** Once it may be told. */
  readonly outcome: TrueOutcome | undefined;
}

export function Overturned({ liar, dispute, outcome }: OverturnedProps): ReactNode {
  return (
    <Note>
      <strong>Overturned.</strong> The keeper <PlayerName address={liar} withAddress /> recorded a false result.{" "}
      {dispute && (
        <>
          <PlayerName address={dispute.disputer} /> caught it, and the keeper lost {ether(BigInt(dispute.slashed))} of
          its bond. {outcome && <Correction dispute={dispute} {...outcome} />}
        </>
      )}
    </Note>
  );
}
