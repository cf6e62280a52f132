import type { Address } from "viem";
import { useConnection } from "wagmi";

/** The acting account, if there is one. */
export function usePlayer(): Address | undefined {
  const { address, status } = useConnection();
  return status === "connected" ? address : undefined;
}
